"""A class's points, worked out for a few pupils at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext

from recreations.classroom.classes.slices import slices_of
from recreations.classroom.gradebook.files import Column, Line, Score, Sheet
from recreations.classroom.models import Arrangement, Assignment, Classroom, Membership
from recreations.classroom.work.standing import Progress, progress_of


@dataclass(frozen=True)
class Part:
    members: list[Membership]
    assignments: list[Assignment]

    def rows(self) -> Iterator[tuple[Membership, list[Progress | None]]]:
        found = {
            (each.arrangement.member_id, each.arrangement.assignment_id): each
            for each in progress_of(Arrangement.objects.filter(member__in=self.members))
        }
        for member in self.members:
            cells = [found.get((member.pk, assignment.pk)) for assignment in self.assignments]
            has_points = any(cell and cell.points is not None for cell in cells)
            if member.left_at is None or has_points:
                yield member, cells


class Gradebook:
    def __init__(self, classroom: Classroom) -> None:
        self.assignments = list(classroom.assignments.prefetch_related("exercises"))
        self.parts = [Part(members, self.assignments) for members in slices_of(classroom)]

    def by_assignment(self, *, with_former: bool) -> Sheet:
        columns = [
            Column(each.title, sum(exercise.points for exercise in each.exercises.all()))
            for each in self.assignments
        ]

        def scores(cells: list[Progress | None]) -> list[Score]:
            return [Score(c.points, c.arrangement.is_excused) if c else Score() for c in cells]

        return Sheet(gettext("Assignments"), columns, self._lines(scores, with_former))

    def by_exercise(self) -> Sheet:
        exercises = {
            exercise.pk: Column(f"{assignment}: {exercise.position}. {exercise}", exercise.points)
            for assignment in self.assignments
            for exercise in assignment.exercises.all()
        }

        def scores(cells: list[Progress | None]) -> list[Score]:
            known = {
                standing.task.exercise_id: Score(standing.points, cell.arrangement.is_excused)
                for cell in filter(None, cells)
                for standing in cell.standings
            }
            return [known.get(pk, Score()) for pk in exercises]

        return Sheet(gettext("Exercises"), list(exercises.values()), self._lines(scores, True))

    def _lines(
        self, scores: Callable[[list[Progress | None]], list[Score]], with_former: bool
    ) -> Iterator[Line]:
        return (
            Line.of(member, scores(cells))
            for part in self.parts
            for member, cells in part.rows()
            if with_former or member.left_at is None
        )
