"""A character holds what the GM enters, and the timers that play keeps."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_type_hints

from msgspec import Meta, field

from gm_weather.model.fatigue_levels import LevelName
from gm_weather.model.limits import (
    Appetite,
    Celsius,
    Characteristic,
    Degrees,
    Id,
    LongText,
    Maximum,
    Minutes,
    Multiplier,
    Name,
    Points,
    Score,
    ShortText,
    Span,
)
from gm_weather.model.progress_parts import Parts
from gm_weather.model.record import Record
from gm_weather.model.rule_book import Gifts

Ration = Literal["full", "half", "none"]
Switch = Literal[
    "wet", "resting", "keeps_clothes_on", "keeps_armour_on", "armour_packed", "own_dice", "aside", "hidden"
]
Provision = Literal["food", "water"]
PROVISIONS: tuple[Provision, ...] = ("food", "water")
Wardrobe = Annotated[tuple[Name, ...], Meta(max_length=50)]


class Effect(Record, frozen=True, omit_defaults=True):
    """An effect is magic or a gift. The rule book's effect of that name fills in blank degrees or gifts."""

    name: Name
    degrees: Degrees | None = None
    gives: Gifts | None = None
    minutes: Span | None = None  # left to run; None is permanent
    hidden: bool = False  # from the players


Effects = Annotated[tuple[Effect, ...], Meta(max_length=50)]


class Need(Record, frozen=True, omit_defaults=True):
    """Counts the minutes for which someone has food or water, or has gone without."""

    ration: Minutes = 0  # left of the last one that they had
    half: bool = False  # that was a half ration
    part: Minutes = 0  # their share of a short store, which begins when that ration ends
    without: Minutes = 0  # half rations count for a part of their time
    empty: Minutes = 0  # since they last had any at all
    on_half: Minutes = 0  # spent on half rations, and not yet worth a minute without
    set_in: bool = False  # the danger has struck once
    towards: Parts = 0  # its next strike. Left out, it follows from `without`
    unfed: bool = False  # the log has said that they go without


class Timers(Record, frozen=True, omit_defaults=True):
    dried: Parts = 0
    food: Need = Need()
    water: Need = Need()
    in_water: Minutes = 0  # since the water last struck


class FieldInfo(NamedTuple):
    """Describes a field of a character. Whatever copies, resets, exports or logs one goes by this."""

    # identity: who they are, and where. sheet: their figures and how they are played, which an import can
    # update. belongings: what they have, which goes with them to another campaign. moment: what play has done
    # to them, which does not.
    kind: Literal["identity", "sheet", "belongings", "moment"]
    heading: str = ""  # of its column in an exported roster; empty if it has none
    words: tuple[str, str] | None = None  # for a switch that the log tells of: off, and on


class Character(Record, frozen=True):
    """The fields are in the order of a roster's columns. A figure that is None is the usual one for them."""

    name: Annotated[Name, FieldInfo("identity", "Name")]
    id: Annotated[Id, FieldInfo("identity")] = ""
    group: Annotated[ShortText, FieldInfo("identity", "Group")] = ""
    species: Annotated[Name, FieldInfo("sheet", "Species")] = "Human"
    strength: Annotated[Characteristic, FieldInfo("sheet", "STR")] = field(default=12, name="str")
    con: Annotated[Characteristic, FieldInfo("sheet", "CON")] = 12
    siz: Annotated[Characteristic, FieldInfo("sheet", "SIZ")] = 12
    enc: Annotated[Score, FieldInfo("sheet", "ENC")] = 0
    endurance: Annotated[Score | None, FieldInfo("sheet", "Endurance")] = None
    survival: Annotated[Score | None, FieldInfo("sheet", "Survival")] = None
    move: Annotated[Score | None, FieldInfo("sheet", "Move")] = None
    wearing: Annotated[Wardrobe, FieldInfo("belongings", "Clothing")] = ()
    wet: Annotated[bool, FieldInfo("moment", "Wet", ("dry", "wet"))] = False
    resting: Annotated[bool, FieldInfo("moment", "Resting", ("stops resting", "resting"))] = False
    keeps_clothes_on: Annotated[
        bool, FieldInfo("sheet", "Keeps clothes on", ("dresses for the weather", "keeps all clothes on"))
    ] = False
    suitably_dressed: Annotated[bool | None, FieldInfo("sheet", "Suitably dressed")] = None
    effects: Annotated[Effects, FieldInfo("belongings", "Weather effects")] = ()
    fatigue_level: Annotated[LevelName, FieldInfo("moment", "Fatigue level")] = "Fresh"
    # Kept as losses, so that changing a characteristic moves the current figure with its maximum.
    fatigue_lost: Annotated[int, Meta(ge=0, le=10_000_000), FieldInfo("moment", "Fatigue points lost")] = 0
    damage: Annotated[Points, FieldInfo("moment", "Hit points lost")] = 0
    max_fatigue: Annotated[Maximum | None, FieldInfo("sheet", "Max fatigue points")] = None
    max_hit_points: Annotated[Maximum | None, FieldInfo("sheet", "Max hit points")] = None
    food_ration: Annotated[Ration, FieldInfo("moment", "Food ration")] = "full"
    water_ration: Annotated[Ration, FieldInfo("moment", "Water ration")] = "full"
    food_appetite: Annotated[Appetite | None, FieldInfo("sheet", "Food appetite")] = None
    water_appetite: Annotated[Appetite | None, FieldInfo("sheet", "Water appetite")] = None
    thirst_onset: Annotated[Multiplier | None, FieldInfo("sheet", "Thirst onset")] = None
    own_dice: Annotated[bool, FieldInfo("sheet", "Own dice")] = False
    aside: Annotated[bool, FieldInfo("moment", "Set aside", ("back in play", "set aside"))] = False
    hidden: Annotated[
        bool, FieldInfo("sheet", "Hidden", ("shown to the players", "hidden from the players"))
    ] = False
    notes: Annotated[LongText, FieldInfo("belongings", "Notes")] = ""
    keeps_armour_on: Annotated[bool, FieldInfo("sheet", "Keeps armour on")] = False
    # A careful party has packed their armour, until the next camp.
    armour_packed: Annotated[bool, FieldInfo("moment", words=("armour on again", "armour packed"))] = False
    # The temperature of water that they are in up to the neck.
    in_water: Annotated[Celsius | None, FieldInfo("moment", "In water")] = None
    timers: Annotated[Timers, FieldInfo("moment")] = Timers()
    # Each rule set's own records, under their `StateSlot.key`.
    rule_sheet: Annotated[Mapping[str, Any], FieldInfo("sheet")] = {}
    rule_state: Annotated[Mapping[str, Any], FieldInfo("moment")] = {}


def _field_info(name: str, annotation: object) -> FieldInfo:
    for part in get_args(annotation):
        if isinstance(part, FieldInfo):
            return part
    raise TypeError(f"Character.{name} needs a FieldInfo.")


CHARACTER_FIELDS = {
    name: _field_info(name, annotation)
    for name, annotation in get_type_hints(Character, include_extras=True).items()
    if name in Character.__struct_fields__
}


def fields_of_kind(*kinds: str) -> tuple[str, ...]:
    return tuple(name for name, info in CHARACTER_FIELDS.items() if info.kind in kinds)
