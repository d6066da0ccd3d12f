"""A grid, shape by shape."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

import numpy as np

from puzzles.engines import svg
from puzzles.subjects.maze.engine.drawing import glyphs, tiles
from puzzles.subjects.maze.engine.drawing.glyphs import STEP, part, stroke
from puzzles.subjects.maze.engine.drawing.lines import Line, along, length, outline
from puzzles.subjects.maze.engine.drawing.marks import Marks, Way
from puzzles.subjects.maze.engine.model import Grid, Mask, Place, Point

MARGIN = 14
HALO_WIDTH = 16
HEAT_LEVELS = 12
MAX_SIGNS = 400
# On a grid with more places to a side, numbers are too small to read and the ends must grow.
MAX_LABELLED_SIDE = 32


def draw_grid(grid: Grid, marks: Marks) -> str:
    width, height = grid.extent
    margin = MARGIN * (_sign_size(grid) if grid.tiling else 1)
    box = (-margin, -margin, width * STEP + 2 * margin, height * STEP + 2 * margin)
    labels = list(marks.labels.items())[:MAX_SIGNS]
    return glyphs.picture(
        box,
        part("heat", _heat(grid, marks)),
        part("dead-end", _floor(grid, marks.shade_by_place(grid.size), svg.MUTED, 0.45)),
        glyphs.halos([_lines(grid, route) for route in marks.routes], HALO_WIDTH),
        _walls(grid, marks),
        part("trail", *_trails(grid, marks.trails)),
        _ends(grid) if marks.ends else "",
        *(_numbers(grid, marks.routes[0]) if marks.routes and marks.numbered else ()),
        part("mark", *_chalk(grid, marks)),
        part("node", *(glyphs.ring(centre(grid, place), 12, svg.ACTION) for place in marks.lit)),
        *(_label(grid, place, words) for place, words in labels if words),
        "" if marks.walker is None else glyphs.walker(centre(grid, marks.walker)),
    )


def centre(grid: Grid, place: Place) -> Point:
    x, y = grid.point(int(place))
    return (x + 0.5) * STEP, (y + 0.5) * STEP


def _runs(mask: Mask) -> Iterator[tuple[int, int, int]]:
    """The row, first column and length of every unbroken run."""
    edges = np.diff(np.pad(mask, ((0, 0), (1, 1))).astype(np.int8))
    rows, starts = np.nonzero(edges == 1)
    lengths = np.nonzero(edges == -1)[1] - starts
    return zip(rows.tolist(), starts.tolist(), lengths.tolist(), strict=True)


def _squares(mask: Mask, colour: str, opacity: float | None = None) -> str:
    d = "".join(f"M{x} {y}h{run}v1h-{run}z" for y, x, run in _runs(mask))
    if not d:
        return ""
    return svg.tag("path", d=d, fill=colour, opacity=opacity, transform=f"scale({STEP})")


def _floor(grid: Grid, places: Mask, colour: str, opacity: float) -> str:
    if grid.tiling:
        d, scale = tiles.floor(grid, places), f"scale({tiles.UNIT})"
        return d and svg.tag("path", d=d, fill=colour, opacity=opacity, transform=scale)
    return _squares(places.reshape(grid.rows, grid.columns), colour, opacity)


def _heat(grid: Grid, marks: Marks) -> str:
    levels = np.ceil(marks.heat_by_place(grid.size).clip(0, 1) * HEAT_LEVELS)
    return "".join(
        _floor(grid, levels == level, svg.ACTION, glyphs.heat_opacity(level / HEAT_LEVELS))
        for level in range(1, HEAT_LEVELS + 1)
    )


def _walls(grid: Grid, marks: Marks) -> str:
    if marks.islands is None:
        return part("wall", _wall(grid, ~grid.plan | bool(grid.tiling), svg.INK))
    hues = np.where(marks.islands > 1, (marks.islands - 2) % len(glyphs.HUES), -1)
    islands = (_wall(grid, hues == number, hue, 8) for number, hue in enumerate(glyphs.HUES))
    return part("wall", _wall(grid, marks.islands == 1, svg.INK)) + part("island", *islands)


def _wall(grid: Grid, solid: Mask, colour: str, width: float = 5) -> str:
    if grid.tiling:
        scale = f"scale({tiles.UNIT})"
        return stroke(tiles.walls(grid, solid), colour, width / tiles.UNIT, transform=scale)
    if not grid.thin:
        return _squares(solid, colour)
    across = (f"M{x} {2 * y}h{run - 1}" for y, x, run in _runs(solid[::2]))
    down = (f"M{2 * x} {y}v{run - 1}" for x, y, run in _runs(solid.T[::2]) if run > 1)
    half = STEP // 2
    walls = stroke("".join((*across, *down)), colour, width / half, transform=f"scale({half})")
    corners = _corners(solid) if max(grid.extent) <= MAX_LABELLED_SIDE else ""
    rounding = stroke(corners, colour, width / half, transform=f"scale({half})", display="none")
    return _squares(solid[1::2, 1::2], colour) + walls + rounding


def _corners(solid: Mask) -> str:
    """An arc in each corner where two thin walls meet. Only a screen's styles show them."""
    return "".join(
        f"M{x + dx} {y}a1 1 0 0 {int(dx == dy)} {-dx} {dy}"
        for y, x in product(range(1, solid.shape[0], 2), range(1, solid.shape[1], 2))
        for dx, dy in product((-1, 1), repeat=2)
        if solid[y, x + dx] and solid[y + dy, x]
    )


