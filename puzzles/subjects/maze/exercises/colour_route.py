"""Find the shortest route through a colour maze. An answer lists its branches."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_list, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, Record, not_best, right, wrong
from puzzles.subjects.maze.engine import reference
from puzzles.subjects.maze.engine.drawing import Marks, draw
from puzzles.subjects.maze.engine.drawing.marks import LETTERS
from puzzles.subjects.maze.engine.generators.colours import generate_colour_maze
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import CHANGE, COLOURS, Maze, Network, Rules
from puzzles.subjects.maze.engine.reference import Route
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.rules import first_state, next_state
from puzzles.subjects.maze.exercises.mazes import (
    NO_ROUTE,
    TOO_HARD,
    instance_of,
    level_of,
    own_network,
    read_route,
    spelled,
    stored_network,
)

# By level: the generator's difficulty, and whether the colours follow a cycle.
PLANS = {1: (1, False), 2: (3, False), 3: (3, True)}
MAX_NODES, MAX_BRANCHES, MAX_CHECKPOINTS, MAX_CYCLE = 26, 60, 6, 8
LONGER_BY = 6


class ColourRoute(ExerciseType):
    name = "maze.colour-route"
    title = _("The shortest colour route")
    summary = _("Obey the colours, and reach the goal in as few moves as you can.")
    widget = "maze/exercises/walk"
    mistakes = {
        "arrival-forgotten": _("The colour of arrival forgotten"),
        "same-colour": _("The same colour taken twice running"),
        "any-change": _("Any change of colour taken for the cycle"),
    }
    record = Record(_("Moves"))

    def invent(self, random: Random, level: int) -> Instance:
        return _instance(generate_colour_maze(*PLANS[level], random.getrandbits(32)))

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return _own(own_colour_maze(puzzle, random))

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        return _own(own_colour_maze(puzzle, None))

    def difficulty(self, instance: Instance) -> int:
        return level_of(instance["private"]["moves"], 7, 11)

    def judge(self, instance: Instance, answer: object) -> Mark:
        network = stored_network(instance)
        route = _read(network, answer)
        if fault := fault_in(network, route):
            return fault
        moves = len(route.branches)
        if moves > instance["private"]["moves"]:
            said = _("This route keeps the rules, but there is a shorter one.")
            return not_best(notice("long", said), score=moves)
        return right(_reason(network, route), score=moves)

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Obey the colours"))

    def prompt(self, instance: Instance) -> Message:
        colours = stored_network(instance).rules.colours
        if colours == CHANGE:
            said = _("Find the shortest route to the goal, changing colour at every node.")
        elif colours == COLOURS:
            said = _(
                "Find the shortest route to the goal, taking red, blue, yellow, green in turn."
            )
        else:
            said = _(
                "Find the shortest route to the goal, taking these colours in turn: %(cycle)s."
            )
        return notice("prompt", said, cycle=cycle_of(stored_network(instance)))

    def hints(self, instance: Instance) -> list[Message]:
        route = _read(stored_network(instance), self.solution(instance))
        opening = spelled(stored_network(instance), route.places[: len(route.places) // 3 + 1])
        return [
            notice(
                "states", _("It may pay to come back to a node, if you arrive on another colour.")
            ),
            notice(
                "moves", _("Moves on the shortest route: %(moves)s."), moves=len(route.branches)
            ),
            notice("opening", _("It begins %(route)s."), route=opening),
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        network = stored_network(instance)
        return draw(network, Marks(routes=[_read(network, answer)] if answer else []))

    def key(self, instance: Instance) -> Message:
        network = stored_network(instance)
        route = _read(network, self.solution(instance))
        return notice("key", _("The route: %(route)s"), route=spelled(network, route.places))

    def legend(self, instance: Instance) -> list[Message]:
        return further_rules(stored_network(instance))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        network = stored_network(instance)
        rules, graph, moves = network.rules, graph_of(network), instance["private"]["moves"]
        laxer = [
            replace(rules, arrival=None),
            replace(rules, colours=CHANGE),
            Rules(arrival=rules.arrival),
        ]
        tries = [
            r for lax in laxer for r in shortest_routes(replace(network, rules=lax), most=2).routes
        ]
        longer = (
            walk
            for extra in range(1, LONGER_BY)
            for walk in reference.walks_of(graph, moves + extra)
        )
        solution = self.solution(instance)
        answers = [*(list(r.branches) for r in [*tries, *islice(longer, 1)]), solution[:1] * 2]
        answers += [
            [number]
            for _place, number in graph_of(replace(network, rules=Rules())).moves(network.entrance)
        ]
        return [a for a in answers if self.check(instance, a).verdict in ("wrong", "not-best")]


def fault_in(network: Network, route: Route) -> Mark | None:
    """The first rule that it breaks. Raises Malformed if it only stops short of the goal."""
    rules, state = network.rules, first_state(network.rules, network.entrance)
    for step, number in enumerate(route.branches, 1):
        branch, place = network.branches[number], route.places[step]
        witness = {"wrong": [state.place], "lit_branches": [number], "steps": step - 1}
        if branch.one_way and branch.tail != state.place:
            return wrong(
                notice("arrow", _("Move %(step)s goes against an arrow."), step=step), witness
            )
        if rules.branch_once and number in route.branches[: step - 1]:
            return wrong(
                notice("twice", _("Move %(step)s uses a branch again."), step=step), witness
            )
        if (after := next_state(rules, state, branch.colour, place)) is None:
            return _wrong_colour(step, branch.colour == state.colour, witness)
        state = after
    if state.place not in network.goals:
        raise Malformed("unfinished", _("So far so good, but the route must end at the goal."))
    if state.passed < len(rules.checkpoints):
        missed = rules.checkpoints[state.passed]
        return wrong(
            notice("missed", _("The ringed checkpoint was not passed in its turn.")),
            {"wrong": [missed]},
        )
    return None


def cycle_of(network: Network) -> str:
    """By the letters that the printed picture has on its branches."""
    cycle = network.rules.colours if isinstance(network.rules.colours, tuple) else ()
    return ", ".join(LETTERS.get(colour, colour) for colour in cycle)


def further_rules(network: Network) -> list[Message]:
    rules, said = network.rules, []
    if rules.checkpoints:
        words = _("Call at these nodes, in order, before the goal: %(nodes)s.")
        said.append(notice("checkpoints", words, nodes=spelled(network, rules.checkpoints)))
    if rules.branch_once:
        said.append(notice("once", _("Use no branch twice.")))
    return said


def own_colour_maze(puzzle: Maze, random: Random | None) -> Network:
    if not isinstance(puzzle, Network) or not puzzle.rules.colours:
        raise unfit(_("This question is about colours. Draw a network, and give it a colour rule."))
    if len(puzzle.rules.checkpoints) > MAX_CHECKPOINTS or len(puzzle.rules.colours) > MAX_CYCLE:
        said = _("Keep to %(checkpoints)s checkpoints, and to a cycle of %(colours)s colours.")
        raise unfit(said, checkpoints=MAX_CHECKPOINTS, colours=MAX_CYCLE)
    return own_network(puzzle, random, MAX_NODES, MAX_BRANCHES)


def _reason(network: Network, route: Route) -> Message:
    place, visits = Counter(route.places).most_common(1)[0]
    if visits > 1:
        said = _(
            "Coming back to %(node)s on another colour opens new ways out of it. No route reaches "
            "the goal before move %(moves)s."
        )
    else:
        said = _(
            "The colour that you come on decides where you may go next, and no route that obeys "
            "it reaches the goal before move %(moves)s."
        )
    return notice("right", said, node=network.name(place), moves=len(route.branches))


def _own(network: Network) -> Instance:
    found = shortest_routes(network, most=1)
    if not found.proved:
        raise unfit(TOO_HARD)
    if found.moves is None:
        raise unfit(NO_ROUTE)
    if found.moves < 2:
        raise unfit(_("The route must have two moves or more. Move the goal farther away."))
    return _instance(network)


def _instance(network: Network) -> Instance:
    solution = list(shortest_routes(network, most=1).routes[0].branches)
    instance = instance_of(network, solution)
    instance["private"]["moves"] = len(solution)
    return instance


def _read(network: Network, answer: object) -> Route:
    if not (branches := as_list(answer)):
        raise unanswered()
    return read_route(network, network.entrance, branches)


def _wrong_colour(step: int, is_same: bool, witness: dict[str, Any]) -> Mark:
    if not is_same:
        said = _("At move %(step)s this is not the next colour of the cycle.")
        return wrong(notice("cycle", said, step=step), witness, "any-change")
    if step == 1:
        said = _("You came to the entrance on this colour, so you cannot leave on it.")
        return wrong(notice("arrival", said), witness, "arrival-forgotten")
    said = _("Move %(step)s has the same colour as the move before it.")
    return wrong(notice("same", said, step=step), witness, "same-colour")
