"""Pictures of mazes. `static/maze/` draws the same pictures in the browser."""

from puzzles.subjects.maze.engine.drawing.grids import draw_grid
from puzzles.subjects.maze.engine.drawing.marks import Marks, Path
from puzzles.subjects.maze.engine.drawing.networks import draw_network
from puzzles.subjects.maze.engine.drawing.rasters import (
    MAX_SIDE,
    rasterise_grid,
    rasterise_network,
    rasterise_shaped,
)
from puzzles.subjects.maze.engine.layout import laid_out
from puzzles.subjects.maze.engine.model import Grid, Maze
from puzzles.subjects.maze.engine.speed import LIGHT_SIZE

__all__ = ["NO_MARKS", "Marks", "Path", "draw", "draw_in_full", "is_drawn_in_shapes"]

# Past these a picture made of shapes would outgrow 200 KB.
MAX_SQUARES = 51_000
MAX_SHAPED_SQUARES = 16_000
MAX_WALL_RUNS = 12_750
MAX_BRANCHES = 1_500
NO_MARKS = Marks()


def draw(maze: Maze, marks: Marks = NO_MARKS) -> str:
    if isinstance(maze, Grid) and maze.tiling and not is_drawn_in_shapes(maze):
        return rasterise_shaped(maze, marks)
    if isinstance(maze, Grid):
        return (draw_grid if is_drawn_in_shapes(maze) else rasterise_grid)(maze, marks)
    return (draw_network if is_drawn_in_shapes(maze) else rasterise_network)(laid_out(maze), marks)


def draw_in_full(maze: Maze, marks: Marks = NO_MARKS) -> str:
    """For paper and files, where a large picture is better than a blurred one."""
    if not isinstance(maze, Grid):
        return draw(maze, marks)
    if maze.squares <= LIGHT_SIZE:
        return draw_grid(maze, marks)
    return rasterise_grid(maze, marks, min(3 * max(maze.plan.shape), MAX_SIDE))


def is_drawn_in_shapes(maze: Maze) -> bool:
    if isinstance(maze, Grid):
        if maze.tiling:
            return maze.squares <= MAX_SHAPED_SQUARES
        if maze.thin or maze.plan.size > MAX_SQUARES:
            return maze.plan.size + maze.size <= MAX_SQUARES
        # Thick walls cost a rectangle for each run along a row.
        return int((maze.plan[:, 1:] < maze.plan[:, :-1]).sum()) <= MAX_WALL_RUNS
    bends = sum(len(branch.via) for branch in maze.branches)
    return max(maze.size, len(maze.branches), bends // 4) <= MAX_BRANCHES
