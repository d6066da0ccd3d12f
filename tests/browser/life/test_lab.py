"""The Life lab, as people use it."""

import io
import re
from pathlib import Path

import pytest
from PIL import Image
from playwright.sync_api import expect

from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.reference import next_generation
from tests.browser.conftest import open_drawer
from tests.browser.steps import ask, open_in_lab, save, sign_up

pytestmark = [pytest.mark.browser, pytest.mark.slow]

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
MINT, NEWBORN = (0x2F, 0xE0, 0xAE), (0xD4, 0xFF, 0x70)
ON_SCREEN = """(plane) => {
    const { width, states, shift } = plane.raster;
    const placeOf = (state, at) => state ? [[at % width, Math.floor(at / width)]] : [];
    return shift ? null : [...states].flatMap(placeOf);
}"""
SPARK = "@RULE Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n"


def open_lab(page, query=""):
    page.goto(f"/lab/life/?{query}")
    expect(page.locator("[data-population]")).not_to_be_empty()
    return page.locator("life-lab canvas")


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def expect_readout(page, generation, cells):
    expect(page.locator("[data-generation]")).to_have_text(f"{generation:,}")
    expect(page.locator("[data-population]")).to_have_text(f"{cells:,}")


def shape(cells):
    left, top = (min(side) for side in zip(*cells, strict=True))
    return {(x - left, y - top) for x, y in cells}


def drawn(page):
    """The pattern that the lab would save."""
    return formats.read(page.locator("life-lab").evaluate("(lab) => lab.source"))


def on_screen(page, plane="life-lab life-plane"):
    page.wait_for_selector(f"{plane} canvas")
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.locator(plane)).to_have_attribute("aria-busy", "false")
    return {tuple(cell) for cell in page.locator(plane).evaluate(ON_SCREEN)}


def has_a_glider(cells):
    for x, y in cells:
        near = later = {(a, b) for a, b in cells if max(abs(a - x), abs(b - y)) <= 3}
        for _ in range(4):
            later = next_generation(later)
        if len(near) == 5 and later == {(a + 1, b + 1) for a, b in near}:
            return True
    return False


def go_to(page, generation, button="Go"):
    open_drawer(page, "more")
    page.get_by_label("Go to generation").fill(generation)
    click(page, button)


def exported(page, name):
    click(page, "Export")
    with page.expect_download() as download:
        page.locator("#export").get_by_role("button", name=name, exact=True).click()
    return Path(download.value.path())


def test_draw_a_glider_by_keyboard_save_it_and_jump_the_gun_to_a_trillion(page, new_page):
    sign_up(page)
    canvas = open_lab(page)
    click(page, "Clear")
    canvas.focus()
    press(page, "Space ArrowRight ArrowDown Insert ArrowDown Space ArrowLeft Space ArrowLeft Space")
    press(page, "ArrowLeft Insert Delete")
    expect_readout(page, 0, 5)
    save(page, "My glider")
    expect_readout(page, 0, 5)
    assert shape(formats.read(exported(page, "RLE").read_text()).cells()) == GLIDER

    open_lab(page, "example=gosper-gun")
    go_to(page, "10^12")
    # The gun repeats every 30 generations, with one more glider.
    gun = set(
        formats.read(page.request.get(f"{page.url.partition('?')[0]}original/").text()).cells()
    )
    for _ in range(100):
        gun = next_generation(gun)
    population = len(gun) + 5 * (10**12 - 100) // 30
    expect_readout(page, 10**12, population)
    expect(page.locator("life-lab [data-status]")).to_contain_text("across one pixel")
    click(page, "Zoom in on the nearest cells")
    expect(page).to_have_url(re.compile(r"gen=1000000000000&x=\d{12}&y=\d{12}&zoom=4"))
    seen = on_screen(page)
    assert has_a_glider(seen)

    address, query = page.url.split("?")
    for link in (page.url, f"{address}embed/?{query}"):
        stranger = new_page()
        stranger.goto(link)
        expect_readout(stranger, 10**12, population)
        assert has_a_glider(on_screen(stranger))

    go_to(page, "30", "Go on")
    expect_readout(page, 10**12 + 30, population + 5)
    on_screen(page)
    click(page, "Take the cells in view")
    click(page, "Step forward")
    expect(page.locator("[data-generation]")).to_have_text("1")
    assert drawn(page).box.x > 10**11


