"""maze.round-trip: a trip through every node, or nodes whose removal shows that there is none."""

from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _, notice
from puzzles.subjects.maze.engine import round_trips
from puzzles.subjects.maze.engine.drawing import draw
from puzzles.subjects.maze.engine.model import Maze, Rules
from puzzles.subjects.maze.engine.skeleton import as_network, at_level

INSTANT_NODES = 12


@analysis(
    "maze.round-trip",
    title=_("Visit every node"),
    summary=_("A round trip through every node once, or the proof that there is none."),
    cost=lambda maze: Cost.INSTANT if maze.size <= INSTANT_NODES else Cost.SHORT,
)
def round_trip(maze: Maze, ctx: RunContext) -> Json:
    network = as_network(at_level(maze))
    found = round_trips.settle(network)
    if network.rules != Rules() or any(branch.one_way for branch in network.branches):
        ctx.notices.append(notice("trip-rules", _("Arrows and other rules are ignored here.")))
    ctx.attach("picture.svg", lambda: draw(network, round_trips.marks_of(network, found)))
    removed = found.removed
    return {
        "trip": found.trip and list(map(network.name, found.trip)),
        "removed": removed and list(map(network.name, removed)),
        "pieces": None if removed is None else len(round_trips.pieces_without(network, removed)),
        "proved": found.proved,
    }
