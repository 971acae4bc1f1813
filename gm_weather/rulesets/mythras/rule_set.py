from functools import partial
from typing import Literal

from gm_weather.model.character import Character
from gm_weather.model.tables import row_for
from gm_weather.rulesets.controls import Control, RuleBookPage, character_control, rulings_page
from gm_weather.rulesets.course import Body
from gm_weather.rulesets.inputs import Environment, Subject
from gm_weather.rulesets.interface import RuleSet
from gm_weather.rulesets.mythras.assessment import (
    CHILL,
    WARM,
    RowAssessment,
    RowConditions,
    assess_row,
    row_conditions,
    unclothed_human,
)
from gm_weather.rulesets.mythras.course import LevelCourse, LevelStrain
from gm_weather.rulesets.mythras.entries import EnduranceRoll, LevelRecovery
from gm_weather.rulesets.mythras.screen import mythras_almanac_lines, mythras_screen
from gm_weather.rulesets.mythras.state import LEVEL_TIMERS, FatigueLevels
from gm_weather.rulesets.mythras.tables import ROLL_GRADES, FatigueLevel, Grade, MythrasBook, MythrasRulings
from gm_weather.rulesets.mythras.wording import LEVEL_COLUMNS, level_status
from gm_weather.rulesets.screen_sections import ScreenSection
from gm_weather.rulesets.status import ComfortBands, DownWords, Standing, Status
from gm_weather.text.cells import NOTHING
from gm_weather.text.fields import field_spec
from gm_weather.text.phrases import listed, sentence
from gm_weather.text.units import UnitSystem
from gm_weather.text.weather_words import rate_words, share_words


class Mythras(RuleSet[MythrasBook, RowConditions, RowAssessment, LevelCourse]):
    key = "mythras"
    title = "Mythras"
    credit = "After The Design Mechanism's Mythras, and its Mythras Imperative (ORC License)."
    book_type = MythrasBook
    state = LEVEL_TIMERS
    entries = (EnduranceRoll, LevelRecovery)
    gauges = (FatigueLevels(),)
    columns = LEVEL_COLUMNS
    down_words = DownWords("incapacitated", "Down", ("is down", "are down"), ("goes down", "go down"))
    has_weather_rows = True
    check_name = "Endurance"
    check_grades = ROLL_GRADES[: ROLL_GRADES.index("Hopeless")]  # from there on, no attempt can be made
    usual_grade = "Standard"
    has_luck_points = True
    warns_of_death = 1

    def conditions(self, environment: Environment) -> RowConditions:
        return row_conditions(self.book, environment)

    def assess(self, subject: Subject, conditions: RowConditions) -> RowAssessment:
        return assess_row(self.book, subject, conditions)

    def hardship(self, strain: LevelStrain) -> Literal["", "cold", "heat"]:
        if strain.exposure_rate is None:
            return ""
        return "heat" if strain.heat else "cold"

    def allows_recovery(self, strain: LevelStrain) -> bool:
        return not strain.prevents_recovery

    def course(self, body: Body) -> LevelCourse:
        return LevelCourse(self.book, body)

    def status(self, found: RowAssessment, course: LevelCourse, standing: Standing) -> Status:
        return level_status(found, course, standing)

    def comfort_bands(self, subject: Subject, environment: Environment) -> ComfortBands:
        tops = [row.up_to + 0.5 for row in self.book.temperatures]
        return ComfortBands(tops[CHILL - 1], tops[CHILL], tops[WARM], tops[WARM])

    def weather_lines(self, environment: Environment, units: UnitSystem) -> list[str]:
        """Describe the weather for a human who is as wet as it makes them, and has no fire."""
        subject = unclothed_human(environment)
        found = self.assess(subject, self.conditions(environment._replace(fire=0)))
        causes = listed([shift.cause.lower() for shift in found.shifts if shift.cause != "Haven"])
        row = f"{found.row} ({causes})" if causes else found.row
        lines = [f"{row}: {rate_words(found.strain.exposure_rate).lower()}"]
        wind = row_for(self.book.winds, environment.felt_wind)
        if (wind.grade, wind.movement) != ("Standard", "1"):
            lines.append(f"Skills {wind.grade}, movement {share_words(wind.movement)}")
        return lines

    def screen(self) -> list[ScreenSection]:
        return mythras_screen(self.book)

    def almanac_lines(self, environment: Environment, units: UnitSystem) -> list[str]:
        return mythras_almanac_lines(self.book, environment)

    def character_controls(self) -> list[Control[Character]]:
        return [
            character_control("endurance", "Endurance", "%", "CON × 2"),
            character_control("move", "Move", "m", "As the species"),
            Control(
                field_spec(Character, "suitably_dressed", "Suitably dressed"),
                options={None: "By what they wear", True: "Yes", False: "No"},
            ),
        ]

    def pages(self) -> list[RuleBookPage]:
        grade = partial(field_spec, Grade)
        level = partial(field_spec, FatigueLevel)
        return [
            rulings_page("mythras", "Mythras rulings", MythrasRulings, "These count under Mythras only."),
            RuleBookPage(
                "grades",
                "Grades",
                "From Mythras. A grade multiplies a skill, or "
                "subtracts from it if the Mythras rulings say so.",
                (grade("name", "Grade"), grade("share", "Multiplies by"), grade("penalty", "Or subtracts")),
                row_label=sentence,
            ),
            RuleBookPage(
                "fatigue_levels",
                "Fatigue levels",
                "From Mythras. Shedding a level takes its recovery period, divided by Healing Rate, in rest.",
                (
                    level("name", "Level"),
                    level("grade", "Skills"),
                    level("metres_lost", "Metres lost"),
                    level("movement", "Movement"),
                    level("initiative_lost", "Initiative lost"),
                    level("action_points_lost", "Action points lost"),
                    level("recovery", "Recovery", "minutes", blank="never"),
                ),
                row_label=str,
                unused_cells=((0, "recovery", NOTHING), (-1, "recovery", "")),
            ),
        ]
