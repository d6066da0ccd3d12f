from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import Json, _, notice
from puzzles.exercises import Mark, Verdict
from puzzles.exercises.answers import as_index, as_list, check_size
from puzzles.services import quotas
from puzzles.services.prepared import Prepared
from recreations.classroom.access import (
    CARD_PAGE,
    Request,
    own_assignment,
    own_or_former_task,
    own_task,
)
from recreations.classroom.contests import playing
from recreations.classroom.contests.entry import may_see_questions
from recreations.classroom.leading import following
from recreations.classroom.models import Arrangement, Membership, Pace
from recreations.classroom.models.assignments import open_to
from recreations.classroom.work import answering
from recreations.classroom.work.remarks import remark_on
from recreations.classroom.work.standing import Progress, progress_on, standing_on
from recreations.classroom.work.steps import described, places_of, state_of
from recreations.classroom.written import feedback
from recreations.learning.models import Task
from recreations.learning.player.requests import exchange
from recreations.learning.variants import showing

CHECKS = quotas.Rate("RECREATIONS_RATE_CHECKS", 120, 60)
UNCHANGED = Mark(
    Verdict.MALFORMED,
    notice("unchanged", _("This is the answer that was returned. Change it first.")),
)


@Prepared
def _arrangements(user: int) -> QuerySet[Arrangement]:
    mine = Arrangement.objects.filter(open_to(user))
    return mine.select_related("assignment__classroom", "assignment__pace").order_by("assignment")


@Prepared
def _memberships(user: int) -> QuerySet[Membership]:
    return Membership.objects.current().filter(user=user).select_related("classroom", "user__card")


@never_cache
@login_required(login_url=CARD_PAGE)
def my_work(request: Request) -> HttpResponse:
    mine = _arrangements.all(request.user.pk)
    progresses = progress_on(*mine)
    to_do = [each for each in progresses if each.has_work_left and not each.arrangement.is_excused]
    context = {
        "members": _memberships.all(request.user.pk),
        "offer": following.offer_of(mine),
        "to_do": sorted(to_do, key=_urgency),
        "news": feedback.news(progresses),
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
    if arrangement.assignment.is_contest:
        return playing.page(request, arrangement)
    first = Pace.of(arrangement.assignment).hold.first
    if first and arrangement.assignment.revision.document.steps:
        return redirect(arrangement.step_url(arrangement.step or first))
    [progress] = progress_on(arrangement)
    context = {
        "assignment": arrangement.assignment,
        "progress": progress,
        "revision": arrangement.assignment.revision,
        "places": places_of(progress),
    }
    return render(request, "classroom/work/assignment.html", context)


@own_or_former_task
@exchange
def answer(request: Request, task: Task, sent: Json) -> Json:
    letter = answering.Letter.read(sent)
    left_at = task.arrangement.member.left_at
    # Of a pupil who has left the class, only what was checked before is still taken.
    if left_at and not (letter.key and letter.made_at and letter.made_at < left_at):
        raise Http404
    if not may_see_questions(task.arrangement):
        raise Http404
    if not letter.key:
        saved = state_of(answering.save_draft(task, letter)) | {"mark": None}
        if not task.arrangement.assignment.is_contest:  # it saves the page a poll
            saved["pace"] = following.state_of(task.arrangement)
        return saved
    CHECKS.take(request.user.pk)
    standing, attempt = answering.check(task, letter)
    if attempt.is_checking:
        answering.await_mark(task, attempt, request.user)
        standing = standing_on(task)
    outcome = standing.outcome_of(attempt)
    if outcome.attempt.is_returned and attempt.key != letter.key:
        return state_of(standing) | {"mark": showing.translated(UNCHANGED.to_json())}
    remark = remark_on(outcome)
    if standing.is_right and attempt.verdict != Verdict.RIGHT:
        remark = gettext("You have already solved this one.")
    return state_of(standing) | {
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
    return {"tasks": [described(task) for task in tasks.select_related("exercise")]}


@own_task
@exchange
def hint(request: Request, task: Task, sent: Json) -> Json:
    if task.arrangement.assignment.is_contest:
        raise Http404
    answering.take_hint(task, str(sent.get("variant")), as_index(sent.get("wanted"), range(100)))
    return showing.hints(task.variant, task.hints_taken)


@own_task
@exchange
def view(request: Request, task: Task, sent: Json) -> Json:
    if not may_see_questions(task.arrangement):
        raise Http404
    answering.check_variant(task, str(sent.get("variant")))
    return showing.view(task.variant, sent.get("answer"), request.user)
