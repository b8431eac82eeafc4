"""A candidate norm with its rows, and the norms that those give in each context."""

from collections import Counter
from dataclasses import replace

from illocute.intervals import VACUOUS, Interval
from illocute.learning.candidates import same_form
from illocute.learning.estimators import confidence, sarathy, total
from illocute.learning.evidence import Case
from illocute.learning.frames import Tally
from illocute.learning.ledger import Ledger
from illocute.learning.rungs import Rung, one_case, verdicts
from illocute.learning.selection import Method
from illocute.norms import Counts, Norm
from illocute.terms import Term

_POINTS = 300


class Family:
    """The norms that add context facts to one rung's."""

    def __init__(self, rung: Rung, ledger: Ledger) -> None:
        self.root = rung.norm
        self.members: dict[Case, frozenset[Term]] = {}
        """The rows that count here in full, with their facts."""
        self.tally: Tally[Term] = Tally()
        self.stated: Counter[Norm] = Counter()
        """The norms from sources that cover any of those rows."""
        self.passing = Counts()
        """The verdicts among them that make this a case for the rung above."""
        self.cases = Counts()
        """What the rungs below come to."""
        self.norms: list[Norm] = []
        self.entered: dict[tuple[tuple[Term, ...], bool], Norm] = {}
        """Those norms as the reasoner has them, by their conditions and whether they propose."""
        self._weight = rung.weight
        self._ledger = ledger
        self._method: Method = "confidence"
        self._inherited: Counts | None = None

    @property
    def as_case(self) -> Counts:
        return one_case(total([self.passing, verdicts(self.cases)]), self._weight)

    def weigh(self, method: Method, inherits: bool, search: bool) -> list[Norm]:
        """One norm for each frame, the most general first.

        If it `inherits`, the counts that the root brought from a .norms file are of other rows.
        """
        self._method = method if self.members else "confidence"
        self._inherited = self.root.counts if inherits else None
        norms = []
        for frame, counts in self.tally.frames(search=search).items():
            conditions = self.root.conditions + tuple(sorted(frame, key=str))
            if not frame:
                if not (counts := total([counts, verdicts(self.cases)])).total:
                    return []
                counts = total([counts, self._inherited or Counts()])
            norm = replace(self.root, conditions=conditions, counts=counts)
            # A frame that a source states is a root itself, and gets these rows there.
            if not (frame and any(same_form(norm, other) for other in +self.stated)):
                norms.append(replace(norm, interval=self._interval(norm)))
        return sorted(norms, key=lambda norm: (len(norm.conditions), [*map(str, norm.conditions)]))

    def _interval(self, norm: Norm) -> Interval:
        if self._method == "confidence":
            return confidence(norm.counts or Counts(), norm.start)
        return sarathy(self._sequence(norm)[1], self._origin(norm))

    def _origin(self, norm: Norm) -> Interval:
        is_inherited = self._inherited and norm.conditions == self.root.conditions
        return self.root.interval if is_inherited else VACUOUS

    def _sequence(self, norm: Norm) -> tuple[int, list[Counts]]:
        frame = frozenset(norm.conditions[len(self.root.conditions) :])
        return self._ledger.sequence(c for c, facts in self.members.items() if frame <= facts)

    def history(self, norm: Norm) -> list[tuple[int, Interval]]:
        """The norm's interval after so many rows, as far back as their order is known."""
        earlier, rows = self._sequence(norm)
        ends = sorted({len(rows) * point // _POINTS for point in range(_POINTS + 1)})
        if self._method == "sarathy":
            return [(earlier + end, sarathy(rows[:end], self._origin(norm))) for end in ends]
        final = [norm.counts or Counts()]
        return [(earlier + end, confidence(total(final, rows[end:]), norm.start)) for end in ends]
