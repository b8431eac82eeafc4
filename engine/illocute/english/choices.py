"""What one word can be in the grammar, and what each choice costs. The cheapest parse wins."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from illocute.english import inflection, values
from illocute.english.lexicon import Lexicon


class Word(NamedTuple):
    """A terminal of the grammar. One with no `type` is an aside, which the grammar never sees."""

    type: str
    text: str = ""
    meaning: str = ""
    kind: str = ""
    asides: tuple[Word, ...] = ()
    tokens: range = range(0)


class Choice(NamedTuple):
    """Read `length` tokens as `words`. A silent choice reads none, and a filler yields none."""

    cost: int
    words: tuple[Word, ...]
    length: int = 1


class Setting(NamedTuple):
    """As much of a word's surroundings as bears on its choices."""

    initial: bool  # Only fillers and the like come before it in its clause.
    final: bool  # Only "please" or a mark comes after it.
    after_article: bool
    after_name: bool
    after_auxiliary: bool  # Some form of "be" or "have" came earlier in its clause.
    determined: bool  # It is inside a noun phrase that has a determiner.
    before_object: bool  # What follows would suit a verb: "the", "it" or "off".
    before_nominal: bool  # What follows is no function word or mark.


DROPPED = Word("SUBJECT", "", "speaker")  # The "I" of "Found the keys".

_MARKERS = {
    "base": Word("_BASE"),
    "present": Word("_TENSED"),
    "past": Word("_TENSED"),
    "gerund": Word("_GERUND"),
    "participle": Word("_PARTICIPLE"),
}
_VERB_JOINS = {"AND_BASE": 0, "AND_TENSED": 0, "AND_GERUND": 0, "AND_PARTICIPLE": 0}

# The terminals that each class of word/2 can be, with their costs.
TERMINALS: dict[str, dict[str, int]] = {
    "article": {"DETERMINER": 0},
    "determiner": {"DETERMINER": 0},
    "possessive": {"DETERMINER": 0},
    "genitive": {"_POSSESSIVE": 0},
    "pronoun": {"PRONOUN": 0},
    "subject": {"SUBJECT": 0, "PRONOUN": 5},
    "number": {"MODIFIER": 0, "NOUN": 0},
    "negation": {"NOT": 0},
    "infinitive": {"_TO": 0},
    "preposition": {"PREPOSITION": 0, "OF": 1, "PARTICLE": 3},
    "partitive": {"OF": 0, "PREPOSITION": 1, "PARTICLE": 3},
    "particle": {"PARTICLE": 1, "PREPOSITION": 2},
    "conjunction": {"AND_NOUN": 0, "_AND_ADJECTIVE": 0, **_VERB_JOINS, "AND_PHRASE": 1}
    | {"LINK": 1, "MODIFIER": 2},
    "sequence": {**_VERB_JOINS, "AND_PHRASE": 1, "LINK": 1, "_PAUSE": 0},
    "link": {"LINK": 1},
    "subordinator": {"SUBORDINATOR": 1},
    "complementizer": {"_IF": 0},
    "that": {"_THAT": 1},
    "relative": {"_RELATIVE": 1},
    "wh": {"WH": 0},
    "which": {"WHICH": 0},
    "whatever": {"WHATEVER": 1},
    "suggestion": {"SUGGESTION": 0},
    "formula": {"FORMULA": 2},
    "remark": {"FORMULA": 0},
    "adverb": {"": 0},
    "cue": {"": 0},
}
_IS_VERBAL = re.compile(r"(?:dis|un)\w{4,}|\w{3,}(?:ize|ify)").fullmatch
CLOSED = frozenset({*TERMINALS, "modal", "filler"}) - {"remark"}


def choices(word: str, setting: Setting, lexicon: Lexicon) -> Iterator[Choice]:
    """Of two choices that cost the same, the earlier is preferred."""
    classes = lexicon.classes.get(word, {})
    yield from _function_words(word, classes, setting)
    if kind := values.kind(word) or "label" * word[0].isdigit():
        yield Choice(0, (Word("MODIFIER", word, word, kind),))
        yield Choice(setting.before_nominal and kind == "number", (Word("NOUN", word, word, kind),))
    elif word[0].isalpha() or word in lexicon.irregular:
        # What follows an article is a noun, so the dictionary need not be asked.
        forms = [] if setting.after_article else lexicon.forms(word)
        yield from _verbs(word, forms, setting, lexicon)
        if word[0].isalpha():
            yield from _nominals(word, forms, setting, lexicon)


def _function_words(word: str, classes: dict[str, str], setting: Setting) -> Iterator[Choice]:
    for name, meaning in classes.items():
        # "Take it easy" is a set phrase only by itself, and "her" owns nothing in "her the key".
        if name == "remark" and not (setting.initial and setting.final):
            continue
        if name == "possessive" and setting.before_object and "pronoun" in classes:
            continue
        kinded = name in ("preposition", "particle", "adverb", "subordinator")
        for terminal, cost in TERMINALS.get(name, {}).items():
            found = Word(terminal, word, word if kinded else meaning, meaning if kinded else name)
            if (word, terminal) == ("one", "NOUN"):  # "The red one" is no number.
                found = Word(terminal, word, word)
            cost += 2 * (
                setting.before_nominal and terminal in ("NOUN", "PRONOUN") and _counts(classes)
            )
            yield Choice(cost + 3 * (setting.after_article and not terminal), (found,))
    if "modal" in classes:
        modal = Word("MODAL", word, classes["modal"], "present")
        yield Choice(0, (_MARKERS["present"], modal))
        if word == "do":
            yield Choice(0, (_MARKERS["base"], modal._replace(kind="base")))
    if "filler" in classes:
        yield Choice(0, ())
    elif "address" in classes and not setting.after_article:
        yield Choice(0 if setting.initial else 1, ())
    elif setting.initial and "opener" in classes:
        yield Choice(1, ())
    elif setting.final and "closer" in classes and not setting.after_auxiliary:
        yield Choice(0, ())
    elif "hesitation" in classes or (setting.final and "opener" in classes):
        yield Choice(3, ())


