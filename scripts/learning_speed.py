"""Time learning: beside ProbLog, on a million rows, while the theory changes, and by feedback."""

import argparse
import logging
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from illocute import KnowledgeBase

RATES = (0.1, 0.25, 0.4, 0.6, 0.75, 0.9)

type Example = tuple[int, str, bool]


def examples(count: int, things: int) -> list[Example]:
    """Judgements of `means(Thing, iK)`. Rule K proves it, and is right at the rate `RATES[K]`."""
    draw = random.Random(0)
    rules = [draw.randrange(len(RATES)) for _ in range(count)]
    return [(k, f"t{n % things}", draw.random() < RATES[k]) for n, k in enumerate(rules)]


def theory(things: int, prefix: str = "") -> str:
    rules = [f"{prefix}means(X, i{k}) :- thing(X)." for k in range(len(RATES))]
    return "\n".join(rules + [f"thing(t{n})." for n in range(things)])


def rows(judged: list[Example]) -> list[dict[str, object]]:
    return [{"goal": f"means({thing}, i{k})", "verdict": yes} for k, thing, yes in judged]


def by_illocute(judged: list[Example], things: int) -> tuple[float, list[float]]:
    evidence = rows(judged)
    with KnowledgeBase() as kb:
        start = time.perf_counter()
        kb.add(theory(things))
        norms = kb.learn(evidence)
        seconds = time.perf_counter() - start
    return seconds, [norm.counts.yes / norm.counts.total for norm in norms if norm.counts]


def by_problog(judged: list[Example], things: int) -> tuple[float, list[float]]:
    from problog import get_evaluatable
    from problog.learning.lfi import run_lfi
    from problog.logic import Term
    from problog.program import PrologString

    logging.disable()
    evidence = [[(Term("means", Term(thing), Term(f"i{k}")), yes)] for k, thing, yes in judged]
    start = time.perf_counter()
    # Its SDD back end reserves memory for each distinct example, and runs out.
    program = PrologString(theory(things, "t(0.5)::"))
    _, weights, *_ = run_lfi(program, evidence, knowledge=get_evaluatable("ddnnf"))
    return time.perf_counter() - start, weights


def spread(values: list[float], digits: int) -> str:
    return f"{median(values):,.{digits}f} ({min(values):,.{digits}f} to {max(values):,.{digits}f})"


def beside_problog(runs: int) -> None:
    """Both sides load the theory and learn. Imports and starting Prolog are not counted."""
    by_illocute(examples(60, 1), 1), by_problog(examples(60, 1), 1)
    print("| Things | Distinct goals | illocute, ms | ProbLog, ms | Ratio | Rates differ by |")
    for things in (1, 10, 1000):
        judged = examples(1000, things)
        pairs = [(by_illocute(judged, things), by_problog(judged, things)) for _ in range(runs)]
        (_, our_rates), (_, their_rates) = pairs[0]
        gap = max(abs(a - b) for a, b in zip(our_rates, their_rates, strict=True))
        print(
            f"| {things} | {len({example[:2] for example in judged})} "
            f"| {spread([1000 * ours[0] for ours, _ in pairs], 1)} "
            f"| {spread([1000 * theirs[0] for _, theirs in pairs], 0)} "
            f"| {spread([theirs[0] / ours[0] for ours, theirs in pairs], 0)} | {gap:.1g} |"
        )


def many_rows(_: int) -> None:
    """`illocute learn` from start to finish. The smaller file comes first, as peaks only rise."""
    draw = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "t.pl").write_text(theory(10))
        for count in (100_000, 1_000_000):
            with Path(folder, "e.tsv").open("w") as file:
                file.write("goal\tcontext\tverdict\n")
                for _ in range(count):
                    k, context = draw.randrange(len(RATES)), draw.choice(["day", "night"])
                    verdict = "yes" if draw.random() < RATES[k] else "no"
                    file.write(f"means(t{draw.randrange(10)}, i{k})\t{context}\t{verdict}\n")
            start = time.perf_counter()
            command = ["-m", "illocute", "learn", "-k", "t.pl", "e.tsv", "-o", "t.norms"]
            subprocess.run([sys.executable, *command], cwd=folder, check=True, capture_output=True)
            peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
            print(f"{count:,} rows: {time.perf_counter() - start:.1f} s, peak {peak:.0f} MiB")


def turns(_: int) -> None:
    """One change and one query, with 5,000 distinct goals judged and a store on disk."""
    with tempfile.TemporaryDirectory() as folder, KnowledgeBase(store=f"{folder}/s.db") as kb:
        kb.add(theory(5000))
        kb.learn(rows(examples(5000, 5000)))
        changes: dict[str, Callable[[int], object]] = {
            "nothing": lambda n: None,
            "a fact that no rule uses": lambda n: kb.add(f"seen(cup{n})."),
            "a fact that the rules use": lambda n: kb.add(f"thing(new{n})."),
            "a rule that no row calls": lambda n: kb.add(f"means(X, new{n}) :- seen(X)."),
            "a confirmation": lambda n: kb.confirm(kb.query(f"means(t{n}, i0)")[0]),
        }
        for name, change in changes.items():
            times = []
            for n in range(200):
                start = time.perf_counter()
                change(n)
                kb.query("means(t0, i0)")
                times.append(1000 * (time.perf_counter() - start))
            print(f"{name}: {median(times):.3f} ms a turn; the first took {times[0]:.1f} ms")


def confirmations(_: int) -> None:
    """`confirm` of one reading on `robot`, each time in a context that was never seen before."""
    kb, times = KnowledgeBase("robot"), []
    for turn in range(1, 30_001):
        reading = kb.interpret("Bring me the mug.", f"turn({turn})")[0]
        start = time.process_time()
        kb.confirm(reading)
        times.append(1000 * (time.process_time() - start))
        if turn in (300, 3000, 30_000):
            print(f"after {turn:,}: {median(times[-200:]):.2f} ms; the slowest {max(times):.0f} ms")


def main() -> None:
    trials = {
        "problog": beside_problog,
        "rows": many_rows,
        "turns": turns,
        "confirm": confirmations,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trial", choices=trials)
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    trials[arguments.trial](arguments.runs)


if __name__ == "__main__":
    main()
