"""Where each theme's region and each topic's dot goes.

The land is divided among the top themes, each theme's region among its subthemes, and each of those among its topics.
At every step, those that share documents are put side by side, and towards what they share with outside.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist

from cooc_graph.map import polygons
from cooc_graph.map.arranging import arrange, communities
from cooc_graph.map.contents import Contents, MapTheme
from cooc_graph.map.lettering import Heading, heading
from cooc_graph.themes.tree import level_of, parent_of

WIDTH, HEIGHT = 1000, 700
NO_THEME = ""
_INK = 0.23  # The share of the land that the dots cover.
_LARGEST_RADIUS, _SMALLEST_RADIUS = 56.0, 0.8
_GUTTER, _CORNER = 3.0, 20.0  # Half the space between top themes, and the radius of their corners.
_SETTLING_ROUNDS = 50
_MOST_AT_ONCE = 50  # Topics. More are first parted into communities, which keeps neighbours together, and is quicker.
_TURNS, _MOST_TURNED = 16, 50


class Region(NamedTuple):
    """A theme's part of the map. That of a top theme has a `heading`, which the dots keep clear of."""

    theme: MapTheme
    outline: np.ndarray
    middle: np.ndarray
    heading: Heading | None


class Layout(NamedTuple):
    """`places` and `radii` have a row for each topic. A dot's radius is `scale` times the root of its documents."""

    regions: list[Region]
    places: np.ndarray
    radii: np.ndarray
    scale: float


def lay_out(contents: Contents) -> Layout:
    return _Surveyor(contents).layout()


def radii(documents: np.ndarray, scale: float) -> np.ndarray:
    return np.maximum(scale * np.sqrt(documents), _SMALLEST_RADIUS)


def ancestor(theme: str, level: int) -> str:
    """The id of the theme at `level` that `theme` is in, or `theme` itself if that is no deeper."""
    return ".".join(theme.split(".")[:level])


def _land() -> np.ndarray:
    """A shape between an ellipse and a rectangle, which fills the page but has no corners."""
    circle = polygons.circle(72)
    return (1 + circle / np.linalg.norm(circle, 4, axis=1, keepdims=True)) * [WIDTH / 2, HEIGHT / 2]


