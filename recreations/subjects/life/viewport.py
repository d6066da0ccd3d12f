"""Looking at a pattern too large for the browser: the server draws just the view.

The pattern is a `job`'s result, or the one saved as a `puzzle` and `revision`. With `after` it
is so many generations later, and the reply is 202 until that is ready: the page asks again.
"""

import gzip
import json
from collections.abc import Callable
from functools import lru_cache, partial
from operator import attrgetter
from typing import TypeVar

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_GET

from puzzles.analyses.params import Integer, clean_params
from puzzles.engines import limits
from puzzles.engines.messages import Json
from puzzles.jobs.models import Job
from puzzles.jobs.views import visible_job
from puzzles.models import Blob, Revision
from puzzles.services import quotas, reading
from puzzles.services.people import visitor
from puzzles.services.turns import NotYet
from puzzles.subjects.life.engine import view
from puzzles.subjects.life.engine.frames import Seen, with_tree
from puzzles.subjects.life.engine.nearest import near_cell
from puzzles.subjects.life.engine.pattern import Board, Cell, Pattern
from puzzles.subjects.life.engine.quadtree import Quadtree
from puzzles.views.lookup import visible_revision
from recreations.subjects.life.playing import PLAYER, Start

T = TypeVar("T")

FAR = 10**400
PLACE = [Integer(name, name, least=-FAR, required=True) for name in ("x", "y")]
WINDOW = [
    *PLACE,
    Integer("shift", "shift", most=1400, default=0),
    *(Integer(name, name, least=1, most=4096, required=True) for name in ("width", "height")),
]
REVISION = Integer("revision", "revision", most=10**9, required=True)
AFTER = Integer("after", "after", most=limits.GENERATIONS, default=0)
MAX_CACHED_TREES = 3


@require_GET
def window(request: HttpRequest) -> HttpResponse:
    """A byte for each block of 2^shift cells, row by row: its highest state."""

    def reply(pixels: Board) -> HttpResponse:
        response = HttpResponse(pixels.tobytes(), content_type="application/octet-stream")
        # Django's own level takes longer over a soup than stepping it does.
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            response.content = gzip.compress(response.content, 1)
            response["Content-Encoding"] = "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response

    asked = _numbers(request, WINDOW)
    return _look(request, partial(view.render, zoom=asked.pop("shift"), **asked), reply)


@require_GET
def nearest(request: HttpRequest) -> HttpResponse:
    def reply(cell: Cell | None) -> HttpResponse:
        return JsonResponse({"cell": cell and [str(number) for number in cell]})

    return _look(request, partial(near_cell, **_numbers(request, PLACE)), reply)


def _numbers(request: HttpRequest, params: list[Integer]) -> Json:
    return clean_params(params, {param.name: request.GET.get(param.name) for param in params})


def _look(
    request: HttpRequest, function: Callable[[Quadtree], T], reply: Callable[[T], HttpResponse]
) -> HttpResponse:
    user, subject = visitor(request), _subject(request)
    if after := AFTER.clean(request.GET.get("after")):
        # Turns bound this work. Counted in the rate, a few players would use up a school's.
        who = user.pk if user else quotas.address_of(request)
        try:
            seen = PLAYER.look(who, request.GET.get("page", ""), _start(subject), after, function)
        except NotYet as wait:
            response: HttpResponse = JsonResponse({"seconds": wait.seconds}, status=202)
        else:
            response = _played(seen, reply)
        patch_cache_control(response, no_store=True)
        return response
    quotas.throttle(request, user)
    if isinstance(subject, Job):
        response = reply(function(result_tree(subject)))
    else:
        response = reply(function(_saved_tree(subject, subject.canonical_id)))
    patch_cache_control(response, private=True, max_age=600)
    return response


def _played(seen: Seen[T] | int, reply: Callable[[T], HttpResponse]) -> HttpResponse:
    if isinstance(seen, int):
        return JsonResponse({"seconds": 0, "reached": str(seen)}, status=202)
    response = reply(seen.value)
    response["Life-Population"] = str(seen.population)
    response["Life-Box"] = " ".join(map(str, seen.box or ()))
    return response


def _subject(request: HttpRequest) -> Job | Revision:
    if "job" in request.GET:
        return visible_job(request, request.GET["job"])
    number = REVISION.clean(request.GET.get("revision"))
    revision = visible_revision(request, request.GET.get("puzzle", ""), number)
    if revision.puzzle.kind != "life":
        raise Http404
    return revision


def _start(subject: Job | Revision) -> Start:
    if isinstance(subject, Revision):
        name = json.dumps([subject.canonical_id, subject.settings])
        return Start(name, lambda: subject.content().open)
    computation, tree = subject.computation, _attached_tree(subject)

    def opener() -> Callable[[], Pattern]:
        content = computation.puzzle_content()
        assert content is not None
        return partial(with_tree, content.open, tree.read())

    return Start(computation.key, opener)


def _attached_tree(job: Job) -> Blob:
    if job.computation.task != "life.evolve" or (attached := job.attachment("quadtree")) is None:
        raise Http404
    return attached


def result_tree(job: Job) -> Quadtree:
    return _stored_tree(_attached_tree(job))


@lru_cache(maxsize=MAX_CACHED_TREES)
def _stored_tree(attached: Blob) -> Quadtree:
    return Quadtree.from_bytes(attached.read())


@lru_cache(maxsize=MAX_CACHED_TREES)
def _saved_tree(revision: Revision, digest: str) -> Quadtree:
    """The digest is in the key because a database may reuse a deleted revision's number."""
    content = revision.content()

    def make() -> bytes:
        tree: Quadtree = reading.apply(content, attrgetter("tree"))
        return tree.to_bytes()

    return Quadtree.from_bytes(reading.cached(content, "quadtree", make))
