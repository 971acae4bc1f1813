"""The GM's screen: the campaign's own tables for its rule set, on one page."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from gm_weather.model.campaign import Campaign, RulesName
from gm_weather.model.rule_book import RuleBook
from gm_weather.reports.handouts import screen_tables as tables
from gm_weather.reports.handouts.blocks import Block, Handout, Heading, Paragraph, Table, Work, joined
from gm_weather.reports.handouts.house_rules import MARK, Rows, has_marks, marked, ruling_rows
from gm_weather.reports.units import Scale
from gm_weather.rules import RULE_SETS

_CREDITS: dict[RulesName, str] = {
    "runequest": "After Protection from the Elements, by Simon E. Phipp.",
    "weather-number": "After Jason Brownlee's variant of Protection from the Elements, by Simon E. Phipp.",
    "mythras": "After The Design Mechanism's Mythras, and its Mythras Imperative (ORC License).",
}


class Section(NamedTuple):
    """{unit} is the GM's unit of temperature, and {step} is one of the rules' degrees in it."""

    heading: str
    columns: tuple[str, ...]
    rows: Callable[[RuleBook, Scale], Rows]
    about: str = ""
    if_changed: bool = False  # only its house rules are worth the room


# Rulings that the program applies for itself, and that a GM at the table does not look up.
_MINOR = {"haven", "slowing", "ration", "heat_from", "heat_until", "latitude", "simple_grades"}
# Rulings that another table shows, or that the rule set does not use.
_NOT_NUMBERS = {"tolerance", "fatigue_dice", "wound_dice"}


def _rulings(part: str, without: Collection[str] = ()) -> Callable[[RuleBook, Scale], Rows]:
    return lambda book, scale: ruling_rows(
        scale, getattr(book, part), lambda name: name not in _MINOR and name not in without
    )


def _minor(part: str) -> Section:
    def rows(book: RuleBook, scale: Scale) -> Rows:
        return [
            row
            for each in (part, "common")
            for row in ruling_rows(scale, getattr(book, each), _MINOR.__contains__)
        ]

    return Section("Other house rules", _FIGURES, rows, if_changed=True)


_FIGURES = ("Rule", "Figure")
_SHELTER = Section("Shelter", ("Shelter", "Keeps off", "Fire"), tables.shelters)
_EFFECTS = Section("Effects", ("Effect", "Does"), tables.effects, if_changed=True)
_APPETITES = Section("Rations a day", ("Species", "Food", "Water"), tables.appetites)
_WIND = Section("Wind", ("Wind", "STR", "Pace"), tables.wind_names)
_RAIN = Section(
    "Precipitation",
    ("Humidity", "Sky", "mm an hour", "Lasts"),
    tables.precipitation,
    "The chance of it equals the humidity.",
)
_COMMON = Section("Wet, food and travel", _FIGURES, _rulings("common"))

_SECTIONS: dict[RulesName, tuple[Section, ...]] = {
    "runequest": (
        Section(
            "Species, {unit}",
            ("Species", "Optimal", "Survivable"),
            tables.species,
            "Each hour costs 1 FP for each step of {step} outside optimal. "
            "Each step past survivable costs the fatigue and hit point dice instead.",
        ),
        Section(
            "Clothing, {unit}",
            ("Garment", "Cold", "Warm"),
            tables.clothing,
            "Surroundings are air − wind chill + effects + fire − shade. Below the middle of optimal "
            "add Cold, and otherwise subtract Warm. What would do harm is loosened; armour only at rest.",
        ),
        _SHELTER,
        _EFFECTS,
        _APPETITES,
        Section("Loss and recovery", _FIGURES, _rulings("runequest", ["mild"])),
        _WIND,
        _RAIN,
        _COMMON,
        _minor("runequest"),
    ),
    "weather-number": (
        Section(
            "Weather number",
            ("Number", "Surroundings, {unit}"),
            tables.weather_numbers,
            "Surroundings are air − wind chill + effects + fire − shade. "
            "Wind chill and a fire's dice count in steps of {step}.",
        ),
        Section("Clothing", ("Garment", "Number"), tables.clothing_numbers),
        Section(
            "Loss each hour",
            ("Gap", "Fatigue", "Hit points"),
            tables.gaps,
            "Add clothing to weather. The gap is what remains below 0 in the cold, or above 0 in the heat. "
            "What would widen it is left off; armour only at rest.",
        ),
        _SHELTER,
        _EFFECTS,
        _APPETITES,
        Section("Fire and recovery", _FIGURES, _rulings("runequest", _NOT_NUMBERS)),
        _WIND,
        _RAIN,
        _COMMON,
        _minor("runequest"),
    ),
    "mythras": (
        Section(
            "Exposure",
            ("Row", "Air, {unit}", "Roll", "Clothing"),
            tables.temperatures,
            "Roll Endurance at onset and then at the row's rate. A failure adds a fatigue level. "
            "A fire makes it Cool under a roof, or for the suitably dressed unless Glacial.",
        ),
        Section("Wind", ("Wind", "STR", "Skills", "Move", "Rows"), tables.winds, "Rows: how many cooler."),
        Section(
            "Fatigue",
            ("Level", "Grade", "Move", "Init.", "AP", "Rest"),
            tables.fatigue_levels,
            "Regaining a level takes its rest ÷ Healing Rate.",
        ),
        Section("Grades", ("Grade", "Skill"), tables.grades),
        Section("Thirst", ("Roll", "Humidity"), tables.dehydration),
        _RAIN,
        Section("Clothing, {unit}", ("Garment", "Cold", "Warm"), tables.clothing_without_armour),
        Section("Onset and rolls", _FIGURES, _rulings("mythras")),
        Section(
            "Shelter", ("Shelter", "Keeps off"), lambda *both: [row[:2] for row in tables.shelters(*both)]
        ),
        _EFFECTS,
        Section("Species", ("Species", "Move", "Food", "Water", "Thirst after"), tables.beasts),
        _COMMON,
        _minor("mythras"),
    ),
}


def gm_screen(campaign: Campaign) -> Work[Handout]:
    scale, sections = Scale(campaign.units), _SECTIONS[campaign.rules]
    words = {"unit": scale.symbol, "step": scale.degrees(1)}
    blocks: list[Block] = []
    house_rules = False
    for done, (heading, columns, table, about, if_changed) in enumerate(sections):
        rows = marked(campaign.rule_book, scale, table)
        if rows := [each for each in rows if not if_changed or has_marks([each])]:
            blocks.append(Heading(heading.format(**words)))
            blocks += [Paragraph(about.format(**words), small=True)] * bool(about)
            blocks.append(Table(tuple(name.format(**words) for name in columns), rows))
            house_rules = house_rules or has_marks(rows)
        yield done / len(sections)
    about = joined([_CREDITS[campaign.rules], f"{MARK} marks a house rule." * house_rules], " ")
    kind = f"GM's screen: {RULE_SETS[campaign.rules].title} rules"
    return Handout(kind, campaign.name, about, blocks, one_page=True)
