"""Carries out the routine's decisions while the clock runs."""

import warnings

from msgspec.structs import replace

from gm_weather.engine.march.march_clock import MarchClock
from gm_weather.engine.march.routine import (
    NO_ROUTINE,
    Decision,
    Facts,
    Obstacle,
    Road,
    decide,
    marches_by_night,
    overrules_caution,
    puts_up_at,
)
from gm_weather.engine.march.travel import Travel
from gm_weather.model.group import ActivityName, Doing, Group
from gm_weather.model.intent import ORDERS, Intent, IntentKind, find_intent, with_intent, without_intents
from gm_weather.model.minutes import NEVER
from gm_weather.model.route import Leg
from gm_weather.model.rule_book import RuleBook, ShelterName
from gm_weather.model.where import BOAT, HAVEN, OUTDOORS, UNDERGROUND, Where, WhereName, vessel_of, where_of
from gm_weather.weather.sun import Sun

_MOST_DECISIONS = 5  # in one minute. Each is judged again once it has been carried out, and two are usual


class Activity:
    """It owns what a group is doing, its intents, its shelter and the size of its fire. It has no rules."""

    def __init__(self, book: RuleBook, group: Group, travel: Travel, sun: Sun, now: int) -> None:
        self._book = book
        self._travel = travel
        self.routine = group.routine or NO_ROUTINE
        self.clock = MarchClock(book, group, self.routine, sun, now)

        self.shelter = group.shelter
        self.fire = group.fire
        self.air = group.air
        self.spot = group.spot
        self.intents = group.intents
        # The group keeps these three in step with its members. `Facts` explains the last two.
        self.has_hands = True
        self.all_are_dead = False
        self.helpless: Obstacle | None = None
        doing = group.doing or Doing("halt", group.where.name)
        self.doing = replace(doing, activity=group.activity or doing.activity)
        self.decision = Decision(self.doing.activity, "", until=now)  # the last one
        self._camp_at = group.march.camp_at

    @property
    def name(self) -> ActivityName:
        return self.doing.activity

    @property
    def where(self) -> Where:
        if self.shelter == "haven":
            return HAVEN
        if self.shelter == "underground":
            return UNDERGROUND
        travel = self._travel
        is_aboard = self.doing.where == "aboard"
        if travel.sails_on and (is_aboard or travel.is_under_way):
            return vessel_of(travel.means)
        return BOAT if is_aboard else OUTDOORS

    @property
    def is_waiting(self) -> bool:
        """Says whether they wait for a set time, so that an advance to a place should not give up."""
        return self.doing.reason in ("stay", "rest", "forage")

    @property
    def pushes_on_to(self) -> float | None:
        """Gives the distance travelled at which an order to push on ends."""
        order = find_intent(self.intents, "travel")
        return order.km if order else None

    def give_up(self, *kinds: IntentKind) -> None:
        self.intents = without_intents(self.intents, *kinds)

    def arrive(self, leg: Leg, now: int) -> None:
        if leg.stay:
            self.give_up(*ORDERS)
            self.intents = with_intent(self.intents, Intent("stay", until=now + leg.stay))
        if self.has_hands and puts_up_at(leg, self.clock.march_left(now), self._book):
            self.give_up(*ORDERS)
            self.shelter = "haven"
            self.fire = 0
            self.doing = replace(self.doing, activity="camp", routine_fire=None)
            if not leg.stay:
                self.clock.end_the_day()

    def update(self, now: int, road: Road) -> None:
        """Decide and carry it out, until a campaign that was reopened now would decide the same."""
        keeps_hours = self.routine is not NO_ROUTINE or self._travel.can_travel
        for _ in range(_MOST_DECISIONS):
            stays_below = self.shelter == "underground" and not (
                self._travel.can_travel and find_intent(self.intents, "leave")
            )
            self.clock.update(now, has_routine=keeps_hours and not stays_below)
            if self._travel.leg and marches_by_night(self.routine, road):
                self.clock.allow_night_march()
            facts = self._facts(now, road)
            if self.intents:
                self._follow_intents(facts, now)
                facts = self._facts(now, road)
            before = self.doing
            self.decision = decide(facts, now)
            if (
                self.decision[:3] == (before.activity, before.reason, before.waiting_for)
                and self._is_as_decided()
            ):
                return
            self._carry_out(self.decision, road)
        warnings.warn(f"The routine did not settle at minute {now}.", RuntimeWarning, stacklevel=1)

    def take_cover(self, road: Road) -> bool:
        """Those who are camped in the open move behind a windbreak when a gale rises. Says if they do."""
        doing = self.doing
        is_routines = doing.activity == "camp" and doing.where == "outdoors" and doing.reason != "order"
        has_no_cover = self.shelter == self.routine.shelter == "open"
        moves = is_routines and has_no_cover and self.has_hands and road.camp_shelter() == "windbreak"
        if moves:
            self.shelter = "windbreak"
        return moves

    def tend_fire(self, *, is_wanted: bool) -> None:
        """Light the routine's fire or let it die. A fire that the GM lit is left alone."""
        intensity = self.routine.fire if is_wanted else 0
        if self.doing.routine_fire not in (None, intensity):
            self.fire = intensity
            self.doing = replace(self.doing, routine_fire=intensity)

    def lose_fire(self) -> None:
        """The wood or the weather has put it out for good, or until the routine can light another."""
        self.tend_fire(is_wanted=False)
        self.fire = 0

    def to_record(self, group: Group, now: int) -> Group:
        group = self.clock.to_record(group)
        return replace(
            group,
            activity=self.name,
            shelter=self.shelter,
            fire=self.fire,
            air=self.air,
            spot=self.spot,
            intents=tuple(intent for intent in self.intents if not self._has_ended(intent, now)),
            doing=self.doing,
            march=replace(group.march, camp_at=self._camp_at),
        )

    def _follow_intents(self, facts: Facts, now: int) -> None:
        """Drop those that have ended, and note the time of day at which a new one was given."""
        for intent in self.intents:
            if self._has_ended(intent, now):
                self.give_up(intent.kind)
            elif intent.during is None and intent.kind in (*ORDERS, "wait out"):
                is_defiant = intent.kind == "travel" and intent.km is None and overrules_caution(facts)
                kind = "press on" if is_defiant else intent.kind
                self.intents = with_intent(
                    self.intents, replace(intent, kind=kind, during=(self.clock.day, self.clock.phase))
                )
                if kind in ("halt", "camp"):
                    self.clock.lost_to_heat = False

    def _has_ended(self, intent: Intent, now: int) -> bool:
        if intent.during:
            day, phase = intent.during
            if intent.km is not None:
                return day != self.clock.day or self._travel.travelled >= intent.km
            return day != self.clock.day or (intent.kind in ORDERS and phase != self.clock.phase)
        if intent.kind == "explore":
            return not self._travel.is_exploring
        return intent.kind in ("stay", "rest") and intent.until <= now

    def _facts(self, now: int, road: Road) -> Facts:
        clock = self.clock
        travel = self._travel
        where = self.where
        makes_up_hours = clock.makes_up_hours
        return Facts(
            book=self._book,
            routine=self.routine,
            doing=self.doing,
            intents=self.intents,
            where=where,
            road=road,
            phase=clock.phase,
            march_left=clock.hours_left if makes_up_hours else clock.march_left(now),
            makes_up_hours=makes_up_hours,
            is_unrested=clock.is_unrested,
            all_are_dead=self.all_are_dead,
            helpless=self.helpless,
            can_travel=travel.can_travel,
            sails_on=travel.sails_on and where is not HAVEN,
            at_routes_haven=where is HAVEN and travel.at_haven,
            at_well=travel.at_well,
            shelter=self.shelter,
            has_fire=self.fire > 0,
            is_lost=clock.lost > 0,
            camp_at=self._camp_at,
        )

    def _is_as_decided(self) -> bool:
        """Says whether the camp is as the last decision left it. An edit or a new leg can have changed it."""
        doing = self.doing
        if doing.where != self._where_for(doing.activity):
            return False
        if doing.where == "aboard":
            return self._is_as_aboard()
        if doing.unpitched and self.has_hands:
            return False
        return doing.activity != "travel" or (self.shelter == "open" and not self.fire)

    def _is_as_aboard(self) -> bool:
        vessel = vessel_of(self._travel.means)
        return self.shelter in vessel.shelters and (vessel.has_cabin or not self.fire)

    def _where_for(self, activity: ActivityName) -> WhereName:
        where = self.where
        if not where.can_camp or (activity == "travel" and self._travel.means.afloat):
            return "aboard"
        # Nobody can land a boat without hands.
        return where.name if where is not BOAT or self.helpless else "outdoors"

    def _carry_out(self, decision: Decision, road: Road) -> None:
        activity = decision.activity
        before = self.doing
        was_aboard = before.where == "aboard"
        aboard = self._where_for(activity) == "aboard"
        if aboard:
            if not (was_aboard and self._is_as_aboard()):
                self._go_aboard()
        elif activity == "travel" or (was_aboard and self.shelter not in ("haven", "underground")):
            self._strike_camp()
        if was_aboard and not aboard:
            # The danger that they were sent into was at sea.
            self.give_up("press on", "go on warily")
        is_new_place = before.activity != "camp" or before.where in ("aboard", "underground")
        wants_camp = activity == "camp" and not aboard and self.shelter != "underground"
        unpitched = wants_camp and (is_new_place or before.unpitched)
        if unpitched and self.has_hands:
            self._pitch(road.camp_shelter())
            unpitched = False
        if activity == "travel":
            self.give_up("leave")
            self.spot = ""
        elif activity == "camp":
            self.give_up("go on warily")
        if decision.reason == "heat":
            self.clock.lost_to_heat = True
        elif decision.reason == "day done" and self.clock.phase == "march":
            self.clock.end_the_day()
        self._camp_at = decision.until if activity == "travel" and decision.until != NEVER else 0
        self.doing = Doing(
            activity=activity,
            where="aboard" if aboard else where_of(self.shelter).name,
            reason=decision.reason,
            waiting_for=decision.waiting_for,
            routine_fire=self.doing.routine_fire,
            unpitched=unpitched,
        )

    def _go_aboard(self) -> None:
        vessel = vessel_of(self._travel.means)
        self._strike_camp()
        self.shelter = vessel.shelters[0]
        if vessel.has_cabin:
            self.doing = replace(self.doing, routine_fire=0)

    def _strike_camp(self) -> None:
        self.shelter = "open"
        self.air = None
        self.fire = 0
        self.doing = replace(self.doing, routine_fire=None)

    def _pitch(self, shelter: ShelterName) -> None:
        """Shelter that the GM found for them is kept, and so is a fire that the GM lit."""
        if self.shelter == "open":
            self.shelter = shelter
        if not self.fire and self.shelter != "haven":
            self.doing = replace(self.doing, routine_fire=0)
