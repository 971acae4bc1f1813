"""Keeps a group's camp while the clock runs, and works out the surroundings that its members meet."""

from typing import Literal

from gm_weather.engine.character_run import CharacterRun
from gm_weather.engine.context import RunContext
from gm_weather.engine.march.activity import Activity
from gm_weather.engine.march.caution import anyone_is_wet_or_cold
from gm_weather.engine.march.pace import bad_ground
from gm_weather.engine.march.travel import Travel
from gm_weather.engine.march.way_ahead import WayAhead
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.engine.surroundings.environment import (
    SkyTracker,
    Supplies,
    Surroundings,
    local_weather,
    rains_water,
    shelter_in,
    snows_water,
)
from gm_weather.engine.surroundings.fire import Fire, what_puts_out
from gm_weather.engine.surroundings.ground import GroundTracker
from gm_weather.engine.surroundings.land import LandTracker
from gm_weather.engine.surroundings.stores import Stores
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.entries import BadGround, CampChange, CampState
from gm_weather.model.group import STORES
from gm_weather.model.route import Leg
from gm_weather.model.where import HAVEN


class Camp:
    """It owns what the land gives a group, and writes the camp and the weather into `Surroundings`."""

    def __init__(
        self,
        context: RunContext,
        surroundings: Surroundings,
        members: list[CharacterRun],
        *,
        activity: Activity,
        travel: Travel,
        sky: SkyTracker,
        ground: GroundTracker,
        fire: Fire,
        stores: Stores,
        way: WayAhead,
    ) -> None:
        self._context = context
        self._book = context.book
        self._surroundings = surroundings
        self._group = surroundings.group
        self._members = members
        self._activity = activity
        self._travel = travel
        self._sky = sky
        self._ground = ground
        self._fire = fire
        self._stores = stores
        self._way = way
        self.land = LandTracker(context.book, travel, sky, ground)

        self.supplies = Supplies()  # of the land where they are
        self.last_camp = self._group.march.last_camp  # the distance travelled when they last set out
        self._shelter = context.book.shelter(self._group.shelter)  # the rule book's row for the present one

    def update_supplies(self, now: int) -> None:
        if self._activity.shelter != "underground":
            self.land.update(now, is_travelling=self._activity.name == "travel")
            self.supplies = self.land.supplies
            weather = self._sky.weather
            is_salt = self._travel.sails_on and round_half_away(weather.wind) >= self._book.sea.spray_wind
            rains = rains_water(self._book, weather) and not is_salt
            thaws = self._ground.is_thawing and not self._travel.means.afloat
            self._way.has_water = self.supplies.water or rains or thaws

    def follow_shelter(self, now: int) -> None:
        if self._activity.shelter != self._shelter.name:
            self._shelter = self._book.shelter(self._activity.shelter)
            self.update_supplies(now)

    def update(self, now: int) -> None:
        """Describe the camp afresh, log any change, and tend the fire."""
        activity = self._activity
        around = self._surroundings
        travel = self._travel
        self._fire.burn(now)
        has_free_wood = self._has_free_wood()
        is_out_of_wood = not has_free_wood and self._fire.wood == 0
        if activity.fire and (is_out_of_wood or (self.fire_out() and not self._would_relight())):
            activity.lose_fire()
            # The GM's fire may have been all that kept them here.
            around.members_changed = True
        doing = activity.doing
        land = travel.land
        camp = CampState(
            name=self._group.name,
            shelter=activity.shelter,
            fire=activity.fire,
            activity=doing.activity,
            fire_out=self.fire_out() if activity.fire else "",
            effects=around.effects,
            secret=self._group.secret,
            reason=doing.reason,
            waiting_for=doing.waiting_for,
            routine_fire=doing.routine_fire is not None,
            terrain=land.terrain if land else "",
            vessel=travel.means.name if travel.means.afloat else "",
            aboard=doing.where == "aboard",
            air=activity.air,
            spot=activity.spot,
            unpitched=doing.unpitched,
        )
        covered = self._end_march()
        if camp != around.camp:
            around.camp = camp
            around.camp_changed_at = now
            is_on_the_way = doing.activity == "travel" or (covered and travel.is_under_way)
            self._context.record(
                CampChange,
                self._group.id,
                now,
                camp,
                travelled=travel.travelled,
                covered=covered,
                slowed_by=self._bad_ground(now) if is_on_the_way else "",
            )
        self._fire.tend(0 if camp.fire_out else camp.fire, self._shelter, now, gathered=has_free_wood)
        self._context.detector.see(Trouble("run out", self._group.id, "firewood"), is_out_of_wood, now)

    def _bad_ground(self, now: int) -> BadGround:
        ground = self._ground
        ground.catch_up(now)
        floods, _ = ground.floods()
        return bad_ground(self._book, self._travel.terrain, self._travel.means, ground.snow_pace, floods)

    def update_surroundings(self, now: int) -> None:
        around = self._surroundings
        camp = around.camp
        fire = 0 if camp.fire_out else camp.fire
        around.environment, around.conditions, around.thirst = local_weather(
            self._context.rules,
            self._sky.weather,
            shelter_in(self._book, camp, self._sky.weather),
            fire,
            self._fire.warmth,
            self._group.weather_number,
            camp.air,
        )
        around.changed_at = now
        supplies = self.supplies
        melts_snow = fire and camp.shelter != "underground" and self._has_snow_to_melt()
        if not supplies.water and (self._way.has_water or melts_snow):
            supplies = supplies._replace(water=True)
        spray = (
            camp.aboard and not camp.where.has_cabin and around.environment.wind >= self._book.sea.spray_wind
        )
        if supplies != around.supplies or spray != around.spray:
            around.supplies = supplies
            around.spray = spray
            around.camp_changed_at = now
        if around.camp_changed_at == now and self._stores.full:
            is_in_haven = camp.where is HAVEN
            self._stores.follow_source("water", now, self._source(), is_here=supplies.water or is_in_haven)
            self._stores.follow_source("firewood", now, None, is_here=supplies.firewood or is_in_haven)

    def fill_stores_at_haven(self, now: int) -> None:
        """Food must be bought, so it is restocked unasked only at a haven of their route."""
        self._fire.burn(now)
        self._stores.lowered = ()
        for store in STORES:
            if store != "food" or (self._activity.routine.restock and self._travel.at_haven):
                self._stores.fill(store, now, self._source())

    def fire_out(self) -> Literal["", "rain", "wind"]:
        aboard = self._activity.doing.where == "aboard"
        return what_puts_out(self._book, self._sky.weather, self._shelter, aboard=aboard)

    def wants_fire(self) -> bool:
        """The last of their wood is burnt only for someone who is wet or cold, or to melt snow."""
        activity = self._activity
        weather = self._sky.weather
        where = activity.where
        if not (activity.has_hands or activity.fire):
            return False
        if where.is_safe or not (self._has_free_wood() or self._fire.wood != 0):
            return False
        has_wood_to_spare = self._has_free_wood() or not self._fire.is_short_of_wood
        needs_to_melt = "water" in self._stores.left and not self._way.has_water and self._has_snow_to_melt()
        if self._is_chilly() and not where.has_cabin and (has_wood_to_spare or needs_to_melt):
            return True
        rules = self._context.rules
        unlit = local_weather(rules, weather, activity.shelter, 0, 0, self._group.weather_number)
        return anyone_is_wet_or_cold(rules, self._members, unlit)

    def _is_chilly(self) -> bool:
        return round_half_away(self._sky.weather.temperature) <= self._book.common.routine_fire_up_to

    def _would_relight(self) -> bool:
        """That takes hands, and a fire that the GM lit in warm weather was not there for its warmth."""
        activity = self._activity
        return activity.has_hands and (activity.doing.routine_fire is not None or self._is_chilly())

    def _has_snow_to_melt(self) -> bool:
        terrain = self._travel.terrain
        is_on_ice = terrain is not None and not terrain.snow_slows
        return is_on_ice or self._ground.snow_is_drinkable or snows_water(self._book, self._sky.weather)

    def _has_free_wood(self) -> bool:
        can_gather = self.supplies.firewood and self._activity.has_hands
        return can_gather or "firewood" in self._activity.where.gives

    def _source(self) -> Leg | None:
        """Gives the leg that ends at the haven or the well where they stand."""
        place = self._travel.last_place
        return place if place and (place.haven or place.well) else None

    def _end_march(self) -> float:
        """Give the kilometres since they set out, if they have just camped or have nowhere further to go."""
        travelled = self._travel.travelled
        if self._activity.name == "travel":
            self.last_camp = travelled if self.last_camp is None else self.last_camp
        elif self.last_camp is not None and (self._activity.name == "camp" or not self._travel.can_travel):
            covered = max(0.0, round(travelled - self.last_camp, 6))
            self.last_camp = None
            return covered
        return 0.0
