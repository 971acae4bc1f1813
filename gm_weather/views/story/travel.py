"""Reads a group's comings and goings for the story."""

from gm_weather.model.entries import Arrival, CampChange, LegStart, StoreFilled
from gm_weather.model.group import HOLD_UPS
from gm_weather.text.leg_words import place_name
from gm_weather.text.reasons import REASONS
from gm_weather.views.story.events import Situation
from gm_weather.views.story.names import place_words
from gm_weather.views.story.phrases import Weight
from gm_weather.views.story.telling import Telling

_CHOICES_TO_PRESS_ON = ("danger: press on", "danger: press on regardless", "danger: go back")


class TravelReader:
    def __init__(self, telling: Telling) -> None:
        self._telling = telling
        self._tell = telling.tell
        self._held: set[str] = set()  # the groups that have not moved since they were held up
        self._lost: set[str] = set()  # those that have not yet found the way again
        self._spots: set[tuple[str, str]] = set()  # each group, with each spot that it has left
        self._arrived_at: dict[str, int] = {}  # the minute at which each group last finished a leg

    def add(self, entry: CampChange | LegStart | Arrival, before: Situation) -> None:
        """`before` is how the group stood before the entry."""
        if isinstance(entry, Arrival):
            self._arrival(entry)
        elif isinstance(entry, LegStart):
            if not entry.onward:
                self._leg(entry, before)
        elif entry.changed:
            if entry.minute:  # before the clock first moves, they have not come to where they are
                self._scene(entry, before)
            self._activity(entry, before)

    def filled(self, filled: StoreFilled) -> None:
        """Nobody remarks on there being water at an inn."""
        arrival = self._telling.just_now("reached", "watered")
        if arrival and filled.store == "food":
            arrival.kind = "restocked"
        elif arrival and filled.store == "water" and filled.at and not arrival.ends_stage:
            arrival.kind = "watered"

    def _arrival(self, arrival: Arrival) -> None:
        self._arrived_at[arrival.who] = arrival.minute
        name = place_words(place_name(arrival.at))
        if name or arrival.dry:
            self._tell("dry well" if arrival.dry else "reached", name or "a well").ends_stage = arrival.last

    def _leg(self, leg: LegStart, before: Situation) -> None:
        telling = self._telling
        if departure := telling.just_now("departure"):
            departure.situation = telling.situation
        elif telling.just_now("going on") or self._arrived_at.get(leg.who) != leg.minute:
            if going_on := telling.just_now("broke camp", "went on"):
                telling.drop(going_on)
            goal = telling.situation.toward
            has_turned = before.toward and goal not in ("", before.toward)
            kind = "left" if before.place else "turned" if has_turned else "set out"
            departure = self._tell(kind, place_words(before.place))
            if before.by and not (before.place or departure.situation.toward):
                departure.weight = Weight.ROUTINE

    def _scene(self, change: CampChange, before: Situation) -> None:
        """Tell of going below and coming up, of a named spot, and of landfall."""
        camp = change.state
        was = before.camp
        telling = self._telling
        if (camp.shelter == "underground") != (was.shelter == "underground"):
            self._tell("came up" if was.shelter == "underground" else "went below")
        if was.spot and camp.spot != was.spot:
            self._spots.add((change.who, place_words(was.spot)))
        if camp.spot and camp.spot != was.spot:
            name = place_words(camp.spot)
            is_return = (change.who, name) in self._spots
            self._tell("returned" if is_return else "spot", name)
        if (below := telling.just_now("went below")) and (spot := telling.just_now("spot")):
            below.kind = "went down into"
            below.name = spot.name
            telling.drop(spot)
        # A boat that puts in for the night has not made landfall.
        has_crossed = not camp.vessel or before.terrain == "open sea" or telling.just_now("arrival")
        if was.aboard and not camp.aboard and has_crossed:
            if arrival := telling.just_now("reached"):
                telling.drop(arrival)
            landing = self._tell("landed")
            landing.situation = landing.situation._replace(place=before.place)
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
                self._tell("stopped" if camp.unpitched else "camped")
            elif arrival := self._telling.just_now("arrival"):
                arrival.ends_stage = True
                arrival.kind = "reached" if arrival.kind == "watered" else arrival.kind
        if camp.reason == "pressing on" != was.reason and not self._telling.today(*_CHOICES_TO_PRESS_ON):
            self._tell("pressed on")
        if change.minute and (was.shelter, camp.shelter) == ("open", "windbreak") and not camp.aboard:
            self._tell("windbreak")
        is_stoked = change.minute and camp.fire > was.fire and not (camp.routine_fire or camp.fire_out)
        if is_stoked and not self._telling.just_now("fire lit"):
            self._tell("fire fed" if was.fire else "fire lit")
        if camp.fire_out and not was.fire_out:
            self._tell("fire out", cause=camp.fire_out)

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
        if kind in ("cold", "heat"):
            kind = "lay to" if camp.aboard else "kept in" if was_camped else "sheltered"
        elif kind == "fallen" and (self._telling.situation.all_are_down or not camp.waiting_for):
            kind = "all fallen"
        # A day of stopping and starting tells the first stop for each reason, and the last going on.
        cause = REASONS[camp.reason].cause
        if any(stop.cause == cause for stop in self._telling.today("stop")):
            self._telling.take_back("found the way" if kind == "lost" else "went on")
        else:
            self._tell(kind, cause=cause).whom = [camp.waiting_for] if camp.waiting_for else []