def _lines(grid: Grid, way: Way) -> list[Line]:
    """Its corners; a long walk as the distinct steps that it takes."""
    places = way.places
    if len(places) > 2 * grid.size:
        steps = sorted({(min(step), max(step)) for step in pairwise(places)})
        if grid.tiling:
            return [tiles.line(grid, step) for step in steps]
        return [[centre(grid, place) for place in step] for step in steps]
    if grid.tiling:
        return [tiles.line(grid, places)]
    turns = (b for a, b, c in zip(places, places[1:], places[2:], strict=False) if b - a != c - b)
    return [[centre(grid, place) for place in (*places[:1], *turns, *places[-1:])]]


def _trails(grid: Grid, trails: Sequence[Way]) -> Iterator[str]:
    for number, hue in enumerate(glyphs.HUES):
        alike = trails[number :: len(glyphs.HUES)]
        yield stroke(outline(*(line for trail in alike for line in _lines(grid, trail))), hue, 10)
    if len(trails) <= glyphs.MAX_NUMBERS:
        for number, trail in enumerate(trails):
            yield glyphs.chip(str(number + 1), *centre(grid, trail.places[0]), glyphs.hue(number))


def _sign_size(grid: Grid) -> float:
    return max(1, max(grid.extent) / MAX_LABELLED_SIDE)


def _ends(grid: Grid) -> str:
    size = _sign_size(grid)
    entrances = (glyphs.entrance(centre(grid, place), size) for place in grid.entrances[:50])
    goals = (glyphs.goal(centre(grid, place), size) for place in grid.goals[:50])
    return "".join((*entrances, *goals))


def _numbers(grid: Grid, route: Way) -> Iterator[str]:
    """Every step of a short route, and every fifth or tenth of a longer one."""
    moves = len(route.places) - 1
    every = 1 if moves <= 30 else 5 if moves <= 150 else 10
    if max(grid.extent) <= MAX_LABELLED_SIDE and moves <= every * glyphs.MAX_NUMBERS:
        for step in range(every, moves, every):
            yield glyphs.chip(str(step), *centre(grid, route.places[step]))


def _chalk(grid: Grid, marks: Marks) -> Iterator[str]:
    """Only at forks: along a corridor the marks would all be the same."""
    if marks.chalk is None or max(grid.extent) > MAX_LABELLED_SIDE:
        return
    steps = [(min(step), max(step)) for step in pairwise(marks.chalk.places)]
    numbers = dict(zip(steps, marks.chalk.branches, strict=False))
    forks = np.bitwise_count(grid.exits).ravel() > 2
    for step, count in Counter(steps).items():
        if forks[list(step)].any():
            line = [centre(grid, place) for place in step]
            spot = along(line, length(line) / 2)
            closed = numbers.get(step) in marks.closed
            yield glyphs.cross(spot) if closed else glyphs.tally(spot, count)


def _label(grid: Grid, place: Place, words: str) -> str:
    x, y = centre(grid, place)
    if place in grid.entrances or place in grid.goals:
        return glyphs.chip(words, x + 9, y + 11, svg.INK)
    return svg.text(words, x, y, min(18, 56 / len(words)))
