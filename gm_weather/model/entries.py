"""Log entries hold facts, which views/ puts into words in the GM's units."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta

from gm_weather.model.character import Character, Provision, Wardrobe
from gm_weather.model.group import HOLD_UPS, ActivityName, Reason, StoreName
from gm_weather.model.limits import (
    MAX_CHARACTERS,
    MAX_SKY_PLANS,
    Celsius,
    Count,
    Dice,
    FireIntensity,
    Id,
    Kilometres,
    LongText,
    Minutes,
    RainRate,
    ShortText,
    SignedCount,
    StoreAmount,
)
from gm_weather.model.record import Record
from gm_weather.model.rule_book import ActiveEffect, ShelterName
from gm_weather.model.weather import Air, Falling, Sky, Weather
from gm_weather.model.where import Where, where_of

ShortTexts = Annotated[tuple[ShortText, ...], Meta(max_length=MAX_SKY_PLANS)]
Belonging = Literal[
    "shelter", "fire", "food", "water", "firewood", "clothing", "bedding", "armour", "beasts", "ship"
]
BELONGINGS: tuple[Belonging, ...] = get_args(Belonging)
BadGround = Literal["", "deep snow", "floods"]
ActiveEffectList = Annotated[tuple[ActiveEffect, ...], Meta(max_length=50)]


class Entry(Record, frozen=True, omit_defaults=True, gc=False, tag_field="event"):
    minute: Minutes
    who: Id = ""  # a character, a group, or nobody
    chapter: Count = 0


class StatusChange(Entry, frozen=True, kw_only=True, tag="fate"):
    fate: Literal["collapses", "incapacitated", "faints", "rises", "dies"]
    cause: ShortText = ""  # such as cold or thirst


class GmAction(Entry, frozen=True, kw_only=True, tag="act"):
    act: Literal["eats", "drinks", "leaves", "changes"]
    gauge: ShortText = ""  # the key of the gauge that was changed
    change: SignedCount = 0
    dice: Dice | None = None  # that gave the amount
    roll: Count = 0
    reason: ShortText = ""
    values: Mapping[str, int] = {}  # of the gauges afterwards


class RationsDrawn(Entry, frozen=True, kw_only=True, tag="rations"):
    store: Provision
    drawn: StoreAmount
    left: StoreAmount | None  # None in the players' copy, unless it is 0
    without: Annotated[tuple[Id, ...], Meta(max_length=MAX_CHARACTERS)] = ()  # the characters who got none
    divided: bool = False  # there was not a ration for each, so each has a part
    half: bool = False  # someone who is not hidden drew a half ration


class StoreChange(Entry, frozen=True, kw_only=True, tag="stock"):
    """Records that the GM set a store, or that the firewood burnt out."""

    store: Literal[Provision, "firewood"]
    left: StoreAmount | None  # None: not counted, or the players' copy
    burnt: bool = False


class StoreFilled(Entry, frozen=True, kw_only=True, tag="filled"):
    """Records that a store was filled from the land, the rain, a well or a haven."""

    store: StoreName
    added: StoreAmount
    left: StoreAmount | None  # None in the players' copy
    at: ShortText = ""  # the well or the haven, if it has a name
    place: Id = ""  # its id, if it is on the map


class GearLost(Entry, frozen=True, kw_only=True, tag="gear lost"):
    """Records what a wreck, a capture or a robbery took from a group."""

    lost: Annotated[tuple[Belonging, ...], Meta(max_length=len(BELONGINGS))]
    by: Annotated[tuple[Id, ...], Meta(max_length=MAX_CHARACTERS)] = ()  # if it was only by some of them


class FireWarmth(Entry, frozen=True, kw_only=True, tag="warmth"):
    intensity: FireIntensity
    dice: Dice
    roll: Count
    warmth: Count  # the degrees that it gives


class RainRoll(Entry, frozen=True, kw_only=True, tag="rain roll"):
    roll: Count
    chance: Count  # in 100
    falling: Falling = ""
    rate: RainRate = 0.0
    strength: ShortText = ""  # the rule book's name for that rate at the time
    minutes: Minutes = 0  # that it lasts


class LegStart(Entry, frozen=True, kw_only=True, tag="leg"):
    to: ShortText
    km: Kilometres
    terrain: ShortText
    by: ShortText
    lacks_mounts: bool = False  # so that they walk
    climate: ShortText = ""  # the title of a new one
    # On a map, the land can change several times between two places. `to` is then the next place.
    away: Kilometres = 0.0  # how far that is, if this leg does not reach it
    onward: bool = False  # they do not set out from a place, and only go on into other land
    secret: bool = False  # the players do not know of that place
    place: Id = ""  # its id, if it is on the map
    start: ShortText = ""  # the place at which the route begins, on its first leg
    start_place: Id = ""  # its id, likewise


class Arrival(Entry, frozen=True, kw_only=True, tag="arrival"):
    at: ShortText
    last: bool = False  # the end of the route
    dry: bool = False  # they find that its well has failed
    place: Id = ""  # its id, if it is on the map


class Answered(Entry, frozen=True, kw_only=True, tag="answer"):
    """Records what a group chose, when the clock stopped to ask."""

    question: ShortText  # its kind, as `stop_at` names it
    about: ShortText = ""  # the weather, the place or the other group
    answer: ShortText  # its key, such as wait or push on
    title: LongText  # as its button had it
    naming: ShortText = ""  # the garment or the haven
    shown: bool = False  # to the players


class Note(Entry, frozen=True, kw_only=True, tag="note"):
    text: LongText
    shared: bool = False  # with the players


class SkyReading(Entry, frozen=True, kw_only=True, tag="sky reading"):
    """Records a forecast as a character judges it. The players may see its text."""

    text: LongText
    roll: Count
    target: Count  # their Survival


class CampaignEvent(Entry, frozen=True, kw_only=True, tag="turn"):
    of: Literal["date", "rules", "rule book", "calendar", "archive"]
    to: ShortText = ""
    was: ShortText = ""  # the rules before


class CharacterState(Record, frozen=True, omit_defaults=True, gc=False):
    """Holds a character's part in what the weather does to them. Its fields are named as in `Character`."""

    name: ShortText
    group: Id
    species: ShortText
    wearing: Wardrobe = ()
    wet: bool = False
    resting: bool = False
    keeps_clothes_on: bool = False
    aside: bool = False
    hidden: bool = False
    armour_packed: bool = False
    in_water: Celsius | None = None
    suitably_dressed: bool | None = None
    effects: ActiveEffectList = ()
    # These three are not on the character's record, because they follow from the group's.
    tended: bool = False  # they are down, and their companions have bedded them
    carried: bool = False  # while they are down
    armour_off: bool = False  # because they are down


