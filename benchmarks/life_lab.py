"""How smoothly the Life lab plays: python -m benchmarks.life_lab [GIANT.mc.gz ...]

Soups play in the browser. Each file that is named plays from the server, at several step sizes.
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

from puzzles.engines.files import unpack
from puzzles.subjects.life.engine import formats
from puzzles.subjects.life.engine.pattern import Pattern
from puzzles.subjects.life.engine.rules import parse_rule
from puzzles.subjects.life.engine.stepping import advance
from tests.site import Site

GENERATIONS = 240
STRIDES = (1, 8, 16, 128, 1024)
WARMING_FRAMES, SERVER_FRAMES = 3, 60
SIXTY_A_SECOND = "6"
GLIDER = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]


def soup(rule_name: str, side: int, age: int = 0) -> Pattern:
    """A new soup soon loses most of its cells. An older, wider one keeps its number."""
    random, rule = np.random.default_rng(1), parse_rule(rule_name)
    board = (random.random((side, side)) < 0.35) * random.integers(1, rule.states, (side, side))
    return advance(Pattern.from_array(board.astype(np.uint8), rule, -side // 2, -side // 2), age)


def fleet() -> Pattern:
    places = [(20 * x, 20 * y) for y in range(40) for x in range(50)]
    return Pattern.of((left + x, top + y) for left, top in places for x, y in GLIDER)


def open_in_lab(page: Page, source: bytes) -> None:
    page.goto("/lab/life/")
    opening = """async (source) => {
        const site = document.querySelector("[type=module]").src;
        const { requestJson } = await import(new URL("lib/server.js", site));
        return (await requestJson("/lab/life/open/", { source })).url;
    }"""
    page.goto(page.evaluate(opening, unpack(source).decode()))
    page.wait_for_selector("[data-population]:not(:empty)")
    page.locator("life-lab [data-speed]").fill(SIXTY_A_SECOND)


def play(page: Page, frames: int) -> tuple[float, float]:
    """The page's CPU milliseconds for a step and its frame, and the frames drawn in a second."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")

    playing = """(frames) => new Promise((done) => {
        const lab = document.querySelector("life-lab");
        const drawn = new Set();
        lab.addEventListener("life-drawn", function count() {
            if (drawn.add(lab.model.now.generation).size <= frames) return;
            lab.removeEventListener("life-drawn", count);
            done(lab.playback.controls.pause());
        });
        drawn.add(lab.model.now.generation);
        lab.playback.controls.play();
    })"""
    cpu, wall = busy(), time.monotonic()
    page.evaluate(playing, frames)
    cpu, wall = busy() - cpu, time.monotonic() - wall
    return 1000 * cpu / frames, frames / wall


def in_browser(page: Page) -> None:
    patterns = {
        "A new Life soup": soup("B3/S23", 535),
        "A wider, older one": soup("B3/S23", 1230, age=60),
        "A new Life soup on a torus": soup("B3/S23:T535,535", 535),
        "A new QuadLife soup": soup("QuadLife", 535),
        "2,000 gliders, far apart": fleet(),
    }
    print("| Pattern | Cells at first | At the end | CPU ms a frame | Frames a second |")
    print("|---|--:|--:|--:|--:|")
    for name, pattern in patterns.items():
        open_in_lab(page, formats.write(pattern).encode())
        cpu, rate = play(page, GENERATIONS)
        cells = page.inner_text("[data-population]")
        print(f"| {name} | {pattern.population:,} | {cells} | {cpu:.1f} | {rate:.0f} |", flush=True)


def from_server(page: Page, file: Path) -> None:
    open_in_lab(page, file.read_bytes())
    print(f"\n| Step size in {file.name} | Frames a second |\n|--:|--:|")
    for stride in STRIDES:
        page.locator("life-lab [data-stride]").select_option(str(stride))
        play(page, WARMING_FRAMES)
        print(f"| {stride:,} | {play(page, SERVER_FRAMES)[1]:.1f} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        site.serve()
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=site.url, viewport={"width": 1366, "height": 768})
        in_browser(page)
        for name in sys.argv[1:]:
            from_server(page, Path(name))


if __name__ == "__main__":
    main()
