"""Land off a route, getting lost, boats and ships, and being in the water."""

import pytest
from msgspec.structs import replace

from gm_weather.drafts.route_draft import RouteDraft
from gm_weather.edits.character_edits import set_in_water
from gm_weather.edits.group_edits import set_land, set_shelter
from gm_weather.edits.order_edits import ready_for, set_activity
from gm_weather.edits.route.route_edits import new_route
from gm_weather.edits.weather_edits import set_element
from gm_weather.engine.advance import AdvanceOrder, advance, advancing
from gm_weather.engine.stops.requests import typed_request
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character, Effect
from gm_weather.model.entries import CampChange, FireWarmth, RationsDrawn
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg, Progress, resolved_legs
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.getting_lost import LostRoll
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.rulesets.rule_entries import RuleEntry
from gm_weather.rulesets.runequest.entries import PointLoss
from tests.campaigns import ARLEN, PARTY, campaign, entries, minutes, running, shown_group

AT_DAWN = {"calendar": "gregorian", "chapters": (Chapter(2001, 83, "06:00"),)}


def journey(route=(), rules="runequest", **values):
    return campaign(rules, route=tuple(route), **{"top": AT_DAWN, "routine": Routine()} | values)


def played(game, span):
    request = typed_request(game, game.groups[0], span)
    return run_to_end(
        advancing(ready_for(game, request), AdvanceOrder(request.minutes, goal=request.goal))
    ).campaign


def test_six_miles_of_forest_with_no_route():
    game = played(set_land(journey(water=10), PARTY, "forest"), "6 miles")
    assert game.minute == 5 * HOUR + 9
    assert entries(game, RationsDrawn) == []
    assert advance(game, 2 * DAY).groups[0].travelled == pytest.approx(9.656, abs=0.001)


def test_naming_the_land_does_not_set_them_moving_but_travel_does_until_they_are_halted():
    game = set_land(journey(), PARTY, "plain")
    assert advance(game, DAY).groups[0].travelled == 0
    going = advance(set_activity(game, PARTY, "travel"), 25 * HOUR)
    assert going.groups[0].travelled == pytest.approx(24 + 3, abs=0.3)
    assert (
        advance(set_activity(going, PARTY, "halt"), 2 * DAY).groups[0].travelled == going.groups[0].travelled
    )


def test_they_explore_on_from_the_end_of_a_route_in_its_land():
    game = played(played(journey([Leg("Ford", 2, "hills")]), "route"), "5 km")
    assert (game.groups[0].terrain, game.groups[0].travelled) == ("hills", 7)


@pytest.mark.parametrize(("day", "draws"), [(190, True), (8, False)])
def test_the_chaparral_has_no_water_in_summer(day, draws):
    top = {"calendar": "gregorian", "chapters": (Chapter(2001, day),)}
    game = played(journey([Leg("End", 90, "plain")], climate="dry-chaparral", water=20, top=top), "route")
    assert bool(entries(game, RationsDrawn)) == draws


@pytest.mark.parametrize(("terrain", "floods"), [("plain", True), ("mountain", False), ("ice", False)])
def test_where_there_are_floods(terrain, floods):
    assert shown_group(advance(journey(terrain=terrain, rain=30), 3 * HOUR)).floods == floods


def test_planned_snow_thins_to_nothing_over_twenty_kilometres():
    game = journey([Leg("Far", 500)], climate="glacier", snow=16, effects=(Effect("Warmth"),))
    assert played(game, "10 km").groups[0].snow == pytest.approx(8, abs=0.01)
    assert played(game, "20 km").groups[0].snow == 0


def test_snow_lies_all_the_way_under_a_frost_that_the_gm_has_set():
    game = journey([Leg("Far", 500)], air=-1, snow=16, wearing=("Furs",))
    assert played(game, "30 km").groups[0].snow == 16


@pytest.mark.parametrize(("by", "wind", "rests"), [("boat", 0, False), ("boat", 70, True), ("ship", 0, True)])
def test_working_a_boat_is_no_rest(by, wind, rests):
    game = advance(journey([Leg("Isle", 500, "open sea", by)]), HOUR)
    assert running(set_element(game, PARTY, "wind", wind)).subject.resting == rests


@pytest.mark.parametrize(
    ("wind", "caution", "shelter"),
    [(45, "careful", "open"), (46, "careful", "windbreak"), (46, "press on", "open")],
)
def test_the_careful_get_out_of_a_gale_though_they_have_no_tent(wind, caution, shelter):
    game = journey([Leg("Far", 500)], wind=wind, routine=Routine(shelter="open", fire=0, caution=caution))
    assert advance(game, 12 * HOUR).groups[0].shelter == shelter
    assert advance(game, 26 * HOUR).groups[0].activity == "travel"


