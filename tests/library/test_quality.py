"""The defaults against the shared judge, on documents that they never saw."""

import json
import subprocess
import sys

import pytest

import cooc_graph


@pytest.mark.parametrize(("corpus", "distinct", "covered"), [("newsgroups", 1400, 0.55), ("reuters21578", 1050, 0.70)])
def test_topics_hold_up_in_unseen_documents(shared_data, tmp_path, corpus, distinct, covered):
    def judge(*arguments):
        command = [sys.executable, shared_data.parent / "tools" / "judge_topics.py", *arguments]
        return subprocess.run(command, capture_output=True, check=True).stdout

    judge("split", shared_data / f"{corpus}.jsonl.gz", tmp_path)
    model = cooc_graph.fit(tmp_path / "train.jsonl")
    (tmp_path / "topics.jsonl").write_text("".join(json.dumps({"terms": t.terms}) + "\n" for t in model.topics))
    scores = json.loads(judge("score", tmp_path / "topics.jsonl", tmp_path))
    assert scores["distinct"] >= distinct
    assert scores["confirmed_share"] >= 0.70
    assert scores["distinct_of_first_100"] >= 90
    assert scores["test_documents_covered"] >= covered


def test_most_posts_are_tagged(shared_data):
    model = cooc_graph.fit(shared_data / "newsgroups.jsonl.gz")
    assert len(set(model.tags.document)) >= 0.9 * 18_812
