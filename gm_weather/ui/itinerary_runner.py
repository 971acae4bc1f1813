"""Keeps the selected group's itinerary fresh in the background, for the panels that show it."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from gm_weather.edits.order_edits import ready_to_go
from gm_weather.engine.odds.itinerary import Itinerary, likely_itinerary
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.work import Work
from gm_weather.ui.document import Document
from gm_weather.ui.task_runner import TaskRunner


class Planned(NamedTuple):
    group: Group  # as it was when this was worked out
    itinerary: Itinerary


class ItineraryRunner(QObject):
    planned = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._tasks = TaskRunner(self, background=True)
        self._asked: Campaign | None = None  # the campaign that the work was last started for
        self._who = ""  # and the id of the group
        self._last: Planned | None = None  # the last finished answer, which may be out of date
        document.changed.connect(self._give_up_if_stale)

    @classmethod
    def of(cls, document: Document) -> "ItineraryRunner":
        return document.findChild(cls) or cls(document)

    @property
    def busy(self) -> bool:
        return self._tasks.busy

    def latest(self) -> Planned | None:
        """Gives the selected group's itinerary. Asking for it starts the work, if the campaign has changed.

        Until that is done this gives the last one for the same route, so that the panels do not blink.
        """
        campaign = self._document.campaign
        group = self._document.group
        if not (group.route and group.can_travel):
            return None
        if campaign is not self._asked or group.id != self._who:
            self._asked = campaign
            self._who = group.id
            self._tasks.start(_planning(campaign, group), self._finish)
        last = self._last
        return last if last and (last.group.id, last.group.route) == (group.id, group.route) else None

    def _give_up_if_stale(self) -> None:
        if self._asked is not self._document.campaign:
            self._asked = None
            self._tasks.cancel()

    def _finish(self, planned: Planned) -> None:
        self._last = planned
        self.planned.emit()


def _planning(campaign: Campaign, group: Group) -> Work[Planned]:
    campaign = ready_to_go(campaign, group.id)
    return Planned(group, (yield from likely_itinerary(campaign, campaign.group(group.id))))
