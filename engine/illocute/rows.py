"""Rows of Python values, and tables' files, as facts in bulk."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from operator import itemgetter
from typing import Any
lazy import json

from illocute.errors import IllocuteError
from illocute.files import PathLike
from illocute.terms import Var, atom_text, canonical, from_python, subterms
lazy from illocute.tables import Types, read_columns, retyped

type Row = Sequence[object] | Mapping[Any, object]

_BARE_WORDS = re.compile(r"(?:[a-z]\w*+ )*+", re.ASCII).fullmatch
_CITATION = "% Each fact is on the line of its row in "


class Rows(str):
    """Prolog text of ground facts of one predicate, which loads without being looked through."""

    facts: str
    """The same facts, joined by commas."""

    @classmethod
    def of(cls, name: str, rows: Iterable[Row], types: Types | None = None) -> Rows:
        keys, table = _table(rows)
        columns: list[Sequence[object]] = _columns(table)
        if types and table:
            columns = retyped(columns, keys or [""] * len(columns), types)
        arguments = _arguments(columns)
        start = atom_text(name) + "("
        text = cls(start + f").\n{start}".join(arguments) + ").\n" if arguments else "")
        text.facts = start + f"),{start}".join(arguments) + ")" if arguments else ""
        return text


def as_facts(name: str, rows: PathLike | Iterable[Row], types: Types | None = None) -> str:
    """Prolog text with a fact `name(...)` for each row."""
    if not isinstance(rows, str | os.PathLike):
        return Rows.of(name, rows, types)
    numbers, columns = read_columns(rows, types)
    lines, start = [""] * max(numbers, default=0), atom_text(name)
    for line, each in zip(numbers, _arguments(columns), strict=True):
        lines[line - 1] = f"{start}({each})."
    # The text itself says where it came from, so that a store and a worker know that too.
    return "\n".join([*lines, _CITATION + json.dumps(str(rows))])


def cited_table(last_line: str) -> str | None:
    """The table that `as_facts` made into the text that ends in this line."""
    found = re.fullmatch(
        rf'{_CITATION}("(?:[ !#-\[\]-~]|\\["\\bfnrt]|\\u[0-9a-f]{{4}})*")', last_line
    )
    return str(json.loads(found[1])) if found else None


def _table(rows: Iterable[Row]) -> tuple[list[str], list[tuple[object, ...]]]:
    """The first row's keys, if it has any, and each row's values in that order."""
    if hasattr(rows, "keys") or not isinstance(rows, Iterable):
        raise IllocuteError(f"expected a file or rows, but found a {type(rows).__name__}")
    given = list(rows)
    if given and isinstance(first := given[0], Mapping):
        keys = dict.fromkeys(first)
        return list(map(str, keys)), [_by_key(row, keys, n) for n, row in enumerate(given, 1)]
    return [], [
        row if type(row) is tuple else _by_position(row, n) for n, row in enumerate(given, 1)
    ]


def _by_key(row: Row, keys: dict[Any, None], number: int) -> tuple[object, ...]:
    if not isinstance(row, Mapping):
        raise IllocuteError(f"row {number} has no keys, and row 1 has")
    if not row.keys() <= keys.keys():
        extra = next(key for key in row if key not in keys)
        raise IllocuteError(f"row {number} has {extra}, which row 1 lacks")
    return tuple(map(row.get, keys))


def _by_position(row: object, number: int) -> tuple[object, ...]:
    if isinstance(row, Mapping):
        raise IllocuteError(f"row {number} has keys, and row 1 has none")
    if isinstance(row, Set):
        raise IllocuteError(f"row {number} is a set, whose values have no order")
    return (row,) if isinstance(row, str) or not isinstance(row, Iterable) else tuple(row)


def _columns(table: Sequence[Sequence[object]]) -> list[Sequence[object]]:
    if len(widths := set(map(len, table))) > 1 or 0 in widths:
        width = len(table[0])
        number = next(n for n, row in enumerate(table) if len(row) != width or not row)
        found = f"row {number + 1} has {len(table[number])} values"
        raise IllocuteError(f"{found}, and row 1 has {width}" if number else found)
    return [[*map(itemgetter(n), table)] for n in range(max(widths, default=0))]


def _arguments(columns: Iterable[Sequence[object]]) -> list[str]:
    return list(map(",".join, zip(*map(_written, columns), strict=True)))


def _written(column: Sequence[Any]) -> Iterable[str]:
    """Most columns are all words or all small integers, which can be told at a glance."""
    kinds = set(map(type, column))
    if kinds == {int} and min(column) > -(2**63) and max(column) < 2**63:
        return map(str, column)
    if kinds == {str}:
        words = " ".join(column) + " "
        is_bare = _BARE_WORDS(words) and words.count(" ") == len(column)
        return column if is_bare else map(atom_text, column)
    return map(_cell, column, range(1, len(column) + 1), strict=True)


def _cell(value: object, number: int) -> str:
    if type(value) is float or type(value) is int:
        return canonical(value)
    try:
        converted = from_python(_blanked(value))
    except IllocuteError as error:
        raise IllocuteError(f"row {number}: {error.message}") from None
    if any(isinstance(part, Var) for part in subterms(converted)):
        raise IllocuteError(f"a row holds values, and {converted} has a variable")
    return canonical(converted)


def _blanked(value: object) -> object:
    """`None` is an empty cell, as in a file."""
    if isinstance(value, Mapping):
        return {key: _blanked(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_blanked, value))
    return "" if value is None else value
