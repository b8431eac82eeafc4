"""Whether to act on a reading, ask about it, refuse it, or admit to not understanding."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from illocute.dialogue.actions import INFELICITOUS, PARTIAL, REQUEST, Action, calls_of
from illocute.dialogue.details import Details, parties
from illocute.dialogue.interpreter import Interpreter, results
from illocute.dialogue.readings import Guess, Reading
from illocute.dialogue.vocabulary import Vocabulary
from illocute.terms import Compound
lazy from illocute.dialogue.narration import excuse, hearers_voice, paraphrase

THRESHOLD = 0.5
NOT_UNDERSTOOD = "Sorry, I did not understand that."
_MOST_RIVALS = 3


@dataclass(frozen=True, slots=True)
class Decision:
    """What to do about an utterance. Run `calls` in order, and say `text` if there is any.

    `readings` holds the one that was decided on, or the rivals that `text` asks about, or none.
    """

    kind: Literal["act", "ask", "refuse", "admit"]
    readings: tuple[Reading, ...] = ()
    text: str = ""
    calls: list[Action] = field(default_factory=list, hash=False)

    def __str__(self) -> str:
        return self.text or f"{self.kind}: {self.readings[0]}"


def decide(
    readings: Sequence[Reading], threshold: float, now: datetime | None, interpreter: Interpreter
) -> Decision:
    """A rival is a reading whose plausibility reaches the centre of the best one's interval."""
    possible = [reading for reading in readings if reading.interval.plausibility >= threshold]
    if not possible:
        return _among(readings, threshold, interpreter.vocabulary)
    best, *others = possible
    rivals = [other for other in others if other.interval.plausibility >= best.interval.centre]
    if rivals or best.interval.belief < threshold:
        return _which((best, *rivals), interpreter.vocabulary)
    force = best.force
    # The theory has checked a request that it proved, but not one that a norm gave.
    is_checked = force in (REQUEST, PARTIAL) and best.norm is None
    if not is_checked and not best.addressed and (reason := _hindrance(best, interpreter)):
        return Decision("refuse", (best,), reason)
    if force == PARTIAL or (force == INFELICITOUS and best.addressed):
        return Decision("ask", (best,), _about_the_rest(best, interpreter.vocabulary))
    if force != REQUEST or isinstance(best, Guess):
        return Decision("act", (best,))
    calls = calls_of(
        best.intent, parties(best.utterance), interpreter.vocabulary, now or datetime.now()
    )
    return Decision("act", (best,), calls=calls)


def _among(readings: Sequence[Reading], threshold: float, vocabulary: Vocabulary) -> Decision:
    """Rival parses may each fall short of the threshold, though one of them is surely right."""
    best: dict[object, Reading] = {}
    for reading in readings:
        best.setdefault(reading.utterance, reading)
    if len(best) > 1 and sum(each.interval.plausibility for each in best.values()) >= threshold:
        return _which(tuple(best.values()), vocabulary)
    return Decision("admit", text=NOT_UNDERSTOOD)


def _which(readings: tuple[Reading, ...], vocabulary: Vocabulary) -> Decision:
    asked = readings[:_MOST_RIVALS]
    writer = hearers_voice(asked[0].utterance, vocabulary)
    choices = (paraphrase(reading.intent, writer, vocabulary) for reading in asked)
    return Decision("ask", asked, f"Are you {', or '.join(choices)}?")


def _hindrance(reading: Reading, interpreter: Interpreter) -> str:
    """Why what was asked cannot or need not be done, if that is so."""
    details = Details(Compound("-", (reading.utterance, reading.intent)))
    for answer in interpreter.ask("hindered", details.outline, reading.context):
        vocabulary = interpreter.vocabulary
        hindrance = details.put_back(results(answer)[0])
        return excuse(hindrance, hearers_voice(reading.utterance, vocabulary), vocabulary)
    return ""


def _about_the_rest(reading: Reading, vocabulary: Vocabulary) -> str:
    if reading.addressed:
        return f"Are you speaking to me, or to {' '.join(reading.addressed)}?"
    gist = paraphrase(reading.intent, hearers_voice(reading.utterance, vocabulary), vocabulary)
    return f'You seem to be {gist}. What do you mean by "{" ".join(reading.unexplained)}"?'
