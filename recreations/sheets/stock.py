"""The site's own sheets: each subject's `units/SLUG.LANGUAGE.md`, listed in `units/index.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import IntegrityError
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import get_language

from puzzles.models import Visibility
from puzzles.services.loading import examples_loaded
from recreations.sheets import listing, saving
from recreations.sheets.document import Document, read
from recreations.sheets.models import Sheet
from recreations.subjects import get_subject_config, subjects

ORIGINAL = "en"


@dataclass(frozen=True)
class Unit:
    """A list of them reads only files. `sheet` is its row."""

    kind: str
    slug: str

    def get_absolute_url(self) -> str:
        return reverse("sheets:lesson", args=[self.slug])

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.slug}"

    @cached_property
    def sources(self) -> dict[str, str]:
        paths = {
            code: _folder(self.kind) / f"{self.slug}.{code}.md" for code, _ in settings.LANGUAGES
        }
        return {code: path.read_text(encoding="utf-8") for code, path in paths.items()}

    @cached_property
    def documents(self) -> dict[str, Document]:
        return {code: read(source) for code, source in self.sources.items()}

    @cached_property
    def words(self) -> str:
        return listing.words_of(self.documents.values())

    @property
    def document(self) -> Document:
        return self.documents.get(get_language(), self.documents[ORIGINAL])

    @property
    def title(self) -> str:
        return self.document.title

    @property
    def summary(self) -> str:
        """Its opening paragraph."""
        return self.document.intro[0].body

    @property
    def exercises(self) -> list[str]:
        return [block.name for block in self.document.blocks if block.kind == "exercise"]

    @property
    def types(self) -> list[str]:
        return list(dict.fromkeys(self.exercises))

    @property
    def reading(self) -> list[str]:
        return [name for block in self.document.intro for name in block.names]

    @property
    def sheet(self) -> Sheet:
        """Loaded now if need be. A changed file gives a new revision; assignments keep theirs."""
        twins = dict(self.sources)
        source = twins.pop(ORIGINAL)
        if sheet := Sheet.objects.filter(pk=self.id).first():
            latest = sheet.latest
            if (latest.source, latest.translations) != (source, twins):
                saving.save(sheet, source, is_autosave=False, translations=twins)
            return sheet
        try:
            return saving.create(
                None, source, Visibility.PUBLIC, translations=twins, id=self.id, slug=self.slug
            )
        except IntegrityError:  # another process loaded it first
            return Sheet.objects.get(pk=self.id)


def _folder(kind: str) -> Path:
    return get_subject_config(kind).folder / "units"


def _listed(name: str) -> dict[str, Unit]:
    indexes = {each.label: _folder(each.label) / "index.toml" for each in subjects()}
    return {
        slug: Unit(kind, slug)
        for kind, index in indexes.items()
        for slug in tomllib.loads(index.read_text(encoding="utf-8")).get(name, [])
    }


@cache
def lessons() -> dict[str, Unit]:
    """For a teacher and a class."""
    return _listed("lessons")


@cache
def path() -> dict[str, Unit]:
    """For a learner alone, in order."""
    return _listed("path")


def units() -> dict[str, Unit]:
    return lessons() | path()


def lessons_by_subject() -> list[tuple[object, list[Unit]]]:
    return [
        (subject.article_title, [each for each in lessons().values() if each.kind == subject.label])
        for subject in subjects()
    ]


@receiver(examples_loaded)
def renew_loaded(**kwargs: Any) -> list[Sheet]:
    """The others wait for their first reader, since checking their figures would slow the start."""
    loaded = set(Sheet.objects.of_site().values_list("pk", flat=True))
    return [unit.sheet for unit in units().values() if unit.id in loaded]
