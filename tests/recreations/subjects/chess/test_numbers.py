"""Every number in the chess article, in the order of the prose, is worked out here again."""

import math
import re

import chess
import pytest

from puzzles.analyses import analyse
from puzzles.analyses.examples import get_example
from puzzles.exercises import TYPES
from puzzles.subjects.chess.engine.board import Diagram, Square
from puzzles.subjects.chess.engine.formats import read
from puzzles.subjects.chess.engine.geometry.square_rule import pawn_square
from puzzles.subjects.chess.engine.lengths import Length
from puzzles.subjects.chess.engine.puzzle import Puzzle
from recreations.subjects.chess.figures.plan import stored
from recreations.subjects.chess.figures.plans import PLANS, example, lone
from recreations.subjects.chess.tools.problems import RECORD
from tests.recreations.subjects.chess.prose import lines_in, numbers_in, sections


def ask(name, piece, square, **params):
    return analyse(f"chess.{name}", lone(piece, square).fen, **params)


def moves(piece, start, end):
    return ask("paths", piece, start, end=end)["moves"]


def ways(piece, start, end, avoid=()):
    return int(ask("paths", piece, start, end=end, avoid=avoid)["count"])


def ruler(start, end):
    return Length.between(Square.named(start), Square.named(end))


def distances():
    knight, king = ask("distances", "N", "a1"), ask("distances", "K", "d4")
    near, radius = knight["distances"]["b2"], 3
    assert knight["distances"]["g7"] == near
    assert list(knight["circles"][-1]) == ["h8"]
    assert len(ask("distances", "B", "a1")["unreachable"]) == 32
    rim, across = len(king["circles"][radius]), moves("K", "a4", "g4")
    edge = [
        moves("K", "a1", "a8"),
        moves("K", "a1", "h8"),
        ask("metric", "R", "a1")["farthest"]["moves"],
    ]
    return [
        *edge,
        near - 2,
        near - 1,
        near,
        near,
        knight["radius"],
        radius,
        rim,
        rim,
        across,
        rim // across,
    ]


def axioms():
    assert [piece for piece in "KQRBNP" if ask("metric", piece, "e2")["metric"]] == list("KQRN")
    assert (moves("P", "e2", "e4"), moves("P", "e4", "e2")) == (1, None)
    found = ask("metric", "K", "e1", castling=True)["counterexamples"]
    return [leg["moves"] for leg in found["symmetry"] + found["triangle"]]


def routes():
    counts = [ways("K", "f7", "a7"), ways("K", "f7", "a7", ["b6"])]
    return [moves("K", "f7", "a7"), *counts, ways("K", "a1", "h8"), ways("K", "a1", "a8")]


def table():
    king = ask("paths", "K", "e1", end="d8")
    island = get_example("chess/island").source
    queen = [
        int(analyse("chess.paths", island, end="h6", avoid=dug)["count"])
        for dug in ("", "c6", "c6 h1")
    ]
    assert queen[1] == 1
    assert queen[2] > 10
    entries = [king["table"][square] for square in ("e1", "d2", "c7", "d7", "e7", "d8")]
    return [king["moves"], king["count"], *entries, ways("N", "a1", "h8"), queen[0]]


def choosing(places, letters):
    """As in 7 × 6 / 2 = 21."""
    factors = range(places, places - letters, -1)
    return [*factors, math.factorial(letters), math.comb(places, letters)]


def formula():
    up, along = ask("formula", "K", "e1", end="d8"), ask("formula", "K", "f7", end="a7", avoid="b6")
    (whole,), (direct, image), (closed,) = up["images"], along["images"], along["exclusions"]
    steps, (none, one, two, three) = up["moves"], whole["parts"]
    assert ways("K", "g1", "g6") == int(along["free"])
    assert len(PLANS["mirror"]().present().overlay.steps[1:]) == int(image["count"])
    assert ask("formula", "K", "f7", end="a7", avoid="b6 d7")["exclusions"][-1]["sign"] == 1
    return [
        *(steps, none, steps, steps - 1, steps - 2),
        *(*choosing(steps - 1, 2), steps, math.comb(steps - 1, 2), one),
        *(*choosing(steps, 2), *choosing(steps - 2, 2)),
        *(math.comb(steps, 2), math.comb(steps - 2, 2), two),
        *(math.factorial(3), *choosing(steps, 3)[:-1], three),
        *(*whole["parts"], up["count"]),
        *(along["moves"], direct["aside"], direct["count"], along["free"]),
        *(image["aside"], along["moves"], image["aside"], image["count"]),
        *(direct["count"], image["count"], along["free"]),
        *(*closed["factors"], closed["count"], along["free"], along["count"]),
    ]


