"""One real path through each subject: sign up, bring a puzzle, compute, and share the result."""

import pytest
from playwright.sync_api import expect

from puzzles.analyses.examples import get_example
from tests.browser.steps import ask, open_in_lab, save, share, sign_up
from tests.oracles import golly_file

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def check_result(new_page, answer, words):
    """The result is drawn beside its explanation, for its owner and for a stranger."""
    expect(answer.locator(".sentence")).to_contain_text(words)
    stranger, owner = new_page(), answer.page.context.new_page()
    owner.goto(answer.get_by_role("link", name="Link to this result").get_attribute("href"))
    stranger.goto(share(owner))
    expect(stranger.get_by_role("link", name="Sign in")).to_be_visible()
    expect(stranger.locator(".sentence")).to_contain_text(words)
    stranger.wait_for_function("() => !document.querySelector(':not(:defined)')")
    picture = stranger.locator(".result :is(.picture svg, canvas)").locator("visible=true").first
    expect(picture).to_be_visible()
    drawn, explained = picture.bounding_box(), stranger.locator(".explanation").bounding_box()
    assert drawn["x"] + drawn["width"] <= explained["x"]
    stranger.locator(".answer-head").get_by_role("link", name="Open in the lab").click()
    expect(stranger.locator("h1")).to_have_text("My first")
    return stranger


@pytest.mark.oracle
def test_a_turing_machine_after_a_million_generations(page, new_page):
    sign_up(page)
    machine = golly_file("Patterns/Life/Signal-Circuitry/Turing-Machine-3-state.rle")
    open_in_lab(page, "life", file=machine)
    save(page, "My first")
    check_result(new_page, ask(page, "life.evolve", generations="1,048,576"), "36,550")


def test_the_thousandth_power_of_a_maze(page, new_page):
    sign_up(page)
    open_in_lab(page, "maze", text=get_example("maze/braided-40").source.decode())
    save(page, "My first")
    answer = ask(page, "maze.walks", power=1000)
    check_result(new_page, answer, "248400946…985603509")
    whole = page.request.get(
        answer.get_by_role("link", name="The whole number").first.get_attribute("href")
    )
    assert len(whole.text().strip()) == 348


def test_the_kings_paths(page, new_page):
    sign_up(page)
    open_in_lab(page, "chess", text="8/8/8/8/8/8/8/4K3 w - - 0 1")
    save(page, "My first")
    check_result(new_page, ask(page, "chess.paths", start="e1", end="d8"), "357")


def test_bad_input_stays_in_the_form_beside_its_cause(page):
    page.goto("/lab/life/")
    page.get_by_role("button", name="Open", exact=True).click()
    page.get_by_label("Paste or type it").fill("x = 3, y = 1\n3o%!")
    page.get_by_role("button", name="Open it").click()
    expect(page.locator("#open").get_by_role("alert")).to_contain_text("Line 2")
    expect(page.get_by_label("Paste or type it")).to_have_value("x = 3, y = 1\n3o%!")


def test_a_long_job_shows_progress_and_can_be_cancelled(page):
    page.goto("/lab/life/?source=x%3D2%2Cy%3D3%2Crule%3DB2/S%0A2o$bo$o!&ask=life.evolve")
    page.locator("[name=param-generations]").fill("10^12")
    page.get_by_role("button", name="Compute").click()
    expect(page.locator("#answer")).to_contain_text("Working on it")
    page.wait_for_function("() => history.state?.polled")
    page.reload()
    page.locator("#answer").get_by_role("button", name="Cancel").click()
    expect(page.locator("#answer")).to_contain_text("The job was cancelled.")


def test_the_site_follows_the_browsers_language_and_has_a_switch(new_page):
    page = new_page(locale="ru-RU")
    page.goto("/")
    page.locator("#site-nav").get_by_role("link", name="Лабиринты").click()
    page.wait_for_url("**/ru/mazes/")
    page.get_by_role("button", name="English").click()
    page.wait_for_url("**/en/mazes/")
    page.goto("/gallery/")
    expect(page.locator("h1")).to_have_text("Gallery")
