"""The tutorial's question about unhappy customers, on made-up reviews and on real ones."""

import random
import shlex

import polars as pl
import pytest
from polars import col
from typer.testing import CliRunner

from cooc_graph.cli.app import app
from cooc_graph.corpus.reading import read_documents
from tests.analysis.brute_force import BruteForce
from tests.explore import planted
from tests.test_docs import blocks


@pytest.fixture
def follow_tutorial(emptied, neo4j_server, monkeypatch):
    """Runs the three commands in a folder, on the shared server, and gives the store and what each printed."""
    with emptied(monkeypatch) as store:

        def run(folder):
            monkeypatch.chdir(folder)
            [block] = blocks("tutorial.md", "shell")
            lines = block.replace("--workspace reviews", f"--uri {neo4j_server.uri}").splitlines()
            results = [CliRunner().invoke(app, shlex.split(line)[1:], env={"COLUMNS": None}) for line in lines]
            assert [result.exit_code for result in results] == [0, 0, 0]
            return store, [result.stdout for result in results]

        yield run


def test_the_complaint_of_one_product_is_found(follow_tutorial, tmp_path):
    chance = random.Random(0)
    reviews = [
        {"review": row["text"], "rating": 1, "variation": "Large"}
        if row["desk"] == "disks"
        else {"review": row["text"], "rating": chance.randint(3, 5), "variation": chance.choice(["Large", "Small"])}
        for row in planted.documents()[:400]
    ]
    reviews[-1] |= {"rating": 2, "variation": "Small"}
    pl.DataFrame(reviews).write_csv(tmp_path / "reviews.tsv", separator="\t")
    _, (_, compared, counted) = follow_tutorial(tmp_path)
    header, _, complaint, *_, totals = counted.splitlines()
    unhappy = str(sum(review["rating"] == 1 for review in reviews))
    assert any(term in complaint for term in planted.SUBJECTS["disks"])
    assert complaint.split()[0] in compared.partition("Less common")[0]
    assert [line.split()[-2:] for line in (header, complaint, totals)] == [
        *(["Large", "Small"], [unhappy, "0"], [unhappy, "1"])
    ]


def test_real_reviews(follow_tutorial, shared_data):
    store, (_, compared, counted) = follow_tutorial(shared_data)
    assert "not work" in compared
    assert "not work" in counted
    brute, unhappy = BruteForce(store, read_documents(shared_data / "reviews.tsv").frame), col("rating") <= 2
    brute.check_part(["rating<=2", "variation=black dot"], unhappy & (col("variation") == "Black  Dot"))
    brute.check_search([["not work*", "doesn't", "alexa"]], ["love"], "rating<=2", unhappy)
    brute.check_search([["the"], ["it s", "2nd"]])
    for of in "themes", "topics", "terms":
        brute.check_comparison(of, "rating<=2", unhappy)
    brute.check_crosstab("topics", "variation", col("variation").str.replace("  ", " "), "rating<=2", unhappy)
    brute.check_trend("topics", "day", col("date").dt.to_string())
