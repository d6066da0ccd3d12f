"""Moving a running assignment to another revision of its sheet, with the work done so far."""

import hashlib
from collections import defaultdict
from copy import copy
from dataclasses import replace
from decimal import Decimal
from difflib import SequenceMatcher
from itertools import product
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext

from recreations.accounts.models import User
from recreations.classroom.assignments.dealing import deal
from recreations.classroom.assignments.setting import Question, questions_of
from recreations.classroom.marking.grading import Try
from recreations.classroom.marking.regrading import Regrade
from recreations.classroom.models import Assignment, Exercise, Pace
from recreations.classroom.work.standing import Progress, Standing, tries
from recreations.learning.models import Attempt, Task, Variant
from recreations.learning.questions import QUESTIONS, Explain, ShortAnswer
from recreations.sheets.models import Sheet, SheetRevision

WORKED_ON = Q(tasks__override__isnull=False) | Q(tasks__attempts__isnull=False)
SEEN = Q(tasks__active_at__isnull=False) | Q(tasks__is_printed=True)
# The instance of these holds only their key, which can be corrected.
WITH_KEY = {ShortAnswer.name, Explain.name}
# A sheet's own question that is rewritten further than this is another question.
MIN_LIKENESS = 0.6
MAX_COMPARED_LETTERS = 300


def newer_sheets(assignment: Assignment, teacher: User) -> list[Sheet]:
    """Those that it can follow, and that now differ: its own sheet, or the teacher's copies."""
    pinned = assignment.revision
    own = Sheet.objects.owned_by(teacher)
    sheets = [
        *(own | Sheet.objects.of_site()).filter(pk=pinned.sheet_id),
        *own.filter(forked_from=pinned),
    ]
    versions = [pinned.source, *pinned.translations.values()]
    return [sheet for sheet in sheets if sheet.latest.source not in versions]


