"""The Life exercises' own widgets, by finger and by keyboard."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.exercises import TYPES
from puzzles.subjects.life.engine.studies.infection import border
from tests.recreations.classroom.factories import practice_instance

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def practise(page, name, level=1):
    page.goto(f"/practice/{name}/?level={level}")
    page.wait_for_selector("exercises-player[ready]")
    instance = practice_instance(name, level)
    return instance, TYPES[name].solution(instance), TYPES[name].wrong_answers(instance)


def check(page):
    page.locator("[data-player=check]").click()
    return page.locator("[data-player=verdict]")


def assert_fits_the_screen(page):
    button = page.locator("[data-player=check]").bounding_box()
    top = page.locator(".prompt").bounding_box()["y"]
    assert button["y"] + button["height"] - top <= page.viewport_size["height"]


def tap(page, cells):
    for cell in cells:
        where = """(svg, [x, y]) => {
            const point = new DOMPoint(x + 0.5, y + 0.5).matrixTransform(svg.getScreenCTM());
            return [point.x, point.y];
        }"""
        picture = page.locator(".life-answer-board life-board > svg")
        picture.scroll_into_view_if_needed()
        page.touchscreen.tap(*picture.evaluate(where, cell))


@pytest.mark.parametrize("name", ["life.aim-glider", "life.repair-oscillator"])
def test_a_wrong_answer_can_be_watched_and_mended_on_a_phone(new_page, name):
    page = new_page(phone=True)
    _, solution, wrong = practise(page, name)
    assert_fits_the_screen(page)
    tap(page, wrong[0])
    expect(check(page)).to_contain_text("Not")
    expect(page.locator(".life-mark-wrong, .life-mark-neighbour").first).to_be_visible()
    page.get_by_role("button", name="Watch").click()
    expect(page.locator(".life-counter b")).not_to_have_text("0")
    page.get_by_role("button", name="Start again").click()
    tap(page, solution)
    expect(check(page)).to_contain_text("Right!")


def test_an_idea_can_be_tried_before_it_is_checked(new_page):
    page = new_page(phone=True)
    instance, solution, _ = practise(page, "life.outlive")
    assert_fits_the_screen(page)
    counter, rival = page.locator(".life-counter b"), instance["public"]["lifespan"]
    page.get_by_role("button", name="Rival").tap()
    expect(counter).to_have_text(str(rival))
    page.get_by_role("button", name="Back", exact=True).tap()
    tap(page, solution)
    page.get_by_role("button", name="Play", exact=True).tap()
    expect(counter).not_to_have_text("0")
    # A tap on the running colony goes back to the answer, and changes nothing.
    tap(page, solution[:1])
    expect(counter).to_be_hidden()
    expect(check(page)).to_contain_text(f"its rival only until {rival}")


def test_a_right_answer_plays_with_its_newborn_and_trail(new_page):
    page = new_page(phone=True, reduced_motion="reduce")
    instance, solution, _ = practise(page, "life.next-generation")
    page.get_by_role("button", name="Rule").tap()
    expect(page.get_by_text("A live cell survives with so many: 2, 3.")).to_be_visible()
    page.keyboard.press("Escape")
    for name in solution:
        page.locator(f'.spot[data-spot="{name}"]').tap()
    expect(page.locator(".life-newborn, .life-trail")).to_have_count(0)
    expect(check(page)).to_contain_text("All the cells change at once")
    born = set(solution) - set(instance["private"]["world"])
    drawn = page.locator(".life-newborn").get_attribute("d")
    assert {f"{x},{y}" for x, y in re.findall(r"M(\d+) (\d+)", drawn)} == born
    expect(page.locator(".life-trail")).to_be_visible()


def test_cells_are_added_by_keyboard(page):
    instance, [(x, y)], _ = practise(page, "life.make-it-still")
    page.locator(".life-answer life-board").focus()
    corner = ["ArrowLeft", "ArrowUp"] * max(instance["public"]["size"])
    for key in [*corner, *["ArrowRight"] * x, *["ArrowDown"] * y, "Space"]:
        page.keyboard.press(key)
    expect(page.locator("life-board [aria-live]")).to_have_text(
        f"Row {y + 1}, column {x + 1}: alive."
    )
    expect(check(page)).to_contain_text("Right!")


def test_a_law_is_discovered_on_a_phone(new_page):
    page = new_page(phone=True)
    _, solution, _ = practise(page, "life.discover-law")
    assert_fits_the_screen(page)
    page.get_by_role("button", name="Rule").tap()
    expect(page.get_by_text("A square has eight neighbours")).to_be_visible()
    page.keyboard.press("Escape")
    born, survives = (page.get_by_role("group", name=name) for name in ("Born", "Survives"))
    born.get_by_label(str(solution["birth"][0])).tap()
    check(page)
    expect(page.locator(".life-mark-wrong")).to_have_count(2)
    survives.get_by_label(str(solution["survival"][0])).tap()
    expect(check(page)).to_contain_text("Right!")


def test_an_infection_is_tried_and_the_border_is_traced_on_a_phone(new_page):
    page = new_page(phone=True, reduced_motion="reduce")
    instance, solution, _ = practise(page, "life.infection")
    assert_fits_the_screen(page)
    board, tally = set(map(tuple, instance["public"]["board"])), page.locator(".life-tally")
    tap(page, [min(board)])
    page.get_by_role("button", name="Play", exact=True).tap()
    expect(tally).to_have_text("Perimeter: 4")
    page.locator("[data-side=perimeter]").tap()
    # A tap traces whole straight stretches, and takes them back only if it adds nothing.
    for cell in sorted(board):
        drawn = page.locator(".life-axis").count()
        tap(page, [cell])
        if page.locator(".life-axis").count() < drawn:
            tap(page, [cell])
    expect(tally).to_have_text(f"Border traced: {len(border(board))}")
    page.get_by_label("At the start the perimeter is at most").fill("5")
    expect(check(page)).to_contain_text("can be longer than 5")
    if "start" in solution:
        page.locator("[data-side=start]").tap()
        tap(page, [min(board), *solution["start"]])
    else:
        page.get_by_label("at most").fill(str(solution["perimeter"]["most"]))
    expect(check(page)).to_contain_text("Right!")


def test_a_line_rule_is_guessed_and_continued_on_a_phone(new_page):
    page = new_page(phone=True)
    _, solution, _ = practise(page, "life.line-rule", level=3)
    assert_fits_the_screen(page)
    for triple in solution["live"][1:]:
        page.locator(f"[data-triple='{triple}']").tap()
    tap(page, solution["cells"])
    expect(check(page)).to_contain_text("disagree")
    page.locator(".life-line-table .life-faulty").press("Space")
    expect(check(page)).to_contain_text("Right!")
