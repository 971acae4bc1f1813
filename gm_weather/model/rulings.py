"""Rulings are single figures. All rule sets share these, whose defaults are in resources/rule_book.toml.

Each field carries its own wording, so the editor and the GM's screen need no list of their own.
"""

from typing import Annotated, Literal

from msgspec import Meta

from gm_weather.model.limits import Dice, FractionText, Percent, RainRate, Span, WholeCelsius
from gm_weather.model.minutes import DAY
from gm_weather.model.record import Record

Unit = Literal["", "minutes", "temperature", "degrees", "mm", "cm", "km", "%", "°"]
SmallCount = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Factor = Annotated[float, Meta(ge=0.01, le=1000)]
TimeOfDay = Annotated[int, Meta(ge=0, le=24)]
Latitude = Annotated[float, Meta(ge=-90, le=90)]


def ours(title: str, unit: Unit = "") -> Meta:
    """Mark a ruling as a decision of ours, where the rule texts are silent."""
    return Meta(title=title, extra={"unit": unit, "ours": True})


def from_source(title: str, unit: Unit = "") -> Meta:
    """Mark a ruling as a figure from a rule text or its game."""
    return Meta(title=title, extra={"unit": unit, "ours": False})


class CommonRulings(Record, frozen=True):
    wetting_rain: Annotated[RainRate, ours("Rain an hour that wets", "mm")]
    drying: Annotated[Span, ours("Drying takes", "minutes")]
    drying_by_fire: Annotated[Span, ours("Drying by a fire or in a haven takes", "minutes")]
    no_drying_at: Annotated[
        WholeCelsius, ours("Nothing dries outdoors without a fire at or below", "temperature")
    ]
    snow_at: Annotated[WholeCelsius, ours("Snow falls at or below", "temperature")]
    sleet_at: Annotated[WholeCelsius, ours("Sleet falls at or below", "temperature")]
    hail_one_in: Annotated[
        Annotated[int, Meta(ge=1, le=100)], ours("Rolled rain from storm clouds is hail one time in")
    ]
    fire_dice: Annotated[Dice, from_source("A fire's warmth for each intensity")]
    fire_cap: Annotated[SmallCount, from_source("Most warmth indoors for each intensity", "degrees")]
    cold_hardiness_below: Annotated[
        WholeCelsius, ours("Cold hardiness is the optimal range below", "temperature")
    ]
    heat_hardiness_above: Annotated[
        WholeCelsius, ours("Heat hardiness is the optimal range above", "temperature")
    ]
    drowning_rain: Annotated[RainRate, ours("Rain an hour that drowns a fire without a roof", "mm")]
    blowing_out: Annotated[SmallCount, ours("Wind STR that puts out a fire in the open or aboard")]
    ground_memory: Annotated[
        Annotated[int, Meta(ge=1, le=DAY)], ours("Floods count the rain of the last", "minutes")
    ]
    flood: Annotated[Factor, ours("Rain in that time that floods", "mm")]
    snow_melt: Annotated[
        Annotated[float, Meta(ge=0.5, le=100)],
        ours("Water that melts from snow in a day, for each Celsius degree of thaw", "mm"),
    ]
    snow_water: Annotated[Annotated[float, Meta(ge=0.5, le=10)], ours("Water in each cm of lying snow", "mm")]
    heaviest_snow: Annotated[Positive, ours("Snow that settles in an hour holds water of at most", "mm")]
    snow_thins_over: Annotated[Positive, ours("Planned or typed snow thins to nothing over", "km")]
    routine_fire_up_to: Annotated[WholeCelsius, ours("The routine's fire burns in air up to", "temperature")]
    last_wood: Annotated[Span, ours("The routine saves the last of its wood from", "minutes")]
    deepest_snow: Annotated[Positive, ours("Snow lies no deeper than", "cm")]
    underground_air: Annotated[WholeCelsius, ours("The air underground is", "temperature")]
    underground_humidity: Annotated[Percent, ours("The humidity underground is", "%")]
    latitude: Annotated[Latitude, ours("Latitude of the sun without a climate", "°")]


class NeedRulings(Record, frozen=True):
    ration: Annotated[Span, ours("A ration lasts", "minutes")]
    half_ration: Annotated[
        Annotated[float, Meta(ge=0.01, le=0.99)], ours("The share of a ration in a half ration")
    ]
    half_ration_slowing: Annotated[Positive, ours("Half rations slow hunger and thirst by a factor of")]
    thirst_onset: Annotated[Factor, from_source("Thirst sets in after CON hours times")]
    thirst_onset_harsh: Annotated[Factor, ours("Arid or hot, after CON hours times")]
    thirst_onset_desert: Annotated[Factor, ours("Arid and hot, after CON hours times")]
    arid_at: Annotated[Percent, ours("Arid at a humidity at or below", "%")]
    hot_at: Annotated[WholeCelsius, ours("Hot, for thirst, at or above", "temperature")]
    hunger_onset: Annotated[Factor, from_source("Hunger sets in after CON days times")]
    hunger_rate: Annotated[Span, from_source("Hunger then strikes every", "minutes")]
    drinkable_rain: Annotated[RainRate, ours("Rain or sleet an hour that is water enough", "mm")]
    drinkable_snow: Annotated[SmallCount, ours("Lying snow that is water enough, with a fire", "cm")]


