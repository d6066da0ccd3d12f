"""A teacher's page with a part that asks for itself again, and is sent only when it has changed."""

import hashlib
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from recreations.classroom.access import Request
from recreations.classroom.models import Assignment


def live_page(request: Request, page: str, assignment: Assignment, **context: Any) -> HttpResponse:
    """`page` names two templates: `PAGE.html`, and the part, `PAGE_live.html`."""
    context |= {"classroom": assignment.classroom, "assignment": assignment}
    context |= {"hide_names": "project" in request.GET, "is_paused": "pause" in request.GET}
    part = render_to_string(f"{page}_live.html", context)
    digest = hashlib.sha256(part.encode()).hexdigest()[:16]
    context |= {"part": part, "digest": digest}
    if "seen" not in request.GET:
        return render(request, f"{page}.html", context)
    if request.GET["seen"] == digest:
        return HttpResponse(status=204)
    return render(request, "classroom/marking/live.html", context)
