"""Neo4j Browser, in a real Chromium."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from cooc_graph.explore import browser
from cooc_graph.explore.library import ask
from cooc_graph.store.server.config import browser_style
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


def test_from_the_link_to_a_styled_drawing_and_the_favorites(command, store, about, page, tmp_path):  # noqa: F811
    shown = command("browse", "R&D", "--no-open")
    assert "cooc-graph db password" in shown.stderr
    assert store.server.password not in shown.output
    page.goto(shown.stdout.strip())
    page.get_by_test_id("password").fill(store.server.password)
    page.get_by_test_id("connect").click()
    page.get_by_text("You are connected").first.wait_for()
    page.get_by_text("border-width").first.wait_for()  # The server has sent the style sheet.
    page.get_by_test_id("editor-Run").click()
    assert captions(page) >= {term.replace(" ", "") for term in SUBJECTS["disks"]}
    page.locator("g.node circle[fill='#B3401E' i]").first.wait_for()

    page.goto(command("browse", "--topic", about["cars"]["id"], "--no-open").stdout.strip())
    page.get_by_text("border-width").first.wait_for()
    page.get_by_test_id("editor-Run").click()
    page.get_by_text("MENTIONS (").wait_for()  # Browser adds these links itself, and counts them at the side.
    assert "".join(page.locator("g.relationship").all_text_contents()).strip() == ""
    [topic] = store.read("MATCH (topic:Topic {id: $id}) RETURN topic.name AS name", id=about["cars"]["id"])
    assert captions(page) >= {name.replace(" ", "") for name in [topic["name"], *about["cars"]["terms"]]}

    for what, name in [("style", "style.grass"), ("favorites", "favorites.zip")]:
        command("export", what, tmp_path / name)
        page.evaluate(DROP, [name, list((tmp_path / name).read_bytes().replace(b"#B3401E", b"#B3401F"))])
    page.locator("g.node circle[fill='#B3401F' i]").first.wait_for()
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_test_id("expandFolder-cooc-graph").click()
    page.get_by_test_id("scriptTitle-topic_trend").click()
    page.get_by_test_id("editor-Run").click()
    page.get_by_text('"2021-08"').wait_for()
    assert page.outside == []


def test_the_workspaces_own_style_sheet_is_sent_instead_and_an_empty_one_sends_none(tmp_path):
    own = tmp_path / "style.grass"
    own.write_text("node.Person{color:#123456; caption: '{name}';}\nrelationship {\n  caption: \" \";\n}")
    command, _, sheet = browser_style(own)["browser.post_connect_cmd"].partition(" ")
    assert command == "style"
    assert json.loads(sheet) == {
        "node.Person": {"color": "#123456", "caption": "{name}"},
        "relationship": {"caption": " "},
    }
    own.write_text("")
    assert browser_style(own) == {}


def test_browse_takes_a_topic(command, about):
    cars = about["cars"]
    for args in ([cars["id"]], ["--topic", cars["rank"]]):
        query = parse_qs(urlsplit(command("browse", *args, "--no-open").stdout).query)
        assert query["arg"][0].startswith(f'MATCH (topic:Topic {{id: "{cars["id"]}"}})')


def test_with_no_argument_browse_draws_the_themes_and_their_main_topics(command, store, about):
    [cypher] = parse_qs(urlsplit(command("browse", "--no-open").stdout).query)["arg"]
    [row] = store.read(cypher)
    assert row == ask(store, "theme_graph")[0]
    assert row["theme"]["name"] == "nature"
    assert row["topics"] and all("halley" in terms_of(store, path[-1]["id"]) for path in row["topics"])
    assert [row["theme"]["id"] for row in ask(store, "theme_graph", theme="1")] == ["1.2", "1.10"]


def terms_of(store, topic):
    return [row["term"] for row in ask(store, "topic", topic=topic)]


def test_the_favorites_ask_for_what_this_corpus_has(store):
    scripts = browser.favorites(store)
    assert [
        name for name, script in scripts.items() if re.search(r'"(tax|navy|party|Whig|t0123456789ab)\b', script)
    ] == []


@pytest.mark.parametrize("text", [AWKWARD, '"}) DETACH DELETE term //', "\\u0022 \\ $limit & # + 😀\n"])
def test_text_that_is_filled_in_stays_text(store, text):
    store.write("CREATE (:Term:Trial {name: $text})", text=text)
    try:
        assert store.read(browser.filled_in("neighborhood", term=text))[0]["term"] == {"name": text}
    finally:
        store.write("MATCH (n:Trial) DELETE n")
