"""Shows the way to the hex that is pointed at, and sends the group to the one that is chosen."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtGui import QMouseEvent

from gm_weather.edits.map import map_edits, map_routes
from gm_weather.edits.map.map_legs import legs_along
from gm_weather.edits.map.way_finding import Way, WayFinder
from gm_weather.model.campaign import Campaign
from gm_weather.model.hex_grid import RADIUS, Hex, hex_key, hex_of
from gm_weather.model.leg_hexes import point_of
from gm_weather.model.map import UNPAINTED, Map
from gm_weather.model.sight import players_sight
from gm_weather.model.whereabouts import present_hex, sure_spot, whereabouts
from gm_weather.model.work import T, Work
from gm_weather.ui import route_commands
from gm_weather.ui.document import Document
from gm_weather.ui.map.canvas import MapCanvas, Pointing
from gm_weather.ui.task_runner import TaskRunner
from gm_weather.ui.waiting import wait_for
from gm_weather.ui.widgets.list_menu import ListMenu
from gm_weather.views.map.map_text import gap_words, hex_words, way_words

_AFTER_REPAINT_MS = 60
_SEARCH_SECONDS = 0.004  # in one frame


class Going(QObject):
    """Owns the search for the way under the pointer, and the points picked before a destination."""

    def __init__(self, document: Document, canvas: MapCanvas) -> None:
        super().__init__(canvas)
        self._document = document
        self._canvas = canvas
        self._via: list[str] = []  # points on the way, which wait for a destination
        # The points that the present route was made through, while that is still the group's route.
        self._made: tuple[object, list[str]] = (None, [])
        self._finder: tuple[Campaign, str, WayFinder] | None = None  # with the campaign and group it is for
        self._unpainted = ""  # the hex whose land the GM is being asked for
        self._plays_once_painted = False  # they were told to set out for it, and not only to plan the way
        self.lands = ListMenu("The land there", canvas, self._fill_lands)
        self.lands.installEventFilter(self)
        self._search = TaskRunner(self)  # for the way to the hex that is pointed at
        self._soon = QTimer(self)
        self._soon.setSingleShot(True)
        self._soon.timeout.connect(self.point)
        document.selected.connect(self.drop_points)
        document.opened.connect(self.drop_points)

    def drop_points(self) -> None:
        self._via = []

    @property
    def busy(self) -> bool:
        return self._search.busy or self._soon.isActive()

    def stop_pointing(self) -> None:
        self._search.cancel()
        self._soon.stop()

    def point_soon(self) -> None:
        """Point again after a change, which the window shows first."""
        self._search.cancel()
        self._canvas.show_pointing(self._canvas.pointing._replace(way=()))
        self._soon.start(_AFTER_REPAINT_MS)

    def point(self) -> None:
        self.stop_pointing()
        canvas = self._canvas
        campaign = self._document.campaign
        chart = campaign.map
        via = tuple(map(hex_of, self._via))
        if not (chart and canvas.hex) or canvas.has_brush:
            canvas.show_pointing(Pointing(outlined=via))
            return
        title = hex_words(campaign, chart, canvas.hex)
        where = whereabouts(self._document.group)

        def show(found: tuple[str, Way | None]) -> None:
            text, way = found
            line = (
                (point_of(chart.grid, where.spot), *map(chart.grid.centre, way.hexes[1:]))
                if way and where
                else ()
            )
            canvas.show_pointing(Pointing(title, text, line, via))

        show(("…", None))
        self._search.start(self._way_there(chart, canvas.hex), show, first_slice=_SEARCH_SECONDS)

    def choose(self, hex_: Hex, *, on_the_way: bool = False) -> None:
        document = self._document
        chart = map_edits.require_map(document.campaign)
        group = document.group
        key = hex_key(hex_)
        if sure_spot(group) is None:
            self.put_group(key)
        elif on_the_way:
            self._add_point(key)
        elif self._is_uninvented(chart, hex_):
            self._ask_for_land(hex_)
        elif self._via or not (self._leads_to(key) or self._stands_in(key)):
            self._go(self._points_for(key), self._via)

    def play(self, hex_: Hex) -> None:
        if self.lands.isVisible():
            self._plays_once_painted = True
        elif self._leads_to(hex_key(hex_)):
            route_commands.travel_to(self._document, len(self._document.group.route) - 1)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The second click of a double-click goes to the open menu, which it would otherwise close."""
        presses = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
        if not (isinstance(event, QMouseEvent) and event.type() in presses):
            return False
        pointer = event.globalPosition().toPoint()
        centre = self._canvas.mapToGlobal(self._canvas.pixel_of(hex_of(self._unpainted)))
        is_on_hex = (
            math.dist((pointer.x(), pointer.y()), (centre.x(), centre.y()))
            <= self._canvas.camera.scale * RADIUS
        )
        if not is_on_hex or self.lands.geometry().contains(pointer):
            return False
        self._plays_once_painted = True
        return True

    def put_group(self, key: str, *, lost: bool = False) -> None:
        group = self._document.group
        self._document.edit(f"placing {group.name}", map_routes.put_group, group.id, key, lost=lost)

    def _way_there(self, chart: Map, hex_: Hex) -> Work[tuple[str, Way | None]]:
        campaign = self._document.campaign
        group = self._document.group
        key = hex_key(hex_)
        if sure_spot(group) is None:
            question = f"Where is {group.name} now? " if whereabouts(group) else ""
            return f"{question}Click to put {group.name} here.", None
        if self._stands_in(key) and not self._via:
            return "They are here.", None
        if not (self._finder and self._finder[0] is campaign and self._finder[1] == group.id):
            self._finder = (campaign, group.id, WayFinder(campaign, chart, group))
            yield 0
        finder = self._finder[2]
        points = yield from finder.adding(self._points_for(key), self._via)
        way = yield from finder.finding(points)
        if way is None:
            return map_routes.no_way_cause(campaign.rule_book, finder), None
        legs = yield from legs_along(campaign, chart, group, way)
        if fault := map_routes.length_fault(legs):
            return fault, way
        others = [other for other in map_routes.groups_in(campaign, key) if other is not group]
        gap = f"{gap_words(campaign, group, legs, others[0])}. " if others else ""
        if self._leads_to(key) and not self._via:
            return f"{gap}Their route ends here. Double-click to play it.", None
        if others:
            return f"{gap}Click to go to {others[0].name}.", way
        return f"{way_words(campaign, group, legs)}. Click to go.", way

    def _stands_in(self, key: str) -> bool:
        where = whereabouts(self._document.group)
        return where is not None and where.spot.behind == where.spot.ahead == self._points_for(key)[-1]

    def _leads_to(self, key: str) -> bool:
        return self._destination() == self._points_for(key)[-1]

    def _points_for(self, key: str) -> list[str]:
        return map_routes.points_for(self._document.campaign, self._document.group.id, key)

    def _destination(self) -> str | None:
        group = self._document.group
        return (
            group.route[-1].hexes[-1] if group.route and group.can_travel and group.route[-1].hexes else None
        )

    def _is_uninvented(self, chart: Map, hex_: Hex) -> bool:
        here = present_hex(self._document.group)
        is_next = here is not None and hex_ in chart.grid.neighbours(hex_of(here))
        is_blank = chart.hexes.get(hex_key(hex_), UNPAINTED).terrain is None and not chart.place_at(hex_)
        if not (is_next and is_blank) or chart.picture or self._via or self._leads_to(hex_key(hex_)):
            return False
        # Land that they have walked through is as the map has it.
        return hex_key(hex_) not in players_sight(self._document.campaign, chart).explored

    def _ask_for_land(self, hex_: Hex) -> None:
        canvas = self._canvas
        self._unpainted = hex_key(hex_)
        self._plays_once_painted = False
        # Clear of the pointer, so that a second click does not choose for the GM.
        beside = QPoint(round(canvas.camera.scale * 0.6) + 4, 0)
        self.lands.popup(canvas.mapToGlobal(canvas.pixel_of(hex_) + beside))

    def _add_point(self, key: str) -> None:
        """Bend the group's route through this hex. With no route, the point waits for a destination."""
        destination = self._destination()
        if destination is None:
            self._via.append(key)
            self.point()
            return
        group = self._document.group
        route, points = self._made
        ahead = {hex_ for leg in group.route[group.progress.leg :] for hex_ in leg.hexes[1:]}
        where = whereabouts(group)
        passed = set(where.entered[1:]) if where else set()
        earlier = [point for point in points[:-1] if point in ahead - passed] if route == group.route else []
        self._go([*earlier, destination], [key])

    def _go(self, points: list[str], added: Sequence[str] = ()) -> None:
        document = self._document
        who = document.group.id

        def found(work: Work[T]) -> T:
            return wait_for(self._canvas, "Finding the way…", work)

        def go(campaign: Campaign) -> Campaign:
            return found(map_routes.going_to(campaign, who, points))

        points = found(map_routes.with_points(document.campaign, who, points, added))
        name = map_edits.require_map(document.campaign).hex_name(hex_of(points[-1]))
        self._via = []
        if document.edit(f"the route to {name}", go):
            self._made = (document.group.route, points)

    def _fill_lands(self, menu: ListMenu) -> None:
        for terrain in self._document.campaign.rule_book.terrains:
            menu.add(terrain.name.capitalize(), self._invent, terrain.name)

    def _invent(self, terrain: str) -> None:
        """Paint the blank hex and go there. It stays painted even if the group turns out unable to enter."""
        if self._document.edit(f"painting {terrain}", map_edits.paint, [self._unpainted], "terrain", terrain):
            self._go([self._unpainted])
            if self._plays_once_painted:
                self.lands.close()
                self.play(hex_of(self._unpainted))
