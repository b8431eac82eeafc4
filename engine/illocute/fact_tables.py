"""Prolog text that is nothing but flat facts, one to a line.

Prolog reads one list of facts in half the time that it takes over the same facts as clauses.
"""

import re
from collections.abc import Callable
from functools import lru_cache

_VALUE = r"""(?:[a-z]\w*+|-?[0-9]++(?:\.[0-9]++)?|'[^'\\\x00-\x1f]*+'|"[^"\\\x00-\x1f]*+")"""
_VALUES = re.compile(_VALUE, re.ASCII).findall
_GAP = re.compile(r"(?:(?:%[^\n]*+)?\n)*").match
_MAX_ARITY = 100
# Compiling a pattern takes as long as is saved on this many characters.
WORTHWHILE_LENGTH = 50_000


def fact_tables(text: str) -> list[tuple[int, str]] | None:
    """Each run of one predicate's facts, as its first line and a list. None for any other text."""
    if len(text) < WORTHWHILE_LENGTH:
        return None
    text += "\n"
    tables, line, end = [], 1, 0
    while (gap := _GAP(text, end)) and (start := gap.end()) < len(text):
        arity = len(_VALUES(text, start, text.index("\n", start))) - 1
        run = _run(arity)(text, start) if 0 < arity <= _MAX_ARITY else None
        if run is None:
            return None
        line += text.count("\n", end, start)
        tables.append((line, "[" + run[0][:-2].replace(".\n", ",") + "]"))
        line, end = line + run[0].count("\n"), run.end()
    return tables


@lru_cache(maxsize=_MAX_ARITY)
def _run(arity: int) -> Callable[[str, int], re.Match[str] | None]:
    rest = r"\(" + ", ?".join([_VALUE] * arity) + r"\)\.\n"
    # Atomic groups spare the matcher from keeping a way back to every line.
    return re.compile(rf"([a-z]\w*+){rest}(?>(?:\1{rest}){{1,100}})*", re.ASCII).match
