"""Draws hexes. Each look is drawn once for a size, and then stamped wherever it is needed."""

import math
import zlib
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen, QPolygonF

from gm_weather.model.hex_grid import RADIUS, Grid, Point

# Terrains that are drawn as a line through the land beside them, with its colour and width.
LINES = {"road": ("#96733f", 0.07), "river": ("#5f9bd1", 0.14), "deep river": ("#2f68ad", 0.27)}

_COLOURS = {
    "plain": "#e4e2b6",
    "hills": "#cebf93",
    "desert": "#f0d9a4",
    "forest": "#9dc08c",
    "ice": "#e9f1f5",
    "mountain": "#aaa39c",
    "marsh": "#a9c4b3",
    "sea": "#a9cbe6",
    "open sea": "#8db6da",
    "road": "#c9a66b",
    "river": "#7fb2dd",
    "deep river": "#4f86c6",
    "lake": "#9fd0dc",
}
# Over a picture, where the soft colours would be lost on parchment.
_VIVID_COLOURS = {
    "plain": "#b4e03c",
    "hills": "#e0701a",
    "desert": "#ffe014",
    "forest": "#0a9440",
    "ice": "#8af0ff",
    "mountain": "#8a4fc4",
    "marsh": "#12c2ae",
    "sea": "#2a8cff",
    "open sea": "#2446d8",
    "road": "#d6204c",
    "river": "#55c4ff",
    "deep river": "#1c2f96",
    "lake": "#0f6f8c",
}
_PAINTED_OPACITY = 225
_READ_OPACITY = 115
_RIM = "#1c2430"
_PAPER = QColor("#f6f4e8")
_LEAST_FOR_SIGNS = 15  # pixels across a hex
_LEAST_FOR_EDGES = 8

# Each sign is a few strokes, in hundredths of a hex from its centre. A stroke of three points can be a curve.
_Stroke = tuple[int, ...]
_STRAIGHT_SIGNS: dict[str, tuple[_Stroke, ...]] = {
    "forest": ((-14, -12, -23, 12, -5, 12, -14, -12), (12, -21, 3, 3, 21, 3, 12, -21), (-14, 12, -14, 18)),
    "mountain": ((-27, 15, -9, -19, 3, 5, 12, -8, 27, 15), (-9, -19, -10, -2)),
    "marsh": ((-22, 10, 22, 10), (-12, 18, 12, 18), (0, 10, 0, -12), (-6, 10, -13, -6), (6, 10, 13, -6)),
    "ice": ((-22, 4, -8, -6, 2, 4, 20, -8), (2, 4, 0, 16)),
}
_CURVED_SIGNS: dict[str, tuple[_Stroke, ...]] = {
    "hills": ((-26, 8, -12, -22, 4, 8), (-1, 0, 13, -14, 25, 12)),
    "desert": ((-24, 0, -10, -12, 2, -2), (-2, 14, 12, 2, 24, 12)),
    "sea": ((-18, -2, -9, 8, 0, -2), (0, -2, 9, 8, 18, -2)),
}


class Look(NamedTuple):
    colour: int  # as QColor.rgba gives it; 0 for a bare outline
    sign: str = ""  # the terrain whose sign it has
    letters: str = ""
    line: str = ""  # one of LINES
    line_ends: tuple[Point, ...] = ()  # from its centre
    has_rim: bool = False


def colour_of(name: str) -> QColor:
    """A climate, or a terrain of the GM's own, gets a colour from its name."""
    if name in _COLOURS:
        return QColor(_COLOURS[name])
    return QColor.fromHsv(zlib.crc32(name.encode()) % 360, 105, 225)


@lru_cache(maxsize=256)
def named_look(name: str, opacity: int = 255) -> Look:
    colour = colour_of(name)
    colour.setAlpha(opacity)
    words = name.replace("-", " ").split()
    initials = "".join(word[0] for word in words[:2]) if len(words) > 1 else name[:2]
    return Look(colour.rgba(), name, "" if name in _COLOURS else initials.capitalize())


