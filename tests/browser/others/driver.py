"""Firefox and WebKitGTK through WebDriver, since Playwright drives only its own builds of them."""

import contextlib
import os
import signal
import subprocess
from pathlib import Path

import pytest
from PIL import ImageGrab
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait

from tests.oracles import program
from tests.site import free_port, wait_for

PATIENCE = 90
# Each is true of a page that is still changing.
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.NoSuchFrameException,
    exceptions.StaleElementReferenceException,
)
SHOWN = """const [selector, words] = arguments;
return [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length
  && `${each.textContent} ${each.getAttribute("aria-label")}`.includes(words));"""
LOADED = """return document.readyState === "complete" && !window.isLeft
  && !document.querySelector(":not(:defined), [aria-busy=true]")"""


@contextlib.contextmanager
def firefox(folder):
    """Gives the driver, and a function that saves a screenshot."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    # The site has a number for its address, and Firefox's own services are left in peace.
    options.set_preference("network.dns.disabled", True)
    command = [program("geckodriver"), f"--websocket-port={free_port()}"]
    with _session(command, options, folder) as driver:
        yield driver, driver.save_screenshot


@contextlib.contextmanager
def webkit(folder, *arguments, **environment):
    command = [program("WebKitWebDriver")]
    found = list(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(found[0]) if found else pytest.skip("needs WebKit's MiniBrowser")
    for argument in ("--automation", *arguments):
        options.add_argument(argument)
    # Without a graphics card, compositing costs more than all the rest.
    environment |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    with (
        _screen() as display,
        _session(command, options, folder, DISPLAY=display, **environment) as driver,
    ):
        # The driver's own screenshot of a still page may never come.
        yield driver, lambda path: ImageGrab.grab(xdisplay=display).save(path, compress_level=1)


@contextlib.contextmanager
def _screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1366x1100x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextlib.contextmanager
def _session(command, options, folder, **environment):
    """Started here and reached as a remote one, so that Selenium never looks for downloads."""
    port = free_port()
    environment = os.environ | {"HOME": str(folder), "TMPDIR": str(folder)} | environment
    with (folder / "driver.txt").open("w") as log:
        process = subprocess.Popen(
            [*command, f"--port={port}"], env=environment, stdout=log, stderr=log, process_group=0
        )
    try:
        wait_for(lambda: is_connectable(port, "127.0.0.1"), "the driver", PATIENCE)
        url, direct = f"http://127.0.0.1:{port}", Proxy({"proxyType": ProxyType.DIRECT})
        client = ClientConfig(url, proxy=direct, timeout=PATIENCE)
        with webdriver.Remote(url, options=options, client_config=client) as driver:
            yield driver
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class Window:
    """Finds only what is drawn, and waits for it."""

    def __init__(self, driver, camera, url, folder):
        self.driver, self.camera, self.url, self.folder = driver, camera, url, folder
        self.run = driver.execute_script

    def wait(self, condition, what):
        waiting = WebDriverWait(self.driver, PATIENCE, 0.05, NOT_YET)
        return waiting.until(lambda driver: condition(), f"gave up waiting for {what}")

    def go(self, address):
        with self.next_page():
            self.driver.get(address if "://" in address else self.url + address)

    @contextlib.contextmanager
    def next_page(self):
        self.run("window.isLeft = true")
        yield
        self.wait(lambda: self.run(LOADED), "the page to load")

    def all(self, selector, words=""):
        return self.run(SHOWN, selector, words)

    def find(self, selector, words=""):
        return self.wait(lambda: self.all(selector, words), f"{selector} {words}")[0]

    def wait_until_gone(self, selector):
        self.wait(lambda: not self.all(selector), f"{selector} to go")

    def click(self, selector, words=""):
        self.wait(lambda: self.find(selector, words).click() is None, f"a click on {selector}")

    def point(self, *points):
        """Presses at the first point of the window, moves through the rest, and lets go."""
        actions = ActionBuilder(self.driver, duration=0)
        first, *rest = ([round(each) for each in point] for point in points)
        actions.pointer_action.move_to_location(*first).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def middle_of(self, selector):
        box = self.run("return arguments[0].getBoundingClientRect().toJSON()", self.find(selector))
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()

    def photograph(self, name):
        self.camera(self.folder / f"{name}.png")
