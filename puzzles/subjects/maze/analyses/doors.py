"""maze.doors: the most routes that share no branch, and the fewest doors that cut them all."""

from puzzles.analyses.registry import analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _, notice
from puzzles.subjects.maze.analyses.view import cost_of
from puzzles.subjects.maze.engine.doors import marks_of, routes_and_doors
from puzzles.subjects.maze.engine.drawing import draw
from puzzles.subjects.maze.engine.model import Grid, Maze, Rules
from puzzles.subjects.maze.engine.skeleton import skeleton


@analysis(
    "maze.doors",
    title=_("Routes and doors"),
    summary=_("How many routes share no branch, and which doors cut every route."),
    cost=lambda maze: cost_of(maze, 10),
)
def doors(maze: Maze, ctx: RunContext) -> Json:
    network = skeleton(maze).network if isinstance(maze, Grid) else maze
    if network.rules not in (Rules(), Rules(branch_once=True)):
        said = _("These routes obey the arrows, but not the colour rules or the checkpoints.")
        ctx.notices.append(notice("doors-rules", said))
    found = routes_and_doors(network, ctx)
    ctx.attach("picture.svg", lambda: draw(network, marks_of(network, found)))
    return {
        "count": len(found.doors),
        "routes": [list(map(network.name, route.places)) for route in found.routes],
        "route_branches": [list(route.branches) for route in found.routes],
        "doors": [list(map(network.name, network.branches[n][:2])) for n in found.doors],
        "door_branches": found.doors,
    }
