import json

import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from puzzles.exercises import TYPES
from recreations.sheets.stock import lessons
from tests.browser.steps import sign_up
from tests.recreations.classroom.factories import TYPE, practice_instance

pytestmark = [pytest.mark.browser, pytest.mark.slow]

EXERCISE = TYPES[TYPE]
ROSTER = "№;Фамилия;Имя\r\n1;Иванова;Алёна\r\n2;Петров;Борис\r\n".encode("cp1251")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def tap(page, spots):
    for spot in spots:
        page.locator(f'.spot[data-spot="{spot}"]').tap()


def verdict(page):
    return page.locator("[data-player=verdict]")


def start_a_lesson(teacher):
    """Gives each card's number and words, and leaves the teacher at the grid."""
    sign_up(teacher)
    follow(teacher, "Classes")
    follow(teacher, "Start a class")
    teacher.get_by_label("Name of the class").fill("7А")
    expect(teacher.get_by_label("Time zone")).to_have_value("Europe/Moscow")
    press(teacher, "Next: the pupils")
    file = {"name": "7А.csv", "mimeType": "text/csv", "buffer": ROSTER}
    teacher.get_by_label("Or upload a list").set_input_files(file)
    press(teacher, "Preview the list")
    press(teacher, "Add them and make the cards")
    teacher.emulate_media(media="print")
    expect(teacher.locator(".sign-in-cards .qr")).to_have_count(2)
    expect(teacher.locator(".tabs")).to_be_hidden()
    parts = (teacher.locator(f".card-{part}").all_inner_texts() for part in ("number", "words"))
    cards = list(zip(*parts, strict=True))
    teacher.emulate_media(media="screen")
    follow(teacher, "Next: set a lesson")
    teacher.get_by_role("link", name="Assign : The three laws of Life").click()
    press(teacher, "Assign")
    expect(teacher.locator(".grid tbody tr")).to_have_count(2)
    return cards


def sign_in(pupil, card):
    pupil.goto("/card/")
    pupil.get_by_label("The number on your card").fill(card[0])
    pupil.get_by_label("The four words").fill(card[1])
    press(pupil, "Sign in")
    expect(pupil.locator("h1")).to_have_text("My assignments")


def begin(pupil, site):
    """Opens the first exercise, and gives its stored instance."""
    follow(pupil, "Begin")
    expect(pupil.locator("h1")).to_have_text("The three laws of Life")
    follow(pupil, "Begin")
    pupil.locator(".segments").wait_for()
    steps = lessons()["three-laws"].document.steps
    for _step in range(1, next(s.number for s in steps if s.question and s.question.name == TYPE)):
        with pupil.expect_navigation():
            follow(pupil, "Next step")
    task = pupil.wait_for_selector("exercises-player[ready]").get_attribute("data-task")
    code = f"import json; print(json.dumps(Task.objects.get(pk={task!r}).variant.instance))"
    return json.loads(site.python(code))


def test_from_a_russian_roster_to_the_export(new_page, site, tmp_path):
    teacher, pupil = new_page(timezone_id="Europe/Moscow"), new_page(phone=True)
    sign_in(pupil, start_a_lesson(teacher)[0])
    instance = begin(pupil, site)
    for part in (".who", ".prompt", ".spots", "[data-player=check]"):
        expect(pupil.locator(part)).to_be_in_viewport(ratio=1)
    expect(pupil.locator(".who")).to_have_text("Иванова Алёна")

    wrong, right = EXERCISE.wrong_answers(instance)[0], EXERCISE.solution(instance)
    tap(pupil, wrong)
    press(pupil, "Check")
    expect(verdict(pupil)).to_contain_text("Not right. Cells updated one at a time.")
    expect(pupil.locator(".spot-witness")).to_be_in_viewport()
    expect(teacher.locator(".mistake")).to_contain_text("Иванова Алёна")

    tap(pupil, set(wrong) ^ set(right))
    press(pupil, "Check")
    expect(verdict(pupil)).to_contain_text("Right!")
    cell = teacher.get_by_role("row", name="Иванова Алёна").locator("a.cell[data-status=solved]")
    cell.click()
    expect(teacher.locator(".spot-chosen")).to_have_count(len(right))

    follow(teacher, "Gradebook")
    with teacher.expect_download() as download:
        follow(teacher, "Excel (XLSX)")
    download.value.save_as(tmp_path / "marks.xlsx")
    assert list(load_workbook(tmp_path / "marks.xlsx").active.values)[2:] == [
        ("Иванова Алёна", None, 1),
        ("Петров Борис", None, None),
    ]


def test_a_visitor_practises_by_keyboard_alone(page):
    page.goto(f"/practice/{TYPE}/")
    page.wait_for_selector("exercises-player[ready]")
    instance = practice_instance(TYPE)
    page.locator(".spots").focus()
    for spot in instance["public"]["spots"]:
        if spot["name"] in EXERCISE.solution(instance):
            page.keyboard.press("Space")
        page.keyboard.press("PageDown")
    for key in ("ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("Row 2, column 2")
    # A slip; past the rule to Undo; and a hint.
    for key in ("Space", "Tab", "Tab", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-player=hints] li")).to_have_count(1)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(verdict(page)).to_contain_text("Right!")
    expect(page.get_by_role("link", name="Go on")).to_be_focused()
