from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from recreations.classroom.models import Assignment
from recreations.learning.models import Attempt
from recreations.schools.lti import jobs
from recreations.schools.lti.claims import GRADES, SCORE_SCOPE
from recreations.schools.lti.marks import CANVAS_SUBMISSION
from recreations.schools.models import Delivery, Link
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    confirmed,
    make_pending_variants,
    rewrite,
    task_of,
    update,
    url,
)
from tests.recreations.schools.test_rosters import read_again

TWO_POINTS = f"{TYPE} points=2"


def solve(assignment, name="Ann Lee", position=0):
    page = Page(task_of(assignment, name, position))
    assert page.check(page.right).status_code == 200


def grades(lms):
    jobs.run()
    return lms.grades


def time_passes():
    Link.objects.update(due_at=timezone.now())
    Delivery.objects.exclude(retry_at=None).update(retry_at=timezone.now())


def test_a_mark_goes_when_it_changes_and_a_save_does_nothing_for_it(lms, place):
    assignment = place(TWO_POINTS, TYPE)
    with CaptureQueriesContext(connection) as queries:
        solve(assignment)
    assert not [each for each in queries if "schools_" in each["sql"]]
    assert grades(lms) == {"p1": 2}
    solve(assignment, position=1)
    assert grades(lms) == {"p1": 3}
    time_passes()
    jobs.run()
    assert [
        (s["activityProgress"], s[CANVAS_SUBMISSION]["new_submission"]) for s in lms.scores
    ] == [
        ("InProgress", True),
        ("Completed", False),
    ]


def test_a_teachers_decisions_follow(lms, place):
    assignment = place(TWO_POINTS)
    solve(assignment)
    assert grades(lms) == {"p1": 2}
    rules = {"title": "T", "level": 1, "due_at": "2020-01-01T10:00", "late": "half"}
    confirmed(lms.teacher, url("edit-assignment", assignment), rules)
    assert grades(lms) == {"p1": 1}
    ann = assignment.classroom.members.get(name="Ann Lee").pk
    excuse = {f"{ann}-own_level": "", f"{ann}-is_excused": "on"}
    confirmed(lms.teacher, url("arrange", assignment), excuse)
    assert (grades(lms), lms.scores[-1]["comment"]) == ({"p1": None}, "Excused")
    confirmed(lms.teacher, url("arrange", assignment), {f"{ann}-own_level": ""})
    assert grades(lms) == {"p1": 1}
    Attempt.objects.update(verdict="wrong")  # as a regrade does, later and in a job
    time_passes()
    assert grades(lms) == {"p1": 0}


@pytest.mark.slow
def test_an_updated_sheet_resizes_the_column_unless_the_teacher_has(lms, place):
    assignment = place(TWO_POINTS)
    solve(assignment)
    update(lms.teacher, rewrite(assignment, f"{TYPE} points=4", "```explain\nWhy?\n```"))
    assert (grades(lms), lms.maximum) == ({"p1": 4}, 5)
    lms.maximum = 100
    update(lms.teacher, rewrite(Assignment.objects.get(), f"{TYPE} points=4"))
    assert (grades(lms), lms.maximum) == ({"p1": 100}, 100)


@pytest.mark.slow
def test_a_copy_of_a_resized_column_goes_on_following_the_sheet(lms, place):
    first = place(TWO_POINTS)
    update(lms.teacher, rewrite(first, f"{TYPE} points=4"))
    jobs.run()
    lms.launch("t1", course="next year")
    jobs.run()
    update(lms.teacher, rewrite(Assignment.objects.latest("created_at"), f"{TYPE} points=7"))
    jobs.run()
    assert lms.maximum == 7


@pytest.mark.slow
def test_a_pupil_who_comes_back_gets_their_grade_again(lms, place):
    assignment = place(TWO_POINTS)
    solve(assignment)
    assert grades(lms) == {"p1": 2}
    ann, lms.grades = lms.people.pop("p1"), {}
    read_again(assignment.classroom)
    assert grades(lms) == {}
    lms.people["p1"] = ann
    read_again(assignment.classroom)
    assert grades(lms) == {"p1": 2}


def test_a_written_answer_waits_for_the_teacher(lms, place):
    task = task_of(place("```explain points=4\nWhy?\n```"), "Bo")
    attempt = {"variant": task.variant, "verdict": "received", "mark": {}}
    task.attempts.create(**attempt)
    assert (grades(lms), lms.scores[-1]["gradingProgress"]) == ({"p2": None}, "PendingManual")
    task.attempts.update(share="0.75")
    time_passes()
    assert grades(lms) == {"p2": 3}


@pytest.mark.slow
def test_each_member_of_a_team_gets_its_points(lms, place):
    contest = place(TWO_POINTS, mode="race")
    team = contest.contest.teams.create(name="Owls")
    contest.arrangements.update(team=team)
    lms.teacher.post(url("contest-command", contest), {"do": "start"})
    make_pending_variants()
    solve(contest)
    assert grades(lms) == {"p1": 2, "p2": 2}


def test_an_outage_is_shown_and_then_the_latest_marks_arrive(lms, place):
    assignment = place(TWO_POINTS, TYPE)
    lms.faults["/column/scores"] = (503, "Down for maintenance")
    solve(assignment), solve(assignment, "Bo")
    jobs.run(), jobs.run()
    assert lms.calls.count("/column/scores") == 1
    page = lms.teacher.get(url("schools:course", assignment.classroom)).text
    assert (page.count("Down for maintenance"), "not sent: 2" in page) == (2, True)
    lms.faults.clear()
    lms.refuses.add("p1")
    solve(assignment, position=1)
    time_passes()
    assert grades(lms) == {"p2": 2}
    lms.refuses.clear()
    lms.teacher.post(url("schools:course", assignment.classroom))
    assert grades(lms) == {"p1": 3, "p2": 2}
    assert "Not yet: 0" in lms.teacher.get(url("schools:course", assignment.classroom)).text


@pytest.mark.slow
def test_a_link_is_left_to_the_worker_that_holds_it_until_that_dies(lms, place):
    solve(place(TYPE))
    Link.objects.update(leased_until=timezone.now() + timedelta(minutes=1))
    assert grades(lms) == {}
    Link.objects.update(leased_until=timezone.now())
    assert grades(lms) == {"p1": 1}


@pytest.mark.slow
def test_marks_go_to_no_other_host_and_a_redirect_is_no_receipt(lms, new_lms, place):
    assignment, other = place(TYPE), new_lms()
    lms.faults["/column/scores"] = (302, "", {"Location": f"{lms.url}/keys"})
    solve(assignment)
    jobs.run()
    assert "HTTP 302" in Delivery.objects.get(has_arrived=False).problem["message"]
    lms.launch("p1", {GRADES: {"scope": [SCORE_SCOPE], "lineitem": f"{other.url}/column"}})
    jobs.run()
    assert (Delivery.objects.get().problem["code"], other.calls) == ("other-host", [])
