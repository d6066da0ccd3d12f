"""The survey of a large grid, counted from its exits without building its network.

Nodes and branches follow from the places' degrees. Pieces come from joining the runs of each row
to those below, and loops and islands from the pieces, by Euler's formula. The two hands go round
one wall in opposite directions, so they are walked together until they meet half way.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.jit import lean
from puzzles.subjects.maze.engine.islands import wall_priority
from puzzles.subjects.maze.engine.model import EAST, NORTH, SIDES, SOUTH, WEST, Grid, Numbers
from puzzles.subjects.maze.engine.survey import Hands, Survey

Bytes = NDArray[np.uint8]
Turns = NDArray[np.int64]

GOAL = 16
"""Added to a place's exits."""
ROW = 2 * GOAL
"""A table of turns has a row of this length for each side by which the last place was left."""
ROW_BITS = 8
"""An entry is the step to the next place, shifted by this, plus the start of the next row."""
CORRIDORS = sum(1 << exits for exits in range(GOAL) if exits.bit_count() == 2)


class Circuit(NamedTuple):
    length: int
    right_steps: int
    left_steps: int
    """To a goal, or 0."""
    area: int
    sides: int
    """Those by which the right hand leaves the entrance."""


class GridSurvey:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._exits = grid.exits.ravel().copy()
        self._exits[list(grid.goals)] |= GOAL
        self._right, self._left = _turns(grid, 1), _turns(grid, -1)
        self._side, self._circuit = self._first_wall()

    def survey(self) -> Survey:
        grid, circuit = self._grid, self._circuit
        exits, places = grid.exits.ravel(), int(np.count_nonzero(grid.open))
        steps, joined, dead_ends, corridors, blocks = _degrees(exits, grid.columns)
        ends = np.bitwise_count(exits[list({*grid.entrances, *grid.goals})])
        if circuit.length == 2 * steps == 2 * (joined - 1):  # the hand has been everywhere
            pieces, rings, has_route = 1, 0, False
        else:
            pieces, rings, has_route = self._pieces()
        pieces += places - joined
        nodes = places - corridors + int((ends == 2).sum()) + rings
        loops = steps - places + pieces
        reached = grid.entrance in grid.goals or circuit.right_steps > 0
        right, left = (0, 0) if grid.entrance in grid.goals else circuit[1:3]
        if not reached:
            right = left = circuit.length
        return Survey(
            nodes=nodes,
            branches=loops + nodes - pieces,
            dead_ends=dead_ends - int((ends == 1).sum()),
            forks=joined - dead_ends - corridors,
            # Four open squares round a corner are a loop with no wall inside it.
            islands=loops if grid.thin else loops - blocks,
            loops=loops,
            pieces=pieces,
            has_route=reached or has_route,
            hands=Hands(reached, right, left, is_outer=not right or circuit.area <= 0),
        )

    def right_hand(self, steps: int) -> Numbers:
        """The places of its walk."""
        places = np.full(steps + 1, self._grid.entrance, np.int32)
        if steps:
            _trace(self._exits, self._right, self._entry(self._side), places)
        return places

    def _entry(self, side: int) -> int:
        return (self._grid.strides[side] << ROW_BITS) + side * ROW

    def _first_wall(self) -> tuple[int, Circuit]:
        """As `islands.first_step` chooses it."""
        grid = self._grid
        sides = [n for n, side in enumerate(SIDES) if self._exits[grid.entrance] & side]
        beside = dict(zip(sides, sides[1:] + sides[:1], strict=True))

        def priority(side: int) -> tuple[bool, bool, float]:
            return wall_priority(grid, side / 4, ((beside[side] - side) % 4 or 4) / 4)

        tried: list[tuple[int, Circuit]] = []
        for side in sorted(sides, key=priority, reverse=True):
            if not any(circuit.sides >> side & 1 for _side, circuit in tried):
                starts = self._entry(side), self._entry(beside[side])
                found = _circle(self._exits, self._right, self._left, grid.entrance, *starts)
                tried.append((side, Circuit(*found)))
                if tried[-1][1].area <= 0:
                    return tried[-1]
        return tried[0] if tried else (0, Circuit(0, 0, 0, 0, 0))

    def _pieces(self) -> tuple[int, int, bool]:
        """Of more than one place; the bare rings among them; and whether there is a route."""
        grid, exits = self._grid, self._grid.exits.ravel()
        starts, parents = np.empty((2, grid.size + 1), np.uint32)
        runs = _join_runs(exits, grid.columns, starts, parents, np.empty((3, grid.columns), "u4"))
        marked = exits.copy()
        marked[[*grid.entrances, *grid.goals]] |= GOAL
        pieces, rings = _roots(marked, self._right, starts[:runs], parents)
        ends = np.array([grid.entrance, *grid.goals], np.uint32)
        ends = ends[exits[ends] > 0] if exits[grid.entrance] else ends[:0]
        roots = parents[np.searchsorted(starts[:runs], ends, "right") - 1].tolist()
        return pieces, rings, bool(roots) and roots[0] in roots[1:]


def _turns(grid: Grid, hand: int) -> Turns:
    table = np.zeros(4 * ROW, np.int64)
    for heading in range(4):
        for exits in range(ROW):
            sides = ((heading + turn * hand) % 4 for turn in (1, 0, -1, 2))
            side = next((side for side in sides if exits >> side & 1), 0)
            table[heading * ROW + exits] = (grid.strides[side] << ROW_BITS) + side * ROW
    return table


