"""What falls, the Mythras roll for it, and what it does to the ground."""

from collections.abc import Sequence
from typing import Literal

from gm_weather.model.base import HOUR, whole
from gm_weather.model.entries import RainRoll
from gm_weather.model.group import Fall
from gm_weather.model.rule_book import HumidityRow, RuleBook
from gm_weather.model.weather import Falling, Weather
from gm_weather.rules.dice import Cup
from gm_weather.rules.protocol import NEVER
from gm_weather.rules.tables import row_for

Ground = Literal["floods", "drifts"]


def falling(book: RuleBook, weather: Weather) -> Falling:
    if not weather.precipitation:
        return ""
    air = whole(weather.temperature)
    if air <= book.common.snow_at:
        return "snow"
    if air <= book.common.sleet_at:
        return "sleet"
    return "hail" if weather.hail else "rain"


def wets(book: RuleBook, weather: Weather) -> bool:
    return weather.precipitation >= book.common.wetting_rain and falling(book, weather) not in ("", "snow")


def fall_index(book: RuleBook, rate: float) -> int:
    """The precipitation table's row for an amount an hour; 0 is none."""
    if not rate:
        return 0
    return max(
        (index for index, row in enumerate(book.humidities) if row.least <= rate and row.most), default=1
    )


def typical_fall(row: HumidityRow) -> float:
    return round((row.least + row.most) / 2, 1)


def roll_for_rain(book: RuleBook, weather: Weather, cup: Cup, who: str, minute: int) -> RainRoll:
    humidity = whole(weather.humidity)
    row = row_for(book.humidities, humidity)
    chance = humidity if row.most else 0
    roll = cup.roll("1D100", who, minute, "rain")
    if roll > chance:
        return RainRoll(minute, who, roll=roll, chance=chance)
    # Tenths of a millimetre, short of the next row's first figure, so that the amount reads as its own row.
    least = max(1, round(row.least * 10))
    most = round(row.most * 10) - any(other.least == row.most for other in book.humidities)
    rate = (least + cup.roll("1D999", who, minute, "amount") * (max(least, most) - least + 1) // 1000) / 10
    minutes = max(1, cup.roll(row.duration, who, minute, "duration") * row.duration_unit)
    hail = row is book.humidities[-1] and cup.roll(f"1D{book.common.hail_one_in}", who, minute, "hail") == 1
    kind = falling(book, Weather(weather.temperature, precipitation=rate, hail=hail))
    return RainRoll(minute, who, roll=roll, chance=chance, falling=kind, rate=rate, minutes=minutes)


def lately(book: RuleBook, fallen: Sequence[Fall], now: int) -> list[Fall]:
    since = now - book.common.ground_memory
    return [
        fall if fall.start >= since else Fall(since, fall.end, fall.rate, fall.snow)
        for fall in fallen
        if fall.end > since
    ]


def ground(book: RuleBook, fallen: Sequence[Fall], now: int, rate: float) -> tuple[tuple[Ground, ...], int]:
    """The state of the ground, and a number of minutes for which it is sure to hold while `rate` falls."""
    recent = lately(book, fallen, now)
    states: list[Ground] = []
    holds = NEVER
    limits: tuple[tuple[Ground, float], ...] = (("floods", book.common.flood), ("drifts", book.common.drift))
    for state, millimetres in limits:
        # Whole thousandths, so that the sum is the same however the falls were cut.
        falls = [(fall, round(fall.rate * 1000)) for fall in recent if fall.snow == (state == "drifts")]
        over = sum((fall.end - fall.start) * each for fall, each in falls) - round(millimetres * 1000) * HOUR
        fastest = round(rate * 1000)
        if over >= 0:
            states.append(state)
            fastest = max(each for _, each in falls)
        if fastest:
            holds = min(holds, max(1, abs(over) // fastest))
    return tuple(states), holds
