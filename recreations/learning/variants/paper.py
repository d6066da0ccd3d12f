from typing import Any

from django.utils.translation import gettext

from puzzles.engines.messages import Json
from puzzles.exercises import ExerciseType, Instance
from recreations.learning.questions.base import Question
from recreations.learning.variants.showing import translated


def on_paper(exercise: ExerciseType, instance: Instance, *, solved: bool = False) -> Json:
    """For templates/learning/question.html. It may show a hidden map: not for pupils."""
    if isinstance(exercise, Question):
        return {"title": gettext(exercise.title), **exercise.printed(instance, solved=solved)}
    solution = exercise.solution(instance) if solved else None
    key = exercise.key(instance)
    fields = translated(exercise.public(instance).get("fields", []))
    values = solution if isinstance(solution, dict) else {}
    return {
        "title": gettext(exercise.title),
        "prompt": exercise.prompt(instance).render(gettext),
        "legend": [line.render(gettext) for line in exercise.legend(instance)],
        "picture": exercise.picture(instance, solution),
        "fields": [_filled(field, values.get(field["name"])) for field in fields],
        "key": key.render(gettext) if key and solved else "",
        "is_written": key is not None and not solved,
    }


def _filled(field: Json, value: Any) -> Json:
    if field["type"] != "table":
        return field | {"value": value}
    lines = [
        (
            heading,
            [
                (cell is None, value[y][x] if cell is None and value else cell)
                for x, cell in enumerate(row)
            ],
        )
        for y, (heading, row) in enumerate(zip(field["rows"], field["given"], strict=True))
    ]
    return field | {"lines": lines}
