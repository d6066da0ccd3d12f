"""The player's requests outside an assignment. The caller's routes say which variant they mean."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext
from django.views.decorators.csrf import csrf_exempt

from puzzles.engines.messages import Json
from puzzles.exercises import Verdict
from puzzles.exercises.answers import as_index
from puzzles.services import quotas
from recreations.accounts.models import User
from recreations.learning.models import Attempt, Variant
from recreations.learning.player.plays import Solver
from recreations.learning.player.requests import as_key, exchange
from recreations.learning.questions.explain import Explain
from recreations.learning.variants import showing
from recreations.sheets import rendering

FindVariant = Callable[[Solver, str], Variant]
Action = Callable[[Solver, Variant, Json], Json]


def answer(solver: Solver, variant: Variant, sent: Json) -> Json:
    attempt = solver.check(variant, sent.get("answer"), as_key(sent.get("key", "")))
    return {
        "variant": variant.pk,
        "open": attempt.verdict != Verdict.RIGHT,
        "mark": mark_for(solver.user, variant, attempt),
        "verdict": showing.verdict_name(attempt.verdict),
    }


def mark_for(user: User | None, variant: Variant, attempt: Attempt) -> Json:
    """Nobody marks an explanation here. Its model is shown only to the sheet's owner."""
    mark = showing.shown_mark(variant, attempt.mark, attempt.answer)
    exercise, sheet = variant.type, variant.sheet
    if not (sheet and isinstance(exercise, Explain) and attempt.verdict == Verdict.RECEIVED):
        return mark
    model = exercise.model_answer(variant.instance)
    if model and user and sheet.owner_id == user.pk:
        invitation = gettext("Compare yours with this one.")
        return mark | {
            "message": invitation,
            "replay": {"why": rendering.text(model, sheet.latest)},
        }
    return mark | {"message": gettext("It is saved. Outside a class, nobody marks it.")}


def hint(solver: Solver, variant: Variant, sent: Json) -> Json:
    shown = showing.hints(variant, as_index(sent.get("wanted"), range(100)))
    if shown["hints"]:
        solver.note_help(variant)
    return shown


def view(solver: Solver, variant: Variant, sent: Json) -> Json:
    return showing.view(variant, sent.get("answer"), solver.user)


ACTIONS = [answer, hint, view]


def routes(find: FindVariant, *more: Action, is_embedded: bool = False) -> list[URLPattern]:
    """One for each action, named after it."""
    return [
        path(f"{action.__name__}/", _view_of(action, find, is_embedded), name=action.__name__)
        for action in [*ACTIONS, *more]
    ]


def _view_of(action: Action, find: FindVariant, is_embedded: bool) -> Callable[..., HttpResponse]:
    @exchange
    def act(request: HttpRequest, pk: str, sent: Json) -> Json | HttpResponse:
        tab = as_key(sent.get("tab", ""))
        if is_embedded:
            solver = Solver.without_cookies(request, tab)
        elif sent.get("user") and sent["user"] != str(request.user.pk):
            return redirect(settings.LOGIN_URL)  # the answer waits for its own user
        else:
            solver = Solver.of(request, tab)
        quotas.throttle(request, solver.user)
        return action(solver, find(solver, pk), sent)

    # An embed has no cookies, and acts for nobody.
    return csrf_exempt(act) if is_embedded else act


def settings_of(variant: Variant, namespace: str, key: str, **described: Any) -> Json:
    """For templates/learning/player.html. The outbox names an answer by `title` and `page`."""
    urls = {each.__name__: reverse(f"{namespace}:{each.__name__}", args=[key]) for each in ACTIONS}
    return {
        **showing.board(variant),
        **showing.hints(variant, 0),
        "open": True,
        "variant": variant.pk,
        "task": {"id": variant.pk, "url": urls["answer"], **described},
        "urls": urls,
    }
