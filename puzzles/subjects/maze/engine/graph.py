"""The moves that a maze allows, as a directed graph of states.

Without colour rules and checkpoints, a state is just a place.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from puzzles.engines import limits
from puzzles.subjects.maze.engine.model import (
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Grid,
    Maze,
    Network,
    Numbers,
    Place,
)
from puzzles.subjects.maze.engine.rules import NO_PHASE, State, first_state, next_state
from puzzles.subjects.maze.engine.speed import sped_up

Move = tuple[int, int]
"""The state that it leads to, and the number of its branch."""


@dataclass(frozen=True, eq=False)
class Graph:
    """The moves from state s are numbered from `first[s]` up to `first[s + 1]`."""

    maze: Maze
    places: Numbers
    first: Numbers
    targets: Numbers
    branches: Numbers
    starts: tuple[int, ...]
    finishes: tuple[int, ...]
    states: Sequence[State] | None = None

    @property
    def size(self) -> int:
        return len(self.places)

    @property
    def sources(self) -> Numbers:
        return np.repeat(np.arange(self.size, dtype=np.int32), np.diff(self.first))

    @cached_property
    def _lists(self) -> tuple[list[int], list[Move]]:
        pairs = zip(self.targets.tolist(), self.branches.tolist(), strict=True)
        return self.first.tolist(), list(pairs)

    def moves(self, state: int) -> list[Move]:
        first, moves = self._lists
        return moves[first[state] : first[state + 1]]

    def reversed(self) -> "Graph":
        """Every move backwards, from the goals to the entrances."""
        if isinstance(self.maze, Grid):
            return replace(self, starts=self.finishes, finishes=self.starts)
        order = np.argsort(self.targets, kind="stable")
        first = np.searchsorted(self.targets[order], np.arange(self.size + 1)).astype(np.int32)
        return replace(
            self,
            first=first,
            targets=self.sources[order],
            branches=self.branches[order],
            starts=self.finishes,
            finishes=self.starts,
        )

    def distances(self, starts: Sequence[int] | None = None) -> Numbers:
        """The fewest moves to each state from the entrances, or from these; -1 for no way."""
        origins = np.unique(np.array(self.starts if starts is None else starts, np.int32))
        return sped_up(breadth_first, self.size)(self.first, self.targets, origins)

    def place(self, state: int) -> Place:
        return int(self.places[state])

    def state(self, state: int) -> State:
        return self.states[state] if self.states else State(self.place(state))

    def label(self, state: int) -> str:
        place, colour, passed, phase = self.state(state)
        parts = [self.maze.name(place), colour]
        if isinstance(self.maze, Network):
            cycle = self.maze.rules.colours
            if isinstance(cycle, tuple) and phase != NO_PHASE and cycle.count(cycle[phase]) > 1:
                parts[1] = f"{colour}{phase + 1}"
            parts.append(str(passed) if self.maze.rules.checkpoints else None)
        return ":".join(filter(None, parts))

    def matrix(self) -> list[list[int]]:
        matrix = np.zeros((self.size, self.size), np.int64)
        np.add.at(matrix, (self.sources, self.targets), 1)
        rows: list[list[int]] = matrix.tolist()
        return rows


def breadth_first(first: Numbers, targets: Numbers, origins: Numbers) -> Numbers:
    distance = np.full(len(first) - 1, -1, np.int32)
    queue = np.empty(len(distance), np.int32)
    head, tail = 0, len(origins)
    distance[origins], queue[:tail] = 0, origins
    while head < tail:
        state = queue[head]
        head += 1
        for move in range(first[state], first[state + 1]):
            after = targets[move]
            if distance[after] < 0:
                distance[after], queue[tail] = distance[state] + 1, after
                tail += 1
    return distance


def has_states(maze: Maze) -> bool:
    return isinstance(maze, Network) and bool(maze.rules.colours or maze.rules.checkpoints)


def graph_of(maze: Maze) -> Graph:
    """Each state's moves are in the order of the places that they lead to."""
    if isinstance(maze, Grid):
        return _shaped_graph(maze) if maze.tiling else _grid_graph(maze)
    plain = _plain_graph(maze)
    return _state_graph(maze, plain) if has_states(maze) else plain


