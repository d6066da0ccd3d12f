"""What the room sees of a led assignment. No name, and no key to one, is ever sent to it."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from puzzles.engines.messages import Json
from recreations.classroom.access import Request, taught_assignment
from recreations.classroom.leading.answers import KINDS
from recreations.classroom.leading.lesson import Lesson
from recreations.classroom.live import live_page
from recreations.classroom.models import Assignment, Exercise
from recreations.classroom.models.pace import View
from recreations.learning.models import Variant
from recreations.learning.player import views as player
from recreations.learning.player.plays import Solver
from recreations.learning.practice import stock
from recreations.learning.variants import making, showing

EVERY_MS = 1000


@taught_assignment
def page(request: Request, assignment: Assignment) -> HttpResponse:
    if assignment.is_contest:
        return redirect("classroom:scoreboard", assignment.pk)
    lesson = Lesson(assignment)
    pace, view, answers = lesson.pace, lesson.view, lesson.answers
    context: Json = {
        "lesson": lesson,
        "revision": lesson.revision,
        "step": lesson.step,
        "view": view,
    }
    shown: object = None
    if attempt := lesson.enlarged:
        mark = attempt.mark if pace.shows_verdicts else None
        context["play"] = lambda: _play(assignment, attempt.variant, attempt.answer, mark)
        shown = attempt.pk, pace.shows_verdicts
    elif view == View.ANSWERS and answers:
        shown = answers.key, pace.picked, pace.shows_verdicts
    elif view == View.MISTAKES:
        context["mistakes"] = lesson.grid.mistakes()
        shown = [(each.name, len(each.examples)) for each in context["mistakes"]]
    elif lesson.exercise and (variant := _variant_to_show(lesson.exercise)):
        context["variant"] = variant
        context["play"] = variant.is_ready and (lambda: _play(assignment, variant))
        shown = variant.pk, variant.is_ready, variant.failure
    keys = {"slide": (assignment.revision_id, lesson.step.number, view, shown)}
    template = "classroom/leading/projector"
    return live_page(request, template, assignment, keys=keys, every_ms=EVERY_MS, **context)


def _variant_to_show(exercise: Exercise) -> Variant | None:
    """The class's puzzle where all have the same. Else one like it, which spoils nobody's own."""
    if exercise.name in KINDS:
        return None
    level = exercise.level or exercise.assignment.level
    dealt = Variant.objects.filter(exercise=exercise, tasks__isnull=False)
    if not (exercise.is_fixed or exercise.revision_id):
        dealt = dealt.filter(is_common=True, level=level)
    variant = dealt.order_by("pk").first()
    if variant is None:
        return None if exercise.is_fixed else stock.variant_of(exercise.name, level, 1)
    if not variant.is_ready:
        making.collect(Variant.objects.filter(pk=variant.pk))
    return variant


def _play(
    assignment: Assignment, variant: Variant, answer: object = None, mark: Json | None = None
) -> Json:
    """The teacher's own play at it, which changes no pupil's board or mark."""
    namespace = "classroom:trial" if variant.exercise_id else "practice"
    page = reverse("classroom:projector", args=[assignment.pk])
    settings = player.settings_of(variant, namespace, variant.pk, title=str(assignment), page=page)
    return settings | showing.board(variant, answer, mark) | {"resumes": answer is None}


def find_variant(solver: Solver, pk: str) -> Variant:
    if solver.user is None:
        raise Http404
    taught = Variant.objects.filter(
        exercise__assignment__classroom__teachers=solver.user, exercise__assignment__deleted_at=None
    )
    return get_object_or_404(taught, pk=pk, is_ready=True)
