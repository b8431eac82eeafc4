"""A knowledge base as data, for checking, drawing and exporting it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple

lazy import networkx

from illocute.errors import Place
from illocute.intervals import Interval
from illocute.proofs.labels import label
from illocute.reasoner import Reasoner
from illocute.rules import Rule
from illocute.terms import (
    ANY,
    Atom,
    Compound,
    List,
    Term,
    Var,
    conjuncts,
    parts,
    substitute,
    variables,
)


class Predicate(NamedTuple):
    name: str
    arity: int

    @classmethod
    def of(cls, goal: Term) -> Predicate:
        return cls(getattr(goal, "name", ""), len(parts(goal)))

    @property
    def head(self) -> Term:
        return Compound(self.name, (ANY,) * self.arity) if self.arity else Atom(self.name)

    def __str__(self) -> str:
        return str(Compound("/", (Atom(self.name), self.arity)))


@dataclass(frozen=True, slots=True)
class Call:
    caller: Predicate
    callee: Predicate
    how: str
    """`plain`, `negated`, `committed` (by a cut or an aggregate), or `library`."""
    place: Place | None
    optional: bool
    """Whether it goes through `given/1`, for which the callee need not exist."""
    supported: bool


@dataclass(frozen=True, slots=True)
class Clause:
    rule: Rule
    names: tuple[str, ...]
    """The variables that its author named."""
    place: Place | None
    label: tuple[str, str]
    written: Rule | None
    """`rule`, or if its heads are several or compute their intervals, the clause with all of them
    and their annotations. Then it is None for each head but the first."""


class Listing:
    """prolog/listing.pl describes the traits. Hold `reasoner.atomically()` for a steady view."""

    def __init__(self, reasoner: Reasoner) -> None:
        self._module = module = reasoner.module
        self.sizes: dict[Predicate, int] = {}
        self.traits: dict[Predicate, set[str]] = {}
        for name, arity, size, traits in (found.args for found in module.ask("predicates")):
            predicate = Predicate(name.name, arity)
            self.sizes[predicate], self.traits[predicate] = size, set(traits)
        self.calls = [
            Call(
                _predicate(caller),
                _predicate(callee),
                how.name,
                module.place(at),
                by == "given",
                by != "unsupported",
            )
            for caller, callee, how, at, by in (found.args for found in module.ask("calls"))
        ]

    def having(self, *traits: str) -> list[Predicate]:
        return [predicate for predicate, own in self.traits.items() if own.intersection(traits)]

    @cached_property
    def graph(self) -> networkx.DiGraph[Predicate]:
        """An edge runs from each predicate to those of the knowledge base that it calls."""
        graph: networkx.DiGraph[Predicate] = networkx.DiGraph()
        graph.add_nodes_from(self.traits)
        graph.add_edges_from((c.caller, c.callee) for c in self.calls if c.how != "library")
        return graph

    @cached_property
    def cycles(self) -> dict[Predicate, frozenset[Predicate]]:
        """For each recursive predicate, those that share a cycle with it."""
        components = map(frozenset, networkx.strongly_connected_components(self.graph))
        return {
            member: cycle
            for cycle in components
            for member in cycle
            if len(cycle) > 1 or self.graph.has_edge(member, member)
        }

    def clauses(self, which: str = "all") -> Iterator[Clause]:
        """`all` of them, the `rules`, or the `first(Head)` of a predicate."""
        for found in self._module.ask("clauses", which):
            head, body, bounds, where, pairs, heads = found.args
            names = {pair.args[1].name: pair.args[0].name for pair in pairs}
            if body != "true" or names or variables(head):
                head, body, *heads = parts(_renamed(Compound(":-", (head, body, *heads)), names))
            rule = Rule(head, conjuncts(body), Interval(*bounds))
            written = Rule(heads[0], rule.conditions) if heads else rule
            source = self._module.source(where)
            yield Clause(
                rule,
                tuple(names.values()),
                self._module.place(where),
                label(*source) if source else ("", ""),
                None if written.head == List() else written,
            )


def _predicate(indicator: Any) -> Predicate:
    return Predicate(indicator.args[0].name, indicator.args[1])


def _renamed(clause: Term, names: dict[str, str]) -> Term:
    """The author's names, and new ones for variables such as those that a grammar rule hides."""
    spare = (name for number in count() if (name := f"S{number}") not in names.values())
    return substitute(
        clause, {old.name: Var(names.get(old.name) or next(spare)) for old in variables(clause)}
    )
