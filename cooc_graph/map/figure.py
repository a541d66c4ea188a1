"""A map that is ready to show or save."""

import os
from functools import cached_property
from pathlib import Path

import numpy as np

from cooc_graph.errors import InputError, option
from cooc_graph.files import atomic
from cooc_graph.map.contents import Contents
from cooc_graph.map.drawing import Sizes, map_svg
from cooc_graph.map.layout import Layout, lay_out
from cooc_graph.map.page import framed, map_page
from cooc_graph.map.scene import Scene, prominence, scene_of
from cooc_graph.map.shading import EMPHASIS, GROUP_INK, Group, by_time, by_typicality

COLORS = ("theme", "time", "typical")


class Map:
    """The main topics as dots in regions for the themes. It draws itself in a notebook, and `save` writes it to a file.

    With a `group`, the dots stay where they are, and count only its documents. `color` is one of `COLORS`.
    """

    def __init__(self, contents: Contents, group: Group | None = None, color: str | None = None) -> None:
        self.contents, self.group = contents, group
        self.color = ("typical" if group else "theme") if color is None else color
        self._time = by_time(contents, group)
        self._check()

    @cached_property
    def layout(self) -> Layout:
        return lay_out(self.contents)

    def data(self) -> Scene:
        """What the script in assets/map.js draws, in JSON's types."""
        return scene_of(self.contents, self.layout, self._time)

    def svg(self) -> str:
        typical = self.group and by_typicality(self.contents, self.group)
        documents, scale, title = self._documents(), self.layout.scale, "Documents"
        weights = documents * prominence(len(documents))
        if self.group and typical:
            # A small group's dots are enlarged, though to no more than the largest of the corpus. So too in map.js.
            most = self.contents.documents.max(initial=1) / documents.max(initial=1)
            scale *= min(max(GROUP_INK / self.group.share, 1), most) ** 0.5
            title = f"Documents in {self.group.name}"
            if self.color == "typical":
                weights *= typical.values.clip(0.1, 1) ** EMPHASIS
        order = np.argsort(-weights, kind="stable")[: np.count_nonzero(documents)]
        shading = {"time": self._time, "typical": typical}.get(self.color)
        return map_svg(self.data(), Sizes(title, documents, scale, order), shading)

    def html(self) -> str:
        counts = dict(zip((topic.id for topic in self.contents.topics), self._documents().tolist(), strict=True))
        group = {"name": self.group.name, "share": self.group.share, "documents": counts} if self.group else None
        return map_page(self.data(), self.color, group)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a figure, if `path` ends in .svg, or a page that zooms, if it ends in .html."""
        draw = {".svg": self.svg, ".html": self.html}.get(Path(path).suffix.lower())
        if draw is None:
            raise InputError(f"Cannot write the map to {path}. Give a name that ends in .svg or .html.")
        with atomic(path) as partial:
            partial.write_bytes(draw().encode())

    def _repr_html_(self) -> str:
        return framed(self.html())

    def _repr_svg_(self) -> str:
        """For where a notebook's scripts do not run, as in a PDF."""
        return self.svg()

    def __repr__(self) -> str:
        return f"<Map of {len(self.contents.topics):,} main topics, coloured by {self.color}>"

    def _documents(self) -> np.ndarray:
        return (self.contents.tagged @ self.group.members).astype(int) if self.group else self.contents.documents

    def _check(self) -> None:
        if self.contents.is_empty:
            raise InputError(
                "There is nothing to draw: the corpus has no topics and no themes, or all are hidden. "
                "A corpus that was only loaded needs `cooc-graph mine`."
            )
        if self.color not in COLORS:
            raise InputError(f"{option('color')} is {self.color!r}. Choose one of: {', '.join(COLORS)}.")
        if self.color == "typical" and not self.group:
            raise InputError(
                f"{option('color', 'typical')} needs a group. Add one, as in {option('where', 'rating<=2')}."
            )
        if self.color == "time" and not self._time:
            raise InputError(
                f"{option('color', 'time')} needs documents with different dates, and these have none or all the same. "
                f"If a column has them, name it with {option('date_field')} when the corpus is read."
            )
