"""Delimited lines as rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from illocute.errors import ParseError, Place
from illocute.files import MAX_LINE_LENGTH

type Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""

type Lines = Iterable[tuple[int, str]]

_OPENED = r'"(?:[^"]++|"")*+'
QUOTED = _OPENED + '"'

_WHOLLY_QUOTED = re.compile(rf"\s*{QUOTED}\s*").fullmatch
_LEFT_OPEN = re.compile(rf"\s*{_OPENED}").fullmatch

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_LENGTH))


def records(
    lines: Lines, delimiter: str, source: str, width: int = 0, *, strict: bool = True
) -> Iterator[Row]:
    """Every row, with its cells stripped. `width` is how many cells the header has."""
    sign = re.escape(delimiter)
    padded = re.compile(rf'(?<![^{sign}])[ \u00a0]*({_OPENED}"?)[ \u00a0]*')
    start = 0

    def tidied() -> Iterator[str]:
        nonlocal start
        for (number, line), (_, following) in pairwise(chain(lines, [(0, "")])):
            if not start and '"' in line:
                line = _requoted(line, following, width) if delimiter == "\t" else line
                if '" ' in line or ' "' in line or not line.isascii():
                    line = padded.sub(r"\1", line)
            start = start or number
            yield line

    try:
        for cells in csv.reader(
            tidied(), delimiter=delimiter, strict=strict, skipinitialspace=True
        ):
            yield start, list(map(str.strip, cells))
            start = 0
    except csv.Error as error:
        message = 'a " that opens a cell of this row is never closed'
        if "expected after" in str(error):
            message = 'a cell of this row goes on after its closing "; double a " inside quotes'
        raise ParseError(message, Place(source, start)) from None


def _requoted(line: str, following: str, width: int) -> str:
    """Tab-separated files often leave `"` unescaped, so a line with every cell is a whole row."""
    cells = line.removesuffix("\n").split("\t")
    goes_on = _LEFT_OPEN(cells[-1]) and following and following.count("\t") != width - 1
    if len(cells) != width or goes_on:
        return line
    escaped = (c if _WHOLLY_QUOTED(c) else '"' + c.replace('"', '""') + '"' for c in cells)
    return "\t".join(escaped)
