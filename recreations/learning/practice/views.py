from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.csrf import ensure_csrf_cookie

from puzzles.engines.messages import Json, _
from puzzles.exercises import LEVELS, TYPES
from puzzles.services.people import visitor
from recreations.articles.library import chapters_naming
from recreations.learning.daily.schedule import is_also_daily
from recreations.learning.models import Variant
from recreations.learning.player import views as player
from recreations.learning.player.plays import Solver
from recreations.learning.player.requests import Conflict
from recreations.learning.practice import stock
from recreations.subjects import subjects


def index(request: HttpRequest) -> HttpResponse:
    groups = [
        (subject.article_title, [each for each in TYPES.values() if each.kind == subject.label])
        for subject in subjects()
    ]
    return render(request, "learning/practice/index.html", {"subjects": groups})


@ensure_csrf_cookie
def play(request: HttpRequest, name: str) -> HttpResponse:
    if name not in TYPES:
        raise Http404
    level = _chosen(request, "level", len(LEVELS))
    if "n" in request.GET:
        number = _chosen(request, "n", stock.LAST_NUMBER)
    else:
        number = stock.first_unsolved(visitor(request), name, level)
    variant, following = stock.variant_of(name, level, number), stock.following(number)
    context = {
        "exercise": TYPES[name],
        "variant": variant,
        "levels": LEVELS,
        "onward": reverse("practice:type", args=[name], query={"level": level, "n": following}),
        "reading": chapters_naming(name),
    }
    if variant.is_ready:
        page = reverse("practice:type", args=[name], query={"level": level, "n": number})
        title = gettext(TYPES[name].title)
        settings = player.settings_of(variant, "practice", variant.pk, title=title, page=page)
        settings["urls"]["solution"] = reverse("practice:solution", args=[variant.pk])
        context["play"] = settings
    return render(request, "learning/practice/play.html", context)


def _chosen(request: HttpRequest, name: str, most: int) -> int:
    return {str(number): number for number in range(1, most + 1)}.get(request.GET.get(name, ""), 1)


def find_variant(solver: Solver, pk: str) -> Variant:
    """Only a practice variant: these routes give solutions away."""
    return get_object_or_404(Variant.objects.for_practice(), pk=pk, is_ready=True)


def solution(solver: Solver, variant: Variant, sent: Json) -> Json:
    if is_also_daily(variant):
        raise Conflict("daily", _("This is also a daily puzzle, so its solution is not shown."))
    solver.note_help(variant)
    return {"answer": variant.type.solution(variant.instance)}
