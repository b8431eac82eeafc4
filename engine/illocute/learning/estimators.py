"""From verdicts to an interval: the default method, and Sarathy's."""

from collections.abc import Iterable

lazy from scipy.special import betaincinv

from illocute.intervals import VACUOUS, Interval
from illocute.norms import RISK, Counts

PLACES = 6
"""Decimals kept in bounds and counts, so that a written norm is exactly the learned one."""

INERTIA = 0.965
"""The share of each bound that Sarathy's rule keeps at a step, fitted to Wen's Table 6."""

MEMORY = 600
"""Sarathy's rule has forgotten, to nine decimals, what came before this many verdicts."""

# A bound that the theory gives is halved by this many verdicts against it.
_STUBBORNNESS = 2


def total(added: Iterable[Counts], taken: Iterable[Counts] = ()) -> Counts:
    """A sum that is the same in any order, since weights have no more decimals than it keeps."""
    yes = no = unknown = 0.0
    for sign, counts in (1, added), (-1, taken):
        for each in counts:
            yes += sign * each.yes
            no += sign * each.no
            unknown += sign * each.unknown
    return Counts(
        round(yes, PLACES) or 0.0, round(no, PLACES) or 0.0, round(unknown, PLACES) or 0.0
    )


def confidence(counts: Counts, start: Interval = VACUOUS) -> Interval:
    """Clopper and Pearson's bounds, or those of `start` while little speaks against them.

    An unknown verdict counts against whichever bound is being worked out.
    """
    yes, no = counts.yes, counts.no
    floor, ceiling = start.belief, start.plausibility
    if no:
        floor = min(floor, round(floor * _fading(no), PLACES))
    if yes:
        ceiling = max(ceiling, round(1 - (1 - ceiling) * _fading(yes), PLACES))
    lower = round(_least_rate(yes, no + counts.unknown), PLACES)
    upper = round(1 - _least_rate(no, yes + counts.unknown), PLACES)
    return Interval(max(lower, floor), min(upper, ceiling))


def _fading(against: float) -> float:
    return _STUBBORNNESS / (_STUBBORNNESS + against)


def _least_rate(hits: float, misses: float) -> float:
    if not hits:
        return 0.0
    return float(betaincinv(hits, misses + 1, RISK / 2))


def sarathy(verdicts: Iterable[Counts], start: Interval = VACUOUS) -> Interval:
    """The moving average that Wen uses. Each item is one verdict, at its weight, in order."""
    belief, plausibility = start.belief, start.plausibility
    for verdict in verdicts:
        kept = 1 - (1 - INERTIA) * verdict.total
        belief = kept * belief + (1 - INERTIA) * verdict.yes
        plausibility = kept * plausibility + (1 - INERTIA) * (verdict.yes + verdict.unknown)
    return Interval(round(belief, PLACES), round(plausibility, PLACES))
