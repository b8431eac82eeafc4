"""A formula over switches as a binary decision diagram, and the weight of a function in it.

derivations.pl writes the formula. A *support* is a conjunction of literals, and a literal is a
switch's number, `node(N)` or `not(Supports)`. A node is the disjunction of its supports, and nodes
may depend on each other in cycles, though never through `not`.
"""

import time
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import batched, chain, islice
from operator import and_, itemgetter, or_
from typing import Any

from oxidd.bcdd import BCDDFunction, BCDDManager

from illocute.errors import GaveUp
from illocute.proofs import cycles
from illocute.proofs.choices import Bounds, Choice, by_head
from illocute.proofs.ordering import components, depths, is_wide, narrow_order

_MAX_NODES = 2**25
_NODES_KEPT = 2**16
_NODES_TO_AN_EXCLUSIVE_ONE = 8
type _Support = Sequence[Any]
type _Supports = Sequence[_Support]
type Weigh = Callable[[BCDDFunction], tuple[Any, Any]]


@lru_cache(maxsize=3)
def _manager(size: int) -> BCDDManager:
    """Formulas of a size share a manager, since each one starts threads and reserves memory."""
    variables = 8**size
    manager = BCDDManager(_MAX_NODES, 2**10 * min(variables, 2**10), 1)
    manager.add_vars(variables)
    return manager


