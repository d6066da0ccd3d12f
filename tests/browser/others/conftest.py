"""The main journeys in Firefox ESR, in WebKitGTK, and in WebKitGTK without what Safari 16.4 lacks.

Each leaves a screenshot in pytest's temporary folder.
"""

import re

import pytest

from tests.browser.others.driver import Window, firefox, webkit
from tests.browser.proxy import Proxy

# WebDriver has no console, so each page keeps its errors for the test to read.
NOTE_ERRORS = b"""{
  const note = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`);
  addEventListener("error", ({ message, filename }) => note(`${filename}: ${message}`));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));
}
"""
AS_SAFARI_16 = b"""{
  const lacking = [
    [URLSearchParams.prototype, "size"], [Element.prototype, "checkVisibility"],
    [Object, "groupBy"], [Map, "groupBy"], [Promise, "withResolvers try"], [URL, "canParse parse"],
    [AbortSignal, "any"], [RegExp, "escape"], [window, "ToggleEvent Iterator requestIdleCallback"],
    [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf"],
    [Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "map filter some find toArray"],
  ];
  for (const [owner, names] of lacking) for (const name of names.split(" ")) delete owner[name];
  const listen = addEventListener.bind(window);
  window.addEventListener = (type, ...rest) => type === "beforeunload" || listen(type, ...rest);
}
"""
NEWER_CSS = re.compile(rb"light-dark\(|scripting:|field-sizing|text-wrap|\bsafe |::details-content")
IPAD = (820, 1100)
BROWSERS = ["firefox", pytest.param("webkit", marks=pytest.mark.exhaustive), "safari-16"]


class Patching(Proxy):
    def __init__(self, site, is_old):
        super().__init__(site)
        self.is_old = is_old

    def rewrite(self, path, content):
        if "/words.js" in path:  # the first script of every page
            return NOTE_ERRORS + AS_SAFARI_16 * self.is_old + content
        if self.is_old and path.endswith(".css"):
            return NEWER_CSS.sub(rb"x-\g<0>", content)
        return content


@pytest.fixture(scope="module", params=BROWSERS)
def opened(request, site, tmp_path_factory):
    folder, is_old = tmp_path_factory.mktemp(request.param), request.param == "safari-16"
    if is_old:
        session = webkit(folder, "--features=-PopoverAttribute", GTK_THEME="Adwaita:dark")
    else:
        session = {"firefox": firefox, "webkit": webkit}[request.param](folder)
    with Patching(site, is_old) as proxy, session as (driver, camera):
        driver.set_window_size(*(IPAD if is_old else (1366, 850)))
        window = Window(driver, camera, proxy.url, folder)
        window.go("/card/")
        assert window.run("return 'popover' in document.body") != is_old
        assert window.run("return 'size' in new URLSearchParams()") != is_old
        yield window


@pytest.fixture
def window(opened, request):
    """Another person's turn. An error on any page fails the test."""
    yield opened
    opened.photograph(request.node.originalname)
    errors = opened.run("return sessionStorage.errors")
    opened.go("/card/")
    opened.run("sessionStorage.clear(); localStorage.clear()")
    opened.driver.delete_all_cookies()
    assert not errors
