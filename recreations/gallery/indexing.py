"""Keeps the gallery in step with the puzzles."""

from collections.abc import Iterable
from typing import Any

from django.apps import AppConfig
from django.conf import settings
from django.db import transaction
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils import translation

from puzzles.analyses.findings import examine
from puzzles.jobs import submission
from puzzles.jobs.models import Computation
from puzzles.jobs.queue import computation_ended
from puzzles.models import Puzzle
from puzzles.services.batches import batched
from puzzles.services.saving import puzzle_changed
from recreations.gallery.captions import descriptions
from recreations.gallery.models import Label, Listing
from recreations.gallery.outputs import EXAMPLE_FINDINGS
from recreations.gallery.tags import tag_key, tag_name
from recreations.gallery.words import index_terms
from recreations.operations.database import is_migrated
from recreations.pages.templatetags.ui import subject_name

VERSION = 1
"""Raise it when a puzzle's words change: `migrate` then indexes every listing again."""
BATCH = 10


@receiver(puzzle_changed)
def index(puzzle: Puzzle, **kwargs: Any) -> None:
    if not puzzle.is_public:
        Listing.objects.filter(puzzle=puzzle).delete()
        return
    listing, _ = Listing.objects.get_or_create(puzzle=puzzle)
    _label(listing, Label.Sort.KIND, ["", puzzle.kind])
    _label(listing, Label.Sort.TAG, [tag_key(tag) for tag in puzzle.tags])
    latest = puzzle.latest
    if puzzle.example:
        found = EXAMPLE_FINDINGS[puzzle.kind].entries.get(puzzle.example, [])
    elif listing.examined_id != latest.pk:
        listing.examined = latest
        # Nobody's job: all such work together takes one user's turn.
        listing.examination = submission.in_background(
            None, examine, {"kind": puzzle.kind}, about=latest, is_short=False
        )
        listing.save()
        found = (listing.examination.result or {}).get("findings", [])
    else:
        # Or findings that arrive now would be overwritten with those read here.
        listing.refresh_from_db(from_queryset=Listing.objects.select_for_update())
        found = _findings(listing)
    _describe(listing, found)


@receiver(computation_ended)
@transaction.atomic
def record_findings(computation: Computation, **kwargs: Any) -> None:
    if computation.is_background:
        waiting = Listing.objects.filter(examination__computation=computation)
        for listing in waiting.select_for_update(of=["self"]):
            _describe(listing, (computation.result or {}).get("findings", []))


@receiver(post_migrate)
def update_words(app_config: AppConfig, **kwargs: Any) -> None:
    """In short transactions, so that a running site goes on and an interrupted upgrade resumes."""
    # `flush` sends this signal too, without a plan.
    if app_config.label != "gallery" or "plan" not in kwargs or not is_migrated():
        return
    keys = list(Listing.objects.exclude(version=VERSION).values_list("pk", flat=True))
    for batch in batched(keys, BATCH):
        with transaction.atomic():
            for listing in Listing.objects.filter(pk__in=batch).select_for_update():
                _describe(listing, _findings(listing))


def _findings(listing: Listing) -> list[str]:
    return [label.name for label in listing.labels.filter(sort=Label.Sort.FINDING)]


def _describe(listing: Listing, findings: list[str]) -> None:
    _label(listing, Label.Sort.FINDING, findings)
    _label(
        listing, Label.Sort.WORD, index_terms(_texts(listing.puzzle, findings), listing.puzzle.kind)
    )
    Listing.objects.filter(pk=listing.pk).update(version=VERSION)


def _label(listing: Listing, sort: Label.Sort, names: Iterable[str]) -> None:
    # People's work first and newest first; then the examples, in the order of their loading.
    puzzle = listing.puzzle
    moment = round(puzzle.created_at.timestamp() * 10**6)
    rank = -moment if puzzle.example else moment
    listing.labels.filter(sort=sort).delete()
    Label.objects.bulk_create(
        Label(listing=listing, sort=sort, name=name, rank=rank) for name in set(names)
    )


def _texts(puzzle: Puzzle, findings: list[str]) -> list[str]:
    words = [str(puzzle.owner) if puzzle.owner and puzzle.owner.can_publish else "", *puzzle.tags]
    words += [fact["values"]["rule"] for fact in puzzle.latest.facts if "rule" in fact["values"]]
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words += [puzzle.shown_title, puzzle.shown_description, puzzle.kind_name]
            words += [subject_name(puzzle.kind), *descriptions(puzzle.kind, findings)]
            words += [tag_name(tag_key(tag)) for tag in puzzle.tags]
    return words
