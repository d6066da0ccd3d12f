from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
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
from recreations.learning.practice.mix import Mix
from recreations.learning.practice.outcomes import rating_of
from recreations.learning.practice.standing import standing_in
from recreations.sheets.stock import path
from recreations.subjects import subjects


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    rating = rating_of(visitor(request))
    groups = [
        (
            subject,
            [
                (exercise, rating.level_for(name), standing_in(rating, name))
                for name, exercise in TYPES.items()
                if exercise.kind == subject.label
            ],
        )
        for subject in subjects()
    ]
    context = {"groups": groups, "has_begun": bool(rating.count), "top_level": len(LEVELS)}
    return render(request, "learning/practice/index.html", context)


@never_cache
def following(request: HttpRequest) -> HttpResponse:
    return redirect(Mix.of(visitor(request), request.GET).next_address())


@ensure_csrf_cookie
def play(request: HttpRequest, name: str) -> HttpResponse:
    """With a `subject`, it is one of a mix. Otherwise it leads on to more of its type and level."""
    if name not in TYPES:
        raise Http404
    user, level = visitor(request), _chosen(request, "level", len(LEVELS))
    if "n" in request.GET:
        number = _chosen(request, "n", stock.LAST_NUMBER)
    else:
        number = stock.first_unsolved(user, name, level)
    variant = stock.variant_of(name, level, number)
    context = {
        "exercise": TYPES[name],
        "variant": variant,
        "levels": LEVELS,
        "reading": chapters_naming(name),
    }
    if "subject" in request.GET:
        context |= _in_mix(Mix.of(user, request.GET), variant)
    else:
        query = {"level": level, "n": stock.next_fresh(user, name, level, after=number)}
        context["onward"] = reverse("practice:type", args=[name], query=query)
    if variant.is_ready:
        page = reverse("practice:type", args=[name], query={"level": level, "n": number})
        title = gettext(TYPES[name].title)
        settings = player.settings_of(variant, "practice", variant.pk, title=title, page=page)
        settings["urls"]["solution"] = reverse("practice:solution", args=[variant.pk])
        context["play"] = settings
    return render(request, "learning/practice/play.html", context)


def _in_mix(mix: Mix, variant: Variant) -> Json:
    if variant.is_ready:
        mix.order_ahead(variant)
    return {
        "is_mixed": True,
        "unit": next((each for each in path().values() if variant.name in each.exercises), None),
        "onward": mix.onward_from(variant),
        "standing": standing_in(mix.rating, variant.name),
        "is_review": mix.is_review(variant.name),
    }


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
