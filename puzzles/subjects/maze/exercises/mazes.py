"""What the maze exercises share: making small mazes, fitting an author's own, and storing them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from random import Random
from string import ascii_uppercase

import numpy as np

from puzzles.engines.messages import _
from puzzles.exercises.answers import as_index, unreadable
from puzzles.exercises.base import Instance, unfit
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.generators.grids import generate_grid
from puzzles.subjects.maze.engine.islands import pieces_of
from puzzles.subjects.maze.engine.layout import laid_out
from puzzles.subjects.maze.engine.model import Branch, Grid, Maze, Network, Node, Place, Rules
from puzzles.subjects.maze.engine.reference import Route
from puzzles.subjects.maze.engine.skeleton import skeleton

MAX_PLAN = 41 * 41
TOO_MANY = _("This maze is too large. Keep to %(nodes)s nodes and %(branches)s branches.")
TOO_HARD = _("The search for a route ran too long. Remove some branches, or allow their reuse.")
NO_ROUTE = _("No route leads to the goal. Add a branch, or relax a rule.")


def instance_of(maze: Maze, solution: object, **public: object) -> Instance:
    """The widget gets the maze and whatever else is `public`."""
    return {
        "public": {"maze": for_editor(maze), **public},
        "private": {"source": formats.write(maze), "solution": solution},
    }


@lru_cache(maxsize=256)
def _parsed(source: str) -> Maze:
    return formats.parse(source)


def stored_grid(instance: Instance) -> Grid:
    maze = _parsed(instance["private"]["source"])
    assert isinstance(maze, Grid)
    return maze


def stored_network(instance: Instance) -> Network:
    maze = _parsed(instance["private"]["source"])
    assert isinstance(maze, Network)
    return maze


def random_grid(random: Random, side: int, loops: int = 0) -> Grid:
    return generate_grid(
        side, side, random.choice(["even", "winding"]), loops, random.getrandbits(32)
    )


def random_network(
    random: Random, rows: int, columns: int, branches: int, diagonals: bool = False
) -> Network:
    """Connected, with lettered nodes on a lattice and no crossings."""
    size = rows * columns
    nodes = tuple(Node(ascii_uppercase[n], (n % columns, n // columns)) for n in range(size))
    while True:
        pairs = [(n, n + 1) for n in range(size) if (n + 1) % columns]
        pairs += [(n, n + columns) for n in range(size - columns)]
        for row, column in product(range(rows - 1), range(columns - 1)) if diagonals else ():
            corner = row * columns + column
            pairs.append(
                random.choice([(corner, corner + columns + 1), (corner + 1, corner + columns)])
            )
        chosen = tuple(Branch(*pair) for pair in sorted(random.sample(pairs, branches)))
        network = Network(nodes, chosen, entrances=(0,), goals=(size - 1,))
        if len(pieces_of(network)) == 1:
            return network


def with_arrows(network: Network, random: Random, count: int) -> Network:
    branches = list(network.branches)
    for number in random.sample(range(len(branches)), count):
        tail, head = random.sample(branches[number][:2], 2)
        branches[number] = Branch(tail, head, one_way=True)
    return replace(network, branches=tuple(branches))


def own_grid(puzzle: Maze, random: Random | None, longest: int) -> Grid:
    """An author's grid, with thin walls if it is drawn on their lattice.

    A pupil's variant is turned and mirrored at `random`. Without that, it stays as drawn.
    """
    if not isinstance(puzzle, Grid):
        raise unfit(_("This question is about walls. Draw a grid, not a network."))
    if puzzle.tiling:
        raise unfit(_("This question needs a rectangle of square cells."))
    if max(puzzle.plan.shape) <= 2 * longest + 1:
        grid = replace(_thinned(puzzle), level="drawn")
        if max(grid.rows, grid.columns) <= (longest if grid.thin else longest * 3 // 2):
            return turned(grid, random) if random else replace(grid, entrances=grid.entrances[:1])
    raise unfit(_("This maze is too large. Make it %(n)s by %(n)s cells or smaller."), n=longest)


def _thinned(grid: Grid) -> Grid:
    plan = grid.plan
    is_lattice = all(side % 2 and side > 1 for side in plan.shape) and plan[1::2, 1::2].all()
    if grid.thin or not is_lattice or plan[::2, ::2].any():
        return grid
    cells = Grid(plan, thin=True)

    def cell(place: Place) -> Place:
        row, column = grid.row_and_column(place)
        return cells.at(min(row // 2, cells.rows - 1), min(column // 2, cells.columns - 1))

    return replace(
        cells, entrances=(cell(grid.entrance),), goals=tuple(sorted(set(map(cell, grid.goals))))
    )


def turned(grid: Grid, random: Random) -> Grid:
    plan, places = grid.plan, np.arange(grid.size).reshape(grid.rows, grid.columns)
    turns = random.randrange(4)
    plan, places = np.rot90(plan, turns), np.rot90(places, turns)
    if random.randrange(2):
        plan, places = plan.T, places.T
    moved = places.ravel().argsort().tolist()
    goals = tuple(sorted(moved[goal] for goal in grid.goals))
    return Grid(plan.copy(), grid.thin, entrances=(moved[grid.entrance],), goals=goals)


def own_network(puzzle: Maze, random: Random | None, nodes: int, branches: int) -> Network:
    """An author's network, or a grid's with lettered nodes; laid out, and mirrored at `random`."""
    if isinstance(puzzle, Grid) and puzzle.squares <= MAX_PLAN:
        puzzle = skeleton(puzzle).network
        puzzle = lettered(puzzle) if puzzle.size <= nodes else puzzle
    if isinstance(puzzle, Grid) or puzzle.size > nodes or len(puzzle.branches) > branches:
        raise unfit(TOO_MANY, nodes=nodes, branches=branches)
    if not puzzle.branches:
        raise unfit(_("This maze has no branches. Join some nodes first."))
    network = laid_out(puzzle)
    across, down = (random.choice([1, -1]), random.choice([1, -1])) if random else (1, 1)
    return replace(
        network,
        nodes=tuple(
            Node(name, at and (across * at[0], down * at[1])) for name, at in network.nodes
        ),
        branches=tuple(
            branch._replace(via=tuple((across * x, down * y) for x, y in branch.via))
            for branch in network.branches
        ),
        title="",
        entrances=network.entrances[:1],
        level="drawn",
    )


def lettered(network: Network) -> Network:
    nodes = (
        Node(letter, node.at) for letter, node in zip(ascii_uppercase, network.nodes, strict=False)
    )
    return replace(network, nodes=tuple(nodes))


def uncoloured(network: Network) -> Network:
    branches = tuple(branch._replace(colour=None) for branch in network.branches)
    return replace(network, branches=branches, rules=Rules())


def read_route(network: Network, start: Place, given: Sequence[object]) -> Route:
    """From an answer's branches, each of which must touch the node that has been reached."""
    places, branches = [start], [as_index(number, range(len(network.branches))) for number in given]
    for number in branches:
        tail, head = network.branches[number][:2]
        if places[-1] not in (tail, head):
            raise unreadable()
        places.append(head if tail == places[-1] else tail)
    return Route(places, branches)


def spelled(maze: Maze, places: Sequence[Place]) -> str:
    return " → ".join(map(maze.name, places))


def level_of(measure: int, easy: int, middling: int) -> int:
    """1 up to `easy`, 2 up to `middling`, and 3 beyond."""
    return 1 + (measure > easy) + (measure > middling)
