"""Checking a launch. The library's state and nonce need cookies in a frame, and allow a replay."""

from typing import Any, cast

import jwt
from pylti1p3.exception import LtiException, LtiKeyException
from pylti1p3.message_launch import MessageLaunch

from puzzles.engines.messages import Json, _
from recreations.schools.lti.claims import LTI, Claims, PlatformError, Refused, text
from recreations.schools.lti.client import Client
from recreations.schools.models import Platform

MESSAGES = {"LtiResourceLinkRequest", "LtiDeepLinkingRequest"}


class Verifier(MessageLaunch[Any, Any, Any, Any]):
    def __init__(self, platform: Platform, token: str) -> None:
        self.client, self.token = Client(platform), token
        unused = object()
        super().__init__(
            None,
            None,
            session_service=unused,
            cookie_service=unused,
            requests_session=self.client.session,
        )
        self._registration = self.client.registration
        self.set_auto_validation(enable=False)
        # `iat` would refuse a platform whose clock is a second ahead. The state has its own age.
        self.set_jwt_verify_options({"verify_aud": False, "verify_iat": False, "require": ["exp"]})

    def _get_request_param(self, key: str) -> str:
        return self.token

    def signed_claims(self) -> Json:
        self.validate_jwt_format()
        keys = self.client.keys(self._jwt["header"].get("kid"))
        self.client.registration.set_key_set(cast(Any, keys))
        return dict(self.validate_jwt_signature().get_launch_data())


def verified(platform: Platform, token: str, nonce: str) -> Claims:
    verifier = Verifier(platform, token)
    try:
        data = verifier.signed_claims()
    except PlatformError:
        raise
    except (LtiException, jwt.PyJWTError, AttributeError, TypeError, ValueError) as error:
        if isinstance(error.__cause__, jwt.ExpiredSignatureError):
            raise Refused(
                "expired",
                _("This launch has expired. If that keeps happening, a server's clock is wrong."),
            ) from error
        unknown = isinstance(error, LtiKeyException)
        raise Refused(
            "unknown-key" if unknown else "signature",
            _("This launch does not have the platform's signature."),
        ) from error
    audience = data.get("aud") if isinstance(data.get("aud"), list) else [data.get("aud")]
    party = data.get("azp") or (audience == [platform.client_id] and platform.client_id)
    is_ours = platform.client_id in cast(list[object], audience) and party == platform.client_id
    if not is_ours or data.get("iss") != platform.issuer or data.get("nonce") != nonce:
        raise Refused("not-ours", _("This launch was made for another site or another visit."))
    launch = Claims(data)
    known = platform.deployments.split()
    if not launch.deployment or (known and launch.deployment not in known):
        raise Refused(
            "deployment",
            _("The deployment “%(id)s” is not connected. The site's staff can add it."),
            id=launch.deployment,
        )
    try:
        if text(data, f"{LTI}message_type") not in MESSAGES:
            raise LtiException("Unsupported message type")
        verifier.validate_message()
    except (LtiException, AttributeError) as error:
        raise Refused(
            "incomplete", _("The site cannot use this launch: %(reason)s"), reason=str(error)
        ) from error
    launch.check()
    return launch