class Diagram:
    """`roots` has a function for each answer, and `observed` one for each piece of evidence."""

    def __init__(self, formula: Any, deadline: float) -> None:
        intervals, nodes, roots, choices, given, _ = formula.args
        self._deadline = deadline
        self._nodes: dict[int, _Supports] = dict(nodes)
        self._intervals: Sequence[Bounds] = intervals
        self._choices, count = by_head(choices, intervals) if choices else ({}, len(intervals))
        self._manager = _manager(max(count.bit_length() + 2, 6) // 3)
        if self._manager.approx_num_inner_nodes() > _NODES_KEPT:
            self._manager.gc()
        self._false, self._true = self._manager.false(), self._manager.true()
        self._variables: dict[int, int] = {}
        self._chains: dict[Choice, list[int]] = {}
        self._switches: dict[int, BCDDFunction] = {}
        self._values: dict[int, BCDDFunction] = {}
        self._negates = False
        self._fold: Callable[..., BCDDFunction] = reduce
        # Later switches usually go nearer the top, where adding one costs a single node.
        self._free = reversed(range(count))
        tops = list(chain(*[supports for _, _, supports in given], *roots))
        if nodes:
            self._needs = {node: self._read(ways)[1] for node, ways in nodes}
            if (self._negates or choices) and self._is_network() and self._arrange(tops):
                self._free, self._fold = iter(range(count)), _in_pairs
            needed = [self._read([top])[1] for top in tops]
            self._uses = Counter(chain(*self._needs.values(), *needed))
            # Switches are numbered as they are met, so those of one support lie close together.
            for top, below in zip(tops, needed, strict=True):
                for cycle in components(below, self._needs, self._values):
                    self._settle(cycle)
                self._number([top])
        else:
            self._number(tops)
        self._negates |= bool(given)
        self.roots = [self._any(root) for root in roots]
        self.observed = [self._any(s) if t == "true" else ~self._any(s) for _, t, s in given]
        self.evidence = _in_pairs(and_, self.observed) if given else self._true

    def weights(self, settled: Mapping[int, bool]) -> dict[int, Bounds]:
        """The bounds of the diagram's variables, if some switches are known to be on or off."""
        weights = {
            variable: (settled[switch],) * 2 if switch in settled else self._intervals[switch]
            for switch, variable in self._variables.items()
        }
        for choice, variables in self._chains.items():
            weights.update(zip(variables, choice.weights(settled), strict=True))
        return weights

    def switches_on(self, on: Mapping[int, bool]) -> list[int]:
        """The switches and heads that hold when each variable is on or off."""
        found = [switch for switch, variable in self._variables.items() if on[variable]]
        for choice, variables in self._chains.items():
            values = [(variable, on[variable]) for variable in variables]
            found += [head for head in choice.heads if self._switches[head].eval(values)]
        return found

    def weigher(self, weights: Mapping[int, tuple[Any, Any]]) -> Weigh:
        """What gives a function's belief and plausibility, in the weights' kind of number."""
        known: dict[BCDDFunction, tuple[Any, Any]] = {self._true: (1, 1), self._false: (0, 0)}
        negates = self._negates

        def weigh(root: BCDDFunction) -> tuple[Any, Any]:
            pending: list[Any] = [root]
            while pending:
                item = pending.pop()
                if type(item) is tuple:  # The weights of its branches are now known.
                    function, low, high, yes, no, mixed = item
                    on, off = known[yes], known[no]
                    both, either = (known[mixed[0]], known[mixed[1]]) if mixed else (off, on)
                    known[function] = (
                        low * on[0] + (1 - high) * off[0] + (high - low) * both[0],
                        low * on[1] + (1 - high) * off[1] + (high - low) * either[1],
                    )
                    if not len(known) % 4096:
                        self._check_time()
                elif item not in known:
                    yes, no = item.cofactors()
                    low, high = weights[item.node_var()]
                    # If a switch is unknown, belief needs both branches, plausibility either.
                    mixed = (yes & no, yes | no) if negates and low < high else ()
                    pending += ((item, low, high, yes, no, mixed), yes, no, *mixed)
            return known[root]

        return weigh

    def _read(self, supports: _Supports) -> tuple[list[int], list[int]]:
        """The switches and the nodes in some supports."""
        switches, nodes = [], []
        for support in supports:
            for literal in support:
                if type(literal) is int:
                    switches.append(literal)
                elif literal.name == "node":
                    nodes.append(literal.args[0])
                else:
                    self._negates = True
                    more = self._read(literal.args[0])
                    switches += more[0]
                    nodes += more[1]
        return switches, nodes

    def _is_network(self) -> bool:
        """Whether a fair share of the nodes have ways that exclude each other."""

        def excludes(literal: Any) -> bool:
            return literal in self._choices if type(literal) is int else bool(literal.name == "not")

        count = sum(any(map(excludes, chain(*ways))) for ways in self._nodes.values())
        return count * _NODES_TO_AN_EXCLUSIVE_ONE >= len(self._nodes)

    def _arrange(self, tops: list[_Support]) -> bool:
        """Put a network in order, and say whether its earlier switches should go on top.

        The shallowest of the `tops` come first, so that observations follow the time, and below
        each node the deepest.
        """
        depth = depths(components(self._nodes, self._needs), self._needs)
        for needed in self._needs.values():
            needed.sort(key=depth.__getitem__, reverse=True)
        tops.sort(key=lambda top: max([depth[n] for n in self._read([top])[1]] or [len(depth)]))
        # The nodes that one choice decides are the values of one variable.
        variables: dict[int, Hashable] = {}
        inputs: dict[Hashable, list[Hashable]] = {}
        for node in chain.from_iterable(components(self._read(tops)[1], self._needs)):
            switches = [self._choices.get(s, s) for s in self._read(self._nodes[node])[0]]
            choices = (switch for switch in reversed(switches) if isinstance(switch, Choice))
            variables[node] = next(choices, ("node", node))
            inputs.setdefault(variables[node], [*switches, *map(variables.get, self._needs[node])])
        return is_wide(inputs, Counter(variables.values()))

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
        return reduce(and_, map(self._literal, support)) if support else self._true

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


def _in_pairs(join: Callable[[Any, Any], Any], functions: Iterable[BCDDFunction]) -> BCDDFunction:
    """Like `reduce`, for where adding one function at a time would copy the diagram each time."""
    left = list(functions)
    while len(left) > 1:
        left = [reduce(join, pair) for pair in batched(left, 2, strict=False)]
    return left[0]


def _parted(support: _Support, cycle: Container[int]) -> tuple[list[Any], list[int]]:
    """A support's literals from outside a cycle, and its nodes inside."""
    rest, inside = [], []
    for literal in support:
        if not isinstance(literal, int) and literal.name == "node" and literal.args[0] in cycle:
            inside.append(literal.args[0])
        else:
            rest.append(literal)
    return rest, inside
