"""Jason Brownlee's variant: the gap between a weather number and a clothing number costs points."""

from collections.abc import Hashable
from typing import NamedTuple

from gm_weather.model.character import Reading
from gm_weather.model.rule_book import RuleBook
from gm_weather.rules.points import COMFORT, PointCourse, PointStrain
from gm_weather.rules.protocol import Body, Setting, Term, Wearer
from gm_weather.rules.runequest import Spared, is_immune, surroundings, total, wind_chill
from gm_weather.rules.tables import row_for


class Gap(NamedTuple):
    terms: tuple[Term, ...]
    temperature: int  # of the surroundings
    weather_number: int
    clothing: tuple[Term, ...]
    gap: int
    spared: Spared
    strain: PointStrain


def _gap(weather: int, clothing: int) -> int:
    return max(0, weather + clothing if weather > 0 else -weather - clothing) if weather else 0


class WeatherNumbers:
    title = "Weather number"
    counts_points = True

    def gist(self, book: RuleBook, setting: Setting) -> Hashable:
        chilled = setting.air - wind_chill(book, setting)
        return chilled, setting.warmth, setting.shelter.name, setting.weather_number

    def assess(self, book: RuleBook, wearer: Wearer, setting: Setting) -> Gap:
        if setting.shelter.name == "haven":
            comfort = book.runequest.haven
            return Gap((Term("Haven", comfort),), comfort, 0, (), 0, "haven", COMFORT)
        terms = surroundings(book, wearer, setting, book.runequest.mild)
        temperature = total(terms)
        weather = setting.weather_number
        if weather is None:
            weather = row_for(book.weather_numbers, temperature).number

        soaked = [Term(book.soaked.name, book.soaked.number)] if wearer.wet else []
        uneasy = _gap(weather, total(soaked) + sum(garment.number for garment in wearer.garments))
        clothing = [
            Term(garment.name, 0, garment.number)
            if uneasy and garment.number * weather > 0 and wearer.loosens(garment)
            else Term(garment.name, garment.number)
            for garment in wearer.garments
        ] + soaked
        gap = _gap(weather, total(clothing))

        spared: Spared = ""
        strain = COMFORT
        if gap and is_immune(wearer, cold=weather < 0):
            gap, spared = 0, "immune"
        elif gap:
            loss = book.gaps[min(gap, len(book.gaps) - 1)]
            reading = Reading(temperature, gap if weather > 0 else -gap, weather)
            strain = PointStrain(loss.fatigue, loss.dice, reading)
        return Gap(tuple(terms), temperature, weather, tuple(clothing), gap, spared, strain)

    def course(self, body: Body) -> PointCourse:
        return PointCourse(body)
