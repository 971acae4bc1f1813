"""Studies the map's picture while the GM takes up the brush, so that a stroke fills in the land at once."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gm_weather.model.hex_grid import Grid
from gm_weather.model.map import FEWEST_EXAMPLES, Map, Picture
from gm_weather.model.work import Work
from gm_weather.ui.map.picture import image_of
from gm_weather.ui.task_runner import TaskRunner
from gm_weather.ui.waiting import wait_for

if TYPE_CHECKING:
    from gm_weather.picture_reading.arrays import Array


class LandReader(QObject):
    """It takes only maps whose pictures open."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._widget = parent
        self._runner = TaskRunner(self, background=True)
        self._studied: tuple[Grid, Picture] | None = None  # what the work and the traits are of
        self._work: Work[None] | None = None
        self._traits: Array | None = None  # None until the work is done

    def prepare(self, chart: Map) -> None:
        assert chart.picture
        if self._studied != (chart.grid, chart.picture):
            self._studied = (chart.grid, chart.picture)
            self._traits = None
            self._work = self._studying(*self._studied)
            self._runner.start(self._work)

    def read(self, chart: Map) -> dict[str, str]:
        if len(chart.examples()) < FEWEST_EXAMPLES:
            return {}
        from gm_weather.picture_reading.land import read_land

        self.prepare(chart)
        self._runner.cancel()
        assert self._work
        wait_for(self._widget, "Studying the picture…", self._work)
        assert self._traits is not None
        return read_land(chart, self._traits)

    def _studying(self, grid: Grid, picture: Picture) -> Work[None]:
        from gm_weather.picture_reading.land import hex_traits

        yield 0
        image = image_of(picture.data)
        assert image
        self._traits = yield from hex_traits(image, grid, picture)
