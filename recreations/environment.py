"""What each environment variable takes. Every process checks them all before it does anything."""

import difflib
import os
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import parseaddr
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, available_timezones

from environ import Env

from puzzles.engines.folders import data_folder

PREFIX = "RECREATIONS_"
HOST = r"(?:[\w.-]+|\[[0-9a-f:.]+\])"
PRODUCTION = "and needs requirements/production.txt installed"


class InvalidSetting(Exception):
    """Never quotes the value, which may hold a password."""


@dataclass(frozen=True)
class Kind:
    takes: str
    read: Callable[[str], Any]
    """Raises ValueError, KeyError or OSError for anything else."""


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def _whole(least: int, digits: int) -> Kind:
    def read(text: str) -> int:
        _require(least <= int(text) <= 10**digits)
        return int(text)

    return Kind(f"a whole number from {least} to 10^{digits}, with no unit", read)


def _one_of(takes: str, choices: Mapping[str, object]) -> Kind:
    return Kind(takes, lambda text: choices[text.lower()])


def _split(text: str, *schemes: str) -> SplitResult:
    url = urlsplit(text)
    _require(url.scheme in schemes and url.hostname and url.port != 0)
    return url


def _with_small_scheme(text: str) -> str:
    scheme, mark, rest = text.partition("://")
    _require(mark)
    return scheme.lower() + mark + rest


def _site(text: str) -> str:
    address = text.lower().rstrip("/")
    _require(re.fullmatch(rf"https?://{HOST}(:\d+)?", address))
    return _split(address, "http", "https").geturl()


def _hosts(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    _require(all(re.fullmatch(rf"\*|{HOST}", name) for name in names))
    return names


def _bind(text: str) -> str:
    if not re.fullmatch(r"unix:.+|fd://\d+", text):
        _require(re.fullmatch(rf"{HOST}?:\d+", text.lower()) and urlsplit(f"//{text}").port)
    return text


def _database(text: str) -> dict[str, Any]:
    url = _with_small_scheme(text)
    is_postgresql = url.startswith(("postgres://", "postgresql://"))
    _require(find_spec("psycopg") if is_postgresql else re.match("sqlite:///.", url))
    config: dict[str, Any] = Env.db_url_config(url)
    _require(config["NAME"] and "@" not in config["NAME"])  # as after a password with a slash
    return config


def _redis(text: str) -> str:
    _require(re.fullmatch(r"/?\d*", _split(text, "redis", "rediss").path))
    return _with_small_scheme(text)


def _mail(text: str) -> dict[str, Any]:
    _require(not _split(text, "smtp", "smtps", "smtp+tls", "smtp+ssl").path.strip("/"))
    return dict(Env.email_url_config(text))


def _sender(text: str) -> str:
    _require(text.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1]))
    return text


def _bucket(text: str) -> str:
    _require(re.fullmatch(r"[\w.-]+", text) and find_spec("storages"))
    return text


def _guid(text: str) -> str:
    _require(re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", text.lower()))
    return text.lower()


def _issuer(text: str) -> str:
    """Its tokens are trusted because of the connection that they come by."""
    url = _split(text, "http", "https")
    _require(url.scheme == "https" or url.hostname in {"localhost", "127.0.0.1", "::1"})
    return url.geturl()


def _zone(text: str) -> str:
    try:
        return ZoneInfo(text).key
    except KeyError:  # only now, since listing the zones opens every one
        return {name.lower(): name for name in available_timezones()}[text.lower()]


def _folder(text: str) -> Path:
    folder = Path(os.path.expanduser(text)).resolve()  # noqa: PTH111  (Path's raises for ~nobody)
    nearest = next(path for path in (folder, *folder.parents) if path.exists())
    _require(nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK))
    return folder


def _syzygy(text: str) -> str:
    for name in filter(None, text.split(os.pathsep)):
        tables = list(Path(os.path.expanduser(name)).glob("K*vK*.rtb[wz]"))  # noqa: PTH111
        _require(tables and all(os.access(table, os.R_OK) for table in tables))
    return text


FOLDER = Kind("a folder that this user can write, or can make", _folder)
SWITCH = _one_of(
    "true or false",
    dict.fromkeys(["true", "yes", "on", "1"], True)
    | dict.fromkeys(["false", "no", "off", "0"], False),
)
TEXT = Kind("any text", str)
DOMAINS = Kind("domains such as example.org, separated by commas", _hosts)
SMALL_COUNT = _whole(1, 3)
SECONDS = _whole(1, 6)
SIZE = _whole(1, 15)
QUOTA = _whole(0, 15)

