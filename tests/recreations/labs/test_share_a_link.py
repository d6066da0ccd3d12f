import base64
import hashlib
import html
import io
import re
from xml.etree import ElementTree

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from PIL import Image

from puzzles.models import Puzzle
from puzzles.services import saving
from puzzles.services.quotas import Rate

pytestmark = pytest.mark.django_db

PARTS = ["", "picture.svg", "card.png", "original/", "embed/"]


@pytest.fixture
def bo(make_user):
    return make_user("bo")


def fork(user, original, **details):
    return saving.create(user, original, **saving.inherited_fields(original, user), **details)


@pytest.mark.parametrize(("visibility", "status"), [("private", 404), ("unlisted", 200)])
def test_what_a_stranger_sees(client, bo, make_puzzle, visibility, status):
    address = make_puzzle(bo, visibility=visibility).get_absolute_url()
    assert [client.get(address + part).status_code for part in PARTS] == [status] * len(PARTS)


def test_only_the_owner_edits_and_deletes(as_ada, bo, make_puzzle):
    address = make_puzzle(bo, visibility="public").puzzle.get_absolute_url()
    assert as_ada.post(address + "edit/", {"source": "o!"}).status_code == 404
    assert as_ada.post(address + "delete/").status_code == 404


def test_a_link_unfolds_with_a_picture_and_a_sentence(client, bo, make_puzzle):
    address = make_puzzle(bo, visibility="unlisted", description="It crawls.").get_absolute_url()
    page = client.get(address).text
    assert 'property="og:description" content="It crawls."' in page
    assert f'property="og:image" content="http://testserver{address}card.png"' in page
    card = Image.open(io.BytesIO(client.get(address + "card.png").content))
    assert card.size == (1200, 630)
    assert len(card.getcolors(2**24)) > 1


def test_past_their_rate_previews_show_what_was_saved(client, bo, make_puzzle, monkeypatch):
    monkeypatch.setattr("recreations.labs.previews.PREVIEWS", Rate("ONCE", 1, 10**9))
    card = make_puzzle(bo, visibility="unlisted").get_absolute_url() + "card.png"
    saved = client.get(card).content
    assert [client.get(card, {"gen": 1}).content == saved for _ in range(2)] == [False, True]


def test_a_link_cannot_put_words_in_a_preview(client, bo, make_puzzle):
    address = make_puzzle(bo, "N..\n...\n", "chess", visibility="unlisted").get_absolute_url()
    page = client.get(address, {"tool": "distances", "start": "Your account is locked"}).text
    assert "locked" not in re.search('og:description" content="(.*?)"', page)[1]


def test_only_an_embed_can_be_framed(client, bo, make_puzzle):
    address = make_puzzle(bo, visibility="unlisted").get_absolute_url()
    embed, page = client.get(address + "embed/"), client.get(address)
    assert "frame-ancestors *" in embed["Content-Security-Policy"]
    assert "X-Frame-Options" not in embed
    assert "<form" not in embed.text
    assert "frame-ancestors 'none'" in page["Content-Security-Policy"]
    assert "unsafe" not in page["Content-Security-Policy"]


def test_a_private_puzzle_does_not_embed_even_for_its_owner(as_ada, ada, make_puzzle):
    assert as_ada.get(make_puzzle(ada).get_absolute_url() + "embed/").status_code == 404


def test_an_embed_that_is_gone_says_so_inside_its_frame(client, bo, make_puzzle):
    reply = client.get(make_puzzle(bo, title="Kept quiet").get_absolute_url() + "embed/")
    assert "frame-ancestors *" in reply["Content-Security-Policy"]
    assert "X-Frame-Options" not in reply
    assert "no longer shared" in reply.text
    assert "Kept quiet" not in reply.text
    assert "<form" not in reply.text


def test_a_fork_credits_its_source_and_outlives_it(as_ada, bo, make_puzzle):
    original = make_puzzle(bo, visibility="public", title="Bo’s own")
    address = as_ada.post(original.get_absolute_url() + "fork/").url
    assert f'href="{original.get_absolute_url()}"' in as_ada.get(address).text
    saving.delete(original.puzzle)
    page = as_ada.get(address)
    assert page.status_code == 200
    assert original.puzzle_id not in page.text


def test_a_fork_keeps_the_changes_and_the_view(as_ada, bo, make_puzzle):
    original = make_puzzle(bo, visibility="public", title="Bo’s own")
    sent = {"source": "3o!", "view": "gen=3"}
    address = as_ada.post(original.get_absolute_url() + "fork/", sent).url
    copy = original.forks.get()
    assert (copy.title, copy.latest.source.read()) == ("Bo’s own", b"3o!")
    assert address == copy.latest.get_absolute_url() + "?gen=3"


def test_a_chat_gets_the_senders_language_and_a_person_their_own(client, bo, make_puzzle):
    address = make_puzzle(bo, visibility="unlisted").get_absolute_url() + "?gen=1&lang=ru"
    assert "Поколение" in unfolded(client, address)[0]
    assert "Поколение" not in client.get(address, headers={"Accept-Language": "en"}).text


def test_a_puzzles_pictures_and_files_stay_out_of_search_engines(client, bo, make_puzzle):
    address = make_puzzle(bo, visibility="unlisted").get_absolute_url()
    for part in ("picture.svg", "card.png", "original/"):
        assert client.get(address + part)["X-Robots-Tag"] == "noindex"
    assert "X-Robots-Tag" not in client.get(address)


def test_a_preview_takes_in_all_of_a_large_screen(client, bo, make_puzzle):
    address = make_puzzle(bo, visibility="unlisted").get_absolute_url()
    far, near = (f"{address}?x=0&y=0&zoom={zoom}" for zoom in (4, 5))
    assert unfolded(client, near + "&screen=2240x900")[1] == unfolded(client, far)[1]


