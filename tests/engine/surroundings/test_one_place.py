"""A group has what the place where it stands gives, and the help of others who are there."""

import pytest

from gm_weather.edits.group_edits import (
    name_spot,
    ready_to_go,
    set_activity,
    set_fire,
    set_store,
    start_foraging,
)
from gm_weather.edits.map.map_routes import go_to
from gm_weather.edits.membership_edits import split_off
from gm_weather.edits.route.route_edits import new_route
from gm_weather.edits.weather_edits import set_element
from gm_weather.engine.advance import advance
from gm_weather.model.character import Character
from gm_weather.model.group import FullStores, Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.whereabouts import whereabouts
from gm_weather.rulesets.foraging import ForageRoll
from tests.campaigns import ARLEN, PARTY, campaign, entries, heal, running, set_fatigue_points
from tests.maps import marched, on_map

TWO = [Character("Arlen"), Character("Bo")]
WITH_A_MULE = [Character("Arlen"), Character("Biscuit", species="Mule", siz=24, water_appetite=0)]
EMPTY = {"water": 0, "full": FullStores(water=10)}


@pytest.mark.parametrize(("spot", "minutes_without"), [("The altar", 0), ("The gate", HOUR)])
def test_the_fallen_are_fed_by_another_group_at_the_same_spot(spot, minutes_without):
    game = split_off(heal(campaign(people=TWO, spot="The altar"), ["bo"], -10), PARTY, ["bo"], "Awning")
    game = advance(name_spot(game, PARTY, spot), HOUR)
    assert game.character("bo").timers.water.without == minutes_without


def test_a_route_fills_nothing_until_they_set_out():
    besieged = campaign(shelter="indoors", routine=Routine(shelter="open"), **EMPTY)
    planned = advance(new_route(besieged, PARTY, [Leg("Town", 30, "hills")]), HOUR)
    assert planned.groups[0].water == 0
    assert advance(ready_to_go(planned, PARTY), HOUR).groups[0].water == 10


def test_a_new_land_gives_water_only_once_they_are_two_kilometres_into_it():
    game = new_route(campaign(terrain="desert", **EMPTY), PARTY, [Leg("Town", 30, "plain")])
    assert [marched(game, km).groups[0].water for km in (1.9, 2.1)] == [0, 10]


@pytest.mark.parametrize(("air", "water"), [(0, 0), (2, 10)])
def test_a_thaw_gives_water(air, water):
    assert advance(campaign(air=air, snow=60, **EMPTY), HOUR).groups[0].water == water


def test_skins_that_are_typed_as_empty_hold_a_days_rain():
    game = set_store(campaign(people=TWO), PARTY, "water", 0)
    assert set_element(game, PARTY, "precipitation", 5).groups[0].water == 2


@pytest.mark.parametrize(("air", "fire"), [(20, 2), (21, 0)])
def test_a_fire_that_the_rain_drowned_is_relit_only_for_warmth(air, fire):
    shower = Plan(start=HOUR, end=2 * HOUR, precipitation=20)
    game = set_fire(campaign(air=air, plans=(shower,)), PARTY, 2)
    assert advance(game, 3 * HOUR).groups[0].fire == fire


@pytest.mark.parametrize(("air", "activity"), [(0, "halt"), (-1, "camp")])
def test_with_nowhere_to_go_nobody_is_got_out_of_bed_to_be_cold(air, activity):
    game = campaign(air=air, wearing=("Bedroll",), routine=Routine(fire=0))
    assert advance(game, DAY + HOUR).groups[0].activity == activity


def test_those_who_arrive_worn_out_make_camp():
    game = set_fatigue_points(campaign(route=(Leg("Oasis", 3),), routine=Routine()), [ARLEN], -5)
    assert advance(game, 2 * HOUR).groups[0].shelter == "tent"


def test_the_careful_pass_no_haven_in_weather_that_they_would_not_set_out_in():
    # At 9 points an hour, 24 last to the inn and an hour beyond it, but not two.
    route = (Leg("Inn", 3, haven=True, passing=True), Leg("Town", 50))
    group = advance(campaign(air=-9, route=route, routine=Routine()), HOUR).groups[0]
    assert (group.shelter, group.travelled) == ("haven", 3)


@pytest.mark.parametrize(("water", "travelled"), [(0, 15), (None, 0)])
def test_left_alone_those_who_are_short_leave_a_fallen_beast(water, travelled):
    game = campaign(
        people=WITH_A_MULE, route=(Leg("Far", 22.5, "road", water=False),), routine=Routine(), water=water
    )
    assert advance(heal(game, ["biscuit"], -17), 4 * HOUR).groups[0].travelled == travelled


def test_a_beast_that_is_left_between_two_hexes_stays_on_that_spot():
    game = marched(go_to(on_map("2,4", people=WITH_A_MULE), PARTY, ["2,1"]), 18)
    party, left = split_off(game, PARTY, ["biscuit"], "Left").groups
    assert whereabouts(left).spot == pytest.approx(whereabouts(party).spot)
    assert not left.can_travel


@pytest.mark.parametrize(
    ("rules", "tired", "target"),
    [("runequest", {"fatigue_lost": 34}, 20), ("mythras", {"fatigue_level": "Exhausted"}, 15)],
)
def test_fatigue_counts_against_survival(rules, tired, target):
    game = start_foraging(campaign(rules, **tired), PARTY, "plain", [ARLEN])
    assert entries(advance(game, 4 * HOUR), ForageRoll)[0].target == target


def test_foraging_ends_no_halt():
    halted = set_activity(campaign(route=(Leg("Far", 90),), routine=Routine()), PARTY, "halt")
    assert advance(start_foraging(halted, PARTY, "plain", [ARLEN]), 5 * HOUR).groups[0].travelled == 0


@pytest.mark.parametrize(("air", "gap"), [(-30, 0), (-32, 1)])
def test_under_weather_numbers_a_horse_is_at_ease_through_its_optimal_range(air, gap):
    assert running(campaign("weather-number", air=air, species="Horse")).assessment.gap == gap


def test_a_collapse_ends_any_rest_that_had_begun():
    game = advance(set_fatigue_points(campaign(activity="camp"), [ARLEN], -23), 45)
    game = advance(set_element(game, PARTY, "temperature", -12), 5)
    assert advance(set_element(game, PARTY, "temperature", 20), 59).character(ARLEN).fatigue_lost == 48
