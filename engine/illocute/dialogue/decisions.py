"""Whether to act on a reading, ask which was meant, or admit to not understanding."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from illocute.dialogue.readings import Reading
from illocute.dialogue.vocabulary import Vocabulary
lazy from illocute.dialogue.narration import hearers_voice, paraphrase

_MOST_RIVALS = 3
NOT_UNDERSTOOD = "Sorry, I did not understand that."


@dataclass(frozen=True, slots=True)
class Decision:
    """`readings` holds the one to act on, or the rivals that `text` asks about, or none."""

    kind: Literal["act", "ask", "admit"]
    readings: tuple[Reading, ...] = ()
    text: str = ""

    def __str__(self) -> str:
        return self.text or f"{self.kind}: {self.readings[0]}"


def decide(readings: Sequence[Reading], threshold: float, vocabulary: Vocabulary) -> Decision:
    """A rival is a reading whose plausibility reaches the centre of the best one's interval."""
    possible = [reading for reading in readings if reading.interval.plausibility >= threshold]
    if not possible:
        return Decision("admit", text=NOT_UNDERSTOOD)
    best, *others = possible
    rivals = [other for other in others if other.interval.plausibility >= best.interval.centre]
    if not rivals and best.interval.belief >= threshold:
        return Decision("act", (best,))
    asked = (best, *rivals)[:_MOST_RIVALS]
    writer = hearers_voice(best.utterance, vocabulary)
    choices = (paraphrase(reading.intent, writer, vocabulary) for reading in asked)
    return Decision("ask", asked, f"Are you {', or '.join(choices)}?")
