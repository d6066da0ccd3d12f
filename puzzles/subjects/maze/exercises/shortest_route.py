"""Find the shortest route through any maze. An answer names the places walked."""

import base64
import json
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random
from typing import Any

import numpy as np

from puzzles.engines.messages import InputError, Json, Message, _, notice
from puzzles.exercises.answers import MAX_VALUES, as_list, unanswered, unreadable
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.marks import Malformed, Mark, Record, not_best, right, wrong
from puzzles.subjects.maze.engine.drawing import Marks, draw, draw_in_full
from puzzles.subjects.maze.engine.editor import MAX_BRANCHES, for_editor
from puzzles.subjects.maze.engine.graph import graph_of, has_states
from puzzles.subjects.maze.engine.model import (
    CHANGE,
    Branch,
    Grid,
    Maze,
    Network,
    Node,
    Place,
    Rules,
)
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.engine.skeleton import at_level, skeleton
from puzzles.subjects.maze.exercises.colour_route import cycle_of, further_rules
from puzzles.subjects.maze.exercises.following import follow
from puzzles.subjects.maze.exercises.mazes import NO_ROUTE, TOO_HARD, level_of, random_grid, spelled

# By level: the side, and the steps of the shortest route.
PLANS = {1: (6, range(12, 17)), 2: (9, range(22, 31)), 3: (13, range(38, 51))}
LOOPS = 60
"""The share of dead ends that are opened, so that there are routes to choose from."""
MAX_SIDE = 100
MAX_BYTES = 250_000
BUDGET = 3_000_000
"""Moves that the search for “each branch once” may try."""
MAX_SPELLED = 60
HEADINGS = "NESW"


