"""Passing over words that the speaker gave up."""

from collections.abc import Iterator

from illocute.english import inflection, values
from illocute.english.choices import Choice
from illocute.english.lexicon import Lexicon, Words
from illocute.english.tokens import MARKS
from illocute.english.values import Token

_LONGEST_FALSE_START = 5


def broken_off(word: str, following: str, lexicon: Lexicon) -> Iterator[Choice]:
    """Half a word, given up for the whole or for another: "mo move", "fif ninety"."""
    is_number = values.kind(following) == "number"
    is_side = "direction" in lexicon.nouns.get(following, ())
    is_stammer = word[0] in "lrn" and len(set(word)) == 1
    if (is_number and values.starts_numeral(word)) or (is_stammer and (is_side or is_number)):
        yield Choice(0, ())
    elif following.startswith(word):
        yield Choice(0 if len(word) < 3 or not inflection.lemma(word) else 3, ())


def without_false_starts(tokens: list[Token], lexicon: Lexicon) -> list[Token]:
    """Drop words that are said twice, or left unfinished and begun again: "take a take the mug"."""
    words = tuple(token.text for token in tokens)
    if len(set(words)) == len(words):
        return tokens
    kept, at = [], 0
    while at < len(words):
        soon = words[at + 1 : at + 1 + _LONGEST_FALSE_START]
        again = at + 1 + soon.index(words[at]) if words[at] in soon else 0
        if again and _is_given_up(words[at:again], words[again:], lexicon):
            at = again
        else:
            kept.append(tokens[at])
            at += 1
    return kept


def _is_given_up(start: Words, rest: Words, lexicon: Lexicon) -> bool:
    said = start[:-1] if start[-1] == "," else start
    if not said or not MARKS.isdisjoint(said) or "not" in said or values.kind(said[0]):
        return False
    is_verb = said[0] in lexicon.verbs and said[0] not in lexicon.nouns
    if said == rest[: len(said)]:
        return len(said) > 1 or is_verb
    last = lexicon.classes.get(said[-1], {})
    lacks_noun = ("article" in last or "possessive" in last) and "pronoun" not in last
    lacks_object = lexicon.is_a(said[0], "modal") and len(said) == 3 and said[-1] in lexicon.verbs
    return lacks_object or (lacks_noun and is_verb and len(said) < 4)
