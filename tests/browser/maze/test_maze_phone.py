import pytest
from playwright.sync_api import expect

from tests.browser.maze.boards import lab

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_long_count_of_steps_stays_on_one_line(new_page):
    page = new_page(phone=True, locale="ru")
    lab(page, "/lab/maze/?example=chevening&tool=tremaux&step=3")
    expect(page.locator("[data-dice]")).to_be_visible()
    count = page.locator("ui-controls output")
    expect(count).to_have_text("3")
    height = count.bounding_box()["height"]
    count.evaluate("count => count.textContent = '34258'")
    assert count.bounding_box()["height"] == height
