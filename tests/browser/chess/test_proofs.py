"""The boards for constructions and proofs, by tap on a phone."""

import re
from itertools import count

import pytest
from playwright.sync_api import expect

from puzzles.exercises import TYPES
from tests.browser.chess.boards import CENTRE
from tests.browser.chess.test_exercises import expect_verdict, press, tap

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.exhaustive]

SIDES = {
    "chess.dominoes": ["tiling", "crowded"],
    "chess.peaceful": ["pieces"],
    "chess.knights-tour": ["tour", "removed"],
    "chess.knight-swap": ["moves", "ring"],
    "chess.corner-game": ["moves", "losing"],
}


def open_one_answered_by(page, name, side):
    exercise = TYPES[name]
    solutions = ((n, exercise.solution(exercise.generate(f"practice-{n}", 1))) for n in count(1))
    number, solution = next(each for each in solutions if side in each[1])
    page.goto(f"/practice/{name}/?n={number}")
    page.wait_for_selector("exercises-player[ready]")
    return solution


def draw(page, answer):
    for side in sorted(answer, reverse=True):
        page.locator(f"[data-side={side}]").click()
        for item in answer[side]:
            squares = re.findall(r"[a-z]\d+", str(item))
            tap(page, *([squares[0], squares[-1]] if side == "groups" else squares))
            if side == "moves":
                expect(page.locator("exercises-player[waiting]")).to_have_count(0)


@pytest.mark.parametrize(("name", "side"), [(name, side) for name in SIDES for side in SIDES[name]])
def test_each_side_is_drawn_by_taps(new_page, name, side):
    page = new_page(phone=True)
    draw(page, open_one_answered_by(page, name, side))
    press(page, "check")
    expect_verdict(page, "right")


def test_a_colour_is_marked_in_one_tap_and_each_side_keeps_its_work(page):
    page.goto("/c/chess-mutilated/")
    page.wait_for_selector("exercises-player[ready]")
    page.locator("chess-board").focus()
    for key in ("ArrowUp", "Space", "ArrowUp", "Space"):
        page.keyboard.press(key)
    readout = page.locator(".chess-count")
    expect(readout).to_contain_text("60 squares are still bare")
    page.get_by_role("button", name="No: show why").click()
    page.get_by_role("button", name="All dark").click()
    press(page, "check")
    expect_verdict(page, "wrong")
    page.get_by_role("button", name="Yes: lay them").click()
    expect(readout).to_contain_text("60 squares are still bare")
    page.get_by_role("button", name="No: show why").click()
    page.get_by_role("button", name="All light").click()
    expect(readout).to_contain_text("32 squares, and only 30 neighbours")
    press(page, "check")
    expect_verdict(page, "right")


def test_the_articles_figure_replies_by_itself(page):
    page.goto("/en/chess/proofs/")
    figure = page.locator("chess-figure-proof").last
    expect(figure.locator(".chess-count")).to_contain_text("Your move")
    board = figure.locator("chess-board")
    board.scroll_into_view_if_needed()
    page.mouse.click(*board.evaluate(CENTRE, "h1"))
    expect(figure.locator(".chess-count")).to_contain_text("The site reached the ring")