@pytest.mark.parametrize(("hours", "activity"), [(3, "travel"), (4, "camp"), (11, "camp"), (13, "travel")])
def test_with_no_water_they_still_sit_out_the_heat_of_the_day(hours, activity):
    game = journey([Leg("Far", 500, "desert")], air=33, water=0, fatigue_lost=24)
    assert advance(game, hours * HOUR).groups[0].activity == activity


@pytest.mark.parametrize(("terrain", "snowing", "left"), [("desert", 0, 1), ("desert", 2, 2), ("ice", 0, 2)])
def test_a_fire_melts_ice_or_falling_snow(terrain, snowing, left):
    game = campaign(air=-2, rain=snowing, terrain=terrain, fire=2, shelter="tent", water=2)
    assert advance(game, HOUR).groups[0].water == left


def in_fog(terrain, survival):
    people = [Character("Ann", survival=1), Character("Bo", survival=survival, own_dice=True)]
    return journey([Leg("Far", 500, terrain)], humidity=100, people=people)


def test_in_fog_the_best_survival_is_rolled_and_a_failure_holds_them_in_place():
    order = AdvanceOrder(5 * HOUR, answers={("bo", 4 * HOUR, "getting lost"): 90})
    game = run_to_end(advancing(in_fog("plain", 50), order)).campaign
    (roll,) = entries(game, LostRoll)
    assert (roll.who, roll.minute, roll.target, roll.failed) == ("bo", 4 * HOUR, 50, True)
    assert game.groups[0].travelled == 12
    assert advance(game, 6 * HOUR).groups[0].travelled == 24 - 3 * roll.hours


def test_nobody_gets_lost_on_a_road():
    assert entries(advance(in_fog("road", 2), DAY), LostRoll) == []


@pytest.mark.parametrize("rules", ["runequest", "mythras"])
def test_a_ship_goes_on_day_and_night(rules):
    game = played(journey([Leg("Port", 300, "sea", "ship")], rules, firewood=5), "route")
    assert game.minute == 48 * HOUR
    assert {entry.state.activity for entry in entries(game, CampChange)[:-1]} == {"travel"}
    assert entries(game, FireWarmth) == entries(game, RuleEntry) == []


def test_a_ships_fire_burns_no_counted_wood():
    game = advance(journey([Leg("Port", 300, "sea", "ship")], "mythras", air=-5, wind=50, firewood=5), DAY)
    group = game.groups[0]
    assert (group.shelter, group.fire, group.firewood) == ("tent", 2, 5)
    assert group.travelled == pytest.approx(150, abs=0.1)
    assert entries(game, RuleEntry) == []


@pytest.mark.parametrize(
    ("terrain", "activity", "shelter"), [("sea", "camp", "tent"), ("open sea", "travel", "open")]
)
def test_a_boat_puts_ashore_for_the_night_except_on_the_open_sea(terrain, activity, shelter):
    group = advance(journey([Leg("Port", 300, terrain, "boat")]), 16 * HOUR).groups[0]
    assert (group.activity, group.shelter) == (activity, shelter)


def test_in_a_boat_all_are_wet_from_a_wind_of_46_and_from_61_it_makes_no_headway():
    def after_three_hours(wind):
        game = journey(
            [Leg("Port", 300, "open sea", "boat")], wind=wind, effects=(Effect("Rain cloak"),), air=28
        )
        game = advance(game, 3 * HOUR)
        return game.characters[0].wet, game.groups[0].doing.reason

    assert [after_three_hours(wind) for wind in (45, 46, 61)] == [
        (False, "march"),
        (True, "march"),
        (False, "storm"),
    ]


def test_no_tent_is_pitched_in_a_boat():
    with pytest.raises(Refusal, match="At sea"):
        set_shelter(advance(journey([Leg("Port", 300, "open sea", "boat")]), HOUR), PARTY, "tent")


def test_icy_water_strikes_every_three_minutes_and_the_ship_waits():
    sailing = advance(
        journey([Leg("Port", 300, "sea", "ship")], "mythras", people=[Character("Arlen"), Character("Bo")]),
        HOUR,
    )
    game = advance(set_in_water(sailing, [ARLEN], 4), 10)
    assert minutes(game, EnduranceRoll, danger="water") == [63, 66, 69]
    assert (game.groups[0].travelled, game.characters[0].wet) == (sailing.groups[0].travelled, True)


