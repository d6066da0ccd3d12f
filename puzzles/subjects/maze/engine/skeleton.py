"""A maze as a network: place for place, or with its corridors shrunk to branches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from puzzles.engines import limits
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import (
    SIDES,
    Branch,
    Grid,
    Maze,
    Network,
    Node,
    Place,
    Point,
)

End = int
"""One end of a branch: twice its number for the tail, and one more for the head."""


@dataclass(frozen=True)
class Skeleton:
    network: Network
    places: Sequence[Place]
    """The maze's place for each node."""
    corridors: Sequence[Sequence[Place]]
    """The maze's places along each branch, from its tail to its head."""

    def expand(self, places: Sequence[Place], branches: Sequence[int]) -> list[Place]:
        """The maze's own places along a way through the network."""
        way = [self.places[places[0]]]
        for branch in branches:
            corridor = self.corridors[branch]
            way += corridor[1:] if corridor[0] == way[-1] else corridor[-2::-1]
        return way


# An analysis, its estimate and its picture all ask for the same one.
_SKELETONS: WeakKeyDictionary[Maze, Skeleton] = WeakKeyDictionary()


def at_level(maze: Maze) -> Maze:
    """The maze whose moves are to be counted."""
    return skeleton(maze).network if maze.level == "network" else maze


def ends_at(network: Network) -> list[list[End]]:
    """The ends of branches at each node. A loop has both of its ends there."""
    ends: list[list[End]] = [[] for _ in network.nodes]
    for number, branch in enumerate(network.branches):
        ends[branch.tail].append(2 * number)
        ends[branch.head].append(2 * number + 1)
    return ends


def node_at(network: Network, end: End) -> Place:
    branch = network.branches[end >> 1]
    return branch.head if end & 1 else branch.tail


