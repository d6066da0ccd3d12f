"""Count walks with the matrix: fill in one node's row of each power."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from random import Random
from string import ascii_uppercase
from typing import Any

from puzzles.analyses.params import Integer, Text
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises import form
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.maze.engine import formats, reference
from puzzles.subjects.maze.engine.drawing import Marks, draw
from puzzles.subjects.maze.engine.filling import without_rules
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.islands import pieces_of
from puzzles.subjects.maze.engine.model import Branch, Maze, Network, Node
from puzzles.subjects.maze.engine.skeleton import skeleton
from puzzles.subjects.maze.exercises import mazes

Table = list[list[int]]

# By level: the nodes, the branches and the arrows; and the highest power.
PLANS = {1: (5, (4, 5), 0, 3), 2: (6, (6, 7), 0, 4), 3: (5, (7,), 3, 5)}
MAX_NODES, MAX_BRANCHES = 8, 16
POWERS = ("M", "M²", "M³", "M⁴", "M⁵")


def _rows(maze: Maze, powers: int) -> Table:
    graph = graph_of(maze)
    return [reference.count_walks(graph, power) for power in range(1, powers + 1)]


def _entry_by_entry(network: Network, powers: int) -> Table:
    return [[entry**power for entry in _rows(network, 1)[0]] for power in range(1, powers + 1)]


def _never_again(network: Network, powers: int) -> Table:
    graph, table = graph_of(network), []
    walks = [(network.entrance, frozenset[int]())]
    for _power in range(powers):
        walks = [
            (to, used | {b}) for at, used in walks for to, b in graph.moves(at) if b not in used
        ]
        table.append([sum(at == place for at, _used in walks) for place in range(network.size)])
    return table


def _backwards(network: Network, powers: int) -> Table:
    branches = tuple(
        branch._replace(tail=branch.head, head=branch.tail) for branch in network.branches
    )
    return _rows(replace(network, branches=branches), powers)


WRONG_METHODS: dict[str, Callable[[Network, int], Table]] = {
    "entry-by-entry": _entry_by_entry,
    "never-again": _never_again,
    "both-ways": lambda network, powers: _rows(without_rules(network), powers),
    "backwards": _backwards,
}


class CountWalks(ExerciseType):
    name = "maze.count-walks"
    title = _("Count walks with a matrix")
    summary = _("Multiply by the matrix, row after row, to count walks too many to draw.")
    widget = form.WIDGET
    version = 2
    mistakes = {
        "entry-by-entry": _("A matrix squared entry by entry"),
        "never-again": _("Walks that repeat a branch left out"),
        "both-ways": _("An arrow ignored"),
        "backwards": _("Rows and columns swapped"),
    }
    params = (
        Text(
            "start",
            _("Count the walks from"),
            help=_("A node's name. Leave it empty for the entrance."),
        ),
        Integer("length", _("Longest walk"), least=2, most=len(POWERS), default=3),
    )

    def invent(self, random: Random, level: int) -> Instance:
        size, counts, arrows, powers = PLANS[level]
        branches = random.choice(counts)
        angles = [math.tau * (node + 0.5 * (size % 2 == 0)) / size for node in range(size)]
        points = [(round(1.5 * math.sin(angle), 2), round(-math.cos(angle), 2)) for angle in angles]
        nodes = tuple(map(Node, ascii_uppercase, points))
        while True:
            pairs = sorted(random.sample(list(combinations(range(size), 2)), branches))
            if any(a < c < b < d for (a, b), (c, d) in combinations(pairs, 2)):
                continue  # two branches cross
            start = random.randrange(size)
            network = Network(
                nodes, tuple(Branch(*p) for p in pairs), entrances=(start,), goals=(start,)
            )
            network = mazes.with_arrows(network, random, arrows)
            rows = _rows(network, powers)
            if (
                len(pieces_of(network)) == 1
                and sum(rows[0]) > 1
                and all(map(any, zip(*rows, strict=True)))
            ):
                return _instance(network, powers, is_begun=level < 3)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        network = mazes.own_network(puzzle, random, MAX_NODES, MAX_BRANCHES)
        start = random.choice(network.branches).tail
        return _own(network, start, PLANS[level][-1], is_begun=level < 3)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        network = mazes.own_network(puzzle, None, MAX_NODES, MAX_BRANCHES)
        start = network.entrance
        if params["start"]:
            # A grid's nodes have been lettered, but its author knows them by row and column.
            named = puzzle if isinstance(puzzle, Network) else skeleton(puzzle).network
            start = named.place(params["start"])
        if not graph_of(mazes.uncoloured(network)).moves(start):
            raise unfit(_("No branch leaves that node. Count the walks from another."))
        return _own(network, start, params["length"], is_begun=True)

    def difficulty(self, instance: Instance) -> int:
        rows = self.solution(instance)["rows"]
        return mazes.level_of(len(rows) * len(rows[0]), 15, 24)

    def meaning(self, instance: Instance, answer: object) -> object:
        return form.read(instance, answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        network, given = mazes.stored_network(instance), form.read(instance, answer)["rows"]
        wanted = _rows(network, len(given))
        if given == wanted:
            return right(_reason(network, wanted))
        row, column = next(
            (r, c)
            for r in range(len(given))
            for c in range(network.size)
            if given[r][c] != wanted[r][c]
        )
        arrivals = graph_of(network).reversed().moves(column)
        before = [place for place, _branch in arrivals]
        if row == 0:
            said = _(
                "In M, the entry under %(node)s counts the branches from %(start)s to %(node)s."
            )
        elif before:
            said = _(
                "A walk comes to %(node)s from %(before)s. Add those entries of the row above."
            )
        else:
            said = _("No branch leads to %(node)s, so no walk can end there.")
        message = notice(
            "entry",
            said,
            node=network.name(column),
            start=network.name(network.entrance),
            before=", ".join(map(network.name, before)),
        )
        marks = Marks(lit_branches={branch for _at, branch in arrivals}, lit=[column], ends=False)
        witness = {"field": "rows", "cell": [row, column], "picture": draw(network, marks)}
        for mistake, method in WRONG_METHODS.items():
            if method(network, row + 1)[row] == given[row]:
                return wrong(message, witness, mistake)
        return wrong(message, witness)

    def replay(self, instance: Instance, answer: Any) -> Json:
        """The counts spread from node to node, a row of the table at a time."""
        network, pictures = mazes.stored_network(instance), []
        for row in self.solution(instance)["rows"]:
            counts = {place: count for place, count in enumerate(row) if count}
            labels = {place: str(count) for place, count in counts.items()}
            heat = {place: count / max(row) for place, count in counts.items()}
            pictures.append(draw(network, Marks(labels=labels, heat=heat, ends=False)))
        return {"pictures": pictures}

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Count the walks"))

    def prompt(self, instance: Instance) -> Message:
        network = mazes.stored_network(instance)
        said = _(
            "Fill in row %(node)s of each power: the walks of that length from %(node)s to every "
            "node."
        )
        return notice("prompt", said, node=network.name(network.entrance))

    def hints(self, instance: Instance) -> list[Message]:
        rows = self.solution(instance)["rows"]
        return [
            notice("repeat", _("A walk may use a branch again, and may even go straight back.")),
            notice(
                "add",
                _(
                    "To get an entry, add the entries in the row above of the nodes that lead to "
                    "it."
                ),
            ),
            notice(
                "sum",
                _("The entries of your row of M² should add up to %(total)s."),
                total=sum(rows[1]),
            ),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        picture: str = instance["public"]["picture"]
        return picture

    def wrong_answers(self, instance: Instance) -> list[Any]:
        network, rows = mazes.stored_network(instance), self.solution(instance)["rows"]
        tables = [method(network, len(rows)) for method in WRONG_METHODS.values()]
        tables.append([*rows[:-1], [rows[-1][0] + 1, *rows[-1][1:]]])
        return [{"rows": table} for table in tables if table[1:] != rows[1:]]


def _reason(network: Network, rows: Table) -> Message:
    said = _(
        "Each row is the row above times M, so you counted the walks of length %(length)s from "
        "%(start)s without drawing one: %(total)s in all."
    )
    start = network.name(network.entrance)
    return notice("right", said, length=len(rows), start=start, total=sum(rows[-1]))


def _own(network: Network, start: int, powers: int, is_begun: bool) -> Instance:
    if network.rules.colours or network.rules.checkpoints:
        raise unfit(_("A plain matrix knows no rules. Turn off the colour rule and checkpoints."))
    if any(len(node.name) > 3 for node in network.nodes):
        network = mazes.lettered(network)
    return _instance(replace(mazes.uncoloured(network), entrances=(start,)), powers, is_begun)


def _instance(network: Network, powers: int, is_begun: bool) -> Instance:
    """A table that `is_begun` has the row of M itself filled in."""
    rows, names = _rows(network, powers), [node.name for node in network.nodes]
    given: list[list[int | None]] = [[None] * network.size for _power in rows]
    if is_begun:
        given[0] = list(rows[0])
    label = notice("row", _("Row %(node)s"), node=network.name(network.entrance))
    return {
        "public": {
            "picture": draw(network, Marks(walker=network.entrance, ends=False)),
            "fields": [form.table("rows", label, POWERS[:powers], names, given)],
        },
        "private": {"source": formats.write(network), "solution": {"rows": rows}},
    }
