"""The tables that are being worked on, in one block of memory. Imports Numba."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from puzzles.engines.limits import MIB
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.native import links, solving
from puzzles.subjects.chess.engine.endings.native.following import WANT_COLUMNS
from puzzles.subjects.chess.engine.endings.native.levels import COSTS, NO_QUEEN, QUICKER
from puzzles.subjects.chess.engine.endings.native.links import HEIGHT, PLAYED, SURE, Rules
from puzzles.subjects.chess.engine.endings.native.sets import (
    BACK_RANKS,
    LETTERS,
    Men,
    Words,
    signed,
)
from puzzles.subjects.chess.engine.endings.native.solving import FREE, FREED, LARGEST, TOP
from puzzles.subjects.chess.engine.endings.structure import (
    ATTACKER,
    DEFENDER,
    Structure,
    TableIndex,
)
from puzzles.subjects.chess.engine.endings.tables import Sets, Table

ARENA_BYTES = 900 * MIB
ROW_BYTES = 64 * 8
MAX_NODES = 400_000
SLOTS = 2**20
PLANES = 10
# A few more than a table has, so that the sets do not compete for the same lines of the cache.
ROWS = 4096 + 3
# So much is solved between two reports of progress.
BATCH_COST = 8000


class Arena:
    """Room for tables, and for solving one. A page takes no memory until it is written."""

    def __init__(self, size: int = ARENA_BYTES) -> None:
        self.tables = np.empty((size // ROW_BYTES, 64), np.int64)
        self.clear()
        self.sets = np.empty((solving.SETS, 2, ROWS, 64), np.int64)
        self.planes = np.empty((PLANES, 2, ROWS, 64), np.int64)
        self.spare = np.empty((2, 2, 64, 64), np.int64)
        self.wants = np.empty((2**16, WANT_COLUMNS), np.int64)

    def clear(self) -> None:
        self.tables[0, [TOP, FREE, FREED]] = 1, 0, 0

    @property
    def is_half_full(self) -> bool:
        return bool(2 * (self.tables[0, TOP] - LARGEST * self.tables[0, FREED]) > len(self.tables))

    def has_room(self, rows: int, largest: int = 0) -> bool:
        """For so many rows of small tables, and so many tables of two officers."""
        rows += LARGEST * max(largest - int(self.tables[0, FREED]), 0)
        return bool(self.tables[0, TOP] + rows <= len(self.tables))

    def free(self, place: int) -> None:
        """Of a table of two officers."""
        self.tables[place, 0], self.tables[0, FREE] = self.tables[0, FREE], place
        self.tables[0, FREED] += 1


class Plan(NamedTuple):
    order: Words
    """Nodes, each after those to which it leads."""
    cost: int


class Graph:
    """The structures that one claim has met."""

    def __init__(self, arena: Arena, prover: int) -> None:
        self.arena, self.prover = arena, prover
        self.nodes = np.zeros((MAX_NODES, links.COLUMNS), np.int64)
        self.space = solving.Space(
            self.nodes,
            np.zeros(SLOTS, np.int32),
            arena.tables,
            np.empty((links.MAX_LINKS, links.LINK_COLUMNS), np.int64),
            arena.sets,
            np.empty((solving.WORK_ROWS, 64), np.int64),
            np.empty((2, ROWS), np.int64),
        )
        self.widest = Rules(prover, NO_QUEEN, 0, 0, 0, 1, 0, 0)
        """Rules under which every link that has been solved is seen."""
        self.epoch = 0
        self._queue = np.empty(MAX_NODES, np.int64)
        self.forget_distances()

    @property
    def is_half_full(self) -> bool:
        return bool(2 * self.nodes[0, 0] > MAX_NODES) or self.arena.is_half_full

    def node(self, structure: Structure, *, add: bool = False) -> int:
        """0 if there is none."""
        officers = [LETTERS.index(letter) for letter in structure.officers.ljust(2)]
        men = Men(*signed(structure.pawns).tolist(), *officers)
        return links.find(self.nodes, self.space.slots, men, int(add))

    def structure(self, node: int) -> Structure:
        ours, theirs, first, second = self.nodes[node, :4].view(np.uint64).tolist()
        return Structure((ours, theirs), (LETTERS[first] + LETTERS[second]).strip())

    def officers(self, nodes: Words | int) -> Words:
        return np.count_nonzero(self.nodes[nodes, 2:4], axis=-1)  # type: ignore[no-any-return]

    def costs(self, nodes: Words) -> Words:
        full: Words = np.take(COSTS, self.officers(nodes))
        must_take = self.nodes[nodes, 1 - self.prover] & BACK_RANKS
        return np.where(must_take, -(-full // QUICKER), full)

    def children(self, node: int, rules: Rules) -> list[int]:
        count = links.links_of(self.nodes, self.space.slots, node, rules, 0, self.space.links)
        return [child for child in self.space.links[:count, links.CHILD].tolist() if child]

    def analyse(self, node: int, rules: Rules, planes: Words, *, hopes: bool) -> tuple[int, int]:
        """Solve a node, but keep nothing. Returns its number of links and greatest distance."""
        count = links.links_of(self.nodes, self.space.slots, node, rules, 0, self.space.links)
        return count, solving.analyse(self.space, rules, node, count, hopes, planes)

    def plan(self, seeds: list[int], rules: Rules, allowance: int) -> Plan | None:
        """All that must be solved for these nodes; None if that would cost too much."""
        self._queue[: len(seeds)] = seeds
        length, cost = solving.plan(self.space, rules, self._queue, len(seeds), allowance)
        if length < 0:
            return None
        order = self._queue[:length]
        return Plan(order[np.argsort(self.nodes[order, HEIGHT], kind="stable")], cost)

    def fits(self, order: Words, rules: Rules, spared: int = 0) -> bool:
        """With room to spare for so many tables of two officers."""
        lacking = (self.nodes[order, SURE] == 0).astype(np.int64)
        if rules.epoch:
            lacking += self.nodes[order, links.HOPE] == 0
        none, one, two = np.bincount(self.officers(order), lacking, 3).astype(int).tolist()
        return self.arena.has_room(2 * none + 128 * one, two + spared)

    def solve(
        self, order: Words, rules: Rules, on_cost: Callable[[int], None], *, makes_sure: bool = True
    ) -> bool:
        """Returns whether any table changed."""
        costs = self.costs(order).cumsum()
        ends = np.flatnonzero(np.diff(costs // BATCH_COST)) + 1
        changed = False
        for batch in np.split(order, ends):
            changed |= solving.solve(self.space, rules, batch, makes_sure, self.arena.planes[:0])
            self.forget_distances()
            on_cost(int(self.costs(batch).sum()))
        return changed

    def forget_distances(self) -> None:
        self._measured: LruCache[int, tuple[Sets, Sets]] = LruCache(96 * MIB)

    def evict(self, kept: set[int]) -> None:
        """Free the tables of two officers, but for these. What they proved stays proved."""
        nodes = self.nodes[: self.nodes[0, 0] + 1]
        for node in np.flatnonzero((nodes[:, 3] > 0) & (nodes[:, SURE] > 0)).tolist():
            if node not in kept:
                self.arena.free(nodes[node, SURE])
                nodes[node, [SURE, PLAYED]] = 0

    def sets(self, node: int, column: int = SURE) -> Words:
        """A table as the kernels hold it, by turn, row and attacking king."""
        place, rows = self.nodes[node, column], 64 ** int(self.officers(node))
        return self.arena.tables[place : place + 2 * rows].reshape(2, rows, 64)

    def allocate(self, node: int, column: int) -> Words:
        rows = 64 ** int(self.officers(node))
        self.nodes[node, column] = solving.allocate(self.arena.tables, rows)
        return self.sets(node, column)

    def legal(self, node: int) -> Words:
        """By turn, row and attacking king. It is overwritten by the next solving."""
        solving.legal_sets(self.space, node)
        return self.arena.sets[solving.OPEN, :, : 64 ** int(self.officers(node))]

    def won(self, node: int, sets: Words) -> Sets:
        """In the form of a Table. Nothing is claimed of an illegal position."""
        won, legal = sets.copy(), self.legal(node)
        won[ATTACKER] = ~won[ATTACKER]
        if self.prover == ATTACKER:
            won &= legal
        else:
            won[DEFENDER] |= ~legal[DEFENDER]
        return won.view(np.uint64).reshape(2, *[64] * int(self.officers(node) + 1))

    def measured(self, node: int) -> tuple[Sets, Sets]:
        """The wins that the tables at hand show, and the planes of their distances."""
        found = self._measured.get(node)
        if found is None:
            longest = self.analyse(node, self.widest, self.arena.planes, hopes=False)[1]
            rows = 64 ** int(self.officers(node))
            won = self.won(node, self.arena.sets[solving.OPEN, :, :rows])
            planes = self.arena.planes[: max(longest.bit_length(), 1), :, :rows].copy()
            found = won, planes.view(np.uint64).reshape(-1, *won.shape)
            self._measured.put(node, found, won.nbytes + planes.nbytes)
        return found

    def table(self, node: int, *, measure: bool) -> Table:
        structure, won = self.structure(node), self.won(node, self.sets(node))
        if measure:
            shown, planes = self.measured(node)
            if not (won & ~shown).any():
                return Table.of(structure, shown, planes)
        return Table.of(structure, won, None)

    def nearest(self, seeds: list[int]) -> Iterator[tuple[int, int]]:
        """The solved nodes, with the number of links to each."""
        level, depth = [node for node in dict.fromkeys(seeds) if node], 0
        seen = set(level)
        while level:
            following = []
            for node in level:
                if self.nodes[node, SURE]:
                    yield node, depth
                    following += self.children(node, self.widest)
            level = [node for node in dict.fromkeys(following) if node not in seen]
            seen.update(level)
            depth += 1


@dataclass(frozen=True)
class LiveTable:
    """What a graph has proved of a structure, read as a Table is."""

    graph: Graph
    node: int

    def wins(self, place: TableIndex) -> bool:
        word = self.graph.sets(self.node).item(place.turn, place.row, place.attacking_king)
        return bool(word >> place.defending_king & 1) == (place.turn == DEFENDER)

    def distance(self, place: TableIndex) -> int | None:
        won, planes = self.graph.measured(self.node)
        index, bit = (place.turn, *place.officers, place.attacking_king), place.defending_king
        if not won.item(*index) >> bit & 1:
            return None
        return sum((planes.item(plane, *index) >> bit & 1) << plane for plane in range(len(planes)))

    def won(self, structure: Structure) -> Sets:
        return self.graph.won(self.node, self.graph.sets(self.node))
