"""The operator's Syzygy tables."""

from random import Random

import chess
import chess.syzygy
import pytest

from puzzles.analyses import analyse
from puzzles.engines.context import NoArtifactCache, RunContext
from puzzles.exercises import TYPES
from puzzles.subjects.chess.engine import formats
from puzzles.subjects.chess.engine.endings import Endings, NotSolved, syzygy
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.structure import TableIndex
from tests.oracles import shared_file
from tests.puzzles.subjects.chess.endings import STRUCTURES, placed, random_ending

pytestmark = pytest.mark.oracle

ROOK = "8/8/8/3k4/8/8/8/R3K3 w - - 0 1"


@pytest.fixture
def install(monkeypatch, tmp_path):
    def install(*patterns):
        for pattern in patterns:
            for path in shared_file("public/syzygy").glob(pattern):
                (tmp_path / path.name).symlink_to(path)
        monkeypatch.setenv(syzygy.SETTING, str(tmp_path))

    return install


def reader():
    return Endings(NoArtifactCache(), memory=LruCache(0))


def test_they_say_what_the_site_s_own_tables_do_with_no_job(install):
    random = Random(1)
    boards = [placed(structure, random) for structure in STRUCTURES]
    boards += [random_ending(random, 3, pieces=each) for each in "Rq"]
    own = [Solver(RunContext()).verdict(board).to_json() for board in boards]
    install("K*")
    assert [reader().verdict(board).to_json() for board in boards] == own


def test_what_is_missing_or_damaged_is_left_to_the_solver(install, tmp_path):
    (tmp_path / "KQvK.rtbw").write_bytes(b"x" * 272)
    install("KRvK.rtbw")
    assert syzygy.value(chess.Board(ROOK)) == 1
    for fen in (ROOK, ROOK.replace("R", "Q"), "8/8/8/3k4/8/8/P7/4K3 w - - 0 1"):
        with pytest.raises(NotSolved):
            reader().verdict(chess.Board(fen))
    result = analyse("chess.ending", ROOK)
    assert (result["outcome"], result["distance"], result["exact"]) == ("win", 14, True)


def test_castling_is_looked_ahead_into_them(install):
    install("K*")
    verdict = reader().verdict(chess.Board("3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1")).to_json()
    assert (verdict["keeping"], verdict["exact"]) == (["O-O-O+"], False)


def test_a_win_that_the_fifty_move_rule_would_spoil_says_so(install, monkeypatch):
    install("K*")
    for clock, is_slow in [(0, False), (90, True)]:
        result = analyse("chess.ending", ROOK.replace("0 1", f"{clock} 60"))
        assert (result["outcome"], result["fifty_moves"]) == ("win", is_slow)
    # No win of four pieces is cursed.
    probe = chess.syzygy.Tablebase.probe_wdl
    monkeypatch.setattr(chess.syzygy.Tablebase, "probe_wdl", lambda *args: probe(*args) // 2)
    assert (syzygy.value(chess.Board(ROOK)), syzygy.is_too_slow(chess.Board(ROOK))) == (1, True)


def test_a_capture_into_them_settles_a_position_that_the_solver_cannot_hold(install):
    board = chess.Board("1K1k4/8/8/8/8/8/r5Q1/2R5 w - - 0 1")
    install("K*")
    assert reader().verdict(board).to_json()["moves"]["Qxa2"] == "win"


@pytest.mark.slow
def test_the_search_takes_them_for_its_leaves(install, monkeypatch):
    board = chess.Board("2K5/8/4P2P/5k2/8/8/1p6/8 w - - 0 1")
    alone = Solver(RunContext(), afresh=True).outcome(board)
    install("K*")
    leaves, boards = [], TableIndex.boards
    monkeypatch.setattr(TableIndex, "boards", lambda place: leaves.append(place) or boards(place))
    assert Solver(RunContext(), afresh=True).outcome(board) == alone != "unknown"
    assert leaves


@pytest.mark.slow
def test_an_ending_with_pieces_is_posed_from_them(install):
    install("K*")
    exercise = TYPES["chess.keep-the-win"]
    instance = exercise.challenge(formats.read("8/8/8/8/8/k7/p1K5/7R b - - 0 1"), {})
    assert exercise.check(instance, exercise.solution(instance)).verdict == "right"
