"""The order in which a formula's nodes are solved, which decides the size of its diagram."""

from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence

_SIZE_WORTH_A_STEP = 100
_MAX_NODES_TRIED = 2000


def components(
    roots: Iterable[int], needs: Mapping[int, Sequence[int]], done: Container[int]
) -> Iterator[list[int]]:
    """Tarjan's components, dependencies first and depth first, skipping what is `done`.

    networkx finds the same sets, but in no useful order, and takes longer to import than most
    formulas take to solve.
    """
    index: dict[int, int] = {}
    low: dict[int, int] = {}
    stack: list[int] = []
    path: list[tuple[int, Iterator[int]]] = [(-1, iter(roots))]
    while path:
        node, rest = path[-1]
        for needed in rest:
            if needed in done:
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
                yield stack[index[node] :]
                del stack[index[node] :]
            elif path:
                low[path[-1][0]] = min(low[path[-1][0]], low[node])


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
