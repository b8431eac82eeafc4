"""Parenthesised forms, as conceptual dependency and PDDL are written."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from lark import Token


@dataclass(frozen=True, slots=True)
class Form:
    """`(items...)`, or a list in square brackets, whose last item may be its tail."""

    items: list["Item"]
    opener: Token
    has_tail: bool = False

    @property
    def start_pos(self) -> int | None:
        return self.opener.start_pos

    @property
    def line(self) -> int | None:
        return self.opener.line


Item: TypeAlias = Form | Token


def form(parts: list[Any]) -> Form:
    """The action of a rule that matches an opening bracket and then items."""
    return Form(parts[1:], parts[0])
