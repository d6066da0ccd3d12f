"""Ore's problem: lost in the fog, find the exit by widening rounds. Answers are as Trémaux's."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_index, as_list, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, right, wrong
from puzzles.subjects.maze.engine import formats, reference
from puzzles.subjects.maze.engine.drawing import Marks, draw
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.generators.honeycombs import honeycomb, thinned
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import Maze, Network, Place
from puzzles.subjects.maze.engine.skeleton import End, node_at
from puzzles.subjects.maze.engine.walkers import explore
from puzzles.subjects.maze.exercises import mazes
from puzzles.subjects.maze.exercises.tremaux import (
    MAX_BRANCHES,
    MAX_NODES,
    MAX_STEPS,
    ChalkWalk,
    walkable,
)

# By level: the rows, the branches taken away, the exit's distance, and the steps of Ore's walk.
PLANS = {
    1: ((3, 4, 3), 7, 2, range(8, 17)),
    2: ((4, 5, 4), 11, 3, range(18, 33)),
    3: ((4, 5, 4, 5), 18, 4, range(34, 53)),
}
LONGEST = 150
BROKEN = {
    "too-deep": _("At step %(step)s you went deeper, while a nearer branch was still untried."),
    "no-turning-back": _(
        "At step %(step)s you had come by a new branch to an old node, and had to go back."
    ),
    "closed-branch": _("At step %(step)s you took a branch that was closed with a cross."),
}


@dataclass
class RoundsWalk(ChalkWalk):
    """A walk under Ore's rules, which leave the order within a round free."""

    closed: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        super().__post_init__()
        self.depths: dict[Place, int] = {self.network.entrance: 0}
        self.homeward: dict[Place, End] = {}
        self.retreat: End | None = None
        """The way back, when a new branch has just led to an old node."""

    @property
    def is_over(self) -> bool:
        return self.places[-1] in self.network.goals

    @property
    def round(self) -> int:
        """One more than the depth of the nearest node that has an untried branch."""
        untried = (
            depth
            for place, depth in self.depths.items()
            if not all(self.marks[end >> 1] for end in self.junctions.round(place))
        )
        return 1 + min(untried, default=max(self.depths.values()))

    def take(self, end: End) -> None:
        here, there = self.places[-1], node_at(self.network, end ^ 1)
        is_spent = all(way == end or way >> 1 in self.closed for way in self.ways)
        is_retreat = self.retreat is not None and end >> 1 == self.retreat >> 1
        if is_retreat or (end == self.homeward.get(here) and is_spent):
            self.closed.add(end >> 1)
        self.retreat = end ^ 1 if there in self.depths and not self.marks[end >> 1] else None
        if there not in self.depths:
            self.depths[there], self.homeward[there] = self.depths[here] + 1, end ^ 1
        super().take(end)

    def broken_by(self, end: End) -> str:
        if self.retreat is not None:
            return "" if end >> 1 == self.retreat >> 1 else "no-turning-back"
        if end >> 1 in self.closed:
            return "closed-branch"
        is_early = not self.marks[end >> 1] and self.depths[self.places[-1]] >= self.round
        return "too-deep" if is_early else ""

    def junction(self) -> Json:
        seen = super().junction()
        for way, end in zip(seen["ways"], self.ways, strict=True):
            way["is_closed"] = end >> 1 in self.closed
        depth, is_old = self.depths[self.places[-1]], self.retreat is not None
        return seen | {"depth": depth, "round": self.round, "is_old": is_old}


