from datetime import timedelta

import pytest
from django.utils import timezone

from recreations.classroom.classes import membership
from recreations.classroom.models import Card, Classroom
from recreations.classroom.rosters.reading import Entry
from recreations.classroom.rosters.tables import CLASS_PUPILS
from recreations.schools.lti import jobs
from recreations.schools.lti.claims import LTI
from recreations.schools.models import Course, Enrolment
from tests.recreations.classroom.factories import TYPE, url
from tests.recreations.schools.platform import PUPIL, TEACHER


def read_again(classroom):
    """The next day. Gives the teachers and the pupils."""
    Enrolment.objects.exclude(launched_at=None).update(launched_at=timezone.now() - timedelta(1))
    Course.objects.filter(classroom=classroom).update(due_at=timezone.now())
    jobs.run()
    return {*map(str, classroom.teachers.all())}, {*map(str, classroom.members.current())}


def test_the_class_follows_the_course(lms, place):
    classroom = place(TYPE).classroom
    membership.create_pupils(classroom, [Entry("Visitor")])
    bo, was = classroom.members.get(name="Bo"), lms.people.pop("p2")
    lms.people |= {"t2": ("Mr Hale", TEACHER), "p1": ("Ann Ray", PUPIL), "m": ("Parent", "#Mentor")}
    assert read_again(classroom) == ({"Ms King", "Mr Hale"}, {"Ann Ray", "Visitor"})
    lms.people = {"p2": was, "t2": lms.people["t2"]}
    assert read_again(classroom) == ({"Mr Hale"}, {"Bo", "Visitor"})
    assert classroom.members.get(name="Bo") == bo
    del lms.people["t2"]
    assert read_again(classroom)[0] == {"Mr Hale"}


@pytest.mark.slow
def test_moodles_non_editing_teacher_is_listed_as_a_learner_but_teaches(lms, place):
    lms.people["t2"] = ("Mr Hale", PUPIL)
    classroom = place(TYPE).classroom
    lms.launch("t2", {f"{LTI}roles": [TEACHER]})
    assert read_again(classroom) == ({"Ms King", "Mr Hale"}, {"Ann Lee", "Bo"})
    lms.launch("t2")
    assert read_again(classroom) == ({"Ms King"}, {"Ann Lee", "Bo", "Mr Hale"})


@pytest.mark.slow
def test_a_teacher_who_is_made_a_learner_stops_teaching_though_the_class_is_full(
    lms, place, monkeypatch
):
    lms.people["t2"] = ("Mr Hale", TEACHER)
    classroom = place(TYPE).classroom
    monkeypatch.setenv(CLASS_PUPILS.setting, "2")
    lms.people["t1"] = ("Ms King", PUPIL)
    assert read_again(classroom) == ({"Mr Hale"}, {"Ann Lee", "Bo"})


@pytest.mark.slow
def test_a_course_that_a_pupil_has_left_gives_up_their_card(lms, place):
    first = place(TYPE).classroom
    lms.launch("t1", course="c2")
    jobs.run()
    del lms.people["p1"]
    read_again(first)
    card = Card.objects.get(user__display_name="Ann Lee")
    assert card.classroom == Classroom.objects.exclude(pk=first.pk).get()


@pytest.mark.slow
def test_a_list_that_breaks_off_or_leads_elsewhere_removes_nobody(lms, new_lms, place):
    classroom, other = place(TYPE).classroom, new_lms()
    elsewhere = f"{other.url}/members"
    disguised = f"{other.url}\\@127.0.0.1:{lms.server_port}/members"
    for fault, said in [
        ((200, {"members": []}, {"Link": f'<{elsewhere}>; rel="next"'}), other.url),
        ((302, "", {"Location": elsewhere}), other.url),
        ((302, "", {"Location": disguised}), "not among its addresses"),
        ((200, {"members": []}, {"Link": f'<{lms.url}/keys>; rel="next"'}), "could not be read"),
        ((403, "No"), "HTTP 403"),
    ]:
        lms.faults["/members"] = fault
        assert read_again(classroom)[1] == {"Ann Lee", "Bo"}
        assert said in lms.teacher.get(url("schools:course", classroom)).text
    assert other.calls == []
