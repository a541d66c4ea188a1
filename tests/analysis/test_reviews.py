"""The same checks on real reviews, with their blanks, repeats and stray spaces."""

from polars import col

from cooc_graph import jobs
from cooc_graph.corpus.reading import read_documents
from tests.analysis.brute_force import BruteForce


def test_reviews(emptied, shared_data, monkeypatch):
    documents = read_documents(shared_data / "reviews.tsv")
    with emptied(monkeypatch) as store:
        jobs.run(store, documents)
        brute, unhappy = BruteForce(store, documents.frame), col("rating") <= 2
        brute.check_part(["rating<=2", "variation=black dot"], unhappy & (col("variation") == "Black  Dot"))
        for of in "themes", "topics", "terms":
            brute.check_comparison(of, "rating<=2", unhappy)
        brute.check_crosstab("topics", "variation", col("variation").str.replace("  ", " "), "rating<=2", unhappy)
        brute.check_trend("topics", "day", col("date").dt.to_string())
