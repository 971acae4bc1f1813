"""Nothing is done without hands, and nothing comes from nowhere."""

from itertools import permutations

import pytest

from gm_weather.edits.gear_edits import can_restock, lose_gear, restock_food, set_gear
from gm_weather.edits.group_edits import set_fire, set_shelter, set_store
from gm_weather.edits.membership_edits import join_as_offered, split_off
from gm_weather.edits.order_edits import set_activity
from gm_weather.edits.weather_edits import set_weather
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import Character, Effect
from gm_weather.model.entries import BELONGINGS, GearLost, StatusChange
from gm_weather.model.group import FullStores, Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.weather import Weather
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.text.spans import short_span_words
from tests.campaigns import ARLEN, PARTY, campaign, entries, heal, minutes, running, shown_group

FOUR = [Character(name) for name in ("Ann", "Bo", "Cy", "Di")]
PONIES = [Character(f"Pony {number}", species="Pony", siz=20) for number in (1, 2)]
HORSE = Character("Nag", species="Horse", siz=30)
ROAD = (Leg("Far", 200, "plain"),)


def camp(game, place=0):
    group = game.groups[place]
    return group.activity, group.shelter, group.fire


def feels_like(game, who=ARLEN):
    return running(game, who).assessment.feels_like


def test_the_only_person_collapses_in_a_blizzard_and_the_horse_makes_no_camp():
    people = [Character("Arlen"), HORSE]
    game = campaign(air=-5, wind=45, rain=3, people=people, route=ROAD, routine=Routine(caution="press on"))
    played = advance(game, DAY)
    (fell,) = minutes(played, StatusChange, fate="collapses")
    assert camp(played) == ("halt", "open", 0)
    assert played.groups[0].travelled == advance(game, fell).groups[0].travelled


def test_the_first_to_rise_makes_camp_and_marches_no_more_that_day():
    fallen = heal(advance(campaign(air=10, route=ROAD, routine=Routine()), HOUR), [ARLEN], -10)
    assert camp(fallen) == ("halt", "open", 0)
    risen = heal(advance(fallen, HOUR), [ARLEN], 10)
    assert camp(risen) == camp(advance(risen, 12 * HOUR)) == ("camp", "tent", 2)
    assert advance(risen, DAY).groups[0].activity == "travel"


def test_a_tent_and_a_fire_stay_when_all_fall_but_nobody_relights_the_fire():
    camped = set_activity(campaign(air=10, routine=Routine(shelter="windbreak")), PARTY, "camp")
    fallen = advance(heal(camped, [ARLEN], -10), HOUR)
    assert camp(fallen) == ("camp", "windbreak", 2)
    drowned = advance(set_weather(fallen, PARTY, Weather(10, precipitation=20)), 1)
    assert camp(advance(set_weather(drowned, PARTY, Weather(10)), HOUR)) == ("camp", "windbreak", 0)


@pytest.mark.parametrize("water", [None, 10])
@pytest.mark.parametrize(
    ("shelter", "others", "without"), [("open", [], DAY), ("haven", [], 0), ("open", FOUR, 0)]
)
def test_people_who_are_all_down_cannot_drink_outside_a_haven(water, shelter, others, without):
    game = heal(campaign(people=[Character("Arlen"), *others], water=water, shelter=shelter), [ARLEN], -10)
    assert advance(game, DAY).character(ARLEN).timers.water.without == without


def test_ponies_that_are_split_off_take_no_food_stay_where_they_are_and_make_no_camp():
    game = campaign(air=5, people=FOUR + PONIES, food=19, route=ROAD, routine=Routine())
    split = split_off(game, PARTY, ["pony 1", "pony 2"], "Ponies")
    assert [group.food for group in split.groups] == [19, 0]
    at_night = advance(split, 14 * HOUR)
    assert (camp(at_night), camp(at_night, 1)) == (("camp", "tent", 2), ("camp", "open", 0))
    assert at_night.groups[1].travelled == 0


def test_ponies_with_no_grazing_have_their_share():
    game = campaign(people=FOUR + PONIES, food=20, terrain="desert")
    assert [group.food for group in split_off(game, PARTY, ["pony 1", "pony 2"], "Ponies").groups] == [8, 12]


def test_an_offered_rejoining_keeps_the_name_and_the_route_of_the_people():
    game = split_off(campaign(people=FOUR + PONIES, route=ROAD), PARTY, ["pony 1", "pony 2"], "Ponies")
    for one, other in permutations(group.id for group in game.groups):
        (group,) = join_as_offered(game, one, other).groups
        assert (group.name, group.route) == ("Party", ROAD)


@pytest.mark.parametrize("people", [FOUR, FOUR[::-1]])
def test_four_people_with_two_water_each_have_half_a_day(people):
    game = advance(campaign(people=people, water=2, terrain="desert"), 13 * HOUR)
    assert [each.timers.water.without for each in game.characters] == [HOUR] * 4


