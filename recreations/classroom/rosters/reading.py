"""Reading a roster: pasted names, spreadsheets, and the exports of other tools."""

import re
from dataclasses import dataclass, field, replace

from puzzles.engines.messages import InputError, Message, _, excerpt, notice
from recreations.classroom.ids import MAX_ID_LENGTH, keys_of, without
from recreations.classroom.rosters import words
from recreations.classroom.rosters.columns import Choice, Layout, layout_of
from recreations.classroom.rosters.rows import rows_to_skip, written_name
from recreations.classroom.rosters.tables import CLASS_PUPILS, Row, Source

MAX_NAME_LENGTH = 100
NO_ID = re.compile(r"[-–—?]+|n/?a|none|нет", re.IGNORECASE)
ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    name: str
    family: str = ""
    """The family name, where the file tells it apart."""
    ids: dict[str, str] = field(default_factory=dict)
    section: str = ""


@dataclass(frozen=True)
class Line:
    row: Row
    entry: Entry | None
    """None if the row has no name to give a pupil."""
    skipped: str = ""
    """Why the row is not taken for a pupil, unless the teacher ticks it."""


@dataclass(frozen=True)
class Roster:
    layout: Layout
    lines: list[Line]
    notices: list[Message]

    @property
    def entries(self) -> list[Entry]:
        return [line.entry for line in self.lines if line.entry and not line.skipped]


def no_names() -> InputError:
    return InputError("no-names", _("No names were found. Write one pupil on each line."))


def roster_of(source: Source, choice: Choice) -> Roster:
    layout = layout_of(source.tables, choice)
    roster, skipped = Roster(layout, [], []), rows_to_skip(layout)
    for cell in layout.spare_names:
        unused = _("The column that begins with “%(text)s” was not used.")
        roster.notices.append(notice("column", unused, text=excerpt(cell)))
    if len(source.sheets) > 1:
        roster.notices.append(notice("sheets", _("Only one of the workbook's sheets was read.")))
    lines_of_ids: dict[tuple[str, str], int] = {}
    for row in layout.rows:
        entry = _entry(row, layout)
        if row.line in skipped:
            is_usable = any(map(str.isalpha, entry.name)) and not _fault(entry, row)
            roster.lines.append(Line(row, entry if is_usable else None, skipped[row.line]))
            continue
        if fault := _fault(entry, row):
            raise fault
        shared = keys_of(entry.ids) & lines_of_ids.keys()
        for key in sorted(shared):
            roster.notices.append(_shared_id(entry.ids[key[0]], row.line, lines_of_ids[key]))
        entry = replace(entry, ids=without(entry.ids, shared))
        lines_of_ids |= dict.fromkeys(keys_of(entry.ids), row.line)
        roster.lines.append(Line(row, entry))
    CLASS_PUPILS.check(len(roster.entries))
    return roster


def _entry(row: Row, layout: Layout) -> Entry:
    name, at = written_name(row, layout), layout.meanings.get("family")
    family = row.cell(at) if at in layout.name else ""
    if len(layout.name) == 1 and name.count(",") == 1:
        before, after = (part.strip() for part in name.split(","))
        if not words.SUFFIX.fullmatch(after):
            name, family = f"{after} {before}".strip(), before
    ids = {kind: row.cell(column) for kind, column in layout.ids.items()}
    ids = {kind: value for kind, value in ids.items() if value and not NO_ID.fullmatch(value)}
    return Entry(name, family, ids, row.cell(layout.meanings.get("section")))


def _fault(entry: Entry, row: Row) -> InputError | None:
    if len(entry.name) > MAX_NAME_LENGTH or any(len(v) > MAX_ID_LENGTH for v in entry.ids.values()):
        return InputError(
            "too-long",
            _("A name or an id has more than %(most)s letters. Write one pupil on each line."),
            line=row.line,
            most=MAX_NAME_LENGTH,
        )
    if rounded := next(filter(ROUNDED_ID.fullmatch, entry.ids.values()), None):
        return InputError(
            "rounded-id",
            _("The spreadsheet has rounded the id to %(id)s. Format that column as text."),
            line=row.line,
            id=rounded,
        )
    return None


def _shared_id(shared: str, line: int, other: int) -> Message:
    """Brothers and sisters may give one address. Any other id that repeats is a fault."""
    if "@" in shared:
        passed_over = _("“%(id)s” is also on line %(other)s, so this pupil gets no id.")
        return notice("same-address", passed_over, line=line, id=excerpt(shared), other=other)
    raise InputError(
        "same-id",
        _("The id “%(id)s” is also on line %(other)s. Each pupil needs their own."),
        line=line,
        id=excerpt(shared),
        other=other,
    )
