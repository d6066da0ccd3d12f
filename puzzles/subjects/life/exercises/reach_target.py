"""Change a few squares, so that the colony dies out or becomes a given pattern in time."""

from collections.abc import Iterator
from random import Random
from typing import Any

from puzzles.analyses.params import Choice, Integer, Text, clean_params
from puzzles.engines.messages import Json, Message, _, notice
from puzzles.exercises.base import Instance, unfit
from puzzles.exercises.marks import Mark, Record, right, wrong
from puzzles.exercises.workload import require_worker
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.reference import World
from puzzles.subjects.life.exercises import board
from puzzles.subjects.life.exercises.change_search import Found, fewest_changes
from puzzles.subjects.life.exercises.colonies import (
    any_way_round,
    cornered,
    in_order,
    random_colony,
    size,
    squares,
)
from puzzles.subjects.life.exercises.laws import CONWAY, Laws, laws_of
from puzzles.subjects.life.exercises.targets import NAMED, OWN, Target

MAX_WIDTH, MAX_HEIGHT = 38, 16
MAX_CHANGES, MAX_GENERATIONS = 6, 100
DEADLINES = (10, 30)
"""The generations that are tried in turn, when the author names none."""
MAX_CHOSEN_CHANGES = 2
"""Past this, a site that chooses the target draws its own."""
MAX_CELLS_IN_REQUEST = 15_000
OVERTIME = 10
"""How long past the deadline a colony is followed, to tell a late arrival from a miss."""
MAX_WINNERS = 4
# By level: the colony's square, its cells, the changes, the generations, and the targets.
LEVELS = {
    1: (4, 6, 1, 3, ["dies"]),
    2: (4, 8, 1, 6, ["glider", "blinker", "beehive", "block"]),
    3: (5, 9, 2, 8, ["glider", "loaf", "boat", "pond"]),
}


