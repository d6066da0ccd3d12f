"""Reading an answer, which may be anything at all. Each reader returns it or raises Malformed."""

import math
import re
from collections.abc import Container
from typing import Any

from puzzles.engines.messages import _
from puzzles.exercises.marks import Malformed

MAX_VALUES = 30_000
"""Room for a walk through every corridor of a board of 201 by 201 squares."""
MAX_LETTERS = 1000
TOO_LARGE: int = 10**MAX_LETTERS
MAX_DEPTH = 8
WHOLE_NUMBER = re.compile(r"[+-]?([0-9]+|[0-9]{1,3}([,\s][0-9]{3})+)")
# What PostgreSQL's JSON cannot hold.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def unreadable() -> Malformed:
    return Malformed("unreadable", _("This is not an answer to this question."))


def unanswered() -> Malformed:
    return Malformed("unanswered", _("Give an answer first."))


def check_size(answer: object) -> None:
    """Only small, plain JSON goes on to a checker or into the database."""
    layer, seen = [answer], 0
    for _depth in range(MAX_DEPTH):
        below: list[object] = []
        for value in layer:
            if isinstance(value, dict) and all(isinstance(key, str) for key in value):
                below += [*value, *value.values()]
            elif isinstance(value, list | tuple):
                below += value
            elif not _is_plain(value):
                raise unreadable()
            if seen + len(below) > MAX_VALUES:
                raise unreadable()
        layer, seen = below, seen + len(below)
    if layer:
        raise unreadable()


def _is_plain(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= MAX_LETTERS and not UNSTORABLE.search(value)
    if isinstance(value, int):
        return abs(value) < TOO_LARGE
    return value is None or (isinstance(value, float) and math.isfinite(value))


def as_list(value: object, length: int | None = None) -> list[Any]:
    if value is None:
        raise unanswered()
    if not isinstance(value, list | tuple) or length not in (None, len(value)):
        raise unreadable()
    return list(value)


def as_dict(value: object) -> dict[str, Any]:
    if value is None:
        raise unanswered()
    if not isinstance(value, dict):
        raise unreadable()
    return value


def as_side(value: object, *sides: str) -> tuple[str, Any]:
    """A construction, or a proof that there is none: the one key that has work, and that work."""
    given = [(side, work) for side, work in as_dict(value).items() if work is not None]
    if not given:
        raise unanswered()
    if len(given) > 1 or given[0][0] not in sides:
        raise unreadable()
    return given[0]


def as_name(value: object, names: Container[str]) -> str:
    if value is None:
        raise unanswered()
    if not isinstance(value, str) or value not in names:
        raise unreadable()
    return value


def as_names(value: object, names: Container[str]) -> list[str]:
    return [as_name(item, names) for item in as_list(value)]


def as_index(value: object, allowed: range) -> int:
    """A number that a widget made, such as a coordinate."""
    if type(value) is not int or value not in allowed:
        raise unreadable()
    return value


def as_number(value: object) -> int:
    """A whole number as a pupil types it."""
    if type(value) is int:
        return value
    if value is not None and not isinstance(value, str):
        raise unreadable()
    typed = (value or "").strip().replace("−", "-")
    if not typed:
        raise Malformed("blank", _("Fill in every box first."))
    if not WHOLE_NUMBER.fullmatch(typed):
        raise Malformed("number", _("Write whole numbers, in digits."))
    return int(re.sub(r"[,\s]", "", typed))