def square():
    pawn = Square.named("h3")
    rule = pawn_square(Diagram(pieces={pawn: "P"}), pawn)
    signs = PLANS["square"]().present().overlay.marks.labels
    assert all((sign == "=") == rule.holds(Square.named(at)) for at, sign in signs.items())
    return [moves("P", "h3", "h8"), rule.moves]


def reti():
    bent, straight = ruler("h8", "e5") + ruler("e5", "h2"), ruler("h8", "h2")
    assert moves("K", "h8", "e5") + moves("K", "e5", "h2") == moves("K", "h8", "h2")
    return [1921, round(100 * (float(bent) / float(straight) - 1)), moves("K", "h8", "h2")]


def shoulder():
    found = stored("chess.ending", example("maizelis"), route_to="a7")
    return [len(found["routes"]), found["routes_keeping"]]


def mistakes():
    assert stored("chess.review", example("moscow"))["mistakes"] == 3
    return [moves("K", "c8", "c2"), ways("K", "c8", "c2")]


def bronstein():
    assert {"f3", "g3"} <= set(ask("paths", "K", "f4", end="f2")["table"])
    return [example("bronstein-botvinnik").tags["Date"][:4]]


def triangle():
    return [
        2 * moves("K", "d5", "d4"),
        sum(moves("K", *leg.split()) for leg in ("d5 d4", "d4 c4", "c4 d5")),
    ]


def corresponding():
    board = example("bianchetti").board()
    found = stored("chess.corresponding", Puzzle.of(board))
    pairs = set(map("–".join, found["zugzwangs"]))
    assert {"c5–e7", "f4–h5", "d4–f7", "e3–g6", "d3–g7", "c4–f8", "a2–h8"} <= pairs
    assert {pair[:2] for pair in pairs if pair.endswith("g7")} == {"b1", "d1", "b3", "d3"}
    for white, black in [("a5", chess.E8), ("f1", chess.H5), ("f2", chess.G5)]:
        assert [grid[white][black] for grid in found["grid"].values()] == ["d", "d"]
    assert found["undecided"]
    return [board.legal_moves.count(), len(pairs - {"f4–h3", "h4–f3"}), len(pairs)]


def lengths():
    castlings = analyse("chess.game", "r3k3/8/8/8/8/8/8/4K2R w Kq -\nO-O O-O-O")["plies"]
    step, slant, leap = ruler("a1", "a2"), ruler("a1", "b2"), ruler("a1", "b3")
    bishop, rook = ruler("a1", "f6"), ruler("a1", "a8")
    return [
        *(step, slant, ruler("a1", "b1"), ruler("b1", "b3"), leap),
        *(ply["exact"] for ply in castlings),
        *(bishop, f"{float(bishop):.2f}", rook, round(float(bishop) ** 2), round(float(rook) ** 2)),
        *(slant, leap, slant.terms[0][0], leap.terms[0][0]),
    ]


def shortest():
    fool, best = (analyse("chess.game", line) for line in lines_in(sections("en")["shortest"]))
    swapped = analyse("chess.game", "1.d3 e6 2.Qd2 e5 3.Qe3 Ke7 4.Qxe5#")
    records = [
        game for game in (fool, best, swapped) if game["mate"] and game["exact"] == str(RECORD)
    ]
    return [
        *(sum(int(ply["exact"]) for ply in fool["plies"][:-1]), fool["plies"][-1]["exact"]),
        *(fool["exact"], f"{fool['length']:.2f}", best["exact"], f"{best['length']:.2f}"),
        *(len(records), ruler("a1", "a2"), math.floor(best["length"])),
    ]


