"""A careful party, and what holds under either caution."""

import pytest

from gm_weather.edits.character_edits import set_switch
from gm_weather.edits.group_edits import set_fire, set_shelter
from gm_weather.edits.order_edits import (
    press_on,
    rest,
    set_activity,
    set_routine,
    start_foraging,
    wait_it_out,
)
from gm_weather.edits.weather_edits import add_plan
from gm_weather.engine.advance import AdvanceOrder, advance, advancing
from gm_weather.engine.history import future
from gm_weather.engine.odds.itinerary import expected_sky
from gm_weather.engine.stops.requests import typed_request
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character
from gm_weather.model.entries import Arrival, CampChange, FireWarmth, StatusChange
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.questions.danger import DANGER
from gm_weather.rulesets.runequest.entries import PointLoss
from gm_weather.storage.codec import decode, encode
from gm_weather.weather.sun import Sun
from tests.campaigns import ARLEN, PARTY, campaign, entries, heal, minutes, shown_group
from tests.journeys import JOURNEYS, outcome
from tests.storage.samples import by_hand

EVERY_RULE_SET = pytest.mark.parametrize("rules", ["runequest", "weather-number", "mythras"])
AT_DAWN = {"calendar": "gregorian", "chapters": (Chapter(2001, 83, "06:00"),)}
FAR = (Leg("Far", 500),)


def journey(rules="runequest", route=FAR, routine=None, **values):
    return campaign(rules, route=tuple(route), routine=routine or Routine(), top=AT_DAWN, **values)


def doing(game):
    group = game.groups[0]
    return group.activity, group.doing.reason


def falls(game):
    return [entry.fate for entry in entries(game, StatusChange) if entry.fate != "rises"]


def cold_snap(caution):
    snap = Plan("Snap", start=HOUR, end=31 * HOUR, temperature=-20)
    return journey(routine=Routine(shelter="indoors", fire=5, caution=caution), plans=(snap,), con=18)


def test_they_camp_the_minute_that_it_turns_deadly_and_go_on_when_it_is_over():
    game = cold_snap("careful")
    assert doing(advance(game, HOUR - 1)) == ("travel", "march")
    assert doing(advance(game, HOUR)) == ("camp", "cold")
    assert advance(game, HOUR).groups[0].doing.waiting_for == ARLEN
    assert doing(advance(game, 31 * HOUR - 1))[0] == "camp"
    assert doing(advance(game, 31 * HOUR)) == ("travel", "march")


def test_pressing_on_they_go_down():
    assert falls(advance(cold_snap("press on"), 6 * HOUR))


def test_they_march_while_fatigue_lasts_and_it_never_goes_below_zero():
    game = advance(journey(air=-5, routine=Routine(fire=5)), 4 * DAY)
    # 24 points at 5 an hour leave under an hour's worth after 3 h 49 min.
    assert minutes(game, CampChange)[1] == 229
    assert min(loss.fatigue for loss in entries(game, PointLoss)) >= 0
    assert game.groups[0].travelled > 40


@EVERY_RULE_SET
def test_they_stay_in_an_inn_when_a_blizzard_blows_at_dawn(rules):
    blizzard = Plan("Blizzard", start=20 * HOUR, end=40 * HOUR, temperature=-25, wind=70, precipitation=2)
    game = advance(journey(rules, [Leg("Inn", 20, haven=True), *FAR], plans=(blizzard,)), 39 * HOUR)
    assert (game.groups[0].shelter, game.groups[0].travelled) == ("haven", 20)


def test_nobody_leaves_an_inn_when_the_blizzard_ends_just_before_dusk():
    blizzard = Plan("Blizzard", start=20 * HOUR, end=35 * HOUR, temperature=-25)
    game = advance(journey(route=[Leg("Inn", 20, haven=True), *FAR], plans=(blizzard,)), 40 * HOUR)
    assert game.groups[0].travelled == 20


