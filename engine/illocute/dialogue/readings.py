"""What an utterance may mean."""

from illocute.answers import Answer
from illocute.dialogue.actions import Action, actions_of, force_of
from illocute.dialogue.vocabulary import Vocabulary
from illocute.errors import IllocuteError
from illocute.intervals import Interval
from illocute.norms import Norm
from illocute.proofs.proof import Proof
from illocute.terms import Atom, Compound, String, Term, parts, write
lazy from illocute.cues import Decision
lazy from illocute.dialogue.narration import story
lazy from illocute.proofs.html import answer_html

INTENT = "_Intent"


class Reading:
    """One thing that the speaker may have meant. Only the force "request" is to be acted on."""

    __slots__ = ("_answer", "_vocabulary", "intent", "interval", "utterance")

    def __init__(self, utterance: Term, answer: Answer, vocabulary: Vocabulary) -> None:
        self._answer = answer
        self._vocabulary = vocabulary
        self.utterance = utterance
        self.intent = answer[INTENT]
        self.interval = answer.interval

    @property
    def force(self) -> str:
        return force_of(self.intent, self._vocabulary)

    @property
    def actions(self) -> list[Action]:
        return actions_of(self.intent, self._vocabulary)

    @property
    def proof(self) -> Proof:
        return self._answer.proof

    @property
    def norm(self) -> Norm | None:
        """The norm that gave the interval, if one did."""
        return self._answer.norm

    @property
    def compiled(self) -> bool:
        return self._answer.compiled

    @property
    def goal(self) -> Term:
        return self._answer.goal

    @property
    def context(self) -> tuple[Term, ...]:
        return self._answer.context

    def story(self) -> list[str]:
        """The proof's main steps in English, as the hearer would tell them."""
        return story(self.proof, self.utterance, self._vocabulary)

    def why(self) -> str:
        """A short explanation: the story if there is one, and otherwise the top of the proof."""
        steps = self.story()
        if len(steps) < 2:
            return self._answer.why()
        lines = [f"{number:>2}. {step}" for number, step in enumerate(steps, 1)]
        return "\n".join([*lines, *filter(None, [self._answer.weighing()])])

    def __str__(self) -> str:
        return write(self.intent, spaced=True)

    def __repr__(self) -> str:
        return f"<Reading {self} {self.interval}>"

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, Reading)
        return same and (self.intent, self.interval) == (other.intent, other.interval)  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash((self.intent, self.interval))

    def _repr_html_(self) -> str:
        return answer_html(f"{self.force}: {self}", self.interval, self.proof)


class Guess(Reading):
    """The force that a cue model gives to a sentence outside the grammar. It has no actions."""

    __slots__ = ("_decision",)

    def __init__(
        self, text: str, parties: tuple[Term, Term], decision: Decision, vocabulary: Vocabulary
    ) -> None:
        forces = vocabulary.table("tag_force", 2)
        named = (str(entry.args[1]) for entry in forces if decision.act in parts(entry.args[0]))
        self._decision = decision
        self._vocabulary = vocabulary
        self.utterance = Compound("unparsed", (String(text),))
        self.intent = Compound(next(named, decision.act), (*parties, self.utterance))
        # The mass on the tags other than its nearest rival is left uncommitted.
        belief = decision.probability
        self.interval = Interval(belief, max(belief, 1 - decision.rival_probability))

    @property
    def actions(self) -> list[Action]:
        return []

    @property
    def proof(self) -> Proof:
        cues = (Compound("cue", (Atom(cue.name),)) for cue in self._decision.strongest)
        premises = tuple(Proof(cue, "fact") for cue in cues)
        return Proof(self.intent, "rule", premises, name="cue_model", interval=self.interval)

    @property
    def norm(self) -> None:
        return None

    @property
    def compiled(self) -> bool:
        return False

    @property
    def goal(self) -> Term:
        raise IllocuteError("a cue model's guess has no goal, so it cannot be judged")

    @property
    def context(self) -> tuple[Term, ...]:
        return ()

    def why(self) -> str:
        return str(self.proof)
