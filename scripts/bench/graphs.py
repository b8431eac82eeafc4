"""Exact probabilities of reaching a node in an uncertain graph, beside ProbLog."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from bench.timing import Row, agree, compare, timed
from illocute import KnowledgeBase

RULES = "path(X, Y) :- edge(X, Y).\npath(X, Z) :- edge(X, Y), path(Y, Z).\n"


def grid(side: int) -> list[tuple[int, int]]:
    cells = range(side * side)
    return [(n, n + 1) for n in cells if (n + 1) % side] + [(n, n + side) for n in cells[:-side]]


def tangle(nodes: int, edges: int) -> list[tuple[int, int]]:
    draw, ring = random.Random(1), [(n, (n + 1) % nodes) for n in range(nodes)]
    others = [(a, b) for a in range(nodes) for b in range(nodes) if a != b and (a, b) not in ring]
    return ring + draw.sample(others, edges - nodes)


GRAPHS = {
    "A 3×3 grid of uncertain edges": grid(3),
    "A 6×6 grid of uncertain edges": grid(6),
    "A cyclic graph of 26 uncertain edges": tangle(12, 26),
    "A cyclic graph of 36 uncertain edges": tangle(16, 36),
}


def program(edges: list[tuple[int, int]]) -> tuple[str, str]:
    """The clauses, and the goal of reaching the last node."""
    draw = random.Random(2)
    facts = "".join(f"{draw.uniform(0.3, 0.9):.2f}::edge{edge}.\n" for edge in edges)
    return RULES + facts, f"path(0, {max(map(max, edges))})"


def _by_problog(database: Any, goal: str, backend: str) -> float:
    from problog import get_evaluatable
    from problog.engine import DefaultEngine
    from problog.logic import Term

    ground = DefaultEngine().ground_all(database, queries=[Term.from_string(goal)])
    (probability,) = get_evaluatable(backend).create_from(ground).evaluate().values()
    return float(probability)


def rows(_: Path) -> Iterator[Row]:
    from problog.engine import DefaultEngine
    from problog.program import PrologString

    for work, edges in GRAPHS.items():
        text, goal = program(edges)
        (kb := KnowledgeBase()).add(text)
        database = DefaultEngine().prepare(PrologString(text))
        backends = [partial(_by_problog, database, goal, name) for name in ("sdd", "ddnnf")]
        theirs = min(backends, key=lambda backend: timed(backend)())
        agree(True, abs(kb.query(goal)[0].interval.belief - theirs()) < 1e-9)
        yield compare(work, "ProbLog", timed(partial(kb.query, goal)), timed(theirs), 10)
