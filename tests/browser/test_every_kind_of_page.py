"""Accessibility, width, script weight and the console, at both sizes and in both themes."""

import pytest
from django.utils import translation

from puzzles.exercises.stock import stock_challenges
from puzzles.subjects import KINDS
from recreations.articles.library import chapters_of
from tests.browser.steps import ask, sign_up
from tests.oracles import axe_source

pytestmark = [pytest.mark.browser, pytest.mark.slow]

MAX_SCRIPT_BYTES = 150_000
LOOKS = {
    "desktop, light, English": {"color_scheme": "light", "locale": "en"},
    "phone, dark, Russian": {"phone": True, "color_scheme": "dark", "locale": "ru"},
}
DESKTOP, PHONE = LOOKS
in_each_look = pytest.mark.parametrize(
    "look", [pytest.param(DESKTOP, marks=pytest.mark.exhaustive), PHONE]
)
PAGES = [
    *["/", "/gallery/?kind=life", "/new/", "/my/", "/accounts/login/", "/accounts/signup/"],
    *["/p/life-gosper-gun/", "/p/maze-chevening/", "/p/chess-reti/", "/p/maze-switchback/1/embed/"],
    *["/practice/", "/lessons/", "/classes/", "/card/", "/challenges/", "/challenges/mine/"],
    *["/sheets/", "/s/life-three-laws/", "/s/life-three-laws/1/", "/s/life-three-laws/end/"],
    *["/learn/", "/daily/"],
]
AXE = """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
    .map((fault) => `${fault.id}: ${fault.nodes[0].html.slice(0, 150)}`)"""
SCRIPT_BYTES = """performance.getEntriesByType("resource")
    .filter((file) => file.name.endsWith(".js"))
    .reduce((sum, file) => sum + file.encodedBodySize, 0)"""


def faults_of(page, path):
    page.goto(path)
    page.wait_for_function("() => !document.querySelector(':not(:defined)')")
    page.evaluate(axe_source())
    found = page.evaluate(AXE)
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append("scrolls sideways")
    if (weight := page.evaluate(SCRIPT_BYTES)) > MAX_SCRIPT_BYTES:
        found.append(f"{weight} bytes of script")
    return [f"{path}: {fault}" for fault in found]


@in_each_look
def test_the_sites_pages(new_page, look):
    member = new_page()
    sign_up(member)
    member.goto("/p/chess-king-e1/?ask=chess.paths")
    answer = ask(member, "chess.paths", start="e1", end="d8")
    result = answer.get_by_role("link", name="Link to this result").get_attribute("href")
    page = new_page(**LOOKS[look])
    challenges = [f"/c/{kind}-{next(iter(stock_challenges(kind)))}/" for kind in KINDS]
    others = [result, *challenges, f"{challenges[0]}print/", f"{challenges[-1]}embed/"]
    faults = [fault for path in [*PAGES, *others] for fault in faults_of(page, path)]
    page.context.add_cookies(member.context.cookies())
    faults += [fault for path in ("/accounts/", "/my/results/") for fault in faults_of(page, path)]
    assert faults == []


@in_each_look
@pytest.mark.parametrize("kind", KINDS)
def test_every_chapter(new_page, kind, look):
    page = new_page(**LOOKS[look])
    with translation.override(LOOKS[look]["locale"]):
        paths = [chapter.url for chapter in chapters_of(kind)]
    assert [fault for path in paths for fault in faults_of(page, path)] == []
