"""Each of the rule book's tables as text, in the GM's units."""

import math
from collections.abc import Sequence
from itertools import pairwise

from gm_weather.model.base import whole
from gm_weather.model.rule_book import RuleBook
from gm_weather.reports.conditions import SHELTERS, effect_does, rate_words, share_words
from gm_weather.reports.handouts.blocks import joined
from gm_weather.reports.handouts.house_rules import Rows
from gm_weather.reports.roster import NOTHING
from gm_weather.reports.units import MINUS, Scale, dice, number, sentence, signed, span
from gm_weather.rules.tables import Band


def _to(scale: Scale, low: int, high: int) -> str:
    return f"{number(scale.reading(low))} to {number(scale.reading(high))}"


def _bands(rows: Sequence[Band], scale: Scale | None = None) -> list[str]:
    """What each row covers: temperatures, if there is a scale."""

    tops = [row.up_to if scale is None else _warmest(scale, row.up_to) for row in rows[:-1]]
    middle = [f"{number(below + 1)}{' to ' if scale else '–'}{number(top)}" for below, top in pairwise(tops)]
    return [f"≤ {number(tops[0])}", *middle, f"≥ {number(tops[-1] + 1)}"]


def _warmest(scale: Scale, celsius: int) -> int:
    """The highest whole reading that the rules still take for this many °C, so that rows leave no gaps."""
    reading = math.floor(scale.reading(celsius + 0.5))
    return reading if whole(scale.celsius(reading)) <= celsius else reading - 1


def _less(points: int) -> str:
    return f"{MINUS}{points}" if points else NOTHING


def species(book: RuleBook, scale: Scale) -> Rows:
    return [
        (
            each.name,
            _to(scale, each.low_optimal, each.high_optimal),
            _to(scale, each.low_survivable, each.high_survivable),
        )
        for each in book.species
    ]


def appetites(book: RuleBook, scale: Scale) -> Rows:
    """Only the species that eat or drink unlike a person."""
    rows = [(each.name, each.food_appetite, each.water_appetite) for each in book.species]
    return [(name, *map(number, figures)) for name, *figures in rows if figures != [1, 1]]


def beasts(book: RuleBook, scale: Scale) -> Rows:
    """Only the species that differ from a person under Mythras."""
    rows = [
        (row.name, row.move, row.food_appetite, row.water_appetite, row.thirst_onset) for row in book.species
    ]
    return [
        (name, f"{move} m", number(food), number(water), f"× {number(onset)}")
        for name, move, food, water, onset in rows
        if (move, food, water, onset) != (6, 1, 1, 1)
    ]


def clothing(book: RuleBook, scale: Scale) -> Rows:
    return [
        (each.name, signed(scale.difference(each.cold)), signed(scale.difference(each.warm)))
        for each in (*book.clothing, book.soaked)
    ]


def clothing_without_armour(book: RuleBook, scale: Scale) -> Rows:
    return [row for row, each in zip(clothing(book, scale), book.clothing, strict=False) if not each.armour]


def clothing_numbers(book: RuleBook, scale: Scale) -> Rows:
    return [(each.name, signed(each.number)) for each in (*book.clothing, book.soaked)]


def shelters(book: RuleBook, scale: Scale) -> Rows:
    return [
        (
            SHELTERS[each.name],
            joined(["wind"] * each.stops_wind + ["rain"] * each.stops_rain + ["sun"] * each.shade) or NOTHING,
            "all are well" if each.name == "haven" else "indoors" if each.indoor_fire else "outdoors",
        )
        for each in book.shelters
    ]


def effects(book: RuleBook, scale: Scale) -> Rows:
    """Not those whose degrees the GM supplies each time."""
    return [(each.name, does) for each in book.effects if (does := effect_does(scale, each))]


def weather_numbers(book: RuleBook, scale: Scale) -> Rows:
    rows = book.weather_numbers
    return [(signed(each.number), band) for each, band in zip(rows, _bands(rows, scale), strict=True)]


def gaps(book: RuleBook, scale: Scale) -> Rows:
    rulings = book.runequest
    return [
        (
            f"{each.gap}{' or more' * (each is book.gaps[-1])}",
            dice(rulings.fatigue_dice, each.dice, each.fatigue)
            if each.dice
            else str(each.fatigue or NOTHING),
            dice(rulings.wound_dice, each.dice) if each.dice else NOTHING,
        )
        for each in book.gaps
    ]


def temperatures(book: RuleBook, scale: Scale) -> Rows:
    def needs(name: str, least: int | None) -> str:
        column = "Warm" if name == "Hot" else "Cold"
        return NOTHING if least is None else f"{column} {number(scale.difference(least))}"

    rows = book.temperatures
    return [
        (each.name, band, rate_words(each.rate).removeprefix("Every "), needs(each.name, each.clothing))
        for each, band in zip(rows, _bands(rows, scale), strict=True)
    ]


def winds(book: RuleBook, scale: Scale) -> Rows:
    return [
        (
            each.name,
            band,
            each.grade,
            "full" if each.movement == "1" else each.movement,
            str(each.cooler or NOTHING),
        )
        for each, band in zip(book.winds, _bands(book.winds), strict=True)
    ]


def wind_names(book: RuleBook, scale: Scale) -> Rows:
    return [(name, band, pace) for name, band, _, pace, _ in winds(book, scale)]


def precipitation(book: RuleBook, scale: Scale) -> Rows:
    def lasts(roll: str, unit: int) -> str:
        return f"{dice(roll)} {({1: 'min', 60: 'h'}).get(unit, f'× {span(unit)}')}"

    return [
        (
            band,
            each.cloud,
            f"{each.fall} {number(each.least)}–{number(each.most)}" if each.fall else NOTHING,
            lasts(each.duration, each.duration_unit) if each.fall else NOTHING,
        )
        for each, band in zip(book.humidities, _bands(book.humidities), strict=True)
    ]


def dehydration(book: RuleBook, scale: Scale) -> Rows:
    """Humidities with the same rate share a row."""
    by_rate: dict[int, list[str]] = {}
    for each, band in zip(book.humidities, _bands(book.humidities), strict=True):
        by_rate.setdefault(each.dehydration, []).append(band)
    return [(rate_words(rate), joined(bands)) for rate, bands in sorted(by_rate.items())]


def grades(book: RuleBook, scale: Scale) -> Rows:
    return [
        (each.name, f"{MINUS}{each.penalty}%" if book.mythras.simple_grades else f"× {each.share}")
        for each in book.grades[1:4]
    ]


def fatigue_levels(book: RuleBook, scale: Scale) -> Rows:
    def move(metres: int, share: str) -> str:
        parts = [f"{MINUS}{metres} m" * bool(metres), share_words(share) * (share != "1")]
        return joined(parts) or NOTHING

    return [
        (
            each.name,
            sentence(each.grade),
            move(each.metres_lost, each.movement),
            _less(each.initiative_lost),
            _less(each.action_points_lost),
            _hours(each.recovery) if each.recovery else NOTHING,
        )
        for each in book.fatigue_levels
    ]


def _hours(minutes: int) -> str:
    return span(minutes) if minutes % 60 else f"{minutes // 60} h"
