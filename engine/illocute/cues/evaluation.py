"""How a model's acts compare with a table's."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from illocute.cues.course import Course

_CONFUSIONS_SHOWN = 5
_SHARES = (0.0, 0.25, 0.5, 0.75, 1.0)


@dataclass(frozen=True, slots=True)
class ActScore:
    """How often an act was the true one, was chosen, and was both."""

    act: str
    turns: int
    chosen: int
    right: int

    @property
    def precision(self) -> float:
        return self.right / self.chosen if self.chosen else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.turns if self.turns else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.turns + self.chosen)


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Scores by act and mistakes as (true act, chosen act, turns), the commonest first."""

    acts: tuple[ActScore, ...]
    confusions: tuple[tuple[str, str, int], ...]

    @classmethod
    def of(cls, true: Sequence[str], chosen: Sequence[str]) -> Evaluation:
        spelling = {act.casefold(): act for act in chosen}
        true = [spelling.get(act.casefold(), act) for act in true]
        pairs = Counter(zip(true, chosen, strict=True))
        turns, choices = Counter(true), Counter(chosen)
        acts = sorted(turns | choices, key=lambda act: (-turns[act], act))
        return cls(
            tuple(ActScore(act, turns[act], choices[act], pairs[act, act]) for act in acts),
            tuple((a, b, count) for (a, b), count in pairs.most_common() if a != b),
        )

    @property
    def turns(self) -> int:
        return sum(act.turns for act in self.acts)

    @property
    def accuracy(self) -> float:
        return sum(act.right for act in self.acts) / self.turns

    @property
    def baseline(self) -> float:
        """The accuracy of always choosing the table's commonest act."""
        return self.acts[0].turns / self.turns

    @property
    def macro_f1(self) -> float:
        return sum(act.f1 for act in self.acts) / len(self.acts)

    def __str__(self) -> str:
        width = max(3, *(len(act.act) for act in self.acts))
        lines = [
            f"{self.accuracy:.1%} of {self.turns:,} turns right, macro F1 {self.macro_f1:.2f} "
            f"(always {self.acts[0].act}: {self.baseline:.1%})",
            f"{'act':{width}}    turns  precision  recall",
            *(
                f"{act.act:{width}}  {act.turns:7,}  {act.precision:9.1%}  {act.recall:6.1%}"
                for act in self.acts
            ),
            *(
                f"{a} taken for {b}: {count:,}"
                for a, b, count in self.confusions[:_CONFUSIONS_SHOWN]
            ),
        ]
        return "\n".join(lines)


@dataclass(frozen=True, slots=True)
class Anticipation:
    """How early AIRBUS is right on a table. Every figure but `turns` is a share."""

    turns: int
    accuracy: dict[float, float]
    """By the share of the utterance that has been heard."""
    early: float
    """Turns where a reply could start before the last word."""
    early_accuracy: float
    """How often the act at that point was right."""
    repaired: float
    """Turns where some step called for repair."""
    repaired_accuracy: float

    @classmethod
    def of(cls, true: Sequence[str], courses: Iterable[Course]) -> Anticipation:
        right = dict.fromkeys(_SHARES, 0)
        early, repaired = [], []
        for act, course in zip(map(str.casefold, true), courses, strict=True):
            for share in _SHARES:
                right[share] += course.after(share).act.casefold() == act
            if (at := course.reply_at) is not None and at < course.words:
                early.append(course.steps[at].act.casefold() == act)
            if course.repairs:
                repaired.append(course.act.casefold() == act)
        turns = len(true)
        rates = [(len(hits) / turns, sum(hits) / max(1, len(hits))) for hits in (early, repaired)]
        return cls(turns, {share: n / turns for share, n in right.items()}, *rates[0], *rates[1])

    def __str__(self) -> str:
        return "\n".join(
            [
                f"{self.turns:,} turns",
                *(
                    f"{part:4.0%} heard: {right:6.1%} right"
                    for part, right in self.accuracy.items()
                ),
                f"reply before the last word: {self.early:.1%}, {self.early_accuracy:.1%} right",
                f"repair called for: {self.repaired:.1%}, {self.repaired_accuracy:.1%} right",
            ]
        )
