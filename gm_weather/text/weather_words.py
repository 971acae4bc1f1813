"""Puts weather, shelters and effects into the rules' own words."""

from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.rule_book import EffectKind, Gift, RuleBook, ShelterName
from gm_weather.model.tables import row_for
from gm_weather.model.weather import Plan, Weather
from gm_weather.text.numbers import number, signed
from gm_weather.text.phrases import joined
from gm_weather.text.spans import span_words
from gm_weather.text.units import UnitSystem
from gm_weather.weather import precipitation
from gm_weather.weather.precipitation import fall_strength

SHELTERS: dict[ShelterName, str] = {
    "open": "In the open",
    "windbreak": "Windbreak",
    "tent": "Tent",
    "indoors": "Indoors",
    "haven": "Haven",
    "underground": "Underground",
}
GIFTS: dict[Gift, str] = {
    "cold immunity": "immune to cold",
    "heat immunity": "immune to heat",
    "no food": "needs no food",
    "no water": "needs no water",
    "keeps rain off": "keeps rain off",
}
_HEAVIEST_SNOW = {"Monsoon": "blinding snow", "Deluge": "smothering snow"}
_RATES = {None: "No risk", HOUR: "Hourly", DAY: "Daily"}
_SHARES = {"1": "normal", "2/3": "two thirds", "1/2": "half", "1/3": "one third", "0": "none"}
_CLOUD = (
    (10, "clear sky"),
    (30, "scant clouds"),
    (55, "scattered clouds"),
    (80, "heavy clouds"),
    (100, "overcast"),
)


def share_words(share: str) -> str:
    return _SHARES.get(share, share)


def wind_words(book: RuleBook, wind: float) -> str:
    return row_for(book.winds, round_half_away(wind)).name


def cloud_words(book: RuleBook, weather: Weather) -> str:
    if weather.cloud is None:
        return row_for(book.humidities, round_half_away(weather.humidity)).cloud.lower()
    return next(words for most, words in _CLOUD if weather.cloud <= most)


def fall_words(strength: str, falling: str) -> str:
    if falling == "snow" and strength in _HEAVIEST_SNOW:
        return _HEAVIEST_SNOW[strength]
    return f"deluge of {falling}" if strength.lower() == "deluge" else f"{strength.lower()} {falling}"


def sky_words(book: RuleBook, weather: Weather) -> str:
    """Says what falls, or else how cloudy it is."""
    kind = precipitation.what_falls(book, weather)
    return (
        fall_words(fall_strength(book, weather.precipitation), kind) if kind else cloud_words(book, weather)
    )


def shown_air(weather: Weather) -> float:
    """Gives typed air as typed, and generated air (which has a cloud) in the whole °C that the rules read."""
    return weather.temperature if weather.cloud is None else round_half_away(weather.temperature)


def air_words(units: UnitSystem, weather: Weather, *, typed: bool = False) -> str:
    """`typed` says that the GM gave the temperature, which is then shown as it was given."""
    if typed or weather.cloud is None:
        return units.temperature(weather.temperature)
    return units.rounded(shown_air(weather))


def wind_figure(units: UnitSystem, wind: float) -> str:
    """A wind in kilometres an hour is the rules' Wind STR, and needs no unit."""
    return f"wind {units.wind.words(wind) if units.in_miles else number(wind)}"


def weather_line(book: RuleBook, units: UnitSystem, weather: Weather, *, humidity: bool = True) -> str:
    falls = sky_words(book, weather) if weather.precipitation else ""
    return joined([air_line(units, weather, humidity=humidity), falls])


def air_line(units: UnitSystem, weather: Weather, *, humidity: bool = True) -> str:
    parts = [
        air_words(units, weather),
        wind_figure(units, round_half_away(weather.wind)) if round_half_away(weather.wind) else "no wind",
    ]
    if humidity:
        parts.append(f"humidity {round_half_away(weather.humidity)}%")
    return ", ".join(parts)


def short_rate_words(minutes: int | None) -> str:
    return _RATES.get(minutes) or span_words(minutes or 0)


def rate_words(minutes: int | None) -> str:
    return _RATES.get(minutes) or f"Every {span_words(minutes or 0)}"


def effect_does(units: UnitSystem, kind: EffectKind) -> str:
    return joined([units.change(kind.degrees) if kind.degrees else "", *(GIFTS[gift] for gift in kind.gives)])


def _planned_fall(book: RuleBook, plan: Plan) -> str:
    """A plan that leaves the temperature alone cannot tell rain from snow."""
    if plan.hail:
        return "hail"
    if plan.temperature is None:
        return "rain or snow"
    return precipitation.what_falls(book, Weather(temperature=plan.temperature, precipitation=1))


def plan_does(book: RuleBook, units: UnitSystem, plan: Plan) -> str:
    parts = []
    if plan.temperature is not None:
        parts.append(units.temperature(plan.temperature))
    if plan.wind is not None:
        parts.append(wind_figure(units, plan.wind))
    if plan.humidity is not None:
        parts.append(f"humidity {number(plan.humidity)}%")
    if plan.cloud is not None:
        parts.append(f"cloud {number(plan.cloud)}%")
    if plan.precipitation is not None:
        falls = fall_words(fall_strength(book, plan.precipitation), _planned_fall(book, plan))
        parts.append(falls if plan.precipitation else "dry")
    for element in ("temperature", "wind", "precipitation"):
        if rows := getattr(plan, f"{element}_rows"):
            parts.append(f"{element} {signed(rows)} {'row' if abs(rows) == 1 else 'rows'}")
    return ", ".join(parts)
