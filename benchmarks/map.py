"""How close the map keeps topics that share documents, how long it takes, and how smoothly it pans.

    cooc-graph demo --workspace demo
    python benchmarks/map.py demo

Closeness is the median distance between linked topics over that between all pairs, so 1 is no better than chance. The
peer is igraph's Fruchterman-Reingold layout of the same links, which is free to mix the themes and overlap the dots.
"""

import argparse
import random
import shutil
import time

import igraph
import numpy as np
from playwright.sync_api import sync_playwright
from scipy.spatial.distance import pdist

from cooc_graph import Store
from cooc_graph.cli.output import print_rows
from cooc_graph.export.maps import stored_map
from cooc_graph.map.contents import Contents
from cooc_graph.map.figure import Map
from cooc_graph.map.layout import lay_out

PAN = """async (zoom) => {
  const gaps = [];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 120; frame++) {
    map.camera.moveTo({zoom, x: 500 + 60 * Math.cos(frame / 15), y: 350 + 40 * Math.sin(frame / 15)});
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def layouts(contents: Contents) -> list[dict[str, object]]:
    links = contents.links
    graph = igraph.Graph(len(contents.topics), np.column_stack([links.source, links.target]).tolist())
    themes = np.array([topic.theme.partition(".")[0] for topic in contents.topics])

    def shuffled() -> np.ndarray:
        places = lay_out(contents).places
        for theme in set(themes):
            places[themes == theme] = np.random.default_rng(0).permutation(places[themes == theme])
        return places

    ways = {
        "the map": lambda: lay_out(contents).places,
        "shuffled within each top theme": shuffled,
        "Fruchterman-Reingold": lambda: np.array(
            graph.layout_fruchterman_reingold(links.strength.tolist(), grid=False).coords
        ),
    }
    random.seed(0)
    rows = []
    for name, way in ways.items():
        start = time.process_time()
        places = way()
        seconds = time.process_time() - start
        closeness = np.median(np.hypot(*(places[links.source] - places[links.target]).T)) / np.median(pdist(places))
        rows.append(
            {"layout": name, "topics": len(places), "closeness": round(closeness, 2), "CPU s": round(seconds, 2)}
        )
    return rows


def frames(drawn: Map) -> list[dict[str, object]]:
    """The milliseconds from one frame to the next while panning. A screen at 60 Hz allows no less than 16.7."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_content(drawn.html())
        gaps = {zoom: page.evaluate(PAN, zoom) for zoom in (1.2, 3, 10)}
    return [{"zoom": zoom, "median ms": np.median(ms), "95% ms": np.percentile(ms, 95)} for zoom, ms in gaps.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("workspace")
    with Store(parser.parse_args().workspace) as store:
        drawn = stored_map(store)
    print_rows(layouts(drawn.contents), "table")
    print_rows(frames(drawn), "table")


if __name__ == "__main__":
    main()
