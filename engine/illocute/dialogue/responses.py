"""What the hearer can say about an utterance: helpful facts, and which felicity conditions fail."""

from dataclasses import dataclass

from illocute.answers import Answer
from illocute.contexts import Context
from illocute.dialogue.interpreter import Interpreter, results
from illocute.terms import Term, write
lazy from illocute.dialogue.narration import hearers_voice
lazy from illocute.english.writing import sentence


@dataclass(frozen=True, slots=True)
class Reply:
    """One fact to tell the speaker. `answer` has its interval and its proof."""

    fact: Term
    text: str
    answer: Answer

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Condition:
    """A felicity condition of an act. `reason` is what makes it fail, or None if it holds."""

    act: Term
    kind: str
    proposition: Term
    reason: Term | None

    @property
    def holds(self) -> bool:
        return self.reason is None

    def __str__(self) -> str:
        kind, force = self.kind.replace("_", " "), getattr(self.act, "name", "act")
        condition = f"the {force}'s {kind} condition {write(self.proposition, spaced=True)}"
        if self.reason is None:
            return f"{condition} holds"
        return f"{condition} fails, since {write(self.reason, spaced=True)}"


def replies(utterance: Term, context: Context, interpreter: Interpreter) -> list[Reply]:
    answers = interpreter.ask("reply", utterance, context)
    if not answers:
        return []
    writer = hearers_voice(utterance, interpreter.vocabulary)
    facts = (results(answer)[0] for answer in answers)
    return [
        Reply(fact, sentence(writer.clause(fact)), answer)
        for fact, answer in zip(facts, answers, strict=True)
    ]


def conditions(subject: Term, context: Context, interpreter: Interpreter) -> list[Condition]:
    """Those of an act, or of each act that an utterance attempts."""
    found: dict[tuple[Term, ...], Condition] = {}
    for answer in interpreter.ask("appraised", subject, context, 4):
        act, kind, proposition, verdict = results(answer)
        reason = None if verdict == "holds" else getattr(verdict, "args", (None,))[0]
        found.setdefault((act, kind, proposition), Condition(act, str(kind), proposition, reason))
    return list(found.values())
