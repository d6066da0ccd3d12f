import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import sign_up
from tests.browser.test_classroom import follow, press, verdict

pytestmark = [pytest.mark.browser, pytest.mark.slow]

SET_UP = """
import json
from recreations.sheets import saving
from tests.recreations.classroom.factories import make_class, sheet_of
teacher = User.objects.get(username={name!r})
classroom = make_class(teacher, "Ann", "Bo")
steps = [
    f"```answer topic={{topic}}\\nHow many is {{n}} and {{n}}?\\n---\\n{{2 * n}}\\n```"
    for topic in ("Sums", "Doubles") for n in (1, 2)
]
cards = [member.card.get_absolute_url() for member in classroom.members.all()]
print(json.dumps([saving.create(teacher, sheet_of(*steps)).pk, cards]))
"""


def answer(page, words):
    page.locator("exercises-player[ready] input").fill(words)
    press(page, "Check")


def test_a_team_fills_an_abaca_from_two_devices(new_page, site):
    teacher, ann, bo = new_page(), new_page(phone=True), new_page(phone=True)
    sheet, cards = json.loads(site.python(SET_UP.format(name=sign_up(teacher))))
    teacher.goto(f"/classes/assign/{sheet}/")
    teacher.get_by_label("A contest: an abaca").check()
    press(teacher, "Assign")
    for pupil, card in zip((ann, bo), cards, strict=True):
        pupil.goto(card)
        pupil.locator("main button.primary").click()
        follow(pupil, "Begin")
    ann.get_by_label("Name of the team").fill("Owls")
    press(ann, "Start a team")
    press(bo, "Join : Owls")
    expect(bo.get_by_text("You are in “Owls”")).to_be_visible()
    press(teacher, "Start the clock")
    with teacher.expect_popup() as opened:
        follow(teacher, "Project the scoreboard")
    projector = opened.value

    for pupil in (ann, bo):
        pupil.locator(".abaca a").first.click()
    expect(ann.get_by_role("timer")).to_contain_text("39:")
    bo.route("**/answer/", lambda route: None, times=1)  # his draft is still on its way
    bo.locator("exercises-player[ready] input").fill("7")
    answer(ann, "2")
    expect(verdict(bo)).to_contain_text("Right!")
    follow(bo, "Go on")
    bo.locator(".abaca a").nth(1).click()
    answer(bo, "4")
    expect(projector.locator(".total")).to_contain_text("80")

    ann.goto("/lab/life/")
    follow(ann, "Back to the contest")
    expect(ann.locator(".total")).to_have_text("80")
    press(teacher, "End it now")
    expect(ann.get_by_text("Time is up.")).to_be_visible()
    expect(projector.get_by_text("The result")).to_be_visible()
