"""What a step can be made of, as the editor lists it: each thing's words, picture and block."""

import contextlib
import re
from collections.abc import Callable, Iterable, Iterator

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext

from puzzles.engines.messages import InputError, Json
from puzzles.exercises import TYPES, ExerciseType
from puzzles.models import Revision
from recreations.accounts.models import User
from recreations.articles.library import chapters_by_name
from recreations.learning.models import Challenge
from recreations.sheets import assets, figures
from recreations.sheets.document import Block, Document
from recreations.sheets.models import Asset, Sheet
from recreations.subjects import get_subject_config

# Of each group. Older things are added by their link.
MAX_LISTED = 200
LINK = re.compile(r"/[pc]/(?P<id>[a-z0-9_-]{1,80})(?:/(?P<number>[0-9]{1,9}))?")
TERM = re.compile(r"\[([^\]]*)\]\{term=[^}]*\}")


def exercise(each: ExerciseType) -> Json:
    return {
        "title": gettext(each.title),
        "detail": gettext(each.summary),
        "kind": each.kind,
        "group": str(get_subject_config(each.kind).verbose_name),
        "picture": reverse("sheets:editor-cover", args=[each.name]),
        "badge": gettext("suits homework") if each.resists_lab else gettext("a lab can solve it"),
        "block": {"kind": "exercise", "names": [each.name]},
    }


def _exercises(user: User, link: str) -> Iterable[Json]:
    return map(exercise, TYPES.values())


def _figure(number: int, use: figures.Use) -> Json:
    caption = Block("figure", body=TERM.sub(r"\1", use.caption))
    words = {"wording": " ".join(caption.wording.split()), "why": " ".join(caption.why.split())}
    return {
        "title": _plain(use.section or use.chapter),
        "detail": _plain(words["wording"]),
        "kind": use.kind,
        "group": use.chapter,
        "picture": reverse("sheets:editor-figure", args=[number]),
        "block": {"kind": "figure", "names": [use.name], "options": use.options, **words},
    }


def _figures(user: User, link: str) -> Iterable[Json]:
    return (_figure(number, use) for number, use in enumerate(figures.uses()))


def _plain(markdown: str) -> str:
    return re.sub(r"[*$`\\]", "", markdown)


def _chapter(name: str) -> Json:
    chapter = chapters_by_name()[name]
    return {
        "title": chapter.title,
        "detail": chapter.summary,
        "kind": chapter.kind,
        "group": str(get_subject_config(chapter.kind).article_title),
        "block": {"kind": "reading", "names": [name]},
    }


def _chapters(user: User, link: str) -> Iterable[Json]:
    return map(_chapter, chapters_by_name())


def _puzzle(revision: Revision, group: str = "") -> Json:
    options = {"revision": str(revision.number)}
    return {
        "title": revision.shown_title,
        "detail": revision.shown_description[:200],
        "kind": revision.puzzle.kind,
        "group": group,
        "picture": reverse("puzzles:picture", args=[revision.puzzle_id, revision.number]),
        "block": {"kind": "puzzle", "names": [revision.puzzle_id], "options": options},
    }


def _puzzles(user: User, link: str) -> Iterator[Json]:
    seen = Revision.objects.visible_to(user)
    if found := LINK.search(link):
        number = int(found["number"]) if found["number"] else None
        groups = {gettext("From the link"): seen.numbered(number).filter(puzzle=found["id"])}
    else:
        saved = seen.latest_of_each().filter(puzzle__is_draft=False).order_by("-puzzle__updated_at")
        of_class = saved.filter(puzzle__audience__in=user.groups.all())
        groups = {
            gettext("My puzzles"): saved.filter(puzzle__owner=user),
            gettext("From my classes"): of_class.exclude(puzzle__owner=user),
            gettext("Examples"): saved.filter(puzzle__owner=None).order_by("puzzle__created_at"),
        }
    for group, revisions in groups.items():
        yield from (_puzzle(revision, group) for revision in revisions[:MAX_LISTED])


def _challenges(user: User, link: str) -> Iterator[Json]:
    seen = Challenge.objects.visible_to(user).ready()
    groups: dict[str, QuerySet[Challenge]]
    if found := LINK.search(link):
        groups = {gettext("From the link"): seen.filter(pk=found["id"])}
    else:
        of_class = seen.filter(revision__puzzle__audience__in=user.groups.all())
        groups = {
            gettext("My challenges"): seen.filter(author=user),
            gettext("From my classes"): of_class.exclude(author=user),
            gettext("The site's challenges"): seen.filter(author=None).classics_first(),
        }
    for group, challenges in groups.items():
        for challenge in challenges[:MAX_LISTED]:
            yield exercise(challenge.type) | {
                "title": challenge.shown_title,
                "detail": challenge.shown_headline,
                "group": group,
                "picture": reverse("challenges:picture", args=[challenge.pk]),
                "block": {"kind": "challenge", "names": [challenge.pk]},
            }


OFFERS: dict[str, Callable[[User, str], Iterable[Json]]] = {
    "exercise": _exercises,
    "figure": _figures,
    "reading": _chapters,
    "puzzle": _puzzles,
    "challenge": _challenges,
}


def labels(sheet: Sheet, blocks: Iterable[Block]) -> dict[str, Json]:
    """For what these blocks name, under the keys that static/sheets/editor/outline.js makes."""
    held, found = sheet.latest.assets, {}
    for block in blocks:
        if block.kind == "exercise" and block.name in TYPES:
            found[f"exercise:{block.name}"] = exercise(TYPES[block.name])
        elif block.kind == "figure":
            found |= _figure_label(block)
        elif block.kind == "reading":
            known = chapters_by_name().keys() & block.names
            found |= {f"reading:{name}": _chapter(name) for name in known}
        if (key := block.asset_key) and re.fullmatch(r"[^:]+:[^:]+(:[0-9]{0,9})?", key):
            with contextlib.suppress(InputError):  # its step says what is wrong
                found[key] = _asset_label(
                    assets.needed(sheet, Document("", [block], []), held)[key]
                )
    shown = ("title", "kind", "picture", "badge")
    return {key: {name: label.get(name) for name in shown} for key, label in found.items()}


def _figure_label(block: Block) -> dict[str, Json]:
    """That of the articles' figure which is most like it."""
    alike = [(number, use) for number, use in enumerate(figures.uses()) if use.name == block.name]
    if not alike:
        return {}
    nearest = min(alike, key=lambda each: len(each[1].options.items() ^ block.options.items()))
    options = "".join(sorted(f" {name}={value}" for name, value in block.options.items()))
    return {f"figure:{block.name}{options}": _figure(*nearest)}


def _asset_label(asset: Asset) -> Json:
    assert asset.revision
    label = _puzzle(asset.revision)
    if asset.name in TYPES:
        label["badge"] = exercise(TYPES[asset.name])["badge"]
    if not asset._state.adding:  # its puzzle may be deleted, or another's
        label["picture"] = reverse("sheets:editor-asset", args=[asset.sheet_id, asset.pk])
    return label
