"""The figure and the page that zooms, in a real Chromium."""

import json
import re

import numpy as np
import pytest

from cooc_graph.map.figure import Map
from cooc_graph.map.shading import Group
from tests.browser import boxes, chromium, overlaps, page  # noqa: F401
from tests.map import planted

CONTENTS = planted.contents()
EARLY = Group.of("year<1950", np.arange(3600) % 60 < 60 - np.arange(3600) // 60, np.ones(3600, bool))
FILLS = """nodes => nodes.map(node =>
  [...['cx', 'cy', 'r'].map(name => node.getAttribute(name)), getComputedStyle(node).fill])"""


@pytest.fixture(scope="module")
def drawn():
    return Map(CONTENTS)


@pytest.fixture
def show(page):  # noqa: F811
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.emulate_media(reduced_motion="reduce")

    def show(map, width=1100):
        page.set_viewport_size({"width": width, "height": 900})
        page.goto("about:blank")
        page.set_content(map.html())
        page.locator(".cg-label").first.wait_for()
        return page

    yield show
    assert (errors, page.outside, page.evaluate("window.ran")) == ([], [], None)


def state(page):  # noqa: F811
    return page.evaluate("map.state()")


@pytest.mark.parametrize("width", [360, 1100])
def test_labels_never_overlap_and_finer_ones_come_with_the_zoom(show, drawn, width):
    shown, seen = show(drawn, width), {}
    for group in None, {"name": "early", "share": 0.2}:
        shown.evaluate("group => map.showGroup(group && {...group, documents: id => id.slice(1) % 4})", group)
        for zoom in 1, 1.18, 1.7, 3, 8, 24:
            for x, y in (0, 0), (500, 350), (800, 500):
                shown.evaluate("place => map.camera.moveTo(place)", {"zoom": zoom, "x": x, "y": y})
                labels, view = shown.locator(".cg-label"), shown.locator(".cg-view").bounding_box()
                found = boxes(labels)
                assert overlaps(found) == []
                assert all(view["x"] - 2 <= b["left"] and b["right"] <= view["x"] + view["width"] + 2 for b in found)
                if not group:
                    seen.setdefault(zoom, set()).update(labels.evaluate_all("nodes => nodes.map(n => n.dataset.id)"))
    assert seen[1] >= set("123456")
    assert len(seen[3] - seen[1]) > 10
    assert any("." in id for id in seen[3] | seen[8]) and not any("." in id for id in seen[1])


@pytest.mark.parametrize("map", [Map(CONTENTS), Map(CONTENTS, EARLY), Map(planted.contents(40, 20, 0), color="time")])
def test_no_text_of_the_figure_overlaps_or_leaves_it(page, map):  # noqa: F811
    page.set_content(f"<body style='margin: 0'>{map.svg()}")
    found, figure = boxes(page.locator("#labels > g, #legend text")), page.locator("svg").bounding_box()
    assert len(found) > 30 and overlaps(found) == []
    assert all(
        box["left"] >= 0 and box["right"] <= figure["width"] and box["bottom"] <= figure["height"] for box in found
    )


@pytest.mark.parametrize("color", ["theme", "time", "typical"])
def test_the_page_and_the_figure_size_and_colour_a_group_alike(show, color):
    def dots(circles):
        found = {
            (float(x), float(y)): [float(r), *map(float, re.findall(r"[\d.]+", fill)[:3])] for x, y, r, fill in circles
        }
        return np.array([look for _, look in sorted(found.items()) if look[0]])

    drawn = Map(CONTENTS, EARLY, color)
    shown = show(drawn)
    on_page = dots(shown.locator(".cg-dot").evaluate_all(FILLS))
    assert "year<1950" in shown.locator(".cg-legend").inner_text() or color == "time"
    shown.set_content(drawn.svg())
    in_figure = dots(shown.locator("#topics circle").evaluate_all(FILLS))
    assert len(np.unique(in_figure[:, 1:], axis=0)) >= 6
    assert on_page[:, 0] == pytest.approx(in_figure[:, 0], abs=0.02)
    assert on_page[:, 1:] == pytest.approx(in_figure[:, 1:], abs=4)


def test_wheel_drag_buttons_and_keys_move_the_map(show, drawn):
    shown = show(drawn)
    shown.mouse.move(300, 300)
    shown.mouse.wheel(0, -150)
    shown.evaluate("new Promise(requestAnimationFrame)")
    assert state(shown)["zoom"] == 1  # The reader may only be scrolling past.
    shown.get_by_label("Zoom in").click()
    assert state(shown) == {"zoom": 2, "x": 500, "y": 350, "color": "theme"}
    dot = shown.locator("[data-id=t7].cg-dot")
    before = dot.bounding_box()
    shown.mouse.move(500, 400)
    shown.mouse.down()
    shown.mouse.move(560, 370, steps=3)
    shown.mouse.up()
    after = dot.bounding_box()
    assert (after["x"] - before["x"], after["y"] - before["y"]) == pytest.approx((60, -30), abs=0.5)
    shown.mouse.wheel(0, -150)
    shown.wait_for_function("map.state().zoom > 2.5")
    before = state(shown)
    shown.keyboard.press("ArrowRight")
    shown.keyboard.press("+")
    assert state(shown)["x"] > before["x"] and state(shown)["zoom"] == 2 * before["zoom"]
    shown.keyboard.press("0")
    shown.get_by_label("Colour by time").click()
    assert state(shown) == {"zoom": 1, "x": 500, "y": 350, "color": "time"}
    assert "Mean date" in shown.locator(".cg-legend").inner_text()


def test_two_fingers_pinch(show, drawn):
    shown = show(drawn, 360)
    session = shown.context.new_cdp_session(shown)
    for kind, reach in ("touchStart", 20), ("touchMove", 40), ("touchMove", 60), ("touchEnd", None):
        fingers = [{"x": 180 + side * reach, "y": 120, "id": side + 1} for side in (-1, 1)] if reach else []
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert state(shown)["zoom"] == pytest.approx(3)


def test_a_click_or_a_key_opens_a_topic_or_a_theme_and_the_pointer_names_it(show, drawn):
    shown = show(drawn)
    shown.evaluate("""window.opened = [];
        window.second = drawMap(document.querySelector('main'), scene, {onOpen: (...what) => opened.push(what)})""")
    shown.locator(".cg-heading[data-id='2']").click()
    label = shown.locator(".cg-label[data-id^=t]").first
    topic = CONTENTS.topics[int(label.get_attribute("data-id")[1:])]
    label.click()
    count = CONTENTS.documents[int(topic.id[1:])]
    assert shown.locator(".cg-tooltip").text_content().startswith(f"{topic.name}Topic · {count} documents")
    for key in "Escape", "n", "Enter":
        shown.keyboard.press(key)
    assert shown.evaluate("opened") == [["theme", "2"], ["topic", topic.id], ["theme", "1"]]
    shown.evaluate("second.point(second.dots[0])")
    assert shown.locator(".cg-tooltip b").text_content() == planted.HOSTILE


def test_a_notebook_shows_two_maps_that_keep_to_their_frames(show, drawn):
    shown = show(drawn)
    shown.set_content(drawn._repr_html_() + Map(planted.contents(1, 0, dated=False))._repr_html_())
    for frame, dots in zip(shown.locator("iframe").all(), (300, 1), strict=True):
        frame.scroll_into_view_if_needed()
        frame.content_frame.locator(".cg-label").first.wait_for()
        assert frame.content_frame.locator(".cg-dot").count() == dots
        assert frame.content_frame.locator("html").evaluate("page => page.scrollHeight <= innerHeight")
    assert json.loads(json.dumps(drawn.data(), allow_nan=False))["dots"][0]["name"] == planted.HOSTILE
