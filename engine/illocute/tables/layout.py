"""Finding a table's delimiter and its header among its first lines."""

import csv
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from illocute.errors import ParseError, Place
from illocute.tables.records import QUOTED, Row, records

type Required = Sequence[Sequence[str]]
"""Alternative sets of column names, one of which a table must have."""

_DELIMITERS = "\t;,|"
_ONE_COLUMN = "\0"
_EXCEL_HINT = re.compile(r'"?sep=([^"\s]|\t)"?[,;\s]*', re.IGNORECASE).fullmatch
_TITLE_ROWS = 10
_NAME = re.compile(r"[a-z_]+").fullmatch
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?").fullmatch


@dataclass(frozen=True, slots=True)
class Layout:
    delimiter: str
    header: Row
    sample: list[Row]
    """Some of the rows below the header."""


def column_name(cell: str) -> str:
    return cell.lstrip("\ufeff").strip().lower()


def lacking(names: Sequence[str], required: Required) -> list[str]:
    """The fewest columns that would have to be added to `names`."""
    return min(
        ([name for name in one if name not in names] for one in required), key=len, default=[]
    )


def no_such_columns(names: Sequence[str], required: Required, place: Place) -> ParseError:
    choices = "; or ".join(", ".join(one) for one in required)
    absent = " or ".join(lacking(names, required))
    return ParseError(f"there is no {absent} column; the table needs the columns {choices}", place)


def find_layout(head: list[tuple[int, str]], required: Required, source: str) -> Layout:
    """How to read a file that starts with the lines in `head`."""
    if hint := _EXCEL_HINT(head[0][1]):
        delimiters, head = hint[1], head[1:]
    else:
        delimiters = _DELIMITERS if required else _sniffed("".join(line for _, line in head))
    # A faulty row is reported later, if it is below the header.
    readings = {
        delimiter: [row for row in records(head, delimiter, source, strict=False) if any(row[1])]
        for delimiter in delimiters
    }
    if not any(readings.values()):
        raise ParseError("the table has no header row", Place(source, 1))
    if required:
        delimiter, index = _named_header(readings, required, source)
    else:
        delimiter, index = delimiters, _first_full_row(readings[delimiters], source)
    return Layout(delimiter, readings[delimiter][index], readings[delimiter][index + 1 :])


def _sniffed(text: str) -> str:
    """The delimiter of the whole text, or of what is below its title, or of its first line."""
    # Left in, quotes and apostrophes would be taken as better evidence than the rows' widths.
    every = [line for line in re.sub(f"{QUOTED}|['\"]", "x", text).split("\n") if line.strip()]
    lines = [line for line in every if any(sign in line for sign in _DELIMITERS)]
    if every[:1] != lines[:1] and len(lines) * 2 < len(every) - 4:
        return _ONE_COLUMN  # Its text has a comma here and there.
    samples = [lines[start:] for start in range(min(_TITLE_ROWS, len(lines) - 1))]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_DELIMITERS)
    for sample in (*samples, lines[:1]):
        with suppress(csv.Error):
            return sniffer.sniff("\n".join(sample), _DELIMITERS).delimiter
    return _ONE_COLUMN


def _named_header(
    readings: dict[str, list[Row]], required: Required, source: str
) -> tuple[str, int]:
    _, line, index, delimiter, names = min(
        (
            (
                len(lacking(names := list(map(column_name, cells)), required)),
                line,
                index,
                delimiter,
                names,
            )
            for delimiter, rows in readings.items()
            for index, (line, cells) in enumerate(rows)
        ),
        key=lambda candidate: candidate[:2],
    )
    if lacking(names, required):
        raise no_such_columns(names, required, Place(source, line))
    for above, cells in readings[delimiter][:index]:
        if len(cells) == len(names) and all(
            cells[names.index(name)] for name in _met(names, required)
        ):
            message = f"this looks like a row of data, but the header is below it, on line {line}"
            raise ParseError(message, Place(source, above))
    return delimiter, index


def _met(names: Sequence[str], required: Required) -> Sequence[str]:
    """The columns that a row of data would fill."""
    needed = next(one for one in required if not lacking(names, [one]))
    return needed if len(needed) > 1 else names


def _first_full_row(rows: list[Row], source: str) -> int:
    """The header of a table whose columns may have any names. Only a title may come before it."""
    filled = [sum(map(bool, cells)) for _, cells in rows]
    gaps = (i for i in range(1, min(len(rows), _TITLE_ROWS)) if rows[i][0] > rows[i - 1][0] + 1)
    # A title is rows of one cell, or any rows that are narrower than what follows a gap.
    start = max((gap for gap in gaps if max(filled[:gap]) < filled[gap]), default=0)
    index = next(
        (i for i in range(start, len(rows)) if filled[i] > 1 or any(rows[i][1][1:][-1:])), 0
    )
    line, cells = rows[index]
    if number := next(filter(_NUMBER, cells), None):
        message = f"expected a header of column names, but found the number {number}"
        raise ParseError(message, Place(source, line))
    top, text = rows[0][0], "".join(rows[0][1])
    stands_apart = len(rows) > 1 and rows[1][0] > top + 1
    if index and not stands_apart and _NAME(text):
        fix = "leave an empty line below a title, or quote the cells that hold a comma"
    elif len(cells) == 1 and stands_apart and " " in text:
        fix = "remove the title, or the empty line below the name"
    else:
        return index
    raise ParseError(f"this could be a title or the only column's name; {fix}", Place(source, top))
