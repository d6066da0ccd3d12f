"""Reach the goal of a one-way or colour maze, or mark a set of states that cannot be left.

An answer is `{"route": [branch, ...]}` or `{"trap": [[node, colour of arrival], ...]}`.
"""

from dataclasses import replace
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.engines.search import distances
from puzzles.exercises.answers import as_index, as_list, as_name, as_side, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Mark, right, wrong
from puzzles.subjects.maze.engine.drawing import Marks, draw
from puzzles.subjects.maze.engine.generators.honeycombs import honeycomb, thinned
from puzzles.subjects.maze.engine.model import CHANGE, COLOURS, Branch, Maze, Network, Rules
from puzzles.subjects.maze.engine.reference import Route
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.traps import Arrival, marks_of, moves_from, start_of
from puzzles.subjects.maze.exercises import mazes
from puzzles.subjects.maze.exercises.colour_route import ColourRoute, cycle_of, fault_in

PAINTS = COLOURS[:3]
# By level: the rows; the branches taken away; the rule; the fewest moves; the states of a trap.
PLANS: dict[int, tuple[tuple[int, ...], int, Rules, int, range]] = {
    1: ((3, 4, 3), 3, Rules(), 4, range(4, 8)),
    2: ((3, 4, 3), 5, Rules(CHANGE, PAINTS[0]), 5, range(6, 11)),
    3: ((4, 3, 4), 1, Rules(PAINTS, PAINTS[0]), 7, range(9, 16)),
}
MAX_NODES, MAX_BRANCHES = 26, 60
CHANGES = 60
"""Single branches are changed so many times before a fresh maze is tried."""


