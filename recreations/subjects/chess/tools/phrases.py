"""Phrases that several of the tools, and the solver as an opponent, have in common."""

import chess
from django.utils.formats import number_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from puzzles.engines.messages import Json, Message
from puzzles.subjects.chess.engine.lengths import Length


def status(board: chess.Board) -> str:
    if board.is_checkmate():
        return _("Checkmate: Black has won.") if board.turn else _("Checkmate: White has won.")
    if board.is_stalemate():
        return _("Stalemate: a draw.")
    if board.is_insufficient_material():
        return _("Nobody can mate any more: a draw.")
    return _("White is to move.") if board.turn else _("Black is to move.")


def format_length(length: Length) -> str:
    """`7+√2 ≈ 8.41`, or a bare whole number."""
    decimal = number_format(round(float(length), 2), 2)
    return f"{length} ≈ {decimal}" if "√" in str(length) else str(length)


def format_outcome(outcome: str, side: chess.Color) -> str:
    """For an outcome as `side` sees it."""
    if outcome in {"win", "loss"}:
        return _("White wins") if (outcome == "win") == side else _("Black wins")
    return _("a draw") if outcome == "draw" else _("not proved")


def reasons(result: Json) -> list[str]:
    """The reason for anything that is unknown. That a job is still at work is shown apart."""
    if not result["reason"] or result.get("running"):
        return []
    cut_short = (each for each in result.get("notices", []) if each["code"] == "proofs-cut-short")
    return [Message.from_json(next(cut_short, result["reason"])).render(_)]


def mistake_sentence(move: str, before: str, after: str) -> str | None:
    """By the mover's outcome before and after. None unless the move is a proved mistake."""
    words = {
        ("win", "draw"): _("%(move)s? lets the win slip: now it is a draw."),
        ("win", "loss"): _("%(move)s? turns a win into a loss."),
        ("draw", "loss"): _("%(move)s? loses a game that could be saved."),
    }.get((before, after))
    return words and words % {"move": move}


def format_moves(moves: int) -> str:
    return ngettext("%(count)s move", "%(count)s moves", moves) % {"count": moves}
