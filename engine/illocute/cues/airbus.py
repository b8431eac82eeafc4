"""De Ruiter and Cummins's AIRBUS: recognizing an intention while the words are still arriving."""

import json
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from numbers import Real
from typing import Any

import numpy as np

from illocute.cues.corpus import read_corpus
from illocute.cues.course import Course, Step
from illocute.cues.estimation import after, estimate
from illocute.cues.evaluation import Anticipation
from illocute.cues.signals import (
    ANY,
    END,
    START,
    Entry,
    Signal,
    Table,
    Tables,
    distribution,
    heard,
    longest,
)
from illocute.cues.turns import Batch, Floats, Turn, listed
from illocute.cues.words import utterance
from illocute.errors import IllocuteError, ParseError, Place
from illocute.files import PathLike, read_text, write_text

VERSION = 1

_TABLES = ("expectations", "conventions", "likelihoods")

# No act is ever ruled out, so later words can bring it back and every divergence is finite.
_LEAST = 1e-12


class Airbus:
    """A listener with three tables, each of which maps acts to probabilities.

    `expectations` gives P(act) by context, or is one such entry. `conventions` gives
    P(act | signal), and `likelihoods` P(signal | act), both by signal. A reply can start once the
    entropy is under `reply_below` bits; a word that diverges past `repair_above` calls for repair.
    """

    reply_below = 0.5
    repair_above = 3.0

    def __init__(self, expectations: Table | Entry, conventions: Table, likelihoods: Table) -> None:
        by_context: Any = expectations
        if isinstance(expectations, Mapping) and not any(
            isinstance(entry, Mapping) for entry in expectations.values()
        ):
            by_context = {ANY: expectations}
        self._tables = Tables.of(by_context, conventions, likelihoods)
        self._written = [
            {key: {act: float(p) for act, p in entry.items()} for key, entry in table.items()}
            for table in (by_context, conventions, likelihoods)
        ]
        self.acts = self._tables.acts

    @classmethod
    def train(cls, path: PathLike, *, punctuation: bool = True) -> Airbus:
        """Estimate the tables from the table that trains `CueModel`."""
        return cls(*estimate(read_corpus(path), punctuation))

    @classmethod
    def load(cls, path: PathLike) -> Airbus:
        """Read the tables from a JSON file, written by hand or by `save`."""
        text, source = read_text(path), str(path)
        try:
            content = json.loads(text, object_pairs_hook=_without_repeats)
            return cls(*_three_tables(content))
        except json.JSONDecodeError as error:
            place = Place.within(text, error.pos, source)
            raise ParseError(f"this is not JSON: {error.msg}", place) from None
        except RecursionError, ValueError:
            raise ParseError("this is not a file of AIRBUS tables", Place(source)) from None
        except IllocuteError as error:
            raise IllocuteError(error.message, Place(source)) from None

    def save(self, path: PathLike) -> None:
        """Write the tables as JSON, one entry a line."""
        sections = [f'"version": {VERSION}']
        for name, table in zip(_TABLES, self._written, strict=True):
            entries = (json.dumps(dict([item]), ensure_ascii=False)[1:-1] for item in table.items())
            sections.append(f'"{name}": {{\n  ' + ",\n  ".join(entries) + "\n}")
        write_text(path, "{\n" + ",\n".join(sections) + "\n}\n")

    def with_thresholds(
        self, *, reply_below: float | None = None, repair_above: float | None = None
    ) -> Airbus:
        """A listener with the same tables, who replies or repairs at another point."""
        other = copy(self)
        other.reply_below = _bits(self.reply_below if reply_below is None else reply_below)
        other.repair_above = _bits(self.repair_above if repair_above is None else repair_above)
        return other

    def follow(self, text: str, context: str | Entry = ANY) -> Course:
        """Follow a whole utterance. `context` names an expectation, or is one."""
        return self._course(utterance(text), self._expectation(context))

    def listen(self, words: Iterable[str], context: str | Entry = ANY) -> Iterator[Step]:
        """The steps of `follow`, each as soon as its word arrives."""
        pieces = map(utterance, listed(words, "what is heard", "words"))
        return self._steps(pieces, self._expectation(context))

    def follow_dialogue(self, turns: Iterable[Turn]) -> list[Course]:
        """Follow each `(speaker, text)`, expecting what usually follows the act last recognized."""
        return list(self._courses(Batch.of([turns])))

    def tag(self, turns: Iterable[Turn]) -> list[str]:
        """The act that `follow_dialogue` ends on in each turn."""
        return [course.act for course in self._courses(Batch.of([turns]))]

    def evaluate(self, path: PathLike) -> Anticipation:
        """Follow a table's dialogues, and compare with its `act` column."""
        corpus = read_corpus(path)
        return Anticipation.of(corpus.acts, self._courses(corpus.batch))

    def _steps(self, pieces: Iterable[str], expected: Floats) -> Iterator[Step]:
        """The paper's cycle: average with the convention, then update by the likelihood."""
        tables = self._tables
        belief = np.maximum(expected, _LEAST)
        yield self._step(START, belief, belief, None)
        so_far = deque([START], maxlen=tables.reach)
        for word, is_ending in _arriving(pieces):
            so_far.append(word)
            convention, signal = self._look_up(so_far)
            if is_ending and not (convention or signal):
                so_far[-1] = END
                convention, signal = self._look_up(so_far)
                if not (convention or signal):
                    return
            revised = (belief + tables.conventions[convention]) / 2 if convention else belief
            posterior = revised * tables.likelihoods[signal] if signal else revised
            posterior = np.maximum(posterior / posterior.sum(), _LEAST)
            yield self._step(word, belief, posterior, " ".join(convention) if convention else None)
            belief = posterior

    def _look_up(self, so_far: deque[str]) -> tuple[Signal | None, Signal | None]:
        words, tables = tuple(so_far), self._tables
        return longest(words, tables.conventions), longest(words, tables.likelihoods)

    def _step(self, word: str, before: Floats, belief: Floats, convention: str | None) -> Step:
        bits = np.log2(belief)
        entropy = max(0.0, -float(belief @ bits))
        divergence = max(0.0, float(belief @ (bits - np.log2(before))))
        return Step(
            word,
            dict(zip(self.acts, belief.tolist(), strict=True)),
            self.acts[belief.argmax()],
            entropy,
            divergence,
            convention,
            can_reply=entropy < self.reply_below,
            needs_repair=divergence > self.repair_above,
        )

    def _course(self, text: str, expected: Floats) -> Course:
        steps = tuple(self._steps([text], expected))
        return Course(steps, len(heard(text)[0]), self.reply_below, self.repair_above)

    def _courses(self, batch: Batch) -> Iterator[Course]:
        expectations, last = self._tables.expectations, ""
        for row, text in enumerate(batch.texts):
            is_own = batch.speakers[row] == batch.speakers[row - 1]
            context = after(last, is_own) if batch.depths[row] else ANY
            course = self._course(text, expectations.get(context, expectations[ANY]))
            yield course
            last = course.act

    def _expectation(self, context: str | Entry) -> Floats:
        if isinstance(context, Mapping):
            return distribution(context, self.acts, "the expectation")
        if not isinstance(context, str) or context not in self._tables.expectations:
            some = ", ".join(map(repr, list(self._tables.expectations)[:6]))
            raise IllocuteError(f"the tables have no context {context!r}; they have such as {some}")
        return self._tables.expectations[context]


