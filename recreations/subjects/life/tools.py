"""The Life lab's tools. The browser plays near generations itself, and asks these for far ones."""

import math
import re
from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop

from puzzles.analyses.params import Integer, Text
from puzzles.engines import limits
from puzzles.engines.messages import Json
from puzzles.jobs.models import Job
from puzzles.services.reading import drop_unset
from puzzles.subjects.life.engine.drawing import draw
from puzzles.subjects.life.engine.pattern import Box, Pattern
from puzzles.subjects.life.engine.stepping import advance, effort, stride_of
from puzzles.subjects.life.subject import for_editor
from puzzles.templatetags.formatting import number
from recreations.labs.tools import Frame, JobNeeded, Tool, ToolRequest
from recreations.subjects.life.viewport import FAR, result_tree

GENERATION = Integer("gen", "gen", most=limits.GENERATIONS, default=0)
WINDOW = [
    *(Integer(axis, axis, least=-FAR) for axis in "xy"),
    *(Text(name, name, default="") for name in ("zoom", "screen")),
]
WIDTH, HEIGHT = 1120, 550
SCREEN = re.compile("([0-9]{1,4})x([0-9]{1,4})")
MIN_ZOOM, MAX_ZOOM = -400, 6
MAX_STEPPED_GENERATIONS = 1200
MAX_STEPPED_SQUARES = 30_000_000
"""Squares times generations: about a fifth of a second. More states cost four times as much."""
MAX_JOBS_SEARCHED = 200


@dataclass(frozen=True)
class Generation:
    number: int
    pattern: Pattern | None
    """None when it has not been computed."""
    window: Box | None = None
    job: Job | None = None

    @classmethod
    def of(cls, job: Job) -> "Generation":
        return cls(_reached(job), Pattern(result_tree(job)), job=job)

    def to_json(self) -> Json:
        if self.pattern is None:
            return {"snapshot": None}
        shown = for_editor(self.pattern)
        snapshot = {name: shown[name] for name in ("population", "box", "origin", "cells")}
        return {
            "snapshot": snapshot | {"job": self.job and self.job.pk, "generation": str(self.number)}
        }

    def frame(self) -> Frame | None:
        if not self.number and not self.window:
            return None
        values = {"generation": number(self.number)}
        if self.pattern is None:
            return Frame(None, gettext("Generation %(generation)s.") % values)
        values["cells"] = number(self.pattern.population)
        if self.pattern.rule.law.background:
            words = gettext("Generation %(generation)s. Cells unlike the background: %(cells)s.")
        else:
            words = gettext("Generation %(generation)s. Live cells: %(cells)s.")
        caption = words % values
        return Frame(draw(self.pattern, self.window), caption)


def generation(request: ToolRequest[Pattern]) -> Generation:
    """For a lab it is a job's result, which can also be panned and zoomed on the server."""
    wanted = request.params["gen"]
    if request.is_preview:
        return Generation(wanted, _stepped(request.puzzle, wanted), _window(request.params))
    return Generation.of(request.job(JobNeeded("life.evolve", drop_unset({"generations": wanted}))))


def last_jump(request: ToolRequest[Pattern]) -> Generation:
    """The revision's latest result up to a generation, so that a link or an embed can show a
    deep jump without running it again."""
    wanted = request.params["gen"]
    jumps = [
        job
        for job in request.earlier_jobs.filter(computation__task="life.evolve")[:MAX_JOBS_SEARCHED]
        if job.revision
        and job.computation.puzzle_settings == job.revision.settings
        and _reached(job) <= wanted
    ]
    return Generation.of(max(jumps, key=_reached)) if jumps else Generation(wanted, None)


def _reached(job: Job) -> int:
    return int(job.computation.arguments["generations"])


def _window(params: Json) -> Box | None:
    try:
        zoom = float(params["zoom"])
    except ValueError:
        return None
    if not MIN_ZOOM <= zoom <= MAX_ZOOM or None in (params["x"], params["y"]):
        return None
    screen = SCREEN.fullmatch(params["screen"])
    larger = max(1, int(screen[1]) / WIDTH, int(screen[2]) / HEIGHT) if screen else 1
    width, height = (math.ceil(larger * pixels / 2**zoom) for pixels in (WIDTH, HEIGHT))
    return Box(params["x"] - width // 2, params["y"] - height // 2, width, height)


def _stepped(pattern: Pattern, generations: int) -> Pattern | None:
    """None if that would take too long for a request."""
    if generations > MAX_STEPPED_GENERATIONS:
        return None
    spent = 0
    while generations and pattern.box:
        stride = min(generations, stride_of(pattern.rule.law))
        spent += effort(pattern, stride)
        if spent > MAX_STEPPED_SQUARES:
            return None
        pattern, generations = advance(pattern, stride), generations - stride
    return pattern


TOOLS = [
    Tool("", gettext_noop("Generation"), generation, [GENERATION, *WINDOW]),
    Tool("last-jump", gettext_noop("Generation"), last_jump, [GENERATION]),
]
