"""A character: what the GM enters, and the timers that play keeps."""

from typing import Annotated, Literal

from msgspec import Meta, field

from gm_weather.model.base import Record
from gm_weather.model.levels import LevelName
from gm_weather.model.limits import (
    Appetite,
    Characteristic,
    Count,
    Degrees,
    Figure,
    Id,
    Label,
    Maximum,
    Minutes,
    Multiplier,
    Name,
    Points,
    Score,
    Span,
    Text,
)
from gm_weather.model.rule_book import Gifts

Ration = Literal["full", "half", "none"]
Provision = Literal["food", "water"]
PROVISIONS: tuple[Provision, ...] = ("food", "water")
Wardrobe = Annotated[tuple[Name, ...], Meta(max_length=50)]
Owed = Annotated[int, Meta(ge=0, le=1_000_000)]


class Effect(Record, frozen=True, omit_defaults=True):
    """Magic or a gift. What it leaves as None comes from the rule book's effect of the same name."""

    name: Name
    degrees: Degrees | None = None
    gives: Gifts | None = None
    minutes: Span | None = None  # left to run; None is permanent


Effects = Annotated[tuple[Effect, ...], Meta(max_length=50)]


class Need(Record, frozen=True, omit_defaults=True):
    """Food or water, in minutes."""

    ration: Minutes = 0
    half: bool = False
    without: Minutes = 0
    since_roll: Minutes | None = None  # None until the danger has set in


class Reading(Record, frozen=True, omit_defaults=True, gc=False):
    """Why points are being lost."""

    temperature: Figure = 0
    beyond: Figure = 0  # degrees outside optimal, or the gap; negative in the cold
    weather_number: Figure | None = None


class PointTimers(Record, frozen=True, omit_defaults=True):
    outside: Count = 0  # minutes not yet paid for
    fatigue: Owed = 0  # sixtieths of a point
    dice: Owed = 0  # sixtieths of a set of dice
    worst: Reading | None = None
    varied: bool = False
    rest: Minutes = 0
    healing: Minutes = 0


class LevelTimers(Record, frozen=True, omit_defaults=True):
    exposure: Minutes = 0  # towards onset, or since the last roll
    exposed: bool = False
    safe: Minutes = 0
    half_rations: Minutes = 0
    rest: Minutes = 0
    rest_level: LevelName = "Fresh"  # the level that `rest` was counted at


class Timers(Record, frozen=True, omit_defaults=True):
    # The losses that last meant death and collapse, by which a change of characteristics is noticed.
    fatal_damage: Count = 0
    collapsing_loss: Count = 0
    drying: Minutes = 0
    food: Need = Need()
    water: Need = Need()
    points: PointTimers = PointTimers()
    levels: LevelTimers = LevelTimers()


class Character(Record, frozen=True):
    name: Name
    id: Id = ""
    group: Label = ""
    species: Name = "Human"
    strength: Characteristic = field(default=12, name="str")
    con: Characteristic = 12
    siz: Characteristic = 12
    enc: Score = 0
    # None: as the characteristics or the species give it.
    endurance: Score | None = None
    move: Score | None = None
    max_fatigue: Maximum | None = None
    max_hit_points: Maximum | None = None
    food_appetite: Appetite | None = None
    water_appetite: Appetite | None = None
    thirst_onset: Multiplier | None = None
    suitably_dressed: bool | None = None

    wearing: Wardrobe = ()
    wet: bool = False
    resting: bool = False
    keeps_clothes_on: bool = False
    effects: Effects = ()
    food_ration: Ration = "full"
    water_ration: Ration = "full"
    own_dice: bool = False
    aside: bool = False
    notes: Text = ""

    # Kept as losses, so that changing a characteristic moves the current figure with its maximum.
    fatigue_lost: Annotated[int, Meta(ge=0, le=10_000_000)] = 0
    damage: Points = 0
    fatigue_level: LevelName = "Fresh"
    timers: Timers = Timers()
