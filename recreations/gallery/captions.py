"""What the engines have found, in the reader's words."""

from collections import defaultdict
from collections.abc import Collection

from django.utils.translation import gettext

from puzzles.analyses.findings import NAMED, PERIOD, all_findings
from puzzles.models import Puzzle
from puzzles.templatetags.formatting import render_message
from recreations.gallery.models import Label
from recreations.subjects import get_subject_config

SHOWN = 2


def finding_names(findings: Collection[str]) -> dict[str, str]:
    """The known ones among these, in the subjects' order and then by period."""
    names = {
        name: render_message(label) for name, label in all_findings().items() if name in findings
    }
    periods = sorted(int(name[len(PERIOD) :]) for name in findings if name.startswith(PERIOD))
    return names | {f"{PERIOD}{n}": gettext("Period %(n)s") % {"n": n} for n in periods}


def descriptions(kind: str, findings: Collection[str]) -> list[str]:
    """What the puzzle is called, if it is well known; then its other findings."""
    keys = sorted(name.removeprefix(NAMED) for name in findings if name.startswith(NAMED))
    return [*map(get_subject_config(kind).object_name, keys), *finding_names(findings).values()]


def captioned(puzzles: list[Puzzle]) -> list[tuple[Puzzle, list[str]]]:
    """Each with its chief findings; or with its kind, when there are none."""
    keys = [puzzle.pk for puzzle in puzzles]
    # Not filtered by sort, which would tempt SQLite to walk every finding on the site.
    labels = Label.objects.filter(listing__in=keys).exclude(sort=Label.Sort.WORD)
    found = defaultdict(set)
    for key, sort, name in labels.values_list("listing", "sort", "name"):
        if sort == Label.Sort.FINDING:
            found[key].add(name)
    return [
        (puzzle, _chief(puzzle, descriptions(puzzle.kind, found[puzzle.pk]))) for puzzle in puzzles
    ]


def _chief(puzzle: Puzzle, captions: list[str]) -> list[str]:
    title = puzzle.shown_title.casefold()
    return [each for each in captions if each.casefold() != title][:SHOWN] or [puzzle.kind_name]
