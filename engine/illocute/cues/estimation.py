"""AIRBUS's three tables, counted from labelled dialogues."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator

import numpy as np

from illocute.cues.corpus import Corpus
from illocute.cues.signals import ANY, END, START, Entry, Signal, Table, heard
from illocute.errors import IllocuteError, Place

_REACH = 3
_CONVENTIONAL = 0.8
_CONVENTION_SEEN = 3
# Imagined turns that follow the overall rates, added to a context's and to a signal's counts.
_DOUBT = 4.0
_CAUTION = 1.0
_NEGLIGIBLE = 0.1


def after(act: str, is_own: bool) -> str:
    """The name of the context that a turn leaves for the next."""
    return f"after own {act}" if is_own else f"after {act}"


def estimate(corpus: Corpus, punctuation: bool) -> tuple[Table, Table, Table]:
    """The expectations, conventions and likelihoods."""
    if ANY in corpus.labels()[0]:
        raise IllocuteError(f"an act cannot be named {ANY!r}", Place(corpus.source))
    said = []
    for text in corpus.batch.texts:
        spoken, ending = heard(text)
        said.append((START, *spoken, ending if punctuation else END))
    labelled = list(zip(said, corpus.acts, strict=True))
    counts = _tally((phrase, act) for words, act in labelled for phrase in _phrases(words))
    for words, act in labelled:
        counts[()][act] += len(words) - 1
    # A rare phrase says less than the shorter one that it ends with, and a rare word says little.
    least = math.isqrt(len(said)) // 10
    conventions, likelihoods = {}, {}
    for signal, seen in sorted(counts.items()):
        enough = max(2, least) if len(signal) > 1 else least // 4
        if signal not in ((), (START,)) and seen.total() >= enough:
            likelihoods[" ".join(signal)] = _likelihood(seen, counts[signal[:-1]])
            if _is_convention(signal, seen):
                conventions[" ".join(signal)] = _convention(seen)
    return _expectations(corpus), conventions, likelihoods


def _phrases(words: Signal) -> Iterator[Signal]:
    for size in range(1, _REACH + 1):
        yield from zip(*(words[start:] for start in range(size)), strict=False)


def _tally[Key: Hashable](pairs: Iterator[tuple[Key, str]]) -> dict[Key, Counter[str]]:
    counts: dict[Key, Counter[str]] = defaultdict(Counter)
    for (key, act), count in Counter(pairs).items():
        counts[key][act] = count
    return counts


def _expectations(corpus: Corpus) -> Table:
    acts, speakers = corpus.acts, corpus.batch.speakers
    usual = {act: count / len(acts) for act, count in Counter(acts).most_common()}
    by_context = _tally(
        (after(acts[row - 1], speakers[row] == speakers[row - 1]), acts[row])
        for row in np.flatnonzero(corpus.batch.depths)
    )
    return {ANY: usual} | {
        context: {
            act: _short((counts[act] + _DOUBT * share) / (counts.total() + _DOUBT))
            for act, share in usual.items()
        }
        for context, counts in sorted(by_context.items())
    }


def _is_convention(signal: Signal, seen: Counter[str]) -> bool:
    """Whether this is an opening that mostly means one thing."""
    total = seen.total()
    is_usual = total >= _CONVENTION_SEEN and max(seen.values()) >= _CONVENTIONAL * total
    return signal[0] == START and is_usual


def _convention(seen: Counter[str]) -> Entry:
    return {act: _short(count / seen.total()) for act, count in seen.most_common()}


def _likelihood(seen: Counter[str], chances: Counter[str]) -> Entry:
    """P(last word | the words before it, act), so that no word counts twice.

    It stays near the word's overall rate until the act has had chances enough to show otherwise.
    """
    rate = seen.total() / chances.total()
    lifts = {
        act: (seen[act] + _CAUTION) / (count * rate + _CAUTION) for act, count in chances.items()
    }
    telling = {act: lift for act, lift in lifts.items() if abs(math.log(lift)) > _NEGLIGIBLE}
    return {act: _short(min(1, rate * lift)) for act, lift in telling.items()} | {ANY: _short(rate)}


def _short(probability: float) -> float:
    return float(f"{probability:.4g}")
