"""Ferry the passengers over, or measure out the water; or list states that cannot be left.

An answer is `{"route": [state, ...]}`, states in any order among which a route runs, or
`{"trap": [state, ...]}`. `engine/transfers.py` says what a state is.
"""

from dataclasses import asdict
from itertools import combinations
from random import Random
from typing import Any

from puzzles.analyses.params import Integer
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.answers import as_index, as_list, as_side, unanswered
from puzzles.exercises.base import ExerciseType, Instance, unfit
from puzzles.exercises.form import Label, as_label
from puzzles.exercises.marks import Malformed, Mark, right, wrong
from puzzles.subjects.maze.engine import transfers
from puzzles.subjects.maze.engine.drawing.transfers import draw_scene
from puzzles.subjects.maze.engine.model import Maze
from puzzles.subjects.maze.engine.transfers import Ferry, Jugs, State, Transfer
from puzzles.subjects.maze.exercises.mazes import level_of

CAST = {
    "wolf": _("%(number)s wolf"),
    "goat": _("%(number)s goat"),
    "cabbage": _("%(number)s cabbage"),
    "fox": _("%(number)s fox"),
    "goose": _("%(number)s goose"),
    "grain": _("%(number)s grain"),
    "dog": _("%(number)s dog"),
    "cat": _("%(number)s cat"),
    "mouse": _("%(number)s mouse"),
    "cheese": _("%(number)s cheese"),
    "hare": _("%(number)s hare"),
    "carrot": _("%(number)s carrot"),
}
PREY = {
    "wolf": ("goat", "goose", "hare", "dog"),
    "goat": ("cabbage", "grain", "carrot"),
    "fox": ("goose", "hare", "mouse", "cheese"),
    "goose": ("grain", "cabbage"),
    "dog": ("cat", "fox", "hare"),
    "cat": ("mouse",),
    "mouse": ("grain", "cheese"),
    "hare": ("cabbage", "carrot"),
}
# By level: the moves of the shortest solution, and the states of the smallest trap.
PLANS = {
    1: (range(4, 8), range(6, 11)),
    2: (range(6, 12), range(10, 17)),
    3: (range(6, 10), range(10, 17)),
}
MAX_PASSENGERS, MAX_TRAP = 6, 40
OVERLOOKED = {
    "alone": "empty-boat",
    "back": "carry-back",
    "empty": "pour-away",
    "pour": "jug-to-jug",
}


