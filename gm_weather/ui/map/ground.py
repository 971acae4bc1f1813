"""Draws the ground of a map: its picture or its hexes, the GM's paint, and the fog."""

import math
from collections import Counter
from statistics import median_high
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF, QTransform

from gm_weather.model.hex_grid import Grid, Hex, hex_key
from gm_weather.model.map import LINE_TERRAINS, UNPAINTED, Map, Picture
from gm_weather.model.sight import Sight
from gm_weather.ui.map.camera import Camera
from gm_weather.ui.map.hex_art import Look, look_over_picture, named_look, outline, stamp, unpainted_look
from gm_weather.ui.map.picture import MapImage, image_of, shrunk

FOG = "#232b3b"
Painting = Literal["", "terrain", "climate", "sight"]

_BARE = Look(0)
_UNSEEN = Look(QColor(35, 43, 59, 165).rgba())
_GLIMPSED = Look(QColor(35, 43, 59, 85).rgba())
_PAINT_OPACITY = 175
# Points within a hex, from its centre. Most are near its rim, since signs are drawn in the middle.
_SAMPLES = [
    (reach * math.cos(turn * math.tau / points), reach * math.sin(turn * math.tau / points))
    for reach, points in ((0.41, 18), (0.3, 9), (0.15, 4))
    for turn in range(points)
]
_STILL_WATERS = ("sea", "open sea", "lake")
_RIVERS = ("river", "deep river")


class Ground(NamedTuple):
    chart: Map
    background: str  # the colour of all that is off the map, or under the fog
    sight: Sight | None = None  # with this, only what the players have seen is drawn
    painting: Painting = ""  # what the GM is painting, which then shows over the rest
    painted_sight: Sight = Sight()  # what the players have seen, while that is being painted


def draw_ground(painter: QPainter, ground: Ground, camera: Camera, area: QRect) -> None:
    chart = ground.chart
    grid = chart.grid
    painter.setClipRect(area)
    painter.fillRect(area, QColor(ground.background))
    image = image_of(chart.picture.data) if chart.picture else None
    if chart.picture and image:
        if ground.sight is None:
            _draw_picture(painter, grid, chart.picture, image, camera, area)
        else:
            _draw_seen_picture(painter, ground, chart.picture, image, camera, area)
        if ground.sight is None and not ground.painting:
            return
    stamps: dict[Look, QImage] = {}
    for hex_ in grid.overlapping(*camera.corners_of(area)):
        for look in _looks(ground, hex_, image):
            if look not in stamps:
                stamps[look] = stamp(look, camera.scale, grid.pointed)
            x, y = grid.centre(hex_)
            half = stamps[look].width() // 2
            left = camera.x + round(x * camera.scale) - half
            top = camera.y + round(y * camera.scale) - half
            painter.drawImage(left, top, stamps[look])


def _looks(ground: Ground, hex_: Hex, image: MapImage | None) -> list[Look]:
    """Gives what is drawn in a hex, from the bottom up."""
    chart = ground.chart
    key = hex_key(hex_)
    if ground.sight and key not in ground.sight.seen:
        return [_BARE]
    if not (0 < hex_[0] <= chart.columns and 0 < hex_[1] <= chart.rows):
        return []
    land = chart.hexes.get(key, UNPAINTED)
    over_picture = image is not None
    terrain = land.terrain or chart.read.get(key)
    looks = [] if over_picture else [_land_look(chart, hex_, terrain)]
    if ground.sight and key not in ground.sight.explored:
        if image and chart.picture:
            looks.append(Look(_usual_colour(image, chart.picture, chart.grid, hex_)))
        looks.append(_GLIMPSED)
    elif ground.painting == "sight":
        sight = ground.painted_sight
        looks.append(_BARE if key in sight.explored else _GLIMPSED if key in sight.seen else _UNSEEN)
    elif ground.painting == "climate":
        looks.append(named_look(land.climate, _PAINT_OPACITY) if land.climate else _BARE)
    elif ground.painting and over_picture:
        looks.append(look_over_picture(terrain, painted=bool(land.terrain)) if terrain else _BARE)
    return looks


def _usual_colour(image: MapImage, picture: Picture, grid: Grid, hex_: Hex) -> int:
    """Gives the median colour of a hex. Unlike a blur, it shows no trace of a name or a sign drawn there."""
    whole = image.halved(0)
    centre_x, centre_y = picture.pixel(grid, grid.centre(hex_))
    unit_x, unit_y = picture.unit(grid)
    colours = []
    for right, down in _SAMPLES:
        x = math.floor(centre_x + right * unit_x)
        y = math.floor(centre_y + down * unit_y)
        if whole.valid(x, y):
            pixel = whole.pixel(x, y)
            # The pixel is premultiplied, and the picture lies on white.
            white = 255 - (pixel >> 24 & 255)
            colours.append([min(255, (pixel >> shift & 255) + white) for shift in (16, 8, 0)])
    if not colours:
        return _BARE.colour
    red, green, blue = (median_high(channel) for channel in zip(*colours, strict=True))
    return QColor(red, green, blue).rgba()


