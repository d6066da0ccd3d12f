"""Be the right hand: walk a maze as the hand rule does."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise
from random import Random
from typing import Any

import numpy as np

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_index, as_list, unanswered, unreadable
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, right, wrong
from puzzles.subjects.maze.engine.drawing import Marks, Path, draw
from puzzles.subjects.maze.engine.model import SIDES, Grid, Maze, Place
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.walkers import explore
from puzzles.subjects.maze.exercises.mazes import (
    instance_of,
    level_of,
    own_grid,
    random_grid,
    stored_grid,
)

# By level: the side, the share of dead ends opened, and the steps of the walk.
PLANS = {1: (4, 0, range(12, 17)), 2: (5, 0, range(22, 29)), 3: (6, 40, range(30, 41))}
MAX_OWN, MAX_STEPS = 12, 200
TURNS = {
    1: _("In the ringed place the way to your right is open, so the hand turns right."),
    0: _("In the ringed place there is a wall on your right, so the hand goes straight on."),
    3: _("In the ringed place there are walls on your right and ahead, so the hand turns left."),
    2: _("The ringed place is a dead end, so the hand turns back."),
}
ARROWS = "↑→↓←"


class RightHand(ExerciseType):
    name = "maze.right-hand"
    title = _("Be the right hand")
    summary = _(
        "Walk a maze with your right hand on the wall, into every dead end that it leads to."
    )
    widget = "maze/exercises/walk"
    mistakes = {
        "screens-right": _("The screen's right taken for the walker's"),
        "left-hand": _("The left hand followed"),
        "short-cut": _("Dead ends skipped"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        side, loops, steps = PLANS[level]
        while True:
            grid = random_grid(random, side, loops)
            if not (doors := [p for p in _dead_ends(grid) if _is_on_the_rim(grid, p)]):
                continue
            entrance = random.choice(doors)
            goal = random.choice([place for place in range(grid.size) if place != entrance])
            grid = replace(grid, entrances=(entrance,), goals=(goal,))
            walk = explore(grid, "right-hand").places
            if len(walk) - 1 in steps and (shortest_routes(grid).moves or 0) >= side:
                # Each wrong method must go astray, and in a way of its own.
                slips = [_until_astray(way, walk) for way in _wrong_walks(grid, len(walk)).values()]
                if len({tuple(slip) for slip in slips if slip}) >= 2 and all(slips):
                    return instance_of(grid, walk)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _own(own_grid(puzzle, random, MAX_OWN), random)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _own(own_grid(puzzle, None, MAX_OWN), None)

    def difficulty(self, instance: Instance) -> int:
        return level_of(len(self.solution(instance)) - 1, 20, 29)

    def judge(self, instance: Instance, answer: object) -> Mark:
        grid = stored_grid(instance)
        walk, given = explore(grid, "right-hand").places, _read(grid, answer)
        if given == walk:
            return right(_reason(grid, walk))
        if not (slip := _until_astray(given, walk)):
            raise Malformed("unfinished", _("So far so good, but the walk is not over."))
        if len(slip) > len(walk):
            said = _("The walk is over in the ringed place, but yours goes on.")
            return wrong(notice("too-far", said), {"wrong": [walk[-1]], "steps": len(walk) - 1})
        before, here, due = walk[len(slip) - 3 : len(slip)]
        turn = (_heading(grid, here, due) - _heading(grid, before, here)) % 4
        agreement = {
            code: len(_until_astray(given, way) or [*given, 0])
            for code, way in _wrong_walks(grid, len(given)).items()
        }
        likeliest = max(agreement, key=agreement.__getitem__)
        is_telling = agreement[likeliest] > min(len(given), len(slip) + 3)
        return wrong(
            notice("turn", TURNS[turn]),
            {"wrong": [here], "steps": len(slip) - 2},
            likeliest if is_telling else "",
        )

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Keep your right hand on the wall"))

    def prompt(self, instance: Instance) -> Message:
        return notice(
            "prompt",
            _(
                "Walk with your right hand on the wall, until you reach the goal or are back at "
                "the entrance."
            ),
        )

    def hints(self, instance: Instance) -> list[Message]:
        steps = len(self.solution(instance)) - 1
        return [
            notice("order", _("Try right first, then straight on, then left, and only then back.")),
            notice("own", _("It is the walker's right. Going down the page, that is your left.")),
            notice("length", _("Steps in the whole walk: %(steps)s."), steps=steps),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        return draw(
            stored_grid(instance), Marks(routes=[Path(answer)] if answer else [], numbered=False)
        )

    def key(self, instance: Instance) -> Message:
        grid = stored_grid(instance)
        arrows = (ARROWS[_heading(grid, *step)] for step in pairwise(self.solution(instance)))
        return notice("key", _("The steps: %(steps)s"), steps=" ".join(arrows))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        grid, walk = stored_grid(instance), self.solution(instance)
        ways = [*_wrong_walks(grid, len(walk)).values(), [*walk, walk[-2]]]
        return [way for way in ways if _until_astray(way, walk)]


def _reason(grid: Grid, walk: list[Place]) -> Message:
    if walk[-1] in grid.goals:
        said = _(
            "The hand follows one unbroken wall, and the goal touches that wall: you meet it at "
            "step %(steps)s, with no map at all."
        )
    else:
        said = _(
            "The hand never leaves its wall, and the goal does not touch that wall: step "
            "%(steps)s brings you back to the entrance."
        )
    return notice("right", said, steps=len(walk) - 1)


def _own(grid: Grid, random: Random | None) -> Instance:
    """The entrance moves to a dead end: from anywhere else, the first step is a free choice."""
    doors = [place for place in _dead_ends(grid) if place not in grid.goals]
    if not doors:
        raise unfit(_("The walk must start in a dead end. Add a wall to make one."))
    if grid.entrance not in doors:
        home = grid.row_and_column(grid.entrance)
        nearest = min(doors, key=lambda door: math.dist(home, grid.row_and_column(door)))
        grid = replace(grid, entrances=(random.choice(doors) if random else nearest,))
    walk = explore(grid, "right-hand")
    if not 3 <= walk.steps <= MAX_STEPS:
        said = _("The hand's walk must take from 3 to %(most)s steps. Move the goal.")
        raise unfit(said, most=MAX_STEPS)
    return instance_of(grid, walk.places)


def _dead_ends(grid: Grid) -> list[Place]:
    places: list[Place] = np.flatnonzero(np.bitwise_count(grid.exits) == 1).tolist()
    return places


def _is_on_the_rim(grid: Grid, place: Place) -> bool:
    row, column = grid.row_and_column(place)
    return row in (0, grid.rows - 1) or column in (0, grid.columns - 1)


def _ways_on(grid: Grid, place: Place) -> dict[int, Place]:
    """By heading, clockwise from north."""
    exits = grid.exits.ravel()[place]
    return {way: place + grid.strides[way] for way, side in enumerate(SIDES) if exits & side}


def _heading(grid: Grid, here: Place, there: Place) -> int:
    return next(way for way, place in _ways_on(grid, here).items() if place == there)


def _read(grid: Grid, answer: object) -> list[Place]:
    walk = [as_index(place, range(grid.size)) for place in as_list(answer)]
    if len(walk) < 2:
        raise unanswered()
    if walk[0] != grid.entrance or any(
        b not in _ways_on(grid, a).values() for a, b in pairwise(walk)
    ):
        raise unreadable()
    return walk


def _until_astray(given: list[Place], walk: list[Place]) -> list[Place]:
    """The given walk up to its first place that is not the other's; empty if there is none."""
    same = next((i for i, (a, b) in enumerate(zip(given, walk, strict=False)) if a != b), len(walk))
    return given[: same + 1] if same < len(given) else []


def _wrong_walks(grid: Grid, length: int) -> dict[str, list[Place]]:
    direct = shortest_routes(grid, most=1).routes
    return {
        "left-hand": explore(grid, "left-hand").places,
        "screens-right": list(islice(_by_the_screen(grid), length + 4)),
        "short-cut": list(direct[0].places) if direct else [grid.entrance],
    }


def _by_the_screen(grid: Grid) -> Iterator[Place]:
    """As if always facing up the page: east, north, west, south, and back only if one must."""
    before = here = grid.entrance
    yield here
    while here not in grid.goals and (here != grid.entrance or before == here):
        ways = _ways_on(grid, here)
        onward = (ways[way] for way in (1, 0, 3, 2) if ways.get(way, before) != before)
        before, here = here, next(onward, before)
        yield here
