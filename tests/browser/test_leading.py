"""A led lesson: a console, a projector and two pupils' devices, open together."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_up

pytestmark = [pytest.mark.browser, pytest.mark.slow]

RESUME_AT_ONCE = """() => new MutationObserver((_, observer) => {
  if (document.querySelector("#pause").value !== "false") return;
  observer.disconnect();
  document.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyB" }));
}).observe(document.body, { childList: true, subtree: true })"""
SET_UP = """
import json
from tests.recreations.classroom.factories import TYPE, assign, make_class, url
classroom = make_class(User.objects.get(username=%r), "Annabelle", "Bogdan")
steps = ["```explain\\nWhy?\\n```", "```poll\\nWhich?\\n- Left\\n- Right\\n```", TYPE]
lesson = assign(classroom, *steps, mode="led", same_variant=True)
pages = [url("lead", lesson), url("projector", lesson), url("present-sheet", lesson.revision.sheet)]
print(json.dumps([*pages, [each.card.get_absolute_url() for each in classroom.members.all()]]))
"""


def join(page, card):
    page.goto(card)
    page.locator("main form button").click()
    page.locator(".live-offer a").click()
    page.locator("exercises-player[ready]").wait_for()
    return page


def is_on(page, number):
    expect(page).to_have_url(re.compile(f"/{number}/$"))
    page.locator("exercises-player[ready]").wait_for()


def test_a_class_follows_its_teacher_and_loses_nothing(new_page, site, proxy):
    console = new_page(phone=True)
    lead, projected, presented, cards = json.loads(site.python(SET_UP % sign_up(console)))
    projector = console.context.new_page()
    projector.set_viewport_size({"width": 1280, "height": 720})
    console.goto(lead)
    projector.goto(projected)
    ann = join(new_page(base_url=proxy.url), cards[0])

    # A pause covers the same page, and Escape does not lift it.
    ann.locator("textarea").fill("Two ends")
    ann.evaluate("window.isSamePage = true")
    console.get_by_role("button", name="Pause").click()
    expect(ann.locator(".pace-cover")).to_be_visible()
    ann.keyboard.press("Escape")
    ann.keyboard.press("Escape")
    expect(ann.locator(".pace-cover")).to_be_visible()
    expect(projector.locator(".screen-head")).to_contain_text("Paused")
    projector.keyboard.press("b")
    expect(ann.locator(".pace-cover")).to_be_hidden()

    # A key counts even at the moment when its button is drawn.
    expect(projector.locator(".screen-head")).not_to_contain_text("Paused")
    projector.evaluate(RESUME_AT_ONCE)
    with projector.expect_response(lambda reply: reply.request.method == "POST") as resumed:
        console.get_by_role("button", name="Pause").click()
    assert "is_paused=false" in resumed.value.request.post_data
    expect(ann.locator(".pace-cover")).to_be_hidden()
    assert ann.evaluate("window.isSamePage")

    # A device that was cut off catches up, with what was typed meanwhile.
    proxy.cut()
    ann.locator("textarea").fill("Two ends each")
    projector.keyboard.press("PageDown")
    expect(console.locator(".console-pace")).to_contain_text("held on step 2")
    proxy.restore()
    is_on(ann, 2)
    bo = join(new_page(phone=True), cards[1])
    is_on(bo, 2)
    expect(bo.locator("a[rel=next]")).to_have_attribute("aria-disabled", "true")
    for pupil in (ann, bo):
        pupil.get_by_role("button", name="Right").click()
    expect(projector.locator(".screen-head")).to_contain_text("2 have answered")
    expect(projector.locator(".bars")).to_have_count(0)
    console.get_by_role("button", name="Answers").click()
    expect(projector.locator(".bars strong")).to_have_text(["0", "2"])

    console.get_by_role("button", name="Next").click()
    is_on(bo, 3)
    bo.locator(".spot").first.click()
    bo.get_by_role("button", name="Check").click()
    console.get_by_role("button", name="Enlarge it").click()
    projector.locator(".enlarged [ready]").get_by_role("button", name="Check").click()
    expect(projector.locator("[data-player=verdict]")).to_contain_text("Not right.")
    assert "Bogdan" not in projector.content()

    console.get_by_role("button", name="Open a range").click()
    console.get_by_label("From step").select_option("1")
    console.get_by_label("To step").select_option("1")
    console.get_by_role("button", name="Open these steps").click()
    expect(console.locator("#open-range")).to_be_hidden()
    is_on(ann, 1)
    expect(ann.locator("textarea")).to_have_value("Two ends each")

    projector.goto(presented)
    projector.locator("classroom-screen:defined").wait_for()
    for number in (2, 3):
        projector.keyboard.press("ArrowRight")
        expect(projector).to_have_url(re.compile(f"step={number}$"))
    projector.locator("exercises-player[ready]").wait_for()
