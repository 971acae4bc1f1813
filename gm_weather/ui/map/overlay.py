"""Draws trails, routes, camps, places and the groups' markers over the ground."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPen, QPolygonF, QRegion

from gm_weather.model.hex_grid import Point, hex_of
from gm_weather.model.map import Place
from gm_weather.ui.map.camera import Camera
from gm_weather.ui.map.hex_art import round_pen
from gm_weather.views.map.map_view import Camp, Line, MapView, Marker

# The ground is the same in both themes, so these are too.
INK = "#1c2430"
ROUTE = "#2161a8"
_OTHER_GROUP = "#5c6677"
_TRAIL = "#7d2a1e"
_SECRET = "#7a3fa0"
_DRY = "#b08a4a"
_HOLLOW = "#a0ffffff"  # the ground shows through, so that it is not taken for a camp
_MOST_LABELS = 60
_PIECE = 100  # steps of a line
# Where a label may go, from its place. The first is the best, unless a trail or a route runs that way.
_SIDES = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))
_CAMP_SIDES = ((0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0), (0, -1))


class Overlay:
    """Owns the marks of one view. What does not depend on the camera is worked out once."""

    def __init__(self, view: MapView, selected: str = "", camps: Sequence[Camp] = ()) -> None:
        self._view = view
        self._selected = selected  # the id of the group that the GM is moving
        self.camps = camps
        self._lines = [
            *((_polygon(line), _OTHER_GROUP, 2.0, False) for line in view.hidden_trails),
            *((_polygon(line), _TRAIL, 2.5, False) for line in view.trails),
            *(
                (_polygon(line), ROUTE if who == selected else _OTHER_GROUP, 2.5, True)
                for who, line in view.ahead
            ),
        ]
        grid = view.chart.grid
        places = [(place, grid.centre(hex_of(place.hex))) for place in view.chart.places]
        ways = [*view.trails[-20:], *(line for _, line in view.ahead)]
        self._touching = _touching(ways, {point for _, point in places})
        # Where there is no room for every name, those on the way and the havens have it first.
        self._places = sorted(places, key=lambda pair: (pair[1] not in self._touching, not pair[0].haven))
        self.labels: dict[str, QRect] = {}  # where each name was last drawn
        self.marks = QRegion()  # where the groups, their camps and the places were last drawn

    def paint(self, painter: QPainter, camera: Camera, size: QSize, letter: int) -> None:
        """`letter` is the height of the text in pixels, which every mark is in proportion to."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for polygon, colour, width, dashed in self._lines:
            draw_line(painter, camera.transform().map(polygon), colour, width * letter / 12, dashed=dashed)
        area = QRect(QPoint(), size)
        pixels = ((place, point, camera.pixel(point).toPoint()) for place, point in self._places)
        places = [(place, point, pixel) for place, point, pixel in pixels if area.contains(pixel)]
        ratio = painter.device().devicePixelRatioF()
        dot = round(letter * (0.9 if camera.scale > letter else 0.55))
        dots = {
            secret: _disc("", _SECRET if secret else INK, "white", dot, ratio) for secret in (False, True)
        }
        for place, _, pixel in places:
            painter.drawImage(pixel.x() - dot // 2, pixel.y() - dot // 2, dots[place.secret])
        named = places[:_MOST_LABELS]
        taken = QRegion()
        for _, _, pixel in named:
            taken = taken.united(_square(pixel, dot))
        markers = self._paint_markers(painter, camera, letter)
        taken = taken.united(markers)
        self.marks = taken
        self.labels = {}
        for place, point, pixel in named:
            label = _label(place, letter, ratio)
            gap = letter + 2 if markers.contains(pixel) else dot // 2 + 3
            for box in _boxes(pixel, label.deviceIndependentSize().toSize(), gap, self._sides(point)):
                if area.contains(box) and not taken.intersects(box):
                    painter.drawImage(box.topLeft(), label)
                    self.labels[place.name] = box
                    taken = taken.united(box.adjusted(-2, -2, 2, 2))
                    break
        # The camps are worked out a moment later, so they take the room that the names leave.
        with_camps = self._paint_camps(painter, camera, letter, taken)
        self.marks = self.marks.united(with_camps.subtracted(taken))

    def _paint_markers(self, painter: QPainter, camera: Camera, letter: int) -> QRegion:
        """Draw the groups, side by side where they are together, and give the room that they take."""
        side = 2 * letter
        taken = QRegion()
        pixels: list[QPointF] = []
        for marker in sorted(self._view.markers, key=lambda marker: marker.who != self._selected):
            pixel = camera.pixel(marker.point)
            box = _square(pixel.toPoint(), side)
            # It gives way on the side where it truly lies, so that a pursuer is never drawn ahead.
            away = pixel - min(pixels, key=lambda other: (pixel - other).manhattanLength(), default=pixel)
            angle = math.atan2(away.y(), away.x())
            while taken.contains(box.center()):
                box.translate(round((side - 2) * math.cos(angle)), round((side - 2) * math.sin(angle)))
            pixels.append(pixel)
            colour = self._colour(marker)
            ratio = painter.device().devicePixelRatioF()
            if marker.hollow:
                image = _disc(f"{marker.letter}?", _HOLLOW, colour, side, ratio)
            else:
                image = _disc(marker.letter, colour, "white", side, ratio)
            painter.drawImage(box.topLeft(), image)
            taken = taken.united(box)
        return taken

    def _colour(self, marker: Marker) -> str:
        return ROUTE if marker.who == self._selected else _SECRET if marker.hidden else _OTHER_GROUP

    def _paint_camps(self, painter: QPainter, camera: Camera, letter: int, taken: QRegion) -> QRegion:
        for camp in self.camps:
            side = round(letter * (1.7 if len(camp.label) < 3 else 2.1))
            box = _square(camera.pixel(camp.point).toPoint(), side)
            # A night at a place is marked beside it.
            reach = side // 2 + letter // 2 + 1
            beside = (box.translated(right * reach, down * reach) for right, down in _CAMP_SIDES)
            free = next((other for other in beside if not taken.intersects(other)), None)
            if free and (free == box or camera.scale > 2 * letter):
                image = _disc(camp.label, "white", ROUTE, side, painter.device().devicePixelRatioF())
                painter.drawImage(free.topLeft(), image)
                taken = taken.united(free)
        return taken

    def _sides(self, point: Point) -> Sequence[tuple[int, int]]:
        others = self._touching.get(point)
        if not others:
            return _SIDES

        def is_crossed(side: tuple[int, int]) -> bool:
            offsets = ((x - point[0], y - point[1]) for x, y in others)
            return any(side[0] * x + side[1] * y > 0.3 * math.hypot(*side) for x, y in offsets)

        return sorted(_SIDES, key=is_crossed)


def draw_line(painter: QPainter, line: QPolygonF, colour: str, width: float, *, dashed: bool) -> None:
    pen = round_pen(colour, width)
    if dashed:
        pen.setDashPattern([1.2, 2.2])
    painter.setPen(pen)
    # In pieces, since Qt is slow over a long line, even where it is out of view.
    view = QRectF(painter.window())
    for start in range(0, line.size() - 1, _PIECE):
        piece = QPolygonF(line.mid(start, _PIECE + 1))
        if piece.boundingRect().adjusted(-width, -width, width, width).intersects(view):
            painter.drawPolyline(piece)


def _polygon(line: Line) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in line])


