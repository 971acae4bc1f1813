"""Plays one group, by keeping its sky, ground, activity, fire, stores and travel in step."""

import warnings
from collections.abc import Collection

from msgspec.structs import replace

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.context import RunContext
from gm_weather.engine.march.activity import Activity
from gm_weather.engine.march.company import Company
from gm_weather.engine.march.hands import count_hands
from gm_weather.engine.march.leg_start import enter_leg
from gm_weather.engine.march.travel import Travel
from gm_weather.engine.march.way_ahead import WayAhead
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.engine.surroundings.active_effects import ActiveEffects
from gm_weather.engine.surroundings.camp import Camp
from gm_weather.engine.surroundings.environment import (
    SkyTracker,
    Surroundings,
)
from gm_weather.engine.surroundings.fire import Fire
from gm_weather.engine.surroundings.ground import GroundTracker
from gm_weather.engine.surroundings.stores import Stores
from gm_weather.model.character import Provision
from gm_weather.model.entries import Arrival
from gm_weather.model.group import Group
from gm_weather.model.intent import find_intent
from gm_weather.model.minutes import DAY
from gm_weather.model.names import require_named
from gm_weather.model.waters import is_open_water
from gm_weather.model.where import UNDERGROUND
from gm_weather.weather.along_leg import MILLIMETRES
from gm_weather.weather.conditions import hides_the_way
from gm_weather.weather.sun import Sun

# In one minute. Setting out or making camp can change who is on their feet, and so what the routine decides.
_MOST_MUSTERS = 3


