"""Timing two sides in turn, so that both meet the same conditions."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

ROUNDS = 7
_WARM_UP = 4  # illocute compiles a goal's shape on its fourth call.
type Side = Callable[[], float]
"""Does the work once, and returns the seconds that one unit of it took."""


@dataclass(frozen=True)
class Row:
    """A `target` is the least speed-up wanted. "At most 1.25 times the cost" is 1 / 1.25."""

    work: str
    against: str
    ours: list[float]
    theirs: list[float]
    target: float | None

    @property
    def ratios(self) -> list[float]:
        return [theirs / ours for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    def __str__(self) -> str:
        ratio, low, high = median(self.ratios), min(self.ratios), max(self.ratios)
        verdict = (
            f"{self.target:.3g}, {'met' if ratio >= self.target else 'missed'}"
            if self.target
            else ""
        )
        times = f"{duration(median(self.ours))} | {duration(median(self.theirs))}"
        spread = f"{ratio:.3g} ({low:.3g}–{high:.3g})"
        return f"| {self.work} | {self.against} | {times} | {spread} | {verdict} |"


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


def compare(work: str, against: str, ours: Side, theirs: Side, target: float | None) -> Row:
    pairs = [(ours(), theirs()) for _ in range(_WARM_UP + ROUNDS)][_WARM_UP:]
    return Row(work, against, [pair[0] for pair in pairs], [pair[1] for pair in pairs], target)


def agree(ours: object, theirs: object) -> None:
    if ours != theirs or not ours:
        raise SystemExit(f"the answers differ, or there are none:\n{ours!r:.500}\n{theirs!r:.500}")
