import io
import json
import zipfile
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from puzzles.exercises import TYPES, Verdict
from puzzles.exercises.workload import require_worker
from puzzles.jobs import queue, submission
from puzzles.jobs.models import Job
from recreations.accounts.models import User
from recreations.learning.challenges.results import Results
from recreations.learning.models import Attempt, Play
from recreations.learning.player import plays
from recreations.operations.expiry import expire
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    browser_of,
    confirmed,
    make_class,
    task_of,
    url,
)
from tests.recreations.learning.factories import right_answer, send, wrong_answers
from tests.site import PASSWORD


def long_way(room):
    instance = room.variant.instance
    return next(
        answer
        for answer in wrong_answers(room)
        if room.type.check(instance, answer).verdict == Verdict.NOT_BEST
    )


def table(challenge, reader=None):
    return [(row.place, row.name, row.is_own) for row in Results(challenge, reader).records]


def test_its_page_has_nothing_that_solves_it(glider, client):
    page = client.get(glider.get_absolute_url())
    assert json.dumps(right_answer(glider)) not in page.text
    assert glider.revision.get_absolute_url() not in page.text
    through_practice = url("practice:solution", glider.variant)
    assert client.post(through_practice, {}, "application/json").status_code == 404
    assert not client.get(url("challenges:paper", glider, key="")).context["solved"]
    assert not User.objects.filter(is_guest=True).exists()


def test_the_key_is_for_the_author_and_for_solvers_with_no_record_to_copy(glider, room, as_ada):
    solver = Client()
    for challenge in (glider, room):
        send(solver, challenge, right_answer(challenge))
    seen = [
        client.get(url("challenges:paper", challenge, key="")).context["solved"]
        for client in (as_ada, solver)
        for challenge in (glider, room)
    ]
    assert seen == [True, True, True, False]


def test_paper_does_not_show_a_map_that_the_solver_must_discover(room, as_ada, monkeypatch):
    monkeypatch.setattr(room.type, "hides_picture", True)
    solver, paper = Client(), url("challenges:paper", room)
    assert paper not in solver.get(room.get_absolute_url()).text
    assert [each.get(paper).status_code for each in (solver, as_ada)] == [404, 200]
    send(solver, room, right_answer(room))
    assert solver.get(paper).status_code == 200


def test_a_key_that_is_sent_again_replays_the_answer_that_it_named(glider, client, monkeypatch):
    monkeypatch.setattr(glider.type, "replay", lambda instance, answer: {"of": answer})
    first = send(client, glider, right_answer(glider), key="one").json()
    assert send(client, glider, 5, key="one").json() == first


def test_a_malformed_answer_costs_nothing_and_a_repeated_one_counts_once(glider, client):
    assert send(client, glider, 5).json()["mark"]["verdict"] == "malformed"
    assert not User.objects.filter(is_guest=True).exists()
    for key in ("one", "one", "two"):
        send(client, glider, wrong_answers(glider)[0], key=key)
    assert Attempt.objects.count() == 1
    assert Results(glider, None).counts == {"tried": 1, "solved": 0}


@pytest.mark.parametrize("route", ["challenges:answer", "challenges:embedded:answer"])
def test_guests_are_limited_as_their_saves_are(glider, monkeypatch, route):
    monkeypatch.setenv("RECREATIONS_RATE_NEW_GUESTS", "1")
    monkeypatch.setenv("RECREATIONS_RATE_WRITES", "1")
    monkeypatch.setattr("puzzles.services.quotas.time.time", lambda: 1.8e9)
    first, answer = Client(), right_answer(glider)
    assert [send(first, glider, answer, route).status_code for _ in range(3)] == [200, 200, 429]
    assert send(Client(), glider, answer, route, tab="other").status_code == 429


