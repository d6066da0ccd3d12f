"""What is learnt in one lab holds in the others."""

import html
import re

import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# A link to step 2 of something, and the name of that step in an address.
LINKS = {
    "maze": ("/p/maze-chevening/1/?tool=tremaux&step=2", "step"),
    "life": ("/p/life-gosper-gun/1/?gen=2", "gen"),
    "chess": ("/p/chess-fools-mate/1/?ply=2", "ply"),
}
SAVE_ENDING = """
from puzzles.services import reading, saving
owner = User.objects.create_user("embedder")
upload = reading.Upload.of("chess", "8/1p3k2/8/6p1/6P1/8/1P3K2/8 w", {}, owner)
print(saving.create(owner, upload, visibility="unlisted").get_absolute_url())
"""


def scrubber(page):
    return page.locator(".lab-stage ui-controls input")


def board(page):
    return page.locator(".lab-stage [tabindex='0']").first


@pytest.mark.parametrize("kind", LINKS)
def test_the_same_keys_step_and_the_link_follows_into_an_embed(page, kind):
    address, name = LINKS[kind]
    page.goto(address)
    expect(scrubber(page)).to_have_value("2")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    for key, position in [("Comma", "1"), ("Comma", "0"), ("Period", "1")]:
        page.keyboard.press(key)
        expect(scrubber(page)).to_have_value(position)
    page.keyboard.press("Control+s")
    expect(page.locator("#save")).to_be_visible()
    page.keyboard.press("Escape")
    expect(board(page)).to_be_focused()

    page.get_by_role("button", name="Share").click()
    expect(page.get_by_label("Permalink")).to_have_value(re.compile(rf"[?&]{name}=1\b"))
    assert f"{name}%3D1" in page.locator(".qr").get_attribute("src")
    code = page.get_by_label("The code to paste").input_value()
    page.goto(html.unescape(re.search(r'src="(.+?)"', code)[1]))
    expect(scrubber(page)).to_have_value("1")
    page.get_by_role("button", name="Step forward").click()
    onward = page.get_by_role("link", name="Open in the lab")
    expect(onward).to_have_attribute("href", re.compile(rf"/1/\?(.*&)?{name}=2\b"))


@pytest.mark.parametrize("kind", LINKS)
def test_play_is_on_a_phones_first_screen(new_page, kind):
    page = new_page(phone=True)
    page.goto(LINKS[kind][0])
    expect(scrubber(page)).to_have_value("2")
    play = page.locator(".lab-stage [data-does=play]").bounding_box()
    assert play["y"] + play["height"] / 2 < page.viewport_size["height"]


def test_an_embed_that_needs_a_job_offers_the_lab_at_that_view(page, site):
    # No other test asks about it, so the site has no result to show.
    saved = site.python(SAVE_ENDING)
    page.goto(f"{saved}embed/?tool=outcomes")
    expect(page.get_by_text("An embedded figure cannot work this out")).to_be_visible()
    onward = page.get_by_role("link", name="Open in the lab")
    expect(onward).to_have_attribute("href", re.compile(rf"{saved}\?.*tool=outcomes"))


def test_on_a_phone_from_the_menu_to_a_link(new_page):
    page = new_page(phone=True)
    page.goto("/my/")
    page.get_by_role("button", name="Menu").tap()
    page.locator("#site-nav").get_by_role("link", name="Maze lab").tap()
    page.wait_for_function(
        "() => customElements.get('lab-shell') && customElements.get('maze-lab')"
    )
    page.get_by_role("button", name="Share", exact=True).tap()
    page.get_by_role("button", name="Save and share by link").tap()
    expect(page.get_by_label("Permalink")).to_be_visible()
    page.wait_for_url(page.get_by_label("Permalink").input_value())


def test_one_drawer_is_open_at_a_time_and_gives_the_keyboard_back(page):
    page.goto("/p/life-gosper-gun/")
    expect(page.locator(".lab-drawer[data-open]")).to_have_id("about")
    button = page.locator("[data-drawer=ask]")
    button.press("Enter")
    expect(page.locator(".lab-drawer:visible")).to_have_id("ask")
    expect(page.locator("#ask")).to_be_focused()
    expect(button).to_have_attribute("aria-expanded", "true")
    page.keyboard.press("Escape")
    expect(page.locator(".lab-drawer:visible")).to_have_count(0)
    expect(button).to_be_focused()
    page.goto("/p/life-gosper-gun/?ask=life.fate")
    expect(page.locator(".lab-drawer[data-open]")).to_have_id("ask")
