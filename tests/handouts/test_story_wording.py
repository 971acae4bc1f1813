"""The story can be read aloud. Play begins at 08:00, and a Human has 12 hit points and 24 fatigue points."""

import re

import pytest
from msgspec.structs import replace

from gm_weather.edits.character_edits import hand_over_garment, put_in_water, wear
from gm_weather.edits.gear_edits import lose_gear
from gm_weather.edits.group_edits import set_air, set_fire, set_shelter
from gm_weather.edits.membership_edits import move_characters, split_off
from gm_weather.edits.order_edits import set_activity
from gm_weather.edits.spots import name_spot
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character
from gm_weather.model.entries import Answered, LegStart, StatusChange
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.views.players.players_view import players_view
from tests.campaigns import ARLEN, PARTY, campaign, entries, heal, set_fatigue_points
from tests.handouts.test_story import DAY_ONE, THREE, passages, story, with_log


def news(played):
    return " ".join(event.text for event in players_view(take_snapshot(played)).events)


def after_an_hour(**values):
    return advance(campaign(people=THREE, **values), HOUR)


def with_wound(played, left, lost):
    """Adds an hour's cold that took hit points from Arlen."""
    hour = entries(advance(campaign(air=-5), HOUR), PointLoss)[0]
    return with_log(played, replace(hour, minute=played.minute, hit_points_lost=lost, hit_points=left))


def test_a_garment_handed_over_unasked_is_told():
    played = advance(hand_over_garment(after_an_hour(), "snik", "Furs", ARLEN), 1)
    assert story(played) == news(played) == "Snik gave Arlen the Furs."


def test_a_garment_put_on_is_news_and_one_put_back_on_is_none():
    played = wear(after_an_hour(), [ARLEN], "Furs", True)
    assert news(played) == "Arlen put on the Furs."
    assert "Furs" not in news(wear(played, [ARLEN], "Furs", False))


def test_clothes_lost_in_the_water_are_lost_once_and_nobody_changes():
    played = lose_gear(put_in_water(after_an_hour(), [ARLEN, "yanna", "snik"]), PARTY, ["clothing"])
    played = lose_gear(played, PARTY, ["clothing", "food"])
    assert news(played).endswith("They lost their food and clothes.")


def test_a_lost_ship_is_told_and_a_great_loss_is_no_inventory():
    played = after_an_hour(route=(Leg("Far", 400, "open sea", by="open ship"),), routine=Routine())
    played = advance(lose_gear(played, PARTY, ["ship", "shelter", "fire", "food", "water", "firewood"]), HOUR)
    for told in (story(played), news(played)):
        assert "lost the ship, and took to a boat. They lost their camping gear and stores." in told


def test_a_hot_cave_is_in_the_heading_and_a_spot_seen_before_is_returned_to():
    played = name_spot(set_shelter(after_an_hour(), PARTY, "underground"), PARTY, "The throat")
    played = advance(set_air(played, PARTY, temperature=25), 10)
    played = advance(name_spot(set_air(played, PARTY, temperature=48), PARTY, "The lake"), 10)
    played = advance(name_spot(played, PARTY, "The throat"), 10)
    (day,) = passages(advance(set_shelter(played, PARTY, "open"), 10))
    assert day.about.endswith("Underground, 25 to 48 °C")
    assert "returned to the throat" in day.text
    assert day.text.count("the lake") == 1


@pytest.mark.parametrize(("lost", "is_harm"), [(1, False), (3, True)])
def test_real_harm_takes_a_quarter_of_the_hit_points(lost, is_harm):
    assert ("real harm" in story(with_wound(after_an_hour(), 12 - lost, lost))) == is_harm


@pytest.mark.parametrize(("cause", "is_told"), [("heat", True), ("cold", False)])
def test_a_fall_hides_only_the_harm_from_its_own_cause(cause, is_told):
    fall = StatusChange(HOUR, ARLEN, fate="collapses", cause=cause)
    assert (
        "The cold did Arlen real harm" in story(with_log(with_wound(after_an_hour(), 8, 4), fall))
    ) == is_told


def test_someone_who_is_down_is_not_barely_able_to_stand():
    played = advance(campaign("mythras", water=0, con=3, top=DAY_ONE), 8 * DAY)
    assert "barely" not in story(played).split("went down")[1]


def test_a_fire_lit_by_hand_is_told_and_the_routines_is_not():
    played = advance(set_fire(advance(set_fire(after_an_hour(), PARTY, 2), HOUR), PARTY, 4), HOUR)
    assert story(played) == "They lit a fire, and built up the fire."
    assert "fire" not in story(advance(campaign(air=2, route=(Leg("Far", 400),), routine=Routine()), 2 * DAY))


def test_healing_is_one_sentence_with_the_rising_that_it_brings():
    played = advance(heal(set_fatigue_points(after_an_hour(), [ARLEN], -24), ["yanna"], -2), 1)
    played = set_fatigue_points(heal(played, ["yanna"], 2), [ARLEN], 24)
    played = advance(played, 1)
    assert story(played).endswith("was healed. Arlen regained some strength, and got up again.")


def test_the_morning_after_dawn_is_the_same_day():
    played = advance(campaign(people=THREE, top={**DAY_ONE, "chapters": (Chapter(1, 1, "03:00"),)}), 90)
    played = advance(name_spot(advance(name_spot(played, PARTY, "Ford"), 5 * HOUR), PARTY, "Mill"), 1)
    assert story(played).endswith("dawn, and went on to Mill later that morning.")


def test_a_story_does_not_open_by_going_on():
    assert not re.match(r"\w+ \w+ on\b", story(advance(campaign(pace=30), HOUR)))


def test_a_new_goal_is_named_only_once_they_turn_to_it():
    played = advance(campaign(people=THREE, route=(Leg("Far", 400),), routine=Routine()), DAY + HOUR)
    turn = LegStart(played.minute, PARTY, to="Near", km=9, terrain="plain", by="foot")
    told = story(with_log(played, turn))
    assert told.count("Near") == told.count("turned towards Near") == 1


def test_a_place_is_not_named_again_for_the_camp():
    played = advance(campaign(people=THREE, route=(Leg("The ferry", 10),), routine=Routine()), 6 * HOUR)
    assert news(set_activity(played, PARTY, "camp")).count("at the ferry") == 0
    assert "camp" in news(set_activity(played, PARTY, "camp"))


def test_beasts_are_collected_and_not_met():
    played = advance(campaign(people=(*THREE, Character("Mule", species="Mule"))), HOUR)
    played = advance(split_off(played, PARTY, ["mule"], "Beasts"), HOUR)
    answer = Answered(played.minute, PARTY, question="meeting", about="Beasts", answer="rejoin", title="")
    told = story(move_characters(with_log(played, answer), ["mule"], PARTY), gm=True)
    assert "collected the mule" in told
    assert not re.search("met|joined", told)


def test_what_they_suffered_below_is_told_before_they_climb_out():
    played = with_wound(advance(set_shelter(after_an_hour(), PARTY, "underground"), HOUR), 8, 4)
    assert re.search(
        "real harm.*climbed to the surface", story(advance(set_shelter(played, PARTY, "open"), HOUR))
    )