class LostInside(ExerciseType):
    name = "maze.lost-inside"
    hides_picture = True
    title = _("Lost inside")
    summary = _("The exit is near, but where? Search in the fog, one branch farther each round.")
    widget = "maze/exercises/rounds"
    resists_lab = True
    mistakes = {
        "too-deep": _("Going deeper before the round is over"),
        "no-turning-back": _("No turning back at an old node"),
        "closed-branch": _("A closed branch walked again"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        rows, spare, depth, steps = PLANS[level]
        while True:
            network = thinned(honeycomb(rows), random, spare)
            # Thinning leaves no dead ends, and these make a few.
            kept = sorted(random.sample(network.branches, len(network.branches) - level))
            network = replace(
                network, branches=tuple(kept), entrances=(random.randrange(network.size),)
            )
            far = reference.distances(graph_of(network))
            exits = [place for place in far if far[place] == depth]
            if len(far) == network.size and exits:
                instance = _instance(replace(network, goals=(random.choice(exits),)))
                if len(self.solution(instance)) in steps:
                    return instance

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _own(puzzle, random)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _own(puzzle, None)

    def difficulty(self, instance: Instance) -> int:
        return mazes.level_of(len(self.solution(instance)), 17, 33)

    def view(self, instance: Instance, answer: object) -> Json:
        return _walked(instance, [] if answer is None else as_list(answer))[0].junction()

    def judge(self, instance: Instance, answer: object) -> Mark:
        walk, fault = _walked(instance, as_list(answer))
        if fault:
            return fault
        if not walk.ends:
            raise unanswered()
        if not walk.is_over:
            raise Malformed("unfinished", _("So far so good, but you have not found the exit."))
        said = _(
            "You found the exit in round %(round)s. The earlier rounds searched everything "
            "nearer, so no way out is shorter."
        )
        return right(notice("out", said, round=walk.depths[walk.places[-1]]))

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The fog lifts."""
        walk = _walked(instance, answer)[0]
        way = {"places": walk.places, "branches": [end >> 1 for end in walk.ends]}
        return {"maze": for_editor(walk.network), "way": way}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Find the exit, round by round"))

    def prompt(self, instance: Instance) -> Message:
        said = _("Search everything one branch from home, then two, then three, until you are out.")
        return notice("prompt", said)

    def hints(self, instance: Instance) -> list[Message]:
        far = _("If your node's number has reached the round's, turn back.")
        home = _("The way home is the one with an odd number of marks.")
        walk = _walked(instance, self.solution(instance))[0]
        last = _("You will find the exit in round %(round)s.")
        return [
            notice("far", far),
            notice("home", home),
            notice("round", last, round=walk.depths[walk.places[-1]]),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        walk = _walked(instance, answer or [])[0]
        labels = {place: str(depth) for place, depth in walk.depths.items() if depth}
        return draw(walk.network, Marks(labels=labels, closed=sorted(walk.closed)))

    def legend(self, instance: Instance) -> list[Message]:
        said = _("Write your walk, and beside each node the round in which you first come to it.")
        return [notice("rounds", said)]

    def key(self, instance: Instance) -> Message:
        walk = _walked(instance, self.solution(instance))[0]
        spelled = mazes.spelled(walk.network, walk.places)
        return notice("key", _("One right walk: %(walk)s"), walk=spelled)

    def wrong_answers(self, instance: Instance) -> list[Any]:
        """The solution up to the first chance to break each rule, and then that step."""
        solution, walk = self.solution(instance), RoundsWalk(mazes.stored_network(instance))
        found: dict[str, list[int]] = {}
        for step, taken in enumerate(solution):
            for way, end in enumerate(walk.ways):
                found.setdefault(walk.broken_by(end), [*solution[:step], way])
            walk.take(walk.ways[taken])
        return [found[rule] for rule in self.mistakes if rule in found]


def _own(puzzle: Maze, random: Random | None) -> Instance:
    network = walkable(mazes.own_network(puzzle, random, MAX_NODES, MAX_BRANCHES))
    moves = reference.count_shortest(graph_of(network))[0]
    if moves is None:
        raise unfit(mazes.NO_ROUTE)
    if moves < 2:
        raise unfit(_("The route must have two moves or more. Move the goal farther away."))
    instance = _instance(network)
    if len(instance["private"]["solution"]) > LONGEST:
        raise unfit(_("The search would be too long. Move the goal nearer to the entrance."))
    return instance


def _instance(network: Network) -> Instance:
    walk, solution = RoundsWalk(network), []
    for end in explore(network, "ore").ends:
        solution.append(walk.ways.index(end))
        walk.take(end)
    return {"public": {}, "private": {"source": formats.write(network), "solution": solution}}


def _walked(instance: Instance, ways: list[Any]) -> tuple[RoundsWalk, Mark | None]:
    """As far as the exit, with the first rule that was broken on the way."""
    if len(ways) > MAX_STEPS:
        raise Malformed("lost", _("You have wandered too long. Start again."))
    walk, fault = RoundsWalk(mazes.stored_network(instance)), None
    for step, way in enumerate(ways, 1):
        if walk.is_over:
            break
        end = walk.ways[as_index(way, range(len(walk.ways)))]
        if not fault and (rule := walk.broken_by(end)):
            witness = {"junction": walk.junction(), "taken": way, "steps": step - 1}
            fault = wrong(notice(rule, BROKEN[rule], step=step), witness, rule)
        walk.take(end)
    return walk, fault
