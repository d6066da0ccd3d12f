"""Animations of questions that end in a construction, or in a proof that there is none."""

from dataclasses import replace

from django.utils.translation import gettext as _

from puzzles.engines.context import RunContext
from puzzles.subjects.maze.engine import doors, reference, round_trips, transfers, traps
from puzzles.subjects.maze.engine.animation import Animation, steps_in
from puzzles.subjects.maze.engine.drawing import Marks, Path
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import Maze
from puzzles.subjects.maze.exercises.river_crossing import CAST
from recreations.subjects.maze.tools.networks import numbered_skeleton, require_few

QUICK_TRIES = 3000
MAX_PASSENGERS = 6


def trap(maze: Maze, ctx: RunContext) -> list[Animation]:
    """The marks spread from the entrance until they meet the goal, or nothing is new."""
    network = numbered_skeleton(maze).network
    graph = graph_of(network)
    require_few(graph.size)
    marked, keyframes = list[int](), {}
    words = _("Nothing new can be marked. This is a trap, and the goal is outside it.")
    for frame, layer in enumerate(reference.wave(graph)):
        marked += layer
        keyframes[frame] = traps.marks_of(graph.state(state)[:2] for state in marked)
        if not layer.keys().isdisjoint(graph.finishes):
            words = _("The marks have reached the goal, so there is no trap.")
            break
    last = max(keyframes)
    captions = {0: _("Mark every state that a marked one leads to."), last: words}
    return [Animation(maze=network, captions=captions, keyframes=keyframes, last=last)]


def routes_and_doors(maze: Maze, ctx: RunContext) -> list[Animation]:
    network = numbered_skeleton(maze).network
    found = doors.routes_and_doors(network, ctx)
    last, count = steps_in(found.routes) + 1, {"count": len(found.doors)}
    captions = {
        0: _("Draw routes that share no branch, until no more will fit."),
        last: _("Routes: %(count)s. As many doors, the crosses, cut every route.") % count,
    }
    keyframes = {last: replace(doors.marks_of(network, found), trails=())}
    return [
        Animation(
            maze=network, captions=captions, keyframes=keyframes, trails=found.routes, last=last
        )
    ]


def round_trip(maze: Maze, ctx: RunContext) -> list[Animation]:
    network = numbered_skeleton(maze).network
    found = round_trips.settle(network, QUICK_TRIES)
    keyframes = {0: Marks(ends=False)}
    if found.trip:
        words = _("This round trip visits every node once.")
        for step in range(1, len(found.trip)):
            keyframes[step] = Marks(routes=[Path(found.trip[: step + 1])], ends=False)
    elif found.removed is not None:
        counts = {
            "removed": len(found.removed),
            "pieces": len(round_trips.pieces_without(network, found.removed)),
        }
        words = _("There is no round trip. Nodes removed: %(removed)s. Pieces left: %(pieces)s.")
        words %= counts
        keyframes[1] = round_trips.marks_of(network, found)
    elif found.proved:
        words = _("There is no round trip: every way was tried.")
    else:
        words = _("The search ran out of time, so this is not settled.")
    last = max(keyframes)
    captions = {0: _("Is there a round trip?"), last: words}
    return [
        Animation(maze=network, captions=captions, keyframes=keyframes, last=last, opening=last)
    ]


def ferry(maze: Maze, ctx: RunContext) -> list[Animation]:
    """The passengers and their quarrels, and beside them the states, which fill a row at a time."""
    puzzle = transfers.ferry_of(maze, seats=1, most=MAX_PASSENGERS)
    far = transfers.reach(puzzle)
    route, last = transfers.shortest(puzzle, far), max(far.values())
    keyframes = {
        frame: Marks(lit=[place for place, moves in enumerate(far.values()) if moves == frame])
        for frame in range(last + 1)
    }
    if route:
        keyframes[last] = transfers.marks_of(far, route)
        words = _("It can be done. The fewest moves: %(moves)s.") % {"moves": len(route) - 1}
    else:
        words = _("It cannot be done. States in the trap: %(count)s.") % {"count": len(far)}
    numbers = Marks(labels={place: _badge(maze, place) for place in range(maze.size)}, ends=False)
    states = transfers.network_of(puzzle, far)
    return [
        Animation(maze=maze, title=_("Who quarrels"), captions={0: words}, keyframes={0: numbers}),
        Animation(
            maze=states, title=_("States"), keyframes=keyframes, shapes={0: states}, last=last
        ),
    ]


def _badge(maze: Maze, place: int) -> str:
    """A passenger's number; with its name, if the reader's language has another for it."""
    name = maze.name(place)
    label = _(CAST[name]) % {"number": place + 1} if name in CAST else str(place + 1)
    return label.removesuffix(f" {name}")
