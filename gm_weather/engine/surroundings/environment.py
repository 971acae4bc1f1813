"""Tracks the sky over a group while the clock runs, and the surroundings that its members meet."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.engine.context import RunContext
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.entries import CampState, SkyChange
from gm_weather.model.group import Group
from gm_weather.model.minutes import HOUR
from gm_weather.model.rule_book import ActiveEffect, RuleBook, ShelterName
from gm_weather.model.weather import Air, Weather
from gm_weather.rulesets.inputs import Environment
from gm_weather.rulesets.interface import AnyRuleSet
from gm_weather.rulesets.need_timer import ThirstRates, thirst_rates
from gm_weather.weather.along_leg import FAR, MILLIMETRES, Position, climate_weather, position_on
from gm_weather.weather.precipitation import fall_strength, wets, what_falls
from gm_weather.weather.sky import next_plan_change, sky_of, under_plans
from gm_weather.weather.snow import snow_model


def environment_of(
    book: RuleBook,
    weather: Weather,
    shelter_name: ShelterName,
    *,
    fire: int = 0,
    warmth: int = 0,
    number: int | None = None,
    air: Air | None = None,
) -> Environment:
    """Underground, neither the sky's `weather` nor its `number` reaches them."""
    shelter = book.shelter(shelter_name)
    if shelter_name == "underground":
        weather = air_underground(book, air)
        number = None
        if weather.temperature > book.common.underground_air:
            shelter = replace(shelter, shade=False)
    return Environment(
        air=round_half_away(weather.temperature),
        wind=round_half_away(weather.wind),
        humidity=round_half_away(weather.humidity),
        shelter=shelter,
        fire=fire,
        warmth=warmth,
        weather_number=number,
        soaking=weather.precipitation > 0 and not shelter.stops_rain and wets(book, weather),
        damp=not shelter.stops_rain and what_falls(book, weather) not in ("", "snow"),
    )


def shelter_in(book: RuleBook, camp: CampState, weather: Weather) -> ShelterName:
    """The crew of a boat that makes no headway lie in the bottom of it, out of the wind."""
    is_too_windy = round_half_away(weather.wind) >= book.sea.no_headway_wind
    is_hove_to = camp.aboard and (is_too_windy or camp.activity != "travel")
    return "windbreak" if is_hove_to and camp.shelter == "open" else camp.shelter


def air_underground(book: RuleBook, typed: Air | None) -> Weather:
    air = typed or Air()
    usual = book.common
    return Weather(
        temperature=usual.underground_air if air.temperature is None else air.temperature,
        humidity=usual.underground_humidity if air.humidity is None else air.humidity,
    )


class LocalWeather(NamedTuple):
    environment: Environment
    conditions: Hashable  # as the rule set sees the environment
    thirst: ThirstRates


# The runs of an outlook meet the same hours over and over.
@lru_cache(maxsize=16_384)
def local_weather(
    rules: AnyRuleSet,
    weather: Weather,
    shelter_name: ShelterName,
    fire: int,
    warmth: int,
    number: int | None,
    air: Air | None = None,
) -> LocalWeather:
    book = rules.book
    environment = environment_of(
        book, weather, shelter_name, fire=fire, warmth=warmth, number=number, air=air
    )
    return LocalWeather(environment, rules.conditions(environment), thirst_rates(book, environment))


def rains_water(book: RuleBook, weather: Weather) -> bool:
    """Says whether enough rain falls to drink."""
    rain = weather.precipitation
    return rain > 0 and rain >= book.needs.drinkable_rain and what_falls(book, weather) != "snow"


def snows_water(book: RuleBook, weather: Weather) -> bool:
    """Says whether enough snow falls to melt and drink."""
    return weather.precipitation >= book.needs.drinkable_rain and what_falls(book, weather) == "snow"


class Supplies(NamedTuple):
    """Says what is there for the taking, so that a store is not drawn on."""

    water: bool = False
    grazing: bool = False
    firewood: bool = False


class Surroundings:
    """Holds the weather, camp and supplies that a group writes and its members read."""

    environment: Environment
    conditions: Hashable  # as the rule set sees the environment
    thirst: ThirstRates

    def __init__(self, group: Group, effects: tuple[ActiveEffect, ...], now: int) -> None:
        self.group = group
        self.effects = effects  # the group's own
        self.camp = CampState("")
        self.supplies = Supplies()
        self.spray = False  # all in an open boat are wet
        self.has_hands = True  # someone is able to work
        self.has_help = False  # from another group at the same spot
        self.all_are_down = False  # all of their people who are still alive, with no such help
        self.changed_at = now  # the last minute at which any of these changed
        self.camp_changed_at = now  # or the camp, the supplies, the spray or the hands
        # The members and the stores set these two.
        self.rations_due = True  # one of them may want a ration
        self.members_changed = True  # the group must decide afresh, as when one of them has fallen


class SkyTracker:
    """Owns a group's present weather, by the hour, the plans and the way along a leg. It logs new skies."""

    def __init__(self, context: RunContext, group: Group, now: int) -> None:
        self._context = context
        self._who = group.id
        self.weather = self.unplanned = Weather()
        self.climate_snow = 0
        self._planned: set[str] = set()
        self.follow(group, now)

    def follow(self, group: Group, now: int) -> None:
        self.sky = sky_of(self._context.campaign, group)
        self._position: Position | None = None
        self.next_change = FAR  # the distance at which the weather next changes along a leg
        self._snow: Callable[[int], int] | None = None
        self.due = self._plans_due = now

    def update(self, now: int, travelled: float) -> None:
        book = self._context.book
        sky = self.sky
        plans_changed = now >= self._plans_due
        if plans_changed:
            self.plans = tuple(plan for plan in sky.plans if plan.covers(now))
            self._plans_due = next_plan_change(sky, now)
        self.due = self._plans_due
        if source := sky.generator:
            if self._snow is None or round(travelled * MILLIMETRES) >= self.next_change:
                self._position = position_on(source.leg, travelled) if source.leg else None
                self.next_change = self._position.next_change if self._position else FAR
                self._snow = snow_model(book.common, source, self._position)
            self.climate_snow = self._snow(now)
            self.unplanned = climate_weather(source, now, self._position)
            self.due = min(self.due, now + HOUR - (now + source.offset) % HOUR)
        else:
            self.unplanned = sky.source or Weather()
        self.weather = under_plans(book, self.plans, self.unplanned, now) if self.plans else self.unplanned
        if plans_changed:
            self._report(now, travelled)

    def _report(self, now: int, travelled: float) -> None:
        context = self._context
        weather = self.weather
        context.record(
            SkyChange,
            self._who,
            now,
            replace(self.sky, plans=self.plans, odometer=()),
            travelled=travelled,
            weather=weather,
            falling=what_falls(context.book, weather),
            strength=fall_strength(context.book, weather.precipitation),
        )
        planned = {plan.title for plan in self.plans if plan.kind == "planned"}
        for title in sorted(planned ^ self._planned):
            context.detector.see(Trouble("plan", self._who, name=title), title in planned, now)
        self._planned = planned
