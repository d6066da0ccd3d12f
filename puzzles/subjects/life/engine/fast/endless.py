"""Life on the endless plane, by whichever engine is faster at the moment.

Tiles cost about the same for every generation, so their total cost can be estimated. HashLife may
be thirty times slower or exponentially faster, and only a trial tells. So the two take turns of
growing length, each from the furthest generation that either has reached. HashLife keeps its turn
while it is faster, and its trials are limited to a small share of the tiles' estimated cost.

Cost is counted in operations rather than by a clock, so that a run is much the same anywhere.
"""

import math
from collections.abc import Iterator

from puzzles.engines.cores import Threads
from puzzles.subjects.life.engine.fast.hashlife import HashLife
from puzzles.subjects.life.engine.fast.lookout import Lookout
from puzzles.subjects.life.engine.fast.store import MemoryFull
from puzzles.subjects.life.engine.fast.tiles import MAX_LEVEL, Tiles
from puzzles.subjects.life.engine.fast.vector_steps import HALO, TILE_SIDE
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.subjects.life.engine.reference import Cell
from puzzles.subjects.life.engine.rules import Law
from puzzles.subjects.life.engine.squares import LEAF, LEAF_LEVEL

# The unit of cost is one tile run for eight generations.
TASK_COST, NEW_LEAF_COST = 1, 2
LEAF_COST = 1
"""Of moving one 8×8 leaf from engine to engine."""
FIRST_ROUND = 10_000
COST_BETWEEN_REPORTS = 100_000
TRIAL_SHARE = 1 / 32
MAX_TRIAL_TURNS = 3
"""HashLife's longest trial, in turns of the tiles."""
EXPECTED_EXTENSION = 8
"""A run of unknown length is expected to go on for this many times its length so far."""
ORDERLY_SHARE, ORDERLY_GAIN = 0.3, 2
"""Of a pattern's squares of 16 cells, at most this share differ if it was built from parts.

HashLife then goes first, and is expected to gain this much as its jumps lengthen.
"""
FIRST_STRIDE = 64
MAX_COLLECTIONS = 6
"""A jump that needs more garbage collections does not fit in memory."""


