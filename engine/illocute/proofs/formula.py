"""The exact interval of a formula over switches, on a binary decision diagram.

derivations.pl writes the formula. A *support* is a conjunction of literals, and a literal is a
switch's number, `node(N)` or `not(Supports)`. A node is the disjunction of its supports, and nodes
may depend on each other in cycles, though never through `not`.
"""

import time
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Context, Decimal, localcontext
from functools import lru_cache, partial, reduce
from itertools import accumulate, batched, chain, islice
from operator import and_, itemgetter, or_
from typing import Any, cast

from oxidd.bdd import BDDFunction, BDDManager
from oxidd.util import DDMemoryError

from illocute.errors import GaveUp, IllocuteError
from illocute.proofs import cycles
from illocute.proofs.choices import Bounds, Choice, by_head
from illocute.proofs.ordering import components, narrow_order
from illocute.terms import List, canonical, term, write

_MAX_NODES = 2**25
_NODES_KEPT = 2**16
_OBSERVATIONS_SHOWN = 5
type _Supports = Sequence[Sequence[Any]]
type _Weigh = Callable[[BDDFunction], tuple[Decimal, Decimal]]


@lru_cache(maxsize=3)
def _manager(size: int) -> BDDManager:
    """Formulas of a size share a manager, since each one starts threads and reserves memory."""
    variables = 8**size
    manager = BDDManager(_MAX_NODES, 2**10 * min(variables, 2**10), 1)
    manager.add_vars(variables)
    return manager


@contextmanager
def _within_memory() -> Iterator[None]:
    try:
        yield
    except DDMemoryError:
        raise GaveUp("gave up: out of memory while computing an exact interval") from None


