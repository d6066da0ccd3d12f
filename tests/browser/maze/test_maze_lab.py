import json
import re
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from playwright.sync_api import expect

from puzzles.analyses.examples import examples_of, get_example
from puzzles.subjects.maze.engine import formats
from puzzles.subjects.maze.engine.editor import for_editor
from puzzles.subjects.maze.engine.model import Grid, Rules, thin_plan
from puzzles.subjects.maze.engine.routes import shortest_routes
from puzzles.subjects.maze.subject import SUBJECT
from tests.browser.maze.boards import blank, cell, lab, source_of
from tests.browser.steps import open_in_lab

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_the_lab_opens_on_a_maze_to_walk_and_then_offers_another(new_page):
    page = new_page(phone=True, locale="ru")
    board = lab(page, touch=True)
    for part in ("maze-board", ".readout", "[data-show]", "[value=fog]", "[data-drawer=ask]"):
        expect(board.root.locator(part).first).to_be_in_viewport(ratio=0.99)
    maze = formats.parse(SUBJECT.blank)
    for place in shortest_routes(maze).routes[0].places[1:]:
        board.tap(cell(*maze.row_and_column(place)))
    board.says("Короче не бывает")
    board.click("Ещё!")
    board.says("Найдите дорогу")
    another = formats.parse(source_of(page))
    assert another.plan.shape == maze.plan.shape
    assert (another.plan != maze.plan).any()


def test_the_arrow_keys_walk_at_once_and_a_win_is_celebrated(page):
    board = lab(page, "/lab/maze/?source=S.G")
    page.keyboard.press("ArrowRight")
    board.says("1 step.")
    page.evaluate("Element.prototype.remove = () => {}")  # or the stars would soon be gone
    page.keyboard.press("ArrowRight")
    board.says("You have reached the goal in 2 steps.")
    expect(board.element.locator("svg > path")).not_to_have_count(0)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_chosen_tool_plays_unless_motion_is_reduced(new_page, motion):
    page = new_page(reduced_motion=motion)
    board = lab(page, "/lab/maze/?example=chevening&tool=shortest")
    board.click("Ore's method")
    expect(page).to_have_url(re.compile("tool=ore"))
    assert page.locator("ui-controls").evaluate("bar => bar.playing") == (motion != "reduce")


def test_walls_are_drawn_by_mouse_and_keyboard_and_undone(page):
    board = blank(page, "grid")
    board.drag(cell(0.5, -0.5), cell(0.5, 3.5))
    board.tap(cell(0.5, 1))
    board.press("ArrowDown", "ArrowRight", "Space")

    def inner_walls():
        plan = formats.parse(source_of(page)).plan
        walls = zip(*(~plan[1:-1, 1:-1]).nonzero(), strict=True)
        return {(row / 2, column / 2) for row, column in walls if (row + column) % 2}

    assert inner_walls() == {(0.5, 0), (0.5, 2), (0.5, 3), (1, 1.5)}
    board.press("Control+KeyZ", "Control+KeyZ")
    assert inner_walls() == {(0.5, 0), (0.5, 1), (0.5, 2), (0.5, 3)}
    board.click("Study")
    board.says("16 steps")


def test_a_network_gets_every_kind_of_branch_and_rule_by_touch(new_page):
    page = new_page(phone=True)
    board = blank(page, "network", touch=True)
    board.tap("A", (300, 0), "C", "B", "B", "B")
    for pen, target in {"One-way": "AC", "Bridge": "AC", "Split": "CB"}.items():
        board.click(pen)
        board.tap(board.between(*target))
    board.click("Checkpoint")
    board.tap("D")
    board.click("Shift")
    board.tap("D", (200, 100))
    board.click("Nodes and branches")
    board.tap("C", "D")
    drawn = json.loads(source_of(page))
    assert [b["from"] + b["to"] for b in drawn["branches"]] == ["AC", "CD", "DB", "BB", "CD"]
    assert drawn["branches"][0] == {"from": "A", "to": "C", "one_way": True, "bridge": True}
    assert drawn["nodes"][-1] == {"id": "D", "x": 2, "y": 1}
    assert drawn["rules"]["checkpoints"] == ["D"]
    board.click("Erase")
    board.tap("C")
    assert len(formats.parse(source_of(page)).branches) == 2


