"""What a rule set is given, and what it gives back."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from gm_weather.model.base import Record
from gm_weather.model.character import Character, Need
from gm_weather.model.entries import Entry
from gm_weather.model.rule_book import EffectKind, Garment, Gift, RuleBook, Shelter, Species
from gm_weather.rules.dice import Cup

NEVER = 10**15


class Setting(NamedTuple):
    """A group's surroundings, in the whole numbers that the rules read."""

    air: int
    wind: int
    humidity: int
    shelter: Shelter
    fire: int
    warmth: int
    weather_number: int | None

    @property
    def felt_wind(self) -> int:
        return 0 if self.shelter.stops_wind else self.wind


class Wearer(Record, frozen=True, cache_hash=True):
    """All of a character that the weather meets. `effects` includes the group's."""

    species: Species
    garments: tuple[Garment, ...]
    effects: tuple[EffectKind, ...]
    wet: bool
    resting: bool
    keeps_clothes_on: bool
    suitably_dressed: bool | None
    con: int
    thirst_onset: float

    def has(self, gift: Gift) -> bool:
        return any(gift in effect.gives for effect in self.effects)

    def loosens(self, garment: Garment) -> bool:
        return not self.keeps_clothes_on and (self.resting or not garment.armour)


class Term(NamedTuple):
    """One line of a sum. `loosened` is the part of a garment's figure that does not count."""

    name: str
    value: int
    loosened: int = 0


class Want:
    """A character's need of food or of water while the clock runs."""

    __slots__ = ("half", "ration", "since_roll", "supplied", "without")

    def __init__(self, need: Need) -> None:
        self.ration, self.half = need.ration, need.half
        self.without, self.since_roll = need.without, need.since_roll
        self.supplied = False  # by plenty, a haven or having no need

    @property
    def lacking(self) -> bool:
        return not (self.supplied or self.ration)

    @property
    def short(self) -> bool:
        return self.half and not self.supplied

    def satisfy(self) -> None:
        self.without, self.since_roll = 0, None

    def pass_time(self, minutes: int) -> None:
        if self.supplied:
            self.without, self.since_roll = 0, None
        elif not self.ration:
            self.without += minutes
        if self.ration:
            self.ration = max(0, self.ration - minutes)
            self.half = self.half and self.ration > 0

    def stored(self) -> Need:
        return Need(self.ration, self.half, self.without, self.since_roll)


@dataclass(slots=True)
class Body:
    """What a course reads and writes as it plays."""

    character: Character
    book: RuleBook
    cup: Cup
    entries: list[Entry]
    chapter: int
    food: Want
    water: Want
    resting: bool = False


class Assessment(Protocol):
    """How the weather bears on one character. The engine applies `strain`; the rest explains it."""

    @property
    def strain(self) -> Any:
        """Comparable for equality, with a `severity` by which a worse strain sorts later."""


class Course(Protocol):
    """A character's losses and recovery over time."""

    strain: Any
    down: bool
    wounded: bool
    dead: bool

    @property
    def harmful(self) -> bool:
        """Whether they are past their survivable limit."""

    @property
    def lethal(self) -> bool:
        """Whether the next loss could kill them."""

    @property
    def pace(self) -> float:
        """The share of a day's travel that they can still manage."""

    def wait(self) -> int:
        """Minutes until something can next happen, at least 1."""

    def play(self, minutes: int, now: int) -> None:
        """Play no more than `wait()` minutes, which end at `now`."""

    def stored(self, character: Character) -> Character: ...


class RuleSet(Protocol):
    title: str
    counts_points: bool  # fatigue points, hit points and a fire's degrees, as against fatigue levels

    def gist(self, book: RuleBook, setting: Setting) -> Hashable:
        """The part of a setting that decides the strain, so that the engine can remember strains by it."""

    def assess(self, book: RuleBook, wearer: Wearer, setting: Setting) -> Assessment: ...

    def course(self, body: Body) -> Course: ...
