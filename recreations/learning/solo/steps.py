"""A sheet's steps outside an assignment: their variants, and which of them a user has finished."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from puzzles.exercises import TYPES, Verdict
from recreations.accounts.models import User
from recreations.learning import questions
from recreations.learning.models import Attempt, StepRead, Variant
from recreations.learning.variants import making
from recreations.sheets.document import Step
from recreations.sheets.models import SheetRevision

FINISHING = [Verdict.RIGHT, Verdict.RECEIVED]


@dataclass(frozen=True)
class SoloStep:
    step: Step
    key: str
    """Outlasts edits of other steps, and is the seed of its variant."""
    fields: dict[str, Any] | None
    """Of its variant. None where there is nothing to answer."""


def steps_of(revision: SheetRevision) -> list[SoloStep]:
    seen: Counter[str] = Counter()
    found = []
    for step, *twins in zip(
        *(each.steps for each in [revision.document, *revision.documents]), strict=True
    ):
        fields = _variant_fields(revision, twins)
        original = twins[0].question
        is_worded = original is not None and f"sheet.{original.kind}" in questions.QUESTIONS
        words = original.wording if original and is_worded else ""
        content = json.dumps(fields or twins[0].title, sort_keys=True) + words
        seen[content] += 1
        named = f"{revision.sheet_id} {seen[content]} {content}"
        found.append(SoloStep(step, hashlib.sha256(named.encode()).hexdigest()[:32], fields))
    return found


def _variant_fields(revision: SheetRevision, twins: list[Step]) -> dict[str, Any] | None:
    blocks = [step.question for step in twins if step.question]
    if not blocks:
        return None
    block, asset = blocks[0], revision.asset(blocks[0])
    if asset and asset.is_hidden:
        return None
    if block.kind == "exercise":
        puzzle = asset.revision_id if asset else None
        return {"name": block.name, "level": block.level or 1, "puzzle_id": puzzle}
    if asset:
        made = {name: getattr(asset, name) for name in ("name", "level", "version", "instance")}
    else:
        instance = questions.instance_of(*blocks)
        made = {"name": f"sheet.{block.kind}", "level": 1, "version": 1, "instance": instance}
    return made | {"is_ready": True}


def variants_of(revision: SheetRevision, steps: list[SoloStep]) -> dict[str, Variant]:
    """By the steps' keys. Everyone gets the same, and those that are missing are ordered now."""
    wanted = {each.key: each.fields for each in steps if each.fields}
    held = Variant.objects.filter(sheet=revision.sheet_id, seed__in=wanted)
    found = {variant.seed: variant for variant in held}
    if len(found) == len(wanted) and all(each.is_ready for each in found.values()):
        return found
    fresh = [
        Variant(sheet_id=revision.sheet_id, seed=key, **_with_version(fields))
        for key, fields in wanted.items()
        if key not in found
    ]
    if fresh:
        _forget_outdated(revision)
    with transaction.atomic():
        Variant.objects.bulk_create(fresh, ignore_conflicts=True)
        making.collect(held)
    found = {variant.seed: variant for variant in held.all()}
    # A failure that is not the puzzle's own is shown once, and then tried again.
    held.failed().exclude(failure__code="unfit").update(failure=None)
    return found


def _with_version(fields: dict[str, Any]) -> dict[str, Any]:
    return fields if "version" in fields else fields | {"version": TYPES[fields["name"]].version}


def _forget_outdated(revision: SheetRevision) -> None:
    """Those of questions that have been changed, unless somebody answered them."""
    present = [each.key for each in steps_of(revision)]
    Variant.objects.filter(sheet=revision.sheet_id, plays=None).exclude(seed__in=present).delete()


def finishing_attempts(user: User) -> QuerySet[Attempt]:
    return Attempt.objects.filter(play__user=user, verdict__in=FINISHING)


def finished_keys(user: User | None, sheet_id: str) -> set[str]:
    if user is None:
        return set()
    answered = finishing_attempts(user).filter(variant__sheet=sheet_id)
    read = StepRead.objects.filter(user=user, sheet=sheet_id).values_list("key", flat=True)
    return {*answered.values_list("variant__seed", flat=True), *read}
