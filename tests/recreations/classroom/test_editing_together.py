"""A form writes only what its user changed, though a colleague has saved since it was opened."""

from datetime import UTC, datetime
from decimal import Decimal

from recreations.classroom.models import Assignment
from tests.forms import as_sent
from tests.recreations.classroom.factories import assign, task_of, url

DUE = datetime(2099, 1, 1, 9, 0, 30, tzinfo=UTC)


def save_from_two_tabs(teacher, address, first, second):
    opened = as_sent(teacher.get(address))
    for change in (first, second):
        assert teacher.post(address, opened | change).status_code == 302


def test_levels_and_extensions(teacher, classroom):
    assignment = assign(classroom, due_at=DUE)
    ann, bo = (member.pk for member in classroom.members.all())
    first = {f"{ann}-extended_to": "2099-02-01T09:00", f"{bo}-is_excused": "on"}
    save_from_two_tabs(teacher, url("arrange", assignment), first, {f"{ann}-own_level": 2})
    ann, bo = (task_of(assignment, name).arrangement for name in ("Ann", "Bo"))
    assert (ann.extended_to.month, ann.own_level, bo.is_excused) == (2, 2, True)


def test_a_refused_form_names_the_fault_above_the_table_and_still_merges(teacher, classroom):
    assignment = assign(classroom, due_at=DUE)
    address, (ann, bo) = url("arrange", assignment), classroom.members.all()
    opened = as_sent(teacher.get(address))
    teacher.post(address, opened | {f"{ann.pk}-is_excused": "on"})
    refused = teacher.post(address, opened | {f"{bo.pk}-extended_to": "2098-01-01T09:00"})
    assert "Bo</a>: An extension must end after" in refused.text.split("<table")[0]
    assert "disabled" not in refused.text
    corrected = as_sent(refused) | {f"{bo.pk}-extended_to": "2099-02-01T09:00"}
    assert teacher.post(address, corrected).status_code == 302
    assert task_of(assignment, "Ann").arrangement.is_excused


def test_the_assignment(teacher, classroom):
    address = url("edit-assignment", assign(classroom, due_at=DUE))
    first = {"attempts": 3, "same_variant": "on"}
    save_from_two_tabs(teacher, address, first, {"title": "Renamed", "level": 2})
    saved = Assignment.objects.get()
    assert (saved.title, saved.attempts, saved.same_variant) == ("Renamed", 3, True)
    assert (saved.due_at, saved.level) == (DUE, 2)


def test_dates_are_checked_against_what_the_colleague_saved(teacher, classroom):
    address = url("edit-assignment", assign(classroom, due_at=DUE))
    opened = as_sent(teacher.get(address))
    teacher.post(address, opened | {"due_at": "2098-01-01T09:00"})
    assert (
        "must open before" in teacher.post(address, opened | {"opens_at": "2098-06-01T09:00"}).text
    )


def test_an_own_mark_and_its_note(teacher, homework):
    address = url("board", task_of(homework, "Ann"))
    save_from_two_tabs(teacher, address, {"override": "0.75"}, {"note": "See me"})
    task = task_of(homework, "Ann")
    assert (task.override, task.note) == (Decimal("0.75"), "See me")
    save_from_two_tabs(teacher, address, {"override": ""}, {"override": "0.750"})
    assert task_of(homework, "Ann").override is None


def test_the_class_settings(teacher, classroom):
    first = {"name": "8A", "is_joinable": ""}
    save_from_two_tabs(teacher, url("settings", classroom), first, {"time_zone": "UTC"})
    classroom.refresh_from_db()
    assert (classroom.name, classroom.is_joinable, classroom.time_zone) == ("8A", False, "UTC")


def test_a_pupils_name_and_id(teacher, classroom):
    ann = classroom.members.get(name="Ann")
    save_from_two_tabs(teacher, url("pupil", ann), {"name": "Anna"}, {"external_id": "7"})
    ann.refresh_from_db()
    assert (ann.name, ann.ids) == ("Anna", {"external_id": "7"})
