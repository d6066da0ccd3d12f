"""Seeded mazes on any tiling, in any silhouette. The textures are those of `carving`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from random import Random

import numpy as np

from puzzles.subjects.maze.engine.generators.grids import GROWTH
from puzzles.subjects.maze.engine.generators.silhouettes import no_shape
from puzzles.subjects.maze.engine.graph import graph_of
from puzzles.subjects.maze.engine.model import Grid, Mask, Place, thin_plan
from puzzles.subjects.maze.engine.tilings import NONE, Tiles, Tiling, ring_sizes, tiles_of

Around = dict[Place, list[Place]]
Door = tuple[Place, Place]
Below = Callable[[int], int]
"""A random whole number below this one."""

PERCENT = 100
SPECK = 0.02
"""A piece smaller than this share of the largest, and than `MIN_PIECE`, is left out."""
MIN_PIECE = 3


def rings(count: int) -> Mask:
    """The cells of a round maze with so many rings round its centre."""
    sizes = ring_sizes(count + 1)
    return np.arange(sizes[-1]) < np.array(sizes)[:, None]


def generate_shaped(tiling: Tiling, cells: Mask, texture: str, loops: int, seed: int) -> Grid:
    """Separate pieces of `cells` are joined by corridors, so that it is one maze."""
    # Of Random's methods, only this one is promised to stay the same in every Python.
    random = Random(seed).random
    rows, columns = cells.shape
    tiles = tiles_of(tiling, rows, columns)
    inside = _joined(tiles, set(np.flatnonzero(cells).tolist()))
    beside = tiles.neighbours.tolist()
    around = {place: [p for p in beside[place] if p in inside] for place in sorted(inside)}

    def below(count: int) -> int:
        return int(random() * count)

    if texture in GROWTH:
        doors = list(_grow(around, below, columns, *GROWTH[texture]))
    elif texture == "even":
        doors = list(_wander(around, below))
    else:
        doors = list(_divide(around, below, _coordinates(tiling, rows, columns)))
    doors += _braid(around, below, doors, loops)
    plan = thin_plan(rows, columns)
    plan[1::2, 1::2] = np.isin(np.arange(cells.size), list(around)).reshape(rows, columns)
    plan.flat[tiles.doors[[a for a, _ in doors], [beside[a].index(b) for a, b in doors]]] = True
    entrance, goal = _ends(tiling, tiles, list(around))
    grid = Grid(plan, True, tiling, entrances=(entrance,), goals=(goal,))
    if tiling != "round":
        return grid
    # The rim is close to the centre, so take the cell of it from which the way is longest.
    far = graph_of(grid).reversed().distances()[-columns:]
    return replace(grid, entrances=(grid.at(rows - 1, int(far.argmax())),))


def _ends(tiling: Tiling, tiles: Tiles, places: list[Place]) -> tuple[Place, Place]:
    """From the rim to the centre, or from the top left to the bottom right."""
    if tiling == "round":
        return places[-1], places[0]
    along = tiles.centres[places].sum(axis=1)
    return places[along.argmin()], places[len(places) - 1 - along[::-1].argmax()]


def _joined(tiles: Tiles, cells: set[Place]) -> set[Place]:
    """All pieces spread at once, and a corridor is laid wherever two that are apart first meet."""
    beside = [[p for p in row if p != NONE] for row in tiles.neighbours.tolist()]
    owner: dict[Place, Place] = {}
    pieces = []
    for seed in sorted(cells):
        if seed not in owner:
            owner[seed] = seed
            pieces.append(piece := [seed])
            for place in piece:
                new = [p for p in beside[place] if p in cells and p not in owner]
                owner.update(dict.fromkeys(new, seed))
                piece += new
    largest = max(map(len, pieces), default=0)
    pieces = [piece for piece in pieces if len(piece) >= min(MIN_PIECE, SPECK * largest)]
    owner = {place: piece[0] for piece in pieces for place in piece}
    inside, queue = set(owner), sorted(owner, reverse=True)
    if len(inside) < 2:
        raise no_shape()
    behind: dict[Place, Place] = {}
    far, meetings = dict.fromkeys(owner, 0), []
    for place in queue if len(pieces) > 1 else ():
        for other in beside[place]:
            if other not in owner:
                owner[other], behind[other], far[other] = owner[place], place, far[place] + 1
                queue.append(other)
            elif owner[other] != owner[place]:
                meetings.append((far[place] + far[other], -place, other))
    groups = _Groups()
    for _length, place, other in sorted(meetings):
        if groups.join(owner[-place], owner[other]):
            for end in (-place, other):
                while end in behind:
                    inside.add(end)
                    end = behind[end]
    return inside


class _Groups:
    def __init__(self) -> None:
        self._parents: dict[Place, Place] = {}

    def join(self, one: Place, other: Place) -> bool:
        """Whether they were apart."""
        one, other = self._root(one), self._root(other)
        if one != other:
            self._parents[one] = other
        return one != other

    def _root(self, place: Place) -> Place:
        parents = self._parents
        while place in parents:
            parents[place] = place = parents.get(parents[place], parents[place])
        return place


def _grow(around: Around, below: Below, columns: int, newest: int, sideways: int) -> Iterator[Door]:
    tips = [list(around)[below(len(around))]]
    seen = set(tips)
    while tips:
        tip = len(tips) - 1 if below(PERCENT) < newest else below(len(tips))
        place = tips[tip]
        ways = [other for other in around[place] if other not in seen]
        ways += [other for other in ways if other // columns == place // columns] * (sideways - 1)
        if ways:
            tips.append(ways[below(len(ways))])
            seen.add(tips[-1])
            yield place, tips[-1]
        else:
            tips[tip] = tips[-1]
            tips.pop()


def _wander(around: Around, below: Below) -> Iterator[Door]:
    tree, left_for = {list(around)[len(around) // 2]}, {}
    for start in around:
        place = start
        while place not in tree:
            left_for[place] = place = around[place][below(len(around[place]))]
        place = start
        while place not in tree:
            tree.add(place)
            yield place, left_for[place]
            place = left_for[place]


def _coordinates(tiling: Tiling, rows: int, columns: int) -> list[tuple[int, int]]:
    """By place: its row, and a column along which straight walls can run."""
    sizes = ring_sizes(rows) if tiling == "round" else [columns] * rows
    return [(r, c * columns // size) for r, size in enumerate(sizes) for c in range(columns)]


def _divide(around: Around, below: Below, at: list[tuple[int, int]]) -> Iterator[Door]:
    """Cut the cells in two, again and again; then open as few doors as will do, last cuts first."""
    rooms, cuts = [list(around)], []
    for room in rooms:
        values = [sorted({at[place][axis] for place in room}) for axis in (0, 1)]
        if min(map(len, values)) == 1:
            halves = room, room
        else:
            axis = int(len(values[0]) ** 2 <= len(room))
            cut = values[axis][1 + below(len(values[axis]) - 1)]
            halves = [p for p in room if at[p][axis] < cut], [p for p in room if at[p][axis] >= cut]
            rooms += halves
        beyond = set(halves[1])
        cuts.append([(a, b) for a in halves[0] for b in around[a] if b in beyond])
    groups = _Groups()
    for doors in reversed(cuts):
        yield from (
            door for door in sorted(doors, key=lambda _: below(2**30)) if groups.join(*door)
        )


def _braid(around: Around, below: Below, doors: list[Door], share: int) -> list[Door]:
    ways: Around = {place: [] for place in around}
    for a, b in doors:
        ways[a].append(b)
        ways[b].append(a)
    more = []
    for place, others in around.items():
        if len(ways[place]) == 1 < len(others) and below(PERCENT) < share:
            walls = [other for other in others if other != ways[place][0]]
            more.append((place, other := walls[below(len(walls))]))
            ways[other].append(place)
    return more
