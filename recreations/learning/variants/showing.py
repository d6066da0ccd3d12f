"""All that a browser is ever given of a variant."""

from typing import Any

from django.templatetags.static import static
from django.utils.translation import gettext, pgettext

from puzzles.engines.messages import Json, Message
from puzzles.exercises import ExerciseType, Verdict
from puzzles.exercises.answers import check_size
from puzzles.exercises.base import CHECKER_FAILED
from puzzles.exercises.batches import view_answer
from puzzles.exercises.marks import Malformed
from puzzles.exercises.workload import NeedsWorker, in_request
from puzzles.services.quotas import TooMany
from recreations.accounts.models import User
from recreations.learning.models import Variant
from recreations.learning.variants.jobs import answer_job

MESSAGE_KEYS = {"code", "template", "values", "line"}


def translated(value: Any) -> Any:
    """The same JSON, with each message in it as a sentence in the reader's language."""
    if isinstance(value, dict):
        if value.keys() >= MESSAGE_KEYS:
            return Message.from_json(value).render(gettext)
        return {key: translated(item) for key, item in value.items()}
    return [translated(item) for item in value] if isinstance(value, list | tuple) else value


class Pending(Exception):
    """A job is working it out."""


def board(variant: Variant, answer: Any = None, mark: Json | None = None) -> Json:
    """What a widget needs to show this answer. If its view needs a job, it is left `pending`."""
    exercise = variant.type
    shown = {
        "widget": static(f"{exercise.widget}.js"),
        "prompt": exercise.prompt(variant.instance).render(gettext),
        "puzzle": translated(exercise.public(variant.instance)),
        "answer": answer,
        "view": None,
        "mark": mark and shown_mark(variant, mark, answer),
    }
    if type(exercise).view is ExerciseType.view:
        return shown
    try:
        return shown | view(variant, answer)
    except Malformed:
        return shown | view(variant, None) | {"answer": None}
    except (Pending, TooMany):
        return shown | view(variant, None) | {"answer": None, "mark": None, "pending": answer}


def shown_mark(variant: Variant, mark: Json, answer: Any) -> Json:
    exercise = variant.type
    is_right = mark["verdict"] == Verdict.RIGHT
    replay = exercise.replay(variant.instance, answer) if is_right else None
    shown: Json = translated(mark | {"replay": replay})
    return shown | {"mistake": mistake_name(exercise, mark["mistake"])}


def mistake_name(exercise: ExerciseType, code: str) -> str:
    return gettext(exercise.mistakes[code]) if code in exercise.mistakes else ""


def view(variant: Variant, answer: object, user: User | None = None) -> Json:
    """Raises Malformed, Pending or TooMany."""
    check_size(answer)
    try:
        with in_request():
            return {"view": translated(variant.type.view(variant.instance, answer))}
    except NeedsWorker:
        job = answer_job(user, view_answer, variant, answer, is_polled=True)
    if job.is_unfinished:
        raise Pending
    made = job.result or {"refusal": CHECKER_FAILED.to_json()}
    if "refusal" in made:
        raise Malformed.of(Message.from_json(made["refusal"]))
    return {"view": translated(made["view"])}


def hints(variant: Variant, taken: int) -> Json:
    steps = variant.type.hints(variant.instance)
    return {"hints": [hint.render(gettext) for hint in steps[:taken]], "more": taken < len(steps)}


def verdict_name(verdict: str) -> str:
    return {
        Verdict.RIGHT: pgettext("verdict", "Right!"),
        Verdict.WRONG: pgettext("verdict", "Not right."),
        Verdict.NOT_BEST: pgettext("verdict", "Valid, but not the best."),
        Verdict.RECEIVED: pgettext("verdict", "Received."),
        Verdict.MALFORMED: pgettext("verdict", "Not counted."),
    }[Verdict(verdict)]
