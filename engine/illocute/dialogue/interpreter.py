"""From an utterance in any notation to the goal `interpretation(Utterance, Intent)`."""

from collections.abc import Sequence
from contextlib import suppress
from typing import cast

from illocute.answers import Answer
from illocute.contexts import Context, Goal
from illocute.dialogue.actions import INFELICITOUS, REQUEST
from illocute.dialogue.details import HEARER, SPEAKER, Details, has_details, outline
from illocute.dialogue.readings import INTENT, Reading, mixed
from illocute.dialogue.vocabulary import Vocabulary
from illocute.errors import IllocuteError, NotUnderstood, ParseError, Undefined
from illocute.notation import Notation, detect
from illocute.notation.detection import is_surely_formal
from illocute.prolog.decode import Unread
from illocute.reasoner import Reasoner
from illocute.terms import Atom, Compound, List, Term, Var, canonical, parts, rewrite, substitute
lazy from illocute.english.reading import read

_TERM = (Compound, Atom)
_INTENT, _VALUE = Var(INTENT), Var("_Value")


class Interpreter:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._vocabulary = Vocabulary(reasoner)

    @property
    def vocabulary(self) -> Vocabulary:
        if self._vocabulary.version != self._reasoner.version and not self._vocabulary.is_current():
            self._vocabulary = Vocabulary(self._reasoner)
        return self._vocabulary

    def parse(self, text: str, notation: Notation | None = None) -> Term:
        """The term for text, or the likeliest literal form of English."""
        return next(iter(self._parses(text, notation, SPEAKER, HEARER)))

    def utterance(self, said: Goal, context: Context) -> tuple[Term, Context]:
        """The utterance as the rules see it, and the context in the same names."""
        form = said if isinstance(said, _TERM) else next(iter(self._forms(cast(str, said))))
        form, context = self._named(form, context, SPEAKER, HEARER)
        return self._usual(outline(form), context), context

    def interpret(
        self,
        said: Goal,
        context: Context,
        notation: Notation | None = None,
        speaker: Term = SPEAKER,
        hearer: Term = HEARER,
    ) -> list[Reading]:
        """The readings of every parse, best first."""
        if isinstance(said, _TERM):
            return self._readings(_between(said, speaker, hearer), context, speaker, hearer)
        forms = self._forms(cast(str, said), notation, speaker, hearer)
        found = [
            (mass, self._readings(form, context, speaker, hearer)) for form, mass in forms.items()
        ]
        return found[0][1] if found[0][0] == 1 else mixed(found)

    def _readings(self, form: Term, context: Context, speaker: Term, hearer: Term) -> list[Reading]:
        vocabulary = self.vocabulary
        form, context = self._named(form, context, speaker, hearer)
        details = Details(form) if has_details(canonical(form)) else None
        heard = self._usual(details.outline if details else form, context)
        asked = Unread(f"interpretation({canonical(heard)},{INTENT})")
        try:
            answers = self._reasoner.query(asked, context)
        except Undefined:
            raise Undefined(
                "this knowledge base has no interpretation/2, so it cannot interpret; "
                "load `dialogue` with it"
            ) from None
        readings = [Reading(form if details else heard, answer, vocabulary) for answer in answers]
        if details:
            for reading in readings:
                reading.intent = details.restored(reading.intent)
        return readings

    def ask(self, name: str, subject: Term, context: Context, results: int = 1) -> list[Answer]:
        """The answers to `name(Subject, Result...)`; none if the theory has no such predicate."""
        if not self._reasoner.defines(name, results + 1):
            return []
        unknowns = (Var(f"{_VALUE}{number}") for number in range(results))
        return self._reasoner.query(Compound(name, (subject, *unknowns)), context)

    def example(self, example: Goal, context: Context) -> Goal:
        """A goal stays as it is, and an utterance becomes the goal of interpreting it."""
        if not self._reasoner.defines("interpretation", 2):
            return example
        found = example
        if type(example) is str and detect(example) != "english":
            with suppress(ParseError):
                found = self._reasoner.parse(example)
        if type(found) is not str and self._reasoner.can_call(cast(Term, found)):
            return example
        return goal(self.utterance(found if isinstance(found, Compound) else example, context)[0])

    def judged(self, said: Goal, intention: Goal, context: Sequence[Term]) -> Term:
        """The goal that a row of evidence judges."""
        utterance = next(iter(self._forms(said))) if type(said) is str else said
        meant = self._reasoner.parse(intention) if type(intention) is str else intention
        form = self._usual(self._unqualified(outline(cast(Term, utterance))), context)
        return goal(form, self._as_felicity_has_it(form, outline(cast(Term, meant)), context))

    def _unqualified(self, form: Term) -> Term:
        """Stores of format 1 hold an action's further roles among the cues."""
        match form:
            case Compound("and", both):
                return Compound("and", tuple(map(self._unqualified, both)))
            case Compound(mood, (*said, List() as cues)) if len(said) == 3 and cues != ("please",):
                kept = [cue for cue in cues if not self.vocabulary.lexicon.qualifies(cue)]
                if len(kept) < len(cues):
                    return Compound(mood, (*said, List(kept)) if kept else tuple(said))
        return form

    def _as_felicity_has_it(self, form: Term, intent: Term, context: Context) -> Term:
        """A verdict on a command holds whether or not the command can be carried out."""
        match form, intent:
            case Compound("and", (first, rest)), Compound("and", (act, others)):
                pairs = ((first, act), (rest, others))
                return Compound("and", tuple(self._as_felicity_has_it(*p, context) for p in pairs))
            case Compound("imperative", said), Compound("request" | "infelicitous_request", act):
                if said[:3] == act and self._reasoner.defines("hindered", 2):
                    fails = self.ask("hindered", Compound("-", (form, intent)), context)
                    return Compound(INFELICITOUS if fails else REQUEST, act)
        return intent

    def _parses(
        self, text: str, notation: Notation | None, speaker: Term, hearer: Term
    ) -> dict[Term, float]:
        if not isinstance(text, str):
            raise IllocuteError(f"expected text or a term, but found {text!r}")
        if (notation or detect(text)) == "english":
            vocabulary = self.vocabulary
            return read(text, vocabulary.lexicon, vocabulary.lattice, speaker, hearer)
        form = _between(self._reasoner.parse(text, notation), speaker, hearer)
        if speaker is not SPEAKER:
            _check_speaker(self._named(form, (), speaker, hearer)[0], speaker)
        return {form: 1.0}

    def _forms(
        self,
        text: str,
        notation: Notation | None = None,
        speaker: Term = SPEAKER,
        hearer: Term = HEARER,
    ) -> dict[Term, float]:
        """What was said, with its mass. Some English looks like a notation: "stop", "a = b?"."""
        try:
            forms = self._parses(text, notation, speaker, hearer)
        except ParseError:
            if notation or is_surely_formal(text):
                raise
            return self._parses(text, "english", speaker, hearer)
        found = next(iter(forms))
        if isinstance(found, Atom) and notation is None and not self._is_normed(found):
            with suppress(NotUnderstood):
                return self._parses(text, "english", speaker, hearer)
        return forms

    def _named(
        self, form: Term, context: Context, speaker: Term, hearer: Term
    ) -> tuple[Term, Context]:
        """Wen writes Stmt(Y, X, ...), and the context in the same variables."""
        args = form.args if isinstance(form, Compound) else ()
        if len(args) > 2 and (type(args[0]) is Var or type(args[1]) is Var):
            pairs = ((args[0], speaker), (args[1], hearer))
            names = {role.name: who for role, who in pairs if isinstance(role, Var)}
            form = substitute(form, names)
            context = [substitute(fact, names) for fact in self._reasoner.context(context)]
        return form, context

    def _is_normed(self, name: Atom) -> bool:
        heads = (norm.head for norm in list(self._reasoner.norm_table.numbered.values()))
        spoken_for = any(parts(head)[:1] == (name,) for head in heads)
        return spoken_for or self._reasoner.defines(name, 0) or not self.vocabulary.respelled

    def _usual(self, utterance: Term, context: Context) -> Term:
        if isinstance(utterance, Compound) and utterance.name in self.vocabulary.respelled:
            for answer in self.ask("usual_form", utterance, context):
                return results(answer)[0]
        return utterance


def goal(utterance: Term, intent: Term = _INTENT) -> Term:
    return Compound("interpretation", (utterance, intent))


def results(answer: Answer) -> list[Term]:
    """The values that `Interpreter.ask` asked for."""
    return [answer[name] for name in answer if name.startswith(_VALUE.name)]


def _between(utterance: Term, speaker: Term, hearer: Term) -> Term:
    if speaker is SPEAKER and hearer is HEARER:
        return utterance
    names = {SPEAKER: speaker, HEARER: hearer}
    return rewrite(utterance, lambda part: names.get(part, part) if type(part) is Atom else part)


def _check_speaker(form: Term, speaker: Term) -> None:
    """The caller has said who speaks, so the text may not say that someone else does."""
    if isinstance(form, Compound) and form.name == "and":
        for sentence in form.args:
            _check_speaker(sentence, speaker)
    elif len(parts(form)) > 1 and (named := parts(form)[0]) != speaker:
        raise NotUnderstood(f"not understood: {speaker} is speaking, but the text names {named}")
