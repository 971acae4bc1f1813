"""Makes the Mythras roll for precipitation, which every rule set uses."""

from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.entries import RainRoll
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.tables import row_for
from gm_weather.model.weather import Weather
from gm_weather.rulesets.dice import DiceRoller
from gm_weather.weather.precipitation import fall_strength, what_falls


def rain_roll(book: RuleBook, weather: Weather, roller: DiceRoller, who: str, minute: int) -> RainRoll:
    humidity = round_half_away(weather.humidity)
    row = row_for(book.humidities, humidity)
    chance = humidity if row.most else 0
    roll = roller.roll("1D100", who, minute, "rain")
    if roll > chance:
        return RainRoll(minute, who, roll=roll, chance=chance)
    # Tenths of a millimetre, short of the next row's first figure, so that the amount reads as its own row.
    least = max(1, round(row.least * 10))
    most = round(row.most * 10)
    if any(other.least == row.most for other in book.humidities):
        most -= 1
    rate = (least + roller.roll("1D999", who, minute, "amount") * (max(least, most) - least + 1) // 1000) / 10
    minutes = max(1, roller.roll(row.duration, who, minute, "duration") * row.duration_unit)
    hail = (
        row is book.humidities[-1] and roller.roll(f"1D{book.common.hail_one_in}", who, minute, "hail") == 1
    )
    kind = what_falls(book, Weather(weather.temperature, precipitation=rate))
    kind = "hail" if hail and kind == "rain" else kind
    return RainRoll(
        minute,
        who,
        roll=roll,
        chance=chance,
        falling=kind,
        rate=rate,
        strength=fall_strength(book, rate),
        minutes=minutes,
    )
