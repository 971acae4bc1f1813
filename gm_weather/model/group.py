"""A group is the characters who share a sky, a camp and stores."""

from typing import Annotated, Literal, cast, get_args, get_type_hints

from msgspec import Meta, field
from msgspec.structs import replace

from gm_weather.model.character import Effects
from gm_weather.model.intent import (
    Intent,
    IntentKind,
    Intents,
    Phase,
    find_intent,
    with_intent,
    without_intents,
)
from gm_weather.model.limits import (
    Count,
    Elevation,
    FireIntensity,
    HexKey,
    Id,
    Kilometres,
    Minutes,
    Name,
    RainRate,
    ShortText,
    SignedCount,
    StoreAmount,
    WeatherNumber,
)
from gm_weather.model.minutes import HOUR
from gm_weather.model.record import Record
from gm_weather.model.route import Progress, Route
from gm_weather.model.rule_book import CampShelter, ShelterName
from gm_weather.model.weather import Air, Plans, Weather
from gm_weather.model.where import Where, WhereName, where_of

CampTime = Literal["night", "day", "heat", "night and heat"]
ActivityName = Literal["travel", "halt", "camp"]
Caution = Literal["careful", "press on"]
# Why a group is doing what it is. The panel, the stop, the log and the story all tell this.
Reason = Literal[
    "",  # it has nowhere to go, and nothing to say
    "march",  # it is their time to travel
    "making up",  # hours that were lost to the heat
    "no water",  # and so they march by night
    "haven near",  # they would have camped, but for a haven, or a well that they need, nearby
    "place near",  # or for another place, only minutes away
    "pressing on",  # into danger, at the GM's word
    "lost",
    "storm",  # a boat or a ship makes no headway
    "impassable",  # the land allows no pace at all
    "in water",  # someone is in the water
    "fallen",  # someone can neither walk nor be carried
    "recovering",  # one of them has risen, after all were down
    "better off",  # they stay in camp, having nowhere to go or no gear to make another
    "cold",  # they shelter from it, for someone's sake
    "heat",  # they shelter from the heat, for someone's sake
    "blinded",  # they keep to camp in a storm that hides the way
    "day done",  # the day's hours are marched
    "time to camp",  # by the routine: night, or for trolls day
    "midday",  # the routine camps through the heat of the day
    "sheltered",  # they leave this haven, shelter or fire only when they are sent on
    "underground",  # where the routine does nothing
    "stay",  # at a place, or before setting out
    "rest",
    "forage",
    "order",  # the GM has ordered it
]
SHELTERING: tuple[Reason, ...] = ("cold", "heat", "blinded")  # by choice, from the weather
# The reasons for which a group stands still when it would rather go on.
HOLD_UPS: tuple[Reason, ...] = (
    *SHELTERING,
    "lost",
    "storm",
    "impassable",
    "fallen",
    "recovering",
    "in water",
)
DAYS_MARCH = 8 * HOUR  # a pace is the distance covered in this time
StoreName = Literal["food", "water", "firewood"]
STORES: tuple[StoreName, ...] = ("food", "water", "firewood")


class Routine(Record, frozen=True):
    """A routine says when the group makes camp each day, and how."""

    camp: CampTime = "night"
    shelter: CampShelter = "tent"
    fire: FireIntensity = 2
    hours: Annotated[int, Meta(ge=1, le=16)] = 8  # of marching
    forage: bool = False
    caution: Caution = "careful"
    restock: bool = True  # they refill their food on arriving at a haven

    @property
    def has_gear(self) -> bool:
        return self.shelter != "open" or self.fire > 0


class FullStores(Record, frozen=True, omit_defaults=True):
    food: StoreAmount | None = None
    water: StoreAmount | None = None
    firewood: StoreAmount | None = None


class Doing(Record, frozen=True, omit_defaults=True):
    """Holds what the routine last decided, and the members last followed."""

    activity: ActivityName
    where: WhereName = "outdoors"
    reason: Reason = ""
    waiting_for: Id = ""
    routine_fire: FireIntensity | None = None  # as the routine has it burning; None if the fire is the GM's
    unpitched: bool = False  # they have stopped to camp, but nobody has yet been able to make one


class March(Record, frozen=True, omit_defaults=True):
    """Holds what the routine has to remember of a march. Spans are minutes on the move."""

    phase: Phase | None = None
    day: SignedCount = 0  # the date on which today's march began
    today: Minutes = 0
    since_rest: Minutes = 0
    foraging: Minutes = 0  # since the foragers last rolled
    last_camp: Kilometres | None = None  # the distance travelled when they last set out
    camp_at: Minutes = 0  # the minute at which they will camp, because they cannot move
    lost_to_heat: bool = False  # some of today's hours were lost to the heat
    blind: Minutes = 0  # in fog, blizzard or dust, since the last roll to keep the way
    lost: Minutes = 0  # still to be spent finding the way again


class LitFire(Record, frozen=True):
    """Holds the fire as it was lit. When the group's fire or shelter differs from it, it is lit afresh."""

    intensity: FireIntensity
    shelter: ShelterName
    minutes: Minutes = 0
    warmth: Count = 0


