"""A day is told in the order in which things happened, each thing once, with its turning point."""

import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from gm_weather.edits.character_edits import put_in_water
from gm_weather.edits.gear_edits import lose_gear
from gm_weather.edits.group_edits import set_shelter
from gm_weather.edits.membership_edits import move_characters, split_off
from gm_weather.edits.order_edits import set_activity
from gm_weather.edits.route.route_edits import new_route
from gm_weather.edits.spots import name_spot
from gm_weather.engine.advance import advance
from gm_weather.model.entries import Answered, CampChange, LegStart, RationsDrawn
from gm_weather.model.group import Routine
from gm_weather.model.map import Place
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.rulesets.runequest.entries import PointLoss
from tests.campaigns import ARLEN, PARTY, campaign, changed_characters, entries, heal, set_fatigue_points
from tests.handouts.reading import log_of, weather_summaries
from tests.handouts.test_story import THREE, passages, story, with_log
from tests.handouts.test_story_order import EVERYONE, change, day_of, fate
from tests.handouts.test_story_wording import after_an_hour, news
from tests.maps import on_map

FAR = (Leg("Far", 400, "plain"),)


def wound(minute, who):
    """Gives a loss to the cold of half of someone's hit points."""
    hour = entries(advance(campaign(air=-5), HOUR), PointLoss)[0]
    return replace(hour, minute=minute, who=who, hit_points_lost=6, hit_points=6)


def answer(minute, key):
    return Answered(minute, PARTY, question="danger", about="heat", answer=key, title="", shown=True)


def camp(minute, changed, **state):
    first = entries(campaign(people=THREE), CampChange)[0]
    return replace(first, minute=minute, state=replace(first.state, **state), changed=changed)


def test_a_harm_is_told_when_it_was_true_of_those_named():
    played = day_of(wound(60, "snik"), fate(240, "snik", "collapses", "cold"), wound(500, ARLEN))
    assert story(played) == "Snik collapsed from the cold at noon. The cold did Arlen real harm."


def test_what_befell_the_first_to_fall_comes_before_the_next_fall():
    first, second = fate(60, ARLEN, "collapses", "cold"), fate(90, "yanna", "collapses", "cold")
    played = day_of(first, change(60, ARLEN, carried=True), second)
    assert re.search("Arlen collapsed.*carried. Yanna collapsed", story(played))


def test_a_choice_is_told_once_and_a_shelter_that_they_refused_not_at_all():
    stop = camp(60, ("activity", "reason"), activity="camp", reason="heat", waiting_for="snik")
    going = camp(60, ("activity", "reason"), activity="travel", reason="pressing on")
    played = day_of(stop, answer(60, "press on"), going, answer(120, "press on regardless"))
    assert story(played) == "They chose to press on through the heat, in spite of the danger to Snik."


@pytest.mark.parametrize(("air", "name"), [(-3, "frost"), (4, "cold"), (40, "heat")])
def test_pressing_on_names_the_weather(air, name):
    played = advance(campaign(people=THREE, air=air), 10)
    played = with_log(played, camp(10, ("activity", "reason"), activity="travel", reason="pressing on"))
    assert f"pressed on through the {name}" in story(played)


@pytest.mark.parametrize(("minutes", "words"), [(10, "some minutes"), (60, "an hour")])
def test_time_passes_in_the_water(minutes, words):
    played = advance(put_in_water(after_an_hour(), EVERYONE), minutes)
    played = advance(changed_characters(played, EVERYONE, in_water=None), 1)
    assert f". After {words} in the water everyone got out." in story(played)


def test_the_camp_is_told_only_after_a_mishap():
    played = after_an_hour(route=FAR, routine=Routine(), air=-1)
    assert "camp" not in story(advance(played, 9 * HOUR))
    told = story(advance(lose_gear(played, PARTY, ["food"]), 9 * HOUR))
    assert re.search(
        "lost their food.*made camp on the plain.*with a fire against the frost", told, re.DOTALL
    )


def test_they_camp_at_the_place_where_they_landed():
    route = (Leg("Seal Strand", 20, "open sea", by="open ship"), Leg("Home", 200, "hills", by="foot"))
    played = lose_gear(after_an_hour(route=route, routine=Routine()), PARTY, ["food"])
    while played.group(PARTY).progress.leg == 0:
        played = advance(played, 1)
    told = story(advance(set_activity(played, PARTY, "camp"), HOUR))
    assert re.search("came ashore at Seal Strand.*made camp there", told)


def test_water_runs_out_once_and_only_if_none_is_left():
    played = advance(campaign(people=THREE, water=3), 3 * DAY)
    for gm in (False, True):
        assert story(played, gm=gm).count("Their water had run out") == 1
    kept = RationsDrawn(60, PARTY, store="water", drawn=2, left=5, without=(ARLEN,))
    assert story(day_of(kept)) == "Arlen went without water."


