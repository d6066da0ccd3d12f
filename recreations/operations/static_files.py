"""Static files' addresses and replies, worked out once: a room of devices asks for thousands."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage

Headers = list[tuple[str, str]]
PARTICULAR = {"HTTP_RANGE", "HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE"}


class Storage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__()
        self.url = lru_cache(4096)(self.url)  # type: ignore[method-assign]


def remembering(application: WSGIApplication) -> WSGIApplication:
    """Only what is marked immutable is kept, so there are a few entries at most for each file."""
    kept: dict[object, tuple[Headers, bytes]] = {}

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path = environ["PATH_INFO"]
        is_plain = environ["REQUEST_METHOD"] == "GET" and PARTICULAR.isdisjoint(environ)
        if not (is_plain and path.startswith(settings.STATIC_URL)):
            return application(environ, start_response)
        accepted = environ.get("HTTP_ACCEPT_ENCODING", "").replace(",", " ").split()
        is_secure = environ.get("HTTP_X_FORWARDED_PROTO") == "https"
        key = path, "gzip" in accepted, environ["wsgi.url_scheme"], is_secure
        status = "200 OK"
        if key in kept:
            headers, body = kept[key]
        else:
            encoding = {"HTTP_ACCEPT_ENCODING": "gzip" if "gzip" in accepted else ""}
            status, headers, body = _whole_reply(application, environ | encoding)
            if status == "200 OK" and "immutable" in dict(headers).get("Cache-Control", ""):
                kept[key] = headers, body
        start_response(status, list(headers))
        return [body]

    return respond


def _whole_reply(
    application: WSGIApplication, environ: WSGIEnvironment
) -> tuple[str, Headers, bytes]:
    """With its length, without which the server would close the connection after it."""
    started: list[Any] = []
    environ.pop("wsgi.file_wrapper", None)
    start: Any = lambda *reply: started.extend(reply)  # noqa: E731
    chunks: Any = application(environ, start)
    try:
        body = b"".join(chunks)
    finally:
        chunks.close()
    headers = [each for each in started[1] if each[0] != "Content-Length"]
    return started[0], [*headers, ("Content-Length", str(len(body)))], body
