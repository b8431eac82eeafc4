"""Norms: rules whose interval replaces that of the answers they cover."""

from collections.abc import Sequence
from dataclasses import dataclass

from illocute.rules import Rule


@dataclass(frozen=True, slots=True)
class Norm(Rule):
    """Covers an answer when its head subsumes the answer and its conditions hold."""

    proposes: bool = True
    """Whether the head is an answer even where no proof reaches it."""


def prevailing(covering: Sequence[Norm]) -> Norm:
    """The norm that weighs an answer, out of all that cover it."""
    return min(covering, key=lambda norm: (-len(norm.conditions), norm.interval.width, str(norm)))
