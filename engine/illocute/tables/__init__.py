"""CSV, TSV and JSON Lines, as people and spreadsheets save them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from illocute.errors import IllocuteError, ParseError, Place
from illocute.files import MAX_LINE_LENGTH, PathLike, read_lines
from illocute.tables.json_lines import as_cell, as_value, read_objects
from illocute.tables.layout import Layout, Required, column_name, find_layout
from illocute.tables.numerals import Numerals
from illocute.tables.records import Lines, Row, records

__all__ = ["Table", "read_table", "read_values"]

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


def read_table(
    path: PathLike,
    required: Required = (),
    optional: Sequence[str] = (),
    *,
    literal_quotes: bool = False,
) -> Table:
    """Open a table whose header has one of the `required` sets of columns.

    Names are in lower case, and cells are stripped text. JSON Lines has no header, so its columns
    include `optional` whether or not its first row does. With `literal_quotes`, `"` is only text.
    """
    source = str(path)
    head, lines = _open(path)
    if _is_json(path, head):
        columns, objects = read_objects(chain(head, lines), required, optional, source)
        rows = ((line, list(map(as_cell, values))) for line, values in objects)
        return Table(source, columns, rows, Numerals("."))
    return _delimited(head, lines, required, source, literal_quotes)


def read_values(path: PathLike) -> Iterator[tuple[int, tuple[object, ...]]]:
    """Each row's line and values. A number is a number, and a code such as `007` stays text."""
    head, lines = _open(path)
    if _is_json(path, head):
        for line, values in read_objects(chain(head, lines), (), (), str(path))[1]:
            yield line, tuple(map(as_value, values))
        return
    table = _delimited(head, lines, (), str(path), literal_quotes=False)
    value = table.numerals.value
    for line, cells in table.rows:
        try:
            yield line, tuple(map(value, cells))
        except IllocuteError as error:
            raise ParseError(error.message, table.place(line)) from None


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


def _delimited(
    head: list[tuple[int, str]], lines: Lines, required: Required, source: str, literal_quotes: bool
) -> Table:
    layout = find_layout(head, required, source, literal_quotes)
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
    rows = records(below, layout.delimiter, source, literal_quotes, len(names))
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
    return Table(source, columns, _checked(rows, layout, kept, source), numerals)


def _checked(rows: Iterator[Row], layout: Layout, kept: list[int], source: str) -> Iterator[Row]:
    """The rows that hold data, each cut to the `kept` columns."""
    header = [layout.header[1][index] for index in kept]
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
        # Files that were joined together repeat their header.
        if row[1] != header or width == 1:
            yield row


def _ragged(cells: list[str], kept: list[int], delimiter: str | None) -> str:
    stray = [index for index, cell in enumerate(cells) if cell and index not in kept]
    if stray and stray[0] < kept[-1]:
        return f"cell {stray[0] + 1} of this row has no column name in the header"
    counts = (
        f"this row has {len(cells)} cell{'s' * (len(cells) > 1)}, and the header has {kept[-1] + 1}"
    )
    return f"{counts}; put a cell that holds {delimiter!r} in double quotes" if stray else counts