def as_network(maze: Maze) -> Network:
    """A node for every place, in the order of the maze's graph."""
    if isinstance(maze, Network):
        return maze
    places = np.flatnonzero(maze.open)
    exits = maze.exits.ravel()[places]
    limits.BRANCHES.check(max(int(np.bitwise_count(exits).sum()), len(places)) // 2)
    graph = graph_of(maze)
    is_forward = graph.sources < graph.targets
    tails, heads = graph.sources[is_forward], graph.targets[is_forward]
    branches = [Branch(*ends) for ends in zip(tails.tolist(), heads.tolist(), strict=True)]
    return _on_grid(maze, places.tolist(), branches)


def _on_grid(grid: Grid, places: list[Place], branches: list[Branch]) -> Network:
    number = {place: node for node, place in enumerate(places)}
    return Network(
        tuple(Node(grid.name(place), grid.point(place)) for place in places),
        tuple(branches),
        entrances=tuple(number[place] for place in grid.entrances),
        goals=tuple(number[place] for place in grid.goals),
    )


def skeleton(maze: Maze) -> Skeleton:
    """Nodes are the entrances, goals, forks and dead ends, and one place on any bare ring."""
    if maze not in _SKELETONS:
        _SKELETONS[maze] = _shrink_grid(maze) if isinstance(maze, Grid) else _shrink_network(maze)
    return _SKELETONS[maze]


def _shrink_grid(grid: Grid) -> Skeleton:
    if grid.tiling:
        shrunk, cells = _shrink_network(as_network(grid)), np.flatnonzero(grid.open).tolist()
        ways = [[cells[node] for node in way] for way in shrunk.corridors]
        return Skeleton(shrunk.network, [cells[node] for node in shrunk.places], ways)
    exits = grid.exits.ravel()
    degree = np.bitwise_count(exits)
    is_node = grid.open.ravel() & (degree != 2)
    is_node[[*grid.entrances, *grid.goals]] = True
    limits.BRANCHES.check(max(int(degree[is_node].sum()), int(is_node.sum())) // 2)
    places: list[Place] = np.flatnonzero(is_node).tolist()
    unwalked, stops = bytearray(exits), bytearray(is_node)
    corridors = [way for place in places for way in _corridors(grid, place, unwalked, stops)]
    for place in np.flatnonzero(np.frombuffer(unwalked, np.uint8)).tolist():
        if unwalked[place]:
            stops[place] = True
            places.append(place)
            corridors += _corridors(grid, place, unwalked, stops)
    number = {place: node for node, place in enumerate(places)}
    branches = [
        Branch(number[way[0]], number[way[-1]], via=_corners(grid, way)) for way in corridors
    ]
    return Skeleton(_on_grid(grid, places, branches), places, corridors)


def _corridors(
    grid: Grid, start: Place, unwalked: bytearray, stops: bytearray
) -> Iterator[list[Place]]:
    """The corridors from a node that are still unwalked. Walking one wipes out its exits."""
    stride = dict(zip(SIDES, grid.strides, strict=True))
    while unwalked[start]:
        side = unwalked[start] & -unwalked[start]
        place, way = start, [start]
        while True:
            unwalked[place] ^= side
            place += stride[side]
            side = unwalked[place] = unwalked[place] ^ (side * 17 >> 2) & 15  # the opposite side
            way.append(place)
            if stops[place]:
                break
        yield way


def _corners(grid: Grid, way: list[Place]) -> tuple[Point, ...]:
    triples = zip(way, way[1:], way[2:], strict=False)
    return tuple(grid.point(b) for a, b, c in triples if b - a != c - b)


def _shrink_network(network: Network) -> Skeleton:
    """A node at which a rule applies stays: a checkpoint, or any node of a colour maze."""
    ends = ends_at(network)
    rules = network.rules
    stops = {place for place, here in enumerate(ends) if len(here) != 2 or rules.colours}
    stops.update(network.entrances, network.goals, rules.checkpoints)
    walked: set[int] = set()
    chains: list[list[End]] = []
    for place in [*sorted(stops), *range(network.size)]:
        for end in ends[place]:
            if end >> 1 not in walked:
                stops.add(place)
                chain = [end]
                while (far := node_at(network, chain[-1] ^ 1)) not in stops:
                    chain.append(sum(ends[far]) - (chain[-1] ^ 1))
                walked.update(end >> 1 for end in chain)
                chains += _passable_pieces(network, chain)
    chains.sort(key=lambda chain: min(chain) >> 1)
    corridors = [
        [node_at(network, chain[0]), *(node_at(network, end ^ 1) for end in chain)]
        for chain in chains
    ]
    places = sorted(stops.union(*((way[0], way[-1]) for way in corridors)))
    number = {place: node for node, place in enumerate(places)}
    shrunk = Network(
        tuple(network.nodes[place] for place in places),
        tuple(_joined(network, chain, number) for chain in chains),
        replace(rules, checkpoints=tuple(number[place] for place in rules.checkpoints)),
        network.title,
        entrances=tuple(number[place] for place in network.entrances),
        goals=tuple(number[place] for place in network.goals),
    )
    return Skeleton(shrunk, places, corridors)


def _passable_pieces(network: Network, chain: list[End]) -> list[list[End]]:
    """The chain, cut where one-way branches oppose each other, each piece running their way."""
    arrows = [i for i, end in enumerate(chain) if network.branches[end >> 1].one_way]
    keyframes = [0, *(j for i, j in pairwise(arrows) if (chain[i] ^ chain[j]) & 1), len(chain)]
    pieces = []
    for piece in (chain[start:stop] for start, stop in pairwise(keyframes)):
        lead = next((end for end in piece if network.branches[end >> 1].one_way), min(piece))
        pieces.append([end ^ 1 for end in reversed(piece)] if lead & 1 else piece)
    return pieces


def _joined(network: Network, chain: list[End], number: dict[Place, int]) -> Branch:
    parts = [network.branches[end >> 1] for end in chain]
    via: list[Point | None] = []
    for end, part in zip(chain, parts, strict=True):
        via += part.via[:: -1 if end & 1 else 1]
        via.append(network.nodes[node_at(network, end ^ 1)].at)
    return Branch(
        number[node_at(network, chain[0])],
        number[node_at(network, chain[-1] ^ 1)],
        parts[0].colour if len({part.colour for part in parts}) == 1 else None,
        any(part.one_way for part in parts),
        tuple(point for point in via[:-1] if point is not None),
        any(part.bridge for part in parts),
    )
