from datetime import timedelta

import pytest
from django.conf import settings
from django.utils import timezone

from recreations.accounts.models import User
from recreations.operations.expiry import expire
from recreations.sheets import stock
from tests.recreations.classroom.factories import make_pending_variants
from tests.recreations.learning.factories import send

pytestmark = pytest.mark.django_db

UNIT = stock.path()["live-or-die"]
ADDRESS = "/learn/live-or-die/"


def step(number):
    return f"/s/{UNIT.id}/{number}/"


def test_the_front_page_offers_to_start_and_then_to_continue(client):
    assert f'href="{ADDRESS}">Start learning' in client.get("/").text
    assert client.get(ADDRESS).url == step(1)
    for number in (1, 3):
        client.post(step(number))
    page = client.get("/").text
    assert (f'href="{ADDRESS}">Continue' in page, "step 4 of" in page) == (True, True)
    assert client.get(ADDRESS).url == step(4)
    assert client.get("/learn/").text.count('class="done"') == 2


def test_a_skipped_step_holds_nobody_back_and_waits_in_its_unit(client):
    client.get(ADDRESS)
    for number in (1, len(UNIT.document.steps)):
        client.post(step(number))
    assert f'href="{ADDRESS}">Continue' not in client.get("/").text
    assert client.get(ADDRESS).url == step(2)


def test_only_the_path_shows_solutions(client):
    def solution(unit):
        number = next(s.number for s in unit.document.steps if s.question and s.question.names)
        address = f"/s/{unit.sheet.pk}/{number}/"
        client.get(address)
        make_pending_variants()
        return send(client, client.get(address).context["variant"], None, "solo:solution")

    assert solution(UNIT).json()["answer"]
    assert solution(stock.lessons()["three-laws"]).status_code == 404


def test_a_guests_progress_lasts_from_their_last_visit(client, monkeypatch):
    client.post(client.get(ADDRESS).url)
    start = timezone.now()

    def is_kept_on(day):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=day))
        expire()
        return User.objects.filter(is_guest=True).exists()

    for day in (25, 50, 75):
        assert is_kept_on(day)
        page = client.get("/")
        assert ("Continue" in page.text, settings.SESSION_COOKIE_NAME in page.cookies) == (
            True,
            True,
        )
    assert not is_kept_on(106)
