"""Charts the weather as shapes that need no colour: temperature above, wind and precipitation below."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from gm_weather.handouts.blocks import CHART_WIDTH, Caption, Chart, Paragraph, Point, Shape, ShapeStyle
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.calendar import Calendar
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.weather import Weather
from gm_weather.text.dates import clock_time, short_date
from gm_weather.text.phrases import joined, listed
from gm_weather.text.units import UnitSystem
from gm_weather.views.sky.timeline import temperature_ticks
from gm_weather.weather.precipitation import what_falls

_LEFT = 30
_RIGHT = CHART_WIDTH - 34
_AIR = (16, 92)
_WIND = (100, 136)  # the top and bottom of each panel
_HOURLY_UP_TO = 14 * DAY
_MOST_TICKS = 8
_SPARKS = "▁▂▃▄▅▆▇█"


class WeatherPeriod(NamedTuple):
    start: int
    end: int
    weather: Weather


class ChartBar(NamedTuple):
    start: int
    end: int
    low: float
    high: float
    wind: float
    fallen: float  # mm


def bar_of(periods: Sequence[WeatherPeriod]) -> ChartBar:
    air = [period.weather.temperature for period in periods]
    fallen = sum(period.weather.precipitation * (period.end - period.start) for period in periods) / HOUR
    wind = max(period.weather.wind for period in periods)
    return ChartBar(
        start=periods[0].start, end=periods[-1].end, low=min(air), high=max(air), wind=wind, fallen=fallen
    )


def bars_of(periods: Sequence[WeatherPeriod], whole_span: int) -> list[ChartBar]:
    """Gives one bar for a day's periods if the chart is long, and otherwise a bar for each."""
    if whole_span > _HOURLY_UP_TO:
        return [bar_of(periods)] if periods else []
    return [bar_of([period]) for period in periods]


def _figures(units: UnitSystem, low: float, high: float, wind: float, fallen: float, what: str) -> str:
    air = units.rounded(low) if units.rounded(low) == units.rounded(high) else units.range(low, high)
    gusts = f"wind up to {units.wind.words(round_half_away(wind))}" if round_half_away(wind) else "no wind"
    return joined([air, gusts, f"{rain_words(units, fallen)} of {what}" if fallen else ""])


def rain_words(units: UnitSystem, fallen: float) -> str:
    """Words a depth in mm. However little fell, it never reads as nothing."""
    return units.rain.words(max(0.25 if units.in_miles else 0.1, fallen))


def weather_words(book: RuleBook, units: UnitSystem, periods: Sequence[WeatherPeriod]) -> str:
    if not periods:
        return ""
    kinds = [kind for kind in dict.fromkeys(what_falls(book, period.weather) for period in periods) if kind]
    return _figures(units, *bar_of(periods)[2:], listed(kinds) or "precipitation")


