from django.db import connection
from django.test.utils import CaptureQueriesContext

from puzzles.exercises import TYPES
from recreations.classroom.classes import membership
from recreations.classroom.gradebook.book import Gradebook
from recreations.classroom.rosters.reading import Entry
from recreations.classroom.skills.table import SkillTable
from recreations.learning.models import Attempt
from recreations.sheets.models import Sheet
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    make_class,
    task_of,
    url,
)
from tests.recreations.learning.factories import make_challenge, practise, right_answer, send


def tried(classroom):
    rows = SkillTable(classroom).rows
    return {member.name: sum(cell.tried for cell in cells if cell) for member, cells in rows}


def levels(assignment):
    return {each.member.name: each.own_level for each in assignment.arrangements.all()}


def test_a_mistake_in_homework_and_again_in_practice_is_named(classroom, homework, teacher):
    ann, bo = classroom.members.all()
    page = Page(task_of(homework, "Ann"))
    page.check(page.wrong[0])
    practise(ann.user, "wrong")
    practise(bo.user, "wrong", "right")
    practise(bo.user, "right", number=2)
    practise(bo.user, "right", number=3)
    code, name = next(iter(TYPES[TYPE].mistakes.items()))
    Attempt.objects.filter(verdict="wrong").update(mistake=code)
    response = teacher.get(url("skills", classroom))
    [need] = response.context["needs"]
    assert (need.pupils, need.mistakes) == ([ann], [(name, [ann])])
    assert "0/2" in response.text
    assert "2/3" in response.text


def test_a_teacher_sees_only_practice_done_while_in_the_class(ada, make_user, make_puzzle):
    cy, here, other = make_user("cy"), make_class(ada), make_class(make_user("di"), name="8B")
    practise(cy, "right", number=1)
    practise(cy, "solution", number=2)
    member = membership.join(here, cy, "Cy")
    membership.join(other, cy, "Cy")
    page = Page(task_of(assign(other), "Cy"))
    page.check(page.right)
    challenge = make_challenge(make_puzzle(other.founder, visibility="unlisted"))
    send(browser_of(cy), challenge, right_answer(challenge))
    assert tried(here) == {"Cy": 0}
    practise(cy, "right", number=3)
    practise(cy, "solution", number=4)
    assert (tried(here), tried(other)) == ({"Cy": 2}, {"Cy": 3})
    membership.leave(member)
    practise(cy, "right", number=5)
    assert tried(here) == {}
    membership.join(here, cy, "Cy")
    practise(cy, "right", number=6)
    assert tried(here) == {"Cy": 1}


def test_pupils_are_told_when_they_join_and_where_they_practise(classroom, make_user):
    cy = make_user("cy")
    client, told = browser_of(cy), "Your teacher (7A) sees how your practice goes."
    assert "how your own practice goes" in client.get(url("join", classroom.code)).text
    assert told not in client.get(url("practice:index")).text
    membership.join(classroom, cy, "Cy")
    for address in (url("practice:index"), url("practice:type", TYPE), url("daily:today")):
        assert told in client.get(address).text


def test_practice_is_set_once_for_those_chosen_at_their_levels_and_nobody_else(classroom, teacher):
    ann, bo = classroom.members.all()
    [cy] = membership.create_pupils(classroom, [Entry("Cy")])
    for number, level in enumerate((1, 1, 2), 1):
        practise(bo.user, "right", number=number, level=level)
    sent = {"skill": TYPE, "pupils": f"{ann.pk} {bo.pk}", "press": "one"}
    for _ in range(2):
        teacher.post(url("set-practice", classroom), sent)
    assignment = classroom.assignments.get()
    assert assignment.title == "Practice: Draw the next generation"
    assert [task_of(assignment, name, 4).variant.level for name in ("Ann", "Bo")] == [1, 2]

    membership.create_pupils(classroom, [Entry("Di")])
    edit = {"title": "Again", "level": 1, "late": "accept"}
    assert teacher.post(url("edit-assignment", assignment), edit).status_code == 302
    assert levels(assignment) == {"Ann": 1, "Bo": 2}
    assert browser_of(cy.user).get(url("work", assignment)).status_code == 404
    assert [bool(cells[0]) for _, cells in Gradebook(classroom).rows()] == [1, 1, 0, 0]

    teacher.post(url("set-practice", classroom), sent | {"pupils": cy.pk})
    assert (classroom.assignments.count(), Sheet.objects.count()) == (2, 1)


def test_nothing_is_set_without_a_skill_or_for_a_stranger(classroom, teacher, make_user):
    ann, stranger = classroom.members.first(), make_class(make_user("di"), "Ed").members.get()
    address = url("set-practice", classroom)
    assert "Tick at least" in teacher.post(address, {"skill": TYPE, "pupils": stranger.pk}).text
    assert f'{ann.pk}" checked' in teacher.post(address, {"skill": "?", "pupils": ann.pk}).text
    assert not classroom.assignments.exists()


def test_more_pupils_take_no_more_queries(classroom, teacher):
    counts = []
    for member in (*classroom.members.all(), *membership.create_pupils(classroom, [Entry("Cy")])):
        practise(member.user, "wrong")
        with CaptureQueriesContext(connection) as queries:
            teacher.get(url("skills", classroom))
        counts.append(len(queries))
    assert counts[1] == counts[2]
