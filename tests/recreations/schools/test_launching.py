import time
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from puzzles.models import Puzzle
from recreations.accounts.models import User
from recreations.classroom.models import Assignment, Classroom
from recreations.schools.lti import client, launching, linking
from recreations.schools.lti.claims import LTI
from recreations.schools.models import Identity, Platform
from recreations.sheets import saving
from tests.recreations.classroom.factories import (
    TYPE,
    assign,
    browser_of,
    rewrite,
    task_of,
    update,
    url,
)
from tests.recreations.schools.platform import PUPIL, TEACHER
from tests.site import PASSWORD


def refusal(response):
    """Its code, from a page that a platform can show."""
    assert "frame-ancestors *" in response["Content-Security-Policy"]
    assert "X-Frame-Options" not in response
    assert "_auth_user_id" not in response.client.session
    return response.context["refusal"].code


@pytest.mark.slow
def test_a_choice_sets_nothing_until_a_click_opens_it_signed_in(lms, settings):
    settings.SIGNUP_IS_OPEN = False
    lms.pick(unit="three-laws")
    assert not Assignment.objects.exists()
    page = lms.launch("p1")
    assignment = Assignment.objects.get()
    assert page.request["PATH_INFO"] == url("work", assignment)
    assert (str(page.context["user"]), page.context["user"].is_pupil) == ("Ann Lee", True)
    assert page.client.session.get_expire_at_browser_close()
    assert lms.maximum == sum(each.points for each in assignment.exercises.all()) > 0
    assert lms.launch("t1").request["PATH_INFO"] == url("grid", assignment)


def test_a_framed_launch_moves_to_a_window_but_choosing_does_not(lms):
    sent, frame = {"iss": lms.url, "login_hint": "p1"}, Client(headers={"Sec-Fetch-Dest": "iframe"})
    page = frame.post("/lti/login/", sent)
    assert not page.cookies
    assert Client().get(page.context["address"])["Location"].startswith(f"{lms.url}/auth?")
    choosing = frame.post(
        "/lti/login/", sent | {"target_link_uri": "http://testserver/lti/choose/"}
    )
    assert choosing.status_code == 302


def test_a_launch_that_is_wrong_in_any_way_is_refused(lms):
    staff_elsewhere = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"
    for changes, code in [
        ({"exp": time.time() - 1}, "expired"),
        ({"exp": None}, "signature"),
        ({"aud": "another"}, "not-ours"),
        ({"aud": ["site", "another"]}, "not-ours"),
        ({"iss": "another"}, "not-ours"),
        ({"nonce": "another"}, "not-ours"),
        ({f"{LTI}deployment_id": "2"}, "deployment"),
        ({f"{LTI}message_type": "LtiStartProctoring"}, "incomplete"),
        ({f"{LTI}resource_link": "text"}, "incomplete"),
        ({"sub": None}, "incomplete"),
        ({f"{LTI}context": None}, "no-course"),
        ({f"{LTI}roles": [staff_elsewhere]}, "no-role"),
    ]:
        assert refusal(lms.launch("p1", changes)) == code, changes
    assert refusal(lms.launch("p1", key="forged")) == "signature"
    assert refusal(lms.picker("p1")) == "not-teacher"
    for token in ("", "a.b.c", "W10.W10."):
        form = lms.signed(Client(), "p1") | {"id_token": token}
        assert refusal(Client().post("/lti/launch/", form)) == "signature"
    assert refusal(Client().get("/lti/login/?iss=x&login_hint=1")) == "unknown"
    assert not User.objects.exists()


def test_a_launch_works_once_and_soon_and_in_its_own_browser(lms, monkeypatch):
    browser = Client()
    form = lms.signed(browser, "p1")
    entrance = Client().post("/lti/launch/", form)["Location"]
    assert refusal(Client().post("/lti/launch/", form)) == "replayed"
    assert refusal(Client().get(entrance)) == "other-browser"
    assert browser.get(entrance)["Location"] == url("my-work")
    browser.logout()
    assert refusal(browser.get(entrance)) == "replayed"
    monkeypatch.setattr(launching, "MAX_AGE", timedelta(seconds=-1))
    assert refusal(lms.launch("p1")) == "expired"


def test_a_platforms_keys_are_kept_until_it_has_a_new_one(lms, monkeypatch):
    monkeypatch.setattr(client, "KEYS_FRESH_SECONDS", 0)
    for key in ("first", "first", "forged"):
        lms.key = key
        assert lms.launch("p1").status_code == 200
    assert lms.calls == ["/keys", "/keys"]


def test_accounts_are_never_joined_by_name_or_address_or_across_roles(lms, make_user):
    other = make_user("t1", email="king@example.org", display_name="Ms King")
    teacher = lms.launch("t1", {"email": other.email, "preferred_username": "t1"}).context["user"]
    as_pupil = lms.launch("t1", {f"{LTI}roles": [PUPIL]}).context["user"]
    assert len({other.pk, teacher.pk, as_pupil.pk}) == 3
    assert lms.launch("t1", {"name": "Mrs King"}).context["user"] == teacher
    User.objects.filter(pk=teacher.pk).update(is_active=False)
    assert refusal(lms.launch("t1")) == "inactive"


