"""Takes a picture as the map, by the hexes that are printed on it or by a distance."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from gm_weather.drafts.picture_fit import PictureFit, hex_under
from gm_weather.edits.map import map_edits
from gm_weather.model.hex_grid import Point
from gm_weather.model.map import Map
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work, in_thread
from gm_weather.picture_reading.source import PrintedGrid
from gm_weather.text.units import units_of
from gm_weather.ui.dialogs.file_dialogs import folder_for
from gm_weather.ui.dialogs.form import Form, is_blank
from gm_weather.ui.document import Document
from gm_weather.ui.map.map_forms import add_land_fields, apply_map, typed_hex_size
from gm_weather.ui.map.picture import (
    SUFFIXES,
    MapImage,
    image_of,
    pasted_picture,
    picture_fault,
    read_picture,
    size_of_picture,
)
from gm_weather.ui.map.picture_view import PictureView
from gm_weather.ui.task_runner import TaskRunner
from gm_weather.ui.waiting import wait_for
from gm_weather.ui.widgets.controls import ElidedLabel, Label, button
from gm_weather.ui.widgets.layout import row
from gm_weather.ui.widgets.segmented import Segmented
from gm_weather.views.map.map_text import grid_words, refit_words

_WAYS = {"printed": "By its printed hexes", "distance": "By a distance"}
# What to do next, by how many points are marked.
_DISTANCE_STEPS = (
    "Click two points, or type the distance across the whole picture. The wheel zooms.",
    "Click the second point.",
    "Type the distance between them.",
)
_SEED_STEPS = (
    "Click near the centre of a hex. The wheel zooms.",
    "Click near the centre of a hex next to it.",
    "No hexes of that size were found. Click two others, or go by a distance.",
)
_SEARCHING = "Looking for printed hexes…"
_FOUND = "Found its hexes. If they are numbered, click one and type its number. The wheel zooms."
_NUMBERED = "Check the numbers of the hexes around it. The wheel zooms."
_LAND_NEXT = "Next, a stroke through each kind of land fills in the rest."


def choose_picture(parent: QWidget, document: Document) -> None:
    kinds = f"Pictures ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"
    name, _ = QFileDialog.getOpenFileName(parent, "Map's Picture", str(folder_for(document.path)), kinds)
    if name:
        take_picture(parent, document, Path(name))


def take_picture(parent: QWidget, document: Document, source: Path | QImage) -> None:
    def read() -> str:
        data = read_picture(source) if isinstance(source, Path) else pasted_picture(source)
        image_of(data)  # which keeps it decoded, for the form
        return data

    try:
        data = wait_for(parent, "Reading the picture…", in_thread(read, 0.5))
    except Refusal as refusal:
        document.refused.emit(str(refusal))
    else:
        _fit(parent, document, data)


def fit_again(parent: QWidget, document: Document) -> None:
    if picture := map_edits.require_map(document.campaign).picture:
        _fit(parent, document, picture.data)


def _fit(parent: QWidget, document: Document, data: str) -> None:
    if image := image_of(data):
        form = PictureForm(parent, document, data, image)
        form.run(lambda: apply_map(document, "the map's picture", form.fitted(), form.fit.scale))
    else:
        document.refused.emit(picture_fault(map_edits.require_map(document.campaign)))


class PictureForm(Form):
    def __init__(self, parent: QWidget, document: Document, data: str, image: MapImage) -> None:
        super().__init__(parent, "Fit the Map")
        self._campaign = document.campaign
        self._image = image
        self.fit = PictureFit(self._campaign, data, image.size, size_of_picture(self._campaign.map))
        self._way = "distance"
        self._printed: PrintedGrid | None = None  # what the last search found
        self._marked: Point = (0, 0)  # once a grid is found, a point in the hex whose number is typed
        self._search = TaskRunner(self)
        self._accepts_when_found = False  # OK was pressed during the search
        self._ways = Segmented(_WAYS)
        self._step = ElidedLabel(bold=True)
        self._summary = ElidedLabel("", "quiet")
        self.view = PictureView(image)
        self.view.setFixedSize(
            QSize(900, 440).boundedTo(parent.window().size() - QSize(80, 320 if self._campaign.map else 280))
        )
        again = button("Start Again", self._clear, tip="If the grid is wrong, show it two neighbouring hexes")
        self.body.insertLayout(0, row(self._ways, None, again))
        self.body.insertWidget(1, self._step)
        self.body.insertWidget(2, self.view)
        self._add_fields()
        self.body.addWidget(self._summary)
        self._losses = Label("", "warning", wrap=True)
        # Room is kept for it, so that the picture does not move under the pointer.
        self._losses.setFixedHeight(2 * self.fontMetrics().lineSpacing())
        self._losses.setVisible(self._campaign.map is not None)
        self.body.addWidget(self._losses)
        self._ways.chosen.connect(self._choose_way)
        self.view.marked.connect(self._mark)
        self._distance.setFocus()
        # Another copy of the picture lies under the same hexes, until the GM fits it afresh.
        if not self.fit.is_same_map:
            self._start_search()
        self._show()

    @property
    def busy(self) -> bool:
        return self._search.busy

    def fitted(self) -> Map:
        return replace(self._laid(), terrain=self._terrain.value, climate=self._climate.value)

    def accept(self) -> None:
        self._accepts_when_found = self.busy and is_blank(self._distance)
        if not self._accepts_when_found:
            super().accept()

    def done(self, result: int) -> None:
        self._search.cancel()
        super().done(result)

    def _add_fields(self) -> None:
        self._scale_rows = self.rows
        self._distance = self.line("Distance", hint=f"such as 120 {units_of(self._campaign).distance.symbol}")
        self._number = self.line("Its number", hint="such as 1713 or H8")
        self._hex_size = self.line("Each hex")
        self.next_column()
        self._terrain, self._climate = add_land_fields(self, self._campaign, self.fit.chart)
        self.next_column()
        self._other_shift = self.check("Half the numbers are one out")
        self._other_shift.toggled.connect(self._show)
        for field in (self._distance, self._number, self._hex_size):
            field.textEdited.connect(self._show)

    def _laid(self) -> Map:
        points = self.view.points
        hex_km = None if is_blank(self._hex_size) else typed_hex_size(self._campaign, self._hex_size.text())
        if self._way == "printed":
            if self._printed is None:
                raise Refusal(self._next_step())
            number = self._number.text().strip()
            other_shift = self._other_shift.isChecked()
            return self.fit.as_printed(hex_km, self._printed, number, self._marked, other_shift=other_shift)
        if self.fit.is_same_map and not points and is_blank(self._distance):
            return self.fit.under_same_grid(hex_km)
        if len(points) == 1:
            raise Refusal(_DISTANCE_STEPS[1])
        if is_blank(self._distance):
            raise Refusal("Type the distance.")
        return self.fit.by_distance(hex_km, self._distance.text(), points)

    def _start_search(self) -> None:
        self._search.start(self._searching(), self._found, self._show_progress, first_slice=0)

    def _searching(self) -> Work[PrintedGrid | None]:
        points = self.view.points
        clicks = (points[0], points[1]) if points else None
        # The form is shown before NumPy is loaded.
        yield 0
        from gm_weather.picture_reading.grid_search import find_grid

        return (yield from find_grid(self._image, clicks))

    def _show_progress(self, share: float) -> None:
        self._summary.put(f"{share:.0%}" if is_blank(self._distance) else self._summary.text())

    def _found(self, printed: PrintedGrid | None) -> None:
        has_begun_distance = self._way == "distance" and (self.view.points or not is_blank(self._distance))
        if printed and not has_begun_distance:
            self._printed = printed
            self._marked = printed.origin
            self._way = "printed"
            self.view.points = []
        is_typing_size = self._hex_size.hasFocus()
        self._show()
        if self._printed and not is_typing_size:
            self._number.setFocus()
        if self._accepts_when_found:
            self.accept()

    def _choose_way(self, way: str) -> None:
        self._way = way
        self._distance.clear()
        self._clear()
        if way == "printed":
            self._start_search()
            self._show()

    def _clear(self) -> None:
        self._search.cancel()
        self._accepts_when_found = False
        self._printed = None
        self.view.points = []
        self._number.clear()
        self._other_shift.setChecked(False)
        self._show()

    def _mark(self) -> None:
        points = self.view.points
        if len(points) > 2:
            del points[:2]
        if self._printed:
            self._marked = points.pop()
            shown = self.view.chart
            if shown and not is_blank(self._number):
                # A number that was typed for another hex still holds.
                self._number.setText(shown.label(hex_under(shown, self._marked)))
            self._number.selectAll()
            self._number.setFocus()
        elif self._way == "printed" and len(points) == 2:
            self._start_search()
        elif len(points) == 2:
            self._distance.setFocus()
        self._show()

    def _next_step(self) -> str:
        points = len(self.view.points)
        if self._way == "distance" and (points or not self.busy):
            return _DISTANCE_STEPS[points]
        if self._printed:
            return _FOUND if is_blank(self._number) else _NUMBERED
        return _SEARCHING if self.busy else _SEED_STEPS[points]

    def _show(self) -> None:
        is_printed = self._way == "printed"
        self._ways.put(self._way)
        self._step.put(self._next_step())
        self._scale_rows.setRowVisible(self._distance, not is_printed)
        self._scale_rows.setRowVisible(self._number, is_printed)
        self._number.setEnabled(self._printed is not None)
        self._other_shift.setVisible(self._printed is not None)
        try:
            chart = self.fitted()
            self._losses.put(refit_words(self._campaign, chart, self.fit.scale))
        except Refusal as refusal:
            self._losses.put("")
            # The grid stays while a number is half typed.
            self.view.chart = self.view.chart if self._printed else None
            self._summary.put(str(refusal) if self._printed or not is_blank(self._distance) else "")
        else:
            self.view.chart = chart
            land = "" if chart.hexes or chart.read else f" {_LAND_NEXT}"
            self._summary.put(grid_words(self._campaign, chart) + land)
        shown = self.view.chart
        self.view.chosen = hex_under(shown, self._marked) if shown and self._printed else None
        measure = units_of(self._campaign).distance
        self._hex_size.setPlaceholderText(measure.words((shown or self.fit.chart).hex_km, 2))
        self.view.update()
