"""Neo4j Browser, in a real Chromium."""

from urllib.parse import parse_qs, urlsplit

import pytest

from cooc_graph.explore import browser
from tests.browser import chromium, page  # noqa: F401
from tests.explore.planted import AWKWARD, SUBJECTS

DROP = """([name, bytes]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.querySelector('[data-testid=main]').dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true}));
}"""


def captions(frame):
    frame.locator("g.node").first.wait_for()
    return {"".join(text.split()) for text in frame.locator("g.node").all_text_contents()}


def test_from_the_link_to_a_styled_drawing_and_the_favorites(command, store, page, tmp_path):  # noqa: F811
    shown = command("browse", "R&D", "--no-open")
    assert "cooc-graph db password" in shown.stderr
    assert store.server.password not in shown.output
    page.goto(shown.stdout.strip())
    page.get_by_test_id("password").fill(store.server.password)
    page.get_by_test_id("connect").click()
    page.get_by_text("You are connected").first.wait_for()
    page.get_by_test_id("editor-Run").click()
    assert captions(page) >= {term.replace(" ", "") for term in SUBJECTS["disks"]}

    for what, name in [("style", "style.grass"), ("favorites", "favorites.zip")]:
        command("export", what, tmp_path / name)
        page.evaluate(DROP, [name, list((tmp_path / name).read_bytes())])
    page.locator("g.node circle[fill='#B3401E' i]").first.wait_for()
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_test_id("expandFolder-cooc-graph").click()
    page.get_by_test_id("scriptTitle-topic_trend").click()
    page.get_by_test_id("editor-Run").click()
    page.get_by_text('"2021-08"').wait_for()
    assert page.outside == []


def test_browse_takes_a_topic(command, about):
    cars = about["cars"]
    for args in ([cars["id"]], ["--topic", cars["rank"]]):
        query = parse_qs(urlsplit(command("browse", *args, "--no-open").stdout).query)
        assert query["arg"][0].startswith(f'MATCH (topic:Topic {{id: "{cars["id"]}"}})')


@pytest.mark.parametrize("text", [AWKWARD, '"}) DETACH DELETE term //', "\\u0022 \\ $limit & # + 😀\n"])
def test_text_that_is_filled_in_stays_text(store, text):
    store.write("CREATE (:Term:Trial {name: $text})", text=text)
    try:
        assert store.read(browser.filled_in("neighborhood", term=text))[0]["term"] == {"name": text}
    finally:
        store.write("MATCH (n:Trial) DELETE n")
