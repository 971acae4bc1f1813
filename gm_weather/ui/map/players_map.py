"""Draws the map for the players, on their screen, and as a picture to copy or print."""

import math
from itertools import product

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QWidget

from gm_weather.handouts.blocks import Figure
from gm_weather.model.hex_grid import hexes_by_key
from gm_weather.model.work import Work, in_thread
from gm_weather.ui.document import Document
from gm_weather.ui.map.camera import Camera, bounds_of, centred, filling, scale_to_fit
from gm_weather.ui.map.ground import FOG, Ground, draw_ground
from gm_weather.ui.map.ground_cache import GroundCache
from gm_weather.ui.map.overlay import Overlay
from gm_weather.ui.map.picture import png_of
from gm_weather.ui.waiting import wait_for
from gm_weather.views.map.map_view import MapView, players_map

NOTHING_SEEN = "The players have seen none of the map yet. Put one of their groups on it."
_MARGIN = 1.1  # hexes around what they have seen
_FEWEST_HEXES = 7  # down the screen, so that the first few do not fill it
_MOST_HEXES = 36  # past that the screen keeps to where they are
_ZOOM_STEP = 1.12
_PICTURE_SIZE = QSize(1600, 1600)  # at most
_PICTURE_HEX = 96  # pixels, at most
_TILE_HEXES = 16  # along the side of what is drawn of a picture in one slice


class PlayersMap(QWidget):
    """It frames what they have seen by itself."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("The players' map")
        self._view: MapView | None = None
        self._overlay: Overlay | None = None
        self._bounds = QRectF()
        self._cache = GroundCache()

    @property
    def busy(self) -> bool:
        return self._cache.busy

    def put(self, view: MapView) -> None:
        if self._view is None or (view.sight, view.chart.grid) != (self._view.sight, self._view.chart.grid):
            self._bounds = _bounds(view)
        if view != self._view:
            self._view = view
            self._overlay = Overlay(view)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self._view
        if view and self._overlay:
            camera = self._camera(view)
            with QPainter(self) as painter:
                self._cache.paint(painter, self, Ground(view.chart, FOG, view.sight), camera)
                self._overlay.paint(painter, camera, self.size(), max(11, self.height() // 46))

    def _camera(self, view: MapView) -> Camera:
        """It zooms by steps, so that most new hexes leave the rest where they are."""
        size = self.size()
        grid = view.chart.grid
        least = min(size.width(), size.height()) / _MOST_HEXES if view.markers else 1
        wanted = max(1, min(max(least, scale_to_fit(self._bounds, size)), size.height() / _FEWEST_HEXES))
        scale = _ZOOM_STEP ** math.floor(math.log(wanted, _ZOOM_STEP))
        focus = bounds_of([grid.centre(grid.hex_at(view.markers[0].point))]) if view.markers else self._bounds
        return filling(centred(focus, size, scale), self._bounds, size)


def map_picture(view: MapView, background: str = FOG) -> Work[QImage]:
    """Gives all that the view shows. For the GM's, that is the whole map."""
    area = _bounds(view)
    scale = min(_PICTURE_HEX, scale_to_fit(area, _PICTURE_SIZE))
    size = (area.size() * scale).toSize()
    camera = centred(area, size, scale)
    image = QImage(size, QImage.Format.Format_RGB32)
    side = round(_TILE_HEXES * scale)
    corners = list(product(range(0, size.width(), side), range(0, size.height(), side)))
    for number, (left, top) in enumerate(corners):
        yield number / len(corners)
        tile = QRect(left, top, side, side).intersected(image.rect())
        with QPainter(image) as painter:
            draw_ground(painter, Ground(view.chart, background, view.sight), camera, tile)
    with QPainter(image) as painter:
        selected = view.markers[0].who if view.markers else ""
        Overlay(view, selected).paint(painter, camera, size, max(14, max(size.width(), size.height()) // 52))
    return image


def map_figure(view: MapView) -> Work[Figure]:
    """This is for paper, on which the fog is white."""
    image = yield from map_picture(view, "white")
    png = yield from in_thread(lambda: png_of(image), 1)
    return Figure("The map", png, image.width(), image.height())


def copy_players_map(parent: QWidget, document: Document) -> None:
    if view := players_map(document.players_campaign):
        QApplication.clipboard().setImage(wait_for(parent, "Drawing the map…", map_picture(view)))
        document.informed.emit("Copied the players' map, to paste into a chat.")
    else:
        document.refused.emit(NOTHING_SEEN)


def _bounds(view: MapView) -> QRectF:
    grid = view.chart.grid
    if view.sight is None:
        return bounds_of([grid.centre((1, 1)), grid.centre((grid.columns, grid.rows))], _MARGIN)
    hexes = hexes_by_key(grid.columns, grid.rows)
    columns, rows = zip(*map(hexes.__getitem__, view.sight.seen), strict=True)
    first = (min(columns), min(rows))
    last = (max(columns), max(rows))
    return bounds_of([grid.centre(first), grid.centre(last)], _MARGIN + 0.25)
