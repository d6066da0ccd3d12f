"""What `regenerate` makes for chess: pools of variants, figures' answers, the browser's pieces."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from django.conf import settings

from puzzles.analyses import analyse
from puzzles.engines.messages import Json
from puzzles.exercises import LEVELS
from puzzles.subjects.chess.engine.pieces import sprite
from puzzles.subjects.chess.exercises import TYPES, pooled
from recreations.labs.tools import JobNeeded
from recreations.stored import JsonFile, Makers, Output, TextFile
from recreations.subjects.chess.figures.plan import Plan
from recreations.subjects.chess.figures.plans import PLANS
from recreations.subjects.chess.tools import stored

CHECKED_POSITIONS = 5


def _solve(make_plan: Callable[[], Plan]) -> Json:
    """Draws the figure with nothing stored, and answers each question that stops it."""
    results = stored.results()
    results.clear()
    try:
        while True:
            try:
                make_plan().present()
                return dict(results)
            except JobNeeded as needed:
                result = analyse(needed.analysis, needed.source or "", **needed.params)
                results[stored.key_of(needed)] = result
    finally:
        stored.results.cache_clear()


class Pools(Output):
    """One entry to a compressed file."""

    def checkers(self) -> Makers:
        """Proving them all takes minutes, so a check proves each pool's first few."""

        def with_first_proved(fill: Callable[..., pooled.Pool], stored: pooled.Pool) -> pooled.Pool:
            return fill(size=CHECKED_POSITIONS) + stored[CHECKED_POSITIONS:]

        return {
            key: partial(with_first_proved, fill, self.entries.get(key, []))
            for key, fill in self.makers().items()
        }

    def read(self) -> dict[str, Any]:
        keys = (path.name.removesuffix(".json.gz") for path in sorted(self.path.glob("*.json.gz")))
        return {key: pooled.read_pool(key) for key in keys}

    def write(self, entries: Mapping[str, Any]) -> None:
        for key in self.entries.keys() - entries.keys():
            pooled.pool_path(key).unlink()
        for key, pool in entries.items():
            if pool != self.entries.get(key):
                pooled.write_pool(key, pool)


def _pool_makers() -> Makers:
    return {
        key: partial(exercise.filled_pool, level, POOLS.entries.get(key, []))
        for exercise in TYPES
        if isinstance(exercise, pooled.Pooled)
        for level in LEVELS
        for key in [f"{exercise.name}-{level}"]
    }


POOLS = Pools("chess/pools", pooled.FOLDER, _pool_makers)
OUTPUTS = [
    POOLS,
    JsonFile(
        "chess/figures",
        stored.FILE,
        lambda: {name: partial(_solve, make_plan) for name, make_plan in PLANS.items()},
    ),
    TextFile(
        "chess/sprite", settings.ASSETS / "static/chess/pieces.svg", lambda: {"pieces.svg": sprite}
    ),
]
