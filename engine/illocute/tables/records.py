"""Splitting delimited lines into cells."""

import csv
import re
from collections.abc import Iterator
from itertools import chain

from illocute.errors import ParseError, Place
from illocute.files import MAX_LINE_LENGTH

type Row = tuple[int, list[str]]
"""The line that a row starts on, and its cells."""

type Lines = Iterator[tuple[int, str]]

_TO_CLOSING_QUOTE = re.compile(r'((?:[^"]++|"")*+)"')
_OPENING_QUOTE = re.compile(r'[ \u00a0]*"')


def records(
    lines: Lines, delimiter: str | None, source: str, literal_quotes: bool, width: int = 0
) -> Iterator[Row]:
    """Every row, with its cells stripped. With no delimiter a line is one cell.

    Tab-separated files often leave `"` unescaped, so there a line that splits into `width` cells
    is a row whatever its quotes, and only a cell that is wholly quoted loses them.
    """
    delimiter, strip = delimiter or "\0", str.strip
    held: list[str] = []
    # csv is the fast way through a well-formed line. It pulls one line at a time from `held`.
    reader = csv.reader(
        iter(held.pop, None), delimiter=delimiter, strict=True, skipinitialspace=True
    )
    ahead: list[tuple[int, str]] = []
    for numbered in lines:
        while numbered:
            number, line = numbered
            if literal_quotes or '"' not in line:
                cells = line.split(delimiter)
            elif delimiter == "\t" and _stands_alone(line, width, lines, ahead):
                cells = [_unquoted(cell.strip()) for cell in line.split("\t")]
            else:
                held.append(line)
                try:
                    cells = next(reader)
                except csv.Error, IndexError:
                    rest = chain([ahead.pop()] if ahead else [], lines)
                    cells = _split(line, rest, delimiter, Place(source, number))
            yield number, list(map(strip, cells))
            numbered = ahead.pop() if ahead else None  # type: ignore[assignment]


def _stands_alone(line: str, width: int, lines: Lines, ahead: list[tuple[int, str]]) -> bool:
    """Whether a tab-separated line is a whole row. This may read the next line into `ahead`."""
    cells = line.split("\t")
    if len(cells) != width:
        return False
    opening = _OPENING_QUOTE.match(cells[-1])
    if not opening or _TO_CLOSING_QUOTE.match(cells[-1], opening.end()):
        return True
    if following := next(lines, None):
        ahead.append(following)
    return not following or following[1].count("\t") == width - 1


def _unquoted(cell: str) -> str:
    found = cell[:1] == '"' and _TO_CLOSING_QUOTE.fullmatch(cell, 1)
    return found[1].replace('""', '"') if found else cell


def _split(line: str, lines: Lines, delimiter: str, place: Place) -> list[str]:
    """The slow way: quoted cells that run over lines, or have spaces after them."""
    cells: list[str] = []
    position = length = 0
    while position <= len(line):
        inside: list[str] = []
        if opening := _OPENING_QUOTE.match(line, position):
            position = opening.end()
            while not (closing := _TO_CLOSING_QUOTE.match(line, position)):
                inside.append(line[position:])
                position, (_, line) = 0, next(lines, (0, ""))
                if not line or (length := length + len(line)) > MAX_LINE_LENGTH:
                    raise ParseError(
                        f'the " that opens cell {len(cells) + 1} is never closed', place
                    )
            inside.append(closing[1])
            position = closing.end()
        end = line.find(delimiter, position)
        rest = line[position:] if end < 0 else line[position:end]
        if opening and rest.strip():
            message = f'cell {len(cells) + 1} goes on after its closing "; double a " inside quotes'
            raise ParseError(message, place)
        cells.append("".join(inside).replace('""', '"') if opening else rest)
        position += len(rest) + 1
    return cells
