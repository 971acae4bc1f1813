"""Names an hour or a day, such as fog or a blizzard. It never changes the figures."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.minutes import DAY
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.weather import Element, Sky, Weather
from gm_weather.weather.precipitation import what_falls
from gm_weather.weather.seasons import Normal, normal
from gm_weather.weather.sky import source_at, weather_at

Condition = Literal[
    "clear",
    "partly cloudy",
    "cloudy",
    "overcast",
    "frost",
    "fog",
    "rain",
    "sleet",
    "snow",
    "hail",
    "thunderstorm",
    "blizzard",
    "dust storm",
]

# Each kind of sky, with the most cloud that it has, in %.
_BY_CLOUD: tuple[tuple[Condition, int], ...] = (
    ("clear", 20),
    ("partly cloudy", 55),
    ("cloudy", 80),
    ("overcast", 100),
)
# What gives a day its name, the most telling first, and for how many hours it must last.
_NAMES_A_DAY: tuple[tuple[Condition, int], ...] = (
    ("blizzard", 1),
    ("dust storm", 1),
    ("hail", 1),
    ("thunderstorm", 1),
    ("snow", 2),
    ("sleet", 2),
    ("rain", 2),
    ("fog", 3),
)

# Winds are in km/h, air in °C, humidity in % and rain in mm an hour.
_BLIZZARD_WIND = 46
_LEAST_DUST_WIND = 26
_DUST_WIND = 46
_DUST_HUMIDITY = 40
_DUST_YEARLY_RAIN = 400  # mm: a wetter climate has no dust
_THUNDER_AIR = 17
_THUNDER_RAIN = 2.5
_SET_THUNDER_RAIN = 11  # this and the next are for rain that the GM has set
_SET_THUNDER_WIND = 31
_FOG_HUMIDITY = 97
_FOG_WIND = 13
_FOG_COLDEST = -12
_FROST_WIND = 15
_FROST_CLOUD = 55


def cloud_cover(weather: Weather) -> float:
    """Gives the cloud in %. Typed weather has what its humidity suggests, as in the Mythras table."""
    if weather.cloud is not None:
        return weather.cloud
    return 100.0 if weather.precipitation else min(100.0, 1.55 * weather.humidity)


def cloud_condition(weather: Weather) -> Condition:
    cloud = cloud_cover(weather)
    return next(condition for condition, most in _BY_CLOUD if cloud <= most)


def condition_at(book: RuleBook, sky: Sky, minute: int) -> Condition:
    weather = weather_at(book, sky, minute)
    air = round_half_away(weather.temperature)
    wind = round_half_away(weather.wind)
    falling = what_falls(book, weather)
    if falling == "snow" and wind >= _BLIZZARD_WIND:
        return "blizzard"
    if falling == "rain" and _thunders(sky, minute, weather):
        return "thunderstorm"
    if falling:
        return falling
    if _raises_dust(sky, minute, weather):
        return "dust storm"
    if _is_foggy(sky, minute, weather):
        return "fog"
    if air <= 0 and wind <= _FROST_WIND and cloud_cover(weather) <= _FROST_CLOUD:
        return "frost"
    return cloud_condition(weather)


def is_blinding_storm(book: RuleBook, sky: Sky, minute: int, weather: Weather) -> bool:
    """Says whether that minute's weather is a blizzard or a dust storm."""
    if falling := what_falls(book, weather):
        return falling == "snow" and round_half_away(weather.wind) >= _BLIZZARD_WIND
    return _raises_dust(sky, minute, weather)


def hides_the_way(book: RuleBook, sky: Sky, minute: int, weather: Weather) -> bool:
    """Says whether that minute's weather is fog, a blizzard or a dust storm."""
    if is_blinding_storm(book, sky, minute, weather):
        return True
    return not what_falls(book, weather) and _is_foggy(sky, minute, weather)


def day_condition(hours: Iterable[Condition]) -> Condition:
    """Gives one name for a day or a part of one, from each hour's. There must be at least one hour."""
    counts = Counter(hours)
    for condition, least in _NAMES_A_DAY:
        if counts[condition] >= min(least, counts.total()):
            return condition
    # The middle hour in order of cloud, where a frost counts as clear and whatever falls as overcast.
    counts["clear"] += counts.pop("frost", 0)
    passed = 0
    for condition, _ in _BY_CLOUD:
        passed += counts[condition]
        if 2 * passed > counts.total():
            return condition
    return "overcast"


def _usual(sky: Sky, minute: int, element: Element) -> Normal | None:
    """Gives what the season usually brings, or None if the GM has set this element."""
    source = source_at(sky, minute)
    if source is None or any(plan.covers(minute) and plan.touches(element) for plan in sky.plans):
        return None
    return normal(source.climate, source.year, (minute + source.offset) // DAY)


def _thunders(sky: Sky, minute: int, weather: Weather) -> bool:
    if round_half_away(weather.temperature) < _THUNDER_AIR:
        return False
    if _usual(sky, minute, "precipitation"):
        return weather.precipitation >= _THUNDER_RAIN
    # A GM who asks for rain gets rain, unless it is both heavy and windy.
    return weather.precipitation >= _SET_THUNDER_RAIN and weather.wind >= _SET_THUNDER_WIND


def _raises_dust(sky: Sky, minute: int, weather: Weather) -> bool:
    if weather.wind < _LEAST_DUST_WIND or weather.humidity > _DUST_HUMIDITY or weather.temperature <= 0:
        return False
    if (source := source_at(sky, minute)) and source.climate.total_rain > _DUST_YEARLY_RAIN:
        return False
    # The usual winds have long since taken whatever they could lift.
    usual = _usual(sky, minute, "wind")
    return weather.wind >= (min(_DUST_WIND, 2.4 * usual.wind) if usual else _DUST_WIND)


def _is_foggy(sky: Sky, minute: int, weather: Weather) -> bool:
    if weather.wind > _FOG_WIND or weather.temperature < _FOG_COLDEST:
        return False
    usual = _usual(sky, minute, "humidity")
    if usual is None:
        return weather.humidity >= _FOG_HUMIDITY
    # Damper and stiller than the season, or a rainforest would have fog every night and a plain never.
    damp = min(100, max(85, 39 + 0.67 * usual.humidity))
    return weather.humidity >= damp and weather.wind <= usual.wind * (100 - usual.humidity) / 38
