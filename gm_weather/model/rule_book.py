"""The tables and rulings that a campaign is played by. Each campaign carries its own copy."""

from typing import Annotated, Literal

from msgspec import Meta

from gm_weather.model.base import Record
from gm_weather.model.levels import LevelName
from gm_weather.model.limits import (
    MAX_ROWS,
    Appetite,
    Degrees,
    Dice,
    Label,
    Multiplier,
    Name,
    Rain,
    Score,
    Share,
    Span,
    WeatherNumber,
    WholeCelsius,
)
from gm_weather.model.rulings import CommonRulings, MythrasRulings, RuneQuestRulings, Small

ShelterName = Literal["open", "windbreak", "tent", "indoors", "haven"]
Gift = Literal["cold immunity", "heat immunity", "no food", "no water", "keeps rain off"]
GradeName = Literal["Standard", "Hard", "Formidable", "Herculean", "Hopeless", "no activity"]
ClimateRowName = Literal["Glacial", "Freezing", "Cold", "Chill", "Cool", "Warm", "Hot"]
Gifts = Annotated[tuple[Gift, ...], Meta(max_length=5)]


class Species(Record, frozen=True):
    name: Name
    low_survivable: WholeCelsius
    low_optimal: WholeCelsius
    high_optimal: WholeCelsius
    high_survivable: WholeCelsius
    move: Score = 6
    food_appetite: Appetite = 1.0
    water_appetite: Appetite = 1.0
    thirst_onset: Multiplier = 1.0

    def __post_init__(self) -> None:
        if not self.low_survivable <= self.low_optimal <= self.high_optimal <= self.high_survivable:
            raise ValueError("the four limits must run from coldest to hottest")


class Garment(Record, frozen=True):
    name: Name
    cold: Degrees = 0
    warm: Degrees = 0
    number: Annotated[int, Meta(ge=-9, le=9)] = 0
    armour: bool = False


class EffectKind(Record, frozen=True):
    name: Name
    degrees: Degrees = 0
    gives: Gifts = ()


class Shelter(Record, frozen=True):
    name: ShelterName
    stops_wind: bool = False
    stops_rain: bool = False
    shade: bool = False  # also holds a fire's warmth, under Mythras
    indoor_fire: bool = False


class NumberBand(Record, frozen=True):
    number: WeatherNumber
    up_to: WholeCelsius


class GapLoss(Record, frozen=True):
    gap: Small
    fatigue: Small
    dice: Annotated[int, Meta(ge=0, le=99)]


class TemperatureRow(Record, frozen=True):
    name: ClimateRowName
    up_to: WholeCelsius
    rate: Span | None = None  # minutes between exposure rolls; None is no risk
    clothing: Degrees | None = None  # the least Cold total (Warm, for Hot) that is suitable


class WindRow(Record, frozen=True):
    name: Name
    up_to: Small
    grade: GradeName = "Standard"
    movement: Share = "1"
    cooler: Small = 0


class HumidityRow(Record, frozen=True):
    cloud: Name
    up_to: Small
    dehydration: Span
    fall: Label = ""
    least: Rain = 0.0
    most: Rain = 0.0
    duration: Dice = "1D1"
    duration_unit: Span = 1  # minutes for each pip

    def __post_init__(self) -> None:
        if self.least > self.most:
            raise ValueError("the least amount is more than the most")


class Grade(Record, frozen=True):
    name: GradeName
    share: Share
    penalty: Small


class FatigueLevel(Record, frozen=True):
    name: LevelName
    grade: GradeName = "Standard"
    metres_lost: Small = 0
    movement: Share = "1"
    initiative_lost: Small = 0
    action_points_lost: Small = 0
    recovery: Span | None = None


def _rows(count: int) -> Meta:
    return Meta(min_length=count, max_length=count)


class RuleBook(Record, frozen=True, cache_hash=True):
    common: CommonRulings
    runequest: RuneQuestRulings
    mythras: MythrasRulings
    species: Annotated[tuple[Species, ...], Meta(min_length=1, max_length=MAX_ROWS)]
    clothing: Annotated[tuple[Garment, ...], Meta(max_length=MAX_ROWS)]
    soaked: Garment
    effects: Annotated[tuple[EffectKind, ...], Meta(max_length=MAX_ROWS)]
    shelters: Annotated[tuple[Shelter, ...], _rows(5)]
    weather_numbers: Annotated[tuple[NumberBand, ...], _rows(7)]
    gaps: Annotated[tuple[GapLoss, ...], _rows(4)]
    temperatures: Annotated[tuple[TemperatureRow, ...], _rows(7)]
    winds: Annotated[tuple[WindRow, ...], _rows(7)]
    humidities: Annotated[tuple[HumidityRow, ...], _rows(8)]
    grades: Annotated[tuple[Grade, ...], _rows(6)]
    fatigue_levels: Annotated[tuple[FatigueLevel, ...], _rows(10)]

    def shelter(self, name: ShelterName) -> Shelter:
        return next(row for row in self.shelters if row.name == name)
