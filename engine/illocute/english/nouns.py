"""Noun phrases to terms: a bare head, or `np(Head, Modifiers)`."""

from collections.abc import Sequence

from illocute.english import values
from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon
from illocute.english.syntax import Clause, Node, Noun
from illocute.terms import Atom, Compound, List, Term

SPEAKER = Noun(Word("PRONOUN", "i", "speaker"))
HEARER = Noun(Word("PRONOUN", "you", "hearer"))
NOBODY = Noun(Word("PRONOUN", "", "unknown"))
IT = Atom("it")

_PLURAL, _A, _THE = Atom("plural"), Atom("a"), Atom("the")
_DETERMINERS = ("article", "determiner", "possessive")


def is_negative(noun: Noun, lexicon: Lexicon) -> bool:
    words = (*noun.before, noun.head)
    return any(word.kind and lexicon.is_a(word.text, "negative") for word in words)


def _name(word: Word) -> Term:
    text = word.meaning
    return values.number(text) if values.kind(text) == "number" else Atom(text)


def _gap(word: Word) -> Term:
    return Compound("wh", (Atom(word.meaning),))


class Nouns:
    """Reads noun phrases from the viewpoint of one speaker and one hearer."""

    def __init__(self, lexicon: Lexicon, speaker: Term, hearer: Term) -> None:
        self.lexicon = lexicon
        self.parties = (speaker, hearer)
        self._pronouns = {"speaker": speaker, "hearer": hearer}
        self.strays: list[Node] = []
        """What the sentence being read says, and its term does not."""

    def relative(self, clause: Clause, noun: Noun) -> Term:
        raise NotImplementedError

    def pronoun(self, meaning: str) -> Term:
        return self._pronouns.get(meaning) or Atom(meaning)

    def noun(self, noun: Noun, extra: Sequence[Term] = (), usual: Term = _THE) -> Term:
        """`extra` modifiers describe the last of several nouns. The `usual` article goes unsaid."""
        noun = self._with_own_heads(noun)
        if noun.joined:
            word, other = noun.joined
            pair = (
                self.noun(noun._replace(joined=None), (), usual),
                self.noun(other, extra, usual),
            )
            return Compound("or" if word.meaning == "or" else "and", pair)
        modifiers = [self._modifier(word) for word in noun.before if self._counts(word)]
        if noun.before[1:] and self._is_muddled(noun):
            self.strays.append(noun)
        if noun.owner:
            modifiers.insert(0, Compound("of", (self.noun(noun.owner),)))
        elif (article := self._article(noun)) not in (None, usual):
            modifiers.insert(0, article)
        word = noun.head
        if word.type == "NOUN":
            head = _name(word)
            if (
                self.lexicon.singular_heads
                and not word.kind
                and (one := self.lexicon.singular(word.text)) != word.text
            ):
                head = Atom(one)
                modifiers.append(_PLURAL)
            # "The speaker" may be a loudspeaker.
            if head in ("speaker", "hearer", "unknown") and _THE not in modifiers:
                modifiers.append(_THE)
        else:
            head = _gap(word) if word.type == "WH" else self.pronoun(word.meaning)
        for part in noun.after:
            if isinstance(part, Clause):
                modifiers.append(self.relative(part, noun))
            elif part.word and part.noun:
                modifiers.append(Compound(part.word.text, (self.noun(part.noun),)))
        modifiers += extra
        return Compound("np", (head, List(modifiers))) if modifiers else head

    def _is_muddled(self, noun: Noun) -> bool:
        """Whether it has two numbers, or is an amount with some other word in it."""
        said = [word for word in noun.before if word.type == "MODIFIER"]
        numbers = sum(word.kind == "number" for word in said)
        others = [
            word
            for word in said
            if word.kind != "number" and word.text not in self.lexicon.adjectives
        ]
        return numbers > 1 or bool(numbers and others and self.lexicon.is_unit(noun.head.text))

    def _article(self, noun: Noun) -> Atom | None:
        """What is not counted takes none: "some salt" and "the salt" are both `salt`."""
        said = next((word.text for word in noun.before if word.kind == "article"), None)
        head = noun.head.text
        if said is None or ("mass" in self.lexicon.nouns.get(head, ()) and said not in ("a", "an")):
            return None
        if said == "some" and not self._is_plural(noun):
            return None
        return _THE if said == "the" else _A

    def _with_own_heads(self, noun: Noun) -> Noun:
        """Spell out "the red and blue mugs" and "the hall and porch lights" as two things."""
        if noun.joined:
            first = noun._replace(joined=None)
            is_shared = self._describes_last(first, noun.joined[1])
            return self._sharing(first, *noun.joined) if is_shared else noun
        for at, word in enumerate(noun.before):
            if at and word.kind == "conjunction" and (word.text == "or" or self._is_plural(noun)):
                first = Noun(noun.before[at - 1], noun.before[: at - 1], noun.owner)
                return self._sharing(first, word, noun._replace(before=noun.before[at + 1 :]))
        return noun

    def _describes_last(self, first: Noun, last: Noun) -> bool:
        """Whether the first of some joined nouns is really a modifier of the last."""
        while last.joined:
            last = last.joined[1]
        described = [word.text for word in last.before if word.kind not in _DETERMINERS]
        if not described or first.after or first.head.type != "NOUN":
            return False
        nouns, head = self.lexicon.nouns, first.head.text
        shared = {*nouns.get(head, ())} & {*nouns.get(described[0], ())}
        if "direction" in shared or (head in self.lexicon.adjectives and head not in nouns):
            return True
        if any(word.kind in (*_DETERMINERS, "number") for word in last.before):
            return False
        is_one = not self._is_plural(first) and "mass" not in nouns.get(head, ())
        if "room" not in shared and is_one and self._is_plural(last) and self._article(first) != _A:
            # "The desk and floor lamps" may be two lamps, or not.
            self.strays.append(first._replace(joined=(first.head, last)))
        return "room" in shared

    def _is_plural(self, noun: Noun) -> bool:
        return self.lexicon.singular(noun.head.text) != noun.head.text

    def _sharing(self, first: Noun, word: Word, rest: Noun) -> Noun:
        """Each modifier before `rest`'s last noun gets that noun, in the singular."""
        if rest.joined:
            rest = self._sharing(rest._replace(joined=None), *rest.joined)
        one = self.lexicon.singular(rest.head.text)
        head = rest.head._replace(text=one, meaning=one)
        rest = rest._replace(head=head)
        return Noun(head, (*first.before, first.head), first.owner, (), (word, rest))

    def _counts(self, word: Word) -> bool:
        return word.kind not in ("article", "conjunction")

    def _modifier(self, word: Word) -> Term:
        if word.kind == "possessive":
            return Compound("of", (self.pronoun(word.meaning),))
        return _gap(word) if word.type == "WHICH" else _name(word)
