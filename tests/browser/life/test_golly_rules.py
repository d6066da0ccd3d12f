"""Someone who brings Golly's other rules and files to the lab."""

import pytest
from playwright.sync_api import expect

from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.stepping import advance
from tests.browser.conftest import open_drawer
from tests.browser.life.test_lab import SPARK, click, drawn, expect_readout, open_lab, press
from tests.puzzles.subjects.life.engine.test_mcell_and_zip import zipped

pytestmark = [pytest.mark.browser, pytest.mark.slow]

DROP = """(files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files)
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def use_rule(page, name):
    page.get_by_label("Or type any rule").fill(name)
    click(page, "Use it")
    expect(page.locator("[data-rule-name]")).to_have_text(name)


def test_an_odd_generation_of_a_b0_rule_is_edited_on_its_live_background(page):
    canvas = open_lab(page, "source=3o$obo!")
    open_drawer(page, "rules")
    use_rule(page, "B026/S1")
    expect(page.locator("[data-status]")).to_contain_text("background is alive")
    odd = advance(formats.read("3o$obo!", "B026/S1"), 1)
    click(page, "Step forward")
    expect_readout(page, 1, odd.population)
    canvas.focus()
    press(page, "Space")
    edited = drawn(page)
    assert set(edited.cells().values()) == {2}
    assert len(edited.cells().keys() ^ odd.cells().keys()) == 1
    click(page, "Step forward")
    expect_readout(page, 1, advance(edited, 1).population)


def test_a_twisted_grid_stays_under_a_new_law_that_can_run_on_it(page):
    open_lab(page, "source=3o!")
    open_drawer(page, "rules")
    name, laws = page.locator("[data-rule-name]"), page.get_by_label("Well-known rules")
    page.locator("[data-grid] select").select_option("K")
    expect(name).to_have_text("B3/S23:K40*,30")
    laws.select_option("LifeSuper")
    expect(name).to_have_text("LifeSuper:K40*,30")
    assert drawn(page).rule.name == "LifeSuper:K40*,30"
    expect(page.get_by_label("State to draw")).to_contain_text("6 boundary")
    laws.select_option(label="Larger than Life: Bosco's rule")
    expect(page.locator("[data-rule-error]")).to_contain_text("not on K40*,30")


@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_pattern_dropped_with_its_rule_file_opens(page, is_zipped):
    files = {"Spark.rule": SPARK.encode(), "pair.rle": b"x = 2, y = 1, rule = Spark\n2A!"}
    files = {"pair.zip": zipped(files)} if is_zipped else files
    open_lab(page, "source=o!")
    page.wait_for_selector("lab-folder:defined", state="attached")
    page.evaluate(DROP, [[name, list(content)] for name, content in files.items()])
    expect(page.locator("h1")).to_have_text("pair")
    click(page, "Step forward")
    expect_readout(page, 1, 4)
