"""How often each method's interval holds the true rate, and how wide it is, by simulation."""

import argparse
import random
from collections.abc import Callable
from statistics import fmean

from illocute.intervals import Interval
from illocute.learning.estimators import confidence, sarathy
from illocute.norms import Counts

SIZES = (5, 37, 74, 150, 300, 1000)
RATES = (0.05, 0.3, 0.5, 0.7, 0.9)
YES, NO = Counts(yes=1), Counts(no=1)

METHODS: dict[str, Callable[[list[bool]], Interval]] = {
    "confidence": lambda rows: confidence(Counts(sum(rows), len(rows) - sum(rows))),
    "sarathy": lambda rows: sarathy(YES if row else NO for row in rows),
}


def simulate(method: str, size: int, rate: float, runs: int) -> list[Interval]:
    """The intervals of `runs` studies. Each method sees the same rows."""
    draw = random.Random(f"{size} {rate}").random
    return [METHODS[method]([draw() < rate for _ in range(size)]) for _ in range(runs)]


def held(intervals: list[Interval], rate: float) -> float:
    return fmean(interval.belief <= rate <= interval.plausibility for interval in intervals)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000)
    runs = parser.parse_args().runs
    print("| Method | Rows | Holds a rate of 0.7 | Holds, worst rate | Mean width | Widest |")
    print("| --- | --- | --- | --- | --- | --- |")
    for method in METHODS:
        for size in SIZES:
            studies = {rate: simulate(method, size, rate, runs) for rate in RATES}
            worst = min(held(intervals, rate) for rate, intervals in studies.items())
            widths = [interval.width for intervals in studies.values() for interval in intervals]
            print(
                f"| {method} | {size:,} | {held(studies[0.7], 0.7):.1%} | {worst:.1%} "
                f"| {fmean(widths):.3f} | {max(widths):.3f} |"
            )


if __name__ == "__main__":
    main()
