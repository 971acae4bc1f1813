import json
from functools import partial

import pytest
from msgspec.structs import replace

from gm_weather.edits.membership_edits import split_off
from gm_weather.edits.order_edits import ready_to_go
from gm_weather.edits.route.route_edits import (
    copy_route,
    detour,
    go_back_to_haven,
    new_route,
    set_route,
    turn_back,
)
from gm_weather.edits.route.way_back import haven_behind
from gm_weather.edits.weather_edits import can_share_sky, share_sky
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.entries import Arrival, LegStart
from gm_weather.model.log import Log
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.storage.codec import decode, encode
from tests.campaigns import PARTY, changed_campaign, entries, minutes
from tests.engine.march.test_routes import on_route, played

INN = Leg("Inn", 10, haven=True)
FORD = Leg("Ford", 10, "plain", elevation=200, well=True)
PASS = Leg("Pass", 20, "hills", elevation=1200)


def party(game):
    return game.group(PARTY)


def near(kilometres):
    return pytest.approx(kilometres, abs=0.01)


def ahead(game, who=PARTY):
    """To ten metres, since they stop on a whole minute."""
    group = game.group(who)
    return [(leg.to, round(leg.km, 2)) for leg in group.route[group.progress.leg :]]


def arrivals(game):
    return [arrival.at for arrival in entries(game, Arrival)]


def test_a_detour_starts_where_they_stand_and_keeps_the_rest():
    game = played(on_route(INN, FORD, PASS, Leg("Keep", 5)), "25 km")
    game = detour(game, PARTY, [Leg("Cave", 2, "river", "boat", elevation=0)])
    assert ahead(game) == [("Cave", 2), ("Pass", 15), ("Keep", 5)]
    assert (party(game).travelled, party(game).elevation) == (near(25), 450)
    assert party(game).route[-2].by == "foot"
    game = played(game)
    assert arrivals(game) == ["Inn", "Ford", "Cave", "Pass", "Keep"]
    assert (party(game).travelled, party(game).elevation) == (near(47), 1200)


@pytest.mark.parametrize(
    ("route", "go", "rest"), [((), "", []), ((INN,), "", ["Inn"]), ((INN,), "route", [])]
)
def test_a_detour_needs_no_leg_under_way(route, go, rest):
    game = played(on_route(*route), go) if go else on_route(*route)
    game = detour(game, PARTY, [Leg("Cave", 2)])
    assert [name for name, _ in ahead(game)] == ["Cave", *rest]
    assert "Cave" in arrivals(played(game))


def test_going_back_leads_to_the_last_haven_and_then_on_again():
    game = played(on_route(INN, FORD, PASS), "25 km")
    assert haven_behind(party(game))[:2] == ("Inn", near(15))
    game = go_back_to_haven(game, PARTY)
    assert ahead(game) == [("Ford", 5), ("Inn", 10), ("Ford", 10), ("Pass", 20)]
    assert haven_behind(party(game)) is None
    assert haven_behind(party(played(game, "7 km"))) is None
    game = played(game, "Inn")
    assert (party(game).shelter, party(game).elevation, party(game).travelled) == ("haven", 0, near(40))
    assert haven_behind(party(game)) is None
    game = played(game, "12 km")
    assert haven_behind(party(game))[:2] == ("Inn", near(12))
    assert ahead(turn_back(game, PARTY)) == [("Ford", 2), ("Inn", 10), ("The start", 10)]


def test_the_start_is_a_haven_to_go_back_to_only_if_it_was_one():
    in_the_open = played(on_route(PASS), "5 km")
    assert haven_behind(party(in_the_open)) is None
    with pytest.raises(Refusal, match="no haven behind"):
        go_back_to_haven(in_the_open, PARTY)
    from_home = played(new_route(on_route(shelter="haven"), PARTY, [PASS], "Home"), "5 km")
    assert haven_behind(party(from_home))[:2] == ("Home", near(5))
    assert party(played(go_back_to_haven(from_home, PARTY), "Home")).shelter == "haven"
    assert party(played(turn_back(from_home, PARTY))).shelter == "haven"


def test_turning_back_leaves_each_haven_and_well_where_it_is():
    game = played(on_route(INN, FORD, PASS), "25 km")
    back = party(turn_back(game, PARTY)).route
    assert [(leg.haven, leg.well) for leg in back] == [(False, True), (True, False), (False, False)]
    from_the_well = played(new_route(played(on_route(FORD)), PARTY, [PASS], "Ford"), "5 km")
    assert party(turn_back(from_the_well, PARTY)).route[0].well


def test_the_present_leg_cannot_end_behind_them():
    game = played(on_route(PASS), "13 km")
    with pytest.raises(Refusal, match="already come 13 km"):
        set_route(game, PARTY, [replace(PASS, km=10)])
    assert party(set_route(game, PARTY, [replace(PASS, km=14)])).progress.km == near(13)