class ReachTarget(board.OnBoard):
    name = "life.reach-target"
    title = _("Change its fate")
    summary = _("Change a few squares, so that a colony dies out or turns into something else.")
    resists_lab = True
    mistakes = {
        "too-many": _("Too many squares changed"),
        "too-late": _("It gets there too late"),
    }
    record = Record(_("Changes"))
    offer_rank = 1
    params = (
        Choice(
            "target",
            _("What it must become"),
            choices={name: named.label for name, named in NAMED.items()} | {OWN: _("My pattern")},
        ),
        Text(
            "pattern",
            _("My pattern"),
            help=_("As RLE, such as 2o$2o! for a block."),
            multiline=True,
        ),
        Integer("changes", _("Most squares to change"), least=1, most=MAX_CHANGES),
        Integer("generations", _("By generation"), least=1, most=MAX_GENERATIONS),
    )

    def invent(self, random: Random, level: int) -> Instance:
        side, population, changes, generations, names = LEVELS[level]
        target = Target.named(random.choice(names))
        while True:
            sides, (world,) = board.framed(random_colony(random, side, population))
            found = fewest_changes(world, squares(*sides), [target], generations, changes)
            if not found or len(found.winners[0]) != changes or len(found.winners) > MAX_WINNERS:
                continue
            if _arrival(world, target, 2 * generations) is None:
                return _instance(sides, world, found, generations, changes)

    def adapt(self, puzzle: Pattern, random: Random, level: int) -> Instance:
        world = _colony(puzzle)
        if max(size(world)) <= MAX_HEIGHT:
            world = any_way_round(world, random)
        return _posed(world, laws_of(puzzle), clean_params(self.params, {}))

    def pose(self, puzzle: Pattern, params: Json) -> Instance:
        return _posed(_colony(puzzle), laws_of(puzzle), params)

    def difficulty(self, instance: Instance) -> int:
        return board.level_of(instance["private"]["odds"], 20, 150)

    def judge(self, instance: Instance, answer: object) -> Mark:
        changed, public = board.read(instance, answer), instance["public"]
        deadline, target = public["generations"], _target(instance)
        if len(changed) > public["cells"]:
            words = _("Squares changed: %(n)s. The most that you may change: %(most)s.")
            message = notice("too-many", words, n=len(changed), most=public["cells"])
            return wrong(message, board.witness(neighbour=changed), "too-many")
        world = board.part(instance, "given") ^ changed
        for generation, state in enumerate(_history(world, target.laws, deadline + OVERTIME)):
            if generation == deadline:
                due = state
            if not target.is_met_by(state):
                continue
            if generation <= deadline:
                message = _reached(instance, len(changed), generation)
                return right(message, board.witness(generation), score=len(changed))
            words = _("It gets there at generation %(n)s, but it has to by generation %(most)s.")
            message = notice("late", words, n=generation, most=deadline)
            return wrong(message, board.witness(generation), "too-late")
        words = (
            _("The dots show what is left at generation %(n)s instead. Live cells: %(left)s.")
            if due
            else _("The colony has died out by generation %(n)s. Watch what happens.")
        )
        shown = board.witness(deadline, ghost=due & board.part(instance, "free"))
        return wrong(notice("missed", words, n=deadline, left=len(due)), shown)

    def headline(self, instance: Instance) -> Message:
        named = NAMED.get(instance["public"]["target"])
        return notice("headline", named.headline if named else _("Turn it into this pattern"))

    def prompt(self, instance: Instance) -> Message:
        public = instance["public"]
        words = (
            _(
                "Add or remove cells so that by generation %(n)s only the target is left, anywhere "
                "and any way round. Squares to change: at most %(most)s."
            )
            if public["inset"]
            else _(
                "Add or remove cells so that the board is empty by generation %(n)s. "
                "Squares to change: at most %(most)s."
            )
        )
        return notice("prompt", words, n=public["generations"], most=public["cells"])

    def hints(self, instance: Instance) -> list[Message]:
        return [
            notice("near", _("A new cell can give birth, or kill its neighbours by crowding.")),
            board.changes_hint(instance),
            board.place_hint(instance),
        ]

    def legend(self, instance: Instance) -> list[Message]:
        laws = _target(instance).laws
        if laws.name == CONWAY.name:
            return []
        return [notice("rule", _("The rule is %(rule)s."), rule=laws.name)]

    def wrong_answers(self, instance: Instance) -> list[Any]:
        public, target = instance["public"], _target(instance)
        given, deadline = board.part(instance, "given"), public["generations"]
        by_lateness: dict[bool, list[list[int]]] = {}
        for cell in in_order(given) + in_order(board.part(instance, "free") - given)[:20]:
            arrival = _arrival(given ^ {cell}, target, deadline + OVERTIME)
            if arrival is None or arrival > deadline:
                by_lateness.setdefault(arrival is not None, [list(cell)])
            if len(by_lateness) == 2:
                break
        return [*by_lateness.values(), public["free"][: public["cells"] + 1]]


def _colony(puzzle: Pattern) -> World:
    box = puzzle.box
    if box is None or box.width > MAX_WIDTH or box.height > MAX_HEIGHT:
        words = _("This question needs a colony up to %(width)s wide and %(height)s high.")
        raise unfit(words, width=MAX_WIDTH, height=MAX_HEIGHT)
    return set(puzzle.cells())


def _posed(colony: World, laws: Laws, params: Json) -> Instance:
    sides, (world,) = board.framed(colony, margin=2 if max(size(colony)) <= 3 else 1)
    free, asked = squares(*sides), _asked_target(laws, params)
    for targets, deadline, most in _searches(world, laws, asked, params):
        if found := fewest_changes(world, free, targets, deadline, most):
            changes = params["changes"] or len(found.winners[0])
            return _instance(sides, world, found, deadline, changes)
    words = _(
        "No way was found to reach the target by generation %(n)s. Allow more changes or more "
        "generations, or choose another target."
    )
    raise unfit(words, n=params["generations"] or DEADLINES[-1])


def _asked_target(laws: Laws, params: Json) -> Target | None:
    name, text = params["target"], params["pattern"]
    if text and name in (None, OWN):
        pattern = formats.read(text)
        return Target(OWN, cornered(_colony(pattern)), laws)
    if text or name == OWN:
        raise unfit(_("To set a target of your own, choose “My pattern” and give its RLE."))
    if name not in (None, "dies") and laws.name != CONWAY.name:
        raise unfit(_("The named objects belong to Conway's Life. Give your own pattern instead."))
    return Target.named(name, laws) if name else None


