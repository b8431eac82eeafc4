"""Weighing cues: a sum of weights, which a small network may revise from the dialogue so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from illocute.cues import history
from illocute.cues.features import Inventory, Shown
from illocute.cues.turns import Batch, Floats, Ints

BLOCK = 1024
"""Turns scored at a time, which bounds the memory that a long table takes."""

OVERLAP = history.WINDOW + 1
"""The oldest turn in the window has cues that look one turn further back."""

# The linear scores aim at -1 and 1. Far past those, their size says little.
_SCORE_LIMIT = 2


@dataclass(frozen=True, slots=True)
class Network:
    """One hidden layer of rectified units, over `network_inputs`."""

    direct: Ints
    """The commonest cues, which the network sees for itself."""
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def activations(self, inputs: Floats) -> Floats:
        active: Floats = np.maximum(inputs @ self.hidden + self.hidden_bias, 0)
        return active


def network_inputs(
    batch: Batch, shown: Shown, lengths: Ints, scores: Floats, direct: Ints
) -> Floats:
    """For each turn: its linear scores, its commonest cues, and the dialogue before it."""
    # scipy's column indexing would take time in the number of cues known, at every call.
    slots = np.zeros(shown.shape[1], np.uint16)
    slots[direct] = np.arange(1, len(direct) + 1)
    common = np.zeros((len(batch), len(direct) + 1), np.float32)
    common[np.repeat(np.arange(len(batch)), np.diff(shown.indptr)), slots[shown.indices]] = 1
    parts = [
        np.clip(scores, -_SCORE_LIMIT, _SCORE_LIMIT) + 1,
        common[:, 1:],
        history.history(batch, np.clip((scores + 1) / 2, 0, 1), lengths),
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


@dataclass(frozen=True, slots=True)
class Scorer:
    """Naive Bayes and the context model both come down to this."""

    inventory: Inventory
    weights: Floats
    """A row for each cue and a column for each act."""
    bias: Floats
    network: Network | None = None

    def probabilities(self, batch: Batch) -> Iterator[Floats]:
        """Each turn's distribution over the acts, a block of turns at a time."""
        for rows, repeated in batch.blocks(BLOCK, OVERLAP):
            _, scores, inputs = self._read(batch[rows])
            if self.network:
                scores = self.network.activations(inputs) @ self.network.output
                scores = scores + self.network.output_bias
            odds = np.exp(scores - scores.max(1, keepdims=True), dtype=np.float64)[repeated:]
            yield odds / odds.sum(1, keepdims=True)

    def grounds(
        self, batch: Batch, contests: Ints, acts: Sequence[str], measures: Sequence[str]
    ) -> Iterator[list[tuple[str, float]]]:
        """For each turn's (act, rival), every cue's share of the log odds between the two.

        Around one input a rectified network is linear, so the shares are exact there too.
        """
        for rows, repeated in batch.blocks(BLOCK, OVERLAP):
            shown, scores, inputs = self._read(batch[rows])
            for row, (act, rival) in enumerate(contests[rows][repeated:], repeated):
                columns = shown.indices[shown.indptr[row] : shown.indptr[row + 1]]
                if network := self.network:
                    active = network.activations(inputs[row]) > 0
                    contrast = network.output[:, act] - network.output[:, rival]
                    slope = network.hidden @ (active * contrast)
                    end = len(acts) + len(network.direct)
                    unclipped = abs(scores[row]) < _SCORE_LIMIT
                    shares = self.weights[columns] @ (slope[: len(acts)] * unclipped)
                    shares += (columns[:, None] == network.direct) @ slope[len(acts) : end]
                    past = history.named(inputs[row, end:], (slope * inputs[row])[end:], acts)
                else:
                    shares, past = self.weights[columns, act] - self.weights[columns, rival], []
                names = (self.inventory.name(int(column), measures) for column in columns)
                yield [*zip(names, shares.tolist(), strict=True), *past]

    def _read(self, batch: Batch) -> tuple[Shown, Floats, Floats]:
        shown, lengths = self.inventory.find(batch)
        scores = shown @ self.weights + self.bias
        if self.network is None:
            return shown, scores, scores
        return shown, scores, network_inputs(batch, shown, lengths, scores, self.network.direct)
