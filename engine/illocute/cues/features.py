"""The cues that a turn shows: its words, its shape, its numbers, and the turn before it.

A cue is a kind and up to three small numbers, packed into one integer. So a whole batch's cues
are found by array arithmetic, and no string is built until someone asks for a cue's name.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat

import numpy as np
from scipy.sparse import csr_array

from illocute.cues.turns import Batch, Floats, Ints
from illocute.cues.words import MARKS, tokens

type Shown = "csr_array[np.float32, tuple[int, int]]"
"""A row for each turn and a column for each cue, with 1 where the turn shows the cue."""

# Each kind's fields, and how it reads. A field is a word (w), whose turn came before (s), a band
# of lengths (n), how much is repeated (r), a numeric cue (m) or one of its thresholds (t).
KINDS = {
    "word": ("w", 'has "{}"'),
    "pair": ("ww", 'has "{} {}"'),
    "first": ("w", 'opens with "{}"'),
    "first two": ("ww", 'opens with "{} {}"'),
    "last": ("w", 'ends with "{}"'),
    "band": ("mtt", "{1} < {0} <= {2}"),
    "above": ("mt", "{} > {}"),
    "at most": ("mt", "{} <= {}"),
    "last two": ("ww", 'ends with "{} {}"'),
    "length": ("n", "has length {}"),
    "capital": ("", "opens with a capital"),
    "echo": ("rsn", "repeats {} of {} turn, at length {}"),
    "triple": ("www", 'has "{} {} {}"'),
    "early": ("w", 'has "{}" near its start'),
    "early pair": ("ww", 'has "{} {}" near its start'),
    "late": ("w", 'has "{}" near its end'),
    "first three": ("www", 'opens with "{} {} {}"'),
    "last three": ("www", 'ends with "{} {} {}"'),
    "ends": ("ww", 'opens with "{}" and ends with "{}"'),
    "first by length": ("wn", 'opens with "{}", at length {}'),
    "last by length": ("wn", 'ends with "{}", at length {}'),
    "follows": ("ws", 'opens with "{}" after {} turn'),
    "after last": ("sw", 'follows {} turn that ended with "{}"'),
    "after first": ("sw", 'follows {} turn that opened with "{}"'),
    "answers last": ("wsw", 'opens with "{}" after {} turn that ended with "{}"'),
    "answers": ("wsw", 'opens with "{}" after {} turn with "{}" near its start'),
}
_CODES = {kind: code for code, kind in enumerate(KINDS)}
_BITS = 19
_FIELD = 2**_BITS - 1

_EDGE, _RARE, _FIRST_WORD = 0, 1, 2
_NEAR = 4
_LENGTHS = np.array([2, 3, 4, 5, 6, 8, 11, 15, 22, 35])
_LABELS = {
    "n": ["0-1", "2", "3", "4", "5", "6-7", "8-10", "11-14", "15-21", "22-34", "35+"],
    "r": ["little", "some", "half", "most", "all"],
    "s": ["another's", "the speaker's own"],
}
_MOST_THRESHOLDS = 15


@dataclass(frozen=True)
class Inventory:
    """The cues that a model knows."""

    words: tuple[str, ...]
    punctuation: bool
    thresholds: Floats
    """For each numeric cue, the rising bounds of its bands, from minus to plus infinity."""
    keys: Ints
    """The cues, in rising order."""

    @classmethod
    def learn(cls, batch: Batch, kinds: Collection[str], punctuation: bool, most: int) -> Inventory:
        """At most `most` cues of these kinds: all that recur, and in a small table all."""
        least = 1 if len(batch) < 2_000 else 2 if len(batch) < 50_000 else 3
        counts = Counter(chain.from_iterable(tokens(text, punctuation) for text in batch.texts))
        common = counts.most_common(_FIELD - _FIRST_WORD)
        words = tuple(word for word, count in common if count >= min(least, 2))
        draft = cls(words, punctuation, _thresholds(batch.measures), np.zeros(0, np.int64))
        found = [
            np.unique(keys, return_counts=True)
            for kind, _, keys in draft._observe(batch)[0]
            if kind in kinds
        ]
        keys, times = (np.concatenate(column) for column in zip(*found, strict=True))
        kept = np.argsort(-times, kind="stable")[: min(most, np.count_nonzero(times >= least))]
        return cls(words, punctuation, draft.thresholds, np.sort(keys[kept]))

    def find(self, batch: Batch) -> tuple[Shown, Ints]:
        """The cues that each turn shows, and its length in words and marks."""
        observed, lengths = self._observe(batch)
        _, rows, keys = zip(*observed, strict=True)
        row, key = np.concatenate(rows), np.concatenate(keys)
        # Searching in rising order is several times quicker, and leaves each row's cues sorted.
        order = np.argsort(key)
        row, key = row[order], key[order]
        column = np.searchsorted(self.keys, key)
        known = self._padded_keys[column] == key
        places = row[known].astype(np.int32), column[known].astype(np.int32)
        ones = np.ones(len(places[0]), np.float32)
        shown = csr_array((ones, places), shape=(len(batch), len(self.keys)))
        shown.data[:] = 1
        return shown, lengths

    def of_kinds(self, kinds: Collection[str]) -> Ints:
        """The columns of the cues of these kinds."""
        return np.flatnonzero(np.isin(self.keys >> 3 * _BITS, [_CODES[kind] for kind in kinds]))

    def name(self, column: int, measures: Sequence[str]) -> str:
        key = int(self.keys[column])
        fields, wording = list(KINDS.values())[key >> 3 * _BITS]
        values = [key >> shift & _FIELD for shift in (2 * _BITS, _BITS, 0)]
        labels = {**_LABELS, "w": self._spellings, "m": measures}
        parts = (
            f"{self.thresholds[values[0], value]:.6g}" if field == "t" else labels[field][value]
            for field, value in zip(fields, values, strict=False)
        )
        return wording.format(*parts)

    def is_sound(self) -> bool:
        """Whether every key is a cue that has a name, as in a file that illocute wrote."""
        sizes = {field: len(labels) for field, labels in _LABELS.items()}
        sizes["w"] = len(self._spellings)
        sizes["m"], sizes["t"] = self.thresholds.shape
        limits = np.array([[*map(sizes.get, f), 1, 1, 1][:3] for f, _ in KINDS.values()])
        kinds = self.keys >> 3 * _BITS
        values = self.keys[:, None] >> np.array([2 * _BITS, _BITS, 0]) & _FIELD
        return bool(
            ((kinds >= 0) & (kinds < len(KINDS))).all()
            and (values < limits[kinds]).all()
            and (np.diff(self.keys) > 0).all()
        )

    @cached_property
    def _spellings(self) -> tuple[str, ...]:
        return ("∎", "…", *self.words)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words, _FIRST_WORD)}

    @cached_property
    def _is_content(self) -> Ints:
        return np.array([0, 0, *(word not in MARKS for word in self.words)], np.int64)

    @cached_property
    def _padded_keys(self) -> Ints:
        return np.append(self.keys, -1)

    def _observe(self, batch: Batch) -> tuple[Iterator[tuple[str, Ints, Ints]], Ints]:
        """Each kind, with the row and key of every cue of that kind; and the turns' lengths."""
        said = [tokens(text, self.punctuation) for text in batch.texts]
        lengths = np.fromiter(map(len, said), np.int64, len(said))
        numbers = map(self._numbers.get, chain.from_iterable(said), repeat(_RARE))
        turns = _Turns(np.fromiter(numbers, np.int64, int(lengths.sum())), lengths)
        capitals = [row for row, text in enumerate(batch.texts) if text.lstrip()[:1].isupper()]
        found = chain(
            _lexical(turns),
            [("capital", np.array(capitals if self.punctuation else [], np.int64), ())],
            _conversational(turns, batch, self._is_content),
            _numeric(batch.measures, self.thresholds),
        )
        return ((kind, rows, _pack(kind, rows, fields)) for kind, rows, fields in found), lengths