@lru_cache(maxsize=256)
def look_over_picture(name: str, *, painted: bool) -> Look:
    """What the GM painted is solid and has a rim. What was read is a tint that the picture shows through."""
    colour = QColor(_VIVID_COLOURS.get(name) or QColor.fromHsv(colour_of(name).hue(), 220, 235))
    colour.setAlpha(_PAINTED_OPACITY if painted else _READ_OPACITY)
    return named_look(name)._replace(colour=colour.rgba(), has_rim=painted)


@lru_cache(maxsize=16)
def unpainted_look(name: str) -> Look:
    """It is paler than a hex that has been given the same terrain."""
    colour = colour_of(name)
    red, green, blue = (
        (getattr(colour, part)() * 3 + getattr(_PAPER, part)() * 2) // 5 for part in ("red", "green", "blue")
    )
    return Look(QColor(red, green, blue).rgba())


def outline(grid: Grid, centre: QPointF, scale: float) -> QPolygonF:
    return QPolygonF([centre + QPointF(x * scale, y * scale) for x, y in grid.corners()])


@lru_cache(maxsize=256)
def stamp(look: Look, scale: float, pointed: bool) -> QImage:
    """Gives a square, with the hex's centre at its own."""
    half = math.ceil(RADIUS * scale) + 2
    image = QImage(2 * half, 2 * half, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    colour = QColor.fromRgba(look.colour)
    ink = colour.darker(175)
    ink.setAlpha(210)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(half, half)
        painter.setBrush(colour)
        painter.setPen(_edge(colour, scale))
        painter.drawPolygon(outline(Grid(1, 1, pointed), QPointF(), scale))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if look.has_rim and scale >= _LEAST_FOR_EDGES:
            width = max(1, scale / 24)
            painter.setPen(QPen(QColor(_RIM), width))
            painter.drawPolygon(outline(Grid(1, 1, pointed), QPointF(), scale - width))
        if look.line:
            _draw_line(painter, look, scale)
        elif scale >= _LEAST_FOR_SIGNS:
            painter.setPen(round_pen(ink, max(1, scale / 45)))
            painter.drawPath(_sign(look.sign, scale))
            font = QFont()
            font.setPixelSize(round(scale * 0.36))
            painter.setFont(font)
            painter.drawText(
                QRectF(-half, -half, 2 * half, 2 * half), Qt.AlignmentFlag.AlignCenter, look.letters
            )
    return image


def round_pen(colour: QColor | str, width: float) -> QPen:
    return QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


def _edge(colour: QColor, scale: float) -> QPen:
    """Stamps land on whole pixels, and an opaque one's edge closes the gaps that this leaves."""
    is_small = scale < _LEAST_FOR_EDGES
    if colour.alpha() == 255:
        return QPen(colour if is_small else colour.darker(110), 1.3)
    return QPen(QColor(110, 120, 135, 0 if is_small else 48), 1)


def _sign(name: str, scale: float) -> QPainterPath:
    path = QPainterPath()
    for stroke in _STRAIGHT_SIGNS.get(name, ()) + _CURVED_SIGNS.get(name, ()):
        start, *rest = (QPointF(x, y) * (scale / 100) for x, y in zip(stroke[::2], stroke[1::2], strict=True))
        path.moveTo(start)
        if name in _CURVED_SIGNS:
            path.quadTo(rest[0], rest[1])
        else:
            for point in rest:
                path.lineTo(point)
    return path


def _draw_line(painter: QPainter, look: Look, scale: float) -> None:
    colour, width = LINES[look.line]
    ends = [QPointF(x, y) * scale for x, y in look.line_ends or ((-0.3, 0.0), (0.3, 0.0))]
    path = QPainterPath()
    if len(ends) == 2:
        path.moveTo(ends[0])
        path.quadTo(QPointF(), ends[1])
    else:
        for end in ends:
            path.moveTo(QPointF())
            path.lineTo(end)
    painter.setPen(round_pen(colour, max(1.5, width * scale)))
    painter.drawPath(path)
