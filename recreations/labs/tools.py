"""The registry of tools. Analyses compute; a tool presents a puzzle as frames to step through.

Labs, figures, embeds and link previews all use it. A subject lists its tools as `TOOLS` in
`recreations.subjects.<kind>.tools`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any, Generic, Protocol, TypeVar

from django.db.models import QuerySet

from puzzles.analyses.params import Choice, Param
from puzzles.analyses.registry import Cost, get_analysis
from puzzles.engines.context import RunContext
from puzzles.engines.messages import Json
from puzzles.jobs.models import Job, State
from puzzles.services.reading import drop_unset

P = TypeVar("P")

SECONDS = 4


@dataclass(frozen=True)
class Frame:
    picture: str | None
    """An SVG. None when it would take too long to draw in a request."""
    caption: str
    title: str = ""


class Presentation(Protocol):
    """What a tool returns."""

    def to_json(self) -> Json:
        """Every frame, for the subject's script to draw."""

    def frame(self) -> Frame | None:
        """The frame that the parameters name, drawn here. None if it is only the puzzle itself."""


@dataclass
class JobNeeded(Exception):
    """The browser has this job run, and then repeats its request with the job's id."""

    analysis: str
    params: Json
    source: str | None = None
    """The puzzle to ask about, unless it is the one that was sent."""
    settings: Json = field(default_factory=dict)
    """Those that the job must have, whatever the puzzle's own are."""


@dataclass(kw_only=True)
class ToolRequest(Generic[P]):
    open_puzzle: Callable[[], P]
    """Raises InputError for a puzzle that is too large for a web process."""
    params: Json
    ctx: RunContext = field(default_factory=lambda: RunContext(seconds=SECONDS))
    jobs: Sequence[Job] = ()
    """Those that were started for this request."""
    earlier_jobs: QuerySet[Job] = field(default_factory=Job.objects.none)
    """The visible results of the revision, if the puzzle is an unedited one."""
    is_preview: bool = False
    """A link's preview must be quick, and can have no job run."""

    @cached_property
    def puzzle(self) -> P:
        return self.open_puzzle()

    def result(self, name: str, puzzle: P, **asked: object) -> Json:
        """An analysis's result: at once if it is instant, or else from a job. Raises JobNeeded."""
        analysis = get_analysis(name)
        params = analysis.clean(asked)[1]
        if analysis.cost(puzzle, **params) is Cost.INSTANT:
            return analysis.run(puzzle, params, RunContext())
        return self.computed(JobNeeded(name, drop_unset(params), analysis.subject.write(puzzle)))

    def computed(self, needed: JobNeeded) -> Json:
        return self.job(needed).result or {}

    def job(self, needed: JobNeeded, *, partial: bool = False) -> Job:
        """One that is done; or with `partial`, one that has a result so far."""
        for job in self.jobs:
            computation = job.computation
            if job.state != State.DONE and not (partial and job.partial):
                continue
            if (computation.task, computation.arguments) != (needed.analysis, needed.params):
                continue
            content = computation.content
            if needed.source is None or (content and content.read() == needed.source.encode()):
                return job
        raise needed


@dataclass(frozen=True)
class Tool(Generic[P]):
    name: str
    """As in a link's `tool=`. The tool named "" serves links that name no other."""
    title: str
    """In English, marked for translation."""
    present: Callable[[ToolRequest[P]], Presentation]
    params: Sequence[Param] = ()
    group: str = ""
    """Its heading in the lab's menu."""
    traits: Json = field(default_factory=dict)
    """What the subject's script needs to know about it."""

    def clean(self, view: Mapping[str, object]) -> Json:
        """A link's query also holds keys that only the browser reads, so others are ignored."""
        return {param.name: param.clean(view.get(param.name)) for param in self.params}

    def run(self, puzzle: P, view: Mapping[str, object], **more: Any) -> Presentation:
        """On a puzzle that is open already."""
        request = ToolRequest(open_puzzle=lambda: puzzle, params=self.clean(view), **more)
        return self.present(request)


@cache
def tools_of(kind: str) -> dict[str, Tool[Any]]:
    """In the order of the lab's menu."""
    return {tool.name: tool for tool in import_module(f"recreations.subjects.{kind}.tools").TOOLS}


def get_tool(kind: str, name: str) -> Tool[Any]:
    tools = tools_of(kind)
    if "" in tools:
        return tools.get(name, tools[""])
    return tools[Choice("tool", "", choices=dict.fromkeys(tools, ""), required=True).clean(name)]
