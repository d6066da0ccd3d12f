"""What chats and search engines are told when they follow a shared link."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

SHARED = ("/p/", "/r/", "/c/", "/s/")


def crawler_headers(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith(SHARED):
            return get_response(request)
        # A chat's robot has no language of its own, so it gets the sender's.
        if language := request.GET.get("lang"):
            request.META.setdefault("HTTP_ACCEPT_LANGUAGE", language)
        response = get_response(request)
        # A page says for itself whether it is public. Its pictures and files cannot.
        if not response.get("Content-Type", "").startswith("text/html"):
            response["X-Robots-Tag"] = "noindex"
        return response

    return respond
