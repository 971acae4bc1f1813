"""Landings, typed legs, deep rivers, dry wells and invented sheets."""

import pytest
from msgspec.structs import replace

from gm_weather.drafts.route_draft import RouteDraft
from gm_weather.edits import order_edits
from gm_weather.edits.map import map_edits
from gm_weather.edits.map.map_routes import go_to, put_group, with_points
from gm_weather.edits.route import exploring, route_edits
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import Character
from gm_weather.model.entries import Arrival, StoreFilled
from gm_weather.model.group import FullStores, Routine
from gm_weather.model.map import Place
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.whereabouts import present_hex
from gm_weather.model.work import run_to_end
from gm_weather.storage.codec import decode, encode
from gm_weather.text.land_words import typed_journey
from gm_weather.views.log.log_lines import entry_lines
from gm_weather.views.map.map_view import gm_map, players_map
from gm_weather.views.players.players_view import players_view
from tests.campaigns import PARTY, campaign, entries, shown_group
from tests.handouts.reading import log_of
from tests.maps import marched, on_map

LOW_WATER = {"water": 3, "full": FullStores(water=10)}
BOAT = {"by": "boat", "terrain": "sea", **LOW_WATER}
SEA = "2,4 2,5 2,6"
RIVER = " ".join(f"5,{row}" for row in range(1, 9))
FORD = Place("Ford", "5,7", ford=True)


def to_the_end(game):
    group = game.group(PARTY)
    return marched(game, sum(leg.km for leg in group.route[group.progress.leg :]) - group.progress.km)


def way(game):
    return [key for leg in game.group(PARTY).route for key in leg.hexes[1:]]


def marker(game):
    return present_hex(game.group(PARTY)), gm_map(game, game.map).markers[0].hollow


def everything_the_players_get(game):
    return players_view(take_snapshot(game)), players_map(game), log_of(game)


def standing(game):
    group = game.group(PARTY)
    return group.by, group.terrain, group.where.name


@pytest.mark.parametrize("by", ["boat", "ship", "open ship"])
def test_case_16_those_who_land_in_hills_are_on_foot_there_and_fill_their_store(by):
    game = on_map("2,4", sea=SEA, hills="2,7", group=BOAT | {"by": by})
    game = to_the_end(go_to(game, PARTY, ["2,7"]))
    assert standing(game) == ("foot", "hills", "outdoors")
    assert game.group(PARTY).water == 10
    assert (shown_group(game).camp.terrain, shown_group(game).camp.vessel) == ("hills", "")
    assert players_view(take_snapshot(game)).groups[0].doing.endswith("ashore in the hills")
    assert any("Goes ashore (hills)" in line for line in entry_lines(game, game.log))
    assert decode(encode(game)) == game
    assert standing(map_edits.remove_map(game)) == ("foot", "hills", "outdoors")
    assert go_to(game, PARTY, ["4,7"]).group(PARTY).route[0].by == "foot"


def test_a_desert_shore_fills_nothing():
    game = to_the_end(go_to(on_map("2,4", sea=SEA, desert="2,7", group=BOAT), PARTY, ["2,7"]))
    assert standing(game) == ("foot", "desert", "outdoors")
    assert not entries(game, StoreFilled)


@pytest.mark.parametrize(("onward", "land"), [((), "plain"), ((Leg("Cairn", 9, "hills", "foot"),), "hills")])
def test_a_typed_voyage_lands_in_the_next_legs_land_or_on_a_plain(onward, land):
    route = (Leg("Kirkwall", 20, "open sea", "open ship", stay=DAY), *onward)
    game = advance(marched(campaign(route=route, routine=Routine(), **LOW_WATER), 20), HOUR)
    assert standing(game) == ("foot", land, "outdoors")
    assert (game.group(PARTY).water, game.group(PARTY).shelter) == (10, "tent")


def test_with_no_route_they_land_when_the_gm_changes_the_land():
    game = advance(campaign(by="boat", terrain="open sea", **LOW_WATER), HOUR)
    game = exploring.choose_land(game, PARTY, "hills")
    assert (*standing(game), game.group(PARTY).water) == ("foot", "hills", "outdoors", 10)
    assert any("Goes ashore (hills)" in line for line in entry_lines(game, game.log))


