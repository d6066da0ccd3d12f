"""Follows a list of places through a maze, and finds the first step that the rules forbid."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from puzzles.engines.messages import Message, _, notice
from puzzles.exercises.marks import Malformed
from puzzles.exercises.workload import require_worker
from puzzles.subjects.maze.engine.drawing import Path
from puzzles.subjects.maze.engine.model import CHANGE, SIDES, Grid, Maze, Network, Place
from puzzles.subjects.maze.engine.rules import State, first_state, next_state

# Branches tried in a request, and in a job. Only parallel branches make them outnumber the steps.
QUICK_TRIES, MAX_TRIES = 10_000, 3_000_000
FAULTS = {
    "wall": _("Step %(step)s, from %(here)s to %(there)s, goes through a wall."),
    "jump": _("Step %(step)s jumps from %(here)s to %(there)s, which are not neighbours."),
    "arrow": _("Move %(step)s, from %(here)s to %(there)s, goes against an arrow."),
    "twice": _("Move %(step)s, from %(here)s to %(there)s, uses a branch again."),
    "same-colour": _("Move %(step)s, from %(here)s to %(there)s, does not change colour."),
    "cycle": _("Move %(step)s, from %(here)s to %(there)s, is not on the cycle's next colour."),
}

Position = tuple[State, frozenset[int]]
"""A state, and the used branches that the rest of the walk could want again."""
Chain = tuple[int, "Chain"] | None
"""Branches, from the last one taken back to the first."""


class Followed(NamedTuple):
    way: Path
    """As far as it is legal."""
    moves: int
    checkpoints: int = 0
    """How many were passed in their turn."""
    fault: Message | None = None
    legal_steps: int = 0
    """Of the list, before its fault."""


def follow(maze: Maze, places: Sequence[Place]) -> Followed:
    if isinstance(maze, Grid):
        return _GridWalk(maze).follow(places)
    return _follow_network(maze, places)


def _fault(code: str, maze: Maze, places: Sequence[Place], step: int) -> Message:
    here, there = map(maze.name, places[step - 1 : step + 1])
    return notice(code, FAULTS[code], step=step, here=here, there=there)


class _GridWalk:
    """Where a corridor counts as one move, the places between its ends may be left out."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.exits: list[int] = grid.exits.ravel().tolist()
        self.sides = list(zip(SIDES, grid.strides, strict=True))
        self.ends = {*grid.entrances, *grid.goals}
        self.corridors: dict[Place, list[list[Place]]] = {}
        self.by_nodes = grid.level == "network"

    def follow(self, places: Sequence[Place]) -> Followed:
        way, moves = [places[0]], 0
        for step, (here, there) in enumerate(pairwise(places), 1):
            if there in self._neighbours(here):
                way.append(there)
            elif corridor := self._corridor(here, there):
                way += corridor
            else:
                code = "wall" if self._touch(here, there) else "jump"
                return Followed(
                    Path(way), moves, 0, _fault(code, self.grid, places, step), step - 1
                )
            moves += not self.by_nodes or self._is_node(there)
            if len(way) > MAX_TRIES:
                raise _too_long()
        return Followed(Path(way), moves)

    def _touch(self, here: Place, there: Place) -> bool:
        if self.grid.tiling:
            return there in self.grid.tiles.neighbours[here]
        (a, b), (c, d) = map(self.grid.row_and_column, (here, there))
        return abs(a - c) + abs(b - d) == 1

    def _neighbours(self, place: Place) -> list[Place]:
        if self.grid.tiling:
            return [beyond for beyond in self.grid.ways[place].tolist() if beyond >= 0]
        exits = self.exits[place]
        return [place + stride for side, stride in self.sides if exits & side]

    def _is_node(self, place: Place) -> bool:
        return self.exits[place].bit_count() != 2 or place in self.ends

    def _corridor(self, here: Place, there: Place) -> list[Place]:
        if not (self.by_nodes and self._is_node(here)):
            return []
        if here not in self.corridors:
            self.corridors[here] = sorted(self._corridors_from(here), key=len)
        return next((way for way in self.corridors[here] if way[-1] == there), [])

    def _corridors_from(self, node: Place) -> Iterator[list[Place]]:
        for first in self._neighbours(node):
            way = [node, first]
            while not self._is_node(way[-1]):
                way.append(sum(self._neighbours(way[-1])) - way[-2])
            yield way[1:]


def _follow_network(network: Network, places: Sequence[Place]) -> Followed:
    """Places do not say which of two parallel branches was taken, so every choice is kept."""
    rules = network.rules
    joining: dict[frozenset[Place], list[int]] = {}
    for number, branch in enumerate(network.branches):
        joining.setdefault(frozenset(branch[:2]), []).append(number)
    pairs = [frozenset(pair) for pair in pairwise(places)]
    last_use = {pair: step for step, pair in enumerate(pairs, 1)}
    front: dict[Position, Chain] = {(first_state(rules, places[0]), frozenset()): None}
    tries = 0
    for step, pair in enumerate(pairs, 1):
        numbers = joining.get(pair, [])
        tries += len(front) * len(numbers)
        if tries > QUICK_TRIES:
            require_worker()
        if tries > MAX_TRIES:
            raise _too_long()
        code, onward = "jump", dict[Position, Chain]()
        for (state, used), chain in front.items():
            offered = set()
            for number in numbers:
                branch = network.branches[number]
                after = next_state(rules, state, branch.colour, places[step])
                if branch.one_way and branch.tail != state.place:
                    code = "arrow" if code == "jump" else code
                elif number in used:
                    code = "twice"
                elif after is None:
                    code = "same-colour" if rules.colours == CHANGE else "cycle"
                elif (kind := (after, branch.colour, branch.one_way)) not in offered:
                    offered.add(kind)  # of branches that are alike, the first stands for all
                    is_wanted_again = rules.branch_once and last_use[pair] > step
                    spent = used | {number} if is_wanted_again else used.difference(numbers)
                    onward.setdefault((after, spent), (number, chain))
        if not onward:
            way = Path(places[:step], _unwound(next(iter(front.values()))))
            return Followed(way, step - 1, 0, _fault(code, network, places, step), step - 1)
        front = onward
    (state, _used), chain = next(iter(front.items()))
    return Followed(Path(places, _unwound(chain)), len(pairs), state.passed)


def _unwound(chain: Chain) -> list[int]:
    branches = []
    while chain:
        number, chain = chain
        branches.append(number)
    return branches[::-1]


def _too_long() -> Malformed:
    return Malformed("too-long", _("This walk is too long to check. Try a shorter one."))
