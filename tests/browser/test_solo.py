import pytest
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_visitor_starts_a_lesson_on_a_phone_and_comes_back_to_it(new_page):
    page = new_page(phone=True)
    page.goto("/lessons/three-laws/")
    page.get_by_role("link", name="Start").click()
    expect(page.locator("life-board").first).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Go on").click()
    page.get_by_role("button", name="A column of three").click()
    page.locator("exercises-player[data-marked=received]").wait_for()
    page.get_by_role("link", name="Close").click()
    page.get_by_role("link", name="Continue").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("All at once")
    expect(page.locator(".segments [data-status=solved]")).to_have_count(2)

    page.get_by_role("link", name="Next step").click()
    page.locator("exercises-player[ready]").wait_for()
    expect(page.get_by_role("button", name="Check")).to_be_in_viewport(ratio=1)


def test_a_solution_can_be_checked_on_a_board_that_sends_its_own_moves(new_page):
    page = new_page(phone=True)
    page.goto("/practice/chess.mate/?n=1")
    page.locator("exercises-player[ready]").wait_for()
    check = page.get_by_role("button", name="Check", exact=True)
    expect(check).to_be_hidden()
    page.get_by_role("button", name="Show me a solution").click()
    check.click()
    expect(page.locator("exercises-player")).to_have_attribute("data-marked", "right")
