"""One question about each row of a table, through `query_many`, beside stock SWI-Prolog."""

import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.stock import Stock
from bench.timing import Row, agree, compare, timed
from illocute import KnowledgeBase

ROWS = 50_000


def people() -> Iterator[str]:
    draw = random.Random(1)
    for number in range(ROWS):
        row = (
            *(f"p{number}", draw.randint(16, 90), draw.choice(("north", "south", "capital"))),
            *(draw.randrange(60_000), draw.randrange(80_000), draw.choice((0, 0, 1, 2, 3))),
            *(draw.choice(("rent", "own")), draw.choice(("employed", "unemployed", "student"))),
            *(draw.randrange(45), draw.choice((0, 0, 0, 1, 2, 3)), draw.randrange(30)),
            draw.choice(("no", "no", "no", "yes")),
        )
        yield f"person({', '.join(map(str, row))}).\n"


def rows(folder: Path) -> Iterator[Row]:
    text = Path(__file__).with_name("policy.pl").read_text() + "".join(people())
    (path := folder / "policy.pl").write_text(text)
    goals = [f"entitled(p{number}, X)" for number in range(ROWS)]
    kb, plain = KnowledgeBase(path), KnowledgeBase(path, compile=False)
    kb.compile(goals[:1])
    stock = Stock(path, goals, folder)
    found = [[str(answer["X"]) for answer in answers] for answers in kb.query_many(goals)]
    agree(found, stock.answers())
    ours, work = (
        timed(partial(kb.query_many, goals)),
        "A generated policy, `query_many` on 50,000 rows",
    )
    yield compare(work, "stock SWI-Prolog", ours, stock.seconds)
    yield compare(work, "search", ours, timed(partial(plain.query_many, goals)))
