import io
from datetime import timedelta
from decimal import Decimal

from django.utils import timezone
from openpyxl import load_workbook

from puzzles.exercises import TYPES, marks
from recreations.classroom.models import Arrangement
from recreations.learning.models import Attempt, Task
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    confirmed,
    make_class,
    make_pending_variants,
    task_of,
    url,
)


def rows(teacher, assignment):
    grid = teacher.get(url("grid", assignment)).context["grid"]
    return {row.arrangement.member.name: (row.status, row.points) for row in grid.rows}


def test_the_grid_tells_who_is_where_and_groups_mistakes_across_variants(teacher, ada):
    assignment = assign(make_class(ada, "Ann", "Bo", "Cy", "Di"))
    bo, cy, di = (Page(task_of(assignment, name)) for name in ("Bo", "Cy", "Di"))
    for page, answers in ((bo, bo.wrong[:1]), (cy, cy.wrong[:2]), (di, [di.wrong[0], di.right])):
        for answer in answers:
            page.check(answer)
    assert rows(teacher, assignment) == {
        "Ann": ("new", None),
        "Bo": ("working", 0),
        "Cy": ("stuck", 0),
        "Di": ("solved", 1),
    }
    assert (
        "Cells updated one at a time</strong>: 3 pupils"
        in teacher.get(url("grid", assignment)).text
    )
    Task.objects.filter(pk=bo.task.pk).update(active_at=timezone.now() - timedelta(minutes=6))
    assert rows(teacher, assignment)["Bo"] == ("stuck", 0)


def test_the_grid_is_sent_again_only_when_it_changes(teacher, homework):
    again = url("grid", homework, seen=teacher.get(url("grid", homework)).context["digest"])
    assert teacher.get(again).status_code == 204
    Page(task_of(homework, "Ann"))
    assert 'data-status="working" href' in teacher.get(again).text


def test_an_old_link_to_a_page_without_names_leads_to_the_projector(teacher, homework):
    for name, subject in (("grid", homework), ("board", task_of(homework, "Ann"))):
        assert teacher.get(url(name, subject, project=1)).url == url("projector", homework)


def test_the_teacher_sees_the_pupils_own_board_at_every_attempt_and_variant(teacher, homework):
    page = Page(task_of(homework, "Ann"))
    page.check(page.wrong[0])
    teacher.post(url("new-variant", page.task))
    make_pending_variants()
    assert page.save(page.right).json()["code"] == "variant"
    fresh = Page(page.task)
    assert fresh.play["answer"] is None
    fresh.save(["1,1"])
    now = teacher.get(url("board", page.task)).context["play"]
    then = teacher.get(url("board", page.task, attempt=Attempt.objects.get().pk)).context["play"]
    assert (now["puzzle"], now["answer"]) == (fresh.play["puzzle"], ["1,1"])
    assert (then["puzzle"], then["answer"]) == (page.play["puzzle"], page.wrong[0])


def test_an_override_counts_and_its_note_reaches_the_pupil(teacher, homework):
    page = Page(task_of(homework, "Ann"))
    teacher.post(url("board", page.task), {"override": "0.75", "note": "Good idea"})
    page.check(page.wrong[0])
    assert rows(teacher, homework)["Ann"][1] == Decimal("0.75")
    assert "Good idea" in page.client.get(url("work", homework)).text


def test_a_regrade_is_previewed_before_it_changes_anything(teacher, homework, monkeypatch):
    page = Page(task_of(homework, "Ann"))
    with monkeypatch.context() as faulty:
        mark = marks.wrong(marks.PRAISE, {"spots": []})
        faulty.setattr(type(TYPES[TYPE]), "judge", lambda *arguments: mark)
        page.check(page.right)
    assert "0 → 1" in teacher.get(url("regrade", homework)).text
    assert rows(teacher, homework)["Ann"] == ("working", 0)
    confirmed(teacher, url("regrade", homework), {"confirm": ""})
    assert rows(teacher, homework)["Ann"] == ("solved", 1)
    monkeypatch.setattr(type(TYPES[TYPE]), "judge", lambda *arguments: 1 / 0)
    assert "No mark would change" in teacher.get(url("regrade", homework)).text


def test_the_export_tells_a_zero_from_a_blank_and_from_an_excuse(teacher, ada):
    classroom = make_class(ada, "Ann", "Bo", "Cy")
    assignment = assign(classroom, TYPE, TYPE)
    page = Page(task_of(assignment, "Ann"))
    page.check(page.wrong[0])
    Arrangement.objects.filter(member__name="Cy").update(is_excused=True)
    book = load_workbook(io.BytesIO(teacher.get(url("gradebook-file", classroom, "xlsx")).content))
    assert [row[2] for row in book["Assignments"].values] == ["Homework", 2, 0, None, "excused"]
    assert list(book["Exercises"].values)[2] == ("Ann", None, 0, None)


def test_the_grid_names_those_who_are_stuck_now_and_not_those_who_moved_on(teacher, classroom):
    assignment = assign(classroom, TYPE, TYPE)
    for name in ("Ann", "Bo"):
        page = Page(task_of(assignment, name))
        for answer in page.wrong[:2]:
            page.check(answer)
    Page(task_of(assignment, "Ann", 1))
    stuck = teacher.get(url("grid", assignment)).context["grid"].stuck
    assert [standing.task for standing in stuck] == [task_of(assignment, "Bo")]


def test_marks_from_paper_are_entered_pupil_after_pupil(teacher, homework):
    ann, bo = (url("board", task_of(homework, name)) for name in ("Ann", "Bo"))
    assert teacher.post(ann, {"override": "1", "onward": ""}).url == bo
    assert teacher.post(bo, {"override": "0.5", "onward": ""}).url == bo
    assert teacher.post(bo, {"override": "7"}).context["form"].errors
    assert rows(teacher, homework) == {"Ann": ("solved", 1), "Bo": ("marked", Decimal("0.5"))}
    assert "Finished: 2 of 2." in teacher.get(url("class", homework.classroom)).text
    assert "<strong>0.5</strong>" in teacher.get(url("grid", homework)).text
