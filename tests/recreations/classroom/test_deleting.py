"""A deletion shows at once, stays inside its class, and is finished by a job in small steps."""

import re
from itertools import islice

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from puzzles.analyses.registry import get_analysis
from puzzles.engines.messages import InputError
from puzzles.jobs import submission
from puzzles.jobs.models import Computation, Job
from puzzles.models import Puzzle, Revision
from puzzles.services import batches
from recreations.accounts.deletion import delete_user
from recreations.accounts.models import User
from recreations.classroom.classes import deletion, membership
from recreations.classroom.models import Arrangement, Assignment, Card, Classroom, Membership
from recreations.learning.models import Attempt, Task, Variant
from recreations.operations.expiry import expire
from recreations.sheets import saving as sheets
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    make_class,
    task_of,
    url,
)
from tests.site import PASSWORD

OF_A_CLASS = [Classroom, Group, Membership, Card, Assignment, Arrangement, Task, Variant, Attempt]


def stored(*models):
    return sum(model._base_manager.count() for model in models)


def solve(assignment, name):
    page = Page(task_of(assignment, name))
    page.check(page.right)
    return page


def marks(teacher, classroom):
    return teacher.get(url("export", classroom)).json()["pupils"]


@pytest.fixture
def moved(ada, classroom, homework):
    """Ann's place in 7B, after she earned a point in 7A."""
    solve(homework, "Ann")
    target = make_class(ada, name="7B")
    membership.move([classroom.members.get(name="Ann")], target)
    return target.members.get()


@pytest.mark.parametrize("way", ["pupil", "class", "admin"])
def test_a_deletion_in_the_new_class_leaves_the_old_classs_marks(
    way, teacher, admin_client, classroom, moved, make_puzzle, run_jobs
):
    before, card, pupil = marks(teacher, classroom), moved.card, browser_of(moved.user)
    make_puzzle(moved.user, visibility="unlisted")
    if way == "admin":
        address = f"/admin/classroom/classroom/{moved.classroom_id}/delete/"
        admin_client.post(address, {"post": "yes"})
    else:
        teacher.post(
            url("delete-pupil", moved) if way == "pupil" else url("delete", moved.classroom)
        )
    run_jobs()
    expire()
    assert marks(teacher, classroom) == before
    former = classroom.members.get(name="Ann")
    for address in (url("gradebook", classroom), url("pupils", classroom), url("pupil", former)):
        assert "Ann" in teacher.get(address).text
    assert Client().post(card.get_absolute_url()).status_code == 404
    assert pupil.get(url("my-work")).status_code == 302
    assert not stored(Puzzle)

    teacher.post(url("delete-pupil", former))
    run_jobs()
    assert not User._base_manager.filter(pk=moved.user_id).exists()


def test_deleting_the_old_class_leaves_the_pupil_in_the_new(teacher, classroom, moved, run_jobs):
    page = solve(assign(moved.classroom), "Ann")
    before = marks(teacher, moved.classroom)
    teacher.post(url("delete", classroom))
    run_jobs()
    assert marks(teacher, moved.classroom) == before
    assert page.client.get(url("task", page.task)).status_code == 200


def test_a_teacher_who_leaves_takes_nothing_from_a_colleagues_class(
    ada, make_user, classroom, homework, moved, run_jobs
):
    membership.add_teacher(classroom, grace := make_user("grace"))
    before = marks(browser_of(grace), classroom)
    deletion.delete_class(moved.classroom)
    delete_user(ada)
    run_jobs()
    assert marks(browser_of(grace), classroom) == before


def test_a_deleted_class_is_gone_before_any_job_runs(teacher, classroom, make_user):
    membership.join(classroom, zed := make_user("zed"), "Zed")
    homework = assign(classroom)
    page = solve(homework, "Zed")
    teacher.post(url("delete", classroom))
    assert Attempt.objects.exists()
    theirs = [url("class", classroom), url("grid", homework), url("board", page.task)]
    assert {teacher.get(address).status_code for address in theirs} == {404}
    for address in (url("task", page.task), url("work", homework), url("join", classroom.code)):
        assert page.client.get(address).status_code == 404
    lists = teacher.get(url("home")).text + page.client.get(url("my-work")).text
    assert not re.search(r"\b7A\b", lists)  # a random token may hold the letters
    assert not zed.groups.exists()


