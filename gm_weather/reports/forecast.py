"""The coming days' weather, in figures and in words to read aloud."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.model.base import DAY, HOUR, whole
from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.weather import Weather
from gm_weather.play.weather import Sun, next_plan_change, sky_of, weather_at
from gm_weather.reports.conditions import cloud_words, fall_words, wind_words
from gm_weather.reports.units import Scale, listed, sentence
from gm_weather.rules import precipitation
from gm_weather.rules.tables import row_index

_PARTS = ("morning", "afternoon", "evening")
_FEELS = (
    (-20, "deadly cold"),
    (-10, "bitterly cold"),
    (0, "freezing"),
    (8, "cold"),
    (15, "cool"),
    (22, "mild"),
    (30, "warm"),
    (39, "hot"),
)


class Spell(NamedTuple):
    """A stretch of steady weather, an hour at most."""

    time: int  # after midnight
    minutes: int
    weather: Weather


class DayAhead(NamedTuple):
    date: int  # its midnight
    low: float
    high: float
    wind: float  # the strongest
    precipitation: float  # mm in all
    dawn: int  # dates
    dusk: int
    words: str


def days_ahead(campaign: Campaign, group: Group, days: int) -> Iterator[DayAhead]:
    """What is left of today, and the days after it."""
    book, scale, offset = campaign.rule_book, Scale(campaign.units), campaign.offset
    sky, sun = sky_of(campaign, group), Sun(campaign, group)
    for midnight in range(sun.midnight(campaign.minute), sun.midnight(campaign.minute) + days * DAY, DAY):
        spells, minute = [], max(midnight, campaign.minute)
        while minute < midnight + DAY:
            end = min(minute + HOUR - (minute - midnight) % HOUR, next_plan_change(sky, minute))
            spells.append(Spell(minute - midnight, end - minute, weather_at(book, sky, minute)))
            minute = end
        air = [spell.weather.temperature for spell in spells]
        dawn, dusk = sun.dawn_and_dusk(midnight)
        words = (_air_and_sky(book, scale, spells), _falls(book, spells), _wind(book, spells))
        yield DayAhead(
            midnight + offset,
            min(air),
            max(air),
            max(spell.weather.wind for spell in spells),
            sum(spell.weather.precipitation * spell.minutes for spell in spells) / HOUR,
            dawn + offset,
            dusk + offset,
            " ".join(f"{sentence(each)}." for each in words if each),
        )


def _when(spells: list[Spell]) -> str:
    parts = sorted({spell.time // (6 * HOUR) for spell in spells})
    if len(parts) > len(_PARTS):
        return "all day" if sum(spell.minutes for spell in spells) > 18 * HOUR else "on and off all day"
    by_day = listed([_PARTS[part - 1] for part in parts if part])
    return " and ".join(["before dawn"] * (0 in parts) + [f"in the {by_day}"] * bool(by_day))


def _air_and_sky(book: RuleBook, scale: Scale, spells: list[Spell]) -> str:
    air = [spell.weather.temperature for spell in spells]
    feel = next((words for most, words in _FEELS if whole(max(air)) <= most), "scorching")
    figures = scale.range(min(air), max(air))
    if scale.rounded(min(air)) == scale.rounded(max(air)):
        figures = scale.rounded(max(air))
    middle = spells[len(spells) // 2].weather
    clouds = [spell.weather.cloud for spell in spells if spell.weather.cloud is not None]
    sky = cloud_words(book, replace(middle, cloud=fmean(clouds)) if clouds else middle)
    frost = ", with a frost" if min(air) <= 0 and whole(max(air)) > 8 else ""
    return f"{feel}{frost}, {figures}; {sky}"


def _falls(book: RuleBook, spells: list[Spell]) -> str:
    wet = [spell for spell in spells if spell.weather.precipitation]
    if not wet:
        return ""
    kinds = list(dict.fromkeys(precipitation.falling(book, spell.weather) for spell in wet))
    strengths = Counter(precipitation.fall_index(book, spell.weather.precipitation) for spell in wet)
    usual, hardest = strengths.most_common(1)[0][0], max(strengths)
    words = (
        f"{fall_words(book, precipitation.typical_fall(book.humidities[usual]), listed(kinds))} {_when(wet)}"
    )
    return f"{words}, {book.humidities[hardest].fall.lower()} at times" if hardest > max(usual, 2) else words


def _wind(book: RuleBook, spells: list[Spell]) -> str:
    rows = [row_index(book.winds, whole(spell.weather.wind)) for spell in spells]
    if not max(rows):
        return "little wind"
    strongest = [spell for spell, row in zip(spells, rows, strict=True) if row == max(rows)]
    name = wind_words(book, strongest[0].weather.wind).lower()
    return f"a {name}" if max(rows) == 1 or len(strongest) == len(spells) else f"a {name} {_when(strongest)}"
