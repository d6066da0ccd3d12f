"""Turn a maze into its network."""

import math
from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random
from string import ascii_uppercase
from typing import Any

import numpy as np

from puzzles.engines import svg
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_list, as_name, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.drawing import Marks, draw
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.model import Branch, Grid, Maze, Network, Node
from puzzles.subjects.maze.engine.skeleton import skeleton
from puzzles.subjects.maze.exercises.mazes import (
    level_of,
    own_grid,
    random_grid,
    stored_grid,
    turned,
)
from puzzles.subjects.maze.exercises.slots import Pair, arranged

# By level: the side, the share of dead ends opened, the nodes, and the branches less the nodes.
PLANS = {1: (4, 0, (6, 7), -1), 2: (5, 40, (8,), 0), 3: (6, 60, (10,), 2)}
MAX_OWN, MAX_NODES = 9, 14


class DrawNetwork(ExerciseType):
    name = "maze.draw-network"
    title = _("Turn a maze into its network")
    summary = _("Forget the twists and turns, and keep only what is joined to what.")
    widget = "maze/exercises/network"
    version = 3
    mistakes = {
        "through-a-node": _("A branch drawn through another node"),
        "through-a-wall": _("Nodes joined through a wall"),
        "parallel-merged": _("Parallel branches drawn as one"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        side, loops, sizes, surplus = PLANS[level]
        while True:
            grid = random_grid(random, side, loops)
            forks_and_ends = int((np.bitwise_count(grid.exits) != 2).sum())
            if not min(sizes) - 2 <= forks_and_ends <= max(sizes):
                continue
            grid = turned(grid, random)
            pairs = _pairs(grid)
            if (
                (nodes := skeleton(grid).network.size) in sizes
                and pairs.total() == nodes + surplus
                and all(a != b for a, b in pairs)
                and max(pairs.values()) == (2 if level == 3 else 1)
            ):
                return _instance(grid)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _own(own_grid(puzzle, random, MAX_OWN))

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _own(own_grid(puzzle, None, MAX_OWN))

    def difficulty(self, instance: Instance) -> int:
        return level_of(len(self.solution(instance)), 6, 9)

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(answer, len(skeleton(stored_grid(instance)).places))

    def judge(self, instance: Instance, answer: object) -> Mark:
        grid = stored_grid(instance)
        shrunk, wanted = skeleton(grid), _pairs(grid)
        drawn = _read(answer, len(shrunk.places))
        if drawn == wanted:
            said = _(
                "Bends and lengths do not matter, only what is joined to what: this whole maze is "
                "just %(nodes)s nodes and %(branches)s branches."
            )
            return right(notice("right", said, nodes=len(shrunk.places), branches=wanted.total()))
        pair = min(drawn - wanted or wanted - drawn)
        ends = [shrunk.places[node] for node in pair]
        a, b = (ascii_uppercase[node] for node in pair)
        witness: dict[str, Any] = {"pair": list(pair), "wrong": ends}
        if drawn[pair] < wanted[pair]:
            corridors = [way for way in shrunk.corridors if {way[0], way[-1]} == set(ends)]
            witness["routes"] = [{"places": list(way)} for way in corridors]
            if drawn[pair]:
                said = _("More than one corridor joins %(a)s and %(b)s, and each is a branch.")
                return wrong(notice("parallel", said, a=a, b=b), witness, "parallel-merged")
            return wrong(
                notice("missing", _("A corridor joins %(a)s and %(b)s."), a=a, b=b), witness
            )
        if wanted[pair]:
            return wrong(
                notice("twice", _("Fewer corridors join %(a)s and %(b)s."), a=a, b=b), witness
            )
        if _are_side_by_side(grid, *ends):
            said = _("%(a)s and %(b)s are side by side, but a wall stands between them.")
            return wrong(notice("wall", said, a=a, b=b), witness, "through-a-wall")
        said = _("No corridor leads from %(a)s to %(b)s without meeting another node.")
        return wrong(
            notice("extra", said, a=a, b=b),
            witness,
            "through-a-node" if pair in _leaps(wanted) else "",
        )

    def replay(self, instance: Instance, answer: Any) -> Json:
        return {"corridors": [list(way) for way in skeleton(stored_grid(instance)).corridors]}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Draw the maze as a network"))

    def prompt(self, instance: Instance) -> Message:
        return notice(
            "prompt", _("Draw the maze's network: join two letters for each corridor between them.")
        )

    def hints(self, instance: Instance) -> list[Message]:
        pairs = _pairs(stored_grid(instance))
        busiest = Counter(node for pair in pairs.elements() for node in pair).most_common(1)[0][0]
        others = sorted(
            ascii_uppercase[sum(pair) - busiest] for pair in pairs.elements() if busiest in pair
        )
        return [
            notice(
                "follow",
                _(
                    "Leave a letter by each of its ways in turn, and stop at the first letter you "
                    "meet."
                ),
            ),
            notice("count", _("Branches in all: %(count)s."), count=pairs.total()),
            notice(
                "start",
                _("The branches from %(node)s lead to %(others)s."),
                node=ascii_uppercase[busiest],
                others=", ".join(others),
            ),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        grid = stored_grid(instance)
        size = len(skeleton(grid).places)
        branches = _read(answer, size).elements() if answer else ()
        nodes = (Node(node["name"], tuple(node["at"])) for node in _blank_of(instance)["nodes"])
        network = Network(tuple(nodes), tuple(Branch(*pair) for pair in branches))
        maze = draw(replace(grid, entrances=(), goals=()), Marks(labels=_labels(grid)))
        return svg.document(
            (0, 0, 240, 100),
            maze.replace("<svg ", '<svg width="100" height="100" ', 1),
            draw(network, Marks(ends=False)).replace(
                "<svg ", '<svg x="105" width="135" height="100" ', 1
            ),
        )

    def wrong_answers(self, instance: Instance) -> list[Any]:
        grid = stored_grid(instance)
        pairs, places = _pairs(grid), skeleton(grid).places
        apart = [pair for pair in combinations(range(len(places)), 2) if pair not in pairs]
        walled = [(a, b) for a, b in apart if _are_side_by_side(grid, places[a], places[b])]
        leaps = [pair for pair in apart if pair in _leaps(pairs) and pair not in walled]
        whole = sorted(pairs.elements())
        tries = [whole + leaps[:1], whole + walled[:1], sorted(pairs), whole[1:]]
        return [_written(drawn) for drawn in tries if Counter(drawn) != pairs]


def _own(grid: Grid) -> Instance:
    pairs = _pairs(grid)
    if (nodes := skeleton(grid).network.size) > MAX_NODES:
        said = _("This maze has too many forks and dead ends: %(nodes)s. Keep to %(most)s.")
        raise unfit(said, nodes=nodes, most=MAX_NODES)
    if nodes < 3 or len(pairs) < 2:
        raise unfit(_("This maze is too simple. Give it a fork or two."))
    if any(a == b for a, b in pairs):
        raise unfit(_("A corridor comes back to its own node. Put a wall across it."))
    return _instance(grid)


def _instance(grid: Grid) -> Instance:
    pairs = _pairs(grid)
    return {
        "public": {
            "maze": for_editor(grid),
            "labels": _labels(grid),
            "network": for_editor(_blank(grid)) | {"scale": 1},
            "most_parallel": max(pairs.values()),
        },
        "private": {"source": formats.write(grid), "solution": _written(sorted(pairs.elements()))},
    }


def _labels(grid: Grid) -> dict[int, str]:
    return dict(zip(skeleton(grid).places, ascii_uppercase, strict=False))


def _blank(grid: Grid) -> Network:
    """The nodes, placed so that the right branches will be easy to read."""
    cells = map(grid.row_and_column, skeleton(grid).places)
    homes = [((column + 0.5) / grid.columns, (row + 0.5) / grid.rows) for row, column in cells]
    nodes = tuple(map(Node, ascii_uppercase, arranged(homes, _pairs(grid))))
    return Network(nodes, (), entrances=(0,), goals=(0,))


def _blank_of(instance: Instance) -> Json:
    """Version 1 put the nodes on a ring."""
    blank: Json = instance["public"].get("network") or instance["public"]["ring"]
    return blank


def _pairs(grid: Grid) -> Counter[Pair]:
    return Counter((min(b[:2]), max(b[:2])) for b in skeleton(grid).network.branches)


def _leaps(pairs: Counter[Pair]) -> set[Pair]:
    """The pairs of nodes that share a neighbour."""
    apart = (set(one) ^ set(other) for one, other in combinations(pairs, 2))
    return {(min(ends), max(ends)) for ends in apart if len(ends) == 2}


def _are_side_by_side(grid: Grid, one: int, other: int) -> bool:
    return math.dist(grid.row_and_column(one), grid.row_and_column(other)) == 1


def _written(pairs: list[Pair]) -> list[str]:
    return [ascii_uppercase[a] + ascii_uppercase[b] for a, b in pairs]


def _read(answer: object, size: int) -> Counter[Pair]:
    """Each branch is two letters, in either order."""
    known = {
        ascii_uppercase[a] + ascii_uppercase[b]: (min(a, b), max(a, b))
        for a in range(size)
        for b in range(size)
        if a != b
    }
    if not (branches := as_list(answer)):
        raise unanswered()
    return Counter(known[as_name(branch, known)] for branch in branches)
