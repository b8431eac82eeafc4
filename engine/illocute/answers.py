"""Answers, and the call that they remember so that they can explain themselves later."""

import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, cast

from illocute.contexts import Supposed
from illocute.errors import IllocuteError
from illocute.intervals import CERTAIN, Interval
from illocute.norms import Norm
from illocute.prolog.decode import Header, Row, Rows, read_value
from illocute.prolog.module import Module, named
from illocute.prolog.queries import Query, quote
from illocute.proofs.proof import Proof, assemble, step_at
from illocute.terms import (
    Compound,
    List,
    Term,
    canonical,
    conjoin,
    parts,
    substitute,
    to_python,
    write,
)
lazy from illocute.proofs.formula import Formula, observations, witness
lazy from illocute.proofs.html import answer_html

_STEPS_IN_BRIEF = 12


@dataclass(slots=True)
class Call:
    """What it takes to repeat a query as it then was."""

    module: Module
    era: object
    """Held so that the edits since this call can still be undone."""
    query: Query
    supposed: Supposed
    header: Header
    goal: Term | None = None

    @property
    def world(self) -> str:
        return f"past({self.header.version},{self.supposed.text},{canonical(self.header.drawn)})"

    def again(self, verb: str, *arguments: str) -> Any:
        return self.module.ask(verb, quote(self.query), self.world, *arguments)


class Answer:
    """One way to make a goal true. `answer["X"]` is the value of the goal's variable `X`."""

    __slots__ = ("_call", "_explained", "_row", "interval", "norm")

    def __init__(
        self,
        call: Call,
        row: Row,
        interval: Interval = CERTAIN,
        norm: Norm | None = None,
    ) -> None:
        self._call = call
        self._row = row
        self._explained: tuple[Proof, Any] | None = None
        self.interval = interval
        self.norm = norm
        """The norm that gave the interval, if one did."""

    def __getitem__(self, name: str) -> Term:
        try:
            column = self._call.header.columns[name]
        except KeyError:
            have = ", ".join(self.keys()) or "none"
            raise NoSuchVariable(f"the goal has no variable {name}; it has {have}") from None
        if type(value := self._row[column]) is str:
            row, value = self._row, read_value(value)
            self._row = (value,) if len(row) == 1 else (*row[:column], value, *row[column + 1 :])
        return value  # type: ignore[return-value]

    @property
    def _values(self) -> tuple[Term, ...]:
        values: Any = tuple([read_value(v) if type(v) is str else v for v in self._row])
        self._row = values
        return values  # type: ignore[no-any-return]

    @property
    def _names(self) -> Collection[str]:
        return self._call.header.columns

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def keys(self) -> list[str]:
        return list(self._names)

    @property
    def bindings(self) -> dict[str, Term]:
        return dict(zip(self._names, self._values, strict=False))

    def to_python(self) -> dict[str, object]:
        """The bindings, with atoms and strings as `str` and lists as `list`."""
        return {name: to_python(value) for name, value in self.bindings.items()}

    @property
    def constraints(self) -> tuple[Term, ...]:
        """Goals such as `dif(_A, b)` that the answer's variables must still meet."""
        return self._values[len(self._names) :]

    @property
    def compiled(self) -> bool:
        """Whether a compiled group, and not search, found it."""
        return self._call.header.compiled

    @property
    def context(self) -> tuple[Term, ...]:
        return self._call.supposed.terms

    @property
    def goal(self) -> Term:
        """The goal with this answer's values in it."""
        call = self._call
        if call.goal is None:
            call.goal = named(*call.again("goal").args)
        return substitute(call.goal, self.bindings)

    @property
    def proof(self) -> Proof:
        """The best proof, in the theory and context of the query."""
        return self._explain()[0]

    @property
    def limit(self) -> Proof | None:
        """The uncertain clause that holds the belief down most, or None if nothing does."""
        if self.norm is not None:
            return Proof(self.norm.head, "norm", interval=self.norm.interval)
        _, switches, written = self._explain()[1].args
        if not switches:
            return None
        number = Formula(written, time.monotonic() + self._call.module.time_limit).limiting()
        if number is None:
            return None
        goal, where = switches[number].args
        step = Proof(goal, "fact", interval=Interval(*written.args[0][number]))
        found = next((s for s in self.proof.steps() if s.goal == goal and s.kind == "rule"), step)
        return step_at(self._call.module, where, replace(step, kind=found.kind))

    def why(self) -> str:
        """A short explanation: the top of the proof, and what limits the belief."""
        return "\n".join(filter(None, [self.proof.text(_STEPS_IN_BRIEF), self.weighing()]))

    def weighing(self) -> str:
        """Where the interval comes from, if it is not certain."""
        if self.norm is not None:
            counts = f", from {self.norm.counts}" if self.norm.counts else ""
            return f"The interval {self.interval} is that of a norm{counts}:\n{self.norm}"
        _, switches, written = self._explain()[1].args
        lines = [f"Given {given}."] if switches and (given := observations(written)) else []
        if self.interval != CERTAIN and (limit := self.limit):
            lines.append(f"Limited most by {write(limit.goal, spaced=True)} ({limit.reason}).")
        return "\n".join(lines)

    def _explain(self) -> tuple[Proof, Any]:
        if self._explained is None:
            values = canonical(List(self._values[: len(self._names)]))
            reply = self._call.again("explanation", f"proved({values})")
            if reply == "false" and self.norm is not None:
                head, body = canonical(self.norm.head), canonical(conjoin(self.norm.conditions))
                reply = self._call.again("explanation", f"proposed({values},{head},{body})")
            if reply == "false":
                raise IllocuteError(
                    "this answer's proof cannot be built again, because the search drew too many "
                    "random numbers or read something that has changed"
                )
            steps, switches, written = reply.args
            if switches and (world := witness(written, self._call.module.time_limit)) is not None:
                steps = self._call.again("explanation", f"proved({values},{world})").args[0]
            self._explained = assemble(self._call.module, steps), reply
        return self._explained

    def __str__(self) -> str:
        pairs = [f"{k} = {write(v, spaced=True, priority=699)}" for k, v in self.bindings.items()]
        return ", ".join([*pairs, *(write(c, spaced=True) for c in self.constraints)]) or "true"

    def __repr__(self) -> str:
        return f"<Answer {self} {self.interval}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Answer) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return *self._names, canonical(List(self._values)), self.interval

    def _repr_html_(self) -> str:
        return answer_html(str(self), self.interval, self.proof)


