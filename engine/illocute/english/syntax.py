"""The structure of a parsed sentence. They are named tuples, which are quick to make."""

from collections.abc import Iterator
from typing import NamedTuple

from illocute.english.choices import Word


class Noun(NamedTuple):
    """A noun phrase. `joined` is the rest of "the cup and the plate"."""

    head: Word
    before: tuple[Word, ...] = ()
    owner: Noun | None = None
    after: tuple[Phrase | Clause, ...] = ()
    joined: tuple[Word, Noun] | None = None


class Phrase(NamedTuple):
    """What follows a verb: an object, a preposition with its noun, or one word such as "off"."""

    word: Word | None
    noun: Noun | None = None


class Tail(NamedTuple):
    """A verb phrase or clause that completes a verb. `word` is the preposition of a gerund."""

    kind: str  # base, infinitive, gerund, participle, phrase, clause or quotation
    verb: Verb | None = None
    clause: Clause | None = None
    quoted: tuple[Sentence, ...] = ()
    word: Word | None = None


class Verb(NamedTuple):
    """A verb phrase. `negated` covers `joined` too: "don't run and shout"."""

    word: Word
    phrases: tuple[Phrase, ...] = ()
    tail: Tail | None = None
    negated: bool = False
    joined: tuple[Word, Verb] | None = None


class Clause(NamedTuple):
    """`gap` is the wh-phrase that was moved to the front."""

    subject: Noun | None
    verb: Verb
    gap: Phrase | None = None


class Sentence(NamedTuple):
    """`link` joins it to the sentence before. `strays` were said with it, and found no place."""

    mood: str
    clause: Clause
    subordinates: tuple[tuple[Word, Clause], ...] = ()
    link: Word | None = None
    strays: tuple[Node, ...] = ()


type Node = Word | Noun | Phrase | Tail | Verb | Clause | Sentence


def words_of(node: tuple[object, ...]) -> Iterator[Word]:
    """Every word of a node or a tuple of them, asides included."""
    if isinstance(node, Word):
        yield node
    for part in node:
        if isinstance(part, tuple):
            yield from words_of(part)


def series(verb: Verb) -> list[Verb]:
    """The verbs of "go there, take it and come back"."""
    return [verb, *series(verb.joined[1])] if verb.joined else [verb]


def joined(verb: Verb, link: Word, other: Verb) -> Verb:
    """The series with one more verb at its end."""
    if verb.joined:
        link, other = verb.joined[0], joined(verb.joined[1], link, other)
    return verb._replace(joined=(link, other))


def latest(verb: Verb) -> Verb:
    """The verb that was said last, in chains and in series."""
    last = series(verb)[-1]
    return last if (inner := innermost(last)) is last else latest(inner)


def is_denied(verb: Verb) -> bool:
    """Whether any verb of its chain has a "not"."""
    inner = verb.tail.verb if verb.tail else None
    denied = verb.negated or any(word and word.type == "NOT" for word, _ in verb.phrases)
    return denied or (inner is not None and is_denied(inner))


def with_verb(sentence: Sentence, old: Verb, new: Verb) -> Sentence:
    """The sentence with one of the verbs of its chains and series replaced."""

    def replaced(verb: Verb) -> Verb:
        if verb is old:
            return new
        if verb.joined:
            verb = verb._replace(joined=(verb.joined[0], replaced(verb.joined[1])))
        if verb.tail and verb.tail.verb:
            verb = verb._replace(tail=verb.tail._replace(verb=replaced(verb.tail.verb)))
        return verb

    return sentence._replace(clause=sentence.clause._replace(verb=replaced(sentence.clause.verb)))


def innermost(verb: Verb) -> Verb:
    """The last verb of a chain such as "would be able to open"."""
    while verb.tail and verb.tail.verb and verb.tail.kind != "phrase":
        verb = verb.tail.verb
    return verb


def with_phrase(verb: Verb, phrase: Phrase) -> Verb:
    """Put a phrase that was moved to the front back with the last verb of the chain."""
    tail = verb.tail
    if tail and tail.verb and tail.kind != "phrase":
        return verb._replace(tail=tail._replace(verb=with_phrase(tail.verb, phrase)))
    last = verb.phrases[-1] if verb.phrases else Phrase(None)
    is_stranded = last.word is not None and last.word.type == "PARTICLE" and not last.noun
    if phrase.word and not (is_stranded and last.word.text in ("from", "to", "at")):  # type: ignore[union-attr]
        return verb._replace(phrases=(*verb.phrases, phrase))
    if tail and tail.clause and not tail.clause.gap:
        inner = tail.clause._replace(verb=with_phrase(tail.clause.verb, phrase))
        return verb._replace(tail=tail._replace(clause=inner))
    objects = sum(other.word is None for other in verb.phrases)
    match verb.phrases:
        case (*others, Phrase(Word(type="PARTICLE") as stranded, None)):
            return verb._replace(phrases=(*others, Phrase(stranded, phrase.noun)))
    return verb._replace(phrases=(*verb.phrases[:objects], phrase, *verb.phrases[objects:]))
