"""Wen's norm frames: the sets of context facts that get a norm of their own."""

from collections import defaultdict
from collections.abc import Hashable, Mapping

lazy import numpy as np
lazy from numpy.typing import NDArray

from illocute.learning.estimators import PLACES, total
from illocute.norms import RISK, Counts, chance

type _Frame = frozenset[int]

ROOM = 64
"""Frames are all kept while there are no more than this; past it, each must earn its place."""


class Tally[Fact: Hashable]:
    """Counts by context and by frame, kept up as verdicts come, at a cost that does not grow.

    Searching for frames takes every context, so past ROOM of them it waits until they have grown
    by a quarter. Meanwhile a single fact gets its frame as soon as it stands out.
    """

    def __init__(self) -> None:
        self._contexts: dict[frozenset[Fact], Counts] = {}
        self._facts: dict[Fact, Counts] = {}
        self._kept: dict[frozenset[Fact], Counts] = {frozenset(): Counts()}
        self._new: set[Fact] = set()
        self._patience = 0
        self.is_searched = True
        """Whether the frames are those that a search would find now."""

    def add(self, context: frozenset[Fact], counts: Counts) -> None:
        """Negative counts take verdicts away."""
        _add(self._contexts, context, counts)
        for fact in context:
            _add(self._facts, fact, counts)
        self._new |= context
        self._patience = self._patience - 1 if counts.total > 0 else 0
        self.is_searched = False
        if self._patience > 0:
            for frame in filter(context.issuperset, self._kept):
                self._kept[frame] = total([self._kept[frame], counts])

    def frames(self, *, search: bool = False) -> dict[frozenset[Fact], Counts]:
        """Each frame, with the counts of the rows that it includes."""
        if not self.is_searched and (search or self._patience <= 0):
            self._kept = self._search()
            self._patience = len(self._contexts) // 4 if len(self._contexts) > ROOM else 0
            self.is_searched = True
        elif not self.is_searched:
            whole, level = self._kept[frozenset()], RISK / len(self._contexts)
            for fact in self._new:
                if self._facts[fact].total > 1 and chance(self._facts[fact], whole) < level:
                    self._kept[frozenset([fact])] = self._facts[fact]
        self._new.clear()
        return self._kept

    def _search(self) -> dict[frozenset[Fact], Counts]:
        facts = frozenset(self._facts)
        if len(self._contexts) > ROOM:  # Then one verdict cannot make a fact stand out.
            facts = frozenset(fact for fact, counts in self._facts.items() if counts.total > 1)
        if not facts:
            return {facts: total(self._contexts.values())}
        contexts = defaultdict(list)
        for context, counts in self._contexts.items():
            contexts[context & facts].append(counts)
        return frames({context: total(each) for context, each in contexts.items()})


def _add[Key](table: dict[Key, Counts], key: Key, counts: Counts) -> None:
    table[key] = total([table[key], counts]) if key in table else counts
    if not table[key].total:
        del table[key]


def frames[Fact: Hashable](
    contexts: Mapping[frozenset[Fact], Counts],
) -> dict[frozenset[Fact], Counts]:
    """The frames of rows seen in `contexts`, each with the counts of the rows that it includes.

    The empty frame is Type 1, single facts are Types 2 and 3, and conjunctions are Type 4.
    Frames grow a fact at a time from the most promising, so the work is linear in the rows.
    """
    facts = sorted({fact for context in contexts for fact in context}, key=str)
    number = {fact: index for index, fact in enumerate(facts)}
    wholes = [frozenset(number[fact] for fact in context) for context in contexts]
    table = _Table(wholes, list(contexts.values()))
    kept = _grow(table)
    if len(kept) + len(wholes) <= ROOM:
        kept |= {whole: table.counts(whole) for whole in wholes}
    return {frozenset(facts[index] for index in frame): counts for frame, counts in kept.items()}


class _Table:
    """Which contexts hold which facts, as one (context, fact) pair for each fact written."""

    def __init__(self, contexts: list[_Frame], counts: list[Counts]) -> None:
        self._context = np.repeat(np.arange(len(contexts)), [len(facts) for facts in contexts])
        self._fact = np.array([fact for facts in contexts for fact in facts], dtype=np.intp)
        self._counts = np.array([(c.yes, c.no, c.unknown) for c in counts], dtype=float)
        ends = np.bincount(self._fact).cumsum()
        self._holders = np.split(self._context[self._fact.argsort()], ends)
        self._known: dict[_Frame, Counts] = {}

    def _holds(self, frame: _Frame) -> NDArray[np.bool_]:
        found = np.zeros(len(self._counts), dtype=np.intp)
        for fact in frame:
            found[self._holders[fact]] += 1
        return np.asarray(found == len(frame))

    def counts(self, frame: _Frame) -> Counts:
        if frame not in self._known:
            sums = self._counts[self._holds(frame)].sum(axis=0)
            self._known[frame] = Counts(*sums.round(PLACES).tolist())
        return self._known[frame]

    def extensions(self, frame: _Frame) -> dict[_Frame, Counts]:
        """Each frame with one more fact that some row writes along with these."""
        inside = self._holds(frame)[self._context]
        facts, counts = self._fact[inside], self._counts[self._context[inside]]
        sums = np.stack([np.bincount(facts, column) for column in counts.T], axis=1).round(PLACES)
        found = {
            frame | {fact}: Counts(*sums[fact].tolist())
            for fact in np.flatnonzero(sums.any(axis=1)).tolist()
            if fact not in frame
        }
        self._known |= found
        return found


def _grow(table: _Table) -> dict[_Frame, Counts]:
    empty: _Frame = frozenset()
    kept = {empty: table.counts(empty)}
    telling = {empty}
    frontier = [empty]
    while frontier:
        luck: dict[_Frame, float] = {}
        for parent in frontier:
            whole = table.counts(parent)
            for frame, counts in table.extensions(parent).items():
                # A conjunction with the same rows as a part of it says nothing new.
                if counts != whole or not parent:
                    luck[frame] = min(luck.get(frame, 1.0), chance(counts, whole))
        ranked = sorted(luck, key=lambda frame: (luck[frame], sorted(frame)))
        level = RISK / max(len(ranked), 1)
        striking = [frame for frame in ranked if luck[frame] < level]
        new = [frame for frame in striking if _tells(frame, table, telling, level)]
        telling.update(new)
        if len(kept) + len(ranked) <= ROOM:
            new = ranked
        kept |= {frame: table.counts(frame) for frame in new}
        # Two facts may matter together though neither does alone, so pairs are always tried.
        frontier = (ranked if frontier == [empty] else new)[:ROOM]
    return kept


def _tells(frame: _Frame, table: _Table, telling: set[_Frame], level: float) -> bool:
    """Whether a frame that differs from one of its parents says more than its parts do."""
    counts = table.counts(frame)
    parents = [frame - {fact} for fact in frame]
    if telling.issuperset(parents):  # It settles which of them holds when they meet.
        return all(counts != table.counts(parent) for parent in parents) or len(frame) == 1
    return all(chance(counts, table.counts(parent)) < level for parent in parents)
