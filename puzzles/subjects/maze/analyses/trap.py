"""maze.trap: a route, or the states from which there is no way out."""

from dataclasses import replace

import numpy as np

from puzzles.analyses.registry import analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _, notice
from puzzles.subjects.maze.analyses.view import View, cost_of
from puzzles.subjects.maze.engine import traps
from puzzles.subjects.maze.engine.drawing import Marks
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import Maze, Network
from puzzles.subjects.maze.engine.routes import shortest_routes

MAX_LISTED = 2000


@analysis(
    "maze.trap",
    title=_("A route, or a trap"),
    summary=_("A route to the goal, or the proof that there is none."),
    cost=lambda maze: cost_of(maze, 3),
)
def trap(maze: Maze, ctx: RunContext) -> Json:
    if isinstance(maze, Network) and maze.rules.branch_once:
        ctx.notices.append(notice("trap-rules", _("The rule “each branch once” is ignored here.")))
        maze = replace(maze, rules=replace(maze.rules, branch_once=False))
    view = View(maze, ctx)
    if routes := shortest_routes(view.asked, ctx, most=1).routes:
        view.show_routes(routes, drawn=1)
        return {"route": view.names(routes[0].places), "states": None, "trap": None}
    graph = graph_of(view.asked)
    reached = np.flatnonzero(graph.distances() >= 0)
    listed = reached[:MAX_LISTED].tolist()
    if isinstance(maze, Network):
        view.picture(traps.marks_of(graph.state(state)[:2] for state in reached.tolist()))
    elif view.keeps_attachments:
        plain, heat = graph_of(maze), np.zeros(maze.size, np.float32)
        heat[plain.places[plain.distances() >= 0]] = 0.5
        view.picture(Marks(heat=heat))
    return {"route": None, "states": len(reached), "trap": list(map(graph.label, listed))}
