"""A group is in one place, and that place has its own air."""

import pytest

from gm_weather.edits.group_edits import set_air, set_fire, set_shelter
from gm_weather.edits.membership_edits import split_off
from gm_weather.edits.order_edits import ready_to_go, set_activity, start_foraging
from gm_weather.edits.spots import name_spot
from gm_weather.edits.weather_edits import set_element
from gm_weather.engine.advance import advance
from gm_weather.engine.history import past
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import Character
from gm_weather.model.entries import CampChange
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.views.players.players_view import players_view
from tests.campaigns import PARTY, campaign, entries, heal, running, shown_group

BLIZZARD = Plan("Blizzard", temperature=-30, wind=80, precipitation=5)
ROAD = (Leg("Far", 200, "forest"),)


def below(**values):
    return set_shelter(campaign(**values), PARTY, "underground")


def test_typed_air_is_what_they_meet_whatever_is_planned():
    game = set_air(below(plans=(BLIZZARD,)), PARTY, temperature=70)
    assert running(game).assessment.feels_like == 70
    played = advance(game, 5)
    assert [moment.environment.air for moment in past(played, played.groups[0], None, 0, 5)] == [70]


def test_a_cave_troll_is_comfortable_in_the_usual_air():
    game = below(plans=(BLIZZARD,), species="Cave Troll")
    assert (shown_group(game).environment[:3], running(game).assessment.beyond) == ((12, 0, 75), 0)


def test_the_routine_does_nothing_and_the_land_gives_nothing():
    game = below(air=5, rain=5, route=ROAD, routine=Routine(), water=10)
    played = advance(game, 30 * HOUR)
    (group,) = played.groups
    assert (group.activity, group.fire, group.travelled, group.water) == ("halt", 0, 0, 8)
    assert entries(played, CampChange) == entries(game, CampChange)
    with pytest.raises(Refusal, match="nothing to forage"):
        start_foraging(played, PARTY, "forest", ["arlen"])


def test_a_camp_underground_holds_until_the_gm_ends_it_and_has_no_tent():
    game = advance(set_activity(below(route=ROAD, routine=Routine()), PARTY, "camp"), 2 * DAY)
    assert (game.groups[0].activity, game.groups[0].shelter, game.groups[0].fire) == (
        "camp",
        "underground",
        0,
    )


def test_those_who_are_sent_on_come_up_when_it_is_time_to_march():
    game = name_spot(set_air(below(route=ROAD, routine=Routine()), PARTY, temperature=8), PARTY, "The barrow")
    at_night = ready_to_go(advance(game, 14 * HOUR), PARTY)
    assert (at_night.groups[0].activity, at_night.groups[0].shelter) == ("camp", "underground")
    (group,) = advance(at_night, 10 * HOUR).groups
    assert (group.activity, group.shelter, group.air, group.spot) == ("travel", "open", None, "")


def test_a_careful_party_that_is_sent_on_waits_out_a_blizzard_below():
    game = advance(ready_to_go(below(plans=(BLIZZARD,), route=ROAD, routine=Routine()), PARTY), HOUR)
    assert (game.groups[0].shelter, game.groups[0].doing.reason) == ("underground", "cold")


def test_coming_up_by_hand_leaves_them_halted_at_the_door():
    game = set_shelter(below(plans=(BLIZZARD,), route=ROAD, routine=Routine()), PARTY, "open")
    assert (game.groups[0].activity, game.groups[0].shelter) == ("halt", "open")


def test_those_who_cannot_move_are_not_sent_out_of_their_shelter():
    game = heal(below(people=[Character("Arlen"), Character("Bo")], route=ROAD), ["bo"], -10)
    with pytest.raises(Refusal, match="until Bo can walk or be carried"):
        set_activity(game, PARTY, "travel")


def test_the_players_are_not_shown_the_beasts_that_they_left_outside():
    game = split_off(
        campaign(people=[Character("Arlen"), Character("Nag", species="Pony")]), PARTY, ["nag"], "Ponies"
    )
    game = advance(heal(advance(set_shelter(game, PARTY, "underground"), HOUR), ["nag"], -11), HOUR)
    assert "Nag" not in str(players_view(take_snapshot(game)))


def test_a_fire_underground_warms_at_once():
    assert shown_group(set_fire(below(), PARTY, 2)).environment.warmth in range(2, 7)


def test_the_fire_does_not_follow_them_down():
    game = set_fire(campaign(), PARTY, 2)
    assert set_shelter(game, PARTY, "underground").groups[0].fire == 0


def test_the_players_are_shown_the_spot_and_not_the_sky():
    game = advance(
        name_spot(below(plans=(Plan("Storm", start=60, wind=80, precipitation=5),)), PARTY, "The barrow"),
        3 * HOUR,
    )
    view = players_view(take_snapshot(game))
    (group,) = view.groups
    assert group.doing == "The barrow. Underground"
    assert (group.sky.temperature, group.sky.words, group.sky.daylight) == ("12 °C", "Still air", "")
    assert not [event for event in view.events if "gale" in event.text or "ain" in event.text]


def voyage(by, wind, air=10):
    return campaign(air=air, wind=wind, route=(Leg("Kirkwall", 400, "open sea", by),), routine=Routine())


@pytest.mark.parametrize(("wind", "wet"), [(45, False), (46, True)])
def test_an_open_ship_sails_day_and_night_as_a_windbreak_with_no_fire(wind, wet):
    played = advance(voyage("open ship", wind), DAY)
    (group,) = played.groups
    assert (group.shelter, group.fire, played.characters[0].wet) == ("windbreak", 0, wet)
    assert group.travelled == pytest.approx(150, abs=0.01)


@pytest.mark.parametrize(("wind", "fire"), [(75, 2), (76, 0)])
def test_a_ships_fire_is_out_in_a_strong_gale(wind, fire):
    at_sea = set_element(advance(voyage("ship", 0, air=-5), HOUR), PARTY, "wind", wind)
    assert shown_group(at_sea).environment.fire == fire


def test_a_fire_that_is_built_up_indoors_keeps_its_warmth():
    game = advance(set_fire(below(), PARTY, 2), 5 * HOUR)
    assert shown_group(game).environment.warmth == 10
    assert shown_group(set_fire(game, PARTY, 3)).environment.warmth >= 13


def test_a_cave_keeps_its_air_for_those_who_step_out_and_go_back():
    outside = set_shelter(set_air(below(), PARTY, temperature=55), PARTY, "open")
    back = set_shelter(advance(outside, 10), PARTY, "underground")
    assert [shown_group(game).environment.air for game in (outside, back)] == [20, 55]


def test_the_usual_air_is_the_same_whether_or_not_it_is_typed():
    below = campaign(species="Cave Troll", shelter="underground")
    assert running(set_air(below, PARTY, temperature=12)).assessment == running(below).assessment


def test_a_fire_stays_at_the_spot_where_it_was_lit():
    lit = advance(set_fire(campaign(shelter="underground", spot="the crypt"), PARTY, 2), 10)
    named = name_spot(lit, PARTY, "The Crypt")
    assert (named.groups[0].fire, name_spot(named, PARTY, "the tombs").groups[0].fire) == (2, 0)


def test_a_fire_hastens_only_what_is_left_of_the_drying():
    game = set_fire(advance(campaign(shelter="underground", wet=True), HOUR), PARTY, 2)
    assert [advance(game, minutes).characters[0].wet for minutes in (44, 45)] == [True, False]
