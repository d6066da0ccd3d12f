import io
from dataclasses import replace
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from recreations.classroom.gradebook.files import (
    Column,
    Line,
    Score,
    Sheet,
    write_canvas,
    write_moodle,
    write_xlsx,
)
from tests.recreations.classroom.importers import into_canvas, into_moodle
from tests.rosters import read_roster

SHEET = Sheet(
    "Marks",
    [Column("=Mazes", 10), Column("=Mazes", 3)],
    [
        Line("Алёна", [Score(Decimal("10.00")), Score(Decimal(0))], {"external_id": "007"}, "7A"),
        Line("@Bo", [Score(), Score(Decimal(1), excused=True)], {"external_id": "-8"}),
        Line("=1+1", [Score(Decimal("2.50")), Score()]),
    ],
)


def written(writer, sheet):
    file, once = io.BytesIO(), replace(sheet, lines=iter(sheet.lines))
    writer([once] if writer is write_xlsx else once, file)
    return file.getvalue()


def quiz(*pupils, title="Quiz"):
    """The first pupil has 1 point of 4, the second 2, and so on."""
    lines = [
        Line(name, [Score(Decimal(points))], ids) for points, (name, ids) in enumerate(pupils, 1)
    ]
    return Sheet("", [Column(title, 4)], lines)


def test_xlsx_keeps_text_as_text_and_blanks_as_blanks():
    page = load_workbook(io.BytesIO(written(write_xlsx, SHEET)))["Marks"]
    assert list(page.values) == [
        ("Pupil", "External id", "=Mazes", "=Mazes #2"),
        ("Points possible", None, 10, 3),
        ("Алёна", "007", 10, 0),
        ("@Bo", "-8", None, "excused"),
        ("=1+1", None, 2.5, None),
    ]
    assert "f" not in {cell.data_type for row in page.iter_rows() for cell in row}


def test_moodle_gets_only_pupils_with_an_id_and_a_dash_for_no_grade():
    assert written(write_moodle, SHEET).decode().splitlines() == [
        "External id,Name,'=Mazes,'=Mazes #2",
        "007,Алёна,100,0",
        "'-8,'@Bo,-,-",
    ]


def test_canvas_gets_its_own_header_and_the_points_possible():
    assert written(write_canvas, SHEET).decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,'=Mazes,'=Mazes #2",
        "Points Possible,,,,,10,3",
        "Алёна,,007,,7A,10,0",
        "'@Bo,,'-8,,,,EX",
        "'=1+1,,,,,2.5,",
    ]


def test_an_export_reads_back_as_the_same_pupils():
    for content in (written(write_canvas, SHEET), written(write_xlsx, SHEET)):
        entries = read_roster(content).entries[:2]
        assert [(e.name, *set(e.ids.values())) for e in entries] == [
            ("Алёна", "007"),
            ("@Bo", "-8"),
        ]


def test_moodle_gets_everyone_when_only_some_have_an_id_number():
    users = {"ann": {"number": "1", "email": "a@x.org"}, "bo": {"email": "b@x.org"}}
    sheet = quiz(
        ("Ann", {"moodle_number": "1", "moodle_email": "a@x.org", "google_email": "a@g.org"}),
        ("Bo", {"moodle_email": "b@x.org", "google_email": "b@g.org"}),
        ("Not in Moodle", {"google_email": "c@g.org"}),
    )
    grades = into_moodle(written(write_moodle, sheet), users)
    assert grades == {("ann", "Quiz"): 0.25, ("bo", "Quiz"): 0.5}


def test_canvas_does_not_take_another_systems_id_for_its_own():
    students = {1: {"sis": "2"}, 2: {"login": "1b@x.org"}, 3: {}, 4: {"name": "Di"}}
    sheet = quiz(
        ("Ann", {"external_id": "2"}),
        ("Bo", {"google_email": "1b@x.org"}),
        ("Cy", {"canvas_id": "3", "moodle_number": "2"}),
        ("Di", {}),
    )
    grades = into_canvas(written(write_canvas, sheet), students)
    assert grades == {(n, "Quiz"): n / 4 for n in students}


def test_canvas_is_left_to_ask_about_namesakes_without_ids():
    sheet = quiz(("Ann", {}), ("Ann", {}))
    sheet.lines[1] = replace(sheet.lines[1], namesake=2)
    assert into_canvas(written(write_canvas, sheet), {1: {"name": "Ann"}, 2: {"name": "Ann"}}) == {}


@pytest.mark.parametrize(
    ("title", "imported"),
    [("Mazes (2)", "Mazes [2]"), ("ID", "ID #2"), ("Final Score, May", "Final\xa0Score, May")],
)
def test_a_title_means_nothing_special_to_canvas(title, imported):
    content = written(write_canvas, quiz(("Ann", {"canvas_id": "7"}), title=title))
    assert into_canvas(content, {7: {}}, {2: "Exam"}) == {(7, imported): 0.25}
