"""Finding a table's delimiter and its header among its first lines."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from illocute.errors import ParseError, Place
from illocute.tables.records import Row, records

type Required = Sequence[Sequence[str]]
"""Alternative sets of column names, one of which a table must have."""

_DELIMITERS = ("\t", ";", ",", "|")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE).fullmatch
_TITLE_ROWS = 10
_NAME = re.compile(r"[a-z_]+").fullmatch
_NUMBER = re.compile(r"[-+]?[0-9]+([.,][0-9]+)?").fullmatch


@dataclass(frozen=True, slots=True)
class Layout:
    delimiter: str | None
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


def find_layout(
    head: list[tuple[int, str]], required: Required, source: str, literal_quotes: bool
) -> Layout:
    """How to read a file that starts with the lines in `head`."""
    delimiters: Sequence[str | None] = _DELIMITERS
    first = next(index for index, (_, line) in enumerate(head) if line.strip())
    if hint := _EXCEL_HINT(head[first][1]):
        delimiters, head = [hint[1]], head[first + 1 :]
    readings = {
        delimiter: _rows(head, delimiter, source, literal_quotes) for delimiter in delimiters
    }
    if not any(readings.values()):
        raise ParseError("the table has no header row", Place(source, 1))
    if required:
        delimiter, index = _named_header(readings, required, source)
    else:
        delimiter = max(readings, key=lambda delimiter: _regularity(readings[delimiter]))
        if _regularity(readings[delimiter]) == (0, 0):
            delimiter = None
            readings[None] = _rows(head, None, source, literal_quotes)
        index = _first_full_row(readings[delimiter], source)
    return Layout(delimiter, readings[delimiter][index], readings[delimiter][index + 1 :])


def _rows(
    head: list[tuple[int, str]], delimiter: str | None, source: str, literal_quotes: bool
) -> list[Row]:
    """The rows that are not empty. A faulty one is reported later, if it is below the header."""
    rows: list[Row] = []
    done = 0
    while done < len(head):
        with suppress(ParseError):
            for number, cells in records(iter(head[done:]), delimiter, source, literal_quotes):
                done = number - head[0][0] + 1
                rows.append((number, cells))
            break
        rows.append(
            (head[done][0], head[done][1].strip().split(delimiter or "\0"))
            if done < len(head)
            else (0, [])
        )
        done += 1
    return [row for row in rows if any(row[1])]


def _named_header(
    readings: dict[str | None, list[Row]], required: Required, source: str
) -> tuple[str | None, int]:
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


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows agree on a width above one, and whether the first row is among them."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    if not widths:
        return 0, 0
    [(width, count)] = widths.most_common(1)
    if len(rows[0][1]) == 1 and count * 2 < len(rows) - 4:
        return 0, 0  # One column, with a comma here and there in its text.
    return count, len(rows[0][1]) == width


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