class CautionRulings(Record, frozen=True):
    bears: Annotated[Span, ours("They camp when someone cannot bear the next", "minutes")]
    bears_to_set_out: Annotated[Span, ours("They set out once each can bear the next", "minutes")]
    fire_degrees: Annotated[SmallCount, ours("A fire is judged, for each intensity, as", "degrees")]
    windbreak_from: Annotated[SmallCount, ours("With no tent, they find a windbreak from a wind STR of")]
    haven_within: Annotated[Span, ours("Nobody camps when the next haven is within", "minutes")]
    place_within: Annotated[Span, ours("A day's march goes on to any other place within", "minutes")]
    push_on: Annotated[Span, ours("They are asked whether to push on to something within", "minutes")]
    shortest_march: Annotated[Span, ours("Nobody strikes camp to march for under", "minutes")]
    passing_haven: Annotated[Span, ours("A haven on the way ends a march that has left under", "minutes")]
    lost_after: Annotated[Span, ours("In fog, blizzard or dust, Survival is rolled after each", "minutes")]
    lost_hours: Annotated[Dice, ours("Hours of the march that a failure costs")]


class SeaRulings(Record, frozen=True):
    spray_wind: Annotated[SmallCount, ours("Wind STR that wets everyone in an open boat or ship")]
    no_headway_wind: Annotated[SmallCount, ours("Wind STR in which nothing afloat makes headway")]
    icy_up_to: Annotated[WholeCelsius, ours("Water is icy up to", "temperature")]
    icy_strikes: Annotated[Span, ours("Icy water strikes every", "minutes")]
    very_cold_up_to: Annotated[WholeCelsius, ours("Water is very cold up to", "temperature")]
    very_cold_strikes: Annotated[Span, ours("Very cold water strikes every", "minutes")]
    cold_up_to: Annotated[WholeCelsius, ours("Water is cold up to", "temperature")]
    cold_strikes: Annotated[Span, ours("Cold water strikes every", "minutes")]
    cool_up_to: Annotated[WholeCelsius, ours("Water is cool up to", "temperature")]
    cool_strikes: Annotated[Span, ours("Cool water strikes every", "minutes")]
    mild_up_to: Annotated[WholeCelsius, ours("Water is mild up to", "temperature")]
    mild_strikes: Annotated[Span, ours("Mild water strikes every", "minutes")]
    wounding_water: Annotated[WholeCelsius, ours("Water does its worst at or below", "temperature")]


class TravelRulings(Record, frozen=True):
    forced_after: Annotated[Span, ours("A march is forced after", "minutes")]
    march_rest: Annotated[Span, ours("Time in camp that ends a march", "minutes")]
    making_camp: Annotated[Span, ours("A group that cannot move makes camp after", "minutes")]
    heat_from: Annotated[TimeOfDay, ours("The heat of the day begins at hour")]
    heat_until: Annotated[TimeOfDay, ours("The heat of the day ends at hour")]
    carrying_pace: Annotated[FractionText, ours("Pace when companions carry someone")]
    carried_alone: Annotated[FractionText, ours("One companion carries a SIZ of up to their STR times")]
    heaviest_carried: Annotated[Positive, ours("The largest SIZ of beast that can be carried")]
    flood_pace: Annotated[FractionText, ours("Pace through floods")]
    slowing_snow: Annotated[Positive, ours("Snow slows, hides grazing and halves foraging from", "cm")]
    snow_pace: Annotated[FractionText, ours("Pace in that snow")]
    deep_snow: Annotated[Positive, ours("Snow is deep from", "cm")]
    deep_snow_pace: Annotated[FractionText, ours("Pace in deep snow")]
    rough_terrain: Annotated[FractionText, ours("Nobody is faster than on foot at a terrain's pace of")]
    dry_climate: Annotated[
        Annotated[float, Meta(ge=0, le=30_000)], ours("No water or grazing under a yearly rain of", "mm")
    ]
    dry_season_climate: Annotated[
        Annotated[float, Meta(ge=0, le=30_000)],
        ours("A climate has dry seasons under a yearly rain of", "mm"),
    ]
    dry_season: Annotated[SmallCount, ours("Its land has no water with rainy days in 91 under")]
    climate_blend: Annotated[Factor, ours("A new climate blends in over", "km")]
    foraging: Annotated[Span, ours("Foraging at a halt takes", "minutes")]
    foraging_pace: Annotated[FractionText, ours("Pace while foraging on the march")]
