"""Reads a group's comings and goings for the story."""

from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Arrival, CampChange, LegStart, StoreFilled
from gm_weather.model.group import HOLD_UPS, SHELTERING
from gm_weather.text.leg_words import place_name
from gm_weather.text.reasons import REASONS
from gm_weather.views.story.events import Event, Situation
from gm_weather.views.story.names import is_at_nightfall, place_words, spot_words
from gm_weather.views.story.phrases import Weight
from gm_weather.views.story.telling import Telling
from gm_weather.views.story.weather import air_name

CHOICES_TO_PRESS_ON = ("danger: press on", "danger: press on regardless", "danger: go back")
_SHELTERING = ("sheltered", "kept in", "lay to")
_MISHAPS = ("fall", "harmed", "ship lost", "gear lost", "in water")  # after which a camp is part of the plot


class TravelReader:
    def __init__(self, campaign: Campaign, telling: Telling) -> None:
        self._campaign = campaign
        self._telling = telling
        self._tell = telling.tell
        self._held: set[str] = set()  # the groups that have not moved since they were held up
        self._lost: set[str] = set()  # those that have not yet found the way again
        self._spots: set[tuple[str, str]] = set()  # each group, with each spot that it has been at
        self._arrived_at: dict[str, int] = {}  # the minute at which each group last finished a leg

    def add(self, entry: CampChange | LegStart | Arrival, before: Situation) -> None:
        """`before` is how the group stood before the entry."""
        if isinstance(entry, Arrival):
            self._arrival(entry)
        elif isinstance(entry, LegStart):
            if not entry.onward:
                self._leg(entry, before)
        else:
            self._camp_change(entry, before)

    def _camp_change(self, change: CampChange, before: Situation) -> None:
        is_moving = change.state.activity == "travel"
        if change.slowed_by and not is_moving:
            self._tell("slowed", cause=change.slowed_by)  # on the march that this ends
        if change.changed:
            if change.minute:  # before the clock first moves, they have not come to where they are
                self._scene(change, before)
            self._activity(change, before)
        if change.slowed_by and is_moving and change.state.reason not in HOLD_UPS:
            self._tell("slowed", cause=change.slowed_by)

    def chose_to_go(self, kind: str, name: str) -> None:
        """They did not shelter if they went on at once, and to hold to a choice is no new one."""
        telling = self._telling
        stop = telling.just_now(*_SHELTERING)
        if stop:
            telling.drop(stop)
        if not any(choice.name == name for choice in telling.today(*CHOICES_TO_PRESS_ON)):
            self._tell(kind, name).whom = stop.whom if stop else []

    def filled(self, filled: StoreFilled) -> None:
        """Nobody remarks on there being water at an inn."""
        arrival = self._telling.just_now("reached", "watered")
        is_lodged = self._telling.situation.camp.where.is_safe
        if arrival and filled.store == "food":
            arrival.kind = "restocked"
        elif arrival and filled.store == "water" and filled.at and not is_lodged:
            arrival.kind = "watered"

    def _arrival(self, arrival: Arrival) -> None:
        self._arrived_at[arrival.who] = arrival.minute
        name = place_words(place_name(arrival.at))
        if name or arrival.dry:
            self._tell("dry well" if arrival.dry else "reached", name or "a well").ends_stage = arrival.last

    def _leg(self, leg: LegStart, before: Situation) -> None:
        telling = self._telling
        # One who turns aside within sight of a place does not leave it again.
        origin = place_words(before.place or ("" if before.toward else place_name(leg.start)))
        if departure := telling.just_now("departure"):
            departure.situation = telling.situation
        elif telling.just_now("going on") or self._arrived_at.get(leg.who) != leg.minute:
            if going_on := telling.just_now("broke camp", "went on", "night march"):
                telling.drop(going_on)
            goal = telling.situation.toward
            has_turned = before.toward and goal not in ("", before.toward)
            kind = "left" if origin else "turned" if has_turned else "set out"
            departure = self._tell(kind, origin)
            if before.by and not (origin or departure.situation.toward):
                departure.weight = Weight.ROUTINE

    def _scene(self, change: CampChange, before: Situation) -> None:
        """Tell of going below and coming up, of a named spot, and of landfall."""
        camp = change.state
        was = before.camp
        telling = self._telling
        if (camp.shelter == "underground") != (was.shelter == "underground"):
            self._tell("came up" if was.shelter == "underground" else "went below")
        self._spots.add((change.who, was.spot))
        if camp.spot and camp.spot != was.spot:
            self._tell(
                "returned" if (change.who, camp.spot) in self._spots else "spot", spot_words(camp.spot)
            )
        if (below := telling.just_now("went below")) and (spot := telling.just_now("spot")):
            below.kind = "went down into"
            below.name = spot.name
            telling.drop(spot)
        # A boat that puts in for the night has not made landfall.
        has_crossed = not camp.vessel or before.terrain == "open sea" or telling.just_now("arrival")
        if was.aboard and not camp.aboard and has_crossed:
            if arrival := telling.just_now("reached"):
                telling.drop(arrival)
            self._tell("landed")
        elif camp.aboard and not was.vessel and was.activity == "travel":
            self._tell("embarked")

    def _activity(self, change: CampChange, before: Situation) -> None:
        camp = change.state
        was = before.camp
        was_moving = was.activity == "travel" and was.reason not in HOLD_UPS
        if camp.reason in HOLD_UPS:
            if camp.reason != was.reason:
                self._hold_up(change, was_camped=was.activity == "camp")
        elif camp.activity == "travel" and not was_moving:
            self._set_out(change, before)
        elif camp.activity == "camp" and was.activity != "camp" and was.reason not in HOLD_UPS:
            if not (camp.where.is_safe or camp.aboard):
                self._camp(change)
            elif arrival := self._telling.just_now("arrival"):
                arrival.ends_stage = True
                arrival.kind = "reached" if arrival.kind == "watered" else arrival.kind
        if camp.reason == "pressing on" != was.reason and not self._telling.today(*CHOICES_TO_PRESS_ON):
            is_known = was.reason in ("cold", "heat")
            self.chose_to_go("pressed on", was.reason if is_known else air_name(self._campaign, change))
        if change.minute and (was.shelter, camp.shelter) == ("open", "windbreak") and not camp.aboard:
            self._tell("windbreak")
        is_stoked = change.minute and camp.fire > was.fire and not (camp.routine_fire or camp.fire_out)
        if is_stoked and not self._telling.just_now("fire lit", "camped by a fire"):
            self._tell("fire fed" if was.fire and was.spot == camp.spot else "fire lit")
        if camp.fire_out and not was.fire_out:
            self._tell("fire out", cause=camp.fire_out)

    def _camp(self, change: CampChange) -> None:
        camp = change.state
        kind = "stopped" if camp.unpitched else "camped"
        if not self._telling.today(*_MISHAPS):
            self._tell(kind)
        elif camp.fire and not camp.fire_out:
            air = air_name(self._campaign, change)
            self._tell("camped by a fire", "" if air == "heat" else f"against the {air}")
        else:
            self._tell(kind).weight = Weight.MINOR

    def _set_out(self, change: CampChange, before: Situation) -> None:
        group = change.who
        reason = change.state.reason
        if group in self._lost:
            self._tell("found the way")
        elif before.place:
            self._tell("left", place_words(before.place))
        elif reason == "making up":
            self._tell("made up")
        elif reason != "pressing on" and not self._telling.just_now("departure"):
            now = Event("broke camp", change.minute, change.chapter, before)
            if is_at_nightfall(self._campaign, now) and not change.state.aboard:
                self._tell("night march")
            else:
                self._tell("went on" if group in self._held else "broke camp")
        self._lost.discard(group)
        self._held.discard(group)

    def _hold_up(self, change: CampChange, *, was_camped: bool) -> None:
        camp = change.state
        group = change.who
        kind: str = camp.reason
        if kind == "in water" or (kind == "lost" and group in self._lost):
            return  # the character's own entry tells the one, and the other has been told
        (self._lost if kind == "lost" else self._held).add(group)
        if kind in SHELTERING:
            kind = "lay to" if camp.aboard else "kept in" if was_camped else "sheltered"
        elif kind == "fallen" and (self._telling.situation.all_are_down or not camp.waiting_for):
            kind = "all fallen"
        # A day of stopping and starting tells the first stop for each reason, and the last going on.
        cause = REASONS[camp.reason].cause
        if any(stop.cause == cause for stop in self._telling.today("stop")):
            self._telling.take_back("found the way" if kind == "lost" else "went on")
        else:
            self._tell(kind, cause=cause).whom = [camp.waiting_for] if camp.waiting_for else []
