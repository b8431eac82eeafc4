"""An amount such as "another ten feet" is a phrase by itself, wherever it stands."""

from illocute.english import values
from illocute.english.choices import CLOSED, Choice, Word
from illocute.english.lexicon import Lexicon, Words

_OPENING = frozenset({"a", "an", "another", "at", "least", "most"})
_AMOUNT = Choice(0, (Word("_AMOUNT"),), 0)
_NOUN_ONLY = ("MODIFIER",)
_HEADING_ONLY = ("MODIFIER", "_BASE", "_TENSED", "_PARTICIPLE")


class Amounts:
    """Where the amounts of one sentence start, and where each has just ended."""

    def __init__(self, words: Words, lexicon: Lexicon) -> None:
        self._words, self._lexicon = words, lexicon
        self._starts, self._ends = set[int](), set[int]()
        for at, word in enumerate(words[:-1]):
            if lexicon.is_unit(words[at + 1]) and (word == "one" or values.kind(word) == "number"):
                self._ends.add(at + 2)
                while at and words[at - 1] in _OPENING:
                    at -= 1
                self._starts.add(at)

    def narrowed(self, column: list[Choice], at: int, can_close: bool) -> list[Choice]:
        """The "left" before or after "ten feet" is no part of that phrase, and no verb."""
        lexicon = self._lexicon
        word, following, after = self._words[at : at + 3]
        is_counting = following.isdigit() and after.isalpha() and after != "please"
        is_counting &= CLOSED.isdisjoint(lexicon.classes.get(after, ()))
        is_before = (at + 1 in self._starts or is_counting) and word not in lexicon.adjectives
        is_last = at + 1 in self._ends and following in lexicon.classes
        if is_before or is_last or (at in self._ends and word in lexicon.classes):
            barred = _HEADING_ONLY if lexicon.is_a(word, "heading") else _NOUN_ONLY
            column = [each for each in column if not each.words or each.words[0].type not in barred]
        return [*column, _AMOUNT] if at in self._starts and can_close else column
