"""The exact interval of a formula over switches, on a binary decision diagram.

derivations.pl writes the formula. A *support* is a conjunction of literals, and a literal is a
switch's number, `node(N)` or `not(Supports)`. A node is the disjunction of its supports, and nodes
may depend on each other in cycles, though never through `not`.
"""

import time
from collections import deque
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from operator import and_
from typing import Any

from oxidd.bdd import BDDFunction, BDDManager
from oxidd.util import DDMemoryError

from illocute.errors import GaveUp
from illocute.proofs.ordering import components, narrow_order

_MAX_NODES = 2**25
_NODES_KEPT = 2**16
_Supports = Sequence[Sequence[Any]]
Bounds = tuple[float, float]


@lru_cache(maxsize=3)
def _manager(size: int) -> BDDManager:
    """Formulas of a size share a manager, since each one starts threads and reserves memory."""
    variables = 8**size
    manager = BDDManager(_MAX_NODES, 2**10 * min(variables, 2**10), 1)
    manager.add_vars(variables)
    return manager


class Formula:
    def __init__(self, formula: Any, deadline: float) -> None:
        intervals, nodes, roots = formula.args
        self._deadline = deadline
        self._nodes: dict[int, _Supports] = dict(nodes)
        self._intervals: Sequence[Bounds] = intervals
        self._negates = False
        self._manager = _manager(max(len(intervals).bit_length() + 2, 6) // 3)
        if self._manager.approx_num_inner_nodes() > _NODES_KEPT:
            self._manager.gc()
        self._variables: dict[int, int] = {}
        self._values: dict[int, BDDFunction] = {}
        self._needs = {node: list(self._nodes_in(ways)) for node, ways in self._nodes.items()}
        try:
            self._roots = [self._solve(root) for root in roots]
        except DDMemoryError:
            raise GaveUp("gave up: out of memory while computing an exact interval") from None

    def bounds(self, assuming: Mapping[int, Bounds] | None = None) -> list[Bounds]:
        """Each root's belief and plausibility, optionally with some switches' bounds changed."""
        changed = assuming or {}
        weights = {v: changed.get(s) or self._intervals[s] for s, v in self._variables.items()}
        known = {self._manager.true(): (1.0, 1.0), self._manager.false(): (0.0, 0.0)}
        try:
            return [self._weigh(root, weights, known) for root in self._roots]
        except DDMemoryError:
            raise GaveUp("gave up: out of memory while computing an exact interval") from None

    def _weigh(
        self, root: BDDFunction, weights: dict[int, Bounds], known: dict[BDDFunction, Bounds]
    ) -> Bounds:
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
                self._least_fixpoint(cycle)
            self._number([support])
        return self._any(root)

    def _least_fixpoint(self, cycle: list[int]) -> None:
        users: dict[int, set[int]] = {node: set() for node in cycle}
        for node in cycle:
            for needed in self._needs[node]:
                if needed in users:
                    users[needed].add(node)
        order = narrow_order(users)
        self._number_cycle(order)
        self._values |= dict.fromkeys(order, self._manager.false())
        ways = {node: [self._split(way, users) for way in self._nodes[node]] for node in order}
        stale, queue, values = set(order), deque(order), self._values
        while queue:
            self._check_time()
            stale.remove(node := queue.popleft())
            value = before = values[node]
            for way, inside in ways[node]:
                for other in inside:
                    way &= values[other]
                value |= way
            if value != before:
                values[node] = value
                queue += sorted(users[node] - stale)
                stale |= users[node]

    def _split(self, support: Sequence[Any], cycle: Container[int]) -> tuple[BDDFunction, list[int]]:
        """What a support needs from outside a cycle, which is settled, and its nodes inside."""
        settled, inside = self._manager.true(), []
        for literal in support:
            if not isinstance(literal, int) and literal.name == "node" and literal.args[0] in cycle:
                inside.append(literal.args[0])
            else:
                settled &= self._literal(literal)
        return settled, inside

    def _number_cycle(self, order: list[int]) -> None:
        """A support's switches come once every node of the cycle that it touches has."""
        rank = {node: position for position, node in enumerate(order)}
        placed = [
            (max(rank.get(other, 0) for other in [node, *self._nodes_in([support])]), support)
            for node in order
            for support in self._nodes[node]
        ]
        self._number([support for _, support in sorted(placed, key=lambda pair: pair[0])])

    def _number(self, supports: _Supports) -> None:
        # Later switches go nearer the top of the diagram, where adding one costs a single node.
        for support in supports:
            for literal in support:
                if isinstance(literal, int):
                    top = len(self._intervals) - 1 - len(self._variables)
                    self._variables.setdefault(literal, top)
                elif literal.name == "not":
                    self._negates = True
                    self._number(literal.args[0])

    def _any(self, supports: _Supports) -> BDDFunction:
        result = self._manager.false()
        for support in supports:
            self._check_time()
            literals = map(self._literal, support)
            result |= reduce(and_, literals) if support else self._manager.true()
        return result

    def _literal(self, literal: Any) -> BDDFunction:
        if isinstance(literal, int):
            return self._manager.var(self._variables[literal])
        if literal.name == "node":
            return self._values[literal.args[0]]
        return ~self._any(literal.args[0])

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise GaveUp(
                f"gave up: out of time while computing an exact interval over "
                f"{len(self._intervals):,} uncertain clauses; consider declaring best_proof"
            )