class RouteOrTrap(ExerciseType):
    name = "maze.route-or-trap"
    title = _("A route, or a trap")
    summary = _("Reach the goal past arrows and colours, or prove that nobody can.")
    widget = "maze/exercises/trap"
    mistakes = {
        "way-out": _("A way out of the trap overlooked"),
        "other-colour": _("A return on another colour overlooked"),
        "no-entrance": _("The entrance left out of the trap"),
        "against-the-arrow": _("An arrow ignored"),
        "same-colour": ColourRoute.mistakes["same-colour"],
        "arrival-forgotten": ColourRoute.mistakes["arrival-forgotten"],
        "any-change": ColourRoute.mistakes["any-change"],
    }

    def invent(self, random: Random, level: int) -> Instance:
        has_route = random.random() < 0.5
        while not (twins := _twins(random, level)):
            pass
        return _instance(twins[has_route])

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _own(puzzle, random)

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _own(puzzle, None)

    def difficulty(self, instance: Instance) -> int:
        colours = mazes.stored_network(instance).rules.colours
        return 1 if not colours else 2 if colours == CHANGE else 3

    def meaning(self, instance: Instance, answer: object) -> object:
        given = _read(mazes.stored_network(instance), answer)
        return given if isinstance(given, Route) else set(given)

    def judge(self, instance: Instance, answer: object) -> Mark:
        network = mazes.stored_network(instance)
        given = _read(network, answer)
        if not isinstance(given, Route):
            return _judge_trap(network, given)
        if fault := fault_in(network, given):
            return replace(fault, mistake=fault.mistake or "against-the-arrow")
        said = _("One route that keeps the rules is proof enough. Moves in yours: %(moves)s.")
        return right(notice("route", said, moves=len(given.branches)))

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Can you reach the goal?"))

    def prompt(self, instance: Instance) -> Message:
        network = mazes.stored_network(instance)
        if not network.rules.colours:
            said = _("Follow the arrows to the goal, or mark a trap that cannot be left.")
        elif network.rules.colours == CHANGE:
            said = _("Reach the goal, changing colour at every node, or mark a trap.")
        else:
            said = _("Reach the goal, taking the colours in turn, or mark a trap.")
        return notice("prompt", said)

    def hints(self, instance: Instance) -> list[Message]:
        network = mazes.stored_network(instance)
        given = _read(network, self.solution(instance))
        if network.rules.colours:
            said = _(
                "Mark the entrance with the colour on which you arrive. Then mark every node "
                "that you can go on to, with the colour that takes you there."
            )
        else:
            said = _("Mark the entrance, and then every node that a marked node leads to.")
        if isinstance(given, Route):
            opening = mazes.spelled(network, given.places[: len(given.places) // 2 + 1])
            last = notice("opening", _("There is a route. It begins %(route)s."), route=opening)
        else:
            words = _("There is no route. Marks in the smallest trap: %(count)s.")
            last = notice("size", words, count=len(given))
        stop = _("If you come to the goal, there is a route. If nothing is new, you have a trap.")
        return [notice("spread", said), notice("stop", stop), last]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        network = mazes.stored_network(instance)
        if not answer:
            return draw(network)
        given = _read(network, answer)
        return draw(network, Marks(routes=[given]) if isinstance(given, Route) else marks_of(given))

    def legend(self, instance: Instance) -> list[Message]:
        network = mazes.stored_network(instance)
        said = _("A trap holds the entrance, does not hold the goal, and no move leads out of it.")
        lines = [notice("trap", said)]
        if network.rules.colours:
            said = _("Beside each node of a trap, write the colours on which you come to it.")
            lines.append(notice("colours", said))
        if cycle := cycle_of(network):
            lines.append(notice("cycle", _("The colours in turn: %(cycle)s."), cycle=cycle))
        return lines

    def key(self, instance: Instance) -> Message:
        network = mazes.stored_network(instance)
        given = _read(network, self.solution(instance))
        if isinstance(given, Route):
            route = mazes.spelled(network, given.places)
            return notice("key", _("The route: %(route)s"), route=route)
        return notice("key", _("There is no route. The marks show a trap."))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        network = mazes.stored_network(instance)
        reached = [list(arrival) for arrival in _reach(network)]
        inside = [arrival for arrival in reached if arrival[0] not in network.goals]
        once = list({arrival[0]: arrival for arrival in reversed(inside)}.values())
        lax = replace(
            network,
            branches=tuple(branch._replace(one_way=False) for branch in network.branches),
            rules=Rules(),
        )
        routes = [route.branches for route in shortest_routes(lax, most=3).routes]
        routes += [[n] for n, b in enumerate(network.branches) if network.entrance in b[:2]]
        tries: list[Json] = [{"trap": trap} for trap in (inside[:-1], once, inside[1:], reached)]
        tries += [{"route": list(route)} for route in (*routes, *([*r[:1]] * 2 for r in routes))]
        return [answer for answer in tries if self.check(instance, answer).verdict == "wrong"]


def _judge_trap(network: Network, trap: list[Arrival]) -> Mark:
    if start_of(network) not in trap:
        said = _("A trap must hold the entrance, or it catches nobody.")
        if network.rules.colours:
            said = _("A trap must hold the entrance, with the colour on which you arrive there.")
        return wrong(notice("entrance", said), {"wrong": [network.entrance]}, "no-entrance")
    if goals := [place for place, _colour in trap if place in network.goals]:
        return wrong(notice("goal", _("A trap must not hold the goal.")), {"wrong": goals[:1]})
    for arrival in trap:
        for number, after in moves_from(network, arrival):
            if after not in trap:
                said, mistake = _("There is a way out: from %(here)s to %(there)s."), "way-out"
                if any(place == after[0] for place, _colour in trap):
                    said = _("From %(here)s you come to %(there)s on a colour not marked there.")
                    mistake = "other-colour"
                here, there = network.name(arrival[0]), network.name(after[0])
                witness = {"lit_branches": [number], "wrong": [after[0]]}
                return wrong(notice("leak", said, here=here, there=there), witness, mistake)
    said = _(
        "You start in the trap, and every move keeps you in it, so no route exists. "
        "Marks in your trap: %(count)s."
    )
    return right(notice("trap", said, count=len(trap)))


def _reach(network: Network) -> dict[Arrival, int]:
    return distances([start_of(network)], lambda at: (to for _n, to in moves_from(network, at)))


def _twins(random: Random, level: int) -> tuple[Network, Network] | None:
    """A maze with no route, and one with a route. They differ in one branch, so look alike."""
    rows, spare, rules, moves, sizes = PLANS[level]
    bare = thinned(honeycomb(rows), random, spare)

    def restyled(branch: Branch) -> Branch:
        if rules.colours:
            return branch._replace(colour=random.choice(PAINTS))
        tail, head = random.sample(branch[:2], 2)
        return Branch(tail, head, one_way=True)

    entrance = random.choice([0, rows[0] - 1, bare.size - rows[-1], bare.size - 1])
    network = Network(bare.nodes, tuple(map(restyled, bare.branches)), rules, entrances=(entrance,))
    reached = _reach(network)
    for _change in range(CHANGES):
        branches, number = list(network.branches), random.randrange(len(network.branches))
        branches[number] = restyled(branches[number])
        if branches[number] == network.branches[number]:
            continue
        other = replace(network, branches=tuple(branches))
        beyond = _reach(other)
        for shut, trap, opened, far in (
            (network, reached, other, beyond),
            (other, beyond, network, reached),
        ):
            nearest = {place: steps for (place, _colour), steps in reversed(far.items())}
            for goal in sorted(nearest.keys() - {place for place, _colour in trap}):
                # A goal to which no arrow leads would give the answer away.
                is_led_to = rules.colours or any(b.head == goal for b in shut.branches)
                if len(trap) in sizes and nearest[goal] >= moves and is_led_to:
                    return replace(shut, goals=(goal,)), replace(opened, goals=(goal,))
        if len(beyond) >= min(len(reached), sizes.start):
            network, reached = other, beyond
    return None


def _own(puzzle: Maze, random: Random | None) -> Instance:
    network = mazes.own_network(puzzle, random, MAX_NODES, MAX_BRANCHES)
    rules = network.rules
    if not rules.colours and not any(branch.one_way for branch in network.branches):
        raise unfit(_("This question needs a network with arrows, or with a colour rule."))
    repeats = isinstance(rules.colours, tuple) and len(set(rules.colours)) < len(rules.colours)
    if rules.checkpoints or rules.branch_once or repeats:
        raise unfit(
            _(
                "A trap remembers only a node and a colour. Do without checkpoints, “each branch "
                "once”, and a cycle that has a colour twice."
            )
        )
    if network.entrance in network.goals:
        raise unfit(_("The entrance is a goal. Move the goal to another node."))
    return _instance(network)


def _colours(network: Network) -> list[str | None]:
    """Those on which one can be said to have come to a node."""
    if not network.rules.colours:
        return [None]
    painted = {branch.colour for branch in network.branches} - {None}
    return [colour for colour in (None, *COLOURS) if colour in {network.rules.arrival, *painted}]


def _instance(network: Network) -> Instance:
    routes = shortest_routes(network, most=1).routes
    solution = {"route": list(routes[0].branches)} if routes else {"trap": list(_reach(network))}
    return mazes.instance_of(network, solution, colours=_colours(network))


def _read(network: Network, answer: object) -> Route | list[Arrival]:
    side, work = as_side(answer, "route", "trap")
    if not (items := as_list(work)):
        raise unanswered()
    if side == "route":
        return mazes.read_route(network, network.entrance, items)
    colours = [colour or "" for colour in _colours(network)]
    pairs = (as_list(item, 2) for item in items)
    marked = {(as_index(n, range(network.size)), as_name(c or "", colours)) for n, c in pairs}
    return [(place, colour or None) for place, colour in sorted(marked)]
