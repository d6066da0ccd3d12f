"""The search for proofs, against the rules of chess, the exact tables and Syzygy tables."""

import gc
import weakref
from random import Random

import chess
import chess.syzygy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzles.analyses import analyse_within
from puzzles.engines.context import RunContext
from puzzles.engines.limits import MIB
from puzzles.subjects.chess.engine.board import played
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.native.links import SURE
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.structure import ATTACKER, TableIndex
from puzzles.subjects.chess.engine.endings.verdicts import DRAW, WIN
from tests.oracles import shared_file
from tests.puzzles.subjects.chess.endings import STRUCTURES, placed, random_ending, syzygy_outcomes

TRIANGULATION = "8/2k5/p1P5/P1K5/8/8/8/8 w - - 0 1"


def searcher(ctx=None):
    solver = Solver(ctx or RunContext(), afresh=True, memory=LruCache(0))
    solver.uses_exact_tables = False
    return solver


def proved_positions(solver, random, tables):
    """Of some of each claim's tables, positions that they prove, with the prover's due."""
    for claim, graph in solver._search.graphs.items():
        nodes = graph.nodes[:, SURE].nonzero()[0].tolist()
        random.shuffle(nodes)
        # The rarest sorts of table first: those with the most officers.
        nodes.sort(key=lambda node: -graph.officers(node) * (node % 2))
        for node in nodes[:tables]:
            structure = graph.structure(node)
            if structure.newly_promoted & structure.pawns[1 - claim.prover]:
                continue
            table, count = solver._search.table(claim, structure), len(structure.officers)
            for _ in range(12):
                *officers, ours, theirs = squares = random.sample(chess.SQUARES, count + 2)
                place = TableIndex(structure, random.randrange(2), tuple(officers), ours, theirs)
                if any(sum(structure.pawns) >> square & 1 for square in squares):
                    continue
                won = graph.won(node, graph.sets(node))[place.turn, *officers, ours] >> theirs & 1
                if won != (claim.prover == ATTACKER):
                    continue
                assert table.wins(place) == won
                for board in place.boards():
                    if board.is_valid():
                        is_white = claim.prover == ATTACKER
                        board = board if claim.attacker else board.mirror()
                        yield board, is_white == claim.attacker, WIN if is_white else DRAW


@pytest.mark.parametrize(
    "fen",
    [
        pytest.param("8/8/3p4/1p6/8/k7/2P5/2K5 w - - 0 1", marks=pytest.mark.slow),  # en passant
        "8/7P/8/8/8/1p6/4P3/1K3k2 b - - 0 1",
        pytest.param("2K5/8/4P2P/5k2/8/8/1p6/8 w - - 0 1", marks=pytest.mark.slow),  # a race
        pytest.param("8/4P1K1/8/2Q5/8/8/q7/1k6 w - - 0 1", marks=pytest.mark.slow),  # a third queen
    ],
)
def test_what_is_proved_holds_after_one_move_and_after_every_reply(fen):
    solver, checked = searcher(), 0
    assert solver.outcome(chess.Board(fen)) != "unknown"
    for board, prover, due in proved_positions(solver, Random(fen), tables=12):
        after = [solver.bounds(played(board, move)) for move in board.legal_moves]
        if not after:
            assert (WIN if board.is_check() else DRAW) >= due, board.fen()
            assert board.turn != prover or not board.is_check(), board.fen()
        elif board.turn == prover:
            assert any(-each.high >= due for each in after), board.fen()
        else:
            assert all(each.low >= due for each in after), board.fen()
        checked += 1
    assert checked > 20


@settings(max_examples=8)
@given(st.randoms(use_true_random=True), st.sampled_from(STRUCTURES))
def test_the_search_agrees_with_the_exact_tables(random, structure):
    board = placed(structure, random)
    exact = Solver(RunContext()).verdict(board).to_json()
    assert searcher().outcome(board) == exact["outcome"], board.fen()


@pytest.mark.oracle
@pytest.mark.slow
def test_the_search_and_all_its_tables_agree_with_syzygy():
    random, solver = Random(9), searcher()
    with chess.syzygy.open_tablebase(str(shared_file("public/syzygy"))) as tablebase:
        for pieces in ["", "", "", "", "", "", "R", "n", "b"]:
            board = random_ending(random, 4, pieces=pieces)
            moves = solver.verdict(board).to_json()["moves"]
            assert moves == syzygy_outcomes(tablebase, board), board.fen()
        for board, prover, due in proved_positions(solver, random, tables=100):
            value = tablebase.probe_wdl(board) // 2
            assert (value if board.turn == prover else -value) >= due, board.fen()


def test_the_outcome_is_published_first_and_nothing_is_taken_back():
    published = []
    result = analyse_within(
        RunContext(on_partial=published.append), "chess.ending", TRIANGULATION, {}
    )
    assert "unknown" in published[0]["moves"].values()
    assert "unknown" not in result["moves"].values()
    for partial in published:
        assert (partial["outcome"], partial["reason"]["code"]) == ("win", "still-working")
        assert all(
            each in ("unknown", result["moves"][san]) for san, each in partial["moves"].items()
        )


def test_a_large_process_frees_an_earlier_search_before_the_next(monkeypatch):
    monkeypatch.setattr(f"{Solver.__module__}.OTHER_BYTES", 0)
    board = chess.Board("8/P7/8/8/8/8/8/K6k w - - 0 1")
    gc.disable()
    try:
        (first := searcher()).outcome(board)
        arena = weakref.ref(first._search.arena)
        del first
        searcher().outcome(board)
        assert arena() is None
    finally:
        gc.enable()


@pytest.mark.slow
def test_a_search_with_little_memory_says_that_it_was_cut_short():
    ctx = RunContext(memory=400 * MIB)
    solver = searcher(ctx)
    solver.largest_allowance = 100_000
    assert solver.outcome(chess.Board("8/p2k2P1/3p4/8/8/1p6/7K/8 b - - 0 1")) == "unknown"
    assert ctx.cut_short
