"""The Route tab shows the route's odds above its profile."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_weather.ui import route_commands
from gm_weather.ui.document import Document
from gm_weather.ui.itinerary_runner import ItineraryRunner
from gm_weather.ui.panels.odds_strip import OddsPanel, OddsStrip
from gm_weather.ui.widgets.controls import Label, button
from gm_weather.ui.widgets.layout import MARGIN, column, row
from gm_weather.ui.widgets.route_chart import RouteChart
from gm_weather.views.map.route_profile import as_the_odds_have_it, likely_downs, route_profile

_INVITATION = (
    "List the legs of a journey once. Then see when the party reaches each place, "
    "what to pack, the odds that all arrive, and whether it pays to wait."
)


class RoutePanel(OddsPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._itineraries = ItineraryRunner.of(document)
        self._drawn_from: object = None  # all that the profile last depended on
        self.strip = OddsStrip(document)
        self.chart = RouteChart()
        self._profile = self.chart.profile
        self.chart.chosen.connect(partial(route_commands.travel_to, document))
        self._empty = QWidget()
        invitation = Label(_INVITATION, "quiet", wrap=True)
        invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._plan = button("Plan a Route…", self._edit)
        empty = column(self._empty, invitation, row(None, self._plan, None), margin=8 * MARGIN, spacing=10)
        empty.insertStretch(0)
        empty.addStretch()
        column(self, self.strip, self.chart, self._empty, spacing=0).setStretch(1, 1)

    def refresh(self) -> None:
        campaign = self.document.campaign
        group = self.document.group
        self._empty.setVisible(not group.route)
        self.chart.setVisible(bool(group.route))
        self.strip.setVisible(bool(group.route) and group.can_travel)
        self.setFocusProxy(self.chart if group.route else self._plan)
        if not group.route:
            return
        planned = self._itineraries.latest()
        arrivals: Mapping[int, int] = planned.itinerary.arrivals if planned else {}
        outlook = self._outlook_runner.ask_of_route(self)
        arrivals = as_the_odds_have_it(arrivals, outlook) if outlook else arrivals
        if (campaign, group.id, arrivals) != self._drawn_from:
            self._drawn_from = (campaign, group.id, arrivals)
            self._profile = route_profile(campaign, group, arrivals)
        downs = likely_downs(group, self._profile, outlook) if outlook else ()
        self.chart.put(self._profile._replace(downs=downs))

    def _edit(self) -> None:
        if self.document.finish_typing():
            route_commands.edit_route(self.window(), self.document)
