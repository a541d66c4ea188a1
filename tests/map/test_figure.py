"""What the figure says, and what is refused."""

from xml.etree import ElementTree

import igraph
import numpy as np
import pytest

from cooc_graph import InputError
from cooc_graph.export.network import write_network
from cooc_graph.map.contents import Contents, MapTheme, MapTopic
from cooc_graph.map.figure import Map
from cooc_graph.map.lettering import forms
from cooc_graph.map.shading import Group, by_time, by_typicality
from tests.map import planted

TOPICS = [MapTopic(name, name, "") for name in ("early", "even", "late")]
DAYS = np.datetime64("2000-01-01") + 20 * np.arange(200)
THREE = Contents.of(TOPICS, [], [np.arange(100), np.arange(50, 150), np.arange(100, 200)], DAYS)
FIRST_HALF = Group.of("half=1", np.arange(200) < 100, np.ones(200, bool))


def texts(svg, tag):
    return [node.text for node in ElementTree.fromstring(svg).iter(f"{{http://www.w3.org/2000/svg}}{tag}")]


def test_colours_follow_time_and_what_is_typical():
    time = by_time(THREE, None)
    assert time.values.clip(0, 1) == pytest.approx([0, 0.5, 1])
    assert time.ticks == ["2002-11", "2005-06", "2008-01"]
    assert by_typicality(THREE, FIRST_HALF).values.clip(0, 1) == pytest.approx([1, 0.5, 0])


def test_a_group_keeps_the_layout_and_counts_only_its_documents():
    whole, half = Map(THREE), Map(THREE, FIRST_HALF)
    assert (whole.layout.places == half.layout.places).all()
    assert texts(half.svg(), "title")[1:] == ["early: 100 documents", "even: 50 documents"]
    assert "How common in half=1, against the rest" in texts(half.svg(), "text")


def test_a_group_of_all_the_documents_is_typical_of_nothing():
    everything = Group.of("all", np.ones(200, bool), np.ones(200, bool))
    assert by_typicality(THREE, everything).values == pytest.approx([0.5] * 3)


def test_names_stay_text():
    titles = texts(Map(planted.contents(5, 1)).svg(), "title")
    assert any(title.startswith(planted.HOSTILE.replace("\x07", "\\x07")) for title in titles)


def test_a_name_that_the_user_wrote_keeps_all_its_parts():
    assert [form.replace("\n", " ") for form in forms("Cuba, Spain, Peru, Chile")] == ["Cuba, Spain, Peru, Chile"]
    assert forms("word " * 500)[0].endswith("…")


def test_topics_in_no_theme_have_a_region_of_their_own():
    contents = Contents.of(
        [TOPICS[0]._replace(theme="1.4"), TOPICS[1]._replace(theme="7"), TOPICS[2]],
        [MapTheme("1", "one", 100)],
        [[0], [1], [2]],
        DAYS,
    )
    assert [(region["id"], region["name"]) for region in Map(contents).data()["regions"]] == [
        ("1", "one"),
        ("", "Other"),
    ]


def test_a_network_too_small_for_vosviewer_is_refused_but_suits_gephi(tmp_path):
    one = Map(planted.contents(1, 0, dated=False))
    with pytest.raises(InputError, match="no network of under 3 items"):
        write_network(one, tmp_path / "one.json", ".json")
    assert write_network(one, tmp_path / "one.graphml", ".graphml") == 0
    assert igraph.read(str(tmp_path / "one.graphml")).vs["label"] == [planted.HOSTILE.replace("\x07", "\\x07")]


def test_saving(tmp_path):
    for name, start in ("map.SVG", "<svg"), ("map.html", "<!doctype html>"):
        Map(THREE).save(tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)
    with pytest.raises(InputError, match=r"ends in \.svg or \.html"):
        Map(THREE).save(tmp_path / "map.png")


@pytest.mark.parametrize(
    ("contents", "color", "message"),
    [
        (planted.contents(0, 0), None, "nothing to draw"),
        (THREE, "rating", "Choose one of: theme, time, typical"),
        (THREE, "typical", "needs a group"),
        (planted.contents(9, dated=False), "time", "needs documents with different dates"),
    ],
)
def test_what_cannot_be_drawn_is_refused(contents, color, message):
    with pytest.raises(InputError, match=message):
        Map(contents, color=color)
