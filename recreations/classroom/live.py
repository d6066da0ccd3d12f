"""A teacher's page that asks for itself again, and is sent only what has changed."""

import hashlib
from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from recreations.classroom.access import Request
from recreations.classroom.models import Assignment


def live_page(
    request: Request,
    page: str,
    assignment: Assignment,
    *,
    keys: Mapping[str, object] = {},
    every_ms: int = 3000,
    **context: Any,
) -> HttpResponse:
    """`page` names two templates: `PAGE.html`, and its live part, `PAGE_live.html`.

    Each of `keys` names a further part, `PAGE_NAME.html`. That is drawn and replaced only when its
    key changes, so it can be costly, or hold a board that is being played.
    """
    context |= {"classroom": assignment.classroom, "assignment": assignment}
    context |= {"is_paused": "pause" in request.GET, "every_ms": every_ms}
    part = render_to_string(f"{page}_live.html", context)
    digests = [_digest(each) for each in (part, *map(repr, keys.values()))]
    seen = request.GET.get("seen", "").split("-")
    if seen == digests:
        return HttpResponse(status=204)
    known = dict(zip(keys, seen[1:], strict=False))
    parts = {
        name: render_to_string(f"{page}_{name}.html", context, request)
        for name, digest in zip(keys, digests[1:], strict=True)
        if known.get(name) != digest
    }
    context |= {"part": part, "parts": parts, "digest": "-".join(digests)}
    template = "classroom/marking/live_update" if "seen" in request.GET else page
    return render(request, f"{template}.html", context)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
