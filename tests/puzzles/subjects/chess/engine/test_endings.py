"""The endings solver, against the rules of chess themselves, Syzygy tables and Stockfish."""

import pickle
import subprocess
import sys
from random import Random

import chess
import chess.engine
import chess.syzygy
import pytest

from puzzles.engines.context import NoArtifactCache, RunContext
from puzzles.engines.folders import ROOT
from puzzles.subjects.chess.engine.endings import Endings, NotSolved, corresponding, overlays
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.solver import Solver
from tests.oracles import program, shared_file
from tests.puzzles.subjects.chess.endings import (
    STRUCTURES,
    placed,
    random_ending,
    stockfish_disputes,
    syzygy_distance,
    syzygy_outcomes,
)

LONE_PAWN = "8/8/8/4k3/8/8/4P3/4K3 b - - 0 1"
MAIZELIS = "8/p4K2/P7/8/8/8/1k6/8 w - - 0 1"
TRIANGULATION = "8/2k5/p1P5/P1K5/8/8/8/8 w - - 0 1"
VALUES = {"win": 1, "draw": 0, "loss": -1}


class DictShelf(dict):
    put = dict.__setitem__


@pytest.fixture
def solver():
    return Solver(RunContext())


def wandering(random, structures, games, plies):
    """Positions of random games that favour pawn moves, so that they get to promotions."""
    for _ in range(games):
        board = placed(random.choice(structures), random)
        while len(board.move_stack) < plies and (moves := list(board.legal_moves)):
            yield board
            weights = [8 if board.is_zeroing(move) else 1 for move in moves]
            board.push(random.choices(moves, weights)[0])


def after(board, move):
    board = board.copy()
    board.push(move)
    return board


def test_each_position_is_worth_its_best_move(solver):
    """With distances that fall at every move, this is a proof that the tables are right."""
    for board in wandering(Random(1), STRUCTURES, games=24, plies=14):
        value = VALUES[solver.outcome(board)]
        results = {move: -VALUES[solver.outcome(after(board, move))] for move in board.legal_moves}
        assert value == max(results.values()), board.fen()
        winner, distances = board.turn == (value == 1), []
        for move in [move for move in results if results[move] == value != 0]:
            quiet = not board.is_zeroing(move)
            distances.append(solver.distance(after(board, move), winner) if quiet else 0)
        if value:
            expected = 1 + min(distances) if value == 1 else max(distances)
            assert solver.distance(board, winner) == expected, board.fen()


@pytest.mark.oracle
def test_outcomes_and_distances_agree_with_syzygy(solver):
    with chess.syzygy.open_tablebase(str(shared_file("public/syzygy"))) as tablebase:
        for board in wandering(Random(2), STRUCTURES, games=16, plies=14):
            verdict = solver.verdict(board)
            assert verdict.to_json()["moves"] == syzygy_outcomes(tablebase, board), board.fen()
            if verdict.outcome == "win":
                assert verdict.distance == syzygy_distance(tablebase, board), board.fen()


@pytest.mark.oracle
@pytest.mark.slow
def test_stockfish_does_not_dispute_larger_endings(solver):
    random = Random(3)
    with chess.engine.SimpleEngine.popen_uci(program("stockfish")) as engine:
        for material, blocked in [(5, True), (5, False), (6, True), (6, True), (7, True)]:
            board = random_ending(random, material, blocked)
            assert not stockfish_disputes(engine, board, solver.outcome(board)), board.fen()


@pytest.mark.parametrize(
    "fen",
    [
        MAIZELIS,
        TRIANGULATION,
        "8/8/8/8/8/2k5/8/KBN5 w - - 0 1",
        "8/8/8/3k4/8/2r5/8/K5Q1 w - - 0 1",
        "8/8/3K1p2/7k/8/8/1P6/8 b - - 0 1",
    ],
)
def test_the_winner_mates_whether_the_loser_resists_or_plays_at_random(solver, fen):
    random = Random(4)
    for stubborn in (True, False):
        board = chess.Board(fen)
        winner = board.turn
        while not board.is_game_over():
            if board.turn == winner or stubborn:
                board.push(solver.best_move(board))
            else:
                board.push(random.choice(list(board.legal_moves)))
        assert (board.is_checkmate(), board.turn) == (True, not winner), board.fen()


def test_the_loser_resists_longest_and_sets_the_hardest_task(solver):
    board = chess.Board(MAIZELIS)
    board.push_san("Ke6")
    assert board.san(solver.best_move(board)) == "Kc3"
    board = chess.Board("8/8/8/3k4/8/8/8/R3K3 b - - 0 1")
    distances = {option.move: option.distance for option in solver.verdict(board).moves}
    assert distances[solver.best_move(board)] == max(distances.values()) > min(distances.values())


