"""Deep linking: a teacher picks a sheet. A ticket in the form stands in for a session."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from puzzles.engines.messages import Json, _
from recreations.classroom.assignments.setting import questions_of
from recreations.classroom.models import Assignment, Mode
from recreations.pages.context import site_url
from recreations.schools.lti import marks, people
from recreations.schools.lti.claims import CHOICE_PARAMETER, Claims, Refused, identifier, text
from recreations.schools.lti.pages import for_a_platform
from recreations.schools.models import Choice, Enrolment, Launch, origin_of
from recreations.sheets.models import Sheet
from recreations.sheets.stock import lessons_by_subject, path, units

MAX_AGE = timedelta(hours=1)
MAX_OWN_LISTED = 200


def begin(request: HttpRequest, launch: Launch) -> HttpResponse:
    claims = Claims(launch.claims)
    if not origin_of(text(claims.choosing, "deep_link_return_url")):
        reason = "deep_link_return_url"
        raise Refused("incomplete", _("The site cannot use this launch: %(reason)s"), reason=reason)
    with transaction.atomic():
        people.admit(people.course_of(launch.platform, claims), claims.person)
    return _list(request, launch, teacher_of(launch))


def launch_of(request: HttpRequest) -> Launch:
    recent = Launch.objects.filter(created_at__gt=timezone.now() - MAX_AGE)
    launch = recent.filter(ticket=identifier(request.POST.dict(), "ticket")).first()
    if launch is None or not Claims(launch.claims).is_choosing:
        raise Refused("expired", _("This launch has expired."))
    return launch


def teacher_of(launch: Launch) -> Enrolment:
    claims = Claims(launch.claims)
    found = Enrolment.objects.filter(
        course__platform=launch.platform,
        course__context_id=claims.context_id,
        course__classroom__isnull=False,
        course__classroom__deleted_at=None,
        identity__subject=claims.person.subject,
        identity__is_teacher=True,
        identity__user__is_active=True,
    )
    if enrolment := found.select_related("identity__user", "course__classroom").first():
        return enrolment
    raise Refused("expired", _("This launch has expired."))


@for_a_platform
def choose(request: HttpRequest) -> HttpResponse:
    from recreations.schools.lti.client import Client

    launch = launch_of(request)
    teacher, claims = teacher_of(launch), Claims(launch.claims)
    items = []
    if "cancel" not in request.POST:
        if (picked := _picked(request, teacher)) is None:
            return _list(request, launch, teacher)
        items.append(_item(request, *picked))
    context = {
        "address": text(claims.choosing, "deep_link_return_url"),
        "token": Client(launch.platform).deep_link(claims, items),
    }
    return render(request, "schools/chosen.html", context)


def _list(request: HttpRequest, launch: Launch, teacher: Enrolment) -> HttpResponse:
    classroom = people.class_of(teacher.course)
    context = {
        "ticket": launch.ticket,
        "identity": teacher.identity,
        "classroom": classroom,
        "modes": Mode.choices,
        "own": Sheet.objects.owned_by(teacher.identity.user)[:MAX_OWN_LISTED],
        "assignments": classroom.assignments.reverse(),
        "subjects": lessons_by_subject(),
        "path": path().values(),
    }
    return render(request, "schools/choose.html", context)


def _picked(request: HttpRequest, teacher: Enrolment) -> tuple[Choice, str] | None:
    sent: Any = request.POST.dict()
    choice = Choice(platform_id=teacher.course.platform_id)
    assignments = people.class_of(teacher.course).assignments
    own = Sheet.objects.owned_by(teacher.identity.user).filter(pk=identifier(sent, "sheet"))
    unit = units().get(sent.get("unit", ""))
    if assignment := assignments.filter(pk=identifier(sent, "assignment")).first():
        choice.assignment, choice.is_existing = assignment, True
        choice.sheet_id, choice.mode = assignment.revision.sheet_id, assignment.mode
        choice.maximum, title = marks.maximum_of(assignment), assignment.title
    elif sheet := unit.sheet if unit else own.first():
        choice.sheet = sheet
        choice.mode = sent["mode"] if sent.get("mode") in Mode.values else Mode.OWN_PACE
        questions = questions_of(Assignment(mode=choice.mode), sheet.latest)
        choice.maximum = sum(each.exercise.points for each in questions)
        title = unit.title if unit else str(sheet)
    else:
        return None
    choice.save()
    return choice, title


def _item(request: HttpRequest, choice: Choice, title: str) -> Json:
    item: Json = {
        "type": "ltiResourceLink",
        "title": title,
        "url": site_url(request) + reverse("schools:launch"),
        "custom": {CHOICE_PARAMETER: choice.pk},
        "window": {"targetName": "_blank"},
    }
    if choice.maximum:
        item["lineItem"] = {"scoreMaximum": choice.maximum, "label": title, "resourceId": choice.pk}
    return item
