"""The most routes that share no branch, and as many doors. Both halves make one answer.

It is `{"routes": [...], "doors": [...]}`: each route's branches, and the branches that are locked.
"""

from dataclasses import replace
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_dict, as_index, as_list, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, not_best, right, wrong
from puzzles.subjects.maze.engine.doors import Doors, marks_of, route_past, routes_and_doors
from puzzles.subjects.maze.engine.drawing import draw
from puzzles.subjects.maze.engine.generators.honeycombs import between_ends, thinned
from puzzles.subjects.maze.engine.model import Maze, Network, Place
from puzzles.subjects.maze.exercises import mazes

# By level: the columns, the branches taken away, and the routes that there may be.
PLANS = {1: ((3, 4, 3), 7, (1, 2)), 2: ((4, 5, 4), 10, (2, 3)), 3: ((4, 5, 4, 5), 16, (3, 4))}
MAX_NODES, MAX_BRANCHES = 26, 50


class RoutesAndDoors(ExerciseType):
    name = "maze.routes-and-doors"
    title = _("Routes and doors")
    summary = _("Draw the most routes that share no branch, and prove it with as many doors.")
    widget = "maze/exercises/doors"
    mistakes = {
        "shared-branch": _("Two routes on one branch"),
        "way-round": _("A way round the doors overlooked"),
        "doors-at-an-end": _("Only the entrance or the goal locked"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        columns, spare, counts = PLANS[level]
        whole = between_ends(columns)
        while True:
            # The ends keep all their branches, so that the narrowest place is somewhere between.
            network = thinned(whole, random, spare, spared=(*whole.entrances, *whole.goals))
            found = routes_and_doors(network)
            if len(found.doors) in counts and (level < 3 or _greedy(network) < len(found.doors)):
                return _instance(network, found)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _own(puzzle, random)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _own(puzzle, None)

    def difficulty(self, instance: Instance) -> int:
        return mazes.level_of(mazes.stored_network(instance).size, 12, 16)

    def meaning(self, instance: Instance, answer: object) -> object:
        routes, doors = _read(mazes.stored_network(instance), answer)
        return sorted(list(route.branches) for route in routes), doors

    def judge(self, instance: Instance, answer: object) -> Mark:
        network = mazes.stored_network(instance)
        routes, doors = _read(network, answer)
        taken = set[int]()
        for places, numbers in routes:
            for place, number in zip(places, numbers, strict=False):
                branch = network.branches[number]
                witness = {"lit_branches": [number], "wrong": list(branch[:2])}
                if number in taken:
                    said = _("The branch between the ringed nodes is on two routes.")
                    return wrong(notice("shared", said), witness, "shared-branch")
                if branch.one_way and branch.tail != place:
                    said = _("The branch between the ringed nodes is drawn against its arrow.")
                    return wrong(notice("arrow", said), witness)
            taken.update(numbers)
        if not routes or any(route.places[-1] not in network.goals for route in routes):
            raise Malformed("unfinished", _("Lead every route from the entrance to the goal."))
        if not doors:
            raise Malformed("no-doors", _("Now choose Doors, and lock enough to cut every route."))
        if leak := route_past(network, doors):
            said = _("The yellow route passes none of your doors: %(route)s.")
            message = notice("leak", said, route=mazes.spelled(network, leak.places))
            return wrong(message, {"routes": [leak._asdict()]}, "way-round")
        if len(doors) == len(routes):
            said = _(
                "Routes and doors: %(count)s of each. Every route needs a door of its own, so "
                "there can be no more routes, and no fewer doors."
            )
            return right(notice("right", said, count=len(doors)))
        said = _(
            "Routes: %(routes)s. Doors: %(doors)s. Both are sound, but they prove nothing until "
            "they are equal: find another route, or do with fewer doors."
        )
        is_lazy = len(doors) > len(self.solution(instance)["doors"]) and any(
            doors == _round(network, end) for end in (network.entrance, *network.goals)
        )
        message = notice("gap", said, routes=len(routes), doors=len(doors))
        return not_best(message, mistake="doors-at-an-end" if is_lazy else "")

    def replay(self, instance: Instance, answer: Any) -> Json:
        network = mazes.stored_network(instance)
        return {"shaded": marks_of(network, _read(network, answer)).shaded}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("How many routes fit?"))

    def prompt(self, instance: Instance) -> Message:
        said = _(
            "Draw the most routes that share no branch. Then lock as many doors, so that no "
            "route is left."
        )
        return notice("prompt", said)

    def hints(self, instance: Instance) -> list[Message]:
        network, doors = mazes.stored_network(instance), self.solution(instance)["doors"]
        tail, head = map(network.name, network.branches[doors[0]][:2])
        narrow = _("Routes may meet at a node. Look for the place where the maze is narrowest.")
        door = _("One door can stand between %(tail)s and %(head)s.")
        return [
            notice("narrow", narrow),
            notice("count", _("Routes needed, and doors too: %(count)s."), count=len(doors)),
            notice("door", door, tail=tail, head=head),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        network = mazes.stored_network(instance)
        if not answer:
            return draw(network)
        return draw(network, replace(marks_of(network, _read(network, answer)), shaded=()))

    def legend(self, instance: Instance) -> list[Message]:
        return [
            notice("legend", _("Routes may meet at a node. Mark a door by a cross on a branch."))
        ]

    def key(self, instance: Instance) -> Message:
        network = mazes.stored_network(instance)
        routes, doors = _read(network, self.solution(instance))
        return notice(
            "key",
            _("Routes: %(routes)s. Doors: %(doors)s."),
            routes="; ".join(mazes.spelled(network, route.places) for route in routes),
            doors=", ".join("–".join(map(network.name, network.branches[n][:2])) for n in doors),
        )

    def wrong_answers(self, instance: Instance) -> list[Any]:
        network, solution = mazes.stored_network(instance), self.solution(instance)
        routes, doors = solution["routes"], solution["doors"]
        tries = [
            {"routes": [*routes, routes[0]], "doors": doors},
            {"routes": routes, "doors": [*doors[1:], routes[-1][0]]},
            {"routes": routes, "doors": _round(network, network.entrance)},
        ]
        return [answer for answer in tries if self.check(instance, answer).verdict != "right"]


def _round(network: Network, place: Place) -> list[int]:
    return [number for number, branch in enumerate(network.branches) if place in branch[:2]]


def _greedy(network: Network) -> int:
    """How many routes come of always taking a shortest one that is left."""
    taken, count = list[int](), 0
    while route := route_past(network, taken):
        taken, count = [*taken, *route.branches], count + 1
    return count


def _own(puzzle: Maze, random: Random | None) -> Instance:
    network = mazes.uncoloured(mazes.own_network(puzzle, random, MAX_NODES, MAX_BRANCHES))
    found = routes_and_doors(network)
    if not found.routes:
        raise unfit(mazes.NO_ROUTE)
    return _instance(network, found)


def _instance(network: Network, found: Doors) -> Instance:
    routes = [route.branches for route in found.routes]
    return mazes.instance_of(network, {"routes": routes, "doors": found.doors})


def _read(network: Network, answer: object) -> Doors:
    given = as_dict(answer)
    walks = filter(None, map(as_list, as_list(given.get("routes", []))))
    routes = [mazes.read_route(network, network.entrance, walk) for walk in walks]
    doors = {as_index(n, range(len(network.branches))) for n in as_list(given.get("doors", []))}
    if not routes and not doors:
        raise unanswered()
    return Doors(routes, sorted(doors))
