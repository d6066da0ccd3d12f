import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.chess.boards import Board
from tests.browser.steps import ask, open_in_lab, save, share, sign_up
from tests.site import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def generation(page):
    return page.locator(".lab-stage :is(ui-controls output, [data-generation])")


def test_a_link_travels_from_one_lab_to_anothers_fork_and_into_a_blog(new_page, blog):
    first, second, reader = new_page(), new_page(), new_page()
    author = sign_up(first)
    open_in_lab(first, "life", text="b2o$2o$bo!")
    save(first, "Trouble ahead")
    expect(generation(first)).to_have_text("0")
    for _ in range(3):
        first.get_by_role("button", name="Step forward").click()
    link = share(first)
    assert ["3"] in parse_qs(urlsplit(link).query).values()

    sign_up(second)
    second.goto(link)
    expect(generation(second)).to_have_text("3")
    second.get_by_role("button", name="Fork").click()
    expect(second.locator(".lab-head")).to_contain_text(f"Forked from Trouble ahead ({author})")
    share(second)
    second.get_by_text("Embed it in another site").click()
    code = second.get_by_label("The code to paste").input_value()

    reader.goto(blog(code))
    figure = reader.frame_locator("iframe")
    expect(generation(figure)).to_have_text("3")
    figure.get_by_role("button", name="Step forward").click()
    expect(generation(figure)).to_have_text("4")

    reader.goto(blog(f'<iframe src="{link}"></iframe>'))
    assert any("frame-ancestors" in complaint for complaint in new_page.complaints)
    new_page.complaints.clear()


def add_a_cell(page):
    expect(generation(page)).to_have_text("0")
    page.locator(".lab-stage [tabindex='0']").first.press("Space")
    expect(page.get_by_text("Changes not saved")).to_be_visible()


def test_unsaved_work_is_brought_back_to_the_same_puzzle(page):
    open_in_lab(page, "life", text="5o!")
    save(page, "Mine")
    first = urlsplit(page.url).path
    add_a_cell(page)
    expect(page.locator("[data-facts]")).to_contain_text(re.compile("Live cells: [46],"))
    page.reload()
    page.get_by_role("button", name="Bring them back").click()
    expect(page.get_by_text("Changes not saved")).to_be_visible()
    save(page, "Mine")
    expect(page.locator(".lab-head")).to_contain_text(re.compile(r"Private\s+· Revision 2"))
    expect(page.locator("[data-facts]")).to_contain_text(re.compile("Live cells: [46],"))
    assert urlsplit(page.url).path == first.removesuffix("1/") + "2/"


def test_a_visitors_drawing_follows_them_into_their_account(page):
    page.goto("/lab/life/")
    page.locator("life-lab:defined").get_by_role("button", name="Clear").click()
    add_a_cell(page)
    sign_up(page)
    page.goto("/lab/life/")
    expect(page.get_by_text("Changes not saved")).to_be_visible()
    share(page)
    expect(page.locator("[data-facts]")).to_contain_text("Live cells: 1,")


def test_an_older_tab_is_shown_the_conflict_and_saves_privately(page):
    sign_up(page)
    open_in_lab(page, "life", text="5o!")
    link, older = share(page), page.context.new_page()
    older.goto(link)
    page.keyboard.press("Escape")
    result = ask(page, "life.evolve", generations=2).get_by_role("link", name="Link to this result")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_label("Private: only you").check()
    expect(page.locator(".when-private")).to_contain_text(result.get_attribute("href"))
    page.get_by_role("button", name="Save a new revision").click()
    expect(page.locator(".lab-head p").first).to_contain_text("Private")
    add_a_cell(older)
    older.get_by_role("button", name="Save", exact=True).click()
    older.get_by_role("button", name="Save a new revision").click()
    expect(older.locator("#save").get_by_role("alert")).to_contain_text("has changed since")
    older.get_by_role("button", name="Save a new revision").click()
    expect(older.locator(".lab-head")).to_contain_text(re.compile(r"Private\s+· Revision 2"))


def test_a_save_after_the_session_has_ended_waits_for_the_sign_in(page):
    name = sign_up(page)
    open_in_lab(page, "life", text="5o!")
    share(page)
    page.keyboard.press("Escape")
    add_a_cell(page)
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_label("Private: only you").check()
    page.get_by_role("button", name="Save a new revision").click()
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.locator("main").get_by_role("button", name="Sign in").click()
    expect(page.locator(".lab-head")).to_contain_text(re.compile(r"Private\s+· Revision 2"))


def shared_link(page):
    page.locator(".lab-head [popovertarget=share]").click()
    link = page.locator("#share-link").input_value()
    page.keyboard.press("Escape")
    return link


