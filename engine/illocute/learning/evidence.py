"""Rows of evidence, kept as they were written: each distinct row once, with its count."""

import hashlib
import math
import os
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple

from illocute.errors import IllocuteError, ParseError, Place
from illocute.files import PathLike, read_lines
from illocute.learning.estimators import MEMORY, PLACES, total
from illocute.norms import Counts
from illocute.tables import read_table
from illocute.terms import Atom, from_python, write

type Evidence = PathLike | Iterable[Mapping[str, object]]
type Progress = Callable[[str, int, int | None], None]
"""Called with a stage's name, how much of it is done, and its size if that is known."""

type Kind = Literal["sample", "volunteered", "asked"]
"""How a verdict came: in a table, by `confirm` or `correct`, or as the answer to a question."""

type _Cells = tuple[str, str, str, str | tuple[str, ...], str, str, str]

COLUMNS = ("utterance", "intention", "goal", "context", "verdict", "weight", "source")
ROWS = "<rows>"

_SPELLINGS = {
    "yes": "yes|y|true|t|1|1.0|1,0|+|yeah|yep|correct|right|agree|✓|✔",
    "no": "no|n|false|f|0|0.0|0,0|nope|incorrect|wrong|disagree|✗|✘",
    "unknown": "unknown|u|?|unk|unsure|not sure|uncertain|unclear|maybe|don't know|dont know"
    "|do not know|dunno|idk|n/a|na",
}
_VERDICTS = {word: name for name, words in _SPELLINGS.items() for word in words.split("|")}
_REPORT_EVERY = 10_000
_LIGHTEST = 0.01


class Case(NamedTuple):
    """What a row judges: an utterance and an intention, or a goal, in a context."""

    utterance: str
    intention: str
    goal: str
    context: tuple[str, ...]
    kind: Kind = "sample"


@dataclass(slots=True)
class Judgement:
    """A distinct row, and how often it came."""

    case: Case
    verdict: str
    weight: float
    source: str
    line: int
    count: int
    recent: array[int]
    """The lines that it last came on, as far back as Sarathy's order-bound rule remembers."""

    def counts(self, times: int) -> Counts:
        return _counts(self.verdict, self.weight, times)


@dataclass(frozen=True, slots=True)
class Batch:
    """The rows of one file, or of one call."""

    key: str
    judgements: tuple[Judgement, ...]
    path: str = ""
    digest: str = ""
    place: int = 0
    """Its rank among the batches, in the order they were learned."""
    whole: bool = True
    """False once some of its rows have been withdrawn."""

    @property
    def rows(self) -> int:
        return sum(judgement.count for judgement in self.judgements)


@lru_cache(maxsize=1024)
def _counts(verdict: str, weight: float, times: int) -> Counts:
    return total([Counts(**{verdict: weight * times})])


def new_key() -> str:
    return os.urandom(12).hex()


def read_file(path: PathLike, progress: Progress) -> Batch:
    """The rows of a CSV, TSV or JSON Lines file."""
    # A pipe can be read only once, and its name says nothing about what came through it before.
    regular = os.path.isfile(path)  # noqa: PTH113 (Path.is_file raises on an impossible name)
    digest, lines = _digest(path) if regular else ("", None)
    table = read_table(
        path,
        required=[("utterance", "intention", "verdict"), ("goal", "verdict")],
        optional=COLUMNS,
    )
    _check_names(table.columns, Place(str(path)))
    blank = len(table.columns)
    pick = itemgetter(*(table.columns.index(c) if c in table.columns else blank for c in COLUMNS))
    judgements = _gather(
        ((line, pick([*cells, ""])) for line, cells in table.rows),
        str(path),
        lambda cell, line: table.number(cell, line, "weight"),
        lambda line: progress("reading", line, lines),
    )
    return Batch(new_key(), judgements, str(Path(path).resolve()) if regular else "", digest)


def read_rows(
    rows: Iterable[Mapping[str, object]], progress: Progress, kind: Kind = "sample"
) -> Batch:
    """Rows given as dicts. A value may be text or a term, and a context a list of those."""
    if isinstance(rows, Mapping | bytes) or not isinstance(rows, Iterable):
        raise IllocuteError("evidence is a path, or a list of rows that are each a dict")
    found = _gather(_cells(rows), ROWS, _number, lambda line: progress("reading", line, None), kind)
    return Batch(new_key(), found)


