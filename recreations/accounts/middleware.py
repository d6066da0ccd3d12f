from functools import cached_property

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from puzzles.engines.messages import _, notice
from recreations.pages.errors import refuse

MANAGED = notice(
    "pupil", _("Your teacher looks after your account, and can give you a new card or delete it.")
)


class DenyPupilsAccountPages(MiddlewareMixin):
    """A pupil gets no password or token, or whoever found their card could keep the account."""

    @cached_property
    def prefix(self) -> str:
        return reverse("accounts:home")

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        is_account_page = request.path.startswith(self.prefix)
        if is_account_page and request.user.is_authenticated and request.user.is_pupil:
            allowed = map(reverse, ["account_login", "account_logout", "accounts:export"])
            if request.path not in allowed:
                return refuse(request, 403, MANAGED)
        return None


class ExplainNoMail(MiddlewareMixin):
    """Without `EMAIL_URL`, one page stands in for all of allauth's that send or follow a link."""

    @cached_property
    def prefixes(self) -> tuple[str, ...]:
        names = ["account_reset_password", "account_email", "account_email_verification_sent"]
        return tuple(map(reverse, names))

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if settings.MAIL_IS_SENT or not request.path.startswith(self.prefixes):
            return None
        if request.path == reverse("account_email") and request.user.is_anonymous:
            return None  # allauth sends them to sign in
        return render(request, "account/no_mail.html")
