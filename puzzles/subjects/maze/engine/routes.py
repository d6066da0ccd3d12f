"""The shortest routes through a maze, and their number, under every rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from puzzles.engines import limits
from puzzles.engines.context import RunContext
from puzzles.subjects.maze.engine import reference
from puzzles.subjects.maze.engine.branch_once import shortest_trails
from puzzles.subjects.maze.engine.graph import Graph, graph_of
from puzzles.subjects.maze.engine.model import Grid, Maze, Network, Place
from puzzles.subjects.maze.engine.reference import Route
from puzzles.subjects.maze.engine.speed import is_large_rectangle

LISTED = 20
BYTES_PER_NAME = 12


@dataclass(frozen=True)
class Shortest:
    moves: int | None
    count: int
    routes: Sequence[Route]
    proved: bool = True
    """False when the search ran out of budget: there may be more routes than `count`."""
    at_least: int | None = None
    """When it ran out before finding any: every route has at least this many moves."""


def shortest_routes(
    maze: Maze, ctx: RunContext | None = None, most: int = LISTED, budget: int = 200_000
) -> Shortest:
    """`budget` is the number of moves that the search for “each branch once” may try."""
    if isinstance(maze, Grid) and is_large_rectangle(maze):
        return _on_a_large_grid(maze, ctx or RunContext(), most)
    graph = graph_of(maze)
    # Without states a shortest route never returns to a node, so it repeats no branch.
    if isinstance(maze, Network) and maze.rules.branch_once and graph.states:
        return Shortest(*shortest_trails(graph, most, budget, ctx or RunContext()))
    moves, count = reference.count_shortest(graph)
    return Shortest(
        moves, count, [] if moves is None or not most else _first_routes(graph, moves, most)
    )


def _first_routes(graph: Graph, moves: int, most: int) -> list[Route]:
    left = graph.reversed().distances().tolist()
    found = reference.routes_through(graph, moves, lambda state, at: left[state] == moves - at)
    return list(islice(found, _as_many_as_fit(most, moves)))


def _as_many_as_fit(most: int, moves: int) -> int:
    return min(most, max(1, limits.RESULT_BYTES.value // BYTES_PER_NAME // (moves + 1)))


def _on_a_large_grid(grid: Grid, ctx: RunContext, most: int) -> Shortest:
    from puzzles.subjects.maze.engine.grid_search import GridSearch

    search = GridSearch(grid)
    most = _as_many_as_fit(most, search.moves or 0)
    routes = search.routes(most)
    count = len(routes) if len(routes) < most else search.count(ctx)
    return Shortest(search.moves, count, [Route(way.data, []) for way in routes])


def names_along(maze: Maze, ways: Sequence[Sequence[Place]]) -> list[list[str]]:
    """The names of the places on ways of one length. Long ways share the strings that they can."""
    if not isinstance(maze, Grid) or not is_large_rectangle(maze):
        return [list(map(maze.name, way)) for way in ways]
    from puzzles.subjects.maze.engine.grid_search import names

    named: list[list[str]] = []
    previous = None
    for way in (np.asarray(way, np.int32) for way in ways):
        if previous is None:
            named.append(names(maze, way))
        else:
            named.append(named[-1].copy())
            changed = np.flatnonzero(way != previous)
            for at, name in zip(changed.tolist(), names(maze, way[changed]), strict=True):
                named[-1][at] = name
        previous = way
    return named
