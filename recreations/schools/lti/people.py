"""A course's class and its people. Accounts are found by the platform's ids, and nothing else."""

import contextlib
import time
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.models import Group
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import get_language

from puzzles.engines.messages import Json, _
from puzzles.models import new_id
from puzzles.services.batches import batched
from recreations.accounts.models import User
from recreations.classroom.classes import membership
from recreations.classroom.models import Card, Classroom, Membership
from recreations.classroom.rosters.reading import Entry
from recreations.schools.lti.claims import Claims, Person, Refused, identifier
from recreations.schools.models import Course, Delivery, Enrolment, Identity, Platform

# A platform's administrators and its test pupil open courses that do not list them.
UNLISTED_STAY = timedelta(hours=2)
PEOPLE_AT_ONCE = 10
ROSTER_FRESH = timedelta(minutes=5)


def course_of(platform: Platform, launch: Claims) -> Course:
    """Call it in a transaction. The platform's row is locked, so each account is made once."""
    lock(platform)
    courses = Course.objects.select_related("classroom")
    course, is_new = courses.get_or_create(platform=platform, context_id=launch.context_id)
    now = timezone.now()
    if course.classroom is None or course.classroom.deleted_at:
        if not (is_new or launch.person.is_teacher):
            raise _class_deleted()
        course.links.all().delete()
        course.enrolments.all().delete()
        course.classroom, course.roster_read_at = _new_class(platform, launch), None
    is_stale = course.roster_read_at is None or course.roster_read_at < now - ROSTER_FRESH
    if is_stale and (launch.person.is_teacher or course.opened_at < now - timedelta(days=1)):
        course.due_at = now
    course.roster_url, course.opened_at = launch.roster_url or course.roster_url, now
    course.save(update_fields=["classroom", "roster_url", "roster_read_at", "opened_at", "due_at"])
    return course


def lock(platform: Platform) -> None:
    Platform.objects.select_for_update(no_key=True).get(pk=platform.pk)


def _new_class(platform: Platform, launch: Claims) -> Classroom:
    """It has no founder. In a copied course a pupil may well come before any teacher."""
    classroom = Classroom(
        name=launch.course_title[:100],
        time_zone=settings.TIME_ZONE,
        language=get_language(),
        is_joinable=False,
        platform_name=platform.name,
    )
    classroom.group = Group.objects.create(name=f"class-{classroom.pk}")
    classroom.save()
    return classroom


def admit(course: Course, person: Person) -> Identity:
    """Someone who has just launched."""
    [identity] = _enrol(course, [person])
    if not identity.user.is_active:
        raise Refused("inactive", _("Your account on this site has been switched off."))
    theirs = course.enrolments.filter(identity__subject=person.subject)
    theirs.filter(identity=identity).update(launched_at=timezone.now())
    if person.is_pupil:  # if they taught before, the roster now decides whether they still do
        theirs.exclude(identity=identity).update(launched_at=None)
    return identity


def apply_roster(course: Course, members: Sequence[Json], asked_at: datetime) -> None:
    """Teachers leave once their successors are in. Pupils come last, as they may not all fit."""
    # Moodle lists a non-editing teacher as a learner, and launches them as a teacher.
    came_to_teach = course.enrolments.filter(identity__is_teacher=True, launched_at__isnull=False)
    teaching = set(came_to_teach.values_list("identity__subject", flat=True))
    listed, inactive, confirmed = {}, set(), set()
    for member in members:
        person = Person.of(member, identifier(member, "user_id"), member.get("roles"))
        if member.get("status", "Active") != "Active":
            inactive.add(person.subject)
        elif person.subject and (person.is_teacher or person.is_pupil):
            if person.is_teacher:
                confirmed.add(person.subject)
            elif person.subject in teaching:
                person = replace(person, is_teacher=True, is_pupil=False)
            listed[person.subject, person.is_teacher] = person

    def leavers(*, are_teachers: bool) -> Iterator[Enrolment]:
        enrolled = course.enrolments.filter(identity__is_teacher=are_teachers)
        for each in list(enrolled.select_related("identity__user")):
            subject = each.identity.subject
            since = asked_at if subject in inactive else asked_at - UNLISTED_STAY
            has_just_come = each.launched_at and each.launched_at > since
            if (subject, are_teachers) not in listed and not has_just_come:
                yield each

    _enrol_all(course, [each for each in listed.values() if each.is_teacher])
    with _changing(course):
        # The list speaks for these from now on, so also if it later makes one a learner.
        known = came_to_teach.filter(identity__subject__in=confirmed, launched_at__lte=asked_at)
        known.update(launched_at=None)
        for each in leavers(are_teachers=True):
            _remove_teacher(course, each)
        for each in leavers(are_teachers=False):
            _remove_pupil(course, each)
    _enrol_all(course, [each for each in listed.values() if each.is_pupil])


