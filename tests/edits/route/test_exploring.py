"""Naming a land and crossing it."""

import pytest

from gm_weather.edits.character_edits import add_characters, put_in_water, set_in_water
from gm_weather.edits.map.map_routes import routed_request
from gm_weather.edits.new_campaign import CampaignSetup, new_campaign
from gm_weather.edits.order_edits import ready_for, set_activity
from gm_weather.engine.advance import AdvanceOrder, advancing
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character
from gm_weather.model.entries import CampChange
from gm_weather.model.group import Routine
from gm_weather.model.minutes import HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.work import run_to_end
from gm_weather.views.log.log_lines import entry_lines
from gm_weather.views.sky.timeline import Timeline
from tests.campaigns import ARLEN, PARTY, campaign, entries


def party(at="06:00", **values):
    top = {"calendar": "gregorian", "chapters": (Chapter(2001, 83, at),)}
    return campaign(top=top, routine=Routine(), **values)


def played(game, *spans):
    for span in spans:
        game, request = routed_request(game, PARTY, span)
        order = AdvanceOrder(request.minutes, goal=request.goal)
        game = run_to_end(advancing(ready_for(game, request), order)).campaign
    return game


def test_the_log_keeps_each_stretch_of_a_days_exploring():
    game = played(party(), "3 km forest", "4 km hills", "2 km")
    stretches = [
        (change.state.terrain, change.covered) for change in entries(game, CampChange) if change.covered
    ]
    assert stretches == [("forest", 3), ("hills", 4), ("hills", 2)]


def test_those_sent_on_by_night_go_the_distance_by_night():
    game = set_activity(party("22:00", terrain="plain"), PARTY, "travel")
    assert played(game, "6 km plain").minute == 2 * HOUR


@pytest.mark.parametrize(
    ("start", "span", "terrain", "by"),
    [
        ({}, "5 km sea", "sea", "boat"),
        ({}, "5 km ocean", "open sea", "ship"),
        ({"terrain": "plain"}, "sail 5 km", "sea", "ship"),
        ({"terrain": "sea", "by": "ship"}, "1 km woods", "forest", "foot"),
        ({"terrain": "river", "by": "boat"}, "1 km marsh by canoe", "marsh", "boat"),
        ({"terrain": "hills", "by": "wagon"}, "1 league road", "road", "wagon"),
    ],
)
def test_the_land_and_the_means_suit_each_other(start, span, terrain, by):
    group = played(party(**start), span).group(PARTY)
    assert (group.terrain, group.by) == (terrain, by)


@pytest.mark.parametrize(
    ("start", "span", "why"),
    [
        ({}, "3 miles sea on foot", "without a boat"),
        ({}, "6 miles frest", "Did you mean “forest”"),
        ({}, "6 miles", "name the land"),
        ({"terrain": "sea", "by": "ship"}, "camp", "nobody makes camp"),
        ({"route": (Leg("Ford", 30),)}, "6 miles riding", "The route gives their means"),
    ],
)
def test_a_journey_that_cannot_be_made_is_refused_with_the_cause(start, span, why):
    with pytest.raises(Refusal, match=why):
        played(party(**start), span)


def test_a_place_may_be_named_for_a_distance():
    assert played(party(route=(Leg("Three Mile Bridge", 15),)), "three mile bridge").minute == 4 * HOUR


@pytest.mark.parametrize(("climate", "start"), [("maritime", ("plain", Routine())), (None, (None, None))])
def test_a_new_campaign_with_a_climate_starts_on_a_plain(climate, start):
    group = new_campaign(CampaignSetup("New", "runequest", "gregorian", 10**9, climate)).groups[0]
    assert (group.terrain, group.routine) == start


def test_a_rescuer_goes_into_the_same_water():
    game = set_in_water(add_characters(party(), [Character("Bram")]), [ARLEN], 3)
    assert put_in_water(game, ["bram"]).character("bram").in_water == 3


def test_the_timeline_shows_the_water_for_the_time_in_it():
    game = played(set_in_water(played(party(air=25), "1h"), [ARLEN], 22), "20m")
    snapshot = take_snapshot(played(set_in_water(game, [ARLEN], None), "1h"))
    timeline = Timeline(snapshot, snapshot.groups[0], snapshot.characters[0], "Day")
    assert timeline.figures(70).endswith("In water")
    assert ["Feels like 22 °C" in timeline.figures(minute) for minute in (50, 70, 90)] == [False, True, False]


def test_the_log_names_the_land_of_a_detour():
    game = played(party(route=(Leg("Ford", 30),)), "2h", "3 km woods")
    assert any(line.endswith("towards Ford: forest") for line in entry_lines(game, game.log))
