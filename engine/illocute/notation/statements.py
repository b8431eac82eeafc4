"""What a file in any notation is made of."""

from dataclasses import dataclass
from typing import Final

from illocute.intervals import CERTAIN, Interval
from illocute.norms import Norm
from illocute.notation.frames import Frames
from illocute.terms import Compound, List, Term

GOAL_ARGUMENTS: Final[dict[tuple[str, int], tuple[int, ...]]] = {
    **{(name, 2): (0, 1) for name in (",", ";", "->", "*->", "forall")},
    **{(name, 1): (0,) for name in ("\\+", "not", "once", "ignore", "call")},
    **{(name, 3): (1,) for name in ("findall", "bagof", "setof", "aggregate_all")},
    ("^", 2): (1,),
    ("catch", 3): (0, 2),
}
"""The arguments that are goals, where a notation's own "and", "or" and "not" are Prolog's."""


@dataclass(frozen=True, slots=True)
class Statement:
    """A clause, a `:-`/1 directive, a norm or the frames from now on, and its first line."""

    content: Term | Norm | Frames
    line: int


def weighted(weight: Term, clause: Term) -> Term:
    """`weight :: clause`."""
    return Compound("::", (weight, clause))


def weight_of(interval: Interval) -> Term | None:
    """The list to write before `::`, or None where the clause is certain."""
    return None if interval == CERTAIN else List((interval.belief, interval.plausibility))
