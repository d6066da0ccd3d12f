import io
from functools import cache

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from puzzles.engines import svg
from puzzles.services.people import visitor
from recreations.learning.models import Challenge
from recreations.learning.path.progress import overview
from recreations.pages.context import site_url
from recreations.subjects import subjects

CLASSICS_SHOWN = 6


def home(request: HttpRequest) -> HttpResponse:
    teasers = sorted(subjects(), key=lambda subject: not subject.leads_front_page)
    classics = Challenge.objects.public().exclude(stock="").classics_first()[:CLASSICS_SHOWN]
    context = overview(visitor(request)) | {"teasers": teasers, "classics": classics}
    return render(request, "pages/home.html", context)


@cache_control(max_age=60)
def words(request: HttpRequest) -> HttpResponse:
    """The scripts' translations, which every page asks for."""
    return HttpResponse(_catalogue(get_language()), 'text/javascript; charset="utf-8"')


@cache
def _catalogue(language: str) -> bytes:
    return JavaScriptCatalog(packages=["recreations.pages"]).get(HttpRequest()).content


def qr_code(request: HttpRequest) -> HttpResponse:
    """For a page of this site alone."""
    path = request.GET.get("path", "")
    if not path.startswith("/") or len(path.encode()) > 2000:
        raise Http404
    picture = io.BytesIO()
    code = segno.make(site_url(request) + path, micro=False)
    code.save(picture, kind="svg", omitsize=True, dark=svg.INK, light="white")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


def robots(request: HttpRequest) -> HttpResponse:
    # Unlisted pages say `noindex` themselves, which a crawler can only see if it may fetch them.
    closed = [f"Disallow: /{part}/" for part in ("accounts", "admin", "api", "practice/*")]
    lines = ["User-agent: *", *closed, f"Sitemap: {site_url(request)}{reverse('sitemap')}"]
    return HttpResponse("\n".join(lines) + "\n", content_type="text/plain")
