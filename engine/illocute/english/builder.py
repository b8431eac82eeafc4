"""Builds a sentence's structure as Lark reduces the rules of english.lark."""

from typing import Any

from lark import Transformer, v_args

from illocute.english.choices import Word
from illocute.english.syntax import Clause, Noun, Phrase, Sentence, Tail, Verb, with_phrase

type _Rest = tuple[tuple[Phrase, ...], Tail | None]
type _Run = tuple[Sentence, ...]

# What a wh-word asks for, where that is not a subject or an object.
_ASKED = {"where": "place", "when": "time", "how": "manner", "why": "reason"}


def _run(items: tuple[Any, ...]) -> _Run:
    """Sentences and runs of them, with the links between."""
    sentences: list[Sentence] = []
    for link, item in zip((None, *items[1::2]), items[::2], strict=True):
        first, *others = _sentences(item)
        sentences += [first._replace(link=link) if link else first, *others]
    return tuple(sentences)


def _sentences(item: Clause | Sentence | _Run) -> _Run:
    if isinstance(item, Clause):
        return (Sentence("stmt", item),)
    return (item,) if isinstance(item, Sentence) else item


def _completed(word: Word, part: Noun | Verb | Clause | None) -> Verb:
    if isinstance(part, Verb):
        return Verb(word, (), Tail("base", part))
    if isinstance(part, Clause):
        return Verb(word, (), Tail("clause", clause=part))
    return Verb(word, (Phrase(None, part),) if part else ())


