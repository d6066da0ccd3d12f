"""Golly's ZIP files: patterns, with the rule files that they need. Scripts are never run."""

import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath

from puzzles.engines import limits
from puzzles.engines.files import decode, unpack
from puzzles.engines.messages import InputError, Message, _, excerpt, notice

MAGIC = (b"PK\3\4", b"PK\5\6")
MAX_FILES = 20_000
PATTERNS = {".rle", ".mc", ".mcl", ".lif", ".life", ".cells", ".l", ".gz"}
SCRIPTS = {".lua", ".py", ".pl"}
RULES = (".rule", ".table", ".tree")
"""The last two are older, and hold one section of a rule file."""
NOTES = re.compile(r"readme|licen[cs]e|copying", re.I)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class Archive:
    def __init__(self, data: bytes) -> None:
        if data.count(b"PK\1\2") > MAX_FILES:
            words = _("The ZIP archive holds more than %(most)s files.")
            raise InputError("limit", words, most=MAX_FILES)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except DAMAGE:
            raise _damaged() from None
        paths = {PurePosixPath(file.filename): file for file in self._zip.infolist()}
        self._files = {
            path: file
            for path, file in paths.items()
            if path.name and not (file.is_dir() or path.name[0] == "." or "__MACOSX" in path.parts)
        }

    def pattern(self, notices: list[Message]) -> bytes:
        """The first of those nearest to the top. Golly takes a file with no extension for one."""
        found = [path for path in self._files if path.suffix.lower() in PATTERNS] or [
            path
            for path in self._files
            if path.suffix.lower() in ("", ".txt") and not NOTES.search(path.name)
        ]
        has_scripts = any(path.suffix.lower() in SCRIPTS for path in self._files)
        if not found:
            scripts = _("This ZIP archive holds scripts, but no pattern. Scripts are not run here.")
            words = scripts if has_scripts else _("This ZIP archive holds no pattern.")
            raise InputError("format", words)
        chosen = min(found, key=lambda path: len(path.parts))
        if len(found) > 1:
            words = _(
                "Patterns in the archive: %(count)s. “%(name)s” was opened. "
                "For the others, unpack it and open the folder."
            )
            name = excerpt(chosen.name)
            notices.append(notice("several", words, line=None, count=len(found), name=name))
        if has_scripts:
            notices.append(notice("scripts", _("The archive's scripts were not run."), line=None))
        return unpack(self._read(chosen))

    def rule_file(self, name: str) -> str | None:
        by_name = {path.name.lower(): path for path in self._files}
        for suffix in RULES:
            if path := by_name.get(name.lower() + suffix):
                head = "" if suffix == ".rule" else f"@RULE {name}\n@{suffix[1:].upper()}\n"
                return head + decode(self._read(path))
        return None

    def _read(self, path: PurePosixPath) -> bytes:
        file = self._files[path]
        limits.UNPACKED_BYTES.check(file.file_size)
        # With any other method, zipfile unpacks all that it is given before it counts.
        is_usual = file.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if file.flag_bits & 1 or not is_usual:
            words = _(
                "This ZIP archive has a password, or an unusual compression. Unpack it first."
            )
            raise InputError("format", words)
        try:
            with self._zip.open(file) as content:
                data = content.read(file.file_size + 1)
        except DAMAGE:
            raise _damaged() from None
        return data


def _damaged() -> InputError:
    return InputError("format", _("The ZIP archive is damaged or cut short."))
