from decimal import Decimal
from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from recreations.classroom.contests.scoring import cell_of
from recreations.classroom.gradebook.totals import Cell
from recreations.classroom.work.standing import Progress, Standing, Status, Total

register = template.Library()

SQUARE = '<td><a class="cell" id="cell-{0}" data-status="{1}" href="{2}{0}/">{3}</a></td>'


@register.filter
def points(earned: Decimal | None) -> str:
    """0.5 rather than 0.50, and a dash where nothing was handed in."""
    return "—" if earned is None else number_format(earned.normalize())


register.filter(cell_of)


@register.simple_tag
def squares(progress: Progress) -> SafeString:
    """A pupil's row of links to their boards. A template would take ten times as long."""
    boards, language = _boards(), get_language()
    cells = (
        SQUARE.format(escape(each.task.pk), each.status.value, boards, _face(each, language))
        for each in progress.standings
    )
    return SafeString("".join(cells))


@register.simple_tag
def score(progress: Progress) -> SafeString:
    return SafeString(_score(progress.total, get_language()))


@register.simple_tag
def scores(cells: list[Cell | None]) -> SafeString:
    """A pupil's row of the gradebook, which may have twenty thousand cells."""
    language = get_language()
    return SafeString("".join([_cell(each and each.total, language) for each in cells]))


@lru_cache(maxsize=4096)
def _cell(total: Total | None, language: str) -> str:
    return f"<td>{_score(total, language) if total else ''}</td>"


@lru_cache(maxsize=4096)
def _score(total: Total, language: str) -> str:
    return render_to_string("classroom/score.html", {"progress": total}).strip()


@register.simple_tag
def square(standing: Standing) -> SafeString:
    """The inside of one square."""
    return _face(standing, get_language())


@cache
def _boards() -> str:
    return reverse("classroom:board", args=["0"]).removesuffix("0/")


def _face(standing: Standing, language: str) -> SafeString:
    is_undecided = bool(standing.undecided) and not standing.arrangement.is_excused
    return _render(standing.status, len(standing.tries), standing.own_mark, is_undecided, language)


@lru_cache(maxsize=1024)
def _render(
    status: Status, tries: int, own_mark: Decimal | None, is_undecided: bool, language: str
) -> SafeString:
    context = {"status": status, "tries": tries, "own_mark": own_mark, "is_undecided": is_undecided}
    return render_to_string("classroom/marking/square.html", context)
