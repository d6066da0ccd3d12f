"""A teacher writes a sheet, and loses nothing."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.conftest import open_drawer
from tests.browser.steps import open_in_lab, sign_up
from tests.oracles import axe_source

pytestmark = [pytest.mark.browser, pytest.mark.slow]

AXE = """async () => (await axe.run({preload: false, iframes: false})).violations
  .map(({id, nodes}) => `${id}: ${nodes[0].html}`)"""
PASTE = """(field, bytes) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(bytes)], "a.png", { type: "image/png" }));
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""


def start(page):
    sign_up(page)
    page.goto("/sheets/")
    press(page, "New sheet")
    page.locator("sheets-editor:defined").wait_for()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def add(page, kind, words=""):
    page.locator(".editor-add").get_by_role("button", name=kind).click()
    page.keyboard.insert_text(words)


def saved(page):
    expect(page.locator(".editor-status")).to_have_text("Saved")


def expect_steps(page, *titles):
    expect(page.locator(".editor-head:has(.editor-handle) b")).to_have_text(list(titles))


def preview(page):
    return page.frame_locator(".editor-frames iframe:only-child:not([inert])")


def test_steps_are_written_tried_moved_and_brought_back(page):
    start(page)
    page.keyboard.insert_text("Odd nodes")
    add(page, "Text", "It is ")
    press(page, "Bold")
    page.keyboard.insert_text("odd")
    expect(preview(page).locator("strong")).to_have_text("odd")
    picture = io.BytesIO()
    Image.new("RGB", (30, 20), "red").save(picture, "PNG")
    page.locator(":focus").evaluate(PASTE, list(picture.getvalue()))
    expect(preview(page).locator("img")).to_have_js_property("naturalWidth", 30)
    expect(preview(page).locator("strong")).to_have_text("odd")
    page.get_by_label("The step's title").fill("Words")

    add(page, "Short answer", "How many?")
    expect(page.locator(".unfinished")).to_contain_text("Give the right answer.")
    page.get_by_label("Right answers").fill("4")
    page.get_by_label("Points").fill("3")
    saved(page)
    preview(page).get_by_role("textbox").fill("4")
    preview(page).get_by_role("button", name="Check").click()
    expect(preview(page).locator("exercises-player")).to_have_attribute("data-marked", "right")

    add(page, "Exercise")
    page.get_by_role("searchbox").fill("fewest str")
    page.locator(".editor-tiles button", has_text="fewest strokes").click()
    page.get_by_label("The step's title").fill("Draw")
    expect(page.locator(".editor-points")).to_have_text("4 points")
    expect(preview(page).locator("exercises-player[ready]")).to_contain_text("Draw")

    press(page, "Move the step up")
    expect_steps(page, "Words", "Draw", "How many?")
    page.locator(".open .editor-row").press("Alt+ArrowUp")
    expect_steps(page, "Draw", "Words", "How many?")
    page.locator(".editor-handle").last.drag_to(page.locator(".editor-row").first)
    expect_steps(page, "How many?", "Draw", "Words")
    press(page, "Duplicate the step")
    expect(page.locator(".editor-points")).to_have_text("7 points")
    for _ in range(2):
        press(page, "Delete the step")
    press(page, "Bring it back")
    saved(page)
    page.reload()
    expect_steps(page, "How many?", "Draw", "Words")

    press(page, "Markdown")
    source = page.get_by_role("textbox", name="Markdown")
    expect(source).to_have_value(re.compile(r"^# Odd nodes\n\n##\n\n```answer points=3\nHow many"))
    source.fill("## One\n\n```exercise maze.nothing\n```\n## Two")
    expect(page.locator(".editor-faults")).to_contain_text("Line 3There is no exercise")
    press(page, "Steps")
    expect_steps(page, "One", "Two")

    add(page, "Exercise")
    page.locator(".editor-tiles button").first.click()
    saved(page)
    page.evaluate(axe_source())
    assert page.evaluate(AXE) == []


def test_nothing_is_lost_offline_or_between_two_tabs(new_page, proxy):
    page = new_page(base_url=proxy.url, phone=True)
    start(page)
    add(page, "Text", "First")
    saved(page)
    proxy.lose_replies("/save/")
    add(page, "Poll", "Half a poll")
    expect(page.locator(".editor-trouble")).to_contain_text("kept in this browser")
    proxy.cut()
    add(page, "Text", "Typed offline")
    address, context = page.url, page.context
    page.close()

    proxy.restore()
    one, other = context.new_page(), context.new_page()
    for tab in (one, other):
        tab.goto(address)
        expect_steps(tab, "First", "Half a poll", "Typed offline")
        saved(tab)
    add(one, "Text", "In one")
    saved(one)
    add(other, "Text", "In the other")
    expect(other.locator(".editor-differences li")).to_have_text(["4. In the other", "4. In one"])
    press(other, "Keep this version")
    saved(other)
    add(one, "Text", "In one again")
    press(one, "Keep both")
    expect_steps(one, "First", "Half a poll", "Typed offline", "In the other")
    other.goto(one.locator(".editor-apart a").get_attribute("href"))
    expect_steps(other, "First", "Half a poll", "Typed offline", "In one", "In one again")

    other.locator(".editor-row").nth(1).tap()
    press(other, "As a pupil sees it")
    expect(preview(other).locator(".sheet-text")).to_have_text("First")


def test_the_labs_make_sheets(page):
    sign_up(page)
    open_in_lab(page, "chess", text='[White "Ann"]\n\n1. e4 {Bold} *\n\n[White "Bob"]\n\n1. d4 *')
    press(page, "Make a sheet, with a step for each")
    expect_steps(page, "Ann", "Bob")
    words = preview(page).frame_locator("iframe").locator(".chess-words")
    expect(words.get_by_text("Bold")).to_be_visible()

    page.goto("/p/life-glider/")
    open_drawer(page, "about")
    page.get_by_role("link", name="Add to a sheet").click()
    page.locator("a.card").click()
    page.get_by_role("button", name="Just show it").click()
    expect_steps(page, "Ann", "Bob", "Glider")
    saved(page)

    page.goto("/lab/maze/")
    open_drawer(page, "new")
    page.get_by_role("button", name="Make 12 like this").click()
    page.get_by_role("link", name="With the key").click()
    expect(page.locator(".solved .sheet-sample .question .picture")).to_have_count(12)
