"""A real Chromium. A test module gets its fixtures with `from tests.browser import chromium, page`."""

import shutil
from itertools import combinations
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def chromium():
    """The Chromium on PATH, or failing that the one from `playwright install chromium`. With neither, tests skip."""
    installed = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        if not (installed or Path(playwright.chromium.executable_path).exists()):
            pytest.skip("needs Chromium: install it, or run `playwright install chromium`")
        with playwright.chromium.launch(executable_path=installed) as browser:
            yield browser


@pytest.fixture
def page(chromium):
    """A new page. A request that would leave the machine is stopped, and its address is put in `page.outside`."""

    def is_outside(address):
        return urlsplit(address).hostname not in ("127.0.0.1", None)

    def stop(route):
        page.outside.append(route.request.url)
        route.abort()

    with chromium.new_context(viewport={"width": 1280, "height": 900}) as context:
        page = context.new_page()
        page.set_default_timeout(90_000)
        page.outside = []
        context.route(is_outside, stop)
        page.on("websocket", lambda socket: is_outside(socket.url) and page.outside.append(socket.url))
        yield page


def boxes(locator):
    """Where each of its elements is on the screen."""
    return locator.evaluate_all("nodes => nodes.map(node => node.getBoundingClientRect().toJSON())")


def overlaps(boxes):
    return [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]
    ]
