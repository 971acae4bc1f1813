import pytest

from gm_weather.edits.group_edits import add_effect
from gm_weather.engine.advance import advance
from gm_weather.model.character import Effect
from gm_weather.model.entries import FireWarmth, StatusChange
from gm_weather.model.minutes import DAY, WEEK
from gm_weather.model.weather import Weather
from gm_weather.rulesets.inputs import Term
from gm_weather.rulesets.runequest.entries import PointLoss, PointRecovery
from tests.campaigns import (
    ARLEN,
    PARTY,
    campaign,
    changed_characters,
    changed_group,
    entries,
    heal,
    minutes,
    running,
    with_rulings,
)


def glacier(**values):
    return campaign(air=-45, wind=50, wearing=("Furs", "Blubber"), **values)


def hourly(game):
    """What it feels like, the flat fatigue and the sets of dice."""
    found = running(game).assessment
    return found.feels_like, found.strain.fatigue, found.strain.dice


def losses(game):
    return [(loss.minute, loss.fatigue_lost) for loss in entries(game, PointLoss)]


def test_the_glacier_example_costs_5d6_plus_15():
    assert hourly(glacier()) == (-20, 15, 5)
    paid = [entries(advance(glacier(seed=seed, con=40), 60), PointLoss)[0] for seed in range(300)]
    assert all(loss.minute == 60 and 20 <= loss.fatigue_lost <= 45 for loss in paid)
    assert all(0 <= loss.hit_points_lost <= 10 for loss in paid)
    assert sum(loss.fatigue_lost for loss in paid) / 300 == pytest.approx(32.5, abs=0.7)
    assert sum(loss.hit_points_lost for loss in paid) / 300 == pytest.approx(5, abs=0.35)


def test_a_windbreak_takes_away_the_wind_chill():
    assert hourly(glacier(shelter="windbreak")) == (-10, 10, 0)


@pytest.mark.parametrize("seed", range(10))
def test_a_cave_warms_by_2d3_an_hour_until_there_is_no_loss(seed):
    game = advance(glacier(shelter="indoors", fire=2, seed=seed), 300)
    warmth = 0
    for hour, roll in enumerate(entries(game, FireWarmth), start=1):
        # Each hour's is rolled as it begins.
        assert roll.minute == (hour - 1) * 60
        assert 2 <= roll.roll <= 6
        warmth = min(10, warmth + roll.roll)
        assert roll.warmth == warmth
    assert hourly(game) == (0, 0, 0)
    assert losses(advance(game, DAY)) == losses(advance(game, 1))


def test_three_part_hours_cost_one_hour():
    game = glacier(shelter="windbreak")
    for _ in range(3):
        game = advance(game, 20)
    assert losses(game) == [(60, 10)]


def test_a_minute_in_a_haven_saves_nothing():
    game = glacier()
    for shelter, span in [("windbreak", 30), ("haven", 1)] * 2:
        game = advance(changed_group(game, PARTY, shelter=shelter), span)
    assert losses(game) == [(30, 5), (61, 5)]


def test_the_remainder_of_a_part_hour_is_carried():
    game = campaign(air=-1)
    for shelter, span in [("open", 40), ("haven", 1), ("open", 20), ("haven", 1)]:
        game = advance(changed_group(game, PARTY, shelter=shelter), span)
    assert losses(game) == [(61, 1)]


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({"air": 35, "wearing": ("Furs",), "keeps_clothes_on": True}, (65, 19, 16)),
        ({"air": 35, "wearing": ("Furs",)}, (35, 5, 0)),
        ({"air": 40, "wearing": ("Cool Clothing", "Parasol")}, (30, 0, 0)),
        ({"air": -15}, (-15, 15, 0)),
        ({"air": -16}, (-16, 15, 1)),
        ({"air": 0, "wind": 4}, (0, 0, 0)),
        ({"air": 0, "wind": 5}, (-1, 1, 0)),
        ({"air": 20, "species": "Snow Troll"}, (20, 10, 5)),
        ({"air": 20, "species": "Dark Troll"}, (20, 10, 0)),
        ({"air": 20, "species": "Agimori"}, (20, 0, 0)),
        ({"air": 43, "wearing": ("Cool Clothing",)}, (38, 8, 0)),
        ({"air": 43, "wearing": ("Cool Clothing",), "shelter": "tent"}, (28, 0, 0)),
        ({"air": 2, "wearing": ("Bronze Armour",)}, (-3, 3, 0)),
        ({"air": 2, "wearing": ("Bronze Armour",), "resting": True}, (2, 0, 0)),
        ({"air": -0.5}, (-1, 1, 0)),
        ({"air": 30.5}, (31, 1, 0)),
        ({"air": 0, "wind": 4.5}, (-1, 1, 0)),
        ({"air": 34, "shelter": "indoors"}, (30, 0, 0)),
    ],
)
def test_the_hourly_loss(values, expected):
    assert hourly(campaign(**values)) == expected


