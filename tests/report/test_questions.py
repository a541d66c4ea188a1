"""What a reader asks of the page, by narrowing it and by searching, against what the commands answer."""

import random
import re
import unicodedata

import pytest
from playwright.sync_api import expect

from cooc_graph.errors import InputError
from cooc_graph.explore.search import search
from cooc_graph.report import texts as whole_texts
from cooc_graph.search import parse
from cooc_graph.search.folding import fold
from tests.report.conftest import bars, documents, section, texts
from tests.search import plain_scan

GROUP = ["desk=lending", "desk=savings", "score=1", "score=2", "score=3"]
WHERE = ["--where", "desk=lending|savings", "--where", "score=1|2|3"]


@pytest.fixture(scope="module")
def report(write):
    return write(fields=["desk", "score", "shelves", "words"], documents=True)


@pytest.fixture(scope="module")
def quoting(write):
    return write(fields=["desk", "score"])


def percent(share):
    return f"{share:.1%}" if not 0 < share < 0.0005 else f"{100 * share:.1g}%"


def test_the_keyboard_narrows_the_page_and_links_and_history_keep_the_group(visit):
    tab, rivers = visit(), sum(row.get("desk") == "river" and bool(row["text"].strip()) for row in documents())
    tab.locator("#group summary").first.press("Enter")
    box = tab.get_by_role("group", name="desk").get_by_role("checkbox", name="river")
    box.press("Space")
    expect(tab.locator(".lede")).to_contain_text(f"{rivers} documents with desk = river")
    expect(box).to_be_focused()
    expect(tab.locator(".cg-legend")).to_contain_text("desk = river")
    assert "otter" in texts(tab, ".opening .chips a")
    tab.keyboard.press("Escape")
    expect(box).to_be_hidden()
    tab.get_by_role("link", name="Topics", exact=True).click()
    expect(tab.locator("h1")).to_have_text("All topics")
    tab.reload()
    expect(tab.locator("#group .picked summary")).to_have_text("desk: river")
    tab.get_by_role("link", name="Clear").click()
    expect(tab.locator("#group .picked")).to_have_count(0)
    tab.go_back()
    expect(tab.locator("#group [role=status]")).to_contain_text(f"{rivers} documents")


def test_a_groups_counts_and_lists_are_those_of_the_commands(visit, rows):
    contents = rows("query", "contents", *WHERE)
    shown = [bar for bar in bars(visit(where=GROUP)) if bar[1] != "0"]
    assert sorted(shown) == sorted(
        (row["name"], f"{row['documents']:,}", percent(row["share"])) for row in contents if row["documents"]
    )
    tab, listed = visit(topics="", where=GROUP), rows("topics", *WHERE)
    assert texts(tab, ".topics h3") == [row["name"] for row in listed]
    assert [int(figure.split()[0]) for figure in texts(tab, ".figures")] == [row["documents"] for row in listed]

    tab, trend = visit(topic=listed[0]["id"], where=GROUP), rows("trend", listed[0]["id"], "--period", "month", *WHERE)
    table = [
        row.split("\t")
        for row in tab.locator("tbody tr").evaluate_all(
            "rows => rows.map(row => [...row.cells].map(cell => cell.textContent).join('\\t'))"
        )
    ]
    assert [cells[:3] for cells in table if cells[2] != "0"] == [
        [row["period"], str(row["documents"]), str(row["total"])] for row in trend if row["total"]
    ]
    assert "shared" not in texts(tab, "main")[0]
    assert {"desk: lending", "desk: savings"} >= {value for value in texts(tab, ".value") if "desk" in value} != set()

    (bank,) = rows("query", "terms", "--param", "containing=bank", *WHERE)
    assert f"In {bank['df']} of" in texts(visit(term="bank", where=GROUP), ".facts")[0]


def test_what_is_typical_is_what_compare_finds(visit, rows):
    tab = visit(typical="", where=GROUP)
    for of in "topics", "themes", "terms":
        found = [row for row in rows("compare", "--of", of, *WHERE) if row["direction"] == "more"]
        part = section(tab, of.title())
        assert found and texts(part, "h3 a") == [row["name"] for row in found]
        assert texts(part, ".figures") == [
            f"{percent(row['share'])} against {percent(row['against_share'])}" for row in found
        ]
    everyone = [f"score={score}" for score in [*range(5), "(none)"]]
    assert "Nothing is commoner" in texts(visit(where=everyone), "main")[0]


def test_lists_count_under_each_value_and_many_numbers_are_ranges(visit):
    tab, written = visit(), [row for row in documents() if row["text"].strip()]

    def choices(field):
        menu = tab.locator(f"fieldset[aria-label={field}]")
        return dict(
            zip(texts(menu, "bdi"), (int(count.replace(",", "")) for count in texts(menu, "small")), strict=True)
        )

    assert choices("shelves")["all"] == sum("shelves" in row for row in written)
    ranges = {name: [*map(int, name.split(" to "))] for name in choices("words") if name != "(none)"}
    assert 4 <= len(ranges) <= 8
    for name, ends in ranges.items():
        assert choices("words")[name] == sum(ends[0] <= row.get("words", -1) <= ends[-1] for row in written)


