"""A sheet with a step for each of many puzzles, such as the games of one file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from django.http import HttpRequest
from django.utils.module_loading import import_string

from puzzles.services import saving as puzzles
from puzzles.services.reading import Upload
from recreations.accounts.models import User
from recreations.sheets import limits, saving
from recreations.sheets.document import Block, Document, Step, write
from recreations.sheets.models import Sheet
from recreations.subjects import subjects


@dataclass(frozen=True)
class Page:
    title: str
    puzzle: Upload
    exercise: str = ""
    """The type to set on it. Without one, it is shown live."""
    words: str = ""
    notes: str = ""


def create(owner: User, title: str, pages: Sequence[Page], **inherited: object) -> Sheet:
    """The puzzles are drafts, which only the sheet keeps. `inherited` are fields of each."""
    steps = []
    for number, page in enumerate(pages, 1):
        heading = page.title[: limits.MAX_TITLE_LETTERS]
        revision = puzzles.draft(owner, page.puzzle, title=heading, **inherited)
        options = {"revision": str(revision.number)}
        if page.exercise:
            options = {"puzzle": revision.puzzle_id, **options, "same": "yes"}
            blocks = [Block("exercise", [page.exercise], options, page.words)]
        else:
            blocks = [Block("puzzle", [revision.puzzle_id], options, page.words)]
        if page.notes:
            blocks.append(Block("teacher", body=page.notes))
        steps.append(Step(number, heading, blocks=blocks))
    return saving.create(owner, write(Document(title[: limits.MAX_TITLE_LETTERS], [], steps)))


def reader_of(file_name: str) -> Callable[[HttpRequest, User, bytes, str], Sheet] | None:
    """What makes a sheet of such a file, given its bytes and a title. It raises InputError."""
    for subject in subjects():
        if file_name.lower().endswith(subject.booklet_endings):
            return cast("Callable[..., Sheet]", import_string(f"{subject.name}.booklet.from_file"))
    return None
