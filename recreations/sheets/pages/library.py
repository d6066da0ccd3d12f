"""Lists of sheets, and adding one from a file."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from puzzles.engines.messages import InputError, Json, _
from puzzles.forms import read_file, title_of
from puzzles.services import pictures, quotas
from puzzles.services.paging import page_of
from puzzles.services.people import get_or_create_actor, visitor
from recreations.sheets import files, listing, saving, stock
from recreations.sheets.document import Document, parse, write
from recreations.sheets.editor import booklets
from recreations.sheets.models import Sheet

PAGE = 24
PARTS = ("mine", "site", "public")


def lessons(request: HttpRequest) -> HttpResponse:
    return render(request, "sheets/lessons.html", {"subjects": stock.lessons_by_subject()})


def library(request: HttpRequest) -> HttpResponse:
    return render(request, "sheets/library.html", _lists(request))


def _lists(request: HttpRequest) -> Json:
    """`?of=` names one part, which then has pages. Otherwise each shows its first few."""
    words, part = request.GET.get("q", "")[:200].strip(), request.GET.get("of", "")
    part = part if part in PARTS else ""
    found = listing.matching(words).select_related("owner").defer("words")
    context: Json = {"words": words, "part": part}
    lists = {"mine": found.owned_by(visitor(request)), "public": found.public().filter(slug="")}
    for name, sheets in lists.items():
        if part in ("", name):
            context[name] = page_of(sheets, request, PAGE if part else PAGE // 4)
    if part in ("", "site"):
        units, terms = stock.units() if part or words else stock.lessons(), listing.terms_of(words)
        context["units"] = [each for each in units.values() if all(t in each.words for t in terms)]
    return context


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    return redirect("sheets:edit", saving.create(get_or_create_actor(request), "").pk)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    quotas.throttle(request, visitor(request))
    try:
        if (file := request.FILES.get("file")) is None:
            raise InputError("file", _("Choose a file."))
        if reader := booklets.reader_of(file.name or ""):
            data, user = read_file(file), get_or_create_actor(request)
            quotas.allowance(user).upload.check(len(data))
            return redirect("sheets:edit", reader(request, user, data, title_of(file)).pk)
        source, held = files.read(visitor(request), read_file(file))
        has_title = parse(source).title
        sheet = saving.create(get_or_create_actor(request), source, held=held)
    except InputError as error:
        return render(request, "sheets/upload.html", {"refusal": error.message}, status=400)
    if not has_title and not source.startswith("---"):
        # Afterwards, so that a fault is named by the file's own line.
        name = title_of(file).removesuffix(".md").removesuffix(".markdown")
        saving.save(sheet, f"{write(Document(name, [], []))}\n{source}")
    return redirect(sheet)


def cover(request: HttpRequest, pk: str) -> HttpResponse:
    sheet = get_object_or_404(Sheet.objects.visible_to(visitor(request)), pk=pk)
    if sheet.picture is None:
        raise Http404
    return pictures.thumbnail(sheet.picture, sheet.kind)
