"""Static files' addresses and replies, worked out once: a room of devices asks for thousands."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import FileResponse, HttpRequest
from whitenoise.middleware import WhiteNoiseMiddleware

Headers = list[tuple[str, str]]
PARTICULAR = {"HTTP_RANGE", "HTTP_IF_NONE_MATCH", "HTTP_IF_MODIFIED_SINCE"}
DOC_COMMENT = re.compile(rb"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)


class Storage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__()
        self.url = lru_cache(4096)(self.url)  # type: ignore[method-assign]


class Files(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Our scripts go without their types, a fifth of their weight. Lines keep their numbers."""

    def serve(self, static_file: Any, request: HttpRequest) -> FileResponse:
        is_script = request.path.endswith(".js") and not settings.DEBUG
        if is_script:
            request.META.pop("HTTP_RANGE", None)  # it would be of the file, and not of the reply
        response: FileResponse = super().serve(static_file, request)
        file: Any = response.file_to_stream
        if is_script and file and set(Path(file.name).parents) & set(settings.STATICFILES_DIRS):
            text = DOC_COMMENT.sub(lambda found: b"\n" * found[0].count(b"\n"), file.read())
            response.streaming_content, response["Content-Length"] = [text], len(text)
        return response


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