def _counts(classes: dict[str, str]) -> bool:
    """Whether a word such as "some" or "two" could start the noun phrase that follows it."""
    return not classes.keys().isdisjoint(("article", "determiner", "number"))


def _verbs(
    word: str, forms: list[tuple[str, str]], setting: Setting, lexicon: Lexicon
) -> Iterator[Choice]:
    noun = lexicon.singular(word) in lexicon.nouns if forms else False
    for form, verb in forms:
        classes = lexicon.classes.get(verb, {})
        guessed = verb not in lexicon.verbs
        doubtful = guessed and verb == word and not (setting.before_object or _IS_VERBAL(word))
        cost = 3 * doubtful + ((noun and not setting.before_object) or guessed)
        if (noun or guessed) and setting.final and setting.initial and "whole" not in classes:
            cost += 5  # "Water, please" asks for water.
        if form == "base" and setting.initial and "auxiliary" in classes:
            cost += 1  # "Have you been there" asks.
        if form == "present" and verb == word and setting.after_name:
            cost += 3  # "Michael follow me" does not agree, so Michael is the hearer.
        if form == "participle" and not (setting.after_auxiliary and "reporting" in classes):
            if "reporting" in classes:
                continue
            cost += 1 if setting.after_auxiliary else 4
        terminals = {"CLAUSAL": 0} if "clausal" in classes else {}
        if "auxiliary" in classes and form in ("present", "past"):
            terminals["AUXILIARY"] = 0
        terminals["VERB"] = 0
        terminals.setdefault("CLAUSAL", 3)
        if "causative" in classes and not ("perception" in classes and form == "base"):
            terminals["CAUSATIVE"] = 1
        if "reporting" in classes:
            terminals["REPORTING"] = 4 * (verb == "be" or (setting.initial and form == "base"))
        for terminal, extra in terminals.items():
            yield Choice(cost + extra, (_MARKERS[form], Word(terminal, word, verb, form)))


def _nominals(
    word: str, forms: list[tuple[str, str]], setting: Setting, lexicon: Lexicon
) -> Iterator[Choice]:
    classes = lexicon.classes.get(word, {})
    if meaning := lexicon.adjectives.get(word):
        adjective = Word("ADJECTIVE", word, meaning, "state")
        yield Choice(0, (adjective,))
        yield Choice(int(not setting.determined), (Word("MODIFIER", word, word),))
        if "clausal" in classes:
            yield Choice(1, (adjective, Word("_THAT")))
    elif not lexicon.knows(word) and not any(verb in lexicon.verbs for _, verb in forms):
        yield Choice(2, (Word("ADJECTIVE", word, word, "state"),))
        if word.endswith("ly") and not setting.after_article and not inflection.is_name(word):
            yield Choice(0, (Word("", word, word, "manner"),))
    cost = _noun_cost(word, forms, setting, lexicon)
    if cost is not None:
        describes = any(form in ("gerund", "participle") for form, _ in forms)
        person = "person" in lexicon.nouns.get(word, ())
        if word in lexicon.verbs and word in lexicon.nouns and not setting.after_article:
            # "Water" is a verb in "water the plant", and so is "order" in "to order noodles".
            bare = not setting.determined and "mass" not in lexicon.nouns[word]
            cost += 5 if setting.before_object else 3 * bare
        # A unit ends its phrase: the "right" of "turn ten degrees right" is no noun.
        unit = lexicon.is_unit(word) and not setting.after_article
        is_inflected = any(form == "present" and verb != word for form, verb in forms)
        modifier = (
            min(cost, 2)
            if describes
            else cost + person + 2 * (unit or (is_inflected and not setting.determined))
        )
        yield Choice(modifier, (Word("MODIFIER", word, word),))
        yield Choice(cost + (setting.before_nominal and not unit), (Word("NOUN", word, word),))


def _noun_cost(
    word: str, forms: list[tuple[str, str]], setting: Setting, lexicon: Lexicon
) -> int | None:
    classes = lexicon.classes.get(word, {})
    closed = not CLOSED.isdisjoint(classes)
    if "address" in classes and not setting.after_article:
        return 2
    if ("pronoun" in classes and "number" not in classes) or "subject" in classes:
        return None
    if word in lexicon.nouns:
        return int(closed and not setting.after_article)
    if (
        closed
        or ("opener" in classes and word not in lexicon.adjectives)
        or any(verb == "be" for _, verb in forms)
    ):
        return 5 if len(word) == 1 and word != "i" else None  # Blocks are called a, b and c.
    if word in lexicon.adjectives:
        return 3
    if "_" in word and (forms or classes):
        return None
    if not forms or (word.endswith("s") and lexicon.singular(word) in lexicon.nouns):
        return 1 if word.endswith("ly") else 0
    form, verb = forms[0]
    if form == "gerund":
        return 2
    if verb in lexicon.verbs:
        return 2 if word.endswith("s") and setting.determined else 5
    return 3 if form == "past" else 0