def test_a_deleted_assignment_is_gone_before_any_job_runs(teacher, classroom, run_jobs):
    dropped, kept = assign(classroom, title="Dropped"), assign(classroom, title="Kept")
    page, _other = solve(dropped, "Ann"), solve(kept, "Ann")
    teacher.post(url("delete-assignment", dropped))
    lists = [url(name, classroom) for name in ("class", "gradebook", "export")]
    shown = [teacher.get(each) for each in [*lists, url("pupil", page.task.arrangement.member)]]
    for response in [*shown, page.client.get(url("my-work"))]:
        assert ("Kept" in response.text, "Dropped" in response.text) == (True, False)
    assert teacher.get(url("board", page.task)).status_code == 404
    assert page.client.get(url("task", page.task)).status_code == 404
    run_jobs()
    assert Assignment._base_manager.get() == Attempt.objects.get().task.exercise.assignment == kept


def test_a_deleted_account_is_gone_before_any_job_runs(
    client, teacher, ada, make_user, make_puzzle, run_jobs
):
    own = make_puzzle(ada, visibility="public", title="Her glider")
    others = make_puzzle(make_user("bo"), visibility="public")
    question = submission.Question.check(get_analysis("life.evolve"), others, {"generations": 4})
    links = [own.get_absolute_url(), question.submit(ada).get_absolute_url()]
    elsewhere = browser_of(ada)
    assert {client.get(link).status_code for link in links} == {200}
    teacher.post("/accounts/delete/", {"password": PASSWORD})
    assert {client.get(link).status_code for link in links} == {404}
    assert "Her glider" not in client.get("/gallery/").text
    assert elsewhere.get("/accounts/").status_code == 302
    make_user("ada")
    Computation.objects.filter(is_stepwise=False).queued().update(state="cancelled")
    run_jobs()
    assert not User._base_manager.filter(pk=ada.pk).exists()
    assert list(Revision.objects.all()) == [others]
    assert not Job.objects.exclude(owner=None).exists()


def test_the_request_takes_as_many_queries_for_any_class(teacher, ada, make_puzzle, run_jobs):
    def queries(size):
        classroom = make_class(ada, *(f"Pupil {number}" for number in range(size)))
        for member in classroom.members.all():
            make_puzzle(member.user)
        assign(classroom, same_variant=True)
        Computation.objects.update(state="cancelled")
        with CaptureQueriesContext(connection) as made:
            teacher.post(url("delete", classroom))
        return len(made)

    assert queries(2) == queries(20)


def test_no_step_removes_more_than_a_batch_and_any_may_be_the_last_before_a_crash(
    monkeypatch, ada, make_puzzle
):
    monkeypatch.setattr(batches, "BATCH_ROWS", 3)
    classroom = make_class(ada, *"ABCDE")
    assignment = assign(classroom, TYPE, TYPE)
    for member in classroom.members.all():
        solve(assignment, member.name)
        make_puzzle(member.user)
    deletion.delete_class(classroom)
    models = [*OF_A_CLASS, Puzzle, Revision, User]
    left = stored(*models)
    while list(islice(deletion.remove_deleted(), 1)):
        assert left - 3 <= (left := stored(*models))
    assert (stored(*OF_A_CLASS, Puzzle, Revision), User._base_manager.get()) == (0, ada)


def test_expiry_finishes_a_deletion_whose_job_failed(classroom, homework):
    deletion.delete_class(classroom)
    Computation.objects.update(state="failed")
    expire()
    assert not stored(*OF_A_CLASS)


def test_a_pupils_puzzle_stays_out_of_public_sheets_after_the_class_has_gone(
    ada, classroom, make_puzzle, run_jobs
):
    revision = make_puzzle(classroom.members.first().user, visibility="unlisted")
    sheet = sheets.create(ada, f"## Look\n```puzzle {revision.puzzle_id}\n```")
    deletion.delete_class(classroom)
    run_jobs()
    with pytest.raises(InputError, match="only within a class"):
        sheets.share(sheet, "public")
