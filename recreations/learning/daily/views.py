from datetime import date

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from puzzles.services import pictures
from puzzles.services.people import visitor
from recreations.articles.library import chapters_naming
from recreations.learning.daily import schedule
from recreations.learning.daily.results import result_of
from recreations.learning.models import Variant
from recreations.learning.player import views as player
from recreations.learning.player.plays import Solver, right_answers
from recreations.learning.practice.covers import cover
from recreations.learning.variants import showing

DAYS_A_PAGE = 30


class Day:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


def _variant(day: date) -> Variant:
    if not schedule.first_day() <= day <= schedule.today():
        raise Http404
    return schedule.variant_of(day)


@never_cache
def page(request: HttpRequest, day: date | None = None) -> HttpResponse:
    day = day or schedule.today()
    variant, address = _variant(day), reverse("daily:day", args=[day])
    result = result_of(visitor(request), variant)
    context = {
        "kind": variant.type.kind,
        "daily": variant,
        "address": address,
        "is_today": day == schedule.today(),
        "result": result,
        "reading": chapters_naming(variant.name),
    }
    if variant.is_ready:
        title = gettext(variant.type.title)
        play = player.settings_of(variant, "daily", variant.pk, title=title, page=address)
        if result:
            right = result.attempts[-1]
            play |= showing.board(variant, right.answer, right.mark) | {"open": False}
        context["play"] = play
    return render(request, "learning/daily/page.html", context)


def card(request: HttpRequest, day: date) -> HttpResponse:
    variant = _variant(day)
    is_shown = variant.is_ready and not variant.type.hides_picture
    picture = variant.type.picture(variant.instance) if is_shown else cover(variant.name)
    if not picture:
        raise Http404
    return pictures.card(picture)


@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    ordinals = range(schedule.today().toordinal(), schedule.first_day().toordinal() - 1, -1)
    shown = Paginator(ordinals, DAYS_A_PAGE).get_page(request.GET.get("page"))
    days = [date.fromordinal(each) for each in shown]
    made = {each.day: each for each in schedule.dailies().filter(day__in=days).defer("instance")}
    right = right_answers(visitor(request)).filter(variant__day__in=days)
    context = {
        "page": shown,
        "variants": [made.get(day) or schedule.planned(day) for day in days],
        "solved": set(right.values_list("variant__day", flat=True)),
    }
    return render(request, "learning/daily/archive.html", context)


def find_variant(solver: Solver, pk: str) -> Variant:
    return get_object_or_404(schedule.dailies(), pk=pk, day__lte=schedule.today(), is_ready=True)
