from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score, normalized_mutual_info_score

from cooc_graph import InputError
from cooc_graph.themes.hierarchy import build_themes
from cooc_graph.themes.intrusion import intrusion_sheets
from cooc_graph.themes.measures import mutual_information_at, nmi
from tests.themes.planted import titles


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["x", "y", "z", None])), max_size=30))
def test_nmi_agrees_with_scikit_learn(pairs):
    pairs += [("a", "x"), ("b", "y")]
    labelled = [pair for pair in pairs if pair[1]]
    expected = normalized_mutual_info_score(*zip(*labelled, strict=True))
    assert nmi(*zip(*pairs, strict=True)) == pytest.approx(expected, abs=1e-9)


def test_no_label_at_all_is_an_error():
    with pytest.raises(InputError, match="No document has a label"):
        nmi(["1"], [None])


def test_mutual_information_at_k_on_paper():
    phrases = [["comet tails", "orbit"], ["rye loaf", "yeast"]]
    texts = ["The tail of a comet", "Orbit", "A loaf of rye", "Yeast in orbit", "Comet tail"]
    found = mutual_information_at([1, 2], phrases, texts, ["sky", "sky", "food", "food", None])
    # Twice the counts of label by theme.
    for k, table in (1, [[3, 1], [1, 3]]), (2, [[4, 0], [1, 3]]):
        assert found[k] == pytest.approx(mutual_info_score(None, None, contingency=table) * log2(2.718281828459045))


def test_the_key_of_the_intrusion_sheets_points_at_the_intruder():
    hierarchy = build_themes(titles()[0])
    questions, key = sheets = intrusion_sheets(hierarchy.themes)
    assert sheets == intrusion_sheets(hierarchy.themes) != intrusion_sheets(hierarchy.themes, seed=1)
    assert {row["task"] for row in key} == {"topic intrusion", "phrase intrusion"}
    assert len({row["answer"] for row in key}) > 1
    for question, answer in zip(questions, key, strict=True):
        theme = hierarchy[answer["theme"]]
        own = hierarchy.children(theme.id) if question["parent"] else theme.phrases
        options = {number: question[f"option_{number}"] for number in range(1, 5) if question[f"option_{number}"]}
        assert [n for n, name in options.items() if name not in {item.name for item in own}] == [answer["answer"]]
        assert (question["question"], question["answer"]) == (answer["question"], "")
