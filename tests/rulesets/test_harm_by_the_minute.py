"""Harm comes as the minutes pass. The source's glacier costs 15 fatigue and five sets of dice an hour."""

import csv
import io

import pytest

from gm_weather.edits.campaign_edits import add_note, set_rules
from gm_weather.edits.character_edits import remove_characters, set_in_water
from gm_weather.edits.weather_edits import set_weather
from gm_weather.engine.advance import AdvanceOrder, advance, advancing
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.handouts.log_extract import LogOptions
from gm_weather.handouts.spreadsheet import as_csv
from gm_weather.model.character import Character, Effect
from gm_weather.model.entries import StatusChange
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Weather
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.mythras.entries import EnduranceRoll, LevelRecovery
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.text.units import units_of
from gm_weather.views.players.players_view import players_view
from tests.campaigns import (
    ARLEN,
    PARTY,
    campaign,
    changed_characters,
    changed_group,
    entries,
    heal,
    minutes,
    running,
)
from tests.handouts.reading import log_of, summary


def glacier(**values):
    return campaign(air=-45, wind=50, wearing=("Furs", "Blubber"), **values)


def lines(game):
    return [(loss.minute, loss.minutes, loss.so_far) for loss in entries(game, PointLoss)]


@pytest.mark.parametrize(("span", "flat", "sets"), [(10, 2, 0), (12, 3, 1), (60, 15, 5)])
def test_the_glacier_costs_a_point_every_4_minutes_and_a_set_every_12(span, flat, sets):
    game = advance(glacier(), span)
    (loss,) = entries(game, PointLoss)
    assert (loss.flat, loss.sets, loss.so_far) == (flat, sets, span < HOUR)
    assert sets <= loss.fatigue_roll <= 6 * sets
    assert game.character(ARLEN).fatigue_lost == flat + loss.fatigue_roll


def test_a_rescue_costs_nothing_more():
    cold = advance(glacier(), 50)
    safe = advance(changed_group(cold, PARTY, shelter="haven"), 10)
    assert [(loss.minute, loss.sets, loss.so_far) for loss in entries(safe, PointLoss)] == [(50, 4, False)]
    before, after = cold.character(ARLEN), safe.character(ARLEN)
    assert (after.fatigue_lost, after.damage) == (before.fatigue_lost, before.damage)


def test_castaways_do_not_recover_in_a_hurricane():
    game = advance(campaign("mythras", 2, 95, wet=True, resting=True, fatigue_level="Tired"), 2 * HOUR)
    assert not entries(game, LevelRecovery)
    assert "Too cold to recover" in take_snapshot(game).characters[0].status.breakdown.notes


@pytest.mark.parametrize(("wearing", "recoveries"), [(("Warm Clothes",), [90]), ((), [])])
def test_at_an_hourly_rate_only_the_suitably_dressed_recover(wearing, recoveries):
    game = campaign("mythras", -5, wearing=wearing, resting=True, fatigue_level="Tired")
    assert minutes(advance(game, 90), LevelRecovery) == recoveries


@pytest.mark.parametrize(("water", "swim", "first_roll"), [(6, 10, 70), (6, 4, 364), (16, 30, 390)])
def test_cold_water_that_has_struck_leaves_an_hour_to_exposure(water, swim, first_roll):
    # Otherwise the wet are ill dressed, and have CON / 2 hours.
    game = advance(campaign("mythras", 3, wearing=("Warm Clothes",), in_water=water), swim)
    game = advance(set_in_water(game, [ARLEN], None), 7 * HOUR)
    assert minutes(game, EnduranceRoll, danger="exposure")[0] == first_roll


def test_an_hour_in_the_warm_ends_the_chill_of_the_water():
    game = set_in_water(advance(campaign("mythras", 3, in_water=6), 10), [ARLEN], None)
    game = changed_group(advance(changed_group(game, PARTY, shelter="haven"), HOUR), PARTY, shelter="open")
    assert running(game).course.until_roll("exposure") == 12 * HOUR


def test_icy_water_tires_and_wounds_only_the_collapsed():
    game = advance(campaign(in_water=1), 6)
    assert [(loss.fatigue_dice, loss.wound_dice) for loss in entries(game, PointLoss)] == [("2D6", None)] * 2
    assert 4 <= game.character(ARLEN).fatigue_lost <= 24
    assert game.character(ARLEN).damage == 0
    game = advance(game, 2 * HOUR)
    (collapse,) = minutes(game, StatusChange, fate="collapses")
    assert next(loss.minute for loss in entries(game, PointLoss) if loss.wound_dice) == collapse + 3


@pytest.mark.parametrize(("air", "wet"), [(5, True), (6, False)])
def test_nobody_dries_at_5_degrees_without_a_fire(air, wet):
    assert advance(campaign(air=air, wet=True), 5 * HOUR).character(ARLEN).wet == wet


