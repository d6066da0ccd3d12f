"""The most routes that share no branch, and as many doors that cut every route (Menger)."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, _
from puzzles.subjects.maze.engine.drawing import Marks
from puzzles.subjects.maze.engine.model import Network, Place
from puzzles.subjects.maze.engine.reference import Route
from puzzles.subjects.maze.engine.skeleton import End, ends_at, node_at

WayBack = dict[Place, End | None]
"""For each node reached, the end by which the node before it was left."""


class Doors(NamedTuple):
    routes: list[Route]
    doors: list[int]
    """Branches, one on each route."""


def routes_and_doors(network: Network, ctx: RunContext | None = None) -> Doors:
    """Only arrows are obeyed. A new route may cancel part of an old one by going against it."""
    if set(network.entrances) & set(network.goals):
        raise InputError("doors", _("The entrance is a goal. Move the goal to another node."))
    ends, used = ends_at(network), set[End]()

    def has_room(end: End) -> bool:
        return end ^ 1 in used or (end not in used and _is_forward(network, end))

    while path := _path(network, near := _spread(network, ends, has_room)):
        for end in path:
            used ^= {end ^ 1 if end ^ 1 in used else end}
        if ctx:
            ctx.progress(len(used) / (len(network.branches) + 1))
    leaving = (end for end in used if node_at(network, end) in near)
    doors = sorted(end >> 1 for end in leaving if node_at(network, end ^ 1) not in near)
    routes = []
    for _door in doors:
        path = _path(network, _spread(network, ends, used.__contains__))
        used -= set(path)
        routes.append(_route(network, path))
    return Doors(routes, doors)


def route_past(network: Network, doors: Collection[int]) -> Route | None:
    """A shortest route that uses none of these branches."""
    path = _path(network, _unlocked(network, doors))
    return _route(network, path) if path else None


def marks_of(network: Network, found: Doors) -> Marks:
    """The nodes behind the doors are faint."""
    behind = sorted(set(range(network.size)) - set(_unlocked(network, found.doors)))
    return Marks(trails=found.routes, numbered=False, closed=found.doors, shaded=behind)


def _is_forward(network: Network, end: End) -> bool:
    return not (end & 1 and network.branches[end >> 1].one_way)


def _unlocked(network: Network, doors: Collection[int]) -> WayBack:
    locked = set(doors)
    return _spread(
        network, ends_at(network), lambda end: end >> 1 not in locked and _is_forward(network, end)
    )


def _spread(network: Network, ends: list[list[End]], is_open: Callable[[End], bool]) -> WayBack:
    reached: WayBack = dict.fromkeys(network.entrances)
    queue = list(reached)
    for place in queue:
        for end in ends[place]:
            if (beyond := node_at(network, end ^ 1)) not in reached and is_open(end):
                reached[beyond] = end
                queue.append(beyond)
    return reached


def _path(network: Network, reached: WayBack) -> list[End]:
    """To the nearest goal. Empty if none was reached."""
    goals, path = set(network.goals), []
    end = next((end for place, end in reached.items() if place in goals), None)
    while end is not None:
        path.append(end)
        end = reached[node_at(network, end)]
    return path[::-1]


def _route(network: Network, path: Iterable[End]) -> Route:
    ends = list(path)
    places = [node_at(network, ends[0]), *(node_at(network, end ^ 1) for end in ends)]
    return Route(places, [end >> 1 for end in ends])
