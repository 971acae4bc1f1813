"""A group has what the place where it stands gives, and the help of others who are there."""

import re

import pytest

from gm_weather.edits.character_edits import add_characters
from gm_weather.edits.gear_edits import lose_gear
from gm_weather.edits.group_edits import set_air, set_fire, set_group_control, set_shelter, set_store
from gm_weather.edits.map.map_routes import go_to, points_for
from gm_weather.edits.membership_edits import move_characters, rejoin, split_off
from gm_weather.edits.order_edits import press_on, ready_to_go, set_activity, start_foraging
from gm_weather.edits.route.route_edits import new_route
from gm_weather.edits.spots import name_spot
from gm_weather.edits.weather_edits import set_element
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import Character
from gm_weather.model.group import FullStores, Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.sight import groups_on_players_map
from gm_weather.model.weather import Plan
from gm_weather.model.whereabouts import whereabouts
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.foraging import ForageRoll
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.rulesets.registry import rules_of
from gm_weather.views.players.players_log import players_campaign
from gm_weather.views.players.players_view import players_view
from tests.campaigns import (
    ARLEN,
    PARTY,
    campaign,
    changed_characters,
    entries,
    heal,
    minutes,
    running,
    set_fatigue_points,
    shown_group,
)
from tests.handouts.test_story import log_of
from tests.maps import marched, on_map
from tests.questions.table import Table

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


def test_a_tent_stays_at_its_spot_but_a_hut_that_is_chosen_first_is_the_new_ones():
    camped = advance(campaign(shelter="tent", fire=2, activity="camp", spot="the ledge"), 10)
    moved = name_spot(camped, PARTY, "the vent").groups[0]
    assert (moved.shelter, moved.fire, moved.activity) == ("open", 0, "halt")
    assert name_spot(set_shelter(camped, PARTY, "indoors"), PARTY, "the hut").groups[0].shelter == "indoors"


def test_a_spot_keeps_its_air():
    tube = advance(set_air(campaign(shelter="underground", spot="the tube"), PARTY, temperature=34), 10)
    lake = advance(set_air(name_spot(tube, PARTY, "the lake"), PARTY, temperature=48), 10)
    assert name_spot(lake, PARTY, "The tube").groups[0].air.temperature == 34


def test_those_who_come_to_a_spot_share_its_shelter_and_fire():
    game = campaign(people=TWO, shelter="indoors", fire=2, spot="the hut")
    game = advance(split_off(game, PARTY, ["bo"], "Scout", empty_handed=True), 10)
    scout = name_spot(game, game.groups[1].id, "the hut").groups[1]
    assert (scout.shelter, scout.fire) == ("indoors", 2)


def test_a_captive_brings_no_food_to_a_hidden_band_and_does_not_show_where_it_is():
    people = [*TWO, Character("Crow")]
    game = split_off(on_map(people=people, group={"food": 9}), PARTY, ["crow"], "Band")
    game = changed_characters(game, ["crow"], hidden=True)
    taken = move_characters(game, ["bo"], game.groups[1].id)
    assert [group.food for group in taken.groups] == [6, 3]
    assert [group.name for group, _ in groups_on_players_map(taken)] == ["Party"]


def test_the_players_are_not_told_what_becomes_of_a_beast_that_they_left():
    people = [Character("Arlen", water_appetite=0), Character("Biscuit", species="Mule")]
    game = advance(campaign(people=people, water=0, humidity=5), 10)
    game = advance(split_off(game, PARTY, ["biscuit"], "Left"), 4 * DAY)
    assert running(game, "biscuit").course.dead
    assert not re.search(
        "(?i)die|dead|thirst", str(log_of(game, detail="full").blocks) + str(log_of(game).blocks)
    )


def test_colder_air_hastens_only_what_is_left_of_the_time_to_a_roll():
    # Exposure sets in after 12 hours, and 6 more are a quarter of a day. What is left takes 45 minutes.
    game = advance(campaign("mythras", air=5, wearing=("Warm Clothes",)), 18 * HOUR)
    game = advance(set_element(game, PARTY, "temperature", -4), HOUR)
    assert minutes(game, EnduranceRoll) == [12 * HOUR, 18 * HOUR + 45]