def test_the_sum_shows_what_was_loosened():
    assert running(campaign(air=20, wearing=("Furs",))).assessment.terms == (
        Term("Air", 20),
        Term("Furs", 10, 10),
    )


def test_the_wet_lose_until_they_are_dry():
    game = campaign(air=6, wet=True, con=30)
    assert hourly(game) == (-4, 4, 0)
    assert advance(game, 239).character(ARLEN).wet
    assert not advance(game, 240).character(ARLEN).wet
    assert losses(advance(game, DAY)) == [(60, 4), (120, 4), (180, 4), (240, 4)]


def test_collapse_stops_the_fall_and_spares_hit_points():
    game = advance(glacier(shelter="windbreak"), 360)
    assert minutes(game, StatusChange, fate="collapses") == [48 * 6]
    assert (running(game).course.fatigue, running(game).course.hit_points) == (-24, 12)


def test_the_collapsed_rest_and_rise_in_comfort():
    game = advance(
        changed_group(advance(glacier(shelter="windbreak"), 360), PARTY, weather=Weather(10)), 20 * 60
    )
    first_gain = next(entry for entry in entries(game, PointRecovery) if entry.gained)
    assert minutes(game, StatusChange, fate="rises") == [first_gain.minute]
    assert game.characters[0].resting


@pytest.mark.parametrize("fire", [0, 2])
def test_a_well_dressed_human_is_at_ease_in_ordinary_weather(fire):
    for air in range(-20, 31):
        assert not losses(advance(campaign(air=air, fire=fire, wearing=("Furs", "Warm Clothes")), 120)), air


def test_a_troll_sits_back_from_the_fire():
    assert not losses(advance(campaign(air=8, species="Dark Troll", shelter="indoors", fire=3), DAY))


def test_an_outdoor_fire_is_rolled_on_lighting_and_ends_with_it():
    game = campaign(air=-12, fire=3)
    (roll,) = entries(advance(game, DAY), FireWarmth)
    assert roll.minute == 0
    assert 3 <= roll.warmth <= 9
    assert hourly(game)[0] == -12 + roll.warmth
    assert hourly(changed_group(game, PARTY, fire=0))[0] == -12


def test_tolerance_forgives_small_differences_only():
    assert hourly(with_rulings(campaign(air=-3), "runequest", tolerance=3)) == (-3, 0, 0)
    assert hourly(with_rulings(campaign(air=-4), "runequest", tolerance=3)) == (-4, 4, 0)


def test_rest_regains_0_to_2_an_hour_up_to_the_start_and_keeps_interrupted_minutes():
    game = advance(campaign(fatigue_lost=3, resting=True), 40)
    game = advance(changed_characters(game, [ARLEN], resting=False), 100)
    game = advance(changed_characters(game, [ARLEN], resting=True), DAY)
    gains = entries(game, PointRecovery)
    assert [gain.minute for gain in gains] == [160 + 60 * hour for hour in range(len(gains))]
    assert all(0 <= gain.roll <= 2 for gain in gains)
    assert sum(gain.gained for gain in gains) == 3


def test_wounds_heal_by_1d3_each_full_week_since_the_last():
    game = advance(heal(campaign(resting=True), [ARLEN], -8), DAY)
    game = advance(heal(game, [ARLEN], -1), 2 * WEEK)
    assert minutes(game, PointRecovery, of="hit points") == [DAY + WEEK, DAY + 2 * WEEK]
    assert 5 <= running(game).course.hit_points <= 9


def test_starting_points_follow_the_characteristics_unless_overridden():
    course = running(campaign(strength=14, con=13, siz=12, enc=5)).course
    assert (course.fatigue, course.hit_points, course.floor) == (22, 13, -27)
    course = running(campaign(max_fatigue=40, max_hit_points=7)).course
    assert (course.fatigue, course.hit_points) == (40, 7)


def test_the_dead_lose_recover_and_consume_nothing():
    game = advance(campaign(air=-80, food=10), 60)
    assert len(minutes(game, StatusChange, fate="dies")) == 1
    later = advance(changed_group(game, PARTY, shelter="indoors"), 2 * WEEK)
    assert later.characters == game.characters
    assert later.groups[0].food == 9


def test_timed_effects_end_on_their_minute():
    game = add_effect(campaign(air=-10), [PARTY], Effect("Salamander", degrees=6, minutes=120))
    game = add_effect(game, [ARLEN], Effect("warmth", minutes=60))
    assert losses(advance(game, 180)) == [(120, 4), (180, 10)]


def test_immunity_to_cold_is_no_help_in_the_heat():
    assert hourly(add_effect(campaign(air=35), [ARLEN], Effect("Warmth")))[1] == 5
    assert hourly(add_effect(campaign(air=35), [ARLEN], Effect("Cool")))[1] == 0


@pytest.mark.parametrize(("air", "feels_like"), [(42, 37), (31, 26), (30, 16)])
def test_a_hot_wind_cools_little(air, feels_like):
    assert hourly(campaign(air=air, wind=70))[0] == feels_like
