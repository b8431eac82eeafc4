"""Keeps a command inside the report or the promise that it belongs to."""

from illocute.english.choices import Word
from illocute.english.lexicon import Lexicon
from illocute.english.parts import is_person
from illocute.english.syntax import Sentence, Tail, Verb, innermost

_CONTINUING = frozenset({"", ",", "and", "or", "then", "and_then"})


def rescoped(sentences: tuple[Sentence, ...], lexicon: Lexicon) -> list[Sentence]:
    done: list[Sentence] = []
    start = 0  # Of the sentences since the last full stop.
    for sentence in sentences:
        link = sentence.link
        if link is None or (link.type == "STOP" and link.text in ".?"):
            start = len(done)
        elif _attributes(sentence, lexicon):
            tail = Tail("quotation", quoted=tuple(done[start:]))
            del done[start:]
            sentence = _with_last(sentence, innermost(sentence.clause.verb)._replace(tail=tail))
        elif sentence.mood == "imperative" and _continues(done[-1], sentence, link, lexicon):
            last = innermost(done[-1].clause.verb)
            sentence = _with_last(done.pop(), _joined(last, link, sentence.clause.verb))
        done.append(sentence)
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


def _joined(verb: Verb, link: Word, other: Verb) -> Verb:
    if verb.joined:
        link, other = verb.joined[0], _joined(verb.joined[1], link, other)
    return verb._replace(joined=(link, other))


def _with_last(sentence: Sentence, last: Verb) -> Sentence:
    def replaced(verb: Verb) -> Verb:
        tail = verb.tail
        if tail and tail.verb and tail.kind != "phrase":
            return verb._replace(tail=tail._replace(verb=replaced(tail.verb)))
        return last

    return sentence._replace(clause=sentence.clause._replace(verb=replaced(sentence.clause.verb)))
