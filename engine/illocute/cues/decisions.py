"""What a cue model decided about one turn, and on what grounds."""

from dataclasses import dataclass

_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Cue:
    """Something true of a turn, and how far it moved the log odds of the act over its rival."""

    name: str
    weight: float

    def __str__(self) -> str:
        return f"{self.weight:+.2f} {self.name}"


@dataclass(frozen=True, slots=True)
class Decision:
    """The most probable act, the runner-up, and every cue, those most for the act first."""

    act: str
    probability: float
    rival: str
    rival_probability: float
    cues: tuple[Cue, ...]

    @property
    def strongest(self) -> tuple[Cue, ...]:
        """The few cues that weighed most, whether for or against."""
        heavy = sorted(self.cues, key=lambda cue: -abs(cue.weight))[:_SHOWN]
        return tuple(sorted(heavy, key=lambda cue: -cue.weight))

    def __str__(self) -> str:
        head = f"{self.act} {self.probability:.2f}, over {self.rival} {self.rival_probability:.2f}"
        return "\n".join([head, *(f"  {cue}" for cue in self.strongest)])
