"""A maze's network in numbers, and how the hand rule fares in it."""

from typing import NamedTuple

from puzzles.engines.context import RunContext
from puzzles.subjects.maze.engine import islands
from puzzles.subjects.maze.engine.junctions import junctions_of
from puzzles.subjects.maze.engine.model import Maze
from puzzles.subjects.maze.engine.skeleton import at_level, ends_at, skeleton
from puzzles.subjects.maze.engine.walkers import Walk, explore


class Hands(NamedTuple):
    reached: bool
    right_steps: int
    left_steps: int
    is_outer: bool
    """Whether they follow the outer wall."""


class Survey(NamedTuple):
    nodes: int
    branches: int
    dead_ends: int
    forks: int
    islands: int
    loops: int
    pieces: int
    has_route: bool
    hands: Hands | None = None


def survey(maze: Maze) -> Survey:
    """Without the hands, which not every maze allows."""
    shrunk = skeleton(maze).network
    degrees = [len(ends) for ends in ends_at(shrunk)]
    terminals = {*shrunk.entrances, *shrunk.goals}
    pieces = islands.pieces_of(shrunk)
    home = next(piece for piece in pieces if shrunk.entrance in piece)
    return Survey(
        nodes=shrunk.size,
        branches=len(shrunk.branches),
        dead_ends=sum(d == 1 and node not in terminals for node, d in enumerate(degrees)),
        forks=sum(degree > 2 for degree in degrees),
        islands=islands.count_islands(maze),
        loops=len(shrunk.branches) - shrunk.size + len(pieces),
        pieces=len(pieces),
        has_route=not set(shrunk.goals).isdisjoint(home),
    )


def try_hands(maze: Maze, ctx: RunContext) -> tuple[Hands, Walk]:
    """With the right hand's walk."""
    walked = at_level(maze)
    right, left = (explore(walked, method, ctx=ctx) for method in ("right-hand", "left-hand"))
    is_outer = not right.ends or islands.is_outer(junctions_of(walked), right.ends[0])
    return Hands(right.reached, right.steps, left.steps, is_outer), right
