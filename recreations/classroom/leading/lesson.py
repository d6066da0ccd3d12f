"""A led assignment as it stands, for the console and the projector."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from django.urls import reverse

from recreations.classroom.leading.answers import Answers
from recreations.classroom.marking.grid import Grid
from recreations.classroom.models import Assignment, Exercise, Pace
from recreations.classroom.models.pace import View
from recreations.classroom.work.standing import FINISHED, Progress, Standing
from recreations.learning.models import Attempt
from recreations.sheets.document import Step


class Row(NamedTuple):
    """A step in the console's list."""

    step: Step
    is_open: bool
    here: int
    answered: int | None
    """None where there is no question."""


class Seat(NamedTuple):
    """A pupil, and how they stand on the question that the console shows."""

    progress: Progress
    standing: Standing | None


class Lesson:
    def __init__(self, assignment: Assignment, looking_at: str = "") -> None:
        """A console can look at another step than the one that is projected."""
        self.assignment = assignment
        self.revision = assignment.revision
        self.steps = self.revision.document.steps or [Step(1, "")]
        self.pace = Pace.of(assignment)
        self.hold = self.pace.hold.within(len(self.steps))
        self.projected = self.steps[min(self.pace.step, len(self.steps)) - 1]
        numbered = {str(step.number): step for step in self.steps}
        self.step = numbered.get(looking_at, self.projected)

    @property
    def is_projected(self) -> bool:
        return self.step.number == self.projected.number

    @property
    def is_together(self) -> bool:
        return self.hold.first is not None and self.hold.first == self.hold.last

    @property
    def url(self) -> str:
        return reverse("classroom:lead", args=[self.assignment.pk])

    @property
    def next_weight(self) -> str:
        """Going on is the main action while the class moves together."""
        is_main = self.is_together and self.is_projected and not self.hold.is_paused
        return "primary" if is_main else ""

    @property
    def previous(self) -> int | None:
        return self.projected.number - 1 or None

    @property
    def following(self) -> int | None:
        number = self.projected.number + 1
        return number if number <= len(self.steps) else None

    @cached_property
    def exercise(self) -> Exercise | None:
        return self.assignment.exercises.filter(position=self.step.number).first()

    @cached_property
    def answers(self) -> Answers | None:
        first_tries = self.is_projected and self.pace.shows_first_tries
        if self.exercise is None:
            return None
        return Answers(self.exercise, first_tries=first_tries, picked=self.pace.picked)

    @cached_property
    def enlarged(self) -> Attempt | None:
        """A board, of any of the assignment's exercises."""
        if self.pace.enlarged is None:
            return None
        boards = Attempt.objects.filter(task__exercise__assignment=self.assignment)
        boards = boards.exclude(variant__name__startswith="sheet.").select_related("variant")
        return boards.filter(pk=self.pace.enlarged).first()

    @property
    def view(self) -> str:
        """What the projector shows."""
        if self.enlarged:
            return "enlarged"
        is_empty = self.pace.view == View.ANSWERS and not self.projected.question
        return View.STEP if is_empty else self.pace.view

    @property
    def has_verdicts(self) -> bool:
        """Whether the projector shows answers that can be right or wrong."""
        question = self.projected.question
        is_checked = question is not None and question.kind not in ("poll", "explain")
        return is_checked and self.view == View.ANSWERS

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.assignment)

    def rows(self) -> list[Row]:
        pupils = self.grid.counted
        here = Counter(each.arrangement.step for each in pupils)
        answered = Counter(
            standing.task.exercise.position
            for each in pupils
            for standing in each.standings
            if _has_answered(standing)
        )
        return [
            Row(
                step,
                self.hold.nearest(step.number, len(self.steps)) == step.number,
                here[step.number],
                answered[step.number] if step.question else None,
            )
            for step in self.steps
        ]

    def seats(self) -> dict[str, list[Seat]]:
        found: dict[str, list[Seat]] = {"answered": [], "here": [], "elsewhere": [], "absent": []}
        number = self.step.number
        for progress in self.grid.counted:
            standings = (s for s in progress.standings if s.task.exercise.position == number)
            seat = Seat(progress, next(standings, None))
            if seat.standing and _has_answered(seat.standing):
                found["answered"].append(seat)
            else:
                place = {number: "here", 0: "absent"}.get(progress.arrangement.step, "elsewhere")
                found[place].append(seat)
        return found


def _has_answered(standing: Standing) -> bool:
    return bool(standing.tries) or standing.status in FINISHED
