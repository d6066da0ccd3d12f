"""The checkers of the exercises on endings: every answer, against outcomes found without them."""

import chess
import chess.syzygy
import pytest

from puzzles.analyses.examples import get_example
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError
from puzzles.exercises import TYPES
from puzzles.exercises.workload import NeedsWorker, in_request
from puzzles.subjects.chess.engine.board import played
from puzzles.subjects.chess.engine.endings import Outcome
from puzzles.subjects.chess.engine.endings.solver import Solver
from puzzles.subjects.chess.engine.endings.verdicts import DRAW, WIN, Bounds, Option
from puzzles.subjects.chess.engine.puzzle import Puzzle
from puzzles.subjects.chess.exercises.ending_script import EndingSolver
from tests.oracles import shared_file
from tests.puzzles.subjects.chess.endings import OUTCOMES

PLAYED = {"chess.two-aims": "draw", "chess.keep-the-win": "loss"}


@pytest.fixture(params=["solver", pytest.param("syzygy", marks=pytest.mark.oracle)])
def outcome(request):
    """For the side to move. Syzygy stops at four pieces, and there the solver takes over."""
    solver = Solver(RunContext())
    if request.param == "solver":
        yield solver.outcome
        return
    with chess.syzygy.open_tablebase(str(shared_file("public/syzygy"))) as tablebase:
        yield lambda board: OUTCOMES.get(tablebase.get_wdl(board)) or solver.outcome(board)


def shown(exercise, instance, answer):
    board = chess.Board(instance["public"]["fen"])
    for uci in exercise.view(instance, answer)["moves"]:
        board.push_uci(uci)
    return board


@pytest.mark.parametrize(("name", "level"), [("chess.two-aims", 2), ("chess.keep-the-win", 2)])
def test_a_move_is_wrong_exactly_when_it_changes_the_outcome(name, level, outcome):
    exercise = TYPES[name]
    instance = exercise.generate(0, level)
    answers, seen, verdicts = [[]], set(), set()
    for answer in answers:
        board = shown(exercise, instance, answer)
        if board.epd() in seen:
            continue
        seen.add(board.epd())
        for move in list(board.legal_moves):
            longer = [*answer, move.uci()]
            verdicts.add(verdict := exercise.check(instance, longer).verdict)
            board.push(move)
            assert (verdict == "wrong") == (outcome(board) != PLAYED[name]), board.fen()
            board.pop()
            assert exercise.view(instance, longer)["over"] == (verdict != "malformed")
            if verdict == "malformed":
                answers.append(longer)
    assert verdicts >= {"right", "wrong"}


@pytest.mark.parametrize("seed", range(3))
def test_any_square_that_holds_passes(seed, outcome):
    exercise = TYPES["chess.corresponding-king"]
    instance = exercise.generate(seed, 1)
    pieces = "/".join(instance["public"]["rows"]).replace(".", "1")
    for square in chess.SQUARES:
        board = chess.Board.empty()
        for at, letter in zip(chess.SQUARES_MIRRORED, pieces.replace("/", ""), strict=True):
            board.set_piece_at(at, None if letter == "1" else chess.Piece.from_symbol(letter))
        taken = board.piece_at(square)
        board.set_piece_at(square, king := chess.Piece.from_symbol(instance["public"]["man"]))
        board.turn = not king.color
        expected = "malformed"
        if not taken and not board.was_into_check():
            expected = "wrong" if outcome(board) == "win" else "right"
        assert exercise.check(instance, [chess.square_name(square)]).verdict == expected


@pytest.mark.slow
def test_a_teacher_sets_reti_s_study_and_each_pupil_gets_it_turned_another_way():
    exercise, puzzle = TYPES["chess.two-aims"], get_example("chess/reti").open()
    first_moves = {exercise.solution(exercise.generate_from(puzzle, n, 1))[0] for n in range(4)}
    assert {"h8g7", "a8b7", "h1g2", "a1b2"} >= first_moves
    assert len(first_moves) > 1
    with pytest.raises(InputError, match="proved win"):
        TYPES["chess.keep-the-win"].generate_from(puzzle, 0, 1)