def character_state(character: Character, **present: Any) -> CharacterState:
    recorded = {
        name: getattr(character, name) for name in CharacterState.__struct_fields__ if name not in present
    }
    return CharacterState(**recorded | present)


class CampState(Record, frozen=True, omit_defaults=True, gc=False):
    """Holds a group's part in what the weather does to its members."""

    name: ShortText
    shelter: ShelterName = "open"
    fire: FireIntensity = 0
    activity: ActivityName = "halt"
    fire_out: Literal["", "rain", "wind"] = ""  # what keeps it from burning
    effects: ActiveEffectList = ()
    secret: bool = False  # its name is kept from the players
    reason: Reason = ""
    waiting_for: Id = ""  # the character for whom they shelter or stand still
    routine_fire: bool = False  # the routine lights it and lets it go out, and not the GM
    terrain: ShortText = ""  # that they are in, if it is named
    vessel: ShortText = ""  # the means by which they travel, if it is afloat
    aboard: bool = False  # and they are not ashore
    air: Air | None = None  # underground
    spot: ShortText = ""
    unpitched: bool = False  # they rest, but nobody was able to make a camp

    @property
    def where(self) -> Where:
        return where_of(self.shelter, aboard=self.aboard)

    @property
    def resting(self) -> bool:
        """A boat that is under way takes everyone's work, as a ship does not."""
        is_rowing = self.shelter == "open" and self.activity == "travel" and self.reason not in HOLD_UPS
        return self.activity == "camp" or (self.aboard and not is_rowing)


class StateChange(Entry, frozen=True, kw_only=True):
    """Records a whole new state, from which the past is redrawn. The first of a kind has no `changed`."""

    changed: ShortTexts = ()  # the names of the state's fields
    began: ShortTexts = ()  # the names of effects or plans
    ended: ShortTexts = ()


class CharacterChange(StateChange, frozen=True, kw_only=True, tag="kit"):
    state: CharacterState


class CampChange(StateChange, frozen=True, kw_only=True, tag="camp"):
    state: CampState
    travelled: Kilometres = 0.0
    covered: Kilometres = 0.0  # by the march that this ends
    slowed_by: BadGround = ""  # what at least halves their pace here, if they are on the way


class SkyChange(StateChange, frozen=True, kw_only=True, tag="sky"):
    state: Sky
    travelled: Kilometres = 0.0
    # What it came to under the rule book of the time.
    weather: Weather | None = None
    falling: Falling = ""
    strength: ShortText = ""


# Each rule set adds entries of its own to these.
SHARED_ENTRIES: tuple[type[Entry], ...] = (
    StatusChange,
    GmAction,
    RationsDrawn,
    StoreChange,
    StoreFilled,
    GearLost,
    FireWarmth,
    RainRoll,
    LegStart,
    Arrival,
    Answered,
    Note,
    SkyReading,
    CampaignEvent,
    CharacterChange,
    CampChange,
    SkyChange,
)
