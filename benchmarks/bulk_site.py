"""The parts of benchmarks/bulk.py that run inside the site."""

import json

from django.db import transaction

from benchmarks.load_site import copy_rows, stock
from puzzles.models import new_id
from recreations.accounts.models import User
from recreations.classroom.models import Arrangement
from recreations.learning.models import Attempt, Task
from recreations.learning.player.checking import marked
from recreations.sheets import saving as sheets
from tests.recreations.classroom.factories import TYPE, assign, make_class, sheet_of
from tests.site import PASSWORD


@transaction.atomic
def fill(pupils, assignments, exercises, puzzles):
    """Every pupil has a variant of their own of every exercise, and has answered it twice."""
    teacher = User.objects.create_user("teacher", password=PASSWORD)
    stock(puzzles)
    assign(make_class(teacher, "The model"))
    sheet = sheets.create(teacher, sheet_of(*exercises * [TYPE])).latest
    task = Task.objects.get()
    variant = task.variant
    answers = (
        variant.type.wrong_answers(variant.instance)[0],
        variant.type.solution(variant.instance),
    )
    attempts = [
        marked(task.variant, answer, task=task, key=str(number))
        for number, answer in enumerate(answers)
    ]
    task.arrangement.member.classroom.members.update(left_at=attempts[0].created_at)

    classroom = make_class(teacher, *(f"Pupil {number}" for number in range(pupils)))
    members = list(classroom.members.all())
    for member in members:
        member.ids = {"moodle_id": member.pk}
        member.save()
    for number in range(assignments):
        assignment = classroom.assignments.create(title=f"Homework {number}", revision=sheet)
        places = Arrangement.objects.bulk_create(
            Arrangement(assignment=assignment, member=member) for member in members
        )
        for position in range(1, exercises + 1):
            exercise = assignment.exercises.create(position=position, name=TYPE).pk
            keys = {new_id(): place.pk for place in places}
            copy_rows(variant, [{"id": key, "exercise_id": exercise} for key in keys])
            tasks = [
                {"id": key, "variant_id": key, "exercise_id": exercise, "arrangement_id": place}
                for key, place in keys.items()
            ]
            copy_rows(task, tasks)
            for attempt in attempts:
                first = (Attempt.objects.order_by("-pk").values_list("pk").first() or [0])[0] + 1
                rows = enumerate(keys, first)
                copy_rows(attempt, [{"id": n, "task_id": k, "variant_id": k} for n, k in rows])
    print(json.dumps({"class": classroom.pk, "assignment": assignment.pk}))
