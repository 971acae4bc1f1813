"""A Human's optimal range starts at 0 °C, so −5 °C costs 5 of their 24 fatigue points an hour."""

import re

import pytest
from msgspec.structs import replace

from gm_weather.cli.main import main
from gm_weather.edits.campaign_edits import add_note
from gm_weather.edits.group_edits import set_store
from gm_weather.edits.map.map_routes import routed_request
from gm_weather.edits.order_edits import rest
from gm_weather.edits.route.route_edits import new_route
from gm_weather.edits.weather_edits import set_weather
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.handouts.blocks import Chart, Passage
from gm_weather.handouts.formats import log_file
from gm_weather.handouts.log_extract import LogOptions
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character
from gm_weather.model.entries import CampChange, CampState, CharacterChange, StatusChange
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan, Weather
from gm_weather.model.work import run_to_end
from gm_weather.storage.codec import encode
from gm_weather.views.players.players_view import players_view
from gm_weather.views.story.events import Event, Situation
from gm_weather.views.story.names import across_lands
from gm_weather.views.story.runs import condensed
from tests.campaigns import (
    ARLEN,
    PARTY,
    campaign,
    changed_characters,
    entries,
    heal,
    set_fatigue_points,
    with_rulings,
)
from tests.handouts.reading import log_of, summary, tables

DAY_ONE = {"calendar": "day-count", "chapters": (Chapter(1, 1, "08:00"),)}
THREE = (Character("Arlen"), Character("Yanna"), Character("Snik", wearing=("Furs",)))


def passages(played, **choice):
    return [block for block in log_of(played, **choice).blocks if isinstance(block, Passage)]


def story(played, **choice):
    return " ".join(passage.text for passage in passages(played, **choice))


def recap_of(played):
    return run_to_end(log_file(played, LogOptions(), ".txt")).decode()


def with_log(played, *entries):
    return replace(played, log=played.log.extended(entries))


def camels(count, **values):
    return [Character(f"Camel {number}", species="Camel", **values) for number in range(1, count + 1)]


def test_a_day_is_its_weather_and_a_paragraph_without_the_bookkeeping():
    played = add_note(advance(campaign(air=-5, people=THREE, top=DAY_ONE), 2 * HOUR), "Wolves", shared=True)
    played = heal(set_weather(played, PARTY, Weather(20)), [ARLEN], -3)
    played = advance(rest(set_store(played, PARTY, "food", 30), 3 * HOUR), DAY)
    text = "The cold wore Arlen and Yanna down. Wolves. Arlen got hurt in the morning."
    figures = "Arlen: −10 FP, −3 HP · Yanna: −10 FP"
    assert passages(played)[0] == Passage("Day 1", "Cloudy, −5 to 20 °C", text, "cloudy", figures)
    assert passages(played, gm=True)[0].text == text


def test_falling_again_and_again_in_a_day_is_told_once():
    played = campaign()
    for _ in range(3):
        played = set_fatigue_points(advance(set_fatigue_points(played, [ARLEN], -24), 5), [ARLEN], 1)
    assert (story(played).count("collapsed"), story(played).count("got up again")) == (1, 1)


def test_a_season_at_an_inn_is_one_line():
    route = (Leg("The inn", 15, haven=True),)
    played = advance(campaign(climate="oceanic", route=route, wearing=("Furs",), top=DAY_ONE), 57 * DAY)
    first, season = passages(played)
    assert "reached the inn" in first.text
    assert (season.title, season.text) == ("Day 2 to Day 58", "Arlen stayed at the inn for 56 days.")


def test_quiet_days_run_together_with_their_arrivals():
    # On foot a day covers 30 km of road, or 15 of forest.
    route = (Leg("The inn", 30), Leg("hex 0403", 7.5), Leg("The ford", 7.5), Leg("Horn Gate", 100, "forest"))
    played = campaign(route=route, routine=Routine(), people=THREE, top=DAY_ONE)
    (passage,) = passages(advance(played, 2 * DAY + 12 * HOUR))
    assert (passage.title, passage.about) == ("Day 1 to Day 3", "Cloudy, 20 °C · 67.5 km")
    assert passage.text == (
        "They set out, and came by way of the inn to the ford. "
        "From there they went on through the forest towards Horn Gate."
    )


