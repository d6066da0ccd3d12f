"""Chromium against `manage.py serve`, with its real worker. A dirty console fails the test."""

import http.server
import re
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.proxy import Proxy
from tests.browser.shell import SiteWithShell
from tests.oracles import program

NO_ICON = '<link rel="icon" href="data:,">'
PATIENCE_MS = 90_000
DESKTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 640}
# For scripts that call the site's modules, whose addresses hold a hash.
IMPORT_STATIC = """window.importStatic = (path) =>
  import(new URL(path, document.querySelector("[type=module]").src));"""

expect.set_options(timeout=PATIENCE_MS)


def open_drawer(page, name):
    """Opens one of a lab's drawers by its button, unless it is open."""
    page.locator("lab-shell:defined").wait_for(state="attached")
    if page.locator(f"#{name}").is_visible():
        return
    button = page.locator(f"[data-drawer={name}]:visible")
    if not button.count():
        page.locator(".lab-head > [popovertarget=lab-menu]").click()
    button.first.click()


@pytest.fixture(scope="session")
def browser():
    # The same engine without its windows, which cost a third of these tests' time.
    chromium = shutil.which("chromium-headless-shell") or program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    with SiteWithShell(tmp_path_factory.mktemp("site")) as site:
        site.serve()
        yield site


@pytest.fixture
def new_page(browser, site):
    """Each call is another person's browser. Takes `phone=True`, and Playwright's options."""
    contexts, complaints = [], []

    def note(message):
        # The browser also logs every refusal that the site gives on purpose.
        refusal = re.search("(status of|Error Code) (400|403|409|413|429)", message.text)
        if message.type == "error" and not refusal and "ERR_INTERNET" not in message.text:
            complaints.append(f"{message.text} ({message.location['url']})")

    def make(phone=False, **options):
        defaults = {"viewport": PHONE if phone else DESKTOP, "has_touch": phone, "locale": "en-GB"}
        context = browser.new_context(**{"base_url": site.url} | defaults | options)
        context.add_init_script(IMPORT_STATIC)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", note)
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    make.complaints, make.expected = complaints, None
    yield make
    for context in contexts:
        context.close()
    assert [each for each in complaints if not (make.expected and make.expected.search(each))] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def proxy(site, new_page):
    """For `new_page(base_url=proxy.url)`. The console may report the requests that it breaks."""
    new_page.expected = re.compile(
        "Failed to (load resource|fetch dynamically)|htmx:(send|response|afterRequest)|Error Code"
    )
    with Proxy(site) as proxy:
        yield proxy


@pytest.fixture
def blog():
    """Somebody else's site, on another origin. Call it with a page's markup, for its address."""
    pages = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=utf-8")
            self.end_headers()
            self.wfile.write(pages[-1].encode())

        def log_message(self, *arguments):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        yield (
            lambda markup: (
                pages.append(NO_ICON + markup) or f"http://localhost:{server.server_port}/"
            )
        )
        server.shutdown()
