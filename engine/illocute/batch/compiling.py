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
from illocute.knowledge_base import KnowledgeBase
from illocute.terms import Term, Var, canonical, subterms

MAX_GROUPS = 3000
_FAULTS_REPORTED = 10


@dataclass
class Report:
    """The seconds are those that the distinct examples took through `query`."""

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
    """How many examples each guard covers."""
    paying: set[str] = field(default_factory=set)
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
        total.paying |= found.paying
        total.faults += found.faults
        report.searched_seconds += found.searched_seconds
        report.compiled_seconds += found.compiled_seconds
        progress(found.last_line)
        if len(total.faults) >= _FAULTS_REPORTED:
            break
    if total.faults:
        raise _failure(total.faults[:_FAULTS_REPORTED], source)
    kept = sorted(total.paying, key=lambda guard: (-total.uses[guard], guard))[:MAX_GROUPS]
    # The more general first, so that a guard which another subsumes adds nothing.
    for guard in sorted(kept, key=lambda guard: (_detail(kb.reasoner.read(guard)), guard)):
        kb.reasoner.cover(kb.reasoner.read(guard), is_guard=True)
    groups = kb.reasoner.module.ask("groups")
    report.groups, report.rules = len(groups), sum(len(group.args[2]) for group in groups)
    report.covered = sum(total.uses[guard] for guard in kept)
    return report


def _detail(guard: Term) -> int:
    return sum(not isinstance(part, Var) for part in subterms(guard))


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
    for number, text in chunk:
        try:
            goal = kb.as_goal(text, context)
            if (guard := kb.reasoner.cover(goal, context)) is not None:
                key = canonical(guard)
                if key not in found.uses and kb.reasoner.saving(goal, context) > 0:
                    found.paying.add(key)
                found.uses[key] += 1
            start = time.perf_counter()
            searched = plain.query(goal, context)
            middle = time.perf_counter()
            compiled = kb.query(goal, context)
            found.compiled_seconds += time.perf_counter() - middle
            found.searched_seconds += middle - start
            if searched != compiled and not kb.reasoner.is_volatile(goal, context):
                raise IllocuteError("the compiled rules answer this differently from search")
        except IllocuteError as error:
            found.faults.append((number, error))
    return found


def _failure(faults: list[tuple[int, IllocuteError]], source: str) -> IllocuteError:
    def cause(error: IllocuteError) -> str:
        if error.place and error.place.source.startswith("<") and error.place.column:
            return f"{error.message}\n{error.place.pointer()}"
        return str(error)

    (number, first), *others = faults
    more = "".join(f"\n{Place(source, line)}: {cause(error)}" for line, error in others)
    return type(first)(cause(first) + more, Place(source, number))
