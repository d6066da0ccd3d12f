"""The editor's page, and what it sends while a sheet is being written."""

import hashlib
from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from rest_framework import serializers

from puzzles.engines.files import parse_json
from puzzles.engines.messages import InputError, Json, _
from puzzles.exercises import LEVELS
from puzzles.forms import read_file
from puzzles.services import quotas
from recreations.sheets import limits, pictures, saving
from recreations.sheets.editor import catalogue, drafts
from recreations.sheets.editor.drafts import Review
from recreations.sheets.editor.outline import (
    OutlineSerializer,
    Text,
    outline_of,
    source_of,
    written,
)
from recreations.sheets.models import Sheet
from recreations.sheets.pages.lookup import own_sheet

# An outline holds each letter twice, in up to four bytes, among the names of its fields.
BYTES_A_LETTER = 10 * drafts.ROOM


class ContentSerializer(serializers.Serializer[Any]):
    source = Text(allow_null=True, default=None)  # type: ignore[assignment]
    outline = OutlineSerializer(allow_null=True, default=None)
    version = serializers.IntegerField(default=0)
    key = serializers.SlugField(max_length=32, default="")
    unconfirmed = serializers.ListField(child=serializers.SlugField(), max_length=500, default=list)


def _sent(request: HttpRequest) -> tuple[str, Json]:
    """The source, in whichever form it came, and all the fields."""
    if len(request.body) > BYTES_A_LETTER * limits.LETTERS.value:
        raise limits.LETTERS.error()
    content = ContentSerializer(data=parse_json(request.body.decode(errors="replace")))
    sent = content.validated_data if content.is_valid() else {}
    if sent.get("source") is not None:
        return sent["source"], sent
    if sent.get("outline"):
        return source_of(sent["outline"]), sent
    raise InputError("bad-request", _("The site could not understand that request."))


def _fault(error: InputError | None) -> Json | None:
    if error is None:
        return None
    words = replace(error.message, line=None).render(gettext)
    return {"line": error.line, "code": error.code, "message": words}


def _report(sheet: Sheet, review: Review) -> Json:
    steps = []
    for step in review.steps:
        fault = _fault(review.faults.get(step.number))
        title = step.title or sheet.title
        blocks = [(each.kind, each.names, each.options, each.body) for each in step.blocks]
        shown = (title, blocks, review.number_in_sheet(step.number))
        digest = hashlib.sha256(repr(shown).encode()).hexdigest()[:12]
        steps.append({"line": step.line, "fault": fault, "digest": digest})
    return {
        "version": sheet.version,
        "points": sheet.latest.document.points,
        "steps": steps,
        "fault": _fault(review.fault),
        "labels": catalogue.labels(sheet, review.document.blocks if review.document else []),
    }


def _state(sheet: Sheet, source: str) -> Json:
    review = Review.of(sheet, source)
    outline = outline_of(review.document, source) if review.document else None
    return _report(sheet, review) | {"source": source, "outline": outline}


@never_cache
def edit(request: HttpRequest, pk: str) -> HttpResponse:
    sheet = own_sheet(request, pk)
    source, version = drafts.current(sheet)
    urls = {
        name: reverse(f"sheets:editor-{name}", args=[pk])
        for name in ("save", "convert", "apart", "pictures")
    }
    here = reverse("sheets:edit", args=[pk])
    settings = {
        "state": _state(sheet, source) | {"version": version},
        "is_stale": version != sheet.version,
        "urls": urls | {"offers": f"{here}offers/", "preview": f"{here}preview/"},
        "limits": {
            "levels": LEVELS,
            "points": limits.MAX_POINTS,
            "choices": limits.MAX_CHOICES,
            "title": limits.MAX_TITLE_LETTERS,
        },
    }
    context = {"sheet": sheet, "settings": settings}
    return render(request, "sheets/editor/page.html", context)


@require_POST
def save(request: HttpRequest, pk: str) -> HttpResponse:
    sheet = own_sheet(request, pk)
    quotas.WRITES.take(sheet.owner_id)
    source, sent = _sent(request)
    try:
        review = drafts.save(sheet, source, sent["version"], sent["key"], sent["unconfirmed"])
    except drafts.Overtaken:
        return JsonResponse(_state(sheet, drafts.newest(sheet)), status=HTTPStatus.CONFLICT)
    return JsonResponse(_report(sheet, review))


@require_POST
def convert(request: HttpRequest, pk: str) -> HttpResponse:
    """Between steps and Markdown. It stores nothing."""
    sheet = own_sheet(request, pk)
    quotas.throttle(request, sheet.owner)
    return JsonResponse(_state(sheet, _sent(request)[0]))


@require_POST
def keep_apart(request: HttpRequest, pk: str) -> HttpResponse:
    """One side of a conflict becomes a sheet of its own."""
    sheet = own_sheet(request, pk)
    quotas.WRITES.take(sheet.owner_id)
    review = Review.of(sheet, _sent(request)[0])
    source = review.source
    if review.document:
        title = (review.document.title or sheet.shown_title)[: limits.MAX_TITLE_LETTERS // 2]
        source = written(gettext("%(title)s (another version)") % {"title": title}, review.steps)
    kept = ["audience_id", "hidden_at", "forked_from_id", "forked_from_author_id"]
    inherited = {name: getattr(sheet, name) for name in [*kept, "forked_from_title"]}
    with transaction.atomic():
        apart = saving.create(sheet.owner, "", **inherited)
        drafts.save(apart, source, apart.version)
    return JsonResponse({"url": reverse("sheets:edit", args=[apart.pk])})


@require_POST
def add_picture(request: HttpRequest, pk: str) -> HttpResponse:
    sheet = own_sheet(request, pk)
    quotas.WRITES.take(sheet.owner_id)
    file = request.FILES.get("picture")
    return JsonResponse({"key": pictures.add(sheet, read_file(file) if file else b"")})
