import logging
import time
from collections.abc import Callable
from typing import Any

from csp.middleware import CSPMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

from recreations.operations import health

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponseBase]
PROBES = {"/healthz": health.healthz, "/readyz": health.readyz}


def answer_probes(respond: Handler) -> Handler:
    """First of all, since a probe comes by plain HTTP and under no host name of ours."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return PROBES.get(request.path, respond)(request)

    return middleware


def log_requests(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        began = time.monotonic()
        response = respond(request)
        facts = {
            "method": request.method,
            # The route and not the path, which may be an unlisted link or a pupil's card.
            "route": request.resolver_match.route if request.resolver_match else None,
            "status": response.status_code,
            "seconds": round(time.monotonic() - began, 3),
        }
        logger.info("%(method)s %(route)s %(status)s", facts, extra={"facts": facts})
        return response

    return middleware


class PolicyForPages(CSPMiddleware):  # type: ignore[misc]
    """JSON runs nothing, and writing the policy would take a tenth of a small reply's time."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        if response.get("Content-Type") == "application/json":
            return response
        return super().process_response(request, response)


class CompressText(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        kind = response.get("Content-Type", "")
        is_text = any(word in kind for word in ("text/", "json", "javascript", "svg"))
        if is_text and response.status_code not in {206, 304}:
            return super().process_response(request, response)
        return response
