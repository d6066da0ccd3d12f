from datetime import UTC, date, datetime, timedelta

import pytest

from puzzles.exercises import TYPES
from puzzles.jobs.models import Computation
from puzzles.subjects import KINDS
from recreations.learning.daily import schedule
from recreations.learning.models import Variant
from tests.recreations.classroom.factories import TYPE, make_pending_variants, url

MONDAY = date(2027, 1, 4)
JSON = "application/json"


def days_on(count):
    return MONDAY + timedelta(days=count)


@pytest.fixture
def set_today(db, monkeypatch):
    """Also narrows the rotation to one quick type."""
    monkeypatch.setattr(schedule, "TYPES", {TYPE: TYPES[TYPE]})

    def set_to(day):
        monkeypatch.setattr(schedule, "today", lambda: day)

    set_to(MONDAY)
    return set_to


def opened(client, address):
    client.get(address)
    make_pending_variants()
    return client.get(address)


def test_subjects_take_turns_and_every_type_has_its_day():
    planned = [schedule.planned(days_on(n)) for n in range(len(KINDS) * len(TYPES))]
    assert {each.name for each in planned} == set(TYPES)
    assert {each.type.kind for each in planned[: len(KINDS)]} == set(KINDS)


def test_the_day_changes_at_the_sites_midnight_wherever_the_reader_is(settings, monkeypatch):
    settings.TIME_ZONE = "Europe/Moscow"
    monkeypatch.setattr(schedule.timezone, "now", lambda: datetime(2027, 1, 3, 21, tzinfo=UTC))
    with schedule.timezone.override("America/New_York"):
        assert schedule.today() == MONDAY


def test_a_result_tells_the_tries_and_nothing_of_the_answer(client, set_today):
    page = opened(client, url("daily:today"))
    urls, instance = page.context["play"]["urls"], page.context["daily"].instance
    assert "solution" not in urls
    assert page.context["result"] is None
    client.post(urls["answer"], {"answer": TYPES[TYPE].wrong_answers(instance)[0]}, JSON)
    client.post(urls["hint"], {"wanted": 1}, JSON)
    client.post(urls["answer"], {"answer": TYPES[TYPE].solution(instance)}, JSON)
    assert (
        ">Recreations, 4 January 2027: Draw the next generation\n"
        "🟥🟩 Solved in 2 tries, with a hint.\n"
    ) in client.get(url("daily:today")).text
    assert client.get(url("daily:archive")).context["solved"] == {MONDAY}
    assert client.get(url("daily:card", MONDAY))["Content-Type"] == "image/png"


def test_a_day_keeps_its_puzzle_when_types_and_generators_change(client, set_today, monkeypatch):
    first = opened(client, url("daily:today")).context["daily"]
    monkeypatch.setattr(schedule, "TYPES", TYPES)
    monkeypatch.setattr(type(TYPES[TYPE]), "version", 99)
    set_today(days_on(40))
    again = client.get(url("daily:day", MONDAY)).context["daily"]
    assert (again.pk, again.instance) == (first.pk, first.instance)
    last_page = client.get(url("daily:archive", page=2)).context["variants"]
    assert [each.day for each in last_page] == [days_on(n) for n in range(10, -1, -1)]


def test_tomorrows_is_made_ahead_and_shut_until_its_day(client, set_today):
    today = opened(client, url("daily:today")).context["daily"]
    tomorrow = Variant.objects.get(day=days_on(1), is_ready=True)
    for day in (days_on(1), days_on(-1)):
        assert client.get(url("daily:day", day)).status_code == 404
        assert client.get(url("daily:card", day)).status_code == 404
    assert client.get("/daily/2027-02-31/").status_code == 404
    assert client.post(url("daily:hint", tomorrow), {"wanted": 1}, JSON).status_code == 404
    assert client.post(url("practice:solution", today), {}, JSON).status_code == 404
    set_today(days_on(1))
    assert client.get(url("daily:today")).context["play"]["variant"] == tomorrow.pk


def test_practice_never_gives_a_daily_puzzle_away(client, set_today, run_jobs):
    seed = schedule.variant_of(MONDAY).seed
    twin = {"name": TYPE, "level": 1, "version": 1, "is_ready": True}
    Variant.objects.create(instance=TYPES[TYPE].generate(seed, 1), **twin)
    run_jobs()
    assert not schedule.variant_of(MONDAY).is_ready
    run_jobs()
    later_twin = Variant.objects.create(instance=schedule.variant_of(MONDAY).instance, **twin)
    assert client.post(url("practice:solution", later_twin), {}, JSON).json()["code"] == "daily"


def test_one_that_could_not_be_made_is_ordered_again(client, set_today):
    client.get(url("daily:today"))
    Computation.objects.update(state="failed")
    assert "could not be made" in client.get(url("daily:today")).text
    assert "being made" in client.get(url("daily:today")).text