@pytest.mark.parametrize("by", ["boat", "ship", "open ship"])
def test_those_whose_way_ends_at_sea_spend_the_night_aboard(by):
    game = to_the_end(go_to(on_map("2,4", sea=SEA, group=BOAT | {"by": by}), PARTY, ["2,6"]))
    for _ in range(4):
        game = advance(game, 6 * HOUR)
        assert standing(game) == (by, "sea", "aboard")
    assert not entries(game, StoreFilled)


def test_case_17_a_typed_leg_to_a_place_on_the_map_takes_the_marker_there():
    game = route_edits.new_route(on_map("2,4", places=[FORD]), PARTY, [Leg("ford", 30)])
    assert marker(game) == ("2,4", False)
    assert marker(marched(game, 10)) == ("2,4", True)
    game = to_the_end(game)
    assert marker(game) == ("5,7", False)
    assert "5,7" in players_map(game).sight.explored
    assert marker(map_edits.remove_place(game, "5,7")) == ("5,7", False)
    assert way(go_to(game, PARTY, ["5,8"])) == ["5,8"]


def test_a_pasted_leg_takes_a_group_that_was_not_on_the_map_to_its_place_and_its_inn():
    game = on_map(None, places=[Place("Birk", "7,2", haven=True)])
    draft = RouteDraft(game, game.group(PARTY))
    draft.paste(0, 0, "Home to Birk: 14 miles, by longship")
    assert [(leg.by, leg.terrain) for leg in draft.legs()] == [("open ship", "sea")]
    game = to_the_end(route_edits.set_route(game, PARTY, draft.legs()))
    assert marker(game) == ("7,2", False)
    assert standing(game) == ("foot", "plain", "haven")


def test_after_any_other_typed_leg_the_gm_is_asked_where_they_are():
    game = to_the_end(route_edits.new_route(on_map("2,4"), PARTY, [Leg("A cave", 30)]))
    for unsure in (game, route_edits.new_route(game, PARTY, ()), decode(encode(game))):
        assert marker(unsure) == ("2,4", True)
        with pytest.raises(Refusal, match="Where is Party now"):
            go_to(unsure, PARTY, ["8,8"])
    assert way(go_to(put_group(game, PARTY, "8,7"), PARTY, ["8,8"])) == ["8,8"]


def test_saying_where_they_are_keeps_the_rest_of_a_typed_route():
    game = marched(route_edits.new_route(on_map("2,4", places=[FORD]), PARTY, [Leg("Ford", 30)]), 10)
    game = put_group(game, PARTY, "3,5")
    assert (marker(game), shown_group(game).to_go) == (("3,5", False), 20)
    assert marker(to_the_end(game)) == ("5,7", False)


def test_going_on_from_the_end_of_a_route_does_not_put_the_marker_back_at_its_start():
    game = to_the_end(go_to(on_map("2,4"), PARTY, ["2,6"]))
    assert marker(advance(order_edits.set_activity(game, PARTY, "travel"), HOUR)) == ("2,6", True)


@pytest.mark.parametrize(
    ("crossing", "by", "is_wet"),
    [(FORD, "foot", True), (FORD, "riding", False), (Place("Span", "5,7", bridge=True), "foot", False)],
)
def test_case_18_they_go_round_by_the_crossing_and_a_ford_wets_those_on_foot(crossing, by, is_wet):
    people = [Character("Arlen"), Character("Dobbin", species="Horse")]
    game = on_map("2,4", places=[crossing], people=people, deep_river=RIVER, group={"by": by})
    game = go_to(game, PARTY, ["8,4"])
    assert [key for key in way(game) if key in RIVER.split()] == ["5,7"]
    game = marched(game, 10 * (way(game).index("5,7") + 1))
    assert game.characters[0].wet == is_wet


@pytest.mark.parametrize("places", [[], [replace(FORD, secret=True)], [replace(FORD, ford=False)]])
@pytest.mark.parametrize("target", ["8,4", "5,7"])
def test_case_18_with_no_known_ford_the_way_is_refused_with_the_cause(places, target):
    game = on_map("2,4", places=places, deep_river=RIVER, sea="12,1 3,4")
    with pytest.raises(Refusal, match="The deep river cannot be crossed without a boat, or a known ford"):
        go_to(game, PARTY, [target])


