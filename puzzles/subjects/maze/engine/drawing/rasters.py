"""Mazes too large to draw shape by shape, as pixels."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

from puzzles.engines import svg
from puzzles.subjects.maze.engine.drawing import glyphs, tiles
from puzzles.subjects.maze.engine.drawing.marks import Marks, Way
from puzzles.subjects.maze.engine.model import Grid, Maze, Network, Place

SIDE, MAX_SIDE = 640, 4100
SHAPED_SIDE = 900
TONES = 6


def _blend(colour: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(svg.PAPER), strict=True)
    return tuple(round(full * share + paper * (1 - share)) for full, paper in pairs)


PAPER, INK, SHADE, BLUR, HALO, HEAT = range(6)
HUES = HEAT + TONES
PALETTE = [
    _blend(svg.PAPER, 1),
    _blend(svg.INK, 1),
    _blend(svg.MUTED, 0.55),
    _blend(svg.MUTED, 0.25),
    _blend(svg.HALO, 1),
    *(_blend(svg.ACTION, 0.2 + 0.8 * tone / (TONES - 1)) for tone in range(TONES)),
    *(_blend(hue, 1) for hue in glyphs.HUES),
]


def rasterise_grid(grid: Grid, marks: Marks, side: int = SIDE) -> str:
    """Square by square if they fit. Otherwise a pixel tells only if it is mostly wall or floor."""
    height, width = grid.plan.shape
    shrink = -(-max(height, width) // side)
    rows, columns = np.arange(0, height, shrink), np.arange(0, width, shrink)
    if shrink == 1:
        pixels = np.where(grid.plan, np.uint8(PAPER), np.uint8(INK))
    else:
        floor = np.asarray(Image.fromarray(grid.plan).convert("L").reduce(shrink))
        pixels = np.array([INK, SHADE, BLUR, PAPER], np.uint8)[np.digitize(floor, (30, 125, 225))]
    floors = _floor_colours(grid, marks).reshape(grid.rows, grid.columns)
    if floors.any():
        # The greatest of each block, so that a place of the wrong parity cannot blank its pixel.
        floors = np.pad(floors.repeat(2, 0).repeat(2, 1), (1, 0), "edge") if grid.thin else floors
        floors = np.maximum.reduceat(np.maximum.reduceat(floors, rows), columns, axis=1)
        pixels = np.where((pixels != INK) & (floors > 0), floors, pixels)
    if marks.islands is not None:
        pieces = marks.islands[::shrink, ::shrink]
        pixels = np.where(pieces > 1, HUES + (pieces - 2) % len(glyphs.HUES), pixels)
    zoom = max(1, side // max(pixels.shape))
    image = Image.fromarray(pixels.astype(np.uint8).repeat(zoom, 0).repeat(zoom, 1))

    def locate(places: Sequence[Place]) -> NDArray[np.float64]:
        row, column = np.divmod(np.asarray(places, np.int64), grid.columns)
        squares = np.column_stack([column, row]) * (2.0 if grid.thin else 1.0) + grid.thin
        return np.asarray((squares + 0.5) * zoom / shrink)

    for way, colour in _ways(marks):
        _trace(image, locate(way.places), colour, max(zoom, 3) if colour == HALO else zoom)
    return _finish(image, locate(grid.entrances[:50]), locate(grid.goals[:50]))


def rasterise_shaped(grid: Grid, marks: Marks) -> str:
    cells, scale = grid.tiles, (SHAPED_SIDE - 1) / max(grid.extent)
    image = Image.new("L", (int(cells.width * scale) + 1, int(cells.height * scale) + 1), PAPER)
    pen, corners = ImageDraw.Draw(image), cells.corners * scale
    floors = _floor_colours(grid, marks) * grid.open.ravel()
    for place in np.flatnonzero(floors).tolist():
        pen.polygon(corners[place].ravel().tolist(), int(floors[place]))
    centres = cells.centres * scale
    for way, colour in _ways(marks):
        _trace(image, centres[list(way.places)], colour, max(3, round(scale / 2)))
    (places, sides), _posts = tiles.standing(grid)
    colours = np.full(len(places), INK)
    if marks.islands is not None:
        pieces = marks.islands.ravel()[cells.doors[places, sides]]
        colours = np.where(pieces > 1, HUES + (pieces - 2) % len(glyphs.HUES), INK)
    walls = np.hstack([corners[places, sides], corners[places, sides + 1]]).round()
    for wall, colour in zip(walls.tolist(), colours.tolist(), strict=True):
        pen.line(wall, colour)
    return _finish(image, centres[list(grid.entrances[:50])], centres[list(grid.goals[:50])])


def rasterise_network(network: Network, marks: Marks) -> str:
    points = np.array([node.at for node in network.nodes], float)
    corner, extent = points.min(axis=0), np.ptp(points, axis=0)
    scale = (SIDE - 1) / (extent.max() or 1)
    points = (points - corner) * scale
    image = Image.new("L", (int(extent[0] * scale) + 1, int(extent[1] * scale) + 1), PAPER)
    pen = ImageDraw.Draw(image)
    steps = np.array([(branch.tail, branch.head) for branch in network.branches], np.int64)
    for line in np.unique(points[steps].round().reshape(-1, 4), axis=0).tolist():
        pen.line(line, SHADE)
    for (x, y), colour in zip(points.tolist(), _floor_colours(network, marks), strict=True):
        if colour:
            pen.rectangle((x - 1, y - 1, x + 1, y + 1), BLUR if colour == SHADE else int(colour))
    for way, colour in _ways(marks):
        _trace(image, points[list(way.places)], colour, 3 if colour == HALO else 1)
    entrances, goals = list(network.entrances[:50]), list(network.goals[:50])
    return _finish(image, points[entrances], points[goals])


def _floor_colours(maze: Maze, marks: Marks) -> NDArray[np.uint8]:
    colours = marks.shade_by_place(maze.size) * np.uint8(SHADE)
    if marks.heat is not None:
        heat = marks.heat_by_place(maze.size)
        colours[heat > 0] = HEAT + (heat[heat > 0].clip(0, 1) * (TONES - 1)).round()
    return colours


def _ways(marks: Marks) -> Iterable[tuple[Way, int]]:
    yield from ((trail, HUES + n % len(glyphs.HUES)) for n, trail in enumerate(marks.trails))
    yield from ((route, HALO) for route in marks.routes[:1])


def _trace(image: Image.Image, points: NDArray[np.float64], colour: int, width: int) -> None:
    pixels = points.astype(np.int32)
    moved = np.concatenate([[True], (pixels[1:] != pixels[:-1]).any(axis=1)])[: len(pixels)]
    if moved.sum() > 1:
        ImageDraw.Draw(image).line(pixels[moved].ravel().tolist(), colour, width)


def _finish(image: Image.Image, entrances: NDArray[np.float64], goals: NDArray[np.float64]) -> str:
    image.putpalette([channel for colour in PALETTE for channel in colour])
    return glyphs.picture(
        (-12, -12, image.width + 24, image.height + 24),
        svg.raster(image, width=image.width, height=image.height),
        *(glyphs.entrance(at, 0.75) for at in entrances.tolist()),
        *(glyphs.goal(at, 0.8) for at in goals.tolist()),
    )