@pytest.mark.slow
def test_proved_bounds_never_contradict_each_other(solver):
    structure = {chess.C5: "P", chess.C6: "p", chess.D2: "P", chess.E4: "p", chess.E3: "P"}
    solver.verdict(placed(structure, Random(5)))
    for board in wandering(Random(6), [structure], games=60, plies=3):
        low, high = solver.bounds(board)
        moves = [solver.bounds(after(board, move)).opposite() for move in board.legal_moves]
        assert max(low, *(each.low for each in moves)) <= high
        assert low <= max(each.high for each in moves)


def test_a_new_queen_that_is_taken_at_once_does_not_break_a_proof(solver):
    board = chess.Board("7k/8/8/8/7P/7P/pK6/8 b - - 0 1")
    assert solver.verdict(board).to_json()["moves"]["a1=Q+"] == "draw"


@pytest.mark.parametrize(
    ("fen", "code"),
    [(chess.STARTING_FEN, "too-many-pieces"), ("4k3/p7/8/8/8/8/P7/4K2R w K - 0 1", "castling")],
)
def test_a_position_out_of_reach_says_why(solver, fen, code):
    verdict = solver.verdict(chess.Board(fen))
    assert (verdict.outcome, verdict.best, verdict.reason.code) == ("unknown", None, code)


def test_a_mate_in_one_is_seen_even_out_of_reach(solver):
    board = chess.Board("rnbqkbnr/pppp1ppp/4p3/8/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2")
    assert solver.verdict(board).to_json()["keeping"] == ["Qh4#"]


def test_castling_is_a_move_like_any_other(solver):
    verdict = solver.verdict(chess.Board("1r1k4/8/8/8/8/8/8/R3K3 w Q - 0 1")).to_json()
    assert verdict["moves"]["O-O-O+"] == "draw"
    verdict = solver.verdict(chess.Board("3k4/8/8/8/8/8/1r6/R3K3 w Q - 0 1")).to_json()
    assert (verdict["outcome"], verdict["keeping"]) == ("win", ["O-O-O+"])


def test_running_out_of_time_gives_unknown_and_says_so():
    ctx = RunContext(seconds=1000)
    ctx.began -= 900
    verdict = Solver(ctx, afresh=True).verdict(chess.Board(TRIANGULATION))
    assert (verdict.outcome, ctx.cut_short) == ("unknown", True)
    assert [notice.code for notice in ctx.notices] == ["proofs-cut-short"]


@pytest.mark.parametrize("fen", [LONE_PAWN, TRIANGULATION])
def test_the_web_answers_from_the_shelf_once_a_job_has_filled_it(fen):
    board, artifacts = chess.Board(fen), DictShelf()
    with pytest.raises(NotSolved):
        Endings(artifacts, memory=LruCache(0)).verdict(board)
    # The job's process may remember tables that this shelf has never had.
    Solver(RunContext()).verdict(board)
    solved = Solver(RunContext(artifacts=artifacts)).verdict(board)
    assert Endings(artifacts, memory=LruCache(0)).verdict(board).to_json() == solved.to_json()


def test_a_job_that_remembers_its_tables_shelves_all_that_play_will_need():
    board, artifacts = chess.Board(MAIZELIS), DictShelf()
    Solver(RunContext()).verdict(board)
    Solver(RunContext(artifacts=artifacts)).verdict(board)
    while move := Endings(artifacts, memory=LruCache(0)).best_move(board):
        board.push(move)
    assert board.is_checkmate()


def test_a_table_that_is_lost_is_built_again():
    board, artifacts = chess.Board(LONE_PAWN), DictShelf()
    Solver(RunContext(artifacts=artifacts), memory=LruCache(2**30)).verdict(board)
    whole = dict(artifacts)
    for name in list(artifacts)[1::2] + list(artifacts)[-1:]:
        artifacts.pop(name, None)
    with pytest.raises(NotSolved):
        Endings(artifacts, memory=LruCache(0)).verdict(board)
    Solver(RunContext(artifacts=artifacts), memory=LruCache(2**30)).verdict(board)
    assert artifacts.items() <= whole.items()
    assert Endings(artifacts, memory=LruCache(0)).outcome(board) == "draw"


def test_a_proof_that_is_lost_is_not_taken_for_a_failed_one():
    board, artifacts = chess.Board(TRIANGULATION), DictShelf()
    Solver(RunContext(artifacts=artifacts)).verdict(board)
    for name in [name for name in artifacts if "/proofs/" in name]:
        del artifacts[name]
    with pytest.raises(NotSolved):
        Endings(artifacts, memory=LruCache(0)).verdict(board)
    Solver(RunContext(artifacts=artifacts)).verdict(board)
    assert Endings(artifacts, memory=LruCache(0)).outcome(board) == "win"


