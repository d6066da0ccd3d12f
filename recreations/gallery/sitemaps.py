from datetime import datetime
from typing import Any

from django.conf import settings
from django.contrib.sitemaps import Sitemap, views
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_page

from puzzles.models import Puzzle
from puzzles.subjects import KINDS
from recreations.accounts.models import User
from recreations.articles.library import chapters_of
from recreations.sheets.stock import lessons

PART = 2000

# It counts every public puzzle, and names none, so it may be an hour old.
_index = cache_page(3600, cache="template_fragments")(views.index)


class Pages(Sitemap[str]):
    def items(self) -> list[str]:
        pages = [reverse(name) for name in ("home", "gallery", "sheets:lessons", "practice:index")]
        pages.append(reverse("path:index"))
        pages += [lesson.get_absolute_url() for lesson in lessons().values()]
        pages += [reverse("labs:lab", args=[kind]) for kind in KINDS]
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                pages += [chapter.url for kind in KINDS for chapter in chapters_of(kind)]
        return pages

    def location(self, page: str) -> str:
        return page


class Puzzles(Sitemap[Puzzle]):
    limit = PART

    def items(self) -> QuerySet[Puzzle]:
        return Puzzle.objects.public().only("updated_at")

    def get_latest_lastmod(self) -> datetime | None:
        return self.items().values_list("updated_at", flat=True).first()

    def lastmod(self, puzzle: Puzzle) -> datetime:
        return puzzle.updated_at


class Authors(Sitemap[User]):
    limit = PART

    def items(self) -> QuerySet[User]:
        owners = Puzzle.objects.public().values("owner")
        return User.objects.filter(pk__in=owners, is_pupil=False).order_by("pk")

    def location(self, user: User) -> str:
        return reverse("author", args=[user.username])


SITEMAPS: dict[str, type[Sitemap[Any]] | Sitemap[Any]] = {
    "pages": Pages,
    "puzzles": Puzzles,
    "authors": Authors,
}


def sitemap(request: HttpRequest) -> HttpResponse:
    """One file for a small site, and an index of parts for a large one."""
    if Puzzle.objects.public().order_by()[PART:].exists():
        return _index(request, SITEMAPS, sitemap_url_name="sitemap_part")
    return views.sitemap(request, SITEMAPS)


def part(request: HttpRequest, section: str) -> HttpResponse:
    return views.sitemap(request, SITEMAPS, section)
