"""Keeps the ground as it was last drawn, so that a frame draws only what has changed."""

from time import perf_counter

from PySide6.QtCore import QPoint, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from gm_weather.model.hex_grid import hex_of
from gm_weather.ui.map.camera import Camera
from gm_weather.ui.map.ground import Ground, draw_ground

_BUDGET = 0.004  # seconds of drawing in a frame. What is left over shows as it was, until the next
_MOST_CHANGES = 200  # hexes; past that, all is drawn again


class GroundCache:
    """It works in the screen's own pixels, which may be finer than the widget's."""

    def __init__(self) -> None:
        self._image = QImage()
        self._ground: Ground | None = None
        self._camera = Camera(1, 0, 0)
        self._stale = QRegion()  # the parts of the image that are only a stand-in

    @property
    def busy(self) -> bool:
        return not self._stale.isEmpty()

    def paint(self, painter: QPainter, widget: QWidget, ground: Ground, camera: Camera) -> None:
        """It asks the widget for another frame if there is more to draw."""
        ratio = widget.devicePixelRatioF()
        camera = camera.times(ratio)
        size = widget.size() * ratio
        old = self._ground
        self._ground = ground
        if old is None or not _is_same_land(old, ground):
            self._image = _blank(size, ground)
            self._stale = QRegion(self._image.rect())
        else:
            if (camera, size) != (self._camera, self._image.size()):
                self._move(ground, camera, size)
            self._mark_changes(old, ground, camera)
        self._camera = camera
        self._draw_stale(ground)
        painter.drawImage(QRectF(0, 0, size.width() / ratio, size.height() / ratio), self._image)
        if self.busy:
            widget.update()

    def _move(self, ground: Ground, camera: Camera, size: QSize) -> None:
        old = self._camera
        zoom = camera.scale / old.scale
        drawn = self._image.rect()
        target = QRectF(
            camera.x - old.x * zoom, camera.y - old.y * zoom, drawn.width() * zoom, drawn.height() * zoom
        )
        image = _blank(size, ground)
        with QPainter(image) as painter:
            painter.drawImage(target, self._image)
        self._image = image
        good = QRegion(drawn).subtracted(self._stale) if zoom == 1 else QRegion()
        self._stale = QRegion(image.rect()).subtracted(good.translated(camera.x - old.x, camera.y - old.y))

    def _mark_changes(self, old: Ground, new: Ground, camera: Camera) -> None:
        changed = _changed_hexes(old, new)
        if changed is None or len(changed) > _MOST_CHANGES:
            self._stale = QRegion(self._image.rect())
            return
        # A road or a river also changes how its neighbours look.
        reach = round(camera.scale * 1.6) + 4
        for key in changed:
            centre = camera.pixel(new.chart.grid.centre(hex_of(key))).toPoint()
            around = QRect(centre - QPoint(reach, reach), QSize(2 * reach, 2 * reach))
            self._stale = self._stale.united(around.intersected(self._image.rect()))

    def _draw_stale(self, ground: Ground) -> None:
        deadline = perf_counter() + _BUDGET
        side = round(min(160, max(32, 10 * self._camera.scale)))
        with QPainter(self._image) as painter:
            while self.busy and perf_counter() < deadline:
                bounds = self._stale.boundingRect()
                top_row = self._stale.intersected(QRect(bounds.topLeft(), QSize(bounds.width(), 1)))
                near = self._stale.intersected(QRect(top_row.boundingRect().topLeft(), QSize(side, side)))
                draw_ground(painter, ground, self._camera, near.boundingRect())
                self._stale = self._stale.subtracted(QRegion(near.boundingRect()))


def _blank(size: QSize, ground: Ground) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(QColor(ground.background))
    return image


def _is_same_land(old: Ground, new: Ground) -> bool:
    """Says whether the old may stand in for the new, which it never may if it shows more."""
    hides_more = new.sight is not None and not (
        old.sight is not None
        and old.sight.seen <= new.sight.seen
        and old.sight.explored <= new.sight.explored
    )
    return (old.chart.grid, old.chart.picture) == (new.chart.grid, new.chart.picture) and not hides_more


def _changed_hexes(old: Ground, new: Ground) -> set[str] | None:
    """Gives None if they all may have."""
    settings = [
        (ground.background, ground.painting, ground.sight is None, ground.chart.terrain)
        for ground in (old, new)
    ]
    if settings[0] != settings[1]:
        return None
    changed: set[str] = set()
    for before, after in ((old.sight, new.sight), (old.painted_sight, new.painted_sight)):
        if before is not after and before is not None and after is not None:
            changed |= (before.seen ^ after.seen) | (before.explored ^ after.explored)
    return changed | old.chart.hexes_unlike(new.chart)