def ticks(start: int, end: int, offset: int) -> range:
    """Gives round minutes to label. `offset` turns a minute into a date."""
    steps = (5, 15, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 4 * DAY, 7 * DAY)
    fitting = (step for step in steps if end - start <= step * _MOST_TICKS)
    step = next(fitting, ((end - start) // (7 * DAY * _MOST_TICKS) + 1) * 7 * DAY)
    return range(start - (start + offset) % -min(step, DAY), end + 1, step)


def tick_label(calendar: Calendar, date: int, step: int) -> str:
    return clock_time(calendar, date) if step < DAY and date % DAY else short_date(calendar, date)[:16]


def weather_chart(
    units: UnitSystem,
    whose: str,
    bars: Sequence[ChartBar],
    span: tuple[int, int],
    labels: Sequence[tuple[int, str]],
) -> Chart | Paragraph:
    """Weather of less than a day, or that never changed, needs only its words."""
    low = min(bar.low for bar in bars)
    high = max(bar.high for bar in bars)
    wind = max(bar.wind for bar in bars)
    fallen = sum(bar.fallen for bar in bars)
    words = joined([whose, _figures(units, low, high, wind, fallen, "precipitation")], ": ")
    if span[1] - span[0] < DAY or len({(bar.low, bar.high, bar.wind, bool(bar.fallen)) for bar in bars}) == 1:
        return Paragraph(words)
    daily = span[1] - span[0] > _HOURLY_UP_TO
    falls = [bar.fallen if daily else bar.fallen * HOUR / (bar.end - bar.start) for bar in bars]
    wettest = math.ceil(round(max(falls), 6))
    pad = max(2.0, (high - low) / 10)
    x = _axis(*span, _LEFT, _RIGHT)
    y = _axis(low - pad, high + pad, _AIR[1], _AIR[0])
    most_wind = (round_half_away(units.wind.reading(wind)) // 10 + 1) * 10
    gust = _axis(0, most_wind, _WIND[1], _WIND[0])
    depth = _axis(0, max(1, wettest), _WIND[1], _WIND[0])

    shapes = [Shape("grid", _box(_LEFT, top, _RIGHT, bottom)) for top, bottom in (_AIR, _WIND)]
    captions = [
        Caption(_LEFT - 4, _WIND[0] + 6, str(most_wind), "end"),
        Caption(_LEFT - 4, _WIND[1], "0", "end"),
    ]
    if wettest:
        captions.append(Caption(_RIGHT + 3, _WIND[0] + 6, units.rain.words(wettest)))
    for celsius, text in temperature_ticks(units, low - pad, high + pad, 6):
        shapes.append(Shape("grid", ((_LEFT, y(celsius)), (_RIGHT, y(celsius)))))
        captions.append(Caption(_LEFT - 4, y(celsius) + 2.5, text, "end"))
    for minute, text in labels:
        shapes += [Shape("grid", ((x(minute), top), (x(minute), bottom))) for top, bottom in (_AIR, _WIND)]
        captions.append(Caption(x(minute), _WIND[1] + 10, text, "middle"))
    for bar, fall in zip(bars, falls, strict=True):
        if fall:
            shapes.append(Shape("dark", _box(x(bar.start), depth(fall), x(bar.end), _WIND[1])))

    def trace(height: Callable[[ChartBar], float]) -> tuple[Point, ...]:
        points: list[Point] = []
        for bar in bars:
            # Weather that holds for long is a level line, and weather that keeps moving is a curve.
            wide = x(bar.end) - x(bar.start) > 36 or len(bars) < 14
            minutes = (bar.start, bar.end) if wide else ((bar.start + bar.end) / 2,)
            points += [(x(minute), height(bar)) for minute in minutes]
        return tuple(points)

    highs = trace(lambda bar: y(bar.high))
    lows = trace(lambda bar: y(bar.low))
    if highs != lows:
        shapes += [Shape("light", highs + lows[::-1]), Shape("line", lows)]
    shapes += [Shape("line", highs), Shape("dashes", trace(lambda bar: gust(units.wind.reading(bar.wind))))]

    air = f"Air, {units.symbol}" + (", low and high" if highs != lows else "")
    wet = f"Precipitation, {'a day' if daily else 'an hour'}"
    key: list[tuple[ShapeStyle, str]] = [
        ("line", air),
        ("dashes", f"Wind, {units.wind.symbol}"),
        ("dark", wet),
    ]
    for left, (style, text) in zip((_LEFT, _LEFT + 120, _LEFT + 200), key, strict=True):
        shapes.append(
            Shape(style, _box(left, 4, left + 14, 10) if style == "dark" else ((left, 7), (left + 14, 7)))
        )
        captions.append(Caption(left + 18, 9.5, text))

    return Chart(words, tuple(shapes), tuple(captions), _sparkline(bars, low, high))


def _axis(least: float, most: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: round(start + (value - least) / (most - least or 1) * (end - start), 2)


def _box(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def _sparkline(bars: Sequence[ChartBar], low: float, high: float, length: int = 48) -> str:
    start = bars[0].start
    end = bars[-1].end
    minutes = (start + (end - start) * step // length for step in range(length))
    level = _axis(low, high, 0, len(_SPARKS) - 1)

    def spark(minute: int) -> str:
        """No bar covers the time that they spent underground."""
        bar = next(bar for bar in bars if bar.end > minute)
        return _SPARKS[round_half_away(level((bar.low + bar.high) / 2))] if bar.start <= minute else "·"

    return "".join(map(spark, minutes))