def _arriving(pieces: Iterable[str]) -> Iterator[tuple[str, bool]]:
    """Each word, and at last the ending; with whether it is the ending."""
    ending = END
    for piece in pieces:
        words, mark = heard(piece)
        yield from ((word, False) for word in words)
        if words or mark != END:
            ending = mark
    yield ending, True


def _bits(threshold: object) -> float:
    if not (isinstance(threshold, Real) and 0 <= float(threshold) < np.inf):
        raise IllocuteError(f"a threshold must be a number of bits, 0 or more, not {threshold!r}")
    return float(threshold)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(content := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise IllocuteError(f"{key!r} is given twice in one table or entry")
    return content


def _three_tables(content: object) -> tuple[Any, Any, Any]:
    if not isinstance(content, dict) or "expectations" not in content:
        raise IllocuteError("this is not a file of AIRBUS tables: it has no expectations")
    if (version := content.get("version", VERSION)) != VERSION:
        raise IllocuteError(f"these tables are in format {version!r}, and only {VERSION} is read")
    if stray := [key for key in content if key not in (*_TABLES, "version")]:
        raise IllocuteError(f"{stray[0]!r} is not one of the tables: {', '.join(_TABLES)}")
    return content["expectations"], content.get("conventions", {}), content.get("likelihoods", {})
