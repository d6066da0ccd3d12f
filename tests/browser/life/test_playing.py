"""Patterns that the server plays, and embeds that play by themselves."""

import re

import pytest
from playwright.sync_api import expect

from puzzles.subjects.life.engine import formats
from tests.browser.life.test_lab import click, expect_readout, exported, on_screen
from tests.browser.life.test_stepper import in_browser
from tests.browser.steps import open_in_lab, share

pytestmark = [pytest.mark.browser, pytest.mark.slow]

FAR_APART = "bo$2bo$3o4000000000$4000000000b2o$4000000000b2o!"
SCRIPTED = """#C [[ AUTOSTART GPS 60 STEP 5 STOP 12 THEME 6 ]]
#C [[ ZOOM 8 X 10 Y -2 LABEL 1 1 8 "<b>A glider</b>" ]]
bo$2bo$3o!"""
SEEN = """(lab, count) => new Promise((done) => {
    const seen = [];
    lab.model.addEventListener("change", () => {
        if (seen.push(Number(lab.model.now.generation)) === count) done([...seen]);
    });
})"""

STAYS_PAINTED = """(lab) => new Promise((done) => {
    const { canvas } = lab.plane;
    const pixels = () => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    lab.addEventListener("life-drawn", () => done(pixels().data.some(Boolean)));
    lab.model.goTo(0n);
})"""


def generation(page):
    return int(page.inner_text("[data-generation]").replace(",", ""))


def test_the_server_plays_a_wide_pattern_through_a_lost_connection(new_page, proxy):
    page = new_page(base_url=proxy.url)
    open_in_lab(page, "life", text=FAR_APART)
    page.goto(f"{page.url.partition('?')[0]}?x=0&y=0&zoom=1")
    first = on_screen(page)
    expect(page.locator("[data-status]")).to_contain_text("Take the cells in view")
    page.locator("life-lab").get_by_label("Step size").select_option("4")
    click(page, "Step forward")
    expect(page.locator("[data-generation]")).to_have_text("4", timeout=90_000)
    assert on_screen(page) == {(x + 1, y + 1) for x, y in first}

    proxy.cut("window")
    click(page, "Play")
    expect(page.get_by_role("alert")).to_contain_text("Trying again")
    proxy.restore()
    page.locator("life-lab").evaluate(SEEN, 3)
    expect(page.get_by_role("alert")).to_have_count(0)
    click(page, "Pause")
    expect(page).to_have_url(re.compile(rf"gen={generation(page)}\b"))
    before = generation(page) - 4
    click(page, "Step back")
    expect_readout(page, before, 9)
    assert on_screen(page) == {(x + before // 4, y + before // 4) for x, y in first}
    saved = formats.read(exported(page, "Macrocell").read_text())
    assert (saved.remarks.generation, saved.box.x) == (before, before // 4)
    assert page.locator("life-lab").evaluate(STAYS_PAINTED)


def test_an_embed_obeys_its_script_and_its_address(page, new_page):
    open_in_lab(page, "life", text=SCRIPTED)
    expect_readout(page, 0, 5)
    assert "STOP 12 THEME 6 ]]" in exported(page, "RLE").read_text()
    page.keyboard.press("Escape")
    link = share(page)
    page.get_by_text("Embed it in another site").click()
    page.get_by_label("Hide the tools").check()
    page.get_by_label("Start again at generation").fill("10")
    address = re.search('src="([^"]+)"', page.get_by_label("The code to paste").input_value())[1]

    reader = new_page()
    reader.goto(f"{link}embed/")
    expect_readout(reader, 12, 5)
    expect(reader.get_by_role("button", name="Play")).to_be_visible()
    expect(reader.locator("[data-labels]")).to_have_text("<b>A glider</b>")
    view = "({camera}) => [camera.zoom, ...Object.values(camera.cellAt(0, 0)).map(Number)]"
    assert reader.locator("life-plane").evaluate(view) == [3, 11, -1]
    click(reader, "Zoom out")
    click(reader, "Reset")
    assert reader.locator("life-plane").evaluate(view) == [3, 11, -1]

    reader.goto(address.replace("&amp;", "&"))
    expect(reader.get_by_role("button")).to_have_count(1)
    expect(reader.get_by_role("button", name="Pause")).to_be_visible()
    assert set(reader.locator("life-lab").evaluate(SEEN, 6)) <= set(range(10))

    reader.emulate_media(reduced_motion="reduce")
    reader.goto(f"{link}embed/?autoplay=1")
    on_screen(reader)
    expect_readout(reader, 0, 5)


def test_scripts_are_read_as_lifeviewer_means_them(page):
    scripts = {
        "X 3 [[ Z -4 Y 1/2\nLOOP 30 ]] GPS 9": {"scale": 0.25, "y": 0.5, "loop": 30},
        "[[ AUTOSTART STOP 5 ]] [[ AUTOSTART OFF STOP OFF ]]": {"autostart": False},
        "[[ X 1 LINEAR X T 100 X 50 ZOOM 2 LOOP 200 ]]": {"x": 1, "loop": 200},
        '[[ LOOP -1 STOP 2.5 GPS fast ZOOM 0 LABEL 1 2 "no zoom" "X 5" STEP ]]': {},
        "[[Glider]] X 4, and [[ GPS 5": {"gps": 5},
        r'[[ LABELSIZE 30 LABELT 2 9 0 LABEL 1 2 -2 FIXED "a ]] \"b\"\nc" ]]': {
            "labels": [
                {"x": 1, "y": 2, "scale": 0.5, "size": 30, "first": 2, "last": 9}
                | {"text": 'a ]] "b"\nc'}
            ]
        },
    }
    run = "return given.map((await from('script')).readScript);"
    assert in_browser(page, run, [*scripts]) == [{"labels": []} | each for each in scripts.values()]
