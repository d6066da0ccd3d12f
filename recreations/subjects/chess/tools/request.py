"""A chess tool's request. It gets the solvers' answers from tables at hand, or else from a job."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

import chess

from puzzles.engines.context import NoArtifactCache
from puzzles.engines.messages import Json
from puzzles.subjects.chess.engine.endings import Endings, NotSolved, overlays
from puzzles.subjects.chess.engine.endings.corresponding import correspondence
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.tablebase import unsupported_reason
from puzzles.subjects.chess.engine.notation import SPELLINGS, numbered, sans, spell
from puzzles.subjects.chess.engine.puzzle import Puzzle
from recreations.labs.tools import JobNeeded, ToolRequest
from recreations.subjects.chess.templatetags.chess import default_notation
from recreations.subjects.chess.tools.stored import stored_result


class ChessRequest(ToolRequest[Puzzle]):
    @classmethod
    def of(cls, request: ToolRequest[Puzzle], puzzle: Puzzle, **params: object) -> "ChessRequest":
        return cls(
            open_puzzle=lambda: puzzle,
            params=request.params | params,
            ctx=request.ctx,
            jobs=request.jobs,
            is_preview=request.is_preview,
        )

    def spell(self, san: str) -> str:
        notation = self.params["spelling"]
        return spell(san, notation if notation in SPELLINGS else default_notation())

    def line(self, board: chess.Board, sans: Iterable[str]) -> str:
        return self.spell(numbered(board, sans))

    def computed(self, needed: JobNeeded) -> Json:
        stored = stored_result(needed) if self.params["solved"] else None
        return stored or super().computed(needed)

    @cached_property
    def endings(self) -> Endings:
        # A figure's first drawing uses no tables, so that it is the same on every server.
        if isinstance(self.ctx.artifacts, NoArtifactCache):
            return Endings(self.ctx.artifacts, memory=LruCache(0))
        return Endings(self.ctx.artifacts)

    def verdict(self, board: chess.Board, *, every_move: bool = False) -> Json:
        """While a job is still at work, what it has proved so far."""
        with suppress(NotSolved):
            return (self.endings.verdict if every_move else self.endings.playable)(board).to_json()
        try:
            return self.result("chess.ending", Puzzle.of(board))
        except JobNeeded as needed:
            return self.job(needed, partial=True).partial or {}

    def best_play(self, board: chess.Board, plies: int) -> list[str]:
        """In SAN. Empty when nothing is proved."""
        try:
            best = self.endings.best_move(board)
        except NotSolved:
            return list(self.result("chess.ending", Puzzle.of(board), lines=True)["line"][:plies])
        if best is None:
            return []
        return sans(board, (plies > 1 and self.endings.line(board, plies)) or [best])

    def outcome_map(self, board: chess.Board, king: chess.Color) -> dict[str, str]:
        try:
            return dict(overlays.outcome_map(self.endings, board, king))
        except NotSolved:
            result = self.result("chess.ending", Puzzle.of(board), king=chess.COLOR_NAMES[king])
            return dict(result["map"])

    def correspondence(self, board: chess.Board, thorough: bool = False) -> Json:
        if not thorough and not unsupported_reason(board):
            with suppress(NotSolved):
                return correspondence(self.endings, board)
        return self.result("chess.corresponding", Puzzle.of(board), thorough=thorough)
