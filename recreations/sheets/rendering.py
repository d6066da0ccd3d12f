"""A sheet's blocks as HTML."""

from collections.abc import Iterable

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString

from recreations.articles import markdown
from recreations.articles.library import chapters_named
from recreations.sheets import figures
from recreations.sheets.assets import picture_keys
from recreations.sheets.document import Block
from recreations.sheets.models import SheetRevision


def text(source: str, revision: SheetRevision | None = None) -> SafeString:
    """Anyone's Markdown, with formulas. Its pictures must be the revision's."""
    return markdown.render_text(source, _pictures(source, revision))


def inline(source: str, revision: SheetRevision | None = None) -> SafeString:
    return markdown.render_inline(source, _pictures(source, revision))


def blocks(revision: SheetRevision, shown: Iterable[Block]) -> SafeString:
    """What a pupil may see of them: of a question, only its wording."""
    return SafeString("".join(_block(revision, block) for block in shown))


def notes(revision: SheetRevision, shown: Iterable[Block]) -> SafeString:
    """What only a teacher may see of them: notes, accepted answers and model explanations."""
    parts = [
        {
            "accepted": block.accepted,
            "text": text(block.body if block.kind == "teacher" else block.why, revision),
        }
        for block in shown
        if block.kind == "teacher" or block.accepted or (block.is_question and block.why)
    ]
    return render_to_string("sheets/notes.html", {"parts": parts}) if parts else SafeString()


def _pictures(source: str, revision: SheetRevision | None) -> dict[str, str]:
    if revision is None:
        return {}
    return {
        key: reverse("sheets:picture", args=[revision.sheet_id, revision.assets[key].pk])
        for key in picture_keys(source)
        if key in revision.assets
    }


def _block(revision: SheetRevision, block: Block) -> str:
    context: dict[str, object]
    match block.kind:
        case "figure":
            context = {
                "name": block.name,
                "subject": block.name.partition(".")[0],
                "drawing": figures.draw(block.name, block.options) or "",
                "caption": inline(block.wording, revision),
                "answer": inline(block.why, revision),
            }
            return render_to_string("sheets/figure.html", context)
        case "predict":
            context = {
                "question": inline(block.wording, revision),
                "choices": [inline(choice, revision) for choice in block.choices],
                "answer": int(block.options["answer"]),
                "reveal": text(block.why, revision),
            }
            return render_to_string("articles/predict.html", context)
        case "puzzle":
            context = {"asset": revision.asset(block), "caption": inline(block.body, revision)}
            return render_to_string("sheets/puzzle.html", context)
        case "reading":
            context = {"reading": chapters_named(block.names), "text": text(block.body, revision)}
            return render_to_string("sheets/reading.html", context)
        case "challenge" if not block.body and (asset := revision.asset(block)):
            return render_to_string("sheets/challenge_words.html", {"asset": asset})
        case _:
            return text(block.wording, revision)
