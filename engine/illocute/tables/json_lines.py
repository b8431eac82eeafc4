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

type Pairs = tuple[tuple[str, Any], ...]

# Objects arrive as tuples of pairs, so that a repeated key is seen and not overwritten.
_DECODE = json.JSONDecoder(object_pairs_hook=tuple).raw_decode
_TOO_DEEP = f"the row is nested deeper than the limit of {MAX_NESTING} levels"
_EXPECTED = "expected one JSON object a line"


def read_objects(
    lines: Lines, required: Required, optional: Sequence[str], source: str
) -> tuple[tuple[str, ...], Iterator[tuple[int, Sequence[Any]]]]:
    """The columns, which are the first object's keys and `optional`, and each row's values."""
    objects = _objects(lines, source)
    start, first = next(objects, (1, ()))
    names = [column_name(key) for key, _ in first]
    if lacking(names, required):
        raise no_such_columns(names, required, Place(source, start))
    columns = tuple(dict.fromkeys([*names, *optional]))

    @lru_cache(maxsize=64)
    def positions(keys: tuple[str, ...]) -> list[int]:
        """Where each column is among these keys. -1 is for one that is absent."""
        names = list(map(column_name, keys))
        if len(set(names)) < len(names):
            raise ParseError("this row has the same key twice")
        for name in set(names).difference(columns):
            if not required or any(name in one for one in required):
                raise ParseError(f"this row has {name}, which the first row lacks")
        return [names.index(name) if name in names else -1 for name in columns]

    def rows() -> Iterator[tuple[int, Sequence[Any]]]:
        for line, pairs in chain([(start, first)] if first else [], objects):
            keys, values = zip(*pairs, strict=True)
            try:
                yield line, list(map((*values, None).__getitem__, positions(keys)))
            except ParseError as error:
                raise ParseError(error.message, Place(source, line)) from None

    return columns, rows()


def _objects(lines: Lines, source: str) -> Iterator[tuple[int, Pairs]]:
    for number, line in lines:
        if not (text := line.strip()):
            continue
        try:
            pairs, end = _DECODE(text)
            if "\\u" in text:
                json.dumps(pairs, ensure_ascii=False).encode()
        except json.JSONDecodeError as error:
            place = Place(source, number, error.pos + 1, text)
            raise ParseError(f"{_EXPECTED}: {error.msg.lower()}", place) from None
        except RecursionError:
            raise Refused(_TOO_DEEP, Place(source, number)) from None
        except UnicodeEncodeError:
            raise ParseError(
                "a \\u escape is only half a character", Place(source, number)
            ) from None
        except ValueError:
            raise ParseError("a number has too many digits", Place(source, number)) from None
        if type(pairs) is not tuple or end < len(text):
            column = end + 1 if type(pairs) is tuple else 1
            raise ParseError(_EXPECTED, Place(source, number, column, text))
        if end > 2 * MAX_NESTING and _depth(pairs) > MAX_NESTING:
            raise Refused(_TOO_DEEP, Place(source, number))
        if pairs:
            yield number, pairs


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while nested := [item for item in level if isinstance(item, list | tuple)]:
        depth += 1
        level = [part[1] if isinstance(item, tuple) else part for item in nested for part in item]
    return depth


def as_value(value: Any) -> object:
    """A JSON value as plain Python, with null as an empty cell."""
    if type(value) is tuple:
        return {key: as_value(item) for key, item in value}
    return list(map(as_value, value)) if type(value) is list else "" if value is None else value


def as_cell(value: Any) -> str:
    """A JSON value as the text that a spreadsheet would hold."""
    if type(value) is str:
        return value.strip()
    if type(value) is list:
        return ", ".join(map(as_cell, value))
    if type(value) is tuple:
        return json.dumps(as_value(value), ensure_ascii=False)
    return "" if value is None else repr(value).lower()
