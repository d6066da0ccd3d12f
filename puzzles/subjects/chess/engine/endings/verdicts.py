"""What is known of a position and of its moves."""

import enum
from dataclasses import dataclass
from typing import NamedTuple, Self

import chess

from puzzles.engines.messages import Json, Message
from puzzles.subjects.chess.engine.endings import syzygy

LOSS, DRAW, WIN = -1, 0, 1


class Outcome(enum.StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    UNKNOWN = "unknown"


OUTCOMES = {WIN: Outcome.WIN, DRAW: Outcome.DRAW, LOSS: Outcome.LOSS}


class Bounds(NamedTuple):
    """The least and the most that a side gets with best play. Where they meet, that is proved."""

    low: int = LOSS
    high: int = WIN

    @property
    def is_proved(self) -> bool:
        return self.low == self.high

    @property
    def outcome(self) -> Outcome:
        return OUTCOMES[self.low] if self.is_proved else Outcome.UNKNOWN

    def opposite(self) -> Self:
        return type(self)(-self.high, -self.low)

    def within(self, other: "Bounds") -> Self:
        return type(self)(max(self.low, other.low), min(self.high, other.high))


def best_of(choices: list[Bounds]) -> Bounds:
    return Bounds(max(each.low for each in choices), max(each.high for each in choices))


@dataclass(frozen=True, slots=True)
class Option:
    """A legal move, with what it brings its maker."""

    move: chess.Move
    san: str
    bounds: Bounds
    distance: int | None
    """The winner's moves until a capture, a pawn move or mate, counting this one if it wins."""

    @property
    def outcome(self) -> Outcome:
        return self.bounds.outcome

    def to_json(self) -> Json:
        return {
            "san": self.san,
            "uci": self.move.uci(),
            "outcome": self.outcome.value,
            "distance": self.distance,
        }


@dataclass(frozen=True)
class Verdict:
    board: chess.Board
    bounds: Bounds
    moves: list[Option]
    """Best first."""
    exact: bool
    """If not, distances are upper bounds."""
    reason: Message | None
    """Why anything here is unknown."""

    @property
    def outcome(self) -> Outcome:
        return self.bounds.outcome

    @property
    def distance(self) -> int | None:
        return self.moves[0].distance if self.moves and self.bounds.is_proved else None

    @property
    def keeping(self) -> list[Option]:
        return [each for each in self.moves if self.bounds.is_proved and each.bounds == self.bounds]

    @property
    def best(self) -> Option | None:
        """None when the game is over, and when any choice would be a guess."""
        if self.moves and (self.keeping or self.moves[0].bounds.low > LOSS):
            return self.moves[0]
        return None

    @property
    def ended(self) -> str | None:
        if not self.moves:
            return "checkmate" if self.board.is_check() else "stalemate"
        return "material" if self.board.is_insufficient_material() else None

    def to_json(self) -> Json:
        best = self.best
        return {
            "fen": self.board.fen(),
            "turn": chess.COLOR_NAMES[self.board.turn],
            "outcome": self.outcome.value,
            "distance": self.distance,
            "exact": self.exact,
            "fifty_moves": syzygy.is_too_slow(self.board),
            "keeping": sorted(each.san for each in self.keeping),
            "moves": {each.san: each.outcome.value for each in self.moves},
            "best": best.san if best else None,
            "details": [each.to_json() for each in self.moves],
            "ended": self.ended,
            "reason": self.reason.to_json() if self.reason else None,
        }
