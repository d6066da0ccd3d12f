"""Outputs that the engines make beforehand and the repository keeps, so that pages need no worker.

An app lists its own as `OUTPUTS` in a module `outputs`. `manage.py regenerate` makes them.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from django.apps import apps
from django.utils.module_loading import module_has_submodule

Makers = Mapping[str, Callable[[], Any]]
"""A function for each entry, by the entry's key. It must give the same value on every run."""


@dataclass
class Output(ABC):
    name: str
    """Such as `KIND/covers`. An entry's name is this, a slash and its key."""
    path: Path
    makers: Callable[[], Makers]

    @cached_property
    def entries(self) -> dict[str, Any]:
        """As they were stored when the process first asked."""
        return self.read() if self.path.exists() else {}

    def checkers(self) -> Makers:
        """What `--check` runs in place of the makers, where those take too long for CI."""
        return self.makers()

    @abstractmethod
    def read(self) -> dict[str, Any]: ...

    @abstractmethod
    def write(self, entries: Mapping[str, Any]) -> None:
        """Replaces all that is stored."""


class JsonFile(Output):
    """One entry to a line, so that changes to different entries merge."""

    def read(self) -> dict[str, Any]:
        return dict(json.loads(self.path.read_text(encoding="utf-8")))

    def write(self, entries: Mapping[str, Any]) -> None:
        lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        self.path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


class SvgFolder(Output):
    """One entry to a file. Every SVG in the folder is an entry."""

    def read(self) -> dict[str, Any]:
        return {
            path.stem: path.read_text(encoding="utf-8").removesuffix("\n")
            for path in sorted(self.path.glob("*.svg"))
        }

    def write(self, entries: Mapping[str, Any]) -> None:
        self.path.mkdir(exist_ok=True)
        for path in self.path.glob("*.svg"):
            if path.stem not in entries:
                path.unlink()
        for key, picture in entries.items():
            (self.path / f"{key}.svg").write_text(picture + "\n", encoding="utf-8")


class TextFile(Output):
    """One entry, whose key is the file's name."""

    def read(self) -> dict[str, Any]:
        return {self.path.name: self.path.read_text(encoding="utf-8")}

    def write(self, entries: Mapping[str, Any]) -> None:
        self.path.write_text(entries[self.path.name], encoding="utf-8")


def all_outputs() -> list[Output]:
    return [
        output
        for app in apps.get_app_configs()
        if module_has_submodule(app.module, "outputs")
        for output in import_module(f"{app.name}.outputs").OUTPUTS
    ]
