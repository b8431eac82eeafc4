"""JSON Lines as a table: one object a row."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from illocute.errors import ParseError, Place, Refused
from illocute.files import MAX_NESTING
from illocute.tables.layout import Required, column_name, lacking, no_such_columns
from illocute.tables.records import Lines

# Objects arrive as tuples of pairs, so that a repeated key is seen and not overwritten.
_DECODE = json.JSONDecoder(object_pairs_hook=tuple).decode
_key = lru_cache(maxsize=256)(column_name)


def read_objects(
    lines: Lines, required: Required, optional: Sequence[str], source: str
) -> tuple[tuple[str, ...], Iterator[tuple[int, list[Any]]]]:
    """The columns, which are the first object's keys and `optional`, and each row's values."""
    objects = ((number, _object(line, source, number)) for number, line in lines if line.strip())
    number, first = next(objects)
    if lacking(list(first), required):
        raise no_such_columns(list(first), required, Place(source, number))
    columns = tuple(dict.fromkeys([*first, *optional]))
    wanted = {name for one in required for name in one}

    def rows() -> Iterator[tuple[int, list[Any]]]:
        known = frozenset(columns)
        for line, row in chain([(number, first)], objects):
            if not known.issuperset(row):
                for key in row:
                    if key not in known and (key in wanted or not required):
                        raise ParseError(
                            f"this row has {key}, which the first row lacks", Place(source, line)
                        )
            if row:
                yield line, list(map(row.get, columns))

    return columns, rows()


def _object(line: str, source: str, number: int) -> dict[str, Any]:
    too_deep = f"the row is nested deeper than the limit of {MAX_NESTING} levels"
    try:
        pairs = _DECODE(line)
        if "\\u" in line:
            json.dumps(pairs, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        place = Place(source, number, min(error.pos + 1, len(line)), line.rstrip("\n"))
        raise ParseError(f"expected one JSON object a line: {error.msg.lower()}", place) from None
    except RecursionError:
        raise Refused(too_deep, Place(source, number)) from None
    except UnicodeEncodeError:
        raise ParseError(
            "a \\u escape here is only half a character", Place(source, number)
        ) from None
    except ValueError:
        raise ParseError("a number here has too many digits", Place(source, number)) from None
    if not isinstance(pairs, tuple):
        raise ParseError("expected one JSON object a line", Place(source, number))
    if line.count("[") + line.count("{") > MAX_NESTING and _depth(pairs) > MAX_NESTING:
        raise Refused(too_deep, Place(source, number))
    row = {_key(key): value for key, value in pairs}
    if len(row) < len(pairs):
        raise ParseError("this row has the same key twice", Place(source, number))
    return row


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, list | tuple)]:
        depth += 1
        level = [part[1] if isinstance(item, tuple) else part for item in level for part in item]
    return depth


def as_value(value: Any) -> object:
    """A JSON value as plain Python, with null as an empty cell."""
    if isinstance(value, tuple):
        return {key: as_value(item) for key, item in value}
    return list(map(as_value, value)) if isinstance(value, list) else "" if value is None else value


def as_cell(value: Any) -> str:
    """A JSON value as the text that a spreadsheet would hold."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, list):
        return ", ".join(map(as_cell, value))
    return "" if value is None else json.dumps(as_value(value), ensure_ascii=False)
