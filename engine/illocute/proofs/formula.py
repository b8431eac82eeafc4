"""The exact interval of a formula over switches, on a binary decision diagram.

derivations.pl writes the formula. A *support* is a conjunction of literals, and a literal is a
switch's number, `node(N)` or `not(Supports)`. A node is the disjunction of its supports, and nodes
may depend on each other in cycles, though never through `not`.
"""

import time
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Context, Decimal, localcontext
from functools import lru_cache, partial, reduce
from itertools import accumulate, batched, chain, islice
from operator import and_, itemgetter, or_
from typing import Any, cast

from oxidd.bcdd import BCDDFunction, BCDDManager
from oxidd.util import DDMemoryError

from illocute.errors import GaveUp, IllocuteError
from illocute.proofs import cycles
from illocute.proofs.choices import Bounds, Choice, by_head
from illocute.proofs.ordering import components, depths, is_wide, narrow_order
from illocute.terms import List, canonical, term, write

_MAX_NODES = 2**25
_NODES_KEPT = 2**16
_OBSERVATIONS_SHOWN = 5
_SWITCHES_TRIED = 200
_NODES_TRIED = 20_000
_DECIMALS = Context(prec=28, Emin=-999_999, Emax=999_999, traps=[])
type _Support = Sequence[Any]
type _Supports = Sequence[_Support]
type _Weigh = Callable[[BCDDFunction], tuple[Any, Any]]


@lru_cache(maxsize=3)
def _manager(size: int) -> BCDDManager:
    """Formulas of a size share a manager, since each one starts threads and reserves memory."""
    variables = 8**size
    manager = BCDDManager(_MAX_NODES, 2**10 * min(variables, 2**10), 1)
    manager.add_vars(variables)
    return manager