def test_without_whole_texts_a_group_still_has_passages_of_its_own(visit, quoting, rows):
    best = rows("topics", "otter")[0]["id"]
    for score in range(5):
        tab = visit(quoting, topic=best, where=f"score={score}")
        assert {value for value in texts(tab, ".value") if "score" in value} == {f"score: {score}"}
    assert not texts(tab, ".passage a")
    assert "from other documents" in texts(visit(quoting, topic=best, where="desk=cars"), ".note")[0]


def test_a_search_finds_the_documents_that_the_command_finds(store, visit):
    tab = visit()
    for typed in [
        "otter",
        "Otter?",
        '"hard drive"',
        "comet and tail",
        "CAFE OR mort* NOT bank",
        "halley's",
        "高考状元",
    ]:
        tab.get_by_role("combobox").fill(typed)
        tab.keyboard.press("Enter")
        expect(tab.locator("h1")).to_have_text(typed)
        found = search(store, typed)
        assert found.matches and re.match(rf"{found.matches} documents? match", texts(tab, ".outcome")[0])
        assert texts(tab, ".passage mark") and "stop words" not in texts(tab, "main")[0]
        gathered = section(tab, "Topics with the most matches")
        assert texts(gathered, "h3") == [row["name"] for row in found.topics]
        assert [int(figure.split()[0]) for figure in texts(gathered, ".figures")] == [
            row["matches"] for row in found.topics
        ]
    narrowed = search(store, "bank", ["desk=lending|savings", "score=1|2|3"])
    assert texts(visit(search="bank", where=GROUP), ".outcome b") == [f"{narrowed.matches} documents"]


def test_the_pages_search_is_the_twin_of_the_packages(visit):
    tab, chance = visit(about=""), random.Random(0)
    generated = plain_scan.generated_texts(chance, 150)
    queries = [plain_scan.typed(*plain_scan.generated_query(chance)) for _ in range(150)]
    queries += ["a OR", "NOT", "a AND NOT s", "a OR NOT s", "?!", '"u.s', "(a OR s) of", "a*s", "of " * 201, "「经济」"]
    answers = tab.evaluate(
        """([queries, texts]) => queries.map(queryOrError).map((query) => query.required ? texts.map((text) =>
            [matches(query, fold(text)), spansIn(query, text).map((span) => text.slice(...span))]) : null)""",
        [queries, generated],
    )
    for typed, answer in zip(queries, answers, strict=True):
        try:
            query = parse(typed)
        except InputError:
            assert answer is None, typed
            continue
        assert answer == [[query.matches(text), [text[a:b] for a, b in query.spans(text)]] for text in generated], typed

    # A browser knows a later Unicode than Python does. Cherokee folds to capitals in one, and from them in the other.
    known = (chr(code) for code in range(0x1F000))
    letters = [each for each in known if unicodedata.category(each) not in ("Cn", "Cs", "Co")]
    letters = [each for each in letters if "CHEROKEE" not in unicodedata.name(each, "")]
    folded = tab.evaluate("(letters) => [...letters].map(fold).join('|')", "".join(letters)).split("|")
    assert [each for each, other in zip(letters, folded, strict=True) if fold(each) != other] == []


def test_without_whole_texts_a_search_covers_names_and_passages_and_says_so(visit, quoting, rows):
    both = [row["name"] for row in rows("topics", "bank", "deposit")]
    for typed in "bank deposit", "bank and deposit", "Bank, deposit?", '"bank" depos*':
        tab = visit(quoting, search=typed)
        assert texts(section(tab, "Topics"), "h3") == both != []
        assert "not the whole documents" in texts(tab, ".outcome")[0]
    assert "高考状元" in texts(visit(quoting, search="高考状元"), "blockquote mark")


def test_a_search_that_finds_nothing_says_so_and_offers_the_nearest(visit):
    tab = visit(search="mortgige")
    assert "Nothing here matches" in texts(tab, ".note")[0] and texts(tab, ".chips a")[0] == "mortgage"
    assert {"otter", "petrol"} <= set(texts(visit(search="otter petrol"), ".chips a"))
    assert "OR needs a word" in texts(visit(search="otter OR"), ".note")[0]
    tab = visit(search="otter", where="desk=cars")
    tab.get_by_role("link", name="Search all documents").click()
    expect(tab.locator(".passage").first).to_be_visible()


def test_a_passage_opens_its_whole_document(visit):
    tab, written = visit(search="otter"), {row["id"]: row for row in documents()}
    id = texts(tab, ".passage code")[0]
    tab.get_by_role("link", name=f"Document {id}").click()
    expect(tab.locator(".text")).to_be_visible()
    assert texts(tab, ".text") == [written[id]["text"]] and set(texts(tab, ".text mark")) == {"otter"}
    assert written[id]["desk"] in texts(tab, ".fields dd")
    assert texts(visit(document="long"), ".text") == [written["long"]["text"]]


def test_when_not_all_texts_fit_a_search_says_how_many_it_covers(visit, write, monkeypatch):
    monkeypatch.setattr(whole_texts, "MOST_CHARACTERS", 20_000)
    tab = visit(write(documents=True), search="otter")
    whole = tab.evaluate("wholeSources.length")
    assert 0 < whole < 100 and f"the whole text of {whole} of the" in texts(tab, ".outcome")[0]
