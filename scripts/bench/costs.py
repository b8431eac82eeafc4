"""What compiling costs where it may not pay: other people's sentences and small programs."""

import json
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

from bench.timing import Row, agree, compare, mean_of, timed
from illocute import IllocuteError, KnowledgeBase, NotUnderstood
from illocute.listing import Listing
from illocute.terms import conjoin, parts

PASSES = 6
CALLS = 40


def _seconds(kb: KnowledgeBase, sentence: str) -> float:
    start = time.perf_counter()
    with suppress(NotUnderstood):
        kb.interpret(sentence)
    return time.perf_counter() - start


def sentences(_: Path, huric: Path) -> Iterator[Row]:
    """Each round has new knowledge bases, so that all of the compiling is timed."""
    texts = [json.loads(line)["text"] for line in huric.read_text().splitlines()]

    def round_(passes: int) -> list[float]:
        pair = [KnowledgeBase("robot", compile=each) for each in (True, False)]
        totals = dict.fromkeys(pair, 0.0)
        for kb in pair:
            kb.interpret("Stop.")
        for number, text in enumerate(texts * passes):
            for kb in pair[:: 1 if number % 2 else -1]:  # Whichever goes second finds warm caches.
                totals[kb] += _seconds(kb, text) / len(texts) / passes
        return list(totals.values())

    round_(1)
    for passes, work in ((1, "once"), (PASSES, f"{PASSES} times")):
        ours, theirs = map(list, zip(*(round_(passes) for _ in range(5)), strict=True))
        yield Row(f"HuRIC's sentences {work}, compiling on the fly", "search", ours, theirs)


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
            found.append(compare(f"`{path.stem}`", "search", ours, theirs, 41, warm_up=6))
    least = min(found, key=lambda row: median(row.ratios))
    yield Row(f"The least gain, {least.work}", least.against, least.ours, least.theirs)
    yield mean_of(f"{len(found)} DPPD programs on their own queries", found)
