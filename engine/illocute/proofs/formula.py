"""The exact interval of a formula over switches, on a binary decision diagram.

derivations.pl writes the formula. A *support* is a conjunction of literals, and a literal is a
switch's number, `node(N)` or `not(Supports)`. A node is the disjunction of its supports, and nodes
may depend on each other in cycles, though never through `not`.
"""

import time
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from itertools import chain
from operator import and_, itemgetter, or_
from typing import Any

from oxidd.bdd import BDDFunction, BDDManager
from oxidd.util import DDMemoryError

from illocute.errors import GaveUp
from illocute.proofs import cycles
from illocute.proofs.ordering import components, narrow_order

_MAX_NODES = 2**25
_NODES_KEPT = 2**16
type _Supports = Sequence[Sequence[Any]]
type Bounds = tuple[float, float]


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
        self._false = self._manager.false()
        self._variables: dict[int, int] = {}
        self._values: dict[int, BDDFunction] = {}
        self._needs = {node: list(self._nodes_in(ways)) for node, ways in self._nodes.items()}
        self._uses = Counter(chain(*self._needs.values(), *map(self._nodes_in, roots)))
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
        return reduce(or_, map(self._all, supports)) if supports else self._false

    def _all(self, support: Sequence[Any]) -> BDDFunction:
        self._check_time()
        return reduce(and_, map(self._literal, support)) if support else ~self._false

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


def _parted(support: Sequence[Any], cycle: Container[int]) -> tuple[list[Any], list[int]]:
    """A support's literals from outside a cycle, and its nodes inside."""
    rest, inside = [], []
    for literal in support:
        if not isinstance(literal, int) and literal.name == "node" and literal.args[0] in cycle:
            inside.append(literal.args[0])
        else:
            rest.append(literal)
    return rest, inside
