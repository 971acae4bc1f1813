import pytest
from msgspec.structs import replace

from gm_weather.edits.character_edits import eat_or_drink
from gm_weather.edits.group_edits import add_effect
from gm_weather.edits.rule_book_edits import set_rule_book
from gm_weather.edits.weather_edits import set_element
from gm_weather.engine.advance import advance
from gm_weather.model.character import Effect
from gm_weather.model.entries import StatusChange
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.rulesets.dice import succeeds
from gm_weather.rulesets.mythras.entries import EnduranceRoll, LevelRecovery
from tests.campaigns import ARLEN, PARTY, campaign, changed_group, entries, minutes, running

WARM = ("Warm Clothes",)


def mythras(air=20, **values):
    return campaign("mythras", air, **values)


def rolls(game, span, danger="exposure"):
    return minutes(advance(game, span), EnduranceRoll, danger=danger)


def rate(air, **values):
    return running(mythras(air, **values)).assessment.strain.exposure_rate


def ruled(game, **rulings):
    return set_rule_book(game, replace(game.rule_book, mythras=replace(game.rule_book.mythras, **rulings)))


def test_exposure_sets_in_after_con_hours_when_suitably_dressed():
    assert rolls(mythras(-5, wearing=WARM), 840) == [720, 780, 840]


def test_exposure_sets_in_after_half_that_when_not():
    assert rolls(mythras(-5), 480) == [360, 420, 480]


def test_glacial_cold_bites_the_ill_dressed_at_once():
    assert rolls(mythras(-20), 15) == [5, 10, 15]


def test_the_gm_can_say_who_is_suitably_dressed():
    assert rolls(mythras(-5, suitably_dressed=True), 720) == [720]
    assert rolls(mythras(-5, wearing=WARM, suitably_dressed=False), 360) == [360]


def test_a_light_gale_is_one_row_cooler_and_hinders():
    game = mythras(-5, wind=50, wearing=WARM)
    assert rolls(game, 750) == [720, 735, 750]
    assert (running(game).course.skill_grade(50), running(game).course.movement(50)) == ("Hard", 4)


def test_wet_and_wind_add_up():
    found = running(mythras(15, wind=80, wet=True)).assessment
    assert (found.row, found.strain.exposure_rate) == ("Freezing", 15)


@pytest.mark.parametrize(
    ("air", "values", "expected"),
    [
        (-19, {}, 15),
        (-20, {}, 5),
        (40, {}, 60),
        (55, {}, 60),
        (10, {}, DAY),
        (11, {}, None),
        (35, {"wet": True}, None),
        (35, {"wet": True, "wind": 80}, None),
        (45, {"wet": True}, 60),
        (45, {"shelter": "tent"}, None),
        (51, {"shelter": "tent"}, 60),
        (-30, {"wearing": ("Furs",), "fire": 1, "shelter": "tent"}, None),
        (-30, {"wearing": ("Furs",), "fire": 1}, 15),
        (-15, {"wearing": ("Furs",), "fire": 1}, None),
        (-15, {"fire": 1}, 60),
        (-5, {"wind": 80, "shelter": "windbreak"}, 60),
        (-60, {"shelter": "haven"}, None),
    ],
)
def test_the_exposure_rate(air, values, expected):
    assert rate(air, **values) == expected


@pytest.mark.parametrize(("sheltered", "first"), [(30, 750), (60, 1440)])
def test_a_short_break_pauses_exposure_and_an_hour_clears_it(sheltered, first):
    game = advance(mythras(-5, wearing=WARM), 11 * HOUR)
    game = advance(changed_group(game, PARTY, shelter="haven"), sheltered)
    assert rolls(changed_group(game, PARTY, shelter="open"), 800)[0] == first


def test_thirst():
    assert rolls(mythras(water=0), 3360, "thirst") == [2880, 3120, 3360]


def test_thirst_in_the_desert():
    assert rolls(mythras(35, humidity=10, shelter="tent", water=0), 1560, "thirst") == [1440, 1500, 1560]


def test_thirst_when_only_arid():
    assert rolls(mythras(humidity=25, water=0), 2280, "thirst") == [2160, 2280]


def test_thirst_waits_until_the_water_is_drunk():
    assert rolls(mythras(water=2), 5760, "thirst") == [5760]


def test_a_drink_starts_the_count_again():
    game = eat_or_drink(advance(mythras(water=0), 2880), [ARLEN], "water")
    assert rolls(game, 2880, "thirst") == [2880, 5760]


