"""A maze in the formats that other programs read. A grid may leave as a network, at its level."""

import re

from puzzles.engines import svg
from puzzles.engines.messages import InputError, _
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.drawing import NO_MARKS, Marks, draw, draw_in_full
from puzzles.subjects.maze.engine.drawing.rasters import MAX_SIDE
from puzzles.subjects.maze.engine.formats import dot_export, edge_lists, footer, native, stamps
from puzzles.subjects.maze.engine.formats.matrices import MAX_PARALLEL
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import Grid, Maze
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.skeleton import as_network, at_level

MAX_MATRIX_STATES = 2000
PNG_SIDE, PIXELS_A_PLACE = 1200, 10


def as_text(maze: Maze) -> str:
    """A grid's drawing, or a network's branches, one a line."""
    if isinstance(maze, Grid):
        return formats.write(maze)
    if not all(re.fullmatch(r"[^\s,;]+", node.name) for node in maze.nodes):
        raise InputError(
            "export", _("Plain text cannot hold these nodes' names. Choose CSV or JSON.")
        )
    if len({place for branch in maze.branches for place in branch[:2]}) < maze.size:
        message = _("Plain text cannot hold a node with no branch. Choose CSV or JSON.")
        raise InputError("export", message)
    branches = "".join(
        f"{maze.name(b.tail)} {'->' if b.one_way else '--'} {maze.name(b.head)}"
        f"{f' ({b.colour})' if b.colour else ''}\n"
        for b in maze.branches
    )
    return branches + footer.of(maze).replace("\r", "")


def as_dot(maze: Maze) -> str:
    return dot_export.write(as_network(at_level(maze)))


def as_csv(maze: Maze) -> str:
    network = as_network(at_level(maze))
    return edge_lists.write(network) + footer.of(network)


def as_json(maze: Maze) -> str:
    if isinstance(maze, Grid) and maze.tiling and maze.level == "drawn":
        return formats.write(maze)
    return native.write(as_network(at_level(maze)))


def as_svg(maze: Maze) -> str:
    if isinstance(maze, Grid) and maze.tiling:
        return stamps.in_svg(draw_in_full(maze), formats.write(maze))
    return draw(maze)


def as_png(maze: Maze, marks: Marks = NO_MARKS) -> bytes:
    if not isinstance(maze, Grid):
        return svg.to_png(draw(maze, marks))
    if not maze.tiling and not marks.routes:
        return svg.to_png(draw(maze))
    side = min(max(PNG_SIDE, round(PIXELS_A_PLACE * max(maze.extent))), MAX_SIDE)
    picture = svg.to_png(draw_in_full(maze, marks), side)
    return stamps.in_png(picture, formats.write(maze)) if maze.tiling else picture


def as_png_with_route(maze: Maze) -> bytes:
    """With the first of its shortest routes."""
    found = shortest_routes(maze, most=1)
    if not found.routes:
        none = _("No route leads from the entrance to the goal.")
        unknown = _("The search for routes that use each branch once ran out of its budget.")
        raise InputError("export", none if found.proved else unknown)
    return as_png(maze, Marks(routes=found.routes, numbered=not isinstance(maze, Grid)))


def as_matrix(maze: Maze) -> str:
    """Of the states, for a maze that has them."""
    graph = graph_of(at_level(maze))
    if graph.size > MAX_MATRIX_STATES:
        raise InputError(
            "export",
            _("A matrix of more than %(most)s rows is too large to export. Choose the branches."),
            most=MAX_MATRIX_STATES,
        )
    if not isinstance(maze, Grid) and maze.rules.branch_once:
        message = _("A matrix cannot say that each branch is used only once. Choose the branches.")
        raise InputError("export", message)
    matrix = graph.matrix()
    if graph.size < 2 or max(map(max, matrix)) > MAX_PARALLEL:
        message = _(
            "A matrix of one place, or with an entry above %(most)s, would open as another maze. "
            "Choose the branches."
        )
        raise InputError("export", message, most=MAX_PARALLEL)
    labels = [graph.label(state) for state in range(graph.size)]
    entrances, goals = ([labels[at] for at in ends] for ends in (graph.starts, graph.finishes))
    return edge_lists.matrix_sheet(labels, matrix) + footer.write(entrances, goals)
