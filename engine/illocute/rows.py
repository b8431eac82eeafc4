"""Rows of Python values as facts, in bulk."""

import re
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from illocute.errors import IllocuteError
from illocute.terms import Var, atom_text, canonical, from_python, subterms

_BARE_WORDS = re.compile(r"(?:[a-z]\w*+ )*+", re.ASCII).fullmatch


class Rows(str):
    """Prolog text of ground facts of one predicate, which loads without being looked through."""

    facts: str
    """The same facts, joined by commas."""

    @classmethod
    def of(cls, name: str, rows: Iterable[Sequence[object]]) -> Rows:
        table = [row if type(row) is tuple else _values(row) for row in rows]
        if len(widths := set(map(len, table))) > 1 or 0 in widths:
            width = len(table[0])
            number = next(n for n, row in enumerate(table) if len(row) != width or not row)
            found = f"row {number + 1} has {len(table[number])} values"
            raise IllocuteError(f"{found}, and row 1 has {width}" if number else found)
        columns = [_written([*map(itemgetter(n), table)]) for n in range(max(widths, default=0))]
        arguments = list(map(",".join, zip(*columns, strict=True)))
        start = atom_text(name) + "("
        text = cls(start + f").\n{start}".join(arguments) + ").\n" if arguments else "")
        text.facts = start + f"),{start}".join(arguments) + ")" if arguments else ""
        return text


def _values(row: object) -> tuple[object, ...]:
    if isinstance(row, str) or not isinstance(row, Iterable):
        return (row,)
    return tuple(row.values() if isinstance(row, dict) else row)


def _written(column: list[Any]) -> Iterable[str]:
    """Most columns are all words or all small integers, which can be told at a glance."""
    kinds = set(map(type, column))
    if kinds == {int} and min(column) > -(2**63) and max(column) < 2**63:
        return map(str, column)
    if kinds == {str}:
        words = " ".join(column) + " "
        is_bare = _BARE_WORDS(words) and words.count(" ") == len(column)
        return column if is_bare else map(atom_text, column)
    return map(_cell, column)


def _cell(value: object) -> str:
    converted = from_python(value)
    if any(isinstance(part, Var) for part in subterms(converted)):
        raise IllocuteError(f"a row holds values, and {converted} has a variable")
    return canonical(converted)