def kling():
    game = PLANS["kling"]().puzzle
    assert game.board().is_checkmate()
    assert game.moves[-1].to_square == chess.A6
    assert read(f"{game.fen}\n{lines_in(sections('en')['kling'])[0]}").moves == game.moves[:1]
    replies = [game.up_to(ply).board().legal_moves.count() for ply in range(1, len(game.moves), 2)]
    return [len(game.moves[::2]), sum(count > 1 for count in replies)]


def about(name, slug, **params):
    return analyse(f"chess.{name}", get_example(f"chess/{slug}").source, **params)


def dominoes():
    cut, narrow = about("dominoes", "mutilated"), about("dominoes", "narrow-corner")
    assert narrow["dark"] == narrow["light"]
    assert is_proof("dominoes", "narrow-corner", crowded=["a6", "c6"])
    return [cut["light"], cut["dark"]]


def is_proof(name, slug, **answer):
    exercise = TYPES[f"chess.{name}"]
    return exercise.check(exercise.challenge(example(slug), {}), answer).verdict == "right"


def peaceful():
    usual = [about("peaceful", "king-e1", piece=piece) for piece in ("rook", "king", "knight")]
    rooks, kings, knights = ([len(each["groups"]), len(each["pieces"])] for each in usual)
    yard = about("peaceful", "rook-yard")
    rows = re.findall(rb"\.+", get_example("chess/rook-yard").source)
    assert sorted(map(len, yard["groups"])) == [3, 4, 4]
    return [*rooks, len(rows), len(yard["pieces"]), *kings, *knights]


def tour():
    assert about("knights-tour", "king-e1")["exists"]
    assert is_proof("knights-tour", "four-by-four", removed=["b3", "c2"])
    return []


def swap():
    fewest = len(about("knight-swap", "guarini")["moves"])
    ring = about("knight-swap", "guarini", white="a1,c3", black="a3,c1")["ring"]
    return [fewest, fewest // len(example("guarini").diagram.pieces), len(ring)]


def corner():
    game = about("corner-game", "wythoff")
    assert sorted(game["winning_moves"]) == ["d6", "f4", "h5"]
    assert game["losing"][:3] == ["a1", "b3", "c2"]
    return []


CHECKS = {
    check.__name__: check
    for check in (
        *(distances, axioms, routes, table, formula, square, reti, shoulder, mistakes),
        *(bronstein, triangle, corresponding, lengths, shortest, kling),
        *(dominoes, peaceful, tour, swap, corner),
    )
}


@pytest.mark.parametrize("section", sections("en"))
def test_the_numbers_are_the_engines(section):
    computed = list(map(str, CHECKS.get(section, list)()))
    assert numbers_in(sections("en")[section]) == computed
    assert numbers_in(sections("ru")[section]) == computed


def test_the_opening_figures_keep_their_promises():
    assert moves("K", "b6", "h6") == ask("paths", "K", "b6", end="h6", avoid="e5 e6 e7")["moves"]
    assert "you lose" in PLANS["trebuchet"]().present().turn.sentence


def test_the_captions_answers_hold():
    king = Square.named("b6")
    for at in Diagram().squares():
        across, up = abs(at.file - king.file), abs(at.rank - king.rank)
        assert (ways("K", "b6", at.name) == 1) == (across == up or across + up == 1)
    wall = {f"e{rank}" for rank in range(3, 9)}
    for gap in (None, *wall):
        found = ask("paths", "K", "b6", end="h6", avoid=sorted(wall - {gap}))
        assert (found["moves"] > moves("K", "b6", "h6")) == (gap is None)


@pytest.mark.slow
def test_whoever_moves_loses_the_opposition():
    turns = (choice.puzzle.fen for choice in PLANS["opposition"]().choices)
    assert [analyse("chess.ending", fen)["outcome"] for fen in turns] == ["draw", "loss"]
