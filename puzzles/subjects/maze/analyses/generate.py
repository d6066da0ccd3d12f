"""New mazes. These analyses ignore the maze that they are asked about."""

import base64
from dataclasses import dataclass
from typing import Any

from puzzles.analyses.params import Choice, Flag, Integer, Seed, Text
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.drawing import draw
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.formats import pixels
from puzzles.subjects.maze.engine.generators.colours import DIFFICULTIES, generate_colour_maze
from puzzles.subjects.maze.engine.generators.grids import (
    MAX_SIDE,
    PLAIN_CELLS,
    TEXTURES,
)
from puzzles.subjects.maze.engine.generators.recipes import CELLS, Recipe
from puzzles.subjects.maze.engine.model import Maze
from puzzles.subjects.maze.engine.routes import shortest_routes

SEED = Seed("seed", _("Seed"), help=_("The same seed always gives the same maze."))


@dataclass(frozen=True, kw_only=True)
class Picture(Text):
    """From Python, a file's bytes will do."""

    def convert(self, value: object) -> str:
        if isinstance(value, bytes) and pixels.extension_of(value):
            value = base64.b64encode(value).decode()
        return super().convert(value)


def _cost(maze: Maze, seed: int, **params: Any) -> Cost:
    return Cost.INSTANT if Recipe(**params).is_quick else Cost.SHORT


@analysis(
    "maze.generate",
    title=_("Make a maze"),
    summary=_("A new maze of cells, of the shape, size and texture that you choose."),
    version=2,
    cost=_cost,
    params=[
        Integer(
            "rows",
            _("Rows"),
            help=_("Or the rings of a round maze, or the height of a word's letters."),
            least=2,
            most=MAX_SIDE,
        ),
        Integer("columns", _("Columns"), least=2, most=MAX_SIDE),
        Choice("cells", _("The cells' shape"), choices=CELLS, default="square"),
        Text("word", _("Word"), help=_("The maze takes its shape.")),
        Picture(
            "picture",
            _("Picture"),
            help=_("The maze takes its shape. Give a file in base64, or a drawing of #."),
            multiline=True,
        ),
        Choice("texture", _("Texture"), choices=TEXTURES, default="winding"),
        Integer("loops", _("Loops: the percentage of dead ends to open"), default=0, most=100),
        SEED,
    ],
    listed=False,
)
def generate(maze: Maze, ctx: RunContext, seed: int, **params: Any) -> Json:
    grid = Recipe(**params).make(seed)
    source = formats.write(grid) if grid.tiling or grid.size <= PLAIN_CELLS else None
    size = {"rows": grid.rows, "columns": grid.columns, "size": int(grid.open.sum())}
    return size | {"source": source} | _kept(grid, ctx)


@analysis(
    "maze.generate-colours",
    title=_("Make a colour maze"),
    summary=_("A new colour maze with exactly one minimal route."),
    cost=Cost.INSTANT,
    params=[
        Integer("difficulty", _("Difficulty"), default=2, least=1, most=len(DIFFICULTIES)),
        Flag("cycle", _("Colours in a cycle")),
        SEED,
    ],
    listed=False,
)
def generate_colours(maze: Maze, ctx: RunContext, difficulty: int, cycle: bool, seed: int) -> Json:
    network = generate_colour_maze(difficulty, cycle, seed)
    moves = shortest_routes(network, ctx, most=1).moves
    return {"moves": moves, "source": formats.write(network)} | _kept(network, ctx)


def _kept(maze: Maze, ctx: RunContext) -> Json:
    ctx.attach("picture.svg", lambda: draw(maze))
    ctx.attach("puzzle", lambda: formats.write(maze))
    return {"board": for_editor(maze)}
