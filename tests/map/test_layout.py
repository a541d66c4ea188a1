"""Where the dots and regions go."""

import random
from itertools import combinations

import igraph
import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import pdist

from cooc_graph.map import polygons
from cooc_graph.map.contents import LINKS_OF_A_TOPIC, Contents, MapTheme, MapTopic
from cooc_graph.map.layout import HEIGHT, WIDTH, lay_out
from tests.map import planted


def inside(points, outline, margins=0):
    normals, offsets = polygons.sides(outline)
    return (points @ normals.T - offsets).max(axis=1) + margins <= 1e-6


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(1, 150), st.integers(0, 14), st.integers(0, 4), st.integers(0, 99))
@example(1, 0, 0, 0)
@example(2, 1, 0, 0)
@example(0, 3, 2, 0)
@example(5, 60, 0, 0)
def test_dots_are_apart_and_each_is_in_its_own_themes_region(topics, themes, subthemes, seed):
    contents = planted.contents(topics, themes, subthemes, seed)
    regions, places, radii, _ = lay_out(contents)
    assert ((places > radii[:, None]) & (places < [WIDTH, HEIGHT] - radii[:, None])).all()
    assert (pdist(places) >= [one + other - 0.5 for one, other in combinations(radii, 2)]).all()
    assert np.allclose(radii**2 / contents.documents, radii[:1] ** 2 / contents.documents[:1])
    tops = [region for region in regions if region.heading]
    assert [top.theme.id for top in tops] == [str(number + 1) for number in range(themes)]
    for top in tops:
        own = np.array([topic.theme.partition(".")[0] == top.theme.id for topic in contents.topics], bool)
        assert (inside(places, top.outline) == own).all()
        assert not any(inside(other.outline, top.outline).any() for other in tops if other is not top)


@pytest.mark.parametrize("themes", [0, 6])
def test_topics_that_share_documents_are_near_each_other(themes):
    contents = planted.contents(themes=themes)
    distances = pdist(lay_out(contents).places)
    pairs = list(combinations(range(len(contents.topics)), 2))
    same_circle = np.array([one // 5 == other // 5 for one, other in pairs])
    same_theme = np.array([contents.topics[one].theme == contents.topics[other].theme for one, other in pairs])
    assert np.median(distances[same_circle]) < 0.6 * np.median(distances[same_theme & ~same_circle])


def test_themes_that_share_documents_are_near_each_other():
    """Each theme shares documents with just the one that is six further on."""
    themes = [MapTheme(str(number + 1), "theme", 20) for number in range(12)]
    topics = [MapTopic(f"t{theme.id}", "topic", theme.id) for theme in themes]
    documents = [10 * (number % 6) + np.arange(10) for number in range(12)]
    regions = lay_out(Contents.of(topics, themes, documents, np.full(60, "NaT", "datetime64[D]"))).regions
    middles = np.array([region.middle for region in regions])
    assert np.hypot(*(middles[:6] - middles[6:]).T).mean() < 0.7 * pdist(middles).mean()


def test_the_layout_is_the_same_every_time_and_draws_no_random_numbers():
    class Unusable:
        def random(self, *bounds):
            raise AssertionError("igraph drew a random number")

        randint = gauss = random

    before, first = (random.getstate(), np.random.get_state()[1].tolist()), lay_out(planted.contents(themes=2))
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    igraph.set_random_number_generator(Unusable())
    try:
        assert (lay_out(planted.contents(themes=2)).places == first.places).all()
    finally:
        igraph.set_random_number_generator(random)


def test_links_are_each_topics_closest_by_cosine():
    chance = np.random.default_rng(0)
    sets = [set(chance.choice(80, chance.integers(0, 20), replace=False).tolist()) for _ in range(40)]
    topics = [MapTopic(str(number), "", "") for number in range(40)]
    links = Contents.of(topics, [], [sorted(some) for some in sets], np.full(80, "NaT", "datetime64[D]")).links
    expected = {}
    for one, own in enumerate(sets):
        sharing = [other for other in range(40) if other != one and own & sets[other]]
        for other in sorted(sharing, key=lambda n: -len(own & sets[n]) / np.sqrt(len(sets[n])))[:LINKS_OF_A_TOPIC]:
            expected[min(one, other), max(one, other)] = len(own & sets[other])
    assert {(one, other): shared for one, other, shared, _ in zip(*links, strict=True)} == expected
    assert links.strength == pytest.approx(
        [n / (len(sets[a]) * len(sets[b])) ** 0.5 for (a, b), n in sorted(expected.items())]
    )


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.floats(1, 8), min_size=1, max_size=12))
def test_cells_fill_the_polygon_in_about_their_shares(shares):
    polygon, shares = 100 * polygons.circle(9), np.array(shares)
    places = np.random.default_rng(0).random((len(shares), 2))
    areas = np.array([polygons.area(cell) for cell in polygons.cells(polygon, places, shares)])
    assert areas.sum() == pytest.approx(polygons.area(polygon))
    assert areas / areas.sum() == pytest.approx(shares / shares.sum(), rel=0.3)
