"""The pupil's side of a led lesson."""

import pytest
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from recreations.accounts.models import User
from recreations.classroom.leading.following import answering_polls
from recreations.classroom.models import Assignment, Pace
from recreations.classroom.models.pace import HOLD_LASTS, Hold
from tests.recreations.classroom.factories import Page, browser_of, task_of, url

FREE = {"first": None, "last": None, "paused": False}


@pytest.fixture
def ann(classroom):
    return browser_of(classroom.members.first().user)


def polled(pupil, assignment):
    reply = pupil.get(url("pace", assignment)).json()
    return {name: reply[name] for name in FREE}


def test_the_poll_is_two_reads_and_no_template(ann, homework):
    assert polled(ann, homework) == FREE
    Pace.objects.create(assignment=homework, first=2, last=3, led_at=timezone.now())
    with CaptureQueriesContext(connection) as made:
        response = ann.get(url("pace", homework))
    assert [query["sql"].split()[0] for query in made] == ["SELECT", "SELECT"]
    assert not response.templates
    assert polled(ann, homework) == {"first": 2, "last": 3, "paused": False}


def test_a_forgotten_hold_ends_by_itself(ann, homework):
    began = timezone.now() - HOLD_LASTS
    Pace.objects.create(assignment=homework, first=1, last=1, is_paused=True, led_at=began)
    assert polled(ann, homework) == FREE


def test_a_replaced_card_no_longer_hears_the_pace(ann, teacher, classroom, homework):
    teacher.post(url("reissue", classroom.members.first()))
    assert ann.get(url("pace", homework)).status_code == 403


def test_the_poll_shuts_out_whom_a_page_does(classroom, homework):
    """It does the work of `request.user` by itself."""
    account = User.objects.filter(pk=classroom.members.first().user_id)
    for rows, change in [
        (account, {"is_active": False}),
        (account, {"password": "another"}),
        (Session.objects, {"expire_date": timezone.now()}),
        (Assignment.objects, {"deleted_at": timezone.now()}),
        (Assignment.objects, {"opens_at": timezone.now() + HOLD_LASTS}),
    ]:
        pupil = browser_of(account.get())
        assert polled(pupil, homework) == FREE
        with transaction.atomic():
            rows.update(**change)
            assert pupil.get(url("pace", homework)).status_code == 403
            assert pupil.get(url("work", homework)).status_code in {302, 404}
            transaction.set_rollback(True)


def test_the_nearest_open_step_is_in_the_sheet():
    assert [Hold(2, 4).nearest(n, 9) for n in (1, 2, 3, 4, 5)] == [2, 2, 3, 4, 4]
    assert [Hold(7, 8).nearest(n, 5) for n in (1, 7)] == [5, 5]
    assert [Hold().nearest(n, 5) for n in (0, 3, 6)] == [1, 3, 5]


def test_a_poll_skips_django_until_the_pupil_leaves_or_signs_out(classroom, homework):
    def ahead_of_django(pupil):
        cookie = f"other=1; sessionid={pupil.cookies['sessionid'].value}"
        asked = {"REQUEST_METHOD": "GET", "PATH_INFO": url("pace", homework), "HTTP_COOKIE": cookie}
        [body] = answering_polls(lambda *request: [b"passed on"])(asked, lambda *reply: None)
        return body

    members = list(classroom.members.all()[:2])
    leaver, other = pupils = [browser_of(each.user) for each in members]
    assert set(map(ahead_of_django, pupils)) == {leaver.get(url("pace", homework)).content}
    classroom.members.filter(pk=members[0].pk).update(left_at=timezone.now())
    other.session.delete()
    assert set(map(ahead_of_django, pupils)) == {b"passed on"}
    assert [each.get(url("pace", homework)).status_code for each in (leaver, other)] == [403, 403]


def test_a_save_is_answered_with_the_pace(classroom, homework):
    page = Page(task_of(homework, classroom.members.first().name))
    Pace.objects.create(assignment=homework, first=1, last=1, is_paused=True, led_at=timezone.now())
    pace = page.save(page.right).json()["pace"]
    assert pace == page.client.get(url("pace", homework)).json()
    assert pace["paused"]