@lean
def _degrees(exits: Bytes, columns: int) -> tuple[int, int, int, int, int]:
    """Steps; places with any exit, with one and with two; and open blocks of two by two."""
    ends = joined = ones = twos = blocks = 0
    # Sums of bytes, which cannot overflow in so short a stretch, go 32 to an instruction.
    for start in range(0, len(exits), 32 * 7):
        stretch = exits[start : start + 32 * 7]
        low = high = some = one = two = np.uint8(0)
        for at in range(len(stretch)):
            here = stretch[at]
            degree = np.uint8((here & 1) + (here >> 1 & 1) + (here >> 2 & 1) + (here >> 3 & 1))
            low, high = np.uint8(low + (here & 1)), np.uint8(high + (here >> 1 & 1))
            some = np.uint8(some + (here != 0))
            one, two = np.uint8(one + (degree == 1)), np.uint8(two + (degree == 2))
        ends += int(low) + int(high)
        joined, ones, twos = joined + int(some), ones + int(one), twos + int(two)
    below = exits[columns:]
    for at in range(len(below)):
        blocks += (exits[at] & EAST + SOUTH == EAST + SOUTH) & (below[at] & EAST != 0)
    return ends, joined, ones, twos, blocks


@lean
def _circle(
    exits: Bytes, right: Turns, left: Turns, entrance: int, ahead: int, behind: int
) -> tuple[int, int, int, int, int]:
    """A `Circuit`. The right hand sets out by the entry `ahead`, and the left by `behind`."""
    here = there = entrance
    steps = area = right_first = right_last = left_first = left_last = 0
    row, sides = (1 << ROW_BITS) - 1, 0
    while True:
        steps += 1
        if here == entrance:
            sides |= 1 << (ahead & row) // ROW
        step, back = ahead >> ROW_BITS, behind >> ROW_BITS
        # Over a closed walk the rows cancel out, and this leaves twice the integral of x dy.
        area += (2 * here + step) * ((ahead & row == 2 * ROW) - (ahead & row == 0))
        area -= (2 * there + back) * ((behind & row == 2 * ROW) - (behind & row == 0))
        here, there = here + step, there + back
        found, met = exits[np.uint64(here)], exits[np.uint64(there)]
        if (found | met) & GOAL:
            if found & GOAL:
                right_first, right_last = right_first or steps, steps
            if met & GOAL:
                left_first, left_last = left_first or steps, steps
        if there == entrance:
            sides |= 1 << ((behind & row) // ROW ^ 2)
        ahead = right[np.uint64((ahead & row) + found)]
        # A grid's circuits have even lengths, so the hands meet at a place.
        if here == there and (ahead ^ behind) & row == 2 * ROW:
            break
        behind = left[np.uint64((behind & row) + met)]
    if left_first and not right_first:
        right_first = 2 * steps - left_last
    if right_first and not left_first:
        left_first = 2 * steps - right_last
    return 2 * steps, right_first, left_first, area, sides


@lean
def _trace(exits: Bytes, turns: Turns, entry: int, places: Numbers) -> None:
    for step in range(1, len(places)):
        places[step] = places[step - 1] + (entry >> ROW_BITS)
        entry = turns[(entry & (1 << ROW_BITS) - 1) + exits[places[step]]]


@lean
def _join_runs(
    exits: Bytes,
    columns: int,
    starts: NDArray[np.uint32],
    parents: NDArray[np.uint32],
    spare: NDArray[np.uint32],
) -> int:
    """Number the runs, and give each an earlier one of its piece, if there is any, as its parent.

    No jump depends on a single place, since a processor cannot predict a maze.
    """
    above, links, lower = spare[0], spare[1], spare[2]
    runs = np.uint64(0)
    for first in range(0, len(exits), columns):
        row, count, numbered = exits[first : first + columns], np.uint64(0), runs
        for column in range(len(row)):
            here = row[column]
            starts[runs] = first + column
            runs += np.uint64((here != 0) & (here & WEST == 0))
            links[count], lower[count] = above[column], runs - np.uint64(1)
            above[column] = runs - np.uint64(1)
            count += np.uint64(here & NORTH)
        for run in range(numbered, runs):
            parents[run] = run
        for link in range(count):
            one, other = parents[parents[links[link]]], parents[lower[link]]
            while (parents[one] != one) | (parents[other] != other):
                parents[one] = one = parents[parents[one]]
                other = parents[other]
            root = min(one, other)
            parents[max(one, other)] = parents[links[link]] = parents[lower[link]] = root
    return int(runs)


@lean
def _roots(
    marked: Bytes, turns: Turns, starts: NDArray[np.uint32], parents: NDArray[np.uint32]
) -> tuple[int, int]:
    """Point every run at the first of its piece. Count the pieces, and those that have no node."""
    pieces = rings = 0
    for run in range(len(starts)):
        parents[run] = parents[parents[run]]
        if parents[run] == run:
            pieces += 1
            place, entry = np.int64(starts[run]), 0
            while CORRIDORS >> marked[place] & 1:
                entry = turns[(entry & (1 << ROW_BITS) - 1) + marked[place]]
                place += entry >> ROW_BITS
                if place == starts[run]:
                    rings += 1
                    break
    return pieces, rings
