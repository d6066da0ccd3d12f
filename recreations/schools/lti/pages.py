"""Pages that a platform posts to, or shows in a frame."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

from puzzles.engines.messages import MessageError
from recreations.schools.lti.claims import PlatformError

View = Callable[..., HttpResponse]


def for_a_platform(view: View) -> View:
    """Any page may frame these, since their authority is a launch or a ticket, never a session."""

    @wraps(view)
    def explained(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except MessageError as error:
            status = 502 if isinstance(error, PlatformError) else 403
            context = {"refusal": error.message, "is_registration": "token" in arguments}
            return render(request, "schools/refused.html", context, status=status)

    # A form's target is checked at each redirect, and a platform's redirects are its own affair.
    framed: View = csp_replace({"frame-ancestors": ["*"], "form-action": ["*"]})(explained)
    return csrf_exempt(never_cache(xframe_options_exempt(framed)))