def test_a_public_fork_does_not_give_away_an_unlisted_source(client, ada, bo, make_puzzle):
    original = make_puzzle(bo, visibility="unlisted")
    page = client.get(fork(ada, original, visibility="public").get_absolute_url()).text
    assert "Forked from" in page
    assert original.puzzle_id not in page


def test_an_owner_is_told_which_links_will_stop(as_ada, ada, make_puzzle):
    revision = make_puzzle(ada, visibility="unlisted")
    asked = {"puzzle": revision.puzzle_id, "analysis": "life.evolve", "param-generations": "4"}
    result = as_ada.post("/lab/life/ask/", asked).url
    for page in ("delete/", "edit/"):
        warning = as_ada.get(revision.puzzle.get_absolute_url() + page).text
        assert f"http://testserver{revision.get_absolute_url()}" in warning
        assert f"http://testserver{result}" in warning
    as_ada.post(revision.puzzle.get_absolute_url() + "delete/")
    assert as_ada.get(result).status_code == 404
    assert as_ada.get(revision.get_absolute_url()).status_code == 404


def test_an_audience_confines_a_puzzle_even_after_it_is_gone(ada, bo, make_user, make_puzzle):
    group = Group.objects.create(name="class")
    group.user_set.add(ada)
    puzzle = make_puzzle(
        make_user("cy", is_pupil=True, audience=group), visibility="unlisted"
    ).puzzle
    seen = [Puzzle.objects.visible_to(who).exists() for who in (ada, bo, None)]
    assert seen == [True, False, False]
    copy = fork(ada, puzzle.latest, visibility="public").puzzle
    assert not Puzzle.objects.visible_to(bo).filter(pk=copy.pk).exists()
    saving.update(puzzle, audience=None, visibility="public")
    saving.update(puzzle, tags=["unread by the teacher"])
    assert not puzzle.latest.is_visible_to(None)
    group.delete()
    puzzle.refresh_from_db()
    assert puzzle.visibility == "private"


def test_a_qr_code_is_made_only_for_this_site(client):
    assert client.get("/qr.svg?path=/p/x/1/").content.count(b"<path") == 2
    assert client.get("/qr.svg?path=.evil.example/").status_code == 404


def test_a_page_is_withdrawn_at_once_and_its_forms_work(bo, make_puzzle):
    revision = make_puzzle(bo, visibility="unlisted")
    address, stranger = revision.get_absolute_url(), Client(enforce_csrf_checks=True)
    Client().get(address)
    page = stranger.get(address)
    token = re.search('name="csrfmiddlewaretoken" value="(.*?)"', page.text)[1]
    assert stranger.post(address + "fork/", {"csrfmiddlewaretoken": token}).status_code == 302
    saving.update(revision.puzzle, visibility="private")
    assert Client().get(address).status_code == 404


def test_a_thumbnail_carries_the_dark_theme_past_the_security_policy(client, bo, make_puzzle):
    reply = client.get(make_puzzle(bo, visibility="unlisted").get_absolute_url() + "picture.svg")
    picture = ElementTree.fromstring(reply.content)
    rules = picture.findtext("{*}style")
    digest = base64.b64encode(hashlib.sha256(rules.encode()).digest()).decode()
    assert "prefers-color-scheme: dark" in rules
    assert f'[data-subject="{picture.get("data-subject")}"]' in rules
    assert f"style-src 'sha256-{digest}'" in reply["Content-Security-Policy"]


def unfolded(client, address):
    """The sentence and the picture that a chat would fetch."""
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', client.get(address).text))
    return html.unescape(tags["description"]), client.get(html.unescape(tags["image"])).content


@pytest.mark.parametrize(
    ("kind", "source", "view", "words"),
    [
        ("life", "b2o$2o$bo!", "gen=1&x=0&y=0&zoom=5", "Generation 1. Live cells: 6."),
        ("maze", "#####\n#S.G#\n#.#.#\n#####", "tool=right-hand&step=1", "Right hand. Step 1."),
        ("chess", "1. e4 e5 2. Nf3 Nc6", "ply=3", "Nf3"),
    ],
)
def test_a_link_unfolds_with_its_view(client, bo, make_puzzle, kind, source, view, words):
    address = make_puzzle(bo, source, kind, visibility="unlisted").get_absolute_url()
    plain, seen = unfolded(client, address), unfolded(client, f"{address}?{view}")
    assert words in seen[0]
    assert words not in plain[0]
    assert plain[0] not in seen[0]
    assert seen[1] != plain[1]
    nonsense = "gen=-x&zoom=nan&tool=%00&step=½&ply=e&utm_source=chat"
    assert unfolded(client, f"{address}?{nonsense}")[0] == plain[0]


def test_a_view_too_dear_to_draw_is_still_named(client, bo, make_puzzle):
    address = make_puzzle(bo, visibility="unlisted").get_absolute_url()
    sentence, picture = unfolded(client, f"{address}?gen={10**12}")
    assert sentence.startswith("Generation 1,000,000,000,000.")
    assert picture == unfolded(client, address)[1]


def test_a_public_puzzles_tags_lead_to_its_fellows(client, bo, make_puzzle):
    page = client.get(make_puzzle(bo, visibility="public", tags=["a&b"]).get_absolute_url()).text
    make_puzzle(bo, visibility="public", tags=["a&b"], title="A fellow")
    make_puzzle(bo, visibility="public", tags=["a"], title="A stranger")
    found = client.get(re.search(r'href="(/gallery/\?tag=[^"]+)">a&amp;b<', page)[1]).text
    assert "A fellow" in found
    assert "A stranger" not in found
