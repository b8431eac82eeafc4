"""Intents and proofs in English, from the tables `paraphrased/2` and `gloss/2`."""

from collections.abc import Callable

from illocute.dialogue.details import parties
from illocute.dialogue.vocabulary import Vocabulary
from illocute.english.writing import FIRST, SECOND, Person, Writer, sentence
from illocute.norms import match
from illocute.proofs.proof import Proof
from illocute.terms import Atom, Compound, String, Term, parts, substitute, write


def hearers_voice(utterance: Term, vocabulary: Vocabulary) -> Writer:
    """A writer for what the hearer says back."""
    speaker, hearer = parties(utterance)
    return Writer(vocabulary.lexicon, {speaker: SECOND, hearer: FIRST})


def paraphrase(intent: Term, writer: Writer, vocabulary: Vocabulary) -> str:
    """What the speaker is doing: "asking me to pass the salt"."""
    found = vocabulary.look_up("paraphrased", 2, intent)
    return _told(found[0], writer, vocabulary) if found else f"meaning {write(intent, spaced=True)}"


def excuse(hindrance: Term, writer: Writer, vocabulary: Vocabulary) -> str:
    """Why the hearer does not act: "The door is already open"."""
    found = vocabulary.look_up("excused", 2, hindrance)
    return sentence(_told(found[0], writer, vocabulary) if found else write(hindrance, spaced=True))


def story(proof: Proof, utterance: Term, vocabulary: Vocabulary) -> list[str]:
    speaker, hearer = parties(utterance)
    name = "the speaker" if speaker == "speaker" else str(speaker).title()
    writer = Writer(vocabulary.lexicon, {speaker: Person(name, name, f"{name}'s"), hearer: FIRST})
    steps = list(proof.steps())
    told: dict[str, None] = {}
    for entry in vocabulary.table("gloss", 2):
        for step in list(steps):
            if (bindings := match(entry.args[0], step.goal)) is not None:
                steps.remove(step)
                words = _told(substitute(entry.args[1], bindings), writer, vocabulary)
                told[sentence(words)] = None
    return list(told)


def _told(pieces: Term, writer: Writer, vocabulary: Vocabulary) -> str:
    ways: dict[str, Callable[[Term], str]] = {
        "name": writer.noun,
        "clause": writer.clause,
        "question": writer.question,
        "deed": writer.deed,
        "doing": lambda action: writer.deed(action, "ing"),
        "word": lambda word: str(word).replace("_", " "),
        "intent": lambda intent: paraphrase(intent, writer, vocabulary),
    }

    def told(piece: Term) -> str:
        match piece:
            case String(text):
                return text
            case Compound(way, (value,)) if way in ways:
                return ways[way](value)
        return piece.name if isinstance(piece, Atom) else write(piece, spaced=True)

    return " ".join(map(told, parts(pieces)))