@pytest.mark.parametrize("detail", ["story", "days"])
def test_the_days_add_up_to_what_was_travelled(detail):
    played = campaign(pace=30, routine=Routine(camp="day"), top=DAY_ONE)
    for day in range(4):
        played = add_note(advance(played, 20 * HOUR), f"Note {day}", shared=True)
    distances = re.findall(r"· ([\d.]+) km", str(log_of(played, detail=detail).blocks))
    assert len(distances) > 2
    assert sum(map(float, distances)) == pytest.approx(played.groups[0].travelled, abs=0.2)


def test_legs_walked_one_at_a_time_all_count():
    played = campaign(routine=Routine(), top=DAY_ONE)
    for number in range(7):
        played = advance(new_route(played, PARTY, [Leg(f"Stone {number}", 6)]), 7 * HOUR)
    distances = [re.search(r"([\d.]+) km", passage.about) for passage in passages(played)]
    assert sum(float(found[1]) for found in distances if found) == pytest.approx(played.groups[0].travelled)


def test_a_blizzard_is_told_by_its_name_and_a_plans_name_only_to_the_gm():
    storm = Plan("Valind's Breath", start=3 * HOUR, end=6 * HOUR, temperature=-3, wind=70, precipitation=3)
    played = advance(campaign(plans=(storm,), wearing=("Furs",)), 12 * HOUR)
    # The wind takes off 14 degrees and Furs add 15, which leaves 2 below optimal for three hours.
    assert story(played) == (
        "A blizzard came on before noon. The cold began to tell on Arlen. "
        "The blizzard died down in the afternoon."
    )
    assert passages(played)[0].figures == "Arlen: −6 FP"
    assert "Valind's Breath" in story(played, gm=True)


@pytest.mark.parametrize(
    ("camp", "words"),
    [
        (
            {"activity": "camp", "reason": "cold", "waiting_for": "yanna", "terrain": "hills"},
            "At noon they made camp in the hills to shelter from the cold.",
        ),
        (
            {"activity": "camp", "reason": "heat", "vessel": "boat"},
            "made camp ashore to shelter from",
        ),
        (
            {"activity": "travel", "reason": "lost", "terrain": "marsh"},
            "At noon they lost the way in the marsh.",
        ),
        ({"activity": "travel", "reason": "storm", "vessel": "ship"}, "The ship could make no headway"),
        ({"activity": "camp", "reason": "fallen", "waiting_for": "snik"}, "could not go on without Snik."),
        ({"activity": "travel", "reason": "pressing on"}, "pressed on through the heat."),
    ],
)
def test_it_tells_why_they_stopped(camp, words):
    played = advance(campaign(pace=30, people=THREE), 4 * HOUR)
    stop = CampChange(4 * HOUR, PARTY, state=CampState("Party", **camp), changed=("activity", "reason"))
    assert words in story(with_log(played, stop))


def news_of(*changes):
    """Each is an hour after 08:00, an activity and its reason."""
    played = advance(campaign(pace=30, people=THREE), 8 * HOUR)
    changed = ("activity", "reason")
    camps = [
        CampChange(hour * HOUR, PARTY, state=CampState("Party", activity=doing, reason=why), changed=changed)
        for hour, doing, why in changes
    ]
    view = players_view(take_snapshot(with_log(played, *camps)))
    return " ".join(event.text for event in view.events)


def test_a_camp_while_lost_is_not_getting_lost_again():
    news = news_of((1, "travel", "lost"), (4, "camp", "cold"), (7, "travel", "lost"))
    assert ("made camp" in news, news.count("lost the way")) == (True, 1)


