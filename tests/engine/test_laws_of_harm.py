"""Harm takes time, and comes when it was said to."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_weather.edits import (
    campaign_edits,
    character_edits,
    membership_edits,
    order_edits,
    weather_edits,
)
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.storage.codec import decode, encode
from gm_weather.text.spans import short_span_words
from tests.campaigns import ARLEN, campaign, changed_group, minutes, running
from tests.storage.samples import FROZEN, written
from tests.strategies import CAMPAIGNS, GARMENTS, RULES, SHELTERS, TEMPERATURES, one_of


def harm(game):
    return {each.id: (each.fatigue_lost, each.damage, each.fatigue_level) for each in game.characters}


@settings(max_examples=60)
@given(CAMPAIGNS, st.integers(1, DAY), SHELTERS, TEMPERATURES, GARMENTS, RULES)
def test_with_no_time_passed_nobody_is_harmed_or_mended(game, span, shelter, air, garment, rules):
    game = advance(game, span)
    party = game.groups[0].id
    everyone = [each.id for each in game.characters]
    changed = [
        advance(game, 0),
        decode(encode(game)),
        changed_group(game, party, shelter=shelter),
        weather_edits.set_element(game, party, "temperature", air),
        order_edits.set_activity(game, party, "camp"),
        character_edits.wear(game, everyone[:1], garment, True),
        character_edits.set_in_water(game, everyone, 2),
        membership_edits.move_characters(game, everyone, game.groups[-1].id),
        campaign_edits.set_rules(game, rules),
        campaign_edits.set_date(game, game.date + 100 * DAY + span),
    ]
    assert [harm(each) for each in changed] == [harm(game)] * len(changed)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
@settings(max_examples=8)
@given(owed=st.integers(0, 5000), shelter=SHELTERS)
def test_opening_a_file_forgives_what_it_owed(number, owed, shelter):
    saved = FROZEN.with_name(f"format-{min(number, 3)}.gmweather").read_bytes()
    plain = json.loads(encode(decode(saved)) if number == 4 else saved)
    plain["rules"] = "runequest"
    for group in plain["groups"]:
        group["shelter"] = shelter
    timers = {"outside": 50, "fatigue": owed, "dice": owed, "worst": {"temperature": -20, "beyond": -20}}
    for each in plain["characters"]:
        each.setdefault("timers" if number == 1 else "rule_state", {}).setdefault("points", {}).update(timers)
    opened = decode(written(plain))
    assert list(harm(opened).values()) == [
        (each["fatigue_lost"], each["damage"], each["fatigue_level"]) for each in plain["characters"]
    ]
    assert running(opened, opened.characters[0].id).course.part_set == owed % HOUR


@settings(max_examples=80)
@given(st.integers(-30, 50), st.integers(0, 100), SHELTERS, GARMENTS, st.integers(3, 18), st.integers(0, 600))
def test_a_roll_against_exposure_falls_when_its_countdown_said(air, wind, shelter, garment, con, span):
    game = advance(campaign("mythras", air, wind, shelter=shelter, wearing=(garment,), con=con), span)
    course = running(game).course
    said = None if course.dead else course.until_roll("exposure")
    rolls = [minute for minute in minutes(advance(game, 2 * DAY), EnduranceRoll) if minute > span]
    assert rolls[:1] == ([span + said] if said else [])
    if said:
        assert take_snapshot(game).characters[0].status.cells[3].text == short_span_words(said)


@settings(max_examples=60)
@given(RULES, st.integers(0, 100), one_of(["thirst", "hunger"]), st.integers(1, 3 * DAY))
def test_thirst_and_hunger_strike_when_their_countdown_said(rules, humidity, danger, span):
    store = "water" if danger == "thirst" else "food"
    game = advance(campaign(rules, humidity=humidity, max_hit_points=500, endurance=500, **{store: 0}), span)
    member = running(game, ARLEN)
    said = span + member.needs[store].until_strike()
    later = advance(game, 7 * DAY)
    struck = minutes(later, EnduranceRoll, danger=danger) + minutes(later, PointLoss, cause=danger)
    assert [minute for minute in struck if minute > span][:1] == ([said] if member.active else [])
