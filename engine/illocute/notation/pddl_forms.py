"""PDDL's names and typed lists, and the features that are refused."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Final, Literal

from lark import Token

from illocute.notation import spelling
from illocute.notation.forms import Form, Item
from illocute.notation.parsing import Misread, Unsupported, located
from illocute.terms import Atom, Term, term

type Kind = Literal["predicate", "action", "type", "object", "function"]
type Spellings = Mapping[tuple[str, str], str]
"""The atom's name for each kind and written name."""

OBJECT: Final = Atom("object")

_NAME = re.compile(r"\w[\w-]*").fullmatch
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?").fullmatch
_FEATURES = {
    "preference": ":preferences",
    "probabilistic": ":probabilistic-effects",
    "oneof": ":non-deterministic",
    ":durative-action": ":durative-actions",
    ":duration": ":durative-actions",
    ":axiom": ":domain-axioms",
    **{word: word for word in (":vars", ":observe", ":expansion", ":extends", ":timeless")},
    **{word: word for word in (":constraints", ":situation", ":length", ":open-world")},
    **dict.fromkeys((":process", ":event"), ":time"),
    **dict.fromkeys((":task", ":method", ":htn"), ":hierarchy"),
    **dict.fromkeys(("<", ">", "<=", ">=", "+", "-", "*", "/"), ":numeric-fluents"),
    **dict.fromkeys(
        ("increase", "decrease", "assign", "scale-up", "scale-down"), ":numeric-fluents"
    ),
}


def refusal(word: str, item: Item, feature: str) -> Unsupported:
    """The error for a word that belongs to a feature beyond classical planning."""
    named = f"PDDL's {word}" if feature == word else f"{word} (PDDL's {feature})"
    message = f"{named} is not supported; use ADL, derived predicates and action costs"
    return Unsupported(message, item.start_pos)


def refuse_feature(item: Item) -> None:
    """Refuse the item if its word belongs to such a feature."""
    if feature := _FEATURES.get(word(item)):
        raise refusal(word(item), item, feature)


def word(item: Item) -> str:
    """A token's text, or a form's first word, in lower case."""
    first = item.items[0] if isinstance(item, Form) and item.items else item
    return first.lower() if isinstance(first, Token) else ""


def number(item: Item) -> Term | None:
    return located(spelling.number)(item) if isinstance(item, Token) and _NUMBER(item) else None


def contents(item: Item, what: str, at_least: int = 0) -> list[Item]:
    if not isinstance(item, Form) or len(item.items) < at_least or (item.is_list and item.items):
        raise Misread(f"expected {what} in parentheses", item.start_pos)
    return item.items


class Names:
    """Spells `PICK-UP` as `pick_up`. Names that this would merge stay as they are written."""

    def __init__(self, spellings: Spellings) -> None:
        self.spellings = dict(spellings)
        self._inherited = {(kind, name) for (kind, _), name in spellings.items()}
        self._met: dict[tuple[str, str], list[Token]] = defaultdict(list)

    def atom(self, kind: Kind, item: Item) -> Atom:
        if isinstance(item, Form) or not _NAME(item):
            raise Misread("expected a name", item.start_pos)
        written = item.lower()
        if (kind, written) not in self.spellings:
            self.spellings[kind, written] = folded = spelling.fold(written)
            self._met[kind, folded].append(item)
        return Atom(self.spellings[kind, written])

    def constant(self, item: Item) -> Term:
        return self.atom("object", item) if (value := number(item)) is None else value

    def separate(self) -> bool:
        """Respell the names met so far that clash, and say whether there were any."""
        clashing = [
            (kind, token)
            for (kind, folded), tokens in self._met.items()
            if len(tokens) > 1 or (kind, folded) in self._inherited
            for token in tokens
        ]
        for kind, token in clashing:
            if (kind, token.lower()) in self._inherited:
                message = f"{token} differs from a name of the domain only in - and _; rename it"
                raise Unsupported(message, token.start_pos)
            self.spellings[kind, token.lower()] = token.lower()
        return bool(clashing)

    def typed(self, items: Sequence[Item], kind: Kind = "object") -> Iterator[tuple[Item, Term]]:
        """Each item of `a b - type c - (either t u) d`, with its type."""
        waiting: list[Item] = []
        rest = self._with_dashes_apart(items, kind)
        for item in rest:
            if item != "-":
                waiting.append(item)
                continue
            if (type_ := next(rest, None)) is None:
                raise Misread("expected a type after this dash", item.start_pos)
            is_choice = isinstance(type_, Form) and word(type_) == "either"
            choices = contents(type_, "either and its types", 2)[1:] if is_choice else [type_]
            chosen = either([self.atom("type", choice) for choice in choices])
            yield from ((each, chosen) for each in waiting)
            waiting = []
        yield from ((each, OBJECT) for each in waiting)

    def _with_dashes_apart(self, items: Sequence[Item], kind: Kind) -> Iterator[Item]:
        """People write `a -block` and `a- block` too, though a name may end in a dash."""

        def is_type(after: Token, item: Item) -> bool:
            if isinstance(item, Form) or ("type", item.lower()) in self.spellings:
                return True
            return bool(_NAME(item)) and (after[0] == "?" or kind == "type" or word(item) == OBJECT)

        for item, following in zip_longest(items, items[1:]):
            if isinstance(item, Form) or item == "-":
                yield item
            elif item[0] == "-":
                yield from (item.update(value="-"), item.update(value=item[1:]))
            elif item[-1] == "-" and following is not None and is_type(item, following):
                yield from (item.update(value=item[:-1]), item.update(value="-"))
            else:
                yield item


def either(types: Sequence[Term]) -> Term:
    """The type of whatever has one of these."""
    simple = [each for type_ in types for each in getattr(type_, "args", [[type_]])[0]]
    distinct: list[Term] = list(dict.fromkeys(simple))
    if OBJECT in distinct:
        return OBJECT
    return distinct[0] if len(distinct) == 1 else term("either", distinct)
