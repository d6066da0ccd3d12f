from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from puzzles.engines.messages import Json
from puzzles.exercises import Verdict
from puzzles.services.people import get_or_create_actor, visitor
from recreations.accounts.models import User
from recreations.articles.library import chapters_named
from recreations.learning.models import StepRead, Variant
from recreations.learning.player import views as player
from recreations.learning.player.plays import Solver
from recreations.learning.solo.steps import finished_keys, finishing_attempts, steps_of, variants_of
from recreations.learning.variants import showing
from recreations.sheets import listing, stock
from recreations.sheets.models import Sheet
from recreations.sheets.pages.lookup import latest_revision


def _home_of(sheet: Sheet) -> str:
    is_unit = sheet.slug in stock.path()
    return f"{reverse('path:index')}#{sheet.kind}" if is_unit else sheet.get_absolute_url()


def _address(pk: str, number: int, total: int) -> str:
    if number > total:
        return reverse("solo:end", args=[pk])
    return reverse("solo:step", args=[pk, number]) if number else ""


@never_cache
def step(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    """A POST finishes a step that has no question."""
    user = visitor(request)
    revision = latest_revision(user, pk)
    steps = steps_of(revision)
    if not 1 <= number <= len(steps):
        raise Http404
    here, onward = steps[number - 1], _address(pk, number + 1, len(steps))
    if request.method == "POST":
        if not here.fields and (user or settings.GUESTS_ARE_WELCOME):
            StepRead.objects.get_or_create(
                user=get_or_create_actor(request), sheet=revision.sheet, key=here.key
            )
        return redirect(onward)
    # The next ones are made while this one is being solved.
    variant = variants_of(revision, steps[number - 1 : number + 2]).get(here.key)
    finished = finished_keys(user, pk)
    context = {
        "revision": revision,
        "step": here.step,
        "kind": [*listing.kinds_in(here.step.blocks, revision.assets), revision.sheet.kind][0],
        "segments": ["solved" if each.key in finished else "new" for each in steps],
        "previous": _address(pk, number - 1, len(steps)),
        "following": onward,
        "onward": onward,
        "home": _home_of(revision.sheet),
        "variant": variant,
        "failure": variant and showing.translated(variant.failure),
    }
    if variant and variant.is_ready:
        described = {"title": here.step.title or revision.title, "page": request.path}
        play = player.settings_of(variant, "solo", variant.pk, **described)
        if revision.sheet.slug in stock.path():
            play["urls"]["solution"] = reverse("solo:solution", args=[variant.pk])
        context["play"] = play | _as_left(user, variant) if user and here.key in finished else play
    return render(request, "learning/solo/step.html", context)


def _as_left(user: User, variant: Variant) -> Json:
    attempt = finishing_attempts(user).filter(variant=variant).latest("id")
    board = showing.board(variant, attempt.answer) | {
        "mark": player.mark_for(user, variant, attempt)
    }
    return board | {"open": attempt.verdict != Verdict.RIGHT}


@never_cache
def end(request: HttpRequest, pk: str) -> HttpResponse:
    user = visitor(request)
    revision = latest_revision(user, pk)
    steps, finished = steps_of(revision), finished_keys(user, pk)
    left = [each.step for each in steps if each.key not in finished]
    slug = revision.sheet.slug
    unit = stock.path().get(slug)
    series = stock.path() if unit else stock.lessons()
    later = list(series.values())[list(series).index(slug) + 1 :] if slug in series else []
    context = {
        "revision": revision,
        "kind": revision.sheet.kind,
        "left": left,
        "done": len(steps) - len(left),
        "total": len(steps),
        "unit": unit,
        "next_lesson": later[0] if later else None,
        "reading": chapters_named(unit.reading) if unit else [],
    }
    return render(request, "learning/solo/end.html", context)


def find_variant(solver: Solver, pk: str) -> Variant:
    seen = Sheet.objects.visible_to(solver.user)
    return get_object_or_404(Variant, pk=pk, sheet__in=seen, is_ready=True)


def solution(solver: Solver, variant: Variant, sent: Json) -> Json:
    """A learner alone has nobody to ask. Any other sheet keeps its answers."""
    if variant.sheet_id not in [unit.id for unit in stock.path().values()]:
        raise Http404
    return {"answer": variant.type.solution(variant.instance)}
