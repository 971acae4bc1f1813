"""Holds the Map tab: the map, with the route's odds or the brush beneath it."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QStackedWidget, QWidget

from gm_weather.edits.map import map_edits, map_routes
from gm_weather.model.campaign import Campaign
from gm_weather.model.hex_grid import Hex, hex_key
from gm_weather.model.map import Map
from gm_weather.model.sight import Sight, players_sight
from gm_weather.model.whereabouts import is_watched
from gm_weather.ui import route_commands
from gm_weather.ui.document import Document
from gm_weather.ui.itinerary_runner import ItineraryRunner
from gm_weather.ui.map.canvas import MapCanvas, Pointing
from gm_weather.ui.map.going import Going
from gm_weather.ui.map.ground import FOG, Ground
from gm_weather.ui.map.overlay import Overlay
from gm_weather.ui.map.paint_bar import PaintBar
from gm_weather.ui.panels.map_footer import MapFooter
from gm_weather.ui.panels.panel import Panel
from gm_weather.ui.widgets.controls import button
from gm_weather.ui.widgets.layout import column, row
from gm_weather.ui.widgets.list_menu import ListMenu
from gm_weather.ui.widgets.route_chart import RouteChart
from gm_weather.views.map.map_text import hex_words, known_hex_words, night_camps
from gm_weather.views.map.map_view import MapView, gm_map, players_map
from gm_weather.views.map.route_profile import route_profile


class MapPanel(Panel):
    def __init__(self, document: Document, tools: QWidget) -> None:
        """`tools` is an empty space in the title bar."""
        super().__init__(document)
        self.canvas = MapCanvas()
        self.going = Going(document, self.canvas)
        self.brush = PaintBar(document)
        self.footer = MapFooter(document)
        self.paint = button("Paint", self._switched, tip="Terrain, climate, places and the fog")
        self.players_view = button("Players' view", self._switched, tip="The map as they see it")
        self.profile = button("Profile", self._switched, tip="The route's heights, in place of the map")
        self.chart = RouteChart()
        self.menu = ListMenu("Hex", self, self._fill_menu)
        self._menu_hex = (1, 1)  # that the menu was opened on
        self._known: MapView | None = None  # the players' map, while that is shown
        self._offered_picture = ""  # the data of the last picture whose land the GM was led to paint
        self._itineraries = ItineraryRunner.of(document)
        self._beneath = QStackedWidget()
        self._beneath.addWidget(self.footer)
        self._beneath.addWidget(self.brush)
        self._beneath.setFixedHeight(max(self.footer.height(), self.brush.sizeHint().height()))
        self._above = QStackedWidget()
        self._above.addWidget(self.canvas)
        self._above.addWidget(self.chart)
        switches = (self.profile, self.paint, self.players_view)
        for switch in switches:
            switch.setCheckable(True)
        tools.setLayout(row(*switches, spacing=6))
        column(self, self._above, self._beneath, spacing=0).setStretch(0, 1)
        self.setFocusProxy(self.canvas)
        self._connect()

    @property
    def busy(self) -> bool:
        return self.isVisible() and (self.canvas.busy or self.going.busy)

    @property
    def foot_height(self) -> int:
        return self._beneath.height()

    def refresh(self) -> None:
        campaign = self.brush.with_stroke(self.document.campaign)
        if campaign.map is None:
            return
        self._lead_into_painting(campaign, campaign.map)
        is_painting = self.paint.isChecked()
        self._beneath.setCurrentWidget(self.brush if is_painting else self.footer)
        self.canvas.has_brush = is_painting and not self.brush.names_places
        if is_painting:
            self.brush.refresh()
        self._offer_profile()
        self._draw(campaign, campaign.map)
        if is_painting or self._known:
            self._point()
        else:
            self.going.point_soon()

    def name_place(self, hex_: Hex | None = None) -> None:
        from gm_weather.ui.map.map_forms import edit_place

        if self.document.finish_typing():
            edit_place(self.window(), self.document, hex_ or self.canvas.cursor_hex())

    def _connect(self) -> None:
        canvas = self.canvas
        canvas.pointed.connect(self._point)
        canvas.chosen.connect(self._choose)
        canvas.played.connect(self._play)
        canvas.stroked.connect(lambda: self.brush.stroke(canvas.hex))
        canvas.lifted.connect(self.brush.lift)
        canvas.escaped.connect(self._escape)
        canvas.menu_asked.connect(self._open_menu)
        self.chart.chosen.connect(partial(route_commands.travel_to, self.document))
        self.brush.changed.connect(self.outdated)
        self._itineraries.planned.connect(self.outdated)
        self.document.opened.connect(self._start_afresh)
        self.document.froze.connect(self.outdated)

    def _lead_into_painting(self, campaign: Campaign, chart: Map) -> None:
        """Until a new picture has its land, the party would walk across its sea."""
        if chart.picture and chart.picture.data != self._offered_picture:
            self._offered_picture = chart.picture.data
            if not (chart.hexes or chart.read or any(group.hex for group in campaign.groups)):
                self.brush.begin_with_terrain()
                self.paint.setChecked(True)

    def _offer_profile(self) -> None:
        """It is offered only where the height varies."""
        group = self.document.group
        varies = any(leg.elevation not in (None, group.progress.elevation) for leg in group.route)
        is_offered = varies and not (self.paint.isChecked() or self.players_view.isChecked())
        self.profile.setVisible(is_offered)
        self.profile.setChecked(is_offered and self.profile.isChecked())
        self._above.setCurrentWidget(self.chart if self.profile.isChecked() else self.canvas)
        self.setFocusProxy(self._above.currentWidget())
        if self.profile.isChecked():
            planned = self._itineraries.latest()
            arrivals = planned.itinerary.arrivals if planned else {}
            self.chart.put(route_profile(self.document.campaign, group, arrivals))

    def _draw(self, campaign: Campaign, chart: Map) -> None:
        who = self.document.group.id
        view = gm_map(campaign, chart)
        interest = list(dict(view.ahead).get(who, ()))
        painting = self.brush.painting if self.paint.isChecked() else ""
        self._known = None
        if self.players_view.isChecked():
            unseen = Map(
                columns=chart.columns,
                rows=chart.rows,
                tops=chart.tops,
                shifted=chart.shifted,
                first_hex=chart.first_hex,
            )
            shown = self.document.players_campaign if self.document.is_frozen else campaign
            known = self._known = players_map(shown) or MapView(unseen, Sight(), (), ())
            markers = [marker.point for marker in known.markers]
            self.canvas.put(Ground(known.chart, FOG, known.sight), Overlay(known), markers[:1])
            return
        sight = players_sight(campaign, chart) if painting == "sight" else Sight()
        ground = Ground(chart, "", painting=painting, painted_sight=sight)
        planned = self._itineraries.latest()
        camps = night_camps(campaign, chart, self.document.group, planned.itinerary.camps if planned else ())
        self.canvas.put(ground, Overlay(view, who, camps), interest)

    def _point(self) -> None:
        campaign = self.document.campaign
        hex_ = self.canvas.hex
        if not ((self.paint.isChecked() or self._known) and campaign.map and hex_):
            self.going.point()
            return
        self.going.stop_pointing()
        # The way there, and how long it takes, would tell of land that the players have not seen.
        words = known_hex_words(self._known, hex_) if self._known else hex_words(campaign, campaign.map, hex_)
        if not self.paint.isChecked():
            self.canvas.show_pointing(Pointing(words))
            return
        under = self.brush.under_brush(campaign.map, hex_) if self.canvas.has_brush else set()
        rim = (other for other in under if not under.issuperset(campaign.map.grid.neighbours(other)))
        self.canvas.show_pointing(Pointing(outlined=tuple(rim)))
        self.brush.tell(words)

    def _switched(self) -> None:
        self.going.drop_points()
        self.refresh()
        self.setFocus()

    def _start_afresh(self) -> None:
        for switch in (self.profile, self.paint, self.players_view):
            switch.setChecked(False)
        self.canvas.forget()
        self._offered_picture = ""
        self.outdated()

    def _escape(self) -> None:
        self.paint.setChecked(False)
        self._switched()

    def _choose(self, with_shift: bool) -> None:
        if self.paint.isChecked():
            self.name_place()
        else:
            self.going.choose(self.canvas.cursor_hex(), on_the_way=with_shift)

    def _play(self) -> None:
        if not self.paint.isChecked():
            self.going.play(self.canvas.cursor_hex())

    def _open_menu(self, at: QPoint) -> None:
        self._menu_hex = self.canvas.cursor_hex()
        self.menu.popup(at)

    def _fill_menu(self, menu: ListMenu) -> None:
        document = self.document
        hex_ = self._menu_hex
        key = hex_key(hex_)
        place = map_edits.require_map(document.campaign).place_at(hex_)
        menu.add(f"Edit {place.name}…" if place else "Name a Place Here…", self.name_place, hex_)
        if place and place.secret:
            reveal = map_edits.reveal_place
            menu.add("Reveal It", lambda: document.edit(f"revealing {place.name}", reveal, place))
        if place:
            menu.add(
                "Remove It", lambda: document.edit(f"removing {place.name}", map_edits.remove_place, key)
            )
        menu.add_separator()
        group = document.group
        menu.add(f"Put {group.name} Here", self.going.put_group, key)
        if is_watched(document.campaign, group):
            menu.add(f"Put {group.name} Here, Lost", lambda: self.going.put_group(key, lost=True))
        if group.hex_secret:
            step = f"showing where {group.name} is"
            menu.add(
                "Show the Players Where They Are",
                lambda: document.edit(step, map_routes.show_where, group.id),
            )
