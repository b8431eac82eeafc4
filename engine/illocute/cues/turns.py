"""Dialogues as callers give them, and as the arrays that the models read."""

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from illocute.cues.words import utterance
from illocute.errors import IllocuteError

type Ints = NDArray[np.int64]
type Floats = NDArray[np.floating]

type Measures = Mapping[str, float | None]
type Turn = tuple[Hashable, str] | tuple[Hashable, str, Measures]
"""Who spoke and what they said, then any numeric cues by name, with None for not measured."""


@dataclass(frozen=True, slots=True)
class Batch:
    """Dialogues laid end to end, one row a turn."""

    texts: list[str]
    speakers: Ints
    depths: Ints
    """How many turns of its own dialogue come before each turn."""
    measures: Floats
    """A column for each numeric cue, with NaN for not measured."""

    @classmethod
    def of(cls, dialogues: Iterable[Iterable[Turn]], cues: Sequence[str] = ()) -> Batch:
        """Check a caller's dialogues, and read the numeric cues that `cues` names."""
        texts, speakers, depths, measures = [], [], [], []
        for dialogue in dialogues:
            voices: dict[Hashable, int] = {}
            for depth, turn in enumerate(listed(dialogue, "a dialogue", "(speaker, text) pairs")):
                try:
                    speaker, text, *rest = _parts(turn)
                    speakers.append(voices.setdefault(speaker, len(voices)))
                    texts.append(utterance(text))
                    if cues:
                        measures.append(
                            _measures(rest[0], cues) if rest else [math.nan] * len(cues)
                        )
                except IllocuteError as error:
                    raise type(error)(f"turn {depth + 1}: {error}") from None
                except TypeError:
                    raise IllocuteError(f"turn {depth + 1}: a speaker must be a name") from None
                depths.append(depth)
        numbers = np.array(measures, np.float64).reshape(len(texts), len(cues))
        return cls(texts, np.array(speakers, np.int64), np.array(depths, np.int64), numbers)

    def __len__(self) -> int:
        return len(self.texts)

    def __getitem__(self, rows: slice) -> Batch:
        """These turns, as if nothing had been said before them."""
        depths = self.depths[rows]
        depths = np.minimum(depths, np.arange(len(depths)))
        return Batch(self.texts[rows], self.speakers[rows], depths, self.measures[rows])

    def take(self, rows: Ints) -> Batch:
        """These turns, in rising order, as if a dialogue began again after each gap."""
        places = np.arange(len(rows))
        starts = np.maximum.accumulate(places * (np.diff(rows, prepend=-2) > 1))
        depths = np.minimum(self.depths[rows], places - starts)
        texts = [self.texts[row] for row in rows.tolist()]
        return Batch(texts, self.speakers[rows], depths, self.measures[rows])

    def followed_by_lone(self, rows: Ints) -> Batch:
        """The batch, then each of `rows` again as a dialogue of one turn."""
        return Batch(
            self.texts + [self.texts[row] for row in rows],
            np.concatenate([self.speakers, self.speakers[rows]]),
            np.concatenate([self.depths, np.zeros_like(rows)]),
            np.concatenate([self.measures, self.measures[rows]]),
        )

    def blocks(self, size: int, overlap: int) -> Iterator[tuple[slice, int]]:
        """Slices that cover the batch, each with the number of its first rows that are repeats."""
        for start in range(0, len(self), size):
            repeated = min(overlap, int(self.depths[start]))
            yield slice(start - repeated, start + size), repeated


def listed[Item](items: Iterable[Item], whole: str, parts: str) -> Iterable[Item]:
    """`items`, unless it is something that only looks like a list."""
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise IllocuteError(f"{whole} must be a list of {parts}, not {type(items).__name__}")
    return items


def _parts(turn: object) -> Sequence[object]:
    if isinstance(turn, np.ndarray):
        turn = turn.tolist()
    if not isinstance(turn, (tuple, list)) or len(turn) not in (2, 3):
        raise IllocuteError("expected (speaker, text), or (speaker, text, {cue: number})")
    return turn


def _measures(given: object, cues: Sequence[str]) -> list[float]:
    if not isinstance(given, Mapping):
        raise IllocuteError(f"numeric cues must be a dict, not {type(given).__name__}")
    values = {str(name).strip().lower(): value for name, value in given.items()}
    if absent := [cue for cue in cues if cue not in values]:
        raise IllocuteError(f"the cue {absent[0]!r} is missing; give None if it was not measured")
    return [_number(values[cue], cue) for cue in cues]


def _number(value: object, cue: str) -> float:
    if value is None:
        return math.nan
    try:
        if isinstance(value, SupportsFloat) and not math.isinf(number := float(value)):
            return number
    except OverflowError, TypeError, ValueError:
        pass
    raise IllocuteError(f"the cue {cue!r} must be a finite number, or None")