def test_a_camel_thirsts_four_times_later():
    assert rolls(mythras(species="Camel", water=0), 4 * 2880, "thirst") == [4 * 2880]


def test_hunger():
    assert rolls(mythras(con=13, food=0), 9 * DAY, "hunger") == [7 * DAY, 8 * DAY, 9 * DAY]


def test_rolls_in_one_minute_go_exposure_thirst_hunger():
    # With CON 2, hunger comes after a day, and both of the others are hourly by then.
    game = mythras(-5, con=2, humidity=95, food=0, water=0, endurance=500, wearing=WARM, seed=3)
    last = [roll.danger for roll in entries(advance(game, DAY), EnduranceRoll) if roll.minute == DAY]
    assert last == ["exposure", "thirst", "hunger"]


@pytest.mark.parametrize(
    ("level", "multiplied", "subtracted"),
    [("Fresh", 50, 50), ("Tired", 34, 30), ("Wearied", 25, 10), ("Debilitated", 10, 0)],
)
def test_fatigue_makes_the_roll_harder(level, multiplied, subtracted):
    game = mythras(-20, endurance=50, fatigue_level=level)
    assert entries(advance(game, 5), EnduranceRoll)[0].target == multiplied
    assert running(ruled(game, simple_grades=True)).course.target == subtracted
    assert running(ruled(game, graded_endurance=False)).course.target == 50


def test_low_rolls_always_succeed_and_high_rolls_always_fail():
    assert [succeeds(roll, 0) for roll in (5, 6)] == [True, False]
    assert [succeeds(roll, 150) for roll in (95, 96)] == [True, False]
    assert [succeeds(roll, 50) for roll in (50, 51)] == [True, False]


def test_from_semi_conscious_rolls_fail_without_dice_until_death():
    game = advance(mythras(-20, fatigue_level="Semi-Conscious"), HOUR)
    assert [(roll.minute, roll.by, roll.level) for roll in entries(game, EnduranceRoll)] == [
        (5, "no dice", "Comatose"),
        (10, "no dice", "Dead"),
    ]
    assert minutes(game, StatusChange, fate="dies") == [10]


def test_recovery_by_healing_rate():
    game = advance(mythras(fatigue_level="Exhausted", resting=True, shelter="haven"), DAY)
    assert [(entry.level, entry.minute) for entry in entries(game, LevelRecovery)] == [
        ("Wearied", 360),
        ("Tired", 540),
        ("Winded", 630),
        ("Fresh", 638),
    ]


def test_nobody_recovers_while_a_danger_that_has_set_in_is_counting():
    game = advance(mythras(5, con=2, endurance=500, fatigue_level="Exhausted", resting=True), 3 * DAY)
    assert not entries(game, LevelRecovery)


@pytest.mark.parametrize(
    ("level", "wind", "grade", "metres"),
    [
        ("Tired", 0, "Hard", 5),
        ("Tired", 80, "Formidable", 3),
        ("Exhausted", 35, "Formidable", 2),
        ("Fresh", 100, "Formidable", 2),
        ("Incapacitated", 0, "Herculean", 0),
    ],
)
def test_wind_and_fatigue_together(level, wind, grade, metres):
    course = running(mythras(fatigue_level=level)).course
    assert (course.skill_grade(wind), course.movement(wind)) == (grade, metres)


def test_effects_move_the_row_or_lift_the_risk():
    assert not rolls(add_effect(mythras(-5), [PARTY], Effect("Salamander", degrees=20)), DAY)
    assert not rolls(add_effect(mythras(-40), [ARLEN], Effect("Warmth")), DAY)


def test_a_winter_fortnight_by_an_open_fire_needs_no_roll():
    game = mythras(wearing=("Furs", "Bronze Armour"))
    for air, fire, hours in [(-5, 0, 10), (-12, 2, 14)] * 14:
        game = advance(
            changed_group(set_element(game, PARTY, "temperature", air), PARTY, fire=fire), hours * HOUR
        )
    assert game.minute == 14 * DAY
    assert not entries(game, EnduranceRoll)


@pytest.mark.parametrize(
    ("values", "is_at_risk"),
    [({}, False), ({"shelter": "open"}, True), ({"activity": "halt"}, True), ({"wet": True}, True)],
)
def test_a_dry_bedroll_under_a_roof_is_two_rows_warmer(values, is_at_risk):
    abed = {"shelter": "tent", "activity": "camp", "wearing": ("Warm Clothes", "Bedroll")} | values
    assert bool(running(campaign("mythras", air=3, **abed)).course.strain.exposure_rate) == is_at_risk
