"""The teacher's own screen in a led lesson."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from puzzles.engines.messages import _, notice
from recreations.classroom.access import Request, taught_assignment
from recreations.classroom.leading.commands import Command
from recreations.classroom.leading.lesson import Lesson
from recreations.classroom.live import live_page
from recreations.classroom.models import Assignment
from recreations.pages.errors import refuse

EVERY_MS = 2000
NOT_DONE = notice("command", _("That could not be done. The page may be out of date."))


@taught_assignment
def page(request: Request, assignment: Assignment) -> HttpResponse:
    if assignment.is_contest:
        return redirect("classroom:contest", assignment.pk)
    lesson = Lesson(assignment, request.GET.get("step", ""))
    answers, pace = lesson.answers, lesson.pace
    place = assignment.revision_id, lesson.step.number
    keys = {
        "notes": place,
        "answers": (place, answers and answers.key, pace.picked),
        "range": assignment.revision_id,
    }
    template = "classroom/leading/console"
    return live_page(request, template, assignment, keys=keys, every_ms=EVERY_MS, lesson=lesson)


@taught_assignment
@require_POST
def command(request: Request, assignment: Assignment) -> HttpResponse:
    form = Command(assignment, request.POST)
    if assignment.is_contest or not form.is_valid():
        return refuse(request, 400, NOT_DONE)
    form.save()
    console = reverse("classroom:lead", args=[assignment.pk])
    if "HX-Request" not in request.headers:
        return redirect(console)
    # A console that was looking at another step follows the lesson again once it moves it.
    was_aside = "?step=" in request.headers.get("HX-Current-URL", "")
    if was_aside and (form.cleaned_data["go"] or form.cleaned_data["gather"]):
        return HttpResponse(status=204, headers={"HX-Redirect": console})
    return HttpResponse(status=204, headers={"HX-Trigger": "refresh"})
