"""Compiled rules on a generated plan library."""

import importlib.util
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.library import Library, goal
from bench.sally import as_text, clausal_solver
from bench.timing import Row, agree, compare, timed
from illocute import KnowledgeBase

REQUESTS = 2000


def _opened(library: Library, *, compile: bool = True) -> KnowledgeBase:
    kb = KnowledgeBase(compile=compile)
    kb.add(library.prolog())
    return kb


def _asking(kb: KnowledgeBase, goals: list[str]) -> list[list[tuple[str, Any]]]:
    return [[(str(answer["Intent"]), answer.interval) for answer in kb.query(g)] for g in goals]


def rows(folder: Path) -> Iterator[Row]:
    from pyswip import Prolog

    small, large = Library.generate(1000), Library.generate(10_000)
    kb = _opened(small)
    kb.compile(small.examples())
    goals = [goal(*request) for request in small.requests(REQUESTS)]
    (path := folder / "plan_library.pl").write_text(small.prolog())
    Prolog.consult(str(path))

    def by_pyswip() -> list[list[str]]:
        return [[found["Intent"] for found in Prolog.query(each)] for each in goals]

    ours = [[intent for intent, _ in answers] for answers in _asking(kb, goals)]
    agree(
        ours, [list(dict.fromkeys(text.replace(" ", "") for text in each)) for each in by_pyswip()]
    )
    assert all(answer.compiled for each in goals for answer in kb.query(each))

    asked = timed(lambda: _asking(kb, goals), REQUESTS)
    yield compare(
        "A generated library of 1,000 operators", "pyswip", asked, timed(by_pyswip, REQUESTS)
    )
    if importlib.util.find_spec("clausal"):
        requests, solve = small.requests(200), clausal_solver(path, "interpretation")

        def by_clausal() -> list[list[str]]:
            questions = (("question", "speaker", "hearer", (s, "hearer", o)) for s, o in requests)
            return [list(map(as_text, solve(question))) for question in questions]

        agree(ours[:200], [list(dict.fromkeys(each)) for each in by_clausal()])
        yield compare(
            "A generated library of 1,000 operators", "clausal", asked, timed(by_clausal, 200)
        )
    once = [goal(state, "o1") for state in large.questions]

    def fresh(*, compile: bool) -> float:
        new = _opened(large, compile=compile)
        new.query(once[0])  # Prolog builds its indexes on first use.
        return timed(lambda: _asking(new, once[1:]), len(once) - 1)()

    on, off = (lambda: fresh(compile=True)), (lambda: fresh(compile=False))
    yield compare("One of 10,000, where no shape repeats", "search", on, off, 3)
