"""Lists of sheets."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from recreations.sheets import stock


def lessons(request: HttpRequest) -> HttpResponse:
    return render(request, "sheets/lessons.html", {"subjects": stock.lessons_by_subject()})
