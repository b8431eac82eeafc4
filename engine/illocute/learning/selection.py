"""Which norms are justified enough to adopt."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal, get_args

from illocute.errors import IllocuteError
from illocute.intervals import Interval
from illocute.norms import Norm

type Method = Literal["confidence", "sarathy"]
type Measure = Literal["centre", "belief", "plausibility"]

METHODS: tuple[Method, ...] = get_args(Method.__value__)
MEASURES: dict[Measure, Callable[[Interval], float]] = {
    name: attrgetter(name) for name in get_args(Measure.__value__)
}


@dataclass(frozen=True, slots=True)
class Policy:
    """How evidence becomes intervals, and which of the norms are then selected."""

    method: Method = "confidence"
    threshold: float | None = None
    select: Measure = "centre"

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise IllocuteError(f"{self.method!r} is not a method: use {' or '.join(METHODS)}")
        if self.select not in tuple(MEASURES):
            raise IllocuteError(f"cannot select by {self.select!r}: use {', '.join(MEASURES)}")
        threshold: object = self.threshold
        if threshold is not None and not (
            isinstance(threshold, int | float) and 0 <= threshold <= 1
        ):
            raise IllocuteError(f"a threshold is a number from 0 to 1, not {threshold!r}")

    def selects(self, norm: Norm) -> bool:
        return self.threshold is None or MEASURES[self.select](norm.interval) > self.threshold
