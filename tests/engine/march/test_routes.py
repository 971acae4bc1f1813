import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from gm_weather.edits.membership_edits import split_off
from gm_weather.edits.order_edits import ready_to_go, rest, start_foraging
from gm_weather.edits.route.route_edits import new_route, turn_back
from gm_weather.engine.advance import AdvanceOrder, advance, advancing
from gm_weather.engine.odds.outlook import Outlook
from gm_weather.engine.stops.requests import typed_request
from gm_weather.engine.stops.troubles import Trouble
from gm_weather.model.calendar import Chapter
from gm_weather.model.campaign import USUAL_STOPS
from gm_weather.model.character import Character
from gm_weather.model.entries import Arrival, CampChange, LegStart, RationsDrawn, SkyChange, StatusChange
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.foraging import ForageRoll
from gm_weather.rulesets.runequest.entries import PointLoss
from tests.campaigns import PARTY, campaign, changed_characters, entries, minutes, shown_group
from tests.storage.samples import by_hand, refusal

EQUINOX = {"calendar": "gregorian", "chapters": (Chapter(2001, 79, "00:00"),)}
PEOPLE = [Character("Ann"), Character("Bo")]
HORSES = [Character(name, species="Horse") for name in ("Nag", "Jade")]
ROAD_AND_FOREST = (Leg("Inn", 60), Leg("Glade", 30, "forest"))


def on_route(*legs, rules="runequest", people=PEOPLE, routine=None, **values):
    return campaign(rules, people=people, route=legs, routine=routine or Routine(), top=EQUINOX, **values)


def played(game, text="route", place=0):
    request = typed_request(game, game.groups[place], text)
    order = AdvanceOrder(request.minutes, goal=request.goal.unattended())
    return run_to_end(advancing(ready_to_go(game, request.goal.group), order)).campaign


def marched_by_each_arrival(game):
    """In minutes on the move."""
    changes = [(each.minute, each.state.activity) for each in entries(game, CampChange)]
    spells = [(start, end) for (start, doing), (end, _) in pairwise(changes) if doing == "travel"]
    return [
        sum(min(end, arrival) - start for start, end in spells if start < arrival)
        for arrival in minutes(game, Arrival)
    ]


