from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from puzzles.subjects.chess.engine.formats import read
from tests.browser.chess.boards import Board, choose_tool, figure, open_lab, press_in
from tests.browser.conftest import open_drawer
from tests.browser.steps import save

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def export(page, name):
    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name=name, exact=True).click()
    return Path(download.value.path()).read_bytes()


def test_the_lab_opens_on_a_knight_that_a_tap_moves_before_the_server_replies(new_page):
    page = new_page(phone=True)
    board = open_lab(page)
    assert board.labels()["a1"] == "2"
    expect(page.get_by_text("Tap any square.")).to_be_visible()
    expect(page.locator(".lab-drawer:visible")).to_have_count(0)
    page.route("**/tool/", lambda route: None)
    page.touchscreen.tap(*board.centre("a1"))
    board.expect_piece("a1", "N")
    assert (board.labels()["b2"], board.labels()["h8"]) == ("4", "6")
    board.press("white king")
    assert board.labels()["h8"] == "7"
    board.press("Block")
    board.tap("b2")
    assert (board.labels()["b2"], board.labels()["h8"]) == ("×", "8")
    board.press("Undo")
    assert board.labels()["h8"] == "7"
    board.press("Redo")
    choose_tool(page, "Geometry", "The table of paths")
    expect(page.locator("#explore")).to_be_hidden()
    board.tap("c3")
    assert board.labels()["c3"] == "2"
    expect(board.element).to_have_attribute("aria-busy", "true")

    page.unroute("**/tool/")
    page.wait_for_url("**end=c3**")
    page.reload()
    expect(board.sentence).to_contain_text("From a1 to c3 is 3 moves, by 2 shortest paths.")


def test_a_move_in_an_ending_shows_before_the_server_replies(page):
    page.goto("/en/chess/detours/")
    board = figure(page, 2)
    page.route("**/tool/", lambda route: None)
    board.tap("h8", "g7")
    board.expect_piece("g7", "K")
    expect(board.verdict).to_have_text("The solver is thinking…")
    board.press("Take it back")
    board.expect_piece("h8", "K")


def test_a_link_with_moves_and_no_puzzle_starts_from_the_standard_position(page):
    board = open_lab(page, "moves=e2e4.g8f6")
    board.expect_piece("f6", "n")
    press_in(page, "more", "Draw arrows")
    board.tap("e4", "e5")
    expect(page.locator(".chess-arrow")).to_have_count(1)
    board.press("Move")
    board.tap("e4", "e5")
    board.expect_piece("e5", "P")


def test_moves_by_drag_tap_and_keyboard_are_listed_saved_and_linked(page):
    board = open_lab(page)
    press_in(page, "play", "Start a new game")
    board.drag("e2", "e4")
    board.tap("g8")
    expect(page.locator(".chess-dot")).to_have_count(2)
    board.tap("f6")
    board.element.focus()
    for key in ["ArrowDown"] * 5 + [
        "ArrowRight",
        "Space",
        "ArrowUp",
        "ArrowUp",
        "ArrowLeft",
        "Space",
    ]:
        page.keyboard.press(key)
    moves = page.locator(".chess-moves button")
    expect(moves).to_have_text(["1.e4", "Nf6", "2.Nf3"])

    board.element.blur()
    page.keyboard.press("ArrowLeft")
    board.drag("e4", "e5")
    open_drawer(page, "more")
    page.locator("#more").get_by_label("Notation").select_option("russian")
    expect(moves).to_have_text(["1.e4", "Кf6", "2.Кf3", "2.e5"])
    board.element.press("KeyV")
    board.drag("f6", "d5", button="right")
    assert b"2. Nf3 ( 2. e5 )" in export(page, "PGN")

    save(page, "An opening")
    board = Board(page.locator("chess-lab"))
    board.expect_piece("e5", "P")
    expect(page.locator(".chess-arrow")).to_have_count(1)
    expect(page.locator(".chess-moves [aria-current]")).to_have_text("2.e5")