class GroupRun:
    """It owns one group's parts, and updates them in order: sky and ground, activity, camp, then speed."""

    def __init__(self, context: RunContext, group: Group, now: int) -> None:
        book = context.book
        self._context = context
        self._book = book
        self.group = group  # as the run began, but for the climate and plans that a new leg brings
        self._effects = ActiveEffects(book, group.effects, now)
        self.surroundings = Surroundings(group, self._effects.active, now)
        self.members = [
            CharacterRun(context, self.surroundings, character, now)
            for character in context.campaign.members(group)
        ]
        self._company = Company(book, self.members)
        self.sky = SkyTracker(context, group, now)
        self.ground = GroundTracker(book, group, now)
        self.travel = Travel(book, group, now)
        self.activity = Activity(book, group, self.travel, Sun(context.campaign, group), now)
        self.fire = Fire(context, group, now)
        self.stores = Stores(context, self.surroundings, self.members, self.fire, self._fills_soon)
        self.way = WayAhead(
            context,
            self.members,
            group=group,
            activity=self.activity,
            travel=self.travel,
            sky=self.sky,
            ground=self.ground,
            stores=self.stores,
        )
        self._camp = Camp(
            context,
            self.surroundings,
            self.members,
            activity=self.activity,
            travel=self.travel,
            sky=self.sky,
            ground=self.ground,
            fire=self.fire,
            stores=self.stores,
            way=self.way,
        )
        self.camps_made = 0  # in this run
        self.neighbours: list[GroupRun] = []  # that began at the same named spot. The run sets this

        self._doing = group.doing or self.activity.doing  # as the members and the stores last followed it
        self._arrival = Trouble("arrival", group.id)  # at the last place reached

        # The next minute at which to look again at each.
        self._weather_due = now
        self._activity_due = now
        self._fire_due = now
        self.due = now  # the earliest of those, or of what comes with the distance

    @property
    def must_enter_leg(self) -> bool:
        travel = self.travel
        return travel.speed > 0 and travel.leg is not None and not travel.progress.entered

    def look_for_help(self) -> None:
        """Able people of another group at the same spot feed the fallen, and bed them down."""
        spot = self.activity.spot
        here = (
            other for other in self.neighbours if spot and other.activity.spot.casefold() == spot.casefold()
        )
        has_help = any(member.is_able for other in here for member in other.members)
        if has_help != self.surroundings.has_help:
            self.surroundings.has_help = has_help
            self.surroundings.members_changed = True

    def leave_fallen_beasts(self, now: int) -> bool:
        """Those who are short themselves do not wait for a beast. Says whether any is left."""
        beasts = self.way.fallen_beasts() if self.activity.doing.reason == "fallen" else []
        waits = find_intent(self.activity.intents, "wait out")
        if not beasts or waits or not self.stores.is_short(has_water=self.way.has_water):
            return False
        for beast in beasts:
            beast.leave_behind(now)
        return True

    def has_stalled(self, now: int, give_up_after: int) -> bool:
        if self.travel.speed:
            return False
        if not self.way.has_travellers:
            # Long enough to learn what becomes of any beasts that are left.
            give_up_after = 7 * DAY if any(member.active for member in self.members) else 0
        return now - self.travel.moved_at >= give_up_after

    def enter_leg(self, now: int) -> None:
        """It waits until the leg's first minute is played, so that being ready to go uses nothing up."""
        group = enter_leg(self._context, self.group, self.travel, now, is_riding=bool(self.way.order.riding))
        self.group = group
        self.sky.follow(group, now)
        self.activity.clock.sun = Sun(self._context.campaign, group)
        self.activity.clock.next_switch = now
        self._activity_due = now
        self._weather_due = now

    def catch_up(self, now: int) -> None:
        """Play the minutes up to now. Those of its members who were due have already played theirs."""
        activity = self.activity
        travel = self.travel
        reached = activity.clock.catch_up(now)
        if reached.forced_hour:
            for walker in self.way.order.walkers:
                walker.exert(now)
        if reached.days_foraging and travel.terrain:
            self._forage(travel.terrain.name, None, now)
        if reached.blind_stretch and not self._context.harmless:
            activity.clock.lost = self._company.minutes_lost(now)
        if (foraging := find_intent(activity.intents, "forage")) and now >= foraging.until:
            self._forage(foraging.terrain or "", foraging.who, now)
            activity.give_up("forage")
        if activity.is_waiting:
            travel.moved_at = now
        if travel.speed:
            self._move(now)
        else:
            travel.catch_up(now)

    def update(self, now: int) -> None:
        """Bring the conditions for the minute that starts now into force, if they can have changed."""
        around = self.surroundings
        activity = self.activity
        sky = self.sky
        if now != self.way.now:
            self.way.begin(now)  # since a question may ask about the way, even where the routine does not
        has_changed = now >= self._weather_due or self.travel.distance >= min(
            sky.next_change, self._camp.land.next_change
        )
        if has_changed:
            self.ground.catch_up(now)
            sky.update(now, self.travel.travelled)
            self.ground.update(sky, now)
            self._weather_due = min(sky.due, self.ground.due)
        is_due = now >= self._activity_due or around.members_changed
        if not is_due and activity.shelter == "open" and activity.take_cover(self.way):
            is_due = True
        if has_changed or is_due:
            self._camp.update_supplies(now)
        if is_due or (activity.decision.watches_road and not self._marches_on(now)):
            self._update_activity(now)
        if activity.doing.routine_fire is not None:
            if now >= self._fire_due:
                self.fire.burn(now)
            activity.tend_fire(is_wanted=self._camp.wants_fire())
        camp = around.camp
        fire_out = self._camp.fire_out() if activity.fire else ""
        if is_due or now >= self._fire_due or activity.doing is not self._doing or fire_out or camp.fire_out:
            self._camp.update(now)
            self._doing = activity.doing
            self._fire_due = self.fire.due
            self._report(now)
        elif not has_changed:
            return
        self._camp.update_surroundings(now)

    def update_speed(self, now: int) -> None:
        """Set the speed and when the group is next due, once its members have taken up the new minute."""
        activity = self.activity
        clock = activity.clock
        travel = self.travel
        way = self.way
        name = activity.name
        kilometres = way.kilometres() if name == "travel" else 0.0
        travel.set_pace(0.0 if clock.lost else kilometres)
        clock.is_moving = kilometres > 0
        where = activity.where
        clock.is_resting = name == "camp" or where is UNDERGROUND or not where.can_camp
        clock.is_blind = (
            clock.is_moving
            and travel.terrain is not None
            and not travel.terrain.easy_to_follow
            and hides_the_way(self._book, self.sky.sky, now, self.sky.weather)
        )
        self._activity_due = min(clock.due(now), activity.decision.until, self._effects.due)
        due = min(self._weather_due, self._activity_due, self._fire_due)
        if activity.decision.watches_road:
            due = min(due, now + way.holds_for)
        if travel.speed:
            next_change = min(self.sky.next_change, self._camp.land.next_change)
            if self.ground.is_thinning:
                next_change = min(next_change, (travel.distance // MILLIMETRES + 1) * MILLIMETRES)
            if activity.intents and (end := activity.pushes_on_to) is not None:
                next_change = min(next_change, round(end * MILLIMETRES))
            due = min(due, now + travel.minutes_to(next_change))
        self.due = due

    def to_record(self, now: int) -> Group:
        self.ground.catch_up(now)
        self.fire.burn(now)
        group = self.group
        for part in (self.ground, self.travel, self.stores):
            group = part.to_record(group)
        group = self.activity.to_record(group, now)
        return replace(
            group,
            march=replace(group.march, last_camp=self._camp.last_camp),
            plans=tuple(plan for plan in group.plans if not plan.is_over(now)),
            effects=self._effects.to_record(now),
            lit_fire=self.fire.lit,
        )

    def _move(self, now: int) -> None:
        travel = self.travel
        before = travel.distance
        leg = travel.catch_up(now)
        if self.ground.is_thinning and (kilometres := travel.distance // MILLIMETRES - before // MILLIMETRES):
            self.ground.thin(kilometres, now)
            self._weather_due = now
        if leg and is_open_water(self._book, leg.terrain):
            self.ground.forget_rain(now)
        if leg:
            self._company.finish(leg, self.way.order.walkers, now)
        if leg and not leg.waypoint:
            entry = Arrival(
                now,
                self.group.id,
                self._context.chapter,
                at=leg.to,
                last=travel.leg is None,
                dry=leg.dry,
                place=leg.place,
            )
            self._context.entries.append(entry)
            self.activity.arrive(leg, now)
            if leg.haven:
                self._camp.fill_stores_at_haven(now)
        if leg or not travel.can_travel:
            self.surroundings.members_changed = True

    def _forage(self, terrain_name: str, who: Collection[str] | None, now: int) -> None:
        terrain = require_named(terrain_name, self._book.terrains, "terrain")
        for found in self._company.forage(terrain, who, now, under_snow=self.ground.snow_slows):
            self.stores.add_food(found, now)

    def _fills_soon(self, provision: Provision, within: int) -> bool:
        """Says whether today's march will reach a place that fills a store, `within` so many minutes."""
        if self.activity.name != "travel":
            return False
        minutes = min(within, self.activity.clock.hours_left)
        ahead = [leg for leg in self.way.legs_ending_within(minutes) if not leg.secret]
        if provision == "water":
            return any(leg.haven or leg.well or leg.dry for leg in ahead)
        return self.activity.routine.restock and any(leg.haven for leg in ahead)

    def _muster(self, now: int) -> None:
        """Take up a change in who is on their feet."""
        around = self.surroundings
        activity = self.activity
        around.members_changed = False
        hands = count_hands(self.members)
        all_are_down = hands.all_are_down and not around.has_help
        if (hands.has_hands, all_are_down) != (around.has_hands, around.all_are_down):
            around.camp_changed_at = now
        around.has_hands = activity.has_hands = hands.has_hands
        around.all_are_down = all_are_down
        activity.helpless = hands.helpless
        activity.all_are_dead = hands.all_are_dead
        if waiting := find_intent(activity.intents, "wait out"):
            down = {member.character.id for member in self.members if member.course.down}
            if not down.issubset(waiting.who):
                activity.give_up("wait out")
        self.way.has_travellers = hands.has_travellers
        self.way.muster()

    def _marches_on(self, now: int) -> bool:
        """Most steps of a march change only the weather, and a clear road needs no new decision."""
        activity = self.activity
        if activity.doing.reason != "march" or activity.intents or activity.fire:
            return False
        self.way.has_wood = self._camp.supplies.firewood or self.fire.wood != 0
        self.way.begin(now)
        return self.way.is_clear()

    def _update_activity(self, now: int) -> None:
        activity = self.activity
        around = self.surroundings
        way = self.way
        self.fire.burn(now)
        if now >= self._effects.due:
            self._effects.expire(now)
            around.effects = self._effects.active
            self._company.take_up_effects(now)
        way.has_wood = self._camp.supplies.firewood or self.fire.wood != 0
        if around.members_changed:
            self._muster(now)
        self._follow_activity(now)
        for _ in range(_MOST_MUSTERS):
            if around.members_changed:
                self._muster(now)
            way.begin(now)
            activity.update(now, way)
            around.members_changed |= activity.take_cover(way)
            self._follow_activity(now)
            if not around.members_changed:
                break
        else:
            warnings.warn(f"{self.group.name} did not settle at minute {now}.", RuntimeWarning, stacklevel=1)
        around.members_changed = False
        if activity.name == "travel" and activity.routine.caution == "careful":
            for member in way.armour_to_pack():
                member.set_armour(now, packed=True)
        is_on_land = activity.name == "travel" and not self.travel.means.afloat
        self._company.carry(way.order.carried if is_on_land else frozenset(), now)
        self._camp.follow_shelter(now)

    def _follow_activity(self, now: int) -> None:
        """Do to the members and the stores what setting out, making camp or coming to a haven does."""
        before = self._doing
        doing = self.activity.doing
        if doing is before:
            return
        if doing.activity != before.activity:
            self.surroundings.members_changed = True
            self._camp.update_supplies(now)
        if doing.activity == "travel" and before.activity != "travel":
            if before.where == "haven" and self.stores.lowered:
                self._camp.fill_stores_at_haven(now)
            self.stores.lowered = ()
            self._company.set_out(now, self.travel.means)
        if doing.activity == "camp" and before.activity != "camp":
            self.camps_made += 1
            self._company.make_camp(now)
        if doing.where == "haven" != before.where:
            self._camp.fill_stores_at_haven(now)
        self._doing = doing
        self._fire_due = now

    def _report(self, now: int) -> None:
        """Tell the stop detector how things stand."""
        detector = self._context.detector
        who = self.group.id
        doing = self.activity.doing
        detector.see(Trouble("camp", who), doing.activity == "camp", now)
        travel = self.travel
        if place := travel.last_place:
            self._arrival = self._arrival._replace(name=place.to)
        # On the way to a goal, only a secret place that they come upon is worth a stop.
        is_news = place and (travel.goal is None or (place.secret and not travel.at_goal))
        detector.see(self._arrival, bool(is_news and place and not place.waypoint), now)
