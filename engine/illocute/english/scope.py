"""Keeps a command inside the report, promise or condition that it belongs to, and in its order."""

from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon
from illocute.english.parts import is_person
from illocute.english.syntax import (
    Clause,
    Sentence,
    Tail,
    Verb,
    innermost,
    joined,
    latest,
    with_verb,
)

_CONTINUING = frozenset({"", ",", "and", "or", "then", "and_then"})
_AND, _IF = Word("AND_BASE", "and", "and"), Word("SUBORDINATOR", "if", "if", "condition")


def rescoped(sentences: list[Sentence], lexicon: Lexicon) -> list[Sentence]:
    done: list[Sentence] = []
    start = 0  # Of the sentences since the last full stop.
    for sentence in sentences:
        link = sentence.link
        if link is None or (link.type == "STOP" and link.text in ".?"):
            start = len(done)
        elif link.text in ("", ",") and _attributes(sentence, lexicon):
            tail = Tail("quotation", quoted=tuple(done[start:]))
            del done[start:]
            last = innermost(sentence.clause.verb)
            sentence = with_verb(sentence, last, last._replace(tail=tail))
        elif sentence.mood == "imperative" and _continues(done[-1], sentence, link, lexicon):
            last = innermost(done[-1].clause.verb)
            sentence = with_verb(done.pop(), last, joined(last, link, sentence.clause.verb))
        elif _supposes(done[-1]):
            sentence = _on_condition(sentence, done.pop().clause)
        elif _supposes(sentence):
            sentence = _on_condition(done.pop(), sentence.clause)
        done.append(_in_order(sentence, lexicon))
    return done


def _attributes(sentence: Sentence, lexicon: Lexicon) -> bool:
    """Whether it is the "she said" of "Open the door, she said"."""
    verb = innermost(sentence.clause.verb)
    reports = lexicon.is_a(verb.word.meaning, "reporting") and verb.word.meaning != "be"
    if sentence.mood != "stmt" or not reports or verb.tail:
        return False
    return all(word or (noun and is_person(noun, lexicon)) for word, noun in verb.phrases)


def _continues(before: Sentence, command: Sentence, link: Word, lexicon: Lexicon) -> bool:
    """Whether the command is more of "he told me to go" or of "I will go", run on without "and"."""
    subject, verb, _ = before.clause
    last = innermost(verb)
    polite = any(aside.meaning == "please" for aside in command.clause.verb.word.asides)
    if polite or link.text not in _CONTINUING or last is verb or last.word.kind != "base":
        return False
    if subject is None or subject.head.meaning == "hearer" or last.negated:
        return False
    chain = [verb]
    while chain[-1] is not last and (tail := chain[-1].tail) and tail.verb:
        chain.append(tail.verb)
    if any(
        lexicon.is_a(v.word.meaning, "reporting") and v.word.meaning != "be" for v in chain[:-1]
    ):
        return True
    plans = verb.word.type in ("MODAL", "AUXILIARY") and verb.word.meaning != "would"
    return plans and link.text != "," and lexicon.is_a(last.word.meaning, "motion")


def _supposes(sentence: Sentence) -> bool:
    """Whether it is the condition of "Should it rain, close the window"."""
    subject, verb, _ = sentence.clause
    is_inverted = sentence.mood == "question_yn" and verb.word.text in ("should", "were", "had")
    return is_inverted and subject is not None and subject.head.text not in ("i", "we")


def _on_condition(sentence: Sentence, condition: Clause) -> Sentence:
    return sentence._replace(subordinates=(*sentence.subordinates, (_IF, condition)))


def _in_order(sentence: Sentence, lexicon: Lexicon) -> Sentence:
    """In "open it after you close that" both are asked for, and the closing comes first."""
    if sentence.mood in ("unfinished", "formula", "fragment"):
        return sentence
    last = latest(sentence.clause.verb)
    if (tail := last.tail) and tail.verb and tail.word and tail.word.text in ("before", "after"):
        step = (tail.word, Clause(None, tail.verb))
        sentence = with_verb(sentence, last, last._replace(tail=None))
        sentence = sentence._replace(subordinates=(step, *sentence.subordinates))
    for subordinate in sentence.subordinates:
        word, clause = subordinate
        first, last = innermost(sentence.clause.verb), latest(sentence.clause.verb)
        if word.text not in ("before", "after") or first.negated or last.word.kind == "past":
            continue
        if (other := _own_deed(clause, lexicon)) is None:
            continue
        if word.text == "before":
            sentence = with_verb(sentence, last, joined(last, _AND, other))
        else:
            near = first if word.tokens.start < first.word.tokens.start else last
            sentence = with_verb(sentence, near, joined(other, _AND, near))
        others = tuple(each for each in sentence.subordinates if each is not subordinate)
        sentence = sentence._replace(subordinates=others)
    return sentence


def _own_deed(clause: Clause, lexicon: Lexicon) -> Verb | None:
    """The clause as a command, if it is something definite that the hearer is to do."""
    verb = clause.verb
    if verb.word.meaning == "have" and verb.tail and verb.tail.verb and not verb.phrases:
        verb = verb.tail.verb
    is_hearers = clause.subject is None or clause.subject.head.meaning == "hearer"
    befalls = any(lexicon.is_a(verb.word.meaning, name) for name in ("state", "event"))
    if not is_hearers or befalls or verb.word.kind == "past" or verb.tail or not verb.phrases:
        return None
    return verb._replace(word=verb.word._replace(kind="base"))
