"""A pupil's answers, through a connection that a proxy cuts, and on a laptop that is shared."""

import json
import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.site import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.slow]

MAKE_CLASSES = """
import json
from tests.recreations.classroom.factories import TYPE, assign, make_class, task_of

def pupil(assignment, name):
    task = task_of(assignment, name)
    exercise, instance = task.variant.type, task.variant.instance
    return {
        "card": task.arrangement.member.card.get_absolute_url(),
        "task": task.pk,
        "page": task.get_absolute_url(),
        "variant": task.variant_id,
        "right": exercise.solution(instance),
        "wrong": exercise.wrong_answers(instance),
    }

names = [f"Pupil {number}" for number in range(%d)]
classroom = make_class(User.objects.create_user(%r), *names)
assignment = assign(classroom, TYPE, attempts=3, late="refuse", due_at="2999-01-01T00:00Z")
print(json.dumps([pupil(assignment, name) for name in names]))
"""
WAITING = "Object.keys(localStorage).filter((key) => /^(outbox|answer):/.test(key)).length"


@pytest.fixture(scope="module")
def pupils(site):
    """Each test takes fresh ones."""
    return iter(json.loads(site.python(MAKE_CLASSES % (24, uuid.uuid4().hex))))


@pytest.fixture
def pupil(pupils):
    return next(pupils)


@pytest.fixture
def page(new_page, proxy, pupil):
    return begin(new_page(base_url=proxy.url), pupil)


def sign_in(page, pupil):
    page.goto(pupil["card"])
    page.locator("main form button").click()
    expect(page.locator("h1")).to_have_text("My assignments")
    return page


def sign_out(page):
    page.locator(".who").click()
    page.locator("#account-menu").get_by_role("button", name="Sign out").click()
    expect(page.locator(".site-user")).to_contain_text("Sign in")


def open_task(page, pupil):
    page.goto(pupil["page"])
    page.wait_for_selector("exercises-player[ready]")
    return page


def begin(page, pupil):
    return open_task(sign_in(page, pupil), pupil)


def part(page, name):
    return page.locator(f"[data-player={name}]")


def notice(page):
    return page.locator("exercises-waiting")


def draw(page, spots):
    chosen = page.locator(".spot-chosen").evaluate_all("all => all.map((one) => one.dataset.spot)")
    for spot in sorted(set(chosen) ^ set(spots)):
        page.locator(f'.spot[data-spot="{spot}"]').click()


def check(page, spots):
    draw(page, spots)
    part(page, "check").click()


def check_in_vain(page, spots):
    check(page, spots)
    expect(part(page, "trouble")).to_contain_text("Your checked answer is kept")
    expect(part(page, "check")).to_have_attribute("aria-disabled", "false")


def emptied(page):
    wait_for(lambda: page.evaluate(WAITING) == 0, "the outbox to empty")


def verdicts(site, pupil):
    attempts = f"Attempt.objects.filter(task={pupil['task']!r})"
    return site.python(f"print(*(each.verdict for each in {attempts}))").split()


def posts_to(proxy, pupil):
    return proxy.requests.count(("POST", f"{pupil['page']}answer/"))


def test_every_check_made_offline_is_sent_in_order_by_any_page(page, proxy, pupil, site):
    proxy.cut()
    for answer in (*pupil["wrong"][:2], pupil["right"]):
        check_in_vain(page, answer)
    expect(part(page, "trouble")).to_contain_text("No connection")
    proxy.cut(only="/answer/")
    other = page.context.new_page()
    page.close()
    other.goto("/gallery/")
    expect(notice(other)).to_contain_text("3 answers are kept in this browser")
    proxy.restore()
    expect(notice(other)).to_contain_text("Your answer has been sent. Right!")
    expect(notice(other)).not_to_contain_text("kept in this browser")
    assert verdicts(site, pupil) == ["wrong", "wrong", "right"]


def test_an_answer_checked_in_time_and_delivered_late_is_kept(new_page, proxy, pupil, site):
    page = begin(new_page(base_url=proxy.url), pupil)
    proxy.cut()
    check_in_vain(page, pupil["right"])
    assignment = f"Assignment.objects.filter(exercises__tasks={pupil['task']!r})"
    site.python(f"from django.utils.timezone import now; {assignment}.update(due_at=now())")
    try:
        proxy.restore()
        expect(part(page, "verdict")).to_contain_text("counts only if your teacher accepts it")
        page.reload()
        expect(part(page, "verdict")).to_contain_text("It arrived after the due date.")
        attempt = f"a = Attempt.objects.get(task={pupil['task']!r})"
        order = f"a.checked_at < {assignment}.get().due_at < a.created_at"
        assert site.python(f"{attempt}; print({order})") == "True"
    finally:
        site.python(f"{assignment}.update(due_at='2999-01-01T00:00Z')")


