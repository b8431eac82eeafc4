"""Clauses to propositions, in the knowledge base's own terms."""

from illocute.english.choices import Word
from illocute.english.filling import UNKNOWN, Filler, both, negated
from illocute.english.lexicon import Lexicon
from illocute.english.nouns import HEARER, IT, NOBODY, Nouns, is_negative
from illocute.english.parts import is_person, regrouped
from illocute.english.senses import adverb_part, best_fit
from illocute.english.syntax import (
    Clause,
    Noun,
    Phrase,
    Sentence,
    Tail,
    Verb,
    innermost,
    with_phrase,
)
from illocute.terms import Atom, Compound, Term

_HERE = Noun(Word("PRONOUN", "here", "here"))


class Meaning(Nouns):
    """Reads the clauses of one utterance, and gathers the cues that it meets on the way."""

    def __init__(self, lexicon: Lexicon, speaker: Term, hearer: Term) -> None:
        super().__init__(lexicon, speaker, hearer)
        self.cues: set[Term] = set()
        self.addressees: list[Word] = []
        self._adverbs: list[Word] = []  # Of a modal or an auxiliary, for the verb that follows it.

    def quotation(self, sentences: tuple[Sentence, ...], addressee: Noun) -> Term:
        raise NotImplementedError

    def clause(self, clause: Clause, default: Noun = HEARER) -> Term:
        subject, verb, gap = clause
        subject = subject or default
        if gap and gap.word and gap.word.kind == "reason":
            return Compound("why", (self.verbs(verb, subject),))
        asks = gap is not None or subject.head.type == "WH"
        if gap:
            verb = with_phrase(verb, gap)
        content = self.verbs(verb, subject, names_doer=not asks)
        return negated(content) if is_negative(subject, self.lexicon) else content

    def verbs(self, verb: Verb, subject: Noun, *, names_doer: bool = True) -> Term:
        """With `names_doer`, an action in the plain present becomes `to(Who, Action)`."""
        content = self._tensed(verb, subject, names_doer)
        if verb.joined is None:
            return negated(content) if verb.negated else content
        word, other = verb.joined
        rest = self.verbs(other, subject, names_doer=names_doer)
        if not verb.phrases and not verb.tail and self.lexicon.is_a(verb.word.meaning, "prelude"):
            return negated(rest) if verb.negated else rest  # "Go and get it."
        if verb.negated and isinstance(rest, Compound) and rest.name == "not":
            return both(negated(content), rest)
        joined = Compound("or", (content, rest)) if word.meaning == "or" else both(content, rest)
        return negated(joined) if verb.negated else joined

    def _tensed(self, verb: Verb, subject: Noun, names_doer: bool) -> Term:
        word, lexicon = verb.word, self.lexicon
        if word.type in ("MODAL", "AUXILIARY") and lexicon.is_a(word.text, "modal"):
            return self._modal(verb, subject, names_doer)
        if word.text == "got" and _is_having(verb):
            return self._lexical(verb._replace(word=word._replace(meaning="have")), subject)[0]
        content, deed = self._auxiliary(verb, subject) or self._lexical(verb, subject)
        if word.kind == "past" and not self._is_tentative(verb):
            return Compound("past", (content,))
        if deed and names_doer and word.kind == "present":
            return Compound("to", (self.noun(subject), content))
        return content

    def _is_tentative(self, verb: Verb) -> bool:
        """The past tense of "I was wondering" is only polite."""
        tail = verb.tail
        if not (tail and tail.verb and tail.kind == "gerund"):
            return False
        return self.lexicon.is_a(tail.verb.word.meaning, "tentative")

    def _modal(self, verb: Verb, subject: Noun, names_doer: bool) -> Term:
        word, lexicon = verb.word, self.lexicon
        self._note(word)
        modal = word.meaning
        if not (verb.tail and (main := verb.tail.verb)):
            return Compound(modal, (self.noun(subject), UNKNOWN))
        # "You can't go" denies that you can; "you mustn't go" says what you must do.
        denied = main.negated and word.type == "MODAL" and not lexicon.is_a(word.text, "narrow")
        if denied and not main.joined:
            main = main._replace(negated=False)
        else:
            denied = False
        if modal in ("do", "past"):
            form = word.kind if modal == "do" else modal
            main = main._replace(word=main.word._replace(kind=form)) if not main.joined else main
            content = self.verbs(main, subject, names_doer=names_doer)
            if main.joined and form != "base":
                doer = () if form == "past" else (self.noun(subject),)
                content = Compound("to" if doer else "past", (*doer, content))
        elif not main.negated and (idiom := self._idiom(modal, main, subject)):
            content = idiom
        else:
            action, who = self.verbs(main, subject), self.noun(subject)
            # "Would it be possible for you to go?" is about you.
            if who == IT and doer_of(action) in self.parties:
                who = doer_of(action)
            content = Compound(modal, (who, action))
        return negated(content) if denied else content

    def _idiom(self, modal: str, main: Verb, subject: Noun) -> Term | None:
        """A modal and a verb that the lexicon lists together, such as `would_like`."""
        name = f"{modal}_{main.word.meaning}"
        if name not in self.lexicon.verbs or main.joined:
            return None
        content, _ = self._lexical(main._replace(word=main.word._replace(meaning=name)), subject)
        return None if isinstance(content, Compound) and content.name == "do" else content

    def _auxiliary(self, verb: Verb, subject: Noun) -> tuple[Term, bool] | None:
        """The progressive, the perfect and the passive."""
        tail, name = verb.tail, verb.word.meaning
        denied = [word is not None and word.type == "NOT" for word, _ in verb.phrases]
        if name not in ("be", "have") or not (tail and tail.verb) or not all(denied):
            return None
        if tail.kind != "participle" and (name, tail.kind) != ("be", "gerund"):
            return None
        self._note(verb.word)
        if (name, tail.kind) == ("be", "participle"):
            content = self.passive(tail.verb, subject)
        else:
            content = self.verbs(tail.verb, subject)
            plain = tail.verb.word.text == "got" and _is_having(tail.verb)
            plain |= isinstance(content, Compound) and content.name == "going_to"
            if not plain and not self._is_tentative(verb):
                content = Compound("progressive" if name == "be" else "perfect", (content,))
        return (negated(content) if denied else content), False

    def passive(self, verb: Verb, patient: Noun) -> Term:
        doer, phrases = NOBODY, [Phrase(None, patient)]
        for phrase in verb.phrases:
            if phrase.word and phrase.word.text == "by" and phrase.noun and doer is NOBODY:
                doer = phrase.noun if is_person(phrase.noun, self.lexicon) else NOBODY
            if phrase.noun is not doer:
                phrases.append(phrase)
        return self.verbs(verb._replace(phrases=tuple(phrases)), doer)

    def _lexical(self, verb: Verb, subject: Noun) -> tuple[Term, bool]:
        """The verb's own meaning, and whether that is a deed rather than a state."""
        lexicon, name = self.lexicon, verb.word.meaning
        phrases, tail = regrouped(verb, lexicon)
        for index, (word, _) in enumerate(phrases):
            if word and word.type == "AND_PHRASE":  # "Take it to the hall and then to the shed."
                if not index:
                    return self._lexical(verb._replace(phrases=phrases[1:], tail=tail), subject)
                if not any(noun for _, noun in phrases[:index]):  # "Up and to the left" is one way.
                    self.strays += phrases
                objects = tuple(phrase for phrase in phrases[:index] if not phrase.word)
                first = self._lexical(Verb(verb.word, phrases[:index]), subject)
                then = self._lexical(Verb(verb.word, objects + phrases[index + 1 :], tail), subject)
                join = Compound("or", (first[0], then[0]))
                return (join if word.meaning == "or" else both(first[0], then[0])), first[1]
        phrases, tail, denied = _without_negation(phrases, tail, lexicon)
        traits = {verb.word.kind, subject.head.meaning}
        if tail and tail.kind == "clause":
            traits.add("whether")
        if name == "be":
            subject, phrases = self._copular(subject, phrases)
        else:
            phrases = _retargeted(phrases)
        self._note(verb.word)
        adverbs, self._adverbs = [adverb_part(word) for word in self._adverbs], []
        fit = best_fit(name, phrases, tail, adverbs, traits, lexicon)
        content = Filler(self, fit, subject, verb.word).term()
        state = lexicon.is_a(name, "state") or any(
            slot[-1] in ("clause", "wish") for slot in fit.sense.slots
        )
        return (negated(content) if denied else content), not state

    def _copular(
        self, subject: Noun, phrases: tuple[Phrase, ...]
    ) -> tuple[Noun, tuple[Phrase, ...]]:
        """What "there is" and the "it" of the weather are really about."""
        first = phrases[0] if phrases else Phrase(None)
        if subject.head.meaning == "there" and first.noun and not first.word:
            return first.noun, phrases[1:]
        if subject.head.meaning == "it" and first.word and first.word.type == "ADJECTIVE":
            others = tuple(p for p in phrases if not (p.word and p.word.text.endswith("here")))
            if self.lexicon.is_a(first.word.meaning, "ambient") or others != phrases:
                return _HERE, others
        return subject, phrases

    def _note(self, word: Word) -> None:
        """Record what was said beside a word."""
        for aside in word.asides:
            if aside.kind == "cue":
                self.cues.add(Atom(aside.meaning))
            elif aside.kind == "addressee":
                self.addressees.append(aside)
            elif aside.kind == "quotation":
                self.strays.append(word)
            elif aside not in self._adverbs:
                self._adverbs.append(aside)

    def relative(self, clause: Clause, noun: Noun) -> Term:
        head = Noun(noun.head)
        if clause.subject is None and clause.verb.word.kind == "participle":
            return self.passive(clause.verb, head)
        if clause.subject is None:
            return self.verbs(clause.verb, head, names_doer=False)
        lacking = all(word is not None for word, _ in innermost(clause.verb).phrases)
        return self.clause(clause._replace(gap=Phrase(None, head)) if lacking else clause)


