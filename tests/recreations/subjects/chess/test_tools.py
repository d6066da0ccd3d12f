from urllib.parse import urlencode

import chess
import pytest

from puzzles.analyses.examples import get_example
from puzzles.compute.content import Content
from puzzles.jobs import queue
from puzzles.jobs.models import Computation
from puzzles.subjects.chess.analyses.ending import STILL_WORKING
from puzzles.subjects.chess.engine.endings.verdicts import Bounds, Option, Verdict
from recreations.labs.previews import preview
from recreations.labs.tools import tools_of
from tests.puzzles.jobs.steps import claim

pytestmark = pytest.mark.django_db

KING = "8/8/8/8/8/8/8/4K3 w - - 0 1"
RACE = "8/8/8/8/8/k7/5P2/K7 w - - 0 1"
OPTIONS = {"start": "e1", "end": "a2", "avoid": "b2 c1", "stops": "a1 a1 b2", "stipulation": "#1"}


def show(client, source, jobs=(), **view):
    fields = {"source": source, "view": urlencode(view), "jobs": ",".join(jobs)}
    response = client.post("/lab/chess/tool/", fields, headers={"Accept": "application/json"})
    assert response.status_code == 200, response.content
    return response.json()


def previewed(source, view):
    return preview(Content.stored("chess", source.encode(), {}), view)


def sentence(client, source, **view):
    overlay = show(client, source, **view)["overlay"]
    return overlay["steps"][overlay["opening"]]["sentence"]


@pytest.mark.parametrize(
    ("source", "view", "words"),
    [
        (KING, {}, "Black has no king."),
        (KING, {"tool": "distances"}, "from e1 is 7 moves, and 8 squares are that far"),
        (chess.STARTING_FEN, {"tool": "distances"}, "The longest way from b1"),
        ("K", {"tool": "distances"}, "a1 has no move"),
        (KING, {"tool": "routes", "end": "e1"}, "0 moves, by 1 shortest path."),
        (KING, {"tool": "circles"}, "radius 2 about e1 has 9 squares"),
        (KING, {"tool": "table", "end": "d8"}, "90 + 126 + 141 = 357"),
        (KING, {"tool": "table"}, "Tap a square"),
        (KING, {"tool": "routes", "end": "e3", "avoid": "d2, e2"}, "2 moves, by 1 shortest path."),
        (KING, {"tool": "routes", "end": "z9"}, "There is no square z9"),
        (KING, {"tool": "axioms", "castling": "1"}, "g1 is 1 move. From d1 to g1 is 3 moves."),
        (KING, {"tool": "ruler", "stops": "a1 f6 f8"}, "2+5√2 ≈ 9.07"),
        ("1. e4 {Best by test [%clk 0:01:00]}", {}, "Best by test"),
        ("1. e4", {"tool": "longest", "spelling": "russian"}, "√5 ≈ 2.24: Кh6"),
        ("1. e4 e5", {"tool": "longest", "only": "black"}, "e5 is not a longest move"),
        ("1. f3 e6 2. g4 Qh4", {"tool": "challenge"}, "4+4√2 ≈ 9.66, but there is a shorter"),
        (RACE, {"tool": "square"}, "a3 is inside the square of the pawn on f2"),
        ("1. e4", {"tool": "corresponding"}, "pieces"),
    ],
)
def test_a_tool_says_what_it_found_or_why_not(client, source, view, words):
    assert words in sentence(client, source, **view)


@pytest.mark.parametrize("source", [KING, "K", "#.\n.n", "...", "1. f3 e6 2. g4 Qh4#"])
def test_no_tool_fails_on_an_unsuitable_board(client, source):
    for tool in tools_of("chess"):
        for options in ({}, OPTIONS | {"side": "white", "verify": "1", "start": "a1"}):
            answer = show(client, source, tool=tool, **options)
            assert "needs" in answer or answer["overlay"]["steps"][0]["sentence"]


