"""Many facts in, and many answers out, beside pyswip."""

from collections.abc import Iterator
from pathlib import Path

from bench.timing import Row, agree, compare, timed
from illocute import KnowledgeBase

COUNT = 100_000
ROWS = [(f"n{number}", number) for number in range(COUNT)]


def rows(_: Path) -> Iterator[Row]:
    from pyswip import Prolog

    text = "".join(f"size({name}, {size}).\n" for name, size in ROWS)

    def assert_each() -> float:
        list(Prolog.query("retractall(size(_, _))"))
        return timed(lambda: [Prolog.assertz(f"size({name}, {size})") for name, size in ROWS])()

    def from_text() -> float:
        kb = KnowledgeBase()
        return timed(lambda: kb.add(text))()

    def from_rows() -> float:
        kb = KnowledgeBase()
        return timed(lambda: kb.add_facts("size", ROWS))()

    yield compare("Loading 100,000 facts from text", "pyswip", from_text, assert_each, 3)
    yield compare("Loading 100,000 facts from rows", "pyswip", from_rows, assert_each, 3)

    (kb := KnowledgeBase()).add(text)

    def ours() -> list[tuple[object, object]]:
        return [(answer["N"], answer["S"]) for answer in kb.query("size(N, S)")]

    def theirs() -> list[tuple[object, object]]:
        return [(found["N"], found["S"]) for found in Prolog.query("size(N, S)")]

    agree(ours(), theirs())
    yield compare("Reading 100,000 answers", "pyswip", timed(ours), timed(theirs), 3)
