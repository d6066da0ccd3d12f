import re
import time

import pytest
from django.test import Client

from recreations.accounts.models import User
from recreations.classroom.cards.words import as_meant, vocabulary
from tests.recreations.classroom.factories import url


@pytest.fixture
def card(classroom):
    return classroom.members.get(name="Ann").card


def type_in(client, number, words, **query):
    return client.post(url("card", **query), {"number": number, "words": words})


def signed_in_as(client):
    user = client.get(url("card")).context["user"]
    return str(user) if user.is_authenticated else None


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_card_has_32_bits_of_words_that_can_be_typed(language):
    words = vocabulary(language)
    assert len(set(words)) == 256
    assert all(re.fullmatch("[a-z]+|[а-я]+", word) for word in words)


@pytest.mark.parametrize(
    ("typed", "language", "meant"),
    [
        ("  Apple,TIGER-moon.  fox ", "en", "apple tiger moon fox"),
        ("aple tigre", "en", "apple tiger"),
        ("фззду", "en", "apple"),
        ("Малоко орёх", "ru", "молоко орех"),
        ("fh,ep rjn", "ru", "арбуз кот"),
    ],
)
def test_slips_of_typing_are_forgiven(typed, language, meant):
    assert as_meant(typed, language) == meant


def test_a_pupil_signs_in_by_typing_until_the_browser_closes(client, card):
    assert type_in(client, card.shown_number, card.words.upper()).url == url("my-work")
    assert signed_in_as(client) == "Ann"
    assert client.session.get_expire_at_browser_close()


def test_a_card_never_leads_to_another_site(client, card):
    assert type_in(client, card.number, card.words, next="//example.org/").url == url("my-work")


def test_scanning_asks_before_it_signs_in(client, card):
    assert "Ann" in client.get(card.get_absolute_url(), follow=True).text
    assert signed_in_as(client) is None
    client.post(client.get(card.get_absolute_url()).url)
    assert signed_in_as(client) == "Ann"


def test_what_a_browser_keeps_of_a_scan_ends_with_the_sign_in(client, card):
    first_tab, second_tab = (client.get(card.get_absolute_url()).url for _ in range(2))
    assert card.token not in first_tab + client.get(first_tab).text
    client.post(first_tab)
    third_tab = client.get(card.get_absolute_url()).url
    client.post("/accounts/logout/")
    for address in (first_tab, second_tab, third_tab):
        assert "Ann" not in client.get(address, follow=True).text
        client.post(address)
        assert signed_in_as(client) is None
    client.post(client.get(card.get_absolute_url()).url)
    assert signed_in_as(client) == "Ann"


def test_a_scan_that_nobody_confirms_lapses(client, card, monkeypatch):
    address = client.get(card.get_absolute_url()).url
    later = time.time() + 301
    monkeypatch.setattr("time.time", lambda: later)
    assert "scan your card again" in client.post(address, follow=True).text
    assert signed_in_as(client) is None


def test_a_ticket_is_for_one_card(client, classroom, card):
    other = classroom.members.get(name="Bo").card
    client.post(client.get(card.get_absolute_url()).url.replace(f"/{card.pk}:", f"/{other.pk}:"))
    assert signed_in_as(client) is None


def test_the_last_users_page_is_not_where_a_sign_in_ends(client, classroom, card):
    theirs = url("pupils", classroom)
    typed = {"number": card.number, "words": card.words}
    page = client.post(url("card", next=theirs), typed, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, url("my-work"))
    assert client.get(theirs).status_code == 404
    page = client.post(url("card", next="/gallery/"), typed, follow=True)
    assert page.request["PATH_INFO"] == "/gallery/"


def test_guessing_stops_at_one_card_and_locks_nobody_else_out(client, classroom, card, monkeypatch):
    monkeypatch.setattr("puzzles.services.quotas.time.time", lambda: 4e9)
    for _guess in range(20):
        assert type_in(client, card.number, "no no no no").status_code == 200
    assert type_in(client, card.number, card.words).status_code == 429
    other = classroom.members.get(name="Bo").card
    assert type_in(client, other.number, other.words).status_code == 302
    client.post(card.get_absolute_url())
    assert signed_in_as(client) == "Ann"


def test_a_new_card_ends_the_old_one_and_its_sessions(client, teacher, classroom, card):
    client.post(card.get_absolute_url())
    page = teacher.post(url("reissue", classroom.members.get(name="Ann")), follow=True)
    assert signed_in_as(client) is None
    assert client.post(card.get_absolute_url()).status_code == 404
    assert type_in(client, card.number, card.words).status_code == 200
    [fresh] = [each["card"] for each in page.context["cards"]]
    type_in(newcomer := Client(), fresh.number, fresh.words)
    assert signed_in_as(newcomer) == "Ann"


def test_printed_cards_warn_of_an_address_that_phones_cannot_reach(teacher, classroom, settings):
    settings.PUBLIC_URL = "http://127.0.0.1:8000"
    assert "only on this computer" in teacher.get(url("cards", classroom)).text
    settings.PUBLIC_URL = "https://maths.example.org"
    page = teacher.get(url("cards", classroom)).text
    assert "only on this computer" not in page
    assert page.count("maths.example.org/card") == page.count('class="qr"') == 2


@pytest.mark.parametrize(("whose", "kept"), [("mine", 1), ("other", 0)])
def test_a_card_asks_whose_the_guests_work_is(client, card, make_puzzle, whose, kept):
    assert "Was it you?" not in client.get(url("card")).text
    client.post(client.get("/learn/live-or-die/").url)
    make_puzzle(User.objects.get(is_guest=True), visibility="unlisted")
    assert "Was it you?" in client.get(url("card")).text
    client.post(url("card"), {"number": card.number, "words": card.words, "whose": whose})
    assert client.get("/learn/").context["has_begun"] == bool(kept)
    assert card.user.puzzles.filter(audience=card.classroom.group).count() == kept