class ShortestRoute(ExerciseType):
    name = "maze.shortest-route"
    title = _("The shortest way through")
    summary = _("Many routes lead to the goal. Find one that no other can beat.")
    widget = "maze/exercises/route"
    offer_rank = 1
    record = Record(_("Length"))

    def invent(self, random: Random, level: int) -> Instance:
        side, steps = PLANS[level]
        while True:
            grid = random_grid(random, side, LOOPS)
            entrance, goal = random.randrange(side), grid.size - 1 - random.randrange(side)
            grid = replace(grid, entrances=(entrance,), goals=(goal,))
            moves = shortest_routes(grid, most=0).moves or 0
            # Heading for the goal at every fork must not be good enough.
            if moves in steps and len(_greedy_route(grid)) - 1 > moves:
                return _instance(grid)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        if isinstance(puzzle, Grid):
            if puzzle.squares > (2 * MAX_SIDE + 1) ** 2:
                said = _("This maze is too large. Make it %(n)s by %(n)s cells or smaller.")
                raise unfit(said, n=MAX_SIDE)
            return _instance(puzzle)
        network = at_level(puzzle)
        assert isinstance(network, Network)
        if max(network.size, len(network.branches)) > MAX_BRANCHES:
            said = _("This network is too large. Keep to %(n)s nodes and %(n)s branches.")
            raise unfit(said, n=MAX_BRANCHES)
        return _instance(replace(network, level="drawn", title=""))

    def solution(self, instance: Instance) -> list[str]:
        maze = _maze(instance)
        return list(map(maze.name, _stored_route(maze, instance)))

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(_maze(instance), answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        maze = _maze(instance)
        places = _read(maze, answer)
        if places[0] not in maze.entrances:
            said = _("The route must begin at the entrance, %(name)s.")
            witness = {"wrong": [maze.entrance], "steps": 0}
            return wrong(notice("start", said, name=maze.name(maze.entrance)), witness)
        walk = follow(maze, places)
        if walk.fault:
            steps = walk.legal_steps
            return wrong(walk.fault, {"wrong": places[steps : steps + 2], "steps": steps})
        if places[-1] not in maze.goals:
            raise Malformed("unfinished", _("So far so good, but the route must end at the goal."))
        if isinstance(maze, Network) and (missed := maze.rules.checkpoints[walk.checkpoints :]):
            said = _("The checkpoint %(name)s was not passed in its turn.")
            return wrong(notice("missed", said, name=maze.name(missed[0])), {"wrong": [missed[0]]})
        if walk.moves > instance["private"]["moves"]:
            said = _("You got there, by a route of length %(moves)s. There is a shorter one.")
            return not_best(notice("long", said, moves=walk.moves), score=walk.moves)
        return right(notice("shortest", _reason(maze), moves=walk.moves), score=walk.moves)

    def difficulty(self, instance: Instance) -> int:
        maze, moves = _maze(instance), instance["private"]["moves"]
        if isinstance(maze, Grid):
            return level_of(maze.squares, 15**2, 25**2)
        return level_of(moves, 6, 11) if has_states(maze) else level_of(maze.size, 16, 40)

    def headline(self, instance: Instance) -> Message:
        return notice("headline", _("Find the shortest way"))

    def prompt(self, instance: Instance) -> Message:
        maze = _maze(instance)
        if isinstance(maze, Network):
            said = _("Go from the entrance to the goal in as few moves as the rules allow.")
        elif maze.level == "network":
            said = _("Reach the goal in the fewest moves. A move is a corridor, from fork to fork.")
        else:
            said = _("Walk from the entrance to the goal in as few steps as you can.")
        return notice("prompt", said)

    def hints(self, instance: Instance) -> list[Message]:
        maze = _maze(instance)
        route = _stored_route(maze, instance)
        if isinstance(maze, Grid) and maze.tiling == "round":
            ring = maze.row_and_column(route[len(route) // 2])[0]
            clue = notice("ring", _("Halfway, it is in ring %(ring)s from the centre."), ring=ring)
        elif isinstance(maze, Grid):
            row, column = maze.row_and_column(route[len(route) // 2])
            said = _(
                "Halfway, it is in row %(row)s from the top and column %(column)s from the left."
            )
            clue = notice("halfway", said, row=row + 1, column=column + 1)
        else:
            opening = spelled(maze, route[: min(len(route) // 3, MAX_SPELLED) + 1])
            clue = notice("opening", _("It begins %(route)s."), route=opening)
        if isinstance(maze, Network) and maze.rules.colours:
            nudge = _("It may pay to come back to a node, if you arrive on another colour.")
        else:
            nudge = _("Work from both ends: where can you be one move from the goal? And two?")
        length = _("The shortest route has length %(moves)s.")
        return [
            notice("nudge", nudge),
            notice("moves", length, moves=instance["private"]["moves"]),
            clue,
        ]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        maze = _maze(instance)
        routes = [follow(maze, _read(maze, answer)).way] if answer else []
        is_shaped = isinstance(maze, Grid) and maze.tiling
        marks = Marks(routes=routes, numbered=isinstance(maze, Network))
        return (draw_in_full if is_shaped else draw)(maze, marks)

    def legend(self, instance: Instance) -> list[Message]:
        maze = _maze(instance)
        if isinstance(maze, Grid):
            return []
        said = further_rules(maze)
        if maze.rules.colours == CHANGE:
            said.insert(0, notice("change", _("Change colour at every node.")))
        elif cycle := cycle_of(maze):
            said.insert(0, notice("cycle", _("Take the colours in turn: %(order)s."), order=cycle))
        return said

    def key(self, instance: Instance) -> Message:
        maze = _maze(instance)
        route = _stored_route(maze, instance)
        if isinstance(maze, Network) and len(route) <= MAX_SPELLED:
            return notice("key", _("The route: %(route)s"), route=spelled(maze, route))
        said = _("The shortest route has length %(moves)s.")
        return notice("key", said, moves=instance["private"]["moves"])

    def wrong_answers(self, instance: Instance) -> list[Any]:
        maze, route = _maze(instance), self.solution(instance)
        tries = [[*route[:2], *route], [route[0], route[-1]], route[1:]]
        if isinstance(maze, Grid):
            tries.insert(0, list(map(maze.name, _greedy_route(maze))))
        return [way for way in tries if self.check(instance, way).verdict in ("wrong", "not-best")]


def _reason(maze: Maze) -> str:
    if isinstance(maze, Network) and maze.rules.branch_once and has_states(maze):
        return _(
            "Nothing beats %(moves)s: a search of every shorter walk finds none that reaches the "
            "goal by the rules."
        )
    if has_states(maze):
        return _(
            "Nothing beats %(moves)s: a wave through the states (where you are, and what the "
            "rules remember) first reaches the goal at move %(moves)s."
        )
    return _(
        "Nothing beats %(moves)s: a wave sent from the entrance along every way at once first "
        "reaches the goal at move %(moves)s."
    )


def _instance(maze: Maze) -> Instance:
    found = shortest_routes(at_level(maze), most=1, budget=BUDGET)
    if found.moves is None and not found.proved:
        raise unfit(TOO_HARD)
    if found.moves is None and isinstance(maze, Grid):
        raise unfit(_("No route leads to the goal. Open a wall, or move the goal."))
    if found.moves is None:
        raise unfit(NO_ROUTE)
    if not found.moves:
        raise unfit(_("The entrance is at the goal already. Move them apart."))
    places, branches = found.routes[0]
    if isinstance(maze, Grid) and maze.level == "network":
        places = skeleton(maze).expand(places, branches)
    instance: Instance = {
        "public": {"maze": _packed(maze), "by_nodes": maze.level == "network"},
        "private": {"start": places[0], "steps": _steps(maze, list(places)), "moves": found.moves},
    }
    if len(places) > MAX_VALUES or len(json.dumps(instance)) > MAX_BYTES:
        raise unfit(_("This maze is too large to pose. Make it smaller, or its route shorter."))
    return instance


def _steps(maze: Maze, places: list[Place]) -> str | list[Place]:
    """In a rectangle a letter for each, since a route may have thousands."""
    if isinstance(maze, Network) or maze.tiling:
        return places[1:]
    return "".join(HEADINGS[maze.strides.index(b - a)] for a, b in pairwise(places))


def _stored_route(maze: Maze, instance: Instance) -> list[Place]:
    start, steps = instance["private"]["start"], instance["private"]["steps"]
    if isinstance(maze, Network) or maze.tiling:
        return [start, *steps]
    strides = dict(zip(HEADINGS, maze.strides, strict=True))
    return list(accumulate(map(strides.__getitem__, steps), initial=start))


def _packed(maze: Maze) -> Json:
    """As the boards take it, less the fields of a branch that have their default."""
    sent = for_editor(maze)
    if isinstance(maze, Network):
        sent["branches"] = [
            {key: value for key, value in branch.items() if value or key in ("tail", "head")}
            for branch in sent["branches"]
        ]
    return sent


def _maze(instance: Instance) -> Maze:
    """From the public part, which holds all of it."""
    sent = instance["public"]["maze"]
    entrances, goals = tuple(sent["entrances"]), tuple(sent["goals"])
    if sent["kind"] == "grid":
        bits = np.frombuffer(base64.b64decode(sent["plan"]), np.uint8)
        squares = np.unpackbits(bits, count=sent["height"] * sent["width"])
        plan = squares.astype(np.bool_).reshape(sent["height"], -1)
        grid = Grid(plan, sent["thin"], sent.get("tiling"), entrances=entrances, goals=goals)
        return replace(grid, level="network") if instance["public"]["by_nodes"] else grid
    rules = {key: tuple(v) if isinstance(v, list) else v for key, v in sent["rules"].items()}
    return Network(
        tuple(Node(node["name"], tuple(node["at"])) for node in sent["nodes"]),
        tuple(Branch(**b | {"via": tuple(map(tuple, b.get("via", ())))}) for b in sent["branches"]),
        Rules(**rules),  # type: ignore[arg-type]
        entrances=entrances,
        goals=goals,
    )


def _read(maze: Maze, answer: object) -> list[Place]:
    names = as_list(answer)
    if any(type(name) not in (str, int) for name in names):
        raise unreadable()
    if len(names) < 2:
        raise unanswered()
    try:
        places = _grid_places(maze, names) if isinstance(maze, Grid) else _nodes(maze, names)
    except InputError as error:
        raise Malformed.of(error.message) from None
    return [places[name] for name in names]


def _nodes(network: Network, names: list[str | int]) -> dict[str | int, Place]:
    known = {node.name.casefold(): place for place, node in enumerate(network.nodes)}

    def place(name: str) -> Place:
        # `Network.place` would search all the nodes again for each name in another case.
        is_plain = len(known) == network.size and name.strip().casefold() in known
        return known[name.strip().casefold()] if is_plain else network.place(name)

    return {name: place(str(name)) for name in dict.fromkeys(names)}


def _grid_places(grid: Grid, names: list[str | int]) -> dict[str | int, Place]:
    """A square of a thick wall has a name too: to step on it is wrong, not unreadable."""
    floor = Grid(np.ones_like(grid.open))
    rows = {str(row): row * floor.columns for row in range(floor.rows)}
    columns = {str(column): column for column in range(floor.columns)}

    def place(name: str) -> Place:
        row, _comma, column = name.partition(",")
        # The usual spelling is looked up, which is several times quicker than parsing it.
        return (
            rows[row] + columns[column] if row in rows and column in columns else floor.place(name)
        )

    return {name: place(str(name)) for name in dict.fromkeys(names)}


def _greedy_route(grid: Grid) -> list[Place]:
    """Always towards the goal as the crow flies, and back out of dead ends."""
    graph, target = graph_of(grid), complex(*grid.point(grid.goals[0]))
    route, seen = [graph.starts[0]], {graph.starts[0]}
    while route and route[-1] not in graph.finishes:
        if ways := [state for state, _branch in graph.moves(route[-1]) if state not in seen]:
            route.append(
                min(ways, key=lambda s: abs(complex(*grid.point(graph.place(s))) - target))
            )
            seen.add(route[-1])
        else:
            route.pop()
    return list(map(graph.place, route))
