"""From an utterance in any notation to the goal `interpretation(Utterance, Intent)`."""

from collections.abc import Sequence
from typing import cast

from illocute.answers import Answer
from illocute.contexts import Context, Goal
from illocute.dialogue.readings import INTENT, Reading
from illocute.dialogue.vocabulary import Vocabulary
from illocute.errors import IllocuteError, NotUnderstood, ParseError, Undefined
from illocute.notation import Notation, detect
from illocute.prolog.decode import Unread
from illocute.reasoner import Reasoner
from illocute.terms import Atom, Compound, Term, Var, canonical, parts, rewrite, substitute
lazy from illocute.english.reading import read

SPEAKER, HEARER = Atom("speaker"), Atom("hearer")
_TERM = (Compound, Atom)
_INTENT, _VALUE = Var(INTENT), Var("_Value")


def parties(utterance: Term) -> tuple[Term, Term]:
    """Who speaks and who hears: an utterance's first two arguments."""
    match utterance:
        case Compound("and", (first, _)):
            return parties(first)
        case Compound(_, (speaker, hearer, _, *_)):
            return speaker, hearer
    return SPEAKER, HEARER


class Interpreter:
    def __init__(self, reasoner: Reasoner) -> None:
        self._reasoner = reasoner
        self._vocabulary = Vocabulary(reasoner)

    @property
    def vocabulary(self) -> Vocabulary:
        if self._vocabulary.version != self._reasoner.version and not self._vocabulary.is_current():
            self._vocabulary = Vocabulary(self._reasoner)
        return self._vocabulary

    def parse(
        self,
        text: str,
        notation: Notation | None = None,
        speaker: Term = SPEAKER,
        hearer: Term = HEARER,
    ) -> Term:
        if not isinstance(text, str):
            raise IllocuteError(f"expected text or a term, but found {text!r}")
        if (notation or detect(text)) != "english":
            return _between(self._reasoner.parse(text, notation), speaker, hearer)
        vocabulary = self.vocabulary
        return read(text, vocabulary.lexicon, vocabulary.lattice, speaker, hearer)

    def utterance(
        self,
        said: Goal,
        context: Context,
        notation: Notation | None = None,
        speaker: Term = SPEAKER,
        hearer: Term = HEARER,
    ) -> tuple[Term, Context]:
        """The utterance as the rules see it, and the context in the same names."""
        if not isinstance(said, _TERM):
            found = self._spoken(cast(str, said), notation, speaker, hearer)
        elif speaker is SPEAKER and hearer is HEARER:
            found = said
        else:
            found = _between(said, speaker, hearer)
        if not isinstance(found, Compound):
            return found, context
        if len(args := found.args) > 2 and (type(args[0]) is Var or type(args[1]) is Var):
            pairs = ((args[0], speaker), (args[1], hearer))  # Wen writes Stmt(Y, X, ...).
            names = {role.name: who for role, who in pairs if isinstance(role, Var)}
            found = substitute(found, names)
            context = [substitute(fact, names) for fact in self._reasoner.context(context)]
        return self._usual(found, context), context

    def interpret(self, utterance: Term, context: Context) -> list[Reading]:
        vocabulary = self.vocabulary
        asked = Unread(f"interpretation({canonical(utterance)},{INTENT})")
        try:
            answers = self._reasoner.query(asked, context)
        except Undefined:
            raise Undefined(
                "this knowledge base has no interpretation/2, so it cannot interpret; "
                "load `dialogue` with it"
            ) from None
        return [Reading(utterance, answer, vocabulary) for answer in answers]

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
        is_text = type(example) is str
        found = self._spoken(example) if is_text else example  # type: ignore[arg-type]
        is_english = is_text and detect(example) == "english"  # type: ignore[arg-type]
        if not is_english and not isinstance(found, str) and self._reasoner.can_call(found):
            return example
        if isinstance(found, Atom) and self._reasoner.can_call(found):
            return example
        return goal(self.utterance(found, context)[0])

    def judged(self, said: Goal, intention: Goal, context: Sequence[Term]) -> Term:
        """The goal that a row of evidence judges."""
        utterance = self._spoken(said) if type(said) is str else said
        meant = self._reasoner.parse(intention) if type(intention) is str else intention
        assert type(utterance) is not str and type(meant) is not str
        return goal(self._usual(utterance, context), meant)  # type: ignore[arg-type]

    def _spoken(
        self,
        text: str,
        notation: Notation | None = None,
        speaker: Term = SPEAKER,
        hearer: Term = HEARER,
    ) -> Term:
        """One word in lower case is a name in Prolog, but "stop" and "thanks" are also English."""
        found = self.parse(text, notation, speaker, hearer)
        if isinstance(found, Atom) and notation is None and not self._is_normed(found):
            try:
                return self.parse(text, "english", speaker, hearer)
            except NotUnderstood, ParseError:
                pass
        return found

    def _is_normed(self, name: Atom) -> bool:
        heads = (norm.head for norm in list(self._reasoner.norm_table.numbered.values()))
        spoken_for = any(parts(head)[:1] == (name,) for head in heads)
        return spoken_for or self._reasoner.can_call(name) or not self.vocabulary.respelled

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
