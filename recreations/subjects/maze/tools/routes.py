"""Animations about routes: the shortest, the wave that finds them, and the dead ends round them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.engines.context import RunContext
from puzzles.subjects.maze.engine import reference
from puzzles.subjects.maze.engine.animation import CREST_HEAT, Animation
from puzzles.subjects.maze.engine.drawing import Marks, Path
from puzzles.subjects.maze.engine.drawing.marks import Way
from puzzles.subjects.maze.engine.filling import fill_dead_ends
from puzzles.subjects.maze.engine.graph import graph_of, has_states
from puzzles.subjects.maze.engine.model import Grid, Maze, Network, Place
from puzzles.subjects.maze.engine.routes import Shortest, shortest_routes
from puzzles.subjects.maze.engine.skeleton import skeleton
from recreations.subjects.maze.tools.words import (
    brief,
    colour_name,
    length,
    no_route,
    out_of_budget,
    routes_found,
)

MAX_CAPTIONS = 400
"""Later frames go by too quickly for each to have words of its own."""
MAX_COMPARED = 32 * 32
"""A maze of more places is too large to be shown twice, side by side."""


def shortest(maze: Maze, ctx: RunContext) -> list[Animation]:
    """One route a frame; by steps and by nodes, unless on a network they agree."""
    by_steps = shortest_routes(maze, ctx)
    if by_steps.moves is None:
        return [
            Animation(maze=maze, captions={0: no_route() if by_steps.proved else out_of_budget()})
        ]
    shrunk = skeleton(maze)
    nodes = set(shrunk.places)
    if (_places(maze) if isinstance(maze, Grid) and maze.tiling else maze.size) > MAX_COMPARED:
        return [_route_animation(maze, by_steps, by_steps.routes, nodes, "")]
    unshrunk = isinstance(maze, Network) and len(nodes) == maze.size
    by_nodes = by_steps if unshrunk else shortest_routes(shrunk.network, ctx)
    met = sum(place in nodes for place in by_steps.routes[0].places)
    if isinstance(maze, Network) and by_nodes.moves == met - 1:
        return [_route_animation(maze, by_steps, by_steps.routes, set(range(maze.size)), "")]
    animations = [_route_animation(maze, by_steps, by_steps.routes, nodes, _("Fewest steps"))]
    if by_nodes.routes:
        expanded = [Path(shrunk.expand(*route)) for route in by_nodes.routes]
        animations.append(_route_animation(maze, by_nodes, expanded, nodes, _("Fewest nodes")))
    return animations


def _places(maze: Maze) -> int:
    return int(maze.open.sum()) if isinstance(maze, Grid) else maze.size


def _route_animation(
    maze: Maze, found: Shortest, routes: Sequence[Way], nodes: set[Place], title: str
) -> Animation:
    """One with a title stands beside another, and has its nodes ringed."""
    animation = Animation(maze=maze, title=title, last=len(routes) - 1)
    is_grid = isinstance(maze, Grid)
    for frame, route in enumerate(routes):
        met = [place for place in route.places if place in nodes]
        animation.keyframes[frame] = Marks(
            routes=[route], lit=met[1:-1] if title else (), numbered=not is_grid
        )
        words = _("Route %(number)s of %(count)s: %(steps)s, %(nodes)s.")
        if found.count == 1 and found.proved:
            words = _("The only such route: %(steps)s, %(nodes)s.")
        words %= {
            "number": frame + 1,
            "count": brief(found.count),
            "steps": length(maze, len(route.places) - 1),
            "nodes": ngettext("%(count)s node", "%(count)s nodes", len(met)) % {"count": len(met)},
        }
        animation.captions[frame] = words if found.proved else f"{words} {out_of_budget()}"
    return animation


def wave(maze: Maze, ctx: RunContext) -> list[Animation]:
    """Each place is labelled with the number of shortest ways to it, when the wave gets there."""
    free = maze
    if isinstance(maze, Network):
        free = replace(maze, rules=replace(maze.rules, branch_once=False))
    graph = graph_of(free)
    counts: dict[Place, tuple[int, str]] = {}
    animation = Animation(maze=maze, counts=counts, crest=not graph.states)
    for frame, front in enumerate(reference.wave(graph)):
        animation.last = frame
        here = Counter[Place]()
        for state, count in front.items():
            here[graph.place(state)] += count
        labels = {place: brief(count, 6) for place, count in here.items()}
        # With states the wave passes a node more than once, so only its crest is labelled.
        if graph.states:
            animation.keyframes[frame] = Marks(heat=dict.fromkeys(here, CREST_HEAT), labels=labels)
        else:
            counts.update((place, (frame, words)) for place, words in labels.items())
        if frame < MAX_CAPTIONS:
            gone = _("The wave has gone %(moves)s.")
            animation.captions[frame] = gone % {"moves": length(maze, frame)}
        elif frame == MAX_CAPTIONS:
            animation.captions[frame] = _("The wave spreads, a step at a time.")
        if arrived := sum(front.get(state, 0) for state in graph.finishes):
            route = shortest_routes(free, ctx, most=1).routes[:1]
            marks = animation.keyframes.get(frame, Marks())
            animation.keyframes[frame] = replace(marks, routes=route, numbered=False)
            animation.captions[frame] = routes_found(arrived, frame, on_grid=isinstance(maze, Grid))
            if isinstance(maze, Network) and maze.rules.branch_once and graph.states:
                animation.captions[frame] += " " + _("The wave does not mind using a branch twice.")
            break
    else:
        animation.captions[animation.last] = no_route()
    animation.opening = animation.last // 2
    return [animation]


def filling(maze: Maze, ctx: RunContext) -> list[Animation]:
    rounds = fill_dead_ends(maze)
    shaded = {int(place): int(rounds[place]) for place in np.flatnonzero(rounds)}
    last = int(rounds.max(initial=0))
    captions = {
        frame: ngettext(
            "Round %(round)s shades %(count)s dead end.",
            "Round %(round)s shades %(count)s dead ends.",
            count,
        )
        % {"round": frame, "count": count}
        for frame, count in Counter(shaded.values()).items()
        if frame < MAX_CAPTIONS
    }
    if last > MAX_CAPTIONS:
        captions[MAX_CAPTIONS] = _("Round after round, the last dead ends grow shorter.")
    captions[0] = _("Nothing is shaded yet.")
    found = shortest_routes(maze, ctx, most=1)
    left = _places(maze) - len(shaded)
    if found.moves is None:
        captions[last] = no_route()
    elif left == found.moves + 1 and not has_states(maze):
        captions[last] = _("No dead end is left. What remains is the route.")
    else:
        captions[last] = _("No dead end is left, but the route is still tangled with other ways.")
    return [Animation(maze=maze, captions=captions, shaded=shaded, last=last, opening=min(last, 2))]


def backwards(maze: Maze, ctx: RunContext) -> list[Animation]:
    """From the goal, as someone would go who gives no thought to the colour of arrival."""
    careless = maze
    if isinstance(maze, Network):
        careless = replace(maze, rules=replace(maze.rules, arrival=None))
    found, true = shortest_routes(careless, ctx, most=1), shortest_routes(maze, ctx, most=1)
    if found.moves is None:
        return [Animation(maze=maze, captions={0: no_route()})]
    route = found.routes[0]
    captions = {0: _("Start at the goal, and take the shortest way back that the rules allow.")}
    if true.moves == found.moves or not isinstance(maze, Network):
        route = true.routes[0]
        captions[found.moves] = _("This is the entrance, and the route works forwards as well.")
    else:
        first = next(colour for b in route.branches if (colour := maze.branches[b].colour))
        captions[found.moves] = _(
            "The entrance, in only %(moves)s! But forwards this route begins on %(first)s, "
            "which may not follow an arrival on %(arrival)s."
        ) % {
            "moves": length(maze, found.moves),
            "first": colour_name(first),
            "arrival": colour_name(maze.rules.arrival or ""),
        }
    walk = Path(route.places[::-1], route.branches[::-1])
    return [Animation(maze=maze, captions=captions, walk=walk, last=found.moves)]
