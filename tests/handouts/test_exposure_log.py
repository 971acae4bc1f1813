"""A Human's optimal range starts at 0 °C, so −5 °C costs 5 of Arlen's 24 fatigue points an hour."""

import pytest

from gm_weather.edits.campaign_edits import add_note, set_date, set_rules
from gm_weather.edits.character_edits import add_characters, remove_characters, wear
from gm_weather.edits.membership_edits import move_characters, split_off
from gm_weather.edits.weather_edits import set_weather
from gm_weather.engine.advance import advance
from gm_weather.handouts.log_extract import typed_options
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.weather import Weather
from tests.campaigns import ARLEN, PARTY, campaign, heal, set_fatigue_level
from tests.handouts.reading import all_rows, log_of, rows, summary, tables, weather_summaries

DAY_ONE = {"calendar": "day-count", "chapters": (Chapter(1, 1, "08:00"),)}
PAIR = (Character("Arlen"), Character("Yanna"))


def in_full(played, **choice):
    return log_of(played, detail="entries", **choice)


def air(played, temperature, group=PARTY):
    return set_weather(played, group, Weather(temperature))


def cold_spells(*hours):
    """On each day, so many hours at −5 °C from 08:00, and mild weather after."""
    played = campaign(top=DAY_ONE)
    for count in hours:
        played = advance(air(advance(air(played, -5), count * HOUR), 20), DAY - count * HOUR)
    return played


def log_rows(handout):
    return rows(tables(handout)[-1])


def test_the_summary_gives_the_worst_moment_the_totals_and_the_end():
    handout = log_of(cold_spells(2, 1))
    assert summary(handout)["Arlen"] == {
        "Character": "Arlen",
        "Worst moment": "9 FP, 12 HP [Day 2 08:00–09:00, feels like −5 °C, 5 °C below optimal]",
        "Lost": "15 FP",
        "Regained": "—",
        "At the end": "9 FP, 12 HP",
    }
    assert weather_summaries(handout) == ["Party: −5 to 20 °C, no wind"]
    assert handout.subtitle == "Day 1 to Day 3\n2 days played · RuneQuest rules"


def test_a_range_counts_only_its_days_and_ends_as_they_ended():
    handout = in_full(cold_spells(2, 1, 3), first=1, last=1)
    arlen = summary(handout)["Arlen"]
    assert (arlen["Lost"], arlen["At the end"]) == ("5 FP", "9 FP, 12 HP")
    assert [row[3] for row in log_rows(handout) if row[1:2] == ["Arlen"]] == ["−5 FP → 9"]
    assert log_rows(handout)[:2] == [
        ["Day 2"],
        ["00:00", "Party", "Weather: 20 °C, no wind, humidity 45%", ""],
    ]


def test_a_range_before_any_harm_ends_unharmed():
    assert summary(log_of(cold_spells(0, 3), last=0))["Arlen"]["At the end"] == "24 FP, 12 HP"


def test_the_gms_part_in_the_totals_is_told_only_to_the_gm():
    played = heal(heal(cold_spells(1), [ARLEN], -4), [ARLEN], 3)
    assert "by the GM" not in str(log_of(played).blocks)
    arlen = summary(log_of(played, gm=True))["Arlen"]
    assert (arlen["Lost"], arlen["Regained"]) == ("5 FP, 4 HP [4 HP by the GM]", "3 HP [3 HP by the GM]")


def test_a_collapse_is_the_worst_moment_and_the_end():
    arlen = summary(log_of(advance(campaign(air=-12, top=DAY_ONE), 6 * HOUR)))["Arlen"]
    assert arlen["Worst moment"].startswith("−24 FP, 12 HP [Day 1 11:00–12:00")
    assert (arlen["Lost"], arlen["At the end"]) == ("48 FP", "−24 FP, 12 HP [Collapsed]")


def test_weather_numbers_give_the_gap():
    arlen = summary(log_of(advance(campaign("weather-number", air=-5, top=DAY_ONE), HOUR)))["Arlen"]
    assert arlen["Worst moment"] == "19 FP, 12 HP [Day 1 08:00–09:00, weather −2, gap 2]"


def test_mythras_counts_levels_and_rolls():
    # From Semi-Conscious a roll fails without dice, and undressed in Glacial air one comes every 5 minutes.
    played = advance(campaign("mythras", air=-30, fatigue_level="Semi-Conscious", top=DAY_ONE), HOUR)
    arlen = summary(log_of(played))["Arlen"]
    assert arlen["Lost"] == "2 levels [2 of 2 rolls failed]"
    assert arlen["At the end"] == "Dead [Day 1 08:10, exposure]"


def test_the_raised_do_not_end_dead():
    played = heal(set_fatigue_level(campaign("mythras"), [ARLEN], "Dead"), [ARLEN], 1)
    assert summary(log_of(advance(played, DAY), last=0))["Arlen"]["At the end"].startswith("Fresh")


