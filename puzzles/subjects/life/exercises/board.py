"""The lab's board as an answer widget. An answer lists the squares that were tapped, as [x, y].

The public part has the board's `size`, its `given` cells, the `outline` of a shape to aim at, and
the `free` squares, which alone may be tapped. It may also have the most `cells` to tap, `laws`
other than Conway's, an `inset` pattern to show beside the board, and `trial`, the generations for
which the pupil may run an unchecked answer. A witness has `marks` and `lines` for the board, and
`film`, the generations for which the pupil may watch a checked one.
"""

from collections.abc import Collection, Iterable
from math import ceil
from typing import Any

from puzzles.engines import svg
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_index, as_list, unanswered, unreadable
from puzzles.exercises.base import ExerciseType, Instance
from puzzles.subjects.life.engine.drawing import board_picture, cell_shapes, grid_lines
from puzzles.subjects.life.engine.pattern import Box
from puzzles.subjects.life.engine.reference import Cell, World, neighbours
from puzzles.subjects.life.exercises.colonies import corner, in_order, moved, size, squares

MAX_SIDE = 13
"""The widest board whose squares can still be tapped on a phone."""


class OnBoard(ExerciseType):
    """An exercise that is answered by tapping squares."""

    widget = "life/exercises/cells"

    def meaning(self, instance: Instance, answer: object) -> object:
        return read(instance, answer)

    def picture(self, instance: Instance, answer: Any = None) -> str:
        width, height = instance["public"]["size"]
        given, tapped = part(instance, "given"), cells_of(answer or [])
        barred = set(squares(width, height)) - part(instance, "free") - given
        shapes = [
            _squares(barred, 0, fill=svg.SHADE),
            colony(given - tapped, width, height),
            cell_shapes(dict.fromkeys(in_order(tapped - given), 0), [svg.ACTION]),
            _squares(part(instance, "outline"), 0.06, fill="none", stroke=svg.TEAL),
            _squares(given & tapped, 0.2, fill="none", stroke=svg.WRONG, stroke_dasharray=0.12),
        ]
        if inset := cells_of(instance["public"].get("inset", [])):
            (across, down), (inset,) = framed(inset)
            scale = min(0.6, height / down, max(width / 2, 3) / across)
            placing = f"translate({width + 0.7:g}) scale({scale:.3f})"
            shapes.append(svg.tag("g", colony(inset, across, down), transform=placing))
            width += 0.7 + across * scale
        return picture_of(width, height, svg.tag("g", *shapes, stroke_width=0.1))


def framed(world: World, *others: World, margin: int = 1) -> tuple[tuple[int, int], list[World]]:
    """The size of a board that holds them all with a margin, and each of them moved onto it."""
    everything = world.union(*others)
    (left, top), (width, height) = corner(everything), size(everything)
    placed = [moved(cells, margin - left, margin - top) for cells in (world, *others)]
    return (width + 2 * margin, height + 2 * margin), placed


def instance_of(
    board: tuple[int, int],
    solution: World,
    *,
    given: Collection[Cell] = (),
    outline: Collection[Cell] = (),
    free: Collection[Cell] | None = None,
    **facts: object,
) -> Instance:
    """Unless told otherwise, every square without a given cell is free."""
    free = set(squares(*board)).difference(given) if free is None else free
    parts = {"given": given, "outline": outline, "free": free}
    public = {"size": board} | {name: listed(cells) for name, cells in parts.items()} | facts
    return {"public": public, "private": {"solution": listed(solution)}}


def listed(cells: Iterable[Cell]) -> list[list[int]]:
    return [list(cell) for cell in in_order(cells)]


def cells_of(pairs: Iterable[list[int]]) -> World:
    return {(x, y) for x, y in pairs}


def part(instance: Instance, name: str) -> World:
    return cells_of(instance["public"][name])


def read(instance: Instance, answer: object, within: str = "free") -> World:
    coordinates = range(max(instance["public"]["size"]))
    tapped = cells_of(
        [as_index(n, coordinates) for n in as_list(pair, 2)] for pair in as_list(answer)
    )
    if not tapped:
        raise unanswered()
    if not tapped <= part(instance, within):
        raise unreadable()
    return tapped


def witness(film: int = 0, **kinds: Iterable[Cell]) -> Json:
    """Marks by their kind on the browser's board: `wrong`, `neighbour` or `ghost`."""
    marks = [{"x": x, "y": y, "kind": kind} for kind in kinds for x, y in in_order(kinds[kind])]
    return {"marks": marks, "film": film}


def cell_witness(cell: Cell, world: World) -> Json:
    return witness(1, neighbour=world.intersection(neighbours(cell)), wrong=[cell])


def place_hint(instance: Instance) -> Message:
    """The last hint gives away one square of the planted solution."""
    x, y = instance["private"]["solution"][0]
    words = _("Try the square in row %(row)s from the top and column %(column)s from the left.")
    return notice("place", words, row=y + 1, column=x + 1)


def level_of(amount: int, easy: int, medium: int) -> int:
    """The difficulty, from some measure of it and the most that each lower level has."""
    return 1 if amount <= easy else 2 if amount <= medium else 3


def changes_hint(instance: Instance) -> Message:
    given, solution = part(instance, "given"), cells_of(instance["private"]["solution"])
    words = _("Cells to add: %(added)s. Cells to remove: %(removed)s.")
    return notice("tally", words, added=len(solution - given), removed=len(solution & given))


def picture_of(width: float, height: float, *shapes: str) -> str:
    """With a rim, so that the grid's outer lines are whole."""
    box = Box(0, 0, ceil(width) + 1, ceil(height) + 1)
    return board_picture(box, svg.tag("g", *shapes, transform="translate(.5 .5)"))


def colony(world: World, width: int, height: int) -> str:
    cells = dict.fromkeys(in_order(world), 0)
    return grid_lines(Box(0, 0, width, height)) + cell_shapes(cells, [svg.INK])


def _squares(cells: World, inset: float, **style: svg.Attribute) -> str:
    side = f"{1 - 2 * inset:g}"
    outlines = (f"M{x + inset:g} {y + inset:g}h{side}v{side}h-{side}z" for x, y in in_order(cells))
    return svg.tag("path", d="".join(outlines), **style) if cells else ""
