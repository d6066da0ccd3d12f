"""Dynamic registration: the site and a platform tell each other their addresses."""

from typing import Any
from urllib.parse import urlsplit

import requests
from django.db import IntegrityError, transaction
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext
from pylti1p3.dynamic_registration import DynamicRegistration

from puzzles.engines.messages import Json, _
from recreations.schools.lti import claims
from recreations.schools.lti.claims import Refused
from recreations.schools.lti.client import explained, session_for
from recreations.schools.models import Platform, origin_of

TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
CANVAS = "https://canvas.instructure.com/lti/"
ENDPOINTS = {
    "keys_url": "jwks_uri",
    "token_url": "token_endpoint",
    "auth_url": "authorization_endpoint",
}


class Registrar(DynamicRegistration):
    client_name = "Recreations"

    def __init__(self, platform: Platform, site: str, address: str, token: str) -> None:
        self.platform, self.site, self.address, self.token = platform, site, address, token
        self.description = gettext("Sheets of puzzles, with marks that return to the gradebook.")
        self.is_canvas = False

    def get_request_session(self) -> requests.Session:
        session = session_for(self.platform)
        if self.token:  # Canvas wants it for its configuration too
            session.headers["Authorization"] = f"Bearer {self.token}"
        return session

    def get_openid_configuration_endpoint(self) -> str:
        return self.address

    def get_registration_token(self) -> Any:
        return self.token or None

    def get_openid_configuration(self) -> Json:
        """Checked before the platform's token is spent."""
        with self.get_request_session() as session:
            response = session.get(self.address)
        response.raise_for_status()
        found: Json = response.json()
        named = [found[name] for name in (*ENDPOINTS.values(), "registration_endpoint")]
        if others := {origin_of(url) or "?" for url in named if not self.platform.may_call(url)}:
            raise claims.other_host(", ".join(sorted(others)))
        if not claims.identifier(found, "issuer"):
            raise ValueError
        about = claims.part(found, "https://purl.imsglobal.org/spec/lti-platform-configuration")
        self.is_canvas = about.get("product_family_code") == "canvas"
        return found

    def get_initiate_login_uri(self) -> str:
        return self.site + reverse("schools:login")

    def get_jwks_uri(self) -> str:
        return self.site + reverse("schools:jwks")

    def get_target_link_uri(self) -> str:
        return self.site + reverse("schools:launch")

    def get_redirect_uris(self) -> list[str]:
        return [self.get_target_link_uri()]

    def get_domain(self) -> str:
        return urlsplit(self.site).netloc

    def get_logo_uri(self) -> str:
        return self.site + static("favicon.svg")

    def get_scopes(self) -> list[str]:
        return [claims.SCORE_SCOPE, claims.COLUMN_SCOPE, claims.ROSTER_SCOPE]

    def get_claims(self) -> list[str]:
        return ["iss", "sub", "name", "given_name", "family_name"]

    def get_messages(self) -> list[Json]:
        places = [f"{CANVAS}{each}_selection" for each in ("assignment", "link")]
        choosing = {
            "type": "LtiDeepLinkingRequest",
            "target_link_uri": self.site + reverse("schools:choose"),
            "label": self.client_name,
        }
        return [choosing | ({"placements": places} if self.is_canvas else {})]

    def lti_registration_data(self) -> Json:
        data = super().lti_registration_data()
        del data["logo_uri"]  # its address changes with each release
        if self.is_canvas:
            data[TOOL][f"{CANVAS}privacy_level"] = "name_only"
        return data

    def complete_registration(self, openid_configuration: Json, openid_registration: Json) -> Json:
        if not (client_id := claims.identifier(openid_registration, "client_id")):
            raise ValueError
        # Canvas names its deployments only later, one for each place where the tool is added.
        deployment = claims.identifier(openid_registration[TOOL], "deployment_id")
        return {field: openid_configuration[name][:500] for field, name in ENDPOINTS.items()} | {
            "issuer": openid_configuration["issuer"],
            "client_id": client_id,
            "deployments": "" if self.is_canvas else deployment,
            "audience": claims.text(openid_configuration, "authorization_server")[:500],
        }


def register(platform: Platform, site: str, address: str, token: str) -> None:
    with explained():
        learnt = Registrar(platform, site, address, token).register()
    try:
        with transaction.atomic():
            is_first = Platform.objects.filter(pk=platform.pk, client_id="").update(**learnt)
    except IntegrityError:
        is_first = False
    if not is_first:
        raise Refused("connected", _("This platform is connected already."))
