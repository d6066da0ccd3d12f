from collections import defaultdict

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from puzzles.engines.messages import Json
from recreations.classroom.access import Request, taught_assignment
from recreations.classroom.assignments.dealing import deal, kept_for_paper
from recreations.classroom.models import Arrangement, Assignment
from recreations.learning.models import Task, Variant
from recreations.learning.variants import making
from recreations.learning.variants.paper import on_paper
from recreations.sheets import rendering


@taught_assignment
def sheets(request: Request, assignment: Assignment, *, solved: bool) -> HttpResponse:
    """A sheet for each pupil, of their own stored variants; or the key to those sheets."""
    making.collect(Variant.objects.filter(exercise__assignment=assignment))
    tasks = Task.objects.filter(
        exercise__assignment=assignment,
        arrangement__member__left_at=None,
        arrangement__is_excused=False,
    )
    context = {"classroom": assignment.classroom, "assignment": assignment, "solved": solved}
    if Variant.objects.pending().filter(tasks__in=tasks).exists():
        return render(request, "classroom/paper/sheets.html", context | {"is_waiting": True})
    # The site cannot tell whether the page goes to a printer, so it assumes that it does.
    tasks.filter(is_printed=False, variant__is_ready=True).update(is_printed=True)
    questions = {
        variant.pk: on_paper(variant.type, variant.instance, solved=solved)
        for variant in Variant.objects.filter(pk__in=tasks.values("variant"), is_ready=True)
    }
    by_pupil: dict[Arrangement, dict[int | None, Json | None]] = defaultdict(dict)
    in_order = tasks.order_by("arrangement__member", "exercise").defer("draft")
    for task in in_order.select_related("arrangement__member", "exercise"):
        task.arrangement.assignment = assignment
        by_pupil[task.arrangement][task.exercise.position] = questions.get(task.variant_id)
    revision = assignment.revision
    # The words are the same on every sheet, so they are drawn once. The key does without them.
    steps = [
        (step, "" if solved else rendering.blocks(revision, step.blocks))
        for step in revision.document.steps
        if step.question or not solved
    ]
    context |= {"revision": revision, "intro": rendering.blocks(revision, revision.document.intro)}
    context["sheets"] = [
        (arrangement, [(step, words, own.get(step.number)) for step, words in steps])
        for arrangement, own in by_pupil.items()
    ]
    context["outdated"] = kept_for_paper(assignment).count()
    return render(request, "classroom/paper/sheets.html", context)


@taught_assignment
@require_POST
def replace_outdated(request: Request, assignment: Assignment) -> HttpResponse:
    with transaction.atomic():
        kept_for_paper(assignment).update(is_printed=False)
        deal(assignment)
    return redirect("classroom:sheets", assignment.pk)
