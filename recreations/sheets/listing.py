"""What the library keeps of a sheet: its subject, its picture and its words."""

from collections.abc import Iterable

from django.db.models import Q

from recreations.gallery.words import query_terms
from recreations.sheets.document import Block, Document
from recreations.sheets.models import Asset, Sheet, SheetQuerySet, SheetRevision

MAX_TERMS = 8


def describe(sheet: Sheet, revision: SheetRevision, assets: dict[str, Asset]) -> None:
    document = revision.documents[0]
    sheet.title, sheet.step_count = document.title, len(document.steps)
    sheet.kind = next(iter(kinds_in(document.blocks, assets)), "")
    pictures = (_picture_of(block, assets) for block in document.blocks)
    sheet.cover, sheet.picture_id = next(filter(any, pictures), ("", None))
    sheet.words = words_of(revision.documents)


def words_of(documents: Iterable[Document]) -> str:
    """The stems of what anyone may read, since a search must not find an answer."""
    texts = []
    for each in documents:
        texts += [each.title, *(step.title for step in each.steps)]
        texts += [text for block in each.blocks for text in (block.wording, *block.choices)]
    return f" {' '.join(query_terms(' '.join(texts)))} "


def terms_of(query: str) -> list[str]:
    """A sheet is found if its words contain them all: that is, if one begins with each."""
    return [f" {term}" for term in query_terms(query)[:MAX_TERMS]]


def matching(query: str) -> SheetQuerySet:
    return Sheet.objects.filter(*(Q(words__contains=term) for term in terms_of(query)))


def kinds_in(blocks: list[Block], assets: dict[str, Asset]) -> list[str]:
    kinds = []
    for block in blocks:
        asset = assets.get(block.asset_key)
        if block.kind in ("figure", "exercise"):
            kinds.append(block.name.partition(".")[0])
        elif asset and asset.revision:
            kinds.append(asset.revision.puzzle.kind)
    return list(dict.fromkeys(kinds))


def _picture_of(block: Block, assets: dict[str, Asset]) -> tuple[str, str | None]:
    if block.kind == "exercise":
        return block.name, None
    asset = assets.get(block.asset_key)
    if asset and asset.revision and not asset.is_hidden:
        return "", asset.blob_id or asset.revision.picture_id
    return "", None