def test_going_on_is_told_once():
    assert news_of((1, "halt", ""), (2, "travel", ""), (3, "halt", ""), (6, "travel", "")).count(" on ") == 1
    news = news_of((4, "camp", "cold"), (4, "travel", "pressing on"))
    assert news.startswith("They pressed on through the cold")


@pytest.mark.parametrize("days", [1, 3])
def test_exploring_leaves_the_last_place_behind(days):
    played = advance(campaign(route=(Leg("Birk", 2, "plain"),), routine=Routine()), HOUR)
    played, _ = routed_request(played, PARTY, "200 km forest")
    played = advance(played, days * DAY)
    news = " ".join(event.text for event in players_view(take_snapshot(played)).events)
    assert "made camp in the forest" in news
    assert "at Birk" not in news
    assert "towards Birk" not in news


def test_a_long_stay_at_a_place_is_still_told_there():
    played = advance(campaign(route=(Leg("Birk", 2, "plain", stay=9 * DAY),), routine=Routine()), 4 * DAY)
    assert "at Birk" in story(played, first=2)


def test_the_players_copy_redraws_the_same_weather_on_a_climb():
    route = (Leg("The saddle", 40, "hills", elevation=3000), Leg("Beyond", 40, climate="steppe"))
    played = advance(
        campaign(climate="oceanic", route=route, routine=Routine(), wearing=("Furs",)), 3 * DAY + HOUR
    )
    assert passages(played) == passages(played, gm=True) != []


def test_a_days_foraging_is_one_line_and_no_ordeal():
    played = campaign(
        route=(Leg("The ford", 100, "forest"),), routine=Routine(forage=True), food=20, people=THREE
    )
    played = advance(played, 12 * HOUR)
    assert story(played).count("Foraging brought in") == 1
    assert summary(log_of(played))["Arlen"]["Lost"] == "—"


def test_a_day_has_the_icon_of_its_weather():
    (passage,) = passages(advance(campaign(air=15, rain=3, people=THREE), HOUR))
    assert (passage.icon, passage.about) == ("rain", "Rain, 15 °C")


@pytest.mark.parametrize(("air", "word"), [(-30, "cold"), (45, "heat")])
def test_exposure_says_whether_it_was_heat_or_cold(air, word):
    played = advance(campaign("mythras", air=air, con=3), 4 * HOUR)
    assert f"the {word}" in story(played).lower()


def test_only_a_day_or_more_of_changing_weather_is_charted():
    def charted(played, minutes):
        return any(isinstance(block, Chart) for block in log_of(advance(played, minutes)).blocks)

    assert charted(campaign(climate="oceanic"), DAY)
    assert not charted(campaign(climate="oceanic"), 3 * HOUR)
    assert not charted(campaign(), 3 * DAY)


def test_miles_reach_the_story():
    played = advance(campaign(pace=32.18688, top={"distances": "miles"}), 4 * HOUR)
    assert passages(played)[0].about.endswith("· 10 miles")


def test_those_who_die_together_are_told_together():
    # At 65 sets an hour of over 20 hit points each, the first minute kills.
    played = advance(
        with_rulings(campaign(air=-80, people=THREE[:2]), "runequest", wound_dice="1D2+20"), HOUR
    )
    assert story(played) == "Arlen and Yanna died of the cold in the morning."
    assert "Arlen and Yanna: 08:01 Die of the cold" in str(log_of(played, detail="days").blocks)


def test_a_collapse_and_a_fainting_are_told_apart():
    played = heal(advance(set_fatigue_points(campaign(), [ARLEN], -24), 5), [ARLEN], -10)
    assert re.search("collapsed.*fell unconscious", story(played))


@pytest.mark.parametrize("last", [0, None])
def test_the_summary_calls_the_unconscious_so(last):
    played = advance(heal(campaign(), [ARLEN], -10), 20 * 60)
    assert "Unconscious" in str(summary(log_of(played, last=last)))


