"""Which backups stay, and what they leave out."""

import io
import json
import os
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder
from rest_framework.authtoken.models import Token

from recreations.accounts.models import User
from recreations.operations import last_backup

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def back_up(*options, path="backup.zip"):
    call_command("backup", path, *options, stdout=io.StringIO())


def users_in(path):
    return len(zipfile.ZipFile(path).read("tables/accounts.user.jsonl").splitlines())


def users_in_copies():
    return sorted(users_in(path) for path in Path().glob("backup-2*.zip"))


def zip_of(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


@pytest.mark.parametrize("has_links", [True, False])
def test_the_newest_copies_stay_and_only_their_owner_reads_them(make_user, monkeypatch, has_links):
    def refuse(*paths):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    for name in "abcd":
        make_user(name)
        back_up("--keep", "2")
    assert (users_in_copies(), users_in("backup.zip")) == ([3, 4], 4)
    assert [path.stat().st_mode & 0o777 for path in Path().iterdir()] == [0o600] * 3


def test_a_folder_is_made_for_them(ada):
    back_up(path="nightly")
    back_up(path="nightly")
    assert len(list(Path("nightly").iterdir())) == 3
    assert users_in("nightly/backup.zip") == 1


def test_an_empty_sites_backups_push_out_no_real_one(ada):
    back_up()
    User.objects.all().delete()
    for _night in range(3):
        with pytest.raises(CommandError, match="NO USERS"):
            back_up("--keep", "1")
    assert (users_in_copies(), users_in("backup.zip")) == ([0, 1], 1)


def test_a_reinstalled_sites_backups_push_out_no_earlier_one(ada, make_user):
    make_user("bo")
    back_up()
    User.objects.filter(username="bo").delete()
    records = MigrationRecorder.Migration.objects
    records.update(applied=records.latest("applied").applied)
    for _night in range(3):
        back_up("--keep", "1")
    assert users_in_copies() == [1, 2]


@pytest.mark.parametrize(
    "content",
    [b"", b"notes", zip_of({"word/document.xml": ""}), zip_of({"manifest.json": '{"format": 1}'})],
    ids=["empty", "text", "document", "another manifest"],
)
def test_no_other_file_is_replaced_or_removed(ada, content):
    others = [Path("notes.docx"), Path("backup-2001-01-01-000000.zip")]
    for path in others:
        path.write_bytes(content)
    with pytest.raises(CommandError, match="is not a backup"):
        back_up(path="notes.docx")
    back_up("--keep", "1")
    os.link("backup.zip", "backup-before-upgrade.zip")
    back_up("--keep", "1")
    assert [path.read_bytes() for path in others] == [content] * 2
    assert Path("backup-before-upgrade.zip").exists()


def test_the_first_releases_backup_gets_a_date_and_stays(ada):
    manifest = json.dumps({"format": 1, "migrations": [["accounts", "0001_initial"]]})
    Path("backup.zip").write_bytes(old := zip_of({"manifest.json": manifest}))
    back_up("--keep", "1")
    back_up("--keep", "1")
    assert [path.read_bytes() for path in Path().glob("backup-*")].count(old) == 1
    assert users_in("backup.zip") == 1


def test_it_holds_no_token_session_or_secret_key(ada, client):
    client.force_login(ada)
    secrets = [Token.objects.create(user=ada).key, client.session.session_key, settings.SECRET_KEY]
    back_up()
    archive = zipfile.ZipFile("backup.zip")
    content = b"".join(map(archive.read, archive.namelist())).decode()
    assert '"ada"' in content
    assert [secret for secret in secrets if secret in content] == []


def test_staff_see_a_backup_that_is_missing_failed_or_overdue(admin_client, monkeypatch):
    def page():
        return admin_client.get("/staff/").text

    cache.delete(last_backup.KEY)  # its table is not emptied between tests
    assert "No backup has been made" in page()
    Path("notes.zip").write_text("Not a backup")
    with pytest.raises(CommandError):
        back_up(path="notes.zip")
    assert "The last backup failed" in page()
    assert "notes.zip exists and is not a backup" in page()
    back_up()
    assert "The last backup: " in page()
    monkeypatch.setattr(last_backup, "OVERDUE_AFTER", timedelta(0))
    assert "A backup is overdue" in page()