def test_a_part_begins_when_the_ration_ends_and_holds_the_time_without():
    thirsty = advance(campaign(water=0), 10 * HOUR)
    game = advance(set_store(thirsty, PARTY, "water", 0.25), 7 * HOUR)
    assert game.character(ARLEN).timers.water.without == 11 * HOUR
    # Bo's first ration lasts a day, and Arlen's part of what is left lasts six hours.
    people = [Character("Arlen", water_ration="half"), Character("Bo")]
    game = advance(campaign(people=people, water=1.875), 31 * HOUR)
    assert game.character("bo").timers.water.without == HOUR


def test_a_countdown_on_half_rations_allows_for_the_end_of_the_store():
    # Two days of half rations count as 12 hours without, of the 48 to the onset.
    game = advance(campaign("mythras", water=1, water_ration="half"), 1)
    for waited in (0, DAY, 2 * DAY - 15, 2 * DAY):
        cells = take_snapshot(advance(game, waited)).characters[0].status.cells
        assert short_span_words(2 * DAY + 36 * HOUR - 1 - waited) in [cell.text for cell in cells]
    assert minutes(advance(game, 4 * DAY), EnduranceRoll)[0] == 2 * DAY + 36 * HOUR


@pytest.mark.parametrize(("keeps_it_on", "felt"), [(False, 6), (True, 1)])
def test_armour_that_does_harm_is_off_in_camp(keeps_it_on, felt):
    game = campaign(
        air=-4, wearing=("Bronze Armour", "Bedroll"), activity="camp", keeps_armour_on=keeps_it_on
    )
    assert feels_like(game) == felt


def test_armour_is_off_on_someone_who_is_down():
    assert feels_like(heal(campaign(air=8, wearing=("Bronze Armour",)), [ARLEN], -10)) == 8


def marching(people, air=15):
    game = campaign(air=air, people=people, pace=30, routine=Routine(caution="press on"))
    fallen = [each.id for each in game.characters if each.notes == "down"]
    for who in fallen:
        game = heal(game, [who], 2 - take_snapshot(game).character(who).status.data["hit_points"])
    return game


def down(name, **values):
    return Character(name, notes="down", **values)


def test_the_carried_have_their_bedrolls():
    game = marching([down("Arlen", wearing=("Bedroll",)), Character("Bo", wearing=("Furs",)), HORSE], air=-8)
    assert (game.groups[0].activity, feels_like(game)) == ("travel", 2)


@pytest.mark.parametrize(
    ("people", "pace"),
    [
        ([Character("Arlen"), down("Quack", species="Duck", siz=5)], 15),
        ([Character("Arlen"), down("Quack", species="Duck", siz=7)], 0),
        ([Character("Arlen"), HORSE, down("Giant", siz=40)], 30),
        ([Character("Arlen"), HORSE, down("Bo", siz=18), down("Cy", siz=12)], 30),
        ([Character("Arlen"), HORSE, down("Bo", siz=18), down("Cy", siz=13)], 0),
    ],
)
def test_who_can_be_carried(people, pace):
    assert shown_group(marching(people)).pace.kilometres == pace


def test_a_dead_beast_is_left_behind_when_they_set_out():
    game = set_activity(campaign(people=[Character("Arlen"), HORSE], pace=30), PARTY, "halt")
    game = heal(game, ["nag"], -30)
    assert not game.character("nag").aside
    assert set_activity(game, PARTY, "travel").character("nag").aside


def test_a_haven_that_the_gm_chooses_only_offers_food():
    game = set_shelter(campaign(food=18, full=FullStores(food=60), routine=Routine()), PARTY, "haven")
    stayed = advance(game, DAY).groups[0]
    assert (stayed.food, can_restock(stayed)) == (18, True)
    assert restock_food(game, PARTY).groups[0].food == 60


def test_gear_that_is_taken_away_is_gone_from_the_camp_and_is_pitched_when_given_back():
    game = set_activity(campaign(air=5, routine=Routine()), PARTY, "camp")
    stripped = set_gear(set_gear(game, PARTY, "shelter", False), PARTY, "fire", False)
    assert camp(stripped) == camp(advance(stripped, 38 * HOUR)) == ("camp", "open", 0)
    assert camp(set_gear(set_gear(stripped, PARTY, "shelter", True), PARTY, "fire", True)) == (
        "camp",
        "tent",
        2,
    )


