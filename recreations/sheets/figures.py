"""The figures that a sheet may show: the articles' own, with the options that they are given."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from django.utils import translation
from django.utils.safestring import SafeString

from recreations.articles import figures, markdown
from recreations.articles.library import chapters_of
from recreations.subjects import subjects


@dataclass(frozen=True)
class Use:
    """A figure as one of the articles shows it."""

    name: str
    options: dict[str, str]
    caption: str
    chapter: str
    section: str

    @property
    def kind(self) -> str:
        return self.name.partition(".")[0]


def uses() -> list[Use]:
    """In the reader's language, and in the articles' order."""
    return _uses(translation.get_language())


@cache
def _uses(language: str) -> list[Use]:
    return [
        Use(names[0], options, body.strip(), chapter.title, section.heading)
        for subject in subjects()
        for chapter in chapters_of(subject.label)
        for section in chapter.sections
        for names, options, body in markdown.blocks_in(section.text, "figure")
    ]


@cache
def choices() -> dict[str, dict[str, set[str]]]:
    """The values of each option of each figure. Those of a list can be recombined."""
    known: dict[str, dict[str, set[str]]] = {}
    for use in uses():
        options = known.setdefault(use.name, {})
        for option, value in use.options.items():
            options.setdefault(option, set()).update([value, *value.split(",")])
    return known


def is_allowed(name: str, option: str, value: str) -> bool:
    known, items = choices()[name][option], value.split(",")
    return value in known or (known >= set(items) and len(items) == len(set(items)))


def draw(name: str, options: Mapping[str, str]) -> SafeString | None:
    """None where the options do not go together, or a later release has dropped the figure."""
    if name not in choices():
        return None
    return _draw(translation.get_language(), name, tuple(sorted(options.items())))


@lru_cache(maxsize=256)
def _draw(language: str, name: str, options: tuple[tuple[str, str], ...]) -> SafeString | None:
    try:
        return figures.draw(name, **dict(options))
    except Exception:
        return None
