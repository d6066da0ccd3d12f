"""Round, hexagonal and silhouette mazes, and the largest that can be followed step by step."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.analyses import analyse
from tests.browser.maze.boards import lab, source_of

pytestmark = [pytest.mark.browser, pytest.mark.slow]

POINTS = """async (board, names) => {
    const { placeNamed } = await importStatic("maze/model.js");
    return names.map((name) => board.picture.pointOf(placeNamed(board.picture.maze, name)));
}"""


def route_on(board):
    return board.element.evaluate(POINTS, analyse("maze.solve", source_of(board.page))["routes"][0])


def test_hexagons_are_walked_by_keys_and_a_link_keeps_the_walk(page):
    source = '{"maze":1,"cells":"hexagonal","rows":["160","000"],"goal":"1,1"}'
    board = lab(page, f"/lab/maze/?source={source}")
    board.press("ArrowRight", "ArrowDown")  # two ways lead down, so it only points
    board.says("1 step")
    board.press("ArrowDown", "ArrowDown", "KeyZ")
    board.says("2 steps")
    board.press("KeyE", "KeyC")
    board.says("reached the goal in 4 steps")
    page.wait_for_url(re.compile(r"walk=0-\w{4}$"))  # the address follows a moment later
    lab(page, page.url).says("reached the goal in 4 steps")


def test_a_drawn_outline_becomes_a_maze_that_a_finger_can_walk(new_page):
    page = new_page(phone=True)
    board = lab(page, touch=True)
    board.click("New")
    board.click("Word or picture")
    page.locator("[data-shape]").select_option("picture")
    page.get_by_label("Cells along its longer side").fill("8")
    pad = page.locator(".maze-pad canvas")
    pad.hover(position={"x": 30, "y": 30})
    page.mouse.down()
    for x, y in ((160, 30), (30, 150), (30, 30)):
        pad.hover(position={"x": x, "y": y})
    page.mouse.up()
    page.get_by_role("button", name="Make it", exact=True).first.click()
    expect(page.locator("#new [role=status]").first).to_contain_text("This is number")
    assert board.maze["tiling"] == "square"
    board.click("Walk")
    board.tap(*route_on(board)[1:])
    board.says("reached the goal")


def test_a_walker_is_followed_to_the_goal_of_two_hundred_cells_a_side(page):
    board = lab(page)
    board.click("New")
    page.get_by_text("Make a maze", exact=True).click()
    for name in ("Rows", "Columns"):
        page.locator("#new").get_by_label(name).fill("200")
    page.get_by_role("button", name="Make it", exact=True).first.click()
    expect(page.locator(".maze-overview")).to_be_attached()
    board.click("Study")
    board.click("Right hand")
    board.says("On its way")
    page.locator("ui-controls input").press("End")
    board.says("It reaches the goal")
    corner = "canvas => [...canvas.getContext('2d').getImageData(199, 199, 1, 1).data]"
    assert page.locator(".maze-overview canvas").first.evaluate(corner) == [0xF2, 0xC2, 0x30, 255]
