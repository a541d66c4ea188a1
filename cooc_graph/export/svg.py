"""The pyramid as SVG."""

from cooc_graph.explore.pyramid import Band, Label, Pyramid, layout
from cooc_graph.map.markup import escaped

_MARGIN, _AXIS, _HEADING = 24, 130, 76
_INK, _FAINT, _ACCENT = "#16283a", "#566575", "#b3401e"
_FONTS = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"


def pyramid_svg(pyramid: Pyramid) -> str:
    """A picture that needs no other file. Its terms are real text, and each has its df as a tooltip."""
    bands = layout(pyramid)
    half = max(bands[-1].bottom_width, 360) / 2
    left, top = -half - _AXIS - _MARGIN, -_HEADING - _MARGIN
    width, height = half + _MARGIN - left, bands[-1].bottom + _MARGIN - top
    title = escaped(f"Terms near “{pyramid.term}”")
    edge = left + _MARGIN
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left:.0f} {top} {width:.0f} {height:.0f}" '
        f'width="{width:.0f}" height="{height:.0f}" font-family="{_FONTS}" role="img">',
        f"<title>{title}</title>",
        f'<rect x="{left:.0f}" y="{top}" width="100%" height="100%" fill="white"/>',
        f'<text x="{edge:.0f}" y="{18 - _HEADING}" font-size="20" font-weight="600" fill="{_INK}">{title}</text>',
        f'<g font-size="12" fill="{_FAINT}">',
        f'<text x="{edge:.0f}" y="{38 - _HEADING}">General terms above, specific ones below. Larger is closer.</text>',
        f'<text x="{edge:.0f}" y="-6" font-weight="600">Documents</text>',
        *(_band(band, depth / len(bands), edge) for depth, band in enumerate(bands)),
        "</g>",
        '<g text-anchor="middle">',
        *(_label(label, label.term == pyramid.term) for band in bands for label in band.labels),
        "</g>",
        "</svg>",
    ]
    return "\n".join(lines) + "\n"


def _band(band: Band, depth: float, edge: float) -> str:
    upper, lower = band.top_width / 2, band.bottom_width / 2
    corners = [(-upper, band.top), (upper, band.top), (lower, band.bottom), (-lower, band.bottom)]
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
    return (
        f'<path d="M{edge:.0f} {band.top:.1f}H{-upper:.1f}" stroke="#dde3ea"/>'
        f'<polygon points="{points}" fill="#4a86b8" fill-opacity="{0.3 - 0.24 * depth:.2f}" stroke="white" '
        f'stroke-width="2"/><text x="{edge:.0f}" y="{(band.top + band.bottom) / 2 + 4:.1f}">{band.name}</text>'
    )


def _label(label: Label, own: bool) -> str:
    pill = (
        f'<rect x="{label.x - label.width / 2 + 2:.1f}" y="{label.y - 13:.1f}" width="{label.width - 4:.1f}" '
        f'height="26" rx="13" fill="{_ACCENT}"/>'
    )
    return (
        f"<g><title>In {label.df:,} documents</title>{pill if own else ''}"
        f'<text x="{label.x:.1f}" y="{label.y + 5.5:.1f}" font-size="{label.size:.1f}" '
        f'fill="{"white" if own else _INK}">{escaped(label.term)}</text></g>'
    )