class Rainfall(Record, frozen=True, array_like=True):
    """Records a spell of steady rain within the last day, from which floods are judged."""

    start: Minutes
    end: Minutes
    rate: RainRate


# What a split and a rejoining do with a field of a group. Without one of these the module does not load.
# own: a new group starts without it. copied: both halves have it. With either, the group that is joined keeps
# its own. shared: it is divided, and added up again. carried: it is copied, and then stays with its people.
InSplit = Literal["own", "copied", "shared", "carried"]


class Group(Record, frozen=True):
    name: Annotated[Name, "own"]
    id: Annotated[Id, "own"] = ""
    secret: Annotated[bool, "own"] = False  # its name is kept from the players

    # A new group shares the sky of the one that it left.
    weather: Annotated[Weather, "own"] = Weather()
    climate: Annotated[Name | None, "own"] = None
    elevation: Annotated[Elevation, "copied"] = 0.0
    sky_of: Annotated[Name | None, "own"] = None  # another group whose weather this one shares
    weather_number: Annotated[WeatherNumber | None, "copied"] = None
    plans: Annotated[Plans, "own"] = ()

    activity: Annotated[ActivityName | None, "copied"] = None  # None: as the routine has it
    shelter: Annotated[ShelterName, "copied"] = "open"
    fire: Annotated[FireIntensity, "copied"] = 0
    air: Annotated[Air | None, "copied"] = None  # underground, until they set out
    spot: Annotated[ShortText, "copied"] = ""  # the GM's name for where they are, until they set out
    effects: Annotated[Effects, "carried"] = ()
    # None: not counted. Food and water are person-days, firewood is hours.
    food: Annotated[StoreAmount | None, "shared"] = None
    water: Annotated[StoreAmount | None, "shared"] = None
    firewood: Annotated[StoreAmount | None, "shared"] = None

    full: Annotated[FullStores, "shared"] = FullStores()
    # The stores that the GM has lowered, which are not filled until the group next sets out.
    lowered: Annotated[tuple[StoreName, ...], Meta(max_length=3), "copied"] = ()
    routine: Annotated[Routine | None, "copied"] = None
    # The land that they are in, and how they travel. On a route, these follow the leg.
    terrain: Annotated[Name | None, "copied"] = None
    by: Annotated[Name, "copied"] = "foot"
    pace: Annotated[float, Meta(ge=0, le=1000), "copied"] = 0.0  # kilometres in a day's march
    travelled: Annotated[Kilometres, "copied"] = 0.0

    hex: Annotated[HexKey | None, "copied"] = None  # on the map: where its route began, or where it stands
    hex_secret: Annotated[bool, "copied"] = False  # the players do not know where on the map it is
    hex_unsure: Annotated[bool, "copied"] = False  # they have left it, for an unknown one
    route: Annotated[Route, "copied"] = ()
    progress: Annotated[Progress, "copied"] = Progress()
    # In cm, on top of the climate's own. Below 0, the GM's weather has melted some of that.
    snow: Annotated[float, Meta(ge=-10_000, le=10_000), "copied"] = 0.0
    snow_thinned: Annotated[Count, "copied"] = 0  # kilometres travelled since that snow stopped falling
    intents: Annotated[Intents, "copied"] = ()  # the first holds now
    doing: Annotated[Doing | None, "copied"] = None
    march: Annotated[March, "copied"] = March()
    camped: Annotated[Minutes, "copied"] = 0  # since they last moved
    lit_fire: Annotated[LitFire | None, "copied"] = field(default=None, name="blaze")
    rainfall: Annotated[tuple[Rainfall, ...], Meta(max_length=1500), "copied"] = field(
        default=(), name="fallen"
    )

    @property
    def where(self) -> Where:
        return where_of(self.shelter, aboard=self.doing is not None and self.doing.where == "aboard")

    @property
    def can_travel(self) -> bool:
        return self.is_on_route if self.route else self.pace > 0 or self.is_exploring

    @property
    def is_on_route(self) -> bool:
        return self.progress.leg < len(self.route)

    @property
    def is_exploring(self) -> bool:
        exploring = self.intent("explore")
        return bool(self.terrain and exploring and (exploring.km is None or exploring.km > self.travelled))

    def intent(self, *kinds: IntentKind) -> Intent | None:
        return find_intent(self.intents, *kinds)

    def until(self, *kinds: IntentKind) -> int:
        """Gives the minute at which the last of those intents ends, or 0."""
        return max((intent.until for intent in self.intents if intent.kind in kinds), default=0)

    def intending(self, intent: Intent) -> "Group":
        return replace(self, intents=with_intent(self.intents, intent))

    def giving_up(self, *kinds: IntentKind) -> "Group":
        return replace(self, intents=without_intents(self.intents, *kinds))


def _in_split(name: str, annotation: object) -> InSplit:
    for kind in get_args(InSplit):
        if kind in getattr(annotation, "__metadata__", ()):
            return cast(InSplit, kind)
    raise TypeError(f"Group.{name} must say what a split does with it.")


IN_SPLIT = {
    name: _in_split(name, kind)
    for name, kind in get_type_hints(Group, include_extras=True).items()
    if name in Group.__struct_fields__
}
