from typing import cast

from allauth.account import views as allauth
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from rest_framework.authtoken.models import Token

from puzzles.services import exporting, quotas
from puzzles.services.downloads import download
from puzzles.services.people import visitor
from recreations.accounts import archive, deletion
from recreations.accounts.models import User, fold
from recreations.accounts.tokens import WRONG_PASSWORDS

EXPORTS = quotas.Rate("RECREATIONS_RATE_EXPORTS", 10, 3600)


class SignupView(allauth.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> HttpResponse:
        try:
            response = super().form_valid(form)
        except ValidationError as taken:
            form.add_error("username", taken)
            response = self.form_invalid(form)
        return cast(HttpResponse, response)


def signed_in(request: HttpRequest) -> User:
    """For views behind `login_required`."""
    assert isinstance(request.user, User)
    return request.user


@login_required
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    token = Token.objects.filter(user=signed_in(request)).first()
    return render(request, "accounts/home.html", {"token": token})


@login_required
@require_POST
def token(request: HttpRequest) -> HttpResponse:
    Token.objects.filter(user=signed_in(request)).delete()
    if "revoke" in request.POST:
        messages.success(request, gettext("The token is revoked."))
    else:
        Token.objects.create(user=signed_in(request))
    return redirect("accounts:home")


def export(request: HttpRequest) -> HttpResponseBase:
    """For guests too."""
    if (user := visitor(request)) is None:
        raise Http404
    EXPORTS.take(user.pk)
    content = exporting.export(user.pk, archive.size_of(user), archive.write, user.pk)
    return download(content, "recreations", "zip", "application/zip")


@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if request.method != "POST":
        return render(request, "accounts/delete.html", {"obstacles": deletion.obstacles(user)})
    WRONG_PASSWORDS.check(fold(user.username))
    if not user.has_usable_password():  # they come from a platform, or with a school account
        if "sure" not in request.POST:
            return redirect("accounts:delete")
    elif not user.check_password(request.POST.get("password", "")):
        WRONG_PASSWORDS.take(fold(user.username))
        refusal = gettext("That is not your password.")
        return render(request, "accounts/delete.html", {"refusal": refusal}, status=400)
    deletion.delete_user(user)
    logout(request)
    messages.success(request, gettext("Your account and your work are deleted."))
    return redirect("home")
