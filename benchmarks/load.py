"""The site under load: pages' CPU time, long lists, two workers. See also load_school.py.

python -m benchmarks.load                            # SQLite and waitress
python -m tests.services python -m benchmarks.load   # PostgreSQL, Redis and gunicorn

Name some of `pages workers lists` to run only those.
"""

import http.client
import os
import statistics
import sys
import tempfile
import time
from http.cookies import SimpleCookie

import psutil

from benchmarks.load_school import prepared
from puzzles.engines.folders import data_folder
from tests.site import Site, wait_for

REPEATS = 200
ARTICLE, PERMALINK = "/en/life/", "/p/life-gosper-gun/1/"
LISTS = [
    "/gallery/",
    "/gallery/?q=puzzles&kind=life&tag=filler",
    "/gallery/?q=puzzle+77",
    "/u/teacher/",
    "/my/",
    "/my/results/",
    "/api/v1/puzzles/",
    "/api/v1/jobs/",
]
BATCH = 12


class Browser:
    def __init__(self, site):
        self.connection = http.client.HTTPConnection("127.0.0.1", site.port, timeout=120)
        self.cookies, self.waits, self.used = SimpleCookie(), [], 0

    def send(self, path, body=None):
        headers = {"Cookie": "; ".join(f"{k}={v.value}" for k, v in self.cookies.items())}
        headers["Accept-Encoding"] = "gzip"
        if body is not None:
            headers["X-CSRFToken"] = self.cookies["csrftoken"].value
            headers["Content-Type"] = "application/json"
        began = time.perf_counter()
        if began - self.used > 1:  # gunicorn has hung up by now
            self.connection.close()
        self.connection.request("GET" if body is None else "POST", path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        self.used = time.perf_counter()
        self.waits.append(self.used - began)
        assert response.status < 400, (path, response.status, content[:300])
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return content

    def sign_in(self, card):
        self.send("/card/")  # for the CSRF cookie
        self.send(card, "")
        return self


def pages(site, server, card):
    def cpu_seconds():
        return sum(sum(each.cpu_times()[:2]) for each in [server, *server.children()])

    print("| Page, CPU ms | A visitor | Signed in |\n|---|--:|--:|")
    for name, path in {"An article": ARTICLE, "A permalink": PERMALINK}.items():
        costs = []
        for browser in (Browser(site), Browser(site).sign_in(card)):
            for _repeat in range(2):  # the first fills each process's caches
                began = cpu_seconds()
                for _ in range(REPEATS):
                    browser.send(path)
            costs.append(1000 * (cpu_seconds() - began) / REPEATS)
        print(f"| {name} | {costs[0]:.1f} | {costs[1]:.1f} |", flush=True)


def lists(site):
    session = site.python("from benchmarks.load_site import *; print(session_of('teacher'))")

    def medians(total):
        site.python(f"from benchmarks.load_site import stock; stock({total})")
        browser = Browser(site)
        browser.cookies["sessionid"] = session
        for path in LISTS:
            browser.waits.clear()
            for _ in range(15):
                browser.send(path)
            yield 1000 * statistics.median(browser.waits)

    print("| Page, median ms | 100 puzzles | 100,000 |\n|---|--:|--:|")
    for path, few, many in zip(LISTS, list(medians(100)), medians(100_000), strict=True):
        print(f"| `{path}` | {few:.0f} | {many:.0f} |", flush=True)


def workers(site):
    token, asked = site.token("ada"), iter(range(10**6))

    def state_of(job):
        return site.request("GET", f"/api/v1/jobs/{job}/", token=token)[1]["state"]

    def batch(size):
        began, jobs = time.perf_counter(), []
        for _ in range(size):
            params = {"generations": 10**6 + next(asked), "rule": "B2/S:T256,256"}
            question = {"analysis": "life.evolve", "source": "2o$bo$o!", "params": params}
            jobs.append(site.request("POST", "/api/v1/jobs/", question, token)[1]["id"])
        for job in reversed(jobs):
            while (state := state_of(job)) in ("queued", "running"):
                time.sleep(0.3)  # seldom, so that the asking takes no core from the workers
            assert state == "done"
        return time.perf_counter() - began

    seconds = []
    for count in (1, 2):
        site.worker()
        present = "print(Worker.objects.alive().count())"
        wait_for(lambda: site.python(present) == str(count), "a worker")  # noqa: B023
        batch(2 * count)
        seconds.append(batch(BATCH))
    one, two = seconds
    print(f"{BATCH} long jobs: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f}×")


def main():
    parts = sys.argv[1:] or ["pages", "workers", "lists"]
    kernels = os.environ.get("NUMBA_CACHE_DIR", str(data_folder() / "kernels"))
    with tempfile.TemporaryDirectory() as folder, Site(folder, NUMBA_CACHE_DIR=kernels) as site:
        card = prepared(site, pupils=1, classes=1)["classes"][0]["cards"][0]
        if os.environ.get("DATABASE_URL"):
            site.environment["RECREATIONS_BIND"] = f"127.0.0.1:{site.port}"
            config = "python:recreations.gunicorn"
            server = site.start(sys.executable, "-m", "gunicorn", "--config", config)
            site.wait_until_up(server)
        else:
            server = site.serve("--no-worker")
        runs = {
            "pages": lambda: pages(site, psutil.Process(server.pid), card),
            "workers": lambda: workers(site),
            "lists": lambda: lists(site),
        }
        for part in parts:
            runs[part]()
            print(flush=True)


if __name__ == "__main__":
    main()
