"""What a listener believed after each word of one utterance."""

import math
from dataclasses import dataclass

from illocute.files import PathLike
lazy from illocute.cues.plot import plot_course


@dataclass(frozen=True, slots=True)
class Step:
    """The listener's state after one word. Entropy and divergence are in bits."""

    word: str
    probabilities: dict[str, float]
    act: str
    """The most probable one."""
    entropy: float
    divergence: float
    """Kullback-Leibler, of this step's distribution from the one before."""
    convention: str | None
    """The entry that was averaged in, if there was one."""
    can_reply: bool
    needs_repair: bool


@dataclass(frozen=True, slots=True)
class Course:
    """`steps[n]` is the state after n words; a last step follows if the ending is a signal."""

    steps: tuple[Step, ...]
    words: int
    reply_below: float
    repair_above: float

    @property
    def act(self) -> str:
        return self.steps[-1].act

    @property
    def reply_at(self) -> int | None:
        """The first step at which the entropy was low enough to start planning a reply."""
        return next((at for at, step in enumerate(self.steps) if step.can_reply), None)

    @property
    def repairs(self) -> tuple[int, ...]:
        """The steps that overturned so much that the listener should check what was meant."""
        return tuple(at for at, step in enumerate(self.steps) if step.needs_repair)

    def after(self, share: float) -> Step:
        """The state once at most this share of the words was heard; at 1, the ending too."""
        return self.steps[-1 if share >= 1 else math.floor(max(0, share) * self.words + 1e-9)]

    def plot(self, path: PathLike) -> None:
        """Draw the course to a .png, .svg or .pdf file."""
        plot_course(self, path)

    def __str__(self) -> str:
        words = max(len(step.word) for step in self.steps)
        acts = max(3, *(len(step.act) for step in self.steps))
        lines = [f"{'word':{words}}  {'act':{acts}}     p  entropy  divergence"]
        reply_at = self.reply_at
        for at, step in enumerate(self.steps):
            notes = ["reply"] * (at == reply_at) + ["repair"] * step.needs_repair
            lines.append(
                f"{step.word:{words}}  {step.act:{acts}}  {step.probabilities[step.act]:.2f}  "
                f"{step.entropy:7.2f}  {step.divergence:10.2f}  {', '.join(notes)}".rstrip()
            )
        return "\n".join(lines)
