"""Reading conceptual dependency: `(<- (want ?a ?act ?res) (effect ?act ?e) (want ?a ?e ?res))`."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any, Final, Literal

from lark import Token

from illocute.notation import spelling
from illocute.notation.cd_slots import arrange, head, identify, symbol_name
from illocute.notation.forms import Form, Item, form
from illocute.notation.frames import UNKNOWN, Frames
from illocute.notation.parsing import Misread, Syntax, located, reading
from illocute.notation.statements import GOAL_ARGUMENTS, Statement, weighted
from illocute.notation.trees import Branch, grow
from illocute.terms import ANY, Atom, Compound, Term, conjoin, quoted

NECKS: Final = ("<-", "←")
CONTROL: Final = {"and": ",", "or": ";", "not": "\\+", "if": "->", "<=": "=<", "/=": "\\="}
"""Lisp's names for Prolog's, which apply where a form is a goal."""

_WHOLE_DIRECTIVES = ("slots", "op", "use_module")
_LEAVES = {
    "SYMBOL": lambda token: Atom(symbol_name(token.value)),
    "VARIABLE": located(spelling.query_variable),
    "NUMBER": located(spelling.number),
    "QUOTED": located(spelling.quoted_atom),
    "STRING": located(spelling.string),
}


def _weighted(parts: list[Any]) -> Form:
    weight, sign, clause = parts
    opener = Token.new_borrow_pos(
        "OPEN", "(", weight.opener if isinstance(weight, Form) else weight
    )
    return Form([sign.update("SYMBOL"), weight, clause], opener)


_SYNTAX = Syntax(
    ("tokens", "cd"),
    ("term", "program"),
    {
        "form": form,
        "list": form,
        "open_list": lambda parts: Form(parts[1:], parts[0], has_tail=True),
        "weighted": _weighted,
        "term": list,
        "program": list,
    },
    comments=r";[^\n]*",
    words={
        "SYMBOL": "a name",
        "VARIABLE": "a variable",
        "OPEN": "'('",
        "RPAR": "')'",
        "RSQB": "']'",
    },
)

Role = Literal["goal", "data", "declaration"]
Seed = tuple[Item | None, Role]


def _symbol(name: str, items: Sequence[Item], like: Form) -> Form:
    """A form that the text abbreviates. Its name is quoted, so that it is taken as it is."""
    functor = Token.new_borrow_pos("QUOTED", quoted(name, "'"), like.opener)
    return Form([functor, *items], like.opener.update("OPEN", "("))


def _lower(item: Item, role: Role, frames: Frames, missing: Term) -> Term:
    def step(seed: Seed) -> Term | Branch[Seed]:
        item, role = seed
        if item is None:
            return missing
        if isinstance(item, Token):
            return _declared(item) if role == "declaration" else _leaf(item)
        inner: Role = "declaration" if role == "declaration" else "data"
        if item.opener == "[" or not item.items:
            return _list(item, inner)
        if role == "goal" and head(item) in CONTROL:
            item = _control(item)
        elif role != "declaration" and (found := identify(item, frames)):
            values = arrange(item, *found, frames)
            name = found[0].name
            return (
                (name, [(value, "data") for value in values or _all_missing(found[0].slots)])
                if values or found[0].slots
                else Atom(name)
            )
        first, *items = item.items
        if not (isinstance(first, Token) and isinstance(functor := _leaf(first), Atom)):
            raise Misread("expected a name at the start of this form", first.start_pos)
        goals = GOAL_ARGUMENTS.get((functor, len(items)), ()) if role == "goal" else ()
        seeds: list[Seed] = [
            (x, "goal" if index in goals else inner) for index, x in enumerate(items)
        ]
        return (functor.name, seeds) if seeds else functor

    lowered = grow((item, role), step)
    return lowered if role == "declaration" else frames.expand(lowered, missing)


def _all_missing(slots: Sequence[str]) -> list[None]:
    return [None] * len(slots)


def _leaf(token: Token) -> Term:
    return _LEAVES[token.type](token)  # type: ignore[return-value]


def _declared(token: Token) -> Term:
    """In a directive, `want/3` and `object:p-obj` are terms."""
    sign = "/" if "/" in token else ":"
    names = token.split(sign)
    if token.type != "SYMBOL" or not all(names):
        return _leaf(token)
    parts = (
        int(name) if name.isdecimal() and len(name) < 9 else Atom(symbol_name(name))
        for name in names
    )
    return reduce(lambda left, right: Compound(sign, (left, right)), parts)


def _list(item: Form, role: Role) -> Branch[Seed]:
    if not item.has_tail:
        return None, [(member, role) for member in item.items]
    *members, tail = item.items
    while isinstance(tail, Form) and (tail.opener == "[" or not tail.items):
        if not tail.has_tail:
            return None, [(member, role) for member in members + tail.items]
        *members, tail = *members, *tail.items
    for member in reversed(members[1:]):
        tail = _symbol("[|]", [member, tail], item)
    return "[|]", [(members[0], role), (tail, role)]


def _control(item: Form) -> Form:
    """Rewrite one of Lisp's control forms as Prolog's, which take two goals at a time."""
    word, goals = head(item) or "", item.items[1:]
    name = CONTROL[word]
    if word in ("and", "or") and len(goals) >= 2:
        *first, joined = goals
        for goal in reversed(first):
            joined = _symbol(name, [goal, joined], item)
        assert isinstance(joined, Form)
        return joined
    if word in ("and", "or"):
        return _symbol("call" if goals else {"and": "true", "or": "fail"}[word], goals, item)
    if word == "if" and len(goals) == 3:
        return _symbol(";", [_symbol(name, goals[:2], item), goals[2]], item)
    if len(goals) != (count := 1 if word == "not" else 2):
        expected = {"not": "one goal", "if": "two or three goals"}.get(word, f"{count} values")
        raise Misread(f"expected {expected} after {word}", item.start_pos)
    return _symbol(name, goals, item)


def read_term(text: str, frames: Frames, source: str, *, goal: bool, utterance: bool) -> Term:
    with reading(text, source):
        items = _SYNTAX.parse(text, "term")
        role: Role = "goal" if goal else "data"
        return conjoin(_lower(item, role, frames, ANY if goal else UNKNOWN) for item in items)


def read_program(text: str, source: str, frames: Callable[[], Frames]) -> Iterator[Statement]:
    with reading(text, source):
        items: list[Item] = _SYNTAX.parse(text, "program")
        for item in items:
            if isinstance(item, Form) and head(item) == ":-":
                for directive in _directives(item):
                    yield Statement(Compound(":-", (directive,)), item.line or 0)
            else:
                yield Statement(_clause(item, frames()), item.line or 0)


def _directives(item: Form) -> list[Term]:
    """`(:- dynamic a/1 b/2)` is one directive for each argument."""
    match item.items[1:]:
        case []:
            raise Misread("expected a directive, such as (:- dynamic rain/1)", item.start_pos)
        case [Form() as inner]:
            pass
        case items:
            inner = Form(items, item.opener)
    match _lower(inner, "declaration", Frames(), UNKNOWN):
        case Compound(name, args) if name not in _WHOLE_DIRECTIVES:
            return [Compound(name, (arg,)) for arg in args]
        case directive:
            return [directive]


def _clause(item: Item, frames: Frames) -> Term:
    weight = None
    if isinstance(item, Form) and head(item) == "::" and len(item.items) == 3:
        weight, item = _lower(item.items[1], "data", frames, UNKNOWN), item.items[2]
    if not isinstance(item, Form) or item.opener != "(" or not item.items:
        raise Misread("expected a fact or a rule in parentheses", item.start_pos)
    if head(item) not in NECKS:
        made = _lower(item, "data", frames, UNKNOWN)
    else:
        conclusion, *goals = item.items[1:] or [item]
        made = _lower(conclusion, "data", frames, ANY)
        if conclusion is item or not isinstance(made, Atom | Compound):
            raise Misread("expected the rule's conclusion, such as (wet ?x)", conclusion.start_pos)
        if goals:
            made = Compound(
                ":-", (made, conjoin(_lower(goal, "goal", frames, ANY) for goal in goals))
            )
    return made if weight is None else weighted(weight, made)
