"""A rule book holds the tables and rulings of play. Each campaign carries its own copy."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, field
from msgspec.structs import replace

from gm_weather.model.limits import (
    MAX_ROWS,
    Appetite,
    Characteristic,
    Degrees,
    Dice,
    Elevation,
    FractionText,
    Multiplier,
    Name,
    RainRate,
    Score,
    ShortText,
    Span,
    WholeCelsius,
)
from gm_weather.model.names import check_distinct
from gm_weather.model.record import Record
from gm_weather.model.rulings import (
    CautionRulings,
    CommonRulings,
    NeedRulings,
    SeaRulings,
    SmallCount,
    TravelRulings,
)
from gm_weather.model.tables import check_bands, check_row_order

CampShelter = Literal["open", "windbreak", "tent", "indoors", "haven"]  # which a routine can make or find
ShelterName = Literal[CampShelter, "underground"]
Gift = Literal["cold immunity", "heat immunity", "no food", "no water", "keeps rain off"]
GradeName = Literal["Standard", "Hard", "Formidable", "Herculean", "Hopeless", "no activity"]
ClimateRowName = Literal["Glacial", "Freezing", "Cold", "Chill", "Cool", "Warm", "Hot"]
Gifts = Annotated[tuple[Gift, ...], Meta(max_length=5)]
RAGS = "In rags"  # the effect of having lost even ordinary clothes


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
    beast: bool = False
    bears_rider: bool = False
    grazes: bool = False
    swims: bool = False  # so well that cold water does it no harm
    # What is typical, for a new character.
    strength: Characteristic = field(default=12, name="str")
    con: Characteristic = 12
    siz: Characteristic = 12

    def __post_init__(self) -> None:
        if not self.low_survivable <= self.low_optimal <= self.high_optimal <= self.high_survivable:
            raise ValueError("the four limits must run from coldest to hottest")


class Garment(Record, frozen=True):
    name: Name
    cold: Degrees = 0  # degrees of protection in the cold
    warm: Degrees = 0
    number: Annotated[int, Meta(ge=-9, le=9)] = 0  # what it adds to the weather number
    armour: bool = False
    only_resting: bool = False  # it counts only for someone who is resting, as a bedroll does

    @property
    def only_harms(self) -> bool:
        """Says whether it helps in neither cold nor heat, and is worse than nothing in one of them."""
        return min(self.cold, self.warm) < 0 and max(self.cold, self.warm) <= 0


class EffectKind(Record, frozen=True):
    name: Name
    degrees: Degrees = 0
    gives: Gifts = ()


class ActiveEffect(EffectKind, frozen=True):
    hidden: bool = False  # from the players


class Shelter(Record, frozen=True):
    name: ShelterName
    stops_wind: bool = False
    stops_rain: bool = False
    shade: bool = False  # also holds a fire's warmth, under Mythras
    indoor_fire: bool = False


class Terrain(Record, frozen=True):
    name: Name
    pace: FractionText = "1"
    water: bool = True
    grazing: bool = True
    firewood: bool = True
    forage: Dice | None = None  # person-days that a forager finds
    snow_slows: bool = True
    never_dry: bool = False  # it has its water and grazing in the driest climate too
    floods: bool = True
    easy_to_follow: bool = False  # nobody gets lost on it
    no_landing: bool = False  # a boat on it goes on day and night


class MapTerrain(Record, frozen=True):
    """Says how a terrain counts on a map. One without a row is dry land, at sea level."""

    name: Name
    elevation: Elevation = 0.0
    navigable: bool = False  # boats go on it, and those on land go beside it
    walkable: bool = True


class Means(Record, frozen=True):
    name: Name
    km: Annotated[float, Meta(ge=0.1, le=1000)]  # in a day's march
    mounted: bool = False  # each person needs a beast to ride
    carries: bool = False  # it has room for anyone who cannot walk
    afloat: bool = False  # nobody marches, and the ground does not count
    cabin: bool = False  # afloat, it goes on day and night, and those aboard have shelter and a fire
    open_deck: bool = False  # afloat, it goes on day and night, and those aboard have only a windbreak

    @property
    def is_ship(self) -> bool:
        return self.afloat and (self.cabin or self.open_deck)


class TemperatureRow(Record, frozen=True):
    name: ClimateRowName
    up_to: WholeCelsius
    rate: Span | None = None  # minutes between exposure rolls; None is no risk
    clothing: Degrees | None = None  # the least Cold total (Warm, for Hot) that is suitable


class WindRow(Record, frozen=True):
    name: Name
    up_to: SmallCount  # wind STR
    grade: GradeName = "Standard"
    movement: FractionText = "1"
    cooler: SmallCount = 0  # rows of the temperature table


class HumidityRow(Record, frozen=True):
    cloud: Name
    up_to: SmallCount  # % humidity
    dehydration: Span  # minutes between the strikes of thirst
    fall: ShortText = ""  # the name of what falls from such cloud
    least: RainRate = 0.0  # mm an hour, as is `most`
    most: RainRate = 0.0
    duration: Dice = "1D1"
    duration_unit: Span = 1  # minutes for each pip

    def __post_init__(self) -> None:
        if self.least > self.most:
            raise ValueError("the least amount is more than the most")


def exactly(count: int) -> Meta:
    return Meta(min_length=count, max_length=count)


class RuleBook(Record, frozen=True, cache_hash=True):
    """Holds what all rule sets share. A campaign's book also has the fields that each of them adds."""

    common: CommonRulings
    needs: NeedRulings
    travel: TravelRulings
    caution: CautionRulings
    sea: SeaRulings
    species: Annotated[tuple[Species, ...], Meta(min_length=1, max_length=MAX_ROWS)]
    clothing: Annotated[tuple[Garment, ...], Meta(max_length=MAX_ROWS)]
    soaked: Garment  # being wet, which counts as a garment
    effects: Annotated[tuple[EffectKind, ...], Meta(max_length=MAX_ROWS)]
    shelters: Annotated[tuple[Shelter, ...], exactly(5)]
    terrains: Annotated[tuple[Terrain, ...], Meta(min_length=1, max_length=MAX_ROWS)]
    map_terrains: Annotated[tuple[MapTerrain, ...], Meta(min_length=1, max_length=MAX_ROWS)]
    means: Annotated[tuple[Means, ...], Meta(min_length=1, max_length=MAX_ROWS)]
    temperatures: Annotated[tuple[TemperatureRow, ...], exactly(7)]
    winds: Annotated[tuple[WindRow, ...], exactly(7)]
    humidities: Annotated[tuple[HumidityRow, ...], exactly(8)]

    def check(self) -> None:
        """Refuse what the types alone cannot."""
        check_distinct(self.species, "species")
        check_distinct((*self.clothing, self.soaked), "garments")
        check_distinct(self.effects, "effects")
        check_distinct(self.terrains, "terrains")
        check_distinct(self.map_terrains, "map terrains")
        check_distinct(self.means, "means")
        check_row_order("means", [self.means[0].name], ["foot"])
        check_row_order("shelters", [row.name for row in self.shelters], get_args(CampShelter))
        check_row_order("temperatures", [row.name for row in self.temperatures], get_args(ClimateRowName))
        check_bands("temperatures", self.temperatures)
        check_bands("winds", self.winds)
        check_bands("humidities", self.humidities)

    def cold_hardiness(self, species: Species) -> int:
        return max(0, self.common.cold_hardiness_below - species.low_optimal)

    def heat_hardiness(self, species: Species) -> int:
        return max(0, species.high_optimal - self.common.heat_hardiness_above)

    def shelter(self, name: ShelterName) -> Shelter:
        if name == "underground":
            return replace(self.shelter("indoors"), name=name)
        for row in self.shelters:
            if row.name == name:
                return row
        raise KeyError(name)