def test_a_moves_comment_is_edited_undone_saved_and_exported(page):
    board = open_lab(page, urlencode({"source": "1. e4 {[%clk 0:03:00] Best by test} e5"}))
    open_drawer(page, "play")
    page.locator(".chess-moves button").first.click()
    comment = page.get_by_label("Comment on 1.e4")
    expect(comment).to_have_value("Best by test")
    comment.press_sequentially(" and more")
    board.press("Undo")
    expect(comment).to_have_value("Best by test")
    comment.fill("Takes {the}\ncentre")
    page.locator(".chess-moves button").last.click()
    expect(page.get_by_label("Comment on 1...e5")).to_have_value("")

    save(page, "With a comment")
    expect(page.locator(".chess-moves i")).to_have_text("Takes (the) centre")
    assert b"1. e4 { [%clk 0:03:00] Takes (the) centre }" in export(page, "PGN")


def test_a_finger_promotes_and_undo_takes_it_back(new_page):
    page = new_page(phone=True)
    board = open_lab(page, urlencode({"source": "8/k1P5/2K5/8/8/8/8/8 w - - 0 1"}))
    for square in ("c7", "c8"):
        page.touchscreen.tap(*board.centre(square))
    page.get_by_role("button", name="white rook").first.tap()
    board.expect_piece("c8", "R")
    board.press("Undo")
    board.expect_piece("c7", "P")


def test_a_board_of_ones_own_is_set_up_measured_and_exported(page):
    board = open_lab(page)
    press_in(page, "setup", "No pieces")
    press_in(page, "setup", "white king")
    board.tap("a1")
    expect(board.sentence).to_contain_text("The longest way from a1 is 7 moves")
    choose_tool(page, "", "Only the pieces")
    expect(board.sentence).to_contain_text("Black has no king.")
    open_drawer(page, "setup")
    for label, size in {"Files": "3", "Ranks": "10"}.items():
        page.locator("#setup").get_by_label(label).fill(size)
        page.locator("#setup").get_by_label(label).blur()
    press_in(page, "setup", "Dig holes")
    board.tap("b2")
    press_in(page, "setup", "Done")
    choose_tool(page, "Geometry", "The table of paths")
    board.tap("b4")
    expect(board.sentence).to_contain_text("From a1 to b4 is 3 moves, by 2 shortest paths.")
    assert board.labels() == {"a1": "1", "a2": "1", "a3": "1", "b3": "1", "b4": "2"}
    assert b">2</text>" in export(page, "SVG").rpartition(b"<g")[2]
    assert export(page, "PNG").startswith(b"\x89PNG")
    drawn = read(export(page, "Drawn board")).diagram
    assert (drawn.width, drawn.height, [hole.name for hole in drawn.holes]) == (3, 10, ["b2"])


def test_figures_answer_a_touch_and_lead_to_the_lab(page):
    page.goto("/en/chess/paths/")
    routes = figure(page, 1)
    expect(routes.sentence).to_contain_text("by 46 shortest paths.")
    routes.tap("b6")
    expect(routes.sentence).to_contain_text("by 30 shortest paths.")
    routes.press("Step forward")
    expect(routes.sentence).to_contain_text("Number 1:")
    routes.root.get_by_role("link", name="Open in the lab").click()
    expect(Board(page.locator("chess-lab")).sentence).to_contain_text(
        "30 shortest paths. Number 1:"
    )


def test_the_challenge_scores_the_readers_game(page):
    page.goto("/en/chess/ruler/")
    challenge = figure(page, 5)
    expect(challenge.sentence).to_contain_text("4+4√2")
    challenge.press("A new game")
    for move in ["d2d3", "e7e6", "d1d2", "e8e7", "d2e3", "e6e5", "e3e5"]:
        challenge.tap(move[:2], move[2:])
    expect(challenge.sentence).to_contain_text("7+√2 ≈ 8.41. That is the record")


def test_the_question_follows_the_board_until_the_reader_types(page):
    board = open_lab(page, "ply=0")
    open_drawer(page, "ask")
    start, end = (page.locator(f"[name=param-{name}]") for name in ("start", "end"))
    expect(start).to_have_value("b1")
    page.get_by_role("button", name="Compute").click()
    expect(page.locator("#answer")).to_contain_text("The white knight gets from b1 to a6")

    choose_tool(page, "Geometry", "The table of paths")
    open_drawer(page, "ask")
    end.fill("h3")
    board.tap("g1", "e5")
    expect(start).to_have_value("g1")
    expect(end).to_have_value("h3")

    open_lab(page, "example=reti")
    expect(page.locator("#ask [name=analysis]")).to_have_value("chess.ending")
    expect(page.locator("[name=param-lines]")).to_be_checked()
