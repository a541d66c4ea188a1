import json

import pytest
from typer.testing import CliRunner

from cooc_graph.cli.app import app
from cooc_graph.store.connection import Store
from tests.explore import planted

THEMES = """
CREATE (top:Theme {id: '1', name: 'nature', level: 1, documents: 90})
CREATE (child:Theme {id: '1.10', name: 'sky', level: 2, documents: 30})-[:SUBTHEME_OF]->(top)
CREATE (:Theme {id: '1.2', name: 'water', level: 2, documents: 60})-[:SUBTHEME_OF]->(top)
CREATE (child)-[:HAS_PHRASE {rank: 2}]->(:Phrase {name: 'comet tail'})
CREATE (child)-[:HAS_PHRASE {rank: 1}]->(:Phrase {name: 'night sky'})
WITH top, child
MATCH (topic:Topic)-[:HAS_TERM]->(:Term {name: 'halley'})
CREATE (topic)-[:IN_THEME {score: 1.0}]->(top), (topic)-[:IN_THEME {score: 1.0}]->(child)
"""
# What a writer leaves half done: nodes under other labels, linked to the real ones.
STAGED = """
MATCH (term:Term {name: 'otter'}), (far:Term {name: 'halley'}), (document:Document {id: '007'}), (topic:Topic {rank: 1})
CREATE (term)<-[:HAS_TERM {rank: 1, weight: 1.0}]-(:Staged {id: 'staged', rank: 1, density: 1.0})
  <-[:TAGGED {score: 1.0}]-(document)
CREATE (term)-[:CO_OCCURS {support: 999.0}]->(:Staged {name: 'staged', df: 9})-[:CO_OCCURS {support: 999.0}]->(far)
CREATE (term)<-[:MENTIONS {count: 99}]-(:Staged {id: 'staged', position: 0})-[:TAGGED {score: 1.0}]->(topic)
"""


@pytest.fixture(scope="session")
def store(cli, tmp_path_factory):
    """The planted corpus, on a private server. Tests leave it as they find it."""
    folder = tmp_path_factory.mktemp("explore")
    (folder / "planted.jsonl").write_text("\n".join(map(json.dumps, planted.documents())))
    with Store(folder / "workspace") as store:
        try:
            cli("run", folder / "planted.jsonl", "--no-themes", "--workspace", folder / "workspace")
            store.write(THEMES)
            store.write(STAGED)
            yield store
        finally:
            store.server.stop()


@pytest.fixture(scope="session")
def command(store):
    """Runs a command on the planted corpus, in this process. Errors are raised."""

    def run(*args, input=None, **env):
        env = {"COOC_GRAPH_WORKSPACE": str(store.server.workspace.path), "COLUMNS": None} | env
        result = CliRunner().invoke(app, list(map(str, args)), env=env, input=input, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return run


@pytest.fixture(scope="session")
def topics(store):
    """Every topic in rank order, with its terms best first and the score of each document that it tags."""
    topics = store.read("""
        MATCH (t:Topic) RETURN t.id AS id, t.rank AS rank,
          COLLECT { MATCH (t)-[h:HAS_TERM]->(w:Term) RETURN w.name ORDER BY h.rank } AS terms,
          [(d:Document)-[g:TAGGED]->(t) | [d.id, g.score]] AS tags
        ORDER BY rank""")
    return [topic | {"tags": dict(topic["tags"])} for topic in topics]


@pytest.fixture(scope="session")
def about(topics):
    """The best topic of each planted subject."""
    return {
        subject: next(topic for topic in topics if len(set(topic["terms"]) & set(terms)) >= 4)
        for subject, terms in planted.SUBJECTS.items()
    }


@pytest.fixture(scope="session")
def edges(store):
    found = store.read("MATCH (a:Term)-[e:CO_OCCURS]->(b:Term) RETURN a.name AS a, b.name AS b, properties(e) AS e")
    return {(row["a"], row["b"]): row["e"] for row in found}
