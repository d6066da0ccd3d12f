"""What nearly everybody does, in the browsers other than Chromium."""

import json
import uuid
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import Keys

from tests.browser.chess.boards import CENTRE
from tests.browser.maze.boards import ON_SCREEN, cell
from tests.browser.test_outbox import MAKE_CLASSES

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SIGNED_IN = """
from django.test import Client
client = Client()
client.force_login(User.objects.create_user(%r))
print(client.session.session_key)
"""


def source(window):
    return window.run("return document.querySelector('.lab-stage > *').source")


def save_share_and_open(window, view):
    """A stranger who follows the link gets the same puzzle, in the same view."""
    window.click("button", "Save")
    window.find("#save [name=title]").send_keys(Keys.END, " of mine")
    with window.next_page():
        window.click("#save button.primary")
    window.find(".messages", "Saved.")
    saved = source(window)
    window.click(".lab-head button", "Share")
    with window.next_page():
        window.click("#share button[name=share]")
    link = window.find("#share-link").get_property("value")
    assert view in urlsplit(link).query
    window.driver.delete_all_cookies()
    window.go(link)
    window.find("h1", "of mine")
    assert source(window) == saved


def test_life_is_drawn_run_and_shared(window):
    window.go("/lab/life/?source=o!")
    x, y = window.middle_of("life-lab canvas")
    before = source(window)
    window.point((x - 90, y + 90), (x, y + 90), (x + 90, y + 90))
    window.wait(lambda: source(window) != before, "the new cells")
    window.click(".lab-body button", "Step forward")
    window.find("[data-generation]", "1")
    save_share_and_open(window, "gen=1")
    window.find("[data-generation]", "1")


def test_a_maze_is_drawn_solved_and_shared(window):
    window.go("/lab/maze/?source=S..%0A...%0A..G")
    window.click(".lab-body button", "Draw")
    board, before = window.find("maze-board[tabindex]"), source(window)
    window.point(window.run(f"return ({ON_SCREEN})(...arguments)", board, cell(1, 1)))
    window.wait(lambda: source(window) != before, "the new wall")
    window.click(".lab-body button", "Study")
    window.find(".readout", "4 steps")
    save_share_and_open(window, "tool=")
    window.find(".readout", "4 steps")


def test_chess_is_played_and_shared(window):
    window.go("/lab/chess/?moves=e2e4")
    board = window.find("chess-board")
    window.point(*(window.run(f"return ({CENTRE})(...arguments)", board, s) for s in ("g8", "f6")))
    window.find("[data-square=f6][data-piece=n]")
    save_share_and_open(window, "=")
    window.find("[data-square=f6][data-piece=n]")


def test_menus_close_and_the_theme_is_the_devices(window):
    window.go("/lab/maze/")
    assert not window.all(".panel:not(#lab-menu), .lab-drawer:not([data-open])")
    for close in (
        lambda: window.type(Keys.ESCAPE),
        lambda: window.point((5, 300)),
        lambda: window.click("#save button", "Close"),
    ):
        window.click("button", "Save")
        window.find("#save")
        close()
        window.wait_until_gone("#save")
    if window.all("button", "Other actions"):
        window.click("button", "Menu")
        window.find("#site-nav a", "Gallery")
        window.photograph("menu")
        window.click("button", "Menu")
        window.wait_until_gone("#site-nav")
        window.click("button", "Other actions")
    window.click("#lab-menu button", "Export")
    window.find("#export")
    assert not window.all("#lab-menu header")
    is_dark = window.run("return matchMedia('(prefers-color-scheme: dark)').matches")
    paper = window.run("return getComputedStyle(document.body).backgroundColor")
    assert paper == ("rgb(21, 26, 46)" if is_dark else "rgb(255, 253, 249)")


@pytest.fixture(scope="module")
def pupils(site):
    return iter(json.loads(site.python(MAKE_CLASSES % (3, uuid.uuid4().hex))))


def test_a_pupil_signs_in_by_card_and_answers(window, pupils):
    pupil = next(pupils)
    first, *rest = (f'.spot[data-spot="{spot}"]' for spot in pupil["right"])
    window.go(pupil["card"])
    with window.next_page():
        window.click("main form button")
    window.find("h1", "My assignments")
    window.go(pupil["page"])
    window.find("exercises-player[ready]")
    window.point(window.middle_of(first))
    window.go(pupil["page"])  # before it has been sent
    window.find(".spot-chosen")
    for spot in rest:
        window.point(window.middle_of(spot))
    window.click("[data-player=check]")
    window.find("[data-player=verdict]", "Right!")


def test_a_teacher_writes_a_sheet(window, site):
    session = site.python(SIGNED_IN % uuid.uuid4().hex)
    window.driver.add_cookie({"name": "sessionid", "value": session, "path": "/"})
    window.go("/sheets/")
    with window.next_page():
        window.click("button", "New sheet")
    window.click(".editor-add button", "Text")
    window.type(Keys.ENTER.join("abcde"))
    field = window.driver.switch_to.active_element
    assert field.get_property("value").count("\n") == 4
    assert field.get_property("scrollHeight") <= field.get_property("clientHeight") + 1
    window.click(".editor-add button", "Short answer")
    window.type("How many?")
    window.find("textarea[placeholder='A number or a word']").send_keys("4")
    window.wait_until_gone(".unfinished")
    window.find(".editor-status", "Saved")
    with window.next_page():
        window.driver.refresh()
    window.find(".editor-head", "How many?")
