"""Every single figure that the rules use. The defaults are in resources/rule_book.toml.

Each field carries its own wording, so the editor and the GM's screen need no list of their own.
"""

from typing import Annotated, Literal

from msgspec import Meta

from gm_weather.model.base import DAY, Record
from gm_weather.model.levels import LevelName
from gm_weather.model.limits import Dice, Percent, Rain, Share, Span, WholeCelsius

Unit = Literal["", "minutes", "temperature", "degrees", "mm", "%", "°"]
Small = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Factor = Annotated[float, Meta(ge=0.01, le=1000)]
TimeOfDay = Annotated[int, Meta(ge=0, le=24)]
Latitude = Annotated[float, Meta(ge=0, le=90)]


def ours(title: str, unit: Unit = "") -> Meta:
    """A decision of ours, where the rule texts are silent."""
    return Meta(title=title, extra={"unit": unit, "ours": True})


def source(title: str, unit: Unit = "") -> Meta:
    """A figure from a rule text or its game."""
    return Meta(title=title, extra={"unit": unit, "ours": False})


class CommonRulings(Record, frozen=True):
    wetting_rain: Annotated[Rain, ours("Rain an hour that wets", "mm")]
    drying: Annotated[Span, ours("Drying takes", "minutes")]
    drying_by_fire: Annotated[Span, ours("Drying by a fire or in a haven takes", "minutes")]
    no_drying_at: Annotated[WholeCelsius, ours("Nothing dries without a fire at or below", "temperature")]
    snow_at: Annotated[WholeCelsius, ours("Snow falls at or below", "temperature")]
    sleet_at: Annotated[WholeCelsius, ours("Sleet falls at or below", "temperature")]
    hail_one_in: Annotated[
        Annotated[int, Meta(ge=1, le=100)], ours("Rolled rain from storm clouds is hail one time in")
    ]
    ration: Annotated[Span, ours("A ration lasts", "minutes")]
    half_ration: Annotated[
        Annotated[float, Meta(ge=0.01, le=0.99)], ours("A half ration is a full one times")
    ]
    ground_memory: Annotated[
        Annotated[int, Meta(ge=1, le=DAY)], ours("Floods and drifts count the last", "minutes")
    ]
    flood: Annotated[Factor, ours("Rain in that time that floods", "mm")]
    drift: Annotated[Factor, ours("Snow in that time, as water, that drifts", "mm")]
    bad_ground_pace: Annotated[Share, ours("Pace through floods or drifts")]
    heat_from: Annotated[TimeOfDay, ours("The heat of the day begins at hour")]
    heat_until: Annotated[TimeOfDay, ours("The heat of the day ends at hour")]
    latitude: Annotated[Latitude, ours("Latitude of the sun without a climate", "°")]


class RuneQuestRulings(Record, frozen=True):
    tolerance: Annotated[Annotated[int, Meta(ge=0, le=100)], ours("Tolerance", "degrees")]
    wind_per_degree: Annotated[Positive, source("Wind STR for each step of wind chill")]
    fire_dice: Annotated[Dice, source("Fire's warmth for each intensity")]
    fire_cap: Annotated[Small, source("Most warmth indoors for each intensity", "degrees")]
    shade: Annotated[Small, ours("Shade takes off up to", "degrees")]
    haven: Annotated[WholeCelsius, ours("A haven feels as near as is optimal to", "temperature")]
    fatigue_dice: Annotated[Dice, source("Fatigue for each step past survivable")]
    wound_dice: Annotated[Dice, source("Hit points for each step past survivable")]
    rest_dice: Annotated[Dice, source("Fatigue regained in an hour's rest")]
    healing_dice: Annotated[Dice, ours("Natural healing")]
    healing_period: Annotated[Span, ours("Natural healing comes every", "minutes")]
    collapse: Annotated[Factor, ours("Collapse at minus STR + CON times")]
    slowing: Annotated[Percent, ours("Pace lost for each fatigue point below zero", "%")]
    mild: Annotated[WholeCelsius, ours("Weather number: fire and shade stop at", "temperature")]


class MythrasRulings(Record, frozen=True):
    graded_endurance: Annotated[bool, ours("Fatigue makes Endurance rolls harder")]
    simple_grades: Annotated[bool, source("Grades subtract instead of multiplying")]
    wet_rows: Annotated[Small, source("Rows cooler when wet")]
    cooling_up_to: Annotated[WholeCelsius, ours("Wet and wind cool up to", "temperature")]
    shade_up_to: Annotated[WholeCelsius, ours("Shade makes Hot into Warm up to", "temperature")]
    fire_rows: Annotated[Small, ours("Rows warmer by an open fire, where it falls short of Cool")]
    exposure_onset: Annotated[Factor, source("Exposure sets in after CON hours times")]
    ill_dressed_onset: Annotated[Factor, ours("Badly dressed, after CON hours times")]
    exposure_clears: Annotated[Span, ours("Time without risk that clears exposure", "minutes")]
    thirst_onset: Annotated[Factor, source("Thirst sets in after CON hours times")]
    thirst_onset_harsh: Annotated[Factor, ours("Arid or hot, after CON hours times")]
    thirst_onset_desert: Annotated[Factor, ours("Arid and hot, after CON hours times")]
    arid_at: Annotated[Percent, ours("Arid at a humidity at or below", "%")]
    hot_at: Annotated[WholeCelsius, ours("Hot, for thirst, at or above", "temperature")]
    hunger_onset: Annotated[Factor, source("Hunger sets in after CON days times")]
    hunger_rate: Annotated[Span, source("Hunger rolls come every", "minutes")]
    half_ration_rate: Annotated[Span, ours("Half rations cost a roll every", "minutes")]
    no_dice_from: Annotated[LevelName, ours("Rolls fail without dice from")]
    resting_from: Annotated[LevelName, ours("A character counts as resting from")]
    con_per_healing: Annotated[Positive, source("CON for each point of Healing Rate")]
