"""From Open edX's LTI platform and back. Its frames get none of the site's cookies."""

import contextlib
import re
from pathlib import Path

import pytest
import requests
from playwright.sync_api import expect

from tests.oracles import peer_python
from tests.site import PASSWORD, free_port, wait_for

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SHEET = "# Bridges\n## Count\n```answer points=3\nHow many bridges had Königsberg?\n---\n7\n```\n"


@pytest.fixture
def edx(site, tmp_path):
    port, script = str(free_port()), Path(__file__).with_name("open_edx.py")
    server = site.start(peer_python(), "-I", script, port, site.url, tmp_path / "edx.sqlite3")

    def is_up():
        assert server.poll() is None, site.log.read_text()[-3000:]
        with contextlib.suppress(requests.ConnectionError):
            return requests.get(f"http://localhost:{port}/details/").ok

    wait_for(is_up, "Open edX")
    yield f"http://localhost:{port}"
    server.terminate()


def sign_in(page, name):
    page.locator("[name=login]").fill(name)
    page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name="Sign in", exact=True).click()


def new_window(page, button):
    with page.context.expect_page() as opened:
        button.click()
    return opened.value


def test_from_a_course_to_its_gradebook(site, edx, new_page):
    site.python(
        "from recreations.sheets import saving;"
        f"User.objects.create_user('edx-admin', password={PASSWORD!r}, is_staff=True);"
        f"saving.create(User.objects.create_user('king', password={PASSWORD!r}), {SHEET!r})"
    )
    staff, teacher, pupil = new_page(), new_page(), new_page(phone=True)
    staff.goto("/accounts/login/?next=/staff/platforms/")
    sign_in(staff, "edx-admin")
    staff.get_by_text("Without dynamic registration").click()
    given = {"name": "Open edX", "addresses": edx} | requests.get(f"{edx}/details/").json()
    for name, value in given.items():
        staff.locator(f"[name={name}]").fill(value)
    staff.get_by_role("button", name="Save").click()
    expect(staff.get_by_text("Connected", exact=True)).to_be_visible()

    teacher.goto(f"{edx}/course/1/?choose")
    frame = teacher.frame_locator("iframe")
    linking = new_window(teacher, frame.get_by_role("button", name="I already have an account"))
    # The frame is given none of the site's cookies, though the site now has some.
    sign_in(linking, "king")
    linking.get_by_role("button", name="That's me").click()
    expect(linking.get_by_role("link", name="Maths 7")).to_be_visible()
    with teacher.expect_request("**/lti/choose/") as sent:
        frame.get_by_role("button", name="Refresh the list").click()
    assert "cookie" not in sent.value.all_headers()
    frame.get_by_role("button", name=re.compile("Choose.*Bridges$")).first.click()
    expect(frame.get_by_text("successfully saved")).to_be_visible()

    pupil.goto(f"{edx}/course/2/")
    work = new_window(pupil, pupil.frame_locator("iframe").get_by_role("link"))
    work.get_by_role("link", name="Begin").click()
    work.get_by_role("textbox").fill("7")
    work.get_by_role("button", name="Check").click()
    arrived = wait_for(lambda: requests.get(f"{edx}/scores/").json(), "the mark", 60)
    assert arrived == {"user-2": [3, 3]}

    linking.get_by_role("link", name="Maths 7").click()
    linking.get_by_role("link", name="Open edX").click()
    expect(linking.get_by_text("Arrived: 1. Not yet: 0.")).to_be_visible()
    linking.get_by_role("link", name="Pupils", exact=True).click()
    expect(linking.get_by_role("link", name="Борис Ильин", exact=True)).to_be_visible()
