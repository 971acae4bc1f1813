"""Holds the brush: what it paints and how widely, and the stroke that is being made."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from gm_weather.edits.map import map_edits
from gm_weather.model.campaign import Campaign
from gm_weather.model.hex_grid import Hex, hex_key, hex_of
from gm_weather.model.map import FEWEST_EXAMPLES, Map
from gm_weather.ui.document import Document
from gm_weather.ui.map.ground import Painting
from gm_weather.ui.map.hex_art import look_over_picture, named_look, stamp
from gm_weather.ui.map.land_reader import LandReader
from gm_weather.ui.map.picture import size_of_picture
from gm_weather.ui.waiting import wait_for
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.controls import ElidedLabel
from gm_weather.ui.widgets.layout import MARGIN, column, row
from gm_weather.ui.widgets.plain_text import plain_tip
from gm_weather.ui.widgets.segmented import Segmented
from gm_weather.views.map.map_text import cut_route_words, example_prompt

_LAYERS = {"terrain": "Terrain", "climate": "Climate", "places": "Places", "sight": "Fog"}
_FILL = -1
_SIZES = {0: "1 hex", 1: "7", 2: "19", 4: "61", _FILL: "Fill"}  # by how many steps the brush reaches
_SIGHTS = {"reveal": "Reveal", "hide": "Hide"}
_HINT = "Drag to paint, or hold Shift with the arrows. The right button moves the map."
_PLACES_HINT = "Click a hex to name a place there, or to change the one that it has."


class PaintBar(QWidget):
    changed = Signal()  # the brush, or the stroke so far

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._reach = 0
        self._stroke: set[str] = set()
        self._last: Hex | None = None  # where the brush last was in this stroke
        self._chosen: dict[str, str | None] = {"terrain": "forest", "sight": "reveal"}  # for each layer
        self._layers = Segmented(_LAYERS)
        self._layer = "terrain"
        self._paint = Combo("Paint with")
        self._paint.setMinimumWidth(self.fontMetrics().horizontalAdvance("n" * 18))
        self._sizes = Segmented(_SIZES)
        self._hint = ElidedLabel("", "quiet", scale=0.92)
        self._prompt = ElidedLabel(bold=True)
        self._reader = LandReader(self)
        self._fills = QCheckBox("Fill in the rest")
        self._fills.setAccessibleName("Fill in the rest")
        self._fills.setToolTip(
            plain_tip("Reads every unpainted hex from the picture, by those that you paint")
        )
        self._fills_choice: bool | None = None  # None until the GM has ticked or cleared it in this campaign
        self._swatches_over_picture = False  # which colours the icons of the paints have
        self._fills.clicked.connect(self._choose_fills)
        document.opened.connect(self._forget_fills)
        self._layers.chosen.connect(self._choose_layer)
        self._paint.chosen.connect(self._choose_paint)
        self._sizes.chosen.connect(self._choose_size)
        controls = row(self._layers, self._paint, self._sizes, None, spacing=10)
        hints = row(self._prompt, self._hint, self._fills, spacing=10)
        hints.setStretch(1, 1)
        self._hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column(self, controls, hints, margin=MARGIN, spacing=2).setContentsMargins(MARGIN, 4, MARGIN, 2)

    @property
    def names_places(self) -> bool:
        return self._layer == "places"

    @property
    def painting(self) -> Painting:
        return "sight" if self._layer == "sight" else "climate" if self._layer == "climate" else "terrain"

    @property
    def _can_fill(self) -> bool:
        return self._layer == "terrain" and size_of_picture(self._document.campaign.map) is not None

    @property
    def _is_filling(self) -> bool:
        return self._can_fill and self._fills.isChecked()

    @property
    def _usual_hint(self) -> str:
        return _PLACES_HINT if self.names_places else "" if self._is_filling else _HINT

    def begin_with_terrain(self) -> None:
        self._layer = "terrain"

    def refresh(self) -> None:
        campaign = self._document.campaign
        options: dict[str | None, str] = {}
        if self._layer == "sight":
            options.update(_SIGHTS.items())
        elif self._layer == "climate":
            options.update((climate.name, climate.title) for climate in campaign.all_climates)
        else:
            options.update(
                (terrain.name, terrain.name.capitalize()) for terrain in campaign.rule_book.terrains
            )
        swatches = [] if self._layer == "sight" else list(options)
        if swatches:
            options[None] = "Rub out"
        self._paint.offer(options, self._chosen.get(self._layer, ""))
        self._show_swatches(swatches)
        self._show_filling(map_edits.require_map(campaign))
        self._layers.put(self._layer)
        self._sizes.put(self._reach)
        self._paint.setVisible(not self.names_places)
        self._sizes.setVisible(not self.names_places)
        self._hint.put(self._usual_hint)

    def tell(self, about_hex: str) -> None:
        """This takes the place of the hint, since a tip beside the brush would hide what is being painted."""
        self._hint.put(f"{about_hex}.   {self._usual_hint}")

    def under_brush(self, chart: Map, hex_: Hex) -> set[Hex]:
        return chart.grid.within(hex_, max(0, self._reach))

    def stroke(self, hex_: Hex | None) -> None:
        """With None, the brush has left the map."""
        chart = map_edits.require_map(self._document.campaign)
        if hex_ and self._reach != _FILL:
            # A quick hand passes over hexes that no event tells of.
            for passed in filter(chart.grid.holds, chart.grid.line(self._last or hex_, hex_)):
                self._stroke.update(map(hex_key, self.under_brush(chart, passed)))
        elif hex_ and not self._stroke:
            region = map_edits.region(self._document.campaign, hex_key(hex_), self.painting)
            self._stroke = wait_for(self, "Filling…", region)
        self._last = hex_
        self.changed.emit()

    def with_stroke(self, campaign: Campaign) -> Campaign:
        """Gives the campaign as it will be when the brush is lifted. It is only for drawing."""
        layer = self.painting
        if not self._stroke or campaign.map is None:
            return campaign
        if layer == "sight":
            return map_edits.with_seen(campaign, self._stroke, seen=self._paint.value == "reveal")
        assert layer
        return replace(campaign, map=map_edits.painted(campaign.map, self._stroke, layer, self._paint.value))

    def lift(self) -> None:
        keys = sorted(self._stroke, key=hex_of)
        layer = self.painting
        paint = self._paint.value
        self._stroke = set()
        self._last = None
        if layer == "sight":
            step = "revealing hexes" if paint == "reveal" else "hiding hexes"
            self._document.edit(step, map_edits.set_seen, keys, seen=paint == "reveal")
        elif layer:
            before = self._document.campaign
            step = f"painting {paint}" if paint else "rubbing out"
            reader = self._reader.read if self._is_filling else None
            self._document.edit(step, map_edits.paint, keys, layer, paint, reader)
            tell_of_cut_routes(self._document, before)

    def _show_swatches(self, names: list[str | None]) -> None:
        over_picture = self._can_fill
        for index, name in enumerate(names):
            if name and (self._paint.itemIcon(index).isNull() or over_picture != self._swatches_over_picture):
                look = look_over_picture(name, painted=True) if over_picture else named_look(name)
                self._paint.setItemIcon(index, QIcon(QPixmap.fromImage(stamp(look, 30, False))))
        self._swatches_over_picture = over_picture

    def _show_filling(self, chart: Map) -> None:
        # This is drawn again at each hex of a stroke, which changes none of it.
        if self._stroke:
            return
        # A map that was painted by hand is not filled in unasked.
        is_usual = self._can_fill and bool(chart.read or len(chart.examples()) < FEWEST_EXAMPLES)
        self._fills.setChecked(is_usual if self._fills_choice is None else self._fills_choice)
        self._fills.setVisible(self._can_fill)
        self._prompt.setVisible(self._is_filling)
        if self._is_filling:
            self._prompt.put(example_prompt(chart))
            self._reader.prepare(chart)

    def _choose_fills(self, fills: bool) -> None:
        self._fills_choice = fills
        before = self._document.campaign
        if fills and len(map_edits.require_map(before).examples()) >= FEWEST_EXAMPLES:
            self._document.edit("filling in the land", map_edits.read_land, self._reader.read)
            tell_of_cut_routes(self._document, before)
        self.changed.emit()

    def _forget_fills(self) -> None:
        self._fills_choice = None

    def _choose_layer(self, layer: str) -> None:
        self._layer = layer
        self.changed.emit()

    def _choose_paint(self) -> None:
        self._chosen[self._layer] = self._paint.value

    def _choose_size(self, reach: int) -> None:
        self._reach = reach
        self.changed.emit()


def tell_of_cut_routes(document: Document, before: Campaign) -> None:
    if news := cut_route_words(before, document.campaign):
        document.informed.emit(news)
