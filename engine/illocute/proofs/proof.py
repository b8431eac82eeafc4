"""Proof trees."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, Literal

lazy import networkx

from illocute.errors import Place
from illocute.intervals import CERTAIN, Interval
from illocute.prolog.module import Module
from illocute.proofs.labels import label
from illocute.proofs.sharing import abridged, shared
from illocute.rows import cited_table
from illocute.terms import TRUE, Term, write
lazy from illocute.proofs.html import proof_html

type Kind = Literal["rule", "fact", "builtin", "aggregate", "negation", "norm", "query", "compiled"]

_STEPS_PRINTED = 100
_DEEPEST_INDENT = 40


@dataclass(frozen=True, eq=False, repr=False)
class Proof:
    """One step, and the steps that it rests on. Equal subproofs may be one object."""

    goal: Term
    kind: Kind
    premises: tuple[Proof, ...] = ()
    place: Place | None = None
    name: str = ""
    comment: str = ""
    interval: Interval = field(default=CERTAIN)
    """That of this step's own clause, not of the whole proof."""
    rows: int = 0
    """How many rows an aggregate took in. The first of them are its premises."""

    @property
    def label(self) -> str:
        """The goal as people read it, with any long list cut short."""
        return write(abridged(self.goal), spaced=True)

    def steps(self) -> Iterator[Proof]:
        """Each step once, the conclusion first and then depth first."""
        seen: set[Proof] = set()
        pending = [self]
        while pending:
            if (step := pending.pop()) not in seen:
                seen.add(step)
                yield step
                pending += reversed(step.premises)

    def condensed(self) -> Proof:
        """The proof as its generalized rule gives it: one step from the conditions that remain."""
        conditions, pending = [], list(reversed(self.premises))
        seen: set[Proof] = set()
        while pending:
            if (step := pending.pop()) in seen:
                continue
            seen.add(step)
            if step.kind == "rule":
                pending += reversed(step.premises)
            else:
                conditions.append(step)
        if self.kind != "rule":
            return self
        return replace(Proof(self.goal, "compiled"), premises=tuple(conditions))

    def graph(self) -> networkx.DiGraph[int]:
        """Steps numbered from 0, the conclusion, with an edge from each to its premises."""
        numbers = {step: number for number, step in enumerate(self.steps())}
        graph: networkx.DiGraph[int] = networkx.DiGraph()
        for step, number in numbers.items():
            graph.add_node(
                number,
                goal=step.goal,
                label=step.label,
                kind=step.kind,
                name=step.name,
                place=step.place,
                interval=step.interval,
            )
        graph.add_edges_from((numbers[s], numbers[p]) for s in numbers for p in s.premises)
        return graph

    @property
    def reason(self) -> str:
        """What justifies this step, in a few words."""
        words = {"builtin": "built in", "negation": "cannot be proved", "compiled": "compiled rule"}
        words["aggregate"] = f"over {self.rows:,} row{'s' * (self.rows != 1)}"
        what = self.name or words.get(self.kind, "" if self.kind == "query" else self.kind)
        weight = str(self.interval) if self.interval != CERTAIN else ""
        return ", ".join(filter(None, [f"{what} {weight}".strip(), brief(self.place)]))

    def outline(self, limit: int | None = None) -> Iterator[tuple[str, Proof, str]]:
        """The tree's lines, as (branches, step, note), with the `limit` steps nearest the top."""
        opened = self._nearest(limit)
        seen: set[Proof] = set()
        pending = [("", "", self)]
        while pending:
            branch, indent, step = pending.pop()
            shown = [premise for premise in step.premises if opened is None or premise in opened]
            if step in seen and shown:
                yield branch, step, "as above"
                continue
            seen.add(step)
            hidden = max(len(step.premises), step.rows) - len(shown)
            yield branch, step, f"{hidden} more below" if hidden else ""
            if len(indent) > 3 * _DEEPEST_INDENT:
                indent = "…" + indent[4:]
            last = len(shown) - 1
            for number in range(last, -1, -1):
                fork, stem = ("└─ ", "   ") if number == last else ("├─ ", "│  ")
                pending.append((indent + fork, indent + stem, shown[number]))

    def _nearest(self, limit: int | None) -> set[Proof] | None:
        if limit is None:
            return None
        found: set[Proof] = set()
        queue = deque([self])
        while queue and len(found) < limit:
            if (step := queue.popleft()) not in found:
                found.add(step)
                queue += step.premises
        return found

    def text(self, limit: int | None = None) -> str:
        """The tree, whole by default."""
        lines = []
        for branch, step, note in self.outline(limit):
            reason = "; ".join(filter(None, [step.reason, note]))
            lines.append(f"{branch}{step.label}{'   % ' * bool(reason)}{reason}")
        return "\n".join(lines)

    def __str__(self) -> str:
        return self.text(_STEPS_PRINTED)

    def __repr__(self) -> str:
        return f"<Proof of {self.label}>"

    def _repr_html_(self) -> str:
        return proof_html(self)


def brief(place: Place | None) -> str:
    """A place with only its file's own name."""
    if place is None:
        return ""
    return str(Place(PurePath(place.source).name, place.line))


def step_at(module: Module, where: Term, step: Proof) -> Proof:
    """The step with the place, name and comment of the clause at `where`."""
    found = module.source(where)
    if found is None:
        return step
    source, line = found
    name, comment = label(source, line)
    place = Place(cited_table(source.lines[-1]) or source.name, line)
    return replace(step, place=place, name=name, comment=comment)


def assemble(module: Module, reply: Any) -> Proof:
    """The proof from explain.pl's steps, in which premises come first."""
    steps, goals, named = reply.args
    parts = {pair.args[0].name: pair.args[1] for pair in named}
    clauses: dict[Term, Proof] = {}
    built: list[Proof] = []
    for step, goal in zip(steps, goals, strict=True):
        kind, where, bounds, positions = step.args
        if where not in clauses:
            clauses[where] = step_at(module, where, Proof(TRUE, "rule"))
        clause, premises = clauses[where], tuple(built[position] for position in positions)
        own = clause.place, clause.name, clause.comment, Interval(*bounds)
        rows = kind.args[0] if kind.name == "aggregate" else 0
        built.append(Proof(shared(goal, parts), kind.name, premises, *own, rows))
    return built[-1]
