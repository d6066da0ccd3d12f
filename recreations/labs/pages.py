"""The lab as a page: blank, on a puzzle, at a permalink, or embedded in another site."""

import json
from dataclasses import replace

from csp.decorators import csp_replace
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_POST

from puzzles.analyses.examples import examples_of
from puzzles.analyses.registry import get_subject
from puzzles.compute import tasks
from puzzles.compute.content import Content
from puzzles.engines.messages import Json
from puzzles.forms import DetailsForm, SourceForm, VersionForm, details_of, settings_form
from puzzles.models import Puzzle, Revision
from puzzles.services import reading
from puzzles.services.loading import load_example
from puzzles.services.people import visitor
from puzzles.services.reading import Upload, drop_unset
from puzzles.views.lookup import known_example, visible_revision
from recreations.labs.request import LabRequest
from recreations.labs.submission import question_context


def lab(request: HttpRequest, kind: str) -> HttpResponse:
    """Opens `?example=`, or a `source` with `settings`, or else the blank. Stores no draft."""
    if slug := request.GET.get("example"):
        view = request.GET.copy()
        del view["example"]
        address = load_example(known_example(kind, slug)).get_absolute_url()
        return redirect(f"{address}?{view.urlencode()}" if view else address)
    if request.GET.get("source") or request.POST.get("source"):
        upload = LabRequest.read(request, kind).upload()
    else:
        upload = Upload.trusted(kind, get_subject(kind).blank.encode(), {})
    return _page(request, upload.canonical, None, _read(request, upload))


def revision(request: HttpRequest, puzzle_id: str, number: int | None = None) -> HttpResponse:
    """A POST brings back unsaved changes to it, and stores nothing."""
    try:
        found = visible_revision(request, puzzle_id, number)
    except Http404:
        context = {"puzzle": visible_revision(request, puzzle_id).puzzle}
        return render(request, "labs/no_revision.html", context, status=404)
    words = {"words": found if number else found.puzzle}
    if request.method == "POST":
        upload = replace(LabRequest.read(request, found.puzzle.kind), origin=found).upload()
        return _page(request, upload.canonical, found, _read(request, upload) | words)
    return _page(request, found.content(), found, _shown(found) | words)


@require_POST
def facts(request: HttpRequest, kind: str) -> HttpResponse:
    """What "About this puzzle" says of the board after an edit."""
    return render(
        request, "labs/facts.html", _read(request, LabRequest.read(request, kind).upload())
    )


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[untyped-decorator]
def embed(request: HttpRequest, puzzle_id: str, number: int) -> HttpResponse:
    """Any site may frame it. It shows what a stranger sees, and has no forms."""
    found = visible_revision(request, puzzle_id, number)
    if not found.is_visible_to(None):
        raise Http404
    return embedded_lab(request, found, is_linked=True)


def embedded_lab(request: HttpRequest, found: Revision, *, is_linked: bool) -> HttpResponse:
    """Unless it `is_linked`, the lab does not say which saved puzzle it holds."""
    origin = found if is_linked else None
    context = _context(found.content(), origin, embedded=True) | _shown(found) | {"words": found}
    return render(request, f"{found.puzzle.kind}/lab/lab.html", context)


def _shown(read: Revision | tasks.Reading) -> Json:
    return {"picture": read.picture, "facts": read.facts, "notices": read.notices}


def _read(request: HttpRequest, upload: Upload) -> Json:
    read = upload.reading
    return _shown(read) | {"source": read.canonical, "is_edited": request.method == "POST"}


def _context(content: Content, revision: Revision | None, *, embedded: bool) -> Json:
    editor = reading.cached(content, "editor", lambda: reading.run(tasks.for_editor, content))
    return {
        "shell": "labs/embed.html" if embedded else "labs/shell.html",
        "embedded": embedded,
        "kind": content.kind,
        "revision": revision,
        "puzzle": revision.puzzle if revision else None,
        "lab_data": {
            "kind": content.kind,
            "puzzle": json.loads(editor),
            "settings": drop_unset(content.settings),
            "origin": revision and {"puzzle": revision.puzzle_id, "revision": revision.number},
            "embedded": embedded,
        },
    }


def _page(
    request: HttpRequest, content: Content, revision: Revision | None, shown: Json
) -> HttpResponse:
    user, kind = visitor(request), content.kind
    puzzle = revision.puzzle if revision else None
    is_own = bool(puzzle and user and puzzle.owner_id == user.pk)
    initial: Json = {}
    if puzzle and is_own:
        initial = details_of(puzzle, user)
        if request.method == "POST":
            initial["version"] = VersionForm(request.POST).began_from
    elif puzzle:
        title = puzzle.shown_title if puzzle.title else ""
        initial = {"title": title, "description": puzzle.shown_description}
    exports = {name: export.label for name, export in content.subject.exports.items()}
    context = _context(content, revision, embedded=False) | shown
    context |= question_context(kind, request.GET.get("ask")) | {
        "is_own": is_own,
        "settings_json": json.dumps(drop_unset(content.settings)),
        "source_form": SourceForm(prefix="open"),
        "open_settings": settings_form(kind, prefix="open-setting"),
        "details_form": DetailsForm(user=user, initial=initial),
        "examples": examples_of(kind).values(),
        "exports": exports | {name: name.upper() for name in ("svg", "png") if name not in exports},
        "is_public": puzzle and puzzle.is_public,
        "origin": puzzle and _linked_source(request, puzzle),
    }
    context["lab_data"]["source"] = shown.get("source")
    return render(request, f"{kind}/lab/lab.html", context)


def _linked_source(request: HttpRequest, fork: Puzzle) -> Revision | None:
    """The source of a fork, unless naming it would give away an unlisted link."""
    source, user = fork.forked_from, visitor(request)
    if source is None or not source.is_visible_to(user):
        return None
    has_the_link = user is not None and user.pk in {fork.owner_id, source.puzzle.owner_id}
    is_listed_in_class = source.puzzle.audience_id and not source.puzzle.is_draft
    return source if has_the_link or is_listed_in_class or source.puzzle.is_public else None
