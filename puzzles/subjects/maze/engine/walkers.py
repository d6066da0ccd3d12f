"""Five ways through a maze without a map. Each is a strategy that yields its steps."""

import random
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from puzzles.engines import limits
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, _
from puzzles.subjects.maze.engine import reference
from puzzles.subjects.maze.engine.graph import Graph, Move, graph_of
from puzzles.subjects.maze.engine.islands import first_step
from puzzles.subjects.maze.engine.junctions import Junctions, junctions_of
from puzzles.subjects.maze.engine.model import Maze, Network, Place
from puzzles.subjects.maze.engine.skeleton import End

METHODS = {
    "right-hand": _("Right hand"),
    "left-hand": _("Left hand"),
    "tremaux": _("Trémaux's rules"),
    "ore": _("Ore's method"),
    "random": _("At random"),
}
BYTES_PER_STEP = 14
REPORT_EVERY = 50_000
MAX_RANDOM_STEPS = 1_000_000
"""The steps after which the random walker gives up."""
HOPELESS_STEPS = 100
"""How long it wanders on once no goal can be reached."""


@dataclass
class Walk:
    """Step i leads from `places[i]` to `places[i + 1]`, and leaves by `ends[i]`.

    Trémaux and Ore put a mark at both ends of the branch on every step.
    """

    places: list[Place]
    ends: "array[End]" = field(default_factory=lambda: array("i"))
    reached: bool = False
    is_chalked: bool = False
    closed: list[tuple[int, int]] = field(default_factory=list)
    """The step on which Ore closes a branch, and that branch."""
    rounds: list[int] = field(default_factory=list)
    """The first step of each of Ore's rounds."""
    gave_up: int | None = None
    """The steps after which the random walker turned for home."""

    @property
    def steps(self) -> int:
        return len(self.ends)

    @property
    def branches(self) -> list[int]:
        return [end >> 1 for end in self.ends]

    def truncated(self, steps: int) -> "Walk":
        return replace(self, places=self.places[: steps + 1], ends=self.ends[:steps])


def require_fit(maze: Maze, method: str) -> None:
    """Refuse a method that means nothing in this maze."""
    if method == "random" or not isinstance(maze, Network):
        return
    if maze.rules.colours or any(branch.one_way for branch in maze.branches):
        raise InputError(
            "walker-rules",
            _(
                "This method must be free to go back the way it came, which one-way branches and "
                "colour rules forbid. Only the random walker takes them."
            ),
        )
    if method.endswith("hand") and not maze.is_drawn:
        raise InputError(
            "walker-undrawn",
            _(
                "The hand rule needs a drawing: without one, a network has no left or right. "
                "Give every node its x and y, or choose another method."
            ),
        )


def explore(
    maze: Maze,
    method: str,
    seed: int = 0,
    ctx: RunContext | None = None,
    watched: int | None = None,
) -> Walk:
    """The walker is followed for only `watched` steps, if that is given."""
    require_fit(maze, method)
    ctx, chance = ctx or RunContext(), random.Random(seed)
    if method == "random":
        return _wander(maze, chance, ctx, watched)
    goals, junctions = set(maze.goals), junctions_of(maze)
    walk = Walk([maze.entrance], reached=maze.entrance in goals, is_chalked="hand" not in method)
    if walk.reached:
        return walk
    most = limits.RESULT_BYTES.value // BYTES_PER_STEP
    for steps, end in enumerate(islice(STRATEGIES[method](junctions, walk, chance), watched), 1):
        walk.ends.append(end)
        walk.places.append(place := junctions.place[end ^ 1])
        if place in goals:
            walk.reached = True
            break
        if steps > most:
            raise InputError(
                "limit",
                _(
                    "This walk has more than %(steps)s steps, too many to keep. "
                    "Ask for the shortest route instead."
                ),
                steps=most,
                setting=limits.RESULT_BYTES.setting,
            )
        if steps % REPORT_EVERY == 0:
            ctx.progress(steps / (steps + len(junctions.place)))
    return walk


def _hand(junctions: Junctions, right_hand: bool) -> Iterator[End]:
    if (first := first_step(junctions, right_hand)) is not None:
        yield from junctions.along_wall(first, right_hand)


