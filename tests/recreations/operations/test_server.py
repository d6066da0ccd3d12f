"""The server that `serve` runs, on loopback, round an application that the tests control."""

import contextlib
import http.client
import os
import queue
import select
import selectors
import socket
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from django.db import connection, transaction
from django.urls import reverse

from recreations.accounts.models import User
from recreations.operations.server import capacity, flushing, listening, priority, turns
from recreations.operations.server.channels import QUICK
from recreations.operations.sqlite.base import DatabaseWrapper, leaving_unflushed
from tests.site import MANAGE, Site, wait_for

on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL flushes itself")


@pytest.fixture
def start(monkeypatch, settings):
    """Takes a function from a request's path to its reply's chunks, and gives the server."""
    settings.WEB_PROCESSES = 1
    monkeypatch.setattr("resource.setrlimit", lambda *arguments: None)
    monkeypatch.setattr(listening, "get_internal_wsgi_application", lambda: None)
    monkeypatch.setattr(listening, "SPARED_SECONDS", 0.05)
    with contextlib.ExitStack() as cleanup:

        def start(answer=lambda path: [b"ok"]):
            def application(environ, start_response):
                start_response("200 OK", [])
                return answer(environ["PATH_INFO"])

            [listener] = listening.listen("127.0.0.1", 0)
            server = listening.Server([listener])
            server.application, server.port = application, listener.getsockname()[1]
            thread = threading.Thread(target=server.run)
            thread.start()
            cleanup.callback(thread.join)
            cleanup.callback(server.stop)
            return server

        yield start


def ask(server, path="/", device=None):
    device = device or http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    device.request("GET", path)
    return device


def reply(device):
    return device.getresponse().read()


def test_with_only_select_it_takes_more_devices_than_select_does(start, monkeypatch):
    class OnWindows(selectors.SelectSelector):
        def _select(self, readers, writers, others, timeout):
            assert len(readers) <= capacity.SELECT_LIMIT
            return select.select(readers, writers, others, timeout)

    monkeypatch.setattr(capacity, "SELECT_LIMIT", 32)  # Linux's own takes only low descriptors
    monkeypatch.setattr(selectors, "SelectSelector", OnWindows)
    monkeypatch.setattr(selectors, "DefaultSelector", OnWindows)
    server = start()
    halfway = socket.create_connection(("127.0.0.1", server.port))
    halfway.sendall(b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n1")
    devices = [ask(server) for _ in range(80)]
    assert [reply(each) for each in devices] == [b"ok"] * 80
    halfway.sendall(b"2")  # it was not idle, so it was not closed to make room
    assert halfway.recv(100).startswith(b"HTTP/1.1 200")


def test_a_silent_connection_is_closed(start, monkeypatch):
    monkeypatch.setattr(listening, "SILENCE_SECONDS", 0.1)
    slow = socket.create_connection(("127.0.0.1", start().port), timeout=60)
    slow.sendall(b"GET / HT")
    assert slow.recv(100) == b""


def test_eight_run_at_once_and_then_answers_go_before_pages(start):
    begun, ends = queue.Queue(), threading.Semaphore(0)

    def answer(path):
        begun.put(path)
        ends.acquire(timeout=60)
        return [b"ok"]

    server = start(answer)
    devices = [ask(server, "/long/") for _ in range(turns.AT_ONCE)]
    assert {begun.get(timeout=60) for _ in devices} == {"/long/"}
    devices += [ask(server, "/page/"), ask(server, "/work/tasks/abc/answer/")]
    wait_for(lambda: len(server.turns._waiting) == 2, "both to queue")
    ends.release()
    assert begun.get(timeout=60) == "/work/tasks/abc/answer/"
    ends.release(len(devices))
    assert {reply(each) for each in devices} == {b"ok"}


def test_a_stream_waits_for_its_reader_and_ends_when_it_leaves(start):
    made, ended = [], threading.Event()

    def stream():
        try:
            for _ in range(200):
                made.append(1)
                yield bytes(2**20)
        finally:
            ended.set()

    server = start(lambda path: stream() if path == "/export/" else [b"ok"])
    download = ask(server, "/export/").getresponse()
    assert download.read(30 * 2**20) == bytes(30 * 2**20)
    assert reply(ask(server)) == b"ok"
    download.close()
    assert ended.wait(60)
    assert len(made) < 100


@on_sqlite
def test_a_write_is_answered_only_once_it_is_on_the_disk(start, transactional_db, monkeypatch):
    flushing_began, outcomes, really_flush = queue.Queue(), queue.Queue(), flushing.flush

    def flush(database):
        flushing_began.put(os.path.exists(f"{database}-wal"))  # noqa: PTH110
        if error := outcomes.get(timeout=60):
            raise error
        really_flush(database)

    def answer(path):
        if path != "/":
            User.objects.create(username=path)
        return [str(User.objects.count()).encode()]

    monkeypatch.setattr(flushing, "flush", flush)
    server = start(answer)
    writer = ask(server, "/ann")
    assert flushing_began.get(timeout=60)
    assert reply(ask(server)) == b"1"
    assert not select.select([writer.sock], [], [], 0.1)[0]
    outcomes.put(None)
    assert reply(writer) == b"1"
    outcomes.put(OSError("The stick was pulled out"))
    with pytest.raises(ConnectionError):
        reply(ask(server, "/bob", writer))


@on_sqlite
def test_writers_take_turns_and_outside_a_request_wait_for_the_disk(transactional_db):
    def write(number):
        with contextlib.closing(connection):
            connection.cursor().execute("PRAGMA busy_timeout=0")  # SQLite itself would not wait
            with contextlib.suppress(KeyError), transaction.atomic():
                User.objects.create(username=f"user{User.objects.count()}")
                if number % 4 == 0:
                    raise KeyError
            return connection.cursor().execute("PRAGMA synchronous").fetchone()

    User.objects.exists()  # keeps the log open, which the last to close would lock to remove
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(write, range(24))) == {(2,)}
    assert User.objects.count() == 18


