"""Noun phrases to terms: a bare head, or `np(Head, Modifiers)`."""

from collections.abc import Sequence

from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon
from illocute.english.syntax import Clause, Noun
from illocute.terms import Atom, Compound, List, Term

SPEAKER = Noun(Word("PRONOUN", "i", "speaker"))
HEARER = Noun(Word("PRONOUN", "you", "hearer"))
NOBODY = Noun(Word("PRONOUN", "", "unknown"))
IT = Atom("it")

_PLURAL = Atom("plural")


def is_negative(noun: Noun, lexicon: Lexicon) -> bool:
    words = (*noun.before, noun.head)
    return any(word.kind and lexicon.is_a(word.text, "negative") for word in words)


def _name(word: Word) -> Term:
    text = word.meaning
    return int(text) if text.isascii() and text.isdigit() and len(text) < 19 else Atom(text)


def _gap(word: Word) -> Term:
    return Compound("wh", (Atom(word.meaning),))


class Nouns:
    """Reads noun phrases from the viewpoint of one speaker and one hearer."""

    def __init__(self, lexicon: Lexicon, speaker: Term, hearer: Term) -> None:
        self.lexicon = lexicon
        self.parties = (speaker, hearer)
        self._pronouns = {"speaker": speaker, "hearer": hearer}

    def relative(self, clause: Clause, noun: Noun) -> Term:
        raise NotImplementedError

    def pronoun(self, meaning: str) -> Term:
        return self._pronouns.get(meaning) or Atom(meaning)

    def noun(self, noun: Noun, extra: Sequence[Term] = ()) -> Term:
        """`extra` modifiers describe the last of several nouns."""
        if noun.joined:
            word, other = noun.joined
            pair = (self.noun(noun._replace(joined=None)), self.noun(other, extra))
            return Compound("or" if word.meaning == "or" else "and", pair)
        modifiers = [self._modifier(word) for word in noun.before if self._counts(word)]
        if noun.owner:
            modifiers.insert(0, Compound("of", (self.noun(noun.owner),)))
        word = noun.head
        if word.type == "NOUN":
            head = _name(word)
            if (
                self.lexicon.singular_heads
                and (one := self.lexicon.singular(word.text)) != word.text
            ):
                head = Atom(one)
                modifiers.append(_PLURAL)
            if head in ("speaker", "hearer", "unknown"):  # "The speaker" may be a loudspeaker.
                modifiers.append(Atom("the"))
        else:
            head = _gap(word) if word.type == "WH" else self.pronoun(word.meaning)
        for part in noun.after:
            if isinstance(part, Clause):
                modifiers.append(self.relative(part, noun))
            elif part.word and part.noun:
                modifiers.append(Compound(part.word.text, (self.noun(part.noun),)))
        modifiers += extra
        return Compound("np", (head, List(modifiers))) if modifiers else head

    def _counts(self, word: Word) -> bool:
        return word.kind not in ("article", "conjunction")

    def _modifier(self, word: Word) -> Term:
        if word.kind == "possessive":
            return Compound("of", (self.pronoun(word.meaning),))
        return _gap(word) if word.type == "WHICH" else _name(word)
