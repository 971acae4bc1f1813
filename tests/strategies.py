"""Campaigns with a little of everything, and edits to them, for the property tests."""

from hypothesis import strategies as st

from gm_weather.edits import (
    campaign_edits,
    character_edits,
    group_edits,
    membership_edits,
    order_edits,
    weather_edits,
)
from gm_weather.edits.gear_edits import lose_gear
from gm_weather.edits.membership_edits import under_sky_of
from gm_weather.edits.reconcile import reconcile
from gm_weather.edits.route import route_edits
from gm_weather.engine.advance import advance
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Effect
from gm_weather.model.entries import BELONGINGS
from gm_weather.model.group import FullStores, Group, Routine
from gm_weather.model.intent import Intent
from gm_weather.model.minutes import DAY
from gm_weather.model.route import Leg, Progress
from gm_weather.model.weather import Plan, Weather
from tests.campaigns import changed_group, heal, shown_group

one_of = st.sampled_from
RULES = one_of(["runequest", "weather-number", "mythras"])
CAMP_SHELTERS = ["open", "open", "open", "windbreak", "tent", "indoors", "haven"]
SHELTERS = one_of([*CAMP_SHELTERS, "underground"])
GARMENTS = one_of(["Furs", "Warm Clothes", "Cool Clothing", "Bronze Armour", "Lead Armour", "Fan", "Bedroll"])
TEMPERATURES = st.integers(-25, 42)
STORES = st.none() | one_of([0, 0.5, 1, 2.5, 7])
RAIN = one_of([0, 0, 0.5, 3, 30])


def timed(most):
    return st.none() | st.integers(1, most)


EFFECTS = st.builds(
    Effect, one_of(["Rain cloak", "Warmth", "Needs no water"]), minutes=timed(2000)
) | st.builds(Effect, st.just("Salamander"), degrees=st.integers(-12, 12), minutes=timed(2000))


@st.composite
def plans(draw):
    start, length = draw(st.integers(0, 2 * DAY)), draw(timed(900))
    values = draw(
        st.fixed_dictionaries({"temperature": TEMPERATURES, "precipitation": RAIN})
        | st.fixed_dictionaries({"wind": st.integers(0, 100), "kind": st.just("override")})
        | st.fixed_dictionaries({"temperature_rows": st.integers(-2, 2), "precipitation_rows": st.just(2)})
    )
    return Plan("Plan", start=start, end=length and start + length, **values)


CLIMATES = st.none() | one_of(["boreal", "oceanic", "hot-desert", "rainforest"])
LEGS = st.builds(
    Leg,
    one_of(["Ford", "Pass"]),
    one_of([0.3, 7, 21.7, 45]),
    one_of(["road", "road", "plain", "desert", "mountain", "ice", "river", "open sea"]),
    by=one_of([None, None, "riding", "wagon", "boat", "ship", "open ship"]),
    well=one_of([False, False, True]),
    passing=st.booleans(),
    climate=CLIMATES,
    elevation=one_of([None, 0, 2500]),
    stay=one_of([0, 0, 45, 700]),
    haven=one_of([False, False, True]),
    plans=st.lists(plans(), max_size=1).map(tuple),
    water=one_of([None, False]),
)
ROUTINES = st.builds(
    Routine,
    one_of(["night", "day", "heat", "night and heat"]),
    one_of(CAMP_SHELTERS),
    hours=one_of([8, 8, 3, 11]),
    forage=st.booleans(),
    caution=one_of(["careful", "careful", "press on"]),
)


def groups(name):
    return st.builds(
        Group,
        st.just(name),
        weather=st.builds(
            Weather, TEMPERATURES, st.integers(0, 80), st.integers(0, 100), RAIN, st.just(False), st.none()
        ),
        climate=CLIMATES,
        plans=st.lists(plans(), max_size=3).map(tuple),
        shelter=SHELTERS,
        fire=st.integers(0, 3),
        effects=st.lists(EFFECTS, max_size=1).map(tuple),
        food=STORES,
        water=STORES,
        firewood=STORES,
        routine=st.none() | ROUTINES,
        activity=one_of([None, None, "travel", "halt", "camp"]),
        route=st.just(()) | st.lists(LEGS, min_size=1, max_size=4).map(tuple),
        progress=one_of([Progress(), Progress(terrain=""), Progress(terrain="desert")]),
        spot=one_of(["", "The ledge"]),
        snow=one_of([0, 0, 21]),
        full=one_of([FullStores(), FullStores(9, 9, 9)]),
        terrain=one_of([None, "forest", "sea"]),
        by=one_of(["foot", "foot", "ship"]),
        pace=one_of([0, 27.5]),
        intents=st.lists(one_of([Intent("explore", km=33.3), Intent("rest", 333)]), max_size=2).map(tuple),
    )


