"""Turns refusals into what the asker can use: JSON for a script, a line for htmx, or a page."""

import logging
import sys

from csp.decorators import csp_replace
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import DataError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.clickjacking import xframe_options_exempt

from puzzles.api.errors import refusal
from puzzles.engines.messages import Message, _, notice
from puzzles.services.faults import diagnose

logger = logging.getLogger(__name__)

STALE_FORM = notice(
    "csrf", _("This page was open from before you signed in or out. Reload it and try again.")
)
NOT_FOUND = notice(
    "not_found",
    _("There is nothing at this address. It may be private, deleted, expired or mistyped."),
)
FORBIDDEN = notice("forbidden", _("Your account cannot do that."))
BAD_REQUEST = notice("bad-request", _("The site could not understand that request."))
OUR_FAULT = notice("crash", _("Something went wrong on our side. The fault has been recorded."))


class ExplainRefusals(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        if length.isdecimal() and int(length[:20]) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return self.process_exception(request, RequestDataTooBig()) or HttpResponse(status=413)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DataError) and "NUL" in str(error):  # PostgreSQL cannot hold one
            return refuse(request, 400, BAD_REQUEST)
        if (diagnosis := diagnose(error)) is None:
            return None
        if diagnosis[0] >= 500:
            logger.error("Could not serve a request", exc_info=error)
        return refuse(request, *diagnosis)


def refuse(request: HttpRequest, status: int, message: Message) -> HttpResponse:
    if request.path.startswith("/api/") or request.headers.get("Accept") == "application/json":
        return JsonResponse(refusal(message), status=status)
    context = {"refusal": message, "status": status}
    if "HX-Request" in request.headers:
        # site.js puts it in the form that was sent, which stays as the user left it.
        return HttpResponse(render_to_string("ui/refusal.html", context), status=status)
    if status >= 500:  # without the request, since the database may be what failed
        return HttpResponse(render_to_string("errors/page.html", context), status=status)
    if status == 400:
        context["unsaved"] = request.POST.get("open-source") or request.GET.get("source")
    context["lab"] = request.resolver_match and request.resolver_match.kwargs.get("kind")
    return render(request, "errors/page.html", context, status=status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return refuse(request, 403, STALE_FORM)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.resolver_match and request.resolver_match.url_name == "embed":
        gone: HttpResponse = _missing_embed(request)
        return gone
    return refuse(request, 404, NOT_FOUND)


@xframe_options_exempt
@csp_replace({"frame-ancestors": ["*"]})  # type: ignore[untyped-decorator]
def _missing_embed(request: HttpRequest) -> HttpResponse:
    """In another site's frame, the usual page would be blocked and leave a broken icon."""
    return HttpResponse(render_to_string("errors/embed.html"), status=404)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 403, FORBIDDEN)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Without the request, whose host name may be what was refused.
    context = {"refusal": BAD_REQUEST, "status": 400}
    return HttpResponse(render_to_string("errors/page.html", context), status=400)


def server_error(request: HttpRequest) -> HttpResponse:
    """An error in middleware bypasses ExplainRefusals, but may still have a known cause."""
    error = sys.exception()
    diagnosis = diagnose(error) if isinstance(error, Exception) else None
    return refuse(request, *(diagnosis or (500, OUR_FAULT)))
