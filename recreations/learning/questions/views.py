from django.http import HttpRequest

from puzzles.engines.messages import Json
from puzzles.exercises.answers import UNSTORABLE, unreadable
from puzzles.services import quotas
from puzzles.services.people import visitor
from recreations.learning.player.requests import exchange
from recreations.learning.questions.explain import MAX_LENGTH, as_markup


@exchange
def preview(request: HttpRequest, sent: Json) -> Json:
    """An explanation as its reader will see it."""
    text = sent.get("text")
    if not isinstance(text, str) or len(text) > MAX_LENGTH or UNSTORABLE.search(text):
        raise unreadable()
    quotas.throttle(request, visitor(request))
    return {"markup": as_markup(text)}