CHARACTERS = st.builds(
    Character,
    one_of(["Arlen", "Bé", "Çelik"]),
    group=one_of(["Party", "Scouts"]),
    species=one_of(["Human", "Human", "Dark Troll", "Camel"]),
    con=one_of([2, 5, 12, 30]),
    wearing=st.lists(GARMENTS, max_size=3).map(tuple),
    wet=st.booleans(),
    resting=st.booleans(),
    keeps_clothes_on=one_of([False, False, True]),
    aside=one_of([False] * 5 + [True]),
    own_dice=st.booleans(),
    in_water=one_of([None] * 9 + [18]),
    effects=st.lists(EFFECTS, max_size=2).map(tuple),
    food_ration=one_of(["full", "half", "none"]),
    water_ration=one_of(["full", "full", "half"]),
    fatigue_lost=one_of([0, 9]),
    fatigue_level=one_of(["Fresh", "Fresh", "Wearied", "Incapacitated"]),
)

CAMPAIGNS = st.builds(
    Campaign,
    rules=RULES,
    seed=st.integers(0, 99),
    groups=st.tuples(
        groups("Party"),
        groups("Scouts") | groups("Scouts").map(lambda own: under_sky_of(own, Group("Party"))),
    ),
    characters=st.lists(CHARACTERS, min_size=1, max_size=4).map(tuple),
    plans=st.lists(plans().filter(lambda plan: plan.kind == "planned"), max_size=1).map(tuple),
).map(reconcile)


def _first(campaign):
    return [character.id for character in campaign.characters[:1]]


def _party(campaign):
    return campaign.groups[0].id


def _press_on(campaign):
    can_go = campaign.groups[0].can_travel and not shown_group(campaign).held_up_by
    return order_edits.press_on(campaign, _party(campaign)) if can_go else campaign


def _split(campaign):
    name = f"Group {len(campaign.groups)}"
    source = campaign.group_of(campaign.characters[0]).id if campaign.characters else None
    return membership_edits.split_off(campaign, source, _first(campaign), name) if source else campaign


def _edit(strategy, edit):
    return strategy.map(lambda value: lambda campaign: edit(campaign, value))


EDITS = st.one_of(
    _edit(st.integers(1, DAY), advance),
    _edit(st.integers(1, 90), advance),
    _edit(RULES, campaign_edits.set_rules),
    _edit(st.integers(0, 10**9), campaign_edits.set_date),
    _edit(st.integers(0, 500), order_edits.rest),
    _edit(st.none(), lambda game, _: _press_on(game)),
    _edit(CHARACTERS, lambda game, new: character_edits.add_characters(game, [Character(new.name)])),
    _edit(GARMENTS, lambda game, name: character_edits.wear(game, _first(game), name, True)),
    _edit(
        one_of([-20, -2, 3]),
        lambda game, points: heal(game, _first(game), points),
    ),
    _edit(st.none(), lambda game, _: character_edits.remove_characters(game, _first(game))),
    _edit(
        st.none(), lambda game, _: membership_edits.move_characters(game, _first(game), game.groups[-1].id)
    ),
    _edit(st.none(), lambda game, _: _split(game)),
    _edit(st.sets(one_of(BELONGINGS), min_size=1), lambda game, lost: lose_gear(game, _party(game), lost)),
    _edit(SHELTERS, lambda game, shelter: changed_group(game, _party(game), shelter=shelter)),
    _edit(one_of(["halt", "camp"]), lambda game, doing: order_edits.set_activity(game, _party(game), doing)),
    _edit(st.lists(LEGS, max_size=3), lambda game, legs: route_edits.set_route(game, _party(game), legs)),
    _edit(st.integers(0, DAY), lambda game, wait: order_edits.wait_before_going(game, _party(game), wait)),
    _edit(STORES, lambda game, amount: group_edits.set_store(game, _party(game), "water", amount)),
    _edit(EFFECTS, lambda game, effect: group_edits.add_effect(game, _first(game), effect)),
    _edit(TEMPERATURES, lambda game, air: weather_edits.set_element(game, _party(game), "temperature", air)),
    _edit(st.none(), lambda game, _: weather_edits.roll_for_rain(game, _party(game))),
)


def edited(game, edits):
    for edit in edits:
        game = edit(game)
    return game
