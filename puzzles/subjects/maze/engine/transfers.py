"""Puzzles of ferrying and pouring, as mazes whose nodes are states.

`static/maze/exercises/transfers.js` has the same moves.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from puzzles.engines.messages import InputError, _
from puzzles.engines.search import distances
from puzzles.subjects.maze.engine.drawing import Marks, Path, draw
from puzzles.subjects.maze.engine.model import Branch, Maze, Network, Node
from puzzles.subjects.maze.engine.unfolding import SPACING, ranked

State = tuple[int, ...]
Move = tuple[str, State]
"""Its kind, and the state that it leads to."""

MAX_PASSENGERS = 9
"""Each is one digit of a state's name."""
# In the picture's units. A branch bends outside its nodes' rows, and so brushes none of them.
ROW, BEND, LETTER, GAP = 62, 24, 7.4, 34


@dataclass(frozen=True)
class Ferry:
    """A state has each passenger's bank, 0 or 1, and last the bank of the ferryman and his boat."""

    passengers: int
    quarrels: tuple[tuple[int, int], ...]
    """Pairs that may not be left on a bank without the ferryman."""
    seats: int

    @property
    def start(self) -> State:
        return (0,) * (self.passengers + 1)

    @property
    def limits(self) -> State:
        return (1,) * (self.passengers + 1)

    def is_goal(self, state: State) -> bool:
        return all(state)

    def moves(self, state: State) -> Iterator[Move]:
        here = [n for n in range(self.passengers) if state[n] == state[-1]]
        for count in range(min(self.seats, len(here)) + 1):
            for load in combinations(here, count):
                crossing = (*load, self.passengers)
                after = tuple(bank ^ (n in crossing) for n, bank in enumerate(state))
                if not any(after[a] == after[b] != after[-1] for a, b in self.quarrels):
                    yield "alone" if not load else "back" if state[-1] else "over", after

    def name(self, state: State) -> str:
        """The near bank and the far one, with a dot for the boat: `13|2•`."""
        near, far = (
            "".join(str(n + 1) for n, at in enumerate(state[:-1]) if at == bank) for bank in (0, 1)
        )
        return f"{near}|{far}•" if state[-1] else f"•{near}|{far}"


@dataclass(frozen=True)
class Jugs:
    """A state has the litres in each jug. With no tap there is no drain, and the first is full."""

    limits: State
    target: int
    has_tap: bool = True

    @property
    def start(self) -> State:
        return (0 if self.has_tap else self.limits[0], *[0] * (len(self.limits) - 1))

    def is_goal(self, state: State) -> bool:
        return self.target in state

    def moves(self, state: State) -> Iterator[Move]:
        def changed(litres: dict[int, int]) -> State:
            return tuple(held + litres.get(jug, 0) for jug, held in enumerate(state))

        room = [most - held for most, held in zip(self.limits, state, strict=True)]
        for jug, held in enumerate(state) if self.has_tap else ():
            if room[jug]:
                yield "fill", changed({jug: room[jug]})
            if held:
                yield "empty", changed({jug: -held})
        for source, jug in permutations(range(len(state)), 2):
            if litres := min(state[source], room[jug]):
                yield "pour", changed({source: -litres, jug: litres})

    def name(self, state: State) -> str:
        return "|".join(map(str, state))


Transfer = Ferry | Jugs


def ferry_of(maze: Maze, seats: int, most: int = MAX_PASSENGERS) -> Ferry:
    """The nodes are the passengers, and a branch joins two who quarrel."""
    if not isinstance(maze, Network) or maze.size > most:
        said = _(
            "Draw a network of up to %(most)s nodes: a node for each passenger, and a branch "
            "between every two who may not be left alone together."
        )
        raise InputError("ferry", said, most=most)
    pairs = {(min(b[:2]), max(b[:2])) for b in maze.branches if b.tail != b.head}
    return Ferry(maze.size, tuple(sorted(pairs)), seats)


def reach(puzzle: Transfer, within: Collection[State] | None = None) -> dict[State, int]:
    """The fewest moves to each state, nearest first, by way of these states only."""
    return distances(
        [puzzle.start],
        lambda state: (to for _kind, to in puzzle.moves(state) if within is None or to in within),
    )


def shortest(puzzle: Transfer, far: dict[State, int]) -> list[State]:
    """From the start to the nearest goal among the states reached. Empty if there is none."""
    route = [state for state in far if puzzle.is_goal(state)][:1]
    while route and (left := far[route[-1]]):
        before = (state for state in far if far[state] == left - 1)
        route.append(next(s for s in before if any(to == route[-1] for _k, to in puzzle.moves(s))))
    return route[::-1]


def network_of(puzzle: Transfer, far: dict[State, int]) -> Network:
    """In picture units: a row for each distance, with only the moves that lead to the next row."""
    number = {state: place for place, state in enumerate(far)}
    onward = [
        Branch(number[state], number[after])
        for state in far
        for after in dict.fromkeys(to for _kind, to in puzzle.moves(state))
        if far.get(after) == far[state] + 1
    ]
    names = [puzzle.name(state) for state in far]
    across = (LETTER * max(map(len, names)) + GAP) / SPACING
    at = {n: (round(across * x), ROW * y) for n, (x, y) in ranked([*far.values()], onward).items()}
    bends = (((at[a][0], at[a][1] + BEND), (at[b][0], at[b][1] - BEND)) for a, b, *_rest in onward)
    return Network(
        tuple(Node(name, at[place]) for place, name in enumerate(names)),
        tuple(branch._replace(via=via) for branch, via in zip(onward, bends, strict=True)),
        entrances=(0,),
        goals=tuple(number[state] for state in far if puzzle.is_goal(state)),
    )


def marks_of(far: dict[State, int], route: Sequence[State]) -> Marks:
    places = [list(far).index(state) for state in route]
    return Marks(routes=[Path(places)] if places else [], numbered=False, scale=1)


def draw_states(puzzle: Transfer, far: dict[State, int]) -> str:
    return draw(network_of(puzzle, far), marks_of(far, shortest(puzzle, far)))
