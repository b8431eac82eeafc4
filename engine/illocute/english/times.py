"""When an action is to be done, and for how long: the roles for that, and their values."""

from collections.abc import Iterator
from datetime import datetime

from illocute.english import values
from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon
from illocute.english.parts import kinds
from illocute.english.syntax import Noun
from illocute.terms import Atom, Compound, List, Term

# The role of a point in time, and that of a length of time, after each preposition.
_ROLES = {
    "": ("time", "duration"),
    "for": ("time", "duration"),
    **dict.fromkeys(("at", "on", "in", "around", "about"), ("time", "time")),
    **dict.fromkeys(("by", "before", "within"), ("deadline", "deadline")),
    **dict.fromkeys(("until", "till"), ("until", "until")),
    "after": ("after", "time"),
}
ROLES = frozenset(role for pair in _ROLES.values() for role in pair)
_IDLE = frozenset({"plural", "the", "about", "another", "more", "sharp"})


def role(preposition: str, noun: Noun, lexicon: Lexicon) -> str:
    is_dated = any(word.text in ("next", "this", "last") for word in noun.before)
    is_length = "period" in kinds(noun, lexicon) and not is_dated
    return _ROLES.get(preposition, ("time", "time"))[is_length]


def postpones(adverb: Word, lexicon: Lexicon) -> bool:
    return adverb.kind == "time" and not lexicon.is_a(adverb.text, "immediate")


def is_settled(role: str, value: Term, lexicon: Lexicon) -> bool:
    """Whether the role says exactly when. "Later" and "yesterday" do not."""
    return iso(role, value, lexicon, datetime.now()) is not None


def iso(role: str, value: Term, lexicon: Lexicon, now: datetime) -> str | None:
    """The role's value in ISO 8601. It is empty for "now" or "again", and None if unsettled."""
    phrases = [p for p in _phrases(value) if not lexicon.is_a("_".join(p), "immediate")]
    if not phrases:
        return ""
    words = [word for phrase in phrases for word in phrase]
    if role == "duration" or (len(phrases) > 1 and values.duration(words)):
        phrases = [words]
    if any(lexicon.is_a("_".join(p), name) for p in phrases for name in ("bygone", "vague")):
        return None
    return values.duration(words) if role == "duration" else values.moment(phrases, now)


def _phrases(value: Term) -> Iterator[list[str]]:
    match value:
        case Compound("and", (first, second)):
            yield from _phrases(first)
            yield from _phrases(second)
        case Compound("np", (head, List() as modifiers)):
            said = [m for m in modifiers if getattr(m, "name", "") != "prep" and m not in _IDLE]
            yield [word for part in (*said, head) for word in _words(part)]
        case _:
            yield _words(value)


def _words(value: Term) -> list[str]:
    if not isinstance(value, Atom):
        return [str(value)]
    return [value.name] if values.kind(value) else value.name.split("_")