def test_a_night_march_is_told_before_what_it_cost():
    played = advance(campaign(people=THREE, route=FAR, routine=Routine()), 13 * HOUR)
    first, second = passages(advance(set_activity(played, PARTY, "travel"), 8 * HOUR))
    assert re.search("set out after dark to travel by night. The extra hours of marching", first.text)
    assert second.text.startswith("They walked on across the plain by night")


def test_nobody_is_said_to_rest_while_someone_lies_fallen():
    tired = set_fatigue_points(campaign(people=THREE, activity="camp"), ["yanna"], 5)
    assert "rest" in news(advance(tired, HOUR))
    assert "rest" not in news(advance(heal(advance(tired, 1), [ARLEN], -10), HOUR))


def test_the_news_does_not_repeat_itself_at_midnight():
    told = news(advance(campaign(air=-1, wearing=("Warm Clothes",), wind=40), 17 * HOUR))
    sentences = told.split(". ")
    assert "cold" in told
    assert all(first != second.rstrip(".") for first, second in pairwise(sentences))


def test_the_falls_that_left_nobody_standing_are_told_though_all_died():
    falls = [fate(60, who, "collapses", "cold") for who in EVERYONE]
    halt = camp(60, ("reason",), reason="fallen", waiting_for=ARLEN)
    told = story(day_of(*falls, halt, *(fate(400, who, "dies", "cold") for who in EVERYONE)))
    assert re.match("Arlen, Yanna and Snik collapsed.*lay where they fell.*died", told)


def test_the_well_at_the_end_of_the_road_is_told():
    route = (Leg("Green Palms", 5, "desert", well=True),)
    played = advance(campaign(people=THREE, route=route, routine=Routine(), water=6), 4 * HOUR)
    assert "filled their waterskins" in story(played, gm=True)


def test_a_journey_names_where_it_starts():
    played = advance(new_route(campaign(people=THREE), PARTY, FAR, "Ravnvik"), HOUR)
    assert story(played) == news(played) == "They left Ravnvik in the morning for Far."


@pytest.mark.parametrize("is_lost", [False, True])
def test_a_route_on_a_map_starts_at_the_place_where_they_stand_unless_they_are_lost(is_lost):
    played = on_map(places=(Place("Saltgate", "2,4"),), group={"route": FAR, "hex_secret": is_lost})
    assert ("left Saltgate" in story(advance(played, HOUR))) != is_lost


def test_a_start_that_is_secret_is_the_gms_alone():
    played = on_map(people=THREE, places=(Place("Lair", "5,5", secret=True),))
    (lair,) = played.map.places
    leg = LegStart(60, PARTY, to="Far", km=9, terrain="plain", by="foot", start="Lair", start_place=lair.id)
    played = with_log(advance(played, HOUR), leg)
    assert "Lair" in story(played, gm=True)
    assert "Lair" not in story(played) + news(played)


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"air": -1, "snow": 100}, "Deep snow"), ({"plans": (Plan(start=0, precipitation=30),)}, "Floods")],
)
def test_ground_that_halves_the_pace_is_told(values, cause):
    played = advance(
        campaign(people=THREE, route=FAR, routine=Routine(caution="press on"), **values), 10 * HOUR
    )
    assert story(played).count(f"{cause} slowed them badly") == 1
    assert story(played).startswith("They set out")


def test_a_day_is_broken_off_for_the_doings_of_those_who_rejoin():
    played = advance(name_spot(after_an_hour(), PARTY, "The hut"), HOUR)
    played = advance(split_off(played, PARTY, [ARLEN], "Scout"), HOUR)
    played = advance(name_spot(played, played.groups[1].id, "The den"), HOUR)
    played = advance(move_characters(played, [ARLEN], PARTY), HOUR)
    days = passages(played)
    assert [day.title.split(" · ")[1] for day in days] == ["Party", "Scout", "Party"]
    assert re.search("Arlen parted.*the den.*Arlen joined them at the hut", story(played))


def test_a_hardship_is_not_told_of_those_who_have_parted():
    played = advance(
        split_off(advance(campaign(people=THREE, air=-2), 2 * HOUR), PARTY, [ARLEN], "Scout"), 2 * HOUR
    )
    assert "Arlen" not in passages(played)[0].text.partition("Arlen parted")[2]
    assert "Arlen parted" in passages(played)[0].text


def test_the_summary_has_the_air_underground():
    played = advance(set_shelter(after_an_hour(), PARTY, "underground"), HOUR)
    assert weather_summaries(log_of(played))[1:] == ["Party, underground: 12 °C"]
