"""Which norms a row is evidence for. Proofs propose them, and the rows weigh them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from illocute.errors import IllocuteError, Undefined
from illocute.learning.evidence import Case
from illocute.norms import Norm, match, subsumes
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.terms import (
    ANY,
    Atom,
    Compound,
    List,
    Term,
    Var,
    conjoin,
    parts,
    rewrite,
    substitute,
    variables,
)

type GoalMaker = Callable[[str | Term, str | Term, Sequence[Term]], Term]
type Parties = Callable[[Term], Sequence[Term]]

_UNKNOWN = Atom("unknown")
_CONTROL = {",", ";", "->", "*->", "\\+", ":-", "::"}
_ROLES = ("S", "H")


@dataclass(frozen=True, slots=True)
class Candidates:
    """What one row speaks about."""

    roots: Mapping[Norm, frozenset[Term]]
    """Each norm, with the row's other facts as conditions that could be added to it."""
    stated: tuple[Norm, ...]
    """Those among the roots that the knowledge base's own files hold."""
    goal: Term
    context: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Proposer:
    """Finds a row's candidates under the theory as it stands."""

    reasoner: Reasoner
    make_goal: GoalMaker
    parties: Parties

    def candidates(self, case: Case) -> Candidates:
        goal, context, named = self._question(case)
        asked = goal
        found, stated = self._reached(goal, context)
        if not found and (opened := _with_open_slots(goal)) != goal:
            asked = opened
            found, stated = self._reached(opened, context)
        if not found:
            found = [(goal, self._own_norm(goal, named))]
        roots: dict[Norm, frozenset[Term]] = {}
        for answer, root in found:
            facts = _as_conditions(context, root, answer, named)
            if root.counts and any(_is_above(other, root) for other in stated if other.counts):
                facts = frozenset()  # It is itself a frame of a norm above it.
            roots[root] = roots.get(root, frozenset()) | facts
        return Candidates(roots, stated, asked, context)

    def _question(self, case: Case) -> tuple[Term, tuple[Term, ...], dict[Term, Term]]:
        """The goal and context to prove, where a variable that they share is a stand-in."""
        context = self.reasoner.context(case.context)
        goal = self._goal(case, context)
        said = [goal.args[0]] if _is_interpretation(goal) and isinstance(goal, Compound) else []
        written = variables(conjoin([*said, *context]))
        if not written:
            return goal, context, {}
        stand_ins: dict[str, Term] = {var.name: Atom(f"some {var.name}") for var in written}
        context = tuple(substitute(fact, stand_ins) for fact in context)
        return substitute(goal, stand_ins), context, {v: Var(k) for k, v in stand_ins.items()}

    def _goal(self, case: Case, context: Sequence[Term]) -> Term:
        if case.goal:
            goal = self.reasoner.parse(case.goal)
            if isinstance(goal, Compound) and _is_interpretation(goal):
                goal = self.make_goal(goal.args[0], goal.args[1], context)
        else:
            goal = self.make_goal(case.utterance, case.intention, context)
        if not isinstance(goal, Atom | Compound) or goal.name in _CONTROL:
            raise IllocuteError(f"a row judges one goal, such as wet(lawn), and {goal} is not one")
        if _is_interpretation(goal) and any(isinstance(part, Var) for part in parts(goal)):
            raise IllocuteError(
                "the utterance or the intention is only a variable; a name starts in lower case"
            )
        return goal

    def _reached(
        self, goal: Term, context: Sequence[Term]
    ) -> tuple[list[tuple[Term, Norm]], tuple[Norm, ...]]:
        """The goal's answers, each with the norms that state it and the rules that prove it."""
        try:
            proofs = self.reasoner.generalize_answers(goal, context)
        except Undefined:
            return [], ()
        proved = {answer for answer, _ in proofs}
        stated = [
            (answer, _named(norm))
            for answer, norm in self.reasoner.stated_norms(goal, context)
            if not (norm.unproved and answer in proved)
        ]
        found = stated + [
            (answer, _norm_for(rule))
            for answer, rule in proofs
            if not any(same_form(rule, norm) for _, norm in stated)
        ]
        return found, tuple(dict.fromkeys(norm for _, norm in stated))

    def _own_norm(self, goal: Term, named: Mapping[Term, Term]) -> Norm:
        """The norm for something that nothing reaches: itself, whoever speaks and hears."""
        people = self.parties(parts(goal)[0]) if _is_interpretation(goal) else ()
        roles: dict[Term, Term] = {}
        for person, role in zip(people, _ROLES, strict=False):
            if person != _UNKNOWN:
                roles.setdefault(person, Var(role))
        # Other variables are renamed too, so that rows which call them differently still meet.
        others = (Var(f"X{number}" if number > 1 else "X") for number in count(1))

        def general(part: Term) -> Term | None:
            if part not in roles and (part in named or (isinstance(part, Var) and part != ANY)):
                roles[part] = next(others)
            return roles.get(part)

        return Norm(_replace(goal, general), unproved=True)


