"""Dated backups, and which of them stay.

`backup.zip` stands for `backup-2026-03-01-030000.zip` and its like, and is a second name of the
latest. A copy is removed only by later copies of the same series: see `backups.Manifest`.
"""

import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.utils import timezone

from recreations.operations.backups import BackupError, Manifest, manifest_of, write_backup

DEFAULT_NAME = "backup.zip"
DATE_FORMAT = "%Y-%m-%d-%H%M%S"
DATE_PATTERN = r"-\d{4}-\d\d-\d\d-\d{6}(-\d+)?"


@dataclass(frozen=True)
class Outcome:
    copy: Path
    latest: Path | None
    """The undated name, unless it was left with an earlier backup."""
    missing: list[str]
    """A line about each file that storage has lost."""


def back_up(path: Path, keep: int) -> Outcome:
    """`path` is the undated name, or a folder for it."""
    if not path.suffix and not path.exists():
        path.mkdir(mode=0o700)
    if path.is_dir():
        path /= DEFAULT_NAME
    previous = manifest_of(path)
    if previous is None and os.path.lexists(path):
        raise BackupError(f"{path} exists and is not a backup. Choose another name.")
    earlier = _copies(path)
    if previous and previous not in earlier.values():
        earlier[_add_copy(path, path, previous)] = previous
    with _draft(path) as draft:
        manifest, missing = write_backup(draft, earlier=list(earlier))
        copy = _add_copy(draft, path, manifest)
    is_latest = previous is None or previous.is_empty or not manifest.is_empty
    if is_latest:
        _link(copy, path)
    series = [old for old, its in earlier.items() if its.series == manifest.series]
    for old in series[keep - 1 :]:
        old.unlink(missing_ok=True)
    return Outcome(copy, path if is_latest else None, missing)


def _copies(path: Path) -> dict[Path, Manifest]:
    """The newest first."""
    name = re.compile(re.escape(path.stem) + DATE_PATTERN + re.escape(path.suffix))
    found = {
        file: manifest
        for file in path.parent.iterdir()
        if name.fullmatch(file.name) and (manifest := manifest_of(file))
    }
    return dict(sorted(found.items(), key=lambda pair: pair[1].made_at, reverse=True))


def _add_copy(source: Path, path: Path, manifest: Manifest) -> Path:
    """Under a dated name that no file has."""
    stem = f"{path.stem}-{timezone.localtime(manifest.made_at):{DATE_FORMAT}}"
    for number in itertools.count(1):
        copy = path.with_stem(stem if number == 1 else f"{stem}-{number}")
        try:
            copy.touch(mode=0o600, exist_ok=False)
        except FileExistsError:
            continue
        break
    try:
        _link(source, copy)
    except OSError:
        copy.unlink()
        raise
    return copy


def _link(source: Path, target: Path) -> None:
    """Atomically. A memory stick's file system has no links, so there it is a copy."""
    with _draft(target) as draft:
        try:
            draft.hardlink_to(source.resolve())
        except OSError:
            draft.touch(mode=0o600)  # since changing a mode afterwards fails there
            shutil.copyfile(source, draft)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())  # before any older copy is removed
        draft.replace(target)


@contextmanager
def _draft(beside: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=beside.parent) as folder:
        yield Path(folder) / beside.name