def test_the_unconscious_are_carried_on():
    people = [
        Character("Ann", damage=11),
        Character("Bo"),
        Character("Cy"),
        Character("Nag", species="Horse"),
    ]
    game = advance(journey(route=[Leg("Inn", 40, haven=True)], people=people), 2 * DAY)
    assert minutes(game, Arrival) == [shown_group(game).sun.next_dawn(20 * HOUR) + 160]


def test_a_group_that_cannot_move_makes_camp_an_hour_later():
    fallen = heal(advance(journey(people=[Character("Arlen"), Character("Bo")]), HOUR), [ARLEN], -11)
    assert doing(advance(fallen, 59)) == ("travel", "fallen")
    assert doing(advance(fallen, 60)) == ("camp", "fallen")


def test_nobody_camps_within_an_hour_of_an_inn():
    near = advance(journey(route=[Leg("Inn", 32, haven=True)]), 9 * HOUR)
    assert minutes(near, Arrival) == [512]
    assert doing(advance(journey(route=[Leg("Inn", 34, haven=True)]), 9 * HOUR)) == ("camp", "day done")


def test_they_do_not_wait_in_a_camp_where_nobody_recovers():
    game = journey(
        route=[Leg("Inn", 17, haven=True)], air=-18, wearing=("Warm Clothes", "Wool Cloak"), food=20
    )
    assert advance(game, 8 * HOUR).groups[0].shelter == "haven"


def test_they_camp_even_beside_an_inn_if_the_hour_could_kill():
    routine = Routine(shelter="indoors", fire=5)
    assert doing(journey(route=[Leg("Inn", 2, haven=True)], air=-17, routine=routine)) == (
        "travel",
        "haven near",
    )
    assert doing(journey(route=[Leg("Inn", 2, haven=True)], air=-25, routine=routine)) == ("camp", "cold")


def test_a_troll_packs_his_armour_and_puts_it_on_again_in_camp():
    game = journey(air=8, species="Dark Troll", wearing=("Lead Armour",))
    marched = advance(game, 7 * HOUR)
    assert marched.characters[0].armour_packed
    assert min(loss.fatigue for loss in entries(marched, PointLoss)) >= 0
    camped = advance(game, 9 * HOUR)
    assert (camped.groups[0].travelled, camped.characters[0].armour_packed) == (30, False)


def test_one_who_keeps_armour_on_is_waited_for():
    game = advance(
        journey(air=12, species="Dark Troll", wearing=("Lead Armour",), keeps_armour_on=True), 3 * HOUR
    )
    assert (doing(game), game.characters[0].armour_packed) == (("camp", "heat"), False)


def test_hours_lost_to_the_heat_are_made_up_after_dusk():
    game = journey(plans=(Plan("Heat", start=2 * HOUR, end=11 * HOUR, temperature=40),), fatigue_lost=22)
    assert doing(advance(game, 13 * HOUR)) == ("travel", "making up")
    assert advance(game, 20 * HOUR).groups[0].travelled == pytest.approx(30, abs=0.5)


def test_they_do_not_wait_once_the_food_is_short():
    def first_camp(food):
        game = advance(journey(air=-5, routine=Routine(fire=5), food=food), 9 * HOUR)
        return next(entry.minute for entry in entries(game, CampChange) if entry.state.activity == "camp")

    assert (first_camp(2), first_camp(1)) == (229, 8 * HOUR)


def test_under_levels_they_camp_before_a_roll_could_leave_anyone_exhausted():
    # Unsuitably dressed at −15: a roll after 6 hours and then every 15 minutes. The fourth is at 6 h 45 min.
    assert doing(advance(journey("mythras", air=-15), 345)) == ("camp", "cold")
    assert doing(advance(journey("mythras", air=-15), 344)) == ("travel", "march")


def test_no_fire_is_lit_on_a_hot_night_unless_someone_is_wet():
    game = advance(journey(route=[Leg("Far", 500, "desert")], air=30, firewood=10), DAY)
    assert (game.groups[0].firewood, entries(game, FireWarmth)) == (10, [])
    camped = advance(journey(air=30), 9 * HOUR)
    assert set_switch(camped, [ARLEN], "wet", True).groups[0].fire == 2