def test_those_who_do_not_forage_go_on_resting():
    game = start_foraging(campaign(people=TWO, activity="camp"), PARTY, "plain", [ARLEN])
    assert running(game, "bo").subject.resting
    assert advance(game, 5 * HOUR).groups[0].activity == "camp"


@pytest.mark.parametrize(("air", "wet"), [(5, True), (6, False)])
def test_those_in_an_open_boat_dry_as_they_would_ashore(air, wet):
    game = campaign(air=air, wet=True, route=(Leg("Isle", 300, "open sea", "boat"),))
    assert advance(game, 5 * HOUR).characters[0].wet == wet


@pytest.mark.parametrize(("routine", "travelled"), [(Routine(), 30), (Routine(shelter="open", fire=0), 40)])
def test_those_with_no_gear_go_on_to_a_haven_within_three_hours(routine, travelled):
    game = campaign(route=(Leg("Inn", 40, haven=True),), routine=routine)
    assert advance(game, 12 * HOUR).groups[0].travelled == travelled


@pytest.mark.parametrize(("shelter", "found"), [("indoors",) * 2, ("underground",) * 2, ("tent", "open")])
def test_those_who_come_back_to_a_spot_find_its_shelter(shelter, found):
    game = advance(campaign(shelter=shelter, spot="the mill"), 10)
    away = advance(set_shelter(name_spot(game, PARTY, "the yard"), PARTY, "open"), 10)
    assert (away.groups[0].spot, away.groups[0].shelter) == ("the yard", "open")
    back = name_spot(away, PARTY, "the mill").groups[0]
    assert (back.spot, back.shelter) == ("the mill", found)


def test_a_weather_number_is_of_the_sky_that_groups_share():
    game = split_off(campaign("weather-number", people=TWO), PARTY, ["bo"], "Scout")
    (control,) = rules_of(game).group_controls()
    changed = set_group_control(game, game.groups[1].id, control, -2)
    assert [group.weather_number for group in changed.groups] == [-2, -2]


def test_an_order_to_press_on_at_sea_ends_as_they_land():
    legs = (Leg("Strand", 3, "sea", by="boat"), Leg("Town", 30, "hills", by="foot"))
    afloat = press_on(campaign(route=legs, routine=Routine(fire=20), air=-16), PARTY)
    landed = advance(afloat, HOUR).groups[0]
    assert (landed.travelled, landed.activity, landed.doing.reason) == (3, "camp", "cold")


def test_a_spot_keeps_its_air_whatever_is_typed_in_one_minute():
    tube = campaign(people=TWO, shelter="underground", spot="the tube")
    tube = advance(set_air(tube, PARTY, temperature=22), 10)
    gallery = advance(name_spot(set_air(tube, PARTY, temperature=35), PARTY, "the gallery"), 10)
    split = split_off(gallery, PARTY, ["bo"], "Rear")
    assert name_spot(split, split.groups[1].id, "the tube").groups[1].air.temperature == 22
    there_and_back = name_spot(name_spot(gallery, PARTY, "the tube"), PARTY, "the gallery")
    assert there_and_back.groups[0].air.temperature == 35


def test_what_half_rations_save_is_not_given_to_the_beasts():
    people = [Character("Arlen", water_ration="half"), Character("Dobbin", species="Horse")]
    game = campaign(people=people, water=1)
    assert advance(game, HOUR).groups[0].water == 0.5


def test_a_boat_loses_the_share_of_a_rower_who_falls():
    afloat = campaign(people=TWO, route=(Leg("Isle", 50, "open sea", by="boat"),), routine=Routine())
    assert advance(set_fatigue_points(afloat, ["bo"], -24), 48).groups[0].travelled == pytest.approx(
        2.5, abs=0.001
    )


def test_bedding_is_lost_apart_from_clothes():
    game = lose_gear(campaign(wearing=("Furs", "Bedroll")), PARTY, ["bedding"])
    assert game.characters[0].wearing == ("Furs",)


def test_a_fire_is_lit_for_all_at_the_spot():
    game = split_off(campaign(people=TWO, spot="the yard"), PARTY, ["bo"], "Guard")
    assert [group.fire for group in set_fire(game, PARTY, 2).groups] == [2, 2]


def test_a_haven_does_not_follow_them_into_the_street():
    inn = advance(campaign(shelter="haven", spot="the inn"), 10)
    street = name_spot(inn, PARTY, "Fish Street").groups[0]
    assert (street.shelter, street.activity) == ("open", "halt")


