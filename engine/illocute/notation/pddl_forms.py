"""PDDL's forms as they are written, and the names of the features that are refused."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

from lark import Token

from illocute.notation import spelling
from illocute.notation.parsing import Misread, Syntax, Unsupported
from illocute.terms import Atom


@dataclass(frozen=True, slots=True)
class Form:
    items: list[Item]
    start_pos: int
    line: int


type Item = Form | Token

SYNTAX: Final = Syntax(
    ("pddl",),
    {
        "form": lambda parts: Form(parts[1:], parts[0].start_pos, parts[0].line),
        "program": lambda parts: parts[0],
    },
    comments=r";[^\n]*",
    words={"NAME": "a name", "VARIABLE": "a variable", "OPEN": "'('", "RPAR": "')'"},
)

OBJECT: Final = Atom("object")
SUPPORTED: Final = (":strips", ":typing", ":equality", ":negative-preconditions", ":action-costs")

_FEATURES = {
    "or": ":disjunctive-preconditions",
    "imply": ":disjunctive-preconditions",
    "exists": ":existential-preconditions",
    "forall": ":universal-preconditions",
    "when": ":conditional-effects",
    "preference": ":preferences",
    "probabilistic": ":probabilistic-effects",
    "oneof": ":non-deterministic",
    ":durative-action": ":durative-actions",
    ":duration": ":durative-actions",
    ":derived": ":derived-predicates",
    ":axiom": ":domain-axioms",
    **{word: word for word in (":vars", ":observe", ":expansion", ":extends", ":timeless")},
    ":constraints": ":constraints",
    ":process": ":time",
    ":event": ":time",
    ":task": ":hierarchy",
    ":method": ":hierarchy",
    **dict.fromkeys(("<", ">", "<=", ">=", "+", "-", "*", "/"), ":numeric-fluents"),
    **dict.fromkeys(
        ("increase", "decrease", "assign", "scale-up", "scale-down"), ":numeric-fluents"
    ),
}
_EXPECTED = {"NAME": "a name", "VARIABLE": "a variable, such as ?x"}


def is_feature(word: str) -> bool:
    return word in _FEATURES


def refusal(word: str, item: Item, feature: str | None = None) -> Unsupported:
    """The error for a word that belongs to a feature beyond STRIPS."""
    feature = feature or _FEATURES.get(word, word)
    named = f"PDDL's {word}" if feature == word else f"{word} (PDDL's {feature})"
    message = f"{named} is not supported; a domain may use {', '.join(SUPPORTED)}"
    return Unsupported(message, item.start_pos)


def word(item: Item) -> str:
    """A token's text, or a form's first word, in lower case."""
    first = item.items[0] if isinstance(item, Form) and item.items else item
    return first.lower() if isinstance(first, Token) else ""


def token(item: Item, kind: str = "NAME") -> Token:
    if not (isinstance(item, Token) and item.type == kind):
        raise Misread(f"expected {_EXPECTED[kind]}", item.start_pos)
    return item


def name(item: Item) -> Atom:
    return Atom(spelling.fold(token(item).value))


def contents(item: Item, what: str, at_least: int = 0) -> list[Item]:
    if not isinstance(item, Form) or len(item.items) < at_least:
        raise Misread(f"expected {what} in parentheses", item.start_pos)
    return item.items


def typed(items: Sequence[Item]) -> Iterator[tuple[Item, tuple[Atom, ...]]]:
    """Each item of `a b - type c - (either t u) d` with the types that it may have."""
    waiting: list[Item] = []
    rest = iter(items)
    for item in rest:
        if item != "-":
            waiting.append(item)
            continue
        type_ = next(rest, None)
        if type_ is None or not waiting:
            raise Misread("expected names before this dash, and a type after it", item.start_pos)
        is_choice = isinstance(type_, Form) and word(type_) == "either"
        choices = contents(type_, "either and its types", 2)[1:] if is_choice else [type_]
        yield from ((each, tuple(map(name, choices))) for each in waiting)
        waiting = []
    yield from ((each, (OBJECT,)) for each in waiting)