def test_a_game_finds_the_proofs_of_its_earlier_structures():
    board, artifacts = chess.Board(TRIANGULATION), DictShelf()
    Solver(RunContext(artifacts=artifacts)).verdict(board)
    for san in ["Kd5", "Kd8", "Kd6", "Kc8", "c7"]:
        board.push_san(san)
    assert Endings(artifacts, memory=LruCache(0)).outcome(board) == "loss"


IN_THE_WEB = """
import pickle, sys, chess
from puzzles.subjects.chess.engine.endings import Endings, corresponding, overlays
class ArtifactCache:
    get = pickle.load(sys.stdin.buffer).get
endings, board = Endings(ArtifactCache()), chess.Board(sys.argv[1])
overlays.outcome_map(endings, board, chess.WHITE), corresponding.correspondence(endings, board)
print(endings.best_move(board), "numba" in sys.modules)
"""


def test_reading_needs_no_numba():
    artifacts = DictShelf()
    Solver(RunContext(artifacts=artifacts)).verdict(chess.Board(MAIZELIS))
    command = [sys.executable, "-c", IN_THE_WEB, MAIZELIS]
    ran = subprocess.run(
        command, input=pickle.dumps(dict(artifacts)), capture_output=True, cwd=ROOT
    )
    assert ran.stdout.split() == [b"f7e6", b"False"], ran.stderr


def test_bare_kings_need_no_table():
    board = chess.Board("8/8/8/4k3/8/8/8/4K3 w - - 0 1")
    assert Endings(NoArtifactCache(), memory=LruCache(0)).verdict(board).ended == "material"


@pytest.mark.parametrize("fen", [MAIZELIS, "8/8/8/8/4k3/8/3p4/KR6 b - - 0 1", TRIANGULATION])
def test_the_chart_of_all_kings_agrees_with_single_positions(solver, fen):
    board, random = chess.Board(fen), Random(7)
    found = corresponding.correspondence(solver, board)
    for _ in range(300):
        white, black = random.sample(chess.SQUARES, 2)
        outcomes = []
        for board.turn, grid in zip(chess.COLORS, found["grid"].values(), strict=True):
            moved = overlays.with_kings(board, {chess.WHITE: white, chess.BLACK: black})
            bounds = moved and solver.bounds(moved)
            outcome = (bounds if board.turn else bounds.opposite()).outcome if moved else "-"
            assert grid.get(chess.square_name(white), "-" * 64)[black] == outcome[0]
            outcomes.append(VALUES.get(outcome))
        names = [chess.square_name(white), chess.square_name(black)]
        assert (names in found["zugzwangs"]) == (None not in outcomes and outcomes[0] < outcomes[1])


def test_squares_share_a_number_exactly_when_they_correspond():
    random = Random(8)
    for _ in range(50):
        pairs = list({(random.randrange(6), random.randrange(8, 14)) for _ in range(10)})
        groups = corresponding.grouped(pairs)
        numbered = {(w, b) for group in groups for w in group["white"] for b in group["black"]}
        assert numbered == {tuple(map(chess.square_name, pair)) for pair in pairs}


def test_a_route_fails_where_its_defence_says(solver):
    board = chess.Board(MAIZELIS)
    routes = overlays.king_routes(solver, board, chess.A7)
    assert len(routes) == 30
    assert [r["squares"] for r in routes if r["keeps"]] == [["f7", "e6", "d5", "c6", "b7", "a7"]]
    for route in [route for route in routes if not route["keeps"]]:
        played = board.copy()
        for san in route["defence"]:
            played.push_san(san)
        walked = [chess.square_name(move.to_square) for move in played.move_stack[::2]]
        assert walked == route["squares"][1 : route["fails_at"] + 1]
        assert solver.outcome(played) == route["outcome"] == "draw"


def test_no_single_route_holds_the_moscow_ending(solver):
    routes = overlays.king_routes(solver, chess.Board("2K5/8/8/8/p7/4k3/P7/8 w - - 0 1"), chess.C2)
    assert routes
    assert not any(route["keeps"] for route in routes)


def test_the_map_of_a_lone_race_is_the_pawn_s_square(solver):
    outcomes = overlays.outcome_map(
        solver, chess.Board("7k/8/8/8/7P/8/8/K7 w - - 0 1"), chess.BLACK
    )
    far = {name for name in outcomes if name[0] < "d" or name[1] < "4"}
    assert {name for name, outcome in outcomes.items() if outcome == "loss"} == far
