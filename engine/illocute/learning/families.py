"""A candidate norm with its rows, and the norms that those give in each context."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from illocute.intervals import VACUOUS, Interval
from illocute.learning.candidates import Candidates, same_form
from illocute.learning.estimators import confidence, sarathy
from illocute.learning.evidence import Case
from illocute.learning.ledger import Ledger, total
from illocute.learning.selection import Method
from illocute.norms import Counts, Norm
from illocute.terms import Term
lazy from illocute.learning.frames import frames

_POINTS = 300


@dataclass(frozen=True, slots=True)
class Family:
    """The norms that add context facts to one root."""

    root: Norm
    members: Mapping[Case, Candidates]
    ledger: Ledger
    method: Method
    inherits: bool
    """Whether counts that the root brought from a .norms file are other rows than ours."""

    def norms(self) -> list[Norm]:
        """One for each frame, the most general first."""
        contexts: dict[frozenset[Term], list[Counts]] = defaultdict(list)
        for case, candidates in self.members.items():
            contexts[candidates.roots[self.root]].append(self.ledger.counts[case])
        stated = {norm for candidates in self.members.values() for norm in candidates.stated}
        # A norm that a person wrote is where its own learning starts.
        start = self.root.start
        if self.root in stated and self.root.counts is None:
            start = self.root.interval
        norms = []
        for frame, counts in frames({c: total(each) for c, each in contexts.items()}).items():
            conditions = self.root.conditions + tuple(sorted(frame, key=str))
            norm = replace(self.root, conditions=conditions, counts=counts, start=start)
            if frame and any(same_form(norm, other) for other in stated):
                continue  # That norm is a root itself, and gets these rows there.
            if (inherited := self._inherited(norm)) is not None:
                norm = replace(norm, counts=total([counts, inherited]))
            norms.append(replace(norm, interval=self._interval(norm)))
        return sorted(norms, key=lambda norm: (len(norm.conditions), [*map(str, norm.conditions)]))

    def _inherited(self, norm: Norm) -> Counts | None:
        return (
            self.root.counts if self.inherits and norm.conditions == self.root.conditions else None
        )

    def _interval(self, norm: Norm) -> Interval:
        if self.method == "confidence":
            return confidence(norm.counts or Counts(), norm.start)
        return sarathy(self._sequence(norm)[1], self._origin(norm))

    def _origin(self, norm: Norm) -> Interval:
        return VACUOUS if self._inherited(norm) is None else self.root.interval

    def _sequence(self, norm: Norm) -> tuple[int, list[Counts]]:
        frame = frozenset(norm.conditions[len(self.root.conditions) :])
        return self.ledger.sequence(
            case for case, found in self.members.items() if frame <= found.roots[self.root]
        )

    def history(self, norm: Norm) -> list[tuple[int, Interval]]:
        """The norm's interval after so many rows, as far back as their order is known."""
        earlier, verdicts = self._sequence(norm)
        ends = sorted({len(verdicts) * point // _POINTS for point in range(_POINTS + 1)})
        if self.method == "sarathy":
            return [(earlier + end, sarathy(verdicts[:end], self._origin(norm))) for end in ends]
        final = norm.counts or Counts()
        history = []
        for end in ends:
            later = total(verdicts[end:])
            counts = total([final, Counts(-later.yes, -later.no, -later.unknown)])
            history.append((earlier + end, confidence(counts, norm.start)))
        return history
