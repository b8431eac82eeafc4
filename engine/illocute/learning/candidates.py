"""Which norms a row is evidence for. Proofs propose them, and the rows weigh them."""

import time
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from illocute.errors import GaveUp, IllocuteError
from illocute.learning.evidence import Case
from illocute.learning.rungs import Rung, fresh_variables, replaced, rungs
from illocute.learning.searches import Search, Searches
from illocute.norms import Norm, match, subsumes
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.terms import (
    ANY,
    Atom,
    Compound,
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
_CALLABLE = (Atom, Compound)
_ROLES = ("S", "H")
_MOST_AT_ONCE = 1024


class Seat(NamedTuple):
    """A rung on which a row counts."""

    rung: Rung
    facts: frozenset[Term]
    """The row's other facts, as conditions that could be added to the rung's norm."""
    passes: bool
    """Whether the row helps to make a case for the rung above."""


class Candidates(NamedTuple):
    """What one row speaks about."""

    seats: tuple[Seat, ...]
    stated: tuple[Norm, ...]
    """The norms that cover it and that the knowledge base's own files hold."""


class Proved(NamedTuple):
    candidates: Candidates
    calls: array[int]
    """The numbers that evidence.pl gave to the calls that its search made."""


class _Question(NamedTuple):
    """A row's goal and context, where `named` has the variables that stand-ins replaced."""

    case: Case
    goal: Term
    context: tuple[Term, ...]
    named: Mapping[Term, Term]


class Proposer:
    """Finds rows' candidates under the theory as it stands."""

    def __init__(self, reasoner: Reasoner, make_goal: GoalMaker, parties: Parties) -> None:
        self.reasoner = reasoner
        self._make_goal = make_goal
        self._parties = parties
        self._searches = Searches(reasoner)

    def prove(
        self, cases: Sequence[Case], within: float | None = None
    ) -> Iterator[tuple[Case, Proved | IllocuteError]]:
        """Each case's candidates or error, in order, for as many as there is time for."""
        done, size, alone, began = 0, 1, 0, time.monotonic()
        while done < len(cases):
            start, group = time.monotonic(), cases[done : done + size]
            seconds = self.reasoner.time_limit if within is None else within - (start - began)
            if seconds <= 0:
                return
            found: Sequence[Proved | IllocuteError] | None
            try:
                found = self._together([*map(self._question, group)], seconds)
            except IllocuteError as error:
                if done and within and isinstance(error, GaveUp):
                    return  # It had only what time the others left.
                found = [error] if len(group) == 1 else None
            if found is None:
                size, alone = 1, done + len(group)
                continue
            yield from zip(group, found, strict=True)
            done += len(group)
            if done >= alone and time.monotonic() - start < seconds / 50:
                size = min(16 * size, _MOST_AT_ONCE)

    def _together(self, questions: list[_Question], seconds: float) -> list[Proved] | None:
        """None if the questions must be put one at a time."""
        searches = self._searches.run([(q.goal, q.context) for q in questions], seconds)
        if searches is None:
            return None
        # Most rows of a table differ only in things that their rules leave open.
        shared: dict[object, Candidates] = {}
        found = []
        for question, search in zip(questions, searches, strict=True):
            calls, is_reached = search.calls, search.is_reached
            if not is_reached and (goal := _opened(question.goal)) != question.goal:
                (opened,) = self._searches.run([(goal, question.context)], seconds) or [search]
                candidates, calls = self._candidates(question, opened), calls + opened.calls
            elif (
                search.is_covered
                or question.context
                or not is_reached
                or question.case.kind != "sample"
            ):
                candidates = self._candidates(question, search)
            elif (key := search.positions) in shared:
                candidates = shared[key]
            else:
                candidates = shared[key] = self._candidates(question, search)
            found.append(Proved(candidates, calls))
        return found

    def _candidates(self, question: _Question, search: Search) -> Candidates:
        case, goal, context, named = question
        table, (proved, covered) = self.reasoner.norm_table, search.read()
        found = [
            (answer, _named(norm if norm.counts else replace(norm, start=norm.interval)))
            for answer, number, is_proved in covered
            for norm in table.look_up([number])
            if not (norm.unproved and is_proved == "true")
        ]
        stated = tuple(dict.fromkeys(norm for _, norm in found))
        found += [
            (answer, _norm_for(rule))
            for answer, rule in proved
            if not any(same_form(rule, norm) for norm in stated)
        ]
        seats: dict[Rung, Seat] = {}
        for answer, root in found or [(goal, self._own_norm(goal, named))]:
            is_frame = root.counts and any(_is_above(n, root) for n in stated if n.counts)
            for rung, passes in rungs(case.kind, root, answer, self._people(answer)).items():
                facts = _as_conditions(() if is_frame else context, rung.norm, answer, named)
                earlier = seats[rung].facts if rung in seats else frozenset()
                seats[rung] = Seat(rung, earlier | facts, passes)
        return Candidates(tuple(seats.values()), stated)

    def _question(self, case: Case) -> _Question:
        """The goal and context to prove, where a variable that they share is a stand-in."""
        context = self.reasoner.context(case.context) if case.context else ()
        goal = self._goal(case, context)
        shared = (*parts(goal)[:1], *context) if _is_interpretation(goal) else context
        if not (shared and (written := variables(conjoin(shared)))):
            return _Question(case, goal, context, {})
        stand_ins: dict[str, Term] = {var.name: Atom(f"some {var.name}") for var in written}
        context = tuple(substitute(fact, stand_ins) for fact in context)
        named: dict[Term, Term] = {value: Var(name) for name, value in stand_ins.items()}
        return _Question(case, substitute(goal, stand_ins), context, named)

    def _goal(self, case: Case, context: Sequence[Term]) -> Term:
        if case.goal:
            goal = self.reasoner.parse(case.goal)
            if _is_interpretation(goal):
                goal = self._make_goal(parts(goal)[0], parts(goal)[1], context)
        else:
            goal = self._make_goal(case.utterance, case.intention, context)
        if not isinstance(goal, _CALLABLE) or goal.name in _CONTROL:
            raise IllocuteError(f"a row judges one goal, such as wet(lawn), and {goal} is not one")
        if _is_interpretation(goal) and any(isinstance(part, Var) for part in parts(goal)):
            raise IllocuteError(
                "the utterance or the intention is only a variable; a name starts in lower case"
            )
        return goal

    def _people(self, goal: Term) -> Sequence[Term]:
        return self._parties(parts(goal)[0]) if _is_interpretation(goal) else ()

    def _own_norm(self, goal: Term, named: Mapping[Term, Term]) -> Norm:
        """The norm for something that nothing reaches: itself, whoever speaks and hears."""
        roles: dict[Term, Term] = {}
        for person, role in zip(self._people(goal), _ROLES, strict=False):
            if person != _UNKNOWN:
                roles.setdefault(person, Var(role))
        # Other variables are renamed too, so that rows which call them differently still meet.
        others = (Var(f"X{number}" if number > 1 else "X") for number in count(1))

        def general(part: Term) -> Term | None:
            if part not in roles and (part in named or (isinstance(part, Var) and part != ANY)):
                roles[part] = next(others)
            return roles.get(part)

        return Norm(replaced(goal, general), unproved=True)


@lru_cache(maxsize=1024)
def _norm_for(rule: Rule) -> Norm:
    return _named(Norm(rule.head, rule.conditions, proposes=False, start=rule.interval))


def _named(norm: Norm) -> Norm:
    """With a name for each `_` in the head, so that a context fact can be about that part."""
    fresh = fresh_variables(norm)
    return replace(norm, head=replaced(norm.head, lambda p: next(fresh) if p == ANY else None))


def same_form(one: Rule, other: Rule) -> bool:
    return subsumes(one, other) and subsumes(other, one)


def _is_above(general: Rule, specific: Rule) -> bool:
    return subsumes(general, specific) and not subsumes(specific, general)


def _is_interpretation(goal: Term) -> bool:
    return isinstance(goal, Compound) and goal.name == "interpretation" and len(goal.args) == 2


def _opened(goal: Term) -> Term:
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
            return Compound(name, tuple(replaced(arg, roles.get) for arg in args))
    return fact
