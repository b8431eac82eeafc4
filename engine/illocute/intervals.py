"""Dempster-Shafer intervals."""

from dataclasses import dataclass

from illocute.errors import IllocuteError


@dataclass(frozen=True, slots=True, order=True)
class Interval:
    """The mass that supports a claim, and the mass that does not contradict it."""

    belief: float
    plausibility: float

    def __post_init__(self) -> None:
        if not 0 <= self.belief <= self.plausibility <= 1:
            raise IllocuteError(
                f"[{self.belief}, {self.plausibility}] is not an interval: "
                "it needs 0 <= belief <= plausibility <= 1"
            )

    def __str__(self) -> str:
        return f"[{self.belief:.3g}, {self.plausibility:.3g}]"

    @property
    def centre(self) -> float:
        return (self.belief + self.plausibility) / 2

    @property
    def width(self) -> float:
        """The mass that is committed neither way."""
        return self.plausibility - self.belief

    def combine(self, other: Interval) -> Interval:
        """Dempster's rule, for two independent sources that speak about the same claim."""
        true = self.belief * other.plausibility + self.width * other.belief
        false = (1 - self.plausibility) * (1 - other.belief) + self.width * (1 - other.plausibility)
        unknown = self.width * other.width
        agreed = true + unknown + false
        if agreed == 0:
            raise IllocuteError(
                f"{self} and {other} are in total conflict, so Dempster's rule has no result"
            )
        return Interval(true / agreed, (true + unknown) / agreed)


CERTAIN = Interval(1.0, 1.0)
VACUOUS = Interval(0.0, 1.0)
