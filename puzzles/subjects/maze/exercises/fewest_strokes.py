"""Cover a network in the fewest strokes. A stroke is its first node, followed by its branches."""

from collections import Counter
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_index, as_list, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, Record, not_best, right, wrong
from puzzles.subjects.maze.engine.drawing import Marks, draw
from puzzles.subjects.maze.engine.euler import cover, fewest_trails, odd_nodes
from puzzles.subjects.maze.engine.model import Maze, Network
from puzzles.subjects.maze.engine.reference import Route
from puzzles.subjects.maze.exercises import mazes

# By level: the columns; the branches; the arrows; and the strokes that it takes.
PLANS = {1: (3, (11, 12), 0, 1), 2: (3, (13, 14), 0, 2), 3: (4, (18,), 4, 3)}
ROWS = 3
MAX_NODES, MAX_BRANCHES = 26, 40


class FewestStrokes(ExerciseType):
    name = "maze.fewest-strokes"
    title = _("Cover it in the fewest strokes")
    summary = _("Draw every branch exactly once, and lift the pen as seldom as you can.")
    widget = "maze/exercises/strokes"
    version = 2
    mistakes = {
        "even-start": _("A stroke begun or ended at an even node"),
        "repeated": _("A branch drawn twice"),
        "against-the-arrow": _("An arrow ignored"),
    }
    record = Record(_("Strokes"))

    def invent(self, random: Random, level: int) -> Instance:
        columns, sizes, arrows, strokes = PLANS[level]
        branches = random.choice(sizes)
        while True:
            network = mazes.random_network(random, ROWS, columns, branches, diagonals=True)
            network = mazes.with_arrows(network, random, arrows)
            degrees = Counter(place for branch in network.branches for place in branch[:2])
            # A dead end would give away where a stroke begins.
            is_fair = min(degrees.values()) > 1 and len(odd_nodes(network)) == 2 * strokes
            if is_fair and len(fewest_trails(network)) == strokes:
                return _instance(network)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _own(puzzle, random)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _own(puzzle, None)

    def difficulty(self, instance: Instance) -> int:
        return mazes.level_of(len(mazes.stored_network(instance).branches), 12, 15)

    def meaning(self, instance: Instance, answer: object) -> object:
        network = mazes.stored_network(instance)
        return sorted(_undirected(network, stroke) for stroke in _read(network, answer))

    def judge(self, instance: Instance, answer: object) -> Mark:
        network = mazes.stored_network(instance)
        strokes, drawn = _read(network, answer), set[int]()
        for places, numbers in strokes:
            for place, number in zip(places, numbers, strict=False):
                branch = network.branches[number]
                witness = {"lit_branches": [number], "wrong": list(branch[:2])}
                if number in drawn:
                    said = _("The branch between the ringed nodes is drawn twice.")
                    return wrong(notice("twice", said), witness, "repeated")
                if branch.one_way and branch.tail != place:
                    said = _("The branch between the ringed nodes is drawn against its arrow.")
                    return wrong(notice("arrow", said), witness, "against-the-arrow")
                drawn.add(number)
        if missed := [number for number in range(len(network.branches)) if number not in drawn]:
            witness = {"lit_branches": missed[:1], "wrong": list(network.branches[missed[0]][:2])}
            return wrong(
                notice("missed", _("A branch between the ringed nodes is not drawn.")), witness
            )
        if len(strokes) == len(self.solution(instance)):
            return right(_reason(network, len(strokes)), score=len(strokes))
        stops = Counter(
            place for stroke in strokes for place in (stroke.places[0], stroke.places[-1])
        )
        odd = odd_nodes(network)
        even = [place for place in stops if place not in odd]
        if even and odd and not any(branch.one_way for branch in network.branches):
            said = _("Every branch is drawn, but fewer strokes will do. The ringed node is even.")
            return not_best(
                notice("even", said), {"wrong": even[:1]}, "even-start", score=len(strokes)
            )
        said = _("Every branch is drawn, but fewer strokes will do.")
        return not_best(notice("many", said), score=len(strokes))

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Use the fewest strokes"))

    def prompt(self, instance: Instance) -> Message:
        if any(branch.one_way for branch in mazes.stored_network(instance).branches):
            return notice(
                "prompt",
                _("Draw every branch once, following the arrows, in as few strokes as you can."),
            )
        return notice("prompt", _("Draw every branch once, in as few strokes as you can."))

    def hints(self, instance: Instance) -> list[Message]:
        network, solution = mazes.stored_network(instance), self.solution(instance)
        return [
            notice(
                "odd",
                _("Count the branches at each node. A stroke must begin or end at every odd one."),
            ),
            notice("strokes", _("Strokes needed: %(count)s."), count=len(solution)),
            notice(
                "start", _("One of them can begin at %(node)s."), node=network.name(solution[0][0])
            ),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        network = mazes.stored_network(instance)
        return draw(network, Marks(trails=_read(network, answer) if answer else [], ends=False))

    def key(self, instance: Instance) -> Message:
        network = mazes.stored_network(instance)
        strokes = (
            mazes.spelled(network, s.places) for s in _read(network, self.solution(instance))
        )
        return notice("key", _("The strokes: %(strokes)s"), strokes="; ".join(strokes))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        network, solution = mazes.stored_network(instance), self.solution(instance)
        (places, numbers), *_others = _read(network, solution)
        splits = [
            [[places[0], *numbers[:at]], [places[at], *numbers[at:]], *solution[1:]]
            for at in range(1, min(4, len(numbers)))
        ]
        blind = _written(cover([branch._replace(one_way=False) for branch in network.branches]))
        tries = [*splits, [*solution, solution[0][:2]], blind, [solution[0][:2]]]
        return [answer for answer in tries if self.check(instance, answer).verdict != "right"]


def _reason(network: Network, strokes: int) -> Message:
    odd = len(odd_nodes(network))
    if odd == 2 * strokes:
        said = _(
            "Every odd node must be an end of a stroke, and a stroke has two ends: with %(odd)s "
            "odd nodes, %(strokes)s is the fewest."
        )
    elif strokes == 1:
        said = _(
            "No node is odd, so the pen can leave wherever it arrives: one stroke draws all "
            "%(branches)s branches, and ends where it began."
        )
    elif any(branch.one_way for branch in network.branches):
        said = _(
            "A stroke must begin wherever more branches lead out than in, and in every separate "
            "piece: with these arrows %(strokes)s is the fewest."
        )
    else:
        said = _(
            "Each separate piece needs a stroke for every two odd nodes, and at least one: "
            "%(strokes)s is the fewest."
        )
    return notice("right", said, odd=odd, strokes=strokes, branches=len(network.branches))


def _own(puzzle: Maze, random: Random | None) -> Instance:
    network = mazes.uncoloured(mazes.own_network(puzzle, random, MAX_NODES, MAX_BRANCHES))
    if len(network.branches) < 2:
        raise unfit(_("One branch is too easy to draw. Add some more."))
    return _instance(network)


def _instance(network: Network) -> Instance:
    return mazes.instance_of(network, _written(fewest_trails(network)))


def _written(strokes: list[Route]) -> list[list[int]]:
    return [[stroke.places[0], *stroke.branches] for stroke in strokes]


def _undirected(network: Network, stroke: Route) -> tuple[list[int], list[int]]:
    """A stroke is the same from either end, unless it has an arrow on it."""
    places, numbers = list(stroke.places), list(stroke.branches)
    if any(network.branches[number].one_way for number in numbers):
        return places, numbers
    return min((places, numbers), (places[::-1], numbers[::-1]))


def _read(network: Network, answer: object) -> list[Route]:
    """A pen that was put down and never moved has drawn no stroke."""
    strokes = []
    for stroke in filter(None, map(as_list, as_list(answer))):
        route = mazes.read_route(network, as_index(stroke[0], range(network.size)), stroke[1:])
        strokes += [route] if route.branches else []
    if not strokes:
        raise unanswered()
    return strokes