def _grid_graph(grid: Grid) -> Graph:
    """Branches are numbered in reading order: each place's eastern one, then its southern."""
    places = np.flatnonzero(grid.open).astype(np.int32)
    number = np.cumsum(grid.open, dtype=np.int32) - 1
    exits = grid.exits.ravel()[places]
    first = np.zeros(len(places) + 1, np.int32)
    np.cumsum(np.bitwise_count(exits), out=first[1:])
    owned = np.bitwise_count(exits & (EAST | SOUTH))
    after_own = np.cumsum(owned, dtype=np.int32)
    targets, branches = np.empty((2, first[-1]), np.int32)
    slot = first[:-1].copy()
    for side, stride in ((NORTH, -grid.columns), (WEST, -1), (EAST, 1), (SOUTH, grid.columns)):
        here = np.flatnonzero(exits & side)
        there = number[places[here] + stride]
        owner = here if stride > 0 else there
        targets[slot[here]] = there
        branches[slot[here]] = after_own[owner] - (owned[owner] if side in (EAST, WEST) else 1)
        slot[here] += 1
    starts, finishes = (tuple(number[list(ends)].tolist()) for ends in (grid.entrances, grid.goals))
    return Graph(grid, places, first, targets, branches, starts, finishes)


def _shaped_graph(grid: Grid) -> Graph:
    """Branches are numbered in the order of their two places."""
    places = np.flatnonzero(grid.open).astype(np.int32)
    number = np.cumsum(grid.open, dtype=np.int32) - 1
    ways = np.sort(grid.ways[places], axis=1)
    sources, targets = np.nonzero(ways >= 0)[0], number[ways[ways >= 0]]
    pairs = np.minimum(sources, targets) * len(places) + np.maximum(sources, targets)
    branches = np.unique(pairs, return_inverse=True)[1].astype(np.int32)
    first = np.searchsorted(sources, np.arange(len(places) + 1)).astype(np.int32)
    starts, finishes = (tuple(number[list(ends)].tolist()) for ends in (grid.entrances, grid.goals))
    return Graph(grid, places, first, targets, branches, starts, finishes)


def _plain_graph(network: Network) -> Graph:
    table = np.array([(b.tail, b.head, b.one_way) for b in network.branches], np.int32)
    tails, heads, one_way = table.reshape(-1, 3).T
    back = np.flatnonzero((one_way == 0) & (tails != heads))
    sources, targets = np.concatenate([tails, heads[back]]), np.concatenate([heads, tails[back]])
    branches = np.concatenate([np.arange(len(tails)), back]).astype(np.int32)
    order = np.lexsort((branches, targets, sources))
    first = np.searchsorted(sources[order], np.arange(network.size + 1)).astype(np.int32)
    places = np.arange(network.size, dtype=np.int32)
    return Graph(
        network, places, first, targets[order], branches[order], network.entrances, network.goals
    )


def _state_graph(network: Network, plain: Graph) -> Graph:
    """Only the states that can be reached from an entrance."""
    rules = network.rules
    starts = [first_state(rules, entrance) for entrance in network.entrances]
    moves: dict[State, list[tuple[State, int]]] = {state: [] for state in starts}
    pending = list(moves)
    tried, most = 0, 4 * limits.BRANCHES.value
    while pending:
        state = pending.pop()
        ways = plain.moves(state.place)
        tried += len(ways)
        if tried > most:
            raise limits.BRANCHES.error()
        for place, branch in ways:
            if after := next_state(rules, state, network.branches[branch].colour, place):
                moves[state].append((after, branch))
                if after not in moves:
                    moves[after] = []
                    pending.append(after)
    states = sorted(moves, key=lambda s: (s.place, s.passed, s.phase, s.colour or ""))
    number = {state: index for index, state in enumerate(states)}
    goals, needed = set(network.goals), len(rules.checkpoints)
    return Graph(
        network,
        np.array([state.place for state in states], np.int32),
        np.cumsum([0, *(len(moves[state]) for state in states)], dtype=np.int32),
        np.array([number[after] for state in states for after, _ in moves[state]], np.int32),
        np.array([branch for state in states for _, branch in moves[state]], np.int32),
        tuple(number[state] for state in starts),
        tuple(number[s] for s in states if s.place in goals and s.passed == needed),
        states,
    )