def test_a_network_is_drawn_and_walked_with_the_keyboard_alone(page):
    board = blank(page, "network")
    board.press("Space", *["Shift+ArrowRight"] * 6, "Space", "Space", "ArrowDown", "Space")
    board.click("Walk")
    board.press("ArrowRight", "Space", "ArrowDown", "Space")
    board.says("You have reached the goal in 2 moves.")


def test_moving_the_goal_keeps_the_file_and_changes_the_answer(page):
    board = lab(page, "/lab/maze/?example=moat")
    board.click("Draw")
    board.click("Goal")
    board.tap(cell(0, 0))
    assert source_of(page) is None
    board.click("Study")
    board.click("Islands and the hand")
    board.says("so the hand finds it")


def test_a_link_and_an_embed_carry_the_walker_and_its_step(new_page):
    page = new_page(reduced_motion="reduce")
    board = lab(page, "/lab/maze/?example=chevening&tool=right-hand&step=3")
    board.click("Ore's method")
    board.says("Round 4")
    board.click("Step forward")
    expect(page).to_have_url(re.compile(r"tool=ore&step=48"))
    picture = board.element.locator("svg > g").first.inner_html()
    embed = lab(page, page.url.replace("?", "embed/?"))
    embed.says("Round 5")
    assert embed.element.locator("svg > g").first.inner_html() == picture


def test_a_node_touched_in_the_maze_lights_in_the_network_and_the_matrix(page):
    board = lab(page, "/lab/maze/?example=duck-pond&tool=matrix&step=2")
    expect(page.locator("maze-board[tabindex]")).to_have_count(2)
    board.tap(cell(1, 2))
    expect(page.locator(".maze-entry .readout")).to_contain_text("From 2 to 2 there are 3 walks")
    expect(page.locator("td[data-term='row column']")).to_have_text("3")
    network = page.locator("maze-board").nth(1)
    expect(network.locator("[data-term=node] rect[stroke-width='5']")).to_have_count(1)


def test_a_big_maze_is_made_solved_and_zoomed(page):
    board = lab(page)
    board.click("New")
    page.get_by_text("Make a maze", exact=True).click()
    form = page.locator("[data-maze-generate='maze.generate']")
    for label, value in {"Rows": "201", "Columns": "201", "The maze's number": "5"}.items():
        form.get_by_label(label).fill(value)
    form.get_by_role("button", name="Make it").click()
    expect(form).to_contain_text("This is number 5.")
    board.click("Study")
    board.says("by 1 shortest route")
    whole = board.element.evaluate("board => board.view.height")
    board.press("Equal")
    expect(page).to_have_url(re.compile("box="))
    assert board.element.evaluate("board => board.view.height") == pytest.approx(whole / 2)


def test_the_site_reads_back_whatever_the_editors_write(page):
    chance = np.random.default_rng(1)
    mazes = [example.open() for example in examples_of("maze").values()]
    for rows, columns, openness in product((1, 2, 5), (2, 6, 61), (0.1, 0.6, 1)):
        ends = {"entrances": (0,), "goals": (1, rows * columns - 1)[: 1 + (rows > 1)]}
        thick, thin = chance.random((rows, columns)) < openness, thin_plan(rows, columns)
        thick.flat[[0, 1, -1]] = True
        thin[::2, 1::2] = chance.random((rows + 1, columns)) < openness
        thin[1::2, ::2] = chance.random((rows, columns + 1)) < openness
        mazes += Grid(thick, **ends), Grid(thin, thin=True, **ends)
    plain = get_example("maze/envelope").open()
    for rules in (Rules(None, "red"), Rules("change", "green"), Rules(("red", "blue"))):
        mazes.append(replace(plain, rules=rules))
    sent = [for_editor(maze) for maze in mazes]
    page.goto("/lab/maze/")
    written = page.evaluate(
        """async (mazes) => {
            const { load, toSource } = await importStatic("maze/model.js");
            return mazes.map((maze) => toSource(load(maze)));
        }""",
        sent,
    )
    for maze, source in zip(sent, written, strict=True):
        assert for_editor(formats.parse(source)) == maze, source


def test_a_network_too_large_for_the_board_keeps_its_picture(page, tmp_path):
    rows = (f"n{number},n{number // 2}" for number in range(1, 2100))
    (tmp_path / "tree.csv").write_text("\n".join(["from,to", *rows]))
    open_in_lab(page, "maze", file=tmp_path / "tree.csv")
    expect(page.locator("maze-lab .readout")).to_contain_text("too large to edit")
    expect(page.locator("maze-lab svg image")).to_be_visible()
