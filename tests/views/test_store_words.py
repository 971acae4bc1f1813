"""The odds, the words beside a store and the players' screen never contradict each other, or play."""

import random
import re

import pytest

from gm_weather.edits.order_edits import ready_for
from gm_weather.edits.route.route_edits import new_route
from gm_weather.engine.advance import AdvanceOrder, advancing
from gm_weather.engine.odds.outlook import Outlook
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.engine.stops.requests import place_request
from gm_weather.model.character import Character
from gm_weather.model.entries import RationsDrawn, StoreChange
from gm_weather.model.group import STORES
from gm_weather.model.minutes import DAY
from gm_weather.model.route import Leg
from gm_weather.model.work import run_to_end
from gm_weather.views.odds.odds_text import journey_words
from gm_weather.views.players.players_view import players_view
from gm_weather.views.store_text import STORE_NAMES, store_words
from tests.campaigns import PARTY, campaign

RULES = ["runequest", "weather-number", "mythras"]
RIDERS = [Character("Ann"), Character("Bo"), Character("Nag", species="Horse", siz=30)]
OUT_OF_THE_DESERT = (Leg("Edge", 20, "desert"), Leg("Town", 200, "plain"))


def some_journey(rules, dice):
    legs = [
        Leg(
            f"Place {number}",
            dice.choice([15, 30, 50]),
            dice.choice(["road", "desert", "mountain", "plain"]),
            haven=dice.random() < 0.2,
            well=dice.random() < 0.2,
        )
        for number in range(3)
    ]
    stores = {store: dice.choice([0, 3, 8, 20, 60, 200]) for store in STORES}
    game = campaign(rules, dice.choice([12, 18, 25]), people=RIDERS, seed=dice.randrange(99), **stores)
    return new_route(game, PARTY, legs, "Home")


def first_failure(played, store):
    """The minute at which someone first went without, or the wood was burnt."""
    for entry in played.log:
        went_without = isinstance(entry, RationsDrawn) and entry.without
        if (went_without or (isinstance(entry, StoreChange) and entry.burnt)) and entry.store == store:
            return entry.minute
    return None


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(15))
def test_the_odds_the_gm_and_the_players_agree_with_play(rules, seed):
    game = some_journey(rules, random.Random(seed))
    request = place_request(game.groups[0])
    outlook = Outlook(ready_for(game, request), request.minutes, request.goal)
    run_to_end(outlook.refine(8))
    order = AdvanceOrder(request.minutes, goal=request.goal.unattended())
    played = run_to_end(advancing(ready_for(game, request), order)).campaign
    snapshot = take_snapshot(game)
    costs = " ".join(journey_words(outlook).costs).lower()
    for store, theirs in zip(STORES, players_view(snapshot).groups[0].stores, strict=True):
        ours = store_words(game, snapshot.groups[0], store, outlook.journey())
        fails_at = first_failure(played, store)
        odds_warn = re.search(
            rf"{STORE_NAMES[store]} (runs|may run) short|have no {STORE_NAMES[store]}", costs
        )
        if fails_at is not None:
            assert odds_warn
        if ours.brief.startswith("to Place"):
            assert (fails_at, odds_warn, theirs.tone) == (None, None, "plain")
        if odds_warn or theirs.tone != "plain":
            assert ours.tone != "plain"
        if ours.brief.startswith("short"):
            assert fails_at is not None or store == "firewood"
        keeps_grazing = store != "food" or all(
            leg.terrain == game.groups[0].terrain for leg in game.groups[0].route
        )
        if keeps_grazing and (days := re.search(r"for (\d+)", theirs.text)):
            assert fails_at is None or fails_at >= int(days[1]) * DAY


@pytest.mark.parametrize(
    ("values", "store", "words", "tone"),
    [
        ({"food": 40, "terrain": "desert"}, "food", "Food for 6 days", "plain"),
        ({"food": 40, "terrain": "plain"}, "food", "Food for 20 days", "plain"),
        ({"food": 40, "route": OUT_OF_THE_DESERT}, "food", "Food for 6 days", "plain"),
        ({"food": 1, "terrain": "desert"}, "food", "Food for under a day", "warning"),
        ({"firewood": 0, "terrain": "desert", "air": 35}, "firewood", "No wood", "plain"),
        ({"water": 0, "terrain": "desert"}, "water", "No water", "danger"),
        ({"firewood": 0, "terrain": "forest"}, "firewood", "Wood to be had here", "plain"),
        ({"firewood": 0, "terrain": "desert"}, "firewood", "No wood", "danger"),
        ({"firewood": 17, "terrain": "desert"}, "firewood", "Wood for a night", "plain"),
    ],
)
def test_the_players_read_what_the_gm_does_and_no_amount(values, store, words, tone):
    # A horse eats for four.
    snapshot = take_snapshot(campaign(people=RIDERS, **values))
    ours = store_words(snapshot.campaign, snapshot.groups[0], store)
    (theirs,) = players_view(snapshot).groups[0].stores
    assert (ours.whole, ours.tone) == (theirs.text, theirs.tone) == (words, tone)
