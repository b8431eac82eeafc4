"""One type for each column: the one that the caller names, or the one that fits all its cells."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import date

from illocute.errors import IllocuteError
from illocute.tables.json_lines import as_cell
from illocute.tables.layout import column_name
from illocute.tables.numerals import Numerals

type Types = Mapping[str, str | type] | Sequence[str | type | None]
"""`text`, `integer`, `float`, `date`, a `strptime` format, or `str`, `int`, `float` or `date`."""

_NAMES: dict[object, str] = {str: "text", int: "integer", float: "float", date: "date"}
_MISSING = frozenset(["", *"- na n/a nan null none #n/a #div/0! #num! #ref! #value!".split()])
_OF_CODES = re.compile(r"(?<![a-z])(version|zip|(zip|post|postal)[ _-]?code|(tele)?phone)\Z").search
_POINTED = re.compile(r"[0-9]+\.[0-9]*[1-9]0*").fullmatch
_HAS_YEAR = re.compile(r"[0-9]{4}\W|\W[0-9]{4}\Z").search
_DATE_FORMATS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y"),
)


class BadCell(Exception):
    """The arguments are a message and the cell, which `typed_cells` gives as its position."""


def named_types(types: Types | None, columns: Sequence[str]) -> list[str | None]:
    """The type that the caller gave each column, by name or by position."""
    if isinstance(types, Mapping):
        by_name = {column_name(str(name)): type_ for name, type_ in types.items()}
        for name in by_name.keys() - set(columns):
            known = ", ".join(columns) if any(columns) else "not named, so give a list of types"
            raise IllocuteError(f"there is no column {name}; the columns are {known}")
        types = [by_name.get(name) for name in columns]
    given = [_NAMES.get(type_, type_) for type_ in types or [None] * len(columns)]
    if len(given) != len(columns):
        raise IllocuteError(f"there are {len(columns)} columns, but {len(given)} types")
    for type_ in given:
        if not (type_ is None or type_ in _NAMES.values() or "%" in str(type_)):
            choices = ", ".join(_NAMES.values())
            raise IllocuteError(
                f"{type_} is not a type; use {choices} or a format such as %d/%m/%Y"
            )
    return [None if type_ is None else str(type_) for type_ in given]


def typed_cells(
    name: str, cells: Sequence[str], type_: str | None, numerals: Numerals
) -> Sequence[object]:
    """A column's values. A blank stays empty text, and a date is ISO 8601 text."""
    if type_ == "text" or (type_ is None and _is_plainly_text(name, cells)):
        return cells
    present = _present(cells)
    try:
        if type_ is None:
            values = present and (_numbers(present, numerals) or _dates(present))
        else:
            values = _converted(present, type_, numerals)
    except BadCell as bad:
        message, cell = bad.args
        raise BadCell(
            f"{message} (column {name})" if name else message, cells.index(cell)
        ) from None
    if not values and type_ is None:
        return cells
    value = dict(zip(present, values, strict=True)).get
    return [value(cell, "") for cell in cells]


def typed_json(values: Sequence[object]) -> Sequence[object]:
    """JSON has types of its own, which need only be made to agree."""
    kinds = {type(value) for value in values if value != ""}
    if kinds == {int, float}:
        return _all_floats(values) or values
    return list(map(as_cell, values)) if str in kinds and kinds & {int, float} else values


def is_numeric(name: str, cells: Sequence[str], type_: str | None = None) -> bool:
    if type_ is not None:
        return type_ in ("integer", "float")
    present = [] if _is_plainly_text(name, cells) else _present(cells)
    return bool(present) and all(map(Numerals.is_number, present))


def _present(cells: Sequence[str]) -> list[str]:
    return [cell for cell in dict.fromkeys(cells) if cell.lower() not in _MISSING]


def _is_plainly_text(name: str, cells: Sequence[str]) -> bool:
    """Most columns of text show it in their name or their first cells."""
    are_values = (Numerals.is_number(cell) or _HAS_YEAR(cell) for cell in _present(cells[:10]))
    return bool(_OF_CODES(name)) or not all(are_values)


def _numbers(cells: Sequence[str], numerals: Numerals) -> Sequence[object]:
    values: Sequence[object] = numerals.plain(cells)
    if not values and all(map(numerals.is_number, cells)):
        values = _each(numerals.number, cells, "a number")
    if float not in map(type, values):
        return values
    spellings: dict[object, str] = {}
    for cell, value in zip(cells, values, strict=True) if len(set(values)) < len(cells) else ():
        if _POINTED(cell) and (other := spellings.setdefault(value, cell)) != cell:
            message = f"{other} and {cell} are one number but two versions; name the column's type"
            raise BadCell(message, cell)
    return _all_floats(values)


def _all_floats(values: Sequence[object]) -> list[object]:
    """The integers as floats too. Nothing, if that would round one."""
    if any(type(value) is int and abs(value) > 2**53 for value in values):
        return []
    return [float(value) if type(value) is int else value for value in values]


def _dates(cells: Sequence[str]) -> Sequence[object]:
    readings = []
    for format_ in _DATE_FORMATS if _HAS_YEAR(cells[0]) else ():
        with suppress(BadCell):
            readings.append(_by_format(cells, format_))
    for cell, *days in zip(cells, *readings, strict=True):
        if len(set(days)) > 1:
            fix = "name the column's type as a format, such as %d/%m/%Y"
            raise BadCell(f"{cell} could be {days[0]} or {days[1]}; {fix}", cell)
    return readings[0] if readings else []


def _by_format(cells: Sequence[str], format_: str) -> list[object]:
    return _each(
        lambda cell: date.strptime(cell, format_).isoformat(), cells, f"a date as {format_}"
    )


def _converted(cells: Sequence[str], type_: str, numerals: Numerals) -> Sequence[object]:
    def integer(cell: str) -> int | None:
        number = numerals.number(cell)
        return int(number) if number is not None and number.is_integer() else None

    def real(cell: str) -> float | None:
        return None if (number := numerals.number(cell)) is None else float(number)

    match type_:
        case "integer":
            return _each(integer, cells, "an integer")
        case "float":
            return _each(real, cells, "a number")
        case "date":
            return (cells and _dates(cells)) or _by_format(cells, _DATE_FORMATS[0])
    return _by_format(cells, type_)


def _each(read: Callable[[str], object], cells: Sequence[str], what: str) -> list[object]:
    values = []
    for cell in cells:
        try:
            value = read(cell)
        except IllocuteError as error:
            raise BadCell(error.message, cell) from None
        except ValueError, OverflowError:
            value = None
        if value is None:
            raise BadCell(f"{cell[:40]!r} is not {what}", cell)
        values.append(value)
    return values
