"""The exercises on mates and lines, against a plain search with python-chess, and Stockfish."""

import chess
import chess.engine
import pytest

from puzzles.analyses.examples import get_example
from puzzles.engines.messages import InputError
from puzzles.exercises import LEVELS, TYPES
from puzzles.exercises.workload import NeedsWorker, in_request
from puzzles.subjects.chess.engine.puzzle import Puzzle
from tests.oracles import program

MATE, LINE = TYPES["chess.mate"], TYPES["chess.line"]
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
TWO_ROOKS = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"


def puzzle(fen, moves=""):
    board = chess.Board(fen)
    for san in moves.split():
        board.push_san(san)
    return Puzzle.of(board)


def after(board, *moves):
    board = board.copy()
    for move in moves:
        board.push_uci(str(move))
    return board


def is_lost(board, moves):
    """Whether the side to move is mated now, or by the other's next so many moves."""
    if not moves or not any(board.legal_moves):
        return board.is_checkmate()
    return all(mates(after(board, reply), moves) for reply in board.legal_moves)


def mates(board, moves):
    return any(is_lost(after(board, move), moves - 1) for move in board.legal_moves)


def shown(exercise, instance, answer):
    return after(chess.Board(instance["public"]["fen"]), *exercise.view(instance, answer)["moves"])


def assert_marked_as_by_plain_search(exercise, instance, limit):
    answers, rights = [[]], 0
    for answer in answers:
        board, left = shown(exercise, instance, answer), limit - len(answer) - 1
        for move in board.legal_moves:
            longer, reached = [*answer, move.uci()], after(board, move)
            mark = exercise.check(instance, longer)
            assert (mark.verdict == "wrong") != is_lost(reached, left), longer
            assert (mark.verdict == "right") == reached.is_checkmate()
            rights += mark.verdict == "right"
            if mark.verdict == "malformed":
                answers.append(longer)
            elif mark.verdict == "wrong" and left and mark.witness["line"]:
                assert not mates(after(reached, *mark.witness["line"]), left)
    return rights


@pytest.mark.parametrize(("exercise", "level", "limit"), [(MATE, 1, 1), (MATE, 2, 2), (LINE, 1, 2)])
def test_a_move_is_wrong_exactly_when_it_lets_the_mate_go(exercise, level, limit):
    assert assert_marked_as_by_plain_search(exercise, exercise.generate(0, level), limit)


@pytest.mark.parametrize(
    ("fen", "solution", "idea"),
    [
        (MORPHY, ["a1a6", "b6b7"], "zugzwang"),
        (chess.Board(MORPHY).mirror().fen(), ["a8a3", "b3b2"], "zugzwang"),
        ("8/5P1k/5K2/8/8/8/8/8 w - - 0 1", ["f7f8r", "f8h8"], "underpromotion"),
        ("8/8/8/8/8/8/7R/k3K2R w K - 0 1", ["e1g1"], "castling"),
        ("6R1/8/7p/RPp4k/8/7K/8/8 w - c6 0 1", ["b5c6"], "en-passant"),
        ("6rk/6pp/8/6N1/8/8/8/K7 w - - 0 1", ["g5f7"], "smothered"),
        ("6k1/5ppp/8/8/8/8/8/K2R4 w - - 0 1", ["d1d8"], "back-rank"),
    ],
)
def test_a_posed_mate_is_found_and_its_idea_is_named(fen, solution, idea):
    instance = MATE.challenge(puzzle(fen), {})
    assert MATE.solution(instance) == solution
    assert MATE.check(instance, solution).message.code == idea
    assert assert_marked_as_by_plain_search(MATE, instance, len(solution))


def test_cooks_and_slower_mates_within_the_limit_are_right():
    instance = MATE.challenge(puzzle(TWO_ROOKS), {"moves": 2})
    assert assert_marked_as_by_plain_search(MATE, instance, 2) > 1
    roomy = MATE.challenge(puzzle(TWO_ROOKS), {"moves": 3})
    marks = [MATE.check(roomy, ["a2a7", *waits, "b1b8"]) for waits in ([], ["e1e2"])]
    assert [(mark.verdict, mark.score) for mark in marks] == [("right", 2), ("right", 3)]


def test_a_repetition_does_not_end_a_mate():
    instance = MATE.challenge(puzzle("7k/R7/8/8/8/8/8/1R2K3 w - - 0 1"), {"moves": 1})
    instance["private"]["limit"] = 10  # posing that would script every first move ten moves deep
    waits = ["e1e2", "e2e1"] * 4
    assert MATE.check(instance, waits).message.code == "unfinished"
    assert MATE.check(instance, [*waits, "b1b8"]).score == 9