@contextmanager
def _computing() -> Iterator[None]:
    """In decimals of our own precision, and within memory."""
    try:
        with localcontext(_DECIMALS):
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
        self._variables: dict[int, int] = {}
        self._chains: dict[Choice, list[int]] = {}
        self._switches: dict[int, BCDDFunction] = {}
        self._values: dict[int, BCDDFunction] = {}
        self._negates = bool(given)
        self._needs = {node: _nodes_in(ways) for node, ways in self._nodes.items()}
        tops = [support for supports in (*(g[2] for g in given), *roots) for support in supports]
        self._uses = Counter(chain(*self._needs.values(), _nodes_in(tops)))
        tops, earlier_on_top = self._arranged(tops)
        # Later switches usually go nearer the top, where adding one costs a single node.
        self._free = iter(range(count) if earlier_on_top else reversed(range(count)))
        self._fold: Callable[..., BCDDFunction] = _in_pairs if earlier_on_top else reduce
        self._given = given
        with _computing():
            # Switches are numbered as they are met, so those of one support lie close together.
            for support in tops:
                for cycle in components(_nodes_in([support]), self._needs, self._values):
                    self._settle(cycle)
                self._number([support])
            self._roots = [self._any(root) for root in roots]
            self._observed = [self._any(s) if t == "true" else ~self._any(s) for _, t, s in given]
            self._evidence = _in_pairs(and_, self._observed) if given else ~self._false

    def bounds(self, assuming: Mapping[int, Bounds] | None = None) -> list[Bounds]:
        """Each root's belief and plausibility."""
        with _computing():
            weigh = self._weigher({n: bool(low) for n, (low, _) in (assuming or {}).items()})
            if self._given and not assuming and not weigh(self._evidence)[1]:
                raise self._contradiction(weigh)
            return [self._conditioned(root, weigh) for root in self._roots]

    def limiting(self) -> int | None:
        """The switch whose settling would most raise the first root's belief, if any would.

        The weakest are tried, for as long as that is quick.
        """
        root = self._roots[0]

        def belief(settled: Mapping[int, bool]) -> float:
            return round(self._conditioned(root, self._weigher(settled))[0], 12)

        with _computing():
            tries = min(_SWITCHES_TRIED, _NODES_TRIED // (root & self._evidence).node_count() + 1)
            weakest = sorted(range(len(self._intervals)), key=lambda n: self._intervals[n][0])
            beliefs = {n: max(belief({n: False}), belief({n: True})) for n in weakest[:tries]}
            best, now = max(beliefs, key=beliefs.__getitem__), belief({})
        return best if beliefs[best] > now or not now else None

    def world(self) -> list[int] | None:
        """Switches to turn on so that the first root holds, unless the second root can hold."""
        weights = self._weights({})
        on = {variable: high > 0 for variable, (_, high) in weights.items()}
        with _computing():
            weigh = self._weigher({})
            function, second = (root & self._evidence for root in self._roots)
            if weigh(second)[1] or not weigh(function)[1]:
                return None
            while branches := function.cofactors():
                low, high = weights[variable := cast("int", function.node_var())]
                yes, no = (Decimal(weigh(branch)[1]) for branch in branches)
                on[variable] = Decimal(high) * yes >= Decimal(1 - low) * no
                function = branches[not on[variable]]
        found = [switch for switch, variable in self._variables.items() if on[variable]]
        for choice, variables in self._chains.items():
            values = [(variable, on[variable]) for variable in variables]
            found += [head for head in choice.heads if self._switches[head].eval(values)]
        return found

    def _weights(self, settled: Mapping[int, bool]) -> dict[int, Bounds]:
        """The bounds of the diagram's variables, if some switches are known to be on or off."""
        weights = {
            variable: (settled[switch],) * 2 if switch in settled else self._intervals[switch]
            for switch, variable in self._variables.items()
        }
        for choice, variables in self._chains.items():
            weights.update(zip(variables, choice.weights(settled), strict=True))
        return weights

    def _weigher(self, settled: Mapping[int, bool]) -> _Weigh:
        weights: dict[int, Any] = self._weights(settled)
        if self._given:  # A few thousand observations are too unlikely for a float.
            weights = {v: (Decimal(low), Decimal(high)) for v, (low, high) in weights.items()}
        return partial(self._weigh, weights, {~self._false: (1, 1), self._false: (0, 0)})

    def _conditioned(self, root: BCDDFunction, weigh: _Weigh) -> Bounds:
        """Fagin and Halpern's bounds. One that would be 0/0 takes its only possible value."""
        if not self._given:
            return weigh(root)
        belief, plausibility = weigh(root & self._evidence)
        if not plausibility:
            return 0.0, 0.0
        disbelief, doubt = weigh(~root & self._evidence)
        least = belief / (belief + doubt) if doubt else 1
        return float(least), float(plausibility / (plausibility + disbelief))

    def _contradiction(self, weigh: _Weigh) -> IllocuteError:
        so_far = accumulate(self._observed, and_)
        last = next(number for number, function in enumerate(so_far) if not weigh(function)[1])
        alone = not weigh(self._observed[last])[1]
        return IllocuteError(
            f"the evidence {_stated(self._given[last])} cannot hold"
            f"{'' if alone else ' together with the evidence before it'}"
        )

    def _weigh(
        self, weights: Mapping[int, Any], known: dict[BCDDFunction, Any], root: BCDDFunction
    ) -> Any:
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

    def _arranged(self, tops: list[_Support]) -> tuple[list[_Support], bool]:
        """The order to take supports in, and whether earlier switches go nearer the top.

        Only a network needs thought: nodes whose ways exclude each other, by choices or negation.
        """
        if not any(map(self._excludes, chain.from_iterable(self._nodes.values()))):
            return tops, False
        depth = depths(components(_nodes_in(tops), self._needs), self._needs)
        for needed in self._needs.values():
            needed.sort(key=depth.__getitem__, reverse=True)
        tops.sort(key=lambda top: max(map(depth.__getitem__, _nodes_in([top])), default=len(depth)))
        # The nodes that one choice decides are the values of one variable.
        variables: dict[int, Hashable] = {}
        inputs: dict[Hashable, list[Hashable]] = {}
        for node in chain.from_iterable(components(_nodes_in(tops), self._needs)):
            switches = [self._choices.get(s, s) for s in _switches_in(self._nodes[node])]
            variables[node] = next(
                (s for s in reversed(switches) if isinstance(s, Choice)), -1 - node
            )
            inputs.setdefault(variables[node], [*switches, *map(variables.get, self._needs[node])])
        return tops, is_wide(inputs, Counter(variables.values()))

    def _excludes(self, support: _Support) -> bool:
        return any(x in self._choices if type(x) is int else x.name == "not" for x in support)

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

    def _any(self, supports: _Supports) -> BCDDFunction:
        return self._fold(or_, map(self._all, supports)) if supports else self._false

    def _all(self, support: _Support) -> BCDDFunction:
        self._check_time()
        return reduce(and_, map(self._literal, support)) if support else ~self._false

    def _literal(self, literal: Any) -> BCDDFunction:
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


def _in_pairs(join: Callable[[Any, Any], Any], functions: Iterable[BCDDFunction]) -> BCDDFunction:
    """Like `reduce`, for where adding one function at a time would copy the diagram each time."""
    left = list(functions)
    while len(left) > 1:
        left = [reduce(join, pair) for pair in batched(left, 2, strict=False)]
    return left[0]


def _leaves(supports: _Supports) -> Iterator[Any]:
    for support in supports:
        for literal in support:
            if type(literal) is int or literal.name == "node":
                yield literal
            else:
                yield from _leaves(literal.args[0])


def _nodes_in(supports: _Supports) -> list[int]:
    return [leaf.args[0] for leaf in _leaves(supports) if type(leaf) is not int]


def _switches_in(supports: _Supports) -> list[int]:
    return [leaf for leaf in _leaves(supports) if type(leaf) is int]


def _parted(support: _Support, cycle: Container[int]) -> tuple[list[Any], list[int]]:
    """A support's literals from outside a cycle, and its nodes inside."""
    rest, inside = [], []
    for literal in support:
        if not isinstance(literal, int) and literal.name == "node" and literal.args[0] in cycle:
            inside.append(literal.args[0])
        else:
            rest.append(literal)
    return rest, inside
