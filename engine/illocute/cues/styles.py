"""One model for text with punctuation and without: a scorer for each, chosen turn by turn.

Where marks are written, the lack of one is a strong cue. So a turn alone cannot tell which kind of
text it is, and the choice goes by what the speaker has written so far.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from illocute.cues.scorer import BLOCK, OVERLAP, Scorer
from illocute.cues.turns import Batch, Floats, Ints
from illocute.cues.words import MARKS, plain

_MARKED_SHARE = 0.25
_HAS_MARK = re.compile(rf"[{re.escape(MARKS)}](?![0-9A-Za-z])").search  # Not as in 3.5 or 7:30.


def punctuated(batch: Batch) -> NDArray[np.bool_]:
    """Whether each turn ends in a mark, or enough of its speaker's turns so far have one."""
    found = []
    marked: dict[int, tuple[int, int]] = {}
    rows = zip(map(plain, batch.texts), batch.speakers.tolist(), batch.depths.tolist(), strict=True)
    for text, speaker, depth in rows:
        if not depth:
            marked.clear()
        is_closed = text.rstrip().endswith((".", "?", "!"))
        marks, turns = marked.get(speaker, (0, 0))
        marked[speaker] = marks, turns = marks + bool(is_closed or _HAS_MARK(text)), turns + 1
        found.append(is_closed or marks >= _MARKED_SHARE * turns)
    return np.array(found, np.bool_)


@dataclass(frozen=True, slots=True)
class Styles:
    written: Scorer
    spoken: Scorer

    def probabilities(self, batch: Batch) -> Iterator[Floats]:
        """Each turn's distribution over the acts, a block of turns at a time."""
        is_written = punctuated(batch)
        for rows, repeated in batch.blocks(BLOCK - OVERLAP, OVERLAP):
            block = batch[rows]
            shares = np.empty((len(block), len(self.written.bias)))
            for scorer, read, own in self._parts(block, is_written[rows]):
                (found,) = scorer.probabilities(block.take(read))
                shares[read[own]] = found[own]
            yield shares[repeated:]

    def grounds(
        self, batch: Batch, contests: Ints, acts: Sequence[str], measures: Sequence[str]
    ) -> Iterator[list[tuple[str, float]]]:
        """As `Scorer.grounds`, from the scorer that decided each turn."""
        is_written = punctuated(batch)
        reasons = {
            scorer is self.written: compress(
                scorer.grounds(batch.take(read), contests[read], acts, measures), own
            )
            for scorer, read, own in self._parts(batch, is_written)
        }
        return (next(reasons[style]) for style in is_written.tolist())

    def _parts(
        self, batch: Batch, is_written: NDArray[np.bool_]
    ) -> Iterator[tuple[Scorer, Ints, NDArray[np.bool_]]]:
        """Each scorer, the rows that it must read, and which of those are its own to decide."""
        for scorer, own in (self.written, is_written), (self.spoken, ~is_written):
            if own.any():
                ahead = np.convolve(own, np.ones(OVERLAP + 1))[OVERLAP:]
                read = np.flatnonzero(ahead)
                yield scorer, read, own[read]
