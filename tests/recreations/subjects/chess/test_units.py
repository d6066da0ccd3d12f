"""The path's chess, worked out again. Each function gives a unit's answers, then its numbers."""

import chess
import pytest

from puzzles.analyses import analyse
from puzzles.subjects.chess.engine.puzzle import Puzzle
from recreations.subjects.chess.figures.plan import stored
from recreations.subjects.chess.figures.plans import example
from recreations.subjects.chess.tools.problems import RECORD
from tests.recreations.subjects.chess.test_numbers import about, ask, is_proof, moves, ruler, ways
from tests.recreations.subjects.units import assert_says, slugs_of


def rounded(length):
    return f"{float(length):.2f}"


def meet_the_pieces():
    return [moves("R", "a1", "h8")], [1]


def strange_distances():
    round_a_hole = ask("paths", "R", "a1", end="a3", avoid="a2")["moves"]
    near = moves("N", "a1", "b2")
    assert moves("N", "a1", "g7") == near
    assert (moves("P", "e2", "e4"), moves("P", "e4", "e2")) == (1, None)
    return [moves("K", "a1", "f4"), round_a_hole], [near - 2, near - 1, near]


def count_the_routes():
    across = ways("K", "e1", "d8")
    assert ways("K", "e1", "e8") > across
    answers = [ways("K", "e1", "e3"), ways("K", "e1", "e4"), ways("K", "a1", "h8")]
    return answers, [across, moves("K", "e1", "d8"), ways("K", "e1", "d3"), ways("K", "e1", "f3")]


def block_the_way():
    assert moves("K", "a4", "d7") + moves("K", "d7", "g4") == moves("K", "a4", "g4") == 6
    halves = ways("K", "e1", "e3"), ways("K", "e3", "d5")
    lost = ways("K", "e1", "d5") - ways("K", "e1", "d5", ["e3"])
    through = ways("K", "f7", "b6") * ways("K", "b6", "a7")
    return [lost, ways("K", "f7", "a7", ["b6"])], [*halves, ways("K", "f7", "a7"), through, 0]


def dominoes():
    cut, narrow = about("dominoes", "mutilated"), about("dominoes", "narrow-corner")
    assert narrow["dark"] == narrow["light"]
    assert is_proof("dominoes", "narrow-corner", crowded=["a6", "c6"])
    return [cut["light"] + cut["dark"] - 2 * cut["most"]], [cut["light"], cut["dark"], 3, 4]


def peaceful_pieces():
    most = [len(about("peaceful", "king-e1", piece=each)["pieces"]) for each in ("rook", "king")]
    return most, [len(about("peaceful", "rook-yard")["groups"])]


def knight_comes_home():
    jumps = list(ask("distances", "N", "a1")["circles"][1])
    assert is_proof("knights-tour", "four-by-four", removed=jumps)
    odd = analyse("chess.dominoes", 5 * ".....\n")
    return [len(jumps)], [3, odd["dark"], odd["light"]]


def knights_on_a_ring():
    ring = about("knight-swap", "guarini", white="a1,c3", black="a3,c1")["ring"]
    return [len(ring), len(about("knight-swap", "guarini")["moves"])], [len(ring) // 2]


def race_to_the_corner():
    assert set(about("corner-game", "wythoff")["losing"]) == {
        "a1",
        "b3",
        "c2",
        "d6",
        "f4",
        "e8",
        "h5",
    }
    return [len(about("corner-game", "king-e1", piece="rook")["losing"])], []


def check_and_mate():
    assert chess.BB_PAWN_ATTACKS[chess.WHITE][chess.E4] == chess.BB_D5 | chess.BB_F5
    return [], [example("back-rank").tags["Stipulation"].removeprefix("#")]


def by_the_ruler():
    fool = about("game", "fools-mate")["length"]
    lengths = ruler("a1", "b2"), ruler("a1", "f6"), fool, RECORD
    sides = ruler("a1", "d1"), ruler("d1", "d5")
    return [sides[0] + sides[1]], [1, 2, 5, moves("K", "h8", "h2"), *sides, *map(rounded, lengths)]


def catch_the_pawn():
    return [moves("P", "h3", "h8"), moves("P", "h2", "h8")], [8]


def two_aims():
    legs = moves("K", "h8", "e5"), moves("K", "e5", "h2")
    assert sum(legs) == moves("K", "h8", "h2")
    return [sum(legs)], [*legs, 1921]


def after_you():
    return [sum(moves("K", *leg.split()) for leg in ("d5 d4", "d4 c4", "c4 d5"))], []


def matching_squares():
    board = example("bianchetti").board()
    assert ["a2", "h8"] in stored("chess.corresponding", Puzzle.of(board))["zugzwangs"]
    return [], [board.legal_moves.count()]


@pytest.mark.parametrize("slug", slugs_of("chess"))
def test_the_answers_and_numbers(slug):
    assert_says(slug, *globals()[slug.replace("-", "_")]())
