"""Sentences to literal forms: `Mood(Speaker, Hearer, Content)`, with any cues as a fourth part."""

from collections.abc import Callable, Sequence
from functools import reduce

from illocute.english import times
from illocute.english.choices import Word
from illocute.english.company import with_strays
from illocute.english.filling import both, negated
from illocute.english.lexicon import Lexicon
from illocute.english.meaning import Meaning, doer_of
from illocute.english.nouns import HEARER, SPEAKER, is_negative
from illocute.english.parts import kinds, measure
from illocute.english.repairs import repaired
from illocute.english.scope import rescoped
from illocute.english.syntax import (
    Clause,
    Node,
    Noun,
    Phrase,
    Sentence,
    Verb,
    innermost,
    is_denied,
    latest,
    series,
    with_verb,
)
from illocute.terms import Atom, Compound, List, Term

_QUESTION, _USUALLY, _OPTIONAL = Atom("question"), Atom("usually"), Atom("optional")
_WHAT = Compound("wh", (Atom("what"),))


class Reader(Meaning):
    """Reads one utterance. `typed` gives the words of some nodes, as the speaker put them."""

    def __init__(
        self,
        lexicon: Lexicon,
        speaker: Term,
        hearer: Term,
        typed: Callable[[Sequence[Node]], list[str]],
    ) -> None:
        super().__init__(lexicon, speaker, hearer)
        self._typed = typed

    def utterance(self, sentences: tuple[Sentence, ...]) -> Term:
        lexicon = self.lexicon
        forms: list[Term] = []
        for sentence in with_strays(rescoped(repaired(sentences, lexicon), lexicon), lexicon):
            self.cues, self.strays = set(), list(sentence.strays)
            mood, content, reasons = self._sentence(sentence)
            forms.append(self._form(mood, content))
            for reason in reasons:
                self.cues, self.strays = set(), []
                forms.append(self._form("stmt", self.clause(reason)))
        return reduce(lambda rest, form: Compound("and", (form, rest)), reversed(forms))

    def quotation(self, sentences: tuple[Sentence, ...], addressee: Noun) -> Term:
        """What someone is reported to have said. Their "please" is not the speaker's."""
        outside = self.cues, self.strays, self.addressees
        self.cues, self.strays, self.addressees = set(), [], []
        contents: list[Term] = []
        for sentence in sentences:
            if sentence.mood == "imperative":
                action = self.verbs(sentence.clause.verb, addressee)
                contents.append(Compound("to", (self.noun(addressee), action)))
            else:
                contents.append(self._sentence(sentence)[1])
        self.cues, self.strays, self.addressees = outside
        return reduce(both, contents)

    def _form(self, mood: str, content: Term) -> Term:
        cues = self.cues
        if mood not in ("stmt", "fragment"):
            cues.discard(_QUESTION)
        # Nothing took these adverbs, as in "A coffee tomorrow, please".
        self.strays += (word for word in self._adverbs if times.postpones(word, self.lexicon))
        self._adverbs = []
        hearer = getattr(self.parties[1], "name", "").casefold()
        if others := [word for word in self.addressees if word.text != hearer]:
            cues.add(Compound("addressed", (List(map(Atom, self._typed(others))),)))
        if self.strays and mood != "formula":
            cues.add(Compound("unexplained", (List(map(Atom, self._typed(self.strays))),)))
        listed = (List(sorted(cues, key=str)),) if cues else ()
        return Compound(mood, (*self.parties, content, *listed))

    def _sentence(self, sentence: Sentence) -> tuple[str, Term, list[Clause]]:
        """The mood, the content, and the clauses that give reasons for it."""
        sentence, occasions = self._without_occasions(sentence)
        mood, content = self._main(sentence)
        if _USUALLY in self.cues:
            content = Compound("usually", (content,))
        for phrase in occasions:
            content = Compound("if", (self._described(phrase), content))
        subject = sentence.clause.subject
        if _OPTIONAL in self.cues and not (subject and subject.head.meaning == "speaker"):
            content = Compound("if", (Compound("willing", (self.parties[1], content)), content))
        reasons = []
        for word, clause in sentence.subordinates * (
            sentence.mood not in ("unfinished", "formula")
        ):
            mine = clause.subject is None or clause.subject.head.meaning == "hearer"
            if word.kind == "reason" and not mine:
                reasons.append(clause)
            elif word.kind in ("condition", "moment") and clause.subject:
                mood, content = self._conditional(mood, content, sentence.clause, word, clause)
            else:
                self.strays += (word, clause)
        return mood, content, reasons

    def _without_occasions(self, sentence: Sentence) -> tuple[Sentence, list[Phrase]]:
        """Take out the conditions that are phrases: "in case of fire", "after dinner"."""
        found: list[Phrase] = []
        for choose in (latest, innermost) if innermost(sentence.clause.verb).joined else (latest,):
            verb = choose(sentence.clause.verb)
            own = [phrase for phrase in verb.phrases if phrase.word and self._is_occasion(phrase)]
            if own and verb.word.kind == "base":
                rest = tuple(phrase for phrase in verb.phrases if phrase not in own)
                sentence = with_verb(sentence, verb, verb._replace(phrases=rest))
                found += own
        return sentence, found

    def _is_occasion(self, phrase: Phrase) -> bool:
        word, noun = phrase
        if word is None or noun is None:
            return False
        own = kinds(noun, self.lexicon)
        is_event = word.text in ("after", "during") and noun.head.type == "NOUN"
        is_event = is_event and {"time", "person", "name"}.isdisjoint(own)
        # "In the hall, ..." says where, but "In a storm, ..." says when.
        said = {each.text for each in noun.before if each.type == "DETERMINER"}
        is_any = said <= {"a", "an", "any"} and not noun.owner and noun.head.type == "NOUN"
        is_when = "occasion" in own or (word.type == "FRONTED" and is_any and not own)
        return word.kind == "condition" or is_event or (word.kind == "place" and is_when)

    def _conditional(
        self, mood: str, content: Term, main: Clause, word: Word, clause: Clause
    ) -> tuple[str, Term]:
        """Most conditions hold an action back, but "it would be nice if" only wishes for one."""
        lexicon, last = self.lexicon, innermost(main.verb)
        said = [last.word.meaning, *(other.meaning for other, _ in last.phrases if other)]
        classes = {name for each in said for name in lexicon.classes.get(each, ())}
        doubted = is_denied(main.verb) or word.text != "if"
        if not doubted and main.subject and not last.tail:
            wish = _unreal(self.clause(clause))
            speaker, hearer = self.parties
            if mood == "question_yn" and "acceptable" in classes:
                return mood, Compound("mind", (hearer, wish))
            if mood == "stmt" and "welcome" in classes and main.verb.word.meaning == "would":
                return mood, Compound("appreciate", (speaker, wish))
        condition = self.clause(clause)
        return mood, Compound(
            "if", (negated(condition) if word.text == "unless" else condition, content)
        )

    def _main(self, sentence: Sentence) -> tuple[str, Term]:
        mood, clause = sentence.mood, sentence.clause
        verb = clause.verb
        match mood:
            case "imperative":
                return self._command(verb)
            case "stmt" if clause.subject and not clause.subject.head.text and _has_got(verb):
                return "question_yn", self.verbs(verb, HEARER)  # "Got a pen?"
            case "formula":
                self._note(verb.word)
                self.cues.clear()
                return mood, Atom(verb.word.meaning)
            case "fragment":
                return self._fragment(verb)
            case "suggestion":
                return "question_wh", self._suggestion(verb)
            case "unfinished":  # "If you could just open the door."
                word, content = sentence.subordinates[0][0], self.clause(clause)
                if word.text == "if" and verb.word.meaning in ("could", "would"):
                    return "stmt", Compound("appreciate", (self.parties[0], content))
                return "stmt", Compound(word.text, (content,))
            case "question_yn" if verb.word.meaning in ("can", "could"):
                self.strays += self._in_general(latest(verb), verb)
        return mood, self.clause(clause)

    def _in_general(self, last: Verb, modal: Verb) -> list[Noun]:
        """ "Can you climb stairs?" may well ask about stairs in general."""
        match last.phrases:
            case (Phrase(None, Noun(head, (), None, ()) as noun),) if head.type == "NOUN":
                is_polite = any(aside.meaning == "please" for aside in _asides(modal))
                is_plural = head.text.endswith("s") and not head.text.endswith("ss")
                is_plural &= "mass" not in kinds(noun, self.lexicon)
                return [noun] if is_plural and not is_polite else []
        return []

    def clause(self, clause: Clause, default: Noun = HEARER) -> Term:
        """As before, but "what time" asks when, and "what time is it" asks the time."""
        subject, verb, gap = clause
        nouns = {noun.head.text for noun in (subject, gap and gap.noun) if noun}
        is_bare = verb.word.meaning == "be" and not verb.phrases and not verb.tail
        if gap and is_bare and nouns in ({"it", "what_time"}, {"time", "what"}):
            self._note(verb.word)
            return Compound("time", (_WHAT,))
        return super().clause(clause, default)

    def _command(self, verb: Verb) -> tuple[str, Term]:
        """Some sentences only look like commands: "Need a hand?" has lost its "Do you"."""
        subject = self.lexicon.classes.get(verb.word.meaning, {}).get("elliptic")
        asked = any(aside.meaning == "question" for aside in _asides(verb))
        said = (aside.text for each in series(verb) for aside in _asides(each))
        if any(self.lexicon.is_a(text, "bygone") for text in said):  # "Read it last year."
            return "stmt", Compound("past", (self.verbs(verb, SPEAKER),))
        if subject is None or (subject == "none" and not asked):
            return "imperative", self.verbs(verb, HEARER)
        present = verb._replace(word=verb.word._replace(kind="present"))
        if asked or subject == "hearer":
            return "question_yn", self.verbs(present, HEARER)
        return "stmt", self.verbs(present, SPEAKER)

    def _suggestion(self, verb: Verb) -> Term:
        self._note(verb.word)
        speaker, hearer = self.parties
        content: Term
        if verb.tail and verb.tail.verb:
            content = Compound("to", (hearer, self.verbs(verb.tail.verb, HEARER)))
        elif verb.tail and verb.tail.clause:
            content = self.clause(verb.tail.clause)
        else:
            noun = verb.phrases[0].noun
            assert noun is not None
            content = Compound("possess", (speaker, self.noun(noun)))
        if verb.word.meaning == "why_not":
            return Compound("why", (negated(content),))
        return Compound("how_about", (content,))

    def _fragment(self, verb: Verb) -> tuple[str, Term]:
        if self._is_manoeuvre(verb):
            go = verb.word._replace(type="VERB", text="go", meaning="go", kind="base")
            return "imperative", self.verbs(verb._replace(word=go), HEARER)
        self._note(verb.word)
        speaker = self.parties[0]
        denied = any(word and word.type == "NOT" for word, _ in verb.phrases)
        phrases = [phrase for phrase in verb.phrases if phrase.noun or phrase.word.type != "NOT"]  # type: ignore[union-attr]
        match phrases:
            case [Phrase(None, Noun()), Phrase(Word(kind="state", type="PARTICLE"), None)] if (
                not denied and not verb.tail and _QUESTION not in self.cues
            ):  # "Lights off."
                turn = Verb(Word("VERB", "turn", "turn", "base"), verb.phrases)
                return "imperative", self.verbs(turn, HEARER)
        described = [self._described(phrase) for phrase in phrases]
        if verb.tail and verb.tail.verb:
            action = self.verbs(verb.tail.verb, (phrases and phrases[0].noun) or SPEAKER)
            described.append(Compound(verb.tail.word.text if verb.tail.word else "for", (action,)))
        elif verb.tail and verb.tail.clause:
            described.append(self.clause(verb.tail.clause))
        if not phrases or phrases[0].word or (noun := phrases[0].noun) is None:
            if denied or not described:
                return "formula", Atom("no")
            self.cues.discard(Atom("please"))  # Nothing is named that could be handed over.
            return "fragment", reduce(both, described)
        named = self.noun(noun, described[1:])
        self.strays += (p for p in phrases[1:] if p.noun and "time" in kinds(p.noun, self.lexicon))
        if denied or is_negative(noun, self.lexicon):
            wish = Compound("want", (speaker, Compound("possess", (speaker, named))))
            return "stmt", negated(wish)
        return "fragment", named

    def _is_manoeuvre(self, verb: Verb) -> bool:
        """Whether it is "ten degrees to your left", said to something that can be steered."""
        lexicon = self.lexicon
        if not lexicon.is_a("go", "implied") or any(a.text == "?" for a in verb.word.asides):
            return False
        sizes = {measure(noun, lexicon) for _, noun in verb.phrases}
        heads = (noun.head if noun else word for word, noun in verb.phrases)
        is_aimed = any(head and lexicon.is_a(head.text, "heading") for head in heads)
        return is_aimed and not sizes.isdisjoint(("distance", "angle"))

    def _described(self, phrase: Phrase) -> Term:
        word, noun = phrase
        if noun is None:
            return Atom(word.meaning if word else "")
        return Compound(word.text, (self.noun(noun),)) if word else self.noun(noun)


def _asides(verb: Verb) -> tuple[Word, ...]:
    return (*verb.word.asides, *innermost(verb).word.asides)


def _unreal(content: Term) -> Term:
    """In "it would be nice if you opened it", nothing has been opened yet."""
    match content:
        case Compound("past", (Compound(name, _) as action,)):
            return (
                action if name in ("be", "possess") else Compound("to", (doer_of(action), action))
            )
    return content


def _has_got(verb: Verb) -> bool:
    """Whether it is "got a pen", and not "got the pen" or "got a pen yesterday"."""
    match verb.phrases:
        case (Phrase(None, Noun(_, (first, *_))), *_) if verb.word.text == "got":
            is_dated = any(aside.kind == "time" for aside in verb.word.asides)
            return first.text in ("a", "an", "any") and not is_dated
    return False
