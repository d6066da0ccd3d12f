"""Every call to a platform, and all that the site signs."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any, cast

import requests
from django.core.cache import cache
from django.utils.text import Truncator
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.deep_link import DeepLink
from pylti1p3.dynamic_registration import generate_key_pair
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector
from requests.adapters import HTTPAdapter

from puzzles.engines.messages import Json, _
from recreations.schools.lti import claims
from recreations.schools.lti.claims import Claims, Outage, PlatformError
from recreations.schools.models import Key, Platform, origin_of

TIMEOUT_SECONDS = 15
MAX_REPLY_BYTES = 8 * 2**20
MAX_PAGES = 200
KEYS_KEPT_SECONDS = 3600
KEYS_FRESH_SECONDS = 10
COLUMN_TYPE = "application/vnd.ims.lis.v2.lineitem+json"
OUTAGE_STATUSES = {429, 502, 503, 504}

_tokens: dict[tuple[str, ...], tuple[str, float]] = {}


def site_key() -> Key:
    if key := Key.objects.first():
        return key
    private, public = generate_key_pair(2048)
    return Key.objects.get_or_create(pk=1, defaults={"private": private, "public": public})[0]


def public_keys() -> Json:
    return {"keys": [Registration.get_jwk(site_key().public)]}


class OnlyThePlatform(HTTPAdapter):
    """Every request passes here, so a redirect or a next page is held to the same addresses."""

    def __init__(self, platform: Platform) -> None:
        super().__init__()
        self.platform = platform

    def send(self, request: Any, *args: Any, **options: Any) -> requests.Response:
        if not self.platform.may_call(request.url):
            raise claims.other_host(origin_of(request.url) or request.url[:60])
        deadline = time.monotonic() + 2 * TIMEOUT_SECONDS
        options["timeout"] = TIMEOUT_SECONDS
        response = super().send(request, *args, **options)
        with response:
            content = bytearray()
            for piece in response.iter_content(4096):
                content += piece
                if len(content) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                    raise requests.ConnectionError
            response._content = bytes(content)
        # After a redirect a POST becomes a GET, whose success would pass for the mark's.
        if response.is_redirect and request.method != "GET":
            raise LtiServiceException("Redirected", response)
        return response


def session_for(platform: Platform) -> requests.Session:
    session = requests.Session()
    session.headers["User-Agent"] = "Recreations"  # Canvas refuses a call that has none
    session.max_redirects = 5
    for scheme in ("http://", "https://"):
        session.mount(scheme, OnlyThePlatform(platform))
    return session


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """Turns whatever a call raises into a PlatformError."""
    try:
        yield
    except PlatformError:
        raise
    except (LtiServiceException, requests.HTTPError) as error:
        raise _refusal(cast(requests.Response, error.response)) from error
    except requests.exceptions.SSLError as error:
        raise Outage("tls", _("The platform's certificate was not accepted.")) from error
    except (requests.ConnectionError, requests.Timeout) as error:
        raise Outage("unreachable", _("The platform did not answer.")) from error
    # The library takes the shape of a reply on trust.
    except (
        *(requests.RequestException, LtiException, AssertionError),
        *(AttributeError, LookupError, TypeError, ValueError),
    ) as error:
        raise PlatformError("unreadable", _("The platform's answer could not be read.")) from error


def _refusal(response: requests.Response) -> PlatformError:
    status = response.status_code
    is_page = "html" in response.headers.get("Content-Type", "")
    said = claims.text({"": "" if is_page else response.text[:1000]}, "")
    kind = Outage if status in OUTAGE_STATUSES else PlatformError
    answer = Truncator(f"HTTP {status} {response.reason or ''} {said}".strip()).chars(250)
    return kind("refused", _("The platform answered: %(answer)s"), answer=answer)


class Connector(ServiceConnector):
    """Keeps access tokens in this process, and so out of the database."""

    def _name(self, scope_key: str) -> tuple[str, ...]:
        known = self._registration
        return str(known.get_auth_token_url()), str(known.get_client_id()), scope_key

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, until = _tokens.get(self._name(scope_key), ("", 0))
        return token if time.time() < until else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        _tokens[self._name(scope_key)] = access_token, time.time() + float(expires_in) - 60

    def get_access_token(self, scopes: Any) -> str:
        try:
            with explained():
                return super().get_access_token(scopes)
        except PlatformError as error:
            raise Outage.of(error.message) from error

    def forget(self, scope: str) -> None:
        _tokens.pop(self._name(self._scope_key([scope])), None)


class Client:
    """For one round of work. Once the platform has failed, it is not waited for again."""

    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.session = session_for(platform)
        key = site_key()
        self.registration = (
            Registration()
            .set_issuer(platform.issuer)
            .set_client_id(platform.client_id)
            .set_auth_token_url(platform.token_url)
            .set_auth_audience(platform.audience)
            .set_tool_private_key(key.private)
            .set_tool_public_key(key.public)
        )
        self.connector = Connector(self.registration, self.session)
        self._outages: dict[str, Outage] = {}

    @contextlib.contextmanager
    def _calling(self, scope: str) -> Iterator[None]:
        if scope in self._outages:
            raise self._outages[scope]
        try:
            with explained():
                yield
        except PlatformError as error:
            if isinstance(error, Outage):
                self._outages[scope] = error
            elif str(error.message.values.get("answer")).startswith(("HTTP 401", "HTTP 403")):
                self.connector.forget(scope)  # the token may have been withdrawn
            raise

    def keys(self, wanted: object) -> Json:
        """The platform's. They are fetched again for a key that is new, but not on every launch."""
        name = f"lti-keys-{self.platform.pk}"
        url, keys, fetched_at = cache.get(name, ("", [], 0))
        is_fresh = time.time() < fetched_at + KEYS_FRESH_SECONDS
        is_known = any(key.get("kid") == wanted for key in keys)
        if url != self.platform.keys_url or not (is_known or is_fresh):
            with explained():
                response = self.session.get(self.platform.keys_url)
                response.raise_for_status()
                keys = [dict(key) for key in response.json()["keys"]]
            cache.set(name, (self.platform.keys_url, keys, time.time()), KEYS_KEPT_SECONDS)
        return {"keys": keys}

    def members(self, url: str) -> list[Json]:
        """All the pages, or else an error: a part of the list would have the rest leave."""
        service = NamesRolesProvisioningService(self.connector, {})
        found: list[Json] = []
        with self._calling(claims.ROSTER_SCOPE):
            for _page in range(MAX_PAGES):
                page = service.get_nrps_data(url)
                found += map(dict, page["body"]["members"])
                if not (url := page["next_page_url"]):
                    return found
            raise ValueError

    def send_score(self, column_url: str, score: Json) -> None:
        endpoint: Any = {"scope": [claims.SCORE_SCOPE], "lineitem": column_url}
        service = AssignmentsGradesService(self.connector, endpoint)
        with self._calling(claims.SCORE_SCOPE):
            service.put_grade(Grade().set_extra_claims(score))

    def resize(self, column_url: str, old: int, new: int) -> bool:
        """A maximum that the teacher has set on the platform stays. The library has no PUT."""
        with self._calling(claims.COLUMN_SCOPE):
            scopes = [claims.COLUMN_SCOPE]
            reply = self.connector.make_service_request(scopes, column_url, accept=COLUMN_TYPE)
            column = cast(Json, reply["body"])
            # It is the new one in a copy of a resized column, or if the reply to a PUT was lost.
            if is_ours := float(column["scoreMaximum"]) in (old, new):
                token = self.connector.get_access_token(scopes)
                headers = {"Authorization": f"Bearer {token}", "Content-Type": COLUMN_TYPE}
                changed = column | {"scoreMaximum": new}
                self.session.put(column_url, json=changed, headers=headers).raise_for_status()
            return is_ours

    def deep_link(self, launch: Claims, items: list[Json]) -> str:
        link = DeepLink(self.registration, launch.deployment, cast(Any, launch.choosing))
        message = link.get_message_jwt([]) | {f"{claims.DEEP_LINKING}content_items": items}
        # Moodle refuses a token that was issued, by its own clock, in the future.
        message["iat"] = int(time.time()) - 60
        token: str = link.encode_jwt({name: v for name, v in message.items() if v is not None})
        return token
