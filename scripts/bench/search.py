"""Plain Prolog beside stock SWI-Prolog, which is timed from inside and compiles with -O."""

import subprocess
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.timing import Row, agree, compare, timed
from illocute import KnowledgeBase

QUEENS, ZEBRA, CLOSURE = (
    Path(__file__).with_name(f"{name}.pl") for name in ("queens", "zebra", "closure")
)
RING = "path(X, Y) :- edge(X, Y).\npath(X, Z) :- path(X, Y), edge(Y, Z).\n" + "".join(
    f"edge({n}, {(n + 1) % 10_000}).\n" for n in range(10_000)
)


def _stock(path: Path, goal: str) -> tuple[float, list[str]]:
    """The seconds of a second run, with the tables of the first abolished, and its answers."""
    once = f"abolish_all_tables, get_time(T0), findall(X, {goal}, All), get_time(T1), T is T1 - T0"
    script = f"\\+ \\+ ({once}), {once}, forall(member(Line, [T|All]), writeln(Line))"
    command = ["swipl", "-O", "-g", script, "-t", "halt", str(path)]
    seconds, *answers = subprocess.check_output(command, text=True).split()
    return float(seconds), answers


def stock_seconds(path: Path, goal: str) -> float:
    return _stock(path, goal)[0]


def rows(folder: Path) -> Iterator[Row]:
    (ring := folder / "ring.pl").write_text(RING)
    (tabled := folder / "tabled.pl").write_text(":- table path/2.\n" + RING)
    for work, ours, theirs, goal, target in (
        ("Nine queens", QUEENS, QUEENS, "queens(X)", 1 / 1.2),
        ("The zebra puzzle, 100 times", ZEBRA, ZEBRA, "zebra(X)", 1 / 1.2),
        ("Transitive closure, 90,000 pairs", CLOSURE, CLOSURE, "closure(X)", 1 / 1.2),
        ("Left recursion on a ring of 10,000", ring, tabled, "path(0, X)", None),
    ):
        ask = partial(KnowledgeBase(ours).query, goal)
        agree(sorted(str(answer["X"]) for answer in ask()), sorted(_stock(theirs, goal)[1]))
        yield compare(
            work, "stock SWI-Prolog", timed(ask), partial(stock_seconds, theirs, goal), target
        )
