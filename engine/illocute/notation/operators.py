"""Prolog's operators, and the logical signs that Allen-Perrault notation and norms add."""

from collections.abc import Sequence
from typing import Final

from lark import Token

from illocute import terms
from illocute.files import MAX_NESTING
from illocute.notation.parsing import TOO_DEEP, Misread, Unsupported
from illocute.notation.statements import GOAL_ARGUMENTS
from illocute.notation.trees import Branch, grow
from illocute.terms import Compound, Term

INFIX: Final = {
    **{name: room for name, room in terms.INFIX.items() if name not in ("-->", "=>")},
    "∨": terms.INFIX[";"],
    "&": (980, 979, 980),
    "::": (950, 949, 949),
}
"""Each operator's priority, and the highest that its left and right operands may have."""

PREFIX: Final = {"\\+": 900, "¬": 900, "not": 900, "-": 200}

_SYNONYMS = {"<-": ":-", "←": ":-", "∧": "&", "~": "¬", "≠": "\\=", "≤": "=<", "≥": ">="}
_IN_A_TERM = {"&": "and", "∨": "or", "¬": "not"}
_IN_A_GOAL = {"and": ",", "or": ";", "not": "denied"}


class Connective(Compound):
    """`and`, `or` or `not` written as a sign, which means something else where it is a goal."""

    __slots__ = ()


def operation(chain: Sequence[Term | Token]) -> Term:
    """Give a flat chain of operands and operators its shape, by the shunting-yard method."""
    operands: list[Term] = []
    waiting: list[tuple[str, int, int, int]] = []  # name, arity, priority, room on its right
    prefixes = 0

    def reduce() -> None:
        name, arity, _, _ = waiting.pop()
        args = tuple(operands[-arity:])
        word = _IN_A_TERM.get(name)
        operands[-arity:] = [Connective(word, args) if word else Compound(name, args)]

    for item in chain:
        if not isinstance(item, Token):
            operands.append(item)
            prefixes = 0
            continue
        name = _SYNONYMS.get(item.value, item.value.lower())
        if item.type == "PREFIX":
            if (prefixes := prefixes + 1) > MAX_NESTING:
                raise Unsupported(TOO_DEEP, item.start_pos)
            waiting.append((name, 1, PREFIX[name], PREFIX[name]))
            continue
        priority, left, right = INFIX[name]
        while waiting and waiting[-1][2] <= left:
            reduce()
        if waiting and waiting[-1][3] < priority:
            message = f"expected parentheses to show how {waiting[-1][0]!r} and {name!r} group"
            raise Misread(message, item.start_pos)
        waiting.append((name, 2, priority, right))
    while waiting:
        reduce()
    return operands[0]


def as_goal(goal: Term) -> Term:
    """Read `∧` and `∨` as Prolog's control, and `¬F` as `denied(F)`, wherever they are goals."""

    def step(seed: tuple[Term, bool]) -> Term | Branch[tuple[Term, bool]]:
        part, is_goal = seed
        if not (is_goal and isinstance(part, Compound)):
            return part
        name = _IN_A_GOAL[part.name] if isinstance(part, Connective) else part.name
        goals = GOAL_ARGUMENTS.get((name, len(part.args)), ())
        return name, [(arg, index in goals) for index, arg in enumerate(part.args)]

    return grow((goal, True), step)
