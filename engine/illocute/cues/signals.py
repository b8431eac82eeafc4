"""AIRBUS's three tables, and the signals that index them: a word, or a phrase that ends in one."""

import re
from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass
from numbers import Real

import numpy as np

from illocute.cues.turns import Floats
from illocute.cues.words import MARKS, tokens
from illocute.errors import IllocuteError

type Entry = Mapping[str, float]
type Table = Mapping[str, Entry]
type Signal = tuple[str, ...]

ANY = "*"
"""As a context, the one used when no other is. As an act, each act that an entry leaves out."""

# No word holds a bracket, so nothing that is said can be taken for these.
START, END = "(start)", "(end)"
CLOSING_MARKS = (".", "?", "!")

_EDGES = re.compile(f"({re.escape(START)}|{re.escape(END)})")
_LEFT_OUT = 0.01
_SLACK = 0.02


def heard(text: str) -> tuple[list[str], str]:
    """An utterance's words, and its closing mark or END."""
    parts = tokens(text)
    words = [part for part in parts if part not in MARKS]
    while parts and parts[-1] in '")]':
        parts.pop()
    return words, parts[-1] if parts and parts[-1] in CLOSING_MARKS else END


def longest(signal: Signal, known: Container[Signal]) -> Signal | None:
    """The longest known signal that ends at the latest word."""
    while signal and signal not in known:
        signal = signal[1:]
    return signal or None


@dataclass(frozen=True, slots=True)
class Tables:
    """The tables once checked, with each entry as a row over `acts`."""

    acts: tuple[str, ...]
    expectations: dict[str, Floats]
    conventions: dict[Signal, Floats]
    likelihoods: dict[Signal, Floats]
    reach: int
    """The length of the longest signal."""

    @classmethod
    def of(cls, expectations: Table, conventions: Table, likelihoods: Table) -> Tables:
        given = {
            "expectations": expectations,
            "conventions": conventions,
            "likelihoods": likelihoods,
        }
        for name, table in given.items():
            _check_shape(name, table)
        if ANY not in expectations:
            raise IllocuteError(f"the expectations need an entry {ANY!r}, for any context")
        acts = tuple(dict.fromkeys(a for entry in expectations.values() for a in entry if a != ANY))
        if len(acts) < 2:
            raise IllocuteError("the expectations must name at least two acts")
        named = dict.fromkeys(acts)
        by_context = {
            context: distribution(entry, named, f"the expectation {context!r}")
            for context, entry in expectations.items()
        }
        by_signal = [
            {
                signal: read(table[text], named, f"the {name} of {text!r}")
                for signal, text in _signals(table).items()
            }
            for name, table, read in [
                ("convention", conventions, distribution),
                ("likelihood", likelihoods, _likelihood),
            ]
        ]
        reach = max((len(signal) for table in by_signal for signal in table), default=1)
        return cls(acts, by_context, by_signal[0], by_signal[1], reach)


def distribution(entry: Entry, acts: Collection[str], what: str) -> Floats:
    row = _row(entry, acts, what, 0.0)
    if abs((total := row.sum()) - 1) > _SLACK:
        raise IllocuteError(f"{what} must add up to 1, not {total:.3g}")
    shares: Floats = row / total
    return shares


def _likelihood(entry: Entry, acts: Collection[str], what: str) -> Floats:
    """An act that is left out is unlikely to give the signal, but is not ruled out by it."""
    row = _row(entry, acts, what, np.nan)
    if not (positive := row > 0).any():
        raise IllocuteError(f"{what} must be above 0 for some act")
    row[np.isnan(row)] = _LEFT_OUT * row[positive].min()
    shares: Floats = row / row.max()
    return shares


def _row(entry: Entry, acts: Collection[str], what: str, otherwise: float) -> Floats:
    for act, value in entry.items():
        if act not in acts and act != ANY:
            raise IllocuteError(f"{what} names the act {act!r}, which no expectation has")
        is_number = type(value) is float or (isinstance(value, Real) and type(value) is not bool)
        if not (is_number and 0 <= value <= 1):
            raise IllocuteError(f"{what} gives {act!r} {value!r}, not a probability from 0 to 1")
    otherwise = entry.get(ANY, otherwise)
    return np.array([entry.get(act, otherwise) for act in acts], np.float64)


def _check_shape(name: str, table: object) -> None:
    if not isinstance(table, Mapping):
        raise IllocuteError(f"the {name} must be a table of entries, not {type(table).__name__}")
    for key, entry in table.items():
        if not (isinstance(key, str) and isinstance(entry, Mapping)):
            raise IllocuteError(f"in the {name}, {key!r} must be text that maps acts to numbers")
        if not all(isinstance(act, str) for act in entry):
            raise IllocuteError(f"in the {name}, {key!r} has an act whose name is not text")


def _signals(table: Table) -> dict[Signal, str]:
    signals: dict[Signal, str] = {}
    for text in table:
        pieces = _EDGES.split(text)
        parts = (part for p in pieces for part in ([p] if p in (START, END) else tokens(p)))
        signal = tuple(part for part in parts if part not in MARKS or part in CLOSING_MARKS)
        if not signal or START in signal[1:] or signal == (START,):
            raise IllocuteError(f"{text!r} is not a signal: give words, after any {START}")
        if any(part == END or part in CLOSING_MARKS for part in signal[:-1]):
            raise IllocuteError(f"{text!r} is not a signal: nothing is heard after the end")
        if signals.setdefault(signal, text) != text:
            raise IllocuteError(f"{signals[signal]!r} and {text!r} are the same signal")
    return signals
