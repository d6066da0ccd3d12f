"""Exact tables, each solved after those to which it leads. Imports Numba."""

from collections.abc import Callable

import numpy as np

from puzzles.engines.limits import MIB
from puzzles.subjects.chess.engine.endings.graph import Arena, Graph
from puzzles.subjects.chess.engine.endings.native.levels import COSTS, EXACT
from puzzles.subjects.chess.engine.endings.native.links import SURE, Rules
from puzzles.subjects.chess.engine.endings.store import TableStore
from puzzles.subjects.chess.engine.endings.structure import ATTACKER, Structure, successors
from puzzles.subjects.chess.engine.endings.tables import Table

# Half of it holds all that one table leads to.
ARENA_BYTES = 96 * MIB
RULES = Rules(ATTACKER, EXACT, 0, 0, 0, 0, 0, 0)


class Builder:
    def __init__(self, store: TableStore, on_cost: Callable[[int], None]) -> None:
        self._store, self._on_cost = store, on_cost
        self._graph = _new_graph()

    def exact(self, structure: Structure) -> Table:
        """Of at most four pieces."""
        table = self._store.table(structure)
        if table is None:
            structure = structure.canonical()
            table = self._solve(
                structure, {each: self.exact(each) for each in successors(structure)}
            )
            self._store.save_table(table)
            self._on_cost(COSTS[len(structure.officers)])
        return table

    def _solve(self, structure: Structure, tables: dict[Structure, Table]) -> Table:
        if self._graph.is_half_full:
            self._graph = _new_graph()
        graph = self._graph
        for each, table in tables.items():
            node = graph.node(each, add=True)
            if not graph.nodes[node, SURE]:
                sets = graph.allocate(node, SURE)
                sets[:] = table.won(each).view(np.int64).reshape(sets.shape)
                sets[ATTACKER] ^= graph.legal(node)[ATTACKER]
        graph.forget_distances()
        return Table.of(structure, *graph.measured(graph.node(structure, add=True)))


def _new_graph() -> Graph:
    graph = Graph(Arena(ARENA_BYTES), ATTACKER)
    graph.widest = RULES
    return graph
