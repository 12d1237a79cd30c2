"""What a graph's shape tells before any search: its easy vertices, and its cliques."""

import heapq
from collections.abc import Iterable, Mapping, Sequence

from surefoot.domains.csp.variables import bits
from surefoot.solver.clock import checkpoint

Neighbors = Mapping[str, Sequence[str]]


def without(neighbors: Neighbors, vertices: Iterable[str]) -> Neighbors:
    gone = set(vertices)
    return {
        vertex: [other for other in others if other not in gone]
        for vertex, others in neighbors.items()
        if vertex not in gone
    }


def peeled(neighbors: Neighbors, colors: int) -> list[str]:
    """Vertices that can be removed in turn while each has fewer neighbours than there are colours.

    Coloured in the opposite order, each finds a colour free, however the rest is coloured.
    """
    degree = {vertex: len(others) for vertex, others in neighbors.items()}
    removable = {vertex for vertex, others in neighbors.items() if vertex not in others}
    order = [vertex for vertex in neighbors if vertex in removable and degree[vertex] < colors]
    for vertex in order:  # it grows as it is read
        for other in neighbors[vertex]:
            degree[other] -= 1
            if degree[other] == colors - 1 and other in removable:
                order.append(other)
    return order


def greedy_order(neighbors: Neighbors, colors: int) -> list[str] | None:
    """An order in which each vertex can take the lowest colour left to it, if DSATUR finds one.

    It takes next the vertex that sees the most colours, and of those the one with most neighbours.
    """
    seen = dict.fromkeys(neighbors, 0)
    queue = [(0, -len(others), vertex) for vertex, others in neighbors.items()]
    heapq.heapify(queue)
    order = []
    while queue:
        *_, vertex = heapq.heappop(queue)
        if vertex not in seen:
            continue
        checkpoint()
        taken = seen.pop(vertex)
        lowest = ~taken & (taken + 1)
        if lowest >> colors or vertex in neighbors[vertex]:
            return None
        order.append(vertex)
        for other in neighbors[vertex]:
            if other in seen and not seen[other] & lowest:
                seen[other] |= lowest
                heapq.heappush(queue, (-seen[other].bit_count(), -len(neighbors[other]), other))
    return order


def cliques(neighbors: Neighbors, size: int) -> list[list[str]]:
    """Some cliques of at least `size` vertices, grown greedily from each vertex.

    A vertex seeds another clique for as long as its last was large enough.
    """
    names = list(neighbors)
    bit = {name: 1 << index for index, name in enumerate(names)}
    around = {bit[name]: sum(bit[o] for o in neighbors[name] if o != name) for name in names}
    uncovered = dict(around)
    found = []
    for seed in around:
        while uncovered[seed]:
            clique, candidates, choices = seed, around[seed], uncovered[seed]
            while choices and clique.bit_count() + candidates.bit_count() >= size:
                checkpoint()
                best = max(bits(choices), key=lambda v: (around[v] & candidates).bit_count())
                clique |= best
                choices = candidates = candidates & around[best]
            if clique.bit_count() < size:
                break
            members = [names[member.bit_length() - 1] for member in bits(clique)]
            if len(members) > size:
                return [members]
            found.append(members)
            for member in bits(clique):
                uncovered[member] &= ~clique
    return found