@pytest.mark.parametrize(
    ("water", "species", "every", "dice"),
    [(4, "Human", 3, "2D6"), (15, "Human", 10, "2D6"), (16, "Human", 30, "1D6"), (4, "Dark Troll", 5, "2D6")],
)
def test_what_water_costs_in_points(water, species, every, dice):
    loss = entries(advance(campaign(air=-30, in_water=water, species=species), every), PointLoss)
    assert [(each.minute, each.cause_word, each.fatigue_dice) for each in loss] == [(every, "water", dice)]


@pytest.mark.parametrize("values", [{"species": "Duck"}, {"effects": (Effect("Warmth"),)}, {"in_water": 27}])
def test_whom_water_does_not_strike_still_do_not_rest_in_it(values):
    game = advance(campaign(resting=True, fatigue_lost=9, **{"in_water": 0} | values), DAY)
    assert entries(game, RuleEntry) == []


@pytest.mark.parametrize(("wearing", "hours"), [((), 6), (("Warm Clothes", "Wool Cloak"), 12)])
def test_under_mythras_being_wet_counts_against_clothing(wearing, hours):
    game = advance(campaign("mythras", air=5, rain=1.5, wearing=wearing), 13 * HOUR)
    assert minutes(game, EnduranceRoll)[0] == hours * HOUR


@pytest.mark.parametrize(("by", "share"), [("boat", 0.75), ("ship", 1)])
def test_a_spent_crew_slows_a_boat(by, share):
    crew = [Character("Ann", fatigue_level="Exhausted"), Character("Bo")]
    game = journey([Leg("Isle", 500, "open sea", by)], "mythras", people=crew)
    assert shown_group(game).pace.kilometres == 50 * share


@pytest.mark.parametrize(("wind", "water"), [(45, 2), (46, 1)])
def test_spray_spoils_the_rain_for_drinking(wind, water):
    game = journey([Leg("Isle", 500, "open sea", "ship")], wind=wind, rain=5, water=2)
    assert advance(game, HOUR).groups[0].water == water


@pytest.mark.parametrize(
    ("shelter", "air", "wet"), [("tent", 3, True), ("indoors", 1, False), ("indoors", 0, True)]
)
def test_the_wet_dry_indoors_unless_it_freezes(shelter, air, wet):
    assert advance(campaign(air=air, shelter=shelter, wet=True), 4 * HOUR).characters[0].wet == wet


@pytest.mark.parametrize(("fit", "share"), [(1, 0.5), (2, 1)])
@pytest.mark.parametrize("level", ["Comatose", "Dead"])
def test_a_boat_goes_no_faster_for_a_death(fit, share, level):
    crew = [Character("Ann", fatigue_level=level), *(Character(f"Rower {number}") for number in range(fit))]
    game = journey([Leg("Isle", 500, "open sea", "boat")], "mythras", people=crew)
    assert shown_group(game).pace.kilometres == 50 * share


def typed_legs(game, *terrains):
    draft = RouteDraft(game, replace(game.groups[0], route=(), progress=Progress()))
    for index, terrain in enumerate(terrains):
        draft.paste(index, 0, f"Place {index}")
        draft.rows[index]["km"].put("50")
        draft.rows[index]["terrain"].put(terrain)
        draft.update()
    hints = [row["by"].hint for row in draft.typed_rows]
    group = new_route(game, PARTY, draft.legs()).groups[0]
    legs = resolved_legs(group.route, group.progress)
    assert [leg.by for leg in legs] == hints
    return [(leg.terrain, leg.by) for leg in legs]


def test_a_new_route_at_sea_goes_on_in_the_same_boat():
    game = advance(journey([Leg("Isle", 500, "open sea", "boat")]), HOUR)
    assert typed_legs(game, "", "hills") == [("open sea", "boat"), ("hills", "foot")]


@pytest.mark.parametrize("before", [(), ("road",)])
def test_a_leg_by_sea_that_names_no_means_is_sailed(before):
    assert typed_legs(journey(), *before, "open sea")[-1] == ("open sea", "ship")


def test_rain_at_sea_floods_no_land():
    storm = Plan("Storm", end=6 * HOUR, precipitation=20)
    game = journey([Leg("Beach", 50, "open sea", "ship"), Leg("Town", 50, "plain")], plans=(storm,))
    assert not shown_group(advance(game, 9 * HOUR)).floods


@pytest.mark.parametrize(("shelter", "wet"), [("open", True), ("tent", False)])
def test_nobody_dries_in_a_drizzle(shelter, wet):
    assert advance(campaign(air=10, rain=0.5, shelter=shelter, wet=True), 5 * HOUR).characters[0].wet == wet
