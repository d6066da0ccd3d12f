"""A pupil's page for one step of an assignment."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from puzzles.engines.messages import Json
from puzzles.exercises import TYPES
from puzzles.services.prepared import Prepared
from recreations.classroom.access import Request, own_assignment, own_task
from recreations.classroom.contests.entry import may_see_questions
from recreations.classroom.marking.grading import Exclusion
from recreations.classroom.models import Arrangement, Mode, Pace
from recreations.classroom.work.remarks import remark_on
from recreations.classroom.work.standing import Progress, Standing, Status, progress_on
from recreations.classroom.written import attachments
from recreations.learning.models import Attempt, Task
from recreations.learning.player import checking
from recreations.learning.questions.explain import Explain
from recreations.learning.questions.poll import Poll
from recreations.learning.variants import making, showing
from recreations.sheets.document import Step

MAX_EARLIER_SHOWN = 10
MAX_POSITION = 2**15
"""Beyond any step. An address may hold a number that is too large for the database."""
NO_HINTS: Json = {"hints": [], "more": False}

Place = tuple[Step, Standing | None]
"""A step, and how the pupil stands on its question."""


_arrangement = Prepared(lambda pk: Arrangement._base_manager.filter(pk=pk))
_unseen = Prepared(lambda pk, variant: Task.objects.filter(pk=pk, variant=variant, active_at=None))


@Prepared
def _task_at(arrangement: int, number: int) -> QuerySet[Task]:
    tasks = Task.objects.filter(arrangement=arrangement, exercise__position=number)
    return tasks.select_related("variant", "exercise")


@own_assignment
def by_number(request: Request, arrangement: Arrangement, number: int) -> HttpResponse:
    if task := _task_at.first(arrangement.pk, min(number, MAX_POSITION)):
        task.arrangement = arrangement
    return _page(request, arrangement, number, task)


@own_task
def of_task(request: Request, task: Task) -> HttpResponse:
    return _page(request, task.arrangement, task.exercise.position or 0, task)


def places_of(progress: Progress) -> list[Place]:
    standings = {each.task.exercise.position: each for each in progress.standings}
    steps = progress.arrangement.assignment.revision.document.steps
    return [(step, standings.get(step.number)) for step in steps]


def _page(
    request: Request, arrangement: Arrangement, number: int, task: Task | None
) -> HttpResponse:
    revision = arrangement.assignment.revision
    steps = len(revision.document.steps)
    if not (steps and may_see_questions(arrangement)):
        return redirect(arrangement)
    # An update may have shortened the sheet, and a teacher may hold the class elsewhere.
    if (allowed := Pace.of(arrangement.assignment).hold.nearest(number, steps)) != number:
        return redirect(arrangement.step_url(allowed))
    if arrangement.step != number:
        _arrangement.update(arrangement.pk, step=number)
    if task:
        making.collect_for(task)
        if task.variant.is_ready and task.active_at is None:
            _unseen.update(task.pk, task.variant_id, active_at=timezone.now())
    [progress] = progress_on(arrangement)
    places = places_of(progress)
    step, standing = places[number - 1]
    context: Json = {
        "arrangement": arrangement,
        "revision": revision,
        "step": step,
        "untitled": gettext(standing.task.exercise.type.title)
        if standing
        else arrangement.assignment,
        "kind": task.variant.type.kind
        if task and task.variant.name in TYPES
        else revision.sheet.kind,
        "segments": [_segment(place, number) for place in places],
        "previous": number > 1 and arrangement.step_url(number - 1),
        "following": number < steps and arrangement.step_url(number + 1),
        "task": task,
        "standing": standing,
        "onward": _onward(arrangement, places, number),
    }
    if task and standing and task.variant.is_ready:
        here_sent = [each.id for each in standing.sent if each.variant_id == task.variant_id]
        on_board = None
        if here_sent:
            among = Attempt.objects.filter(pk__in=here_sent)
            on_board = checking.attempt_at(task.variant, task.draft, among)
        if on_board and standing.outcome_of(on_board).attempt.is_reviewed:
            on_board = None  # the teacher's word stands in place of the receipt
        context["play"] = play = _play(task, standing, on_board)
        if task.variant.name == Explain.name:
            play["puzzle"]["attachments"] = attachments.settings_of(task, request.user)
        elif task.variant.name != Poll.name:
            context["earlier"] = _earlier(standing, on_board)
    return render(request, "classroom/work/step.html", context)


def _segment(place: Place, here: int) -> str:
    step, standing = place
    return standing.status if standing else "read" if step.number < here else Status.NEW


def _onward(arrangement: Arrangement, places: list[Place], number: int) -> str:
    """The next step with anything to do; then any question that was skipped; then the contents."""
    if arrangement.assignment.mode == Mode.ABACA:
        return arrangement.get_absolute_url()
    later = [step for step, standing in places[number:] if not standing or standing.is_waiting]
    skipped = [step for step, each in places[: number - 1] if each and each.is_waiting]
    steps = later + skipped
    return arrangement.step_url(steps[0].number) if steps else arrangement.get_absolute_url()


def _earlier(standing: Standing, on_board: Attempt | None) -> list[Json]:
    """The checked answers other than the one on the board, newest first. A team sees them drawn."""
    outcomes = [
        each
        for each in reversed(standing.grade.outcomes)
        if each.exclusion != Exclusion.MALFORMED and each.attempt.id != (on_board and on_board.pk)
    ][:MAX_EARLIER_SHOWN]
    drawn = [each.attempt.id for each in outcomes if standing.arrangement.team_id]
    boards = {
        each.pk: showing.board(each.variant, each.answer, each.mark)
        for each in (
            Attempt.objects.filter(pk__in=drawn).select_related("variant") if drawn else ()
        )
    }
    return [
        {"attempt": each.attempt, "remark": remark_on(each), "board": boards.get(each.attempt.id)}
        for each in outcomes
    ]


def described(task: Task) -> Json:
    """What the outbox keeps with an answer, so that any page can send it and name it."""
    return {
        "id": task.pk,
        "title": str(task.exercise),
        "page": task.get_absolute_url(),
        "url": reverse("classroom:task-answer", args=[task.pk]),
    }


def _play(task: Task, standing: Standing, on_board: Attempt | None) -> Json:
    is_contest = task.arrangement.assignment.is_contest
    return {
        **showing.board(task.variant, task.draft, on_board.mark if on_board else None),
        **(NO_HINTS if is_contest else showing.hints(task.variant, task.hints_taken)),
        **state_of(standing),
        "remark": remark_on(standing.outcome_of(on_board)) if on_board else "",
        "variant": task.variant_id,
        "task": described(standing.task),
        "saved": {"tab": task.draft_tab, "serial": task.draft_serial},
        "urls": {
            action: reverse(f"classroom:task-{action}", args=[task.pk])
            for action in ("answer", "hint", "view")
        },
    }


def state_of(standing: Standing) -> Json:
    left, note = standing.attempts_left, ""
    if left is not None and not standing.is_right:
        note = ngettext("%(count)s attempt left", "%(count)s attempts left", left) % {"count": left}
    return {
        "variant": standing.task.variant_id,
        "open": standing.is_open,
        "status": standing.status.value,
        "note": note,
    }
