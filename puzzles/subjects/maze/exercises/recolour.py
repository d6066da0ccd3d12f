"""Repaint a colour maze so that its shortest route has a given length.

An answer maps the numbers of the repainted branches to their new colours.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from puzzles.analyses.params import Integer
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_dict, as_name, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, Record, not_best, right, wrong
from puzzles.subjects.maze.engine import reference
from puzzles.subjects.maze.engine.drawing import Marks, draw
from puzzles.subjects.maze.engine.drawing.marks import LETTERS
from puzzles.subjects.maze.engine.generators.colours import generate_colour_maze
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import COLOURS, Maze, Network
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.exercises.colour_route import cycle_of, further_rules, own_colour_maze
from puzzles.subjects.maze.exercises.mazes import instance_of, level_of, stored_network

Paint = Mapping[int, str]

# By level: the generator's difficulty, and the branches to repaint.
PLANS = {1: (1, 1), 2: (2, 1), 3: (2, 2)}
MAX_SOLUTIONS = 2
"""With more ways to do it by one branch, a guess would be too likely to work."""
TRIES = 12


class Recolour(ExerciseType):
    name = "maze.recolour"
    title = _("Recolour the maze")
    summary = _(
        "Be the designer: repaint a branch or two to give the route the length that is ordered."
    )
    widget = "maze/exercises/paint"
    resists_lab = True
    mistakes = {
        "short-cut-left": _("A route of the right length, but a shorter one left open"),
        "sealed": _("The goal cut off"),
    }
    params = (
        Integer(
            "moves",
            _("Length of the new route"),
            least=1,
            most=10_000,
            help=_("Leave it empty for a length that is hard to get."),
        ),
    )
    record = Record(_("Branches"))

    def invent(self, random: Random, level: int) -> Instance:
        difficulty, count = PLANS[level]
        while True:
            wanted = generate_colour_maze(difficulty, False, random.getrandbits(32))
            moves = _moves(wanted) or 0
            for _try in range(TRIES):
                damage = dict(random.sample(list(_repaintings(wanted)), count))
                network = _painted(wanted, damage)
                if len(damage) < count or not 2 <= (_moves(network) or 0) < moves:
                    continue
                singles = sum(
                    _moves(_painted(network, dict([one]))) == moves for one in _repaintings(network)
                )
                if singles <= (MAX_SOLUTIONS if count == 1 else 0):
                    repair = {number: wanted.branches[number].colour or "" for number in damage}
                    return _instance(network, repair)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        network = own_colour_maze(puzzle, random)
        by_length = _by_length(network)
        return _instance(
            network, random.choice(by_length[random.choice([*by_length][: 4 - level])])
        )

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        network = own_colour_maze(puzzle, None)
        by_length = _by_length(network)
        # A short cut is too easy to spot, so a longer route is preferred.
        longer = [length for length in by_length if length > (_moves(network) or 0)]
        moves = params["moves"] or (longer[0] if longer else max(by_length))
        if moves not in by_length:
            said = _("Recolouring one branch cannot give that length. Choose one of: %(lengths)s.")
            raise unfit(said, lengths=", ".join(map(str, sorted(by_length))))
        return _instance(network, by_length[moves][0])

    def difficulty(self, instance: Instance) -> int:
        public = instance["public"]
        return 3 if public["branches"] > 1 else level_of(public["moves"], 5, 9)

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(stored_network(instance), answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        network, wanted = stored_network(instance), instance["public"]["moves"]
        paint = _read(network, answer)
        painted = _painted(network, paint)
        graph, found = graph_of(painted), shortest_routes(painted, most=1)
        if found.moves is None:
            reached = {graph.place(state) for state in reference.distances(graph)}
            said = _("Now there is no route at all. Only the ringed nodes can be reached.")
            return wrong(notice("sealed", said), {"lit": sorted(reached)}, "sealed")
        witness = {"routes": [found.routes[0]._asdict()]}
        if found.moves != wanted:
            has_one = found.moves < wanted and next(reference.walks_of(graph, wanted), None)
            said = _("The shortest route is the yellow one. Its length is %(moves)s.")
            return wrong(
                notice("length", said, moves=found.moves),
                witness,
                "short-cut-left" if has_one else "",
            )
        if len(paint) > instance["public"]["branches"]:
            said = _("The length is right, but fewer branches will do.")
            return not_best(notice("many", said), witness, score=len(paint))
        if (before := _moves(network)) is not None and before < wanted:
            said = _(
                "A colour decides what may follow it: yours closes the route of length "
                "%(before)s, and the best one left has length %(moves)s."
            )
        else:
            said = _(
                "A colour decides what may follow it: yours opens a route of length %(moves)s, "
                "which the rule forbade before."
            )
        reason = notice("right", said, before=before or 0, moves=wanted)
        return right(reason, witness, score=len(paint))

    def headline(self, instance: Instance) -> Message:
        said = _("Repaint for a route of length %(moves)s")
        return notice("headline", said, moves=instance["public"]["moves"])

    def prompt(self, instance: Instance) -> Message:
        if cycle := cycle_of(stored_network(instance)):
            said = _(
                "The colours go in turn: %(cycle)s. Recolour one branch to make the shortest route "
                "%(moves)s moves long."
            )
        elif instance["public"]["branches"] == 1:
            said = _(
                "Change colour at every node. Recolour one branch to make the shortest route "
                "%(moves)s moves long."
            )
        else:
            said = _(
                "Change colour at every node. Recolour two branches to make the shortest route "
                "%(moves)s moves long."
            )
        return notice("prompt", said, moves=instance["public"]["moves"], cycle=cycle)

    def hints(self, instance: Instance) -> list[Message]:
        network = stored_network(instance)
        branch = network.branches[min(_read(network, self.solution(instance)))]
        return [
            notice("present", _("Find the shortest route as it is now. That is what must change.")),
            notice(
                "block",
                _("A branch is closed to a route when it has the colour of the one before."),
            ),
            notice(
                "near",
                _("One branch to recolour touches the node %(node)s."),
                node=network.name(branch.tail),
            ),
        ]

    def key(self, instance: Instance) -> Message:
        network = stored_network(instance)
        changes = [
            f"{network.name(network.branches[number].tail)}–"
            f"{network.name(network.branches[number].head)} → {LETTERS.get(colour, colour)}"
            for number, colour in _read(network, self.solution(instance)).items()
        ]
        return notice("key", _("Recolour: %(changes)s"), changes=", ".join(changes))

    def picture(self, instance: Instance, answer: Any = None) -> str:
        network = stored_network(instance)
        if not answer:
            return draw(network)
        paint = _read(network, answer)
        painted = _painted(network, paint)
        return draw(
            painted, Marks(routes=shortest_routes(painted, most=1).routes, lit_branches=set(paint))
        )

    def legend(self, instance: Instance) -> list[Message]:
        return further_rules(stored_network(instance))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        by_mistake: dict[str, Any] = {}
        for number, colour in _repaintings(stored_network(instance)):
            mark = self.check(instance, {str(number): colour})
            if mark.verdict == "wrong":
                by_mistake.setdefault(mark.mistake, {str(number): colour})
        return [by_mistake[code] for code in (*self.mistakes, "") if code in by_mistake]


def _by_length(network: Network) -> dict[int, list[Paint]]:
    """The changes of one branch, by the new length of the shortest route. The rarest is first."""
    if network.rules.branch_once:
        raise unfit(_("This question lets a route use a branch again. Turn that rule off."))
    found: dict[int, list[Paint]] = {}
    for paint in (dict([change]) for change in _repaintings(network)):
        found.setdefault(_moves(_painted(network, paint)) or 0, []).append(paint)
    lengths = sorted(found.keys() - {0, _moves(network)}, key=lambda n: (len(found[n]), n))
    if not lengths:
        raise unfit(
            _("No change of one colour gives a route of a new length. Add or remove a branch.")
        )
    return {length: found[length] for length in lengths}


def _instance(network: Network, repair: Paint) -> Instance:
    solution = {str(number): colour for number, colour in repair.items()}
    colours, moves = _palette(network), _moves(_painted(network, repair))
    return instance_of(network, solution, colours=colours, moves=moves, branches=len(repair))


def _palette(network: Network) -> list[str]:
    """The cycle's colours; or those that are in use, and at least three."""
    if isinstance(network.rules.colours, tuple):
        return list(dict.fromkeys(network.rules.colours))
    used = [branch.colour for branch in network.branches if branch.colour]
    return list(dict.fromkeys([*COLOURS[:3], *used]))[: len(COLOURS) + 2]


def _repaintings(network: Network) -> Iterator[tuple[int, str]]:
    palette = _palette(network)
    for number, branch in enumerate(network.branches):
        yield from ((number, colour) for colour in palette if colour != branch.colour)


def _painted(network: Network, paint: Paint) -> Network:
    branches = (b._replace(colour=paint.get(n, b.colour)) for n, b in enumerate(network.branches))
    return replace(network, branches=tuple(branches))


def _moves(network: Network) -> int | None:
    return reference.count_shortest(graph_of(network))[0]


def _read(network: Network, answer: object) -> Paint:
    numbers = {str(number): number for number in range(len(network.branches))}
    given = {
        numbers[as_name(key, numbers)]: as_name(colour, _palette(network))
        for key, colour in as_dict(answer).items()
    }
    if paint := {n: colour for n, colour in given.items() if colour != network.branches[n].colour}:
        return paint
    raise unanswered()
