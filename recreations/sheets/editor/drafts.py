"""Saving what is being typed. The sheet gets the steps that are whole, and its draft everything."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Self

from django.db import transaction

from puzzles.engines.messages import InputError, _
from puzzles.models import Visibility
from recreations.sheets import assets, limits, saving
from recreations.sheets.blocks import check
from recreations.sheets.document import Document, Step, check_title, read
from recreations.sheets.editor.outline import steps_of, written
from recreations.sheets.models import Asset, Draft, Sheet

# A draft may pass the sheet's limit, so that text which is too long can be cut down later.
ROOM = 2


class Overtaken(Exception):
    """Something else was saved since the version that the change began from."""


@dataclass
class Review:
    source: str
    document: Document | None = None
    """None where even the steps cannot be told apart."""
    fault: InputError | None = None
    """What keeps the whole of it from the sheet."""
    faults: dict[int, InputError] = field(default_factory=dict)
    """By step."""

    @classmethod
    def of(cls, sheet: Sheet, source: str) -> Self:
        try:
            document = read(source)
            _check_room(document)
        except InputError as error:
            return cls(source, fault=error)
        review, held = cls(source, document), sheet.latest.assets
        kept: list[Step] = []
        for step in steps_of(document):
            try:
                _check(sheet, step, kept, held)
            except InputError as error:
                review.faults[step.number] = error
            else:
                kept.append(step)
        try:
            limits.LETTERS.check(len(review.whole_source))
            check_title(document.title, 1)
        except InputError as error:
            review.fault = error
        return review

    @property
    def steps(self) -> list[Step]:
        return steps_of(self.document) if self.document else []

    @property
    def whole_source(self) -> str:
        """Without the steps that have faults."""
        if not (self.faults and self.document):
            return self.source
        kept = [step for step in self.steps if step.number not in self.faults]
        return written(self.document.title, [Step(0, ""), *kept] if 0 in self.faults else kept)

    def number_in_sheet(self, number: int) -> int | None:
        if self.fault or number in self.faults:
            return None
        return number - sum(0 < each < number for each in self.faults)


def current(sheet: Sheet) -> tuple[str, int]:
    """What the editor opens, and its version. That is old if the API has overtaken a draft."""
    draft = Draft.objects.filter(sheet=sheet).exclude(source="").first()
    return (draft.source, draft.version) if draft else (sheet.latest.source, sheet.version)


def newest(sheet: Sheet) -> str:
    source, version = current(sheet)
    return source if version == sheet.version else sheet.latest.source


@transaction.atomic
def save(
    sheet: Sheet, source: str, version: int, key: str = "", unconfirmed: Collection[str] = ()
) -> Review:
    """Raises Overtaken, but not by one of the sender's own saves, whose replies were lost."""
    if len(source) > ROOM * limits.LETTERS.value:
        raise limits.LETTERS.error()
    sheet.refresh_from_db(from_queryset=Sheet.objects.select_for_update())
    is_new = source != newest(sheet)
    own = Draft.objects.filter(sheet=sheet, version=sheet.version, key__in=unconfirmed)
    if is_new and version != sheet.version and not own.exists():
        raise Overtaken
    review, before = Review.of(sheet, source), sheet.version
    if not review.fault:
        try:
            saving.save(sheet, review.whole_source)
        except InputError as error:
            review.fault = error
            sheet.refresh_from_db()
    if is_new and sheet.version == before:
        sheet.version += 1
        sheet.save(update_fields=["version"])
    unfinished = source if review.fault or review.faults else ""
    fields = {"source": unfinished, "version": sheet.version} | ({"key": key} if is_new else {})
    Draft.objects.update_or_create(sheet=sheet, defaults=fields)
    return review


def _check(sheet: Sheet, step: Step, kept: list[Step], held: dict[str, Asset]) -> None:
    check_title(step.title, step.line)
    blocks = [block for each in (*kept, step) for block in each.blocks]
    limits.STEPS.check(sum(each.number > 0 for each in (*kept, step)), line=step.line)
    limits.BLOCKS.check(len(blocks), line=step.line)
    limits.FIGURES.check(sum(block.kind == "figure" for block in blocks), line=step.line)
    for block in step.blocks:
        check(block)
    if step.number and not (step.title or any(each.names or each.body for each in step.blocks)):
        raise InputError("empty", _("This step is empty."), line=step.line)
    alone = Document("", [], [step])
    used = assets.needed(sheet, alone, held)
    if sheet.visibility != Visibility.PRIVATE:
        assets.check_audience(sheet, alone, used)


def _check_room(document: Document) -> None:
    """Far beyond the limits, steps are not checked one by one: each may need a query."""
    for parts, limit in ((document.steps, limits.STEPS), (document.blocks, limits.BLOCKS)):
        if len(parts) > ROOM * limit.value:
            raise limit.error(line=parts[limit.value].line)
