"""The Syzygy tables that the operator has, if any. A table that is missing or damaged says nothing.

Like the site's own tables, these are read without the fifty-move rule: a cursed win is a win.
"""

import hashlib
import logging
import os
import struct
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import chess
import chess.syzygy

SETTING = "RECREATIONS_SYZYGY"
CURSED = 1
FIFTY_MOVES = 100

logger = logging.getLogger(__name__)


class _Tables(NamedTuple):
    tablebase: chess.syzygy.Tablebase
    most_pieces: int
    fingerprint: str


@cache
def _open(folders: str) -> _Tables:
    tablebase, files = chess.syzygy.Tablebase(), list[Path]()
    for name in filter(None, folders.split(os.pathsep)):
        folder = Path(os.path.expanduser(name))  # noqa: PTH111  (Path's raises for ~nobody)
        # The site has checked it at the start, but a program that calls an engine has not.
        if not folder.is_dir():
            raise RuntimeError(f"{SETTING} takes folders of Syzygy tables.")
        tablebase.add_directory(str(folder))
        files += [path for path in folder.glob("K*vK*.rtb[wz]") if path.is_file()]
    listing = " ".join(sorted(f"{path.name}:{path.stat().st_size}" for path in files))
    return _Tables(
        tablebase,
        max((len(path.stem) - 1 for path in files), default=0),
        listing and hashlib.sha256(listing.encode()).hexdigest()[:16],
    )


def _tables() -> _Tables:
    return _open(os.environ.get(SETTING, "").strip())


def most_pieces() -> int:
    """Of any table. Others of that size may be missing."""
    return _tables().most_pieces


def fingerprint() -> str:
    """It changes with the set of tables, and is empty without any."""
    return _tables().fingerprint


def value(board: chess.Board) -> int | None:
    """1, 0 or -1 for the side to move."""
    found = _probe(chess.syzygy.Tablebase.probe_wdl, board)
    return None if found is None else (found > 0) - (found < 0)


def distance(board: chess.Board) -> int | None:
    """Of a won or lost position: the winner's moves until a capture, a pawn move or mate."""
    plies = _probe(chess.syzygy.Tablebase.probe_dtz, board)
    if not plies:
        return None
    if plies > 0 or plies % 2 == 0:
        return (abs(plies) + 1) // 2
    # Tables may round plies down to an odd number, which hides a move only from the loser.
    longest, board = 0, board.copy(stack=False)
    for move in [move for move in board.legal_moves if not board.is_zeroing(move)]:
        board.push(move)
        found = distance(board)
        board.pop()
        if found is None or found >= (1 - plies) // 2:
            return found
        longest = max(longest, found)
    return longest


def is_measured(board: chess.Board) -> bool:
    """Whether its distance is there, and exact. That of a cursed win is only an upper bound."""
    plies = _probe(chess.syzygy.Tablebase.probe_dtz, board)
    return plies is not None and abs(plies) <= FIFTY_MOVES


def is_too_slow(board: chess.Board) -> bool:
    """Whether the fifty-move rule saves the loser, given the moves that have been made."""
    if abs(_probe(chess.syzygy.Tablebase.probe_wdl, board) or 0) == CURSED:
        return True
    plies = _probe(chess.syzygy.Tablebase.probe_dtz, board)
    return bool(
        plies and abs(plies) + board.halfmove_clock > FIFTY_MOVES and not board.is_checkmate()
    )


def _probe(
    probe: Callable[[chess.syzygy.Tablebase, chess.Board], int], board: chess.Board
) -> int | None:
    tables = _tables()
    if board.piece_count() > tables.most_pieces or board.clean_castling_rights():
        return None
    board = board.copy(stack=False)
    board.castling_rights = chess.BB_EMPTY
    try:
        return probe(tables.tablebase, board)
    except KeyError:  # the table, or one to which it leads, is missing
        return None
    except (OSError, ValueError, IndexError, AttributeError, struct.error) as error:
        _report(str(error))
        return None


@cache
def _report(fault: str) -> None:
    logger.warning("A Syzygy table cannot be read: %s", fault)
