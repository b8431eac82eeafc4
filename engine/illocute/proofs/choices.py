"""An annotated disjunction, spelled with independent switches.

Each head has its belief as a mass of its own. The slack that those leave is shared: the heads'
widths are laid end to end around it, and on each stretch it is unknown whether one of the heads
that lie there holds, or none. A chain of precise switches selects a mass, and a chain of unknown
ones picks among its heads. Heads that the formula does not mention count as none.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from math import fsum
from typing import Any

from oxidd.bcdd import BCDDFunction

type Bounds = tuple[float, float]

_ROUNDING = 1e-12
_OFF, _UNKNOWN = (0.0, 0.0), (0.0, 1.0)


class Choice:
    def __init__(self, heads: Mapping[int, Bounds], slack: float) -> None:
        """`heads` has the bounds of each head, by its number in the formula."""
        self.heads = heads
        self.wide = {head: high - low for head, (low, high) in heads.items() if low < high}
        self._stretches = _stretches(self.wide, slack)
        self.size = len(heads) + len(self._stretches) + len(self.wide)
        """How many switches it takes."""

    def functions(self, switches: Sequence[BCDDFunction]) -> dict[int, BCDDFunction]:
        """When each head holds."""
        masses = self.size - len(self.wide)
        selected = _first_on(switches[:masses])
        picked = dict(zip(self.wide, _first_on(switches[masses:]), strict=True))
        holds = dict(zip(self.heads, selected, strict=False))
        for (_, heads), there in zip(self._stretches, selected[len(holds) :], strict=True):
            for head in heads:
                holds[head] |= there & picked[head]
        return holds

    def weights(self, settled: Mapping[int, bool]) -> list[Bounds]:
        """The bounds of the switches, if some heads are known to hold or not to."""
        if any(settled.get(head) for head in self.heads):
            masses = [float(settled.get(head, False)) for head in self.heads]
            masses += [0.0] * len(self._stretches)
        else:
            masses = [0.0 if head in settled else low for head, (low, _) in self.heads.items()]
            masses += [mass for mass, _ in self._stretches]
        left = 1 - fsum(masses)
        left = left if left > _ROUNDING else 0.0
        chain = []
        for mass in reversed(masses):
            left += mass
            chain.append((chance := mass and mass / left, chance))
        return [*reversed(chain), *(_OFF if head in settled else _UNKNOWN for head in self.wide)]


def by_head(listed: Sequence[Any], intervals: Sequence[Bounds]) -> tuple[dict[int, Choice], int]:
    """The choice of each head that derivations.pl lists, and how many switches there are in all."""
    instances: dict[tuple[int, float], dict[int, Bounds]] = defaultdict(dict)
    for head, first, slack in listed:
        instances[first, slack][head] = intervals[head]
    choices = [Choice(heads, slack) for (_, slack), heads in instances.items()]
    count = len(intervals) - len(listed) + sum(choice.size for choice in choices)
    return {head: choice for choice in choices for head in choice.heads}, count


def _first_on(switches: Sequence[BCDDFunction]) -> list[BCDDFunction]:
    """For each switch, that it is the first to be on."""
    none_so_far = accumulate((~switch for switch in switches), BCDDFunction.__and__)
    later = (switch & none for switch, none in zip(switches[1:], none_so_far, strict=False))
    return [*switches[:1], *later]


def _stretches(widths: Mapping[int, float], slack: float) -> list[tuple[float, list[int]]]:
    """The parts of the slack on which some heads are plausible, as their masses and heads."""
    if not widths or not slack:
        return []
    starts = [end % slack for end in accumulate(widths.values(), initial=0.0)]
    noise, found = _ROUNDING * min(widths.values()), []
    for begin, end in pairwise(sorted({*starts, slack})):
        middle, laid = (begin + end) / 2, zip(widths.items(), starts, strict=False)
        heads = [head for (head, width), start in laid if (middle - start) % slack < width]
        if heads and end - begin > noise:
            found.append((end - begin, heads))
    return found
