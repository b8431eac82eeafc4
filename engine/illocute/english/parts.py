"""What follows a verb, as parts that the slots of its senses can take."""

from typing import NamedTuple

from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon
from illocute.english.syntax import Clause, Noun, Phrase, Tail, Verb

# Kinds of noun that say what their phrase is for, whatever the preposition.
_MEASURES = ("time", "angle", "distance", "direction")
_PARTICLE_SLOTS = {"place": ("goal", "place"), "way": ("direction", "state", "way")}
_TAIL_SLOTS = {
    **dict.fromkeys(("base", "infinitive", "gerund"), ("action", "joint_action", "clause", "wish")),
    **dict.fromkeys(("participle", "clause", "quotation"), ("clause", "wish")),
}


class Part(NamedTuple):
    """`slots` names each slot that may take it, the most fitting first."""

    slots: tuple[str, ...]
    word: Word | None = None
    noun: Noun | None = None
    tail: Tail | None = None


def kinds(noun: Noun, lexicon: Lexicon) -> tuple[str, ...]:
    """The noun's kinds in the lexicon. An unlisted word with no determiner may be anyone's name."""
    text = noun.head.text
    if noun.head.kind in ("clock", "date"):
        return ("time",)
    if noun.joined and (text in lexicon.adjectives or lexicon.is_a(text, "heading")):
        return kinds(noun.joined[1], lexicon)  # "The left and right windows."
    if (listed := lexicon.nouns.get(text)) is None and noun.head.type == "NOUN":
        listed = lexicon.nouns.get(singular := lexicon.singular(text))
        is_bare = not noun.before and not noun.owner and noun.head.kind != "number"
        if listed is None and is_bare and (singular == text or noun.head.kind == "address"):
            return ("name",)
    return listed or ()


def is_person(noun: Noun, lexicon: Lexicon) -> bool:
    found = kinds(noun, lexicon)
    return "person" in found or "name" in found


def measure(noun: Noun | None, lexicon: Lexicon) -> str:
    """What "three feet", "an hour" or "next Friday" gives: a distance, an angle or a time."""
    if noun is None or noun.after or noun.owner or noun.head.type != "NOUN":
        return ""
    found = kinds(noun, lexicon)
    said = {word.text for word in noun.before}
    if "time" in found:
        return "time" * ("the" not in said and noun.head.text != "time")
    is_counted = said and "the" not in said and all(w.kind != "possessive" for w in noun.before)
    return next((kind for kind in ("distance", "angle") if kind in found and is_counted), "")


def parts(phrases: tuple[Phrase, ...], tail: Tail | None, lexicon: Lexicon) -> list[Part]:
    found: list[Part] = []
    sizes = ["" if word else measure(noun, lexicon) for word, noun in phrases]
    objects = sum(word is None for word, _ in phrases) - sum(map(bool, sizes))
    for (word, noun), size in zip(phrases, sizes, strict=True):
        if noun is None:
            assert word is not None
            found.append(Part((word.text, *_PARTICLE_SLOTS.get(word.kind, (word.kind,))), word))
        elif word is not None:
            found.append(Part(_prepositional(word, noun, lexicon), word, noun))
        elif size:
            found.append(Part((size, "amount"), None, noun))
        elif objects := objects - 1:
            found.append(Part(("indirect", "recipient", "addressee", "next"), None, noun))
        else:
            slots = ("object", "next", *kinds(noun, lexicon))
            slots += ("addressee",) * is_person(noun, lexicon)
            found.append(Part(slots if tail else (*slots, "clause", "wish"), None, noun))
    if tail and tail.word:
        found.append(Part((tail.word.text,), tail.word, None, tail))
    elif tail:
        found.append(Part((tail.kind, "tail", *_TAIL_SLOTS[tail.kind]), tail=tail))
    return found


def _prepositional(word: Word, noun: Noun, lexicon: Lexicon) -> tuple[str, ...]:
    found = kinds(noun, lexicon)
    for kind in _MEASURES:
        # "To 20 degrees" is a level, and no turn.
        is_level = kind in ("angle", "distance") and word.kind in ("goal", "place", "source")
        if kind in found and not noun.after and word.kind != "except" and not is_level:
            return (kind, word.kind) if kind == "direction" else (kind,)
    slots = (word.text, word.kind, "next", *("place",) * (word.kind == "side"))
    if word.text in ("to", "for") and ("person" in found or "name" in found):
        return (*slots, "recipient", "addressee")
    return slots


def regrouped(verb: Verb, lexicon: Lexicon) -> tuple[tuple[Phrase, ...], Tail | None]:
    """The verb's phrases and tail, once what the grammar grouped too eagerly is undone."""
    phrases: list[Phrase] = []
    for phrase in verb.phrases:
        word, noun = phrase
        # In "bring back the cup", "back" is no preposition.
        if word and noun and word.type == "PREPOSITION":
            classes = lexicon.classes[word.text]
            is_route = not {"room", "portal"}.isdisjoint(kinds(noun, lexicon))
            if word.kind == "way" and is_route and lexicon.is_a(verb.word.meaning, "motion"):
                phrase = Phrase(word._replace(kind="path"), noun)  # "Go down the hall."
            elif "preposition" not in classes and "partitive" not in classes:
                phrases += [Phrase(word._replace(type="PARTICLE")), Phrase(None, noun)]
                continue
        phrases.append(phrase)
    tail = verb.tail
    word = phrases[-1].word if phrases and not phrases[-1].noun else None
    is_stranded = word and lexicon.classes.get(word.text, {}).keys() == {"preposition"}
    if is_stranded and tail and tail.kind == "gerund":  # "Go there by crossing the hall."
        return tuple(phrases[:-1]), tail._replace(kind="phrase", word=word)
    if not phrases or (noun := phrases[-1].noun) is None:
        return tuple(phrases), tail
    if tail and tail.verb and tail.kind in ("gerund", "participle") and noun.head.type == "NOUN":
        classes = lexicon.classes.get(verb.word.meaning, {})
        if {"causative", "clausal", "state"}.isdisjoint(classes):
            noun, tail = noun._replace(after=(*noun.after, Clause(None, tail.verb))), None
    if noun.after and isinstance(relative := noun.after[-1], Clause):
        kept, returned = _split_relative(relative.verb, lexicon)
        relative = relative._replace(verb=relative.verb._replace(phrases=kept))
        phrases[-1] = phrases[-1]._replace(noun=noun._replace(after=(*noun.after[:-1], relative)))
        phrases += returned
    return tuple(phrases), tail


def _split_relative(verb: Verb, lexicon: Lexicon) -> tuple[tuple[Phrase, ...], tuple[Phrase, ...]]:
    """In "take the cup that is on the tray to the sink", the sink is the main verb's."""
    if not verb.tail and not lexicon.is_a(verb.word.meaning, "motion"):
        for index, (word, _) in enumerate(verb.phrases[1:], 1):
            if word and (verb.word.meaning == "be" or word.kind in ("goal", "state")):
                return verb.phrases[:index], verb.phrases[index:]
    return verb.phrases, ()