def test_an_embed_needs_no_cookie_and_acts_for_nobody(glider, ada):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ada)
    assert (
        "frame-ancestors *"
        in client.get(url("challenges:embed", glider))["Content-Security-Policy"]
    )
    assert send(client, glider, right_answer(glider)).status_code == 403
    assert (
        send(client, glider, right_answer(glider), "challenges:embedded:answer").status_code == 200
    )
    assert Play.objects.get().user is None


def test_a_site_without_guests_still_marks_a_visitors_answer(glider, client, settings):
    settings.GUESTS_ARE_WELCOME = False
    assert send(client, glider, right_answer(glider)).json()["open"] is False
    assert not User.objects.filter(is_guest=True).exists()


def test_an_answer_from_an_ended_session_waits_for_its_own_user(glider, client, ada):
    assert send(client, glider, right_answer(glider), user=str(ada.pk)).status_code == 302
    assert not Attempt.objects.exists()


def test_records_show_a_name_only_by_its_owners_choice(room, make_user, as_ada):
    bo, cy = make_user("bo"), make_user("cy")
    pupil = make_class(make_user("grace"), "Annabelle").members.get().user
    send(browser_of(bo), room, long_way(room))
    for user in (cy, pupil):
        send(browser_of(user), room, right_answer(room))
    assert table(room, bo) == [(1, "", False), (1, "", False), (3, "", True)]
    for user in (bo, pupil):
        browser_of(user).post(url("challenges:show-name", room), {"show": ""})
    assert table(room) == [(1, "", False), (1, "", False), (3, "bo", False)]
    browser_of(bo).post(url("challenges:show-name", room))
    assert "bo" not in [name for _place, name, _is_own in table(room)]

    page = as_ada.get(url("challenges:results", room))
    assert [each.name for each in page.context["results"].solvers()] == ["", "cy"]
    assert "Tried: 3 · Solved: 2" in page.text
    assert browser_of(bo).get(url("challenges:results", room)).status_code == 404


def test_records_take_as_few_queries_whatever_the_scores(room, ada, django_assert_max_num_queries):
    for number, scores in enumerate([(n + 30, n + 1, n + 2) for n in (0, 0, *range(2, 14))]):
        play = Play.objects.create(variant=room.variant, user=ada if number == 12 else None)
        for score in scores:
            play.attempts.create(variant=room.variant, key=score, score=score, mark={})
    with django_assert_max_num_queries(7):
        rows = [(row.place, row.score) for row in Results(room, ada).records]
    assert rows == [(1, 1), (1, 1), *((n, n) for n in (*range(3, 11), 13))]


def test_giving_up_leads_to_the_lab_and_ends_the_chance_of_a_record(room, client):
    assert client.post(url("challenges:give-up", room)).url == room.revision.get_absolute_url()
    assert send(client, room, right_answer(room)).json()["mark"]["verdict"] == "right"
    assert table(room) == []
    assert [each.is_unaided for each in Results(room, None).solvers()] == [False]


def test_old_attempts_go_but_never_the_one_that_solved_it(glider, client, monkeypatch):
    monkeypatch.setattr(plays, "ATTEMPTS_KEPT", 1)
    for answer in (right_answer(glider), *wrong_answers(glider)[:2]):
        send(client, glider, answer)
    assert [each.verdict for each in Attempt.objects.all()] == ["right", "wrong"]


def test_a_guests_answers_follow_them_into_their_account_and_its_export(glider, room, make_user):
    bo, client = make_user("bo"), Client()
    send(browser_of(bo), glider, wrong_answers(glider)[0])
    for challenge in (glider, room):
        send(client, challenge, right_answer(challenge))
    client.post("/accounts/login/", {"login": "bo", "password": PASSWORD})
    assert [Results(each, bo).is_solved for each in (glider, room)] == [True, True]
    assert Results(glider, None).counts == {"tried": 1, "solved": 1}
    archive = zipfile.ZipFile(io.BytesIO(client.get(url("accounts:export")).getvalue()))
    assert len(archive.read("answers.jsonl").splitlines()) == 3


