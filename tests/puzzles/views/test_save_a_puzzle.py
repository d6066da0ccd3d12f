import errno

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile

from puzzles.engines.messages import InputError
from puzzles.jobs.models import Job
from puzzles.models import Blob, Puzzle
from puzzles.services import usage
from recreations.accounts.models import User

pytestmark = pytest.mark.django_db

GLIDER = "bo$2bo$3o!"
HOSTILE = '<script>alert("x")</script>\'"'


def save(client, path="/new/life/", **fields):
    return client.post(
        path, {"title": "Mine", "source": GLIDER, "visibility": "unlisted", **fields}
    )


def test_pasting_leads_to_the_permalink(as_ada):
    response = save(as_ada)
    assert response.url == f"/p/{Puzzle.objects.get().pk}/1/"
    assert "Mine" in as_ada.get(response.url).text


def test_a_file_is_kept_byte_for_byte(as_ada):
    sent = "#C Планер\r\nx = 3, y = 3\r\nbo$2bo$3o!\r\n".encode("cp1251")
    address = save(as_ada, source="", file=SimpleUploadedFile("named.png", sent)).url
    assert as_ada.get(address + "original/").content == sent


def test_an_example_fills_the_form(client):
    assert "bo$2bo$3o!" in client.get("/new/life/?example=glider").text


def test_bad_input_names_its_line_keeps_the_text_and_stores_nothing(client):
    response = save(client, source="x = 3, y = 3\nbo$2bo$\n3o%&!")
    assert response.status_code == 400
    assert "Line 3" in response.text
    assert "3o%&amp;!" in response.text
    assert not any(model.objects.exists() for model in (Puzzle, Blob, Job, User))


def test_each_save_is_a_revision_and_permalinks_do_not_change(as_ada):
    first = save(as_ada).url
    puzzle = Puzzle.objects.get()
    picture = as_ada.get(first + "picture.svg").content
    second = save(as_ada, f"/p/{puzzle.pk}/edit/", title="Blinker", source="3o!").url
    assert second == f"/p/{puzzle.pk}/2/"
    assert "Blinker" not in as_ada.get(first).text.split("<h1")[1].split("</h1>")[0]
    assert as_ada.get(first + "picture.svg").content == picture
    assert "Blinker" in as_ada.get(f"/p/{puzzle.pk}/").text
    history = as_ada.get(f"/p/{puzzle.pk}/history/").text
    assert first in history
    assert second in history


def test_saving_the_same_again_adds_no_revision(as_ada):
    first = save(as_ada).url
    address = f"/p/{Puzzle.objects.get().pk}/edit/"
    assert save(as_ada, address, visibility="public", version=1).url == first
    assert Puzzle.objects.get().is_public


def test_a_revision_refuses_to_change(ada, make_puzzle):
    with pytest.raises(TypeError):
        make_puzzle(ada).save()


def test_the_lab_saves_its_editors_text_and_keeps_the_view(as_ada, ada, make_puzzle):
    puzzle = make_puzzle(ada).puzzle
    fields = {"puzzle": puzzle.pk, "revision": 1, "version": 1, "source": "3o!", "view": "zoom=2"}
    assert save(as_ada, "/lab/life/save/", **fields).url == f"/p/{puzzle.pk}/2/?zoom=2"
    assert puzzle.revisions.get(number=2).content().open().population == 3


def test_my_puzzles_shows_thumbnails_of_ones_own(as_ada, ada, make_user, make_puzzle):
    own, other = make_puzzle(ada), make_puzzle(make_user("bo"), visibility="public")
    page = as_ada.get("/my/").text
    assert own.get_absolute_url() + "picture.svg" in page
    assert other.puzzle_id not in page


def test_my_puzzles_names_the_month_as_other_pages_do(as_ada, ada, make_puzzle):
    make_puzzle(ada)
    Puzzle.objects.update(updated_at="2026-03-04T12:00Z")
    assert "4 March 2026" in as_ada.get("/my/").text


def test_users_text_stays_text(as_ada):
    address = save(
        as_ada, title=HOSTILE, description=HOSTILE, tags=HOSTILE, visibility="public"
    ).url
    puzzle = Puzzle.objects.get()
    for path in (address, address + "embed/", "/my/", "/gallery/", f"/p/{puzzle.pk}/delete/"):
        assert "<script>alert" not in as_ada.get(path).text
    download = as_ada.get(address + "original/")
    assert download["Content-Disposition"] == 'attachment; filename="scriptalertxscript.rle"'


def test_the_storage_quota_is_named(as_ada, monkeypatch):
    monkeypatch.setenv("RECREATIONS_MAX_STORAGE_BYTES", "200")
    assert save(as_ada).status_code == 302
    assert "Delete something first" in save(as_ada, source="3o!").text
    as_ada.post(f"/p/{Puzzle.objects.get().pk}/delete/")
    assert save(as_ada, source="3o!").status_code == 302


def test_one_puzzle_cannot_be_saved_without_end(as_ada, monkeypatch):
    monkeypatch.setenv("RECREATIONS_MAX_STORAGE_BYTES", str(3 * usage.REVISION_BYTES))
    assert [save(as_ada, title=n).status_code for n in range(4)] == [302, 302, 302, 400]


def test_a_large_account_is_weighed_for_large_things_and_now_and_then(as_ada, ada, monkeypatch):
    monkeypatch.setattr(usage, "LARGE_ACCOUNT_REVISIONS", 1)
    save(as_ada)
    usage.check_storage(ada)
    monkeypatch.setenv("RECREATIONS_MAX_STORAGE_BYTES", "200")
    usage.check_storage(ada, 100)
    with pytest.raises(InputError):
        usage.check_storage(ada, usage.SMALL_BYTES + 1)
    cache.clear()
    with pytest.raises(InputError):
        usage.check_storage(ada, 100)


def test_a_large_file_is_read_in_a_child_and_kept_in_storage(as_ada):
    room = "#S" + "#" * 600 + "\n" + ("#" + "." * 600 + "#\n") * 400 + "#" * 600 + "G#\n"
    address = save(as_ada, "/new/maze/", source=room).url
    revision = Puzzle.objects.get().latest
    assert not revision.content().is_light
    assert revision.source.inline is None
    assert as_ada.get(address + "original/").content == room.encode()
    assert as_ada.get(address).status_code == 200


def test_a_bad_source_in_a_link_is_shown_back_with_a_way_to_the_lab(client, db):
    reply = client.get("/lab/chess/", {"source": "1. e4 <b>"})
    assert reply.status_code == 400
    assert "1. e4 &lt;b&gt;</textarea>" in reply.text
    assert 'class="button quiet" href="/lab/chess/"' in reply.text


def test_a_full_disk_met_in_middleware_is_named(client, db, monkeypatch):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("django.middleware.csrf.CsrfViewMiddleware.process_view", fail)
    client.raise_request_exception = False
    reply = client.get("/my/")
    assert reply.status_code == 507
    assert "disk is full" in reply.text
