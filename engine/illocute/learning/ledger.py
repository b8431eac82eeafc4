"""All the evidence in force, indexed by what it judges."""

from collections import Counter
from collections.abc import Iterable

from illocute.learning.estimators import total
from illocute.learning.evidence import Batch, Case, Judgement
from illocute.norms import Counts


class Ledger:
    """Batches by key, and their rows by case. A row of weight 0 is kept but never consulted."""

    def __init__(self) -> None:
        self.batches: dict[str, Batch] = {}
        self.counts: dict[Case, Counts] = {}
        self.digests: Counter[str] = Counter()
        self.next_place = 0
        self._rows: dict[Case, list[tuple[Batch, Judgement]]] = {}

    def change(self, added: Iterable[Batch], dropped: Iterable[Batch]) -> set[Case]:
        """Returns the cases whose rows have changed."""
        gone = [batch for batch in dropped if self.batches.pop(batch.key, None)]
        self.digests.subtract(batch.digest for batch in gone)
        touched = {row.case for batch in gone for row in batch.judgements if row.weight}
        for case in touched:
            del self.counts[case]
            for batch, row in self._rows.pop(case):
                if batch.key in self.batches:
                    self._enter(batch, row)
        for batch in added:
            self.batches[batch.key] = batch
            self.digests[batch.digest] += 1
            self.next_place = max(self.next_place, batch.place + 1)
            for row in batch.judgements:
                if row.weight:
                    self._enter(batch, row)
                    touched.add(row.case)
        return touched

    def _enter(self, batch: Batch, row: Judgement) -> None:
        self._rows.setdefault(row.case, []).append((batch, row))
        counts, earlier = row.counts(row.count), self.counts.get(row.case)
        self.counts[row.case] = total([earlier, counts]) if earlier else counts

    def first(self, case: Case) -> tuple[Batch, Judgement]:
        return self._rows[case][0]

    def sequence(self, cases: Iterable[Case]) -> tuple[int, list[Counts]]:
        """The latest verdicts on `cases` in the order they came, and how many came before."""
        rows = [entry for case in cases for entry in self._rows[case]]
        # Order is known only back to the latest point at which some row's record was cut.
        cuts = [(batch.place, row.recent[0]) for batch, row in rows if row.count > len(row.recent)]
        horizon = max(cuts, default=(0, 0))
        verdicts = {
            (batch.place, line): verdict
            for batch, row in rows
            for verdict in [row.counts(1)]
            for line in row.recent
            if (batch.place, line) >= horizon
        }
        earlier = sum(row.count for _, row in rows) - len(verdicts)
        return earlier, [verdicts[moment] for moment in sorted(verdicts)]
