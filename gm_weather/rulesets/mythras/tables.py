"""Holds Mythras's part of the rule book."""

from typing import Annotated, Literal, get_args

from gm_weather.model.fatigue_levels import LEVELS, LevelName
from gm_weather.model.limits import FractionText, Span, WholeCelsius
from gm_weather.model.record import Record
from gm_weather.model.rule_book import GradeName, RuleBook, exactly
from gm_weather.model.rulings import Factor, Positive, SmallCount, from_source, ours
from gm_weather.model.tables import check_row_order


class MythrasRulings(Record, frozen=True):
    graded_endurance: Annotated[bool, ours("Fatigue makes Endurance rolls harder")] = True
    simple_grades: Annotated[bool, from_source("Grades subtract instead of multiplying")] = False
    easy_factor: Annotated[Factor, from_source("Easy multiplies a skill by")] = 1.5
    very_easy_factor: Annotated[Factor, from_source("Very Easy multiplies a skill by")] = 2
    easy_bonus: Annotated[SmallCount, from_source("Where grades subtract, Easy adds", "%")] = 20
    very_easy_bonus: Annotated[SmallCount, from_source("Where grades subtract, Very Easy adds", "%")] = 40
    wet_rows: Annotated[SmallCount, from_source("Rows cooler when wet")] = 1
    cooling_up_to: Annotated[WholeCelsius, ours("Wet and wind cool up to", "temperature")] = 40
    shade_up_to: Annotated[WholeCelsius, ours("Shade makes Hot into Warm up to", "temperature")] = 50
    fire_rows: Annotated[SmallCount, ours("Rows warmer by an open fire, where it falls short of Cool")] = 1
    bedding_rows: Annotated[SmallCount, ours("Rows warmer in a dry bedroll under a roof")] = 2
    exposure_onset: Annotated[Factor, from_source("Exposure sets in after CON hours times")] = 1
    ill_dressed_onset: Annotated[Factor, ours("Badly dressed, after CON hours times")] = 0.5
    onset_after_water: Annotated[Span, ours("After cold water, exposure sets in within", "minutes")] = 60
    no_recovery_rate: Annotated[
        Span,
        ours("Only the dry and suitably dressed recover at a rate of, and nobody at a faster", "minutes"),
    ] = 60
    exposure_clears: Annotated[Span, ours("Time without risk that clears exposure", "minutes")] = 60
    bearable: Annotated[LevelName, ours("A careful party risks nobody's being worse than")] = "Wearied"
    no_dice_from: Annotated[LevelName, ours("Rolls fail without dice from")] = "Semi-Conscious"
    resting_from: Annotated[LevelName, ours("A character counts as resting from")] = "Incapacitated"
    con_per_healing: Annotated[Positive, from_source("CON for each point of Healing Rate")] = 6


class Grade(Record, frozen=True):
    name: GradeName
    share: FractionText
    penalty: SmallCount


class FatigueLevel(Record, frozen=True):
    name: LevelName
    grade: GradeName = "Standard"
    metres_lost: SmallCount = 0
    movement: FractionText = "1"
    initiative_lost: SmallCount = 0
    action_points_lost: SmallCount = 0
    recovery: Span | None = None


GRADES: tuple[GradeName, ...] = get_args(GradeName)
RollGrade = Literal["Very Easy", "Easy", GradeName]  # only the GM's call makes a roll easier
ROLL_GRADES: tuple[RollGrade, ...] = get_args(RollGrade)


_GRADES = (
    Grade("Standard", share="1", penalty=0),
    Grade("Hard", share="2/3", penalty=20),
    Grade("Formidable", share="1/2", penalty=40),
    Grade("Herculean", share="1/5", penalty=80),
    Grade("Hopeless", share="0", penalty=1000),
    Grade("no activity", share="0", penalty=1000),
)
_FATIGUE_LEVELS = (
    FatigueLevel("Fresh"),
    FatigueLevel("Winded", grade="Hard", recovery=15),
    FatigueLevel("Tired", grade="Hard", metres_lost=1, recovery=180),
    FatigueLevel("Wearied", grade="Formidable", metres_lost=2, initiative_lost=2, recovery=360),
    FatigueLevel(
        "Exhausted", grade="Formidable", movement="1/2", initiative_lost=4, action_points_lost=1, recovery=720
    ),
    FatigueLevel(
        "Debilitated",
        grade="Herculean",
        movement="1/2",
        initiative_lost=6,
        action_points_lost=2,
        recovery=1080,
    ),
    FatigueLevel(
        "Incapacitated",
        grade="Herculean",
        movement="0",
        initiative_lost=8,
        action_points_lost=3,
        recovery=1440,
    ),
    FatigueLevel("Semi-Conscious", grade="Hopeless", movement="0", recovery=2160),
    FatigueLevel("Comatose", grade="no activity", movement="0", recovery=2880),
    FatigueLevel("Dead", grade="no activity", movement="0"),
)


class MythrasBook(RuleBook, frozen=True):
    mythras: MythrasRulings = MythrasRulings()
    grades: Annotated[tuple[Grade, ...], exactly(6)] = _GRADES
    fatigue_levels: Annotated[tuple[FatigueLevel, ...], exactly(10)] = _FATIGUE_LEVELS

    def check(self) -> None:
        super().check()
        check_row_order("grades", [row.name for row in self.grades], GRADES)
        check_row_order("fatigue levels", [row.name for row in self.fatigue_levels], LEVELS)
