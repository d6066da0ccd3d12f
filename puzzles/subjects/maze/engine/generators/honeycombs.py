"""Small networks on a lattice of triangles, where no branch crosses another or brushes a node."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations
from math import dist
from random import Random
from string import ascii_uppercase

from puzzles.subjects.maze.engine.model import Branch, Network, Node, Place, Point

PITCH = 0.87


def honeycomb(rows: Sequence[int]) -> Network:
    """Rows of so many nodes, each one more or one fewer than the last, with every branch."""
    points = [
        (column - (count - 1) / 2, round(PITCH * row, 2))
        for row, count in enumerate(rows)
        for column in range(count)
    ]
    pairs = combinations(range(len(points)), 2)
    branches = tuple(Branch(a, b) for a, b in pairs if dist(points[a], points[b]) < 1.1)
    return Network(_lettered(points), branches, entrances=(0,), goals=(len(points) - 1,))


def between_ends(columns: Sequence[int]) -> Network:
    """A honeycomb on its side. The entrance fans out to its first column, the goal to its last."""
    inner = honeycomb(columns)
    gap = (max(columns) + 2) / 5
    turned = [(y, x) for x, y in (node.at or (0, 0) for node in inner.nodes)]
    points = [(-gap, 0.0), *turned, (round(turned[-1][0] + gap, 2), 0.0)]
    goal = len(points) - 1
    branches = (
        *(Branch(0, 1 + n) for n in range(columns[0])),
        *(Branch(branch.tail + 1, branch.head + 1) for branch in inner.branches),
        *(Branch(n, goal) for n in range(goal - columns[-1], goal)),
    )
    return Network(_lettered(points), branches, entrances=(0,), goals=(goal,))


def thinned(
    network: Network, random: Random, count: int, spared: Collection[Place] = ()
) -> Network:
    """Without up to `count` branches. A node keeps at least two, and one that is `spared`, all."""
    degrees = Counter(place for branch in network.branches for place in branch[:2])
    dropped = set[Branch]()
    for branch in random.sample(network.branches, len(network.branches)):
        if len(dropped) < count and all(degrees[p] > 2 and p not in spared for p in branch[:2]):
            dropped.add(branch)
            degrees.subtract(branch[:2])
    return replace(network, branches=tuple(b for b in network.branches if b not in dropped))


def _lettered(points: Sequence[Point]) -> tuple[Node, ...]:
    return tuple(Node(letter, at) for letter, at in zip(ascii_uppercase, points, strict=False))