@pytest.mark.parametrize("detail", ["story", "days"])
def test_the_routines_fire_is_not_told(detail):
    played = advance(campaign(pace=30, routine=Routine(camp="heat")), 3 * DAY)
    assert "fire" in str(tables(log_of(played, detail="entries"))[-1])
    assert "fire" not in str(
        passages(played) if detail == "story" else tables(log_of(played, detail=detail))[-1]
    )


@pytest.mark.parametrize("gm", [False, True])
def test_beasts_are_one_line_in_each_part(gm):
    played = advance(campaign(air=-22, people=[Character("Arlen", wearing=("Blubber",)), *camels(8)]), HOUR)
    assert story(played, gm=gm) == "The cold began to tell on Arlen and the camels."
    assert passages(played, gm=gm)[0].figures == "Arlen: −2 FP · The camels: −2 FP"
    assert list(summary(log_of(played, gm=gm))) == ["Arlen", "8 Camels [the worst of them]"]
    assert "Camel 1" not in str(log_of(played, gm=gm).blocks)


def test_a_recap_fits_a_message_and_keeps_deaths_and_arrivals_longest():
    played = campaign(route=(Leg("Horn Gate", 20),), people=THREE)
    played = heal(advance(played, DAY), ["snik"], -12)
    for day in range(60):
        played = add_note(advance(played, DAY), f"On day {day} 🐺 howled. " * 5, shared=True)
    text = recap_of(played)
    assert 1700 < len(text.encode("utf-16-le")) // 2 < 2000
    assert "Horn Gate" in text
    assert "died" in text
    assert "On day 59" in text
    assert "On day 0" not in text


def test_a_recap_of_nothing_but_deaths_and_long_names_still_fits():
    people = [Character(f"{'Long' * 40} {number}", con=3 + number % 15) for number in range(60)]
    assert len(recap_of(advance(campaign(air=-18, people=people), 2 * DAY))) < 2000


def test_the_charts_wind_is_in_the_campaigns_units():
    # 80 km/h is 50 mph, so the axis ends at the next ten.
    gale = Plan(start=HOUR, end=5 * HOUR, wind=80)
    played = advance(campaign(plans=(gale,), top={"distances": "miles"}), 2 * DAY)
    (chart,) = [block for block in log_of(played).blocks if isinstance(block, Chart)]
    assert {"Wind, mph", "60"} <= {caption.text for caption in chart.captions}


def test_a_wounded_beast_has_its_own_row_in_the_summary():
    played = heal(advance(campaign(people=[Character("Arlen"), *camels(3)]), HOUR), ["camel 2"], -3)
    assert list(summary(log_of(played))) == ["Arlen", "Camel 2", "2 Camels"]


def test_the_command_writes_the_recap_of_the_days_chosen(tmp_path):
    played = add_note(advance(add_note(campaign(), "Wolves", shared=True), DAY), "Bears", shared=True)
    path = tmp_path / "trek.gmweather"
    path.write_bytes(encode(played))
    assert main(["log", str(path), "--output", str(tmp_path / "recap.txt"), "--from", "2"]) == 0
    assert (tmp_path / "recap.txt").read_text(encoding="utf-8").splitlines() == [
        "Untitled campaign",
        "",
        "Waterday, Sea 2 · Cloudy, 20 °C",
        "Bears.",
    ]


def test_a_careful_party_camps_for_a_blizzard_and_the_news_says_the_same():
    storm = Plan(start=3 * HOUR, end=DAY, temperature=-20, wind=70, precipitation=3)
    people = (Character("Arlen"), Character("Snik", wearing=("Blubber",)))
    routine = Routine(shelter="indoors", fire=5)
    played = advance(
        campaign(pace=30, terrain="hills", routine=routine, plans=(storm,), people=people), 3 * HOUR + 1
    )
    words = "A blizzard came on before noon, and they made camp in the hills to shelter from the cold."
    assert words in story(played)
    assert words in [event.text for event in players_view(take_snapshot(played)).events]


