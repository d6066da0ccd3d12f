"""A team's answers: whatever one member checks is stored for them all."""

from copy import copy
from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet

from puzzles.engines.messages import _
from recreations.classroom.models import Arrangement, Team
from recreations.learning.models import Attempt, Task
from recreations.learning.models.work import MARK_FIELDS
from recreations.learning.player.requests import Conflict

# A little more than the poll takes to show one member's answer to the others.
NOTICE = timedelta(seconds=3)
SHARED_FIELDS = ["variant", "override", "marked_at", "reopened_at", "note"]


def with_team(task: Task) -> QuerySet[Task]:
    """The task, and those of its pupil's team mates at the same exercise."""
    if team := task.arrangement.team_id:
        return Task.objects.filter(exercise=task.exercise_id, arrangement__team=team)
    return Task.objects.filter(pk=task.pk)


def lock(task: Task) -> None:
    """Before any of a team's tasks is written, or a member and a teacher could deadlock.

    Call it in a transaction. The pupil may just have been moved to another team.
    """
    if task.arrangement.team_id:
        list(Team.objects.select_for_update().filter(pk=task.arrangement.team_id))
        task.arrangement.refresh_from_db(fields=["team"])


def check_not_crossing(task: Task, fresh: Attempt) -> None:
    """An answer that was sent without knowing of a team mate's is not marked, and costs nothing."""
    if not task.arrangement.team_id or fresh.is_malformed:
        return
    sent_at = fresh.checked_at or fresh.created_at
    if task.attempts.filter(is_copy=True, created_at__gt=sent_at - NOTICE).exists():
        crossed = _("A team mate has just answered this. See how that went before you check yours.")
        raise Conflict("crossed", crossed)


def pass_on(task: Task, attempt: Attempt, *, is_final: bool) -> None:
    """The answer that solves the question also goes on the team mates' boards."""
    if not task.arrangement.team_id or attempt.is_malformed:
        return
    mates = with_team(task).exclude(pk=task.pk)
    Attempt.objects.bulk_create([_copy(attempt, mate) for mate in mates], ignore_conflicts=True)
    mates.filter(active_at=None).update(active_at=attempt.created_at)
    if is_final:
        mates.update(draft=attempt.answer, draft_serial=F("draft_serial") + 1, draft_tab="")
    announce(task, by=task.arrangement)


def pass_on_mark(task: Task, attempt: Attempt) -> None:
    """Of an answer that a job marks: the job, and later its mark."""
    if task.arrangement.team_id:
        copies = Attempt.objects.filter(task__in=with_team(task), key=attempt.key, is_checking=True)
        copies.update(**{name: getattr(attempt, name) for name in MARK_FIELDS})
        if not attempt.is_checking:
            with transaction.atomic():
                announce(task, by=task.arrangement)


def announce(task: Task, by: Arrangement | None = None) -> None:
    """Has the other members' pages of this step drawn again. Call it in a transaction."""
    for team in Team.objects.select_for_update().filter(pk=task.arrangement.team_id or 0):
        step = str(task.exercise.position)
        team.changes[step] = [team.changes.get(step, [0])[0] + 1, by.pk if by else None]
        team.save(update_fields=["changes"])


def has_work(pupil: Arrangement) -> bool:
    return pupil.tasks.filter(Q(attempts__isnull=False) | Q(override__isnull=False)).exists()


def take_over(pupil: Arrangement, mate: Arrangement | None, *, forget: bool) -> None:
    """Gives the pupil the answers and marks of this team mate, in place of their old team's."""
    own = Task._base_manager.filter(arrangement=pupil)
    if forget:
        Attempt.objects.filter(task__in=own).delete()
        own.update(override=None, marked_at=None, note="", draft=None, draft_tab="")
        own.update(draft_serial=F("draft_serial") + 1)
    by_exercise = {task.exercise_id: task for task in own}
    for theirs in Task._base_manager.filter(arrangement=mate).prefetch_related("attempts"):
        if task := by_exercise.get(theirs.exercise_id):
            own.filter(pk=task.pk).update(**{name: getattr(theirs, name) for name in SHARED_FIELDS})
            copies = [_copy(attempt, task) for attempt in theirs.attempts.all()]
            Attempt.objects.bulk_create(copies, ignore_conflicts=True)


def _copy(attempt: Attempt, task: Task) -> Attempt:
    twin = copy(attempt)
    twin.pk, twin.task, twin.is_copy = None, task, True
    return twin