def test_a_check_is_marked_whatever_another_device_did(page, new_page, proxy, pupil):
    proxy.cut()
    check_in_vain(page, pupil["wrong"][0])
    phone = begin(new_page(), pupil)
    draw(phone, pupil["right"][:1])
    expect(part(phone, "saving")).to_have_text("Saved")
    proxy.restore()
    expect(part(page, "verdict")).to_contain_text("Not right.")

    draw(page, pupil["right"][:2])
    expect(part(page, "trouble")).to_contain_text("in another window")
    page.goto("/work/")
    expect(notice(page)).to_contain_text("still kept in this browser")
    notice(page).get_by_role("link").click()
    page.get_by_role("button", name="Keep this board").click()
    expect(part(page, "saving")).to_have_text("Saved")
    phone.reload()
    expect(phone.locator(".spot-chosen")).to_have_count(2)


def test_a_check_of_a_replaced_variant_is_kept(page, proxy, pupil, site):
    proxy.cut()
    check_in_vain(page, pupil["right"])
    dealing = "from recreations.classroom.assignments.dealing import give_new_variant"
    site.python(f"{dealing}; give_new_variant(Task.objects.get(pk={pupil['task']!r}))")
    proxy.restore()
    expect(part(page, "verdict")).to_contain_text("a variant that your teacher has replaced")
    expect(part(page, "trouble")).to_contain_text("new variant. Reload")
    assert verdicts(site, pupil) == ["right"]


def test_each_failure_is_named_and_a_lost_reply_costs_one_attempt(page, proxy, pupil):
    proxy.fail(500)
    check_in_vain(page, pupil["wrong"][0])
    expect(part(page, "trouble")).to_contain_text("Something went wrong on our side.")
    for status, words in ((429, "Too many requests"), (503, "busy or restarting")):
        proxy.fail(status)
        part(page, "check").click()
        expect(part(page, "trouble")).to_contain_text(words)
    proxy.lose_replies()
    part(page, "check").click()
    expect(part(page, "trouble")).to_contain_text("No connection")
    proxy.restore()
    expect(part(page, "verdict")).to_contain_text("Not right.")
    expect(part(page, "note")).to_have_text("2 attempts left")
    expect(part(page, "trouble")).to_be_empty()


def test_an_answer_outlives_the_csrf_cookie_and_the_session(page, pupil):
    page.context.clear_cookies(name="csrftoken")
    check(page, pupil["wrong"][0])
    expect(part(page, "verdict")).to_contain_text("Not right.")
    page.context.clear_cookies()
    check_in_vain(page, pupil["right"])
    expect(part(page, "trouble")).to_contain_text("no longer signed in")
    sign_in(page.context.new_page(), pupil)
    expect(part(page, "verdict")).to_contain_text("Right!")


def test_an_answer_waits_unseen_through_the_next_pupils_turn(page, proxy, pupil, pupils, site):
    proxy.cut(only="/answer/")
    check_in_vain(page, pupil["right"])
    sign_out(page)
    expect(notice(page)).to_contain_text("when its owner signs in")
    sent, following = posts_to(proxy, pupil), next(pupils)
    proxy.restore()
    begin(page, following)
    check(page, following["wrong"][0])
    expect(part(page, "verdict")).to_contain_text("Not right.")
    expect(notice(page)).to_be_empty()
    assert posts_to(proxy, pupil) == sent
    sign_out(page)
    sign_in(page, pupil)
    expect(notice(page)).to_contain_text("Right!")
    assert verdicts(site, pupil) == ["right"]


