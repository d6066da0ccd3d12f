"""A class's points, for the page and for the files."""

from collections.abc import Callable, Iterator

from django.utils.translation import gettext

from recreations.classroom.gradebook.files import Column, Line, Score, Sheet
from recreations.classroom.gradebook.totals import Cell, totals_of
from recreations.classroom.models import Classroom, Membership


class Gradebook:
    def __init__(self, classroom: Classroom) -> None:
        self.assignments = list(classroom.assignments.prefetch_related("exercises"))
        self.members = list(classroom.members.all())
        self._totals = totals_of(self.assignments)

    def rows(self) -> Iterator[tuple[Membership, list[Cell | None]]]:
        """Present pupils, and former ones who have points."""
        for member in self.members:
            cells = [column.get(member.pk) for column in self._totals.values()]
            if member.left_at is None or any(
                cell and cell.total.points is not None for cell in cells
            ):
                yield member, cells

    def by_assignment(self, *, with_former: bool) -> Sheet:
        columns = [
            Column(each.title, sum(exercise.points for exercise in each.exercises.all()))
            for each in self.assignments
        ]

        def scores(cells: list[Cell | None]) -> list[Score]:
            return [Score(c.total.points, c.total.is_excused) if c else Score() for c in cells]

        return Sheet(gettext("Assignments"), columns, self._lines(scores, with_former))

    def by_exercise(self) -> Sheet:
        exercises = {
            exercise.pk: Column(f"{assignment}: {exercise.position}. {exercise}", exercise.points)
            for assignment in self.assignments
            for exercise in assignment.exercises.all()
        }

        def scores(cells: list[Cell | None]) -> list[Score]:
            known = {
                exercise.pk: Score(points, cell.total.is_excused)
                for assignment, cell in zip(self.assignments, cells, strict=True)
                if cell
                for exercise, points in zip(assignment.exercises.all(), cell.points, strict=False)
            }
            return [known.get(pk, Score()) for pk in exercises]

        return Sheet(gettext("Exercises"), list(exercises.values()), self._lines(scores, True))

    def _lines(
        self, scores: Callable[[list[Cell | None]], list[Score]], with_former: bool
    ) -> Iterator[Line]:
        return (
            Line.of(member, scores(cells))
            for member, cells in self.rows()
            if with_former or member.left_at is None
        )