def test_the_hour_in_progress_is_one_line_and_everything_agrees_with_it():
    game = campaign(air=-12)
    for step in range(1, 10):
        game = add_note(advance(game, 10), "A scene")
        lost = 2 * step
        assert len(lines(game)) == (step + 5) // 6
        last = entries(game, PointLoss)[-1].line(units_of(game))
        assert last.text.endswith(f"for {step % 6 * 10} min so far") == (step != 6)
        assert last.result.endswith(f"→ {24 - lost}")
        snapshot = take_snapshot(game)
        assert snapshot.characters[0].status.cells[2].text == f"{24 - lost} / 24"
        assert f"{24 - lost} / 24" in str(players_view(snapshot))
        assert summary(log_of(game))["Arlen"]["Lost"] == f"{lost} FP"
        sheet = csv.DictReader(io.StringIO(run_to_end(as_csv(game, LogOptions()))))
        assert sum(int(row["fatigue_change"] or 0) for row in sheet) == -lost


@pytest.mark.parametrize(
    "edit",
    [
        lambda game: heal(game, [ARLEN], -1),
        lambda game: set_rules(game, "mythras"),
        lambda game: remove_characters(game, [ARLEN]),
        lambda game: changed_characters(game, [ARLEN], aside=True),
        lambda game: changed_characters(game, [ARLEN], hidden=True),
    ],
)
def test_what_one_line_could_not_span_ends_it(edit):
    game = edit(advance(campaign(air=-12), 20))
    assert lines(game) == [(20, 20, False)]
    assert sum(loss.minutes for loss in entries(advance(game, 30), PointLoss)[1:]) in (0, 30)


def test_the_log_says_what_an_advance_added():
    before = add_note(advance(campaign(air=-12), 20), "A scene")
    after = advance(before, 50)
    assert [entry.minute for entry in after.log.added_to(before.log)] == [60, 70]


def test_an_agimori_drinks_a_quarter_as_much_and_lasts_four_times_as_long():
    people = [Character("Arlen", species="Agimori")]
    assert advance(campaign(people=people, water=1), HOUR).groups[0].water == 0.75
    dry = advance(campaign(people=people, water=0), 200 * HOUR)
    assert minutes(dry, PointLoss, cause="thirst")[0] == 4 * 48 * HOUR


def test_players_with_their_own_dice_are_not_asked_for_points():
    outcome = run_to_end(advancing(glacier(own_dice=True), AdvanceOrder(HOUR, asks=True)))
    assert (outcome.ending, outcome.campaign.minute) == ("done", HOUR)


def test_harsher_weather_hastens_thirst_from_then_and_calls_in_no_past_hours():
    # 36 of the 48 hours are gone. The quarter that is left takes 6 hours in a desert.
    game = advance(campaign("mythras", water=0), 36 * HOUR)
    game = set_weather(game, PARTY, Weather(temperature=35, humidity=5))
    assert minutes(advance(game, 7 * HOUR), EnduranceRoll, danger="thirst") == [42 * HOUR, 43 * HOUR]


def test_the_unconscious_come_round_within_days_if_nothing_more_harms_them():
    game = heal(campaign(), [ARLEN], -10)
    assert running(advance(game, DAY - 1)).course.down
    assert not running(advance(game, DAY)).course.down
    assert advance(game, 7 * DAY).character(ARLEN).damage == advance(game, DAY).character(ARLEN).damage


@pytest.mark.parametrize(("wearing", "hours"), [((), 6), (("Wool Cloak",), 12)])
def test_rags_are_not_suitable_in_a_chill(wearing, hours):
    game = campaign(
        "mythras", people=[Character("Arlen", wearing=wearing, effects=(Effect("In rags"),))], air=12
    )
    assert minutes(advance(game, DAY), EnduranceRoll) == [hours * HOUR]


@pytest.mark.parametrize(("wind", "row"), [(60, "Freezing"), (61, "Cold"), (120, "Cold")])
def test_the_crew_of_a_boat_that_is_hove_to_lie_out_of_the_wind(wind, row):
    game = campaign("mythras", air=3, route=(Leg("Isle", 300, "open sea", "boat"),))
    game = set_weather(advance(game, 8 * HOUR), PARTY, Weather(temperature=3, wind=wind))
    assert running(game).assessment.row == row


def test_nobody_recovers_wet_through_in_the_cold_however_they_are_dressed():
    game = campaign("mythras", air=3, wet=True, wearing=("Furs",), activity="camp", fatigue_level="Winded")
    assert advance(game, 2 * HOUR).character(ARLEN).fatigue_level == "Winded"


def test_a_rescue_a_minute_before_an_hourly_roll_leaves_the_rest_of_the_day():
    # Wet at 8 °C is Cold, which sets in after CON / 2 hours and then rolls hourly. Dry, it is daily.
    game = campaign("mythras", air=8, rain=1)
    game = set_weather(advance(game, 6 * HOUR + 59), PARTY, Weather(temperature=8))
    game = changed_characters(game, [ARLEN], wet=False)
    assert minutes(advance(game, DAY), EnduranceRoll) == [6 * HOUR, 6 * HOUR + DAY]