@pytest.mark.parametrize(("whose", "kept"), [("mine", 1), ("other", 0)])
def test_a_pupil_is_asked_whose_the_guests_work_is(lms, client, whose, kept):
    client.post("/sheets/new/")
    page = lms.launch("p1", browser=client)
    client.post(page.request["PATH_INFO"], {"whose": whose})
    assert User.objects.get(is_pupil=True).sheets.count() == kept


def test_a_teacher_links_their_account_by_signing_in(lms, ada, client, make_puzzle):
    sheet, ticket = saving.create(ada, "# Mine\n## A\nWords."), lms.picker().context["ticket"]
    made = make_puzzle(Identity.objects.get().user).puzzle
    client.force_login(ada)
    assert client.post("/lti/link/").status_code == 403
    begin = {"path": "/lti/link/begin/", "data": {"ticket": ticket}}
    assert client.post(**begin, headers={"Origin": lms.url}).status_code == 403
    sign_in = client.post(**begin, headers={"Origin": "http://testserver"})["Location"]
    assert client.post("/lti/link/")["Location"] == sign_in
    asked = client.post(sign_in, {"login": "ada", "password": PASSWORD}, follow=True)
    assert "Ms King" in asked.text
    assert Identity.objects.get().user != ada
    client.post("/lti/link/")
    assert list(User.objects.all()) == list(Classroom.objects.get().teachers.all()) == [ada]
    assert Puzzle.objects.get(pk=made.pk).owner == ada
    assert list(Client().post("/lti/choose/", {"ticket": ticket}).context["own"]) == [sheet]
    assert lms.launch("t1").context["user"] == ada


@pytest.mark.slow
def test_a_linked_teachers_marks_keep_their_name(lms, place, ada):
    task = task_of(place("```explain\nWhy?\n```"), "Bo")
    identity = Identity.objects.get(is_teacher=True)
    task.attempts.create(variant=task.variant, verdict="received", mark={}, reviewer=identity.user)
    linking.link(identity, ada)
    assert task.attempts.get().reviewer == ada


def test_only_ones_own_sheets_can_be_picked(lms, ada):
    sent = {"ticket": lms.picker().context["ticket"], "sheet": saving.create(ada, "# Secret").pk}
    assert "token" not in Client().post("/lti/choose/", sent).context


@pytest.mark.slow
def test_a_copied_course_gets_its_own_class_and_the_updated_sheet_without_dates(lms, place):
    first = place(TYPE)
    update(lms.teacher, rewrite(first, TYPE, "Words."))
    Assignment.objects.update(due_at=timezone.now(), attempts=2)
    for role in (TEACHER, PUPIL):  # in a course of her own, Ann would read her homework's answers
        assert refusal(lms.launch("p1", {f"{LTI}roles": [role]}, course="hers")) == "own-work"
    lms.people["p3"] = ("Cy", PUPIL)
    lms.launch("p3", course="next year")
    page = lms.launch("p1", course="next year")
    first, copy = Assignment.objects.all()
    assert page.request["PATH_INFO"] == url("work", copy)
    assert (copy.revision, copy.attempts, copy.due_at) == (first.revision, 2, None)
    assert copy.classroom != first.classroom
    assert User.objects.filter(display_name="Ann Lee").count() == 1


@pytest.mark.slow
def test_an_assignment_that_was_set_here_can_be_picked(lms, place):
    classroom = place(TYPE).classroom
    classroom.founder = classroom.teachers.get()
    existing = assign(classroom, due_at=timezone.now())
    lms.pick(assignment=existing.pk)
    lms.people["p3"] = ("Late Comer", PUPIL)
    assert lms.launch("p3").request["PATH_INFO"] == url("work", existing)
    Assignment.objects.update(opens_at=timezone.now() + timedelta(days=1))
    assert "has not opened yet" in lms.launch("p3").text


@pytest.mark.slow
def test_what_is_deleted_stays_deleted_when_a_pupil_clicks(lms, place, run_jobs):
    assignment = place(TYPE)
    lms.teacher.post(url("delete-assignment", assignment))
    assert refusal(lms.launch("p1")) == "gone"
    lms.teacher.post(url("delete", assignment.classroom))
    assert not Identity.objects.filter(is_teacher=False).exists()
    assert refusal(lms.launch("p1")) == "class-deleted"
    run_jobs()
    assert refusal(lms.launch("p1")) == "class-deleted"
    assert lms.launch("t1").request["PATH_INFO"] == url("grid", Assignment.objects.get())


def test_an_account_with_no_password_is_exported_and_deleted(lms):
    teacher = lms.launch("t1").client
    assert b"school.json" in teacher.get("/accounts/export/").getvalue()
    assert teacher.post(url("schools:unlink", Identity.objects.get())).status_code == 404
    teacher.post("/accounts/delete/")
    assert User.objects.exists()
    teacher.post("/accounts/delete/", {"sure": "on"})
    assert not User.objects.exists()
    assert not Identity.objects.exists()


@pytest.mark.slow
def test_disconnecting_a_platform_leaves_an_ordinary_class(lms, place, make_user):
    classroom, form = place(TYPE).classroom, lms.signed(Client(), "p1")
    staff = browser_of(make_user("root", is_staff=True))
    address = url("schools:delete-platform", Platform.objects.get())
    assert "Ms King" in staff.get(address).text
    staff.post(address)
    assert refusal(Client().post("/lti/launch/", form)) == "unknown"
    assert len(lms.teacher.get(url("cards", classroom)).context["cards"]) == 2
    assert url("schools:course", classroom) not in lms.teacher.get(url("class", classroom)).text
