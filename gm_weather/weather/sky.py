"""Gives a group's weather at any minute: its own or its climate's, under the GM's plans."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter

from msgspec.structs import replace

from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.names import find_named, require_named
from gm_weather.model.route import elevation_before
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.weather import ELEMENTS, ClimateSource, LegWeather, Plan, Sky, Weather
from gm_weather.weather import magic
from gm_weather.weather.along_leg import Position, climate_weather, position_on

# The least of each, in %, when a plan brings rain to a climate's sky.
_RAIN_CLOUD = 85.0
_RAIN_HUMIDITY = 75.0


def sky_seed(campaign: Campaign) -> int:
    return campaign.seed if campaign.sky_seed is None else campaign.sky_seed


def plans_over(campaign: Campaign, group: Group) -> tuple[Plan, ...]:
    """Gives the campaign's plans and those of a group's own sky. Whatever begins last lies on top."""
    return tuple(sorted([*campaign.plans, *campaign.sky_owner(group).plans], key=attrgetter("start")))


def sky_of(campaign: Campaign, group: Group) -> Sky:
    """Gives the sky from now on, with every plan, if the group stays where it is."""
    owner = campaign.sky_owner(group)
    plans = plans_over(campaign, group)
    if owner.climate is None:
        return Sky(owner.weather, None, plans, group.weather_number)
    elevation, leg = _leg_weather(campaign, group)
    climate = require_named(owner.climate, campaign.climates, "climate")
    generator = ClimateSource(
        climate=climate,
        seed=sky_seed(campaign),
        elevation=elevation,
        year=campaign.current_calendar.solar_year,
        offset=campaign.offset,
        leg=leg,
    )
    return Sky(
        source=None,
        generator=generator,
        plans=plans,
        weather_number=group.weather_number,
        odometer=((campaign.minute, group.travelled),) if leg else (),
    )


def _leg_weather(campaign: Campaign, group: Group) -> tuple[float, LegWeather | None]:
    """Gives the first elevation of the leg that the group is on or has just finished, and what changes."""
    route = group.route
    progress = group.progress
    index = progress.leg if progress.entered else progress.leg - 1
    if not route or index < 0:
        return group.elevation, None
    leg = route[index]
    elevation = elevation_before(route, progress, index)
    rise = elevation_before(route, progress, index + 1) - elevation
    if not (rise or progress.blends_from):
        return elevation, None
    start = round(group.travelled - (progress.km if progress.entered else leg.km), 6)
    earlier = find_named(progress.blends_from or "", campaign.climates)
    return elevation, LegWeather(
        start=start,
        km=leg.km,
        rise=rise,
        earlier=earlier,
        blend_km=min(leg.km, campaign.rule_book.travel.climate_blend),
    )


def source_at(sky: Sky, minute: int) -> ClimateSource | None:
    """The source changes from leg to leg along a route."""
    index = bisect_right(sky.later, minute, key=itemgetter(0)) if sky.later else 0
    return sky.later[index - 1][1] if index else sky.generator


def position_at(sky: Sky, minute: int) -> Position | None:
    """Gives None where the weather is the same all along the leg."""
    source = source_at(sky, minute)
    if source is None or source.leg is None:
        return None
    return position_on(source.leg, travelled_at(sky.odometer, minute) if sky.odometer else source.leg.start)


def travelled_at(odometer: Sequence[tuple[int, float]], minute: int) -> float:
    """Gives the distance in km, at an even speed between the odometer's readings."""
    index = bisect_right(odometer, minute, key=itemgetter(0))
    if index in (0, len(odometer)):
        return odometer[max(0, index - 1)][1]
    start, before = odometer[index - 1]
    end, after = odometer[index]
    return before + (after - before) * (minute - start) / (end - start)


def weather_at(book: RuleBook, sky: Sky, minute: int) -> Weather:
    source = source_at(sky, minute)
    weather = climate_weather(source, minute, position_at(sky, minute)) if source else sky.source or Weather()
    return under_plans(book, sky.plans, weather, minute)


def under_plans(book: RuleBook, plans: Iterable[Plan], weather: Weather, minute: int) -> Weather:
    for plan in plans:
        if plan.covers(minute):
            weather = _under(book, plan, weather)
    return weather


def next_plan_change(sky: Sky, minute: int) -> int:
    """Gives the next minute at which a plan begins or ends."""
    edges = (edge for plan in sky.plans for edge in (plan.start, plan.end))
    return min((edge for edge in edges if edge is not None and edge > minute), default=NEVER)


def next_hour(sky: Sky, minute: int) -> int:
    """Gives the minute at which generated weather next moves on."""
    source = sky.generator or (sky.later[0][1] if sky.later else None)
    return NEVER if source is None else minute + HOUR - (minute + source.offset) % HOUR


def _under(book: RuleBook, plan: Plan, weather: Weather) -> Weather:
    """Gives the weather as one plan changes it."""
    values = {element: value for element in ELEMENTS if (value := getattr(plan, element)) is not None}
    weather = replace(weather, **values)
    if plan.precipitation is not None:
        weather = replace(weather, hail=plan.hail)
    if plan.temperature_rows or plan.wind_rows or plan.precipitation_rows:
        weather = replace(
            weather,
            temperature=magic.shifted_temperature(book, weather.temperature, plan.temperature_rows),
            wind=magic.shifted_wind(book, weather.wind, plan.wind_rows),
            precipitation=magic.shifted_precipitation(book, weather.precipitation, plan.precipitation_rows),
        )
    if weather.precipitation and plan.touches("precipitation"):
        if plan.cloud is None and weather.cloud is not None:
            weather = replace(weather, cloud=max(weather.cloud, _RAIN_CLOUD))
        if plan.humidity is None and weather.cloud is not None:
            weather = replace(weather, humidity=max(weather.humidity, _RAIN_HUMIDITY))
    return weather
