from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from puzzles.services.people import visitor
from recreations.learning.path.progress import courses_of, overview
from recreations.sheets import stock


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "learning/path/index.html", overview(visitor(request)))


@never_cache
def unit(request: HttpRequest, slug: str) -> HttpResponse:
    """Leads to the step at which the learner left off."""
    if slug not in stock.path():
        raise Http404
    units = (each for course in courses_of(visitor(request)) for each in course.units)
    here = next(each for each in units if each.unit.slug == slug)
    return redirect("solo:step", here.unit.sheet.pk, here.step)
