"""The report on all of arXiv: the time to write it, against that of `run`, and to open, pan and search it."""

import shutil
import statistics
import time
from itertools import pairwise
from pathlib import Path

from bench import Bench, cli, main, row
from playwright.sync_api import sync_playwright

_PAINTED = "() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"
_WATCH_FRAMES = """() => {
    window.frameTimes = [];
    const note = (time) => frameTimes.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
}"""


def in_browser(path: Path) -> tuple[float, float, float, float]:
    """Seconds until the map is painted; the median and the longest milliseconds between frames of a drag; and seconds
    for the first search."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        start = time.perf_counter()
        page.goto(path.resolve().as_uri())
        page.wait_for_selector(".cg-label")
        page.evaluate(_PAINTED)
        opened = time.perf_counter() - start

        for _ in range(2):
            page.locator(".cg-view").press("+")
            page.wait_for_timeout(1000)
        page.mouse.move(600, 400)
        page.mouse.down()
        page.evaluate(_WATCH_FRAMES)
        page.mouse.move(200, 250, steps=100)
        times = page.evaluate("frameTimes")
        page.mouse.up()
        gaps = [later - earlier for earlier, later in pairwise(times)]

        start = time.perf_counter()
        page.evaluate("location.hash = 'search=neural+network'")
        page.wait_for_selector(".outcome")
        return opened, float(statistics.median(gaps)), float(max(gaps)), time.perf_counter() - start


def arxiv(bench: Bench) -> None:
    """Each report is written once, from the server that `run` left."""
    workspace, path = bench.workspace(), bench.scratch / "report.html"
    run = cli("run", *bench.arxiv, "--workspace", workspace).seconds
    row("flags", "written, s", "of run", "MB", "opened, s", "frame, ms", "longest, ms", "searched, s")
    for flags in [], ["--documents"]:
        seconds = cli("report", path, *flags, "--workspace", workspace).seconds
        row(" ".join(flags), seconds, seconds / run, path.stat().st_size / 1e6, *in_browser(path))


if __name__ == "__main__":
    main(__doc__, [arxiv])
