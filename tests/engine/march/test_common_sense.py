"""Bodies, clothing, fire, rain, snow and rations, where the two rule texts are silent."""

import pytest

from gm_weather.edits.campaign_edits import set_date
from gm_weather.edits.order_edits import set_activity
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.weather import Weather
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.rulesets.rule_entries import RuleEntry
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.weather.snow import climate_snow_depth
from tests.campaigns import PARTY, campaign, changed_group, entries, minutes, shown_group

RULES = ["runequest", "weather-number", "mythras"]


def shown(game):
    return take_snapshot(game).characters[0]


def data(game, key):
    return shown(game).status.data[key]


@pytest.mark.parametrize("rules", RULES)
def test_three_days_in_a_haven_restore_the_badly_tired(rules):
    game = campaign(rules, shelter="haven", fatigue_lost=40, fatigue_level="Debilitated")
    rested = advance(game, 3 * DAY)
    assert (
        data(rested, "fatigue_level") == "Fresh"
        if rules == "mythras"
        else data(rested, "fatigue_points") == 24
    )


@pytest.mark.parametrize(("air", "feels"), [(1, 6), (2, 7), (6, 16), (10, 25)])
def test_the_two_clothing_columns_meet_without_a_step(air, feels):
    game = campaign(air=air, species="Dark Troll", wearing=("Lead Armour",))
    assert data(game, "effective_temperature") == feels


@pytest.mark.parametrize(("air", "feels"), [(15, 30), (20, 40), (30, 60)])
def test_furs_kept_on(air, feels):
    assert data(campaign(air=air, wearing=("Furs",), keeps_clothes_on=True), "effective_temperature") == feels


def test_a_bedroll_counts_only_at_rest():
    game = campaign(air=-12, wearing=("Bedroll",))
    assert data(game, "effective_temperature") == -12
    assert data(set_activity(game, PARTY, "camp"), "effective_temperature") == -2


@pytest.mark.parametrize(
    ("species", "air", "rate"),
    [("Horse", -15, None), ("Horse", -25, DAY), ("Camel", 47, None), ("Human", 47, HOUR)],
)
def test_hardiness_under_mythras(species, air, rate):
    assert data(campaign("mythras", air, species=species), "exposure_rate") == rate


@pytest.mark.parametrize(("species", "number"), [("Horse", 0), ("Dwarf", -1)])
def test_hardiness_under_weather_numbers(species, number):
    assert data(campaign("weather-number", -20, species=species), "weather_number") == number


def test_a_fire_does_not_beat_a_hurricane():
    game = campaign("mythras", 12, wind=103, rain=60, fire=2, firewood=5)
    assert data(game, "exposure_rate") == 15
    assert advance(game, HOUR).groups[0].firewood == 5


@pytest.mark.parametrize(
    ("values", "out"),
    [
        ({"rain": 11}, "rain"),
        ({"rain": 10}, ""),
        ({"rain": 11, "air": -5}, ""),
        ({"rain": 60, "shelter": "tent"}, ""),
        ({"wind": 76}, "wind"),
        ({"wind": 75}, ""),
        ({"wind": 76, "shelter": "windbreak"}, ""),
    ],
)
def test_what_puts_a_fire_out(values, out):
    assert shown_group(campaign(fire=2, **values)).camp.fire_out == out


def test_half_rations_run_at_a_quarter_speed():
    thirsty = campaign("mythras", water=99, water_ration="half", endurance=200)
    assert minutes(advance(thirsty, 13_500), EnduranceRoll) == [11_520, 12_480, 13_440]
    hungry = campaign("mythras", food=99, food_ration="half")
    assert minutes(advance(hungry, 24 * DAY), EnduranceRoll) == [24 * DAY]


@pytest.mark.parametrize("rules", RULES)
def test_nobody_thirsts_in_the_rain(rules):
    game = advance(campaign(rules, rain=5, water=0, shelter="tent"), 4 * DAY)
    assert not entries(game, RuleEntry)
    assert (shown(game).minutes_without, shown(game).state[0]) == ({}, "Fine")


def test_snow_is_water_only_beside_a_fire():
    assert shown_group(campaign(air=-5, snow=10, water=0, fire=1)).supplies.water
    assert not shown_group(campaign(air=-5, snow=9, water=0, fire=1)).supplies.water
    assert not shown_group(campaign(air=-5, snow=10, water=0)).supplies.water


@pytest.mark.parametrize("rules", RULES[:2])
def test_thirst_costs_points(rules):
    losses = entries(advance(campaign(rules, water=0), 3400), PointLoss)
    assert [each.minute for each in losses] == [2880, 3120, 3360]
    assert {(each.cause, each.fatigue_dice, each.wound_dice) for each in losses} == {
        ("thirst", "1D6", "1D3-1")
    }


@pytest.mark.parametrize("rules", RULES)
def test_nobody_recovers_once_thirst_has_set_in(rules):
    game = advance(campaign(rules, water=0, activity="camp"), 4 * DAY)
    assert [each for each in entries(game, RuleEntry) if each.is_recovery] == []


def test_people_eat_before_beasts():
    horses = [Character(name, species="Horse") for name in ("Nag", "Jade")]
    game = advance(campaign(people=[*horses, Character("Ann"), Character("Bo")], food=8), 1)
    # The people have today's and tomorrow's. The horses share the four that are over, of the eight they need.
    assert [each.timers.food.ration + 1 for each in game.characters] == [DAY // 2, DAY // 2, DAY, DAY]
    assert game.groups[0].food == 2


def test_the_heaviest_snow_settles_by_five_centimetres_an_hour():
    assert shown_group(advance(campaign(air=-5, rain=18, shelter="haven"), DAY)).snow == 120


def test_snow_lies_and_melts():
    game = advance(campaign(air=-5, rain=10, shelter="haven"), 10 * HOUR)
    game = advance(changed_group(game, PARTY, weather=Weather(-5)), 7 * DAY)
    assert (shown_group(game).snow, shown_group(game).pace.shares) == (50, {"snow": 0.5})
    assert shown_group(advance(changed_group(game, PARTY, weather=Weather(10)), 2 * DAY)).snow == 15


@pytest.mark.parametrize(
    ("climate", "about"), [("boreal", 110), ("continental", 44), ("oceanic", 5), ("mediterranean", 0)]
)
def test_days_of_lying_snow_in_a_year(climate, about):
    days = 0
    for seed in range(10):
        game = campaign(seed=seed, climate=climate, top={"calendar": "gregorian"})
        sky = shown_group(game).sky
        days += sum(climate_snow_depth(game.rule_book, sky, day * DAY) >= 2.5 for day in range(365))
    assert about / 1.5 <= days / 10 <= about * 1.5


def test_a_climates_snow_is_the_same_on_arriving_as_after_waiting_for_it():
    start = {"calendar": "gregorian", "chapters": (Chapter(2001, 330),)}
    game = campaign(climate="boreal", shelter="haven", top=start)
    waited = shown_group(advance(game, 70 * DAY)).snow
    assert waited == shown_group(set_date(game, game.date + 70 * DAY)).snow > 0


@pytest.mark.parametrize(
    ("damage", "state", "down"), [(5, "Fine", False), (6, "Wounded", False), (10, "Unconscious", True)]
)
def test_wounds(damage, state, down):
    member = shown(campaign(damage=damage))
    assert (member.state[0], member.down) == (state, down)
