"""What an utterance may mean."""

from collections.abc import Iterable

from illocute.answers import Answer, rounded
from illocute.dialogue.actions import (
    ASKING,
    PARTIAL,
    REQUEST,
    Action,
    actions_of,
    force_of,
)
from illocute.dialogue.details import noted, parties, sentences
from illocute.dialogue.vocabulary import Vocabulary
from illocute.errors import IllocuteError
from illocute.intervals import Interval
from illocute.norms import Norm
from illocute.proofs.proof import Proof
from illocute.terms import Atom, Compound, String, Term, parts, variables, write
lazy from illocute.cues import Decision
lazy from illocute.dialogue.narration import story
lazy from illocute.proofs.html import answer_html

INTENT = "_Intent"


class Reading:
    """One thing that the speaker may have meant.

    `utterance` is the literal form that it comes from, and `mass` the share of belief that the
    parses with this reading have. `interval` allows for that.
    """

    __slots__ = ("_answer", "_vocabulary", "intent", "interval", "mass", "utterance")

    def __init__(self, utterance: Term, answer: Answer, vocabulary: Vocabulary) -> None:
        self._answer = answer
        self._vocabulary = vocabulary
        self.utterance = utterance
        self.intent = answer[INTENT]
        self.interval = answer.interval
        self.mass = 1.0

    @property
    def force(self) -> str:
        """It is "request" only if every word is accounted for and no condition fails."""
        force = force_of(self.intent, self._vocabulary)
        return PARTIAL if force == REQUEST and self.unexplained else force

    @property
    def actions(self) -> list[Action]:
        return actions_of(self.intent, parties(self.utterance), self._vocabulary)

    @property
    def unexplained(self) -> tuple[str, ...]:
        """The words that bear on a request, and that its actions do not account for."""
        return self.addressed + self._noted("unexplained")

    @property
    def addressed(self) -> tuple[str, ...]:
        """What the speaker called the one who is asked, if that is not the hearer's name."""
        return self._noted("addressed")

    def _noted(self, name: str) -> tuple[str, ...]:
        forms, acts = list(sentences(self.utterance)), list(sentences(self.intent))
        if len(forms) != len(acts):
            acts = [self.intent] * len(forms)
        found = (
            words
            for form, act in zip(forms, acts, strict=True)
            if (words := noted(form, name)) and force_of(act, self._vocabulary) in ASKING
        )
        return tuple(word for words in dict.fromkeys(found) for word in words)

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
        lines = [f"{number:>2}. {step}" for number, step in enumerate(steps, 1)]
        lines = [*lines, self._answer.weighing()] if len(steps) > 1 else [self._answer.why()]
        if self.mass < 1:
            lines.append(
                f"The words may be read otherwise: this parse has a mass of {self.mass:.2g}."
            )
        if words := self.unexplained:
            lines.append(f'Nothing accounts for "{" ".join(words)}".')
        return "\n".join(filter(None, lines))

    def __str__(self) -> str:
        return write(self.intent, spaced=True)

    def __repr__(self) -> str:
        return f"<Reading {self} {self.interval}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Reading) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.intent, self.interval, self.unexplained

    def __reduce__(self) -> tuple[object, ...]:
        names = ("intent", "interval", "mass", "utterance", *_WORKED_OUT, *_PROVED)
        state = {name: getattr(self, name) for name in names}
        return _Sent, (state | {"_story": self.story(), "_why": self.why()},)

    def _repr_html_(self) -> str:
        return answer_html(f"{self.force}: {self}", self.interval, self.proof)


_WORKED_OUT = ("force", "actions", "addressed", "unexplained")
_PROVED = ("proof", "norm", "compiled", "goal", "context")


class _Sent(Reading):
    """A reading in another process. It holds all that its knowledge base would have told it."""

    __slots__ = ("_story", "_why", *_WORKED_OUT, *_PROVED)
    _story: list[str]
    _why: str

    def __init__(self, state: dict[str, object]) -> None:
        for name, value in state.items():
            setattr(self, name, value)

    def story(self) -> list[str]:
        return self._story

    def why(self) -> str:
        return self._why


def mixed(parses: Iterable[tuple[float, list[Reading]]]) -> list[Reading]:
    """The readings of rival parses as one list. Each sums mass times interval over the parses."""
    found: dict[object, list[tuple[float, Reading]]] = {}
    for mass, readings in parses:
        for reading in readings:
            share = 1.0 if _is_settled(reading) else mass
            found.setdefault((reading.intent, reading.unexplained), []).append((share, reading))
    for shares in found.values():
        first = shares[0][1]
        first.mass = min(1.0, round(sum(mass for mass, _ in shares), 12))
        first.interval = rounded(
            sum(mass * each.interval.belief for mass, each in shares),
            sum(mass * each.interval.plausibility for mass, each in shares),
        )
    merged = (shares[0][1] for shares in found.values())
    return sorted(merged, key=lambda each: (-each.interval.belief, -each.interval.plausibility))


def _is_settled(reading: Reading) -> bool:
    """Whether people have judged these very words, which leaves no doubt about their parse."""
    norm = reading.norm
    if norm is None or not norm.counts:
        return False
    said = parts(norm.head)[0]
    return {*variables(said)} <= {*parties(said)}


class Guess(Reading):
    """The force that a cue model gives to a sentence outside the grammar. It has no actions."""

    __slots__ = ("_decision", "force")

    def __init__(
        self, text: str, parties: tuple[Term, Term], decision: Decision, vocabulary: Vocabulary
    ) -> None:
        forces = vocabulary.table("tag_force", 2)
        named = (str(entry.args[1]) for entry in forces if decision.act in parts(entry.args[0]))
        self._decision = decision
        self.mass = 1.0
        self.utterance = Compound("unparsed", (String(text),))
        self.intent = Compound(next(named, decision.act), (*parties, self.utterance))
        self.force = force_of(self.intent, vocabulary)  # type: ignore[misc]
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

    def story(self) -> list[str]:
        return []

    def why(self) -> str:
        return str(self.proof)

    def __reduce__(self) -> tuple[object, ...]:
        return object.__new__, (Guess,), self.__getstate__()
