"""A sheet as one Markdown file, with its pictures inside it as `data:` addresses."""

import base64
import binascii
import hashlib
import re
from dataclasses import replace

from puzzles.engines.files import decode
from puzzles.engines.messages import InputError, _
from puzzles.services import quotas
from recreations.accounts.models import User
from recreations.sheets import limits, pictures
from recreations.sheets.document import PICTURE
from recreations.sheets.models import Asset, SheetRevision

EMBEDDED = re.compile(r"\]\(data:image/[\w.+-]{1,20};base64,([A-Za-z0-9+/=]*)")


def written(revision: SheetRevision, source: str) -> str:
    """`source` is the revision's, whole or without its secrets."""
    done: set[str] = set()

    def embedded(found: re.Match[str]) -> str:
        asset = revision.assets.get(f"picture:{found[1]}")
        # A picture that is shown again keeps its key, which reading gives it once more.
        if asset is None or asset.blob is None or found[1] in done:
            return found[0]
        done.add(found[1])
        return f"](data:{asset.name};base64,{base64.b64encode(asset.blob.read()).decode()}"

    return PICTURE.sub(embedded, source)


def read(owner: User | None, data: bytes) -> tuple[str, list[Asset]]:
    """Its source, with the same lines, and its pictures. Raises InputError."""
    quotas.allowance(owner).upload.check(len(data))
    text = decode(data)
    held: dict[str, Asset] = {}

    def taken(found: re.Match[str]) -> str:
        try:
            if found[1] not in held:
                limits.PICTURES.check(len(held) + 1)
                held[found[1]] = _picture(owner, found[1])
        except InputError as error:
            line = text.count("\n", 0, found.start()) + 1
            raise InputError.of(replace(error.message, line=line)) from None
        return f"]({held[found[1]].key}"

    return EMBEDDED.sub(taken, text), list(held.values())


def _picture(owner: User | None, encoded: str) -> Asset:
    try:
        data = base64.b64decode(encoded)
    except binascii.Error:
        raise InputError("picture", _("The picture is damaged or cut short.")) from None
    # One that came from here is clean already, and would lose by being encoded again.
    known = Asset.objects.filter(blob=hashlib.sha256(data).hexdigest(), key__startswith="picture:")
    return known.first() or pictures.staged(owner, data)