def _touching(lines: Iterable[Line], points: set[Point]) -> dict[Point, list[Point]]:
    """Gives the neighbours along the lines of each of these points that lies on one."""
    found: dict[Point, list[Point]] = {}
    for line in lines:
        for one, other in pairwise(line):
            if one in points:
                found.setdefault(one, []).append(other)
            if other in points:
                found.setdefault(other, []).append(one)
    return found


def _square(centre: QPoint, side: int) -> QRect:
    return QRect(centre.x() - side // 2, centre.y() - side // 2, side, side)


def _boxes(pixel: QPoint, size: QSize, gap: int, sides: Iterable[tuple[int, int]]) -> Iterable[QRect]:
    for right, down in sides:
        # At a corner, a label is still near enough to be read as this place's.
        x = right * (size.width() // 2 + (-gap if down else gap))
        y = down * (size.height() // 2 + gap)
        yield QRect(pixel + QPoint(x - size.width() // 2, y - size.height() // 2), size)


def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, pixels))
    font.setBold(True)
    return font


def _clear_image(size: QSize, ratio: float) -> QImage:
    image = QImage(size * ratio, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(Qt.GlobalColor.transparent)
    return image


@lru_cache(maxsize=256)
def _disc(text: str, fill: str, ink: str, side: int, ratio: float) -> QImage:
    image = _clear_image(QSize(side, side), ratio)
    box = QRectF(1, 1, side - 2, side - 2)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor(fill))
        painter.setPen(QPen(QColor(ink), max(1, side / 15)))
        painter.drawEllipse(box)
        painter.setFont(_font(round(side * min(0.5, 1.15 / max(1, len(text))))))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    return image


@lru_cache(maxsize=1024)
def _label(place: Place, letter: int, ratio: float) -> QImage:
    """Draw a place's name, after a house for a haven or a drop for a well. A secret one is in italics."""
    font = _font(letter)
    font.setItalic(place.secret)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(" ".join(place.name.split()), Qt.TextElideMode.ElideRight, 16 * letter)
    pad = letter // 3
    indent = pad + (letter if place.haven or place.well else 0)
    size = QSize(indent + metrics.horizontalAdvance(text) + pad + 1, metrics.height() + 2)
    image = _clear_image(size, ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(255, 255, 255, 225))
        painter.drawRoundedRect(QRect(QPoint(), size), pad, pad)
        painter.setFont(font)
        painter.setPen(QColor(_SECRET if place.secret else INK))
        painter.drawText(indent, 1 + metrics.ascent(), text)
        painter.translate(pad + letter * 0.38, size.height() / 2)
        painter.scale(letter / 12, letter / 12)
        painter.setPen(Qt.PenStyle.NoPen)
        if place.haven:
            painter.setBrush(QColor(INK))
            painter.drawPolygon(
                _polygon(((0, -5), (5, 0), (3.5, 0), (3.5, 4), (-3.5, 4), (-3.5, 0), (-5, 0)))
            )
        elif place.well:
            painter.setBrush(QColor(_DRY if place.dry else ROUTE))
            painter.drawEllipse(QPointF(0, 1.5), 3.2, 3.2)
            painter.drawPolygon(_polygon(((0, -5.5), (2.9, 0.2), (-2.9, 0.2))))
    return image
