"""HashLife, for two states or many: the engine for regular patterns and deep jumps."""

import time
from functools import partial

import numpy as np

from puzzles.engines.cores import together
from puzzles.subjects.life.engine.fast import jump, pool, streams, worker
from puzzles.subjects.life.engine.fast.intrinsics import aligned
from puzzles.subjects.life.engine.fast.jump import BITS, BYTE_LEAF, OFFSETS, Plan
from puzzles.subjects.life.engine.fast.pool import MARK, PART, TRAFFIC, UNKNOWN
from puzzles.subjects.life.engine.fast.store import Store
from puzzles.subjects.life.engine.fast.tasks import (
    FRAME,
    FREE,
    HEIGHT,
    MEMO,
    NODE,
    PHASE,
    SIGNALS,
    SQUARES,
    STOP,
)
from puzzles.subjects.life.engine.fast.vector_steps import leaf_step, strip_step
from puzzles.subjects.life.engine.fast.worker import HEADROOM, Crew
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.reference import Cell
from puzzles.subjects.life.engine.rules import Law

FIRST_FRAMES = 2048
SOLO_TASKS = 15_000
"""Jumps that need no more are not worth waking other threads."""
SOLO_NODES = 150_000
"""A pool with no more fits in a core's cache, which sharing would spoil."""
NAP_SECONDS = 1e-4
ROWS_FOR_A_THREAD = 3 * HEADROOM


