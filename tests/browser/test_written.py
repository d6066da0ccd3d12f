"""A sheet's own questions, with a teacher's browser and two pupils' open together."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

pytestmark = [pytest.mark.browser, pytest.mark.slow]

STEPS = [
    "```answer\nWhat is half of one?\n---\n0.5\n---\nBecause $2x = 1$.\n```",
    "```poll\nWhich is larger?\n- $2^{10}$\n- A thousand\n```",
    "```explain points=3\nWhy is the sum of the degrees even?\n---\nAn edge has two ends.\n```",
]
SET_UP = """
import json, uuid
from tests.recreations.classroom.factories import assign, browser_of, make_class
teacher = User.objects.create(username=f"ada{{uuid.uuid4().hex[:4]}}")
assignment = assign(make_class(teacher, "Ann", "Bo"), *{steps!r})
people = [teacher, *(each.user for each in assignment.classroom.members.all())]
print(json.dumps([assignment.pk, *(browser_of(each).session.session_key for each in people)]))
"""


@pytest.fixture
def room(site, new_page):
    """The assignment's id, the teacher's page, and the pupils' phones."""
    key, *sessions = json.loads(site.python(SET_UP.format(steps=STEPS)))
    pages = [new_page(phone=bool(index)) for index in range(3)]
    for page, session in zip(pages, sessions, strict=True):
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    return key, *pages


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_step(page, key, number):
    page.goto(f"/work/{key}/{number}/")
    page.locator("exercises-player[ready]").wait_for()


def hand_in(page, text):
    page.get_by_label("Your explanation").fill(text)
    button(page, "Hand in").click()
    expect(page.locator("[data-player=verdict]")).to_contain_text("Received.")


def test_a_class_answers_and_its_teacher_marks(room):
    key, teacher, ann, bo = room
    open_step(ann, key, 1)
    ann.get_by_label("Your answer").fill("1/2")
    ann.keyboard.press("Enter")
    expect(ann.locator("[data-player=why] math")).to_be_visible()
    open_step(ann, key, 2)
    for choice in (1, 0):
        ann.locator(".poll-choices button").nth(choice).tap()
        expect(ann.locator("[data-player=verdict]")).to_contain_text("Received.")
    ann.reload()
    expect(ann.locator(".poll-choices [aria-pressed=true] math")).to_be_visible()

    open_step(ann, key, 3)
    ann.context.set_offline(True)
    ann.get_by_label("Your explanation").fill("It is 1")
    button(ann, "Fraction").tap()
    ann.keyboard.press("2")
    ann.keyboard.press("Tab")
    ann.keyboard.type(" of it.")
    ann.context.set_offline(False)
    open_step(ann, key, 3)
    expect(ann.get_by_label("Your explanation")).to_have_value("It is $\\frac{1}{2}$ of it.")
    expect(ann.locator(".written-preview mfrac")).to_be_visible()
    Image.new("RGB", (60, 40), "white").save(photo := io.BytesIO(), "JPEG")
    file = {"name": "paper.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    # The upload is held until the tap, since the photo moves the button when it appears.
    held = []
    ann.route("**/attach/", lambda route: held.append(route), times=1)
    with ann.expect_request("**/attach/"):
        ann.locator("input[type=file]").set_input_files(file)
    button(ann, "Hand in").tap()
    held.pop().continue_()
    expect(ann.locator("[data-player=verdict]")).to_contain_text("Received.")
    open_step(bo, key, 3)
    hand_in(bo, "It is obvious.")

    teacher.goto(f"/classes/assignments/{key}/")
    teacher.get_by_role("link", name="To mark: 2").click()
    anns, bos = teacher.locator(".answer-card").all()
    expect(anns).to_be_focused()
    expect(anns.locator(".attachment img")).to_be_visible()
    hand_in(bo, "Every edge is counted twice.")
    teacher.keyboard.press("c")
    teacher.keyboard.type("Half of what?\n")
    teacher.keyboard.press("r")
    expect(bos).to_be_focused()
    teacher.keyboard.press("0")
    expect(bos).to_contain_text("A newer answer has come in")
    expect(bos).to_contain_text("counted twice")
    for pressed in ("c", "ArrowDown", "Enter", "3"):
        teacher.keyboard.press(pressed)
    expect(bos.locator("[data-part=outcome]")).to_have_text("3 / 3")
    expect(bos.get_by_label("Comment", exact=True)).to_have_value("Half of what?")

    teacher.goto(f"/classes/assignments/{key}/queue/")
    button(ann, "Queue to explain it aloud").tap()
    expect(ann.locator(".teachers-word")).to_contain_text("Returned for another try")
    expect(ann.locator(".queue-place")).to_contain_text("You are next")
    button(teacher, "Call the next pupil").click()
    expect(ann.locator(".queue-place")).to_contain_text("Your turn!")
    button(teacher, "2").click()
    expect(ann.locator(".teachers-word").first).to_contain_text("2 / 3")
    expect(ann.get_by_label("Your explanation")).to_be_hidden()
