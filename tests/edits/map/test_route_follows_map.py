"""What is still ahead of a route follows the map. The way runs down column 2, from row 1 to row 8."""

import json
import random

import pytest
from msgspec.structs import replace

from gm_weather.edits.map import map_edits, route_land
from gm_weather.edits.map.map_routes import go_to
from gm_weather.edits.order_edits import ready_to_go
from gm_weather.edits.route import route_edits
from gm_weather.engine.advance import AdvanceOrder, advance, advancing
from gm_weather.engine.run import Goal
from gm_weather.model.entries import Arrival, LegStart
from gm_weather.model.hex_grid import hexes_by_key
from gm_weather.model.map import Place
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.weather import Plan
from gm_weather.model.whereabouts import present_hex, whereabouts
from gm_weather.model.work import run_to_end
from gm_weather.storage.codec import decode, encode
from gm_weather.views.map.map_text import cut_route_words
from tests.campaigns import PARTY, changed_group, entries
from tests.maps import marched, on_map

TOWN = Place("Town", "2,8")


def on_the_way(km, places=(TOWN,), **values):
    game = go_to(on_map("2,1", places=places, **values), PARTY, ["2,8"])
    return marched(game, km) if km else game


def ahead(game):
    group = game.group(PARTY)
    return [(leg.to, leg.km, leg.terrain) for leg in group.route[group.progress.leg :]]


def test_a_leg_to_a_place_that_is_removed_ends_at_a_bare_hex():
    hall = Place("The sunken hall", "2,8", secret=True, haven=True)
    game = marched(map_edits.remove_place(on_the_way(5, [hall]), "2,8"), 100)
    assert [entry.at for entry in entries(game, Arrival)] == ["hex 0208"]
    assert game.group(PARTY).shelter != "haven"


@pytest.mark.parametrize("km", [0, 15])
@pytest.mark.parametrize("by_hand", [False, True])
def test_the_clock_stops_at_a_secret_place_that_is_named_on_the_way(km, by_hand):
    game = on_the_way(km)
    if by_hand:
        plain = json.loads(encode(game))
        plain["map"]["places"].append({"name": "Lair", "hex": "2,5", "secret": True})
        game = decode(json.dumps(plain).encode())
    else:
        game = map_edits.set_place(game, Place("Lair", "2,5", secret=True))
    order = AdvanceOrder(30 * DAY, stop_at=("arrival",), goal=Goal(PARTY, 70))
    outcome = run_to_end(advancing(ready_to_go(game, PARTY), order))
    assert ([trouble.name for trouble in outcome.troubles], outcome.campaign.group(PARTY).travelled) == (
        ["Lair"],
        40,
    )


def test_a_place_that_is_named_behind_them_changes_no_leg():
    game = on_the_way(35)
    assert map_edits.set_place(game, Place("Mill", "2,3")).group(PARTY).route == game.group(PARTY).route


def test_paint_ahead_is_played_and_the_stay_and_the_weather_are_kept():
    game = on_the_way(0)
    storm = Plan("Storm", start=5 * DAY, end=6 * DAY, wind=70)
    game = route_edits.set_route(game, PARTY, [replace(game.group(PARTY).route[0], stay=DAY, plans=(storm,))])
    game = marched(game, 15)
    painted = map_edits.paint(game, ["2,2", "2,5", "2,6"], "terrain", "forest")
    assert ahead(painted) == [("hex 0204", 15, "plain"), ("hex 0206", 20, "forest"), ("Town", 20, "plain")]
    assert whereabouts(painted.group(PARTY)).spot == whereabouts(game.group(PARTY)).spot
    assert painted.group(PARTY).route[-1].stay == DAY
    played = marched(painted, 1)
    assert [(plan.name, plan.start) for plan in played.group(PARTY).plans] == [("Storm", 5 * DAY)]
    assert [entry.terrain for entry in entries(marched(played, 100), LegStart)][-2:] == ["forest", "plain"]


def test_hills_that_are_painted_ahead_are_climbed_and_left():
    game = map_edits.paint(on_the_way(0), ["2,4"], "terrain", "hills")
    assert [(leg.km, leg.elevation) for leg in game.group(PARTY).route] == [
        (20, 0),
        (10, 400),
        (10, 0),
        (30, 0),
    ]


def test_paint_elsewhere_leaves_the_gms_own_changes_to_a_leg():
    game = on_the_way(0)
    game = route_edits.set_route(game, PARTY, [replace(game.group(PARTY).route[0], terrain="road")])
    assert ahead(map_edits.paint(game, ["9,5"], "terrain", "forest")) == [("Town", 70, "road")]
    assert [leg[2] for leg in ahead(map_edits.paint(game, ["2,5"], "terrain", "marsh"))] == [
        "road",
        "marsh",
        "road",
    ]


def test_they_go_round_a_sea_that_is_painted_across_the_way():
    before = on_the_way(15)
    game = map_edits.paint(before, ["1,5", "2,5", "3,5"], "terrain", "sea")
    assert cut_route_words(before, game) == ""
    arrived = marched(game, 200).group(PARTY)
    assert present_hex(arrived) == "2,8"
    assert "4,5" in whereabouts(arrived).entered


def test_with_no_way_left_the_route_ends_and_the_gm_is_told():
    before = on_the_way(15, [Place("Mill", "2,3"), TOWN])
    game = map_edits.paint(before, [f"{column},5" for column in range(1, 13)], "terrain", "sea")
    assert ahead(game) == [("Mill", 5, "plain")]
    assert cut_route_words(before, game) == "Party no longer has a way to Town."


@pytest.mark.parametrize(("secret", "activity"), [(False, "travel"), (True, "camp")])
def test_they_make_only_for_a_haven_that_they_know_of(secret, activity):
    """Their day's march is 24 km, and the haven is at 25."""
    inn = Place("Inn", "2,6", haven=True, secret=secret)
    game = changed_group(on_map("2,1", places=[inn], settings={"hex_km": 5}), PARTY, pace=24)
    game = route_edits.set_route(
        game, PARTY, [replace(leg, terrain="road") for leg in go_to(game, PARTY, ["2,6"]).group(PARTY).route]
    )
    assert advance(game, 8 * HOUR + 5).group(PARTY).activity == activity


@pytest.mark.parametrize("seed", range(30))
def test_looking_only_near_a_stroke_gives_the_route_that_looking_everywhere_does(seed, monkeypatch):
    dice = random.Random(seed)
    game = go_to(on_map("1,4", road="3,4 4,4 5,4", hills="4,3 7,4", forest="9,4"), PARTY, ["12,4"])
    keys = dice.sample([key for key, (_, row) in hexes_by_key(12, 8).items() if 2 <= row <= 6], 3)
    terrain = dice.choice(["mountain", "deep river", "sea", "road"])
    near = map_edits.paint(game, keys, "terrain", terrain)
    monkeypatch.setattr(route_land, "_MOST_CHANGES", -1)
    assert map_edits.paint(game, keys, "terrain", terrain) == near