def test_keeping_the_win_without_progress_is_not_best():
    exercise = TYPES["chess.keep-the-win"]
    instance = exercise.generate_from(get_example("chess/triangulation").open(), 0, 1)
    script, answer = instance["private"]["script"], []
    while not exercise.view(instance, answer)["over"]:
        moves = script[shown(exercise, instance, answer).epd()]
        answer.append([uci for uci, rest in moves.items() if rest[0] == "+" and rest[1:]][-1])
    assert exercise.check(instance, answer).verdict == "not-best"


def posed(fen, name="chess.keep-the-win", **params):
    return TYPES[name], TYPES[name].challenge(Puzzle.of(chess.Board(fen)), params)


@pytest.mark.parametrize(
    ("fen", "headline", "idea"),
    [
        ("7K/8/k1P5/7p/8/8/8/8 w - - 0 1", "White to move and draw", "two-aims"),
        ("8/p4K2/P7/8/8/8/1k6/8 w - - 0 1", "White to move and win", "shouldering"),
        ("8/4k3/4P3/4K3/8/8/8/8 b - - 0 1", "Black to move and draw", "opposition"),
        ("8/8/8/8/1k6/7P/8/K7 b - - 0 1", "Black to move and draw", "square"),
        ("8/8/8/8/8/2k5/p7/2K5 w - - 0 1", "Black to move and win", None),
    ],
)
def test_a_posed_ending_finds_its_goal_and_its_main_line_is_marked_by_outcome(
    fen, headline, idea, outcome
):
    exercise, instance = posed(fen)
    solution, kept = exercise.solution(instance), "draw" if "draw" in headline else "loss"
    assert exercise.headline(instance).render() == headline
    with in_request():
        assert exercise.check(instance, solution).verdict == "right"
        assert idea in (None, exercise.check(instance, solution).message.code)
        for count in range(len(solution)):
            board = shown(exercise, instance, solution[:count])
            for move in list(board.legal_moves):
                verdict = exercise.check(instance, [*solution[:count], move.uci()]).verdict
                assert (verdict == "wrong") == (outcome(played(board, move)) != kept), board.fen()


def test_a_goal_that_best_play_does_not_give_is_refused():
    with pytest.raises(InputError, match="Ask for a draw"):
        posed("8/4k3/4P3/4K3/8/8/8/8 b - - 0 1", goal="win")
    with pytest.raises(InputError, match="Ask for a win"):
        posed("8/p4K2/P7/8/8/8/1k6/8 w - - 0 1", "chess.two-aims", goal="draw")
    with pytest.raises(InputError, match="at most 2 other pieces"):
        posed(chess.STARTING_FEN)


def test_a_worker_answers_outside_the_script_as_the_script_would():
    exercise, instance = posed("8/p4K2/P7/8/8/8/1k6/8 w - - 0 1")
    solution = exercise.solution(instance)
    expected = exercise.view(instance, solution)
    instance["private"]["script"] = {}
    with in_request(), pytest.raises(NeedsWorker):
        exercise.view(instance, solution)
    assert exercise.view(instance, solution) == expected
    assert exercise.check(instance, solution).verdict == "right"
    assert exercise.check(instance, ["f7e7"]).verdict == "wrong"
    assert exercise.replay(instance, solution) == {"marks": {}}


def test_the_site_plays_the_author_s_defence():
    exercise = TYPES["chess.keep-the-win"]
    instance = exercise.challenge(get_example("chess/saavedra").open(), {})
    *start, last = exercise.solution(instance)
    assert exercise.view(instance, start)["moves"][-1] == "d3d4"
    assert exercise.check(instance, [*start, last]).message.code == "underpromotion"
    assert exercise.check(instance, [*start, "c7c8q"]).witness["line"][0] == "d4c4"


def test_a_move_that_is_not_proved_costs_nothing():
    solver, board = EndingSolver(Outcome.WIN, {}), chess.Board("8/p4K2/P7/8/8/8/1k6/8 w - - 0 1")
    unproved = Option(chess.Move.from_uci("f7e7"), "Ke7", Bounds(DRAW, WIN), None)
    exercise, instance = posed(board.fen())
    instance["private"]["script"][board.epd()]["f7e7"] = solver.respond(board, unproved)
    mark = exercise.check(instance, ["f7e7"])
    assert (mark.verdict, mark.message.code) == ("malformed", "unproved")
