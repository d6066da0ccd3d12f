from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import Json
from puzzles.exercises import Verdict
from puzzles.exercises.answers import as_index, as_list, check_size
from puzzles.services import quotas
from recreations.articles.library import chapters_named
from recreations.classroom.access import (
    CARD_PAGE,
    Request,
    own_assignment,
    own_or_former_task,
    own_task,
)
from recreations.classroom.marking.grading import Exclusion
from recreations.classroom.models import Arrangement
from recreations.classroom.models.assignments import open_to
from recreations.classroom.work import answering
from recreations.classroom.work.remarks import remark_on
from recreations.classroom.work.standing import Progress, Standing, progress_on, standing_on
from recreations.learning.models import Attempt, Task
from recreations.learning.player import checking
from recreations.learning.player.requests import exchange
from recreations.learning.variants import making, showing

CHECKS = quotas.Rate("RECREATIONS_RATE_CHECKS", 120, 60)
MAX_EARLIER_SHOWN = 10


@never_cache
@login_required(login_url=CARD_PAGE)
def my_work(request: Request) -> HttpResponse:
    mine = Arrangement.objects.filter(open_to(request.user))
    progresses = progress_on(*mine.select_related("assignment__classroom").order_by("assignment"))
    to_do = [each for each in progresses if each.upcoming and not each.arrangement.is_excused]
    context = {
        "members": request.user.memberships.current().select_related("classroom", "user__card"),
        "to_do": sorted(to_do, key=_urgency),
        "done": [each for each in reversed(progresses) if each not in to_do],
    }
    return render(request, "classroom/work/home.html", context)


def _urgency(progress: Progress) -> tuple[bool, float, float]:
    """What is due soonest, then the newest of the undated; what is already late comes last."""
    arrangement = progress.arrangement
    due = arrangement.due_at.timestamp() if arrangement.due_at else float("inf")
    return arrangement.is_overdue, due, -arrangement.assignment.created_at.timestamp()


@own_assignment
def assignment(request: Request, arrangement: Arrangement) -> HttpResponse:
    [progress] = progress_on(arrangement)
    context = {
        "assignment": arrangement.assignment,
        "progress": progress,
        "reading": chapters_named(arrangement.assignment.reading),
    }
    return render(request, "classroom/work/assignment.html", context)


@own_task
def task(request: Request, task: Task) -> HttpResponse:
    making.collect_for(task)
    if task.variant.is_ready and task.active_at is None:
        seen = Task.objects.filter(pk=task.pk, variant=task.variant_id, active_at=None)
        seen.update(active_at=timezone.now())
    [progress] = progress_on(task.arrangement)
    here = [standing.task for standing in progress.standings].index(task)
    standing = progress.standings[here]
    context = {
        "task": task,
        "exercise": standing.task.exercise,
        "progress": progress,
        "onward": _onward(progress, here),
    }
    if task.variant.is_ready:
        here_sent = [each.id for each in standing.sent if each.variant_id == task.variant_id]
        on_board = checking.attempt_at(
            task.variant, task.draft, Attempt.objects.filter(pk__in=here_sent)
        )
        context["play"] = _play(task, standing, on_board)
        context["earlier"] = _earlier(standing, on_board)
    return render(request, "classroom/work/task.html", context)


def _onward(progress: Progress, here: int) -> str:
    """The next open task, going round to any that were skipped; else the assignment's own page."""
    others = progress.standings[here + 1 :] + progress.standings[:here]
    waiting = (standing.task for standing in others if standing.is_open)
    return next(waiting, progress.arrangement).get_absolute_url()


def _earlier(standing: Standing, on_board: Attempt | None) -> list[Json]:
    """The checked answers other than the one on the board, newest first."""
    return [
        {"attempt": each.attempt, "remark": remark_on(each)}
        for each in reversed(standing.grade.outcomes)
        if each.exclusion != Exclusion.MALFORMED and each.attempt.id != (on_board and on_board.pk)
    ][:MAX_EARLIER_SHOWN]


def _described(task: Task) -> Json:
    """What the outbox keeps with an answer, so that any page can send it and name it."""
    return {
        "id": task.pk,
        "title": str(task.exercise),
        "page": task.get_absolute_url(),
        "url": reverse("classroom:task-answer", args=[task.pk]),
    }


def _play(task: Task, standing: Standing, on_board: Attempt | None) -> Json:
    return {
        **showing.board(task.variant, task.draft, on_board.mark if on_board else None),
        **showing.hints(task.variant, task.hints_taken),
        **_state(standing),
        "remark": remark_on(standing.outcome_of(on_board)) if on_board else "",
        "variant": task.variant_id,
        "task": _described(standing.task),
        "saved": {"tab": task.draft_tab, "serial": task.draft_serial},
        "urls": {
            action: reverse(f"classroom:task-{action}", args=[task.pk])
            for action in ("answer", "hint", "view")
        },
    }


def _state(standing: Standing) -> Json:
    left, note = standing.attempts_left, ""
    if left is not None and not standing.is_right:
        note = ngettext("%(count)s attempt left", "%(count)s attempts left", left) % {"count": left}
    return {
        "variant": standing.task.variant_id,
        "open": standing.is_open,
        "status": standing.status.value,
        "note": note,
    }


@own_or_former_task
@exchange
def answer(request: Request, task: Task, sent: Json) -> Json:
    letter = answering.Letter.read(sent)
    left_at = task.arrangement.member.left_at
    # Of a pupil who has left the class, only what was checked before is still taken.
    if left_at and not (letter.key and letter.made_at and letter.made_at < left_at):
        raise Http404
    if not letter.key:
        return _state(answering.save_draft(task, letter)) | {"mark": None}
    CHECKS.take(request.user.pk)
    standing, attempt = answering.check(task, letter)
    if attempt.is_checking:
        checking.await_mark(attempt, request.user)
        standing = standing_on(task)
    outcome = standing.outcome_of(attempt)
    remark = remark_on(outcome)
    if standing.is_right and attempt.verdict != Verdict.RIGHT:
        remark = gettext("You have already solved this one.")
    return _state(standing) | {
        "mark": showing.shown_mark(attempt.variant, attempt.mark, attempt.answer),
        "verdict": showing.verdict_name(attempt.verdict),
        "remark": remark,
    }


@never_cache
@login_required(login_url=CARD_PAGE)
@exchange
def own_tasks(request: Request, sent: Json) -> Json:
    """Which of these tasks are the user's: the first release's outbox did not record it."""
    check_size(sent)
    ids = [str(each) for each in as_list(sent.get("ids"))]
    tasks = Task.objects.filter(pk__in=ids, arrangement__member__user=request.user)
    return {"tasks": [_described(task) for task in tasks.select_related("exercise")]}


@own_task
@exchange
def hint(request: Request, task: Task, sent: Json) -> Json:
    answering.take_hint(task, str(sent.get("variant")), as_index(sent.get("wanted"), range(100)))
    return showing.hints(task.variant, task.hints_taken)


@own_task
@exchange
def view(request: Request, task: Task, sent: Json) -> Json:
    answering.check_variant(task, str(sent.get("variant")))
    return showing.view(task.variant, sent.get("answer"), request.user)
