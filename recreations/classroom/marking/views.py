from copy import copy
from typing import Any

from django.contrib import messages
from django.core.validators import MaxValueValidator
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from puzzles.engines.messages import Json
from recreations.classroom.access import Request, taught_assignment, taught_task
from recreations.classroom.assignments.dealing import give_new_variant
from recreations.classroom.assignments.updating import newer_sheets
from recreations.classroom.contests.sharing import with_team
from recreations.classroom.editing import EditForm
from recreations.classroom.live import live_page
from recreations.classroom.marking import decisions
from recreations.classroom.marking.board import Board, neighbours
from recreations.classroom.marking.grid import Grid
from recreations.classroom.marking.preview import Preview
from recreations.classroom.marking.regrading import Regrade
from recreations.classroom.models import Assignment
from recreations.learning.models import Task, Variant
from recreations.learning.variants import making


class OverrideForm(EditForm[Task]):
    class Meta:
        model = Task
        fields = ["override", "note"]
        help_texts = {"override": _("Leave it empty to keep the checker's mark.")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        most, field = self.instance.exercise.points, self.fields["override"]
        field.label = gettext("Points, out of %(most)s") % {"most": most}
        field.validators.append(MaxValueValidator(most))
        field.widget.attrs.update(min=0, max=most)

    @transaction.atomic
    def save(self, commit: bool = True) -> Task:
        if "override" in self.changed_data:
            decisions.set_own_mark(self.instance, self.instance.override)
        if "note" in self.changed_data:
            with_team(self.instance).update(note=self.instance.note)
        return self.instance


@taught_assignment
def grid(request: Request, assignment: Assignment) -> HttpResponse:
    if "project" in request.GET:  # a bookmark on a projector must not bring up the names
        return redirect("classroom:projector", assignment.pk)
    shown = Grid(assignment)
    newer = [] if "seen" in request.GET else newer_sheets(assignment, request.user)
    return live_page(request, "classroom/marking/grid", assignment, grid=shown, newer=newer)


@taught_assignment
@require_POST
def make_again(request: Request, assignment: Assignment) -> HttpResponse:
    making.try_again(Variant.objects.filter(exercise__assignment=assignment))
    return redirect(assignment)


@taught_task
def board(request: Request, task: Task) -> HttpResponse:
    """The pupil's own stored instance: as it is now, at any attempt, or solved."""
    if "project" in request.GET:
        return redirect("classroom:projector", task.arrangement.assignment_id)
    form = OverrideForm(request.POST or None, instance=copy(task))
    around = neighbours(task)
    if form.is_valid():
        form.save()
        messages.success(request, gettext("Saved."))
        onward = around["next"] if "onward" in request.POST else None
        return redirect("classroom:board", onward or task.pk)
    making.collect_for(task)
    shown = Board(task, request.GET.get("attempt", ""), is_solution="solution" in request.GET)
    context: Json = {
        "task": task,
        "board": shown,
        "play": shown.play(),
        "form": form,
        "around": around,
    }
    return live_page(request, "classroom/marking/board", task.arrangement.assignment, **context)


@taught_task
@require_POST
def decide(request: Request, task: Task) -> HttpResponse:
    is_accepted = "accept" in request.POST
    wanted = request.POST.get("accept" if is_accepted else "decline")
    found = [each for each in task.attempts.only("key") if str(each.pk) == wanted]
    if not found:
        raise Http404
    decisions.accept(found[0], task, is_accepted=is_accepted)
    messages.success(request, gettext("Saved."))
    return redirect("classroom:board", task.pk)


@taught_task
@require_POST
def new_variant(request: Request, task: Task) -> HttpResponse:
    if task.arrangement.assignment.is_contest:
        raise Http404
    give_new_variant(task)
    messages.success(request, gettext("The pupil has a new variant, with fresh attempts."))
    return redirect("classroom:board", task.pk)


@taught_assignment
def regrade(request: Request, assignment: Assignment) -> HttpResponse:
    edit = Regrade(assignment, request.user)
    preview = Preview(assignment, edit.applied_to)
    if request.method == "POST" and not edit.is_waiting and preview.is_confirmed(request.POST):
        count = edit.save()
        done = ngettext("%(count)s mark was changed.", "%(count)s marks were changed.", count)
        messages.success(request, done % {"count": count})
        return redirect(assignment)
    context = {
        "classroom": assignment.classroom,
        "assignment": assignment,
        "preview": preview,
        "is_waiting": edit.is_waiting,
    }
    return render(request, "classroom/marking/regrade.html", context)
