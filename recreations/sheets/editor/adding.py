"""From a puzzle's or a challenge's page to the editor, which adds it as a step."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from puzzles.services import quotas
from puzzles.services.paging import page_of
from puzzles.services.people import get_or_create_actor, visitor
from recreations.sheets import saving
from recreations.sheets.editor.catalogue import LINK
from recreations.sheets.models import Sheet

ON_A_PAGE = 30


@never_cache
def choose_sheet(request: HttpRequest) -> HttpResponse:
    link = request.GET.get("link", "")
    if not LINK.match(link):
        raise Http404
    if request.method == "POST":
        user = get_or_create_actor(request)
        quotas.WRITES.take(user.pk)
        sheet = saving.create(user, "")
        return redirect(reverse("sheets:edit", args=[sheet.pk], query={"add": link}))
    page = page_of(Sheet.objects.owned_by(visitor(request)), request, ON_A_PAGE)
    return render(request, "sheets/editor/add.html", {"page": page, "link": link})
