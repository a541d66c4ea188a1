"""Convex polygons, and dividing one into cells of given areas. A polygon is an array of its corners, in order."""

import numpy as np
from scipy.spatial import ConvexHull

_LEAST_SAMPLES, _SAMPLES_OF_A_CELL = 1500, 60
_ROUNDS = 70


def area(polygon: np.ndarray) -> float:
    x, y = polygon.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def middle(polygon: np.ndarray) -> np.ndarray:
    """The centre of gravity."""
    following = np.roll(polygon, -1, axis=0)
    weights = polygon[:, 0] * following[:, 1] - polygon[:, 1] * following[:, 0]
    return weights @ (polygon + following) / weights.sum() / 3


def oblongness(polygon: np.ndarray) -> float:
    """The squared perimeter over the area, scaled to be 1 for a disc."""
    return float(np.hypot(*(np.roll(polygon, -1, axis=0) - polygon).T).sum() ** 2 / (4 * np.pi * area(polygon)))


def sides(polygon: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each side's outward unit normal and its offset. A point is inside if `normals @ point <= offsets`."""
    along = np.roll(polygon, -1, axis=0) - polygon
    lengths = np.hypot(*along.T)
    real = lengths > 1e-6
    normals = along[real, ::-1] * [1, -1] / lengths[real, None]
    return normals, (normals * polygon[real]).sum(axis=1)


def clipped(polygon: np.ndarray, normals: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The part of `polygon` where `normals @ point <= offsets`, by Sutherland and Hodgman's method.

    >>> area(clipped(np.array([[0, 0], [2, 0], [2, 2], [0, 2]]), np.array([[1, 0]]), np.array([0.5])))
    1.0
    """
    for normal, offset in zip(normals, offsets, strict=True):
        beyond = polygon @ normal - offset
        if (beyond > 0).any():
            following, next_beyond = np.roll(polygon, -1, axis=0), np.roll(beyond, -1)
            crosses = (beyond > 0) != (next_beyond > 0)
            part = beyond / np.where(crosses, beyond - next_beyond, 1)
            crossings = polygon + part[:, None] * (following - polygon)
            polygon = np.stack([polygon, crossings], axis=1)[np.column_stack([beyond <= 0, crosses])]
    return polygon


def inset(polygon: np.ndarray, margin: float) -> np.ndarray:
    """`polygon` with each side moved in by `margin`, or by less if little would be left."""
    normals, offsets = sides(polygon)
    return clipped(polygon, normals, offsets - min(margin, _clearance(polygon) / 2))


def rounded(polygon: np.ndarray, radius: float) -> np.ndarray:
    """The part of `polygon` that a disc of this `radius`, or a smaller one if there is little room, can sweep."""
    radius = min(radius, _clearance(polygon) / 2)
    discs = inset(polygon, radius)[:, None] + radius * circle(32)
    hull = ConvexHull(discs.reshape(-1, 2))
    return hull.points[hull.vertices]


def circle(corners: int) -> np.ndarray:
    turns = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    return np.column_stack([np.cos(turns), np.sin(turns)])


def _clearance(polygon: np.ndarray) -> float:
    """How far the nearest side is from the middle."""
    normals, offsets = sides(polygon)
    return float((offsets - normals @ middle(polygon)).min())


def samples(polygon: np.ndarray, count: int) -> np.ndarray:
    """About `count` points, spread evenly over `polygon`."""
    step = np.sqrt(area(polygon) / count)
    axes = (np.arange(low + step / 2, high, step) for low, high in zip(polygon.min(0), polygon.max(0), strict=True))
    grid = np.stack(np.meshgrid(*axes), axis=-1).reshape(-1, 2)
    normals, offsets = sides(polygon)
    return grid[(grid @ normals.T < offsets).all(axis=1)]


def spread(places: np.ndarray, shares: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Move `places` so that each has its share of `points` around it, and they keep their order both ways.

    The points are cut in two across their longer side, the places likewise, and so on within each half.
    """
    if len(places) == 1:
        return points.mean(axis=0, keepdims=True)
    axis = points.std(axis=0).argmax()
    order = np.argsort(places[:, axis], kind="stable")
    before = np.cumsum(shares[order])[:-1] / shares.sum()
    half = np.abs(before - 0.5).argmin() + 1
    cut = np.clip(round(before[half - 1] * len(points)), half, len(points) - (len(places) - half))
    points = points[np.argsort(points[:, axis], kind="stable")]
    moved = np.empty_like(places)
    for some, theirs in ((order[:half], points[:cut]), (order[half:], points[cut:])):
        moved[some] = spread(places[some], shares[some], theirs)
    return moved


def cells(polygon: np.ndarray, places: np.ndarray, shares: np.ndarray) -> list[np.ndarray]:
    """Divide `polygon` into a compact cell for each of `places`, arranged as they are, with areas near their `shares`.

    It is a Voronoi treemap (Balzer and Deussen, 2005). A point belongs to the site for which its squared distance,
    less the site's weight, is least. Each round, a site moves to its cell's middle, and gains weight if it is small.
    """
    points = samples(polygon, max(_LEAST_SAMPLES, _SAMPLES_OF_A_CELL * len(places)))
    wanted, unit = shares / shares.sum() * area(polygon), area(polygon) / len(points)
    sites, weights = spread(places, shares, points), np.zeros(len(places))
    best = np.inf, sites, weights
    for _ in range(_ROUNDS):
        owners = ((sites**2).sum(axis=1) - weights - 2 * points @ sites.T).argmin(axis=1)
        counts = np.bincount(owners, minlength=len(sites))
        if counts.all() and (error := np.abs(np.log(counts * unit / wanted)).max()) < 1.2 * best[0] + 0.05:
            best = min(error, best[0]), sites, weights
        sums = np.column_stack([np.bincount(owners, values, len(sites)) for values in points.T])
        sites = np.where(counts[:, None] > 0, sums / counts.clip(1)[:, None], sites)
        weights = weights + 0.25 * (wanted - counts * unit)
    _, sites, weights = best
    powers = (sites**2).sum(axis=1) - weights
    return [clipped(polygon, 2 * (sites - site), powers - power) for site, power in zip(sites, powers, strict=True)]
