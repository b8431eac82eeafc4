"""Compiled groups as rules that stock SWI-Prolog runs, and that a person can read."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from illocute.answers import derived_intervals, rounded
from illocute.export.fidelity import needs_no_table
from illocute.intervals import CERTAIN
from illocute.listing import Predicate
from illocute.norms import Norm, prevailing, subsumes
from illocute.reasoner import Reasoner
from illocute.rules import Rule, lettered, with_names
from illocute.terms import (
    ANY,
    Atom,
    Compound,
    List,
    Term,
    Var,
    canonical,
    conjoin,
    conjuncts,
    rewrite,
    substitute,
    subterms,
    term,
    variables,
    write,
)


@dataclass(frozen=True)
class Group:
    """One of saved.pl's groups. `made` is a term of unfold.pl or of tabulate.pl."""

    made: Any
    fit: Atom
    rules: Any

    @property
    def is_table(self) -> bool:
        return bool(self.made.name == "table")

    @property
    def predicate(self) -> Predicate:
        return Predicate.of(self.made.args[0])

    @property
    def depends(self) -> list[Predicate]:
        return [] if self.is_table else list(map(Predicate.of, self.made.args[3]))

    @property
    def size(self) -> int:
        return len(self.made.args[-1].args[0] if self.is_table else self.rules)

    @cached_property
    def text(self) -> str:
        """What illocute reads back."""
        return canonical(lettered(Rule(term("-", self.made, self.fit))).head)

    @property
    def ends(self) -> bool:
        """Whether it can stand in for a predicate that the export tables against loops."""
        return self.is_table or needs_no_table([_linked(rule, 0) for rule, _ in _rules(self)])

    @property
    def binds_every_variable(self) -> bool:
        """Whether its answers would be whole in stock Prolog, where no variable is anonymous."""
        if not self.is_table:
            return True
        goal, values, objects, *_, found = self.made.args
        is_named = ANY not in subterms(goal) and set(variables(goal)) <= {*values, *objects}
        return is_named and all(len(row) == len(values) for row in found.args[0])


def groups_of(reasoner: Reasoner) -> tuple[Any, list[Group]]:
    """The words that tables need to know, and the groups, in an order that never varies."""
    words, saved = reasoner.module.ask("groups").args
    return words, sorted((Group(*each.args) for each in saved), key=lambda g: (g.fit, g.text))


def written(groups: Iterable[Group], norms: list[Norm], deadline: float) -> Iterator[str]:
    for number, group in enumerate(groups, 1):
        yield f"\n% Group {number} gives every answer to the goals that fit this guard."
        guard, tests = _table_guard(group) if group.is_table else group.made.args[:2]
        yield _guard(guard, tests, number)
        for rule, names in _table_rules(group, deadline) if group.is_table else _rules(group):
            if getattr(rule.head, "name", "") != "$illocute rule":
                norm = prevailing([norm for norm in norms if subsumes(norm, rule)], proved=True)
                head = term("illocute_compiled", number, rule.head)
                rule = replace(rule, head=head, interval=(norm or rule).interval)
            yield weighed(with_names(_linked(rule, number), names))
    yield "\nillocute_guard(_, _) => fail."


def weighed(rule: Rule) -> str:
    """The rule under a comment with its interval."""
    if rule.interval == CERTAIN:
        return str(rule)
    bounds = ", ".join(map(write, (rule.interval.belief, rule.interval.plausibility)))
    return f"% [{bounds}] ::\n{rule}"


def _guard(guard: Term, tests: Iterable[Term], number: int) -> str:
    which = Var("_Group")
    rule = Rule(term("illocute_guard", guard, which), (*tests, term("=", which, number)))
    rule = with_names(rule, [term("=", "Group", which)])
    *before, last = (
        write(goal, spaced=True, priority=998) for goal in (rule.head, *rule.conditions)
    )
    return ",\n    ".join(before) + f" =>\n    {last}."


def _rules(group: Group) -> Iterator[tuple[Rule, Any]]:
    for head, body, names, bounds in (rule.args for rule in group.rules):
        own = head.args[0] if head.name == "$illocute entry" else head
        yield Rule(own, conjuncts(body), rounded(*bounds)), names


def _linked(rule: Rule, group: int) -> Rule:
    def named(part: Term) -> Term:
        match part:
            case Compound(
                "$illocute rule", (Compound("-", (Atom() as name, number)), List() as args)
            ):
                return term(f"illocute_{group}_{name.name}_{number}", *args)
        return part

    body = rewrite(conjoin(rule.conditions), named)
    return replace(rule, head=rewrite(rule.head, named), conditions=conjuncts(body))


def _table_guard(group: Group) -> tuple[Term, list[Term]]:
    goal, values, objects, same, others, tests, _ = group.made.args
    checks = [term("illocute_unbound", values), term("illocute_objects", objects, others)]
    checks += [term("==", *pair) for pair in zip(objects, same, strict=True) if pair[0] != pair[1]]
    for call, solutions in (test.args for test in tests):
        checks.append(term("illocute_gives", call, solutions) if solutions else term("\\+", call))
    return goal, checks


def _table_rules(group: Group, deadline: float) -> Iterator[tuple[Rule, Any]]:
    goal, values, *_, found = group.made.args
    rows, weights, formula = found.args
    intervals = (
        [CERTAIN] * len(rows)
        if weights == "certain"
        else derived_intervals(weights, formula, deadline)
    )
    rules = [
        Rule(substitute(goal, {v.name: x for v, x in zip(values, row, strict=True)}), (), interval)
        for row, interval in zip(rows, intervals, strict=True)
        if interval and interval.plausibility
    ]
    return ((rule, ()) for rule in sorted(rules, key=lambda rule: rule.interval, reverse=True))
