"""Lays out RuneQuest's tables on the GM's screen."""

from gm_weather.rulesets.inputs import Environment
from gm_weather.rulesets.runequest.assessment import wind_chill
from gm_weather.rulesets.runequest.tables import RuneQuestBook
from gm_weather.rulesets.screen_rules import WET_SECTION, needs_section, travel_sections
from gm_weather.rulesets.screen_sections import (
    EFFECTS_SECTION,
    NEEDS_LISTS,
    RAIN_SECTION,
    SHARED_RULINGS,
    SHELTER_SECTION,
    WIND_SECTION,
    ScreenSection,
    TextRows,
    clothing_rows,
    other_rulings_section,
    rules_section,
)
from gm_weather.text.numbers import number
from gm_weather.text.units import UnitSystem


def _to(units: UnitSystem, low: int, high: int) -> str:
    return f"{number(units.reading(low))} to {number(units.reading(high))}"


def _species(book: RuneQuestBook, units: UnitSystem) -> TextRows:
    return [
        (
            species.name,
            _to(units, species.low_optimal, species.high_optimal),
            _to(units, species.low_survivable, species.high_survivable),
        )
        for species in book.species
    ]


_FIRE = rules_section(
    "Fire and shade",
    "A fire adds {common.fire_dice} for each intensity, "
    "rolled once for the group. Indoors it adds that every "
    "hour, up to {common.fire_cap} for each intensity.",
    "A tent or a roof takes up to {runequest.shade} off the heat. Neither fire nor shade goes past comfort.",
)
_FATIGUE = rules_section(
    "Fatigue and wounds",
    "Fatigue points are STR + CON − ENC. Each one below zero takes 1% off all rolls and {runequest.slowing} "
    "off the pace. A character collapses at −(STR + CON){runequest.collapse:times}.",
    "An hour's rest in comfort regains {runequest.rest_dice} "
    "FP. Wounds heal {runequest.healing_dice} HP every "
    "{runequest.healing_period:every}. At {runequest.unconscious_at} "
    "HP or less a character is unconscious, and at 0 dead.",
)
_GOING_WITHOUT = (
    "Each strike costs {runequest.fatigue_dice} FP and {runequest.wound_dice} HP. "
    "Nobody recovers or heals once either has set in. A strike of water up to {sea.wounding_water} costs "
    "{runequest.water_dice} FP, and HP only once they are down."
)
SURROUNDINGS = (
    "Surroundings are the air, less {step} for each full {runequest.wind_per_degree} of wind STR, "
    "plus effects and fire, less shade. "
    "From {needs.hot_at}, wind takes off {runequest.hot_wind_chill} at most."
)


def point_screen(*own: ScreenSection) -> list[ScreenSection]:
    sections = [
        *own,
        _FATIGUE,
        SHELTER_SECTION,
        _FIRE,
        EFFECTS_SECTION,
        WIND_SECTION,
        RAIN_SECTION,
        WET_SECTION,
        needs_section(_GOING_WITHOUT),
        *NEEDS_LISTS,
        *travel_sections("{runequest.forced_march} FP"),
    ]
    return [*sections, other_rulings_section(("runequest", *SHARED_RULINGS), sections)]


def runequest_screen(book: RuneQuestBook) -> list[ScreenSection]:
    tolerance = (
        " Nothing is lost within {runequest.tolerance} of optimal." if book.runequest.tolerance else ""
    )
    return point_screen(
        ScreenSection(
            "Species, {unit}",
            ("Species", "Optimal", "Survivable"),
            _species,
            rules=[
                "Each hour costs 1 FP for each {step} outside optimal. Each {step} past survivable costs "
                "{runequest.fatigue_dice} FP and {runequest.wound_dice} HP instead." + tolerance
            ],
            merged=True,
            doubled=True,
        ),
        ScreenSection(
            "Clothing, {unit}",
            ("Garment", "Cold", "Warm"),
            clothing_rows,
            rules=[
                f"{SURROUNDINGS} Up to the middle of optimal, add "
                "Cold. From its top, subtract Warm. In between, "
                "one gives way to the other. What would do harm is loosened; armour only at rest."
            ],
            merged=True,
        ),
    )


def runequest_almanac_lines(book: RuneQuestBook, environment: Environment, units: UnitSystem) -> list[str]:
    chill = wind_chill(book, environment)
    return [f"feels {units.rounded(environment.air - chill)}"] if chill else []
