"""Says what falls, and whether it brings floods."""

from collections.abc import Sequence

from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.group import Rainfall
from gm_weather.model.minutes import HOUR, NEVER
from gm_weather.model.rule_book import HumidityRow, RuleBook
from gm_weather.model.weather import Falling, Weather


def what_falls(book: RuleBook, weather: Weather) -> Falling:
    if not weather.precipitation:
        return ""
    if weather.hail and weather.cloud is None:
        # Only a climate's weather has a cloud, so this hail is the GM's own.
        return "hail"
    air = round_half_away(weather.temperature)
    if air <= book.common.snow_at:
        return "snow"
    if air <= book.common.sleet_at:
        return "sleet"
    return "hail" if weather.hail else "rain"


def wets(book: RuleBook, weather: Weather) -> bool:
    """Says whether what falls is enough to wet someone who has no cover."""
    return weather.precipitation >= book.common.wetting_rain and what_falls(book, weather) not in ("", "snow")


def fall_index(book: RuleBook, rate: float) -> int:
    """Gives the precipitation table's row for an amount an hour. Row 0 is for none."""
    if not rate:
        return 0
    return max(
        (index for index, row in enumerate(book.humidities) if row.least <= rate and row.most), default=1
    )


def typical_fall(row: HumidityRow) -> float:
    """Gives the middle of a row's range, in mm an hour."""
    return round((row.least + row.most) / 2, 1)


def recent_rainfall(book: RuleBook, fallen: Sequence[Rainfall], now: int) -> list[Rainfall]:
    """Gives what fell within the time that floods count."""
    since = now - book.common.ground_memory
    return [
        fall if fall.start >= since else Rainfall(since, fall.end, fall.rate)
        for fall in fallen
        if fall.end > since
    ]


def fall_strength(book: RuleBook, rate: float) -> str:
    """Gives the rule book's name for an amount an hour, such as Moderate."""
    return book.humidities[fall_index(book, rate)].fall


def flooded(book: RuleBook, rainfall: Sequence[Rainfall], now: int, rate: float) -> tuple[bool, int]:
    """Says whether there are floods, and for how many minutes that is sure to hold while `rate` falls."""
    # Whole thousandths, so that the sum is the same however the falls were cut.
    falls = [
        (fall.end - fall.start, round(fall.rate * 1000)) for fall in recent_rainfall(book, rainfall, now)
    ]
    over = (
        sum(minutes * thousandths for minutes, thousandths in falls) - round(book.common.flood * 1000) * HOUR
    )
    fastest = max(thousandths for _, thousandths in falls) if over >= 0 else round(rate * 1000)
    return over >= 0, max(1, abs(over) // fastest) if fastest else NEVER
