"""Django's sessions in the database, read by a prepared query."""

import json
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session

from puzzles.services import prepared

_current = prepared.Prepared(
    lambda key: Session.objects.filter(pk=key, expire_date__gt=prepared.now()).values_list(
        "session_data", flat=True
    )
)


class SessionStore(db.SessionStore):
    """Its name salts the signatures, so under another everyone would be signed out."""

    def load(self) -> dict[str, Any]:
        contents = contents_of(self.session_key or "")
        if contents is None:
            self._session_key = None
        return contents or {}


def contents_of(key: str) -> dict[str, Any] | None:
    signed = _current.first(key)
    return None if signed is None else dict(json.loads(_verified(signed, settings.SECRET_KEY)))


@lru_cache(4096)
def _verified(signed: str, secret: str) -> str:
    """The row is read for every request, but the same text need not be checked again."""
    return json.dumps(SessionStore().decode(signed))
