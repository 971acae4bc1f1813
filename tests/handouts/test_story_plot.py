"""The story tells what the table will remember. Play begins at 08:00."""

import re

import pytest

from gm_weather.edits.gauge_edits import roll_check
from gm_weather.edits.gear_edits import lose_gear
from gm_weather.edits.group_edits import set_shelter
from gm_weather.edits.map.map_routes import put_group
from gm_weather.edits.membership_edits import move_characters, split_off
from gm_weather.edits.order_edits import set_activity
from gm_weather.edits.spots import name_spot
from gm_weather.engine.advance import advance
from gm_weather.engine.called_rolls import RollCall
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.handouts.formats import log_file
from gm_weather.handouts.log_extract import LogOptions
from gm_weather.model.character import Character, Effect
from gm_weather.model.group import Routine
from gm_weather.model.map import Place
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.views.players.players_view import players_view
from tests.campaigns import ARLEN, PARTY, campaign, changed_characters, heal, set_fatigue_points
from tests.handouts.reading import log_of
from tests.handouts.test_story import DAY_ONE, THREE, passages, story
from tests.maps import on_map
from tests.questions.table import Table
from tests.questions.test_questions import FROST, chase, walkers

MULE = Character("Mule", species="Mule")


def test_a_wreck_has_its_hurricane_its_losses_and_its_landfall():
    route = (Leg("hex 0101", 40, "open sea", by="open ship"), Leg("Home", 200, "hills", by="foot"))
    storm = Plan(start=HOUR, end=3 * HOUR, wind=130)
    played = advance(
        campaign("mythras", route=route, routine=Routine(), people=THREE, plans=(storm,)), 2 * HOUR
    )
    played = advance(lose_gear(played, PARTY, ["shelter", "food"]), 13 * HOUR)
    (day,) = passages(played)
    assert day.about.startswith("Hurricane, 20 °C")
    assert re.search(
        "A hurricane struck, and the ship could make no headway.*"
        "They lost their tent and food.*came ashore in the hills",
        day.text,
        re.DOTALL,
    )
    assert not re.search(r"gale|windbreak|\d", day.text)


def test_a_boat_that_puts_in_for_the_night_makes_no_landfall():
    route = (Leg("Far", 400, "deep river", by="boat"),)
    assert "ashore" not in story(advance(campaign(route=route, routine=Routine()), 3 * DAY))


@pytest.mark.parametrize(("wind", "name"), [(50, "gale"), (80, "strong gale"), (100, "violent storm")])
def test_a_wind_is_told_at_its_strength(wind, name):
    assert f"A {name} was blowing." in story(advance(campaign(wind=wind, wearing=("Furs",)), HOUR))


def test_days_below_have_their_spots_and_no_sky():
    hail = Plan(start=5 * HOUR, end=30 * HOUR, precipitation=3, hail=True)
    played = advance(campaign(people=THREE, plans=(hail,), top=DAY_ONE), HOUR)
    played = advance(name_spot(set_shelter(played, PARTY, "underground"), PARTY, "The barrow"), 3 * HOUR)
    played = advance(name_spot(played, PARTY, "The king's tomb"), 2 * DAY)
    played = advance(set_shelter(played, PARTY, "open"), HOUR)
    assert [(day.about, day.text) for day in passages(played)] == [
        (
            "Cloudy, 20 °C · Underground, 12 °C",
            "They went down into the barrow in the morning, and went on to the king's tomb.",
        ),
        ("Underground, 12 °C", "They stayed in the king's tomb."),
        ("Cloudy, 20 °C · Underground, 12 °C", "They climbed to the surface at noon."),
    ]
    assert "hail" not in str(log_of(played).blocks).lower()
    assert "Underground" in str(log_of(played, detail="days").blocks)


def test_the_opening_spot_is_not_one_that_they_came_to():
    played = advance(name_spot(campaign(people=THREE), PARTY, "Valind's Glacier"), HOUR)
    played = advance(name_spot(split_off(played, PARTY, ["snik"], "Scouts"), PARTY, "Ice cave"), HOUR)
    for gm in (False, True):
        assert story(played, gm=gm).startswith("In the morning they were at Valind's Glacier.")
        assert re.findall("came to [A-Za-z ]+", story(played, gm=gm)) == ["came to the ice cave"]


def test_a_dry_well_is_told():
    route = (Leg("Bitter Spring", 10, "desert", well=True, dry=True), Leg("Salt Gate", 90, "desert"))
    told = story(advance(campaign(route=route, water=20, routine=Routine(), people=THREE), 3 * DAY))
    assert re.search("reached Bitter Spring[a-z ]*, and found the well dry.", told)


@pytest.mark.parametrize(
    ("title", "words"), [("Push on", "chose to push on for Keep"), ("Camp", "chose to camp short of Keep")]
)
def test_an_answer_is_told(title, words):
    assert words in story(Table(walkers(Leg("Keep", 37.5))).advance("route").answer(title).game)


