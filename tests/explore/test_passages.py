import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cooc_graph.explore.passages import TermFinder


def found(forms, text):
    return [text[start:end] for start, end, _ in TermFinder({form: [form] for form in forms}).find(text)]


@pytest.mark.parametrize(
    ("forms", "text", "expected"),
    [
        (["cat"], "Cat, concat, cats, _cat_ cat9 caté", ["Cat", "cat"]),
        (["hard drive"], "hard-drive HARD\n> drive hard. Drive", ["hard-drive", "HARD\n> drive"]),
        (["disk", "disk drive"], "disk drive, disk driver", ["disk drive", "disk"]),
        (["o'neill"], "O’Neill", ["O’Neill"]),
        (["café", "cafe"], "CAFE\u0301 café cafe", ["CAFE\u0301", "café", "cafe"]),
        (["c++", "u.s."], "C++ in the U.S., uxsx", ["C++", "U.S."]),
        (["file"], "a ﬁle", ["ﬁle"]),
        (["istanbul"], "İstanbul", ["İstanbul"]),
        (["人工 智能", "iphone"], "用人工智能做iPhone手机", ["人工智能", "iPhone"]),
        (["कम"], "कमी कम", ["कम"]),
        (["NUM dlrs"], "1,000.5 dlrs, some dlrs", ["1,000.5 dlrs"]),
        (["example", "soup"], "an exam-\n  ple of soup_x000D_", ["exam-\n  ple", "soup"]),
        (["café", "quot", "at&t"], "&quot;Caf&eacute;&quot; AT&amp;T", ["Caf&eacute;", "AT&amp;T"]),
        (["ışık", "ankara"], "IŞIK Ankara'da", ["IŞIK", "Ankara"]),
        (["المكتبة"], "في المَكْتَبَةِ، المكتـــبة", ["المَكْتَبَةِ", "المكتـــبة"]),
        (["елка", "khóa"], "Ёлка khoá", ["Ёлка", "khoá"]),
        (["책", "빌리다"], "책상에서 책을 빌렸다", ["책", "빌렸다"]),
        (["iphone", "手机"], "ｉＰｈｏｎｅ…手机", ["ｉＰｈｏｎｅ", "手机"]),
        ([], "anything", []),
    ],
)
def test_terms_are_found_as_people_write_them(forms, text, expected):
    assert found(forms, text) == expected


@given(st.lists(st.sampled_from(["ab", "ab cd", "cd", "x", "abx", " " * 3, "y" * 1333]), max_size=60))
def test_blocks_make_no_difference(words):
    text = ".".join(words)
    assert found(["ab", "ab cd", "cd"], text) == re.findall(r"\b(?:ab cd|ab|cd)\b", text)


def test_the_best_passage_has_the_most_weight_not_the_most_matches():
    weights = {"tax": 0.1, "tariff": 0.5, "wool": 0.4}
    text = "tax " * 500_000 + "and so on " * 50 + "The\ntariff  on wool. " + "and so on " * 50
    passage = TermFinder({term: [term] for term in weights}).best_passage(text, weights, 80)
    assert passage.parts()[1::2] == ["tariff", "wool"]
    assert re.fullmatch(r"… ((and|so|on) )+The tariff on wool\. ((and|so|on) )+…", passage.text)
    assert len(passage.text) < 110


@pytest.mark.parametrize("text", ["", "Nothing of the kind."])
def test_a_text_without_the_terms_gives_its_start(text):
    assert TermFinder({"tax": ["tax"]}).best_passage(text, {"tax": 1}) == (text, [])


def test_a_passage_shows_neither_escapes_nor_broken_words():
    text = "&#34;Cold soup&#34;_x000D_\nand a slow wait-\ner"
    passage = TermFinder({"waiter": ["waiter"]}).best_passage(text, {"waiter": 1})
    assert passage.parts() == ['"Cold soup" and a slow ', "waiter", ""]


def test_a_passage_marks_no_part_of_a_chinese_word():
    finder = TermFinder({"中国": ["中国"], "图": ["图"]})
    assert finder.marked("其中国家试图进入中国(图)").parts() == ["其中国家试图进入", "中国", "(", "图", ")"]
