"""Ways to say something, ranked by how surely the hearer will understand them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, get_args

from illocute.contexts import Context
from illocute.dialogue.details import HEARER, SPEAKER, Details, parties
from illocute.dialogue.interpreter import Interpreter, results
from illocute.dialogue.readings import Reading
from illocute.english.writing import FIRST, SECOND, Writer
from illocute.errors import IllocuteError, NotUnderstood
from illocute.intervals import Interval
from illocute.norms import Norm, match
from illocute.terms import ANY, Atom, Compound, Term, Var, parts, rewrite, substitute, subterms

type Politeness = Literal["direct", "polite", "indirect"]
_VERBS_TRIED = 3


@dataclass(frozen=True, slots=True)
class Expression:
    """`reading` is what the hearer would make of `text`."""

    text: str
    politeness: str
    reading: Reading

    @property
    def interval(self) -> Interval:
        return self.reading.interval

    def __str__(self) -> str:
        return self.text


def express(
    intent: Term,
    context: Context,
    politeness: Politeness | None,
    interpreter: Interpreter,
    norms: Iterable[Norm],
) -> list[Expression]:
    if politeness not in (None, *get_args(Politeness.__value__)):
        choices = ", ".join(get_args(Politeness.__value__))
        raise IllocuteError(f"{politeness!r} is not a politeness: use {choices}")
    details = Details(intent)
    phrasings = interpreter.ask("phrasing", details.outline, context, 2)
    proposed = [*(tuple(results(each)) for each in phrasings), *_by_norms(details.outline, norms)]
    # A slot that the intent leaves unknown may be understood as anything.
    wanted = rewrite(intent, lambda part: ANY if part == "unknown" else part)
    found: dict[str, Expression] = {}
    for manner, form in proposed:
        if politeness in (None, manner):
            for text, reading in _understood(details.put_back(form), context, interpreter):
                is_vaguer = ANY in subterms(reading.intent) and reading.intent != intent
                if match(wanted, reading.intent) is not None and not is_vaguer:
                    found.setdefault(text, Expression(text, str(manner), reading))
                    break
    return sorted(found.values(), key=lambda e: (-e.interval.belief, -e.interval.plausibility))


def _by_norms(intent: Term, norms: Iterable[Norm]) -> Iterator[tuple[Term, ...]]:
    for norm in norms:
        match norm.head:
            case Compound("interpretation", (utterance, meant)):
                if (bindings := match(meant, intent)) is not None:
                    for role, who in zip(parts(utterance), (SPEAKER, HEARER), strict=False):
                        bindings.setdefault(role.name if isinstance(role, Var) else "", who)
                    yield Atom("indirect"), substitute(utterance, bindings)


def _understood(
    form: Term, context: Context, interpreter: Interpreter
) -> Iterator[tuple[str, Reading]]:
    """Each wording of the form, with its best reading."""
    speaker, hearer = parties(form)
    lexicon = interpreter.vocabulary.lexicon
    writers = (Writer(lexicon, {speaker: FIRST, hearer: SECOND}, n) for n in range(_VERBS_TRIED))
    for text in dict.fromkeys(writer.utterance(form) for writer in writers):
        try:
            readings = interpreter.interpret(text, context, "english", speaker, hearer)
        except NotUnderstood:
            continue
        yield from ((text, reading) for reading in readings[:1] if not reading.unexplained)
