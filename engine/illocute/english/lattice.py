"""The choices at each position of a sentence, silent ones included."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from illocute.english import inflection, values
from illocute.english.amounts import Amounts
from illocute.english.choices import CLOSED, DROPPED, Choice, Setting, Word, choices
from illocute.english.disfluency import broken_off
from illocute.english.lexicon import Lexicon, Words
from illocute.english.tokens import MARKS, REPAIR

_ENDS = MARKS | {"", "please"}
_STOPS = frozenset({"", ".", "?", REPAIR})
_ASIDES = frozenset({"filler", "cue", "adverb"})
_OPENERS = _ASIDES | {"opener", "address"}
_VERSATILE = frozenset({"hesitation", "subordinator", "link", "negation"})
_HAS_NUMBER = re.compile(r"\d|\bone\b").search
_NO_VERBS = CLOSED - {"modal"}
_OBJECTS = frozenset({"article", "possessive", "pronoun"})
_PARTICLES = frozenset({"up", "down", "off", "out", "away", "around"})
_CLOSERS = frozenset({"NOUN", "PRONOUN", "ADJECTIVE", "PARTICLE", "FORMULA", "_GERUND"})
_QUESTION = Word("", "?", "question", "cue")
_TAG = Word("", "", "tag", "cue")
_IT_IS = (Word("SUBJECT", "it", "it"), Word("_TENSED"), Word("VERB", "is", "be", "present"))
_RETRACTION = (Word("STOP", ".", "."), Word("FORMULA", "", "retraction"))


def _silent(terminal: str, cost: int) -> Choice:
    return Choice(cost, (Word(terminal),), 0)


_ALWAYS = (_silent("_PAUSE", 1), _silent("_IF", 1), _silent("_QUOTE", 1))
_GAP, _LATE_GAP, _FRAGMENT = _silent("LINK", 3), _silent("LINK", 6), _silent("FRAGMENT", 4)


def _addressed(name: str, cost: int, length: int = 1) -> Choice:
    return Choice(cost, (Word("", name, name, "addressee"),), length)


def _as_link(choice: Choice) -> Choice:
    """A choice for an "and" that a clause follows."""
    terminal = choice.words[0].type if choice.words else ""
    return choice._replace(cost={"LINK": 0, "AND_NOUN": 2}.get(terminal, choice.cost))


class _Entry(NamedTuple):
    choices: tuple[Choice, ...]
    continuations: tuple[Words, ...]
    can_close: bool  # A clause can end with this word.
    verbs: frozenset[str]
    forms: frozenset[str]  # Of every verb that it could be.


class Lattice:
    """Lays out sentences over one lexicon."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._entry = lru_cache(maxsize=20_000)(self._look_up)
        self._ahead = lru_cache(maxsize=20_000)(self._look_ahead)

    def _look_up(self, word: str, setting: tuple[bool, ...]) -> _Entry:
        found = tuple(choices(word, Setting(*setting), self._lexicon))
        likely = [choice.words for choice in found if choice.words and choice.cost <= 2]
        verbs = frozenset(words[1].meaning for words in likely if words[1:] and words[1].text)
        firsts = dict.fromkeys((word, *sorted(verbs)))
        rests = {rest for first in firsts for rest in self._lexicon.continuations.get(first, ())}
        closes = any(words[0].type in _CLOSERS for words in likely)
        every = (words[1] for _, words, _ in found if words[1:] and words[1].text)
        forms = frozenset(verb.kind for verb in every)
        return _Entry(found, tuple(sorted(rests, key=len)), closes, verbs, forms)

    def __call__(self, tokens: Sequence[str], names: Container[int]) -> list[list[Choice]]:
        """`names` holds the positions of words that were written as names."""
        lexicon = self._lexicon
        words = (*tokens, "", "", "")
        columns: list[list[Choice]] = []
        amounts = Amounts(words, lexicon) if _HAS_NUMBER(" ".join(tokens)) else None
        initial, article, name, auxiliary, can_close, determined, quoted = True, *[False] * 6
        for at, word in enumerate(tokens):
            if word in MARKS:
                quoted ^= word == '"'
                marks = _repair(words, at, can_close) if word == REPAIR else None
                columns.append([*(marks or self._mark(words, at, quoted))])
                initial, article, name, auxiliary, can_close, determined = True, *[False] * 5
                continue
            classes = lexicon.classes.get(word, {})
            final = words[at + 1] in _ENDS
            before = (article, name, auxiliary, determined)
            ahead = self._ahead(words[at + 1])
            if word not in lexicon.words and self._wants_verb(words, at, initial, names):
                ahead = (True, ahead[1])
            entry = self._entry(word, (initial, final, *before, *ahead))
            column = list(entry.choices)
            for rest in entry.continuations:
                if words[at + 1 : (end := at + 1 + len(rest))] == rest:
                    setting = (initial, words[end] in _ENDS, *before, *self._ahead(words[end]))
                    column = self._with_phrase(column, words[at:end], setting)
            if amounts:
                column = amounts.narrowed(column, at, can_close)
            if word == "and" and self._starts_clause(words, at + 1):
                column = list(map(_as_link, column))
            column += _ALWAYS
            if can_close:
                column += self._breaks(words, at, entry)
            if "modal" in classes or "be" in entry.verbs or "have" in entry.verbs:
                column += self._tags(words, at) if at else ()
                auxiliary = True
            # "I want it cleared" has a participle as readily as "it is cleared" has.
            auxiliary |= any(lexicon.is_a(verb, "state") for verb in entry.verbs)
            name = initial and not final and self._is_name(word, words[at + 1])
            if initial:
                column += self._openings(words, at, name, entry)
            elif final and determined and self._is_closing_name(words, at, names):
                column = [_addressed(word, 0), *(c._replace(cost=c.cost + 3) for c in column)]
            if not _VERSATILE.isdisjoint(classes):
                column += self._other_uses(words, at, classes)
            if word not in lexicon.words and word.isalpha() and not final:
                column += broken_off(word, words[at + 1], lexicon)
            if word == words[at + 1] and word.isalpha():
                column.insert(0, Choice(3, ()))  # A stutter.
            columns.append(column)
            if _ASIDES.isdisjoint(classes):
                can_close = entry.can_close or (initial and word in lexicon.verbs)
                can_close |= "prelude" in classes
            initial = initial and not _OPENERS.isdisjoint(classes)
            article = self._expects_noun(word, article)
            determined = article or "determiner" in classes or (determined and self._ahead(word)[1])
        return columns

    def _look_ahead(self, word: str) -> tuple[bool, bool]:
        """Whether this word suits a verb before it, and whether it could go on a noun phrase."""
        classes = self._lexicon.classes.get(word, {})
        is_object = not _OBJECTS.isdisjoint(classes) or word in _PARTICLES or "heading" in classes
        return is_object, word not in _ENDS and CLOSED.isdisjoint(classes)

    def _resumes(self, word: str) -> bool:
        """Whether a "like" before this word only fills a pause, as in "could you like open it"."""
        lexicon = self._lexicon
        is_verb = word in lexicon.verbs and word not in lexicon.nouns
        return is_verb or lexicon.is_a(word, "filler")

    def _other_uses(self, words: Words, at: int, classes: dict[str, str]) -> Iterator[Choice]:
        """Function words that have another use before certain others."""
        lexicon, word, following = self._lexicon, words[at], words[at + 1]
        if "hesitation" in classes and self._resumes(following):
            yield Choice(0, ())
        if "subordinator" in classes and following in lexicon.adjectives:
            yield Choice(1, (Word("SUBORDINATOR", word, word, classes["subordinator"]), *_IT_IS))
        # "All but the hall", and "the red one, not the blue".
        is_total = word == "but" and any(lexicon.is_a(each, "total") for each in words[:at])
        is_contrast = (
            word == "not" and at > 1 and words[at - 1] == "," and self._ahead(following)[0]
        )
        if is_total or is_contrast:
            yield Choice(0, (Word("PREPOSITION", "except", "except", "except"),))

    def _with_phrase(
        self, column: list[Choice], phrase: Words, setting: tuple[bool, ...]
    ) -> list[Choice]:
        """A word of several parts is likelier than its parts are."""
        found = self._entry("_".join(phrase), setting).choices
        # "If you can" is a courtesy only where it ends: not in "if you can swim".
        doubt = 8 * (phrase[0] in ("if", "when") and not setting[1])
        longer = [Choice(cost + doubt, words, len(phrase)) for cost, words, _ in found]
        extra = 2 if longer and not doubt else 0
        return longer + [Choice(cost + extra, words, length) for cost, words, length in column]

    def _wants_verb(self, words: Words, at: int, initial: bool, names: Container[int]) -> bool:
        """Whether an unlisted word stands where verbs do: before a name, or after "can you"."""
        if initial:
            return at + 1 in names or bool(values.kind(words[at + 1]))
        earlier, last = words[at - 2] if at > 1 else "", words[at - 1]
        return (earlier, last) == ("you", "to") or (
            last == "you" and self._lexicon.is_a(earlier, "modal")
        )

    def _starts_clause(self, words: Words, at: int) -> bool:
        """Whether "the whole thing explodes" or "you are" starts here, and not only a noun."""
        lexicon = self._lexicon
        if words[at] == "you" or not lexicon.is_a(words[at], "article"):
            return words[at] == "you"
        return bool(self._tensed_after(words, at + 1))

    def _tensed_after(self, words: Words, at: int) -> list[int]:
        """How far on from this word, with no function word between, a tensed verb could be."""
        lexicon, found = self._lexicon, []
        for length, later in enumerate(words[at + 1 : at + 4], 1):
            classes = lexicon.classes.get(later, {})
            if not later.isalpha() or not _NO_VERBS.isdisjoint(classes):
                break
            is_plural = words[at + length - 1].endswith("s")
            forms = {form for form, verb in lexicon.forms(later) if verb != later or is_plural}
            if "modal" in classes or forms & {"present", "past"}:
                found.append(length)
        return found

    def _expects_noun(self, word: str, already: bool) -> bool:
        lexicon = self._lexicon
        if word in lexicon.adjectives and word not in lexicon.nouns:
            return already
        classes = lexicon.classes.get(word, ())
        return ("article" in classes or "possessive" in classes) and "pronoun" not in classes

    def _is_name(self, word: str, following: str) -> bool:
        """A name that may be the hearer's. In "John put it down" it may as well be the subject."""
        lexicon = self._lexicon
        if lexicon.knows(word):
            named = "name" in lexicon.nouns.get(word, ())
        else:
            named = inflection.is_name(word)
        return named and all(form != "past" for form, _ in lexicon.irregular.get(following, ()))

    def _is_closing_name(self, words: Words, at: int, names: Container[int]) -> bool:
        """The name that ends "open the door Tom"."""
        lexicon, word = self._lexicon, words[at]
        if words[at - 1] not in lexicon.nouns or lexicon.knows(word):
            return False
        return at in names or inflection.is_name(word)

    def _may_address(self, word: str) -> bool:
        """Whether a word set off by commas can be a way to call the hearer."""
        lexicon = self._lexicon
        if lexicon.knows(word):
            kinds = lexicon.nouns.get(word, ()) if word not in lexicon.classes else ()
            return "person" in kinds or "name" in kinds
        is_inflected = word.endswith(("ly", "ed", "ing")) and not inflection.is_name(word)
        return word.isalpha() and len(word) > 1 and not is_inflected

    def _openings(self, words: Words, at: int, name: bool, entry: _Entry) -> Iterator[Choice]:
        word, following = words[at : at + 2]
        is_apart = following in (",", ":") or (following == "please" and words[at + 2] not in _ENDS)
        if name or (is_apart and self._may_address(word)):
            yield _addressed(word, 0, 2) if following in MARKS else _addressed(word, 1)
        if "base" in entry.forms:
            yield from self._subjects(words, at)
        elif "past" in entry.forms and not entry.verbs & {"be", "have", "do"}:
            yield Choice(1, (DROPPED,), 0)
        # Noise is not a fragment, but any name is one when it is asked for.
        asked = "please" in words[at + 1 : at + 3]
        if asked or self._lexicon.knows(word) or not word.isalpha() or inflection.lemma(word):
            yield _FRAGMENT

    def _subjects(self, words: Words, at: int) -> Iterator[Choice]:
        """What looks like a command's verb may begin a subject, if a tensed verb soon follows."""
        word = words[at]
        if CLOSED.isdisjoint(self._lexicon.classes.get(word, ())):
            for length in self._tensed_after(words, at):
                yield Choice(0, (Word("NOUN" if length == 1 else "MODIFIER", word, word),))

    def _breaks(self, words: Words, at: int, entry: _Entry) -> Iterator[Choice]:
        """Where a clause could end, another can start with nothing to mark it."""
        lexicon = self._lexicon
        word, verb, after = words[at : at + 3]
        yield _LATE_GAP if verb in _ENDS else _GAP
        is_prelude = lexicon.is_a(words[at - 1], "prelude")  # "Go get it."
        is_verb = word in entry.verbs and not lexicon.is_a(word, "particle")
        if is_verb and (is_prelude or self._lists_verbs(words, at)):
            yield _silent("AND_BASE", 2)
        if word == "you" or lexicon.is_a(word, "subject"):
            verbs = {lemma for _, lemma in lexicon.forms(verb)} if verb.isalpha() else set()
            if not any(lexicon.is_a(lemma, "reporting") for lemma in verbs):
                # "The book I left on the table" lacks an object, so it describes the book.
                lacking = after in _ENDS or (after != "to" and lexicon.is_a(after, "preposition"))
                yield _silent("_RELATIVE", 2 if verbs and lacking else 5)

    def _tags(self, words: Words, at: int) -> Iterator[Choice]:
        """A closing "will you" or "isn't it"."""
        length = 2 + (words[at + 1] == "not")
        classes = self._lexicon.classes.get(words[at + length - 1], ())
        if ("subject" in classes or "pronoun" in classes) and words[at + length] in _ENDS:
            yield Choice(0 if words[at - 1] == "," else 2, (_TAG,), length)

    def _lists_verbs(self, words: Words, at: int) -> bool:
        """Whether "and" and a verb are still to come, as in "go there, take it and come back"."""
        joined = False
        for word in words[at:]:
            if word in _STOPS or (joined and word in self._lexicon.verbs):
                return word not in _STOPS
            joined = word in ("and", "or", "then")
        return False

    def _mark(self, words: Words, at: int, quoted: bool) -> Iterator[Choice]:
        mark, following = words[at], words[at + 1]
        link = Word("LINK", mark, mark)
        if mark == '"':
            yield from _quotation(words, at, quoted)
        elif mark in ".?":
            asked = (_QUESTION,) * (mark == "?")
            yield Choice(0, (*asked, link if quoted else link._replace(type="STOP")))
            yield Choice(0 if following in _ENDS or not at else 2, asked)
        else:
            yield from self._comma(words, at, link)

    def _comma(self, words: Words, at: int, link: Word) -> Iterator[Choice]:
        lexicon = self._lexicon
        following, after = words[at + 1 : at + 3]
        listed = False
        for word in words[at + 2 :]:
            if (listed := word in ("and", "or")) or word in _STOPS:
                break
        if following in lexicon.verbs and self._lists_verbs(words, at):
            yield Choice(0, (Word("AND_BASE", ",", ","),))
        yield from (Choice(0, (Word(terminal),)) for terminal in ("_PAUSE", "_QUOTE"))
        # "The rule is, open the door" reports the rule.
        unfinished = any(verb == "be" for _, verb in lexicon.irregular.get(words[at - 1], ()))
        yield Choice(8 if unfinished else 1, (link,))
        yield Choice(8 if unfinished else 2, (link._replace(type="STOP"),))
        if listed:
            for terminal in ("AND_NOUN", "AND_TENSED", "AND_GERUND", "_AND_ADJECTIVE"):
                yield Choice(1, (Word(terminal, ",", ","),))
        elif after in _ENDS and following not in _ENDS and self._may_address(following):
            yield _addressed(following, 0, 2)
        classes = lexicon.classes.get(following, ())
        is_opening = not at or not _OPENERS.isdisjoint(lexicon.classes.get(words[at - 1], ()))
        starts_noun = not classes or "article" in classes or "possessive" in classes
        if not at or words[at - 1] != "no":  # "No, the blue one" does not reject blue.
            cost = 4 if following in lexicon.verbs else 2 * (starts_noun and following not in _ENDS)
            yield Choice(0 if is_opening else cost, ())


def _repair(words: Words, at: int, can_close: bool) -> Iterator[Choice]:
    """With nothing after it, a repair takes back what was said."""
    if not words[at + 1]:
        yield Choice(0, _RETRACTION)
    yield Choice(0, (Word("STOP", REPAIR, REPAIR),))
    if not can_close:
        yield Choice(1, ())


def _quotation(words: Words, at: int, opening: bool) -> Iterator[Choice]:
    """Quoted words are a report or a name. They are said outright only if they are all there is."""
    if not opening:
        yield Choice(0, ())
    elif not at:
        rest = words[words.index('"', 1) :] if '"' in words[1:] else ()
        is_all = _ENDS.issuperset(rest)
        yield Choice(0, () if is_all else (Word("", '"', "", "quotation"),))
    if opening:
        yield Choice(0, (Word("_QUOTE"),))
        if '"' in words[at + 2 :]:
            end = words.index('"', at + 2)
            name = "_".join(word for word in words[at + 1 : end] if word not in MARKS)
            yield Choice(2, (Word("NOUN", name, name),), end + 1 - at)
            yield _FRAGMENT
