"""Reading conceptual dependency: `(<- (want ?a ?act ?res) (effect ?act ?e) (want ?a ?e ?res))`."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Final, Literal

from lark import Token

from illocute.notation.cd_slots import arrange, forms_in, identify, undeclared
from illocute.notation.forms import SYNTAX, Form, Item, leaf, plain, symbol
from illocute.notation.frames import UNKNOWN, Frame, Frames
from illocute.notation.parsing import Misread, line_counter, reading
from illocute.notation.statements import GOAL_ARGUMENTS, Statement, weighted
from illocute.notation.trees import Branch, grow
from illocute.terms import ANY, Atom, Compound, Term, conjoin

NECKS: Final = ("<-", "←")
CONTROL: Final = {"and": ",", "or": ";", "not": "\\+", "if": "->", "<=": "=<", "/=": "\\="}
"""Lisp's names for Prolog's, which apply where a form is a goal."""

_WHOLE_DIRECTIVES = ("slots", "op", "use_module")

type Role = Literal["goal", "data", "directive"]
type Seed = tuple[Item | None, Role]


def read_term(text: str, frames: Frames, source: str, *, goal: bool, utterance: bool) -> Term:
    role: Role = "data" if utterance else "goal"
    with reading(text, source):
        items = SYNTAX.parse(text, "term")
        return conjoin(_lower(item, role, frames, ANY if goal else UNKNOWN) for item in items)


def read_program(text: str, source: str, frames: Callable[[], Frames]) -> Iterator[Statement]:
    line_at = line_counter(text)
    with reading(text, source):
        forms: list[Form] = SYNTAX.parse(text, "program")
        inferred: dict[str, Frame] | None = None
        for form in forms:
            line = line_at(form.start_pos)
            if form.name == ":-":
                directives = _directives(form)
            else:
                if inferred is None:
                    inferred = undeclared((each for each in forms if each.name != ":-"), frames())
                directives = _first_uses(form, inferred, frames())
            yield from (Statement(Compound(":-", (each,)), line) for each in directives)
            if form.name != ":-":
                yield Statement(_clause(form, frames()), line)


def _first_uses(form: Form, inferred: dict[str, Frame], frames: Frames) -> list[Term]:
    """Declare each inferred frame where it first appears, unless a directive has by then."""
    if not inferred:
        return []
    names = [
        symbol(item.value)
        for part in forms_in([form])
        for item in part.items[: 2 if part.label == "type" else 1]
        if isinstance(item, Token)
    ]
    used = [inferred.pop(name) for name in dict.fromkeys(names) if name in inferred]
    return [frame.declaration for frame in used if frame.name not in frames.named]


def _directives(form: Form) -> list[Term]:
    """`(:- dynamic a/1 b/2)` is one directive for each argument."""
    match form.items[1:]:
        case []:
            raise Misread("expected a directive, such as (:- dynamic rain/1)", form.start_pos)
        case [Form() as inside]:
            pass
        case items:
            inside = Form(items, form.start_pos)
    match _lower(inside, "directive", Frames(), UNKNOWN):
        case Compound(name, args) if name not in _WHOLE_DIRECTIVES:
            return [Compound(name, (arg,)) for arg in args]
        case directive:
            return [directive]


def _clause(item: Item, frames: Frames) -> Term:
    weight = None
    if isinstance(item, Form) and item.name == "::" and len(item.items) == 3:
        weight, item = _lower(item.items[1], "data", frames, UNKNOWN), item.items[2]
    # (<- conclusion) is a rule too, so the slots that it leaves out match anything.
    is_rule = isinstance(item, Form) and item.name in NECKS
    conclusion, *goals = (
        item.items[1:] or [item.items[0]] if isinstance(item, Form) and is_rule else [item]
    )
    made = _lower(conclusion, "data", frames, ANY if is_rule else UNKNOWN)
    if not isinstance(made, Atom | Compound) or (
        is_rule and isinstance(conclusion, Token) and made in NECKS
    ):
        raise Misread("expected a fact or a conclusion, such as (wet ?x)", conclusion.start_pos)
    if goals:
        made = Compound(":-", (made, conjoin(_lower(goal, "goal", frames, ANY) for goal in goals)))
    return made if weight is None else weighted(weight, made)


def _lower(item: Item, role: Role, frames: Frames, missing: Term) -> Term:
    def step(seed: Seed) -> Term | Branch[Seed]:
        item, role = seed
        if not isinstance(item, Form):
            return missing if item is None else _path(item) if role == "directive" else leaf(item)
        if item.is_list:
            return _list(item, "data" if role == "goal" else role)
        if role == "goal" and item.name in CONTROL:
            return _positional(_control(item), role)
        if role != "directive" and (found := identify(item, frames)):
            values = arrange(*found, frames)
            name = found[0].name
            return (name, [(value, "data") for value in values]) if values else Atom(name)
        return _positional(item, role)

    root: Seed = item, role
    return frames.expand(grow(root, step), missing, pad=False)


def _positional(form: Form, role: Role) -> Term | Branch[Seed]:
    first, *items = form.items
    if not (isinstance(first, Token) and isinstance(functor := leaf(first), Atom)):
        raise Misread("expected a name at the start of this form", first.start_pos)
    if not items:
        return functor
    if role != "goal":
        return functor.name, [(item, role) for item in items]
    goals = GOAL_ARGUMENTS.get((functor, len(items)), ())
    return functor.name, [
        (item, "goal" if at in goals else "data") for at, item in enumerate(items)
    ]


def _path(token: Token) -> Term:
    """In a directive, `want/3`, `dialogue/plans` and `object:p-obj` are terms."""
    sign = "/" if "/" in token else ":"
    names = token.split(sign)
    if token.type != "SYMBOL" or not all(names):
        return leaf(token)
    parts: list[Term] = [
        int(name) if name.isdecimal() and len(name) < 9 else symbol(name) for name in names
    ]
    return reduce(lambda left, right: Compound(sign, (left, right)), parts)


def _list(form: Form, role: Role) -> Branch[Seed]:
    members: list[Item] = []
    tail: Item = form
    while isinstance(tail, Form) and tail.has_tail:
        members += tail.items[:-1]
        tail = tail.items[-1]
    if isinstance(tail, Form) and tail.is_list:
        return None, [(member, role) for member in members + tail.items]
    for member in reversed(members[1:]):
        tail = plain("[|]", [member, tail], form.start_pos)
    return "[|]", [(members[0], role), (tail, role)]


def _control(form: Form) -> Form:
    """Rewrite one of Lisp's control forms as Prolog's, which take two goals at a time."""
    word, goals, start = form.name, form.items[1:], form.start_pos
    name = CONTROL[word]
    match word, len(goals):
        case "and" | "or", 0:
            return plain("true" if word == "and" else "fail", [], start)
        case "and" | "or", 1:
            return plain(",", [goals[0], plain("true", [], start)], start)
        case "and" | "or", _:
            joined = plain(name, goals[-2:], start)
            for goal in reversed(goals[:-2]):
                joined = plain(name, [goal, joined], start)
            return joined
        case "if", 3:
            return plain(";", [plain(name, goals[:2], start), goals[2]], start)
        case ("not", 1) | ("if" | "<=" | "/=", 2):
            return plain(name, goals, start)
    expected = {"not": "one goal", "if": "two or three goals"}.get(word, "two values")
    raise Misread(f"expected {expected} after {word}", start)
