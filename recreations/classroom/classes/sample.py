"""The practice class: made-up pupils, with made-up answers."""

from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import get_language, gettext

from recreations.accounts.models import User
from recreations.classroom.assignments.setting import set_sheet
from recreations.classroom.classes import membership
from recreations.classroom.models import Assignment, Classroom
from recreations.classroom.rosters.reading import Entry
from recreations.learning.models import Attempt, Task
from recreations.learning.player.checking import marked
from recreations.learning.questions.explain import Explain
from recreations.learning.questions.poll import Poll
from recreations.sheets.stock import lessons

PUPILS = 12
LESSON = "three-laws"


@transaction.atomic
def sample_class(teacher: User) -> Classroom:
    if existing := Classroom.objects.taught_by(teacher).filter(is_sample=True).first():
        return existing
    classroom = Classroom(
        name=gettext("Practice class"), language=get_language(), is_sample=True, is_joinable=False
    )
    membership.found(classroom, teacher)
    name = gettext("Sample pupil %(number)s")
    entries = [
        Entry(name % {"number": n}, ids={"external_id": f"sample-{n}"})
        for n in range(1, PUPILS + 1)
    ]
    membership.create_pupils(classroom, entries)
    lesson = lessons()[LESSON].sheet.latest
    set_sheet(Assignment(classroom=classroom, title=lesson.title, revision=lesson))
    return classroom


@transaction.atomic
def rehearse(assignment: Assignment) -> None:
    """Once the variants are made, let the sample pupils be part of the way through."""
    Assignment.objects.select_for_update().get(pk=assignment.pk)
    tasks = Task.objects.filter(exercise__assignment=assignment)
    waiting = tasks.filter(variant__is_ready=False, variant__failure__isnull=True)
    if waiting.exists() or Attempt.objects.filter(task__in=tasks).exists():
        return
    sampled = assignment.arrangements.filter(member__ids__external_id__startswith="sample-")
    for number, arrangement in enumerate(sampled.order_by("member")):
        random = Random(number)
        own = list(arrangement.tasks.filter(variant__is_ready=True).order_by("exercise"))
        reached = (number * 5 + 3) % 7 * (len(own) + 1) // 6
        for position, task in enumerate(own[:reached], 1):
            _play(task, random, solves=position < reached)
            arrangement.step = task.exercise.position or 0
        arrangement.save(update_fields=["step"])


def _play(task: Task, random: Random, *, solves: bool) -> None:
    exercise, instance = task.variant.type, task.variant.instance
    answers = exercise.wrong_answers(instance)[: random.choice([0, 0, 1, 2, 2])]
    if isinstance(exercise, Poll):
        answers = [random.randrange(len(exercise.choices(instance)))]
    elif isinstance(exercise, Explain):
        answers = [{"text": [gettext("A sample pupil's explanation, for you to try marking.")]}]
    elif solves:
        answers = [*answers[:1], exercise.solution(instance)]
    for number, answer in enumerate(answers):
        marked(task.variant, answer, task=task, key=f"sample-{number}").save()
    task.draft, task.active_at = answers[-1] if answers else None, timezone.now()
    task.save(update_fields=["draft", "active_at"])
