"""Compiling a file of examples: workers find and check the groups, and one process keeps them."""

import hashlib
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

from illocute.batch import chunks
from illocute.batch.recipe import Recipe
from illocute.errors import IllocuteError, Place
from illocute.export.groups import groups_of
from illocute.knowledge_base import KnowledgeBase

type _Call = Callable[[KnowledgeBase, str, tuple[str, ...]], Iterable[object]]

MAX_GROUPS = 3000
_FAULTS_REPORTED = 10
_TIMED_IN_A_CHUNK = 64
_LEAST_SECONDS = 0.02


@dataclass
class Report:
    """The seconds are those that a caller would wait for the distinct examples, given as text."""

    examples: int = 0
    distinct: int = 0
    covered: int = 0
    groups: int = 0
    rules: int = 0
    searched_seconds: float = 0
    compiled_seconds: float = 0

    @property
    def gain(self) -> float:
        return self.searched_seconds / self.compiled_seconds if self.compiled_seconds else 1.0


@dataclass
class _Findings:
    uses: Counter[str] = field(default_factory=Counter)
    """How many examples each group covers."""
    first: dict[str, str] = field(default_factory=dict)
    """The first of them."""
    faults: list[tuple[int, IllocuteError]] = field(default_factory=list)
    last_line: int = 0
    searched_seconds: float = 0
    compiled_seconds: float = 0


def compile_lines(
    kb: KnowledgeBase,
    recipe: Recipe,
    lines: Iterable[str],
    *,
    context: tuple[str, ...] = (),
    executor: Executor | None = None,
    source: str = "<examples>",
    progress: Callable[[int], object] = lambda done: None,
) -> Report:
    """Compile into `kb`, whose theory is the recipe's, the groups that pay on these examples.

    Each example's compiled answers are checked against search. If any line is bad, the error names
    the first few, and `kb` is left as it was.
    """
    report, total = Report(), _Findings()
    work = partial(_examine, recipe, context)
    for found in chunks.run(work, _distinct(chunks.numbered(lines), report), executor):
        total.uses += found.uses
        total.first = found.first | total.first
        total.faults += found.faults
        report.searched_seconds += found.searched_seconds
        report.compiled_seconds += found.compiled_seconds
        progress(found.last_line)
        if len(total.faults) >= _FAULTS_REPORTED:
            break
    if total.faults:
        raise _failure(total.faults[:_FAULTS_REPORTED], source)
    kept = sorted(total.uses, key=lambda name: (-total.uses[name], name))[:MAX_GROUPS]
    kb.compile([total.first[name] for name in kept], context)
    _, groups = groups_of(kb.reasoner)
    report.groups, report.rules = len(groups), sum(group.size for group in groups)
    report.covered = sum(total.uses[name] for name in kept)
    return report


def _distinct(lines: Iterable[chunks.Line], report: Report) -> Iterator[chunks.Line]:
    seen: set[bytes] = set()
    for number, text in lines:
        report.examples += 1
        digest = hashlib.blake2b(text.encode(), digest_size=12).digest()
        if digest not in seen:
            seen.add(digest)
            report.distinct += 1
            yield number, text


def _examine(recipe: Recipe, context: tuple[str, ...], chunk: list[chunks.Line]) -> _Findings:
    kb, plain = recipe.shared(), recipe.shared(compile=False)
    found = _Findings(last_line=chunk[-1][0])
    calls: list[tuple[_Call, str]] = []
    for number, text in chunk:
        try:
            goal = kb.as_goal(text, context)
            if group := kb.reasoner.group_for(goal, context):
                found.uses[group[1]] += 1
                found.first.setdefault(group[1], text)
            differs = plain.query(goal, context) != kb.query(goal, context)
            if differs and not kb.reasoner.is_volatile(goal, context):
                raise IllocuteError("the compiled rules answer this differently from search")
            calls.append((KnowledgeBase.query if goal is text else KnowledgeBase.interpret, text))
        except IllocuteError as error:
            found.faults.append((number, error))
    if calls:
        sample = calls[:: 1 + (len(calls) - 1) // _TIMED_IN_A_CHUNK]
        searched, compiled = _times((plain, kb), sample, context)
        found.searched_seconds = searched * len(calls) / len(sample)
        found.compiled_seconds = compiled * len(calls) / len(sample)
    return found


def _times(
    sides: tuple[KnowledgeBase, ...], calls: list[tuple[_Call, str]], context: tuple[str, ...]
) -> list[float]:
    """The sides take turns at all the calls, since a call just made by one warms the other's."""
    rounds: list[list[float]] = []
    while not rounds or sum(map(sum, rounds)) < _LEAST_SECONDS:
        rounds.append([])
        for kb in sides:
            start = time.perf_counter()
            for call, text in calls:
                for result in call(kb, text, context):
                    str(result)
            rounds[-1].append(time.perf_counter() - start)
    return [min(times) for times in zip(*rounds, strict=True)]


def _failure(faults: list[tuple[int, IllocuteError]], source: str) -> IllocuteError:
    def cause(error: IllocuteError) -> str:
        if error.place and error.place.source.startswith("<") and error.place.column:
            return f"{error.message}\n{error.place.pointer()}"
        return str(error)

    (number, first), *others = faults
    more = "".join(f"\n{Place(source, line)}: {cause(error)}" for line, error in others)
    return type(first)(cause(first) + more, Place(source, number))
