"""Deciding when to run streams apart (streams.py), by watching what HashLife spends its time on.

Running in layers doubles the cost of everything else. So it begins only when many of the nodes
that plain HashLife makes hold nothing but ships that fly both ways, and ends when few streams pass.
"""

import ctypes

import numpy as np
from numpy.typing import NDArray

from puzzles.subjects.life.engine.fast.hashlife import HashLife
from puzzles.subjects.life.engine.fast.pool import NODES, Ids
from puzzles.subjects.life.engine.fast.streams import HEADINGS, PERIOD
from puzzles.subjects.life.engine.fast.vector_steps import LEAF_SIDE, strip_step
from puzzles.subjects.life.engine.reference import Cell
from puzzles.subjects.life.engine.rules import Law

SAMPLED_NODES, LEAVES_OF_EACH = 64, 12
MIN_SHARE = 0.3
"""Of the new nodes, that must be of passing streams."""
MAX_NEW_LEAVES = 0.1
"""For each new node. Streams make next to none, so more are not worth a look."""
MIN_PASSINGS = 1 / 50
"""For each task, to go on in layers."""
FIRST_LOOK = 30_000
"""Tasks. Later looks are further apart."""


class Lookout:
    def __init__(self, hashlife: HashLife, law: Law) -> None:
        self._hashlife, self._law = hashlife, law
        self.heading: Cell | None = None
        """For the next jump."""
        self._tasks, self._next_look = 0, FIRST_LOOK
        self._is_settling = False
        self._mark()

    def _mark(self) -> None:
        store = self._hashlife.store
        self._first_new, self._collections = int(store.pool.counts[NODES]), store.collections
        self._leaves = store.leaves_made

    def watch(self, tasks: int) -> bool:
        """After some work in plain HashLife. True if it has just found a heading."""
        self._tasks += tasks
        if self.heading or self._tasks < self._next_look or self._law.states > 2:
            return False
        store = self._hashlife.store
        nodes, leaves = store.pool.counts[NODES] - self._first_new, store.leaves_made - self._leaves
        if store.collections == self._collections and leaves < MAX_NEW_LEAVES * nodes:
            self.heading = _heading(self._law, store.pool.leaves, self._sample())
        self._next_look, self._is_settling = self._tasks + max(self._tasks // 2, FIRST_LOOK), True
        self._mark()
        return self.heading is not None

    def review(self, tasks: int) -> None:
        """After a jump in layers. The first is spent on sorting the cells."""
        is_idle = tasks > FIRST_LOOK and self._hashlife.passings < MIN_PASSINGS * tasks
        if is_idle and not self._is_settling:
            self.heading, self._next_look = None, self._tasks + 4 * tasks
        self._is_settling = False
        self._mark()

    def _sample(self) -> Ids:
        """For each of some new nodes, the leaves at the ends of random walks down from it."""
        store, random = self._hashlife.store, np.random.default_rng(0)
        store.clear_unused(NODES)
        nodes, count = store.pool.nodes, int(store.pool.counts[NODES])
        chosen = random.integers(self._first_new, count, SAMPLED_NODES)
        squares = np.repeat(chosen.astype(np.int32), LEAVES_OF_EACH)
        while len(walking := np.flatnonzero(squares > 0)):
            quarters = nodes[squares[walking], :4]
            ways = ((1 + random.random(quarters.shape)) * (quarters != 0)).argmax(axis=1)
            squares[walking] = quarters[np.arange(len(walking)), ways]
        return squares.reshape(SAMPLED_NODES, LEAVES_OF_EACH)


def _heading(law: Law, leaves: NDArray[np.int64], sample: Ids) -> Cell | None:
    different, places = np.unique(sample, return_inverse=True)
    before = leaves[-different].view(np.uint32).astype(np.int64)
    after = _a_period_later(law, before)[:, PERIOD:-PERIOD]
    decided = (1 << LEAF_SIDE - PERIOD) - (1 << PERIOD)

    def flying(dx: int, dy: int) -> NDArray[np.bool_]:
        shifted = before[:, PERIOD - dy : LEAF_SIDE - PERIOD - dy] << PERIOD + dx >> PERIOD
        is_shifted: NDArray[np.bool_] = np.bitwise_or.reduce(after ^ shifted, 1) & decided == 0
        return is_shifted[places]

    def share(dx: int, dy: int) -> float:
        forward, backward = flying(dx, dy), flying(-dx, -dy)
        is_mixed = ~forward.all(axis=1) & ~backward.all(axis=1)
        return float(np.mean(is_mixed & (forward | backward).all(axis=1)))

    best, heading = max((share(*heading), heading) for heading in HEADINGS)
    return heading if best >= MIN_SHARE else None


def _a_period_later(law: Law, leaves: NDArray[np.int64]) -> NDArray[np.int64]:
    """As one tall strip, in which only the rims of the leaves go wrong."""
    code, strips = strip_step(law), np.zeros((2, leaves.size + 2), np.int64)
    strips[0, 1:-1] = leaves.ravel()
    for generation in range(PERIOD):
        source, target = (strips[(generation + turn) % 2, 1:].ctypes.data for turn in (0, 1))
        arguments = np.array([source, target, leaves.size])
        ctypes.CFUNCTYPE(None, ctypes.c_void_p)(code.address)(arguments.ctypes.data)
    return strips[PERIOD % 2, 1:-1].reshape(leaves.shape)
