"""The choices at each position of a sentence, silent ones included."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from illocute.english import inflection
from illocute.english.choices import CLOSED, Choice, Setting, Word, choices
from illocute.english.lexicon import Lexicon, Words
from illocute.english.tokens import MARKS

_ENDS = MARKS | {"", "please"}
_STOPS = frozenset({"", ".", "?"})
_ASIDES = frozenset({"filler", "cue", "adverb"})
_OPENERS = _ASIDES | {"opener", "address"}
_OBJECTS = frozenset({"article", "possessive", "pronoun"})
_PARTICLES = frozenset({"up", "down", "off", "out", "away"})
_CLOSERS = frozenset({"NOUN", "PRONOUN", "ADJECTIVE", "PARTICLE", "FORMULA", "_GERUND"})
_QUESTION = Word("", "?", "question", "cue")
_TAG = Word("", "", "tag", "cue")


def _silent(terminal: str, cost: int) -> Choice:
    return Choice(cost, (Word(terminal),), 0)


_ALWAYS = (_silent("_PAUSE", 1), _silent("_IF", 1), _silent("_QUOTE", 1))
_GAP, _LATE_GAP, _FRAGMENT = _silent("LINK", 3), _silent("LINK", 6), _silent("FRAGMENT", 4)


class _Entry(NamedTuple):
    choices: tuple[Choice, ...]
    continuations: tuple[Words, ...]
    can_close: bool  # A clause can end with this word.
    verbs: frozenset[str]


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
        return _Entry(found, tuple(sorted(rests, key=len)), closes, verbs)

    def __call__(self, tokens: Sequence[str]) -> list[list[Choice]]:
        lexicon = self._lexicon
        words = (*tokens, "", "", "")
        columns: list[list[Choice]] = []
        initial, article, name, auxiliary, can_close, determined, quoted = True, *[False] * 6
        for at, word in enumerate(tokens):
            if word in MARKS:
                quoted ^= word == '"'
                columns.append([*self._mark(words, at, quoted)])
                initial, article, name, auxiliary, can_close, determined = True, *[False] * 5
                continue
            classes = lexicon.classes.get(word, {})
            final = words[at + 1] in _ENDS
            before = (article, name, auxiliary, determined)
            entry = self._entry(word, (initial, final, *before, *self._ahead(words[at + 1])))
            column = list(entry.choices)
            for rest in entry.continuations:
                if words[at + 1 : (end := at + 1 + len(rest))] == rest:
                    setting = (initial, words[end] in _ENDS, *before, *self._ahead(words[end]))
                    column = self._with_phrase(column, words[at:end], setting)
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
                column += self._openings(words, at, name)
            if "hesitation" in classes and self._resumes(words[at + 1]):
                column.append(Choice(0, ()))
            if at and word == words[at - 1]:
                column.append(Choice(3, ()))  # A stutter.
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
        is_object = not _OBJECTS.isdisjoint(classes) or word in _PARTICLES
        return is_object, word not in _ENDS and CLOSED.isdisjoint(classes)

    def _resumes(self, word: str) -> bool:
        """Whether a "like" before this word only fills a pause, as in "could you like open it"."""
        lexicon = self._lexicon
        is_verb = word in lexicon.verbs and word not in lexicon.nouns
        return is_verb or lexicon.is_a(word, "filler")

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

    def _may_address(self, word: str) -> bool:
        """Whether a word set off by commas can be a way to call the hearer."""
        lexicon = self._lexicon
        if lexicon.knows(word):
            return not {"person", "name"}.isdisjoint(lexicon.nouns.get(word, ()))
        return word.isalpha() and (inflection.is_name(word) or not inflection.lemma(word))

    def _openings(self, words: Words, at: int, name: bool) -> Iterator[Choice]:
        word, following = words[at : at + 2]
        if name or (following in (",", ":", "please") and self._may_address(word)):
            yield Choice(1, ())
        # Noise is not a fragment, but any name is one when it is asked for.
        asked = "please" in words[at + 1 : at + 3]
        if asked or self._lexicon.knows(word) or word[0].isdigit() or inflection.lemma(word):
            yield _FRAGMENT

    def _breaks(self, words: Words, at: int, entry: _Entry) -> Iterator[Choice]:
        """Where a clause could end, another can start with nothing to mark it."""
        lexicon = self._lexicon
        word, verb, after = words[at : at + 3]
        yield _LATE_GAP if verb in _ENDS else _GAP
        is_prelude = lexicon.is_a(words[at - 1], "prelude")  # "Go get it."
        if word in entry.verbs and (is_prelude or self._lists_verbs(words, at)):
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
            yield Choice(1 if words[at - 1] == "," else 2, (_TAG,), length)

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
            yield Choice(0, (), 2)
        classes = lexicon.classes.get(following, ())
        starts_noun = not classes or "article" in classes or "possessive" in classes
        yield Choice(2 if starts_noun and following not in _ENDS else 0, ())


def _quotation(words: Words, at: int, opening: bool) -> Iterator[Choice]:
    """Quoted words are a report or a name. They are said outright only if they open the text."""
    if not opening or not at:
        yield Choice(0, ())
    if opening:
        yield Choice(0, (Word("_QUOTE"),))
        if '"' in words[at + 2 :]:
            end = words.index('"', at + 2)
            name = "_".join(word for word in words[at + 1 : end] if word not in MARKS)
            yield Choice(2, (Word("NOUN", name, name),), end + 1 - at)
            yield _FRAGMENT
