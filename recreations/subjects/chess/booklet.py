"""A file of many games as a sheet, with a step for each."""

import re
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from puzzles.engines.files import unpack
from puzzles.engines.messages import InputError, _
from puzzles.services import quotas, reading, saving
from puzzles.services.people import get_or_create_actor
from puzzles.subjects.chess.engine.study import MAX_GAMES, Chapter, read_study
from puzzles.templatetags.formatting import render_message
from recreations.accounts.models import User
from recreations.labs.request import LabRequest
from recreations.sheets.editor import booklets
from recreations.sheets.models import Sheet

FAULTS_SHOWN = 5


@require_POST
def from_lab(request: HttpRequest) -> HttpResponse:
    """Of the file that the lab has open, from the game that it shows."""
    origin = LabRequest.read(request, "chess").origin
    if origin is None:
        raise Http404
    user = get_or_create_actor(request)
    quotas.WRITES.take(user.pk)
    sheet = from_file(
        request,
        user,
        origin.source.read(),
        origin.title,
        notation=origin.settings.get("notation"),
        first=origin.settings.get("game") or 1,
        **saving.inherited_fields(origin, user),
    )
    return redirect("sheets:edit", sheet.pk)


def from_file(
    request: HttpRequest,
    user: User,
    data: bytes,
    name: str,
    notation: str | None = None,
    first: int = 1,
    **inherited: Any,
) -> Sheet:
    """Raises InputError if no game can be read. What is left out is told in messages."""
    study = reading.in_child(read_study, unpack(data), notation, first)
    if not study.chapters:
        nothing = InputError("empty", _("There is no position, board or move here."))
        raise next(map(InputError.of, study.faults.values()), nothing)
    pages = [_page(number, chapter) for number, chapter in enumerate(study.chapters, first)]
    sheet = booklets.create(user, study.title or name, pages, **inherited)
    for number, fault in list(study.faults.items())[:FAULTS_SHOWN]:
        words = gettext("Game %(number)s is left out. %(fault)s")
        messages.warning(request, words % {"number": number, "fault": render_message(fault)})
    if others := list(study.faults)[FAULTS_SHOWN:]:
        words = gettext("These games could not be read either: %(numbers)s.")
        messages.warning(request, words % {"numbers": ", ".join(map(str, others))})
    if study.goes_on:
        words = gettext(
            "A sheet takes %(most)s games. For the rest, open the file in the chess lab "
            "with the setting “Game” at %(next)s."
        )
        messages.warning(request, words % {"most": MAX_GAMES, "next": first + MAX_GAMES})
    return sheet


def _page(number: int, chapter: Chapter) -> booklets.Page:
    return booklets.Page(
        title=chapter.title or gettext("Game %(number)s") % {"number": number},
        puzzle=reading.Upload.trusted("chess", chapter.source.encode(), {}),
        exercise="chess.line" if chapter.solution else "",
        words=_as_markdown(chapter.introduction),
        notes=_as_markdown(chapter.solution),
    )


def _as_markdown(text: str) -> str:
    """So that `1. e4` begins no list, `#2` no heading, and `$1` no formula."""
    escaped = re.sub(r"[\\`*_$\[]|^[#>+-]", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)