def _land_look(chart: Map, hex_: Hex, terrain: str | None) -> Look:
    if terrain is None:
        return unpainted_look(chart.terrain)
    if terrain not in LINE_TERRAINS:
        return named_look(terrain)
    grid = chart.grid
    around = {other: chart.hexes.get(hex_key(other), UNPAINTED).terrain for other in grid.neighbours(hex_)}
    kin = _RIVERS if terrain in _RIVERS else (terrain,)
    joined = [other for other, name in around.items() if name in kin]
    if terrain in _RIVERS and len(joined) < 2:
        joined += [other for other, name in around.items() if name in _STILL_WATERS][:1]
    x, y = grid.centre(hex_)
    ends = tuple(
        (round((to_x - x) / 2, 3), round((to_y - y) / 2, 3)) for to_x, to_y in map(grid.centre, joined)
    )
    beside = Counter(
        name for name in around.values() if name and name not in (*LINE_TERRAINS, *_STILL_WATERS)
    )
    land = beside.most_common(1)[0][0] if beside else "plain"
    return Look(named_look(land).colour, line=terrain, line_ends=ends)


def halvings(zoom: float) -> int:
    """Gives how often to halve a picture that is drawn at this share of its size, for it to look smooth."""
    return max(0, math.floor(-math.log2(zoom)))


def draw_image(painter: QPainter, image: QImage, target: QRectF) -> None:
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(target, image)


def _picture_transform(grid: Grid, picture: Picture, camera: Camera) -> QTransform:
    """Gives where the picture's pixels are drawn. Squeezed hexes are stretched until they are regular."""
    across, down = (camera.scale / pixels for pixels in picture.unit(grid))
    origin = picture.origin
    return QTransform(across, 0, 0, down, camera.x - origin.x * across, camera.y - origin.y * down)


def _draw_picture(
    painter: QPainter, grid: Grid, picture: Picture, image: MapImage, camera: Camera, area: QRect
) -> None:
    target = _picture_transform(grid, picture, camera).mapRect(QRectF(0, 0, *image.size))
    painter.fillRect(target.intersected(QRectF(area)), Qt.GlobalColor.white)
    draw_image(painter, image.halved(halvings(camera.scale / picture.hex_pixels)), target)


def _draw_seen_picture(
    painter: QPainter, ground: Ground, picture: Picture, image: MapImage, camera: Camera, area: QRect
) -> None:
    """It is masked before it is scaled, since scaling blends each pixel with those around it."""
    transform = _picture_transform(ground.chart.grid, picture, camera)
    shrink = 2 ** halvings(camera.scale / picture.hex_pixels)
    # In whole blocks of `shrink` pixels with a margin, so that areas drawn side by side match.
    pixels = transform.inverted()[0].mapRect(QRectF(area))
    blocks = QRectF(pixels.topLeft() * (1 / shrink), pixels.size() * (1 / shrink))
    whole = QRect(-1, -1, image.size[0] // shrink + 3, image.size[1] // shrink + 3)
    aligned = blocks.toAlignedRect().adjusted(-2, -2, 2, 2).intersected(whole)
    source = QRect(aligned.topLeft() * shrink, aligned.size() * shrink)
    mask = _seen_mask(ground, picture, source) if source.isValid() else QPainterPath()
    if mask.isEmpty():
        return
    masked = QImage(source.size(), QImage.Format.Format_RGB32)
    masked.fill(QColor(ground.background))
    with QPainter(masked) as masker:
        masker.translate(-source.topLeft())
        masker.setClipPath(mask)
        masker.fillRect(image.halved(0).rect(), Qt.GlobalColor.white)
        masker.drawImage(QPoint(), image.halved(0))
    draw_image(painter, shrunk(masked, shrink), transform.mapRect(QRectF(source)))


def _seen_mask(ground: Ground, picture: Picture, source: QRect) -> QPainterPath:
    """Gives the explored hexes in a part of the picture, in its own pixels."""
    grid = ground.chart.grid
    area = QRectF(source)
    top_left = picture.point(grid, (area.left(), area.top()))
    bottom_right = picture.point(grid, (area.right(), area.bottom()))
    shape = printed_outline(grid, picture)
    mask = QPainterPath()
    mask.setFillRule(Qt.FillRule.WindingFill)
    for hex_ in grid.overlapping(top_left, bottom_right):
        if ground.sight and hex_key(hex_) in ground.sight.explored:
            mask.addPolygon(shape.translated(*picture.pixel(grid, grid.centre(hex_))))
            mask.closeSubpath()
    return mask


def printed_outline(grid: Grid, picture: Picture) -> QPolygonF:
    """Gives a hex's outline in the picture's pixels, from its centre."""
    return QTransform.fromScale(*picture.unit(grid)).map(outline(grid, QPointF(), 1))