def test_a_fire_that_the_gm_lit_burns_in_any_heat():
    assert advance(set_fire(advance(journey(air=30), 9 * HOUR), PARTY, 2), 3 * HOUR).groups[0].fire == 2


def test_the_gms_word_overrules_caution_only_in_the_face_of_the_danger():
    sheltering = advance(cold_snap("careful"), HOUR)
    assert doing(set_activity(sheltering, PARTY, "travel")) == ("travel", "pressing on")
    sent_early = set_activity(set_activity(cold_snap("careful"), PARTY, "halt"), PARTY, "travel")
    assert doing(advance(sent_early, HOUR)) == ("camp", "cold")


def test_pressing_on_ends_with_the_days_march():
    game = journey(air=-2, routine=Routine(fire=5), fatigue_lost=24)
    pressed = press_on(game, PARTY)
    assert (doing(game), doing(advance(pressed, 7 * HOUR))) == (("camp", "cold"), ("travel", "pressing on"))
    assert advance(pressed, 9 * HOUR).groups[0].intent("press on") is None


def test_the_clock_asks_once_a_day_after_wait_it_out():
    def stops(game, span):
        outcome = run_to_end(advancing(game, AdvanceOrder(span, watches=(DANGER.watch,))))
        return outcome.campaign if outcome.ending == "trouble" else None

    stopped = stops(journey(air=-5, routine=Routine(fire=5, hours=12)), DAY)
    assert stopped.minute == 229
    assert stops(wait_it_out(stopped, PARTY), 12 * HOUR) is None
    assert stops(wait_it_out(stopped, PARTY), 2 * DAY).minute > 23 * HOUR


@pytest.mark.parametrize(
    "pause", [lambda game: rest(game, 8 * HOUR), lambda game: start_foraging(game, PARTY, "road", [ARLEN])]
)
def test_a_stay_is_not_shortened_by_rest_or_foraging(pause):
    arrived = advance(journey(route=[Leg("Town", 3, stay=3 * DAY), *FAR]), HOUR)
    later = advance(pause(arrived), 2 * DAY + 8 * HOUR)
    assert (later.groups[0].travelled, doing(later)) == (3, ("camp", "stay"))


def test_a_group_with_no_routine_does_not_leave_its_shelter():
    group = {"name": "Party", "pace": 30, "shelter": "indoors", "fire": 4, "weather": {"temperature": -15}}
    game = advance(decode(by_hand(format=1, groups=[group], characters=[{"name": "Arlen"}])), 7 * DAY)
    assert (game.groups[0].travelled, game.groups[0].shelter) == (0, "indoors")


def test_a_windbreak_for_the_fallen_is_the_same_after_reopening():
    game = set_shelter(heal(advance(journey(), HOUR), [ARLEN], -11), PARTY, "windbreak")
    assert decode(encode(game)) == game
    assert (game.groups[0].activity, game.groups[0].fire) == ("halt", 0)


def test_a_part_hour_is_paid_before_the_camp_is_made():
    game = advance(journey(route=[Leg("Inn", 2, haven=True)], air=-10), HOUR)
    (loss,) = entries(game, PointLoss)
    camp = entries(game, CampChange)[-1]
    assert loss.minute == camp.minute == 32
    assert list(game.log).index(loss) < list(game.log).index(camp)


def test_to_camp_goes_on_until_they_next_make_one():
    game = advance(journey(), 9 * HOUR)
    request = typed_request(game, game.groups[0], "camp")
    outcome = run_to_end(advancing(game, AdvanceOrder(request.minutes, goal=request.goal)))
    assert (outcome.ending, outcome.campaign.groups[0].travelled) == ("arrived", 60)


@pytest.mark.parametrize("title", JOURNEYS)
def test_a_careful_party_loses_no_more_lives_than_one_that_presses_on(title):
    """The benchmark plays more seeds."""
    careful, pressing = (
        sum(outcome(JOURNEYS[title], caution, seed).dead for seed in range(3))
        for caution in ("careful", "press on")
    )
    assert careful <= pressing


