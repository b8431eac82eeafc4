"""Long runs that check every answer and watch memory."""

import argparse
import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor

import psutil

from illocute import Interval, KnowledgeBase, term

THEORY = """
:- dynamic rain/1.
[0.6, 0.8] :: wet(X) :- damp(X).
damp(X) :- rain(X), \\+ covered(X).
reach(X, Y) :- link(X, Y).
reach(X, Z) :- reach(X, Y), link(Y, Z).
link(a, b). link(b, a).
"""


def megabytes() -> int:
    return int(psutil.Process().memory_info().rss) >> 20


def calls(count: int) -> None:
    """Each call has a context that no other has."""
    (kb := KnowledgeBase()).add(THEORY)
    start = time.monotonic()
    for number in range(count):
        (answer,) = kb.query("wet(X)", [term("rain", f"place {number}")])
        assert answer["X"] == f"place {number}"
        if (number + 1) % (count // 10) == 0:
            print(f"{number + 1:>9,} calls  {time.monotonic() - start:4.0f} s  {megabytes()} MiB")


def work(kb: KnowledgeBase, thread: int, deadline: float) -> int:
    """Each thread edits facts, rules and evidence of its own, so it knows every right answer."""
    draw, mine, source = random.Random(thread), f"own{thread}", f"thread {thread}"
    kb.add(f":- dynamic {mine}/1. liked{thread}(X) :- {mine}(X).")
    for turn in itertools.count():
        if time.monotonic() > deadline:
            return turn
        place, roll = f"p{thread}_{draw.randrange(50)}", draw.random()
        if roll < 0.6:
            (answer,) = kb.query(f"wet({place})", [f"rain({place})"])
            assert answer.interval == Interval(0.6, 0.8)
            assert roll > 0.05 or answer.proof.premises[0].goal == term("damp", place)
            assert kb.query(f"wet({place})") == []
        elif roll < 0.7:
            assert [answer["Y"] for answer in kb.query("reach(a, Y)")] == ["a", "b"]
        elif roll < 0.95:
            clause = f"{mine}({place})" if roll < 0.9 else f"damp({place}) :- link(a, b)"
            kb.add(clause)
            assert kb.query(f"liked{thread}({place}) ; damp({place})")
            kb.remove(clause)
            assert not kb.query(f"liked{thread}({place}) ; damp({place})")
        else:
            goal, context = f"liked{thread}({place})", [f"{mine}({place})"]
            kb.correct(kb.query(goal, context)[0], source=source)
            assert kb.query(goal, context)[0].interval.belief < 1
            kb.withdraw(source)
            assert kb.query(goal, context)[0].interval.belief == 1
    raise AssertionError("count() does not end")


def threads(seconds: float, *, quiet: bool = False) -> int:
    """Eight threads mix queries, edits and learning. Returns how many turns they took."""
    (kb := KnowledgeBase()).add(THEORY)
    start = time.monotonic()
    with ThreadPoolExecutor(8) as pool:
        running = [pool.submit(work, kb, thread, start + seconds) for thread in range(8)]
        for _ in range(0 if quiet else 10):
            time.sleep(seconds / 10)
            print(f"{time.monotonic() - start:4.0f} s  {megabytes()} MiB", flush=True)
        return sum(each.result() for each in running)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", choices=("calls", "threads"))
    parser.add_argument("--calls", type=int, default=1_000_000)
    parser.add_argument("--seconds", type=float, default=300)
    arguments = parser.parse_args()
    if arguments.run == "calls":
        calls(arguments.calls)
    else:
        print(f"{threads(arguments.seconds):,} turns, every answer right")


if __name__ == "__main__":
    main()