def test_a_guest_lasts_from_their_last_visit_and_leaves_their_record_behind(room, client):
    send(client, room, right_answer(room))
    long_ago = timezone.now() - timedelta(days=31)
    User.objects.update(date_joined=long_ago)
    client.get(room.get_absolute_url())
    expire()
    assert User.objects.filter(is_guest=True).exists()
    Play.objects.update(active_at=long_ago)
    User.objects.update(last_login=long_ago)
    expire()
    assert not User.objects.filter(is_guest=True).exists()
    assert table(room) == [(1, "", False)]
    assert Attempt.objects.get().answer is None, "no quota bounds what strangers leave"


@pytest.fixture
def slow_checker(monkeypatch):
    """Only here: the worker's process has the type as it is."""
    judge = TYPES[TYPE].judge

    def slow(instance, answer):
        require_worker()
        return judge(instance, answer)

    monkeypatch.setattr(TYPES[TYPE], "judge", slow)


def test_a_slow_check_becomes_a_job(glider, client, slow_checker, run_jobs):
    answer = right_answer(glider)
    assert [send(client, glider, answer, key=key).status_code for key in "aab"] == [202] * 3
    run_jobs()
    assert Attempt.objects.get().verdict == "right", "with nobody polling"
    assert send(client, glider, answer, key="a").json()["mark"]["verdict"] == "right"


def test_a_slow_check_in_an_assignment_costs_one_attempt(ada, slow_checker, run_jobs):
    page = Page(task_of(assign(make_class(ada, "Ann"), attempts=2), "Ann"))
    assert page.check(page.wrong[0]).status_code == 202
    run_jobs()
    reply = page.check(page.wrong[0]).json()
    assert (reply["mark"]["verdict"], reply["note"]) == ("wrong", "1 attempt left")


def test_a_program_that_polls_learns_that_the_check_failed(glider, client, slow_checker):
    def post():
        address = f"/api/v1/challenges/{glider.pk}/attempts/"
        return client.post(address, {"answer": right_answer(glider)}, "application/json")

    assert post().status_code == 202
    queue.fail(queue.claim("worker"), queue.LOST)
    assert (post().json()["verdict"], Attempt.objects.count()) == ("malformed", 0)
    assert post().status_code == 202


def test_cancelling_one_check_leaves_an_equal_one_running(glider, slow_checker):
    first, second, answer = Client(), Client(), right_answer(glider)
    for client in (first, second):
        send(client, glider, answer, key="a")
    submission.cancel(Attempt.objects.first().job)
    assert send(first, glider, answer, key="a").json()["mark"]["verdict"] == "malformed"
    assert send(second, glider, answer, key="a").status_code == 202


@pytest.mark.parametrize(
    ("route", "setting"), [("answer", "GUEST"), ("embedded:answer", "MAX"), ("view", "MAX")]
)
def test_slow_answers_cannot_fill_the_queue(glider, slow_checker, monkeypatch, route, setting):
    monkeypatch.setenv(f"RECREATIONS_{setting}_WAITING_JOBS", "1")
    monkeypatch.setattr(glider.type, "view", glider.type.judge)
    client, answers = Client(), wrong_answers(glider)
    sent = [send(client, glider, answers[n], f"challenges:{route}", key=str(n)) for n in (0, 1, 0)]
    assert [each.status_code for each in sent] == [202, 429, 202]
    assert Job.objects.count() == 1


def test_a_regrade_leaves_slow_checks_to_a_worker(ada, as_ada, slow_checker, run_jobs):
    assignment = assign(make_class(ada, "Ann"))
    page, address = Page(task_of(assignment, "Ann")), url("regrade", assignment)
    page.check(page.right)
    while computation := queue.claim("worker"):
        queue.fail(computation, queue.LOST)
    assert "still being checked" in as_ada.post(address).text
    assert Attempt.objects.get().verdict == "malformed"
    run_jobs()
    confirmed(as_ada, address, {"confirm": ""})
    assert Attempt.objects.get().verdict == "right"
