import pytest
from playwright.sync_api import expect

from cooc_graph import jobs
from cooc_graph.explore.library import ask
from cooc_graph.explore.pyramid import pyramid
from cooc_graph.explore.topics import describe_topic, find_topics
from cooc_graph.explore.trends import read_dates
from tests.report.conftest import bars, section, texts

AWKWARD = "</script><!--<script><img src=x onerror=\"window.ran=1\"> `${1}` $data 'q' \x1b[31m &amp; #a=b+c%"

CODEBOOK = [{"name": "Machines", "search": "petrol OR gearbox OR wheel OR scsi"}, {"name": "Space", "search": "halley"}]


@pytest.fixture(scope="module")
def comets(store):
    return describe_topic(store, find_topics(store, ["halley"])[0]["id"])


@pytest.mark.parametrize("size", [(1280, 800), (390, 844)])
def test_the_first_screen_has_the_map_and_the_shares_of_the_themes(store, visit, page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    tab, contents = visit(), ask(store, "contents")
    assert sorted(bars(tab)) == sorted(
        (row["name"], f"{row['documents']:,}", f"{row['share']:.1%}") for row in contents
    )
    assert bars(tab)[-1][0] == "Other"
    for part in ".cg-view", ".shares":
        expect(tab.locator(part)).to_be_in_viewport(ratio=1)
    assert tab.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_the_map_and_the_bars_open_topics_and_themes(store, visit):
    tab, theme = visit(), ask(store, "contents")[0]
    tab.locator(".cg-label:not(.cg-heading)").first.click()
    expect(tab.locator(".kind")).to_contain_text("Topic")
    tab.go_back()
    tab.locator(".cg-heading").first.click()
    expect(tab.locator(".kind")).to_contain_text("Themes › Theme")
    tab.go_back()
    tab.get_by_role("button", name="Time").click()
    tab.locator(".shares a").first.click()
    expect(tab.locator("h1")).to_have_text(theme["name"])
    tab.go_back()
    expect(tab.get_by_role("button", name="Time")).to_have_attribute("aria-pressed", "true")


def test_what_is_rising_is_what_the_command_finds(visit, rows):
    rising, part = (
        [row for row in rows("trend", "--limit", 6) if row["direction"] == "rising"],
        section(visit(), "Rising"),
    )
    assert texts(part, "h3") == [row["name"] for row in rising] != []
    assert texts(part, ".figures") == [f"{row['share_before']:.1%} → {row['share_after']:.1%}" for row in rising]


def test_every_link_leads_to_some_text(visit):
    """Every term, every theme with each of its phrases, and every topic is opened, and none is left unlinked."""
    dead = visit().evaluate("""() => {
        const links = [...terms.map((term) => termLink(term)),
            ...themes.flatMap((theme) => theme.phrases.map(phraseLink)), ...[...themes, ...topics].map(subjectLink)];
        return links.filter((link, i) => {
            if (!link.hash) return true;
            if (i < terms.length && i % 10) return !passagesOfTerm(terms[i]).length;
            const place = Object.fromEntries(new URLSearchParams(link.hash.slice(1)));
            return !el("div", VIEWS[Object.keys(place)[0]](place)).querySelector("blockquote");
        }).map((link) => link.textContent);
    }""")
    assert dead == []


def test_a_term_has_the_pyramid_and_the_topics_that_the_queries_give(store, visit):
    for term in ("bank", "drive"):
        tab = visit(term=term)
        drawn = [(texts(tier, ".range")[0], texts(tier, "bdi")) for tier in tab.locator(".tier").all()]
        assert drawn == [(tier.name, [row["term"] for row in tier.terms]) for tier in pyramid(store, term).tiers]
        assert texts(section(tab, "Topics"), "h3") == [row["name"] for row in ask(store, "shared_topics", terms=[term])]
    assert "hard drive" in texts(tab, ".topics mark")


def test_a_topic_has_its_graph_passages_and_trend(store, visit, comets):
    tab, terms = visit(topic=comets["id"]), comets["terms"]
    assert texts(tab, ".graph a") == terms
    edges = store.read("MATCH (a:Term)-[:CO_OCCURS]-(b:Term) WHERE a.name IN $t AND b.name IN $t RETURN *", t=terms)
    ends = [line.get_attribute("data-ends").split() for line in tab.locator("line").all()]
    assert {frozenset(terms[int(end)] for end in pair) for pair in ends} == {
        frozenset(term["name"] for term in edge.values()) for edge in edges
    }
    documents = comets["best_documents"]
    assert texts(tab, "blockquote") == [row["passage"].text for row in documents]
    assert texts(tab, "blockquote mark") == [part for row in documents for part in row["passage"].parts()[1::2]]
    assert texts(tab, ".passage code") == [row["id"] for row in documents]
    assert texts(tab, ".passage figcaption")[0].endswith(f"Document {documents[0]['id']}")
    assert texts(visit(topic=comets["rank"]), ".kind, h1") == [f"Topic {comets['rank']}", comets["name"]]
    assert texts(visit(topic="constructor"), "h1") == ["There is no such topic here"]


def test_a_trend_keeps_empty_periods_counts_the_undated_and_stays_unfolded(store, visit, comets):
    tab, trend = visit(topic=comets["id"]), comets["trend"]
    cells = [
        (row["period"], str(row["documents"]), str(row["total"]), f"{row['share']:.1%}" if row["total"] else "–")
        for row in trend
    ]
    assert texts(tab, "tbody td") == [cell for row in cells for cell in row] and ("2021-04", "0", "0", "–") in cells
    assert f"{read_dates(store).undated:,} documents with no date" in texts(section(tab, "Trend"), ".hint")[0]
    tab.get_by_text("Show the numbers").click()
    tab.wait_for_function("() => history.state?.unfolded.length")
    tab.reload()
    expect(tab.locator("table")).to_be_visible()
    tab.locator(".graph a").first.click()
    expect(tab.locator(".kind")).to_have_text("Term")
    tab.go_back()
    expect(tab.locator("table")).to_be_visible()


def test_the_keyboard_searches_and_opens_and_history_keeps_the_place(visit):
    tab = visit()
    tab.keyboard.press("/")
    tab.keyboard.type("Hard-Drives")
    expect(tab.get_by_role("option").first).to_contain_text("hard drive also hard drives")
    for key in ("ArrowDown", "Enter"):
        tab.keyboard.press(key)
    expect(tab.locator("h1:focus")).to_have_text("hard drive")
    tab.keyboard.press("Tab")
    neighbor = texts(tab, ".pyramid a:focus")[0]
    expect(tab.locator("a:focus")).to_have_css("outline-style", "solid")
    tab.keyboard.press("Enter")
    expect(tab.locator("h1")).to_have_text(neighbor)
    tab.go_back()
    expect(tab.locator(".pyramid a:focus")).to_have_text(neighbor)
    tab.go_forward()
    expect(tab.locator("h1")).to_have_text(neighbor)
    tab.reload()
    expect(tab.locator("h1")).to_have_text(neighbor)


def test_a_term_is_found_however_it_is_typed(visit):
    for typed, title in [("CAFE", "café"), ("r&d", "r&d"), ("c++", "c++")]:
        assert texts(visit(term=typed), ".kind, h1") == ["Term", title]
    assert texts(visit(search="CAFE"), ".heading .chips a, .pyramid strong") == ["café", "café"]


def test_the_theme_tree_leads_to_topics(store, visit):
    tab, listed = visit(themes=""), ask(store, "themes")
    assert texts(tab, ".tree a") == [*(row["name"] for row in listed), "Other"]
    theme = next(row for row in listed if row["topics"] and row["level"] == 2)
    tab.locator(f".tree a[href='#theme={theme['id']}']").click()
    expect(tab.locator("h1")).to_have_text(theme["name"])
    assert texts(tab, ".chips > *")[:8] == theme["phrases"]
    tab.locator(".topics a").first.click()
    expect(tab.locator("h1")).to_have_text(theme["topic_names"][0])


def test_next_is_near_at_hand_and_keeps_the_reader_at_the_list(store, visit):
    theme = max(ask(store, "themes", topics=11), key=lambda row: row["topics"])
    tab = visit(theme=theme["id"])
    tab.locator("h1").focus()
    tab.keyboard.press("Tab")
    expect(tab.locator("a:focus")).to_have_text("Next →")
    tab.keyboard.press("Enter")
    expect(tab.locator(".topics h3").first).to_have_text(theme["topic_names"][10])
    expect(tab.locator("a:focus")).to_have_text("Next →")
    tab.set_viewport_size({"width": 390, "height": 500})
    section(tab, "Topics").get_by_role("link", name="Previous").last.click()
    expect(tab.locator(".topics h3").first).to_have_text(theme["topic_names"][0])
    expect(tab.locator(".topics h3").first).to_be_in_viewport()


def test_a_report_with_parts_left_out_says_so(visit, write, comets):
    assert "topics, the last in their list" in texts(visit(write(most_bytes=20_000)), "footer")[0]
    bare = write(passages=False)
    tab = visit(bare, topic=comets["id"])
    assert texts(tab, ".graph a") == comets["terms"] and not texts(tab, ".passage")
    assert "no text of the documents" in texts(visit(bare, search="comet"), ".outcome")[0]


def test_the_policy_stops_requests_and_added_scripts(page, report):
    page.goto(report.as_uri())
    refused = page.evaluate("""() => new Promise((resolve) => {
        const seen = new Set();
        addEventListener("securitypolicyviolation", (event) => {
            if (seen.add(event.effectiveDirective).size == 3) resolve([...seen]);
        });
        setTimeout(() => resolve([...seen]), 30000);
        fetch("probe.txt").catch(() => {});
        document.body.insertAdjacentHTML("beforeend", "<img src='probe.png' onerror='window.ran=1'>");
    })""")
    assert sorted(refused) == ["connect-src", "img-src", "script-src-attr"]
    assert page.evaluate("window.ran") is None and not page.outside


# The tests from here on change the store.


def test_users_names_and_codes_appear_and_what_is_hidden_does_not(store, visit, write, rows):
    (first, second), river = ask(store, "contents")[:2], find_topics(store, ["otter"])[0]
    lending, savings = (find_topics(store, [term])[0] for term in ("mortgage", "pension"))
    store.write(
        "MATCH (a:Topic {id: $a}), (b:Topic {id: $b}) CREATE (a)-[:VARIANT_OF]->(b)", a=savings["id"], b=lending["id"]
    )
    jobs.rename(store, first["id"], "My theme")
    jobs.rename(store, lending["id"], "Money matters")
    jobs.hide(store, second["id"], river["id"])
    jobs.apply_codes(store, CODEBOOK)
    path = write(fields="desk")
    tab = visit(path)
    assert sorted(bars(section(tab, "Themes"))) == sorted(
        (row["name"], f"{row['documents']:,}", f"{row['share']:.1%}") for row in ask(store, "contents")
    )
    assert "My theme" in texts(tab, ".shares a") and "My theme" in " ".join(texts(tab, ".cg-heading"))
    assert river["id"] not in path.read_text("utf-8") and second["name"] not in texts(visit(path, themes=""), "h3 a")
    assert texts(visit(path, search="money"), ".topics h3") == ["Money matters"]
    tab.get_by_text("1 variation").click()
    expect(tab.locator(".variations a")).to_have_text(savings["name"])

    counted = rows("crosstab", "desk", "--of", "codes")[:-1]
    tab.get_by_role("link", name="Codes").click()
    expect(tab.locator("h1")).to_have_text("The codebook")
    assert [bar[:2] for bar in bars(tab)] == [(row["name"], f"{row['documents']:,}") for row in counted]
    assert [bar[1] for bar in bars(visit(path, codes="", where="desk=cars"))] == [str(row["cars"]) for row in counted]
    assert texts(section(visit(path, typical="", where="desk=cars"), "Codes"), "h3") == ["Machines"]
    assert set(texts(visit(path, code="Machines"), ".value")) <= {"desk: cars", "desk: disks"} and texts(
        tab, "blockquote"
    )


def test_awkward_text_stays_text_and_fits_a_narrow_screen(store, visit, write, comets):
    store.write(
        """
        MATCH (c:Corpus), (term:Term {name: 'halley'}), (t:Topic {id: $id}), (h:Theme {id: '1.1'})
        MATCH (h)-[:HAS_PHRASE {rank: 1}]->(p:Phrase)
        SET c.name = $text, c.fields = [$text], term.name = $text, term.forms = [$text]
        SET t.name = $text, h.name = $text, p.name = $text
        WITH t MATCH (t)<-[:TAGGED]-(d:Document)
        SET d.id = $text + d.id, d.name = $text, d[$text] = $text
        SET d.text = 'שלום comet ' + $text + ' 彗星 ' + d.position
        """,
        id=comets["id"],
        text=AWKWARD,
    )
    path = write(fields=[AWKWARD], documents=True)
    for place in ({}, {"term": AWKWARD}, {"theme": "1.1"}, {"search": AWKWARD}, {"topic": comets["id"]}):
        tab = visit(path, **place)
        tab.set_viewport_size({"width": 360, "height": 700})
        tab.get_by_role("combobox").fill("</script>")
        assert texts(tab, "h1") == texts(tab, "#home") == texts(tab, "[role=option] bdi") == [AWKWARD]
        assert tab.evaluate("[window.ran, document.images.length, document.scripts.length]") == [None, 0, 2]
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    assert all(AWKWARD in texts(tab, f".passage {part}")[0] for part in ("cite", "code", ".value"))
    assert AWKWARD.replace("&amp;", "&") in texts(tab, ".passage blockquote")[0]  # Entities reach no passage.
    expect(tab.locator("blockquote").first).to_have_css("direction", "rtl")
    tab.get_by_role("option").click()
    expect(tab.locator(".kind")).to_have_text("Term")


def test_a_corpus_with_no_dates_topics_or_themes_says_how_to_get_them(store, visit, write):
    store.write("MATCH (n) DETACH DELETE n")
    jobs.load(store, ["apples and pears", "pears and plums"])
    path = write()
    assert "cooc-graph mine" in texts(visit(path), "main")[0]
    assert "cooc-graph themes build" in texts(visit(path, themes=""), "main")[0]
    assert "In 2 of 2 documents" in texts(visit(path, term="pears"), "main")[0]
    assert "quotes passages" in texts(visit(path, about=""), "main")[0]
