"""The ladder from a judged answer up to its rule: the same words, the same action, the rule.

People correct what went wrong and say nothing of what went right, so their verdicts are no sample
of the rule. They count on a lower rung, and reach a higher one only as varied cases.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from string import ascii_uppercase

from illocute.learning.estimators import PLACES
from illocute.learning.evidence import Kind
from illocute.norms import Counts, Norm
from illocute.terms import ANY, Compound, List, Term, Var, parts, substitute, variables

EXCEPTIONS = 2
"""So many cases on either side say nothing about the rung above them."""

CASES_A_VERDICT = 3
"""Past those, so many cases count as one verdict there."""

ACTION_WEIGHT = 0.25
"""What one action or predicate is worth as a case for the rule."""


@dataclass(frozen=True, slots=True)
class Rung:
    """A norm, and the more general one for which it is a case of some weight."""

    norm: Norm
    above: Rung | None = None
    weight: float = 1


def rungs(kind: Kind, rule: Norm, answer: Term, people: Sequence[Term]) -> dict[Rung, bool]:
    """Where a verdict counts in full, and whether it helps to make a case for the rung above.

    `people` are the speaker and the hearer of an answer that is a reading.
    """
    top = Rung(rule)
    if kind == "sample":
        return {top: False}
    same_action = _narrowed(rule, _outline(answer, people), people) if people else rule
    action = top if same_action == rule else Rung(same_action, top, ACTION_WEIGHT)
    same_words = _narrowed(rule, answer, people)
    words = action if same_words == same_action else Rung(same_words, action)
    return {words: False, action: True} if kind == "asked" else {words: words is not action}


def one_case(counts: Counts, weight: float) -> Counts:
    """Any number of verdicts on one thing, as a single case."""
    share = weight / max(counts.total, 1)
    return Counts(round(counts.yes * share, PLACES), round(counts.no * share, PLACES))


def verdicts(cases: Counts) -> Counts:
    """What the cases on the rung below are worth."""
    past = (max(side - EXCEPTIONS, 0) for side in (cases.yes, cases.no))
    return Counts(*(round(side / CASES_A_VERDICT, PLACES) for side in past))


def _outline(reading: Term, people: Sequence[Term]) -> Term:
    """The reading with `_` for each thing that it is about. Verbs and properties stay."""

    def thing(part: Term) -> Term:
        return part if part in people else ANY

    def inside(part: Term) -> Term:
        return outline(part) if isinstance(part, Compound) else part

    def outline(part: Term) -> Term:
        match part:
            case Compound("do", (actor, verb, roles)):
                return Compound("do", (thing(actor), verb, outline(roles)))
            case Compound("be", (subject, quality)):
                return Compound("be", (thing(subject), quality))
            case Compound("-", (role, filler)):
                return Compound("-", (role, thing(filler)))
            case Compound(name, args) if name != "np":
                # What a speech act holds is its content, even if that is a single word.
                is_act = part is reading or args[:2] == tuple(people)
                return Compound(name, tuple(map(inside if is_act else outline, args)))
            case List():
                return List(map(outline, part))
        return thing(part)

    return outline(reading)


def _narrowed(rule: Norm, instance: Term, people: Sequence[Term]) -> Norm:
    """The rule for instances of `instance` alone, whoever speaks and hears."""
    values: dict[str, Term] = {}
    pending = [(rule.head, instance)]
    while pending:
        pattern, value = pending.pop()
        if not isinstance(pattern, Var):
            pending += reversed([*zip(parts(pattern), parts(value), strict=False)])
        elif not isinstance(value, Var):
            values.setdefault(pattern.name, value)
    roles = {value: Var(name) for name, value in reversed(values.items()) if value in people}
    fresh = fresh_variables(rule)

    def general(part: Term) -> Term | None:
        return next(fresh) if isinstance(part, Var) else roles.get(part)

    bindings = {name: replaced(value, general) for name, value in values.items()}
    if (head := substitute(rule.head, bindings)) == rule.head:
        return rule
    conditions = tuple(substitute(goal, bindings) for goal in rule.conditions)
    return replace(rule, head=head, conditions=conditions, proposes=False, counts=None)


def fresh_variables(norm: Norm) -> Iterator[Var]:
    used = {variable.name for variable in variables(norm.clause)}
    names = (f"{letter}{round_ or ''}" for round_ in count() for letter in ascii_uppercase)
    return (Var(name) for name in names if name not in used)


def replaced(value: Term, change: Callable[[Term], Term | None]) -> Term:
    """Replace the outermost parts for which `change` has a replacement."""
    if (changed := change(value)) is not None:
        return changed
    inside = tuple([replaced(part, change) for part in parts(value)])
    if isinstance(value, Compound):
        return Compound(value.name, inside)
    return List(inside) if isinstance(value, List) else value