def test_letters_of_the_first_release_are_sent_each_by_its_own_pupil(page, proxy, pupil, pupils):
    other = next(pupils)
    for each in (pupil, other):
        letter = {"answer": each["right"], "variant": each["variant"], "tab": "1-2-3", "key": "4-5"}
        stored = [f"answer:{each['task']}", json.dumps(letter | {"base": 0, "serial": 7})]
        page.evaluate("([key, letter]) => localStorage.setItem(key, letter)", stored)
    page.goto("/")
    expect(notice(page)).to_contain_text("Right!")
    assert (page.evaluate(WAITING), posts_to(proxy, other)) == (1, 0)
    proxy.cut(only="/own/")
    begin(page, other)
    expect(part(page, "verdict")).to_contain_text("Right!")
    emptied(page)


def test_an_unchecked_draft_outlives_its_tab(page, proxy, pupil):
    proxy.cut(only="/answer/")
    draw(page, pupil["right"][:2])
    expect(part(page, "trouble")).to_contain_text("Your answer is kept")
    page.reload()
    expect(page.locator(".spot-chosen")).to_have_count(2)
    proxy.restore()
    emptied(page)
    page.reload()
    expect(page.locator(".spot-chosen")).to_have_count(2)


def test_a_draft_delivered_while_the_next_page_is_on_its_way_is_shown(page, pupil):
    older = page.request.get(pupil["page"])
    draw(page, pupil["right"][:2])
    expect(part(page, "saving")).to_have_text("Saved")
    emptied(page)
    page.route(f"**{pupil['page']}", lambda route: route.fulfill(response=older), times=1)
    open_task(page, pupil)
    expect(page.locator(".spot-chosen")).to_have_count(2)
    draw(page, pupil["right"][:1])
    emptied(page)
    expect(open_task(page, pupil).locator(".spot-chosen")).to_have_count(1)


def test_a_refused_answer_stays_until_its_pupil_discards_it(page, proxy, pupil):
    draw(page, pupil["right"])
    expect(part(page, "saving")).to_have_text("Saved")
    emptied(page)
    proxy.fail(404, only="/answer/")
    part(page, "check").click()
    expect(part(page, "trouble")).to_contain_text("no longer open to you")
    page.goto("/work/")
    page.once("dialog", lambda dialog: dialog.accept())
    expect(notice(page)).to_contain_text("still kept in this browser")
    assert page.evaluate(WAITING) == 1
    notice(page).get_by_role("button", name="Discard it").click()
    emptied(page)


def test_a_browser_without_room_says_so_and_still_sends(page, proxy, pupil):
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    proxy.cut()
    check(page, pupil["right"])
    expect(part(page, "trouble")).to_contain_text("Leave this page open")
    # An iPad has no `beforeunload`, so the page asks by itself.
    asked = []
    page.once("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
    page.locator(".site-name").click()
    assert asked == ["confirm"]
    proxy.restore()
    expect(part(page, "verdict")).to_contain_text("Right!")


def test_signing_out_or_another_sign_in_clears_every_tab(page, pupil, pupils):
    draw(page, pupil["right"])
    remembered, last = page.context.new_page(), page.context.new_page()
    remembered.goto("/practice/")
    last.goto("/work/")
    sign_out(last)
    for tab in (page, remembered):
        expect(tab.locator(".site-user")).to_contain_text("Sign in")
        expect(tab.locator(".spot-chosen, .who")).to_have_count(0)

    sign_in(last, pupil)
    name = open_task(page, pupil).locator(".who").inner_text()
    sign_in(last, next(pupils))
    expect(page.locator(".who")).not_to_have_text(name)
    expect(page.locator(".spot-chosen")).to_have_count(0)


def test_back_does_not_show_the_last_users_pages(page):
    for address in ("/practice/", "/gallery/"):
        page.goto(address)
    page.go_back()
    expect(page).to_have_url(re.compile("/practice/$"))
    expect(page.locator(".who")).to_be_visible()
    page.goto("/lessons/")
    sign_out(page)
    page.goto("/card/")
    page.evaluate("setTimeout(() => history.go(-3))")
    expect(page).not_to_have_url(re.compile("/card/$"))
    expect(page.locator(".site-user")).to_contain_text("Sign in")
    expect(page.locator(".who")).to_have_count(0)


def test_a_page_from_the_back_forward_cache_is_hidden_before_it_is_drawn(page):
    """Playwright turns that cache off, so the event is sent by hand."""
    page.context.clear_cookies()
    is_hidden = page.evaluate("""() => {
        dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        return !document.body.checkVisibility();
    }""")
    assert is_hidden
    expect(page.locator(".site-user")).to_contain_text("Sign in")
