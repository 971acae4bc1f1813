"""Advancing the clock from the window: in slices, stopping at trouble and for the players' dice."""

import re
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from gm_weather.model.base import HOUR, Refusal
from gm_weather.model.campaign import Campaign
from gm_weather.model.limits import MAX_SPAN
from gm_weather.play import group_edits
from gm_weather.play.advance import FULL_LOG_WORDS, Order, Outcome, advancing, check_span
from gm_weather.play.spans import parse_span
from gm_weather.play.troubles import Told
from gm_weather.reports.dates import time_of
from gm_weather.reports.prospects import trouble_words
from gm_weather.reports.units import number, span, typed_number
from gm_weather.rules.dice import Answers
from gm_weather.ui.dialogs.group import share_rations
from gm_weather.ui.dialogs.rolls import RollPrompt
from gm_weather.ui.document import Document
from gm_weather.ui.panels.notice import Notice, Offer
from gm_weather.ui.slices import Slices


class Errand(NamedTuple):
    """What the GM asked for, and how much of it is left."""

    name: str
    minutes: int
    stops: bool
    rest: bool = False
    goal: tuple[str, float] | None = None
    asks: bool = True


class Timekeeper(QObject):
    def __init__(self, window: QWidget, document: Document, notice: Notice) -> None:
        super().__init__(window)
        self._window, self._document, self._notice = window, document, notice
        self._slices = Slices(self)
        self._told: Told = {}
        self._halted: Errand | None = None
        self._halted_at = 0
        self._steps = 0
        self._prompt = QTimer(self)
        self._prompt.setSingleShot(True)
        self._prompt.setInterval(0)
        self._prompt.timeout.connect(self._ask_for_rolls)
        document.opened.connect(self._forget)
        document.changed.connect(self._campaign_changed)

    @property
    def busy(self) -> bool:
        return self._slices.busy or self._prompt.isActive()

    @property
    def can_continue(self) -> bool:
        return self._halted is not None

    def advance(self, minutes: int, name: str = "", *, rest: bool = False) -> bool:
        # An hour or less is the GM stepping through trouble on purpose.
        return self._begin(Errand(name or f"+{span(minutes)}", minutes, minutes > HOUR, rest))

    def rest(self, minutes: int) -> bool:
        return self.advance(minutes, f"rest {span(minutes)}", rest=True)

    def to_sun(self, *, dawn: bool) -> None:
        if self._document.finish_typing():
            now, sun = self._document.campaign.minute, self._document.party.site.sun
            self.advance(
                (sun.next_dawn(now) if dawn else sun.next_dusk(now)) - now, "to dawn" if dawn else "to dusk"
            )

    def errand_from(self, text: str) -> Errand:
        """A typed span, or a distance such as 200 km."""
        if not re.search(r"km\s*$", text, flags=re.IGNORECASE):
            minutes = parse_span(text)
            return Errand(f"+{span(minutes)}", minutes, minutes > HOUR)
        group, distance = self._document.group, typed_number(text, "The distance", 0.1, 100_000, "km")
        if not group.pace:
            raise Refusal(f"{group.name} has no pace yet. Set its kilometres a day with Journey.")
        return Errand(f"{number(distance)} km", MAX_SPAN, True, goal=(group.id, group.travelled + distance))

    def advance_typed(self, text: str) -> bool:
        if not self._document.finish_typing():
            return False
        try:
            return self._begin(self.errand_from(text))
        except Refusal as refusal:
            self._document.refused.emit(str(refusal))
            return False

    def resume(self) -> None:
        if self._halted and not self.busy and self._document.finish_typing():
            errand, self._halted = self._halted, None
            if errand.goal is None or any(
                group.id == errand.goal[0] for group in self._document.campaign.groups
            ):
                self._steps += 1
                self._play(self._document.campaign, errand)

    def stay(self) -> None:
        errand, self._halted = self._halted, None
        self._notice.withdraw()
        if errand and errand.rest:
            self._document.edit("ending the rest", group_edits.rest, 0)

    def cancel(self) -> None:
        if self._slices.busy:
            self._slices.cancel()
            self._notice.withdraw()
            self._document.informed.emit("The advance was cancelled, and no time has passed.")

    def _begin(self, errand: Errand) -> bool:
        if self.busy or not self._document.finish_typing():
            return False
        campaign = self._document.campaign
        try:
            check_span(campaign, errand.minutes)
            if errand.rest or (self._halted and self._halted.rest):
                campaign = group_edits.rest(campaign, errand.minutes if errand.rest else 0)
        except Refusal as refusal:
            self._document.refused.emit(str(refusal))
            return False
        self._halted = None
        self._steps += 1
        self._play(campaign, errand)
        return True

    def _play(self, campaign: Campaign, errand: Errand, answers: Answers | None = None) -> None:
        self._notice.withdraw()
        stop_at = campaign.stop_at if errand.stops else ()
        order = Order(errand.minutes, stop_at, self._told, answers or {}, errand.asks, errand.goal)
        self._slices.start(
            advancing(campaign, order),
            lambda outcome: self._finish(errand, outcome),
            lambda done: self._notice.progress(f"Advancing: {errand.name}", done, self.cancel),
        )

    def _finish(self, errand: Errand, outcome: Outcome) -> None:
        campaign = outcome.campaign
        self._notice.withdraw()
        self._document.push(errand.name, campaign, merge=("advance", self._steps))
        self._told, self._halted_at = outcome.told, campaign.minute
        errand = errand._replace(minutes=outcome.left)
        if outcome.ending == "dice":
            self._halted = errand
            # From the event loop, so that a span with a thousand prompts does not nest a thousand calls.
            self._prompt.start()
        elif outcome.ending == "trouble":
            stores = [each.who for each in outcome.troubles if each.short]
            rations = [Offer("Rations…", lambda: share_rations(self._window, self._document, stores[0]))]
            self._halt(errand, trouble_words(campaign, outcome.troubles), rations if stores else [])
        elif outcome.ending == "full log":
            self._document.refused.emit(f"The clock has stopped. {FULL_LOG_WORDS}")
        elif errand.goal and outcome.ending == "stalled":
            name = campaign.name_of(errand.goal[0])
            self._document.refused.emit(f"The clock has stopped: {name} has not moved for three days.")
        elif errand.goal and outcome.ending == "arrived":
            self._document.informed.emit(f"{campaign.name_of(errand.goal[0])} has covered {errand.name}.")

    def _ask_for_rolls(self) -> None:
        errand, self._halted = self._halted, None
        if errand is None:
            return
        campaign = self._document.campaign
        prompt = RollPrompt(self._window, campaign)
        if (answers := prompt.ask()) is None:
            self._halt(errand, "The players have Endurance rolls to make.", [])
        else:
            self._play(campaign, errand._replace(asks=prompt.keep_asking), answers)

    def _halt(self, errand: Errand, why: str, offers: list[Offer]) -> None:
        campaign = self._document.campaign
        if not errand.minutes:
            self._notice.announce(why, [*offers, Offer("Close", self.stay)])
            return
        self._halted = errand
        left = span(errand.minutes, 2)
        if errand.goal:
            left = f"{number(errand.goal[1] - campaign.group(errand.goal[0]).travelled, 1)} km"
        offers = [Offer(f"Continue {left}", self.resume, lead=True), *offers, Offer("Stay here", self.stay)]
        self._notice.announce(f"Stopped at {time_of(campaign.date)}. {why}", offers)

    def _forget(self) -> None:
        self._told, self._halted = {}, None
        self._slices.cancel()
        self._notice.withdraw()

    def _campaign_changed(self) -> None:
        self.cancel()
        now = self._document.campaign.minute
        # What was undone is news again.
        self._told = {trouble: minute for trouble, minute in self._told.items() if minute <= now}
        if now != self._halted_at:
            self._halted = None
            self._notice.withdraw()
