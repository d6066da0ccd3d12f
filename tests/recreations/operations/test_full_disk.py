import errno
import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.storage import default_storage
from django.db import OperationalError

from puzzles.jobs import submission
from puzzles.jobs.models import Job
from puzzles.models import Blob, Puzzle
from puzzles.services.faults import diagnose
from tests.puzzles.jobs import chores
from tests.site import ROOT

pytestmark = pytest.mark.django_db


@pytest.fixture
def files(monkeypatch):
    """Fills the disk, and gives a function that lists what is in storage."""

    def refuse(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", refuse)
    return lambda: {path for path in Path(default_storage.location).rglob("*") if path.is_file()}


def test_a_save_is_refused_with_the_text_intact_and_nothing_written(client, ada, files):
    before = files()
    client.force_login(ada)
    source = "#C " + "precious " * 10_000 + "\n3o!"
    response = client.post("/new/life/", {"source": source, "visibility": "private"})
    assert response.status_code == 507
    assert "disk is full" in response.text
    assert source in response.text
    assert (files(), Puzzle.objects.count(), Blob.objects.count()) == (before, 0, 0)


def test_a_job_fails_with_the_reason(ada, files, run_jobs):
    submission.in_background(ada, chores.add, {"a": "x" * 100_000, "b": "y"})
    run_jobs()
    assert Job.objects.get().error["code"] == "disk-full"


def test_sqlites_own_word_for_it_is_understood():
    database = sqlite3.connect(":memory:")
    database.executescript("CREATE TABLE t (x); PRAGMA max_page_count = 2")
    with pytest.raises(sqlite3.OperationalError) as full:
        database.execute("INSERT INTO t VALUES (zeroblob(100000))")
    database.close()
    wrapped = OperationalError()
    wrapped.__cause__ = full.value
    assert diagnose(wrapped)[0] == 507


@pytest.mark.exhaustive
@pytest.mark.slow
def test_a_site_outlives_a_disk_that_really_fills(tmp_path):
    apart = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run(" ".join([*apart, "true"]), shell=True, capture_output=True).returncode:
        pytest.skip("needs Linux's user namespaces, to mount a small disk")
    command = [*apart, sys.executable, "-m", "tests.recreations.operations.small_disk", tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
