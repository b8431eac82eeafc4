"""CSV, TSV and JSON Lines, as people and spreadsheets save them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from illocute.errors import IllocuteError, ParseError, Place
from illocute.files import MAX_LINE_LENGTH, PathLike, read_lines
from illocute.tables.columns import BadCell, Types, is_numeric, named_types, typed_cells, typed_json
from illocute.tables.json_lines import as_cell, as_value, read_objects
from illocute.tables.layout import Layout, Required, column_name, find_layout
from illocute.tables.numerals import Numerals
from illocute.tables.records import Lines, Row, records

__all__ = ["Table", "Types", "read_columns", "read_table", "read_values", "retyped"]

type Column = Sequence[Any]

_HEAD_LINES = 200
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")


@dataclass(frozen=True, slots=True)
class Table:
    """A table that is being read. `rows` can be gone through once."""

    source: str
    columns: tuple[str, ...]
    rows: Iterator[Row]
    numerals: Numerals

    def place(self, line: int) -> Place:
        return Place(self.source, line)

    def number(self, cell: str, line: int, column: str) -> int | float:
        """The number in a cell: `0.8`, `0,8` or `80%`."""
        try:
            number = self.numerals.number(cell)
        except IllocuteError as error:
            raise ParseError(f"the {column} {error.message}", self.place(line)) from None
        if number is None:
            raise ParseError(f"the {column} {cell[:40]!r} is not a number", self.place(line))
        return number


def read_table(path: PathLike, required: Required = (), optional: Sequence[str] = ()) -> Table:
    """Open a table whose header has one of the `required` sets of columns.

    Names are in lower case, and cells are stripped text. JSON Lines has no header, so its columns
    include `optional` whether or not its first row does.
    """
    source = str(path)
    head, lines = _open(path)
    if _is_json(path, head):
        columns, objects = read_objects(chain(head, lines), required, optional, source)
        rows = ((line, list(map(as_cell, values))) for line, values in objects)
        return Table(source, columns, rows, Numerals("."))
    return _delimited(head, lines, required, source)


def read_values(
    path: PathLike, types: Types | None = None
) -> Iterator[tuple[int, tuple[object, ...]]]:
    """Each row's line and values."""
    lines, columns = read_columns(path, types)
    return zip(lines, zip(*columns, strict=True), strict=True)


def read_columns(path: PathLike, types: Types | None = None) -> tuple[list[int], list[Column]]:
    """The rows' lines, and the columns. A column has one type, so it takes every row to tell."""
    source = str(path)
    head, lines = _open(path)
    rows: list[tuple[int, Sequence[Any]]]
    try:
        if _is_json(path, head):
            names, objects = read_objects(chain(head, lines), (), (), source)
            rows = [(line, list(map(as_value, values))) for line, values in objects]
            columns = _retyped(list(map(typed_json, _columns(rows, names))), names, types)
        else:
            table = _delimited(head, lines, (), source)
            rows = _without_headers(list(table.rows), table)
            columns = _typed(_columns(rows, table.columns), table, types)
    except BadCell as bad:
        raise ParseError(bad.args[0], Place(source, rows[bad.args[1]][0])) from None
    return [line for line, _ in rows], columns


def retyped(columns: list[Column], names: Sequence[str], types: Types) -> list[Column]:
    """Columns of Python values, with the types that the caller names."""
    try:
        return _retyped(columns, list(map(column_name, names)), types)
    except BadCell as bad:
        raise IllocuteError(f"row {bad.args[1] + 1}: {bad.args[0]}") from None


def _retyped(columns: list[Column], names: Sequence[str], types: Types | None) -> list[Column]:
    def cell(value: object) -> str:
        return "" if value is None else value.strip() if isinstance(value, str) else str(value)

    return [
        typed_cells(name, list(map(cell, column)), type_, Numerals(".")) if type_ else column
        for name, column, type_ in zip(names, columns, named_types(types, names), strict=True)
    ]


def _columns(rows: Sequence[tuple[int, Sequence[Any]]], names: Sequence[str]) -> list[Column]:
    return [[values[index] for _, values in rows] for index in range(len(names))]


