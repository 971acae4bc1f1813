"""Works out the weather's number, the clothing's number, and what an hour of the gap between them costs."""

from typing import NamedTuple

from gm_weather.model.rule_book import Species
from gm_weather.model.tables import row_for
from gm_weather.rulesets.inputs import Subject, Term, is_immune, total
from gm_weather.rulesets.runequest.assessment import PointConditions, Spared, terms_before_clothing
from gm_weather.rulesets.runequest.course import COMFORT, PointStrain
from gm_weather.rulesets.runequest.state import Discomfort
from gm_weather.rulesets.weather_number.tables import WeatherNumberBook

_COAT = 1


class GapAssessment(NamedTuple):
    terms: tuple[Term, ...]
    feels_like: int  # before clothing
    weather_number: int
    clothing: tuple[Term, ...]
    gap: int
    spared: Spared
    strain: PointStrain


def _gap(weather: int, clothing: int) -> int:
    """Gives how far the clothing's number leaves the weather's from 0, on the weather's own side."""
    return max(0, weather + clothing if weather > 0 else -weather - clothing) if weather else 0


def _hardiness(book: WeatherNumberBook, species: Species, temperature: int) -> int:
    """Gives the degrees by which a hardy species feels the temperature nearer to weather 0."""
    low = book.weather_numbers[2].up_to + 1
    high = book.weather_numbers[3].up_to
    if temperature < low:
        return min(book.cold_hardiness(species), low - temperature)
    return -min(book.heat_hardiness(species), max(0, temperature - high))


def assess_gap(book: WeatherNumberBook, subject: Subject, conditions: PointConditions) -> GapAssessment:
    if conditions.haven:
        comfort = book.runequest.haven
        return GapAssessment(
            terms=(Term("Haven", comfort),),
            feels_like=comfort,
            weather_number=0,
            clothing=(),
            gap=0,
            spared="haven",
            strain=COMFORT,
        )
    terms = terms_before_clothing(book, subject, conditions, book.runequest.mild)
    if hardiness := _hardiness(book, subject.species, total(terms)):
        terms.append(Term("Hardiness", hardiness))
    temperature = total(terms)
    felt = temperature
    if conditions.weather_number is not None:
        # A number that the GM sets stands for the mildest temperature that gives it.
        bands = book.weather_numbers
        index = conditions.weather_number + 3
        felt = bands[index].up_to if conditions.weather_number <= 0 else bands[index - 1].up_to + 1
        felt += _hardiness(book, subject.species, felt)
    weather = row_for(book.weather_numbers, felt).number
    unremovable = [Term(book.soaked.name, book.soaked.number)] if subject.wet else []
    if subject.species.beast and weather < 0:
        # Hardiness makes a beast's optimal range a human's, who needs warm clothes at the foot of it.
        unremovable.insert(0, Term("Its own coat", _COAT))
    gap_as_dressed = _gap(weather, total(unremovable) + sum(garment.number for garment in subject.garments))
    clothing = [
        Term(garment.name, 0, garment.number)
        if gap_as_dressed and garment.number * weather > 0 and subject.loosens(garment)
        else Term(garment.name, garment.number)
        for garment in subject.garments
    ] + unremovable
    gap = _gap(weather, total(clothing))
    spared: Spared = ""
    strain = COMFORT
    if gap and is_immune(subject, cold=weather < 0):
        gap = 0
        spared = "immune"
    elif gap:
        loss = book.gaps[min(gap, len(book.gaps) - 1)]
        reading = Discomfort(temperature, gap if weather > 0 else -gap, weather)
        strain = PointStrain(loss.fatigue, loss.dice, reading)
    return GapAssessment(
        terms=tuple(terms),
        feels_like=temperature,
        weather_number=weather,
        clothing=tuple(clothing),
        gap=gap,
        spared=spared,
        strain=strain,
    )