def test_a_way_goes_round_by_the_bridge_when_its_ford_is_gone():
    places = [FORD, Place("Span", "5,1", bridge=True)]
    game = go_to(on_map("2,6", places=places, deep_river=RIVER), PARTY, ["8,6"])
    assert "5,7" in way(game)
    game = map_edits.set_place(game, replace(FORD, ford=False))
    assert [key for key in way(game) if key in RIVER.split()] == ["5,1"]


def test_the_desert_has_water_only_beside_a_deep_river():
    game = on_map("1,4", deep_river=RIVER, settings={"terrain": "desert"}, group=LOW_WATER)
    game = marched(go_to(game, PARTY, ["4,4"]), 19)
    assert not entries(game, StoreFilled)
    assert to_the_end(game).group(PARTY).water == 10


def test_a_boat_takes_a_deep_river_as_a_river_and_nobody_wades_its_ford():
    game = on_map("5,1", places=[FORD], deep_river=RIVER, group={"by": "boat"})
    game = to_the_end(go_to(game, PARTY, ["5,7"]))
    assert (game.group(PARTY).travelled, game.characters[0].wet) == (60, False)
    assert game.group(PARTY).by == "boat"


def test_a_point_goes_in_where_it_adds_least():
    game = on_map("1,4")
    assert run_to_end(with_points(game, PARTY, ["5,2", "12,4"], ["9,2", "3,2"])) == [
        "3,2",
        "5,2",
        "9,2",
        "12,4",
    ]


def test_on_an_invented_sheet_the_way_keeps_to_painted_hexes_where_it_can():
    painted = {"marsh": "2,4 3,4 3,5 3,6 2,6"}
    assert way(go_to(on_map("2,4", **painted), PARTY, ["2,6"])) == ["2,5", "2,6"]
    game = on_map("2,4", settings={"invented": True}, **painted)
    assert way(go_to(game, PARTY, ["2,6"])) == ["3,5", "3,6", "2,6"]
    assert way(go_to(game, PARTY, ["2,8"]))[-2:] == ["2,7", "2,8"]


def test_the_players_see_nothing_of_a_hex_until_it_is_invented():
    game = map_edits.set_seen(on_map("2,4", settings={"invented": True}, hills="2,5"), ["9,1"], seen=True)
    assert players_map(game).sight.seen == {"2,4", "2,5"}
    game = map_edits.paint(game, ["2,3"], "terrain", "plain")
    assert players_map(game).sight.seen == {"2,3", "2,4", "2,5"}


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_dry_well_gives_nothing_and_the_players_learn_of_it_only_there(is_typed):
    def setting_out(dry):
        well = Place("Bitter Well", "2,5", well=True, dry=dry)
        game = on_map("2,4", places=[well], settings={"terrain": "desert"}, group=LOW_WATER)
        if is_typed:
            return marched(route_edits.new_route(game, PARTY, [Leg(well.name, 10, "desert")]), 9)
        return marched(go_to(game, PARTY, ["2,5"]), 9)

    dry, sweet = setting_out(True), setting_out(False)
    assert everything_the_players_get(dry) == everything_the_players_get(sweet)
    dry, sweet = to_the_end(dry), to_the_end(sweet)
    assert [arrival.dry for arrival in entries(dry, Arrival)] == [True]
    assert sweet.group(PARTY).water == 10
    assert not entries(advance(go_to(dry, PARTY, ["2,6"]), HOUR), StoreFilled)


@pytest.mark.parametrize(
    ("typed", "terrain"),
    [("40 km by longship", None), ("40 km open ship", None), ("9 km ocean knarr", "open sea")],
)
def test_an_open_ship_can_be_typed(typed, terrain):
    assert typed_journey(campaign().rule_book, typed)[1:] == (terrain, "open ship")


def test_a_boat_with_no_land_beside_it_does_not_camp_ashore():
    game = on_map("2,4", settings={"terrain": "sea"}, group={"by": "boat"}, plain="12,4")
    at_night = advance(go_to(game, PARTY, ["12,4"]), 11 * 60).groups[0]
    assert (at_night.activity, at_night.where.name) == ("travel", "aboard")
