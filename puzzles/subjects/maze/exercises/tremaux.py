"""Trémaux's rules in the fog. The map stays on the server, and the pupil sees one junction.

An answer lists the ways taken, each by its position round its junction, clockwise from north.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_index, as_list, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, right, wrong
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.drawing import Marks, Path, draw
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.junctions import junctions_of
from puzzles.subjects.maze.engine.model import Maze, Network, Place
from puzzles.subjects.maze.engine.skeleton import End, node_at
from puzzles.subjects.maze.exercises.mazes import (
    level_of,
    own_network,
    random_network,
    spelled,
    stored_network,
    uncoloured,
)

# By level: the rows, the columns and the branches.
PLANS = {1: (2, 3, 7), 2: (3, 3, 10), 3: (3, 4, 14)}
MAX_NODES, MAX_BRANCHES, MAX_WAYS = 20, 28, 8
MAX_STEPS = 400
CROWDED = 1 / 12
"""Ways that are closer than this, in turns, are spread out so that each can be tapped."""
BROKEN = {
    "third-time": _("At step %(step)s you took a branch that already had two marks."),
    "no-turning-back": _(
        "At step %(step)s you had come by a new branch to an old node, and had to go back."
    ),
    "left-too-soon": _("At step %(step)s you took a marked branch while an unmarked one was left."),
}


@dataclass
class ChalkWalk:
    """A walk, with the marks that it leaves."""

    network: Network
    ends: list[End] = field(default_factory=list)
    marks: Counter[int] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        self.junctions = junctions_of(self.network)
        self.places: list[Place] = [self.network.entrance]

    @property
    def ways(self) -> list[End]:
        return self.junctions.round(self.places[-1])

    @property
    def is_over(self) -> bool:
        is_home = self.places[-1] == self.network.entrance
        return is_home and all(self.marks[end >> 1] >= 2 for end in self.ways)

    def take(self, end: End) -> None:
        self.ends.append(end)
        self.marks[end >> 1] += 1
        self.places.append(node_at(self.network, end ^ 1))

    def broken_by(self, end: End) -> str:
        """The rule that this step would break, if any."""
        if self.marks[end >> 1] >= 2:
            return "third-time"
        came_by_new = bool(self.ends) and self.marks[self.ends[-1] >> 1] == 1
        if came_by_new and self.places[-1] in self.places[:-1]:
            return "" if end >> 1 == self.ends[-1] >> 1 else "no-turning-back"
        has_unmarked = any(not self.marks[way >> 1] for way in self.ways)
        return "left-too-soon" if self.marks[end >> 1] and has_unmarked else ""

    def junction(self) -> Json:
        """All that can be seen from here."""
        ways = self.ways
        bearings = [self.junctions.bearing(end) for end in ways]
        if any(
            (b - a) % 1 < CROWDED for a, b in pairwise([*bearings, bearings[0]]) if len(ways) > 1
        ):
            bearings = [(bearings[0] + way / len(ways)) % 1 for way in range(len(ways))]
        return {
            "ways": [
                {"bearing": round(bearing, 3), "marks": self.marks[end >> 1]}
                for end, bearing in zip(ways, bearings, strict=True)
            ],
            "came_by": ways.index(self.ends[-1] ^ 1) if self.ends else None,
            "is_entrance": self.places[-1] == self.network.entrance,
            "is_over": self.is_over,
        }


class Tremaux(ExerciseType):
    name = "maze.tremaux"
    hides_picture = True
    title = _("Trémaux in the fog")
    summary = _(
        "You see one junction and your own chalk marks. Search the whole maze, and come back."
    )
    widget = "maze/exercises/fog"
    version = 2
    resists_lab = True
    mistakes = {
        "no-turning-back": _("No turning back at an old node"),
        "left-too-soon": _("A junction left with a branch unmarked"),
        "third-time": _("A branch walked a third time"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        network = random_network(random, *PLANS[level], diagonals=level == 1)
        return _instance(replace(network, entrances=(random.randrange(network.size),)), random)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _instance(walkable(own_network(puzzle, random, MAX_NODES, MAX_BRANCHES)), random)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _instance(walkable(own_network(puzzle, None, MAX_NODES, MAX_BRANCHES)), Random(0))

    def difficulty(self, instance: Instance) -> int:
        return level_of(len(self.solution(instance)) // 2, 7, 12)

    def view(self, instance: Instance, answer: object) -> Json:
        return _walked(instance, [] if answer is None else as_list(answer)).junction()

    def judge(self, instance: Instance, answer: object) -> Mark:
        whole = _walked(instance, as_list(answer))
        if not whole.ends:
            raise unanswered()
        walk = ChalkWalk(whole.network)
        for step, end in enumerate(whole.ends, 1):
            if rule := walk.broken_by(end):
                witness = {
                    "junction": walk.junction(),
                    "taken": walk.ways.index(end),
                    "steps": step - 1,
                }
                return wrong(notice(rule, BROKEN[rule], step=step), witness, rule)
            walk.take(end)
        if not walk.is_over:
            raise Malformed("unfinished", _("So far so good, but the walk is not over."))
        said = _(
            "With chalk and no map you walked every branch once each way, %(steps)s steps in all, "
            "so no goal could have hidden."
        )
        return right(notice("searched", said, steps=len(walk.ends)))

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The fog lifts."""
        walk = _walked(instance, answer)
        way = {"places": walk.places, "branches": [end >> 1 for end in walk.ends]}
        return {"maze": for_editor(replace(walk.network, goals=())), "way": way}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Search the maze in the fog"))

    def prompt(self, instance: Instance) -> Message:
        return notice(
            "prompt", _("Search the whole maze by Trémaux's rules, and end at the entrance.")
        )

    def hints(self, instance: Instance) -> list[Message]:
        return [
            notice(
                "back", _("If a new branch brings you to a node that already has marks, go back.")
            ),
            notice(
                "order", _("Otherwise take an unmarked branch, or else the one with a single mark.")
            ),
            notice("end", _("You have finished when every way from the entrance has two marks.")),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        walk = _walked(instance, answer or [])
        chalk = Path(walk.places, [end >> 1 for end in walk.ends])
        return draw(walk.network, Marks(chalk=chalk, walker=walk.network.entrance, ends=False))

    def key(self, instance: Instance) -> Message:
        walk = _walked(instance, self.solution(instance))
        return notice("key", _("One right walk: %(walk)s"), walk=spelled(walk.network, walk.places))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        """The solution up to the first chance to break each rule, and then that step."""
        solution, walk = self.solution(instance), ChalkWalk(stored_network(instance))
        found: dict[str, list[int]] = {}
        for step in range(len(solution) + 1):
            for way, end in enumerate(walk.ways):
                found.setdefault(walk.broken_by(end), [*solution[:step], way])
            if step < len(solution):
                walk.take(walk.ways[solution[step]])
        return [found[rule] for rule in self.mistakes if rule in found]


def walkable(network: Network) -> Network:
    """An author's network, if it can be walked in the fog."""
    if any(branch.one_way for branch in network.branches):
        raise unfit(_("A walker with chalk must be free to go back. Make every branch two-way."))
    degrees = Counter(place for branch in network.branches for place in branch[:2])
    if not degrees[network.entrance]:
        raise unfit(_("No branch leaves the entrance. Join it to another node."))
    if max(degrees.values()) > MAX_WAYS:
        raise unfit(_("A junction has too many ways. Leave it %(most)s at most."), most=MAX_WAYS)
    return uncoloured(network)


def _instance(network: Network, random: Random) -> Instance:
    walk, solution = ChalkWalk(network), []
    while not walk.is_over:
        solution.append(
            random.choice([i for i, end in enumerate(walk.ways) if not walk.broken_by(end)])
        )
        walk.take(walk.ways[solution[-1]])
    return {"public": {}, "private": {"source": formats.write(network), "solution": solution}}


def _walked(instance: Instance, ways: list[Any]) -> ChalkWalk:
    if len(ways) > MAX_STEPS:
        raise Malformed("lost", _("You have wandered too long. Start again."))
    walk = ChalkWalk(stored_network(instance))
    for way in ways:
        walk.take(walk.ways[as_index(way, range(len(walk.ways)))])
    return walk
