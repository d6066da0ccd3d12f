"""Animations of the walkers, alone and in a race."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError
from puzzles.subjects.maze.analyses.view import weight
from puzzles.subjects.maze.engine.animation import Animation
from puzzles.subjects.maze.engine.chance import expected_steps
from puzzles.subjects.maze.engine.drawing import Marks, Path
from puzzles.subjects.maze.engine.islands import count_islands, faces, wall_pieces
from puzzles.subjects.maze.engine.model import Grid, Maze, Network
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.walkers import METHODS, Walk, explore
from recreations.subjects.maze.tools.words import brief, length, no_route

MAX_FRAMES = 20_000
"""On a network; and of Ore and the random walker, who in a large grid get a few more."""
MAX_WATCHED = 200_000
"""The hands and Trémaux need no more on 200 × 200 cells. Ore would keep the request waiting."""
MAX_QUICK_WEIGHT = 201 * 201
"""In a larger maze the random walker, too, is only watched, and its average is left to a job."""
MAX_EXPLAINED = 400
SHORT = 12


def walker(method: str, maze: Maze, ctx: RunContext, seed: int = 1) -> list[Animation]:
    walk = _walk(maze, method, seed, ctx)
    animation = _animation(maze, method, walk)
    if method == "tremaux" and walk.steps <= MAX_EXPLAINED:
        animation.captions = _tremaux_rules(walk) | {walk.steps: animation.captions[walk.steps]}
    for number, step in enumerate(walk.rounds, 1):
        if step < animation.last:
            animation.captions[step] = _("Round %(round)s: out to depth %(round)s, and back.") % {
                "round": number
            }
    has_average = method == "random" and weight(maze) <= MAX_QUICK_WEIGHT
    if has_average and (expected := expected_steps(maze, ctx)) and expected.steps:
        average = _("On average it needs about %(steps)s.") % {
            "steps": length(maze, round(expected.steps))
        }
        animation.captions[animation.last] += f" {average}"
    animation.opening = (
        animation.last if method == "random" or animation.last < SHORT else animation.last // 2
    )
    return [animation]


def race(maze: Maze, ctx: RunContext, seed: int = 1) -> list[Animation]:
    """Among the walkers that can take this maze."""
    animations = []
    for method in METHODS:
        try:
            animation = _animation(maze, method, _walk(maze, method, seed, ctx))
        except InputError as error:
            refusal = error.message.render(_)
            animation = Animation(maze=maze, title=_(METHODS[method]), captions={0: refusal})
        animation.opening = min(animation.last, 6)
        animations.append(animation)
    return animations


def islands(maze: Maze, ctx: RunContext) -> list[Animation]:
    """The right hand's walk among the coloured islands, and why it ends as it does."""
    walk = explore(maze, "right-hand", 0, ctx)
    animation = _animation(maze, "right-hand", walk)
    animation.keyframes[0] = (
        Marks(islands=wall_pieces(maze)) if isinstance(maze, Grid) else Marks(faces=faces(maze))
    )
    count = count_islands(maze)
    tally = ngettext("There is %(count)s island.", "There are %(count)s islands.", count)
    tally = tally % {"count": count} if count else _("There are no islands.")
    if walk.reached:
        reason = _("The goal touches the wall that the right hand follows, so the hand finds it.")
    elif shortest_routes(maze, ctx, most=1).moves is None:
        reason = no_route()
    else:
        reason = _("The goal does not touch the wall that the hand follows, so the hand misses it.")
    return [replace(animation, captions={0: f"{tally} {reason}"}, opening=animation.last)]


def _walk(maze: Maze, method: str, seed: int, ctx: RunContext) -> Walk:
    is_followed = method == "random" and weight(maze) <= MAX_QUICK_WEIGHT
    return explore(maze, method, seed, ctx, None if is_followed else MAX_WATCHED)


def _animation(maze: Maze, method: str, walk: Walk) -> Animation:
    most = MAX_FRAMES
    if isinstance(maze, Grid):
        most = max(most, maze.squares // 2) if method in ("ore", "random") else MAX_WATCHED
    last = min(walk.steps, most)
    if walk.reached:
        ending = _("It reaches the goal after %(steps)s.")
    elif walk.gave_up is not None:
        ending = _("It gives up after %(steps)s.")
    elif walk.steps >= MAX_WATCHED:
        ending = _(
            "It is still on its way after %(steps)s. “Ask a question” follows it to the end."
        )
    else:
        ending = _("It is back at the entrance after %(steps)s, and has not found the goal.")
    ending %= {"steps": length(maze, walk.steps)}
    if last < walk.steps:
        ending += " " + _("Only the first %(count)s are shown.") % {"count": brief(last)}
    if isinstance(maze, Network) and maze.rules.checkpoints and method != "random":
        ending += " " + _("It took no notice of the checkpoints.")
    return Animation(
        maze=maze,
        title=_(METHODS[method]),
        captions={0: _("On its way…"), last: ending},
        last=last,
        walk=Path(walk.places[: last + 1], walk.truncated(last).branches),
        chalk=walk.is_chalked,
        closed={branch: step + 1 for step, branch in walk.closed if step < last},
    )


def _tremaux_rules(walk: Walk) -> dict[int, str]:
    """At each frame, the rule that decides the next step."""
    rules, branches = {}, walk.branches
    for step, branch in enumerate(branches):
        is_old = walk.places[step] in walk.places[:step]
        came_by_new = step > 0 and branches[step - 1] not in branches[: step - 1]
        if branch not in branches[:step]:
            rules[step] = _("There is an unmarked branch here: take it.")
        elif came_by_new and is_old:
            rules[step] = _("A new branch has led to an old node: go back.")
        elif came_by_new:
            rules[step] = _("A dead end: go back.")
        else:
            rules[step] = _("No unmarked branch is left: take the one with one mark.")
    return rules