class NoSuchVariable(IllocuteError, KeyError):
    """An answer was asked for a variable that its goal does not have."""


@lru_cache(maxsize=4096)
def rounded(belief: float, plausibility: float) -> Interval:
    """The interval to 13 digits, so that the order in which it was summed cannot affect a rank."""
    low, high = (min(max(float(f"{bound:.13g}"), 0.0), 1.0) for bound in (belief, plausibility))
    return Interval(min(low, high), high)


def ranked(call: Call, rows: Rows, weigh: NormChooser) -> list[Answer]:
    """The answers of a reply, best first."""
    header = call.header
    if header.weights is None:
        return [Answer(call, row) for row in rows]
    if (ranks := header.ranks) is None:
        ranks = _ranks(call, weigh)
        if not any(isinstance(weight, Compound) for weight in header.weights):
            header.ranks = ranks  # No norm covers a row, and the rest never changes.
    found = list(rows)
    return [Answer(call, found[number], interval, norm) for number, interval, norm in ranks]


def derived_intervals(weights: Any, formula: Any, deadline: float) -> list[Interval | None]:
    """The interval that the theory gives each of weighing.pl's rows, or None if it has no proof."""
    exact = iter(() if formula == "none" else Formula(formula, deadline).bounds())
    own = (weight.args[0] if isinstance(weight, Compound) else weight for weight in weights)
    return [
        None if weight == "unproved" else rounded(*(next(exact) if weight == "formula" else weight))
        for weight in cast("Iterator[Any]", own)
    ]


def _ranks(call: Call, weigh: NormChooser) -> list[tuple[int, Interval, Norm | None]]:
    weights, deadline = call.header.weights, time.monotonic() + call.module.time_limit
    ranks: list[tuple[int, Interval, Norm | None]] = []
    for number, derived in enumerate(derived_intervals(weights, call.header.formula, deadline)):
        proved = derived is not None and derived.plausibility > 0
        covering: Any = parts(weights[number])[1] if isinstance(weights[number], Compound) else ()
        if norm := covering and weigh[covering, proved]:
            if proved or norm.proposes or derived is None:
                ranks.append((number, norm.interval, norm))
        elif derived and proved:
            ranks.append((number, derived, None))
    ranks.sort(key=lambda rank: (-rank[1].belief, -rank[1].plausibility))
    return ranks


type NormChooser = Mapping[tuple[tuple[int, ...], bool], Norm | None]
