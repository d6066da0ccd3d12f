"""allauth's views, imported only on a site that has a provider."""

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from recreations.accounts.views import signed_in
from recreations.schools.accounts import school_accounts, ways_in


def _call(name: str, request: HttpRequest, provider_id: str) -> HttpResponse:
    if provider_id not in settings.SCHOOL_PROVIDERS:
        raise Http404
    from allauth.socialaccount.providers.openid_connect import views
    from requests import RequestException

    from recreations.schools.sign_in.adapter import failed

    try:
        response: HttpResponse = getattr(views, name)(request, provider_id)
    except (RequestException, KeyError) as error:  # its configuration could not be had
        return failed(request, error)
    return response


@never_cache
@require_POST
def login(request: HttpRequest, provider_id: str) -> HttpResponse:
    """A page that moves on, since the site's policy lets no form lead to another site."""
    response = _call("login", request, provider_id)
    if (address := response["Location"]).startswith("/"):
        return response
    response = render(request, "schools/leaving.html", {"address": address})
    response["Refresh"] = f"0; url={address}"
    return response


@never_cache
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    before = request.user.pk
    response = _call("callback", request, provider_id)
    if request.user.pk != before:
        request.session.set_expiry(0)  # as for a card: a school's devices are shared
    return response


@login_required
@require_POST
def disconnect(request: HttpRequest, pk: int) -> HttpResponse:
    user = signed_in(request)
    account = get_object_or_404(school_accounts(user), pk=pk)
    if ways_in(user) < 2:
        raise Http404
    account.delete()
    return redirect("accounts:home")
