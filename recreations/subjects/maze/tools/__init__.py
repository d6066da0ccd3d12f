"""The maze lab's tools. Each makes one animation, or several that run side by side."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.utils.translation import gettext_noop as _

from puzzles.analyses.params import Integer
from puzzles.engines.messages import InputError
from puzzles.subjects.maze.analyses.view import is_watchable, weight
from puzzles.subjects.maze.engine.animation import Animation
from puzzles.subjects.maze.engine.model import Maze
from recreations.labs.presenting import too_large
from recreations.labs.tools import JobNeeded, Presentation, Tool, ToolRequest
from recreations.subjects.maze.tools import (
    matrices,
    networks,
    proofs,
    routes,
    states,
    trails,
    walkers,
)
from recreations.subjects.maze.tools.presentation import MazePresentation, SolvedRoutes

STEP = Integer("step", "step", most=10**9)
SEED = Integer("seed", "seed", default=1, most=10**9)
MAX_PREVIEWED_WEIGHT = 61 * 61
"""The squares of 30 by 30 cells."""

GAMES = {
    "play": _("From above"),
    "fog": _("In the fog"),
    "chalk": _("With Trémaux's chalk"),
    "trace": _("Every branch once"),
}
"""The reader makes the moves, so these run in the browser alone."""


def _tool(
    name: str,
    title: str,
    animate: Callable[..., list[Animation]] | None,
    *,
    seeded: bool = False,
    plays: bool = True,
) -> Tool[Maze]:
    """`animate` is None for the matrix, whose powers the browser works out. A tool that `plays`
    starts by itself when it is chosen in the lab."""

    def present(request: ToolRequest[Maze]) -> Presentation:
        if name == "shortest" and not request.is_preview and not _is_light(request):
            needed = JobNeeded("maze.solve", {}, settings={"level": "drawn"})
            return SolvedRoutes(request.computed(needed))
        maze, step = request.puzzle, request.params["step"]
        if request.is_preview and weight(maze) > MAX_PREVIEWED_WEIGHT:
            return MazePresentation(title, maze, step, [])
        if not is_watchable(maze):
            raise too_large()
        if animate is None:
            return MazePresentation(title, maze, step, *matrices.linked(maze))
        seed = {"seed": request.params["seed"]} if seeded else {}
        return MazePresentation(title, maze, step, animate(maze, request.ctx, **seed))

    return Tool(name, title, present, [STEP, SEED] if seeded else [STEP], traits={"plays": plays})


def _is_light(request: ToolRequest[Maze]) -> bool:
    try:
        return is_watchable(request.puzzle)
    except InputError as error:
        if error.code != too_large().code:
            raise
        return False


def _walker(method: str, title: str, *, seeded: bool = False) -> Tool[Maze]:
    return _tool(method, title, partial(walkers.walker, method), seeded=seeded)


_GROUPS = {
    _("Routes"): [
        _tool("shortest", _("Shortest routes"), routes.shortest, plays=False),
        _tool("wave", _("The counting wave"), routes.wave),
        _tool("filling", _("Shade the dead ends"), routes.filling),
    ],
    _("Walkers"): [
        _walker("random", _("At random"), seeded=True),
        _walker("right-hand", _("Right hand")),
        _walker("left-hand", _("Left hand")),
        _tool("islands", _("Islands and the hand"), walkers.islands),
        _walker("tremaux", _("Trémaux's rules"), seeded=True),
        _walker("ore", _("Ore's method")),
        _tool("race", _("A race of the walkers"), walkers.race, seeded=True),
    ],
    _("Networks"): [
        _tool("morph", _("From maze to network"), networks.morph),
        _tool("states", _("Unfold the states"), states.unfolding),
        _tool("backwards", _("Working backwards"), routes.backwards),
        _tool("trails", _("Euler's trails"), trails.trails),
        _tool("repeats", _("Fewest repeated branches"), trails.repeats),
    ],
    _("Proofs"): [
        _tool("trap", _("A route, or a trap"), proofs.trap),
        _tool("doors", _("Routes and doors"), proofs.routes_and_doors),
        _tool("round-trip", _("Visit every node"), proofs.round_trip),
        _tool("ferry", _("Ferry them over"), proofs.ferry),
    ],
    _("Matrices"): [
        _tool("matrix", _("Maze, network and matrix"), None, plays=False),
        _tool("heat", _("Walks as heat"), matrices.heat),
    ],
}
TOOLS = [replace(tool, group=group) for group, tools in _GROUPS.items() for tool in tools]
