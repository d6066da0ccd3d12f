"""The whole sheet on one page, and what its buttons do."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from puzzles.engines.messages import Json
from puzzles.forms import visibility_choices
from puzzles.models import Visibility
from puzzles.services import downloads, quotas
from puzzles.services.people import get_or_create_actor, visitor
from recreations.accounts.models import User
from recreations.learning.models import Variant
from recreations.learning.solo.steps import finished_keys, steps_of, variants_of
from recreations.learning.variants.paper import on_paper
from recreations.learning.variants.showing import translated
from recreations.sheets import files, readers, saving, stock
from recreations.sheets.blocks import WORDED
from recreations.sheets.document import Step, without_secrets
from recreations.sheets.models import Sheet
from recreations.sheets.pages.lookup import latest_revision, own_sheet


def _has_notes(request: HttpRequest, sheet: Sheet) -> bool:
    return readers.may_read_notes(visitor(request), sheet, request.GET.get("key", ""))


@never_cache
def page(request: HttpRequest, pk: str) -> HttpResponse:
    """`?solved` is the key, for those who may read its notes."""
    user = visitor(request)
    revision = latest_revision(user, pk)
    sheet, steps = revision.sheet, steps_of(revision)
    has_notes = _has_notes(request, sheet)
    solved = has_notes and "solved" in request.GET
    drawn = [each for each in steps if (block := each.step.question) and block.kind not in WORDED]
    variants, finished = variants_of(revision, drawn), finished_keys(user, pk)
    shown = [_printed(each.step, variants.get(each.key), has_notes, solved) for each in steps]
    unfinished = [each.step.number for each in steps if each.key not in finished]
    is_own = user is not None and sheet.owner_id == user.pk
    context = {
        "revision": revision,
        "sheet": sheet,
        "steps": shown,
        "pending": [each["step"].number for each in shown if each.get("is_pending")],
        "resumed_at": unfinished[0] if 0 < len(unfinished) < len(steps) else None,
        "is_own": is_own,
        "has_notes": has_notes,
        "solved": solved,
        "key": sheet.notes_key if has_notes and not (is_own or sheet.slug) else "",
        "offers_notes": not (user and user.can_publish) and (sheet.slug or "key" in request.GET),
        "origin": _linked_source(user, sheet),
        "visibilities": _visibilities(user) if is_own else [],
    }
    return render(request, "sheets/page.html", context)


def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in stock.units():
        raise Http404
    return page(request, stock.units()[slug].sheet.pk)


def _printed(step: Step, variant: Variant | None, has_notes: bool, solved: bool) -> Json:
    if variant is None:
        return {"step": step}
    if not variant.is_ready:
        failure = translated(variant.failure)
        return {"step": step, "is_pending": not failure, "failure": failure}
    question = on_paper(variant.type, variant.instance, solved=solved)
    if variant.type.hides_picture and not has_notes:
        return {"step": step, "hidden": variant.name, "prompt": question["prompt"]}
    return {"step": step, "question": question}


def _linked_source(user: User | None, copy: Sheet) -> Sheet | None:
    """The source of a copy, unless naming it would give away an unlisted link."""
    if copy.forked_from is None:
        return None
    source = Sheet.objects.visible_to(user).filter(pk=copy.forked_from.sheet_id).first()
    has_the_link = source and user and user.pk in {copy.owner_id, source.owner_id}
    return source if source and (has_the_link or source.is_public) else None


def _visibilities(user: User | None) -> list[tuple[str, str]]:
    in_library = {Visibility.PUBLIC.value: gettext("Public: also in the library")}
    return [(value, in_library.get(value, label)) for value, label in visibility_choices(user)]


@require_POST
def share(request: HttpRequest, pk: str) -> HttpResponse:
    sheet, visibility = own_sheet(request, pk), request.POST.get("visibility", "")
    quotas.WRITES.take(sheet.owner_id)
    if visibility in dict(_visibilities(sheet.owner)):
        saving.share(sheet, visibility)
    return redirect(f"{sheet.get_absolute_url()}?share")


@require_POST
def copy(request: HttpRequest, pk: str) -> HttpResponse:
    revision = latest_revision(visitor(request), pk)
    has_notes = _has_notes(request, revision.sheet)
    made = saving.copy(revision, get_or_create_actor(request), with_notes=has_notes)
    if has_notes or without_secrets(revision.document) == revision.document:
        messages.success(request, gettext("This is your own copy."))
    else:
        words = gettext(
            "This is your own copy, without the teacher's notes and answers. "
            "To get those too, ask the author for the link for colleagues."
        )
        messages.success(request, words)
    return redirect(made)


@never_cache
def download(request: HttpRequest, pk: str) -> HttpResponse:
    revision = latest_revision(visitor(request), pk)
    quotas.throttle(request, visitor(request))
    source = saving.source_for(revision, with_notes=_has_notes(request, revision.sheet))
    content = files.written(revision, source)
    return downloads.download(content, revision.title, "md", "text/markdown")


def delete(request: HttpRequest, pk: str) -> HttpResponse:
    sheet = own_sheet(request, pk)
    if request.method != "POST":
        return render(request, "sheets/delete.html", {"sheet": sheet})
    saving.delete(sheet)
    messages.success(request, gettext("The sheet is deleted."))
    return redirect("sheets:library")
