"""A round trip through every node, or k nodes that leave more than k pieces.

An answer is `{"trip": [node, ...]}`, which may end with its first node, or `{"removed": [...]}`.
"""

from itertools import combinations, pairwise
from random import Random
from typing import Any

from puzzles.engines import tours
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_index, as_list, as_side, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, right, wrong
from puzzles.subjects.maze.engine import round_trips
from puzzles.subjects.maze.engine.drawing import draw
from puzzles.subjects.maze.engine.generators.honeycombs import honeycomb, thinned
from puzzles.subjects.maze.engine.model import Maze, Network, Place
from puzzles.subjects.maze.engine.round_trips import Finding, neighbours_of, pieces_without
from puzzles.subjects.maze.exercises import mazes

# By level: the shapes; the branches taken away; the fewest nodes that a proof may remove, and most.
PLANS = {
    1: (((3, 4, 3), (4, 3, 4), (2, 3, 2, 3)), (3, 5), (1, 2)),
    2: (((4, 5, 4), (3, 4, 3, 4)), (6, 8), (2, 3)),
    3: (((4, 5, 4, 5), (5, 4, 5, 4)), (11, 13), (3, 6)),
}
MAX_NODES, MAX_BRANCHES = 26, 60
QUICK_TRIES = 150


class VisitEveryNode(ExerciseType):
    name = "maze.visit-every-node"
    title = _("Visit every node")
    summary = _("Make a round trip through every node once, or prove that there is none.")
    widget = "maze/exercises/trip"
    mistakes = {
        "node-twice": _("A node visited twice"),
        "node-missed": _("A node left out"),
        "not-closed": _("A trip that cannot come home"),
        "as-many": _("As many pieces as nodes taken for a proof"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        shapes, spare, (fewest, most) = PLANS[level]
        has_trip, whole = random.random() < 0.5, honeycomb(random.choice(shapes))
        count = random.randint(*spare)
        while True:
            network = thinned(whole, random, count)
            found = round_trips.settle(network, QUICK_TRIES)
            if has_trip and found.trip:
                return _instance(network, found)
            if not has_trip and found.removed and fewest <= len(found.removed) <= most:
                graph = neighbours_of(network)
                smaller = (chosen for k in range(fewest) for chosen in combinations(graph, k))
                if not any(tours.is_splitting(graph, chosen) for chosen in smaller):
                    return _instance(network, found)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _own(puzzle, random)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _own(puzzle, None)

    def difficulty(self, instance: Instance) -> int:
        return mazes.level_of(mazes.stored_network(instance).size, 11, 15)

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(mazes.stored_network(instance), answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        network = mazes.stored_network(instance)
        side, places = _read(network, answer)
        return (_judge_trip if side == "trip" else _judge_proof)(network, places)

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Is there a round trip?"))

    def prompt(self, instance: Instance) -> Message:
        said = _(
            "Visit every node once and come home, or remove nodes so that more pieces remain "
            "than you removed."
        )
        return notice("prompt", said)

    def hints(self, instance: Instance) -> list[Message]:
        network = mazes.stored_network(instance)
        side, places = _read(network, self.solution(instance))
        if side == "trip":
            opening = mazes.spelled(network, places[: len(places) // 3 + 1])
            last = notice("opening", _("There is a trip. It can begin %(route)s."), route=opening)
        else:
            said = _("There is no trip. Remove %(node)s first. Nodes to remove in all: %(count)s.")
            last = notice("first", said, node=network.name(places[0]), count=len(places))
        return [
            notice("two", _("If a node has only two branches, a round trip must use both.")),
            notice("hubs", _("Stuck? Try removing the nodes at which many such branches meet.")),
            last,
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        network = mazes.stored_network(instance)
        side, places = _read(network, answer) if answer else ("trip", [])
        found = Finding(trip=places) if side == "trip" else Finding(removed=places)
        return draw(network, round_trips.marks_of(network, found))

    def key(self, instance: Instance) -> Message:
        network = mazes.stored_network(instance)
        side, places = _read(network, self.solution(instance))
        if side == "trip":
            return notice("key", _("The trip: %(route)s"), route=mazes.spelled(network, places))
        return notice(
            "key",
            _("There is no trip. Remove %(nodes)s. Pieces left: %(pieces)s."),
            nodes=", ".join(map(network.name, places)),
            pieces=len(pieces_without(network, places)),
        )

    def wrong_answers(self, instance: Instance) -> list[Any]:
        network = mazes.stored_network(instance)
        graph, trips = neighbours_of(network), []
        for first in graph:
            walk = [first]
            while fresh := graph[walk[-1]].difference(walk):
                walk.append(min(fresh, key=lambda n: (len(graph[n].difference(walk)), n)))
            trips += [walk, [*walk, first], [*walk, walk[-2]]]
        pairs = combinations(graph, 2)
        even = [list(pair) for pair in pairs if len(tours.pieces(graph, pair)) == 2]
        tries: list[Json] = [{"removed": nodes} for nodes in (*even[:1], list(graph))]
        found = {}
        for answer in (*tries, *({"trip": trip} for trip in trips)):
            if (mark := self.check(instance, answer)).verdict == "wrong":
                found[mark.message.code, mark.mistake] = answer
        return list(found.values())


def _judge_trip(network: Network, places: list[Place]) -> Mark:
    graph = neighbours_of(network)
    for step, (here, there) in enumerate(pairwise(places), 1):
        if there not in graph[here]:
            said = _("No branch joins the ringed nodes.")
            return wrong(notice("jump", said), {"wrong": [here, there]})
        if there in places[:step] and (there, step) != (places[0], len(places) - 1):
            said = _("You come to %(node)s twice.")
            message = notice("twice", said, node=network.name(there))
            return wrong(message, {"wrong": [there]}, "node-twice")
    is_closed = len(places) > 1 and places[0] == places[-1]
    if missed := [place for place in graph if place not in places]:
        if not is_closed:
            raise Malformed("unfinished", _("So far so good, but the trip is not over."))
        said = _("You are home, but have not been to the ringed nodes.")
        return wrong(notice("missed", said), {"wrong": missed}, "node-missed")
    if not is_closed and places[0] not in graph[places[-1]]:
        said = _("You have been everywhere, but no branch leads home from the last node.")
        return wrong(notice("open", said), {"wrong": [places[0], places[-1]]}, "not-closed")
    said = _("Every node once, %(count)s in all, and home again: this is a Hamilton cycle.")
    return right(notice("trip", said, count=network.size))


def _judge_proof(network: Network, removed: list[Place]) -> Mark:
    pieces = pieces_without(network, removed)
    counts = {"removed": len(removed), "pieces": len(pieces)}
    if len(pieces) > len(removed):
        said = _(
            "Pieces: %(pieces)s. Nodes removed: %(removed)s. A round trip needs a fresh removed "
            "node to leave each piece, and there are too few."
        )
        return right(notice("split", said, line=None, **counts))
    said = _(
        "Pieces: %(pieces)s. Nodes removed: %(removed)s. A trip might still pass from piece to "
        "piece through them. You need more pieces than nodes."
    )
    mistake = "as-many" if len(pieces) == len(removed) > 1 else ""
    return wrong(notice("whole", said, line=None, **counts), {"wrong": removed}, mistake)


def _own(puzzle: Maze, random: Random | None) -> Instance:
    network = mazes.uncoloured(mazes.own_network(puzzle, random, MAX_NODES, MAX_BRANCHES))
    if any(branch.one_way for branch in network.branches):
        raise unfit(_("This question has no arrows. Make every branch two-way."))
    found = round_trips.settle(network)
    if found.removed == []:
        raise unfit(_("The network is in separate pieces already. Join them."))
    if not (found.trip or found.removed):
        raise unfit(_("Neither a round trip nor nodes to remove were found. Change a branch."))
    return _instance(network, found)


def _instance(network: Network, found: Finding) -> Instance:
    solution = {"trip": found.trip} if found.trip else {"removed": found.removed}
    return mazes.instance_of(network, solution)


def _read(network: Network, answer: object) -> tuple[str, list[Place]]:
    side, work = as_side(answer, "trip", "removed")
    if not (places := [as_index(place, range(network.size)) for place in as_list(work)]):
        raise unanswered()
    return side, places if side == "trip" else sorted(set(places))