@pytest.mark.parametrize(
    ("title", "words"),
    [("Wait", "chose to wait"), ("Leave Biscuit", "left Biscuit the mule behind, and walked on")],
)
def test_what_they_do_about_a_fallen_beast_is_told(title, words):
    people = [Character("Arlen"), Character("Biscuit", species="Mule", siz=24)]
    table = Table(heal(advance(walkers(Leg("Far", 100), people=people), HOUR), ["biscuit"], -17)).advance(
        "4h"
    )
    assert words in story(table.answer(title).game)


def test_a_garment_that_is_handed_over_is_told_with_giver_and_taker():
    people = [Character("Arlen"), Character("Bo", wearing=("Furs",), effects=(Effect("Warmth"),))]
    game = walkers(Leg("Far", 100), plans=(FROST,), people=people, routine=Routine(fire=20))
    told = story(Table(game).advance("1d").answer("Bo's Furs to Arlen").game)
    assert "Bo gave Arlen the Furs" in told
    assert "made camp" not in told


@pytest.mark.parametrize("hidden", [False, True])
def test_a_meeting_is_told_to_those_who_know_of_it(hidden):
    played = Table(chase(hidden=hidden)).advance("route").answer("Halt").game
    assert "met the Quarry" in story(played, gm=True)
    assert ("met the Quarry" in story(played)) == (not hidden)


def test_a_called_roll_invents_no_march():
    played = advance(campaign("mythras", con=3), HOUR)
    for _ in range(3):
        played = roll_check(played, [ARLEN], {}, RollCall(reason="the climb"))
    assert "The effort" in story(played)
    assert not re.search("march|climb", story(played))


def test_the_fallen_are_carried_and_a_dead_beast_is_not_told_of_again():
    played = advance(campaign(pace=30, people=(*THREE, MULE)), HOUR)
    played = advance(heal(set_fatigue_points(played, [ARLEN], -24), ["mule"], -99), DAY)
    assert re.search("Arlen.*had to be carried", story(played))
    assert "The mule got hurt, and died." in story(played)
    assert "behind" not in story(played)


def test_when_all_are_down_nobody_makes_camp():
    played = advance(set_fatigue_points(advance(campaign(pace=30, air=-3), HOUR), [ARLEN], -24), 3 * HOUR)
    news = " ".join(event.text for event in players_view(take_snapshot(played)).events)
    assert "lay where they fell" in story(played)
    assert "camp" not in story(played) + news


def test_beasts_alone_make_no_camp_and_show_the_players_no_sky():
    played = set_activity(campaign(people=(*THREE, MULE), routine=Routine()), PARTY, "camp")
    played = advance(split_off(advance(played, HOUR), PARTY, ["mule"], "Beasts"), 3 * DAY)
    played = advance(heal(played, ["mule"], -1), HOUR)
    assert "left the mule behind" in story(played)
    (beasts,) = [day for day in passages(played) if "Beasts" in day.title]
    assert (beasts.about, "camp" in beasts.text) == ("", False)


def test_the_last_food_is_shared_out():
    assert "shared out what little food there was" in story(advance(campaign(food=1, people=THREE), 2 * DAY))


def test_minutes_of_cold_count_before_their_hour_is_out():
    assert passages(advance(campaign(air=-6), 30))[0].figures == "Arlen: −3 FP"


@pytest.mark.parametrize(
    ("extension", "line"),
    [
        (".md", "<sub>Arlen: −5 FP</sub>"),
        (".html", "<small>Arlen: −5 FP</small>"),
        (".txt", "\n(Arlen: −5 FP)"),
    ],
)
def test_each_format_has_the_figures_under_the_prose(extension, line):
    assert line in run_to_end(log_file(advance(campaign(air=-5), HOUR), LogOptions(), extension)).decode()


@pytest.mark.parametrize("gm", [False, True])
def test_those_who_join_an_emptied_group_are_where_it_is(gm):
    places = [Place("Birk", "2,1"), Place("Aln", "2,7")]
    played = put_group(on_map("2,2", places=places, people=THREE), PARTY, "2,1")
    played = put_group(split_off(advance(played, HOUR), PARTY, ["snik"], "Scouts"), PARTY, "2,7")
    scouts = played.groups[1].id
    played = advance(move_characters(advance(played, HOUR), [ARLEN, "yanna"], scouts), HOUR)
    played = advance(move_characters(played, [ARLEN, "yanna", "snik"], PARTY), 4 * DAY)
    assert "stayed at Aln" in passages(played, gm=gm)[-1].text


def test_setting_a_person_aside_is_no_part_of_the_plot():
    played = advance(changed_characters(advance(campaign(people=THREE), HOUR), [ARLEN], aside=True), HOUR)
    assert "behind" not in story(played)