def _tremaux(junctions: Junctions, walk: Walk, chance: random.Random) -> Iterator[End]:
    def shuffled(place: Place) -> list[End]:
        ends = junctions.round(place)
        chance.shuffle(ends)
        return ends

    start = junctions.maze.entrance
    old, marked = {start}, bytearray(len(junctions.place) // 2)
    walked_once: list[End] = []
    choices = [shuffled(start)]
    while choices[-1] or walked_once:
        if not choices[-1]:
            choices.pop()
            yield walked_once.pop() ^ 1
        elif not marked[(end := choices[-1].pop()) >> 1]:
            marked[end >> 1] = True
            yield end
            if (place := junctions.place[end ^ 1]) in old:
                yield end ^ 1
            else:
                old.add(place)
                walked_once.append(end)
                choices.append(shuffled(place))


def _ore(junctions: Junctions, walk: Walk, chance: random.Random) -> Iterator[End]:
    start = junctions.maze.entrance
    closed = bytearray(len(junctions.place) // 2)
    onward = {start: junctions.round(start)}  # at each node seen, all but the way home

    def is_done(place: Place) -> bool:
        onward[place] = [end for end in onward[place] if not closed[end >> 1]]
        return not onward[place]

    def back(end: End, close: bool) -> End:
        if close:
            closed[end >> 1] = True
            walk.closed.append((walk.steps, end >> 1))
        return end ^ 1

    while not is_done(start):
        walk.rounds.append(walk.steps)
        way_out: list[End] = []
        choices = [iter(onward[start])]
        while choices:
            if (end := next(choices[-1], None)) is None:
                choices.pop()
                if way_out:
                    end = way_out.pop()
                    yield back(end, is_done(junctions.place[end ^ 1]))
            elif not closed[end >> 1]:
                yield end
                place = junctions.place[end ^ 1]
                if len(choices) < len(walk.rounds):
                    way_out.append(end)
                    choices.append(iter(onward[place]))
                elif place in onward:
                    yield back(end, True)
                else:
                    onward[place] = [other for other in junctions.round(place) if other != end ^ 1]
                    yield back(end, is_done(place))


STRATEGIES: dict[str, Callable[[Junctions, Walk, random.Random], Iterator[End]]] = {
    "right-hand": lambda junctions, walk, chance: _hand(junctions, True),
    "left-hand": lambda junctions, walk, chance: _hand(junctions, False),
    "tremaux": _tremaux,
    "ore": _ore,
}


def _wander(maze: Maze, chance: random.Random, ctx: RunContext, watched: int | None) -> Walk:
    """Every allowed move is equally likely, the one that goes back among them."""
    graph = graph_of(maze)
    backwards = graph.reversed()
    hopeful, finishes = backwards.distances() >= 0, set(graph.finishes)
    first, targets, branches = graph.first.data, graph.targets.data, graph.branches.data
    state, patience = graph.starts[0], watched or MAX_RANDOM_STEPS
    moves: list[Move] = [(state, -1)]
    while state not in finishes and len(moves) <= patience and first[state] < first[state + 1]:
        if not hopeful[state]:
            patience = min(patience, len(moves) + HOPELESS_STEPS - 1)
        move = chance.randrange(first[state], first[state + 1])
        moves.append((state := targets[move], branches[move]))
        if len(moves) % REPORT_EVERY == 0:
            ctx.progress(len(moves) / MAX_RANDOM_STEPS)
    gave_up = None if state in finishes or len(moves) - 1 == watched else len(moves) - 1
    if gave_up:
        moves += _way_home(graph, backwards, state, finishes)
    route = reference.route_of(graph, moves)
    ends = array("i", map(_end_left_by(maze), route.places, route.places[1:], route.branches))
    reached = moves[-1][0] in finishes
    return Walk(list(route.places), ends, reached, gave_up=None if reached else gave_up)


def _way_home(graph: Graph, backwards: Graph, state: int, finishes: set[int]) -> Iterator[Move]:
    """The shortest way back to the entrance, where arrows and colours leave one."""
    left = backwards.distances((graph.places == graph.maze.entrance).nonzero()[0].tolist())
    while left[state] > 0 and state not in finishes:
        moves = range(graph.first[state], graph.first[state + 1])
        move = next(move for move in moves if left[graph.targets[move]] == left[state] - 1)
        yield (state := int(graph.targets[move])), int(graph.branches[move])


def _end_left_by(maze: Maze) -> Callable[[Place, Place, int], End]:
    if isinstance(maze, Network):
        return lambda here, there, branch: 2 * branch + (maze.branches[branch].tail != here)
    return lambda here, there, branch: 2 * branch + (there < here)
