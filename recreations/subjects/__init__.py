"""Each subject's side of the site is a Django app: its tools, figures, article and lessons."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import cast

from django.apps import AppConfig, apps
from django_stubs_ext import StrOrPromise

from puzzles.subjects import KINDS, PLUGINS

__path__ = [*__path__, *(str(folder / "recreations" / "subjects") for folder in PLUGINS)]


class SubjectConfig(AppConfig):
    """Its `label` is the kind, and its `verbose_name` the subject's name in menus."""

    default = False
    article_slug: str
    article_title: StrOrPromise
    lab_title: StrOrPromise
    question: StrOrPromise
    """Its heading on the front page, above the figure `<kind>.teaser`."""
    promise: StrOrPromise
    """Its sentence there."""
    leads_front_page = False
    formats: StrOrPromise
    """A sentence that lists the files that its lab opens."""
    folder_advice: StrOrPromise = ""
    """Shown where the lab offers to open many files."""
    booklet_endings: tuple[str, ...] = ()
    """Of the files that its `booklet.from_file` turns into a sheet, with a step for each puzzle."""
    tags: Mapping[str, StrOrPromise] = {}
    """The names of its examples' tags."""
    reference_template = ""
    """Drawn in the gallery, below the puzzles: what the subject itself knows of `search.text`."""

    def object_name(self, key: str) -> str:
        """For a finding `NAMED + key`: what that is called in the reader's language."""
        return key

    @property
    def folder(self) -> Path:
        return Path(self.path)

    @property
    def urls(self) -> str | None:
        """The module with its lab's own routes, if it has any."""
        return f"{self.name}.urls" if find_spec(f"{self.name}.urls") else None


def get_subject_config(kind: str) -> SubjectConfig:
    return cast(SubjectConfig, apps.get_app_config(kind))


def subjects() -> list[SubjectConfig]:
    return [get_subject_config(kind) for kind in KINDS]
