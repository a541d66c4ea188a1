import random
from urllib.parse import urlencode

import pytest
from typer.testing import CliRunner

from cooc_graph import fit, jobs
from cooc_graph.cli.app import app
from cooc_graph.report import write_report
from tests.browser import chromium, page  # noqa: F401
from tests.explore import planted
from tests.explore.conftest import STAGED

HEADLINES = ["高考状元谈学习", "高考状元进入中国名校", "其中国家试图改革高考", "中国状元的高考", "状元高考之后"]


def documents():
    """The planted corpus, with no documents in the spring of 2021, with many small topics, and with some odd texts."""
    kept = [row for row in planted.documents() if not "2021-03" <= row.get("date", "") < "2021-05"]
    chance = random.Random(0)
    for subject in range(40):
        words = [f"{start}{subject}x" for start in ("ash", "elm", "fir", "oak", "yew")]
        kept += [
            {"id": f"wood {subject} {n}", "text": ", ".join(chance.sample(words, 4)), "desk": "wood"} for n in range(8)
        ]
    rows = [row | {"words": place, "secret": f"secret{place % 2}"} for place, row in enumerate(kept)]
    rows += [{"id": f"blank {number}", "text": " ", "desk": "river", "date": "2020-05-05"} for number in range(3)]
    return rows + [{"id": f"headline {number}", "text": text} for number, text in enumerate([*HEADLINES, "So it is."])]


@pytest.fixture(scope="session")
def model():
    return fit(documents(), branching=(3, 2))


@pytest.fixture(scope="module")
def store(emptied, model):
    """That corpus, with themes, and with what a writer leaves half done."""
    with pytest.MonkeyPatch.context() as patch, emptied(patch) as store:
        jobs.write_model(store, model)
        store.write(STAGED)
        yield store


@pytest.fixture(scope="module")
def command(store, neo4j_server):
    """Runs a command in this process. Errors are raised."""

    def run(*args):
        result = CliRunner().invoke(app, [*map(str, args), "--uri", neo4j_server.uri], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run


@pytest.fixture(scope="module")
def write(store, tmp_path_factory):
    """Writes a report of the store as it now is, and returns its path."""

    def write(**options):
        path = tmp_path_factory.mktemp("report") / "report.html"
        write_report(store, path, **options)
        return path

    return write


@pytest.fixture(scope="module")
def report(write):
    return write()


@pytest.fixture
def visit(page, report):  # noqa: F811
    """Opens a place in a report. The test fails if the page has an error, or asks for anything but itself."""
    errors, requested = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))

    def visit(path=report, **place):
        page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{urlencode(place, doseq=True)}")
        page.wait_for_selector("h1")
        return page

    yield visit
    assert not errors
    assert all(url.partition("#")[0].endswith("/report.html") for url in requested)


def texts(tab, selector):
    return tab.locator(selector).all_text_contents()


def section(tab, title):
    return tab.locator("section", has=tab.get_by_role("heading", name=title, exact=True, level=2))


def bars(tab):
    """Each bar's name, count and share."""
    return list(zip(*(texts(tab, f".shares {part}") for part in ("a", ".count", ".percent")), strict=True))
