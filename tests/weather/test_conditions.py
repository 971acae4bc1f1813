"""What the weather is called, and where the wind comes from."""

from collections import Counter
from functools import cache
from itertools import pairwise
from statistics import fmean

import pytest
from msgspec.structs import replace

from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.weather import ClimateSource, Plan, Sky, Weather
from gm_weather.text.condition_words import weather_name
from gm_weather.weather.conditions import condition_at, day_condition
from gm_weather.weather.direction import direction_at
from gm_weather.weather.sky import weather_at
from tests.campaigns import campaign
from tests.weather.records import GREGORIAN, built_in

BOOK = campaign().rule_book
YEARS = 3
HOURS = range(0, YEARS * 365 * DAY, HOUR)
COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"]


def sky(name, *plans, **changes):
    return Sky(None, ClimateSource(replace(built_in(name), **changes), 1, 0.0, GREGORIAN, 0), plans)


@cache
def conditions(name):
    over = sky(name)
    return [condition_at(BOOK, over, minute) for minute in HOURS]


@pytest.mark.parametrize(
    ("weather", "name"),
    [
        (Weather(20, 0, 10), "clear sky"),
        (Weather(20, 20, 30), "partly cloudy, moderate breeze from the west"),
        (Weather(-3, 5, 20), "frost"),
        (Weather(-30, 5, 20), "hard frost"),
        (Weather(5, 0, 100), "fog"),
        (Weather(-4, 0, 100), "freezing fog"),
        (Weather(5, 35, 100), "overcast, strong breeze from the west"),
        (Weather(24, 0, 80, 18), "heavy rain"),
        (Weather(24, 35, 80, 18), "thunderstorm, strong breeze from the south-west"),
        (Weather(-10, 45, 80, 2), "light snow, strong breeze from the north-west"),
        (Weather(-10, 46, 80, 2), "blizzard from the north-west"),
        (Weather(38, 60, 10), "dust storm from the south"),
        (Weather(-45, 50, 10), "clear sky, light gale from the north"),
    ],
)
def test_typed_weather_has_a_name(weather, name):
    typed = Sky(weather)
    assert weather_name(BOOK, weather, condition_at(BOOK, typed, 0), direction_at(BOOK, typed, 0)) == name


@pytest.mark.parametrize(
    ("climate", "condition", "least", "most"),
    [
        ("continental", "fog", 5, 30),
        ("continental", "thunderstorm", 15, 50),
        ("continental", "blizzard", 0.3, 5),
        ("continental", "dust storm", 0, 0),
        ("oceanic", "fog", 30, 90),
        ("oceanic", "thunderstorm", 1, 12),
        ("hot-desert", "fog", 0, 3),
        ("hot-desert", "dust storm", 1, 15),
        ("rainforest", "fog", 10, 90),
        ("rainforest", "thunderstorm", 100, 220),
        ("rainforest", "dust storm", 0, 0),
        ("rainforest", "frost", 0, 0),
        ("glacier", "blizzard", 15, 80),
        ("glacier", "thunderstorm", 0, 0),
    ],
)
def test_days_a_year_suit_the_land(climate, condition, least, most):
    days = {hour // 24 for hour, each in enumerate(conditions(climate)) if each == condition}
    assert least <= len(days) / YEARS <= most


def test_fog_comes_by_night_and_in_the_morning():
    hours = [hour % 24 for hour, each in enumerate(conditions("continental")) if each == "fog"]
    assert fmean(hour < 10 or hour > 21 for hour in hours) > 0.9


def test_the_gm_can_plan_fog_anywhere_and_dust_only_where_the_land_is_dry():
    fog = Plan(humidity=100, wind=0, precipitation=0)
    gale = Plan(humidity=10, wind=80, precipitation=0)
    assert condition_at(BOOK, sky("deep-desert", fog), 0) == "fog"
    assert condition_at(BOOK, sky("deep-desert", gale), 12 * HOUR) == "dust storm"
    assert condition_at(BOOK, sky("rainforest", gale), 12 * HOUR) != "dust storm"


@pytest.mark.parametrize(
    ("hours", "day"),
    [
        ({"clear": 23, "blizzard": 1}, "blizzard"),
        ({"clear": 23, "rain": 1}, "clear"),
        ({"clear": 20, "rain": 4}, "rain"),
        ({"frost": 14, "cloudy": 10}, "clear"),
        ({"clear": 8, "partly cloudy": 8, "overcast": 8}, "partly cloudy"),
        ({"rain": 1}, "rain"),
    ],
)
def test_a_day_is_named_for_what_matters_most(hours, day):
    assert day_condition(Counter(hours).elements()) == day


@pytest.mark.parametrize(("latitude", "before", "after"), [(42, "S", "N"), (-42, "N", "S")])
def test_the_wind_turns_as_a_front_passes(latitude, before, after):
    over = sky("continental", latitude=latitude)
    wet = [bool(weather_at(BOOK, over, minute).precipitation) for minute in HOURS]
    for change, side, other in (((False, True), before, after), ((True, False), after, before)):
        hours = [hour for hour, pair in enumerate(pairwise(wet)) if pair == change]
        winds = "".join(direction_at(BOOK, over, hour * HOUR) or "" for hour in hours)
        assert winds.count(side) > 2 * winds.count(other)


def test_the_wind_seldom_jumps_and_a_calm_has_no_direction():
    over = sky("continental")
    points = [COMPASS.index(each) for minute in HOURS if (each := direction_at(BOOK, over, minute))]
    assert fmean((second - first) % 8 in (0, 1, 7) for first, second in pairwise(points)) > 0.98
    assert direction_at(BOOK, Sky(Weather(wind=0)), 0) is None


def test_planned_rain_brings_damp_air_unless_the_plan_says_otherwise():
    for planned, expected in ((None, 75), (10, 10)):
        rain = Plan(start=0, end=60, precipitation=5, humidity=planned)
        assert weather_at(BOOK, sky("deep-desert", rain), 30).humidity == expected