def test_a_fork_and_the_other_language_keep_what_is_on_the_board(page):
    page.goto("/p/life-glider/1/")
    expect(generation(page)).to_have_text("0")
    page.locator(".lab-stage [tabindex='0']").first.press("Space")
    expect(page.get_by_text("Changes not saved")).to_be_visible()
    page.get_by_role("button", name="Fork").click()
    expect(page.locator(".lab-head")).to_contain_text("Forked from")
    expect(page.locator(".lab-side")).to_contain_text(re.compile("Live cells: [46],"))
    page.get_by_role("button", name="Step forward").click()
    page.wait_for_url(re.compile("gen=1"))
    page.get_by_role("button", name="Русский").click()
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(generation(page)).to_have_text("1")
    assert shared_link(page).endswith("lang=ru")


def test_a_phone_shows_as_much_of_the_plane_as_the_sender_saw(new_page):
    phone = new_page(phone=True)
    phone.goto("/p/life-glider/1/?x=0&y=0&zoom=4&screen=1000x400")
    phone.wait_for_function("() => document.querySelector('.lab-stage life-plane').size?.width")
    phone.wait_for_function("() => !document.querySelector(':not(:defined)')")
    across = "plane => plane.size.width / plane.camera.scale"
    assert phone.locator(".lab-stage life-plane").evaluate(across) == pytest.approx(1000 / 16)


@pytest.mark.parametrize(
    ("source", "walk", "steps"),
    [
        ("S..\n##.\n##G", "0-rrd", "3"),
        ("S..\n##.\n##G", "0-rdr", "1"),
        ("S..\n##.\n##G", "1-r", "0"),
        ("S..\n##.\n##G", "99-r_-", "0"),
        ("from,to\na,b\nb,c\nc,d\nd,e", "0-0.1", "2"),
    ],
)
def test_a_link_carries_a_walk_as_far_as_it_is_legal(page, source, walk, steps):
    page.goto("/lab/maze/?" + urlencode({"source": source, "tool": "play", "walk": walk}))
    expect(page.locator(".lab-stage .readout").first).not_to_be_empty()
    expect(generation(page)).to_have_text(re.compile(f"^{steps}\\b"))


def test_a_link_carries_several_trails(page):
    view = {"source": "from,to\na,b\nb,c\nb,d", "tool": "trace", "walk": "0-0.1_3-2"}
    page.goto("/lab/maze/?" + urlencode(view))
    expect(page.locator(".lab-stage .readout").first).to_contain_text("All drawn, with 2 trails.")
    assert page.locator("maze-lab").evaluate("lab => lab.viewer.walk") == view["walk"]


def test_a_chess_move_needs_no_save_since_the_link_carries_it(page):
    open_in_lab(page, "chess", text="8/8/8/8/8/8/k7/4K2R w - - 0 1")
    share(page)
    page.keyboard.press("Escape")
    for square in ("h1", "h5"):
        Board(page.locator("chess-lab")).tap(square)
    expect(page.get_by_text("Changes not saved")).to_be_visible()
    page.get_by_role("button", name="Share", exact=True).click()
    expect(page.get_by_label("Permalink")).to_be_visible()
    expect(page.get_by_label("Permalink")).to_have_value(re.compile("moves=h1h5"))
    expect(page.get_by_role("button", name="Save and share")).to_be_hidden()


def test_replacing_a_field_that_has_a_style_breaks_no_security_policy(page):
    page.goto("/p/maze-chevening/1/")
    ask(page, "maze.solve")
    # As dragging a field's corner, or a browser's extension, does.
    page.locator("#question input").evaluate_all("all => all.forEach(f => f.style.height = '3em')")
    ask(page, "maze.network")


def test_ones_own_walk_goes_into_the_link(page):
    open_in_lab(page, "maze", text="S..\n##.\n##G")
    expect(page.locator(".lab-stage .readout").first).to_contain_text("Find the way")
    for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
        page.locator(".lab-stage [tabindex='0']").first.press(key)
    assert parse_qs(urlsplit(shared_link(page)).query)["walk"] == ["0-rrd"]


def test_on_a_phone_the_warning_about_going_private_comes_into_view(new_page):
    page = new_page(phone=True)
    sign_up(page)
    open_in_lab(page, "life", text="3o!")
    save(page, "W" * 200)
    share(page)
    page.keyboard.press("Escape")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_role("button", name="Save", exact=True).click()
    with page.expect_response("**/links/"):
        page.get_by_label("Private: only you").check()
    expect(page.locator(".when-private.htmx-request, .when-private.htmx-settling")).to_have_count(0)
    warning = page.get_by_text("These links will stop working").bounding_box()
    buttons = page.locator("#save form > .row").bounding_box()
    assert 0 < warning["y"] < buttons["y"] - warning["height"]
