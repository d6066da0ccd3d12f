"""Opening, saving, forking and exporting from a lab."""

from dataclasses import replace

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from puzzles.analyses.registry import get_subject
from puzzles.engines.messages import InputError, Json
from puzzles.forms import DetailsForm, SourceForm, details_of, settings_form, title_of
from puzzles.models import Puzzle, Revision, Visibility
from puzzles.services import downloads, quotas, reading, saving
from puzzles.services.people import get_or_create_actor, visitor
from puzzles.services.reading import Upload
from puzzles.templatetags.formatting import render_message
from puzzles.views.lookup import visible_revision
from puzzles.views.resuming import resumed_after_sign_in
from recreations.labs.request import LabRequest


@require_POST
@resumed_after_sign_in
def open_draft(request: HttpRequest, kind: str) -> HttpResponse:
    """From the Open panel's form, or from a script that sends a source as the lab does."""
    origin = None
    if "source" in request.POST or "source" in request.FILES:
        sent = LabRequest.read(request, kind)
        upload, origin = sent.upload(), sent.origin
    else:
        quotas.throttle(request, visitor(request))
        form = SourceForm(request.POST, request.FILES, prefix="open")
        _require_valid(form)
        settings = settings_form(kind, request.POST, request.FILES, prefix="open-setting").typed()
        upload = Upload.of(kind, form.sent(), settings, visitor(request))
    upload.checked()
    title = title_of(request.FILES.get("open-file")) or upload.reading.title[:200]
    user = get_or_create_actor(request)
    return _show(
        request, saving.draft(user, upload, title=title, **saving.inherited_fields(origin, user))
    )


@require_POST
@resumed_after_sign_in
def save(request: HttpRequest, kind: str) -> HttpResponse:
    """From the Save panel; or, with `share`, from the Share panel, which also asks for a link."""
    form = DetailsForm(request.POST, user=visitor(request))
    try:
        sent = LabRequest.read(request, kind)
    except Http404:
        # What was opened has been withdrawn, but the changes to it are the user's own.
        if request.POST.get("source") and "version" in request.POST and form.is_valid():
            return _conflict(request, kind, form, None)
        raise
    _require_valid(form)
    try:
        revision = _save(request, sent, form)
    except saving.Conflict:
        return _conflict(request, kind, form, sent.origin)
    messages.success(request, gettext("Saved."))
    return _show(request, revision)


@require_POST
@resumed_after_sign_in
def fork(request: HttpRequest, puzzle_id: str, number: int) -> HttpResponse:
    """A private copy of what is on the board, with any changes made there."""
    origin = visible_revision(request, puzzle_id, number)
    sent = replace(LabRequest.read(request, origin.puzzle.kind), origin=origin)
    words = {"title": origin.shown_title, "description": origin.shown_description}
    revision = _save_as_new(request, sent, words)
    messages.success(request, gettext("This copy is yours to change."))
    return _show(request, revision)


def _save(request: HttpRequest, sent: LabRequest, form: DetailsForm) -> Revision:
    own, details = sent.own_puzzle, form.details
    if "share" in request.POST:
        details["visibility"] = _visibility_for_a_link(own)
    if own is None or sent.origin is None:
        return _save_as_new(request, sent, details)
    version = form.version_for(own, sent.origin.number)
    if "as_new" in request.POST:
        saving.check_version(own, version)
        return _save_as_new(request, sent, details)
    quotas.WRITES.take(own.owner_id)
    return saving.revise(own, sent.to_save(), version=version, **saving.SAVED, **details)


def _visibility_for_a_link(own: Puzzle | None) -> str:
    if own is None or own.visibility == Visibility.PRIVATE:
        return Visibility.UNLISTED
    return str(details_of(own, own.owner)["visibility"])


def _save_as_new(request: HttpRequest, sent: LabRequest, details: Json) -> Revision:
    content, user = sent.to_save(), get_or_create_actor(request)
    revision = saving.create_once(
        user, content, **saving.inherited_fields(sent.origin, user), **details
    )
    if sent.page_key:
        saving.adopt_drafts(revision.puzzle, sent.page_key)
    return revision


def _conflict(
    request: HttpRequest, kind: str, form: DetailsForm, origin: Revision | None
) -> HttpResponse:
    """The form again, with all that was sent, over the puzzle as it is now."""
    puzzle = origin.puzzle if origin else None
    context = {
        "kind": kind,
        "revision": origin,
        "puzzle": puzzle,
        "is_own": puzzle is not None,
        "is_edited": True,
        "source": request.POST.get("source", ""),
        "settings_json": request.POST.get("settings", ""),
        "details_form": form.rebased(puzzle),
        "conflict": True,
    }
    name = "save_fields" if "HX-Request" in request.headers else "save_again"
    return render(request, f"labs/{name}.html", context, status=409)


@csrf_exempt  # it stores nothing
def export(request: HttpRequest, kind: str) -> HttpResponse:
    data = request.POST or request.GET
    name = data.get("format", "")
    if not (file_type := get_subject(kind).file_type(name)):
        raise Http404
    sent = LabRequest.read(request, kind)
    written = reading.export(sent.content(), name)
    title = sent.origin.shown_title if sent.origin else render_message(get_subject(kind).name)
    return downloads.download(written, title, *file_type)


def _require_valid(form: DetailsForm | SourceForm) -> None:
    for name, errors in form.errors.items():
        raise InputError(
            "form", "%(field)s: %(error)s", field=str(form[name].label), error=str(errors[0])
        )


def _show(request: HttpRequest, revision: Revision) -> HttpResponse:
    view = QueryDict(request.POST.get("view", ""), mutable=True)
    if "share" in request.POST:
        view["share"] = "1"
    return go_to(request, revision.get_absolute_url() + (f"?{view.urlencode()}" if view else ""))


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(address)
    if request.headers.get("Accept") == "application/json":
        return JsonResponse({"url": address})
    return redirect(address)
