"""Holds a stop, which is the clock waiting in the middle of an advance that can be continued."""

from itertools import accumulate

from msgspec import Struct

from gm_weather.engine.advance import AdvanceOrder, AdvanceOutcome
from gm_weather.engine.run import Goal, WatchMaker
from gm_weather.engine.stops.pending_rolls import TypedRolls
from gm_weather.engine.stops.requests import AdvanceRequest
from gm_weather.engine.stops.scheduled import Scheduled, scheduled_now
from gm_weather.engine.stops.troubles import Reported, Trouble
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.minutes import DAY
from gm_weather.model.route import SHORTEST_LEG
from gm_weather.rulesets.dice import Answers


class Stop(Struct, frozen=True):
    request: AdvanceRequest  # what is left of it
    minute: int
    troubles: tuple[Trouble, ...]
    is_for_dice: bool
    scheduled: Scheduled
    rolls: TypedRolls  # that the players have already made, for the coming minute
    is_on_route: bool = False  # the request's goal lies on the group's route
    is_to_place: bool = False  # and at a place on it

    @property
    def can_continue(self) -> bool:
        return self.request.minutes > 0

    def groups(self, campaign: Campaign) -> list[str]:
        concerned = {trouble.who for trouble in self.troubles}
        if self.request.goal:
            concerned.add(self.request.goal.group)
        return [
            group.id
            for group in campaign.groups
            if group.id in concerned or any(member.id in concerned for member in campaign.members(group))
        ]

    def stands_in(self, campaign: Campaign) -> bool:
        """Says whether the stop still applies after an edit, which may have removed its goal or its rest."""
        goal = self.request.goal
        if campaign.minute != self.minute:
            return False
        if goal is None:
            is_resting = any(group.until("rest") > self.minute for group in campaign.groups)
            return is_resting or not (self.request.rest and self.can_continue)
        group = next((group for group in campaign.groups if group.id == goal.group), None)
        if group is None or not self.can_continue:
            return group is not None
        if goal.to_camp:
            return group.can_travel or group.routine is not None
        if self.is_to_place:
            return _has_place_at(group, goal)
        return group.can_travel and (bool(group.route) or not self.is_on_route)


def order_for(
    campaign: Campaign,
    request: AdvanceRequest,
    reported: Reported,
    answers: Answers | None = None,
    watches: tuple[WatchMaker, ...] = (),
) -> AdvanceOrder:
    """Gives the order for a request from the window, where there is a GM to stop for."""
    return AdvanceOrder(
        minutes=request.minutes,
        stop_at=tuple(kind for kind in campaign.stop_at if request.stops or kind == "news"),
        tell_of=tuple(kind for kind in campaign.stop_at if kind in ("down", "dead")),
        # Even in a short step, it is for the players to answer a question.
        watches=watches,
        attended=True,
        reported=reported,
        answers=answers,
        asks=request.asks,
        goal=request.goal,
        # A short step shows the weather changing, but would pass a reminder unseen.
        stops_for_reminders=True,
        stops_for_plans=request.stops and "plan" in campaign.stop_at,
    )


def share_done(request: AdvanceRequest, played: float) -> float:
    """Gives the share for a progress bar. Camp has no set time, but is seldom over a day away."""
    if not (request.goal and request.goal.to_camp):
        return played
    minutes = played * request.minutes
    return minutes / (minutes + DAY)


def stop_after(request: AdvanceRequest, outcome: AdvanceOutcome, left_from: Stop | None) -> Stop | None:
    """Gives the stop, or None if the advance ended. Rolls from `left_from` stand until their minute."""
    if outcome.ending not in ("dice", "trouble", "scheduled") and not outcome.troubles:
        return None
    campaign = outcome.campaign
    is_for_dice = outcome.ending == "dice"
    rolls = left_from.rolls if left_from else {}
    goal = request.goal
    return Stop(
        request=request._replace(minutes=0 if outcome.has_arrived and not is_for_dice else outcome.left),
        minute=campaign.minute,
        troubles=outcome.troubles,
        is_for_dice=is_for_dice,
        scheduled=Scheduled() if is_for_dice else scheduled_now(campaign),
        rolls={key: text for key, text in rolls.items() if key[1] > campaign.minute},
        is_on_route=goal is not None and bool(campaign.group(goal.group).route),
        is_to_place=goal is not None and _has_place_at(campaign.group(goal.group), goal),
    )


def _has_place_at(group: Group, goal: Goal) -> bool:
    ahead = accumulate(leg.km for leg in group.route[group.progress.leg :])
    to_go = goal.travelled - group.travelled + group.progress.km
    return any(abs(kilometres - to_go) < SHORTEST_LEG for kilometres in ahead)
