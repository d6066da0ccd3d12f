"""What another user's save takes while a large class, and a large account, is exported or deleted.

python -m benchmarks.bulk [--pupils 500] [--assignments 40] [--exercises 3] [--puzzles 10000]

It fails if a save takes a second, or the web process grows by 100 MB.
"""

import argparse
import contextlib
import json
import sqlite3
import statistics
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import psutil

from tests.site import PASSWORD, Site, wait_for

MAX_SAVE_SECONDS = 1
MAX_GROWTH_MB = 100
CSRF = "a" * 32
SERIALS = count()


def save(site, token):
    glider = {"kind": "life", "source": f"#C {next(SERIALS)}\nbo$2bo$3o!"}
    began = time.perf_counter()
    status, reply = site.request("POST", "/api/v1/puzzles/", glider, token)
    assert status == 201, reply
    return time.perf_counter() - began


def fetch(site, session, path, form=None):
    """The bytes in the reply."""
    headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}
    data = None if form is None else urllib.parse.urlencode(form).encode()
    request = urllib.request.Request(site.url + path, data, headers)
    with urllib.request.urlopen(request, timeout=600) as reply:
        return sum(map(len, iter(lambda: reply.read(2**20), b"")))


def is_removed(site):
    with contextlib.closing(sqlite3.connect(site.folder / "recreations.sqlite3")) as database:
        query = "SELECT state FROM jobs_computation WHERE is_stepwise AND state != 'done'"
        states = database.execute(query).fetchall()
    assert ("failed",) not in states
    return not states


def megabytes(process):
    try:
        memory = process.memory_info()
        return (memory.rss - memory.shared) / 10**6  # without the mapped database
    except psutil.Error:
        return 0


def measure(name, site, web, token, action):
    earlier, before = set(web.children()), megabytes(web)
    saves, growth, child = [], 0, 0
    began = time.perf_counter()
    with ThreadPoolExecutor(2) as threads:
        running = threads.submit(action)

        def keep_saving():
            while not saves or not running.done():
                saves.append(save(site, token))
                time.sleep(0.1)

        saving = threads.submit(keep_saving)
        while not saving.done():
            growth = max(growth, megabytes(web) - before)
            child = max([child, *map(megabytes, set(web.children()) - earlier)])
            time.sleep(0.05)
        saving.result()
        size = running.result()
    figures = [
        f"{time.perf_counter() - began:.0f}",
        f"{size / 10**6:.2f}" if size else "",
        f"{statistics.median(saves):.2f}, {max(saves):.2f}",
        f"{growth:.0f}",
        f"{child:.0f}" if child else "",
    ]
    print(f"| {name} | {' | '.join(figures)} |", flush=True)
    return max(saves) < MAX_SAVE_SECONDS and growth < MAX_GROWTH_MB


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = {"pupils": 500, "assignments": 40, "exercises": 3, "puzzles": 10_000}
    for name, default in sizes.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    sizes = vars(parser.parse_args())
    settings = {"DATABASE_URL": "", "RECREATIONS_RATE_WRITES": "1000000"}
    with tempfile.TemporaryDirectory() as folder, Site(folder, **settings) as site:
        site.manage("migrate")
        site.manage("load_examples")
        keys = json.loads(site.python(f"from benchmarks.bulk_site import *; fill(**{sizes})"))
        session = site.python("from benchmarks.load_site import *; print(session_of('teacher'))")
        web, token = psutil.Process(site.serve().pid), site.token("ada")
        classroom = f"/classes/{keys['class']}"
        save(site, token)
        fetch(site, session, "/classes/")

        def get(path):
            return lambda: fetch(site, session, path)

        def delete(path):
            def run():
                fetch(site, session, path, {"password": PASSWORD})
                wait_for(lambda: is_removed(site), "the removal", 1800)

            return run

        actions = {
            "Nothing": lambda: time.sleep(10),
            "The class as JSON": get(f"{classroom}/export/"),
            "The gradebook as XLSX": get(f"{classroom}/gradebook/xlsx/"),
            "The gradebook as CSV": get(f"{classroom}/gradebook/canvas/"),
            "The gradebook's page": get(f"{classroom}/gradebook/"),
            "Deleting an assignment": delete(f"/classes/assignments/{keys['assignment']}/delete/"),
            "Deleting the class": delete(f"{classroom}/delete/"),
            "The account as a zip": get("/accounts/export/"),
            "Deleting the account": delete("/accounts/delete/"),
        }
        print("| Meanwhile | Takes, s | MB | A save, s | Web process grows, MB | Its child, MB |")
        print("|---|--:|--:|--:|--:|--:|")
        passed = [measure(name, site, web, token, action) for name, action in actions.items()]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
