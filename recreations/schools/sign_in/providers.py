"""The providers that the settings turn on. Read before Django is set up."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

GOOGLE = "https://accounts.google.com"
MICROSOFT = "https://login.microsoftonline.com/{tenant}/v2.0"
EVERYONE = "*"


@dataclass(frozen=True)
class Provider:
    id: str
    name: str
    issuer: str
    client_id: str
    secret: str
    limits: list[str]
    """The school's domains, or its tenant. With none, anyone in the world may have an account."""

    def __repr__(self) -> str:
        return self.id  # the debug page prints settings, and this one holds a secret

    def admits(self, claims: Mapping[str, Any]) -> bool:
        if not self.limits or EVERYONE in self.limits:
            return True
        if self.id == "google":  # a private account can have a school's address, but never `hd`
            found = claims.get("hd")
        elif self.id == "microsoft":
            found = claims.get("tid")
        else:
            is_verified = claims.get("email_verified") in (True, "true")
            found = is_verified and str(claims.get("email")).rpartition("@")[2]
        return isinstance(found, str) and found.lower() in self.limits


def configured(env: Mapping[str, Any]) -> dict[str, Provider]:
    tenant = env.get("RECREATIONS_MICROSOFT_TENANT", "")
    every = [
        Provider(
            "google",
            "Google",
            GOOGLE,
            env.get("RECREATIONS_GOOGLE_CLIENT_ID", ""),
            env.get("RECREATIONS_GOOGLE_SECRET", ""),
            env.get("RECREATIONS_GOOGLE_DOMAINS", []),
        ),
        Provider(
            "microsoft",
            "Microsoft",
            MICROSOFT.format(tenant=tenant),
            env.get("RECREATIONS_MICROSOFT_CLIENT_ID", ""),
            env.get("RECREATIONS_MICROSOFT_SECRET", ""),
            [tenant],
        ),
        Provider(
            "oidc",
            env.get("RECREATIONS_OIDC_NAME", ""),
            env.get("RECREATIONS_OIDC_ISSUER", ""),
            env.get("RECREATIONS_OIDC_CLIENT_ID", ""),
            env.get("RECREATIONS_OIDC_SECRET", ""),
            env.get("RECREATIONS_OIDC_DOMAINS", []),
        ),
    ]
    return {each.id: each for each in every if each.client_id}
