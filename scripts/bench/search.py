"""Plain Prolog beside stock SWI-Prolog, which is timed from inside and compiles with -O."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.stock import Stock
from bench.timing import Row, agree, compare, timed
from illocute import KnowledgeBase

QUEENS, ZEBRA, CLOSURE = (
    Path(__file__).with_name(f"{name}.pl") for name in ("queens", "zebra", "closure")
)
RING = "path(X, Y) :- edge(X, Y).\npath(X, Z) :- path(X, Y), edge(Y, Z).\n" + "".join(
    f"edge({n}, {(n + 1) % 10_000}).\n" for n in range(10_000)
)


def rows(folder: Path) -> Iterator[Row]:
    (ring := folder / "ring.pl").write_text(RING)
    (tabled := folder / "tabled.pl").write_text(":- table path/2.\n" + RING)
    for work, ours, theirs, goal in (
        ("Nine queens", QUEENS, QUEENS, "queens(X)"),
        ("The zebra puzzle, 100 times", ZEBRA, ZEBRA, "zebra(X)"),
        ("Transitive closure, 90,000 pairs", CLOSURE, CLOSURE, "closure(X)"),
        ("Left recursion on a ring of 10,000", ring, tabled, "path(0, X)"),
    ):
        ask = partial(KnowledgeBase(ours, compile=False).query, goal)
        stock = Stock(theirs, [goal], folder)
        agree(sorted(str(answer["X"]) for answer in ask()), sorted(stock.answers()[0]))
        yield compare(work, "stock SWI-Prolog", timed(ask), stock.seconds, 5)
