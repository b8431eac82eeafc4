"""The order in which a formula's nodes are solved, which decides the size of its diagram."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence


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


def narrow_order(edges: Mapping[int, set[int]]) -> list[int]:
    """An order of a connected graph in which few visited nodes still have unvisited neighbours."""
    if len(edges) < 3:
        return sorted(edges)
    unvisited = {node: others - {node} for node, others in edges.items()}
    for node, others in edges.items():
        for other in others - {node}:
            unvisited[other].add(node)
    neighbours = {node: set(others) for node, others in unvisited.items()}
    order: dict[int, None] = {}
    waiting = {min(edges, key=lambda node: (len(neighbours[node]), node)): 0}

    def growth(node: int) -> tuple[int, int]:
        closed = sum(other in order and len(unvisited[other]) == 1 for other in neighbours[node])
        return bool(unvisited[node]) - closed, waiting[node]

    while waiting:
        del waiting[node := min(waiting, key=growth)]
        order[node] = None
        for other in sorted(neighbours[node]):
            unvisited[other].discard(node)
            if other not in order:
                waiting.setdefault(other, len(order))
    return list(order)
