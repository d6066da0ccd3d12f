"""Taking the puzzles, challenges and pictures that a sheet names."""

import re
from collections.abc import Iterable

from puzzles.engines.messages import _, excerpt
from puzzles.exercises import TYPES
from puzzles.models import Puzzle, Revision, new_id
from recreations.accounts.models import User
from recreations.learning.models import Challenge
from recreations.sheets.document import PICTURE, Block, Document
from recreations.sheets.models import Asset, Sheet

ID = re.compile(r"[a-z0-9_-]{1,80}")


def picture_keys(text: str) -> list[str]:
    return [f"picture:{key}" for key in dict.fromkeys(PICTURE.findall(text))]


def needed(sheet: Sheet, document: Document, held: dict[str, Asset]) -> dict[str, Asset]:
    """Those that the document names, the new ones unsaved. Raises InputError."""
    found: dict[str, Asset] = {}
    for block in document.blocks:
        if key := block.asset_key:
            asset = found[key] = found.get(key) or held.get(key) or _take(sheet, block)
            kind = asset.revision.puzzle.kind if asset.revision else ""
            if block.kind == "exercise" and kind != TYPES[block.name].kind:
                raise block.fault("puzzle", _("This exercise needs another kind of puzzle."))
        for key in picture_keys(block.body):
            found[key] = found.get(key) or held.get(key) or _own(sheet, key, block)
    return found


def check_audience(sheet: Sheet, document: Document, assets: dict[str, Asset]) -> None:
    """What was shared with one class does not leave it inside a sheet."""
    for block in document.blocks:
        asset = assets.get(block.asset_key)
        if asset and asset.revision and not _may_go_in(sheet, asset, asset.revision.puzzle):
            words = _(
                "This puzzle is shared only within a class, so the sheet must stay private. "
                "You can still assign it."
            )
            raise block.fault("audience", words)


def _may_go_in(sheet: Sheet, asset: Asset, puzzle: Puzzle) -> bool:
    if puzzle.audience_id:
        return puzzle.audience_id == sheet.audience_id
    # Its class may have been deleted since.
    return not asset.is_from_a_class or puzzle.is_public


def copies(assets: Iterable[Asset], sheet: Sheet) -> dict[str, Asset]:
    kept = ["key", "revision", "blob_id", "name", "level", "version", "instance", "words"]
    kept.append("is_from_a_class")
    return {
        asset.key: Asset(id=new_id(), sheet=sheet, **{name: getattr(asset, name) for name in kept})
        for asset in assets
    }


def _take(sheet: Sheet, block: Block) -> Asset:
    take = _challenge if block.kind == "challenge" else _puzzle
    asset = take(sheet.owner, block) or _own(sheet, block.asset_key, block)
    asset.sheet, asset.key = sheet, block.asset_key
    asset.is_from_a_class |= bool(asset.revision and asset.revision.puzzle.audience_id)
    return asset


def _puzzle(user: User | None, block: Block) -> Asset | None:
    number = int(block.options["revision"]) if "revision" in block.options else None
    seen = Revision.objects.visible_to(user).numbered(number)
    revision = seen.filter(puzzle=block.puzzle).first() if ID.fullmatch(block.puzzle) else None
    return Asset(revision=revision) if revision else None


def _challenge(user: User | None, block: Block) -> Asset | None:
    seen = Challenge.objects.visible_to(user)
    challenge = seen.filter(pk=block.name).first() if ID.fullmatch(block.name) else None
    if challenge is None:
        return None
    if not challenge.is_ready:
        raise block.fault("challenge", _("This challenge is not ready to be solved."))
    made = {name: getattr(challenge.variant, name) for name in ("name", "level", "version")}
    return Asset(
        revision=challenge.revision,
        blob_id=challenge.picture_id,
        instance=challenge.variant.instance,
        words=challenge.task,
        **made,
    )


def _own(sheet: Sheet, key: str, block: Block) -> Asset:
    """From another of the owner's sheets: so a step can be pasted, and a file brought back."""
    others = Asset.objects.filter(sheet__in=Sheet.objects.owned_by(sheet.owner), key=key)
    if asset := others.select_related("revision__puzzle").first():
        return copies([asset], sheet)[key]
    kind, name = key.split(":")[:2]
    words = {
        "picture": _("The sheet has no picture “%(name)s”."),
        "puzzle": _("There is no puzzle “%(name)s” that you can see."),
        "challenge": _("There is no challenge “%(name)s” that you can see."),
    }
    raise block.fault(kind, words[kind], name=excerpt(name))
