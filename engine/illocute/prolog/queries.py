"""A goal on its way to Prolog."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any

from illocute.errors import IllocuteError
from illocute.prolog.module import string
from illocute.prolog.nesting import MAX_DEPTH, check_nesting
from illocute.terms import canonical, from_python, term


class Request(str):
    """The term `query(Text, Parameters, Complete)`, for a goal that takes more than reading."""

    __slots__ = ()


type Query = str | Request
"""A plain `str` is the text of a short goal, on one line and with no full stop."""

# No other notation starts so and lacks these signs.
is_plain = re.compile(r"[a-z]\w*+\([ !-$'-\-/-<>@-z|]*+", re.ASCII).fullmatch


def query_of(text: str, values: Mapping[str, object] | None, *, completes: bool) -> Query:
    """The query for Prolog text. With `completes`, its unknown slots are to be filled."""
    if is_long := len(text) > MAX_DEPTH:
        check_nesting(text, "<text>")
    if not (values or completes or is_long or "." in text or "\n" in text or "\0" in text):
        return text
    given = from_python([term("=", *pair) for pair in (values or {}).items()])
    return Request(f"query({string(text)},{canonical(given)},{'true' if completes else 'false'})")


def leading_lines(goals: list[Any], prepare: Callable[[Any], Query]) -> list[str]:
    """The first goals as plain text, up to one that needs more or cannot be read."""
    are_short = set(map(type, goals)) == {str} and max(map(len, goals)) <= MAX_DEPTH
    if are_short and all(map(is_plain, goals)) and "unknown" not in "".join(goals):
        return goals
    lines: list[str] = []
    with suppress(IllocuteError):
        lines.extend(takewhile(lambda query: type(query) is str, map(prepare, goals)))
    return lines


def quote(query: Query) -> str:
    """The query as an argument of a request."""
    return query if type(query) is Request else string(query)