def test_the_players_are_not_told_where_captors_take_a_captive():
    game = split_off(campaign(people=TWO, food=10), PARTY, ["bo"], "Bandits", as_captives=True)
    band = game.groups[1].id
    game = add_characters(game, [Character("Crow", group="Bandits")])
    going = advance(ready_to_go(new_route(game, band, [Leg("Lair", 7.5)]), band), HOUR)
    there = advance(name_spot(advance(going, 2 * HOUR), band, "the Lair's pit"), HOUR)
    for moment in (going, there):
        known = (players_view(take_snapshot(moment)), list(run_to_end(players_campaign(moment)).log))
        assert not re.search("Lair|Bandits|Crow", str(known))
    assert [group.food for group in game.groups] == [10, None]


def test_a_party_that_goes_to_its_scout_keeps_its_name():
    game = split_off(campaign(people=[*TWO, Character("Cy")]), PARTY, ["cy"], "Cy")
    assert [group.name for group in rejoin(game, PARTY, game.groups[1].id).groups] == ["Party"]


def test_those_who_break_out_fill_nothing_until_they_are_clear():
    besieged = advance(campaign(shelter="indoors", routine=Routine(shelter="open"), **EMPTY), HOUR)
    game = ready_to_go(new_route(besieged, PARTY, [Leg("Town", 30)]), PARTY)
    assert [advance(game, span).groups[0].water for span in (31, 33)] == [0, 10]


@pytest.mark.parametrize(("wearing", "wood"), [(("Furs",), 24), ((), 22)])
def test_the_last_of_the_wood_is_burnt_only_for_those_who_are_cold(wearing, wood):
    game = campaign(air=-8, wearing=wearing, firewood=25, routine=Routine())
    assert advance(set_activity(game, PARTY, "camp"), 3 * HOUR).groups[0].firewood == wood


def test_a_fire_is_not_shared_through_a_wall():
    game = split_off(campaign(people=TWO, spot="the yard"), PARTY, ["bo"], "Guard")
    assert [group.fire for group in set_fire(set_shelter(game, PARTY, "indoors"), PARTY, 2).groups] == [2, 0]


def test_someone_who_comes_round_at_a_halt_goes_on_resting():
    later = advance(set_fatigue_points(campaign(people=TWO), ["bo"], -24), 12 * HOUR).character("bo")
    assert later.resting and later.fatigue_lost < 46


def test_hot_air_dries_as_a_fire_does():
    assert [advance(campaign(air=air, wet=True), HOUR).characters[0].wet for air in (30, 31)] == [True, False]


def test_hail_that_is_chosen_falls_in_a_frost_and_gives_water():
    game = set_element(campaign(air=-3, **EMPTY), PARTY, "precipitation", 12, hail=True)
    assert (game.characters[0].wet, game.groups[0].water) == (True, 10)


def test_rescuers_reach_those_who_stopped_between_two_hexes_and_join_their_camp():
    game = split_off(on_map("2,2", people=[*TWO, Character("Cy")]), PARTY, ["cy"], "Hurt")
    hurt = game.groups[1].id
    game = marched_by(ready_to_go(go_to(game, hurt, ["2,6"]), hurt), hurt, 14)
    game = name_spot(set_shelter(game, hurt, "indoors"), hurt, "the overhang")
    points = points_for(game, PARTY, "2,3")
    assert points == ["2,3", "2,4"]
    table = Table(go_to(game, PARTY, points)).advance("route")
    while table.to_question().asked.cause.name != "meeting":
        table.answer()
    (party,) = table.answer("Rejoin").game.groups
    assert (party.name, party.shelter, party.spot) == ("Party", "indoors", "the overhang")
    assert party.activity != "travel"


def marched_by(game, who, kilometres):
    while game.group(who).travelled < kilometres:
        game = advance(game, 10)
    return game


def test_the_crew_of_a_boat_that_is_halted_lie_out_of_the_wind():
    afloat = campaign(air=30, wind=50, route=(Leg("Isle", 50, "open sea", by="boat"),), routine=Routine())
    afloat = advance(afloat, 1)
    winds = [
        shown_group(game).environment.felt_wind for game in (afloat, set_activity(afloat, PARTY, "halt"))
    ]
    assert winds == [50, 0]
