"""Exact probabilities of reaching a node in an uncertain graph, beside ProbLog."""

import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from subprocess import PIPE, Popen

from bench.timing import Row, agree, compare, timed
from illocute import KnowledgeBase

# PySDD, which is ProbLog's quickest back end, has no build for Python 3.15.
PEER = "uv run -q --no-project --python 3.13 --with problog --with pysdd python -P".split()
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


def rows(_: Path) -> Iterator[Row]:
    script = str(Path(__file__).with_name("problog_side.py"))
    with Popen([*PEER, script], stdin=PIPE, stdout=PIPE, text=True) as peer:

        def by_problog(text: str, goal: str, field: int) -> float:
            assert peer.stdin and peer.stdout
            print(json.dumps([text, goal]), file=peer.stdin, flush=True)
            return float(json.loads(peer.stdout.readline())[field])

        for work, edges in GRAPHS.items():
            text, goal = program(edges)
            (kb := KnowledgeBase()).add(text)
            agree(True, abs(kb.query(goal)[0].interval.belief - by_problog(text, goal, 0)) < 1e-9)
            ours, theirs = timed(partial(kb.query, goal)), partial(by_problog, text, goal, 1)
            yield compare(work, "ProbLog", ours, theirs, warm_up=6)
