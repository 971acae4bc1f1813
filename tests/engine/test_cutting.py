from functools import reduce
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_weather.edits.character_edits import add_characters
from gm_weather.edits.order_edits import ready_to_go
from gm_weather.edits.reconcile import reconcile
from gm_weather.engine.advance import AdvanceOrder, advance, advancing
from gm_weather.engine.stops.pending_rolls import rolls_due
from gm_weather.model.campaign import STOP_SETTINGS
from gm_weather.model.character import Character
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.storage.codec import decode, encode
from tests.campaigns import ARLEN, PARTY, campaign, entries, heal
from tests.strategies import CAMPAIGNS, EDITS, RULES

SPAN = 3 * DAY + 17
CUTS = st.lists(st.integers(0, SPAN) | st.integers(0, 72).map(lambda hour: hour * 60), max_size=8)


@settings(max_examples=200)
@given(CAMPAIGNS, CUTS)
def test_any_cutting_of_a_span_with_saves_between_gives_the_same_campaign(game, cuts):
    cut = game
    for place, (start, end) in enumerate(pairwise([0, *sorted(cuts), SPAN])):
        cut = advance(cut, end - start)
        cut = decode(encode(cut)) if place % 2 else cut
    assert encode(cut) == encode(advance(game, SPAN))


@settings(max_examples=25)
@given(CAMPAIGNS, st.integers(0, 2 * DAY))
def test_jumping_gives_what_playing_every_minute_gives(game, start):
    game = advance(game, start)
    assert reduce(advance, [1] * 200, game) == advance(game, 200)


@settings(max_examples=60)
@given(CAMPAIGNS)
def test_an_advance_that_was_stopped_and_continued_equals_one_that_never_stopped(game):
    stopped, order = game, AdvanceOrder(SPAN, STOP_SETTINGS, asks=True)
    while order.minutes:
        stopped, left, ending, _, reported, _ = run_to_end(advancing(stopped, order))
        due = rolls_due(stopped, {}) if ending == "dice" else []
        answers = {(roll.who, roll.minute, roll.danger): "program" for roll in due}
        order = order._replace(minutes=left, reported=reported, answers=answers)
    assert stopped == advance(game, SPAN)


@settings(max_examples=60)
@given(CAMPAIGNS, st.lists(EDITS, max_size=8))
def test_whatever_is_done_the_campaign_is_settled_and_reopens_whole(game, edits):
    for edit in edits:
        game = edit(game)
        assert reconcile(game) == game
    assert decode(encode(game)) == game


@settings(max_examples=15)
@given(RULES, st.integers(0, 1000))
def test_adding_a_character_changes_nobody_elses_dice(rules, seed):
    alone = campaign(rules, -21, seed=seed)
    joined = add_characters(alone, alone.characters)
    kind = EnduranceRoll if rules == "mythras" else PointLoss
    mine = entries(advance(alone, 240), kind)
    assert mine
    assert entries(advance(joined, 240), kind, ARLEN) == mine


def test_each_point_lost_on_the_march_slows_them_at_once():
    frost = Plan("Frost", end=30, temperature=-10)
    game = campaign(pace=30, routine=Routine(caution="press on"), plans=(frost,), fatigue_lost=24)
    # A point every 6 minutes slows them by 1% each, until the frost ends at 5%.
    assert advance(game, 90).groups[0].travelled == pytest.approx(3.75 * (0.5 * 0.98 + 0.95), abs=0.001)


def test_a_fire_that_burns_out_no_longer_holds_a_group_with_no_routine():
    game = campaign(pace=30, terrain="ice", fire=2, firewood=15)
    reasons = [advance(game, minutes).groups[0].doing.reason for minutes in (15 * HOUR - 1, 15 * HOUR)]
    assert reasons == ["sheltered", "time to camp"]


def test_the_port_is_still_a_haven_once_they_have_gone_aboard():
    voyage = (Leg("Isle", 90, "open sea", "ship"),)
    game = campaign(shelter="haven", route=voyage, routine=Routine(shelter="open"))
    aboard = ready_to_go(game, PARTY)
    assert aboard.groups[0].where.name == "aboard"
    assert reconcile(aboard).groups[0].progress.haven


@pytest.mark.parametrize("climate", [None, "oceanic"])
@pytest.mark.parametrize("caution", ["careful", "press on"])
def test_a_laden_march_goes_as_far_by_the_hour_as_in_one_advance(climate, caution):
    """All that a pace might depend on changes on the way: the stores, fatigue, the weather and the land."""
    route = (Leg("Ford", 40, "desert"), Leg("Pass", 60, "hills", elevation=900, water=False))
    people = [Character(name, fatigue_lost=26) for name in ("Ann", "Bo", "Cy")]
    stores = {"food": 60, "water": 60, "firewood": 60}
    game = campaign(people=people, route=route, climate=climate, routine=Routine(caution=caution), **stores)
    assert reduce(advance, [HOUR] * 72, game) == advance(game, 3 * DAY)


def test_someone_who_fell_on_half_rations_gets_a_full_one_as_the_rain_stops():
    rain = Plan("Rain", start=10, end=2 * HOUR, precipitation=5)
    people = [Character("Arlen", water_ration="half"), Character("Bo")]
    game = heal(advance(campaign(people=people, water=9, plans=(rain,)), HOUR), ["arlen"], -10)
    assert advance(game, 2 * HOUR) == reduce(advance, [HOUR] * 2, game)
    assert not advance(game, 2 * HOUR).characters[0].timers.water.half
