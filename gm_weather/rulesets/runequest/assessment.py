"""Works out what the temperature feels like to a character, and what an hour of it costs."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.record import Record
from gm_weather.model.rule_book import RuleBook
from gm_weather.rulesets.inputs import Environment, Subject, Term, is_immune, total
from gm_weather.rulesets.runequest.course import COMFORT, PointStrain
from gm_weather.rulesets.runequest.state import Discomfort
from gm_weather.rulesets.runequest.tables import RuneQuestBook

# Far past what kills anyone; it keeps absurd house rules from rolling millions of dice.
MOST_DICE = 1000

Spared = Literal["", "haven", "immune", "tolerance"]  # why someone outside their range loses nothing


class PointConditions(Record, frozen=True, gc=False, cache_hash=True):
    air: int
    chill: int  # degrees that the wind takes off
    warmth: int  # degrees that the fire adds
    shade: bool
    haven: bool
    weather_number: int | None = None  # one that the GM has set


class DegreeAssessment(NamedTuple):
    terms: tuple[Term, ...]
    feels_like: int
    beyond: int  # degrees outside the optimal range; negative in the cold
    spared: Spared
    strain: PointStrain


def wind_chill(book: RuneQuestBook, environment: Environment) -> int:
    chill = environment.felt_wind // book.runequest.wind_per_degree
    return min(chill, book.runequest.hot_wind_chill) if environment.air >= book.needs.hot_at else chill


def point_conditions(
    book: RuneQuestBook, environment: Environment, weather_number: int | None = None
) -> PointConditions:
    shelter = environment.shelter
    chill = wind_chill(book, environment)
    return PointConditions(
        air=environment.air,
        chill=chill,
        warmth=environment.warmth,
        shade=shelter.shade,
        haven=environment.is_safe,
        weather_number=weather_number,
    )


def terms_before_clothing(
    book: RuneQuestBook, subject: Subject, conditions: PointConditions, stop_at: int
) -> list[Term]:
    """Neither fire nor shade carries the sum of the terms across `stop_at`."""
    terms = [Term("Air", conditions.air)]
    if conditions.chill:
        terms.append(Term("Wind", -conditions.chill, is_wind=True))
    terms += [Term(effect.name, effect.degrees) for effect in subject.effects if effect.degrees]
    room = stop_at - total(terms)
    if room > 0 and conditions.warmth:
        terms.append(Term("Fire", min(conditions.warmth, room)))
    if room < 0 and conditions.shade and book.runequest.shade:
        terms.append(Term("Shelter", max(-book.runequest.shade, room)))
    return terms


def _outside(temperature: int, low: int, high: int) -> int:
    return min(0, temperature - low) + max(0, temperature - high)


def _clothing(book: RuleBook, subject: Subject, around: int) -> list[Term]:
    """Gives what each garment adds in surroundings of `around` degrees, once what does harm is loosened."""
    low = subject.species.low_optimal
    high = subject.species.high_optimal
    worn = (*subject.garments, book.soaked) if subject.wet else subject.garments
    # From the middle of the optimal range to its top, the Cold figure gives way to the Warm one.
    warmth = 1.0 if around >= high else max(0.0, (2 * around - low - high) / max(1, high - low))
    values = [
        round_half_away(round(garment.cold - (garment.warm + garment.cold) * warmth, 6)) for garment in worn
    ]
    excess = _outside(around + sum(values), low, high)
    terms = []
    for garment, value in zip(worn, values, strict=True):
        loosened = 0
        if value * excess > 0 and garment is not book.soaked and subject.loosens(garment):
            loosened = min(value, excess, key=abs)
            excess -= loosened
        terms.append(Term(garment.name, value - loosened, loosened))
    return terms


def assess_degrees(book: RuneQuestBook, subject: Subject, conditions: PointConditions) -> DegreeAssessment:
    species = subject.species
    if conditions.haven:
        comfort = max(species.low_optimal, min(species.high_optimal, book.runequest.haven))
        return DegreeAssessment(
            terms=(Term("Haven", comfort),), feels_like=comfort, beyond=0, spared="haven", strain=COMFORT
        )
    # Nobody sits so near a fire that it overheats them in what they wear.
    for warmth in range(conditions.warmth, -1, -1):
        terms = terms_before_clothing(book, subject, replace(conditions, warmth=warmth), species.high_optimal)
        terms += _clothing(book, subject, total(terms))
        if total(terms) <= species.high_optimal:
            break
    temperature = total(terms)
    beyond = _outside(temperature, species.low_optimal, species.high_optimal)
    spared: Spared = ""
    strain = COMFORT
    if beyond and is_immune(subject, cold=beyond < 0):
        spared = "immune"
    elif abs(beyond) > book.runequest.tolerance:
        past = abs(_outside(temperature, species.low_survivable, species.high_survivable))
        strain = PointStrain(abs(beyond) - past, min(past, MOST_DICE), Discomfort(temperature, beyond))
    elif beyond:
        spared = "tolerance"
    return DegreeAssessment(
        terms=tuple(terms), feels_like=temperature, beyond=beyond, spared=spared, strain=strain
    )