def _typed(columns: list[Column], table: Table, types: Types | None) -> list[Column]:
    typed = list(zip(table.columns, columns, named_types(types, table.columns), strict=True))
    # Only numbers show the decimal mark: "1,2" among other text does not.
    numerals = Numerals(table.numerals.presumed)
    for name, cells, type_ in typed:
        numerals.observe(cells if is_numeric(name, cells, type_) else ())
    return [typed_cells(name, cells, type_, numerals) for name, cells, type_ in typed]


def _without_headers(rows: list[Row], table: Table) -> list[tuple[int, Sequence[Any]]]:
    """Joined files repeat their header, but only a column of numbers shows that it is no row."""
    first, names = table.columns[0], list(table.columns)
    repeats = {
        line
        for line, cells in (rows if len(names) > 1 else ())
        if first in cells[0].lower() and list(map(column_name, cells)) == names
    }
    rest: list[tuple[int, Sequence[Any]]] = [row for row in rows if row[0] not in repeats]
    if repeats and not any(map(is_numeric, names, _columns(rest, names), strict=True)):
        message = "this could be a row, or the header again; remove it, or rename the columns"
        raise ParseError(message, table.place(min(repeats)))
    return rest


def _open(path: PathLike) -> tuple[list[tuple[int, str]], Lines]:
    """The first lines from the first that is not blank, and the lines after them."""
    lines = enumerate(read_lines(path), 1)
    head: list[tuple[int, str]] = []
    size = 0
    for number, line in lines:
        if head or line.strip():
            head.append((number, line))
            size += len(line)
        if len(head) == _HEAD_LINES or size > MAX_LINE_LENGTH:
            break
    if not head:
        raise ParseError("the file is empty", Place(str(path)))
    return head, lines


def _is_json(path: PathLike, head: list[tuple[int, str]]) -> bool:
    return Path(path).suffix.lower() in _JSON_SUFFIXES or head[0][1].lstrip().startswith('{"')


def _delimited(head: list[tuple[int, str]], lines: Lines, required: Required, source: str) -> Table:
    layout = find_layout(head, required, source)
    line, header = layout.header
    names = list(map(column_name, header))
    if not any(names):
        raise ParseError("the header names no column", Place(source, line))
    for index, name in enumerate(names):
        if name and name in names[:index]:
            raise ParseError(f"the header has two columns called {name}", Place(source, line))
    # Semicolons go with decimal commas, so there 1.234 is as doubtful as 1,234.
    numerals = Numerals(None if layout.delimiter == ";" else ".")
    numerals.observe(cell for _, cells in layout.sample for cell in cells)
    below = chain(head[line - head[0][0] :], lines)
    rows = records(below, layout.delimiter, source, len(names))
    next(rows)
    # A column with no name is a margin, unless it holds something, as a data frame's index does.
    kept = [
        index
        for index, name in enumerate(names)
        if name
        or (
            index < len(names) - 1
            and any(names[index:])
            and any(cells[index:][:1] not in ([], [""]) for _, cells in layout.sample)
        )
    ]
    columns = tuple(names[index] for index in kept)
    rows = _checked(rows, layout, kept, source)
    if required and len(kept) > 1:
        # Files that were joined together repeat their header, and these names are never data.
        repeated = [header[index] for index in kept]
        rows = (row for row in rows if row[1] != repeated)
    return Table(source, columns, rows, numerals)


def _checked(rows: Iterator[Row], layout: Layout, kept: list[int], source: str) -> Iterator[Row]:
    """The rows that hold data, each cut to the `kept` columns."""
    width, is_whole = len(kept), kept[-1] == len(kept) - 1
    for row in rows:
        line, cells = row
        if not any(cells):
            continue
        if len(cells) != width or not is_whole:
            chosen = [cells[index] for index in kept if index < len(cells)]
            if len(chosen) < width or sum(map(bool, chosen)) < sum(map(bool, cells)):
                raise ParseError(_ragged(cells, kept, layout.delimiter), Place(source, line))
            row = line, chosen
        yield row


def _ragged(cells: list[str], kept: list[int], delimiter: str) -> str:
    stray = [index for index, cell in enumerate(cells) if cell and index not in kept]
    if stray and stray[0] < kept[-1]:
        return f"cell {stray[0] + 1} of this row has no column name in the header"
    counts = (
        f"this row has {len(cells)} cell{'s' * (len(cells) > 1)}, and the header has {kept[-1] + 1}"
    )
    return f"{counts}; put a cell that holds {delimiter!r} in double quotes" if stray else counts
