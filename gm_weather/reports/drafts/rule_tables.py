"""The rule book's pages: each table's columns, and what to know when changing them."""

from functools import partial
from typing import NamedTuple

from gm_weather.model import rule_book as tables
from gm_weather.model.base import Record
from gm_weather.model.campaign import RulesName
from gm_weather.model.rulings import CommonRulings, MythrasRulings, RuneQuestRulings
from gm_weather.reports.conditions import GIFTS
from gm_weather.reports.drafts.figures import Figure, figure, switch
from gm_weather.reports.units import sentence


class Page(NamedTuple):
    key: str  # the rule book's field
    title: str
    rules: RulesName | None  # the rule set that it is listed under; None is all of them
    about: str
    columns: tuple[Figure, ...]  # for a page of rulings, its rows
    noun: str = ""  # of a row, in a table that the GM can add to
    rising: tuple[str, ...] = ()
    rulings: bool = False


def _rulings(key: str, title: str, rules: RulesName | None, record: type[Record], about: str) -> Page:
    figures = tuple(figure(record, name) for name in record.__struct_fields__)
    about += " “Our ruling” is a decision of ours, where the rule texts are silent."
    return Page(key, title, rules, about, figures, rulings=True)


_species = partial(figure, tables.Species)
_garment = partial(figure, tables.Garment)
_shelter = partial(figure, tables.Shelter)
_temperature = partial(figure, tables.TemperatureRow)
_wind = partial(figure, tables.WindRow)
_humidity = partial(figure, tables.HumidityRow)
_level = partial(figure, tables.FatigueLevel)