def test_they_fill_their_skins_at_a_well():
    route = (Leg("Bitter Spring", 30, "desert", well=True), Leg("Salt Gate", 90, "desert"))
    played = advance(campaign(route=route, water=20, routine=Routine(), people=THREE[:2]), 3 * DAY)
    assert "reached Bitter Spring, and filled their waterskins." in story(played)


def test_a_ducking_is_told_with_its_cost():
    played = advance(changed_characters(advance(campaign(), HOUR), [ARLEN], in_water=4), 3)
    played = advance(changed_characters(played, [ARLEN], in_water=None), HOUR)
    played = advance(set_weather(played, PARTY, Weather(20, wind=60)), 3 * HOUR)
    assert re.match(
        "Arlen went into the water in the morning. The cold water .* Arlen got out.", story(played)
    )


def test_collapsing_day_after_day_is_told_once_and_then_counted():
    # Sixteen hours at −3 °C cost the 48 points that bring a collapse.
    played = campaign(top={**DAY_ONE, "chapters": (Chapter(1, 1, "00:00"),)})
    for _ in range(6):
        played = advance(set_weather(played, PARTY, Weather(-3)), 17 * HOUR)
        played = advance(set_weather(played, PARTY, Weather(20)), 7 * HOUR - 1)
        played = advance(set_fatigue_points(played, [ARLEN], 24), 1)
    first, rest_of_week = passages(played)
    assert "Arlen collapsed from the cold" in first.text
    assert "collapsed from the cold on five more days" in rest_of_week.text


def test_thirst_day_after_day_is_told_once_and_then_counted():
    played = advance(campaign(water=0, con=30, siz=300, top=DAY_ONE), 9 * DAY)
    assert re.search(r"Thirst wore Arlen down\..*wore Arlen down on \w+ more days", story(played))


def test_days_told_together_count_a_days_hold_ups_as_one():
    camp = Situation(PARTY, CampState("Party"), 45)
    stop = Event("sheltered", 0, 0, camp, cause="the heat")
    (told,) = condensed([[stop, stop], [], [stop, stop, stop]], moved=True)
    assert told.days == 2


def test_packing_armour_each_day_is_told_once():
    played = campaign(air=29, wearing=("Lead Armour",), pace=30, routine=Routine(), top=DAY_ONE)
    for day in range(3):
        played = add_note(advance(played, DAY), f"Note {day}", shared=True)
    assert sum(entry.state.armour_packed for entry in entries(played, CharacterChange)) >= 3
    assert story(played).count("pack their armour") == 1


def test_two_falls_give_their_cause_once():
    fates = [
        StatusChange(minute, ARLEN, fate=fate, cause="thirst")
        for minute, fate in ((1, "collapses"), (2, "faints"))
    ]
    played = with_log(advance(campaign(top=DAY_ONE), 2), *fates)
    assert story(played) == "Arlen collapsed from thirst in the morning, and fell unconscious."


def test_a_ship_sets_sail_and_is_stopped_by_the_wind_and_not_by_the_rain():
    route = (Leg("Port", 5, haven=True, stay=2 * HOUR), Leg("Isle", 900, "open sea", by="ship"))
    plans = (
        Plan(name="Gale", start=DAY, end=DAY + 9 * HOUR, wind=55),
        Plan(name="Squall", start=DAY + 3 * HOUR, end=DAY + 6 * HOUR, wind=70, precipitation=3),
    )
    told = story(advance(campaign(route=route, routine=Routine(), top={**DAY_ONE, "plans": plans}), 2 * DAY))
    assert "set sail from Port" in told
    assert "could make no headway against the wind" in told


def test_lands_that_are_crossed_alike_share_their_word():
    assert across_lands(["mountain", "hills"]) == "through the mountains and the hills"
    assert across_lands(["hills", "plain"]) == "through the hills and across the plain"


def test_days_with_no_goal_name_their_land_once():
    played = campaign(route=(Leg("hex 0403", 200, "plain"),), routine=Routine(), people=THREE, top=DAY_ONE)
    assert story(advance(played, 3 * DAY)) == "They set out, and walked on across the plain."