def test_a_picture_carries_the_overlay_the_step_and_the_arrows(client):
    def picture(**view):
        fields = {"source": KING, "view": urlencode(view), "format": "svg"}
        return client.post("/lab/chess/tool/", fields).content.decode()

    assert ">357<" in picture(tool="table", end="d8")
    assert ">357<" not in picture(tool="table", end="d8", step=6)
    assert picture(arrows="a1-h8.b2-b3").count("<polyline") == 2


def test_only_the_figures_use_stored_answers(client):
    kling = get_example("chess/kling").open().fen
    view = {"tool": "problem", "stipulation": "#14", "checks_only": "1"}
    assert show(client, kling, **view)["needs"]["analysis"] == "chess.problem"
    assert "14.Qa6#" in sentence(client, kling, solved="1", **view)


@pytest.mark.slow
def test_a_tool_is_answered_by_its_own_job_and_by_no_other(client, run_jobs):
    source, view = "k7/8/1K6/8/8/8/8/7R w - - 0 1", {"tool": "problem", "stipulation": "#1"}
    needs = show(client, source, **view)["needs"]
    fields = needs | {"params": '{"stipulation": "#1"}'}
    job = client.post("/lab/chess/ask/", fields, headers={"Accept": "application/json"}).json()
    run_jobs()
    assert sentence(client, source, jobs=[job["id"]], **view).endswith("1.Rh8#")
    assert "needs" in show(client, source.replace("7R", "6R1"), [job["id"]], **view)


def ask(client, source):
    fields = {"analysis": "chess.ending", "source": source, "params": "{}"}
    return client.post("/lab/chess/ask/", fields, headers={"Accept": "application/json"}).json()


def test_what_a_running_job_has_proved_is_shown_in_the_lab_and_on_its_page(client):
    source = "8/ppp5/8/PPP5/8/7k/8/7K w - - 0 1"
    job, held = ask(client, show(client, source, tool="outcomes")["needs"]["source"]), claim()
    assert "needs" in show(client, source, [job["id"]], tool="outcomes")
    board = chess.Board(source)
    moves = [
        Option(board.parse_san("b6"), "b6", Bounds(1, 1), 1),
        Option(board.parse_san("Kg1"), "Kg1", Bounds(), None),
    ]
    partial = Verdict(board, Bounds(1, 1), moves, False, STILL_WORKING).to_json()
    queue.renew(held, 0.1, partial | {"running": True})
    steps = show(client, source, [job["id"]], tool="outcomes")["overlay"]["steps"]
    assert "White wins" in steps[0]["sentence"]
    assert steps[2]["sentence"] == "After Kg1: not proved."
    assert "needs" in show(client, source, [job["id"]], tool="map")
    page = client.get(job["url"]).content.decode()
    assert "White moves and wins." in page
    assert "Only b6" not in page
    assert client.get(f"{job['url']}status/").json()["result"] is None


def test_a_result_is_not_reused_once_the_operator_has_syzygy_tables(client, monkeypatch, tmp_path):
    ask(client, RACE), ask(client, RACE)
    assert Computation.objects.count() == 1
    (tmp_path / "KQvK.rtbw").write_bytes(b"")
    monkeypatch.setenv("RECREATIONS_SYZYGY", str(tmp_path))
    ask(client, RACE)
    assert Computation.objects.count() == 2


@pytest.mark.parametrize(
    ("source", "view", "words"),
    [
        ("1. e4 e5 2. Nf3", {"ply": "2"}, "After 1...e5. White is to move."),
        ("1. e4 e5", {"moves": "d2d4.g8f6.a1a8.c2c4"}, "After 1...Nf6. White is to move."),
        ("1. e4 e5", {"ply": "0", "tool": "problem", "stipulation": "#1"}, "White is to move."),
        (KING, {"tool": "table", "end": "d8", "step": "2"}, "Paths to e3: 1 + 1 + 1 = 3."),
    ],
)
def test_a_link_unfolds_with_its_own_view(source, view, words):
    assert previewed(source, view).caption == words


def test_a_link_that_changes_nothing_or_asks_too_much_keeps_the_plain_picture():
    assert previewed(KING, {"utm_source": "chat"}) is None
    assert previewed("Q" + ("." * 25 + "\n.") * 30 + "." * 25, {"tool": "axioms"}) is None
