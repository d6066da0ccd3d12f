import io
import zipfile
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

from puzzles.engines.messages import InputError
from puzzles.models import Blob, Revision
from puzzles.services import photos
from puzzles.services import saving as puzzles
from puzzles.services.usage import storage_used
from recreations.accounts import archive
from recreations.accounts.deletion import close_accounts
from recreations.learning.challenges import posing
from recreations.operations.expiry import expire
from recreations.sheets import files, pictures, saving
from recreations.sheets.models import Asset, Sheet, SheetRevision
from tests.recreations.classroom.factories import browser_of, make_class
from tests.recreations.learning.factories import make_challenge
from tests.recreations.sheets.samples import SHEET, photograph


def ago(**span):
    return timezone.now() - timedelta(**span)


def sources(sheet):
    return [each.source for each in sheet.revisions.order_by("number")]


def test_autosaves_share_a_revision_until_it_is_old_or_copied(ada, make_user):
    sheet = saving.create(ada, "a", "unlisted")
    saving.save(sheet, "b", 1)
    saving.copy(sheet.latest, make_user("bo"))
    saving.save(sheet, "c", 2)
    sheet.revisions.update(created_at=ago(hours=1))
    saving.save(sheet, "d", 3)
    saving.save(sheet, "d", 3)
    with pytest.raises(puzzles.Conflict):
        saving.save(sheet, "e", 3)
    assert sources(sheet) == ["b", "c", "d"]

    sheet.revisions.update(created_at=ago(days=40))
    expire()
    assert sources(sheet) == ["b", "d"]


def test_a_copy_outlives_everything_that_it_came_from(ada, make_user, make_puzzle):
    puzzle = make_puzzle(ada, title="Glider")
    challenge = make_challenge(puzzle, task="The author's words")
    sheet = saving.create(ada, "", "public")
    key = pictures.add(sheet, photograph())
    blocks = f"```puzzle {puzzle.puzzle_id}\n```\n```challenge {challenge.pk}\n```"
    saving.save(sheet, f"# Mine\n## One\n![Red]({key})\n{blocks}")
    bo = make_user("bo")
    copy = saving.copy(sheet.latest, bo)
    posing.delete(challenge)
    close_accounts([ada.pk])
    Blob.objects.update(stored_at=ago(days=2))
    expire()

    assert list(Sheet.objects.all()) == [copy]
    saving.save(copy, copy.latest.source + "\nStill mine.")
    client = browser_of(bo)
    page = client.get(f"/s/{copy.pk}/1/")
    assert "The author&#x27;s words" in page.text
    assert page.context["play"]["puzzle"]
    assert "<cite>Mine</cite>" in client.get(copy.get_absolute_url()).text
    for kind in ("picture", "puzzle"):
        address = f"/s/{copy.pk}/{kind}s/{copy.assets.get(key__startswith=kind).pk}/"
        assert address in page.text
        assert client.get(address).status_code == 200
        assert browser_of(make_user(kind)).get(address).status_code == 404

    saving.delete(copy)
    expire()
    assert not any(model.objects.exists() for model in (Sheet, Asset, Revision, Blob))


def test_what_a_pupil_shares_stays_in_the_class(ada, make_puzzle):
    pupil = make_class(ada, "Bo").members.get().user
    sheet = saving.create(pupil, "# Mine", "unlisted")
    copy = saving.share(saving.copy(sheet.latest, ada), "public")
    assert not Sheet.objects.visible_to(None).exists()
    assert set(Sheet.objects.visible_to(pupil)) == {sheet, copy}

    puzzle = make_puzzle(pupil, visibility="unlisted")
    own = saving.create(ada, f"\n```puzzle {puzzle.puzzle_id}\n```")
    with pytest.raises(InputError) as raised:
        saving.share(own, "unlisted")
    assert (raised.value.code, raised.value.line) == ("audience", 2)


def test_new_readers_see_no_earlier_revision(ada):
    sheet = saving.save(saving.create(ada, "draft"), "fair", is_autosave=False, visibility="public")
    assert [each.source for each in SheetRevision.objects.visible_to(None)] == ["fair"]
    assert sources(sheet) == ["draft", "fair"]


def test_quotas(ada, monkeypatch):
    sheet = saving.create(ada, "я" * 100)
    assert storage_used(ada) == 200
    pictures.add(sheet, photograph())
    assert storage_used(ada) > 200
    for setting, action in {
        "SHEETS": lambda: saving.create(ada, ""),
        "SHEET_PICTURES": lambda: pictures.add(sheet, photograph(colour="blue")),
        "STORAGE_BYTES": lambda: saving.save(sheet, "more"),
    }.items():
        monkeypatch.setenv(f"RECREATIONS_MAX_{setting}", "1")
        with pytest.raises(InputError, match=setting):
            action()


@pytest.mark.parametrize("format_name", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_redrawn_upright_and_smaller_without_its_metadata(format_name):
    sent = photograph((400, 200), format_name)
    photo = photos.clean(sent, side=100)
    assert (b"Annabelle" in sent, b"Annabelle" in photo.data) == (True, False)
    assert Image.open(io.BytesIO(photo.data)).size == (50, 100)


@pytest.mark.parametrize(
    "sent", [b"<svg onload='alert(1)'/>", photograph()[:-40], b""], ids=["svg", "cut", "empty"]
)
def test_anything_else_is_refused(sent):
    with pytest.raises(InputError):
        photos.clean(sent)


def test_an_export_has_the_sheet_as_a_file_that_comes_back_whole(ada, make_user):
    sheet = saving.create(ada, SHEET)
    key = pictures.add(sheet, photograph())
    saving.save(sheet, f"{SHEET}\n![One]({key}) ![Again]({key})\n")
    exported = zipfile.ZipFile(io.BytesIO(b"".join(archive.write(ada.pk))))
    file = exported.read(f"sheets/odd-nodes-{sheet.pk}/sheet.md")
    assert file.count(b"data:image/jpeg") == 1
    bo = make_user("bo")
    source, held = files.read(bo, file)
    again = saving.create(bo, source, held=held)
    assert (source, again.assets.get().blob) == (sheet.latest.source, sheet.assets.get().blob)
