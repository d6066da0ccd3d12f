"""maze.euler: covering every branch."""

from collections.abc import Sequence

import numpy as np

from puzzles.analyses.params import Flag
from puzzles.analyses.registry import Cost, analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json, _, notice
from puzzles.subjects.maze.analyses.view import View, cost_of
from puzzles.subjects.maze.engine.animation import Animation, steps_in
from puzzles.subjects.maze.engine.drawing import Marks, Path
from puzzles.subjects.maze.engine.euler import fewest_trails, odd_nodes
from puzzles.subjects.maze.engine.islands import pieces_of
from puzzles.subjects.maze.engine.model import Grid, Maze, Network, Place
from puzzles.subjects.maze.engine.postman import fewest_repeats
from puzzles.subjects.maze.engine.reference import Route
from puzzles.subjects.maze.engine.skeleton import as_network

EASY_BRANCHES, EASY_WITH_ARROWS, EASY_SQUARES = 60, 10, 400
MAX_LIT = 500


def cost(maze: Maze, closed: bool) -> Cost:
    if isinstance(maze, Grid):
        is_easy = maze.squares <= EASY_SQUARES
    else:
        has_arrows = any(branch.one_way for branch in maze.branches)
        is_easy = len(maze.branches) <= (EASY_WITH_ARROWS if has_arrows else EASY_BRANCHES)
    dearness = cost_of(maze, 10)
    return Cost.SHORT if dearness is Cost.INSTANT and not is_easy else dearness


@analysis(
    "maze.euler",
    title=_("Euler's trails"),
    summary=_("How few strokes draw every branch once, and how few repeats make it one stroke."),
    params=[Flag("closed", _("The walk with repeats must end where it began"))],
    cost=cost,
)
def euler(maze: Maze, ctx: RunContext, closed: bool) -> Json:
    view = View(maze, ctx)
    network = as_network(view.asked)
    odd, trails = odd_nodes(network), fewest_trails(network)
    repeats = fewest_repeats(network, closed, ctx)
    rules = network.rules
    if rules.colours or rules.checkpoints:
        message = _("Trails obey the arrows, but not the colour rules or the checkpoints.")
        ctx.notices.append(notice("euler-rules", message))
    if view.keeps_attachments:
        _show(view, network, odd, trails, repeats.branches or [])

    def names(places: Sequence[Place]) -> list[str]:
        return [network.name(place) for place in places]

    joined = {branch.tail for branch in network.branches}
    return {
        "odd_nodes": len(odd),
        "odd": names(odd),
        "fewest_trails": len(trails),
        "trails": [names(trail.places) for trail in trails],
        "trail_branches": [list(trail.branches) for trail in trails],
        "is_closed": len(trails) == 1 and trails[0].places[0] == trails[0].places[-1],
        "branches": len(network.branches),
        "one_way": sum(branch.one_way for branch in network.branches),
        "pieces": sum(not joined.isdisjoint(piece) for piece in pieces_of(network)),
        "repeats": None if repeats.branches is None else len(repeats.branches),
        "repeated": [names(network.branches[number][:2]) for number in repeats.branches or ()],
        "tours": [names(walk.places) for walk in repeats.walks],
        "proved": repeats.proved,
    }


def _show(
    view: View, network: Network, odd: list[Place], trails: list[Route], repeated: list[int]
) -> None:
    asked = view.asked
    places = (
        range(asked.size) if isinstance(asked, Network) else np.flatnonzero(asked.open).tolist()
    )
    ways = [view.path(Path([places[node] for node in t.places], t.branches)) for t in trails]
    lit = [view.place(places[node]) for node in odd[:MAX_LIT]]
    keyframes = {0: Marks(lit=lit, ends=False)}
    animation = Animation(maze=view.shown, trails=ways, keyframes=keyframes, last=steps_in(ways))
    view.picture(animation.marks_at(animation.last))
    if trails:
        view.replay(animation)
    if repeated and isinstance(view.shown, Network):
        view.picture(Marks(lit_branches=set(repeated), ends=False), "repeats.svg")
    elif repeated:
        steps = (Path([places[end] for end in network.branches[n][:2]], [n]) for n in repeated)
        heat = {place: 0.6 for step in steps for place in view.path(step).places}
        view.picture(Marks(heat=heat, ends=False), "repeats.svg")
