"""Simon Phipp's Protection from the Elements: degrees outside a species' range cost points."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from gm_weather.model.character import Reading
from gm_weather.model.rule_book import RuleBook
from gm_weather.rules.points import COMFORT, PointCourse, PointStrain
from gm_weather.rules.protocol import Body, Setting, Term, Wearer

# Far past what kills anyone; it keeps absurd house rules from rolling millions of dice.
MOST_DICE = 1000

Spared = Literal["", "haven", "immune", "tolerance"]


class Degrees(NamedTuple):
    terms: tuple[Term, ...]
    temperature: int
    beyond: int  # degrees outside the optimal range; negative in the cold
    spared: Spared
    strain: PointStrain


def wind_chill(book: RuleBook, setting: Setting) -> int:
    return setting.felt_wind // book.runequest.wind_per_degree


def surroundings(book: RuleBook, wearer: Wearer, setting: Setting, stop_at: int) -> list[Term]:
    """The terms before clothing. Neither fire nor shade carries their sum across `stop_at`."""
    terms = [Term("Air", setting.air)]
    if chill := wind_chill(book, setting):
        terms.append(Term(f"Wind STR {setting.wind}", -chill))
    terms += [Term(effect.name, effect.degrees) for effect in wearer.effects if effect.degrees]
    room = stop_at - total(terms)
    if room > 0 and setting.warmth:
        terms.append(Term("Fire", min(setting.warmth, room)))
    if room < 0 and setting.shelter.shade and book.runequest.shade:
        terms.append(Term("Shade", max(-book.runequest.shade, room)))
    return terms


def total(terms: list[Term] | tuple[Term, ...]) -> int:
    return sum([term.value for term in terms])


def is_immune(wearer: Wearer, *, cold: bool) -> bool:
    return wearer.has("cold immunity" if cold else "heat immunity")


def _outside(temperature: int, low: int, high: int) -> int:
    return min(0, temperature - low) + max(0, temperature - high)


def _clothing(book: RuleBook, wearer: Wearer, around: int) -> list[Term]:
    low, high = wearer.species.low_optimal, wearer.species.high_optimal
    worn = (*wearer.garments, book.soaked) if wearer.wet else wearer.garments
    values = [garment.cold if around * 2 < low + high else -garment.warm for garment in worn]
    excess = _outside(around + sum(values), low, high)
    terms = []
    for garment, value in zip(worn, values, strict=True):
        loosened = 0
        if value * excess > 0 and garment is not book.soaked and wearer.loosens(garment):
            loosened = min(value, excess, key=abs)
            excess -= loosened
        terms.append(Term(garment.name, value - loosened, loosened))
    return terms


class RuneQuest:
    title = "RuneQuest"
    counts_points = True

    def gist(self, book: RuleBook, setting: Setting) -> Hashable:
        return setting.air - wind_chill(book, setting), setting.warmth, setting.shelter.name

    def assess(self, book: RuleBook, wearer: Wearer, setting: Setting) -> Degrees:
        species = wearer.species
        if setting.shelter.name == "haven":
            comfort = max(species.low_optimal, min(species.high_optimal, book.runequest.haven))
            return Degrees((Term("Haven", comfort),), comfort, 0, "haven", COMFORT)
        terms = surroundings(book, wearer, setting, species.high_optimal)
        terms += _clothing(book, wearer, total(terms))
        temperature = total(terms)
        beyond = _outside(temperature, species.low_optimal, species.high_optimal)
        spared: Spared = ""
        strain = COMFORT
        if beyond and is_immune(wearer, cold=beyond < 0):
            spared = "immune"
        elif abs(beyond) > book.runequest.tolerance:
            past = abs(_outside(temperature, species.low_survivable, species.high_survivable))
            strain = PointStrain(abs(beyond) - past, min(past, MOST_DICE), Reading(temperature, beyond))
        elif beyond:
            spared = "tolerance"
        return Degrees(tuple(terms), temperature, beyond, spared, strain)

    def course(self, body: Body) -> PointCourse:
        return PointCourse(body)
