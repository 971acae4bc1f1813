"""Each rule of the routine, asked directly. Unless a test says otherwise: careful, on the march, by day."""

from typing import NamedTuple

import pytest
from msgspec.structs import replace

from gm_weather.engine.march.routine import NO_ROUTINE, Facts, Obstacle, decide, overrules_caution, puts_up_at
from gm_weather.model.group import Doing, Routine
from gm_weather.model.intent import Intent
from gm_weather.model.route import Leg
from gm_weather.model.where import BOAT_AT_SEA, HAVEN, OUTDOORS, SHIP
from gm_weather.rulesets.registry import default_rule_book

BOOK = default_rule_book()
NOW = 1000
COLD = Obstacle("cold", "ann")
FALLEN = Obstacle("fallen", "ann")
IN_CAMP = Doing("camp", reason="time to camp")
AT_AN_INN = {"where": HAVEN, "shelter": "haven", "at_routes_haven": True}
AT_SEA = {"where": SHIP, "sails_on": True, "doing": Doing("travel", "aboard")}


class Ahead(NamedTuple):
    stopped_by: Obstacle | None = None
    risk: Obstacle | None = None
    haven: bool = False
    place: bool = False
    spent: bool = False
    deprived: bool = False
    storm: bool = False
    is_out_of_water: bool = False

    def is_hidden_by_storm(self):
        return self.storm

    def is_colder_out_of_bed(self):
        return False

    def anyone_is_deprived(self):
        return self.deprived

    def anyone_is_spent(self):
        return self.spent

    def hindrance(self):
        return self.stopped_by

    def danger(self):
        return self.risk

    def danger_in_setting_out(self):
        return self.risk is not None

    def haven_is_near(self):
        return self.haven

    def place_is_near(self):
        return self.place


def facts(*intents, **changes):
    usual = Facts(BOOK, Routine(), Doing("travel"), intents, OUTDOORS, Ahead(), "march", march_left=300)
    return replace(usual, **changes)