def test_a_change_of_rule_set_keeps_both_kinds_of_loss():
    played = set_fatigue_level(set_rules(cold_spells(2), "mythras"), [ARLEN], "Tired")
    whole, before = log_of(played, gm=True), log_of(played, last=0, gm=True)
    assert whole.subtitle.endswith("RuneQuest and Mythras rules")
    assert summary(whole)["Arlen"]["Lost"].startswith("10 FP, 2 levels")
    assert summary(whole)["Arlen"]["At the end"] == "Tired [14 FP, 12 HP]"
    assert before.subtitle.endswith("· RuneQuest rules")
    assert summary(before)["Arlen"]["At the end"] == "14 FP, 12 HP"
    assert summary(log_of(played, last=0)) == summary(before)


def test_one_characters_log_has_the_conditions_of_the_group_that_they_were_in():
    played = split_off(campaign(people=PAIR, top=DAY_ONE), PARTY, ["yanna"], "Scouts")
    scouts = played.groups[1].id
    played = air(advance(air(played, 7, scouts), HOUR), 8, scouts)
    played = advance(move_characters(advance(played, HOUR), [ARLEN], scouts), HOUR)
    handout = in_full(advance(air(played, 29), HOUR), who=ARLEN)
    weather = [
        (row[0], row[1], row[2].split(",")[0]) for row in log_rows(handout) if "Weather" in "".join(row)
    ]
    assert weather == [("08:00", "Party", "Weather: 20 °C"), ("10:00", "Scouts", "Weather: 8 °C")]
    assert weather_summaries(handout) == ["Arlen: 8 to 20 °C, no wind"]
    assert "Yanna" not in str(all_rows(handout))


def test_a_removed_character_keeps_their_story_and_is_absent_from_later_days():
    played = remove_characters(advance(campaign(air=-5, people=PAIR, top=DAY_ONE), HOUR), ["yanna"])
    played = advance(air(advance(played, HOUR), 20), DAY)
    handout = in_full(played, who=typed_options(played, "YANNA", None, None).who)
    assert summary(handout)["Yanna"]["At the end"] == "19 FP, 12 HP [left Day 1 09:00]"
    assert log_rows(handout)[-1][2] == "Leaves the campaign"
    assert list(summary(log_of(played, first=1))) == ["Arlen"]


def test_a_newcomer_is_absent_from_earlier_days():
    played = add_characters(cold_spells(1), [Character("Snik")])
    assert list(summary(log_of(played, last=0))) == ["Arlen"]


def test_a_date_played_twice_is_two_days():
    played = cold_spells(2)
    played = advance(air(set_date(played, played.date - DAY), -5), HOUR)
    assert [row for row in log_rows(in_full(played, gm=True)) if len(row) == 1] == [["Day 1"], ["Day 1"]]
    assert summary(log_of(played, last=0))["Arlen"]["Lost"] == "10 FP"
    assert summary(log_of(played, first=2))["Arlen"]["Lost"] == "5 FP"
    assert typed_options(played, None, "day 2", "3")[1:3] == (1, 2)
    with pytest.raises(Refusal, match="more than once, as days 1 and 3"):
        typed_options(played, None, "Day 1", None)


def test_a_loss_at_midnight_is_in_exactly_one_day():
    played = advance(campaign(air=-1, top=DAY_ONE), 18 * HOUR)
    days = [summary(log_of(played, first=day, last=day))["Arlen"]["Lost"] for day in (0, 1)]
    assert days == ["15 FP", "3 FP"]


def test_by_the_day_adds_up_each_day_and_tells_what_else_happened():
    played = add_note(wear(cold_spells(2, 1), [ARLEN], "Furs", True), "Wolves")
    assert log_rows(log_of(played, detail="days", gm=True)) == [
        ["Day 1 [Cloudy, −5 to 20 °C, no wind]"],
        ["−10 FP → 14"],
        ["Day 2 [Cloudy, −5 to 20 °C, no wind]"],
        ["−5 FP → 9"],
        ["Day 3 [Cloudy, 20 °C, no wind]"],
        ["Arlen: 08:00 Wearing Furs."],
        ["08:00 Note: Wolves"],
    ]


def test_by_the_day_a_large_party_takes_several_tables():
    played = advance(campaign(air=-5, people=[Character(f"Guard {n}") for n in range(10)]), HOUR)
    assert [rows(table)[1] for table in tables(log_of(played, detail="days", gm=True))[-2:]] == [
        ["−5 FP → 19"] * 8,
        ["−5 FP → 19"] * 2,
    ]


@pytest.mark.parametrize("detail", ["story", "days", "entries"])
def test_notes_can_be_left_out(detail):
    played = add_note(campaign(), "The guide is a traitor", ARLEN)
    assert "traitor" in str(log_of(played, detail=detail, gm=True).blocks)
    assert "traitor" not in str(log_of(played, detail=detail, gm=True, notes=False).blocks)


def test_a_campaign_with_nobody_and_no_time_has_a_log():
    assert [row[1] for row in log_rows(in_full(campaign(people=[])))[1:]] == ["Party", "Party"]