def test_a_wreck_takes_everything():
    cloak = Effect("Rain cloak")
    people = [
        Character("Arlen", wearing=("Furs", "Bedroll", "Mail Armour"), effects=(cloak, Effect("Warmth"))),
        HORSE,
    ]
    game = lose_gear(campaign(people=people, water=9), PARTY, BELONGINGS, in_rags=True)
    arlen, horse = game.characters
    (group,) = game.groups
    assert (arlen.wearing, [effect.name for effect in arlen.effects]) == ((), ["Warmth", "In rags"])
    assert horse.aside
    assert (group.food, group.water, group.routine.shelter, group.routine.fire) == (0, 0, "open", 0)
    assert [entry.lost for entry in entries(game, GearLost)] == [BELONGINGS[:-1]]


def test_those_who_are_robbed_lose_only_their_own():
    people = [Character(name, wearing=("Furs", "Mail Armour")) for name in ("Ann", "Bo")]
    game = lose_gear(campaign(people=people, food=10), PARTY, ["food", "water", "armour"], ["bo"])
    assert [each.wearing for each in game.characters] == [("Furs", "Mail Armour"), ("Furs",)]
    assert (game.groups[0].food, game.groups[0].water) == (5, None)
    with pytest.raises(Refusal, match="Choose what they lose"):
        lose_gear(game, PARTY, [])


def test_a_careful_party_camps_while_someone_can_still_pitch_the_tent():
    # The road costs 14 an hour, and the tent 8 or a little less, so that nobody would recover in it.
    game = campaign(air=-8, wind=30, people=FOUR, route=ROAD, routine=Routine(fire=0))
    played = advance(game, 8 * HOUR)
    assert len(minutes(played, StatusChange, fate="collapses")) == 4
    assert camp(played) == ("camp", "tent", 0)


def test_companions_bed_down_someone_who_falls_at_a_halt():
    alone = heal(campaign(air=4, wearing=("Bedroll",)), [ARLEN], -10)
    tended = heal(campaign(air=4, people=[Character("Arlen", wearing=("Bedroll",)), *FOUR]), [ARLEN], -10)
    assert (feels_like(alone), feels_like(tended)) == (4, 14)


def test_castaways_have_no_casks_to_fill():
    game = lose_gear(
        campaign(people=FOUR, water=40, terrain="hills", pace=20, activity="halt"), PARTY, ["water"]
    )
    assert advance(set_activity(game, PARTY, "travel"), HOUR).groups[0].water == 4


@pytest.mark.parametrize(("level", "pace"), [("Tired", 30), ("Exhausted", 25)])
def test_a_led_beast_slows_them_only_once_it_is_slower_than_they_are(level, pace):
    # A mule moves 10, and Exhausted 5, against their 6.
    people = [Character("Arlen"), Character("Biscuit", species="Mule", fatigue_level=level)]
    assert shown_group(campaign("mythras", people=people, pace=30)).pace.kilometres == pytest.approx(pace)


def test_those_who_lose_their_ship_go_on_in_an_open_boat():
    route = (Leg("Cape", 50, "open sea", "ship"), Leg("Port", 100, "open sea"), Leg("Inn", 9, by="foot"))
    game = lose_gear(advance(campaign(route=route, routine=Routine()), HOUR), PARTY, ["ship"])
    (group,) = game.groups
    assert ([leg.by for leg in group.route], group.shelter, group.where.name) == (
        ["boat", "boat", "foot"],
        "open",
        "aboard",
    )


@pytest.mark.parametrize(("water", "travelled"), [(0, 26), (9, 20)])
def test_those_with_no_water_do_not_camp_within_three_hours_of_a_well(water, travelled):
    game = campaign(route=(Leg("Well", 26, "desert", well=True),), routine=Routine(), water=water)
    assert advance(game, 12 * HOUR).groups[0].travelled == pytest.approx(travelled, abs=0.01)


def test_a_leg_over_land_after_a_voyage_is_walked_unless_it_says_otherwise():
    route = (Leg("Beach", 50, "open sea", "ship"), Leg("Farm", 14, "hills"))
    assert [leg.by for leg in campaign(route=route).groups[0].route] == ["ship", "foot"]


def test_a_scout_can_leave_the_camp_and_its_stores():
    game = campaign(people=FOUR, air=0, shelter="windbreak", fire=2, activity="camp", firewood=4, food=8)
    party, scouts = split_off(game, PARTY, ["ann"], "Scouts", empty_handed=True).groups
    assert (party.shelter, party.fire, party.firewood, party.food) == ("windbreak", 2, 4, 8)
    assert (scouts.shelter, scouts.fire, scouts.firewood, scouts.activity) == ("open", 0, 0, "halt")


def test_a_store_that_was_lowered_is_filled_from_a_new_source():
    game = set_store(campaign(air=-2, rain=2, shelter="tent", water=8), PARTY, "water", 3, 8)
    assert set_fire(game, PARTY, 2).groups[0].water == 8


def test_the_time_with_no_water_leaves_out_half_rations():
    game = advance(campaign(water=0.5, water_ration="half"), DAY + 2 * HOUR)
    assert take_snapshot(game).characters[0].minutes_without == {"water": 2 * HOUR}