def _enrol_all(course: Course, people: Sequence[Person]) -> None:
    for batch in batched(people, PEOPLE_AT_ONCE):
        with _changing(course):
            _enrol(course, batch)


@contextlib.contextmanager
def _changing(course: Course) -> Iterator[None]:
    began = time.monotonic()
    with transaction.atomic():
        lock(course.platform)
        if not Classroom.objects.filter(pk=course.classroom_id).exists():
            raise _class_deleted()
        yield
    if not connection.in_atomic_block:  # on SQLite, pupils' saves have been waiting
        time.sleep(time.monotonic() - began)


def _class_deleted() -> Refused:
    return Refused("class-deleted", _("Your teacher has deleted this class."))


def _enrol(course: Course, people: Collection[Person]) -> list[Identity]:
    classroom = class_of(course)
    found = course.platform.identities.filter(subject__in=[each.subject for each in people])
    known = {(each.subject, each.is_teacher): each for each in found.select_related("user")}
    users = [each.user_id for each in known.values()]
    present = {each.user_id: each for each in classroom.members.current().filter(user__in=users)}
    teachers = set(classroom.teachers.values_list("pk", flat=True))
    identities, new_pupils = [], []
    for person in people:
        identity = known.get((person.subject, person.is_teacher))
        if identity is None and person.is_pupil:
            new_pupils.append(person)
            continue
        identity = identity or _new_teacher(course.platform, person)
        if person.is_teacher and identity.user_id not in teachers:
            membership.add_teacher(classroom, identity.user)
        elif person.is_pupil and identity.user_id not in present:
            member = membership.join(classroom, identity.user, person.name or identity.name)
            membership.rename(member, member.name, membership.sort_key(member.name, person.family))
            _keep_card_in_a_class(identity.user)
        if person.name not in ("", identity.name):
            _rename(identity, person)
        identities.append(identity)
    if new_pupils:
        entries = [Entry(each.shown_name, each.family) for each in new_pupils]
        made = zip(new_pupils, membership.create_pupils(classroom, entries), strict=True)
        identities += Identity.objects.bulk_create(
            Identity(
                platform=course.platform,
                subject=person.subject,
                is_teacher=False,
                user=member.user,
                name=member.name,
            )
            for person, member in made
        )
    Enrolment.objects.bulk_create(
        [Enrolment(course=course, identity=each) for each in identities], ignore_conflicts=True
    )
    return identities


def class_of(course: Course) -> Classroom:
    assert course.classroom is not None
    return course.classroom


def _new_teacher(platform: Platform, person: Person) -> Identity:
    name = person.shown_name
    user = User.objects.create_user(f"teacher-{new_id()}", display_name=name)
    return platform.identities.create(subject=person.subject, is_teacher=True, user=user, name=name)


def _rename(identity: Identity, person: Person) -> None:
    """A name that a teacher has changed here stays."""
    if not identity.is_teacher:
        for member in identity.user.memberships.current().filter(name=identity.name):
            membership.rename(member, person.name, membership.sort_key(person.name, person.family))
    elif not identity.is_linked:
        User.objects.filter(pk=identity.user_id).update(display_name=person.name)
    identity.name = person.name
    identity.save(update_fields=["name"])


def _remove_pupil(course: Course, enrolment: Enrolment) -> None:
    user = enrolment.identity.user
    if member := class_of(course).members.current().filter(user=user).first():
        membership.leave(member)
        # Moodle drops a leaver's grades, so they go again if the pupil comes back.
        Delivery.objects.filter(member=member).update(has_arrived=False)
        _keep_card_in_a_class(user)
    enrolment.delete()


def _remove_teacher(course: Course, enrolment: Enrolment) -> None:
    """The last one stays until there is another."""
    classroom, user = class_of(course), enrolment.identity.user
    if classroom.teachers.exclude(pk=user.pk).exists():
        membership.remove_teacher(classroom, user)
        enrolment.delete()


def _keep_card_in_a_class(user: User) -> None:
    """A class that the pupil has left gives up their card, and the sight of what they share."""
    places = Membership.objects.current().filter(user=user)
    is_stranded = Card.objects.filter(user=user).exclude(classroom__in=places.values("classroom"))
    if is_stranded.exists() and (place := places.first()):
        membership.hand_over([user.pk], place.classroom)
