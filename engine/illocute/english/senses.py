"""Chooses the sense of a verb that accounts for most of what follows it."""

from collections.abc import Iterator
from typing import NamedTuple

from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon, Sense, Slot, open_sense
from illocute.english.parts import Part, is_person, parts
from illocute.english.syntax import Phrase, Tail

_REQUIRED = frozenset({"action", "joint_action", "clause", "wish"})
_TAKES_AMOUNT = frozenset({"object", "next", "wish", "clause"})


class Fit(NamedTuple):
    """`filled` says which part each slot took."""

    sense: Sense
    parts: list[Part]
    filled: dict[Slot, int]


def best_fit(
    verb: str,
    phrases: tuple[Phrase, ...],
    tail: Tail | None,
    adverbs: list[Part],
    traits: set[str],
    lexicon: Lexicon,
) -> Fit:
    """`traits` are facts about the clause that a sense may need. A later sense wins a tie."""
    best, top, fallback = None, -1000, None
    for name, bonus, own, own_tail in _candidates(verb, phrases, tail, lexicon):
        found = parts(own, own_tail, lexicon) + adverbs
        if fallback is None or bonus > 1:
            fallback = (name, found)
        offered = traits.union(*(part.slots for part in found))
        for sense in lexicon.verbs.get(name, ()):
            if any(offered.isdisjoint(need) for need in sense.needs):
                continue
            if own_tail is not tail and ("whether",) not in sense.needs:
                continue
            fit = _fit(sense, found)
            score = _score(fit, verb, lexicon)
            if score is not None and score + bonus >= top:
                best, top = fit, score + bonus
    assert fallback is not None
    name, found = fallback
    # "Give up" is not a way of giving, even if the lexicon has no template for it.
    if best is None or (name in lexicon.verbs and not lexicon.verbs[name] and name != verb):
        return _fit(open_sense(name), found)
    return best


def _candidates(
    verb: str, phrases: tuple[Phrase, ...], tail: Tail | None, lexicon: Lexicon
) -> Iterator[tuple[str, int, tuple[Phrase, ...], Tail | None]]:
    """The verb alone and with each particle, and how much to prefer each."""
    yield verb, 0, phrases, tail
    has_object = any(word is None for word, _ in phrases)
    for index, (word, noun) in enumerate(phrases):
        if word is None or (noun and (has_object or index)):
            continue
        name = f"{verb}_{word.meaning}"
        unlisted = verb != "be" and word.kind == "way" and not noun and not lexicon.verbs.get(verb)
        if name in lexicon.verbs or unlisted:
            moved = (Phrase(None, noun),) if noun else ()
            yield name, 2, (*moved, *phrases[:index], *phrases[index + 1 :]), tail
    # "Check whether the light is on" is about the light, and its being on.
    if tail and tail.clause and (subject := tail.clause.subject):
        inner = tail.clause.verb
        if inner.word.meaning == "be" and not tail.clause.gap:
            about = (Phrase(None, subject),) * (subject.head.meaning != "there")
            yield verb, 1, (*about, *inner.phrases, *phrases), inner.tail


def _fit(sense: Sense, found: list[Part]) -> Fit:
    filled: dict[Slot, int] = {}
    free = list(range(len(found)))
    for slot in sense.slots:
        if slot in filled:
            continue
        for name in slot:
            # "Bring me the book on the table" already says where the book is to go.
            if name == "place" and "goal" in slot and _has_recipient(found, filled):
                continue
            for index in free:
                if name in found[index].slots or _is_amount(name, found, index, sense):
                    filled[slot] = index
                    free.remove(index)
                    break
            else:
                continue
            break
    return Fit(sense, found, filled)


def _is_amount(name: str, found: list[Part], index: int, sense: Sense) -> bool:
    """A template's only object may be a measure, as in "I need five minutes"."""
    is_alone = sense.template is not None and not any("object" in part.slots for part in found)
    return is_alone and "amount" in found[index].slots and name in _TAKES_AMOUNT


def _has_recipient(found: list[Part], filled: dict[Slot, int]) -> bool:
    return any("recipient" in slot and "for" not in found[at].slots for slot, at in filled.items())


def _score(fit: Fit, verb: str, lexicon: Lexicon) -> int | None:
    """None if the sense would lose a part that cannot describe a noun instead."""
    sense, found, filled = fit
    score = 3 * len(sense.needs)
    if sense.template is not None:
        for slot in sense.slots:
            if slot not in filled and slot[-1] in _REQUIRED:
                return None
            score -= 5 * (slot not in filled and slot[-1] in ("object", "next", "state", "place"))
    taken = filled.values()
    controlled = any(found[at].tail and found[at].tail.verb for at in taken)  # type: ignore[union-attr]
    for index, (slots, word, _, tail) in enumerate(found):
        if index in taken:
            if tail and _is_purpose(tail, found[index - 1], lexicon):
                score -= 20
        elif tail and not word:
            before = found[index - 1] if index else None
            if not _can_be_left(tail, before, verb, lexicon):
                return None
            score -= 10
        elif "object" in slots:
            if not controlled:
                return None
        elif not (word and word.type == ""):
            score -= 10
    return score


def _is_purpose(tail: Tail, before: Part, lexicon: Lexicon) -> bool:
    """The pen of "I need a pen to write" is not to do the writing."""
    noun = before.noun
    if tail.kind != "infinitive" or not tail.verb or not noun or is_person(noun, lexicon):
        return False
    definite = noun.owner or any(w.text == "the" or w.kind == "possessive" for w in noun.before)
    acts = any(word is None for word, _ in tail.verb.phrases)
    return tail.verb.word.meaning != "be" and (acts or not definite)


def _can_be_left(tail: Tail, before: Part | None, verb: str, lexicon: Lexicon) -> bool:
    if tail.kind == "infinitive" and before:
        controls = "object" in before.slots and "person" in before.slots
        return not controls and bool(before.noun or lexicon.is_a(verb, "motion"))
    return tail.kind in ("gerund", "participle") and before is not None and bool(before.noun)


def adverb_part(word: Word) -> Part:
    return Part((word.kind,), word)
