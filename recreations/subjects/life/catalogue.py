"""The named objects: a search by name, finder or shape, and what a card says of each."""

from dataclasses import dataclass
from functools import cache, cached_property

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language, gettext, override
from django.utils.translation import gettext_lazy as _

from puzzles.compute.content import Content
from puzzles.engines.messages import MessageError
from puzzles.subjects.life.engine.drawing import draw, frame
from puzzles.subjects.life.engine.formats import read
from puzzles.subjects.life.engine.quadtree import Box
from puzzles.subjects.life.engine.rules import LIFE
from puzzles.subjects.life.engine.studies.names import BY_CODE, OBJECTS, NamedObject
from puzzles.subjects.life.engine.studies.recognition import code_of
from puzzles.templatetags.formatting import render_message
from recreations.gallery.words import index_terms, query_terms

PAGE = 36
MAX_PATTERN = 3000
KINDS = {"xs": _("Still lifes"), "xp": _("Oscillators"), "xq": _("Spaceships")}


@dataclass(frozen=True)
class Card:
    known: NamedObject

    @property
    def name(self) -> str:
        return self.known.name(get_language()[:2])

    @property
    def discovery(self) -> str:
        year = str(self.known.year or "")
        if self.known.at_latest:
            year = gettext("%(year)s or earlier") % {"year": year}
        return ", ".join(filter(None, [*self.known.finders(get_language()[:2]), year]))

    @property
    def kind(self) -> str:
        prefix = self.known.code.partition("_")[0]
        if prefix.startswith("xs"):
            return gettext("still life")
        kind = gettext("oscillator") if prefix.startswith("xp") else gettext("spaceship")
        return f"{kind}, {gettext('period %(period)s') % {'period': prefix[2:]}}"

    @cached_property
    def picture(self) -> str:
        pattern = read(self.known.code)
        x, y, width, height = frame(pattern)
        side = max(width, height)
        return draw(pattern, Box(x - (side - width) // 2, y - (side - height) // 2, side, side))

    @cached_property
    def terms(self) -> set[str]:
        texts = [*self.known.also]
        for language, _name in settings.LANGUAGES:
            with override(language):
                texts += [self.name, self.discovery, self.kind]
        return index_terms(texts, "life")


@cache
def card_of(known: NamedObject) -> Card:
    return Card(known)


def named_by(text: str) -> list[Card]:
    """Those with all these words; the closest names first."""
    words = set(query_terms(text))
    found = [card for card in map(card_of, OBJECTS) if words and words <= card.terms]

    def distance(card: Card) -> int:
        names = card.known.en, card.known.ru, *card.known.also
        return min(len(words ^ set(query_terms(name))) for name in names)

    return sorted(found, key=distance)


def shaped_like(source: str) -> list[Card]:
    """Raises MessageError for what is not a pattern."""
    content = Content.stored("life", source.encode(errors="replace"), {})
    if len(source) > MAX_PATTERN or not content.is_light:
        return []
    pattern = content.open()
    known = BY_CODE.get(code_of(pattern) or "") if pattern.rule.law == LIFE.law else None
    return [card_of(known)] if known else []


def matching(text: str) -> list[Card]:
    """For a search box, into which people type words, and paste apgcodes and lines of RLE."""
    try:
        return named_by(text) or shaped_like(text)
    except MessageError:
        return []


def objects(request: HttpRequest) -> HttpResponse:
    text, source, kind = (request.GET.get(name, "").strip() for name in ("q", "pattern", "kind"))
    cards, fault = [], ""
    if source:
        try:
            cards = shaped_like(source)
        except MessageError as error:
            fault = render_message(error.message)
    else:
        cards = matching(text[:MAX_PATTERN]) if text else [*map(card_of, OBJECTS)]
    if kind in KINDS:
        cards = [card for card in cards if card.known.code.startswith(kind)]
    page = Paginator(cards, PAGE).get_page(request.GET.get("page"))
    context = {"text": text, "source": source, "kind": kind, "kinds": KINDS, "fault": fault}
    return render(request, "life/objects/list.html", context | {"page": page})