@on_sqlite
def test_the_log_that_is_flushed_is_the_one_beside_a_linked_database(db, tmp_path, monkeypatch):
    (link := tmp_path / "link.sqlite3").symlink_to(tmp_path / "real.sqlite3")
    linked, written = DatabaseWrapper(connection.settings_dict | {"NAME": link}), []
    monkeypatch.setattr("recreations.operations.sqlite.base.connections", {"default": linked})
    with contextlib.closing(linked):
        with leaving_unflushed(written.append):
            linked.cursor().execute("CREATE TABLE marks (points)")
        assert [Path(f"{each}-wal").exists() for each in written] == [True]


def test_the_addresses_that_go_first_are_those_of_the_site():
    names = ["pace", "task-answer", "command", "contest-command", "grid", "work"]
    first = [name for name in names if QUICK.match(reverse(f"classroom:{name}", args=["a1"]))]
    assert first == names[:4]


def test_a_workers_children_are_put_last_and_it_is_not():
    with subprocess.Popen(["sh", "-c", "cat; :"], stdin=subprocess.PIPE) as started:
        worker = psutil.Process(started.pid)
        [job] = wait_for(worker.children, "its child")
        priority.put_jobs_last(worker.pid)
        assert worker.nice() == psutil.Process().nice()
        assert job.nice() == max(priority.NICENESS, worker.nice())


@pytest.mark.slow
@pytest.mark.real_worker
def test_a_crowd_is_served_with_256_files_and_outlives_the_second_process(tmp_path, monkeypatch):
    limited = ["sh", "-c", 'ulimit -n 256 && exec "$@"', "sh", *MANAGE]
    monkeypatch.setattr("tests.site.MANAGE", limited)
    with Site(tmp_path / "site") as site:
        first = psutil.Process(site.serve("--no-worker").pid)
        devices, script = [None] * 400, site.script()

        def holder():
            for number, device in enumerate(devices):
                try:
                    text = reply(device := ask(site, script, device))
                except ConnectionError:  # closed while idle: a browser opens another
                    text = reply(device := ask(site, script))
                assert b"loadElements" in text
                devices[number] = device
            time.sleep(1)
            return next((c for c in first.children() if len(c.net_connections()) > 50), None)

        wait_for(holder, "a second process to take devices").kill()
        holder()
        assert "Traceback" not in site.log.read_text()