class Endless:
    def __init__(self, tree: Quadtree, law: Law, memory: int, threads: Threads) -> None:
        self._law, self._memory, self._threads = law, memory, threads
        self._current: Quadtree | HashLife | Tiles = tree
        self._hashlife: HashLife | None = None
        self._lookout: Lookout | None = None
        self._hash_fits, self._tiles_fit = True, law.states == 2
        self._left = self._jump = self._jump_cost = self._collections = self._leaves = 0
        self._stride = FIRST_STRIDE
        # Rates are costs for one generation. Some tiles sleep, and `_awake` is the share of others.
        self._hash_rate = self._tile_rate = math.inf
        self._awake = 1.0
        self._is_hash_turn, self._budget, self._turn_cost = False, 0.0, FIRST_ROUND // 2
        self._done = self._more = self._last_jump_cost = self._jump_tasks = 0
        self._is_orderly = self._is_layered = False

    def tree(self) -> Quadtree:
        return self._current if isinstance(self._current, Quadtree) else self._current.tree()

    def population(self) -> int:
        current = self._current
        return current.population if isinstance(current, Quadtree) else current.population()

    def advance(self, generations: int, more: int = 0) -> Iterator[int]:
        """Yields often: the number of generations run since the last yield.

        `more` are to follow. Turns run on from call to call, so short calls add up to a long one.
        """
        self._left, self._jump, self._more = generations, 0, more or EXPECTED_EXTENSION * self._done
        self._done += generations
        if isinstance(self._current, Quadtree) and self._tiles_fit:
            self._estimate_tiles()
        while self._left:
            if self._budget <= 0:
                self._next_turn()
            yield from self._hash_turn() if self._is_hash_turn else self._tile_turn()

    def _next_turn(self) -> None:
        if not (self._hash_fits or self._tiles_fit):
            raise MemoryFull
        if self._is_hash_turn and self._tiles_fit and not self._is_hashlife_faster():
            self._is_hash_turn, self._budget = False, self._turn_cost
        else:
            self._turn_cost = max(2 * self._turn_cost, 4 * LEAF_COST * self._leaves)
            self._is_hash_turn, self._budget = True, self._hashlife_budget()

    def _estimate_tiles(self) -> None:
        tree = self.tree()
        self._tiles_fit = tree.level <= MAX_LEVEL
        if self._tiles_fit:
            self._leaves = tree.filled_squares(LEAF_LEVEL)
            # Squares of 64 cells are about half as many as the tiles that would cover them.
            self._tile_rate = self._awake * (2 * tree.filled_squares(6) + 1) / HALO
            self._is_orderly = len(tree.levels[0]) < ORDERLY_SHARE * tree.filled_squares(4)

    def _hashlife_budget(self) -> float:
        """What HashLife may spend in this round."""
        if not (self._hash_fits and self._tiles_fit):
            return math.inf if self._hash_fits else 0
        tile_cost = self._tile_rate * min(self._left + self._more, 2**100)
        trial = min(MAX_TRIAL_TURNS * self._turn_cost, TRIAL_SHARE * tile_cost)
        if self._current is self._hashlife or (self._is_orderly and not self._jump_cost):
            return max(trial, self._turn_cost)
        return trial if trial > max(FIRST_ROUND / 8, 2 * LEAF_COST * self._leaves) else 0

    def _is_hashlife_faster(self) -> bool:
        if self._current is not self._hashlife:
            return False
        # The unfinished jump has cost at least this much.
        rate = self._jump_cost / self._jump if self._jump else self._hash_rate
        rate /= ORDERLY_GAIN if self._is_orderly else 1
        if rate >= self._tile_rate:
            self._estimate_tiles()
        return not self._tiles_fit or rate < self._tile_rate

    def _hash_turn(self) -> Iterator[int]:
        try:
            while self._left and self._budget > 0:
                hashlife = self._into_hashlife()
                assert self._lookout is not None
                yield self._work(hashlife, self._lookout)
        except MemoryFull:
            if not self._tiles_fit:
                raise
            self._current = self.tree()
            self._hash_fits, self._budget = False, 0
            self._hashlife = self._lookout = None

    def _work(self, hashlife: HashLife, lookout: Lookout) -> int:
        if not self._jump:
            self._begin_jump(hashlife, lookout.heading)
        leaves = hashlife.store.leaves_made
        is_finished, tasks = hashlife.work(
            int(min(self._budget, COST_BETWEEN_REPORTS)) // TASK_COST + 1, self._threads()
        )
        cost = tasks * TASK_COST + (hashlife.store.leaves_made - leaves) * NEW_LEAF_COST
        self._budget, self._jump_cost = self._budget - cost, self._jump_cost + cost
        self._jump_tasks += tasks
        has_streams = lookout.watch(tasks)
        if is_finished:
            if self._is_layered:
                lookout.review(self._jump_tasks)
            return self._finish_jump(hashlife)
        if has_streams and self._jump_cost > 3 * self._last_jump_cost:
            self._jump = 0  # There is no telling how long it would take without layers.
        return self._shorten_if_thrashing(hashlife) if self._jump else 0

    def _into_hashlife(self) -> HashLife:
        if self._hashlife is None:
            self._hashlife = HashLife(self._law, self._memory)
            self._lookout = Lookout(self._hashlife, self._law)
        if self._current is not self._hashlife:
            self._current = tree = self.tree()
            self._hashlife.load(tree)
            self._current, self._jump = self._hashlife, 0
        return self._hashlife

    def _begin_jump(self, hashlife: HashLife, heading: Cell | None) -> None:
        self._jump = self._left if self._left < 2 * self._stride else self._stride
        self._jump_cost, self._collections = 0, hashlife.store.collections
        self._jump_tasks, self._is_layered = 0, heading is not None
        hashlife.begin(self._jump, heading)

    def _finish_jump(self, hashlife: HashLife) -> int:
        done, self._jump = self._jump, 0
        self._left -= done
        self._hash_rate, self._last_jump_cost = self._jump_cost / done, self._jump_cost
        collections = hashlife.store.collections - self._collections
        if done >= self._stride and not collections:
            self._stride *= 16 if self._jump_cost < FIRST_ROUND / 10 else 2
        elif collections > 1:
            self._stride = max(1, self._stride // 2)
        return done

    def _shorten_if_thrashing(self, hashlife: HashLife) -> int:
        if hashlife.store.collections - self._collections > MAX_COLLECTIONS:
            if self._jump <= HALO:
                raise MemoryFull
            self._stride, self._jump = 1 << (self._jump // 8).bit_length() - 1, 0
        return 0

    def _tile_turn(self) -> Iterator[int]:
        try:
            tiles = self._into_tiles()
            while self._left and self._budget > 0:
                done, spent = tiles.advance(
                    self._left, int(min(self._budget, COST_BETWEEN_REPORTS)), self._threads()
                )
                self._left, self._budget = self._left - done, self._budget - spent
                yield done
        except MemoryFull:
            self._tiles_fit, self._budget = False, 0
            return
        self._tile_rate, self._awake = tiles.awake / HALO, tiles.awake / tiles.count
        self._leaves = tiles.count * TILE_SIDE // LEAF

    def _into_tiles(self) -> Tiles:
        if not isinstance(self._current, Tiles):
            self._current = tree = self.tree()
            if self._hashlife and self._hashlife.store.bytes > self._memory // 4:
                self._hashlife = self._lookout = None
            self._current = Tiles(tree, self._law, 3 * self._memory // 4)
        return self._current