class Formula:
    def __init__(self, formula: Any, deadline: float) -> None:
        intervals, nodes, roots, choices, given, _ = formula.args
        self._deadline = deadline
        self._nodes: dict[int, _Supports] = dict(nodes)
        self._intervals: Sequence[Bounds] = intervals
        self._choices = by_head(choices, intervals) if choices else {}
        count = len(intervals) + sum(c.size - len(c.heads) for c in {*self._choices.values()})
        self._manager = _manager(max(count.bit_length() + 2, 6) // 3)
        if self._manager.approx_num_inner_nodes() > _NODES_KEPT:
            self._manager.gc()
        self._false = self._manager.false()
        # Later switches go nearer the top of the diagram, where adding one costs a single node.
        # But ways that exclude each other are told apart soonest by what comes before them.
        self._free = iter(range(count) if choices or given else reversed(range(count)))
        self._variables: dict[int, int] = {}
        self._chains: dict[Choice, list[int]] = {}
        self._switches: dict[int, BDDFunction] = {}
        self._values: dict[int, BDDFunction] = {}
        self._negates = bool(given)
        self._needs = {node: list(self._nodes_in(ways)) for node, ways in self._nodes.items()}
        tops = [*roots, *(supports for *_, supports in given)]
        self._uses = Counter(chain(*self._needs.values(), *map(self._nodes_in, tops)))
        self._given = given
        with _within_memory():
            self._observed = [
                self._solve(s) if t == "true" else ~self._solve(s) for _, t, s in given
            ]
            self._evidence = _conjoined(self._observed) if given else ~self._false
            self._roots = [self._solve(root) for root in roots]

    def bounds(self, assuming: Mapping[int, Bounds] | None = None) -> list[Bounds]:
        """Each root's belief and plausibility, optionally with some switches on or off."""
        weights = self._weights(assuming or {})
        with _within_memory():
            if not self._given:
                known = self._constants()
                return [self._weigh(root, weights, known) for root in self._roots]
            with self._exactly(weights) as weigh:
                if weigh(self._evidence)[1]:
                    return [self._conditioned(root, weigh) for root in self._roots]
                if assuming:
                    return [(0.0, 0.0)] * len(self._roots)
                raise self._contradiction(weigh)

    def world(self) -> list[int] | None:
        """Switches to turn on so that the first root holds, unless the second root can hold."""
        weights = self._weights({})
        function, second = (root & self._evidence for root in self._roots)
        with _within_memory(), self._exactly(weights) as weigh:
            if weigh(second)[1] or not weigh(function)[1]:
                return None
            on = {variable: high > 0 for variable, (_, high) in weights.items()}
            while (variable := function.node_var()) is not None:
                low, high = weights[variable]
                yes, no = cast("tuple[BDDFunction, BDDFunction]", function.cofactors())
                on[variable] = Decimal(high) * weigh(yes)[1] >= Decimal(1 - low) * weigh(no)[1]
                function = yes if on[variable] else no
        found = [switch for switch, variable in self._variables.items() if on[variable]]
        for choice, variables in self._chains.items():
            values = [(variable, on[variable]) for variable in variables]
            found += [head for head in choice.heads if self._switches[head].eval(values)]
        return found

    def _weights(self, assuming: Mapping[int, Bounds]) -> dict[int, Bounds]:
        weights = {v: assuming.get(s) or self._intervals[s] for s, v in self._variables.items()}
        settled = {switch: bool(low) for switch, (low, _) in assuming.items()}
        for choice, variables in self._chains.items():
            weights.update(zip(variables, choice.weights(settled), strict=True))
        return weights

    def _constants(self) -> dict[BDDFunction, Any]:
        return {~self._false: (1, 1), self._false: (0, 0)}

    @contextmanager
    def _exactly(self, weights: dict[int, Bounds]) -> Iterator[_Weigh]:
        """Weigh in decimals, since a few thousand observations are too unlikely for a float."""
        with localcontext(Context()):
            exact = {v: (Decimal(low), Decimal(high)) for v, (low, high) in weights.items()}
            yield partial(self._weigh, weights=exact, known=self._constants())

    def _conditioned(self, root: BDDFunction, weigh: _Weigh) -> Bounds:
        """Fagin and Halpern's bounds. One that would be 0/0 takes its only possible value."""
        belief, plausibility = weigh(root & self._evidence)
        disbelief, doubt = weigh(~root & self._evidence)
        return (
            float(belief / (belief + doubt)) if doubt else 1.0,
            float(plausibility / (plausibility + disbelief)) if plausibility else 0.0,
        )

    def _contradiction(self, weigh: _Weigh) -> IllocuteError:
        so_far = accumulate(self._observed, and_)
        last = next(number for number, function in enumerate(so_far) if not weigh(function)[1])
        alone = not weigh(self._observed[last])[1]
        return IllocuteError(
            f"the evidence {_stated(self._given[last])} cannot hold"
            f"{'' if alone else ' together with the evidence before it'}"
        )

    def _weigh[N: (float, Decimal)](
        self,
        root: BDDFunction,
        weights: dict[int, tuple[N, N]],
        known: dict[BDDFunction, tuple[N, N]],
    ) -> tuple[N, N]:
        """Where a switch is unknown, belief needs both of its branches, and plausibility either."""
        pending: list[Any] = [root]
        negates, weight_of = self._negates, known.get
        while pending:
            item = pending.pop()
            if type(item) is tuple:  # The weights of its branches are now known.
                function, low, high, *branches = item
                on, off, *mixed = map(known.__getitem__, branches)
                both, either = mixed or (off, on)
                known[function] = (
                    low * on[0] + (1 - high) * off[0] + (high - low) * both[0],
                    low * on[1] + (1 - high) * off[1] + (high - low) * either[1],
                )
                if not len(known) % 4096:
                    self._check_time()
            elif weight_of(item) is None:
                branches = item.cofactors()
                low, high = weights[item.node_var()]
                if negates and low < high:
                    branches += (branches[0] & branches[1], branches[0] | branches[1])
                pending += ((item, low, high, *branches), *branches)
        return known[root]

    def _nodes_in(self, supports: _Supports) -> Iterator[int]:
        for support in supports:
            for literal in support:
                if not isinstance(literal, int):
                    inner = literal.args[0]
                    yield from [inner] if literal.name == "node" else self._nodes_in(inner)

    def _solve(self, root: _Supports) -> BDDFunction:
        # Switches are numbered as they are met, so those of one support lie close together.
        for support in root:
            for cycle in components(self._nodes_in([support]), self._needs, self._values):
                self._settle(cycle)
            self._number([support])
        return self._any(root)

    def _settle(self, cycle: list[int]) -> None:
        if len(cycle) == 1 and (only := cycle[0]) not in self._needs[only]:
            self._number(self._nodes[only])
            self._values[only] = self._any(self._nodes[only])
            return
        users: dict[int, list[int]] = {node: [] for node in cycle}
        for node in cycle:
            for needed in self._needs[node]:
                if needed in users:
                    users[needed].append(node)
        parted = {node: [_parted(way, users) for way in self._nodes[node]] for node in cycle}
        entries = {node for node in cycle if not all(inside for _, inside in parted[node])}
        order = narrow_order(users, entries)
        # A way's switches come once every node of the cycle that it touches has.
        rank = {node: position for position, node in enumerate(order)}.__getitem__
        placed = [
            (max(map(rank, [node, *inside])), rest)
            for node in order
            for rest, inside in parted[node]
        ]
        self._number([rest for _, rest in sorted(placed, key=itemgetter(0))])
        ways = {n: [(self._all(rest), inside) for rest, inside in parted[n]] for n in order}
        wanted = {node for node in cycle if self._uses[node] > len(users[node])}
        # Nothing reads the value of a node that is not wanted, but having one marks it as done.
        self._values |= dict.fromkeys(cycle, self._false)
        self._values |= cycles.solve(ways, wanted, self._false, self._check_time)

    def _number(self, supports: _Supports) -> None:
        for support in supports:
            for literal in support:
                if not isinstance(literal, int):
                    if literal.name == "not":
                        self._negates = True
                        self._number(literal.args[0])
                elif literal in self._switches:
                    continue
                elif choice := self._choices.get(literal):
                    self._chains[choice] = variables = list(islice(self._free, choice.size))
                    self._switches |= choice.functions([*map(self._manager.var, variables)])
                    self._negates |= bool(choice.wide)
                else:
                    self._variables[literal] = variable = next(self._free)
                    self._switches[literal] = self._manager.var(variable)

    def _any(self, supports: _Supports) -> BDDFunction:
        return reduce(or_, map(self._all, supports)) if supports else self._false

    def _all(self, support: Sequence[Any]) -> BDDFunction:
        self._check_time()
        return reduce(and_, map(self._literal, support)) if support else ~self._false

    def _literal(self, literal: Any) -> BDDFunction:
        if isinstance(literal, int):
            return self._switches[literal]
        if literal.name == "node":
            return self._values[literal.args[0]]
        return ~self._any(literal.args[0])

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise GaveUp(
                f"gave up: out of time while computing an exact interval over "
                f"{len(self._intervals):,} uncertain clauses; consider declaring best_proof"
            )


def witness(formula: Any, time_limit: float) -> str | None:
    """The world to prove an answer in, if its best proof cannot hold. See witness.pl."""
    keys = formula.args[-1]
    on = Formula(formula, time.monotonic() + time_limit).world() if keys else None
    return None if on is None else canonical(List(keys[switch] for switch in on))


def observations(formula: Any) -> str:
    """The evidence that a formula is conditioned on, in brief."""
    given = formula.args[4]
    more = [f"and {len(given) - _OBSERVATIONS_SHOWN:,} more"] * (len(given) > _OBSERVATIONS_SHOWN)
    return ", ".join([*map(_stated, given[:_OBSERVATIONS_SHOWN]), *more])


def _stated(observation: Any) -> str:
    goal, truth, _ = observation
    return write(goal if truth == "true" else term("\\+", goal), spaced=True, priority=999)


def _conjoined(functions: list[BDDFunction]) -> BDDFunction:
    """In pairs, since adding one at a time would copy the whole diagram each time."""
    while len(functions) > 1:
        functions = [reduce(and_, pair) for pair in batched(functions, 2, strict=False)]
    return functions[0]


def _parted(support: Sequence[Any], cycle: Container[int]) -> tuple[list[Any], list[int]]:
    """A support's literals from outside a cycle, and its nodes inside."""
    rest, inside = [], []
    for literal in support:
        if not isinstance(literal, int) and literal.name == "node" and literal.args[0] in cycle:
            inside.append(literal.args[0])
        else:
            rest.append(literal)
    return rest, inside
