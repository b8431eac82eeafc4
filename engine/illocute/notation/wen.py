"""Norms as Wen, Siddiqui and Williams write them: `utterance & condition =>[a, b] intention.`"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from lark import Token

from illocute.errors import IllocuteError
from illocute.intervals import CERTAIN, VACUOUS, Interval
from illocute.norms import Counts, Norm
from illocute.notation import expressions, spelling
from illocute.notation.expressions import Dialect, Seed
from illocute.notation.frames import UNKNOWN, Frames
from illocute.notation.operators import Connective, as_goal
from illocute.notation.parsing import Misread, located, reading
from illocute.notation.statements import Statement
from illocute.rules import Rule
from illocute.terms import ANY, Atom, Compound, List, Term, Var, conjuncts

_FORMS = {"stmt": "Stmt", "question_yn": "QuestionYN", "question_wh": "QuestionWH"}
_VERDICTS = ("yes", "no", "unknown")
_MAX_COUNT = 1e300
_HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def _call(functor: str, args: tuple[Term, ...]) -> Term:
    return Compound(_HUMP.sub("_", functor).lower() if functor[0].isupper() else functor, args)


def _name(text: str) -> Term:
    return Var(text) if text[0].isupper() else Atom(text)


def _interval(text: str) -> Interval:
    try:
        belief, plausibility = map(float, text.strip("_{}")[1:-1].split(","))
    except ValueError:
        raise IllocuteError("expected an interval of two numbers, such as [0.6, 0.8]") from None
    return Interval(belief, plausibility)


def _norm(parts: list[Any]) -> Norm:
    premises, arrow, *rest = parts
    interval = rest.pop(0) if isinstance(rest[0], Interval) else CERTAIN
    intention, *record = rest
    subject, conditions = _split(premises)
    if not all(isinstance(goal, Atom | Compound | Var) for goal in conditions):
        raise Misread("expected a condition, such as in(Y, gym), after each &", arrow.start_pos)
    if isinstance(intention, Token):
        if not isinstance(subject, Atom | Compound):
            raise Misread("expected a goal at the start of this norm", arrow.start_pos)
        head: Term = subject
    else:
        head = Compound("interpretation", (subject, intention))
    return Norm(head, conditions, interval, **(record[0] if record else {}))


def _note(parts: list[Any]) -> tuple[Token, object]:
    """A word after `@`, and the value beside it."""
    word, value = parts[0], parts[-1]
    if isinstance(word, Token):
        return word, value
    if not 0 <= word < _MAX_COUNT:
        raise Misread(f"expected a count of zero or more before {value}", value.start_pos)
    return value, float(word)


def _record(notes: list[tuple[Token, Any]]) -> dict[str, object]:
    """The fields of a Norm that say what it was learned from."""
    noted: dict[str, Any] = {}
    for word, value in notes:
        if word in noted:
            raise Misread(f"expected {word} only once in a norm", word.start_pos)
        noted[word.value] = value
    counts = {verdict: noted[verdict] for verdict in _VERDICTS if verdict in noted}
    return {
        "counts": Counts(**dict.fromkeys(_VERDICTS, 0.0) | counts) if counts else None,
        "start": noted.get("from", VACUOUS),
        "proposes": "proved" not in noted,
        "unproved": "unproved" in noted,
    }


def _split(premises: Term) -> tuple[Term, tuple[Term, ...]]:
    """The first premise, and the others as goals."""
    later: list[Term] = []
    while isinstance(premises, Compound) and _joins(premises):
        premises, last = premises.args
        later.insert(0, last)
    goals = (goal for part in later for goal in conjuncts(as_goal(part)))
    # Wen writes a set of conditions in braces.
    members = (member for goal in goals for member in (goal if isinstance(goal, List) else [goal]))
    return premises, tuple(map(_denial, members))


def _joins(value: Compound) -> bool:
    return len(value.args) == 2 and value.name == ("and" if isinstance(value, Connective) else ",")


def _denial(goal: Term) -> Term:
    match goal:
        case Compound("not", (fact,)):
            return Compound("denied", (fact,))
    return goal


_SYNTAX = expressions.syntax(
    "norms",
    _call,
    NAME=located(_name),
    VARIABLE=located(Var),
    INTERVAL=located(_interval),
    norm=_norm,
    note=_note,
    record=_record,
)


def read_term(text: str, frames: Frames, source: str, *, goal: bool, utterance: bool) -> Term:
    with reading(text, source):
        parsed = _SYNTAX.parse(text, "term")
    return frames.expand(
        parsed if utterance else as_goal(parsed), ANY if goal else UNKNOWN, pad=False
    )


def read_program(text: str, source: str, frames: Callable[[], Frames]) -> Iterator[Statement]:
    with reading(text, source):
        for parsed, offset, line in expressions.statements(_SYNTAX, text):
            known = frames()
            if isinstance(parsed, Norm):
                head, *conditions = (
                    known.expand(part, ANY, pad=False) for part in (parsed.head, *parsed.conditions)
                )
                yield Statement(replace(parsed, head=head, conditions=tuple(conditions)), line)
            else:
                yield Statement(expressions.clause(parsed, known, offset, pad=False), line)


def _word(name: str) -> str | None:
    return name if spelling.is_word(name) and not name[0].isupper() else None


def _idiom(value: Compound) -> list[str | Seed] | None:
    match value:
        case Compound(name, (speaker, hearer, content, List() as modifiers)) if (
            name in _FORMS and modifiers
        ):
            inside = expressions.arguments((speaker, hearer, content))
            return [_FORMS[name], "(", *inside, ", {", *expressions.arguments(modifiers), "})"]
    return None


_DIALECT = Dialect(
    atom=lambda name: None if name == "holds" else _word(name),
    functor=lambda name: _FORMS.get(name) or _word(name),
    variable=str,
    idiom=_idiom,
    signs={":-": ":-"},
)


def write_term(value: Term, frames: Frames) -> str:
    return _DIALECT.write(value)


def write_rule(rule: Rule, frames: Frames) -> str:
    if not isinstance(rule, Norm):
        return _DIALECT.write_rule(rule)
    match rule.head:
        case Compound("interpretation", (subject, intention)):
            conclusion = _DIALECT.write(intention, 999)
        case subject:
            conclusion = "holds"
    premises = [_DIALECT.write_head(subject), *map(_write_condition, rule.conditions)]
    text = f"{' & '.join(premises)} =>{_write_interval(rule.interval)} {conclusion}"
    notes = ", ".join(_write_notes(rule))
    return f"{text} @ {notes}." if notes else f"{text}."


def _write_interval(interval: Interval) -> str:
    return f"[{float(interval.belief)!r}, {float(interval.plausibility)!r}]"


def _write_notes(norm: Norm) -> Iterator[str]:
    for verdict in _VERDICTS if norm.counts is not None else ():
        count = float(getattr(norm.counts, verdict))
        if count or verdict != "unknown":
            yield f"{count!r}".removesuffix(".0") + f" {verdict}"
    if norm.start != VACUOUS:
        yield f"from {_write_interval(norm.start)}"
    if not norm.proposes:
        yield "proved"
    if norm.unproved:
        yield "unproved"


def _write_condition(goal: Term) -> str:
    match goal:
        case Compound("not", args) if len(args) == 1:  # Here `not` would read as a denial.
            goal = Compound("\\+", args)
    return _DIALECT.write(goal, 979, is_goal=True)
