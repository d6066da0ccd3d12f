"""The one endpoint behind every lab's tools. It stores nothing."""

from dataclasses import asdict
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils.translation import gettext, gettext_noop
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from puzzles.analyses.registry import get_subject
from puzzles.compute.content import Content
from puzzles.engines import svg
from puzzles.engines.context import RunContext
from puzzles.engines.messages import InputError, OutOfBudget
from puzzles.jobs.models import Job
from puzzles.services import downloads
from puzzles.services.people import visitor
from puzzles.services.storage import StoredArtifactCache
from recreations.labs.request import LabRequest
from recreations.labs.tools import SECONDS, Frame, JobNeeded, ToolRequest, get_tool

MAX_JOBS = 6


@csrf_exempt  # an embedded lab has no cookies
@require_POST
@gzip_page
def present(request: HttpRequest, kind: str) -> HttpResponse:
    """Runs the tool that `view`, a link's query, names. The reply has its frames, or the job that
    it `needs` first. With a `format`, the reply is the view's frame as a picture."""
    sent, view = LabRequest.read(request, kind), QueryDict(request.POST.get("view")).dict()
    tool, user = get_tool(kind, str(view.get("tool", ""))), visitor(request)
    named = [name for name in request.POST.get("jobs", "").split(",") if name.isalnum()]
    asked = ToolRequest(
        open_puzzle=partial(open_light, sent.content()),
        params=tool.clean(view),
        ctx=RunContext(seconds=SECONDS, artifacts=StoredArtifactCache()),
        jobs=list(Job.objects.owned_by(user).filter(pk__in=named[:MAX_JOBS])),
    )
    if sent.is_unchanged:
        asked.earlier_jobs = Job.objects.visible_to(user).done().filter(revision=sent.origin)
    try:
        presentation = tool.present(asked)
    except OutOfBudget:
        raise too_large() from None
    except JobNeeded as needed:
        if "format" in request.POST or len(named) >= MAX_JOBS:
            words = gettext_noop("The solver has not finished with this position.")
            raise InputError("unsolved", words) from None
        return JsonResponse({"needs": asdict(needed)})
    if "format" in request.POST:
        return _download(presentation.frame(), request.POST["format"], sent)
    return JsonResponse(presentation.to_json())


def open_light(content: Content) -> Any:
    if not content.is_light:
        raise too_large()
    return content.open()


def too_large() -> InputError:
    words = gettext_noop("This is too large to follow step by step. Use “Ask a question” instead.")
    return InputError("too-large-to-watch", words)


def _download(frame: Frame | None, format_name: str, sent: LabRequest) -> HttpResponse:
    if frame is None or frame.picture is None:
        raise too_large()
    title = sent.origin.shown_title if sent.origin else gettext(get_subject(sent.kind).name)
    if format_name == "png":
        return downloads.download(svg.to_png(frame.picture), title, "png", "image/png")
    return downloads.download(frame.picture, title, "svg", "image/svg+xml")
