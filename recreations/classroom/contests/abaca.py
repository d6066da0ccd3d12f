"""The circles' abaca: a table of topics by values, with a bonus for each full row or column."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from recreations.classroom.models import Exercise

VALUE_STEP = 10


@dataclass(frozen=True)
class Table:
    rows: list[list[Exercise]]

    @classmethod
    def of(cls, exercises: Sequence[Exercise]) -> "Table":
        """A row for each topic. Questions with none fill rows of their own, in order."""
        by_topic = defaultdict(list)
        for exercise in exercises:
            by_topic[exercise.topic.casefold()].append(exercise)
        loose = by_topic.pop("", [])
        rows = list(by_topic.values())
        width = max(map(len, rows), default=math.ceil(math.sqrt(len(loose)))) or 1
        rows += [loose[start : start + width] for start in range(0, len(loose), width)]
        return cls([sorted(row, key=lambda exercise: exercise.points) for row in rows])

    @property
    def columns(self) -> list[list[Exercise]]:
        return [list(filter(None, column)) for column in zip_longest(*self.rows)]

    def row_bonuses(self, solved: Collection[int], bonus: int) -> list[int]:
        """`solved` holds the ids of exercises. A line of one question earns no bonus."""
        return [bonus * _is_full(row, solved) for row in self.rows]

    def column_bonuses(self, solved: Collection[int]) -> list[int]:
        return [
            min(each.points for each in column) * _is_full(column, solved)
            for column in self.columns
        ]


def _is_full(line: list[Exercise], solved: Collection[int]) -> bool:
    return len(line) > 1 and all(exercise.pk in solved for exercise in line)


def scored(exercises: Sequence[Exercise]) -> list[Exercise]:
    return [exercise for exercise in exercises if exercise.points]


def give_values(exercises: Sequence[Exercise]) -> None:
    """Where the sheet gives no points of its own, each row runs 10, 20, 30 and so on."""
    if all(exercise.points == 1 for exercise in scored(exercises)):
        for row in Table.of(scored(exercises)).rows:
            for place, exercise in enumerate(row, 1):
                exercise.points = VALUE_STEP * place
