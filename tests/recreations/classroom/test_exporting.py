"""Exports need no disk, and go a batch at a time; a large one is written by a child process."""

import errno
import io
import json
import multiprocessing
import tempfile
import zipfile

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from puzzles.analyses.registry import get_analysis
from puzzles.compute.child import ChildLost
from puzzles.jobs.submission import Question
from puzzles.services import batches, exporting
from recreations.accounts import archive
from recreations.classroom.classes import records
from recreations.classroom.work import standing
from tests.recreations.classroom.factories import Page, assign, make_class, task_of, url

ACCOUNT = "/accounts/export/"


@pytest.fixture
def downloads(ada, classroom, homework, make_puzzle):
    page = Page(task_of(homework, "Ann"))
    page.check(page.right)
    make_puzzle(ada, "#C " + "long " * 20_000 + "\n3o!")
    files = [url("gradebook-file", classroom, target) for target in ("xlsx", "moodle", "canvas")]
    member = classroom.members.get(name="Ann")
    return [url("export", classroom), url("export-pupil", member), *files, ACCOUNT]


@pytest.fixture
def all_large(monkeypatch):
    monkeypatch.setattr(exporting, "LIGHT_BYTES", -1)


def read(response):
    """Without the dates that a zip holds."""
    assert response.status_code == 200
    content, kind = response.getvalue(), response["Content-Type"]
    if "spreadsheet" in kind:
        return {page.title: list(page.values) for page in load_workbook(io.BytesIO(content))}
    if "zip" in kind:
        files = zipfile.ZipFile(io.BytesIO(content))
        return {name: files.read(name) for name in files.namelist()}
    return content


@pytest.mark.django_db(transaction=True)
def test_everything_downloads_when_nothing_can_be_written(teacher, downloads, monkeypatch):
    expected = [read(teacher.get(address)) for address in downloads]

    def no_file(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    def no_writing(execute, sql, *rest):
        if not sql.startswith(("INSERT", "UPDATE", "DELETE")):
            return execute(sql, *rest)
        cause = Exception()
        cause.sqlite_errorname = "SQLITE_FULL"
        raise OperationalError from cause

    monkeypatch.setattr(tempfile, "gettempdir", no_file)
    monkeypatch.setenv("RECREATIONS_RATE_EXPORTS", "1")
    with connection.execute_wrapper(no_writing):
        assert [read(teacher.get(address)) for address in downloads] == expected
        assert teacher.get("/lab/life/export/?format=rle&source=3o!").status_code == 200
        assert teacher.get(ACCOUNT).status_code == 429


def test_a_class_is_read_a_slice_at_a_time_with_the_same_result(teacher, ada, monkeypatch):
    classroom = make_class(ada, *"ABCDE")
    for _ in range(2):
        assign(classroom)
    files = [url("export", classroom), url("gradebook-file", classroom, "xlsx")]
    expected, sizes = [read(teacher.get(address)) for address in files], []
    whole = standing.progress_of
    monkeypatch.setattr(records, "SLICE_TASKS", 4)
    monkeypatch.setattr(records, "progress_of", lambda rows: sizes.append(len(rows)) or whole(rows))
    assert [read(teacher.get(address)) for address in files] == expected
    assert teacher.get(url("gradebook", classroom)).text.count('<th scope="row">') == 5
    assert teacher.get(url("class", classroom)).context["tallies"][0][1]["pupils"] == 5
    assert max(sizes) == 4
    assert [pupil["name"] for pupil in json.loads(expected[0])["pupils"]] == list("ABCDE")


def test_an_account_takes_a_few_queries_for_each_batch(ada, make_puzzle, monkeypatch):
    def queries(more):
        for _ in range(more):
            revision = make_puzzle(ada)
            Question.check(get_analysis("life.evolve"), revision, {"generations": 4}).submit(ada)
        with CaptureQueriesContext(connection) as made:
            content = b"".join(archive.write(ada.pk))
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
        assert sum(name.endswith("/1.rle") for name in names) == ada.puzzles.count()
        return len(made)

    monkeypatch.setattr(batches, "BATCH_ROWS", 10)
    one_batch = queries(1)
    assert queries(9) == one_batch
    assert queries(10) == one_batch + 5


def test_size_counts_what_the_rows_hold(ada, classroom, homework):
    page = Page(task_of(homework, "Ann"))
    page.check(page.right)
    assert archive.size_of(ada) < exporting.LIGHT_BYTES
    page.task.attempts.update(answer="x" * exporting.LIGHT_BYTES)
    assert (
        min(archive.size_of(ada), records.size_of(classroom.members.all())) > exporting.LIGHT_BYTES
    )


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_child_writes_the_same_files_in_the_readers_language(teacher, downloads, request):
    teacher.cookies["django_language"] = "ru"
    expected = [read(teacher.get(address)) for address in downloads]
    request.getfixturevalue("all_large")
    before = set(multiprocessing.active_children())
    for address, content in zip(downloads, expected, strict=True):
        response = teacher.get(address)
        assert response.streaming
        assert read(response) == content
    assert set(multiprocessing.active_children()) == before


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_one_user_cannot_take_every_place_and_a_cut_download_does_not_end_as_a_whole_one(
    teacher, classroom, homework, all_large
):
    page = Page(task_of(homework, "Ann"))
    page.check(page.right)
    page.task.attempts.update(answer="x" * 10**7)
    before = set(multiprocessing.active_children())
    first = teacher.get(url("export", classroom))
    (child,) = set(multiprocessing.active_children()) - before
    second = teacher.get(url("export", classroom))
    assert teacher.get(url("export", classroom)).status_code == 429
    assert read(page.client.get(ACCOUNT))
    child.kill()
    with pytest.raises(ChildLost):
        first.getvalue()
    second.close()
    assert set(multiprocessing.active_children()) == before
