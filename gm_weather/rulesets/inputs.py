"""Holds what a rule set is given to judge: a group's surroundings, and the character who meets them."""

from collections.abc import Iterable
from typing import NamedTuple

from gm_weather.model.record import Record
from gm_weather.model.rule_book import EffectKind, Garment, Gift, Shelter, Species
from gm_weather.model.where import where_of


class Environment(NamedTuple):
    """Holds a group's surroundings, in the whole numbers that the rules read."""

    air: int  # °C
    wind: int  # STR, in the open
    humidity: int
    shelter: Shelter
    fire: int  # its intensity, or 0 while it is out
    warmth: int  # the degrees that the fire gives
    weather_number: int | None  # one that the GM has set
    soaking: bool = False  # rain that wets is reaching them
    damp: bool = False  # any rain is, however light

    @property
    def is_safe(self) -> bool:
        return where_of(self.shelter.name).is_safe

    @property
    def felt_wind(self) -> int:
        return 0 if self.shelter.stops_wind else self.wind


class Subject(Record, frozen=True, cache_hash=True):
    """Holds all of a character that the weather meets. `effects` includes the group's."""

    species: Species
    garments: tuple[Garment, ...]
    effects: tuple[EffectKind, ...]
    wet: bool
    resting: bool
    keeps_clothes_on: bool
    sheds_armour: bool  # they are at rest or down, and do not keep it on
    suitably_dressed: bool | None
    con: int

    def has(self, gift: Gift) -> bool:
        return any(gift in effect.gives for effect in self.effects)

    def loosens(self, garment: Garment) -> bool:
        """Says whether they would open or shed a garment if it did them harm."""
        return self.sheds_armour if garment.armour else not self.keeps_clothes_on


class Term(NamedTuple):
    """A term is one line of a sum. `loosened` is the part of a garment's figure that does not count."""

    name: str
    value: int
    loosened: int = 0
    is_wind: bool = False


def total(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def is_immune(subject: Subject, *, cold: bool) -> bool:
    return subject.has("cold immunity" if cold else "heat immunity")
