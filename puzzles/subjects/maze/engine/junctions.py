"""A maze as a walker meets it: at each place, the ends of branches in order round it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import Grid, Maze, Network, Numbers, Place, Point
from puzzles.subjects.maze.engine.skeleton import End, ends_at

NO_END = -1


@dataclass(frozen=True)
class Junctions:
    """A step leaves by an end, and arrives by the branch's other end, `end ^ 1`."""

    maze: Maze
    place: Sequence[Place]
    """By end."""
    clockwise: Sequence[End]
    anticlockwise: Sequence[End]
    some_end: Sequence[End]
    """By place; NO_END where there is none."""

    def round(self, place: Place) -> list[End]:
        first = self.some_end[place]
        ends = [] if first == NO_END else [first]
        while ends and (end := self.clockwise[ends[-1]]) != first:
            ends.append(end)
        return ends

    def along_wall(self, first: End, right_hand: bool = True) -> Iterator[End]:
        """The ends by which a hand on one wall leaves each place, until it would repeat."""
        turn = self.anticlockwise if right_hand else self.clockwise
        yield first
        end = first
        while (end := turn[end ^ 1]) != first:
            yield end

    def points(self, end: End) -> list[Point]:
        """The line of a branch, from this end to the other."""
        maze = self.maze
        if isinstance(maze, Network):
            return _line(maze, end)
        return [maze.point(self.place[at]) for at in (end, end ^ 1)]

    def bearing(self, end: End) -> float:
        return _bearing(self.points(end))

    def area(self, face: Sequence[End]) -> float:
        """Positive for an island with the right hand on it; not so for the outer wall."""
        if isinstance(self.maze, Grid):
            places = np.asarray(self.place)[np.asarray(face)].astype(np.int64)
            if self.maze.tiling:
                return area_round(self.maze, places)
            y, x = np.divmod(places, self.maze.columns)
            return float((x * np.roll(y, -1) - y * np.roll(x, -1)).sum() / 2)
        lines = (pairwise(self.points(end)) for end in face)
        return math.fsum(a[0] * b[1] - a[1] * b[0] for line in lines for a, b in line) / 2


def area_round(grid: Grid, places: ArrayLike) -> float:
    """Within a closed walk in a shaped maze; positive if it goes clockwise."""
    x, y = grid.tiles.centres[np.asarray(places)].T
    return math.fsum((x * np.roll(y, -1) - y * np.roll(x, -1)).tolist()) / 2


def junctions_of(maze: Maze) -> Junctions:
    """In a network with no drawing the order round a node means nothing."""
    places, ends = _grid_ends(maze) if isinstance(maze, Grid) else _network_ends(maze)
    starts = np.flatnonzero(np.diff(places, prepend=-1))
    following = np.arange(1, len(ends) + 1)
    following[np.flatnonzero(np.diff(places, append=-1))] = starts
    place, clockwise, anticlockwise = np.empty((3, len(ends)), np.int32)
    place[ends] = places
    clockwise[ends] = ends[following]
    anticlockwise[ends[following]] = ends
    some_end = np.full(maze.size, NO_END, np.int32)
    some_end[places[starts]] = ends[starts]
    # Memory views are as compact as arrays, and give plain integers.
    return Junctions(maze, place.data, clockwise.data, anticlockwise.data, some_end.data)


def sides_taken(grid: Grid, here: Numbers, there: Numbers) -> Numbers:
    """The side by which each of these steps leaves, counted clockwise from 0."""
    if grid.tiling:
        sides: Numbers = (grid.ways[here] == there[:, None]).argmax(axis=1)
        return sides
    step = there - here
    return np.select([step == -grid.columns, step == grid.columns, step == 1], [0, 2, 1], 3)


def _grid_ends(grid: Grid) -> tuple[Numbers, Numbers]:
    graph = graph_of(grid)
    here, there = graph.places[graph.sources], graph.places[graph.targets]
    step = there - here
    side = sides_taken(grid, here, there)
    order = np.argsort(here.astype(np.int64) * 8 + side, kind="stable")
    return here[order], (2 * graph.branches + (step < 0))[order]


def _network_ends(network: Network) -> tuple[Numbers, Numbers]:
    def position(end: End) -> tuple[float, int]:
        # Branches drawn along the same line lie side by side, so their order flips at the far end.
        branch = network.branches[end >> 1]
        at_lower = (branch.tail <= branch.head) != bool(end & 1) or branch.tail == branch.head
        return _bearing(_line(network, end)), end if at_lower else -end

    rings = ends_at(network)
    if network.is_drawn:
        rings = [sorted(ring, key=position) if len(ring) > 2 else ring for ring in rings]
    places = np.repeat(np.arange(network.size, dtype=np.int32), [len(ring) for ring in rings])
    return places, np.array([end for ring in rings for end in ring], np.int32)


def _line(network: Network, end: End) -> list[Point]:
    branch = network.branches[end >> 1]
    points = [network.nodes[branch.tail].at, *branch.via, network.nodes[branch.head].at]
    return [point for point in points if point is not None][:: -1 if end & 1 else 1]


def _bearing(line: list[Point]) -> float:
    """Clockwise from north, in turns."""
    x, y = line[0]
    to_x, to_y = next((point for point in line if point != (x, y)), (x + 1e-6, y - 1))
    return round(math.atan2(to_x - x, y - to_y) / math.tau, 12) % 1