@v_args(inline=True)
class Builder(Transformer[Any, Any]):
    """One method for each rule."""

    def start(self, *items: Any) -> _Run:
        return _run(items)

    run = start

    def fragment(self, word: Word, rest: _Rest) -> Sentence:
        return Sentence("fragment", Clause(None, Verb(word, *rest)))

    def trailing(self, main: Clause | Sentence, *items: Any) -> Sentence:
        subordinates = tuple(zip(items[::2], items[1::2], strict=True))
        return _sentences(main)[0]._replace(subordinates=subordinates)

    def leading(self, word: Word, clause: Clause, run: _Run | None) -> _Run:
        if run is None:
            return (Sentence("unfinished", clause, ((word, clause),)),)
        return tuple(s._replace(subordinates=((word, clause), *s.subordinates)) for s in run)

    def fronted(self, word: Word, part: Noun | Verb, main: Clause | Sentence) -> Sentence:
        sentence = _sentences(main)[0]
        if isinstance(part, Verb):
            return sentence._replace(subordinates=((word, Clause(None, part)),))
        verb = with_phrase(sentence.clause.verb, Phrase(word._replace(type="FRONTED"), part))
        return sentence._replace(clause=sentence.clause._replace(verb=verb))

    def command(self, verb: Verb) -> Sentence:
        return Sentence("imperative", Clause(None, verb))

    def statement(self, subject: Noun, verb: Verb) -> Clause:
        return Clause(subject, verb)

    def question(self, word: Word, negation: Word | None, subject: Noun, rest: Any) -> Sentence:
        verb = _completed(word, rest) if isinstance(rest, Verb) else Verb(word, *rest)
        # Inverted, "can't you" and "can you not" differ, so this modal keeps each where it is.
        verb = verb._replace(word=word._replace(type="AUXILIARY"), negated=bool(negation))
        return Sentence("question_yn", Clause(subject, verb))

    def wh_question(self, gap: Phrase, asked: Sentence | Clause) -> Sentence:
        clause = asked.clause if isinstance(asked, Sentence) else asked
        return Sentence("question_wh", clause._replace(gap=gap))

    def wh_subject(self, gap: Phrase, verb: Verb) -> Sentence:
        match verb.phrases:
            case (Phrase(None, subject), *others) if verb.word.meaning == "be":
                clause = Clause(subject, verb._replace(phrases=tuple(others)), gap)
                return Sentence("question_wh", clause)
        return Sentence("question_wh", Clause(gap.noun, verb))

    def wh_infinitive(self, gap: Phrase, verb: Verb) -> Clause:
        return Clause(None, verb, gap)

    def suggestion(self, word: Word, part: Noun | Verb | Clause) -> Sentence:
        return Sentence("suggestion", Clause(None, _completed(word, part)))

    def formula(self, word: Word, *_reason: object) -> Sentence:
        return Sentence("formula", Clause(None, Verb(word)))

    def attribution(self, word: Word, subject: Noun) -> Clause:
        return Clause(subject, Verb(word))

    def wh(self, word: Word, adjective: Word | None) -> Phrase:
        if adjective:
            word = word._replace(meaning=f"{word.meaning}_{adjective.text}")
        kind = _ASKED.get(word.meaning, "degree" if adjective else "")
        return Phrase(Word("WH", kind=kind) if kind else None, Noun(word))

    def which(self, word: Word, noun: Noun) -> Phrase:
        return Phrase(None, noun._replace(before=(word, *noun.before)))

    def wh_phrase(self, word: Word, gap: Phrase) -> Phrase:
        return Phrase(word, gap.noun)

    def verbs(self, negation: Word | None, verb: Verb, word: Word | None, other: Verb) -> Verb:
        if not (negation or word):
            return verb
        joined = (word, other) if word else None
        return Verb(verb.word, verb.phrases, verb.tail, verb.negated or bool(negation), joined)

    def positive_verbs(self, verb: Verb, word: Word | None, other: Verb) -> Verb:
        return self.verbs(None, verb, word, other)

    def verb_phrase(self, word: Word, rest: _Rest | None) -> Verb:
        return Verb(word, *rest) if rest else Verb(word)

    def elliptic(self, word: Word, negation: Word | None) -> Verb:
        return Verb(word, negated=bool(negation))

    def modal(self, word: Word, verb: Verb) -> Verb:
        return Verb(word, (), Tail("base", verb))

    def causative(self, word: Word, phrases: tuple[Phrase, ...] | None, verb: Verb) -> Verb:
        return Verb(word, phrases or (), Tail("base", verb))

    def clausal(
        self, word: Word, phrases: tuple[Phrase, ...] | None, embedded: Sentence | Clause
    ) -> Verb:
        clause = embedded.clause if isinstance(embedded, Sentence) else embedded
        return Verb(word, phrases or (), Tail("clause", clause=clause))

    def reporting(self, word: Word, phrases: tuple[Phrase, ...] | None, run: _Run) -> Verb:
        return Verb(word, phrases or (), Tail("quotation", quoted=run))

    def rest(self, phrases: tuple[Phrase, ...], tail: Tail | None) -> _Rest:
        return phrases, tail

    def only_tail(self, tail: Tail) -> _Rest:
        return (), tail

    def complements(self, *items: Any) -> tuple[Phrase, ...]:
        phrases: list[Phrase] = []
        for item in filter(None, items):
            if isinstance(item, Phrase):
                phrases.append(item)
            else:
                phrases += [Phrase(item)] if isinstance(item, Word) else item
        return tuple(phrases)

    def object(self, noun: Noun) -> Phrase:
        return Phrase(None, noun)

    def phrase(self, word: Word, noun: Noun) -> Phrase:
        return Phrase(word, noun)

    def further_phrase(self, conjunction: Word, word: Word, noun: Noun) -> list[Phrase]:
        return [Phrase(conjunction), Phrase(word, noun)]

    def lone_word(self, word: Word) -> Phrase:
        return Phrase(word)

    def infinitive_tail(self, verb: Verb) -> Tail:
        return Tail("infinitive", verb)

    def gerund_tail(self, verb: Verb) -> Tail:
        return Tail("gerund", verb)

    def participle_tail(self, verb: Verb) -> Tail:
        return Tail("participle", verb)

    def phrase_tail(self, word: Word, verb: Verb) -> Tail:
        return Tail("phrase", verb, word=word)

    def that_tail(self, clause: Clause) -> Tail:
        return Tail("clause", clause=clause)

    def free_tail(self, word: Word, clause: Clause) -> Tail:
        return Tail("clause", clause=clause._replace(gap=self.wh(word, None)))

    def noun_of(self, noun: Noun, word: Word, other: Noun) -> Noun:
        return noun._replace(after=(Phrase(word, other),))

    def nouns(self, noun: Noun, word: Word, other: Noun) -> Noun:
        return noun._replace(joined=(word, other))

    def relative(self, noun: Noun, part: Verb | Clause) -> Noun:
        return noun._replace(after=(Clause(None, part) if isinstance(part, Verb) else part,))

    def pronoun(self, word: Word) -> Noun:
        return Noun(word)

    def determined(self, *items: Any) -> Noun:
        noun = items[-1]
        return Noun(noun.head, (*items[:-1], *noun.before))

    def owned(self, owner: Noun, noun: Noun) -> Noun:
        return noun._replace(owner=owner)

    def nominal(self, *words: Word) -> Noun:
        if words[1:] and (words[-1].kind in ("number", "label") or len(words[-1].text) == 1):
            return Noun(words[-2], (*words[:-2], words[-1]))  # Gate 7 is a gate.
        return Noun(words[-1], words[:-1])
