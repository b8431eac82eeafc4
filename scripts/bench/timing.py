"""Timing two sides in turn, so that both meet the same conditions."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean, median

ROUNDS = 7
type Side = Callable[[], float]
"""Does the work once, and returns the seconds that one unit of it took."""


@dataclass(frozen=True)
class Row:
    work: str
    against: str
    ours: list[float]
    theirs: list[float]

    @property
    def ratios(self) -> list[float]:
        return [theirs / ours for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    def __str__(self) -> str:
        ratio, low, high = median(self.ratios), min(self.ratios), max(self.ratios)
        times = f"{duration(median(self.ours))} | {duration(median(self.theirs))}"
        return f"| {self.work} | {self.against} | {times} | {ratio:.3g} ({low:.3g}–{high:.3g}) |"


def mean_of(work: str, rows: list[Row]) -> Row:
    """The geometric mean of some rows, round by round."""
    ours, theirs = zip(*((row.ours, row.theirs) for row in rows), strict=True)
    means = ([geometric_mean(each) for each in zip(*side, strict=True)] for side in (ours, theirs))
    return Row(f"**{work}, geometric mean**", rows[0].against, *means)


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def timed(work: Callable[[], object], units: int = 1) -> Side:
    def side() -> float:
        gc.collect()
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) / units

    return side


def compare(
    work: str, against: str, ours: Side, theirs: Side, rounds: int = ROUNDS, warm_up: int = 1
) -> Row:
    pairs = [(ours(), theirs()) for _ in range(warm_up + rounds)][warm_up:]
    return Row(work, against, [pair[0] for pair in pairs], [pair[1] for pair in pairs])


def agree(ours: object, theirs: object) -> None:
    if ours != theirs or not ours:
        raise SystemExit(f"the answers differ, or there are none:\n{ours!r:.500}\n{theirs!r:.500}")
