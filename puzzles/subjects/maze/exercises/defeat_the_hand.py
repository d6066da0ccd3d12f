"""Open walls so that the goal stands on an island, where no hand can find it."""

import math
from dataclasses import replace
from itertools import chain
from random import Random
from typing import Any

import numpy as np

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_index, as_list, unanswered, unreadable
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, Record, not_best, right, wrong
from puzzles.subjects.maze.engine.doors import routes_and_doors
from puzzles.subjects.maze.engine.drawing import Marks, draw
from puzzles.subjects.maze.engine.islands import OUTER, count_islands, wall_pieces
from puzzles.subjects.maze.engine.model import Branch, Grid, Maze, Network, Node, Place
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.walkers import explore
from puzzles.subjects.maze.exercises.mazes import (
    instance_of,
    level_of,
    own_grid,
    random_grid,
    stored_grid,
)

Wall = int
"""Its square's number in the plan."""

SIDES = {1: 5, 2: 6, 3: 7}
MAX_OWN, MAX_WALLS = 10, 4
RIM, GOAL = -1, -2


class DefeatTheHand(ExerciseType):
    name = "maze.defeat-the-hand"
    title = _("Defeat the hand rule")
    summary = _(
        "Open a few walls, so that neither hand can find a goal that is still within reach."
    )
    widget = "maze/exercises/walls"
    version = 2
    resists_lab = True
    mistakes = {
        "harmless-island": _("An island made away from the goal"),
        "still-moored": _("One corner of the goal left on the outer wall"),
    }
    record = Record(_("Walls"))

    def invent(self, random: Random, level: int) -> Instance:
        while True:
            grid = random_grid(random, SIDES[level])
            corner = random.choice([0, grid.columns - 1, grid.size - grid.columns, grid.size - 1])
            grid = replace(grid, entrances=(corner,), goals=(random.choice(_inner_cells(grid)),))
            walls = _ties(grid)
            if len(walls) == level and (shortest_routes(grid).moves or 0) > grid.rows:
                return instance_of(grid, walls, walls=len(walls))

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        grid = own_grid(puzzle, random, MAX_OWN)
        inner = _inner_cells(grid)
        random.shuffle(inner)
        return _own(grid, inner)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        grid = own_grid(puzzle, None, MAX_OWN)
        goal = grid.row_and_column(grid.goals[0])
        return _own(
            grid, sorted(_inner_cells(grid), key=lambda p: math.dist(goal, grid.row_and_column(p)))
        )

    def difficulty(self, instance: Instance) -> int:
        return level_of(instance["public"]["walls"], 1, 2)

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(stored_grid(instance), answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        grid = stored_grid(instance)
        walls = _read(grid, answer)
        opened = _opened(grid, walls)
        pieces = wall_pieces(opened)
        witness = {"islands": pieces.ravel().tolist()}
        for hand, said in (
            ("right-hand", _("The right hand still finds the goal, along the yellow band.")),
            ("left-hand", _("The left hand still finds the goal, along the yellow band.")),
        ):
            if (walk := explore(opened, hand)).reached:
                is_cut = (pieces.ravel()[_posts(grid, grid.goals[0])] > OUTER).any()
                is_new = count_islands(opened) > count_islands(grid)
                mistake = "still-moored" if is_cut else "harmless-island" if is_new else ""
                route = {"places": walk.places}
                return wrong(notice("found", said), witness | {"routes": [route]}, mistake)
        if len(walls) > instance["public"]["walls"]:
            said = _("Both hands miss the goal, but fewer walls will do.")
            return not_best(notice("many", said), witness, score=len(walls))
        said = _(
            "The goal is now on an island, and a hand never leaves the outer wall: step %(steps)s "
            "brings it back to the entrance."
        )
        steps = explore(opened, "right-hand").steps
        return right(notice("lost", said, steps=steps), witness, score=len(walls))

    def replay(self, instance: Instance, answer: Any) -> Json:
        return {"places": explore(_opened(stored_grid(instance), set(answer)), "right-hand").places}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Hide the goal from both hands"))

    def prompt(self, instance: Instance) -> Message:
        said = _(
            "Open inner walls so that both hands miss the goal. Walls that you may open: %(count)s."
        )
        return notice("prompt", said, count=instance["public"]["walls"])

    def hints(self, instance: Instance) -> list[Message]:
        grid = stored_grid(instance)
        row = self.solution(instance)[0] // grid.plan.shape[1]
        return [
            notice("touch", _("A hand finds every cell that touches its wall, even by a corner.")),
            notice(
                "trace",
                _("Trace each of the goal's four corners to the outer wall, and cut there."),
            ),
            notice(
                "row",
                _("One good wall is beside a cell of row %(row)s from the top."),
                row=(row + 1) // 2,
            ),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        if not answer:
            return draw(stored_grid(instance))
        opened = _opened(stored_grid(instance), set(answer))
        return draw(opened, Marks(islands=wall_pieces(opened)))

    def key(self, instance: Instance) -> Message:
        grid = stored_grid(instance)
        squares = (divmod(wall, grid.plan.shape[1]) for wall in self.solution(instance))
        walls = "; ".join(f"{(y - 1) // 2},{(x - 1) // 2} | {y // 2},{x // 2}" for y, x in squares)
        return notice(
            "key",
            _("Open the walls between these cells (row,column from 0): %(walls)s."),
            walls=walls,
        )

    def wrong_answers(self, instance: Instance) -> list[Any]:
        grid, solution = stored_grid(instance), self.solution(instance)
        spare = [wall for wall in _inner_walls(grid) if wall not in solution]
        tries = [solution[:-1], *([wall] for wall in spare[::4]), [*solution, *spare[:1]]]
        return [
            walls for walls in tries if self.check(instance, walls).verdict in ("wrong", "not-best")
        ]


def _own(grid: Grid, inner: list[Place]) -> Instance:
    """If the goal does not suit, it moves to the first of the inner cells that does."""
    if not grid.thin:
        raise unfit(_("This question opens thin walls. Draw the maze as cells, not as blocks."))
    if grid.entrance in inner:
        raise unfit(_("The hand must start on the outer wall. Move the entrance to the edge."))
    for goal in [*(goal for goal in grid.goals if goal in inner), *inner]:
        trial = replace(grid, goals=(goal,))
        walls = _ties(trial)
        if 0 < len(walls) <= MAX_WALLS and explore(trial, "right-hand").reached:
            return instance_of(trial, walls, walls=len(walls))
    raise unfit(_("The hand finds no inner cell of this maze. Join its walls to the outer wall."))


def _inner_cells(grid: Grid) -> list[Place]:
    return [grid.at(r, c) for r in range(1, grid.rows - 1) for c in range(1, grid.columns - 1)]


def _read(grid: Grid, answer: object) -> set[int]:
    walls = {as_index(wall, range(grid.plan.size)) for wall in as_list(answer)}
    if not walls:
        raise unanswered()
    if not walls.issubset(_inner_walls(grid)):
        raise unreadable()
    return walls


def _inner_walls(grid: Grid) -> list[Wall]:
    squares = np.argwhere(~grid.plan[1:-1, 1:-1]) + 1
    return [y * grid.plan.shape[1] + x for y, x in squares.tolist() if (x + y) % 2]


def _posts(grid: Grid, place: Place) -> list[int]:
    y, x = grid.on_plan(place)
    return [(y + dy) * grid.plan.shape[1] + x + dx for dy in (-1, 1) for dx in (-1, 1)]


def _opened(grid: Grid, walls: set[Wall]) -> Grid:
    plan = grid.plan.copy()
    plan.ravel()[list(walls)] = True
    return replace(grid, plan=plan)


def _ties(grid: Grid) -> list[Wall]:
    """The fewest walls that tie the goal's corners to the outer wall: a minimum cut."""
    height, width = grid.plan.shape
    corners = _posts(grid, grid.goals[0])

    def node(post: int) -> int:
        y, x = divmod(post, width)
        return (
            GOAL if post in corners else post if 0 < y < height - 1 and 0 < x < width - 1 else RIM
        )

    walls = _inner_walls(grid)
    steps = (width if wall // width % 2 else 1 for wall in walls)
    ties = [(node(wall - step), node(wall + step)) for wall, step in zip(walls, steps, strict=True)]
    number = {post: n for n, post in enumerate(dict.fromkeys([GOAL, RIM, *chain(*ties)]))}
    network = Network(
        tuple(Node(str(post)) for post in number),
        tuple(Branch(number[a], number[b]) for a, b in ties),
        entrances=(number[GOAL],),
        goals=(number[RIM],),
    )
    return [walls[door] for door in routes_and_doors(network).doors]
