"""Lays out Mythras's tables on the GM's screen."""

from gm_weather.model.tables import row_for
from gm_weather.rulesets.inputs import Environment
from gm_weather.rulesets.mythras.assessment import assess_row, row_conditions, unclothed_human
from gm_weather.rulesets.mythras.tables import MythrasBook
from gm_weather.rulesets.screen_rules import WET_SECTION, needs_section, travel_sections
from gm_weather.rulesets.screen_sections import (
    EFFECTS_SECTION,
    HARDINESS_LISTS,
    NEEDS_LISTS,
    RAIN_SECTION,
    SHARED_RULINGS,
    ScreenSection,
    TextRows,
    band_words,
    clothing_rows,
    list_section,
    other_rulings_section,
    rules_section,
    shelter_rows,
    wind_rows,
)
from gm_weather.text.cells import NOTHING
from gm_weather.text.numbers import MINUS, number
from gm_weather.text.phrases import joined, sentence
from gm_weather.text.spans import span_words
from gm_weather.text.units import UnitSystem
from gm_weather.text.weather_words import share_words, short_rate_words


def _less(points: int) -> str:
    return f"{MINUS}{points}" if points else NOTHING


def _moves(book: MythrasBook, units: UnitSystem) -> TextRows:
    return [(species.name, f"{species.move}\xa0m") for species in book.species if species.move != 6]


def _clothing_without_armour(book: MythrasBook, units: UnitSystem) -> TextRows:
    return [
        row
        for row, garment in zip(clothing_rows(book, units), book.clothing, strict=False)
        if not garment.armour
    ]


def _temperatures(book: MythrasBook, units: UnitSystem) -> TextRows:
    def needs(name: str, least: int | None) -> str:
        column = "Warm" if name == "Hot" else "Cold"
        return NOTHING if least is None else f"{column} {number(units.difference(least))}"

    rows = book.temperatures
    return [
        (row.name, band, short_rate_words(row.rate), needs(row.name, row.clothing))
        for row, band in zip(rows, band_words(rows, units), strict=True)
    ]


def _grades(book: MythrasBook, units: UnitSystem) -> TextRows:
    return [
        (grade.name, f"{MINUS}{grade.penalty}%" if book.mythras.simple_grades else f"× {grade.share}")
        for grade in book.grades[1:4]
    ]


def _fatigue_levels(book: MythrasBook, units: UnitSystem) -> TextRows:
    def move(metres: int, share: str) -> str:
        parts = [f"{MINUS}{metres} m" if metres else "", "" if share == "1" else share_words(share)]
        return joined(parts) or NOTHING

    return [
        (
            level.name,
            sentence(level.grade),
            move(level.metres_lost, level.movement),
            _less(level.initiative_lost),
            _less(level.action_points_lost),
            _hours(level.recovery) if level.recovery else NOTHING,
        )
        for level in book.fatigue_levels
    ]


def _hours(minutes: int) -> str:
    return span_words(minutes) if minutes % 60 else f"{minutes // 60} h"


_EXPOSURE = (
    "Exposure sets in after CON{mythras.exposure_onset:times} hours, or CON{mythras.ill_dressed_onset:times} "
    "without the row's clothing. Roll Endurance then, and at the row's rate. A failure adds a fatigue level. "
    "It clears after {mythras.exposure_clears} without risk. Once water up to {sea.wounding_water} has "
    "struck, it sets in within {mythras.onset_after_water}.",
    "Up to {mythras.cooling_up_to}, being wet is {mythras.wet_rows:rows} cooler, and wind as in its table. "
    "Up to {mythras.shade_up_to}, a roof makes Hot into Warm.",
    "A fire makes it Cool under a roof, or for the suitably dressed unless it is Glacial. "
    "Otherwise it is {mythras.fire_rows:rows} warmer. Under a roof, a bedroll is "
    "{mythras.bedding_rows:rows} warmer for the dry and suitably dressed.",
)


def mythras_screen(book: MythrasBook) -> list[ScreenSection]:
    applies = "applies" if book.mythras.graded_endurance else "does not apply"
    fatigue = (
        f"A level's grade {applies} to Endurance. "
        "From {mythras.no_dice_from}, rolls fail without dice. "
        "Regaining a level takes its rest ÷ Healing Rate "
        "(CON / {mythras.con_per_healing}, rounded up), with no danger set in. Nobody recovers at a rate "
        "faster than {mythras.no_recovery_rate}, nor at that rate without the row's clothing."
    )
    sections = [
        ScreenSection("Exposure", ("Row", "Air, {unit}", "Roll", "Clothing"), _temperatures, rules=_EXPOSURE),
        ScreenSection("Wind", ("Wind", "{wind}", "Skills", "Move", "Rows cooler"), wind_rows),
        ScreenSection(
            "Fatigue", ("Level", "Grade", "Move", "Init.", "AP", "Rest"), _fatigue_levels, rules=[fatigue]
        ),
        list_section("A grade changes a skill:", _grades),
        ScreenSection("Clothing, {unit}", ("Garment", "Cold", "Warm"), _clothing_without_armour, merged=True),
        ScreenSection(
            "Shelter", ("Shelter", "Keeps off"), lambda *both: [row[:2] for row in shelter_rows(*both)]
        ),
        EFFECTS_SECTION,
        rules_section(
            "Species", "Hardiness makes the cold or the heat so much milder before its row is read."
        ),
        *HARDINESS_LISTS,
        list_section("Move is 6 m, but for:", _moves),
        RAIN_SECTION,
        WET_SECTION,
        needs_section("Each strike is an Endurance roll, and a failure adds a fatigue level."),
        *NEEDS_LISTS,
        *travel_sections("an Endurance roll"),
    ]
    return [*sections, other_rulings_section(("mythras", *SHARED_RULINGS), sections)]


def mythras_almanac_lines(book: MythrasBook, environment: Environment) -> list[str]:
    subject = unclothed_human(environment)
    found = assess_row(book, subject, row_conditions(book, environment))
    wind = row_for(book.winds, environment.wind)
    rate = found.strain.exposure_rate
    row = f"{found.row}: {short_rate_words(rate).lower()}" if rate else found.row
    return [row] if wind.grade == "Standard" else [row, f"skills {wind.grade}"]
