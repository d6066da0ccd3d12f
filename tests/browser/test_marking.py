"""The teacher's live pages and forms."""

import json
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_up
from tests.site import PASSWORD

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SET_UP = """
import json
from tests.recreations.classroom.factories import TYPE, assign, make_class, task_of
classroom = make_class(User.objects.get(username={name!r}), "Ann", "Bo")
assignment = assign(classroom, *[TYPE] * 12, same_variant=True, title={title!r})
print(json.dumps([assignment.get_absolute_url(), task_of(assignment, "Ann").pk]))
"""


def teach(page, site):
    """Gives the teacher's name, the grid's address and the id of Ann's first task."""
    name = sign_up(page)
    return name, *json.loads(site.python(SET_UP.format(name=name, title=uuid.uuid4().hex)))


def test_the_grid_says_when_updates_stop_and_recovers_where_it_was(new_page, site, proxy):
    page = new_page(phone=True, base_url=proxy.url)
    name, grid, task = teach(page, site)
    page.goto(grid)
    notice, table = page.locator(".live-notice"), page.locator("#live .scroll")
    page.wait_for_selector("classroom-live:defined")
    table.evaluate("table => table.scrollLeft = 200")

    proxy.cut()
    expect(notice).to_contain_text("The connection is lost")
    site.python(f"Task.objects.filter(pk={task!r}).update(override='0.5')")
    proxy.fail(502)
    expect(notice).to_contain_text("not sending updates")
    proxy.restore()
    expect(page.locator(f"#cell-{task} strong")).to_have_text("0.5")
    expect(notice).to_be_empty()
    expect(page.locator(".toast")).to_have_count(0)
    assert table.evaluate("table => table.scrollLeft") == 200

    page.context.clear_cookies(name="sessionid")
    expect(notice).to_contain_text("no longer signed in")
    expect(table).to_be_visible()
    notice.get_by_role("link", name="Sign in").click()
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator(f"#cell-{task}")).to_be_visible()


def test_enter_saves_an_edit_and_a_change_of_marks_is_confirmed(page, site):
    _name, grid, task = teach(page, site)
    site.python(
        f"task = Task.objects.get(pk={task!r})\n"
        "for verdict in ('wrong', 'right'):\n"
        "    task.attempts.create(variant=task.variant, key=verdict, verdict=verdict, mark={})"
    )
    page.goto(grid + "edit/")
    page.get_by_label("Attempts at each exercise").fill("1")
    page.get_by_label("Title").fill("Stricter")
    page.keyboard.press("Enter")
    expect(page.locator(".preview tbody")).to_contain_text("1 / 12 → 0 / 12")
    page.get_by_role("button", name="Apply these changes").click()
    expect(page.locator("h1")).to_have_text("Stricter")
    expect(page.locator(".grid tbody tr").first).to_contain_text("0 / 12")
