"""Inflected words and their lemmas. The dictionary takes 0.3 s to load, so it loads when asked."""

from collections.abc import Callable, Iterator
from functools import cache

lazy from simplemma.strategies import DictionaryLookupStrategy

_VOWELS = "aeiou"


@cache
def _dictionary() -> Callable[[str, str], str | None]:
    return DictionaryLookupStrategy().get_lemma


def lemma(word: str) -> str | None:
    """The dictionary's lemma, with a capital if it is a name; None if this is no English word."""
    return _dictionary()(word, "en")


def is_name(word: str) -> bool:
    return (lemma(word) or word).istitle()


def is_verb(word: str) -> bool:
    """Whether the dictionary conjugates this word."""
    return any(lemma(form) == word for end in ("ing", "ed") for form in _spellings(word, end))


def inflect(verb: str, ending: str) -> str:
    """The verb with "s", "ed" or "ing", as the dictionary spells it if it does."""
    forms = list(_spellings(verb, ending))
    return next((form for form in forms if lemma(form) == verb), forms[0])


def stems(word: str) -> Iterator[str]:
    """What a regular form might come from, for the verbs that only a lexicon knows."""
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending):
            cut = word.removesuffix(ending)
            guesses = (cut + "e", cut, cut[:-1], cut[:-1] + "y", cut[:-2] + "y")
            yield from (stem for stem in guesses if stem and word in _spellings(stem, ending))


def _spellings(stem: str, ending: str) -> Iterator[str]:
    """The likeliest spelling comes first."""
    if stem.endswith("y") and stem[-2:-1] not in _VOWELS and ending != "ing":
        yield stem[:-1] + ("ies" if ending == "s" else "ied")
    elif ending == "s":
        yield stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
    elif stem.endswith("e"):
        yield stem[:-1] + ending
        yield stem + ending
    else:
        closed = stem[-1] not in _VOWELS + "wxy" and stem[-2:-1] in _VOWELS
        short = closed and sum(letter in _VOWELS for letter in stem) == 1
        yield stem + stem[-1] * short + ending
        yield stem + stem[-1] * (not short) + ending
