"""Fitting scorers with scikit-learn. Tagging needs none of this, so it is imported late."""

import warnings
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.sparse import vstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neural_network import MLPClassifier

from illocute.cues import history
from illocute.cues.features import KINDS, Inventory, Shown
from illocute.cues.scorer import BLOCK, OVERLAP, Network, Scorer, network_inputs
from illocute.cues.turns import Batch, Floats, Ints

type Progress = Callable[[str], object]

NETWORK_FROM = 4_000
"""With fewer turns than this, logistic regression alone does better than the network."""

_MOST_WEIGHTS = 16_000_000
_BAYES_KINDS = ("word", "pair", "first", "first two", "last", "length", "band")
_CONTEXT_KINDS = tuple(kind for kind in KINDS if kind != "band")
_DIRECT_KINDS = ("word", "first", "first two", "last", "last two", "length", "capital", "echo")
_DIRECT_CUES = 250
_FOLDS = 3
_STRETCH = 200
_LONE_EVERY = 10
_HIDDEN_UNITS = 192
_EPOCHS = 8
_SLICES = 8


def naive_bayes(batch: Batch, labels: Ints, punctuation: bool, progress: Progress) -> Scorer:
    """The act d that maximizes P(d) P(cues | d), with the cues taken as independent."""
    inventory = _inventory(batch, labels, _BAYES_KINDS, punctuation, progress)
    model = MultinomialNB(alpha=0.1).fit(_find(inventory, batch)[0], labels)
    return Scorer(inventory, _single(model.feature_log_prob_.T), _single(model.class_log_prior_))


def context_model(batch: Batch, labels: Ints, punctuation: bool, progress: Progress) -> Scorer:
    """The default: linear in a small table, and revised by a network in a large one."""
    inventory = _inventory(batch, labels, _CONTEXT_KINDS, punctuation, progress)
    is_small = len(batch) < NETWORK_FROM
    # Some turns are shown again with no dialogue around them, since lone sentences are asked about.
    lone = np.arange(0, len(batch), 1 if is_small else _LONE_EVERY)
    origins = np.concatenate([np.arange(len(batch)), lone])
    batch, labels = batch.followed_by_lone(lone), labels[origins]
    shown, lengths = _find(inventory, batch)
    if is_small:
        return Scorer(inventory, *_logistic_regression(shown, labels))

    scorer, scores = _cross_fit(inventory, shown, labels, origins // _STRETCH % _FOLDS, progress)
    direct = _commonest(inventory, shown)
    acts = scores.shape[1]
    inputs = np.empty((len(batch), acts + len(direct) + history.width(acts)), np.float32)
    for rows, repeated in batch.blocks(BLOCK, OVERLAP):
        block = network_inputs(batch[rows], shown[rows], lengths[rows], scores[rows], direct)
        inputs[rows][repeated:] = block[repeated:]
    return replace(scorer, network=Network(direct, *_network(inputs, labels, progress)))


def _inventory(
    batch: Batch, labels: Ints, kinds: tuple[str, ...], punctuation: bool, progress: Progress
) -> Inventory:
    progress("finding cues")
    return Inventory.learn(batch, kinds, punctuation, _MOST_WEIGHTS // (int(labels.max()) + 1))


def _find(inventory: Inventory, batch: Batch) -> tuple[Shown, Ints]:
    found = [(inventory.find(batch[rows]), skip) for rows, skip in batch.blocks(8 * BLOCK, 1)]
    return (
        vstack([shown[skip:] for (shown, _), skip in found], format="csr"),
        np.concatenate([lengths[skip:] for (_, lengths), skip in found]),
    )


def _logistic_regression(shown: Shown, labels: Ints) -> tuple[Floats, Floats]:
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = LogisticRegression(alpha=1 / 0.3, max_iter=60).fit(shown, labels)
    return _two_sided(model.coef_.T, 0.5), _two_sided(model.intercept_, 0.5)


def _cross_fit(
    inventory: Inventory, shown: Shown, labels: Ints, folds: Ints, progress: Progress
) -> tuple[Scorer, Floats]:
    """The mean of several linear models, and each turn's scores from one that never saw it.

    The network must learn how far to trust such scores, and scores on seen turns are too good.
    """
    acts = int(labels.max()) + 1
    scores = np.empty((len(labels), acts), np.float32)
    mean, mean_bias = np.zeros((shown.shape[1], acts), np.float32), np.zeros(acts, np.float32)
    for fold in range(_FOLDS):
        progress(f"weighing cues, {fold + 1} of {_FOLDS}")
        held, seen = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
        weights, bias = np.zeros_like(mean), np.full_like(mean_bias, -1)
        if len(present := np.unique(labels[seen])) > 1:
            model = SGDClassifier(
                loss="modified_huber",
                alpha=1e-6,
                learning_rate="constant",
                eta0=0.006,
                average=True,
                max_iter=3,
                tol=None,
                random_state=0,
            ).fit(shown[seen], labels[seen])
            weights[:, present] = _two_sided(model.coef_.T, 1)
            bias[present] = _two_sided(model.intercept_, 1)
        scores[held] = shown[held] @ weights + bias
        mean += weights / _FOLDS
        mean_bias += bias / _FOLDS
    return Scorer(inventory, mean, mean_bias), scores


def _commonest(inventory: Inventory, shown: Shown) -> Ints:
    lexical = inventory.of_kinds(_DIRECT_KINDS)
    times = np.bincount(shown.indices, minlength=shown.shape[1])[lexical]
    chosen = lexical[np.argsort(-times, kind="stable")[:_DIRECT_CUES]]
    return np.sort(np.concatenate([chosen, inventory.of_kinds(["above"])]))


def _network(inputs: Floats, labels: Ints, progress: Progress) -> list[Floats]:
    """The layers' weights and biases, averaged over the later half of training to steady them."""
    model = MLPClassifier((_HIDDEN_UNITS,), alpha=0.02, learning_rate_init=0.002, random_state=0)
    shuffler, acts = np.random.default_rng(0), np.unique(labels)
    snapshots = []
    for epoch in range(_EPOCHS):
        progress(f"learning from context, {epoch + 1} of {_EPOCHS}")
        for rows in np.array_split(shuffler.permutation(len(labels)), _SLICES):
            with warnings.catch_warnings():
                # scikit-learn turns Ctrl-C into a warning, and would train on.
                warnings.filterwarnings("error", "Training interrupted")
                try:
                    model.partial_fit(inputs[rows], labels[rows], classes=acts)
                except UserWarning:
                    raise KeyboardInterrupt from None
            if epoch >= _EPOCHS // 2:
                snapshots.append([part.copy() for part in model.coefs_ + model.intercepts_])
    hidden, output, hidden_bias, output_bias = (
        np.mean(part, axis=0) for part in zip(*snapshots, strict=True)
    )
    return [hidden, hidden_bias, _two_sided(output, 0.5), _two_sided(output_bias, 0.5)]


def _two_sided(values: Floats, share: float) -> Floats:
    """A column for each act. Given two acts, scikit-learn keeps only the second's."""
    if values.shape[-1] == 1:
        values = np.concatenate([-share * values, share * values], axis=-1)
    return _single(values)


def _single(values: Floats) -> Floats:
    return np.ascontiguousarray(values, np.float32)