PAGES = (
    Page(
        "species",
        "Species",
        None,
        "The four limits count under RuneQuest only. They are the source's, but for the horse and the camel."
        " Appetites are ours.",
        (
            _species("name", "Name"),
            _species("low_survivable", "Survives from", "temperature"),
            _species("low_optimal", "Optimal from", "temperature"),
            _species("high_optimal", "Optimal to", "temperature"),
            _species("high_survivable", "Survives to", "temperature"),
            _species("move", "Move", "m"),
            _species("food_appetite", "Food", tip="Person-days of food in a day's ration."),
            _species("water_appetite", "Water", tip="Person-days of water in a day's ration."),
            _species("thirst_onset", "Thirst onset ×", tip="At 2, thirst takes twice as long to set in."),
        ),
        "species",
        ("low_survivable", "low_optimal", "high_optimal", "high_survivable"),
    ),
    Page(
        "clothing",
        "Clothing",
        None,
        "Cold is how much warmer it keeps you in the cold, and Warm how much cooler in the heat."
        " The last row applies to anyone wet. The numbers and the cloaks' degrees are ours.",
        (
            _garment("name", "Name"),
            _garment("cold", "Cold", "change"),
            _garment("warm", "Warm", "change"),
            _garment("number", "Number", tip="The clothing number, under the Weather number rules."),
            _garment("armour", "Armour", tip="Armour is loosened only at rest, and Mythras leaves it out."),
        ),
        "garment",
    ),
    Page(
        "effects",
        "Effects",
        None,
        "Magic and gifts to put on a character or a group. The sources give no figures, so the degrees are"
        " yours to supply.",
        (
            figure(tables.EffectKind, "name", "Name"),
            figure(tables.EffectKind, "degrees", "Degrees", "change"),
            *(switch(gift, sentence(words)) for gift, words in GIFTS.items()),
        ),
        "effect",
    ),
    Page(
        "shelters",
        "Shelters",
        None,
        "All of this is our ruling. In a haven everyone is comfortable, whatever its row says.",
        (
            _shelter("name", "Shelter"),
            _shelter("stops_wind", "Stops wind"),
            _shelter("stops_rain", "Stops rain"),
            _shelter("shade", "Gives shade", tip="Under Mythras it also holds a fire's warmth."),
            _shelter("indoor_fire", "Fire builds up", tip="By the hour, as it does indoors."),
        ),
    ),
    _rulings("common", "Wet, rations, travel", None, CommonRulings, "These count under every rule set."),
    _rulings(
        "runequest", "RuneQuest rulings", "runequest", RuneQuestRulings, "Weather number uses these too."
    ),
    Page(
        "weather_numbers",
        "Weather numbers",
        "weather-number",
        "The number for the surroundings' temperature. The row for 0 is the source's; the rest are ours.",
        (
            figure(tables.NumberBand, "number", "Weather number"),
            figure(tables.NumberBand, "up_to", "Up to", "temperature"),
        ),
    ),
    Page(
        "gaps",
        "Gaps",
        "weather-number",
        "What an hour costs for the gap between weather and clothing. All of this is our ruling. A set of"
        " dice is the fatigue and the hit points for a step past survivable, in the RuneQuest rulings.",
        (
            figure(tables.GapLoss, "gap", "Gap"),
            figure(tables.GapLoss, "fatigue", "Fatigue"),
            figure(tables.GapLoss, "dice", "Sets of dice"),
        ),
    ),
    _rulings("mythras", "Mythras rulings", "mythras", MythrasRulings, "These count under Mythras only."),
    Page(
        "temperatures",
        "Temperatures",
        "mythras",
        "The source's table, but for the Glacial rate and the clothing, which are ours. Clothing is the least"
        " Cold total (Warm, for Hot) that is suitable. Empty a cell for no risk, or for any clothing.",
        (
            _temperature("name", "Row"),
            _temperature("up_to", "Up to", "temperature"),
            _temperature("rate", "Exposure rate", "minutes", blank="no risk"),
            _temperature("clothing", "Clothing", "degrees", blank="any"),
        ),
    ),
    Page(
        "winds",
        "Winds",
        "mythras",
        "The source's table. It also names the wind and slows travel under the other rule sets.",
        (
            _wind("name", "Name"),
            _wind("up_to", "Up to STR"),
            _wind("grade", "Skills"),
            _wind("movement", "Movement"),
            _wind("cooler", "Rows cooler"),
        ),
    ),
    Page(
        "humidities",
        "Humidities",
        "mythras",
        "The source's table, but for the deluge's figures, which are ours. Roll for Rain uses it under every"
        " rule set.",
        (
            _humidity("cloud", "Cloud"),
            _humidity("up_to", "Up to", "%"),
            _humidity("dehydration", "Thirst rate", "minutes"),
            _humidity("fall", "Fall"),
            _humidity("least", "Least an hour", "mm"),
            _humidity("most", "Most an hour", "mm"),
            _humidity("duration", "Lasts"),
            _humidity("duration_unit", "Times", "minutes", tip="The time for each pip of the dice."),
        ),
        rising=("least", "most"),
    ),
    Page(
        "grades",
        "Grades",
        "mythras",
        "From Mythras. A grade multiplies a skill, or subtracts from it if the Mythras rulings say so.",
        (
            figure(tables.Grade, "name", "Grade"),
            figure(tables.Grade, "share", "Multiplies by"),
            figure(tables.Grade, "penalty", "Or subtracts"),
        ),
    ),
    Page(
        "fatigue_levels",
        "Fatigue levels",
        "mythras",
        "From Mythras. Shedding a level takes its recovery period, divided by Healing Rate, in rest.",
        (
            _level("name", "Level"),
            _level("grade", "Skills"),
            _level("metres_lost", "Metres lost"),
            _level("movement", "Movement"),
            _level("initiative_lost", "Initiative lost"),
            _level("action_points_lost", "Action points lost"),
            _level("recovery", "Recovery", "minutes", blank="never"),
        ),
    ),
)
FIRST_PAGE: dict[RulesName, str] = {
    "runequest": "species",
    "weather-number": "weather_numbers",
    "mythras": "mythras",
}