def _searches(
    world: World, laws: Laws, asked: Target | None, params: Json
) -> Iterator[tuple[list[Target], int, int]]:
    """What to try in turn: the targets, the last generation, and the most changes."""
    deadlines = [params["generations"]] if params["generations"] else list(DEADLINES)
    most = params["changes"] or MAX_CHANGES
    if asked:
        unaided = _arrival(world, asked, deadlines[-1])
        if unaided is not None:
            if params["generations"] or unaided < 2:
                words = _(
                    "With no change at all it reaches the target at generation %(n)s. Allow fewer "
                    "generations, or choose another target."
                )
                raise unfit(words, n=unaided)
            deadlines = sorted({min(deadline, unaided - 1) for deadline in deadlines})
        # A quick try with few changes comes first, at each deadline.
        yield from (([asked], n, min(most, MAX_CHOSEN_CHANGES)) for n in deadlines[:-1])
        yield [asked], deadlines[-1], most
        return
    named = [Target.named(name, laws) for name in (NAMED if laws.name == CONWAY.name else ["dies"])]
    for deadline in deadlines:
        if targets := [aim for aim in named if _arrival(world, aim, deadline) is None]:
            yield targets, deadline, min(most, MAX_CHOSEN_CHANGES)
    # What some change is known to lead to, so that even a stubborn colony can be posed.
    deadline = min(deadlines[0], 2)
    for cell in in_order(world):
        *_earlier, outcome = _history(world ^ {cell}, laws, deadline)
        planted = Target(OWN, cornered(outcome), laws)
        if outcome and _arrival(world, planted, deadlines[0]) is None:
            yield [planted], params["generations"] or deadline, 1


def _instance(
    sides: tuple[int, int], world: World, found: Found, generations: int, changes: int
) -> Instance:
    target = found.target
    instance = board.instance_of(
        sides,
        found.winners[0],
        given=world,
        free=squares(*sides),
        cells=changes,
        generations=generations,
        trial=generations,
        target=target.name,
        inset=board.listed(target.cells),
        laws=target.laws.to_json(),
    )
    instance["private"] |= {"is_fewest": found.is_fewest, "odds": found.tried // len(found.winners)}
    return instance


def _target(instance: Instance) -> Target:
    public = instance["public"]
    return Target(public["target"], board.part(instance, "inset"), Laws(**public["laws"]))


def _history(world: World, laws: Laws, generations: int) -> Iterator[World]:
    yield world
    stepped = 0
    for _generation in range(generations):
        stepped += len(world)
        if stepped > MAX_CELLS_IN_REQUEST:
            require_worker()
        yield (world := laws.step(world))


def _arrival(world: World, target: Target, generations: int) -> int | None:
    history = enumerate(_history(world, target.laws, generations))
    return next((generation for generation, state in history if target.is_met_by(state)), None)


def _reached(instance: Instance, changes: int, generation: int) -> Message:
    fewest, dies = len(instance["private"]["solution"]), not instance["public"]["inset"]
    if changes > fewest:
        words = _(
            "The change spreads, and the colony gets there at generation %(n)s. Your changes: "
            "%(changes)s; it can be done with %(fewest)s."
        )
    elif not instance["private"]["is_fewest"]:
        words = _(
            "The change spreads, and the colony gets there at generation %(n)s. Your changes: "
            "%(changes)s; no way with fewer is known, but it is not proved that there is none."
        )
    elif dies:
        words = _(
            "A small change spreads from neighbour to neighbour, and at generation %(n)s the board "
            "is empty. Your changes: %(changes)s, the fewest possible."
        )
    else:
        words = _(
            "A small change spreads from neighbour to neighbour, and at generation %(n)s only the "
            "target is left. Your changes: %(changes)s, the fewest possible."
        )
    return notice("reached", words, n=generation, changes=changes, fewest=fewest)