VARIABLES = {
    "RECREATIONS_DATA": FOLDER,
    "DATABASE_URL": Kind(
        f"an address such as postgres://name:password@host/database, {PRODUCTION}", _database
    ),
    "REDIS_URL": Kind("an address such as redis://host/0", _redis),
    "RECREATIONS_FILES": FOLDER,
    "RECREATIONS_S3_BUCKET": Kind(f"a bucket's bare name, {PRODUCTION}", _bucket),
    "RECREATIONS_S3_ENDPOINT": Kind(
        "an address such as https://s3.example.org",
        lambda text: _split(text, "http", "https").geturl(),
    ),
    "RECREATIONS_SECRET_KEY": TEXT,
    "RECREATIONS_BACKUPS_KEPT": _whole(1, 4),
    "RECREATIONS_URL": Kind("an address with no path, such as https://maths.example.org", _site),
    "RECREATIONS_HSTS_SECONDS": _whole(0, 9),
    "RECREATIONS_PROXIES": _whole(0, 2),
    "RECREATIONS_HOSTS": Kind("host names with no scheme or port, separated by commas", _hosts),
    "RECREATIONS_BIND": Kind("an address and a port, such as 127.0.0.1:8000", _bind),
    "RECREATIONS_WEB_PROCESSES": SMALL_COUNT,
    "RECREATIONS_SIGNUP": SWITCH,
    "RECREATIONS_GUESTS": SWITCH,
    "EMAIL_URL": Kind("an address such as smtp+tls://name:password@host:587", _mail),
    "RECREATIONS_FROM_EMAIL": Kind("an e-mail address", _sender),
    "RECREATIONS_CONTACT": TEXT,
    "RECREATIONS_TIME_ZONE": Kind("a time zone's name, such as Europe/London", _zone),
    "RECREATIONS_LOG": _one_of("plain or json", {"plain": "plain", "json": "json"}),
    "RECREATIONS_PLUGINS": Kind("folders, separated as in PATH", str),
    "RECREATIONS_DEBUG": SWITCH,
    "RECREATIONS_GOOGLE_CLIENT_ID": TEXT,
    "RECREATIONS_GOOGLE_SECRET": TEXT,
    "RECREATIONS_GOOGLE_DOMAINS": DOMAINS,
    "RECREATIONS_MICROSOFT_CLIENT_ID": TEXT,
    "RECREATIONS_MICROSOFT_SECRET": TEXT,
    "RECREATIONS_MICROSOFT_TENANT": Kind("the directory's (tenant's) ID, which is a GUID", _guid),
    "RECREATIONS_OIDC_CLIENT_ID": TEXT,
    "RECREATIONS_OIDC_SECRET": TEXT,
    "RECREATIONS_OIDC_ISSUER": Kind("an https address, such as https://id.example.org", _issuer),
    "RECREATIONS_OIDC_NAME": TEXT,
    "RECREATIONS_OIDC_DOMAINS": DOMAINS,
    "RECREATIONS_JOB_SLOTS": SMALL_COUNT,
    "RECREATIONS_JOB_THREADS": SMALL_COUNT,
    "RECREATIONS_JOB_LEASE_SECONDS": SECONDS,
    "RECREATIONS_WARM_KERNELS": SWITCH,
    "RECREATIONS_SYZYGY": Kind(
        "folders of .rtbw and .rtbz files that this user can read, separated as in PATH", _syzygy
    ),
    # Each of the rest is a Limit or a Rate, which reads its own value where it is used.
    "RECREATIONS_MAX_UPLOAD_BYTES": SIZE,
    "RECREATIONS_MAX_UNPACKED_BYTES": SIZE,
    "RECREATIONS_MAX_GRID_SQUARES": SIZE,
    "RECREATIONS_MAX_PICTURE_PIXELS": SIZE,
    "RECREATIONS_MAX_BRANCHES": SIZE,
    "RECREATIONS_MAX_LIVE_CELLS": SIZE,
    "RECREATIONS_MAX_RULE_TRANSITIONS": SIZE,
    "RECREATIONS_MAX_NESTING": SIZE,
    "RECREATIONS_MAX_GAME_TOKENS": SIZE,
    "RECREATIONS_MAX_GENERATIONS": _whole(1, 1000),
    "RECREATIONS_MAX_RESULT_BYTES": SIZE,
    "RECREATIONS_MAX_JOB_SECONDS": SECONDS,
    "RECREATIONS_MAX_JOB_BYTES": SIZE,
    "RECREATIONS_MAX_PLAY_BYTES": SIZE,
    "RECREATIONS_MAX_ROSTER_BYTES": SIZE,
    "RECREATIONS_MAX_SHEET_LETTERS": SIZE,
    "RECREATIONS_MAX_SHEET_STEPS": SIZE,
    "RECREATIONS_MAX_SHEET_BLOCKS": SIZE,
    "RECREATIONS_MAX_SHEET_FIGURES": SIZE,
    "RECREATIONS_MAX_SHEET_PICTURES": SIZE,
    "RECREATIONS_MAX_SHEET_PICTURE_BYTES": SIZE,
    "RECREATIONS_MAX_STORAGE_BYTES": QUOTA,
    "RECREATIONS_MAX_CHALLENGES": QUOTA,
    "RECREATIONS_MAX_SHEETS": QUOTA,
    "RECREATIONS_MAX_WAITING_JOBS": QUOTA,
    "RECREATIONS_MAX_RUNNING_JOBS": SIZE,
    "RECREATIONS_MAX_CLASSES": QUOTA,
    "RECREATIONS_MAX_CLASS_PUPILS": QUOTA,
    "RECREATIONS_GUEST_UPLOAD_BYTES": QUOTA,
    "RECREATIONS_GUEST_STORAGE_BYTES": QUOTA,
    "RECREATIONS_GUEST_CHALLENGES": QUOTA,
    "RECREATIONS_GUEST_SHEETS": QUOTA,
    "RECREATIONS_GUEST_WAITING_JOBS": QUOTA,
    "RECREATIONS_GUEST_JOB_SECONDS": SECONDS,
    "RECREATIONS_GUEST_JOB_BYTES": SIZE,
    "RECREATIONS_RATE_WRITES": QUOTA,
    "RECREATIONS_RATE_COMPUTING": QUOTA,
    "RECREATIONS_RATE_PREVIEWS": QUOTA,
    "RECREATIONS_RATE_NEW_GUESTS": QUOTA,
    "RECREATIONS_RATE_TOKEN_REQUESTS": QUOTA,
    "RECREATIONS_RATE_WRONG_PASSWORDS": QUOTA,
    "RECREATIONS_RATE_CARD_FAILURES": QUOTA,
    "RECREATIONS_RATE_WRONG_CODES": QUOTA,
    "RECREATIONS_RATE_CHECKS": QUOTA,
    "RECREATIONS_RATE_REPORTS": QUOTA,
    "RECREATIONS_RATE_EXPORTS": QUOTA,
}
# A provider that is half set up would show no button, or have no limit, and nobody would know why.
NEEDED_TOGETHER = {
    "RECREATIONS_GOOGLE_": ("CLIENT_ID", "SECRET"),
    "RECREATIONS_MICROSOFT_": ("CLIENT_ID", "SECRET", "TENANT"),
    "RECREATIONS_OIDC_": ("CLIENT_ID", "SECRET", "ISSUER"),
}


