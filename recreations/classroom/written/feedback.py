"""What a pupil sees of the teacher's reviews and of the queue."""

from datetime import timedelta

from django.db.models import Q
from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from puzzles.engines.messages import Json
from puzzles.services import quotas
from recreations.classroom.access import Request, own_task
from recreations.classroom.work.standing import Progress
from recreations.classroom.work.steps import state_of
from recreations.classroom.written import queue
from recreations.classroom.written.answers import Version, answer_to
from recreations.classroom.written.attachments import check_written
from recreations.learning.models import Attempt, Task
from recreations.learning.player.requests import exchange

NEWS_FOR = timedelta(days=14)
MAX_NEWS = 6


def of_task(task: Task) -> Json:
    """For static/classroom/feedback.js."""
    answer, place = answer_to(task), queue.place_of(task.arrangement)
    for version in answer.versions:  # a team mate's photographs are not this pupil's to open
        stored = version.stored.items()
        version.stored = {
            key: each for key, each in stored if each.task_id == task.pk or each.board
        }
    context = {"task": task, "answer": answer, "place": place}
    if place:
        context["number"] = queue.number_of(place, task.arrangement.assignment_id)
    return {
        "parts": {
            name: render_to_string(f"classroom/written/{name}.html", context).strip()
            for name in ("reviews", "place")
        },
        "reviews": answer.review_count,
        "is_queued": place is not None,
        "state": state_of(answer.standing),
        "urls": {
            name: reverse(f"classroom:task-{name}", args=[task.pk])
            for name in ("feedback", "queue")
        },
    }


@own_task
def latest(request: Request, task: Task) -> HttpResponse:
    check_written(task)
    return JsonResponse(of_task(task))


@own_task
@exchange
def change_place(request: Request, task: Task, sent: Json) -> Json:
    check_written(task)
    quotas.WRITES.take(request.user.pk)
    if sent.get("join"):
        queue.join(task)
    else:
        queue.leave(task.arrangement)
    return of_task(task)


def news(progresses: list[Progress]) -> list[tuple[Task, Version]]:
    """For the home page: answers that wait for another try, and then the latest marks."""
    found = {
        last.attempt.id: (standing.task, last)
        for progress in progresses
        for standing in progress.standings
        if (last := standing.last_received) and last.attempt.is_reviewed
    }
    if not found:
        return []
    recent = Q(is_returned=True) | Q(reviewed_at__gt=timezone.now() - NEWS_FOR)
    attempts = Attempt.objects.filter(recent, pk__in=found).order_by("-is_returned", "-reviewed_at")
    return [
        (task, Version(attempt, outcome, task.exercise.points, {}))
        for attempt in attempts[:MAX_NEWS]
        for task, outcome in [found[attempt.pk]]
    ]
