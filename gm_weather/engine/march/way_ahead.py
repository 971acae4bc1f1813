"""Judges the way ahead of a group just now: how fast they would go, and whether they could bear it."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.context import RunContext
from gm_weather.engine.march.activity import Activity
from gm_weather.engine.march.carrying import MarchingOrder, marching_order
from gm_weather.engine.march.caution import (
    Prospect,
    Verdict,
    anyone_is_worse_off,
    judge,
    judge_falling,
    minutes_all_would_live,
)
from gm_weather.engine.march.pace import Pace, PaceFacts, pace_of
from gm_weather.engine.march.routine import Obstacle
from gm_weather.engine.march.travel import Travel
from gm_weather.engine.surroundings.environment import SkyTracker, local_weather
from gm_weather.engine.surroundings.fire import what_puts_out
from gm_weather.engine.surroundings.ground import GroundTracker
from gm_weather.engine.surroundings.stores import Stores
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.group import DAYS_MARCH, Group
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.names import find_named
from gm_weather.model.route import Leg
from gm_weather.model.rule_book import ShelterName
from gm_weather.model.where import HAVEN, vessel_of
from gm_weather.weather.conditions import is_blinding_storm


class WayAhead:
    """It is the routine's `Road`. It owns the marching order, and keeps each answer for one minute."""

    def __init__(
        self,
        context: RunContext,
        members: list[CharacterRun],
        *,
        group: Group,
        activity: Activity,
        travel: Travel,
        sky: SkyTracker,
        ground: GroundTracker,
        stores: Stores,
    ) -> None:
        self._context = context
        self._book = context.book
        self._members = members
        self._group = group
        self._activity = activity
        self._travel = travel
        self._sky = sky
        self._ground = ground
        self._stores = stores

        self.order = MarchingOrder([], frozenset())
        self.has_travellers = False  # someone is left to go on. The group sets this
        self.has_wood = True  # for a fire here. Likewise
        self.has_water = False  # from the land or the sky. Likewise
        self.now = 0
        self.holds_for = NEVER  # minutes for which the answers given since `begin` hold, if nothing happens
        # Since `begin`, by whether they would be setting out and by the shelter that they have.
        self._verdicts: dict[tuple[bool, ShelterName], Verdict] = {}
        # Each is worked out once in a verdict, if it is needed at all.
        self._camps: list[Prospect] = []
        self._is_short: bool | None = None
        self._pace_facts: PaceFacts | None = None  # of the last pace
        self._has_pace = False  # the pace has been worked out since `begin`
        self._pace = Pace(0.0, {})
        self._kilometres = 0.0  # of that pace

    @property
    def is_out_of_water(self) -> bool:
        return self._stores.left.get("water") == 0 and not (self.has_water or self._activity.where is HAVEN)

    def begin(self, now: int) -> None:
        self.now = now
        self.holds_for = NEVER
        self._verdicts.clear()
        self._has_pace = False

    def muster(self) -> None:
        """Work out the marching order, after a change in who is on their feet or in their means."""
        self.order = marching_order(
            self._book, self._members, self._travel.means, under_way=self._activity.name == "travel"
        )

    def pace_facts(self) -> PaceFacts:
        self._ground.catch_up(self.now)
        floods, holds_for = self._ground.floods()
        self.holds_for = min(self.holds_for, holds_for)
        return PaceFacts(
            book=self._book,
            own=self._group.pace,
            terrain=self._travel.terrain,
            means=self._travel.means,
            riding=self.order.riding,
            foraging=self._activity.routine.forage,
            slowest=self.order.slowest(),
            by_hand=self.order.by_hand,
            wind=round_half_away(self._sky.weather.wind),
            snow_pace=self._ground.snow_pace,
            floods=floods,
        )

    def pace(self) -> Pace:
        if (facts := self.pace_facts()) != self._pace_facts:
            self._pace_facts = facts
            self._pace = pace_of(facts)
            self._kilometres = self._pace.kilometres
        return self._pace

    def kilometres(self) -> float:
        """Gives how far they go in a day's march, as things are."""
        if not self._has_pace:
            self._has_pace = True
            self.pace()
        return self._kilometres if self.has_travellers else 0.0

    def is_clear(self) -> bool:
        """Says whether they can move, and have no cause to camp or to pack any armour."""
        if not self.kilometres():
            return False
        if self._activity.routine.caution != "careful":
            return True
        return not (self.danger() or self.armour_to_pack())

    def hindrance(self) -> Obstacle | None:
        if self.kilometres() or not self.has_travellers:
            return None
        if self.order.in_water:
            return Obstacle("in water", min(self.order.in_water))
        held_up_by = self.order.held_up_by()
        if held_up_by:
            return Obstacle("fallen", min(held_up_by))
        return Obstacle("storm" if self._pace.shares.get("wind") == 0 else "impassable")

    def danger(self) -> Obstacle | None:
        return self._verdict(setting_out=self._is_setting_out()).danger

    def danger_in_setting_out(self) -> bool:
        return self._verdict(setting_out=True).danger is not None

    def about_to_fall(self) -> Obstacle | None:
        self._camps = []
        verdict = judge_falling(self._context.rules, self._members, self._road(), self, self.now)
        self.holds_for = min(self.holds_for, verdict.holds_for)
        return verdict.danger

    def armour_to_pack(self) -> tuple[CharacterRun, ...]:
        return self._verdict(setting_out=False).to_pack

    def haven_is_near(self) -> bool:
        is_dry = self.is_out_of_water
        has_no_camp = not self._activity.routine.has_gear and self._activity.routine.caution == "careful"
        within = self._book.caution.push_on if is_dry or has_no_camp else self._book.caution.haven_within
        ahead = (leg for leg in self.legs_ending_within(within) if not leg.secret)
        # They do not know that a well has failed.
        if not any(leg.haven or (is_dry and (leg.well or leg.dry)) for leg in ahead):
            return False
        alive_for = minutes_all_would_live(self._members, self._road(), self.now)
        self.holds_for = min(self.holds_for, max(1, alive_for - within + 1))
        return alive_for >= within

    def place_is_near(self) -> bool:
        here = self._travel.last_place
        if here and not here.waypoint:
            return False
        legs = self.legs_ending_within(self._book.caution.place_within)
        return any(not (leg.waypoint or leg.secret) for leg in legs)

    def fallen_beasts(self) -> list[CharacterRun]:
        """Gives the beasts that hold the group up, if only beasts do."""
        if not (self.order.stranded and self._activity.has_hands and self._travel.can_travel):
            return []
        fallen = [member for member in self._members if member.character.id in self.order.stranded]
        return fallen if all(member.species.beast and not member.in_water for member in fallen) else []

    def is_colder_out_of_bed(self) -> bool:
        activity = self._activity
        in_bed = self._camp(activity.shelter, activity.fire)
        return anyone_is_worse_off(self._members, replace(in_bed, resting=False), in_bed)

    def is_hidden_by_storm(self) -> bool:
        terrain = self._travel.terrain
        if terrain is None or terrain.easy_to_follow:
            return False
        if not is_blinding_storm(self._book, self._sky.sky, self.now, self._sky.weather):
            return False
        return self._activity.where is HAVEN or not self._stores.is_short(has_water=self.has_water)

    def anyone_is_spent(self) -> bool:
        return any(member.course.is_spent or member.course.down for member in self._members if member.active)

    def anyone_is_deprived(self) -> bool:
        return any(need.set_in for member in self._members if member.active for need in member.needs.values())

    def camp_shelter(self) -> ShelterName:
        if self._travel.at_haven:
            return "haven"
        routine = self._activity.routine
        is_gale = round_half_away(self._sky.weather.wind) >= self._book.caution.windbreak_from
        finds_windbreak = routine.shelter == "open" and routine.caution == "careful" and is_gale
        return "windbreak" if finds_windbreak else routine.shelter

    def camps(self) -> list[Prospect]:
        if not self._camps:
            activity = self._activity
            if activity.name == "camp":
                self._camps.append(self._camp(activity.shelter, activity.fire))
            usual = self.camp_shelter()
            if activity.name != "travel" and activity.shelter != "open":
                usual = activity.shelter
            if activity.has_hands and usual != "underground":
                self._camps.append(self._camp(usual, activity.routine.fire if self.has_wood else 0))
            else:
                self._camps.append(self._camp(activity.shelter, 0))
        return self._camps

    def is_hot_day(self) -> bool:
        return self._activity.clock.is_light and self._is_hot()

    def is_hot_night(self) -> bool:
        return not self._activity.clock.is_light and self._is_hot()

    def is_short_of_stores(self) -> bool:
        if self._is_short is None:
            activity = self._activity
            # The heat of the day is soon over.
            can_wait = (activity.clock.is_past_cool_hours and self._is_hot()) or activity.where is HAVEN
            self._is_short = not can_wait and self._stores.is_short(has_water=self.has_water)
        return self._is_short

    def can_go_hungry(self) -> bool:
        has_water = self.has_water or not self._stores.is_short_of("water")
        return self._activity.name == "camp" and has_water and not self.anyone_is_deprived()

    def legs_ending_within(self, span: int) -> Iterator[Leg]:
        reach = self.kilometres_within(span)
        for leg, kilometres in self._travel.legs_ahead():
            reach = round(reach - kilometres, 6)
            if reach < 0:
                return
            yield leg

    def kilometres_within(self, span: int) -> float:
        """Gives how far along their route they would go in so many minutes, as things are."""
        if not self.kilometres() or self._activity.clock.lost:
            return 0.0
        facts = self.pace_facts()
        reach = 0.0
        minutes_left = float(span)
        for leg, kilometres in self._travel.legs_ahead():
            daily = pace_of(replace(facts, terrain=find_named(leg.terrain, self._book.terrains))).kilometres
            possible = daily * minutes_left / DAYS_MARCH
            if possible <= kilometres:
                return reach + possible
            reach += kilometres
            minutes_left -= kilometres * DAYS_MARCH / daily
        return reach

    def _verdict(self, *, setting_out: bool) -> Verdict:
        key = (setting_out, self._activity.shelter)
        if verdict := self._verdicts.get(key):
            return verdict
        rulings = self._book.caution
        self._camps = []
        self._is_short = None
        verdict = self._verdicts[key] = judge(
            self._context.rules,
            self._members,
            self._road(),
            self,
            span=max(rulings.bears, self._span_to_set_out()) if setting_out else rulings.bears,
            waiting_for=self._activity.doing.waiting_for,
            now=self.now,
        )
        if not setting_out:
            self.holds_for = min(self.holds_for, verdict.holds_for)
        return verdict

    def _span_to_set_out(self) -> int:
        """Those who shelter from a danger do not go back into it for an hour or two."""
        activity = self._activity
        usual = self._book.caution.bears_to_set_out
        is_sheltering = activity.doing.reason in ("cold", "heat")
        return max(usual, activity.routine.hours * HOUR // 2) if is_sheltering else usual

    def _is_setting_out(self) -> bool:
        """To pass a haven is to leave it, and so needs as good a prospect."""
        return self._activity.name != "travel" or self._travel.at_haven

    def _is_hot(self) -> bool:
        return round_half_away(self._sky.weather.temperature) >= self._book.needs.hot_at

    def _road(self) -> Prospect:
        means = self._travel.means
        if means.afloat and means.cabin:
            return self._camp("tent", self._activity.routine.fire)
        shelter = vessel_of(means).shelters[0] if means.afloat else "open"
        local = local_weather(
            self._context.rules, self._sky.weather, shelter, 0, 0, self._group.weather_number
        )
        return Prospect(
            conditions=local.conditions,
            soaking=local.environment.soaking,
            spray=means.afloat and local.environment.wind >= self._book.sea.spray_wind,
            dries=False,
            resting=means.is_ship,
        )

    def _camp(self, shelter: ShelterName, fire: int) -> Prospect:
        weather = self._sky.weather
        if what_puts_out(self._book, weather, self._book.shelter(shelter)):
            fire = 0
        warmth = fire * self._book.caution.fire_degrees
        local = local_weather(
            self._context.rules,
            weather,
            shelter,
            fire,
            warmth,
            self._group.weather_number,
            self._activity.air,
        )
        return Prospect(
            conditions=local.conditions,
            soaking=local.environment.soaking,
            spray=False,
            dries=fire > 0 or local.environment.is_safe,
            resting=True,
        )
