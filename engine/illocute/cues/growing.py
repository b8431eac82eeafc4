"""Growing a decision tree with scikit-learn, and reading it off as leaves."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import KFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

from illocute.cues.tree import Tree
from illocute.cues.turns import Floats, Ints

_SIZES = (2, 3, 4, 6, 8, 12, 16, 24, 32)
_FOLDS = 5
_FEW_TURNS = 50

type _Leaf = tuple[Floats, Floats, NDArray[np.bool_], Ints]


def grow(measures: Floats, labels: Ints) -> Tree:
    """The smallest tree that does about as well as any on turns that it has not seen."""
    # scikit-learn splits in single precision, where close values fall together; ranks do not.
    order = np.column_stack([np.unique(column, return_inverse=True)[1] for column in measures.T])
    ranks = np.where(np.isnan(measures), np.nan, order)
    acts, cues = int(labels.max()) + 1, measures.shape[1]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")
        nodes = _learner(_size(ranks, labels, acts)).fit(ranks, labels).tree_

    def leaves(node: int, rows: Ints, box: tuple[Floats, Floats, NDArray[np.bool_]]) -> list[_Leaf]:
        whole = [(*box, np.bincount(labels[rows], minlength=acts))]
        if nodes.children_left[node] < 0:
            return whole
        cue = nodes.feature[node]
        gaps = np.isnan(ranks[rows, cue])
        gaps_left = bool(nodes.missing_go_to_left[node])
        left = np.where(gaps, gaps_left, ranks[rows, cue] <= nodes.threshold[node])
        cut = _cut(measures[rows[left & ~gaps], cue], measures[rows[~left & ~gaps], cue])
        has_gaps = np.isnan(ranks[:, cue]).any()
        found = []
        for child, is_left in (
            (nodes.children_left[node], True),
            (nodes.children_right[node], False),
        ):
            low, high, unmeasured = box[0].copy(), box[1].copy(), box[2].copy()
            if is_left:
                high[cue] = min(high[cue], cut)
            else:
                low[cue] = max(low[cue], cut)
            unmeasured[cue] &= has_gaps and gaps_left == is_left
            found += leaves(child, rows[left == is_left], (low, high, unmeasured))
        return found if len({leaf[3].argmax() for leaf in found}) > 1 else whole

    everything = np.full(cues, -np.inf), np.full(cues, np.inf), np.full(cues, True)
    found = leaves(0, np.arange(len(labels)), everything)
    return Tree(*(np.stack(part) for part in zip(*found, strict=True)))


def _learner(size: int) -> Any:
    return DecisionTreeClassifier(max_leaf_nodes=size, random_state=0)


def _size(ranks: Floats, labels: Ints, acts: int) -> int:
    if len(labels) < _FEW_TURNS:
        return 2 * acts
    sizes = sorted({*_SIZES, 2 * acts})
    folds = KFold(_FOLDS, shuffle=True, random_state=0)
    scores = [cross_val_score(_learner(size), ranks, labels, cv=folds).mean() for size in sizes]
    best = max(scores)
    error = np.sqrt(best * (1 - best) / len(labels))
    return next(size for size, score in zip(sizes, scores, strict=True) if score >= best - error)


def _cut(below: Floats, above: Floats) -> float:
    """A short decimal between the two sides, so that the printed rule is exactly the model."""
    if not len(below) or not len(above):
        return np.inf if len(below) else -np.inf
    low, high = float(below.max()), float(above.min())
    middle = low / 2 + high / 2
    near = (cut for cut in _roundings(middle) if abs(cut - middle) <= (high - low) / 4)
    return next((cut for cut in near if low <= cut < high), low)


def _roundings(value: float) -> Iterator[float]:
    yield 0.0
    yield from (float(f"{value:.{digits}g}") for digits in range(1, 18))
