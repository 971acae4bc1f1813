import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from gm_weather.drafts.route_draft import RouteDraft
from gm_weather.edits.map import map_edits
from gm_weather.edits.map.map_routes import go_to, groups_beside, put_group
from gm_weather.edits.membership_edits import split_off
from gm_weather.edits.route import route_edits
from gm_weather.edits.rule_book_edits import set_rule_book
from gm_weather.engine.advance import AdvanceOrder, advancing
from gm_weather.engine.odds.itinerary import planning
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import Character
from gm_weather.model.entries import Arrival, CampChange
from gm_weather.model.hex_grid import hex_key, hex_of, hexes_by_key
from gm_weather.model.map import Land, Place
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.whereabouts import present_hex, whereabouts
from gm_weather.model.work import run_to_end
from gm_weather.storage.codec import decode, encode
from gm_weather.views.log.log_lines import entry_lines
from tests.campaigns import PARTY, entries
from tests.maps import marched, on_map


def route_to(game, *points):
    return go_to(game, PARTY, points).group(PARTY).route


def steps(route):
    return [key for leg in route for key in leg.hexes[1:]]


def test_three_hexes_of_plain_are_30_km_and_ten_hours_march():
    game = go_to(on_map("2,2"), PARTY, ["2,5"])
    assert [(leg.km, leg.terrain) for leg in game.group(PARTY).route] == [(30, "plain")]
    after = marched(game, 30)
    camps = entries(after, CampChange)
    spans = (later.minute - camp.minute for camp, later in pairwise(camps) if camp.state.activity == "travel")
    assert sum(spans) == 10 * HOUR
    assert present_hex(after.group(PARTY)) == "2,5"


def test_they_go_round_a_mountain_for_one_more_step_of_plain():
    route = route_to(on_map("2,2", mountain="2,3"), "2,4")
    assert len(steps(route)) == 3
    assert {leg.terrain for leg in route} == {"plain"}


def test_an_island_is_refused_on_foot_with_the_cause():
    game = on_map(sea="6,3 6,5 5,4 5,5 7,4 7,5", places=[Place("Gull Rock", "6,4")])
    with pytest.raises(Refusal, match=r"no way to Gull Rock\. The sea cannot be crossed without a boat"):
        go_to(game, PARTY, ["6,4"])


@pytest.mark.parametrize("tops", ["flat", "pointed"])
@pytest.mark.parametrize("seed", range(4))
def test_no_other_way_is_quicker(seed, tops):
    hours = {"road": 80, "plain": 100, "hills": 120, "forest": 160, "mountain": 240}  # for 300 km
    dice = random.Random(seed)
    land = {key: dice.choice(list(hours)) for key in hexes_by_key(12, 8)}
    by_name = {name: " ".join(key for key in land if land[key] == name) for name in hours}
    game = on_map("1,1", settings={"tops": tops}, **by_name)
    best = dict.fromkeys(land, 10**6) | {"1,1": 0}
    for _ in range(20):
        for key in land:
            around = (best[hex_key(other)] for other in game.map.grid.neighbours(hex_of(key)))
            best[key] = min(best[key], min(around) + hours[land[key]])
    for key in ("12,8", "7,2", "3,8"):
        assert sum(hours[leg.terrain] * leg.km / 10 for leg in route_to(game, key)) == best[key]


def test_a_step_has_the_terrain_climate_and_height_of_the_hex_entered():
    narrow = {"columns": 1, "climate": "continental"}
    peak = Place("Peak", "1,7", elevation=2600)
    game = on_map("1,1", settings=narrow, places=[peak], hills="1,2 1,3 1,4", road="1,5", mountain="1,6 1,7")
    game = map_edits.paint(game, ["1,6", "1,7"], "climate", "high-mountain")
    assert [(leg.km, leg.terrain, leg.elevation, leg.climate) for leg in route_to(game, "1,7")] == [
        (10, "hills", 400, "continental"),
        (20, "hills", 400, "continental"),
        (10, "road", (400 + 1500) / 2, "continental"),
        (10, "mountain", 1500, "high-mountain"),
        (10, "mountain", 2600, "high-mountain"),
    ]


def test_on_land_a_river_has_the_pace_of_the_maps_own_terrain_and_water():
    (leg,) = route_to(on_map("2,2", settings={"terrain": "desert"}, river="2,3"), "2,3")
    assert (leg.terrain, leg.water) == ("desert", True)


def test_a_boat_keeps_to_the_water_until_it_lands():
    game = on_map("2,2", group={"by": "boat"}, river="3,2 4,2 4,3", sea="4,4 3,5", mountain="2,5")
    route = route_to(game, "2,5")
    assert steps(route) == ["3,2", "4,2", "4,3", "4,4", "3,5", "2,5"]
    assert [(leg.terrain, leg.elevation) for leg in route] == [("river", 0), ("sea", 0)]
    for inland in ("9,7", "1,2"):
        with pytest.raises(Refusal, match="Going by boat, they keep to the water"):
            route_to(game, inland)


