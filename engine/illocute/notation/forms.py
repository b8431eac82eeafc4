"""S-expressions as they are written, before conceptual dependency or PDDL gives them a meaning."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Final

from lark import Token

from illocute.notation import spelling
from illocute.notation.parsing import Syntax, located
from illocute.terms import Atom, Term, quoted


@dataclass(slots=True)
class Form:
    """`(items...)`, or a list in square brackets, whose last item may be its tail."""

    items: list[Item]
    start_pos: int
    name: str = ""
    """The first item, if it is a name without quotes."""
    label: str = ""
    """That name again if the form has the shape of a slot, `(name value)`."""
    is_list: bool = False
    has_tail: bool = False


type Item = Form | Token


@lru_cache(maxsize=4096)
def symbol(text: str) -> Atom:
    """`*Hearer*` is `hearer` and `S-REQUEST` is `s_request`. A sign such as `->` stays."""
    if not any(map(str.isalnum, text)):
        return Atom(text)
    return Atom(spelling.fold(text[1:-1] if text[0] == "*" == text[-1] else text))


_LEAVES: dict[str, Callable[[Token], Term]] = {
    "SYMBOL": located(symbol),
    "VARIABLE": located(spelling.query_variable),
    "NUMBER": located(spelling.number),
    "QUOTED": located(spelling.quoted_atom),
    "STRING": located(spelling.string),
}


def leaf(token: Token) -> Term:
    return _LEAVES[token.type](token)


def name_of(item: Item) -> str:
    return item.name if isinstance(item, Form) else ""


def label_of(item: Item) -> str:
    return item.label if isinstance(item, Form) else ""


def plain(name: str, items: list[Item], start: int) -> Form:
    """A form that the text abbreviates. Its name is quoted, so that it is taken as it is."""
    return Form([Token("QUOTED", quoted(name, "'"), start), *items], start)


def _form(parts: list[Any]) -> Form:
    opener, *items = parts
    if opener.type == "OPEN_NAME":
        items.insert(0, Token("SYMBOL", opener.value[1:].rstrip(), opener.start_pos + 1))
    if not items or not isinstance(first := items[0], Token) or first.type != "SYMBOL":
        return Form(items, opener.start_pos, is_list=not items)
    name = symbol(first.value).name
    # (act (type stop)) is a frame, and not a slot called act.
    is_slot = len(items) == 2 and name_of(items[1]) != "type"
    return Form(items, opener.start_pos, name, name if is_slot else "")


def _weighted(parts: list[Any]) -> Form:
    weight, sign, clause = parts
    return Form([sign.update("SYMBOL"), weight, clause], weight.start_pos, "::")


SYNTAX: Final = Syntax(
    ("tokens", "forms"),
    {
        "form": _form,
        "list": lambda parts: Form(parts[1:], parts[0].start_pos, is_list=True),
        "open_list": lambda parts: Form(parts[1:], parts[0].start_pos, is_list=True, has_tail=True),
        "weighted": _weighted,
        "term": list,
        "program": list,
    },
    comments=r";[^\n]*",
    words={
        "SYMBOL": "a name",
        "VARIABLE": "a variable",
        "OPEN": "'('",
        "_CLOSE": "')'",
        "WEIGHS": "'::'",
        "RSQB": "']'",
    },
)
