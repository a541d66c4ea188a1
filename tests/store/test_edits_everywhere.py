"""Every command, export and library query shows the user's names, and nothing that the user hid."""

import json
from datetime import date, timedelta
from zipfile import ZipFile

import polars as pl
import pytest
import typer
from typer.testing import CliRunner

from cooc_graph import fit, jobs
from cooc_graph.cli.app import app
from cooc_graph.explore import library
from cooc_graph.export.exporting import EXTENSIONS
from tests.themes.planted import titles

SECRET = "Secret"
# Each of these has something to show of the topic or the theme that will be hidden.
COMMANDS = [
    "topics --limit 0",
    "topics --all --limit 0 --format csv",
    "topics {term}",
    "topics --where kind=stars --format jsonl",
    "topic {neighbor}",
    "themes show",
    "themes show --where kind=stars --format jsonl",
    "themes search {term}",
    "search {term}",
    "search {term} --of themes --format csv",
    "search {term} --of topics --format csv",
    "document {document} --all",
    "document {document} --format jsonl",
    "compare --where kind=stars --of themes",
    "compare --where kind=stars --of topics --chart {out}.svg",
    "crosstab kind --of themes --chart {out}.svg",
    "crosstab kind --of topics",
    "crosstab kind --of topics --typical --where kind=stars",
    "trend --of themes --chart {out}.svg",
    "trend --of topics",
    "tag {texts}",
    "codes draft {out}.csv",
    "codes show",
    "report {out}.html --documents --field kind",
    "mine",
    "themes build --branching 3,2",
]
# These list no stored topic or theme, or are tried below through what they run, or are about the edits themselves.
OTHER_COMMANDS = {
    *("demo", "run", "load", "remove", "rename", "hide", "edits", "evaluate", "neighbors", "concordance"),
    *("query", "browse", "export", "codes apply", "codes check", "codes save"),
}
EXPORTS = {"topics", "tags", "themes", "documents", "map", "network"}
QUERIES = {
    *("compare", "contents", "crosstab", "document", "document_topics", "neighborhood", "related_topics", "search"),
    *("rising_topics", "senses", "shared_topics", "term_topics", "theme_documents", "theme_graph", "themes"),
    *("themes_with_phrase", "topics", "topics_where", "typical_topics", "variations"),
}
ONLY_IDS = {"export tags"}


def documents():
    """Stars come late, so that they are rising. A few documents are about two things, which relates their topics."""
    texts, labels = titles(400)
    rows = sorted(zip(texts, labels, strict=True), key=lambda row: row[1][1] == "stars")
    rows[:8] = [(f"{text}. {other}", label) for (text, label), (other, _) in zip(rows[:8], rows[-8:], strict=True)]
    return [
        {"id": f"d{number}", "text": text, "kind": kind, "date": date(2020, 1, 1) + timedelta(days=3 * number)}
        for number, (text, (_, kind)) in enumerate(rows)
    ]


@pytest.fixture(scope="module")
def outputs(emptied, neo4j_server, tmp_path_factory):
    """What each reader gives while a topic and a theme are only renamed; the same once they are hidden; and the ids of
    the hidden topics."""
    model = fit(documents(), branching=(3, 2))
    topic = next(topic for topic in model.main_topics if "pulsar" in topic.terms or "nova" in topic.terms)
    row = next(row for row in reversed(model.document_table().to_dicts()) if topic.id in row["topic_ids"])
    hiding = model.hide(topic, row["theme_1"])
    doomed = [item for item in (*hiding.topics, *hiding.themes) if item.hidden]
    for item in doomed:
        model = model.rename(item, f"{SECRET} {len(item.name)}")
    shared = model.document_table().filter(pl.col("topic_ids").list.contains(topic.id))["topic_ids"].explode()
    folder = tmp_path_factory.mktemp("edits")
    (folder / "new.txt").write_text(row["text"])
    values = {
        "term": topic.terms[0],
        "neighbor": shared.filter(shared != topic.id).mode().min(),
        "document": row["id"],
        "texts": folder / "new.txt",
        "out": folder / "out",
    }
    parameters = {
        **dict.fromkeys(("term", "source", "phrase", "query"), values["term"]),
        **dict.fromkeys(("topic", "name"), values["neighbor"]),
        "terms": list(topic.terms[:2]),
        "document": row["id"],
        "theme": row["theme_1"],
        "code": "Bread",
        "target": topic.terms[1],
        "field": "kind",
        "value": "stars",
        "all": True,
        "limit": library.ALL,
    }

    def command(line):
        arguments = [word.format(**values) for word in line.split()]
        result = CliRunner().invoke(app, [*arguments, "--uri", neo4j_server.uri], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output + "".join(map(taken_text, folder.glob("out.*")))

    def query(name):
        takes = library.query(name).parameters
        given = {key: value for key, value in parameters.items() if key in takes}
        given |= {"topic": topic.id} if name == "variations" else {}
        kinds = [{"of": "themes"}, {"of": "topics"}] if "of" in takes else [{}]
        return json.dumps([library.ask(store, name, **given, **kind) for kind in kinds], default=str)

    def read_all():
        files = {what: EXTENSIONS[what][0] for what in EXTENSIONS.keys() - {"pyramid"}}
        return (
            {f"query {name}": query(name) for name in set(library.names()) - {"edits"}}
            | {f"export {what}": command(f"export {what} {{out}}{suffix}") for what, suffix in files.items()}
            | {line: command(line) for line in COMMANDS}
        )

    with pytest.MonkeyPatch.context() as patch, emptied(patch) as store:
        jobs.write_model(store, model)
        jobs.apply_codes(store, [{"name": "Bread", "search": "yeast"}])
        renamed = read_all()
        jobs.hide(store, topic, row["theme_1"])
        return renamed, read_all(), [item.id for item in doomed if item.id.startswith("t")]


def taken_text(path):
    """The text of a file, which is then deleted."""
    if path.suffix == ".zip":
        with ZipFile(path) as archive:
            text = "".join(archive.read(name).decode() for name in archive.namelist())
    else:
        text = path.read_text(encoding="utf-8")
    path.unlink()
    return text


def test_no_command_is_overlooked():
    groups = typer.main.get_command(app).commands
    commands = {f"{name} {sub}".strip() for name, group in groups.items() for sub in getattr(group, "commands", [""])}
    tried = {" ".join(line.split()[:words]) for line in COMMANDS for words in (1, 2)}
    assert {command for command in commands - tried if not command.startswith("db ")} <= OTHER_COMMANDS


def test_every_reader_gives_the_users_names(outputs):
    renamed, _, ids = outputs
    showing = {reader for reader, text in renamed.items() if any(sign in text for sign in (SECRET, *ids))}
    assert showing >= {*COMMANDS, *(f"export {what}" for what in EXPORTS), *(f"query {name}" for name in QUERIES)}
    assert {reader for reader in showing if SECRET not in renamed[reader]} <= ONLY_IDS


def test_no_reader_shows_what_is_hidden(outputs):
    _, hidden, ids = outputs
    assert len(ids) > 1  # A variation is among them.
    assert [reader for reader, text in hidden.items() if any(sign in text for sign in (SECRET, *ids))] == []


def test_a_hidden_themes_documents_count_as_other(outputs):
    before, after = (json.loads(each["query contents"])[0] for each in outputs[:2])
    assert after[:-1] == [row for row in before if row["id"] and SECRET not in row["name"]]
    assert (after[-1]["name"], sum(row["share"] for row in after)) == ("Other", pytest.approx(1))
