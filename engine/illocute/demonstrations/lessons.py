"""Learned clauses, and how smiles become their intervals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from illocute.demonstrations.episodes import Act, Episode
from illocute.learning.estimators import confidence
from illocute.norms import Counts
from illocute.notation import Frames, write_rule
from illocute.rules import Rule
from illocute.terms import Term, Var, term

type Tally = Counter[bool | None]
"""How often each verdict was given."""


@dataclass(frozen=True, slots=True)
class Lesson(Rule):
    """A rule or an association, with the verdicts behind its interval."""

    counts: Counts = field(default_factory=Counts)

    @property
    def text(self) -> str:
        """The clause with its interval, under a comment that proofs show."""
        return f"% demonstrated: {self.counts}\n{write_rule(self, 'prolog', Frames())}"


def verdict(episode: Episode, act: Act) -> bool | None:
    """Whether the act is what the teacher wanted, or None if the episode does not tell."""
    if episode.rewarded:
        return act == episode.rewarded
    return False if act in episode.corrected or act in episode.ignored else None


def weighed(head: Term, conditions: tuple[Term, ...], tally: Tally) -> Lesson:
    counts = Counts(tally[True], tally[False])
    return Lesson(head, conditions, confidence(counts), counts)


def imitation(episodes: Sequence[Episode]) -> list[Lesson]:
    """The rule to do as the teacher has just shown, if that has mostly earned a smile."""
    tally = Counter(verdict(episode, episode.shown) for episode in episodes if episode.shown)
    if tally[True] <= tally[False]:
        return []
    act = Var("Act")
    return [weighed(term("next_act", act), (term("shown", act),), tally)]
