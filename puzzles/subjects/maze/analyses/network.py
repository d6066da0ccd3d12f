"""maze.network: nodes and branches, islands, and what they mean for the hand rule."""

from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, Json, _
from puzzles.subjects.maze.analyses.view import View, cost_of, weight
from puzzles.subjects.maze.engine import formats, islands
from puzzles.subjects.maze.engine.drawing import Marks, Path, draw
from puzzles.subjects.maze.engine.model import Grid, Maze
from puzzles.subjects.maze.engine.skeleton import skeleton
from puzzles.subjects.maze.engine.speed import LIGHT_SIZE, is_large_rectangle
from puzzles.subjects.maze.engine.survey import Hands, Survey, survey, try_hands
from puzzles.subjects.maze.engine.walkers import require_fit

MAX_DRAWN_NODES = 150
MAX_KEPT_NODES = 10_000
"""A larger network would take far longer to write than to count. An export still gives it."""
COUNTS = ("nodes", "branches", "dead_ends", "forks", "islands", "loops", "pieces")


def cost(maze: Maze) -> Cost:
    is_counted = isinstance(maze, Grid) and maze.level == "drawn" and weight(maze) > LIGHT_SIZE
    return cost_of(maze, 0.05 if is_counted else 2)


@analysis(
    "maze.network",
    title=_("Network and islands"),
    summary=_(
        "Shrink the corridors to branches, find the islands, and see whether the hand rule works."
    ),
    cost=cost,
)
def network(maze: Maze, ctx: RunContext) -> Json:
    view = View(maze, ctx)
    hand: Json = {}
    way: list[Path] = []
    if isinstance(maze, Grid) and maze.level == "drawn" and is_large_rectangle(maze):
        from puzzles.subjects.maze.engine.grid_survey import GridSurvey

        surveyor = GridSurvey(maze)
        found = surveyor.survey()
        if view.keeps_attachments and found.hands:
            way = [Path(surveyor.right_hand(found.hands.right_steps).data)]
    else:
        found = survey(maze)
        ctx.progress(0.5)
        try:
            require_fit(maze, "right-hand")
        except InputError as refusal:
            hand = {"reason": "refused", "refusal": refusal.message.to_json()}
        else:
            hands, walk = try_hands(maze, ctx)
            found = found._replace(hands=hands)
            way = [view.path(walk)] if view.keeps_attachments else []
    if view.keeps_attachments:
        _show(view, found, way)
    counts = {name: getattr(found, name) for name in COUNTS}
    return view.ends() | counts | {"hand": _hand(found, found.hands) if found.hands else hand}


def _hand(found: Survey, hands: Hands) -> Json:
    """`reason` says why the hand rule reaches the goal, or does not."""
    if not found.has_route:
        reason = "no-route"
    elif not hands.reached:
        reason = "goal-inside" if hands.is_outer else "entrance-inside"
    elif hands.is_outer:
        reason = "outer-wall" if found.islands else "no-islands"
    else:
        reason = "same-island"
    steps = {"right_steps": hands.right_steps, "left_steps": hands.left_steps}
    return {"reason": reason, "reached": hands.reached, **steps}


def _show(view: View, found: Survey, way: list[Path]) -> None:
    shown = view.shown
    if isinstance(shown, Grid):
        view.picture(Marks(islands=islands.wall_pieces(shown), routes=way, numbered=False))
    else:
        faces = islands.faces(shown) if shown.is_drawn else []
        view.picture(Marks(faces=faces, routes=way, numbered=False))
    if found.nodes <= MAX_KEPT_NODES and (isinstance(shown, Grid) or found.nodes < shown.size):
        shrunk = skeleton(view.maze).network
        view.ctx.attach("puzzle", lambda: formats.write(shrunk))
        if shrunk.size <= MAX_DRAWN_NODES:
            view.ctx.attach("network.svg", lambda: draw(shrunk))
