"""All that a class holds about its pupils, as data to take away."""

import base64
import json
from collections import defaultdict
from collections.abc import Iterator

from django.db.models import F, QuerySet, Sum, TextField
from django.db.models.functions import Cast, Length

from puzzles.engines.messages import Json
from puzzles.services.batches import batched
from puzzles.services.exporting import LIGHT_ROWS, ROW_BYTES
from recreations.accounts.archive import as_json
from recreations.classroom.models import Arrangement, Attachment, Classroom, Exercise, Membership
from recreations.classroom.models.assignments import has_opened
from recreations.classroom.work.standing import Progress, Standing, progress_of
from recreations.learning.models import Attempt, Task
from recreations.learning.questions import type_named

SLICE_TASKS = 2000  # read at once, so that the memory does not grow with the class
ASSIGNMENT_FIELDS = ("id", "title", "mode", "level", "same_variant")
RULE_FIELDS = ("attempts", "opens_at", "due_at", "late")
HOLDERS = ("task", "task__arrangement", "task__is_withdrawn")
ATTEMPT_FIELDS = ("created_at", "checked_at", "variant__name", "verdict", "mistake")
REVIEW_FIELDS = ("share", "comment", "is_returned", "reviewed_at")
AS_TEXT = {
    "answer_text": Cast("answer", TextField()),
    "instance_text": Cast("variant__instance", TextField()),
}
# Parsed JSON takes several times the memory of its text.
OBJECT_BYTES_A_LETTER = 4


def of_class(key: str) -> Iterator[bytes]:
    """JSON, with a line for each pupil."""
    classroom = Classroom.objects.get(pk=key)
    about = {
        "class": classroom.name,
        "time_zone": classroom.time_zone,
        "teachers": [str(teacher) for teacher in classroom.teachers.all()],
        "assignments": list(
            classroom.assignments.values(
                *ASSIGNMENT_FIELDS, *RULE_FIELDS, sheet=F("revision__source")
            )
        ),
    }
    yield as_json(about).removesuffix(b"\n}") + b',\n "pupils": ['
    separator = b"\n  "
    exercises = Exercise.objects.filter(assignment__in=classroom.assignments.all()).count()
    for members in batched(classroom.members.all(), max(SLICE_TASKS // max(exercises, 1), 1)):
        for pupil in _of_members(Membership.objects.filter(pk__in=[each.pk for each in members])):
            yield separator + as_json(pupil, indent=None)
            separator = b",\n  "
    yield b"\n ]\n}"


def of_member(key: str) -> Iterator[bytes]:
    yield as_json(next(_of_members(Membership.objects.filter(pk=key))))


def row_count(members: QuerySet[Membership]) -> int:
    """Of their tasks and attempts. It stops counting once they are too many for a request."""
    tasks = Task.objects.filter(arrangement__member__in=members)
    attempts = Attempt.objects.filter(task__arrangement__member__in=members).order_by()
    return sum(rows[: LIGHT_ROWS + 1].count() for rows in (tasks, attempts))


def size_of(members: QuerySet[Membership]) -> int:
    """Roughly the bytes that their records are made from."""
    if (rows := row_count(members)) > LIGHT_ROWS:
        return rows * ROW_BYTES
    attempts = Attempt.objects.filter(task__arrangement__member__in=members)
    lengths = {name: Sum(Length(text), default=0) for name, text in AS_TEXT.items()}
    letters = int(sum(attempts.aggregate(**lengths).values()))
    attached = Attachment.objects.filter(task__arrangement__member__in=members)
    letters += int(attached.aggregate(size=Sum("picture__size", default=0))["size"])
    return rows * ROW_BYTES + letters * OBJECT_BYTES_A_LETTER


def _of_members(members: QuerySet[Membership]) -> Iterator[Json]:
    """The pupil may ask for this too, so it holds no solutions, seeds or cards."""
    places = Arrangement.objects.filter(has_opened("assignment__"), member__in=members)
    # Not a subquery, which PostgreSQL repeats for every row when its statistics are out of date.
    opened = list(places.values_list("pk", flat=True))
    sent = Attempt.objects.filter(task__arrangement__in=opened)
    attempts: dict[str | int, list[Json]] = defaultdict(list)
    # As text, which is parsed for one pupil at a time.
    for attempt in sent.annotate(**AS_TEXT).values(
        *HOLDERS, *ATTEMPT_FIELDS, *REVIEW_FIELDS, *AS_TEXT
    ):
        holder = "task__arrangement" if attempt["task__is_withdrawn"] else "task"
        attempts[attempt[holder]].append(dict(attempt))
    progresses = defaultdict(list)
    for progress in progress_of(Arrangement._base_manager.filter(pk__in=opened)):
        progresses[progress.arrangement.member_id].append(progress)
    attached = defaultdict(list)
    for each in Attachment.objects.filter(task__arrangement__in=opened).values(
        "pk", member=F("task__arrangement__member")
    ):
        attached[each["member"]].append(each["pk"])
    for member in members.select_related("classroom"):
        yield {
            "class": member.classroom.name,
            "name": member.name,
            "external_id": member.shown_id,
            "ids": member.ids,
            "joined_at": member.joined_at,
            "left_at": member.left_at,
            "assignments": [_assignment(each, attempts) for each in progresses[member.pk]],
            "attached": _attached(attached[member.pk]),
        }


def _attached(keys: list[str]) -> Json:
    """By the keys that written answers name. A picture is a `data:` address."""
    found = {}
    for each in Attachment.objects.filter(pk__in=keys).select_related("picture"):
        found[each.pk] = about = {"title": each.title, "at": each.created_at}
        if each.picture:
            content = base64.b64encode(each.picture.read()).decode()
            about["picture"] = f"data:{each.content_type};base64,{content}"
        else:
            question = type_named(each.board["name"]).public(each.board["instance"])
            about |= {"question": question, "answer": each.board["answer"]}
    return found


def _assignment(progress: Progress, attempts: dict[str | int, list[Json]]) -> Json:
    arrangement = progress.arrangement
    return {
        "id": arrangement.assignment_id,
        "title": arrangement.assignment.title,
        "level": arrangement.own_level or arrangement.assignment.level,
        "due_at": arrangement.due_at,
        "excused": arrangement.is_excused,
        "points": progress.points,
        "exercises": [_task(each, attempts[each.task.pk]) for each in progress.standings],
        "answers_taken_out": [_attempt(each) for each in attempts[arrangement.pk]],
    }


def _task(standing: Standing, attempts: list[Json]) -> Json:
    return {
        "step": standing.task.exercise.position,
        "type": standing.task.exercise.name,
        "out_of": standing.task.exercise.points,
        "status": standing.status.value,
        "points": standing.points,
        "note": standing.task.note,
        "hints_taken": standing.task.hints_taken,
        "attempts": [_attempt(each) for each in attempts],
    }


def _attempt(attempt: Json) -> Json:
    return {
        "at": attempt["created_at"],
        "checked_at": attempt["checked_at"],
        "question": type_named(attempt["variant__name"]).public(
            json.loads(attempt["instance_text"])
        ),
        "answer": json.loads(attempt["answer_text"] or "null"),
        "verdict": attempt["verdict"],
        "mistake": attempt["mistake"],
        **({name: attempt[name] for name in REVIEW_FIELDS} if attempt["reviewed_at"] else {}),
    }