@lru_cache(maxsize=1024)
def _norm_for(rule: Rule) -> Norm:
    return _named(Norm(rule.head, rule.conditions, proposes=False, start=rule.interval))


def _named(norm: Norm) -> Norm:
    """With a name for each `_` in the head, so that a context fact can be about that part."""
    used = {variable.name for variable in variables(norm.clause)}
    names = (f"{letter}{round_ or ''}" for round_ in count() for letter in ascii_uppercase)
    fresh = (Var(name) for name in names if name not in used)
    return replace(norm, head=_replace(norm.head, lambda p: next(fresh) if p == ANY else None))


def same_form(one: Rule, other: Rule) -> bool:
    return subsumes(one, other) and subsumes(other, one)


def _is_above(general: Rule, specific: Rule) -> bool:
    return subsumes(general, specific) and not subsumes(specific, general)


def _is_interpretation(goal: Term) -> bool:
    return isinstance(goal, Compound) and goal.name == "interpretation" and len(goal.args) == 2


def _with_open_slots(goal: Term) -> Term:
    """A slot that an intention leaves out is one that its judge did not mind about."""
    if not (isinstance(goal, Compound) and _is_interpretation(goal)):
        return goal
    utterance, intention = goal.args
    opened = rewrite(intention, lambda part: ANY if part == _UNKNOWN else part)
    return goal if opened == ANY else Compound(goal.name, (utterance, opened))


def _as_conditions(
    context: Iterable[Term], root: Norm, answer: Term, named: Mapping[Term, Term]
) -> frozenset[Term]:
    """The facts that `root` does not already ask for, put in terms of its variables."""
    bindings = match(root.head, answer) or {}
    roles: dict[Term, Term] = {value: Var(f"Any{var}") for value, var in named.items()}
    for name, value in reversed(bindings.items()):
        # That two numbers are equal, or two slots unknown, says nothing of their being linked.
        if isinstance(value, Atom | Compound) and value != _UNKNOWN:
            roles[value] = Var(name)
    asked = [_tested(goal) for goal in root.conditions]
    conditions = set()
    for fact in context:
        if isinstance(fact, Compound) and fact.name == "::":
            fact = fact.args[-1]
        if not any(match(goal, fact, bindings) is not None for goal in asked):
            conditions.add(_about(fact, roles))
    return frozenset(conditions)


def _tested(condition: Term) -> Term:
    match condition:
        case Compound("given", (fact,)):
            return fact
    return condition


def _about(fact: Term, roles: Mapping[Term, Term]) -> Term:
    match fact:
        case Compound("denied", (inner,)):
            return Compound("denied", (_about(inner, roles),))
        case Compound(name, args):
            return Compound(name, tuple(_replace(arg, roles.get) for arg in args))
    return fact


def _replace(value: Term, change: Callable[[Term], Term | None]) -> Term:
    """Replace the outermost parts for which `change` has a replacement."""
    if (changed := change(value)) is not None:
        return changed
    inside = tuple([_replace(part, change) for part in parts(value)])
    if isinstance(value, Compound):
        return Compound(value.name, inside)
    return List(inside) if isinstance(value, List) else value
