import json
from datetime import timedelta
from decimal import Decimal

import pytest
from django.utils import timezone

from puzzles.exercises import TYPES
from recreations.classroom.assignments.dealing import give_new_variant
from recreations.classroom.classes import membership
from recreations.classroom.models import Assignment
from recreations.classroom.work import answering
from recreations.classroom.work.standing import standing_on
from recreations.learning.models import Attempt, Task
from tests.recreations.classroom.factories import (
    TYPE,
    Page,
    assign,
    make_pending_variants,
    task_of,
    url,
)

YESTERDAY = timezone.now() - timedelta(days=1)
HOUR_MS = 3_600_000


@pytest.fixture
def page(classroom):
    return Page(task_of(assign(classroom, attempts=2), "Ann"))


def standing(page):
    return standing_on(Task.objects.get(pk=page.task.pk))


def test_a_wrong_answer_gets_a_witness_and_a_name_and_a_right_one_closes_the_task(page):
    reply = page.check(page.wrong[0]).json()
    assert reply["mark"]["mistake"] == "Cells updated one at a time"
    assert len(reply["mark"]["witness"]["spots"]) == 1
    assert (reply["open"], reply["note"]) == (True, "1 attempt left")
    assert Page(page.task).play["mark"] == reply["mark"]
    assert page.check(page.right).json()["status"] == "solved"
    assert page.save(page.wrong[1]).json()["code"] == "solved"
    assert standing(page).points == 1


def test_the_page_holds_nothing_private(page):
    sent = page.response.text + page.check(page.wrong[0]).text
    variant = page.task.variant
    for secret in (
        variant.seed,
        json.dumps(page.right),
        variant.type.hints(variant.instance)[0].render(),
    ):
        assert secret not in sent
    assert (
        page.client.post(url("practice:solution", variant), {}, "application/json").status_code
        == 404
    )


def test_attempts_run_out(page):
    page.check(page.wrong[0])
    assert page.check(page.wrong[1]).json()["open"] is False
    reply = page.check(page.right).json()
    assert (reply["mark"]["verdict"], reply["open"]) == ("right", False)
    assert reply["remark"].startswith("You had no attempts left. It is kept")
    assert Attempt.objects.count() == 3
    assert standing(page).points == 0


def test_an_answer_sent_twice_counts_once(page):
    first = page.letter(page.wrong[0], key="first")
    replies = [page.post("answer", first).json(), page.check(page.wrong[0]).json()]
    page.check(page.right)
    replies.append(page.post("answer", first).json())
    assert [reply["mark"]["verdict"] for reply in replies] == 3 * ["wrong"]
    assert Attempt.objects.count() == 2


def test_a_request_that_is_overtaken_cannot_take_an_attempt_too_many(page):
    page.check(page.wrong[0])
    letter = answering.Letter.read(page.letter(page.right, key="slow"))
    judge = type(TYPES[TYPE]).judge

    def overtaken(*arguments):
        slow.undo()
        page.check(page.wrong[1])
        return judge(*arguments)

    with pytest.MonkeyPatch.context() as slow:
        slow.setattr(type(TYPES[TYPE]), "judge", overtaken)
        now, attempt = answering.check(Task.objects.get(pk=page.task.pk), letter)
    assert now.outcome_of(attempt).exclusion == "over-limit"
    assert standing(page).points == 0


def test_a_malformed_answer_or_a_failed_checker_costs_no_attempt(page, monkeypatch):
    assert page.check(["nowhere"]).json()["mark"]["verdict"] == "malformed"
    monkeypatch.setattr(type(TYPES[TYPE]), "judge", lambda *arguments: 1 / 0)
    assert "has not cost you" in page.check(page.right).json()["mark"]["message"]
    assert (standing(page).attempts_left, standing(page).points) == (2, None)


def test_a_delayed_save_does_not_undo_a_later_one(page):
    earlier, later = page.letter(["1,1"]), page.letter(["1,1", "2,2"])
    page.post("answer", later)
    page.post("answer", earlier)
    assert Page(page.task).play["answer"] == ["1,1", "2,2"]


def test_a_stale_tab_saves_over_another_draft_only_when_that_is_chosen(page):
    Page(page.task).save(["1,1"])
    refusal = page.save(["2,2"]).json()
    assert refusal["code"] == "stale"
    assert Page(page.task).play["answer"] == ["1,1"]
    page.play["saved"]["serial"] = refusal["serial"]
    page.save(["2,2"])
    assert Page(page.task).play["answer"] == ["2,2"]


def test_the_same_answer_in_another_order_costs_no_attempt(classroom):
    page = Page(task_of(assign(classroom, attempts=3), "Ann"))
    first, second = page.wrong[:2]
    assert first != first[::-1]
    notes = [page.check(each).json()["note"] for each in (first, first[::-1], second, first[::-1])]
    assert notes == ["2 attempts left", "2 attempts left", "1 attempt left", "1 attempt left"]
    play = Page(page.task).play
    assert (play["answer"], play["mark"]["verdict"]) == (first[::-1], "wrong")