CASES = {
    "by day they march": (facts(), "travel", "march"),
    "at dusk they camp": (facts(phase="off"), "camp", "time to camp"),
    "one night is one camp": (facts(phase="off", doing=Doing("camp", reason="day done")), "camp", "day done"),
    "the dead do nothing": (facts(Intent("travel"), all_are_dead=True), "halt", ""),
    "foraging comes before a stay": (facts(Intent("forage", 1200), Intent("stay", 5000)), "halt", "forage"),
    "an order to halt holds by night": (facts(Intent("halt"), phase="off"), "halt", "order"),
    "an order to travel does too": (facts(Intent("travel"), phase="off"), "travel", "order"),
    "nobody only halts in a haven": (facts(Intent("halt"), **AT_AN_INN), "camp", "order"),
    "a rest is a camp": (facts(Intent("rest", 1200)), "camp", "rest"),
    "at sea they rest as they go": (facts(Intent("rest", 1200), **AT_SEA), "travel", "march"),
    "a ship goes on by night": (facts(phase="off", **AT_SEA), "travel", "march"),
    "with nowhere to go they halt": (facts(can_travel=False), "halt", ""),
    "a boat at sea makes no camp": (facts(can_travel=False, phase="off", where=BOAT_AT_SEA), "halt", ""),
    "a haven that the GM found holds them": (facts(where=HAVEN, shelter="haven"), "camp", "sheltered"),
    "until they are sent on": (facts(Intent("leave"), where=HAVEN, shelter="haven"), "travel", "march"),
    "a haven on the route does not": (facts(**AT_AN_INN), "travel", "march"),
    "with no routine any shelter holds them": (
        facts(routine=NO_ROUTINE, shelter="windbreak"),
        "halt",
        "sheltered",
    ),
    "nor is a fire left that they could not light again": (
        facts(routine=Routine(fire=0), has_fire=True, doing=IN_CAMP),
        "camp",
        "sheltered",
    ),
    "nor a hut by those with no tent": (
        facts(routine=Routine(shelter="open"), shelter="indoors", doing=IN_CAMP),
        "camp",
        "sheltered",
    ),
    "but the careful can find another windbreak": (
        facts(routine=Routine(shelter="open"), shelter="windbreak", doing=IN_CAMP),
        "travel",
        "march",
    ),
    "the worn out are not led from a last fire, though they are sent on": (
        facts(Intent("leave"), routine=Routine(fire=0), has_fire=True, doing=IN_CAMP, road=Ahead(spent=True)),
        "camp",
        "better off",
    ),
    "unless they starve there": (
        facts(
            Intent("leave"),
            routine=Routine(fire=0),
            has_fire=True,
            doing=IN_CAMP,
            road=Ahead(spent=True, deprived=True),
        ),
        "travel",
        "march",
    ),
    "with nowhere to go the worn out stay in camp": (
        facts(can_travel=False, doing=IN_CAMP, road=Ahead(spent=True)),
        "camp",
        "better off",
    ),
    "they go on to a haven that is near": (
        facts(phase="done", road=Ahead(haven=True)),
        "travel",
        "haven near",
    ),
    "and to a place": (facts(phase="done", road=Ahead(place=True)), "travel", "place near"),
    "but not to a place through danger": (
        facts(phase="done", road=Ahead(risk=COLD, place=True)),
        "camp",
        "day done",
    ),
    "the careful shelter": (facts(road=Ahead(risk=COLD)), "camp", "cold"),
    "unless a haven is near": (facts(road=Ahead(risk=COLD, haven=True)), "travel", "haven near"),
    "or they are told to press on": (
        facts(Intent("press on"), road=Ahead(risk=COLD)),
        "travel",
        "pressing on",
    ),
    "or always do": (facts(routine=Routine(caution="press on"), road=Ahead(risk=COLD)), "travel", "march"),
    "they wait a while for the fallen": (facts(road=Ahead(FALLEN), camp_at=NOW + 1), "travel", "fallen"),
    "and then camp": (facts(road=Ahead(FALLEN), camp_at=NOW), "camp", "fallen"),
    "a ship heaves to": (facts(road=Ahead(Obstacle("storm")), camp_at=NOW, **AT_SEA), "travel", "storm"),
    "nobody leaves an inn late after a delay": (
        facts(doing=Doing("camp", "haven", "cold"), march_left=239, **AT_AN_INN),
        "camp",
        "day done",
    ),
    "with half a march left they do": (
        facts(doing=Doing("camp", "haven", "cold"), march_left=240, **AT_AN_INN),
        "travel",
        "march",
    ),
    "nobody strikes camp for minutes": (facts(doing=IN_CAMP, march_left=14), "camp", "day done"),
    "unless a place is as near": (
        facts(doing=IN_CAMP, march_left=14, road=Ahead(place=True)),
        "travel",
        "march",
    ),
    "nobody strikes camp in a dust storm": (facts(doing=IN_CAMP, road=Ahead(storm=True)), "camp", "blinded"),
    "the worn out stay at a well": (facts(at_well=True, road=Ahead(spent=True)), "camp", "better off"),
    "the fit go past it": (facts(at_well=True), "travel", "march"),
    "hours lost to the heat are made up": (facts(phase="off", makes_up_hours=True), "travel", "making up"),
    "the lost keep moving": (facts(is_lost=True), "travel", "lost"),
}


@pytest.mark.parametrize("case", CASES)
def test_a_rule(case):
    given, activity, reason = CASES[case]
    assert decide(given, NOW)[:2] == (activity, reason)


def test_a_decision_names_whom_they_wait_for_and_when_it_ends():
    assert decide(facts(road=Ahead(risk=COLD)), NOW).waiting_for == "ann"
    assert decide(facts(Intent("stay", 1500), Intent("rest", 2000)), NOW).until == 1500


def test_only_a_careful_group_is_overruled_by_an_order_into_danger():
    risky = facts(road=Ahead(risk=COLD))
    assert [overrules_caution(each) for each in (risky, facts(), replace(risky, routine=NO_ROUTINE))] == [
        True,
        False,
        False,
    ]


def test_a_haven_that_is_only_passed_ends_a_march_with_under_two_hours_left():
    inn = Leg("Inn", 5, haven=True, passing=True)
    assert [puts_up_at(inn, left, BOOK) for left in (119, 120)] == [True, False]
    assert puts_up_at(replace(inn, passing=False), 400, BOOK)
