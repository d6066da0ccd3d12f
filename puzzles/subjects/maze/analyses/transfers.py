"""maze.ferry and maze.jugs: puzzles that become mazes once their states are drawn."""

from puzzles.analyses.params import Flag, Integer
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _
from puzzles.subjects.maze.engine import transfers
from puzzles.subjects.maze.engine.model import Maze

MAX_LITRES, MAX_DRAWN, INSTANT_PASSENGERS = 30, 150, 6


@analysis(
    "maze.ferry",
    title=_("Ferry them over"),
    summary=_("The nodes are passengers, and a branch joins two who may not be left alone."),
    params=[Integer("seats", _("Passengers in the boat"), default=1, least=1, most=5)],
    cost=lambda maze, seats: Cost.INSTANT if maze.size <= INSTANT_PASSENGERS else Cost.SHORT,
)
def ferry(maze: Maze, ctx: RunContext, seats: int) -> Json:
    puzzle = transfers.ferry_of(maze, seats)
    return _solved(puzzle, ctx) | {"passengers": list(map(maze.name, range(maze.size)))}


@analysis(
    "maze.jugs",
    title=_("Pour the jugs"),
    summary=_("Your own jugs, and the maze of their states. The open maze is not used."),
    params=[
        Integer("first", _("The first jug, in litres"), default=5, least=1, most=MAX_LITRES),
        Integer("second", _("The second jug"), default=3, least=1, most=MAX_LITRES),
        Integer("third", _("The third jug, if there is one"), least=1, most=MAX_LITRES),
        Integer("target", _("Litres to measure out"), default=4, least=1, most=MAX_LITRES),
        Flag("sealed", _("No tap and no drain: the first jug starts full")),
    ],
    cost=lambda maze, third, **others: Cost.SHORT if third else Cost.INSTANT,
)
def jugs(
    maze: Maze,
    ctx: RunContext,
    first: int,
    second: int,
    third: int | None,
    target: int,
    sealed: bool,
) -> Json:
    sizes = (first, second, third) if third else (first, second)
    return _solved(transfers.Jugs(sizes, target, has_tap=not sealed), ctx)


def _solved(puzzle: transfers.Transfer, ctx: RunContext) -> Json:
    far = transfers.reach(puzzle)
    route = transfers.shortest(puzzle, far)
    near = {state: moves for state, moves in far.items() if not route or moves < len(route)}
    shown = near if len(near) <= MAX_DRAWN else {state: far[state] for state in route}
    if shown:
        ctx.attach("picture.svg", lambda: transfers.draw_states(puzzle, shown))
    return {
        "moves": len(route) - 1 if route else None,
        "route": list(map(puzzle.name, route)) or None,
        "states": len(far),
        "trap": None if route else list(map(puzzle.name, far)),
    }