class RiverCrossing(ExerciseType):
    name = "maze.river-crossing"
    title = _("Ferries and jugs")
    summary = _("Ferry everyone over, or measure out the water, or prove that it cannot be done.")
    widget = "maze/exercises/crossing"
    params = (Integer("seats", _("Passengers in the boat"), default=1, least=1, most=3),)
    offer_rank = 10
    mistakes = {
        "empty-boat": _("Crossing alone overlooked"),
        "carry-back": _("Carrying someone back overlooked"),
        "pour-away": _("Pouring water away overlooked"),
        "jug-to-jug": _("Pouring from jug to jug overlooked"),
    }

    def invent(self, random: Random, level: int) -> Instance:
        moves, sizes = PLANS[level]
        is_ferry, is_possible = level < 3 and random.random() < 0.5, random.random() < 0.5
        while True:
            cast = random.sample(list(CAST), random.randint(3, 4) + level - 1) if is_ferry else []
            puzzle = _ferry(cast) if is_ferry else _jugs(random, level)
            if isinstance(puzzle, Ferry) and not (
                puzzle.quarrels and any(puzzle.moves(puzzle.start))
            ):
                continue
            far = transfers.reach(puzzle)
            goals = [far[state] for state in far if puzzle.is_goal(state)]
            if (goals and goals[0] in moves) if is_possible else (not goals and len(far) in sizes):
                return _instance(puzzle, cast)

    def adapt(self, puzzle: Maze, random: Random, level: int) -> Instance:
        return self.pose(puzzle, {"seats": 1})

    def pose(self, puzzle: Maze, params: Json) -> Instance:
        ferry = transfers.ferry_of(puzzle, params["seats"], MAX_PASSENGERS)
        instance = _instance(ferry, [puzzle.name(place) for place in range(puzzle.size)])
        if len(self.solution(instance).get("trap", ())) > MAX_TRAP:
            raise unfit(_("The proof would need too many states. Take a passenger away."))
        return instance

    def difficulty(self, instance: Instance) -> int:
        puzzle = puzzle_of(instance)
        if isinstance(puzzle, Jugs) and not puzzle.has_tap:
            return 3
        side, states = _read(puzzle, self.solution(instance))
        return level_of(len(states), *((8, 12) if side == "route" else (10, 16)))

    def meaning(self, instance: Instance, answer: object) -> object:
        return _read(puzzle_of(instance), answer)

    def judge(self, instance: Instance, answer: object) -> Mark:
        puzzle = puzzle_of(instance)
        side, states = _read(puzzle, answer)
        if puzzle.start not in states:
            said = _("The state in which you start is missing.")
            return wrong(notice("start", said), {"state": puzzle.start})
        return (_judge_route if side == "route" else _judge_trap)(puzzle, states)

    def headline(self, instance: Instance) -> Message:
        puzzle = puzzle_of(instance)
        if isinstance(puzzle, Ferry):
            return notice("headline", _("Can you ferry them over?"))
        return notice("headline", _("Can you measure out %(target)s L?"), target=puzzle.target)

    def prompt(self, instance: Instance) -> Message:
        puzzle = puzzle_of(instance)
        if isinstance(puzzle, Ferry):
            said = _(
                "Ferry everyone over. Seats besides yours: %(seats)s. Never leave these pairs "
                "without you: %(pairs)s."
            )
            pairs = ", ".join(f"{a + 1}+{b + 1}" for a, b in puzzle.quarrels) or "—"
            return notice("prompt", said, seats=puzzle.seats, pairs=pairs)
        if puzzle.has_tap:
            said = _("Get exactly %(target)s L in one jug. Pour until a jug is full or empty.")
        else:
            said = _(
                "Get exactly %(target)s L in one jug, with no tap and no spilling. Pour until a "
                "jug is full or empty."
            )
        return notice("prompt", said, target=puzzle.target)

    def hints(self, instance: Instance) -> list[Message]:
        puzzle = puzzle_of(instance)
        route = transfers.shortest(puzzle, far := transfers.reach(puzzle))
        if route:
            opening = " → ".join(map(puzzle.name, route[: len(route) // 2 + 1]))
            last = notice("opening", _("There is a route. It begins %(route)s."), route=opening)
        else:
            said = _("It cannot be done. States to find: %(count)s.")
            last = notice("size", said, count=len(far))
        if isinstance(puzzle, Ferry):
            nudge = _("You may cross alone, and you may carry someone back.")
        else:
            nudge = _("What is left over after a pouring is a new amount. Keep it.")
        every = _(
            "Tap a state to go back to it. If no move from any state is new, you have a proof."
        )
        return [notice("nudge", nudge), notice("every", every), last]

    def picture(self, instance: Instance, answer: Any = None) -> str:
        puzzle = puzzle_of(instance)
        if not answer:
            return draw_scene(puzzle)
        return transfers.draw_states(puzzle, transfers.reach(puzzle, set(_read(puzzle, answer)[1])))

    def legend(self, instance: Instance) -> list[Message]:
        said = _("If it cannot be done, list states that include the start and cannot be left.")
        names = (
            notice("name", "%(name)s", name=name) if isinstance(name, str) else name
            for name in _labels(instance["private"]["cast"])
        )
        lines = [*names, notice("proof", said)]
        if isinstance(puzzle := puzzle_of(instance), Jugs):
            start = _("The jugs start empty. You have a tap, and may pour water away.")
            if not puzzle.has_tap:
                start = _("The first jug starts full, and the others empty.")
            lines.insert(0, notice("start", start))
        return lines

    def key(self, instance: Instance) -> Message:
        puzzle = puzzle_of(instance)
        far = transfers.reach(puzzle)
        if route := transfers.shortest(puzzle, far):
            return notice(
                "key", _("The route: %(route)s"), route=" → ".join(map(puzzle.name, route))
            )
        said = _("It cannot be done. No move leads out of these states: %(states)s")
        return notice("key", said, states=", ".join(map(puzzle.name, far)))

    def wrong_answers(self, instance: Instance) -> list[Any]:
        """The states that are found when one kind of move is never tried."""
        puzzle, tries = puzzle_of(instance), []
        for overlooked in OVERLOOKED:
            states = [puzzle.start]
            for state in states:
                moves = dict.fromkeys(to for kind, to in puzzle.moves(state) if kind != overlooked)
                states += [to for to in moves if to not in states and not puzzle.is_goal(to)]
            tries.append(states)
        answers = [{"trap": states} for states in (*tries, [puzzle.start], [puzzle.limits])]
        return [answer for answer in answers if self.check(instance, answer).verdict == "wrong"]


def _judge_route(puzzle: Transfer, states: list[State]) -> Mark:
    if not (goals := [state for state in states if puzzle.is_goal(state)]):
        raise Malformed("unfinished", _("So far so good, but you have not reached the goal."))
    if not (route := transfers.shortest(puzzle, transfers.reach(puzzle, set(states)))):
        said = _("No allowed moves lead through your states to %(state)s.")
        return wrong(notice("gap", said, state=puzzle.name(goals[0])), {"state": goals[0]})
    said = _(
        "The states are a maze, and you have found a route through it. Moves on it: %(moves)s."
    )
    return right(notice("route", said, moves=len(route) - 1))


def _judge_trap(puzzle: Transfer, states: list[State]) -> Mark:
    if goals := [state for state in states if puzzle.is_goal(state)]:
        said = _("One of your states is the goal itself: %(state)s.")
        return wrong(notice("goal", said, state=puzzle.name(goals[0])), {"state": goals[0]})
    known = set(states)
    leaks = [(at, kind, to) for at in states for kind, to in puzzle.moves(at) if to not in known]
    if leaks:
        state, kind, after = leaks[0]
        # Leaks of several kinds only show that the search is not finished.
        is_habit = all(leak[1] == kind for leak in leaks)
        said = _("A move leads out of your states: from %(here)s to %(there)s.")
        message = notice("leak", said, here=puzzle.name(state), there=puzzle.name(after))
        return wrong(message, {"state": state}, OVERLOOKED.get(kind, "") if is_habit else "")
    said = _(
        "Every move from one of your states leads to another of them, and none is the goal. "
        "States in your trap: %(count)s."
    )
    return right(notice("trap", said, count=len(states)))


def _ferry(cast: list[str]) -> Ferry:
    quarrels = tuple(
        (a, b)
        for a, b in combinations(range(len(cast)), 2)
        if cast[a] in PREY.get(cast[b], ()) or cast[b] in PREY.get(cast[a], ())
    )
    return Ferry(len(cast), quarrels, seats=1)


def _jugs(random: Random, level: int) -> Jugs:
    """The sizes often share a factor, whether or not the target has it."""
    unit = random.randint(1, 7 if level < 3 else 3)
    count, largest = {1: (2, 7), 2: (2, 9), 3: (3, 16)}[level]
    sizes = sorted((unit * n for n in random.sample(range(2, largest + 1), count)), reverse=True)
    return Jugs(tuple(sizes), random.randrange(1, sizes[0]), has_tap=level < 3)


def _labels(cast: list[str]) -> list[Label]:
    """An author's own names are not translated."""
    return [
        notice("passenger", CAST[name], number=number) if name in CAST else f"{number} {name}"
        for number, name in enumerate(cast, 1)
    ]


def _instance(puzzle: Transfer, cast: list[str]) -> Instance:
    route = transfers.shortest(puzzle, far := transfers.reach(puzzle))
    solution = {"route": route} if route else {"trap": list(far)}
    public = asdict(puzzle) | {"labels": list(map(as_label, _labels(cast)))}
    return {"public": public, "private": {"cast": cast, "solution": solution}}


def puzzle_of(instance: Instance) -> Transfer:
    given = instance["public"]
    if "seats" in given:
        return Ferry(given["passengers"], tuple(map(tuple, given["quarrels"])), given["seats"])
    return Jugs(tuple(given["limits"]), given["target"], given["has_tap"])


def _read(puzzle: Transfer, answer: object) -> tuple[str, list[State]]:
    side, work = as_side(answer, "route", "trap")
    ranges = [range(most + 1) for most in puzzle.limits]
    states = {tuple(map(as_index, as_list(state, len(ranges)), ranges)) for state in as_list(work)}
    if not states:
        raise unanswered()
    return side, sorted(states)
