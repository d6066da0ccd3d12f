"""How allauth treats school accounts. It is imported at the first such sign-in."""

import hashlib
import logging
from typing import Any, NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from allauth.socialaccount.providers.oauth2.client import OAuth2Error
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext

from puzzles.engines.messages import Json
from puzzles.models import new_id
from recreations.accounts.models import User
from recreations.schools.lti.claims import text

logger = logging.getLogger(__name__)

KEPT_CLAIMS = ("email", "email_verified", "hd", "tid")


class SchoolProvider(OpenIDConnectProvider):  # type: ignore[misc]
    """Gives allauth no address and no user name, so that it can join accounts by neither."""

    def extract_uid(self, data: Json) -> str:
        """An id means something only at its issuer. Microsoft's `sub` changes with the app."""
        token: Json = data.get("id_token", {})
        subject = token.get("oid" if self.app.provider_id == "microsoft" else "sub")
        if not subject or (data.get("userinfo") or token).get("sub") != token.get("sub"):
            raise OAuth2Error("The ID token names nobody, or somebody else")
        return hashlib.sha256(f"{token['iss']} {subject}".encode()).hexdigest()

    def extract_extra_data(self, data: Json) -> Json:
        claims = data["id_token"] | data.get("userinfo", {})
        parts = f"{text(claims, 'given_name')} {text(claims, 'family_name')}".strip()
        name = text(claims, "name") or parts
        return {"name": name[:150]} | {key: claims[key] for key in KEPT_CLAIMS if key in claims}

    def extract_common_fields(self, data: Json) -> Json:
        return {}

    def extract_email_addresses(self, data: Json) -> list[Any]:
        return []


# Not as an installed app, which every process of every site would import.
registry.register(SchoolProvider)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def list_apps(
        self, request: HttpRequest, provider: str | None = None, client_id: str | None = None
    ) -> list[SocialApp]:
        return [
            SocialApp(
                provider=SchoolProvider.id,
                provider_id=each.id,
                name=each.name,
                client_id=each.client_id,
                secret=each.secret,
                settings={
                    "server_url": each.issuer.rstrip("/"),
                    "oauth_pkce_enabled": True,
                    "fetch_userinfo": each.id == "oidc",
                    # On a shared device, these would let the last pupil in without a word.
                    "auth_params": {} if each.id == "oidc" else {"prompt": "select_account"},
                },
            )
            for each in settings.SCHOOL_PROVIDERS.values()
            if provider in (None, each.id)
        ]

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        provider = settings.SCHOOL_PROVIDERS[sociallogin.account.provider]
        if not provider.admits(sociallogin.account.extra_data):
            _refuse(request, gettext("That account is not one of this school's. Choose another."))
        is_new = not sociallogin.is_existing
        is_signup = is_new and sociallogin.state.get("process") != AuthProcess.CONNECT
        if is_signup and not self.is_open_for_signup(request, sociallogin):
            _refuse(request, gettext("Sign-up is closed. Ask whoever runs this site."))

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        """A provider that is open to the world would undo the closing of sign-up."""
        provider = settings.SCHOOL_PROVIDERS[sociallogin.account.provider]
        return bool(settings.SIGNUP_IS_OPEN or provider.limits)

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        """The user name is in a public address, so it says nothing of who they are."""
        user: User = sociallogin.user
        user.username = f"member-{new_id()}"
        user.display_name = sociallogin.account.extra_data["name"]
        super().save_user(request, sociallogin, form)
        return user

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("accounts:home")

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: Any = None, **details: Any
    ) -> None:
        if error == AuthError.CANCELLED:
            raise ImmediateHttpResponse(_back(request))
        raise ImmediateHttpResponse(failed(request, details.get("exception")))


def failed(request: HttpRequest, cause: Exception | None) -> HttpResponse:
    logger.warning("A school sign-in failed: %r", cause or request.GET.get("error", "no state"))
    messages.error(request, gettext("Signing in with the school's account failed. Try again."))
    return _back(request)


def _refuse(request: HttpRequest, reason: str) -> NoReturn:
    messages.error(request, reason)
    raise ImmediateHttpResponse(_back(request))


def _back(request: HttpRequest) -> HttpResponse:
    return redirect("accounts:home" if request.user.is_authenticated else "account_login")
