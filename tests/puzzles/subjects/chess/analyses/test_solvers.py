"""The classic studies and problems, from source to result and to its page."""

import json
import re

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags

from puzzles.analyses import InputError, analyse, analyse_within
from puzzles.engines.context import RunContext

RETI = "7K/8/k1P5/7p/8/8/8/8 w - - 0 1"
MOSCOW = "2K5/8/8/8/p7/4k3/P7/8 w - - 0 1\n1. Kc7 Kd3 2. Kb6 Kc3 3. Kb5 a3 4. Ka4 Kb2 5. Kb4 Kxa2"
TREBUCHET = "8/8/8/3pK3/2kP4/8/8/8 b - - 0 1"
BIANCHETTI = "7k/1p6/1P2p3/1P2P3/4P1p1/6P1/8/K7 w - - 0 1"
KLING = "kq4n1/4p2Q/1P2P3/1K6/8/8/p7/8 w - - 0 1"
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


def sentence(name, source, **params):
    ctx = RunContext(attachments={})
    result = json.loads(json.dumps(analyse_within(ctx, f"chess.{name}", source, params)))
    assert ctx.attachments["picture.svg"].startswith(b"<svg")
    page = render_to_string(f"chess/results/{name}.html", {"result": result, "params": params})
    return re.sub(r"\s+", " ", strip_tags(page)).strip()


@pytest.mark.parametrize(
    ("fen", "outcome", "keeping"),
    [
        (RETI, "draw", ["Kg7"]),
        ("8/p4K2/P7/8/8/8/1k6/8 w - - 0 1", "win", ["Ke6"]),
        ("8/2k5/p1P5/P1K5/8/8/8/8 w - - 0 1", "win", ["Kd5"]),
        ("8/k1P5/2K5/8/8/8/8/8 w - - 0 1", "win", ["Kd6", "Kd7", "c8=R"]),
        ("5K2/8/8/8/5Pp1/8/7k/8 b - f3 0 1", "win", ["gxf3"]),
        (TREBUCHET, "loss", ["Kb3", "Kb4", "Kb5", "Kc3", "Kd3"]),
        ("k7/P7/K7/8/8/8/8/8 b - - 0 1", "draw", []),
        ("k7/1Q6/K7/8/8/8/8/8 b - - 0 1", "loss", []),
        (START, "unknown", []),
    ],
)
def test_an_ending_gives_the_moves_that_keep_its_outcome(fen, outcome, keeping):
    result = analyse("chess.ending", fen)
    assert (result["outcome"], result["keeping"]) == (outcome, keeping)


def test_a_mistake_comes_with_its_refutation():
    result = analyse("chess.ending", RETI, lines=True)
    (mistake,) = [move for move in result["details"] if move["san"] == "Kh7"]
    game = f"{RETI}\nKh7 {' '.join(mistake['line'])}"
    assert len(mistake["line"]) % 2 == 1
    assert analyse("chess.ending", game)["outcome"] == "loss"


def test_the_moscow_players_made_three_mistakes_in_a_row():
    result = analyse("chess.review", MOSCOW)
    mistakes = [(move["san"], move["keeping"]) for move in result["moves"] if move["mistake"]]
    assert mistakes == [("Kc7", ["Kd7"]), ("Kd3", ["Kd4", "a3"]), ("Kb6", ["Kc6", "Kd6"])]
    assert result["unknown"] == 0


@pytest.mark.slow
def test_bianchetti_s_table_is_derived():
    result = analyse("chess.corresponding", BIANCHETTI)
    table = {" ".join(group["white"]): " ".join(group["black"]) for group in result["groups"]}
    assert table == {
        "f4": "h3 h5",
        "h4": "f3",
        "c5": "e7",
        "b4 d4": "f7",
        "a4 c4": "f8",
        "e1 e3": "g6",
        "e2": "h6",
        "b1 b3 d1 d3": "g7",
        "a1 a3 c1 c3": "g8",
        "b2 d2": "h7",
        "a2 c2": "h8",
    }
    assert analyse("chess.ending", BIANCHETTI)["moves"] == {
        "Ka2": "win",
        "Kb1": "draw",
        "Kb2": "draw",
    }


def test_kling_s_mate_is_found_and_cannot_be_shortened():
    result = analyse("chess.problem", KLING, stipulation="#14", checks_only=True)
    assert (result["keys"], len(result["lines"][0])) == (["Qe4+"], 27)
    assert analyse("chess.problem", KLING, stipulation="#13", checks_only=True)["keys"] == []


def test_a_helpmate_lists_solutions_that_differ_only_in_order():
    result = analyse("chess.problem", "3k4/8/7N/K7/R7/8/3r4/8 b - - 0 1", stipulation="h#2")
    assert sorted(result["solutions"]) == [
        ["Kc8", "Kb6", "Rd7", "Ra8#"],
        ["Rd7", "Kb6", "Kc8", "Ra8#"],
    ]


def test_a_problem_s_tags_stand_in_for_its_parameters():
    tags = '[Stipulation "s#3"]\n[Maximummer "Black"]\n[FEN "8/8/4b3/8/3k4/4q3/4R3/4K3 w - - 0 1"]'
    assert analyse("chess.problem", f"{tags}\n1. Kd1 Ba2 *")["keys"] == ["Kd1"]


@pytest.mark.slow
def test_the_shortest_mating_game_is_proved():
    result = analyse("chess.shortest-mate", START)
    assert result["exact"] == "7+√2"
    assert sorted(" ".join(game) for game in result["games"]) == [
        "d3 e6 Qd2 Ke7 Qe3 e5 Qxe5#",
        "d3 e6 Qd2 e5 Qe3 Ke7 Qxe5#",
    ]


@pytest.mark.parametrize(
    ("name", "source", "params"),
    [
        ("ending", "K6K/8/8/8/8/8/P7/8 w - - 0 1", {}),
        ("ending", "K..\n..k", {}),
        ("ending", RETI, {"route_to": "i9"}),
        ("corresponding", START, {}),
        ("review", RETI, {}),
        ("problem", KLING, {}),
        ("problem", KLING, {"stipulation": "mate"}),
        ("problem", KLING, {"stipulation": "#2", "maximummer": "both", "minimummer": "black"}),
        ("shortest-mate", "k7/8/K7/8/8/8/8/8 w - - 0 1", {}),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(name, source, params):
    with pytest.raises(InputError):
        analyse(f"chess.{name}", source, **params)


@pytest.mark.parametrize(
    ("name", "source", "params", "words"),
    [
        ("ending", RETI, {"king": "white"}, "White moves and draws. Only Kg7 does it."),
        ("ending", TREBUCHET, {"route_to": "d1"}, "Black loses, whatever the move."),
        ("ending", START, {}, "at most 2 other pieces, and this position has 14."),
        ("corresponding", TREBUCHET, {}, "placings of the kings, whoever has to move"),
        ("review", MOSCOW, {}, "3 moves changed the result."),
        ("review", "1. e4 e5", {}, "2 moves could not be judged."),
        ("problem", KLING, {"stipulation": "#1"}, "As #1, this problem has no solution."),
        ("shortest-mate", "k7/8/1K6/8/8/8/8/7R w - - 0 1", {}, "ends in mate has length"),
    ],
)
def test_a_result_opens_with_a_sentence(name, source, params, words):
    assert words in sentence(name, source, **params)


def test_a_proved_win_is_not_said_to_lack_a_proof():
    result = analyse("chess.ending", "1. f3 e6 2. g4")
    assert (result["outcome"], result["reason"]["code"]) == ("win", "unproved-moves")
