"""What a maze is: a grid or a network, with its ends.

Inside the engines a place is a number: `row * columns + column` in a grid, and a node's position
in a network. People and results use its name.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from puzzles.engines.messages import InputError, _, excerpt
from puzzles.subjects.maze.engine.tilings import NONE, Tiles, Tiling, tiles_of

Place = int
Point = tuple[float, float]
Level = Literal["drawn", "network"]
Mask = NDArray[np.bool_]
Numbers = NDArray[np.int32]

COLOURS = ("red", "blue", "yellow", "green")
CHANGE: Literal["change"] = "change"

# A place's exits are a sum of these. Clockwise, so that a turn is a shift.
NORTH, EAST, SOUTH, WEST = SIDES = (1, 2, 4, 8)
ROW_AND_COLUMN = re.compile(r"[(\[]?\s*([0-9]{1,9})\s*[,\s]\s*([0-9]{1,9})\s*[)\]]?")


@dataclass(frozen=True, kw_only=True, eq=False)
class Ends:
    entrances: tuple[Place, ...] = ()
    goals: tuple[Place, ...] = ()
    """Any one of them will do. A maze that has been read has at least one of each."""
    level: Level = "drawn"

    @property
    def entrance(self) -> Place:
        return self.entrances[0]


@dataclass(frozen=True, eq=False)
class Grid(Ends):
    """`plan` is True where one can stand or pass.

    With thick walls every square of the plan is a place. With `thin` walls the plan of R × C
    cells has 2R + 1 rows and 2C + 1 columns: cell (r, c) is at (2r + 1, 2c + 1), its walls are
    the four squares beside that, and the posts at its corners are never open.

    A shaped maze has thin walls and a `tiling`, which says where its cells and their doors lie.
    Its closed cells are outside it, and its outer wall has no gaps.
    """

    plan: Mask
    thin: bool = False
    tiling: Tiling | None = None

    @property
    def open(self) -> Mask:
        """The places, by row and column."""
        return self.plan[1::2, 1::2] if self.thin else self.plan

    @property
    def rows(self) -> int:
        return int(self.open.shape[0])

    @property
    def columns(self) -> int:
        return int(self.open.shape[1])

    @property
    def size(self) -> int:
        """One more than the last place's number."""
        return self.open.size

    @cached_property
    def squares(self) -> int:
        """Those of the plan; or as many as a rectangle of so many cells would have."""
        return 4 * int(self.open.sum()) if self.tiling else self.plan.size

    @cached_property
    def tiles(self) -> Tiles:
        return tiles_of(self.tiling or "square", self.rows, self.columns)

    @cached_property
    def ways(self) -> Numbers:
        """Of a shaped maze, by place and side: the place that a step leads to, or NONE."""
        beyond = self.tiles.neighbours
        return np.where(self.plan.ravel()[self.tiles.doors], beyond, np.int32(NONE))

    @property
    def extent(self) -> Point:
        """Its width and height, in places."""
        return (self.tiles.width, self.tiles.height) if self.tiling else (self.columns, self.rows)

    def point(self, place: Place) -> Point:
        """In a rectangle, its column and row."""
        if self.tiling:
            x, y = self.tiles.centres[place].tolist()
            return round(x - 0.5, 3), round(y - 0.5, 3)
        row, column = divmod(place, self.columns)
        return column, row

    @cached_property
    def exits(self) -> NDArray[np.uint8]:
        """By row and column, the sides on which a step leads to another place."""
        if self.tiling:
            sides = np.packbits(self.ways != NONE, axis=1, bitorder="little")
            return sides.reshape(self.rows, self.columns)
        here = self.open
        down, across = here[:-1] & here[1:], here[:, :-1] & here[:, 1:]
        if self.thin:
            down &= self.plan[2:-1:2, 1::2]
            across &= self.plan[1::2, 2:-1:2]
        exits = np.zeros(here.shape, np.uint8)
        exits[1:] = down
        exits[:-1] += down.view(np.uint8) * np.uint8(SOUTH)
        exits[:, :-1] += across.view(np.uint8) * np.uint8(EAST)
        exits[:, 1:] += across.view(np.uint8) * np.uint8(WEST)
        return exits

    @property
    def strides(self) -> tuple[int, int, int, int]:
        """What a step to each side adds to a place, in a rectangle."""
        return -self.columns, 1, self.columns, -1

    def at(self, row: int, column: int) -> Place:
        return row * self.columns + column

    def row_and_column(self, place: Place) -> tuple[int, int]:
        return divmod(place, self.columns)

    def on_plan(self, place: Place) -> tuple[int, int]:
        row, column = self.row_and_column(place)
        return (2 * row + 1, 2 * column + 1) if self.thin else (row, column)

    def name(self, place: Place) -> str:
        row, column = divmod(place, self.columns)
        return f"{row},{column}"

    def place(self, name: str) -> Place:
        match = ROW_AND_COLUMN.fullmatch(name.strip())
        if not match or int(match[1]) >= self.rows or int(match[2]) >= self.columns:
            raise InputError(
                "place",
                _("There is no place “%(name)s”. Write row,column, from 0,0 to %(last)s."),
                name=excerpt(name),
                last=self.name(self.size - 1),
            )
        if not self.open[int(match[1]), int(match[2])]:
            raise InputError("place", _("The place %(name)s is inside a wall."), name=name.strip())
        return self.at(int(match[1]), int(match[2]))


def thin_plan(rows: int, columns: int) -> Mask:
    """The plan of thin-walled cells with every wall standing."""
    plan = np.zeros((2 * rows + 1, 2 * columns + 1), np.bool_)
    plan[1::2, 1::2] = True
    return plan


class Node(NamedTuple):
    name: str
    at: Point | None = None
    """(x, y), with y downwards."""


class Branch(NamedTuple):
    tail: Place
    head: Place
    colour: str | None = None
    one_way: bool = False
    via: tuple[Point, ...] = ()
    bridge: bool = False
    """Drawn above the branches that it crosses. A crossing is never a node."""


@dataclass(frozen=True)
class Rules:
    colours: Literal["change"] | tuple[str, ...] | None = None
    """Change colour at every node, or follow this cycle. A branch with no colour is always free."""
    arrival: str | None = None
    checkpoints: tuple[Place, ...] = ()
    branch_once: bool = False


@dataclass(frozen=True, eq=False)
class Network(Ends):
    nodes: tuple[Node, ...]
    branches: tuple[Branch, ...]
    rules: Rules = field(default_factory=Rules)
    title: str = ""

    @property
    def size(self) -> int:
        return len(self.nodes)

    @cached_property
    def is_drawn(self) -> bool:
        return all(node.at is not None for node in self.nodes)

    @cached_property
    def places(self) -> dict[str, Place]:
        return {node.name: place for place, node in enumerate(self.nodes)}

    def name(self, place: Place) -> str:
        return self.nodes[place].name

    def place(self, name: str) -> Place:
        if name in self.places:
            return self.places[name]
        alike = [node.name for node in self.nodes if _folded(node.name) == _folded(name)]
        if len(alike) == 1:
            return self.places[alike[0]]
        raise InputError(
            "place",
            _("There is no node “%(name)s”. The nodes are: %(known)s."),
            name=excerpt(name),
            known=excerpt(", ".join(node.name for node in self.nodes[:30]), 80),
        )


def _folded(name: str) -> str:
    return name.strip().casefold()


Maze = Grid | Network