def doer_of(action: Term) -> Term:
    match action:
        case Compound("qualified", (inner, _)):
            return doer_of(inner)
        case Compound(_, (doer, *_)):
            return doer
    return UNKNOWN


def _is_having(verb: Verb) -> bool:
    """Whether "got" means "have", as in "I've got a match" and "you've got to go"."""
    objects = sum(word is None for word, _ in verb.phrases)
    if verb.tail:
        return verb.tail.kind == "infinitive" and not verb.phrases
    return objects == 1 and all(not w or w.kind == "place" for w, _ in verb.phrases)


def _retargeted(phrases: tuple[Phrase, ...]) -> tuple[Phrase, ...]:
    """Nothing is on two surfaces, so "take the box on the table on the couch" moves it."""
    match phrases:
        case (
            Phrase(None, _),
            Phrase(Word(text="on"), Noun()),
            Phrase(Word(text="on") as on, Noun() as goal),
        ):
            return (*phrases[:2], Phrase(on._replace(kind="goal"), goal))
    return phrases


def _without_negation(
    phrases: tuple[Phrase, ...], tail: Tail | None, lexicon: Lexicon
) -> tuple[tuple[Phrase, ...], Tail | None, bool]:
    """The phrases without "not", and whether they deny the clause, as "open no doors" does."""
    kept, denied = [], False
    for phrase in phrases:
        word, noun = phrase
        if word is None or word.type != "NOT":
            kept.append(phrase)
            describes = word is not None and word.kind in ("with", "except")
            denied |= noun is not None and not describes and is_negative(noun, lexicon)
        elif phrase is phrases[-1] and tail and tail.verb:
            tail = tail._replace(verb=tail.verb._replace(negated=True))
        else:
            denied = True
    return tuple(kept), tail, denied