def test_only_places_are_arrived_at_and_only_they_stop_the_clock():
    inn = Place("The inn", "1,6", haven=True)
    game = on_map("1,1", settings={"columns": 1}, places=[inn], forest="1,2 1,4", hills="1,3")
    game = go_to(game, PARTY, ["1,6"])
    assert len(game.group(PARTY).route) == 4
    assert (take_snapshot(game).groups[0].toward, take_snapshot(game).groups[0].to_go) == ("The inn", 50)
    outcome = run_to_end(advancing(game, AdvanceOrder(10 * DAY, stop_at=("arrival",))))
    assert [trouble.name for trouble in outcome.troubles] == ["The inn"]
    assert [arrival.at for arrival in entries(outcome.campaign, Arrival)] == ["The inn"]
    log = "\n".join(entry_lines(outcome.campaign, outcome.campaign.log))
    assert (log.count("Sets out for"), "hex" in log) == (1, False)
    assert run_to_end(planning(game, game.group(PARTY))).arrivals[3] == outcome.campaign.minute


def test_a_haven_is_only_passed_through_unless_it_is_chosen():
    places = [
        Place("Inn", "2,2", haven=True),
        Place("Spring", "2,3", well=True),
        Place("Town", "2,4", haven=True),
    ]
    game = on_map("2,1", places=places)
    assert [(leg.to, leg.haven, leg.passing, leg.well) for leg in route_to(game, "2,4")] == [
        ("Inn", True, True, False),
        ("Spring", False, False, True),
        ("Town", True, False, False),
    ]
    assert not route_to(game, "2,2", "2,4")[0].passing


@pytest.mark.parametrize(("target", "km"), [("2,5", 16), ("2,1", 24), ("2,3", 4), ("2,4", 6)])
def test_between_two_hexes_a_new_way_starts_from_just_there(target, km):
    game = marched(go_to(on_map("2,2"), PARTY, ["2,7"]), 14)
    turned = go_to(game, PARTY, [target])
    assert sum(leg.km for leg in turned.group(PARTY).route) == pytest.approx(km, abs=0.06)
    assert present_hex(turned.group(PARTY)) == "2,3"
    assert whereabouts(marched(turned, 99).group(PARTY)).spot == (target, target, 0)


def test_turning_back_going_back_and_a_detour_all_keep_to_the_map():
    game = on_map("2,2", places=[Place("Inn", "2,3", haven=True)])
    game = marched(go_to(game, PARTY, ["2,7"]), 24)
    back = marched(route_edits.turn_back(game, PARTY), 99)
    assert whereabouts(back.group(PARTY)).entered == ["2,4", "2,4", "2,3", "2,2"]
    again = marched(route_edits.go_back_to_haven(game, PARTY), 99)
    assert whereabouts(again.group(PARTY)).entered[3:] == ["2,4", "2,3", "2,4", "2,5", "2,6", "2,7"]
    aside = marched(route_edits.detour(game, PARTY, [Leg("A cave", 5)]), 99)
    assert whereabouts(aside.group(PARTY)).entered == ["2,2", "2,3", "2,4", "2,5", "2,6", "2,7"]
    assert decode(encode(again)) == again


def test_the_route_editor_keeps_the_hexes_and_a_stay_makes_a_place():
    game = go_to(on_map("1,1", settings={"columns": 1}, forest="1,2"), PARTY, ["1,4"])
    draft = RouteDraft(game, game.group(PARTY))
    assert draft.legs() == game.group(PARTY).route
    draft.rows[0]["stay"].put("2 days")
    first, _ = route_edits.set_route(game, PARTY, draft.legs()).group(PARTY).route
    assert (first.stay, first.hexes, first.waypoint) == (2 * DAY, ("1,1", "1,2"), False)


def test_groups_part_and_meet_again():
    game = on_map("2,2", people=[Character("Arlen"), Character("Bree")])
    game = split_off(game, PARTY, ["bree"], "Scouts")
    assert groups_beside(game, PARTY) == ["group scouts"]
    game = put_group(game, "group scouts", "2,3")
    assert groups_beside(game, PARTY) == []
    assert groups_beside(marched(go_to(game, PARTY, ["2,3"]), 10), PARTY) == ["group scouts"]


def test_a_fill_stops_at_other_land_and_paint_can_be_rubbed_out():
    game = on_map("1,1", settings={"columns": 1}, sea="1,4")
    assert run_to_end(map_edits.region(game, "1,2", "terrain")) == {"1,1", "1,2", "1,3"}
    game = map_edits.paint(map_edits.paint(game, ["1,4"], "climate", "boreal"), ["1,4"], "terrain", None)
    assert game.map.hexes == {"1,4": Land(climate="boreal")}


def test_the_map_follows_a_renamed_terrain_and_keeps_one_from_being_removed():
    game = on_map(sea="5,5")
    book = game.rule_book
    rows = tuple(replace(row, name="tarn") if row.name == "sea" else row for row in book.terrains)
    renamed = set_rule_book(game, replace(book, terrains=rows), {("terrains", "sea"): "tarn"})
    with pytest.raises(Refusal, match="The tarn cannot be crossed"):
        route_to(renamed, "5,5")
    with pytest.raises(Refusal, match="the map"):
        set_rule_book(game, replace(book, terrains=rows))


def test_without_its_map_a_route_is_legs_like_any_other():
    game = map_edits.remove_map(go_to(on_map("2,2"), PARTY, ["2,5"]))
    assert marched(game, 99).group(PARTY).travelled == 30


def test_a_group_that_is_put_at_an_inn_is_in_it_until_it_is_put_elsewhere():
    game = put_group(on_map(places=[Place("Inn", "5,5", haven=True)]), PARTY, "5,5")
    assert game.group(PARTY).shelter == "haven"
    assert present_hex(marched(go_to(game, PARTY, ["5,6"]), 10).group(PARTY)) == "5,6"
    assert put_group(game, PARTY, "2,2").group(PARTY).shelter != "haven"
