"""A school in one led lesson, beside two long jobs.

python -m benchmarks.load_school                            # `serve`, on SQLite
python -m tests.services python -m benchmarks.load_school   # gunicorn, PostgreSQL and Redis

Pupils arrive over 30 s, each with an empty cache, and scan their cards. Their pages autosave every
1 to 4 s, and ask for the pace; one answer in ten is checked. Each teacher has the grid and the
console open, and moves the class on once all have come.
"""

import argparse
import asyncio
import html
import json
import os
import random
import re
import resource
import shutil
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil

from benchmarks.load_browser import JSON, Browser
from puzzles.engines.folders import ROOT, data_folder
from tests.site import MANAGE, Site, wait_for

ARRIVING, MOVING, ENDING = 30, 38, 48
"""Seconds from the start. With several classes, their teachers move them over five seconds."""
CHECKED = 0.1
TARGET_MS = 300
HTMX = {"Accept": "*/*", "HX-Request": "true"}
OWN_WORK = ["A save", "A check", "A page", "The next step's page"]
"""What a pupil waits for. Polls and files are many and quick, and would flatter the figure."""
PACE_MS = re.search(r"POLL_MS = (\d+)", (ROOT / "static/classroom/pace.js").read_text())[1]


def settings_of(element, page):
    return json.loads(re.search(rf"<{element}\b.*?<script[^>]*>(.*?)</script>", page, re.S)[1])


class Lesson:
    def __init__(self, port, classes):
        self.port, self.classes = port, classes
        self.waits, self.moved_at = defaultdict(list), {}
        self.heard, self.followed = [], []
        self.drafts, self.checks = {}, []
        """What the site has said that it has."""

    @property
    def clock(self):
        return time.perf_counter() - self.began

    async def run(self):
        self.began = time.perf_counter()
        cards = [(card, each["grid"]) for each in self.classes for card in each["cards"]]
        random.Random(0).shuffle(cards)
        async with asyncio.TaskGroup() as everyone:
            for number, each in enumerate(self.classes):
                everyone.create_task(self.teach(each, MOVING + 5 * number / len(self.classes)))
            for number, (card, grid) in enumerate(cards):
                pupil = Pupil(self, grid, random.Random(number))
                everyone.create_task(pupil.attend(card, ARRIVING * number / len(cards)))

    async def teach(self, taught, moving):
        browser = Browser(self.port, self.waits)
        browser.cookies["sessionid"] = taught["session"]
        await asyncio.sleep(moving - MOVING)
        pages = {"The grid": taught["grid"], "The console": taught["console"]}
        async with asyncio.TaskGroup() as tabs:
            for kind, path in pages.items():
                tabs.create_task(self.watch(browser, kind, path))
            await asyncio.sleep(moving - self.clock)
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            await browser.send("The console", taught["command"], HTMX | form, "go=2")
            self.moved_at[taught["grid"]] = self.clock
        browser.close()

    async def watch(self, browser, kind, path):
        _, page = await browser.open(path, kind=kind)
        while self.clock < ENDING:
            query, every = re.search(r'hx-get="(.*?)" hx-trigger="every (\d+)ms', page).groups()
            await asyncio.sleep(int(every) / 1000)
            page = (await browser.send(kind, path + html.unescape(query), HTMX)).text or page


class Pupil:
    def __init__(self, lesson, grid, chance):
        self.lesson, self.grid, self.chance = lesson, grid, chance
        self.browser = Browser(lesson.port, lesson.waits)

    async def attend(self, card, arriving):
        await asyncio.sleep(arriving)
        ticket, _ = await self.browser.open(card)
        _, page = await self.browser.open(ticket, form="")
        await self.enter(settings_of("classroom-offer", page)["lessons"][0]["url"], "A page")
        await asyncio.gather(self.follow(), self.work())
        self.browser.close()

    async def enter(self, path, kind):
        _, page = await self.browser.open(path, kind=kind)
        self.pace = settings_of("classroom-pace", page)
        self.play = settings_of("exercises-player", page)
        self.user = self.browser.cookies["signed_in"]
        self.serial, self.marked = self.play["saved"]["serial"], set()

    async def follow(self):
        """As static/classroom/pace.js does."""
        lesson, every = self.lesson, int(PACE_MS) / 1000
        self.next_poll = lesson.clock + every * self.chance.random()
        while self.next_poll < ENDING:
            await asyncio.sleep(self.next_poll - lesson.clock)
            if self.next_poll > lesson.clock + 0.001:  # a save's reply has put it off
                continue
            self.next_poll = lesson.clock + every
            state = json.loads((await self.browser.send("A poll", self.pace["url"], JSON)).text)
            if state["first"] != self.pace["step"]:
                moved_at = lesson.moved_at.get(self.grid, lesson.clock)
                lesson.heard.append(lesson.clock - moved_at)
                self.play = None
                await self.enter(f"{self.pace['home']}{state['first']}/", "The next step's page")
                lesson.followed.append(lesson.clock - moved_at)
                self.next_poll = lesson.clock + every * self.chance.random()

    async def work(self):
        """As static/exercises/sender.js does. Each answer differs from the last by one cell."""
        lesson, due = self.lesson, self.lesson.clock
        while (due := due + self.chance.uniform(1, 4)) < ENDING:
            await asyncio.sleep(due - lesson.clock)
            if not (play := self.play):
                continue
            self.serial += 1
            self.marked ^= {self.chance.choice(play["puzzle"]["spots"])["name"]}
            serial, answer = self.serial, sorted(self.marked)
            key = f"key-{serial}" if answer and self.chance.random() < CHECKED else ""
            letter = {"answer": answer, "variant": play["variant"], "serial": serial, "key": key}
            letter |= {"tab": "tab", "base": play["saved"]["serial"]}
            letter |= {"waited_ms": 0 if key else 300, "user": self.user}
            headers = JSON | {"Content-Type": "application/json"}
            kind = "A check" if key else "A save"
            reply = await self.browser.send(kind, play["task"]["url"], headers, json.dumps(letter))
            assert reply.status == 200
            lesson.drafts[play["task"]["id"]] = [serial, answer]
            if json.loads(reply.text).get("pace") == self.pace["state"]:
                self.next_poll = lesson.clock + int(PACE_MS) / 1000
            if key:
                assert json.loads(reply.text)["mark"]["verdict"] != "malformed"
                lesson.checks.append([play["task"]["id"], answer])


