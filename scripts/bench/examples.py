"""What compiling gains on the two examples in docs/rules.md."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from bench.plans import inside
from bench.timing import Row, agree, compare, timed
from illocute import KnowledgeBase

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
GOALS = {
    "benefits.pl": ("entitled(c1, housing)", ""),
    "faults.pl": ("suspect(van, no_start, Intent)", "seen(van, no_start)."),
}
CALLS = 2000


def rows(_: Path) -> Iterator[Row]:
    files = dict(re.findall(r'title="(.+)"\n(?s:(.*?))```', PAGE.read_text(encoding="utf-8")))
    for name, (goal, facts) in GOALS.items():
        kb, plain = KnowledgeBase(), KnowledgeBase(compile=False)
        for each in (kb, plain):
            each.add(files[name] + facts)
        kb.compile([goal])
        agree(kb.query(goal), plain.query(goal))
        goals = [goal] * CALLS
        group, search = inside("group", kb, goals), inside("search", kb, goals)
        yield compare(f"`{name}`, inside Prolog", "search", group, search, None)
        ours, theirs = (timed(partial(each.query_many, goals), CALLS) for each in (kb, plain))
        yield compare(f"`{name}`, through Python", "search", ours, theirs, None)
