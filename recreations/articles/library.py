"""The articles as chapters and sections, from each subject's `article/NN-slug.LANGUAGE.md`."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from django.conf import settings
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags
from django.utils.safestring import SafeString

from puzzles.subjects import KINDS
from recreations.articles import markdown
from recreations.subjects import get_subject_config

HEADING = re.compile(
    r'^## (?P<title>.+?)(?: \{#(?P<id>[\w-]+)(?: explains="(?P<explains>[^"]*)")?\})?[ \t]*$',
    re.MULTILINE,
)


@dataclass(frozen=True)
class Section:
    id: str
    heading: str
    """Empty for a chapter's opening."""
    explains: list[str]
    text: str
    language: str

    @cached_property
    def title(self) -> SafeString:
        return markdown.render_inline(self.heading)

    @cached_property
    def html(self) -> SafeString:
        with translation.override(self.language):
            return markdown.render(self.text)


@dataclass(frozen=True)
class Chapter:
    kind: str
    slug: str
    number: int
    title: str
    sections: list[Section]
    language: str

    @property
    def url(self) -> str:
        with translation.override(self.language):
            if self.number == 1:
                return reverse("articles:article", args=[self.kind])
            return reverse("articles:chapter", args=[self.kind, self.slug])

    @cached_property
    def summary(self) -> str:
        """The first paragraph."""
        prose = "".join(markdown.render(section.text, live=False) for section in self.sections[:2])
        return " ".join(html.unescape(strip_tags(prose.partition("</p>")[0])).split())

    @property
    def exercises(self) -> list[str]:
        text = "".join(section.text for section in self.sections)
        return " ".join(re.findall(r"```exercises(.*?)```", text, re.DOTALL)).split()


def chapters_of(kind: str) -> list[Chapter]:
    """In the active language."""
    read = _read.__wrapped__ if settings.DEBUG else _read
    return read(kind, translation.get_language())


def chapters_by_name() -> dict[str, Chapter]:
    """A name is `KIND/SLUG`."""
    return {f"{kind}/{chapter.slug}": chapter for kind in KINDS for chapter in chapters_of(kind)}


def chapters_named(names: Iterable[str]) -> list[Chapter]:
    """One that an article no longer has is left out."""
    known = chapters_by_name()
    return [known[name] for name in names if name in known]


def chapters_naming(exercise: str) -> list[Chapter]:
    return [chapter for chapter in chapters_by_name().values() if exercise in chapter.exercises]


def explanation_of(analysis: str, choices: Iterable[str] = ()) -> tuple[Chapter, Section] | None:
    """A section that explains one of the choices made, `ANALYSIS:CHOICE`, comes first."""
    for name in [*(f"{analysis}:{choice}" for choice in choices), analysis]:
        for chapter in chapters_of(analysis.partition(".")[0]):
            for section in chapter.sections:
                if name in section.explains:
                    return chapter, section
    return None


@cache
def _read(kind: str, language: str) -> list[Chapter]:
    paths = sorted((get_subject_config(kind).folder / "article").glob(f"*.{language}.md"))
    return [_chapter(kind, number, path, language) for number, path in enumerate(paths, 1)]


def _chapter(kind: str, number: int, path: Path, language: str) -> Chapter:
    first_line, _newline, text = path.read_text(encoding="utf-8").partition("\n")
    slug = path.name.split(".")[0].partition("-")[2]
    opening, *parts = HEADING.split(text)
    sections = [Section(f"{slug}-opening", "", [], opening, language)]
    for index in range(0, len(parts), 4):
        heading, anchor, explains, body = parts[index : index + 4]
        anchor = anchor or f"{slug}-{len(sections)}"
        sections.append(Section(anchor, heading, (explains or "").split(), body, language))
    return Chapter(kind, slug, number, first_line.removeprefix("# "), sections, language)