type _Found = Iterator[tuple[str, Ints, tuple[Ints, ...]]]


class _Turns:
    """The words of many turns in one array, with each turn's first and last three."""

    def __init__(self, words: Ints, lengths: Ints) -> None:
        self.words, self.lengths = words, lengths
        self.all = np.arange(len(lengths))
        self.rows = np.repeat(self.all, lengths)
        ends = np.cumsum(lengths)
        self.positions = np.arange(len(words)) - (ends - lengths)[self.rows]
        self.bands = np.searchsorted(_LENGTHS, lengths, side="right")
        padded, steps = np.append(words, _EDGE), np.arange(3)[:, None]
        self.first = padded[np.where(steps < lengths, ends - lengths + steps, -1)]
        self.last = padded[np.where(steps < lengths, ends - 1 - steps, -1)]


def _pack(kind: str, rows: Ints, fields: tuple[Ints, ...]) -> Ints:
    keys = np.full(len(rows), _CODES[kind] << 3 * _BITS, np.int64)
    for field, shift in zip(fields, (2 * _BITS, _BITS, 0), strict=False):
        keys |= field << shift
    return keys


def _lexical(turns: _Turns) -> _Found:
    words, rows, positions = turns.words, turns.rows, turns.positions
    early = positions <= _NEAR
    for kind, size, where in [
        ("word", 1, positions >= 0),
        ("pair", 2, positions >= 1),
        ("triple", 3, positions >= 2),
        ("early", 1, early),
        ("early pair", 2, early & (positions >= 1)),
        ("late", 1, turns.lengths[rows] - positions <= _NEAR),
    ]:
        at = np.flatnonzero(where)
        yield kind, rows[at], tuple(words[at - back] for back in reversed(range(size)))
    first, last = turns.first, turns.last
    whole: dict[str, Iterable[Ints]] = {
        "first": first[:1],
        "first two": first[:2],
        "first three": first,
        "last": last[:1],
        "last two": last[1::-1],
        "last three": last[::-1],
        "ends": (first[0], last[0]),
        "length": (turns.bands,),
        "first by length": (first[0], turns.bands),
        "last by length": (last[0], turns.bands),
    }
    for kind, fields in whole.items():
        yield kind, turns.all, tuple(fields)


