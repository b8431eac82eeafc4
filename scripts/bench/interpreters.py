"""Interpreters from the DPPD library, compiled on 12 elements and run on 30,000.

The folder is `ecce_benchmarks` of leuschel/ecce. The input is a fact on both sides, so that neither
is timed reading it. illocute's time is that of `query` and of reading its answer, from Python.
"""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bench.stock import Stock
from bench.timing import Row, agree, compare, mean_of, timed
from illocute import KnowledgeBase
from illocute.prolog.decode import decode

SMALL, LARGE = 12, 30_000


def _list(items: object) -> str:
    return str(list(items)).replace("'", "")  # type: ignore[call-overload]


def _letters(size: int) -> str:
    return _list(random.Random(size).choices("ab", k=size))


def _pairs(size: int) -> str:
    draw = random.Random(size)
    return _list(map(draw.choice, ["ab", "cd", "ef", "gh"] * (size // 4)))


@dataclass(frozen=True)
class Case:
    """In `goal`, `In` is the input, X the answer, and `{}` what the benchmark specializes for."""

    benchmark: str
    goal: str
    input: Callable[[int], str] = _letters
    rules: str = ""


LIFTED = """
lifted([], term(null, [])).
lifted([H|T], term(cons, [term(H, []), L])) :- lifted(T, L).
"""
CASES = [
    Case("regexp.r1", "generate({}, In, []), X = yes", lambda n: _letters(n - 3)[:-1] + ",a,a,b]"),
    Case("regexp.r2", "generate({}, In, []), X = yes", _pairs),
    Case("regexp.r3", "generate({}, In, []), X = yes"),
    Case("map.reduce", "map(reduce_add, In, X)", lambda n: _list([i, 2, 3] for i in range(n))),
    Case(
        "map.rev", "map(rev, In, Out), last(Out, X)", lambda n: _list([i, 2, 3] for i in range(n))
    ),
    Case("vanilla.doubleapp", "solve([doubleapp(In, In, In, Out)]), last(Out, X)"),
    Case(
        "liftsolve.app", "lifted(In, L), solve({}, [term(app, [L, L, _])]), X = yes", rules=LIFTED
    ),
    Case("imperative-solve", "power(1, In, [], X)", str),
    Case("ex_depth", "solve([app(In, In, Out)], 0, _), last(Out, X)"),
    Case("match.kmp", "match([a, a, b], In), X = yes"),
]


def _read(kb: KnowledgeBase, goal: str) -> list[object]:
    return [answer["X"] for answer in kb.query(goal)]


def _second_run(kb: KnowledgeBase, goal: str) -> float:
    """As in stock.pl, an untimed run warms the caches."""
    _read(kb, goal)
    return timed(partial(_read, kb, goal))()


def rows(folder: Path, dppd: Path) -> Iterator[Row]:
    found = []
    for case in CASES:
        description = (dppd / f"{case.benchmark}.bm").read_text(errors="replace")
        program = dppd / re.findall(r"orig_prog\('(.*?)'", description)[0]
        specified = re.findall(r"(?s)pd_query\(\[(.*?)\]\)\s*\.", description)[0]
        static = KnowledgeBase().parse(f"[{specified}]", "prolog")[0].args[0]  # type: ignore[index,union-attr]
        text = [program.read_text(errors="replace"), case.rules]
        text += [
            f"input({name}, {case.input(n)})." for name, n in (("small", SMALL), ("large", LARGE))
        ]
        text += [f"run(Size, X) :- input(Size, In), {case.goal.format(static)}.\n"]
        (path := folder / "interpreter.pl").write_text("\n".join(text))
        kb = KnowledgeBase(path)
        kb.compile(["run(small, X)"])
        kb.export(exported := folder / "exported.pl")
        goal = "run(large, X)"
        stock, compiled = Stock(path, [goal], folder), Stock(exported, [goal], folder)
        agree([_read(kb, goal)], [list(map(decode, row)) for row in stock.answers()])
        agree(compiled.answers(), stock.answers())
        ours = partial(_second_run, kb, goal)
        found.append(compare(f"`{case.benchmark}`", "stock SWI-Prolog", ours, stock.seconds, 3))
        yield found[-1]
        yield compare("  exported", "stock SWI-Prolog", compiled.seconds, stock.seconds, 3)
    yield mean_of(f"{len(found)} DPPD interpreters", found)
