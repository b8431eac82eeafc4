"""The order in which a formula's nodes are solved, which decides the size of its diagram."""

from collections.abc import Collection, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from math import prod

_SIZE_WORTH_A_STEP = 100
_MAX_NODES_TRIED = 2000
_MOST_STATES = 16
_COPIES_TO_A_WEIGHING = 5


def components(
    roots: Iterable[int], needs: Mapping[int, Sequence[int]], done: Container[int] = ()
) -> Iterator[list[int]]:
    """Tarjan's components, dependencies first and depth first, skipping what is `done`.

    networkx finds the same sets, but in no useful order, and takes longer to import than most
    formulas take to solve.
    """
    index: dict[int, int] = {}
    low: dict[int, int] = {}
    yielded: set[int] = set()
    stack: list[int] = []
    path: list[tuple[int, Iterator[int]]] = [(-1, iter(roots))]
    while path:
        node, rest = path[-1]
        for needed in rest:
            if needed in done or needed in yielded:
                continue
            if needed not in index:
                index[needed] = low[needed] = len(stack)
                stack.append(needed)
                path.append((needed, iter(needs[needed])))
                break
            low[node] = min(low[node], index[needed])
        else:
            path.pop()
            if node in index and low[node] == index[node]:
                yielded.update(found := stack[index[node] :])
                yield found
                del stack[index[node] :]
            elif path:
                low[path[-1][0]] = min(low[path[-1][0]], low[node])


def depths(cycles: Iterable[list[int]], needs: Mapping[int, Sequence[int]]) -> dict[int, int]:
    """The longest chain of components below each node."""
    found: dict[int, int] = {}
    for cycle in cycles:
        below = (found.get(needed, -1) for node in cycle for needed in needs[node])
        found |= dict.fromkeys(cycle, max(below, default=-1) + 1)
    return found


def is_wide(inputs: Mapping[Hashable, Sequence[Hashable]], values: Mapping[Hashable, int]) -> bool:
    """Whether a network's diagram is cheaper with its earlier variables on top.

    `inputs` lists the variables in order, each with what it reads. Between two of them, those that
    are still to be read have some number of states. With the earlier on top a level has that many
    nodes, but each later variable copies it. With the later on top it has one for each pair of sets
    of states.
    """
    last = {read: step for step, reads in enumerate(inputs.values()) for read in reads}
    live: dict[Hashable, int] = {}
    earlier = later = 0
    for step, (variable, reads) in enumerate(inputs.items()):
        for each in (*reads, variable):
            live[each] = max(values.get(each, 0), 2)
            if last.get(each, step) <= step:
                del live[each]
        if (states := prod(live.values())) > _MOST_STATES:
            return True
        earlier += states * (_COPIES_TO_A_WEIGHING + len(inputs) - step)
        later += 4**states * _COPIES_TO_A_WEIGHING
    return earlier < later


def narrow_order(edges: Mapping[int, Sequence[int]], entries: Collection[int]) -> list[int]:
    """An order of a connected graph in which few visited nodes still have unvisited neighbours.

    The first try follows the edges from the `entries` where it has a choice. Other starts are tried
    for as long as that costs less than the diagram is likely to.
    """
    linked = {node: {*others} - {node} for node, others in edges.items()}
    for node, others in edges.items():
        for other in others:
            if other != node:
                linked[other].add(node)
    neighbours = {node: sorted(others) for node, others in linked.items()}
    starts = sorted(edges, key=lambda node: (len(neighbours[node]), node not in entries, node))
    best = _greedy(starts[0], neighbours, edges, set(entries))
    for tries, start in enumerate(starts[: _MAX_NODES_TRIED // len(edges)], 1):
        if best[0] < tries * len(edges) * _SIZE_WORTH_A_STEP:
            break
        best = min(best, _greedy(start, neighbours, edges, set(edges)))
    return best[1]


def _greedy(
    start: int,
    neighbours: Mapping[int, Sequence[int]],
    edges: Mapping[int, Sequence[int]],
    reached: set[int],
) -> tuple[int, list[int]]:
    """An order, after an estimate of its diagram's size."""
    unvisited = {node: set(others) for node, others in neighbours.items()}
    closes = dict.fromkeys(neighbours, 0)  # How many visited nodes have no other neighbour left.
    order: dict[int, None] = {}
    waiting = {start: 0}
    size = width = 0

    def growth(node: int) -> tuple[int, bool, int]:
        return bool(unvisited[node]) - closes[node], node not in reached, waiting[node]

    while waiting:
        node = min(waiting, key=growth)
        width += growth(node)[0]
        size += 3**width
        del waiting[node]
        order[node] = None
        reached.update(edges[node])
        for other in neighbours[node]:
            unvisited[other].discard(node)
            if other not in order:
                waiting.setdefault(other, len(order))
        for visited in (node, *neighbours[node]):
            if len(unvisited[visited]) == 1 and visited in order:
                (last,) = unvisited[visited]
                closes[last] += 1
    return size, list(order)
