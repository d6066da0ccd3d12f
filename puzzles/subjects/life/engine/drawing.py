"""Pictures of patterns: cell by cell while cells can be seen, and as pixels beyond that."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from puzzles.engines import svg
from puzzles.subjects.life.engine import view
from puzzles.subjects.life.engine.pattern import Board, Box, Cell, Pattern
from puzzles.subjects.life.engine.quadtree import CENTRE_Y
from puzzles.subjects.life.engine.rules import VonNeumann

MIN_SIDE = 8
MAX_ASPECT_RATIO = 4
GRID_SIDE = 80
"""Up to this side, cells are drawn apart, on a grid."""
MAX_RUNS = 10_000
PIXELS = 640
MAX_BYTES = 200_000
# An arrowhead in a cell, for each of von Neumann's headings.
ARROWS = (
    "m.35 .25l.35 .25-.35 .25",
    "m.25 .65l.25-.35 .25 .35",
    "m.65 .25l-.35 .25 .35 .25",
    "m.25 .35l.25 .35 .25-.35",
)


def draw(pattern: Pattern, box: Box | None = None) -> str:
    """Exactly this window, or else the whole pattern with a margin."""
    box = box or frame(pattern)
    colours = pattern.rule.law.colours
    side = max(box.width, box.height)
    if side <= GRID_SIDE:
        board = pattern.to_array(box)
        cells = {(x, y): int(board[y, x]) for y, x in np.argwhere(board).tolist()}
        window = Box(0, 0, box.width, box.height)
        shapes = [grid_lines(window), cell_shapes(cells, colours)]
        if isinstance(pattern.rule.law, VonNeumann):
            shapes.append(_arrows(cells))
        return board_picture(window, *shapes, _edge(pattern, box), colours=colours)
    zoom = ((side - 1) // PIXELS).bit_length()
    while len(picture := _zoomed_out(pattern, box, zoom)) > MAX_BYTES:
        zoom += 1
    return picture


def frame(pattern: Pattern) -> Box:
    """A window that shows the whole pattern, and its grid unless that would dwarf it."""
    x, y, width, height = pattern.box or Box(0, 0, 0, 0)
    if grid := pattern.rule.grid:
        visible = max(GRID_SIDE, 4 * width, 4 * height)
        if 0 < grid.width <= visible:
            x, width = grid.left, grid.width
        if 0 < grid.height <= visible:
            y, height = grid.top, grid.height
    side = max(width, height)
    x, y, width, height = Box(x, y, width, height).grown(1 + side // 30)
    least = max(MIN_SIDE, side // MAX_ASPECT_RATIO)
    across, down = max(least - width + 1, 0) // 2, max(least - height + 1, 0) // 2
    return Box(x - across, y - down, width + 2 * across, height + 2 * down)


def cell_shapes(cells: Mapping[Cell, int], colours: Sequence[str]) -> str:
    """Rounded squares, one unit to a cell."""
    paths = defaultdict(list)
    for (x, y), state in cells.items():
        paths[colours[state]].append(f"M{x} {y}m.3.3h.4v.4h-.4z")
    return "".join(
        svg.tag(
            "path",
            d="".join(path),
            fill=colour,
            stroke=colour,
            stroke_width=0.46,
            stroke_linejoin="round",
        )
        for colour, path in paths.items()
    )


def grid_lines(box: Box, colour: str = svg.LINE) -> str:
    x, y, width, height = box
    lines = [f"M{x + column} {y}v{height}" for column in range(width + 1)]
    lines += [f"M{x} {y + row}h{width}" for row in range(height + 1)]
    return svg.tag("path", d="".join(lines), fill="none", stroke=colour, stroke_width=0.05)


def _arrows(cells: Mapping[Cell, int]) -> str:
    heads = "".join(
        f"M{x} {y}{ARROWS[(state - VonNeumann.ORDINARY) % 4]}"
        for (x, y), state in cells.items()
        if VonNeumann.ORDINARY <= state < VonNeumann.CONFLUENT
    )
    return svg.tag("path", d=heads, fill=svg.PAPER)


def _edge(pattern: Pattern, box: Box, zoom: int = 0) -> str:
    """The edge of a bounded grid, dashed where it wraps."""
    if (grid := pattern.rule.grid) is None:
        return ""
    width, height = box.width >> zoom, box.height >> zoom

    def ends(first: int, side: int, pixels: int) -> list[int]:
        """An endless side ends just outside the picture."""
        places = (first >> zoom, first + side >> zoom) if side else (-1, pixels + 1)
        return [min(max(place, -pixels), 2 * pixels) for place in places]

    left, right = ends(grid.left - box.x, grid.width, width)
    top, bottom = ends(grid.top - box.y, grid.height, height)
    stroke = max(width, height) / 250
    return svg.tag(
        "path",
        d=f"M{left} {top}H{right}V{bottom}H{left}z",
        fill="none",
        stroke=svg.ACTION,
        stroke_width=stroke,
        stroke_dasharray=4 * stroke if grid.wraps else None,
    )


def _zoomed_out(pattern: Pattern, box: Box, zoom: int) -> str:
    scale = 1 << zoom
    width = -(-(box.x % scale + box.width) // scale)
    height = -(-((box.y - CENTRE_Y) % scale + box.height) // scale)
    pixels = view.render(pattern.tree, box.x, box.y, width, height, zoom)
    colours = pattern.rule.law.colours
    shapes = _strokes(pixels, colours) or _raster(pixels, colours)
    return board_picture(
        Box(0, 0, width, height), shapes, _edge(pattern, box, zoom), colours=colours
    )


def _strokes(pixels: Board, colours: Sequence[str]) -> str | None:
    """Runs of pixels as lines, which follow the theme as a raster cannot. None if too many."""
    changes = np.diff(pixels, axis=1, prepend=0, append=0) != 0
    starts = np.argwhere(changes[:, :-1] & (pixels > 0))
    if not 0 < len(starts) <= MAX_RUNS:
        return None
    ends = np.nonzero(changes[:, 1:] & (pixels > 0))[1]
    paths = defaultdict(list)
    for (y, x), end in zip(starts.tolist(), ends.tolist(), strict=True):
        paths[colours[pixels[y, x]]].append(f"M{x} {y}h{end - x}")
    # A few lone specks in a wide field would be invisible at their true size.
    thickness = max(1, max(pixels.shape) / 160) if len(starts) < 200 else 1
    return svg.tag(
        "g",
        *(svg.tag("path", d="".join(path), stroke=colour) for colour, path in paths.items()),
        transform="translate(.5 .5)",
        stroke_width=thickness,
        stroke_linecap="square",
    )


def _raster(pixels: Board, colours: Sequence[str]) -> str:
    # Pixels keep their colour on a dark board, where ink would vanish.
    neutral = [svg.TEAL if colour == svg.INK else colour for colour in colours]
    height, width = pixels.shape
    return svg.raster(view.image(pixels, neutral), width=width, height=height)


def board_picture(box: Box, *shapes: str, colours: Sequence[str] = ()) -> str:
    """Ink on paper. On a screen, `life/css/colours.css` makes it mint on night blue."""
    x, y, width, height = box
    paper = svg.tag("rect", x=x or None, y=y or None, width=width, height=height, fill=svg.PAPER)
    # Mint would be mistaken for a turquoise state.
    classes = "life-picture life-colours" if svg.TEAL in colours else "life-picture"
    return svg.document(box, paper, *shapes, class_=classes)
