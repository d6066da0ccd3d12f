"""What the library keeps of a sheet: its subject, its picture and its words."""

from recreations.gallery.words import query_terms
from recreations.sheets.document import Block
from recreations.sheets.models import Asset, Sheet, SheetQuerySet, SheetRevision

MAX_TERMS = 8


def describe(sheet: Sheet, revision: SheetRevision, assets: dict[str, Asset]) -> None:
    """From what anyone may read of it, since a search must not find an answer."""
    document = revision.documents[0]
    sheet.title, sheet.step_count = document.title, len(document.steps)
    sheet.kind = next(iter(kinds_in(document.blocks, assets)), "")
    pictures = (_picture_of(block, assets) for block in document.blocks)
    sheet.cover, sheet.picture_id = next(filter(any, pictures), ("", None))
    texts = []
    for each in revision.documents:
        texts += [each.title, *(step.title for step in each.steps)]
        texts += [text for block in each.blocks for text in (block.wording, *block.choices)]
    sheet.words = f" {' '.join(query_terms(' '.join(texts)))} "


def matching(words: str) -> SheetQuerySet:
    """Those with a word that begins with each of these."""
    sheets = Sheet.objects.all()
    for term in query_terms(words)[:MAX_TERMS]:
        sheets = sheets.filter(words__contains=f" {term}")
    return sheets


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