def _digest(path: PathLike) -> tuple[str, int]:
    digest, lines = hashlib.sha256(), 0
    for line in read_lines(path):
        digest.update(line.encode())
        lines += 1
    return digest.hexdigest()[:24], lines


def _check_names(names: Sequence[str], place: Place) -> None:
    """Other columns are ignored, so a misspelt one would silently change every row."""
    for missing in set(COLUMNS).difference(names):
        for near in get_close_matches(missing, names, n=1, cutoff=0.9):
            raise ParseError(f"the column {near!r} looks like {missing!r}; rename it", place)


def _cells(rows: Iterable[Mapping[str, object]]) -> Iterator[tuple[int, _Cells]]:
    layouts: dict[tuple[str, ...], list[tuple[int, str]]] = {}
    readers = (_clause, _clause, _clause, _facts, _word, _word, _word)
    for line, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise ParseError(f"a row is a dict, not a {type(row).__name__}", Place(ROWS, line))
        if (keys := tuple(row)) not in layouts:
            names = {str(key).strip().lower(): key for key in keys}
            _check_names(list(names), Place(ROWS, line))
            layouts[keys] = [(n, names[name]) for n, name in enumerate(COLUMNS) if name in names]
        cells: list[Any] = [""] * len(COLUMNS)
        for column, key in layouts[keys]:
            cells[column] = readers[column](row[key])
        yield line, tuple(cells)


def _facts(context: object) -> tuple[str, ...]:
    facts = context if isinstance(context, list | tuple | set | frozenset) else [context]
    return tuple(filter(None, map(_clause, facts)))


def _is_blank(value: object) -> bool:
    return value is None or (isinstance(value, float) and math.isnan(value))  # As pandas has it.


def _word(value: object) -> str:
    return "" if _is_blank(value) else value.strip() if isinstance(value, str) else str(value)


def _clause(value: object) -> str:
    if isinstance(value, str) and not isinstance(value, Atom):
        return value.strip()
    return "" if _is_blank(value) else write(from_python(value), priority=999)


def _number(cell: str, line: int) -> float:
    try:
        return float(cell)
    except ValueError:
        raise ParseError(f"the weight {cell!r} is not a number", Place(ROWS, line)) from None


def _gather(
    rows: Iterable[tuple[int, _Cells]],
    origin: str,
    number: Callable[[str, int], float],
    report: Callable[[int], None],
    kind: Kind = "sample",
) -> tuple[Judgement, ...]:
    seen: dict[_Cells, Judgement] = {}
    line = due = 0
    for line, cells in rows:
        judgement = seen.get(cells)
        if judgement is None:
            weight = number(cells[5], line) if cells[5] else 1.0
            try:
                judgement = seen[cells] = _judgement(cells, weight, line, kind)
            except ParseError as error:
                raise ParseError(error.message, Place(origin, line)) from None
        judgement.count += 1
        judgement.recent.append(line)
        if not judgement.count % 64:
            del judgement.recent[: -round(MEMORY / max(judgement.weight, _LIGHTEST))]
        if line >= due:
            report(line)
            due = line + _REPORT_EVERY
    report(line)
    return tuple(seen.values())


@lru_cache(maxsize=256)
def _verdict(spelling: str) -> str | None:
    return _VERDICTS.get(" ".join(spelling.lower().replace("’", "'").rstrip(".!").split()))


def _judgement(cells: _Cells, weight: float, line: int, kind: Kind) -> Judgement:
    utterance, intention, goal, context, spelling, _, source = cells
    if goal and (utterance or intention):
        raise ParseError("a row judges a goal, or an utterance and an intention, not both")
    if not (goal or (utterance and intention)):
        lacking = "intention" if utterance else "utterance" if intention else "utterance or goal"
        raise ParseError(f"this row has no {lacking}")
    if (verdict := _verdict(spelling)) is None:
        found = f"{spelling!r} is not a verdict" if spelling else "this row has no verdict"
        raise ParseError(f"{found}: write yes, no or unknown")
    if not 0 <= weight <= 1:
        raise ParseError(f"a weight is a reliability from 0 to 1, not {cells[5]}")
    facts = context if isinstance(context, tuple) else (context,) if context else ()
    case = Case(utterance, intention, goal, facts, kind)
    return Judgement(case, verdict, abs(round(float(weight), PLACES)), source, line, 0, array("I"))