def colours_shown(page):
    on_screen(page)
    picture = Image.open(io.BytesIO(page.locator("life-lab canvas").screenshot())).convert("RGB")
    return {colour for _count, colour in picture.getcolors(2**24)}


def test_a_phone_opens_on_a_running_gun_with_five_tools(new_page):
    page = new_page(phone=True)
    canvas = open_lab(page)
    expect(page.locator("[data-generation]")).to_have_text(re.compile(r"\d\d\d"))
    expect(page.locator(".lab-tools button:visible")).to_have_text(
        ["Draw", "Move", "Patterns", "Ask", "More"]
    )
    expect(page.locator(".lab-tools")).to_be_in_viewport(ratio=1)
    assert canvas.bounding_box()["height"] > 320


def test_the_gun_waits_for_reduced_motion_and_its_trail_can_be_turned_off(new_page):
    page = new_page(reduced_motion="reduce")
    open_lab(page)
    expect_readout(page, 90, 36 + 3 * 5)
    assert {MINT, NEWBORN} <= colours_shown(page)
    open_drawer(page, "more")
    page.get_by_label("Show the newborn and the trail").uncheck()
    page.reload()
    expect_readout(page, 90, 36 + 3 * 5)
    assert {MINT, NEWBORN} & colours_shown(page) == {MINT}
    page.emulate_media(media="print")
    assert MINT not in colours_shown(page)


def test_a_result_page_pans_and_zooms_and_leads_back_to_the_lab(page):
    open_lab(page, "example=gosper-gun")
    ask(page, "life.evolve", generations="10^21").get_by_role("link", name="Link to this").click()
    page.wait_for_url("**/r/**")
    page.locator("life-viewer canvas").dblclick()
    expect(page).to_have_url(re.compile(r"x=\d{21}&y=\d{21}&zoom=4"))
    page.reload()
    assert has_a_glider(on_screen(page, "life-viewer life-plane"))
    page.get_by_role("link", name="Go on from here in the lab").click()
    expect(page.locator("[data-generation]")).to_have_text(f"{10**21:,}")


@pytest.mark.parametrize(("generation", "cells"), [(100, 121), (10**6, 116)])
def test_a_question_is_asked_of_the_generation_on_the_board(page, generation, cells):
    open_lab(page, f"source=b2o$2o$bo!&gen={generation}")
    expect_readout(page, generation, cells)
    expect(ask(page, "life.evolve", generations=0)).to_contain_text(str(cells))


def test_select_turn_move_copy_paste_and_undo(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    canvas = open_lab(page, "source=3o$o!&x=0&y=0&zoom=4")
    canvas.focus()
    press(page, "Control+a r")
    assert shape(drawn(page).cells()) == {(0, 0), (1, 0), (1, 1), (1, 2)}
    press(page, "x Control+c Escape")
    copied = formats.read(page.evaluate("navigator.clipboard.readText()"))
    assert shape(copied.cells()) == {(0, 0), (1, 0), (0, 1), (0, 2)}

    # The copy lands on the original, which must come back when the copy is dragged away.
    press(page, "Control+v")
    box = canvas.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 160, y, steps=4)
    page.mouse.up()
    expect_readout(page, 0, 8)
    press(page, "Control+z Control+z")
    expect_readout(page, 0, 4)
    assert drawn(page) == copied

    page.evaluate("navigator.clipboard.writeText('xq4_153')")
    press(page, "Control+v")
    expect(page.locator("[data-selection]")).to_be_visible()
    press(page, "ArrowUp ArrowUp ArrowUp ArrowUp")
    expect_readout(page, 0, 9)


