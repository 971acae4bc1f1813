"""Each example has a choice whose answers differ as its opening notes say."""

import pytest
from msgspec.structs import replace

from gm_weather.edits.map.map_routes import go_to
from gm_weather.edits.order_edits import ready_for, set_routine
from gm_weather.engine.odds.outlook import Outlook
from gm_weather.engine.stops.requests import place_request
from gm_weather.model.defaults import examples, resource
from gm_weather.model.entries import Note
from gm_weather.model.group import Routine
from gm_weather.model.route import Leg
from gm_weather.model.work import run_to_end
from gm_weather.storage.campaign_file import load
from gm_weather.views.players.players_log import players_campaign
from tests.campaigns import campaign, entries, running
from tests.questions.table import Table

BEACON = "8,2"
TOLL_BRIDGE = "3,5"


def example(name):
    return load(resource(f"examples/{name}.gmweather"))


def at_first_question(name):
    return Table(example(name)).advance("route").to_question()


def surveyors_through(*points):
    game = example("hexcrawl")
    return Table(go_to(game, game.groups[0].id, points)).advance("route")


def is_in_time(game):
    return not game.groups[0].is_on_route and game.minute <= game.reminders[0].minute


@pytest.mark.parametrize("listed", examples(), ids=lambda listed: listed.file)
def test_each_opens_with_notes_that_only_the_gm_sees(listed):
    game = load(resource(f"examples/{listed.file}"))
    assert entries(game, Note)
    assert entries(run_to_end(players_campaign(game)), Note) == []


@pytest.mark.parametrize(
    ("name", "safe", "bold"),
    [
        ("pass", "Wait it out", "Press on regardless"),
        ("glacier", "Wait it out", "Press on regardless"),
        ("winter-road", "Wait it out", "Press on"),
        ("chase", "Camp", "Push on"),
    ],
)
def test_one_answer_is_safe_and_late_and_another_is_in_time_at_a_risk(name, safe, bold):
    facts = at_first_question(name).facts()
    time, harm = facts[safe]
    assert (time.startswith(("Too late", "Needs a push")), harm) == (True, "Nobody falls")
    time, harm = facts[bold]
    assert (time.startswith("In time"), harm.startswith("One falls")) == (True, True)


def test_those_who_shelter_below_the_pass_catch_the_ship_by_a_forced_march():
    table = at_first_question("pass").answer("Wait it out")
    while table.to_question().asked.cause.name != "push on":
        table.answer()
    assert is_in_time(table.answer("Push on").to_question().game)


def test_the_glacier_has_the_figures_of_the_rule_texts_example():
    game = at_first_question("glacier").answer("Press on regardless").game
    arlen = running(game).course.strain
    assert (arlen.fatigue, arlen.dice) == (15, 5)


def test_the_fugitives_are_overtaken_only_if_they_camp():
    camped = at_first_question("chase").answer("Camp")
    assert (camped.asked.cause.name, camped.asked.for_players) == ("meeting", None)
    assert camped.game.minute < camped.game.reminders[0].minute
    pushed = at_first_question("chase").answer("Push on")
    assert (pushed.questions_to_the_end(), is_in_time(pushed.game)) == ([], True)


def test_the_ford_is_in_time_but_watched_and_the_bridge_is_late():
    by_ford = surveyors_through(BEACON)
    assert any(leg.ford for leg in by_ford.game.groups[0].route)
    assert (by_ford.questions_to_the_end(), is_in_time(by_ford.game)) == (["meeting"], True)
    by_bridge = surveyors_through(TOLL_BRIDGE, BEACON)
    assert not any(leg.ford for leg in by_bridge.game.groups[0].route)
    assert (by_bridge.questions_to_the_end(), is_in_time(by_bridge.game)) == (["push on"], False)


def test_the_land_east_of_lastwatch_is_invented_as_they_go():
    assert "new hex" in surveyors_through("14,6").questions_to_the_end()


@pytest.mark.parametrize(("hours", "is_bold"), [(8, False), (11, True)])
def test_from_the_dry_well_long_marches_are_in_time_at_a_risk(hours, is_bold):
    table = Table(example("desert")).advance("route")
    while "is dry" not in table.news:
        assert "suffering from exposure" in table.news
        table.advance("route")
    caravan = table.game.groups[0]
    routine = replace(caravan.routine, hours=hours)
    game = set_routine(table.game, caravan.id, caravan.pace, caravan.travelled, routine)
    request = place_request(game.groups[0])
    outlook = Outlook(ready_for(game, request), request.minutes, request.goal)
    run_to_end(outlook.refine(30))
    odds = outlook.journey()
    assert (game.minute + odds.minutes <= game.reminders[0].minute, odds.someone_falls > 0) == (
        is_bold,
        is_bold,
    )


def test_a_route_that_outlasts_a_fortnight_is_judged_by_the_distance_of_a_week():
    route = (Leg("Inn", 38, haven=True), Leg("Far", 900))
    table = Table(campaign(route=route, routine=Routine(), rain=1)).advance("route")
    kilometres, _, span = table.facts()["Camp"][0].partition(" km ")
    # The week holds seven days' marches of 30 km, of which the inn cuts one short.
    assert (180 <= float(kilometres) <= 210, span) == (True, "in seven days")


def test_a_group_with_no_route_is_judged_by_the_distance_of_two_days():
    facts = Table(campaign(pace=30)).advance("4d").facts()
    assert facts["Camp, now and from now on"][0] == "60 km in two days"
