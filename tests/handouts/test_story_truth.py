"""The story says no more than the log knows."""

import re

import pytest
from msgspec.structs import replace

from gm_weather.edits.character_edits import put_in_water
from gm_weather.edits.gear_edits import lose_gear
from gm_weather.edits.membership_edits import split_off
from gm_weather.edits.spots import name_spot
from gm_weather.engine.advance import advance
from gm_weather.model.character import Character
from gm_weather.model.entries import RationsDrawn, StoreFilled
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from tests.campaigns import ARLEN, PARTY, campaign, changed_characters
from tests.handouts.test_story import THREE, passages, story, with_log
from tests.handouts.test_story_order import day_of, fate
from tests.handouts.test_story_turns import camp, wound
from tests.handouts.test_story_wording import after_an_hour

HORSES = tuple(Character(f"Horse {number}", species="Horse") for number in range(1, 5))


def with_horses():
    played = advance(campaign(people=(*THREE, *HORSES)), 10 * HOUR)
    return played, [character.id for character in played.characters[3:]]


@pytest.mark.parametrize(("minute", "verb"), [(130, "had done"), (200, "did")])
def test_harm_that_began_before_a_move_is_not_put_at_the_new_spot(minute, verb):
    told = story(day_of(camp(120, ("spot",), spot="Ford"), wound(minute, ARLEN)))
    assert told.endswith(f"The cold {verb} Arlen real harm.")


def test_wounds_are_told_of_one_who_is_also_worn_out():
    assert "Arlen real harm" in story(day_of(replace(wound(60, ARLEN), fatigue_lost=46, fatigue=-22)))


def test_each_camp_with_a_fire_is_told_after_real_harm():
    camps = [camp(minute, ("activity",), activity="camp", fire=2) for minute in (70, 400)]
    told = story(day_of(wound(60, ARLEN), camps[0], camp(200, ("activity",), activity="halt"), camps[1]))
    assert told.count("made camp") == 2


@pytest.mark.parametrize(
    ("spot", "words"),
    [("Behind a serac", "a spot behind a serac"), ("Ice field", "the ice field"), ("Red Rocks", "Red Rocks")],
)
def test_a_spot_reads_as_part_of_its_sentence(spot, words):
    assert f"came to {words} in" in story(advance(name_spot(after_an_hour(), PARTY, spot), 1))


def test_they_do_not_return_twice_running():
    played = after_an_hour()
    for spot in ("Ford", "Mill", "Tower", "Barrow", "Tower", "Mill"):
        played = advance(name_spot(played, PARTY, spot), 1)
    assert re.search("returned to Tower.*went on to Mill", story(played))


@pytest.mark.parametrize("gm", [False, True])
@pytest.mark.parametrize(("hours", "is_told"), [(2, False), (8, True)])
def test_a_want_that_is_soon_made_good_is_not_told(gm, hours, is_told):
    want = RationsDrawn(HOUR, PARTY, store="water", drawn=0, left=0, without=(ARLEN,))
    found = StoreFilled((1 + hours) * HOUR, PARTY, store="water", added=4, left=4)
    assert bool(re.search("run out|went without", story(day_of(want, found), gm=gm))) == is_told


def test_it_does_not_say_how_someone_left_the_water():
    played = after_an_hour(route=(Leg("Far", 400, "open sea", by="open ship"),), routine=Routine())
    played = changed_characters(advance(put_in_water(played, [ARLEN]), 5), [ARLEN], in_water=None)
    assert "in the water Arlen got out" in story(advance(played, 1))


def test_beasts_that_go_by_the_same_words_are_not_merged():
    played, horses = with_horses()
    fates = ("faints", "collapses", "dies")
    falls = [fate(60, horse, what, "thirst") for horse, what in zip(horses, fates, strict=False)]
    assert story(with_log(played, *falls)) == (
        "One of the horses fell unconscious from thirst in the morning. "
        "One more of the horses collapsed from thirst. One more of the horses died of thirst."
    )


def test_they_are_never_the_beasts_just_named():
    played, horses = with_horses()
    want = RationsDrawn(HOUR, PARTY, store="water", drawn=3, left=1, without=tuple(horses))
    told = story(with_log(played, want, camp(120, ("spot",), spot="Ford")))
    assert told.startswith("The horses went without water. The party came to Ford")


def test_beasts_that_were_left_have_no_days_of_their_own():
    played, horses = with_horses()
    played = advance(split_off(played, PARTY, horses, "Left behind"), 2 * DAY)
    assert "left the horses behind" in story(played)
    assert not [day for day in passages(played) if "Left behind" in day.title]


def test_the_dead_do_not_get_up_with_everyone():
    played = advance(campaign(people=[Character(name) for name in ("Ann", "Bo", "Cy", "Di")]), HOUR)
    rises = [fate(50, who, "rises", "") for who in ("bo", "cy", "di")]
    assert "Everyone else got up" in story(with_log(played, fate(10, "ann", "dies", "thirst"), *rises))


def test_a_store_that_was_lost_has_not_run_out():
    told = story(advance(lose_gear(campaign(food=9), PARTY, ["food"]), HOUR))
    assert ("went without food" in told, "run out" in told) == (True, False)