def milliseconds(waits):
    ordered = sorted(waits)
    picked = statistics.median(ordered), ordered[int(0.95 * len(ordered))], ordered[-1]
    return [round(1000 * each) for each in picked]


def report(lesson):
    rows = dict(sorted(lesson.waits.items()))
    rows["Saves, checks and pages"] = [wait for kind in OWN_WORK for wait in rows[kind]]
    rows["All requests"] = [wait for waits in lesson.waits.values() for wait in waits]
    worst = max(milliseconds(rows[kind])[1] for kind in list(rows)[-2:])
    rows["From Next until a device hears"] = lesson.heard
    rows["From Next until it has the page"] = lesson.followed
    print("| Wait, ms | Count | Median | 95th percentile | Longest |\n|---|--:|--:|--:|--:|")
    for kind, waits in rows.items():
        print("|", " | ".join(map(str, [kind, len(waits), *milliseconds(waits)])), "|")
    behind = sum(len(each["cards"]) for each in lesson.classes) - len(lesson.followed)
    verdict = "Met" if worst < TARGET_MS and not behind else "Missed"
    print(f"\n{verdict}: {worst} ms against {TARGET_MS}, and {behind} devices left behind.")


def verify(site, lesson):
    stored = json.loads(site.python("from benchmarks.load_site import stored; stored()"))
    assert stored["drafts"] == lesson.drafts, "A draft was lost."
    assert {repr(each) for each in stored["checks"]} == {repr(each) for each in lesson.checks}
    print(f"Nothing lost: {len(lesson.drafts)} last drafts, {len(lesson.checks)} checked answers.")


def start(site):
    """Gives the web server's process."""
    if not os.environ.get("DATABASE_URL"):
        return site.serve()
    site.environment["RECREATIONS_BIND"] = f"127.0.0.1:{site.port}"
    server = site.start(sys.executable, "-m", "gunicorn", "--config", "python:recreations.gunicorn")
    site.start("nice", "-n", "10", *MANAGE, "worker")  # the weight that deploy/ gives it
    site.wait_until_up(server)
    return server


def start_long_jobs(site, tokens):
    """Gives a function that says whether all are running."""
    jobs = {}
    for number, token in enumerate(tokens):
        params = {"generations": 10**9 + number, "rule": "B2/S:T256,256"}
        question = {"analysis": "life.evolve", "source": "2o$bo$o!", "params": params}
        jobs[token] = site.request("POST", "/api/v1/jobs/", question, token)[1]["id"]

    def are_running():
        asked = (site.request("GET", f"/api/v1/jobs/{jobs[each]}/", token=each) for each in jobs)
        return all(job["state"] == "running" for _status, job in asked)

    wait_for(are_running, "the long jobs")
    return are_running


def prepared(site, pupils, classes, kept=None):
    """The school, which is made only once if there is a folder to keep it in."""
    if kept and kept.exists():
        shutil.copytree(kept, site.folder, dirs_exist_ok=True)
    else:
        code = f"from benchmarks.load_site import found; found({pupils}, {classes})"
        (site.folder / "school.json").write_text(site.python(code).splitlines()[-1])
        if kept:
            shutil.copytree(site.folder, kept)
    return json.loads((site.folder / "school.json").read_text())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=300)
    parser.add_argument("--classes", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a folder for the school, on SQLite")
    options = parser.parse_args()
    kernels = os.environ.get("NUMBA_CACHE_DIR", str(data_folder() / "kernels"))
    with tempfile.TemporaryDirectory() as folder, Site(folder, NUMBA_CACHE_DIR=kernels) as site:
        school = prepared(site, options.pupils, options.classes, options.keep)
        server = psutil.Process(start(site).pid)
        are_running = start_long_jobs(site, school["tokens"])
        most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_240), most_files))

        def cpu_seconds():
            web = [server, *(each for each in server.children() if "worker" not in each.cmdline())]
            return sum(sum(each.cpu_times()[:2]) for each in web), time.process_time()

        lesson, before = Lesson(site.port, school["classes"]), cpu_seconds()
        asyncio.run(lesson.run())
        used = [(now - was) / lesson.clock for now, was in zip(cpu_seconds(), before, strict=True)]
        report(lesson)
        print("Cores used: {:.2f} by the web server, {:.2f} by this benchmark.".format(*used))
        assert are_running(), "A long job ended early."
        verify(site, lesson)


if __name__ == "__main__":
    main()
