"""A real site for tests and benchmarks: `manage.py serve`, on a free port, with its own data."""

import contextlib
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[1]
MANAGE = [sys.executable, str(ROOT / "manage.py")]
PASSWORD = "a glider in the fog"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for(condition, what, seconds=180):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@contextlib.contextmanager
def scratch_database(server_url):
    """The URL of a new, empty database on the same PostgreSQL server."""
    import psycopg

    name = f"scratch_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def loaded_folder():
    """A data folder that is migrated and has the examples, made once in a run of the tests."""
    shared = Path(os.environ["TESTS_SHARED_FOLDER"])
    loaded = shared / "loaded-site"
    if not loaded.exists():
        with Site(shared / uuid.uuid4().hex, DATABASE_URL="") as site:
            site.python(
                "from django.core.management import call_command as run;"
                "run('migrate', verbosity=0); run('load_examples')"
            )
        with contextlib.suppress(OSError):  # another process was quicker
            site.folder.rename(loaded)
    return loaded


class Site:
    def __init__(self, folder, **environment):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "log.txt"
        self.environment = os.environ | {
            "RECREATIONS_DATA": str(self.folder),
            "RECREATIONS_WARM_KERNELS": "0",
            **environment,
        }
        for of_the_tests in ("DJANGO_ALLOW_ASYNC_UNSAFE", "DJANGO_SETTINGS_MODULE"):
            self.environment.pop(of_the_tests, None)
        self.headers = {}
        self._processes = []
        self._cleanup = contextlib.ExitStack()

    def __enter__(self):
        """Under DATABASE_URL the site gets a database of its own, unless it was given one."""
        url = os.environ.get("DATABASE_URL")
        if url and self.environment["DATABASE_URL"] == url:
            self.environment["DATABASE_URL"] = self._cleanup.enter_context(scratch_database(url))
        return self

    def __exit__(self, *error):
        for process in self._processes:
            process.terminate()
        for process in self._processes:
            try:
                process.wait(20)
            except subprocess.TimeoutExpired:
                process.kill()
        self._cleanup.close()

    def start(self, *command):
        with self.log.open("ab") as log:
            process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        self._processes.append(process)
        return process

    def serve(self, *options):
        if self._can_copy_the_examples():
            shutil.copytree(loaded_folder(), self.folder, dirs_exist_ok=True)
        process = self.start(*MANAGE, "serve", "--port", str(self.port), *options)
        self.wait_until_up(process)
        return process

    def _can_copy_the_examples(self):
        """A first start takes three times as long. `tests/installed.py` goes through one."""
        return (
            "TESTS_SHARED_FOLDER" in os.environ
            and self.environment["RECREATIONS_DATA"] == str(self.folder)
            and not self.environment.get("DATABASE_URL")
            and not any(self.folder.iterdir())
        )

    def worker(self):
        return self.start(*MANAGE, "worker")

    def wait_until_up(self, process):
        def is_up():
            assert process.poll() is None, self.log.read_text()
            with contextlib.suppress(OSError):
                return self.request("GET", "/healthz")[0] == 200

        wait_for(is_up, "the site to start")

    def manage(self, *arguments, stdin=None):
        done = subprocess.run(
            [*MANAGE, *arguments], env=self.environment, input=stdin, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        """Run code in the site's Django shell, where the models are imported already."""
        return self.manage("shell", "--verbosity", "0", "--command", code).strip()

    def token(self, name):
        self.python(f"User.objects.create_user({name!r}, password={PASSWORD!r})")
        credentials = {"username": name, "password": PASSWORD}
        status, reply = self.request("POST", "/api/v1/token/", credentials)
        assert status == 200, (reply, self.log.read_text()[-3000:])
        return reply["token"]

    def request(self, method, path, body=None, token=None):
        """The status, and the JSON or else the bytes."""
        headers = {"Content-Type": "application/json", **self.headers}
        if token:
            headers["Authorization"] = f"Token {token}"
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.url + path, data, headers, method=method)
        try:
            response = urllib.request.urlopen(request, timeout=120)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            content = response.read()
        is_json = response.headers.get("Content-Type") == "application/json"
        return response.status, json.loads(content) if is_json else content

    def script(self):
        """The hashed address of the script that every page loads."""
        return re.search(r'/static/[^"]*/site.js', self.request("GET", "/")[1].decode())[0]

    def job(self, job_id, token, until=("done", "failed", "cancelled")):
        def reached():
            job = self.request("GET", f"/api/v1/jobs/{job_id}/", token=token)[1]
            return job if job["state"] in until else None

        return wait_for(reached, f"job {job_id} to be {until}")
