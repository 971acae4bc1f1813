"""Log entries. They hold facts, and reports/ words them in the GM's units."""

from typing import Annotated, Literal

from msgspec import Meta

from gm_weather.model.base import Record
from gm_weather.model.character import Provision, Reading, Wardrobe
from gm_weather.model.levels import LevelName
from gm_weather.model.limits import (
    MAX_CHARACTERS,
    MAX_ROWS,
    Count,
    Dice,
    Figure,
    Fire,
    Id,
    Kilometres,
    Label,
    Minutes,
    Rain,
    Store,
    Text,
)
from gm_weather.model.rule_book import EffectKind, GradeName, ShelterName
from gm_weather.model.weather import Falling, Sky

Danger = Literal["exposure", "thirst", "hunger"]
DANGERS: tuple[Danger, ...] = ("exposure", "thirst", "hunger")
Labels = Annotated[tuple[Label, ...], Meta(max_length=MAX_ROWS)]
ActiveEffects = Annotated[tuple[EffectKind, ...], Meta(max_length=50)]


class Dated(Record, frozen=True, omit_defaults=True, gc=False, tag_field="event"):
    minute: Minutes
    who: Id = ""  # a character, a group, or nobody
    chapter: Count = 0


class Loss(Dated, frozen=True, kw_only=True, tag="loss"):
    reading: Reading  # the worst of the minutes paid for
    minutes: Count = 60
    varied: bool = False
    flat: Count = 0
    sets: Count = 0  # of the two dice below
    fatigue_dice: Dice = "1D6"
    wound_dice: Dice = "1D3-1"
    fatigue_roll: Count = 0
    wound_roll: Count = 0
    fatigue_lost: Count = 0
    hit_points_lost: Count = 0
    fatigue: Figure
    hit_points: Figure


class Recovery(Dated, frozen=True, kw_only=True, tag="recovery"):
    of: Literal["fatigue", "hit points"] = "fatigue"
    dice: Dice
    roll: Count
    gained: Count
    fatigue: Figure
    hit_points: Figure


class Roll(Dated, frozen=True, kw_only=True, tag="roll"):
    """An Endurance roll."""

    danger: Danger
    half_rations: bool = False
    by: Literal["program", "player", "waived", "no dice"] = "program"
    roll: Count = 0
    target: Figure = 0
    grade: GradeName = "Standard"
    failed: bool = False
    level: LevelName


class Rested(Dated, frozen=True, kw_only=True, tag="rested"):
    minutes: Minutes
    level: LevelName


class Fate(Dated, frozen=True, kw_only=True, tag="fate"):
    fate: Literal["collapses", "incapacitated", "rises", "dies"]
    cause: Literal["", "cold", "heat", Danger] = ""


class Act(Dated, frozen=True, kw_only=True, tag="act"):
    """Something that the GM did to a character."""

    act: Literal["eats", "drinks", "healed", "harmed", "fatigue", "level", "leaves"]
    change: Figure = 0
    fatigue: Figure = 0
    hit_points: Figure = 0
    level: LevelName = "Fresh"


class Rations(Dated, frozen=True, kw_only=True, tag="rations"):
    store: Provision
    drawn: Store
    left: Store
    without: Annotated[tuple[Id, ...], Meta(max_length=MAX_CHARACTERS)] = ()


class Stock(Dated, frozen=True, kw_only=True, tag="stock"):
    """A store that the GM set, or firewood that burnt out."""

    store: Literal[Provision, "firewood"]
    left: Store | None
    burnt: bool = False


class Warmth(Dated, frozen=True, kw_only=True, tag="warmth"):
    intensity: Fire
    dice: Dice
    roll: Count
    warmth: Count


class RainRoll(Dated, frozen=True, kw_only=True, tag="rain roll"):
    roll: Count
    chance: Count
    falling: Falling = ""
    rate: Rain = 0.0
    minutes: Minutes = 0


class Note(Dated, frozen=True, kw_only=True, tag="note"):
    text: Text


class Turn(Dated, frozen=True, kw_only=True, tag="turn"):
    """A change to the campaign as a whole."""

    of: Literal["date", "rules", "rule book", "calendar", "archive"]
    to: Label = ""
    was: Label = ""  # the rules before


class Kit(Record, frozen=True, omit_defaults=True):
    """A character's part in what the weather does to them."""

    name: Label
    group: Id
    species: Label
    wearing: Wardrobe = ()
    wet: bool = False
    resting: bool = False
    keeps_clothes_on: bool = False
    aside: bool = False
    effects: ActiveEffects = ()


class Camp(Record, frozen=True, omit_defaults=True):
    """A group's part in what the weather does to its members."""

    name: Label
    shelter: ShelterName = "open"
    fire: Fire = 0
    camped: bool = False
    resting: bool = False
    effects: ActiveEffects = ()


class Change(Dated, frozen=True, kw_only=True):
    """A whole new state, from which the past is redrawn. The first of its kind has nothing `changed`."""

    changed: Labels = ()
    began: Labels = ()  # effects or plans
    ended: Labels = ()


class KitChange(Change, frozen=True, kw_only=True, tag="kit"):
    state: Kit


class CampChange(Change, frozen=True, kw_only=True, tag="camp"):
    state: Camp
    travelled: Kilometres = 0.0


class SkyChange(Change, frozen=True, kw_only=True, tag="sky"):
    state: Sky


Entry = (
    Loss
    | Recovery
    | Roll
    | Rested
    | Fate
    | Act
    | Rations
    | Stock
    | Warmth
    | RainRoll
    | Note
    | Turn
    | KitChange
    | CampChange
    | SkyChange
)
