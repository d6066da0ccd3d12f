"""The teacher's side of the queue, made for a phone."""

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles.engines.messages import InputError, Json
from recreations.classroom.access import Request, taught_assignment, taught_task
from recreations.classroom.models import Assignment
from recreations.classroom.written import comments, queue, reviews
from recreations.classroom.written.answers import answer_to
from recreations.classroom.written.marking import about_question
from recreations.learning.models import Task
from recreations.learning.player.requests import Conflict
from recreations.learning.questions.explain import Explain

MAX_KEY = 2**53


class MoveForm(forms.Form):
    """Each field is a button, whose value is a place. Calling 0 calls whoever is next."""

    call = forms.IntegerField(required=False, min_value=0, max_value=MAX_KEY)
    put_back = forms.IntegerField(required=False, min_value=0, max_value=MAX_KEY)
    remove = forms.IntegerField(required=False, min_value=0, max_value=MAX_KEY)


class HeardForm(forms.Form):
    place = forms.IntegerField(min_value=0, max_value=MAX_KEY)
    reviews = forms.IntegerField()
    points = forms.CharField(required=False)
    typed = forms.CharField(required=False)
    comment = forms.CharField(required=False)
    again = forms.BooleanField(required=False)


@taught_assignment
def page(request: Request, assignment: Assignment) -> HttpResponse:
    if request.method != "POST":
        return _page(request, assignment)
    form, places = MoveForm(request.POST), queue.places_in(assignment.pk)
    if form.is_valid():
        asked = form.cleaned_data
        places.filter(pk=asked["put_back"]).update(teacher=None)
        places.filter(pk=asked["remove"]).delete()
        if asked["call"] is not None and not queue.call(assignment.pk, request.user, asked["call"]):
            messages.warning(request, gettext("That pupil has left, or is with a colleague."))
    return redirect("classroom:queue", assignment.pk)


def _page(request: Request, assignment: Assignment, comment: str = "") -> HttpResponse:
    related = ["teacher", "task__exercise", "arrangement__member"]
    places = list(queue.places_in(assignment.pk).select_related(*related).defer("task__draft"))
    mine = next((each for each in places if each.teacher == request.user), None)
    context: Json = {
        "classroom": assignment.classroom,
        "assignment": assignment,
        "mine": mine,
        "waiting": [each for each in places if not each.teacher],
        "with_others": [each for each in places if each.teacher and each != mine],
    }
    if "news" in request.GET:
        context["is_hearing"] = bool(request.GET["news"])
        return JsonResponse({"queue": render_to_string("classroom/written/waiting.html", context)})
    if mine:
        context |= about_question(assignment, mine.task.exercise)
        context |= {"answer": answer_to(mine.task), "bank": comments.offered_to(request.user)}
    context |= {"is_hearing": bool(mine), "comment": comment}
    return render(request, "classroom/written/queue.html", context)


@taught_task
@require_POST
def heard(request: Request, task: Task) -> HttpResponse:
    assignment, form = task.arrangement.assignment, HeardForm(request.POST)
    if task.exercise.name != Explain.name:
        raise Http404
    if not form.is_valid():
        raise BadRequest
    sent = form.cleaned_data
    try:
        # With no points and no return there would be no mark, so "-" asks for them.
        points = sent["points"] or sent["typed"] or ("" if sent["again"] else "-")
        review = reviews.Review.read(
            task.exercise, points, sent["comment"], is_returned=sent["again"]
        )
        queue.record(task, sent["place"], sent["reviews"], review, request.user)
    except (Conflict, InputError) as error:
        messages.error(request, error.message.render(gettext))
        return _page(request, assignment, sent["comment"])
    done = gettext("%(name)s will try again.") if sent["again"] else gettext("%(name)s: marked.")
    messages.success(request, done % {"name": task.arrangement.member})
    return redirect("classroom:queue", assignment.pk)
