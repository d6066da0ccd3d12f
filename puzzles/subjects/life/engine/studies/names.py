"""What people call the objects of Conway's Life, and who found them. The list is names.toml."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

_LIST = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
GLIDER = "xq4_153"


@dataclass(frozen=True, eq=False)
class NamedObject:
    en: str
    ru: str
    codes: Sequence[str]
    also: Sequence[str] = ()
    """Other English names."""
    by: Sequence[str] = ()
    year: int | None = None
    at_latest: bool = False

    @property
    def code(self) -> str:
        return self.codes[0]

    def name(self, language: str) -> str:
        return self.ru if language == "ru" else self.en

    def finders(self, language: str) -> list[str]:
        translated = _LIST["finders_in_russian"] if language == "ru" else {}
        return [translated.get(finder, finder) for finder in self.by]


OBJECTS = [NamedObject(**entry) for entry in _LIST["objects"]]
BY_CODE = {code: each for each in OBJECTS for code in each.codes}
BY_NAME = {each.en: each for each in OBJECTS}
NAMES = {code: each.en for code, each in BY_CODE.items()}