def test_the_defence_is_the_longest():
    instance = MATE.challenge(get_example("chess/queen-and-knight").open(), {})
    board = shown(MATE, instance, ["g5f7", "f7h6"])
    # The other way out of check, to f8, is mated at once.
    assert board.peek().uci() == "g8h8"
    assert not mates(board, 1)


def test_a_whole_line_from_a_program_is_wrong_from_its_first_mistake():
    instance = MATE.challenge(puzzle(MORPHY), {"moves": 2})
    assert MATE.check(instance, ["a1a7", "b6b7"]).verdict == "wrong"
    unfinished, illegal = (MATE.check(instance, ["a1a6", *rest]) for rest in ([], ["a6a7"]))
    assert (unfinished.verdict, illegal.verdict) == ("malformed", "malformed")
    assert "b7–a6" in unfinished.message.render()
    assert "b7–a6" in illegal.message.render()


def test_only_a_move_outside_the_script_needs_a_worker():
    instance = MATE.challenge(puzzle(TWO_ROOKS), {"moves": 3})
    answer = ["a2a7", "e1e2", "b1b8"]
    with in_request():
        expected = MATE.view(instance, answer)
    instance["private"]["script"] = {}
    with in_request(), pytest.raises(NeedsWorker):
        MATE.check(instance, answer)
    assert MATE.view(instance, answer) == expected


@pytest.mark.parametrize(
    ("exercise", "own", "params", "words"),
    [
        (MATE, puzzle(MORPHY), {"moves": 1}, "no mate in 1; the shortest is in 2"),
        (MATE, puzzle("7k/8/8/8/8/8/q7/4K3 w - - 0 1"), {}, "no mate in 20 or fewer"),
        (MATE, puzzle("7k/5Q2/8/8/8/8/8/4K3 b - - 0 1"), {}, "already over"),
        (MATE, puzzle("8/8/8/8/8/8/8/4K2R w - - 0 1"), {}, "Black has no king"),
        (LINE, puzzle(MORPHY), {}, "needs a line"),
        (LINE, puzzle(MORPHY, "Ra6 bxa6 b7#"), {"skip": 1}, "would be mated"),
        (LINE, puzzle(MORPHY, "Ra6 bxa6 b7#"), {"skip": 3}, "no move to find"),
    ],
)
def test_a_refusal_says_what_to_change(exercise, own, params, words):
    with pytest.raises(InputError, match=words):
        exercise.challenge(own, params)


@pytest.mark.parametrize("exercise", [MATE, LINE])
def test_a_file_s_solution_is_not_shown(exercise):
    instance = exercise.challenge(puzzle(MORPHY, "Ra6 Bc7 Rxa7#"), {})
    assert exercise.public(instance) == {"fen": MORPHY, "flipped": False}
    assert exercise.view(instance, None) == {"moves": [], "over": False}


def test_a_line_has_the_author_s_replies_and_takes_any_other_mate():
    instance = LINE.challenge(puzzle(TWO_ROOKS, "Ra7 Kg8 Rb8#"), {})
    assert "not proved" not in LINE.prompt(instance).render()
    assert assert_marked_as_by_plain_search(LINE, instance, 2) > 1
    morphy = LINE.challenge(puzzle(MORPHY, "Ra6 Bc7 Rxa7#"), {})
    assert LINE.check(morphy, ["a1a6", "a6a7"]).verdict == "right"


def test_a_line_that_the_defence_could_avoid_is_the_author_s_word():
    instance = LINE.challenge(get_example("chess/legal").open(), {"skip": 8})
    assert "not proved" in LINE.prompt(instance).render()
    assert LINE.check(instance, ["f3e5", "c4f7", "c3d5"]).verdict == "right"
    assert LINE.check(instance, ["h2h3"]).message.code == "off-line"


def test_a_line_may_end_without_mate_or_begin_with_the_loser_s_move():
    fork = LINE.challenge(puzzle("r3k3/8/8/3N4/8/8/P7/4K3 w - - 0 1", "Nc7+ Kd7 Nxa8 Kc6"), {})
    mark = LINE.check(fork, ["d5c7", "c7a8"])
    assert (mark.verdict, mark.message.values["n"]) == ("right", 5)
    fools = LINE.challenge(get_example("chess/fools-mate").open(), {})
    assert LINE.solution(fools) == ["e7e6", "d8h4"]


@pytest.mark.oracle
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("exercise", [MATE, LINE])
def test_stockfish_finds_the_same_mate(exercise, level):
    with chess.engine.SimpleEngine.popen_uci(program("stockfish")) as engine:
        for seed in range(3):
            instance = exercise.generate(seed, level)
            solution, board = exercise.solution(instance), chess.Board(instance["public"]["fen"])
            found = engine.analyse(board, chess.engine.Limit(mate=len(solution), nodes=10**7))
            assert found["score"].relative.mate() == len(solution), board.fen()
            assert found["pv"][0].uci() == solution[0]