def test_a_check_from_a_stale_tab_is_marked_and_leaves_the_other_draft(page):
    other = Page(page.task)
    other.save(["1,1"])
    assert page.check(page.wrong[0]).json()["mark"]["verdict"] == "wrong"
    reloaded = Page(page.task)
    assert (reloaded.play["answer"], reloaded.play["mark"]) == (["1,1"], None)
    assert "Checked earlier" in reloaded.response.text
    assert page.check(page.right).json()["status"] == "solved"
    assert other.check(page.wrong[1]).json()["remark"] == "You have already solved this one."
    assert Page(page.task).play["answer"] == page.right
    assert (Attempt.objects.count(), standing(page).points) == (3, 1)


def test_a_check_of_a_replaced_variant_is_marked_on_that_variant(page):
    give_new_variant(page.task)
    make_pending_variants()
    reply = page.check(page.right).json()
    assert reply["mark"]["verdict"] == "right"
    assert reply["variant"] != page.play["variant"]
    assert "has replaced" in reply["remark"]
    task = Task.objects.get(pk=page.task.pk)
    assert (task.draft, task.active_at, standing(page).points) == (None, None, None)
    assert Attempt.objects.get().variant_id == page.play["variant"]
    assert Page(page.task).play["note"] == "2 attempts left"


def test_a_classmates_variant_cannot_be_checked(page):
    other = Page(task_of(page.task.arrangement.assignment, "Bo"))
    assert page.post("answer", other.letter(other.right, key="k")).status_code == 409
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    ("late", "remark"),
    [
        ("accept", ""),
        ("half", "It earns half the points, unless your teacher accepts it as on time."),
        ("refuse", "It is kept, but counts only if your teacher accepts it."),
    ],
)
def test_an_answer_that_waited_past_the_due_date_is_kept_with_both_times(page, late, remark):
    due = timezone.now() - timedelta(hours=1)
    Assignment.objects.update(due_at=due, late=late)
    reply = page.check(page.right, waited_ms=2 * HOUR_MS).json()
    assert reply["remark"].removeprefix("It arrived after the due date. ") == remark
    assert Page(page.task).play["remark"] == reply["remark"]
    attempt = Attempt.objects.get()
    assert attempt.checked_at < due < attempt.created_at


def test_an_answer_checked_on_two_devices_keeps_the_earlier_time(page):
    Page(page.task).check(page.right)
    page.check(page.right, waited_ms=2 * HOUR_MS)
    page.check(page.right)
    assert Attempt.objects.get().checked_at < timezone.now() - timedelta(hours=1)


@pytest.mark.parametrize("waited", [None, -5, 10**30, "soon", 1.5])
def test_a_senseless_clock_does_not_lose_the_answer(page, waited):
    assert page.check(page.right, waited_ms=waited).json()["status"] == "solved"
    assert Attempt.objects.get().checked_at is None


def test_a_draft_that_arrives_after_the_due_date_is_kept(page):
    Assignment.objects.update(due_at=YESTERDAY, late="refuse")
    assert page.save(["1,1"]).json()["open"] is False
    assert Page(page.task).play["answer"] == ["1,1"]


def test_of_a_pupil_who_has_left_only_what_was_checked_before_is_taken(page):
    membership.leave(page.task.arrangement.member)
    assert page.save(page.right).status_code == page.check(page.right).status_code == 404
    assert page.check(page.right, waited_ms=HOUR_MS).json()["status"] == "solved"


def test_a_pupil_learns_only_of_their_own_tasks(page):
    ids = [page.task.pk, task_of(page.task.arrangement.assignment, "Bo").pk, 7]
    reply = page.client.post(url("own-tasks"), {"ids": ids}, "application/json")
    assert reply.json() == {"tasks": [page.play["task"]]}


def test_an_answer_is_never_filed_under_the_next_child_at_the_laptop(page, classroom):
    page.client.post(classroom.members.get(name="Bo").card.get_absolute_url())
    assert page.check(page.right).status_code == 404
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        "[" * 5000,
        '{"answer": NaN}',
        '{"answer": "\\u0000"}',
        '{"serial": -1}',
        "0" * 10**6,
    ],
    ids=range(7),
)
def test_a_senseless_request_is_a_400(page, body):
    assert page.post("answer", body).status_code == 400


def test_hints_come_one_at_a_time(page):
    ask = {"variant": page.play["variant"]}
    counts = [len(page.post("hint", ask | {"wanted": n}).json()["hints"]) for n in (9, 1, 2, 3, 4)]
    assert counts == [1, 1, 2, 3, 3]
    assert Page(page.task).play["more"] is False


@pytest.mark.parametrize(
    ("late", "points"), [("accept", 1), ("half", Decimal("0.5")), ("refuse", None)]
)
def test_late_work(page, late, points):
    Assignment.objects.update(due_at=YESTERDAY, late=late)
    page.check(page.right)
    assert (standing(page).points, standing(page).is_late) == (points, points is not None)


def test_a_pupil_sees_what_is_next_and_nothing_of_the_others(classroom):
    assign(classroom, title="Later")
    soon = assign(classroom, TYPE, TYPE, title="Soon", due_at=timezone.now() + timedelta(hours=1))
    page = Page(task_of(soon, "Ann"))
    page.check(page.right)
    home = page.client.get(url("my-work"))
    assert home.context["to_do"][0].resume_url == url("step", soon, 2)
    assert "Solved: 1 of 2." in home.text
    assert ">Bo<" not in home.text + page.client.get(url("work", soon)).text
