"""The middle of the window looks ahead: the timeline, forecast, outlook, and route or map."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from gm_weather.ui.document import Document
from gm_weather.ui.panels.panel import DeferredPanel
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.controls import ElidedLabel, button
from gm_weather.ui.widgets.layout import MARGIN, column
from gm_weather.ui.widgets.plain_text import shortened
from gm_weather.ui.widgets.timeline_chart import TimelineChart
from gm_weather.views.sky.timeline import VIEWS, Timeline

if TYPE_CHECKING:
    from gm_weather.ui.panels.forecast_panel import ForecastPanel
    from gm_weather.ui.panels.map_panel import MapPanel
    from gm_weather.ui.panels.outlook_panel import OutlookPanel
    from gm_weather.ui.panels.route_panel import RoutePanel


_TITLES = ("Timeline", "Forecast", "Outlook", "Route")
ROUTE_PAGE = _TITLES.index("Route")


class TimelinePanel(DeferredPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.chart = TimelineChart()
        self.key = ElidedLabel("", "quiet", scale=0.88)
        self.key.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.view = Combo("Timeline's reach", {name: name for name in VIEWS})
        self.view.setMinimumWidth(56)
        self.view.chosen.connect(self.refresh)
        self.setFocusProxy(self.chart)
        column(self, self.chart)

    def refresh(self) -> None:
        document = self.document
        member = self.document.character_snapshot
        party = document.snapshot.group(document.group.id)
        self.chart.put(Timeline(document.snapshot, party, member, self.view.value))
        key = ["grey: air", "bars: rain or snow"]
        if member:
            key.insert(0, f"blue: what {shortened(member.character.name, 16)} feels")
            if wounds := document.snapshot.rules.wounds:
                key.append(f"red: {wounds.title.lower()}")
        self.key.put("  " + " · ".join(key))


class LookAheadTabs(QStackedWidget):
    """A page is made when it is first turned to. The map takes the route's place when there is one."""

    map_appeared = Signal()
    turned = Signal(bool)  # whether to the forecast or the outlook, which are tables

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.timeline = TimelinePanel(document)
        self.map_tools = QWidget()  # in the title bar, for the map's page to fill
        self._makers: tuple[Callable[[], QWidget], ...] = (
            lambda: self.timeline,
            lambda: self.forecast,
            lambda: self.outlook,
            lambda: self.map if self._has_map else self.route,
        )
        # This marks out, unseen, what a question or a stop may lie over.
        # It leaves out the timeline's hours, and the odds under the map.
        self.stage = QWidget(self)
        self.stage.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._page = 0
        self._shows_travel = True
        self._has_map = False
        self.tabs = [button(title, partial(self.turn_to, index)) for index, title in enumerate(_TITLES)]
        for tab in self.tabs:
            tab.setCheckable(True)
            # In a narrow window its name is cut short.
            tab.setMinimumWidth(2 * self.fontMetrics().height())
        self._show(0)
        document.opened.connect(lambda: self._follow_map(opened=True))
        document.changed.connect(self._follow_map)

    @cached_property
    def forecast(self) -> "ForecastPanel":
        from gm_weather.ui.panels.forecast_panel import ForecastPanel

        return ForecastPanel(self._document)

    @cached_property
    def outlook(self) -> "OutlookPanel":
        from gm_weather.ui.panels.outlook_panel import OutlookPanel

        panel = OutlookPanel(self._document)
        panel.setFocusProxy(panel.span)
        return panel

    @cached_property
    def route(self) -> "RoutePanel":
        from gm_weather.ui.panels.route_panel import RoutePanel

        return RoutePanel(self._document)

    @cached_property
    def map(self) -> "MapPanel":
        from gm_weather.ui.panels.map_panel import MapPanel

        return MapPanel(self._document, self.map_tools)

    def turn_to(self, page: int) -> None:
        self._show(page)
        self.timeline.view.setVisible(page == 0)
        self.timeline.key.put("")
        self.timeline.outdated()
        self.turned.emit(page not in (0, ROUTE_PAGE))

    def show_travel(self, shown: bool) -> None:
        """Offer the route or the map, as in a journey, or else leave it out."""
        if shown == self._shows_travel:
            return
        self._shows_travel = shown
        self.tabs[ROUTE_PAGE].setVisible(shown)
        if shown and self._has_map:
            self.turn_to(ROUTE_PAGE)
        elif not shown and self._page == ROUTE_PAGE:
            self.turn_to(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._mark_stage()

    def _mark_stage(self) -> None:
        foot = 0
        if self._page == 0:
            foot = self.fontMetrics().height() - MARGIN // 2
        elif self._page == ROUTE_PAGE and self._has_map:
            foot = self.map.foot_height
        self.stage.resize(self.width(), self.height() - foot)

    def _follow_map(self, *, opened: bool = False) -> None:
        has_map = self._document.campaign.map is not None
        if has_map == self._has_map and not opened:
            return
        self._has_map = has_map
        self.tabs[ROUTE_PAGE].setText("Map" if has_map else _TITLES[ROUTE_PAGE])
        if self._shows_travel and (has_map or self._page == ROUTE_PAGE):
            self.turn_to(ROUTE_PAGE)
        if has_map:
            self.map_appeared.emit()
        if has_map and not opened:
            self.show_travel(True)
            self.map.setFocus()

    def _show(self, index: int) -> None:
        page = self._makers[index]()
        if self.indexOf(page) < 0:
            # A page that is not in view must not hold the window open wider.
            page.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            self.addWidget(page)
        self._page = index
        self.setCurrentWidget(page)
        self.setFocusProxy(page)
        self._mark_stage()
        self.map_tools.setVisible(index == ROUTE_PAGE and self._has_map)
        for number, tab in enumerate(self.tabs):
            tab.setChecked(number == index)