def test_play_step_back_and_export_what_is_shown(page):
    open_lab(page, "example=r-pentomino").focus()
    press(page, "] ] ] Enter")
    expect(page.locator("[data-generation]")).to_have_text(re.compile(r"\d\d"))
    press(page, "Escape")
    go_to(page, "1103")
    expect_readout(page, 1103, 116)
    assert formats.read(exported(page, "Macrocell").read_text()).population == 116
    go_to(page, "3")
    click(page, "Step back")
    expect_readout(page, 2, 7)
    assert Image.open(exported(page, "GIF")).n_frames == 60
    click(page, "Reset")
    expect_readout(page, 0, 5)


def test_a_phone_draws_stamps_and_selects_by_taps(new_page):
    page = new_page(phone=True)
    canvas = open_lab(page, "x=0&y=0&zoom=4")
    click(page, "Clear")

    def tap(x, y):
        box = canvas.bounding_box()
        canvas.tap(position={"x": box["width"] / 2 + 16 * x, "y": box["height"] / 2 + 16 * y})

    for x in (-5, -4, -3):
        tap(x, 3)
    click(page, "Patterns")
    click(page, "Block")
    tap(2, -2)
    click(page, "Done")
    assert set(drawn(page).cells()) == {
        (-5, 3),
        (-4, 3),
        (-3, 3),
        (1, -3),
        (2, -3),
        (1, -2),
        (2, -2),
    }
    expect(page.get_by_role("button", name="Draw")).to_have_attribute("aria-pressed", "true")
    click(page, "More")
    click(page, "Select")
    tap(-6, 2)
    tap(-4, 4)
    click(page, "Erase")
    expect_readout(page, 0, 5)
    click(page, "More")
    click(page, "Neighbours")
    tap(1, -2)
    expect(page.locator("[data-status]")).to_have_text(
        "This cell has 3 live neighbours. It survives."
    )


def test_a_rule_of_ones_own_is_saved_with_the_pattern(page):
    open_lab(page, "source=3o!&panel=rules")
    page.get_by_role("group", name="Born with").get_by_label("6").check()
    page.locator("[data-grid] select").select_option("T")
    assert drawn(page).rule.name == "B36/S23:T40,30"
    page.get_by_label("Or type any rule").fill("B0/S8/C3")
    click(page, "Use it")
    expect(page.locator("[data-rule-error]")).to_contain_text("B0")

    page.get_by_text("Sexes and species").click()
    page.get_by_label("How the colours get on").select_option("fight")
    page.get_by_role("application", name="A cell is born").focus()
    press(page, "Space")
    assert drawn(page).rule.name == "Colours2/B3x01245/S2x012+3x0123/none:T40,30"

    table = {"name": "Spark.rule", "mimeType": "text/plain", "buffer": SPARK.encode("utf-16")}
    page.get_by_label("Or load a Golly .rule file").set_input_files(table)
    expect(page.locator("[data-rule-name]")).to_have_text("Spark:T40,30")
    save(page, "Sparks")
    expect_readout(page, 0, 3)
    click(page, "Step forward")
    expect_readout(page, 1, 6)
    open_drawer(page, "more")
    click(page, "Make this the start")
    assert (drawn(page).rule.name, drawn(page).population) == ("Spark:T40,30", 6)


def test_a_pattern_too_large_for_the_browser_opens_as_a_view(page):
    open_in_lab(page, "life", text="2o$2o4000000000$4000000000b2o$4000000000b2o!")
    expect_readout(page, 0, 8)
    click(page, "Zoom in on the nearest cells")
    expect(page).to_have_url(re.compile("zoom=4"))
    assert len(on_screen(page)) == 4


def test_the_wrong_update_and_the_duel_take_the_readers_pattern(page):
    open_lab(page, "source=3o!&panel=compare")
    expect(page.locator("#compare .life-status")).to_contain_text(re.compile("differ: [1-9]"))
    press(page, "Escape")
    open_drawer(page, "more")
    click(page, "The duel")
    status = page.locator("life-duel .life-status")
    expect(status).to_have_text("Round 1 of 30. Blue 3, red 3. To move: blue.")
    page.get_by_label("Play against").select_option("computer")
    page.locator("life-duel life-board").focus()
    press(page, "Space")
    expect(status).to_contain_text("Round 2 of 30")
    click(page, "Take back")
    expect(status).to_contain_text("Round 1 of 30. Blue 3, red 3")