class Update:
    """A question is known again by its type and words, wherever it has moved."""

    def __init__(self, assignment: Assignment, revision: SheetRevision, teacher: User) -> None:
        self.assignment, self.revision = assignment, revision
        old = Exercise._base_manager.filter(assignment=assignment).order_by("position", "id")
        worked, seen = (
            dict(old.filter(which).annotate(n=Count("tasks", distinct=True)).values_list("pk", "n"))
            for which in (WORKED_ON, SEEN)
        )
        self._worked, self._seen = worked, seen
        fixed = Variant.objects.filter(exercise__in=old.filter(is_fixed=True), is_common=True)
        self._instances: dict[int, Any] = dict(fixed.values_list("exercise", "instance"))
        self.questions = questions_of(assignment, revision)
        self.kept = self._pairs(list(old))
        self.added = [each for each in self.questions if each not in self.kept.values()]
        self.dropped = [each for each in old if each.position and each not in self.kept]
        self._new_keys = {
            exercise.pk: new.instance
            for exercise, new in self.kept.items()
            if new.instance and new.instance != self._instances[exercise.pk]
        }
        self._regrade = Regrade(assignment, teacher, instances=self._new_keys)
        self._withdrawn = self._withdrawn_work()

    def _pairs(self, old: list[Exercise]) -> dict[Exercise, Question]:
        """The likest first. Of equals, those that pupils have had most to do with stay."""

        def rank(pair: tuple[Exercise, Question]) -> tuple[float, bool, bool, bool]:
            exercise, new = pair[0], pair[1].exercise
            is_at_level = exercise.level == new.level
            used = exercise.pk in self._worked, exercise.pk in self._seen
            return _likeness(exercise, new), is_at_level, *used

        pairs: dict[Exercise, Question] = {}

        def choose_among(offered: list[tuple[Exercise, Question]]) -> None:
            possible = [pair for pair in offered if self._can_become(*pair)]
            for exercise, question in sorted(possible, key=rank, reverse=True):
                if exercise not in pairs and question not in pairs.values():
                    pairs[exercise] = question

        # Comparing words is slow, and most questions have not changed.
        every = list(product(old, self.questions))
        choose_among([(one, new) for one, new in every if _reads_the_same(one, new.exercise)])
        taken = set(pairs.values())
        choose_among([(one, new) for one, new in every if not (one in pairs or new in taken)])
        return pairs

    def _can_become(self, old: Exercise, question: Question) -> bool:
        new = question.exercise
        if (old.name, old.revision_id, old.is_fixed) != (new.name, new.revision_id, new.is_fixed):
            return False
        if old.name not in WITH_KEY and question.instance != self._instances.get(old.pk):
            return False
        return old.name not in QUESTIONS or _similarity(old.wording, new.wording) >= MIN_LIKENESS

    def _withdrawn_work(self) -> dict[int, list[tuple[Task, list[Try]]]]:
        """By arrangement: the work on questions that were taken out, and now return."""
        returning = [each for each in self.kept if each.position is None]
        sent, found = defaultdict(list), defaultdict(list)
        for attempt in tries(Attempt.objects.filter(task__exercise__in=returning)):
            sent[attempt.task_id].append(attempt)
        for task in Task._base_manager.filter(exercise__in=returning).select_related("exercise"):
            found[task.arrangement_id].append((task, sent[task.pk]))
        return found

    def applied_to(self, progress: Progress) -> Progress:
        arrangement = progress.arrangement
        back = [Standing(task, arrangement, sent) for task, sent in self._withdrawn[arrangement.pk]]
        had = {
            each.task.exercise_id: each
            for each in progress.standings + back
            if each.task.exercise in self.kept
        }
        old_ids = {question: exercise.pk for exercise, question in self.kept.items()}
        standings = []
        for question in self.questions:
            if standing := had.get(old_ids.get(question, 0)):
                task = copy(standing.task)
                task.override = _rescaled(task.override, task.exercise, question.exercise)
                task.exercise = question.exercise
                standings.append(replace(standing, task=task))
            elif not arrangement.member.left_at:
                standings.append(Standing(Task(exercise=question.exercise), arrangement, []))
        return self._regrade.applied_to(Progress(arrangement, standings))

    def warnings(self) -> list[str]:
        answered = gettext(
            "“%(title)s” will be taken out. Its answers stop counting, and come back if you "
            "put the question back."
        )
        opened = gettext("“%(title)s” will be taken out, though it has been opened or printed.")
        return [
            (answered if each.pk in self._worked else opened) % {"title": each}
            for each in self.dropped
            if each.pk in self._worked or each.pk in self._seen
        ]

    @property
    def version(self) -> str:
        """Names the two texts, either of which can change while the teacher reads the preview."""
        both = self.assignment.revision.source, self.revision.source
        return hashlib.sha256(repr(both).encode()).hexdigest()

    @transaction.atomic
    def save(self) -> None:
        assignment = self.assignment
        for old, question in self.kept.items():
            new = question.exercise
            new.pk = old.pk
            if assignment.is_contest and assignment.due_at:  # or the teams' puzzles would differ
                new.level = old.level
            new.save(force_update=True)
            if old.points != new.points:
                marked = list(Task._base_manager.filter(exercise=old, override__isnull=False))
                for task in marked:
                    task.override = _rescaled(task.override, old, new)
                Task._base_manager.bulk_update(marked, ["override"])
        for pk, instance in self._new_keys.items():
            Variant.objects.filter(exercise=pk).update(instance=instance)
        self._regrade.save()
        for question in self.added:
            question.save()
        Exercise.objects.filter(pk__in=[each.pk for each in self.dropped]).update(position=None)
        Task._base_manager.filter(exercise__in=self.dropped).update(is_withdrawn=True)
        Task._base_manager.filter(exercise__in=self.kept).update(is_withdrawn=False)
        self._move_pace()
        assignment.revision = self.revision
        assignment.save(update_fields=["revision"])
        deal(assignment)

    def _move_pace(self) -> None:
        """A class that is being led stays on its step, wherever that has moved."""
        for pace in Pace.objects.filter(assignment=self.assignment):
            pace.step = self._new_number(pace.step)
            if pace.first and pace.last:
                pace.first, pace.last = sorted(map(self._new_number, (pace.first, pace.last)))
            pace.save(update_fields=["step", "first", "last"])

    def _new_number(self, number: int) -> int:
        for old, question in self.kept.items():
            if old.position == number:
                return question.exercise.position or number
        steps = self.assignment.revision.document.steps[number - 1 : number]
        same = [
            new.number
            for old, new in product(steps, self.revision.document.steps)
            if old.blocks == new.blocks or (old.title and old.title == new.title)
        ]
        return min(same, key=lambda each: abs(each - number), default=number)


def _reads_the_same(old: Exercise, new: Exercise) -> bool:
    return (old.titles, old.wording) == (new.titles, new.wording)


def _similarity(one: str, other: str) -> float:
    most = MAX_COMPARED_LETTERS
    return 1 if one == other else SequenceMatcher(None, one[:most], other[:most], False).ratio()


def _likeness(old: Exercise, new: Exercise) -> float:
    return bool(old.titles == new.titles) + 2 * _similarity(old.wording, new.wording)


def _rescaled(mark: Decimal | None, old: Exercise, new: Exercise) -> Decimal | None:
    """A teacher's mark keeps its share of the points."""
    return round(mark * new.points / old.points, 2) if mark and old.points else mark
