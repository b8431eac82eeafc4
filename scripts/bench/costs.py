"""What compiling costs where it may not pay: other people's sentences and small programs."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from bench.timing import Row, agree, compare, mean_of, timed
from illocute import IllocuteError, KnowledgeBase, NotUnderstood
from illocute.listing import Listing
from illocute.terms import conjoin, parts

PASSES = 3
CALLS = 200


def _hear(kb: KnowledgeBase, sentences: list[str]) -> None:
    for sentence in sentences:
        with suppress(NotUnderstood):
            kb.interpret(sentence)


def sentences(_: Path, huric: Path) -> Iterator[Row]:
    """Each round has a new knowledge base, so that all of the compiling is timed."""
    texts = [json.loads(line)["text"] for line in huric.read_text().splitlines()]

    def fresh(passes: int, *, compile: bool) -> float:
        kb = KnowledgeBase("robot", compile=compile)
        kb.interpret("Stop.")
        return timed(partial(_hear, kb, texts * passes), len(texts) * passes)()

    for passes, work in ((1, "once"), (PASSES, f"{PASSES} times")):
        on, off = (partial(fresh, passes, compile=each) for each in (True, False))
        yield compare(f"HuRIC's sentences {work}, compiling on the fly", "search", on, off, 5)


def _ask(kb: KnowledgeBase, goals: list[str]) -> list[object]:
    return [kb.query(goal) for goal in goals]


def programs(_: Path, dppd: Path) -> Iterator[Row]:
    """Each DPPD benchmark's own queries, which are so small that the call is most of their time."""
    found = []
    for path in sorted(dppd.glob("*.bm")):
        text = path.read_text(errors="replace")
        with suppress(IllocuteError, IndexError):
            program = dppd / re.findall(r"orig_prog\('(.*?)'", text)[0]
            kb, plain = (KnowledgeBase(program, compile=c, time_limit=1) for c in (True, False))
            listed = re.findall(r"(?s)run_time_queries\((.*?\])\s*\)\s*\.", text)[0]
            goals = [str(conjoin(parts(each))) for each in parts(kb.parse(listed, "prolog"))]
            if not goals or any(call.callee.name == "print" for call in Listing(kb.reasoner).calls):
                continue
            expected = _ask(plain, goals)
            kb.compile(goals)
            agree(_ask(kb, goals), expected)
            repeats = max(1, min(CALLS, int(0.01 / timed(partial(_ask, plain, goals))())))
            ours, theirs = (
                timed(partial(_ask, k, goals * repeats), len(goals) * repeats) for k in (kb, plain)
            )
            found.append(compare(f"`{path.stem}`", "search", ours, theirs))
    least = min(found, key=lambda row: median(row.ratios))
    yield Row(f"The least gain, {least.work}", least.against, least.ours, least.theirs)
    yield mean_of(f"{len(found)} DPPD programs on their own queries", found)