@pytest.mark.parametrize(
    ("split_after", "expected"),
    [
        (0, [("Ford", 10), ("Pass", 20)]),
        (4, [("Ford", 6), ("Pass", 20)]),
        (10, [("Pass", 20)]),
        (13, [("Pass", 17)]),
    ],
)
def test_a_copied_route_leaves_its_places_where_they_are(split_after, expected):
    game = on_route(FORD, PASS)
    if split_after:
        game = played(game, f"{split_after} km")
    game = split_off(game, PARTY, ["bo"], "Rear")
    rear = game.groups[1].id
    game = new_route(game, rear, ())
    if split_after < 13:
        game = played(game, f"{13 - split_after} km")
    assert ahead(copy_route(game, PARTY, rear), rear) == expected


STORM = Plan("Storm", start=HOUR, end=DAY, wind=30)


def winds(game):
    return [group.weather.wind for group in take_snapshot(game).groups]


def with_plans(game, who, *plans):
    return set_route(game, who, [replace(PASS, plans=plans)])


@pytest.mark.parametrize("leave", [turn_back, partial(new_route, route=()), partial(new_route, route=[INN])])
@pytest.mark.parametrize("planned_on_the_way", [False, True])
def test_a_legs_weather_goes_with_the_leg_and_the_gms_own_stays(leave, planned_on_the_way):
    own = Plan("Chill", temperature=15)
    game = played(on_route(replace(PASS, plans=() if planned_on_the_way else (STORM,)), plans=(own,)), "5 km")
    game = with_plans(game, PARTY, STORM)
    assert winds(game) == [30]
    assert party(leave(game, PARTY)).plans == (own,)


def test_a_storm_follows_them_back_to_the_haven_and_does_not_begin_again():
    game = go_back_to_haven(played(on_route(INN, replace(PASS, plans=(STORM,))), "15 km"), PARTY)
    assert winds(game) == [30]
    assert not any(leg.plans for leg in party(game).route)


@pytest.mark.parametrize(("who", "other"), [(0, 1), (1, 0)])
def test_a_finished_route_does_not_stand_in_the_way_of_sharing_a_sky(who, other):
    game = split_off(on_route(), PARTY, ["bo"], "Rear")
    game = new_route(game, PARTY, [replace(FORD, climate="tropical")])
    assert not can_share_sky(game.groups[who], game.groups[other])
    game = played(game)
    assert can_share_sky(game.groups[who], game.groups[other])
    game = share_sky(game, game.groups[who].id, game.groups[other].id)
    assert game.groups[who].sky_of == game.groups[other].name
    assert game.groups[who].elevation == game.groups[other].elevation


def in_format_2(game):
    plain = json.loads(encode(game)) | {"format": 2}
    for group in plain["groups"]:
        group["progress"] = {key: group["progress"][key] for key in ("start", "km", "entered")}
    return decode(json.dumps(plain).encode())


def test_an_older_file_gains_when_and_whence_they_set_out():
    at_home = advance(on_route(shelter="haven"), 9 * HOUR)
    game = ready_to_go(new_route(at_home, PARTY, [replace(PASS, plans=(STORM,))], "Home"), PARTY)
    game = split_off(played(game, "5 km"), PARTY, ["bo"], "Rear")
    opened = in_format_2(game)
    assert [(group.progress.entered_at, group.progress.haven) for group in opened.groups] == [
        (9 * HOUR, True)
    ] * 2
    assert party(in_format_2(changed_campaign(game, log=Log()))).progress.entered_at == 9 * HOUR


@pytest.mark.parametrize("planner", [0, 1])
def test_weather_is_planned_on_the_present_leg_by_either_half_of_a_split_party(planner):
    game = split_off(played(on_route(PASS), "5 km"), PARTY, ["bo"], "Rear")
    who = game.groups[planner].id
    game = with_plans(game, who, STORM)
    assert winds(game) == [30 if index == planner else 0 for index in (0, 1)]
    assert game.group(who).plans[0].end == minutes(game, LegStart)[0] + DAY
    assert winds(with_plans(game, who)) == [0, 0]


def test_the_present_legs_weather_needs_no_log():
    game = changed_campaign(played(on_route(replace(PASS, plans=(STORM,))), "5 km"), log=Log())
    assert winds(game) == [30]
    assert winds(with_plans(game, PARTY)) == [0]
    assert winds(with_plans(game, PARTY, replace(STORM, wind=20))) == [20]


def test_a_place_that_is_named_like_a_distance_is_still_a_place():
    assert arrivals(played(on_route(Leg("Nine Mile", 20)), "Nine Mile")) == ["Nine Mile"]
