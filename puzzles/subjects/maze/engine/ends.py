"""The entrance and the goal: from the user, from the file's marks, or by default."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from puzzles.engines.messages import InputError, Message, _, notice
from puzzles.subjects.maze.engine.model import Grid, Maze, Place

ASSUMED = (
    (
        "entrance-assumed",
        _("No entrance is marked, so it is the first place, %(name)s."),
        _("No entrance is marked, so it is the first gap in the outer wall, %(name)s."),
    ),
    (
        "goal-assumed",
        _("No goal is marked, so it is the last place, %(name)s."),
        _("No goal is marked, so it is the last gap in the outer wall, %(name)s."),
    ),
)


def with_ends(
    maze: Maze,
    entrances: Sequence[str] | None,
    goals: Sequence[str] | None,
    notices: list[Message],
) -> Maze:
    """The maze with both ends. Moving one of them never moves the other's default."""
    defaults = [maze.entrances, maze.goals]
    for end, given in enumerate((entrances, goals)):
        if not defaults[end]:
            place, is_gap = _unmarked(maze, defaults[1 - end], last=bool(end))
            defaults[end] = (place,)
            if not given:
                code, at_a_place, at_a_gap = ASSUMED[end]
                message = at_a_gap if is_gap else at_a_place
                notices.append(notice(code, message, name=maze.name(place)))
    return replace(
        maze,
        entrances=_chosen(maze, entrances) or defaults[0],
        goals=_chosen(maze, goals) or defaults[1],
    )


def _chosen(maze: Maze, names: Sequence[str] | None) -> tuple[Place, ...]:
    places = dict.fromkeys(map(maze.place, names or ()))
    # A drawing cannot keep the order of its marks.
    return tuple(sorted(places) if isinstance(maze, Grid) else places)


def _unmarked(maze: Maze, taken: Sequence[Place], last: bool) -> tuple[Place, bool]:
    """The first or last gap, or else place, that is not the other end; and whether it is a gap."""
    pick = max if last else min
    others = set(taken)
    if not isinstance(maze, Grid):
        places = range(maze.size)[:: -1 if last else 1]
        return next((place for place in places if place not in others), places[0]), False
    if free := [pick(gap) for gap in gaps(maze) if others.isdisjoint(gap)]:
        return pick(free), True
    spare = maze.open.flatten()
    if not spare.any():
        raise InputError("no-places", _("This maze is all walls: there is nowhere to stand."))
    spare[list(others)] = False
    if not spare.any():
        return taken[0], False
    return int(maze.size - 1 - spare[::-1].argmax() if last else spare.argmax()), False


def gaps(grid: Grid) -> list[list[Place]]:
    """Each opening in the outer wall, as the places that lie in it."""
    if grid.tiling:
        return []
    rows, columns = grid.plan.shape
    across, down = np.arange(columns), np.arange(1, rows - 1)
    ring_rows = np.concatenate([across * 0, down, across * 0 + rows - 1, down[::-1]])
    ring_columns = np.concatenate([across, down * 0 + columns - 1, across[::-1], down * 0])
    along = np.flatnonzero(grid.plan[ring_rows, ring_columns])
    row, column = ring_rows[along], ring_columns[along]
    if grid.thin:
        row = np.minimum(row // 2, grid.rows - 1)
        column = np.minimum(column // 2, grid.columns - 1)
    runs = np.split(row * grid.columns + column, np.flatnonzero(np.diff(along) > 1) + 1)
    found: list[list[Place]] = [run.tolist() for run in runs if run.size]
    if len(found) > 1 and along[0] == 0 and along[-1] == ring_rows.size - 1:
        found[0] += found.pop()
    return found