@pytest.mark.parametrize(("caution", "shelter"), [("careful", "indoors"), ("press on", "open")])
def test_the_timeline_and_the_forecast_expect_a_careful_party_to_shelter(caution, shelter):
    game = cold_snap(caution)
    moments = future(game, game.groups[0], game.characters[0], 2 * HOUR)
    assert [moment.environment.shelter.name for moment in moments][-1] == shelter
    _, travelled = expected_sky(game, game.groups[0], 2 * HOUR).odometer[-1]
    assert (travelled == pytest.approx(30 / 8)) == (caution == "careful")


@pytest.mark.parametrize(
    ("leg", "camps_at"),
    [
        (Leg("Well", 31), 31),
        (Leg("Well", 32), 30),
        (Leg("Barrow", 31, secret=True), 30),
        (Leg("hex 0403", 31, waypoint=True), 30),
    ],
)
def test_nobody_camps_twenty_minutes_short_of_a_place_that_they_know_of(leg, camps_at):
    game = advance(journey(route=[leg, Leg("Cairn", 1), *FAR]), 12 * HOUR)
    assert doing(game)[0] == "camp"
    assert game.groups[0].travelled == pytest.approx(camps_at, abs=0.01)


@pytest.mark.parametrize(
    ("air", "food", "activity"), [(25, 9, "travel"), (18, 9, "camp"), (18, 0, "travel"), (35, 0, "camp")]
)
def test_a_collapsed_troll_is_waited_for_only_if_he_would_recover_or_the_road_would_wound_him(
    air, food, activity
):
    troll = Character("Troll", species="Dark Troll", fatigue_lost=48)
    game = journey(people=[troll, Character("Ann"), Character("Bo")], air=air, food=food)
    assert doing(game)[0] == activity


@pytest.mark.parametrize(("left", "activity"), [(14, "camp"), (15, "travel")])
def test_nobody_strikes_camp_for_the_last_minutes_of_the_day(left, activity):
    game = journey(routine=Routine(shelter="indoors", fire=5))
    dusk = Sun(game, game.groups[0]).next_dusk(0)
    game = add_plan(game, PARTY, Plan("Snap", start=0, end=dusk - left, temperature=-20))
    assert doing(advance(game, dusk - 1))[0] == activity


def marches(game):
    changes = [change for change in entries(game, CampChange) if "activity" in change.changed]
    return [(change.minute / HOUR, change.state.activity) for change in changes]


def test_one_hour_that_was_lost_to_the_heat_becomes_an_early_start():
    heat = Plan(start=7 * HOUR, end=14 * HOUR, temperature=55)
    # Play begins at 06:00, so midnight is hour 18.
    assert marches(advance(journey(plans=(heat,)), 36 * HOUR)) == [(7, "camp"), (18, "travel"), (26, "camp")]


def test_they_finish_their_rest_before_a_night_march():
    camped = set_activity(advance(journey(), 7 * HOUR), PARTY, "camp")
    by_night = set_routine(camped, PARTY, 0, camped.groups[0].travelled, Routine(camp="day"))
    # Dusk is at about hour 12, and their eight hours' rest ends at hour 15.
    assert marches(advance(by_night, 12 * HOUR)) == [(7, "camp"), (15, "travel")]


def test_a_camp_in_the_open_moves_behind_a_windbreak_when_a_gale_rises():
    gale = Plan(start=14 * HOUR, end=20 * HOUR, wind=80)
    game = journey(routine=Routine(shelter="open"), plans=(gale,))
    shelters = [advance(game, span).groups[0].shelter for span in (14 * HOUR - 1, 14 * HOUR)]
    assert shelters == ["open", "windbreak"]


def test_the_fallen_are_not_carried_from_a_fire_into_weather_that_harms_them():
    people = [Character("Arlen"), Character("Bo"), Character("Cy", fatigue_level="Incapacitated")]
    assert doing(journey("mythras", air=8, people=people)) == ("camp", "cold")
