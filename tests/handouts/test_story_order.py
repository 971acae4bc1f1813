"""Causes come before effects, the dead are not told of as living, and a long day is cut and broken up."""

import re

import pytest
from msgspec.structs import replace

from gm_weather.edits.character_edits import hand_over_garment, put_in_water
from gm_weather.edits.gear_edits import lose_gear
from gm_weather.edits.group_edits import set_fire, set_shelter
from gm_weather.edits.spots import name_spot
from gm_weather.engine.advance import advance
from gm_weather.handouts.formats import log_file
from gm_weather.handouts.log_extract import LogOptions
from gm_weather.model.entries import CharacterChange, RationsDrawn, StatusChange
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.rule_entries import RuleEntry
from tests.campaigns import ARLEN, PARTY, campaign, changed_characters, entries, heal
from tests.handouts.test_story import THREE, passages, story, with_log
from tests.handouts.test_story_wording import after_an_hour, news

EVERYONE = [ARLEN, "yanna", "snik"]


def fate(minute, who, what, cause=""):
    return StatusChange(minute, who, fate=what, cause=cause)


def change(minute, who, **state):
    first = next(each for each in entries(campaign(people=THREE), CharacterChange) if each.who == who)
    return replace(first, minute=minute, state=replace(first.state, **state), changed=tuple(state))


def day_of(*log):
    """Gives a mild day from 08:00 to 18:00, in which only these things happen."""
    return with_log(advance(campaign(people=THREE), 10 * HOUR), *log)


@pytest.mark.parametrize("is_ship_first", [False, True])
def test_the_ship_is_lost_before_they_go_into_the_sea(is_ship_first):
    played = after_an_hour(route=(Leg("Far", 400, "open sea", by="open ship"),), routine=Routine())
    edits = [lambda game: put_in_water(game, EVERYONE), lambda game: lose_gear(game, PARTY, ["ship"])]
    for edit in reversed(edits) if is_ship_first else edits:
        played = edit(played)
    for told in (story(advance(played, 1)), news(played)):
        assert re.search("lost the ship.*went into the sea", told)
        assert "took to a boat" not in told


def test_they_come_to_a_spot_before_they_light_a_fire_there():
    played = advance(name_spot(set_fire(after_an_hour(), PARTY, 2), PARTY, "The hut"), 1)
    assert story(played) == "They came to the hut in the morning, and lit a fire."


def test_they_go_without_water_before_thirst_tells():
    thirst = next(each for each in advance(campaign(water=0), 3 * DAY).log if isinstance(each, RuleEntry))
    drawn = RationsDrawn(2 * HOUR, PARTY, store="water", drawn=0, left=0, without=(ARLEN,))
    told = story(day_of(replace(thirst, minute=HOUR, hit_points_lost=4, hit_points=8), drawn))
    assert told == "Their water had run out, and Arlen went without. Thirst did Arlen real harm."


def test_a_death_is_the_last_word_on_someone():
    played = day_of(
        fate(60, "yanna", "dies", "thirst"),
        fate(61, ARLEN, "faints", "thirst"),
        change(62, ARLEN, carried=True),
        fate(63, ARLEN, "dies", "thirst"),
        change(64, ARLEN, wet=True),
    )
    assert story(played) == "Yanna died of thirst in the morning. Arlen died of thirst."


def test_a_rising_is_told_between_different_falls():
    played = day_of(
        fate(60, ARLEN, "faints", "cold"), fate(270, ARLEN, "rises"), fate(420, ARLEN, "collapses", "heat")
    )
    assert re.search("unconscious from the cold.*got up again.*collapsed from the heat", story(played))


def test_a_rising_is_not_told_if_the_same_fall_follows():
    falls = [fate(minute, ARLEN, "collapses", "cold") for minute in (60, 420)]
    played = day_of(falls[0], fate(300, ARLEN, "rises"), falls[1])
    assert story(played) == "Arlen collapsed from the cold in the morning."
    long_up = day_of(falls[0], fate(270, ARLEN, "rises"), falls[1])
    assert story(long_up).endswith("collapsed from the cold again.")


def test_the_unconscious_give_nothing():
    played = hand_over_garment(advance(heal(after_an_hour(), ["snik"], -10), 1), "snik", "Furs", ARLEN)
    assert "Arlen took the Furs from Snik" in story(advance(played, 1))


def spots(count):
    """Gives a day on which Arlen gets wet, and they come to a spot each minute, but for one long pause."""
    played = changed_characters(after_an_hour(), [ARLEN], wet=True)
    for number in range(count):
        played = advance(name_spot(played, PARTY, f"Cairn {number}"), 5 * HOUR if number == 5 else 1)
    return played


def test_a_crowded_day_loses_its_details_and_none_of_its_plot():
    assert "soaked" in story(spots(3))
    told = story(spots(14))
    assert "soaked" not in told
    assert re.findall(r"Cairn (\d+)", told) == [str(number) for number in range(14)]


@pytest.mark.parametrize(("extension", "gap"), [(".md", "\n\n"), (".html", "<br><br>"), (".txt", "\n")])
def test_a_long_day_breaks_where_the_most_time_passed(extension, gap):
    played = spots(14)
    assert passages(played)[0].text.count("\n\n") == 1
    assert f"Cairn 5.{gap}In the afternoon" in run_to_end(log_file(played, LogOptions(), extension)).decode()


def test_a_cold_that_a_fire_ended_is_not_told_as_beginning_after_it():
    played = set_fire(set_shelter(advance(campaign(air=-2), HOUR), PARTY, "windbreak"), PARTY, 5)
    assert re.search("cold began to tell.*got out of the wind.*lit a fire", story(advance(played, HOUR)))


def test_half_rations_are_told_once():
    assert story(advance(campaign(water=9, water_ration="half"), 3 * DAY)).count("half rations of water") == 1


def test_underground_they_do_not_know_the_time_of_day():
    played = name_spot(advance(campaign(shelter="underground"), 12 * HOUR), PARTY, "The crypt")
    assert story(advance(played, 1)) == "Arlen was underground, and came to the crypt."
