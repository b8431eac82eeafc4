"""A decision tree over numeric cues, kept as one rule for each leaf."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from illocute.cues.turns import Batch, Floats, Ints
from illocute.learning.estimators import confidence
from illocute.norms import Counts
from illocute.rules import Rule
from illocute.terms import ANY, Term, Var, conjoin, term

_BLOCK = 4096


@dataclass(frozen=True, slots=True)
class Tree:
    """A row for each leaf. A turn falls in the leaf where `low < value <= high` for every cue."""

    low: Floats
    high: Floats
    unmeasured: NDArray[np.bool_]
    """Whether the leaf also takes turns where the cue was not measured."""
    counts: Ints
    """How many training turns of each act fell in the leaf."""

    def stray(self, batch: Batch, measures: Sequence[str]) -> tuple[int, str] | None:
        """The first turn that falls in no leaf, and the cue that it lacks."""
        for row in np.flatnonzero(np.isnan(batch.measures).any(1)):
            fits = self._fits(batch.measures[row])
            if not fits.all(1).any():
                gaps = np.isnan(batch.measures[row])
                leaf = (fits | gaps).all(1).argmax()
                return int(row), measures[(~fits[leaf]).argmax()]
        return None

    def probabilities(self, batch: Batch) -> Iterator[Floats]:
        for rows, _ in batch.blocks(_BLOCK, 0):
            leaves = self._fits(batch.measures[rows, None]).all(2).argmax(1)
            yield _smoothed(self.counts)[leaves]

    def grounds(
        self, batch: Batch, contests: Ints, acts: Sequence[str], measures: Sequence[str]
    ) -> Iterator[list[tuple[str, float]]]:
        """Each condition of the turn's leaf, and the log odds lost by ignoring that cue."""
        for values, (act, rival) in zip(batch.measures, contests, strict=True):
            fits = self._fits(values)
            leaf = int(fits.all(1).argmax())
            found = []
            for cue in self._tested(leaf):
                others = np.delete(fits, cue, axis=1).all(1)
                odds = np.log(_smoothed(np.stack([self.counts[leaf], self.counts[others].sum(0)])))
                knowing, ignoring = odds[:, act] - odds[:, rival]
                name = self._wording(leaf, cue, measures[cue], bool(np.isnan(values[cue])))
                found.append((name, float(knowing - ignoring)))
            yield found

    def rules(self, acts: Sequence[str], measures: Sequence[str]) -> list[Rule]:
        """Rules for `act/1` over facts `cue(Name, Value)`, each weighed by its leaf's turns."""
        return [
            Rule(
                term("act", acts[counts.argmax()]),
                tuple(g for cue in self._tested(leaf) for g in self._goals(leaf, cue, measures)),
                confidence(Counts(yes=int(counts.max()), no=int(counts.sum() - counts.max()))),
            )
            for leaf, counts in enumerate(self.counts)
        ]

    def _fits(self, values: Floats) -> NDArray[np.bool_]:
        inside = (self.low < values) & (values <= self.high)
        return np.where(np.isnan(values), self.unmeasured, inside)

    def _tested(self, leaf: int) -> list[int]:
        free = np.isneginf(self.low[leaf]) & np.isposinf(self.high[leaf]) & self.unmeasured[leaf]
        return [int(cue) for cue in np.flatnonzero(~free)]

    def _bounds(self, leaf: int, cue: int) -> list[tuple[str, float]]:
        bounds = (">", self.low[leaf, cue]), ("=<", self.high[leaf, cue])
        return [(sign, float(bound)) for sign, bound in bounds if np.isfinite(bound)]

    def _goals(self, leaf: int, cue: int, measures: Sequence[str]) -> list[Term]:
        value = Var(_variable(cue, measures))
        tests = [term(sign, value, bound) for sign, bound in self._bounds(leaf, cue)]
        inside = [term("cue", measures[cue], value if tests else ANY), *tests]
        absent = term("\\+", term("cue", measures[cue], ANY))
        if self.low[leaf, cue] >= self.high[leaf, cue]:
            return [absent]
        return [term(";", conjoin(inside), absent)] if self.unmeasured[leaf, cue] else inside

    def _wording(self, leaf: int, cue: int, name: str, is_absent: bool) -> str:
        if is_absent:
            return f"{name} was not measured"
        tests = [f"{name} {sign.replace('=<', '<=')} {x}" for sign, x in self._bounds(leaf, cue)]
        return " and ".join(tests) or f"{name} was measured"


def _variable(cue: int, measures: Sequence[str]) -> str:
    names = ["".join(filter(str.isalnum, name.title())) for name in measures]
    name = names[cue]
    return name if name.isascii() and name[:1].isupper() and names.count(name) == 1 else f"C_{cue}"


def _smoothed(counts: Ints) -> Floats:
    shares: Floats = (counts + 1 / counts.shape[1]) / (counts.sum(1, keepdims=True) + 1)
    return shares
