"""Wen's norm frames: the sets of context facts that get a norm of their own."""

from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import NDArray

from illocute.learning.estimators import PLACES
from illocute.norms import RISK, Counts, chance

type _Frame = frozenset[int]

ROOM = 64
"""Frames are all kept while there are no more than this; past it, each must earn its place."""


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