class _Surveyor:
    """Keeps the topics' `places` as they get more exact: the middle of a theme, of a subtheme, and then their own."""

    def __init__(self, contents: Contents) -> None:
        self.contents, count, links = contents, len(contents.topics), contents.links
        one_way = sparse.csr_array((links.strength, (links.source, links.target)), (count, count))
        self.likeness = one_way + one_way.T
        ink = _INK * polygons.area(_land()) / np.pi / max(contents.documents.sum(), 1)
        self.scale = min(np.sqrt(ink), _LARGEST_RADIUS / np.sqrt(contents.documents.max(initial=1)))
        self.radii = radii(contents.documents, self.scale)
        # A small dot needs more room than its area, for the space around it.
        self.room = (self.radii + self.radii.sum() / max(count, 1) / 2) ** 2
        self.places = np.full((count, 2), [WIDTH / 2, HEIGHT / 2])
        self.in_theme = {
            level: np.array([ancestor(topic.theme, level) for topic in contents.topics], str) for level in (1, 2)
        }

    def layout(self) -> Layout:
        tops = self._top_regions()
        regions, plots = [], []
        for region in tops:
            members = np.flatnonzero(self.in_theme[1] == region.theme.id)
            inner = self._subregions(region, members)
            regions += [region, *(part for part in inner if part.theme.id != region.theme.id)]
            plots += [(region, part, members[self.in_theme[2][members] == part.theme.id]) for part in inner]
        for region, part, members in plots:
            self._scatter(members, part.outline, region)
        for region in tops:
            self._settle(np.flatnonzero(self.in_theme[1] == region.theme.id), region)
        return Layout(regions if self.contents.themes else [], self.places, self.radii, self.scale)

    def _top_regions(self) -> list[Region]:
        themes = [theme for theme in self.contents.themes if level_of(theme.id) == 1]
        if NO_THEME in self.in_theme[1]:
            themes.append(MapTheme(NO_THEME, "Other", 0))
        groups = [np.flatnonzero(self.in_theme[1] == theme.id) for theme in themes]
        # A region's area follows the theme's documents, but it must also hold its dots and its heading.
        documents = np.array([theme.documents for theme in themes])
        room = np.array([self.room[group].sum() for group in groups])
        shares = 0.5 * documents / max(documents.sum(), 1) + 0.5 * room / (room.sum() or 1) + 0.2 / len(themes)
        regions = []
        for theme, cell in zip(themes, self._divide(_land(), groups, shares), strict=True):
            outline = polygons.rounded(polygons.inset(cell, _GUTTER), _CORNER)
            name = heading(theme.name, np.ptp(outline[:, 0]), polygons.area(outline)) if self.contents.themes else None
            regions.append(Region(theme, outline, polygons.middle(outline), name))
        return regions

    def _subregions(self, region: Region, members: np.ndarray) -> list[Region]:
        """One for each subtheme that has topics. Topics that are in no subtheme get one with the theme's own id."""
        themes = [region.theme, *(theme for theme in self.contents.themes if parent_of(theme.id) == region.theme.id)]
        groups = {theme: members[self.in_theme[2][members] == theme.id] for theme in themes}
        groups = {theme: group for theme, group in groups.items() if len(group)}
        if len(groups) < 2:
            self.in_theme[2][members] = region.theme.id
            return [region] if groups else []
        room = np.array([self.room[group].sum() for group in groups.values()])
        cells = self._divide(region.outline, list(groups.values()), room + 0.15 * room.mean())
        return [Region(theme, cell, polygons.middle(cell), None) for theme, cell in zip(groups, cells, strict=True)]

    def _divide(self, polygon: np.ndarray, groups: Sequence[np.ndarray], shares: np.ndarray) -> list[np.ndarray]:
        """A cell for each group. Fitting them in can part neighbours, so several turns of the layout are tried."""
        likeness, pulls = self._ties(groups)
        places = arrange(likeness, pulls)

        def strain(cells: list[np.ndarray]) -> float:
            """The length of the links, which counts for more if the cells are slivers."""
            middles = np.array([polygons.middle(cell) for cell in cells])
            return ((likeness * cdist(middles, middles)).sum() + 1) * np.mean([*map(polygons.oblongness, cells)])

        turns = polygons.circle(1 if pulls.any() or len(groups) > _MOST_TURNED else _TURNS)
        cells = min((polygons.cells(polygon, places @ [[c, s], [-s, c]], shares) for c, s in turns), key=strain)
        for group, cell in zip(groups, cells, strict=True):
            self.places[group] = polygons.middle(cell)
        return cells

    def _ties(self, groups: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """How alike the `groups` of topics are, and the way in which the topics outside them all pull each."""
        inside, sizes = np.concatenate(groups), np.array([len(group) for group in groups])
        owners = np.repeat(np.arange(len(groups)), sizes)
        members = sparse.csr_array((np.ones(len(inside)), (owners, inside)), (len(groups), len(self.places)))
        links = members @ self.likeness
        ways = self.places - self.places[inside].sum(axis=0) / max(len(inside), 1)
        ways[inside] = 0
        ways /= np.hypot(*ways.T).clip(1)[:, None]
        return (links @ members.T).toarray() / np.sqrt(np.outer(sizes, sizes).clip(1)), links @ ways

    def _scatter(self, members: np.ndarray, polygon: np.ndarray, region: Region) -> None:
        """Spread the dots of `members` over `polygon`, around the heading of the `region` that it is in."""
        groups = communities(self.likeness[members][:, members]) if len(members) > _MOST_AT_ONCE else []
        if len(groups) > 1:
            groups = [members[group] for group in groups]
            room = np.array([self.room[group].sum() for group in groups])
            for group, cell in zip(groups, self._divide(polygon, groups, room + 0.05 * room.mean()), strict=True):
                self._scatter(group, cell, region)
            return
        points = polygons.samples(polygon, 300 + 20 * len(members))
        if region.heading:
            free = points[(np.abs(points - region.middle) > region.heading.half_size).any(axis=1)]
            points = free if len(free) > 2 * len(members) else points
        self.places[members] = polygons.spread(arrange(*self._ties(list(members[:, None]))), self.room[members], points)

    def _settle(self, members: np.ndarray, region: Region) -> None:
        """Draw each dot towards those that it is linked to, and then push it off others, the heading and the edge."""
        if not len(members):
            return
        home, radii = self.places[members], self.radii[members]
        links = self.likeness[members][:, members]
        links = links.multiply(self.in_theme[2][members, None] == self.in_theme[2][members]).tocsr()
        weights = links.sum(axis=1)[:, None] + 1e-9
        places = home + 0.35 * np.minimum(1.5 * radii.mean() / radii, 1)[:, None] * (links @ home - weights * home) / (
            weights + 0.05
        )
        normals, offsets = polygons.sides(region.outline)
        gap = 0.2 * self.radii.mean()
        for rounds_left in range(_SETTLING_ROUNDS, 0, -1):
            places += _parting(places, 1.15 * radii, gap)
            # In a crowded region, dots that are under the heading are better than dots that are on each other.
            if region.heading and rounds_left > _SETTLING_ROUNDS / 3:
                places += _off_box(places - region.middle, radii, region.heading.half_size)
            beyond = places @ normals.T - offsets + (radii + gap + 1)[:, None]
            places -= beyond.max(axis=1).clip(0)[:, None] * normals[beyond.argmax(axis=1)]
        self.places[members] = places


def _parting(places: np.ndarray, radii: np.ndarray, gap: float) -> np.ndarray:
    """The moves that leave `gap` between each pair of dots. The smaller of the two gives way more."""
    one, other = KDTree(places).query_pairs(2 * radii.max() + gap, output_type="ndarray").T
    between = places[other] - places[one] + 1e-6
    distances = np.hypot(*between.T)
    pushes = between * ((radii[one] + radii[other] + gap - distances).clip(0) / distances)[:, None]
    giving = (radii[one] / (radii[one] + radii[other]))[:, None]
    moves = np.zeros_like(places)
    np.add.at(moves, other, pushes * giving)
    np.add.at(moves, one, -pushes * (1 - giving))
    return moves


def _off_box(places: np.ndarray, radii: np.ndarray, half_size: np.ndarray) -> np.ndarray:
    """The moves that take dots off a box around the origin: up or down if they are inside, since it is wide."""
    outside = (np.abs(places) - half_size).clip(0)
    distances = np.hypot(*outside.T)
    moves = outside * ((radii - distances).clip(0) / distances.clip(1e-9))[:, None]
    inside = distances == 0
    moves[inside, 1] = half_size[1] + radii[inside] - np.abs(places[inside, 1])
    return np.copysign(moves, places)
