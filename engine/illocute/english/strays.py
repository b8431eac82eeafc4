"""Which of a verb's parts its term may not do justice to. A request with any is only partial."""

from collections.abc import Iterator

from illocute.english import times
from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon
from illocute.english.parts import Part, is_person, kinds
from illocute.english.senses import Fit
from illocute.english.syntax import Node, Noun, Tail
from illocute.terms import Term

# Any action may have these roles. A frame has no others but its own.
_GENERAL = frozenset({"beneficiary", "manner", "speed", "degree"})
_TAKING_CLAUSES = ("clausal", "causative", "reporting", "keeping")


def misfits(fit: Fit, verb: Word, subject: Noun, lexicon: Lexicon) -> Iterator[Node]:
    """An action needs its object, and one that can be acted on: not "a nap", or "yourself"."""
    sense, parts, filled = fit
    needs_one = ("object",) in sense.slots and not sense.is_open
    if needs_one and not any(_is_object(parts[index]) for index in filled.values()):
        yield verb
    for slot, index in filled.items():
        _, _, noun, tail = parts[index]
        if tail and sense.is_open and not _takes(verb.meaning, tail, lexicon):
            yield tail
        if noun is None:
            continue
        head = noun.head
        is_own = head.meaning == subject.head.meaning == "hearer"
        is_subject = head.kind == "subject" and not lexicon.is_a(head.text, "particle")
        is_unreal = "abstract" in kinds(noun, lexicon)
        # "Cut my finger" is news.
        is_unreal |= "body" in kinds(noun, lexicon) and ("past", verb.text) in lexicon.forms(
            verb.text
        )
        is_unreal |= sense.is_open and verb.meaning in ("go", "come")
        if slot[0] in ("object", "clause") and (is_own or is_subject or is_unreal):
            yield noun
        # "Turn left 45" and "move back three" do not say of what.
        is_number = any(word.kind == "number" for word in (*noun.before, head))
        is_moved = head.kind == "number" and lexicon.is_a(verb.meaning, "motion")
        if is_moved or (is_number and slot[0] == "direction"):
            yield noun
        if slot[0] == "indirect" and head.type == "NOUN" and not is_person(noun, lexicon):
            yield noun


def _takes(verb: str, tail: Tail, lexicon: Lexicon) -> bool:
    """Few verbs take a clause, so after any other it is likelier to be a sentence of its own."""
    if tail.kind not in ("clause", "participle", "quotation"):
        return True
    classes = lexicon.classes.get(verb, {})
    return "supposing" not in classes and not classes.keys().isdisjoint(_TAKING_CLAUSES)


def _is_object(part: Part) -> bool:
    is_sought = part.slots[0] == "for" and "recipient" not in part.slots
    return is_sought or "object" in part.slots or "amount" in part.slots


def is_further_role(label: str, value: Term, part: Part, fit: Fit, lexicon: Lexicon) -> bool:
    """Whether a part that no slot took makes sense as one more role of the action."""
    sense, word = fit.sense, part.word
    if label in sense.roles and sense.slots[sense.roles.index(label)] in fit.filled:
        return False
    if word and word.type == "WH":
        return True
    if label in times.ROLES:
        return times.is_settled(label, value, lexicon)
    if label in _GENERAL:
        return part.noun is None or label != "beneficiary" or is_person(part.noun, lexicon)
    if label == "object" or (sense.roles and not sense.is_open):
        return False
    if word is None:
        return True
    if part.noun or part.tail:
        is_preposition = word.type != "FRONTED" or lexicon.is_a(word.text, "preposition")
        return is_preposition and word.kind not in ("time", "condition")
    if word.kind == "state":  # "Paint it red", but not "get well".
        return sense.is_open and ("object",) in fit.filled
    return lexicon.is_a(word.text, "particle")


def may_follow(word: Word, noun: Noun | None, verb: str, lexicon: Lexicon) -> bool:
    """Whether a word describes the noun before it: "something cold", but not "leave it open"."""
    if noun is None or word.kind == "place" or word.text.endswith("ahead"):
        return True
    return lexicon.is_a(verb, "state") or noun.head.text.endswith("thing")
