"""A maze on paper."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError
from puzzles.subjects.maze.analyses.view import is_watchable
from puzzles.subjects.maze.engine.drawing import Marks, is_drawn_in_shapes
from puzzles.subjects.maze.engine.model import Grid, Maze
from puzzles.subjects.maze.engine.routes import shortest_routes
from recreations.labs.request import LabRequest
from recreations.labs.tools import SECONDS
from recreations.subjects.maze.tools.presentation import picture
from recreations.subjects.maze.tools.words import describe_rules, routes_found


@csrf_exempt  # it stores nothing
def print_page(request: HttpRequest) -> HttpResponse:
    """The maze on one page and its solution on the next."""
    sent = LabRequest.read(request, "maze")
    content = sent.content()
    maze: Maze | None = content.open() if content.is_light else None
    # A network's raster has no names.
    is_legible = isinstance(maze, Grid) or (maze is not None and is_drawn_in_shapes(maze))
    if maze is None or not is_legible or not is_watchable(maze):
        raise InputError("too-large-to-print", _("This maze is too large to solve on one page."))
    found = shortest_routes(maze, RunContext(seconds=SECONDS), most=1)
    is_grid = isinstance(maze, Grid)
    context = {
        "title": sent.origin.shown_title if sent.origin else "",
        "is_grid": is_grid,
        "entrance": " / ".join(map(maze.name, maze.entrances[:10])),
        "goal": " / ".join(map(maze.name, maze.goals[:10])),
        "rules": describe_rules(maze),
        "question": picture(maze, in_full=True),
        "solution": picture(maze, Marks(routes=found.routes), in_full=True),
        "verdict": routes_found(found.count, found.moves, on_grid=is_grid, proved=found.proved),
    }
    return render(request, "maze/lab/print.html", context)