class HashLife:
    """`begin` a jump, then call `work` until it finishes. Until then the pattern is unchanged."""

    def __init__(self, law: Law, memory: int) -> None:
        self.store, self._law = Store(law.states, memory), law
        self._code = [leaf_step(law)] if law.states == 2 else []
        self._settings = settings = np.zeros(BITS, np.int64)
        offsets = [2 * BYTE_LEAF * dy + dx for dx, dy in (*law.neighbours, (0, 0))]
        settings[OFFSETS : OFFSETS + len(offsets)] = offsets
        settings[jump.LEAF_CODE] = self._code[0].address if self._code else 0
        settings[jump.TREE_ROOT], settings[jump.NEIGHBOURS] = law.tree.root, len(offsets)
        settings[jump.REACH] = self.store.leaf_side // 2
        self._roots = np.zeros(2, np.int32)
        """Of the layers of streams.py. Plain jumps have all in the first."""
        self._top = self._stamp = self._last_generations = self._done = self._last_done = 0
        self._plan: Plan | None = None
        self._is_layered = False
        self._frames = aligned((FIRST_FRAMES, FRAME), np.int32)
        self._stacks = np.zeros((0, 0), np.int32)
        self._signals = aligned((SIGNALS,), np.int32)
        self._tree: Quadtree | None = None
        self.passings = 0
        """The length of the streams that this jump has run apart, in nodes of height 0."""

    def load(self, tree: Quadtree) -> None:
        """Change the pattern, but keep the memoised results."""
        self._abandon()
        self._frames[:], self._tree = 0, tree
        root, self._top = self.store.add(tree)
        self._roots[:] = root, 0

    def tree(self) -> Quadtree:
        self._tree = self._tree or self.store.tree(self._whole(), self._top)
        return self._tree

    def population(self) -> int:
        if self._tree:
            return self._tree.population
        return sum(self.store.population(int(root), self._top) for root in self._roots if root)

    def _whole(self) -> int:
        if not self._roots[1]:
            return int(self._roots[0])
        return self.store.overlaid(self._roots, self._top, self._make_room)

    def begin(self, generations: int, heading: Cell | None = None) -> None:
        """With one of `streams.HEADINGS`, ships that fly along it or against it are run apart."""
        self._abandon()
        settings, self._is_layered = self._settings, heading is not None
        if heading is None:
            self._roots[:] = self._whole(), 0
        elif heading != tuple(settings[[jump.HEADING_X, jump.HEADING_Y]]):
            self._turn(heading)
        reach = int(settings[jump.REACH])
        rest, low = divmod(generations - 1, reach)
        # The pattern grows by up to a cell a generation, and must stay in the root's middle half.
        self._centre(rest.bit_length() + 1)
        self._stamp += generations != self._last_generations
        self._last_generations = generations

        bits = np.frombuffer(f"{2 * rest:0{self._top + 1}b}"[::-1].encode(), np.uint8) & 1
        trailing_ones = (rest ^ rest + 1).bit_length() - 1
        settings[jump.GENERATIONS] = low + 1
        settings[jump.LOWEST_PART] = trailing_ones + 1 if low + 1 == reach else 0
        self._plan = Plan(np.concatenate([settings, bits]), self._law.tree.nodes)
        root, first = self._roots[:1].copy(), jump.NINE
        if self._is_layered and self._roots.any():
            pool.add_nodes(self.store.pool, np.array([[*self._roots, MARK, 0]], np.int32), root)
            first = streams.PAIR
        fields = [SQUARES, worker.FIRST_PHASE, HEIGHT, MEMO, PHASE]
        self._frames[0, fields] = root[0], first, self._top, PART, worker.START
        self._deal(np.zeros(1, np.int32), 1)
        self._last_done, self._done, self.passings = self._done, 0, 0

    def _turn(self, heading: Cell) -> None:
        self._code.append(strip_step(self._law))
        self._settings[jump.STRIP_CODE] = self._code[-1].address
        if self._settings[[jump.HEADING_X, jump.HEADING_Y]].any():
            # The pairs' results stay true, though their layers are sorted for the old heading.
            self.store.pool.nodes[1 : self.store.pool.counts[pool.NODES], TRAFFIC] = UNKNOWN
        self._settings[[jump.HEADING_X, jump.HEADING_Y]] = heading

    def _centre(self, least: int) -> None:
        self._make_room(20 * max(least, self._top + 2) + HEADROOM)
        centred = partial(jump.centred, self.store.pool)
        rest, ships = self._roots.tolist()
        if ships:
            self._roots[1], least = centred(ships, self._top, least)
        self._roots[0], top = centred(rest, self._top, least)
        if ships and top > least:
            self._roots[1] = centred(ships, self._top, top)[0]
        self._top = top

    def work(self, budget: int, threads: int = 1) -> tuple[bool, int]:
        """Compute about `budget` nodes. Returns whether it is finished, and the nodes used."""
        assert self._plan is not None
        nodes = self.store.pool.counts[pool.NODES]
        if nodes < SOLO_NODES or max(self._done, self._last_done) < SOLO_TASKS:
            budget, threads = min(budget, SOLO_TASKS) if threads > 1 else budget, 1
        self.store.grow(threads * ROWS_FOR_A_THREAD if threads > 1 else 0)
        rows = min(len(self.store.pool.nodes), len(self.store.pool.leaves))
        threads = min(threads, rows // ROWS_FOR_A_THREAD)
        if len(self._stacks) != 2 * threads + 2:
            self._deal(self._ready(), threads)
        self.store.share(threads)
        self._signals[:] = 0
        crew = Crew(self._frames, self._stacks, self._signals, threads, self._stamp)
        shift = partial(_shift, self.store.pool, self._plan, crew, -(-budget // threads))
        done, passings = map(sum, zip(*together(threads, shift), strict=True))
        self._done, self.passings = self._done + done, self.passings + passings
        if self._frames[0, PHASE] == FREE:
            result = self._frames[0, SQUARES]
            self._roots[:] = self.store.pool.nodes[result, :2] if self._is_layered else (result, 0)
            self._top, self._plan, self._tree = self._top - 1, None, None
        elif self._signals[STOP] == worker.POOL_FULL:
            self._make_room((threads + 1) * HEADROOM)
        elif self._signals[STOP] == worker.NO_FRAMES:
            old, self._frames = self._frames, aligned((2 * len(self._frames), FRAME), np.int32)
            self._frames[: len(old)] = old
            self._deal(self._ready(), threads)
        return self._plan is None, done

    def _ready(self) -> pool.Ids:
        return np.concatenate([stack[1 : 1 + stack[0]] for stack in self._stacks[::2]])

    def _deal(self, ready: pool.Ids, threads: int) -> None:
        """New stacks, with all the ready and the free frames in the shared ones."""
        free = FRAME * np.flatnonzero(self._frames[:, PHASE] == FREE)
        self._stacks = np.empty((2 * threads + 2, len(self._frames) + FRAME), np.int32)
        self._stacks[:, 0] = 0
        for stack, frames in zip(self._stacks, [ready, free.astype(np.int32)], strict=False):
            stack[0], stack[1 : 1 + len(frames)] = len(frames), frames

    def _abandon(self) -> None:
        """Forget the tasks of an unfinished jump, but not their results."""
        if self._plan is not None:
            live = self._frames[1:][self._frames[1:, PHASE] != FREE]
            self.store.pool.nodes[live[:, NODE], live[:, MEMO]] = UNKNOWN
            self._frames[:, PHASE], self._plan = FREE, None

    def _make_room(self, wanted: int) -> None:
        if self.store.grow(wanted):
            return
        squares = self._frames[:, :HEIGHT]
        # A new task leaves some old squares in its frame, and they must not outlive their ids.
        squares[self._frames[:, PHASE] == FREE] = 0
        is_held = squares < UNKNOWN
        roots = np.concatenate([self._roots, squares[is_held]])
        try:
            self.store.make_room(wanted, roots)
        finally:
            self._roots[:], squares[is_held] = roots[:2], roots[2:]


def _shift(arrays: pool.Pool, plan: Plan, crew: Crew, budget: int, thread: int) -> tuple[int, int]:
    """One thread's share of a call of `work`."""
    done = passings = 0
    try:
        while True:
            more, passed = worker.run(arrays, plan, crew, thread, budget - done)
            done, passings = done + more, passings + passed
            if crew.signals[STOP]:
                return done, passings
            time.sleep(NAP_SECONDS)
    except BaseException:
        crew.signals[STOP] = worker.SPENT
        raise
