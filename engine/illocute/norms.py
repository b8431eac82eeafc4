"""Norms: rules whose interval replaces that of the answers they cover."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from illocute.intervals import VACUOUS, Interval
from illocute.rules import Rule
from illocute.terms import ANY, Compound, List, Term, Var, parts, subterms

RISK = 0.1
"""How often an interval may miss the true rate, or chance pass for a real difference."""


@dataclass(frozen=True, slots=True)
class Counts:
    """Verdicts, each weighed by the reliability of its source."""

    yes: float = 0
    no: float = 0
    unknown: float = 0

    def __add__(self, other: Counts) -> Counts:
        return Counts(self.yes + other.yes, self.no + other.no, self.unknown + other.unknown)

    def __str__(self) -> str:
        told = f"{self.yes:.15g} yes, {self.no:.15g} no"
        return f"{told}, {self.unknown:.15g} unknown" if self.unknown else told

    @property
    def total(self) -> float:
        return self.yes + self.no + self.unknown


@dataclass(frozen=True, slots=True)
class Norm(Rule):
    """Covers an answer when its head subsumes the answer and its conditions hold."""

    proposes: bool = True
    """Whether the head is an answer even where no proof reaches it."""
    counts: Counts | None = None
    """The evidence behind the interval; None for a norm that a person wrote."""
    start: Interval = VACUOUS
    """The interval that the theory gave it before that evidence."""
    unproved: bool = False
    """Learned only where no proof reached the head, and so silent where one does."""


def prevailing(covering: Sequence[Norm], proved: bool = False) -> Norm | None:
    """The norm that weighs an answer, out of all that cover it.

    Nested norms come from the same rows, so one is chosen and none are fused. There is always
    one for an answer that is covered but not `proved`.
    """
    norms = sorted({norm for norm in covering if not (proved and norm.unproved)}, key=_seniority)
    if len(norms) < 2:
        return norms[0] if norms else None
    above = {norm: {other for other in norms if subsumes(other, norm)} for norm in norms}
    # Of norms that say the same thing, only the one with the most evidence stands.
    norms = [
        norm
        for index, norm in enumerate(norms)
        if not any(above[other] == above[norm] for other in norms[:index])
    ]
    general_first = sorted(norms, key=lambda norm: len(above[norm]))
    # The more contexts there are to try, the likelier that one stands out by luck.
    tries = len({norm.counts for norm in norms if len(above[norm].intersection(norms)) > 1})

    def best(among: Iterable[Norm]) -> Norm | None:
        pool = set(among)
        specific = (n for n in pool if not any(n in above[other] for other in pool - {n}))
        return min(specific, key=lambda norm: (norm.interval.width, _order(norm)), default=None)

    standing: set[Norm] = set()
    for norm in general_first:
        general = best(standing & above[norm])
        if general is None or _differs(norm, general, tries):
            standing.add(norm)
    return best(standing)


def _seniority(norm: Norm) -> tuple[object, ...]:
    return (-norm.counts.total if norm.counts else 1, norm.interval.width, _order(norm))


def _order(norm: Norm) -> tuple[object, ...]:
    """Prolog's standard order of the clause, whatever its variables are called."""
    ranks = [_rank(part) for part in subterms(norm.clause)]
    return (ranks, norm.interval, str(norm), norm.start, str(norm.counts), norm.proposes)


def _rank(part: Term) -> tuple[int, float, str]:
    match part:
        case Var():
            return (0, 0, "")
        case int() | float():
            return (1, part, "")
        case Compound() | List():
            return (3, len(parts(part)), getattr(part, "name", ""))
    return (2, 0, getattr(part, "name", str(part)))


def _differs(specific: Norm, general: Norm, tries: int) -> bool:
    if specific.counts is None or general.counts is None or specific.start != general.start:
        return True  # A person or the theory tells them apart, and needs no evidence to.
    if specific.counts.yes > general.counts.yes or specific.counts.no > general.counts.no:
        return True  # It has verdicts that the other has not heard.
    return chance(specific.counts, general.counts) * tries < RISK


def chance(part: Counts, whole: Counts) -> float:
    """How often luck alone would set `part`'s rate of yes this far from the rest of `whole`.

    It is a G-test with Yates's correction, which is near Fisher's exact test on few rows and
    takes fractional counts.
    """
    yes, no = whole.yes - part.yes, whole.no - part.no
    inside, outside = part.yes + part.no, yes + no
    if not (inside and outside):
        return 1.0
    rate = (part.yes + yes) / (inside + outside)
    gap = part.yes - inside * rate
    if abs(gap) <= 0.5:
        return 1.0
    gap -= math.copysign(0.5, gap)
    cells = [
        (inside * rate, gap),
        (inside * (1 - rate), -gap),
        (outside * rate, -gap),
        (outside * (1 - rate), gap),
    ]
    half_g = sum((expected + off) * math.log1p(off / expected) for expected, off in cells)
    return math.erfc(math.sqrt(max(half_g, 0)))


def subsumes(general: Rule, specific: Rule) -> bool:
    """Whether `general` covers everything that `specific` does, going by their form."""
    head = match(general.head, specific.head)
    pending = [] if head is None else [(0, head)]
    while pending:
        done, bindings = pending.pop()
        if done == len(general.conditions):
            return True
        found = (match(general.conditions[done], goal, bindings) for goal in specific.conditions)
        pending += [(done + 1, extended) for extended in found if extended is not None]
    return False


def match(
    pattern: Term, instance: Term, bindings: Mapping[str, Term] | None = None
) -> dict[str, Term] | None:
    """The values of `pattern`'s variables that make it `instance`, if there are any."""
    found = dict(bindings or {})
    pending = [(pattern, instance)]
    while pending:
        left, right = pending.pop()
        if isinstance(left, Var):
            if left == ANY:
                continue
            if left.name not in found:
                found[left.name] = right
            elif right == ANY or not _same(found[left.name], right):
                return None
        elif isinstance(left, Compound | List):
            if isinstance(left, List) != isinstance(right, List) or _rank(left) != _rank(right):
                return None
            pending += zip(reversed(parts(left)), reversed(parts(right)), strict=True)
        elif not _same(left, right):
            return None
    return found


def _same(left: Term, right: Term) -> bool:
    return left == right and isinstance(left, float) == isinstance(right, float)  # 1 is not 1.0