def _conversational(turns: _Turns, batch: Batch, is_content: Ints) -> _Found:
    rows = np.flatnonzero(batch.depths > 0)
    own = (batch.speakers[rows] == batch.speakers[rows - 1]).astype(np.int64)
    first, before = turns.first[0][rows], rows - 1
    yield "follows", rows, (first, own)
    yield "after first", rows, (own, turns.first[0][before])
    yield "after last", rows, (own, turns.last[0][before])
    yield "answers last", rows, (first, own, turns.last[0][before])
    # "No it isn't" agrees with "It isn't raining", and disagrees with "It is raining".
    pair, step = np.nonzero(turns.lengths[before, None] > np.arange(3))
    yield "answers", rows[pair], (first[pair], own[pair], turns.first[step, before[pair]])

    uses = turns.rows << _BITS | turns.words
    earlier = np.append(np.sort(uses) + (1 << _BITS), -1)
    repeated = (earlier[np.searchsorted(earlier[:-1], uses)] == uses) * is_content[turns.words]
    echoes = np.bincount(turns.rows, repeated, len(batch))[rows].astype(np.int64)
    share = np.minimum(4, 4 * echoes // np.maximum(1, turns.lengths[rows] - 1))
    yield "echo", rows, (share, own, turns.bands[rows])


def _numeric(measures: Floats, thresholds: Floats) -> _Found:
    if not measures.size:
        return
    above = measures[:, :, None] > thresholds
    at_most = measures[:, :, None] <= thresholds
    rows, cues, bands = np.nonzero(above[:, :, :-1] & at_most[:, :, 1:])
    yield "band", rows, (cues, bands, bands + 1)
    for kind, holds in ("above", above), ("at most", at_most):
        rows, cues, bounds = np.nonzero(holds[:, :, 1:-1])
        yield kind, rows, (cues, bounds + 1)


def _thresholds(measures: Floats) -> Floats:
    """Bounds that cut each numeric cue into equally full bands, fewer of them in a small table."""
    count = int(np.clip(np.sqrt(len(measures)) // 2 * 2 - 1, 1, _MOST_THRESHOLDS))
    inner = np.nanquantile(measures, np.arange(1, count + 1) / (count + 1), axis=0)
    inner = inner.T.reshape(measures.shape[1], count) if measures.size else np.zeros((0, count))
    return np.pad(inner, ((0, 0), (1, 1)), constant_values=(-np.inf, np.inf))
