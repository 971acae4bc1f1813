"""The words that say why a group is doing what it is."""

from typing import get_args

import pytest

from gm_weather.drafts.route_draft import RouteDraft
from gm_weather.edits.order_edits import rest, set_activity, start_foraging
from gm_weather.edits.route.route_edits import leave_in
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.calendar import Chapter
from gm_weather.model.group import HOLD_UPS, Reason, Routine
from gm_weather.model.minutes import HOUR
from gm_weather.model.route import Leg
from gm_weather.text.reasons import REASONS
from gm_weather.views.group_text import group_line
from gm_weather.views.journey_text import journey_sentences
from gm_weather.views.map.map_text import way_words
from gm_weather.views.reason_text import reason_words
from tests.campaigns import ARLEN, PARTY, campaign, changed_characters, changed_group, set_fatigue_points

AT_DAWN = {"calendar": "gregorian", "chapters": (Chapter(2001, 83, "06:00"),)}
BLIZZARD = {"air": -20, "wind": 50, "rain": 2, "routine": Routine(shelter="indoors", fire=5)}


def on_the_way(terrain="road", by=None, **values):
    return campaign(route=(Leg("Ford", 500, terrain, by),), top=AT_DAWN, **{"routine": Routine()} | values)


def at_sea_in_a_gale():
    game = advance(on_the_way("open sea", "ship"), HOUR)
    return changed_group(game, PARTY, weather=campaign(wind=70).groups[0].weather)


CASES = {
    "waiting out the blizzard, for Arlen": lambda: on_the_way(**BLIZZARD),
    "pressing on into danger, at your word": lambda: set_activity(on_the_way(**BLIZZARD), PARTY, "travel"),
    "waiting out the heat, for Arlen": lambda: on_the_way(air=55, routine=Routine(shelter="indoors")),
    "hove to, until the wind drops": at_sea_in_a_gale,
    "in the water": lambda: changed_characters(on_the_way(), [ARLEN], in_water=20),
    "unable to go on, with Arlen down": lambda: set_fatigue_points(on_the_way(), [ARLEN], -24),
    "camped ashore in a tent with a camp fire, done for the day": lambda: advance(
        on_the_way("river", "boat"), 9 * HOUR
    ),
    "waiting for dusk": lambda: on_the_way(routine=Routine(camp="day")),
    "waiting out the heat of the day": lambda: advance(
        on_the_way(routine=Routine("night and heat")), 6 * HOUR
    ),
    "staying until you send them on": lambda: on_the_way(shelter="haven"),
    "staying until tomorrow 06:00": lambda: leave_in(on_the_way(), PARTY, 1),
    "resting until 14:00": lambda: rest(on_the_way(), 8 * HOUR),
    "foraging until 10:00": lambda: start_foraging(on_the_way(), PARTY, "road", [ARLEN]),
    "waiting, for now": lambda: set_activity(on_the_way(), PARTY, "halt"),
}


@pytest.mark.parametrize("words", CASES)
def test_the_groups_line_says_why(words):
    snapshot = take_snapshot(CASES[words]())
    assert words in group_line(snapshot, snapshot.groups[0])


def test_a_group_with_no_cause_to_move_gives_no_reason():
    snapshot = take_snapshot(set_activity(campaign(), PARTY, "camp"))
    assert reason_words(snapshot, snapshot.groups[0]) == ""


def test_a_ships_day_has_24_hours_before_it_sails():
    # Fifty kilometres in eight hours.
    game = on_the_way("open sea", "ship", shelter="haven")
    snapshot = take_snapshot(game)
    assert "They could go 150 km a day" in journey_sentences(snapshot, snapshot.groups[0])
    assert RouteDraft(game, game.groups[0]).summary == "1 leg, 500 km, 3.3 days in fair weather."
    assert way_words(game, game.groups[0], [Leg("Isle", 100, "sea", "ship")]) == "100 km, about 16 hours"


def test_every_reason_has_its_words_and_every_hold_up_is_told():
    assert set(REASONS) == set(get_args(Reason))
    assert all(REASONS[reason].log for reason in HOLD_UPS)
