"""The least solution of nodes that depend on each other, as decision diagrams.

A node holds if one of its ways does. A way needs a function that is already settled, and some nodes
of the cycle. Both solvers take the nodes in the order of `ways`, and call `check` as they go.
"""

from collections import deque
from collections.abc import Callable, Collection, Mapping

from oxidd.bcdd import BCDDFunction

type Way = tuple[BCDDFunction, list[int]]
type Ways = Mapping[int, list[Way]]
type Values = dict[int, BCDDFunction]

_ALWAYS = -1
_FEW = 2


def solve(
    ways: Ways, wanted: Collection[int], false: BCDDFunction, check: Callable[[], None]
) -> Values:
    """The values of at least the `wanted` nodes."""
    if all(len(needed) < 2 for found in ways.values() for _, needed in found):
        return _by_elimination(ways, wanted, false, check)
    return _by_iteration(ways, false, check)


def _by_elimination(
    ways: Ways, wanted: Collection[int], false: BCDDFunction, check: Callable[[], None]
) -> Values:
    """Gaussian elimination. Iterating would build "reached in n steps", which is far larger."""
    rows: dict[int, Values] = {node: {} for node in ways}
    users: dict[int, set[int]] = {node: set() for node in (*ways, _ALWAYS)}

    def allow(node: int, other: int, condition: BCDDFunction) -> None:
        if other != node:  # No least solution goes round a loop.
            row = rows[node]
            row[other] = row[other] | condition if other in row else condition
            users[other].add(node)

    for node, found in ways.items():
        for settled, needed in found:
            allow(node, needed[0] if needed else _ALWAYS, settled)
    # Nodes that go before the first wanted one never need values of their own.
    order = sorted(ways, key=wanted.__contains__) if len(wanted) <= _FEW else list(ways)
    for node in order:
        row = rows[node]
        for other in row:
            users[other].remove(node)
        for user in users[node]:
            check()
            factor = rows[user].pop(node)
            for other, condition in row.items():
                allow(user, other, factor & condition)
    values, left = {_ALWAYS: ~false}, set(wanted)
    while left:
        check()
        left.discard(node := order.pop())
        values[node] = false
        for other, condition in rows[node].items():
            values[node] |= condition & values[other]
    del values[_ALWAYS]
    return values


def _by_iteration(ways: Ways, false: BCDDFunction, check: Callable[[], None]) -> Values:
    users: dict[int, set[int]] = {node: set() for node in ways}
    for node, found in ways.items():
        for _, needed in found:
            for other in needed:
                users[other].add(node)
    values = dict.fromkeys(ways, false)
    stale, queue = set(ways), deque(ways)
    while queue:
        stale.remove(node := queue.popleft())
        value = false
        for way, needed in ways[node]:
            check()
            for other in needed:
                way &= values[other]
            value |= way
        if value != values[node]:
            values[node] = value
            queue += sorted(users[node] - stale)
            stale |= users[node]
    return values