def test_two_days_of_road_and_two_of_forest():
    game = played(on_route(*ROAD_AND_FOREST))
    assert [minute // DAY for minute in minutes(game, Arrival)] == [1, 3]
    assert marched_by_each_arrival(game) == [16 * HOUR, 32 * HOUR]
    assert [each.covered for each in entries(game, CampChange) if each.covered] == [30, 30, 15, 15]
    assert (game.groups[0].travelled, game.groups[0].activity) == (90, "camp")


@pytest.mark.parametrize(("horses", "on_the_road"), [(2, 10 * HOUR + 40), (1, 16 * HOUR)])
def test_riding_needs_a_horse_each_and_is_no_faster_in_a_forest(horses, on_the_road):
    road, forest = ROAD_AND_FOREST
    game = played(on_route(replace(road, by="riding"), forest, people=PEOPLE + HORSES[:horses]))
    assert marched_by_each_arrival(game) == [on_the_road, on_the_road + 16 * HOUR]
    assert entries(game, LegStart)[0].lacks_mounts == (horses == 1)


def test_a_forced_ride_tires_the_mounts_and_a_boat_nobody():
    long_days = {"people": PEOPLE + HORSES, "routine": Routine(hours=9)}
    ridden = advance(on_route(Leg("Inn", 200, by="riding"), **long_days), DAY)
    assert {each.who for each in entries(ridden, PointLoss)} == {"nag", "jade"}
    assert not entries(advance(on_route(Leg("Inn", 200, "river", "boat"), **long_days), DAY), PointLoss)


def test_half_way_up_two_thousand_metres_it_is_six_and_a_half_degrees_colder():
    game = played(on_route(Leg("Top", 20, elevation=2000), climate="oceanic"), "10 km")
    foot = advance(campaign(climate="oceanic", top=EQUINOX), game.minute)
    assert game.groups[0].elevation == 1000
    colder = shown_group(foot).weather.temperature - shown_group(game).weather.temperature
    assert colder == pytest.approx(6.5, abs=0.11)


def test_a_new_climate_blends_in_over_twenty_kilometres():
    def gap(distance, climate):
        game = played(
            on_route(
                Leg("Sands", 60, climate="tropical"),
                people=[Character("Ann", wearing=("Furs",))],
                climate="continental",
            ),
            distance,
        )
        pure = advance(campaign(climate=climate, top=EQUINOX), game.minute)
        return shown_group(game).weather.temperature - shown_group(pure).weather.temperature

    assert gap("10 km", "continental") == pytest.approx(-gap("10 km", "tropical"), abs=0.2)
    assert gap("10 km", "continental") > 3
    assert gap("20 km", "tropical") == 0


@pytest.mark.parametrize(
    ("camp", "first", "second"), [("night", "tropical", "boreal"), ("day", "boreal", "tropical")]
)
def test_a_march_that_has_begun_does_not_wait_for_a_new_climates_sun(camp, first, second):
    winter = {
        "calendar": "gregorian",
        "chapters": (Chapter(2001, 30, "00:00" if camp == "night" else "12:00"),),
    }
    route = (Leg("Gate", 200, climate=second),)
    game = advance(
        campaign(people=HORSES, climate=first, route=route, routine=Routine(camp), top=winter), DAY
    )
    assert [each.state.activity for each in entries(game, CampChange)] == ["camp", "travel", "camp"]


def test_weather_set_by_hand_stays_as_set():
    game = played(on_route(Leg("Top", 20, climate="glacier", elevation=2000), air=12))
    assert shown_group(game).weather.temperature == 12


def test_the_land_feeds_horses_and_waters_everyone_until_the_desert():
    legs = Leg("Edge", 48, "plain"), Leg("Well", 60, "desert")
    game = on_route(*legs, people=PEOPLE + HORSES, food=100, water=100)
    # From noon, when the last of each day's rations have been drawn.
    days = [advance(game, day * DAY + 23 * HOUR).groups[0] for day in range(4)]
    assert (days[0].food, days[0].water) == (98, 100)
    assert (days[1].food, days[1].water) == (96, 100)
    assert (days[2].food - days[3].food, days[2].water - days[3].water) == (10, 10)


@pytest.mark.parametrize(
    ("leg", "values", "supplies"),
    [
        (Leg("X", 9, "plain"), {}, (True, True, True)),
        (Leg("X", 9, "plain"), {"climate": "deep-desert"}, (False, False, True)),
        (Leg("X", 9, "plain", water=True), {"climate": "deep-desert"}, (True, False, True)),
        (Leg("X", 9, "plain"), {"air": -5, "snow": 20}, (True, False, True)),
        (Leg("X", 9, "mountain"), {}, (True, False, False)),
    ],
)
def test_what_the_land_gives(leg, values, supplies):
    assert shown_group(on_route(leg, **values)).supplies == supplies


@pytest.mark.parametrize("rest_days", [0, 3])
def test_a_legs_weather_waits_for_the_party(rest_days):
    blizzard = Plan("Blizzard", start=120, end=180, wind=70)
    game = on_route(Leg("A", 10), Leg("B", 10), Leg("C", 30, plans=(blizzard,)))
    game = played(rest(played(game, "5 km"), rest_days * DAY))
    began = [each.minute for each in entries(game, SkyChange) if "Blizzard" in each.began]
    assert began == [minutes(game, LegStart, to="C")[0] + 120]
    assert began[0] > rest_days * DAY


def test_scouts_who_climb_leave_the_camp_as_warm_as_it_was():
    game = campaign(people=PEOPLE, climate="oceanic", top=EQUINOX)
    split = split_off(game, PARTY, ["bo"], "Scouts")
    climbed = played(new_route(split, split.groups[1].id, [Leg("Top", 5, elevation=1000)]), place=1)
    below = shown_group(advance(game, climbed.minute)).weather.temperature
    assert shown_group(climbed).weather.temperature == below
    assert shown_group(climbed, 1).weather.temperature == pytest.approx(below - 6.5, abs=0.11)


def test_a_stay_in_a_haven_feeds_them_and_then_they_go_on():
    game = played(on_route(Leg("Inn", 15, stay=2 * DAY, haven=True), Leg("Town", 15), food=10))
    reached, left = minutes(game, Arrival)[0], minutes(game, LegStart)[1]
    assert left - reached == 2 * DAY
    assert not [each for each in minutes(game, RationsDrawn) if reached < each < left]


def test_a_stay_that_ends_late_in_the_day_lasts_until_morning():
    game = played(on_route(Leg("Inn", 29, stay=DAY + 3 * HOUR, haven=True), Leg("Town", 15)))
    assert minutes(game, LegStart)[1] == shown_group(game).sun.next_dawn(2 * DAY)


def test_a_planned_storms_snow_is_left_behind_within_twenty_kilometres():
    storm = Plan("Storm", start=0, end=120, temperature=-5, precipitation=40)
    game = on_route(Leg("Pass", 8, plans=(storm,)), Leg("Shore", 30), people=HORSES, climate="mediterranean")
    assert 5 < shown_group(played(game, "7.9 km")).snow <= 10
    assert shown_group(played(game, "28 km")).snow == 0


def test_a_boat_does_not_wait_for_a_fallen_horse():
    people = [*PEOPLE, Character("Nag", species="Horse", siz=30, fatigue_level="Comatose")]
    game = on_route(Leg("Port", 500, "sea", "boat"), people=people, rules="mythras")
    assert advance(game, DAY).groups[0].travelled == pytest.approx(50, abs=0.01)


def test_the_odds_follow_the_beasts_after_their_people_die():
    game = on_route(
        Leg("Well", 500, "desert"), people=[PEOPLE[0], replace(HORSES[0], con=20, siz=30)], water=0
    )
    request = typed_request(game, game.groups[0], "route")
    outlook = Outlook(game, request.minutes, request.goal)
    run_to_end(outlook.refine(3))
    assert (outlook.journey().arrive, outlook.odds("nag").dead) == (0, 1)


def test_the_clock_stops_at_each_place_unless_it_is_going_further():
    game = on_route(*ROAD_AND_FOREST)
    outcome = run_to_end(advancing(game, AdvanceOrder(9 * DAY, USUAL_STOPS)))
    assert outcome.troubles == (Trouble("arrival", PARTY, name="Inn"),)
    request = typed_request(game, game.groups[0], "glade")
    outcome = run_to_end(advancing(game, AdvanceOrder(request.minutes, USUAL_STOPS, goal=request.goal)))
    assert (outcome.ending, outcome.campaign.groups[0].travelled) == ("arrived", 90)


@pytest.mark.parametrize("rules", ["runequest", "weather-number", "mythras"])
def test_foragers_find_the_terrains_dice_and_twice_that_on_a_critical(rules):
    game = start_foraging(campaign(rules, people=PEOPLE, food=10), PARTY, "forest", ["ann", "bo"])

    def found(roll):
        answers = {(who, 4 * HOUR, "foraging"): 99 if who == "bo" else roll for who in ("ann", "bo")}
        own = changed_characters(game, ["ann", "bo"], own_dice=True)
        return run_to_end(advancing(own, AdvanceOrder(4 * HOUR, answers=answers))).campaign.groups[0].food - 8

    assert found(31) == 0
    assert found(30) in range(1, 7)
    assert found(3) == 2 * found(30)


def test_foraging_on_the_march_halves_the_pace():
    game = advance(on_route(Leg("Inn", 60), routine=Routine(forage=True), food=10), DAY)
    assert (game.groups[0].travelled, len(entries(game, ForageRoll))) == (15, 2)


def test_turning_back_leads_to_where_they_began():
    game = played(on_route(Leg("Inn", 30, elevation=300), Leg("Glade", 30, "forest", elevation=900)), "45 km")
    back = turn_back(game, PARTY)
    assert [(leg.to, leg.km, leg.terrain, leg.elevation) for leg in back.groups[0].route] == [
        ("Inn", 15, "forest", 300),
        ("The start", 30, "road", 0),
    ]
    assert (played(back).groups[0].travelled, played(back).groups[0].elevation) == (90, 0)


@pytest.mark.parametrize(
    ("route", "cause"),
    [
        ([{"to": "Ford"}], "Ford.*km"),
        ([{"to": "Ford", "km": 0}], "Ford.*length"),
        ([{"to": "Ford", "km": 5, "terrain": "forrest"}], "Ford.*forrest.*forest"),
        ([{"to": "Ford", "km": 5}] * 501, "route.*500"),
    ],
)
def test_a_bad_route_is_refused_by_name(route, cause):
    assert re.search(cause, refusal(by_hand(groups=[{"name": "Party", "route": route}])))


def test_the_odds_agree_with_playing_the_route_under_other_dice():
    people = [Character(name, endurance=70, wearing=("Furs",)) for name in ("Ann", "Bo")]
    game = on_route(
        Leg("Hut", 28), rules="mythras", people=people, air=-12, routine=Routine("night", "windbreak", 0)
    )
    request = typed_request(game, game.groups[0], "route")
    outlook = Outlook(game, request.minutes, request.goal)
    run_to_end(outlook.refine())
    games = [played(replace(game, seed=seed)) for seed in range(500)]
    alive = [each for each in games if not minutes(each, StatusChange, fate="dies")]
    arrive = sum(bool(minutes(each, Arrival)) for each in alive) / 500
    assert 0.15 < arrive < 0.85
    assert outlook.journey().arrive == pytest.approx(arrive, abs=0.08)


def test_the_odds_say_how_far_along_someone_goes_down():
    game = on_route(
        Leg("Ford", 3.75), Leg("Hut", 60), air=-6, activity="travel", routine=Routine(caution="press on")
    )
    request = typed_request(game, game.groups[0], "route")
    outlook = Outlook(game, 11 * HOUR, request.goal)
    run_to_end(outlook.refine(3))
    # At 6 points an hour, they reach −1 after 25 ten-minute spans, and each of the next 23 is 1% slower.
    assert outlook.odds("ann").down_at == pytest.approx(3.75 / 6 * (48 - sum(range(24)) / 100), abs=0.01)


def test_the_odds_say_what_to_pack_even_if_it_is_not_counted_or_runs_out():
    for food in (None, 1, 50):
        game = on_route(Leg("Well", 50, "desert"), food=food)
        request = typed_request(game, game.groups[0], "route")
        outlook = Outlook(game, request.minutes, request.goal)
        run_to_end(outlook.refine(packs=True))
        # 20 km a day, so they arrive on the third.
        assert outlook.journey().arrive_unhurt == 1
        assert (outlook.to_pack()["food"], outlook.to_pack()["water"]) == (6, 6)