@cache
def checked() -> dict[str, Any]:
    """This process's variables. It exits, since Django would bury an exception in a traceback."""
    for warning in misspellings(os.environ):
        print(warning, file=sys.stderr)
    environment = dict(os.environ)
    if not environment.get("RECREATIONS_DATA", "").strip():
        environment["RECREATIONS_DATA"] = str(data_folder())
    try:
        return parse(environment)
    except InvalidSetting as error:
        sys.exit(str(error))


def parse(environment: Mapping[str, str]) -> dict[str, Any]:
    """The values of those that are set. An empty one is not."""
    values, refusals = {}, []
    for name, kind in VARIABLES.items():
        if text := environment.get(name, "").strip():
            try:
                values[name] = kind.read(text)
            except (ValueError, KeyError, OSError):
                refusals.append(f"{name} takes {kind.takes}.")
    for prefix, endings in NEEDED_TOGETHER.items():
        if given := next((name for name in values if name.startswith(prefix)), None):
            absent = [each for each in endings if not environment.get(prefix + each, "").strip()]
            refusals += [f"{given} also needs {prefix}{each}." for each in absent]
    if refusals:
        raise InvalidSetting("\n".join(refusals))
    return values


def misspellings(environment: Mapping[str, str]) -> list[str]:
    return [
        f"Warning: {name} is not a setting, and is ignored. The nearest is {_nearest(name)}."
        for name in sorted(environment)
        if name.upper().startswith(PREFIX) and name not in VARIABLES
    ]


def _nearest(name: str) -> str:
    known = {each.removeprefix(PREFIX): each for each in VARIABLES}
    return known[difflib.get_close_matches(name.upper().removeprefix(PREFIX), known, 1, 0)[0]]
