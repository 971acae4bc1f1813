"""Travel, halt and camp: the routine, forced marches and carrying."""

from itertools import pairwise

import pytest

from gm_weather.edits.campaign_edits import set_date
from gm_weather.edits.group_edits import set_fire, set_shelter
from gm_weather.edits.order_edits import rest, set_activity
from gm_weather.engine.advance import AdvanceOrder, advance, advancing
from gm_weather.engine.run import Goal
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character, Effect
from gm_weather.model.entries import CampChange, StatusChange
from gm_weather.model.group import Routine
from gm_weather.model.limits import MAX_SPAN
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.rulesets.runequest.entries import PointLoss
from tests.campaigns import PARTY, campaign, changed_characters, entries, minutes, shown_group
from tests.sensible_party import TRIALS

MIDNIGHT = {"chapters": (Chapter(1625, 68, "00:00"),)}
EQUINOX = {"calendar": "gregorian", "chapters": (Chapter(2001, 79, "00:00"),)}
RULES = ["runequest", "weather-number", "mythras"]


def travelled(game, span=DAY):
    return pytest.approx(advance(game, span).groups[0].travelled - game.groups[0].travelled, abs=0.02)


def camps(game):
    """A change of reason alone is no new camp."""
    changes = (
        each for each in entries(game, CampChange) if set(each.changed) - {"waiting_for"} != {"reason"}
    )
    return [(each.minute, each.state.activity, each.state.shelter, each.state.fire) for each in changes]


def marches(game):
    """When each one began and ended."""
    return [(start[0], end[0]) for start, end in pairwise(camps(game)) if start[1] == "travel"]


@pytest.mark.parametrize("camp", [None, "night", "day", "heat", "night and heat"])
def test_a_days_march_is_the_pace_whatever_the_routine(camp):
    game = advance(campaign(pace=30, routine=camp and Routine(camp), top=MIDNIGHT), DAY + 12 * HOUR)
    assert travelled(game, 9 * DAY) == pytest.approx(270, abs=2)


def test_three_days_are_three_marches_of_eight_hours_from_dawn():
    game = campaign(pace=24, routine=Routine(), top=EQUINOX)
    dawns = [shown_group(game).sun.next_dawn(day * DAY) for day in range(3)]
    assert travelled(game, 3 * DAY) == 72
    assert marches(advance(game, 3 * DAY)) == [(dawn, dawn + 8 * HOUR) for dawn in dawns]


def test_trolls_march_from_dusk():
    game = campaign(
        pace=24, routine=Routine("day"), top={**EQUINOX, "chapters": (Chapter(2001, 79, "12:00"),)}
    )
    dusk = shown_group(game).sun.next_dusk(0)
    assert marches(advance(game, DAY)) == [(dusk, dusk + 8 * HOUR)]


def test_the_heat_of_the_day_is_spent_in_camp():
    game = advance(campaign(pace=24, routine=Routine("heat", "tent", 2), top=MIDNIGHT), DAY)
    assert camps(game) == [
        (0, "camp", "tent", 2),
        (2 * HOUR, "travel", "open", 0),
        (10 * HOUR, "camp", "tent", 2),
    ]


def test_a_march_can_go_round_both_the_night_and_the_heat():
    game = campaign(pace=24, routine=Routine("night and heat"), top=EQUINOX)
    sun = shown_group(game).sun
    assert marches(advance(game, DAY)) == [(sun.next_dawn(0), 10 * HOUR), (17 * HOUR, sun.next_dusk(0))]


def test_ten_hours_a_day_cost_four_fatigue_points():
    game = campaign(pace=24, routine=Routine(hours=10), top=EQUINOX)
    assert travelled(game, 3 * DAY) == 90
    losses = entries(advance(game, 3 * DAY), PointLoss)
    assert [(each.cause, each.fatigue_lost) for each in losses] == [("effort", 2)] * 6


def test_under_mythras_each_forced_hour_is_an_endurance_roll():
    game = campaign("mythras", pace=24, routine=Routine(hours=10), top=EQUINOX)
    dawn = shown_group(game).sun.next_dawn(0)
    assert minutes(advance(game, DAY), EnduranceRoll, danger="effort") == [dawn + 9 * HOUR, dawn + 10 * HOUR]


def test_a_camp_with_no_shelter_is_still_a_camp():
    game = campaign(pace=24, routine=Routine(), top=EQUINOX)
    game = set_shelter(advance(game, shown_group(game).sun.next_dusk(0)), PARTY, "open")
    assert travelled(game, shown_group(game).sun.next_dawn(game.minute) - game.minute) == 0


def test_lighting_a_fire_halts_the_march():
    game = campaign(air=-2, pace=24)
    assert shown_group(game).activity == "travel"
    lit = set_fire(game, PARTY, 2)
    assert (shown_group(lit).activity, travelled(lit, 4 * HOUR)) == ("halt", 0)
    assert entries(advance(game, 4 * HOUR), PointLoss)
    assert not entries(advance(lit, 4 * HOUR), PointLoss)


def test_setting_out_puts_the_fire_out_and_clears_resting():
    game = set_activity(
        campaign(pace=24, activity="halt", shelter="tent", fire=2, resting=True), PARTY, "travel"
    )
    group = game.groups[0]
    assert (group.shelter, group.fire, game.characters[0].resting) == ("open", 0, False)
    assert travelled(game, HOUR) == 3


def test_the_gms_word_holds_until_the_routines_next_switch():
    game = campaign(pace=24, routine=Routine(), top=EQUINOX)
    dawn = shown_group(game).sun.next_dawn(0)
    assert travelled(set_activity(game, PARTY, "travel"), HOUR) == 3
    halted = set_activity(advance(game, dawn + HOUR), PARTY, "halt")
    assert travelled(halted, 12 * HOUR) == 0
    assert shown_group(advance(halted, 12 * HOUR)).activity == "camp"
    assert travelled(halted, DAY + 8 * HOUR) == 24


def test_setting_the_clock_back_to_the_night_ends_a_march():
    game = advance(campaign(pace=24, routine=Routine()), HOUR)
    assert shown_group(set_date(game, game.date - 7 * HOUR)).activity == "camp"


def test_a_group_with_nowhere_to_go_is_halted_and_says_so():
    assert shown_group(campaign()).activity == "halt"
    with pytest.raises(Refusal, match="nowhere to go"):
        set_activity(campaign(), PARTY, "travel")


def test_nobody_leaves_an_inn_or_a_cave_to_pitch_a_tent():
    for shelter in ("haven", "indoors"):
        game = advance(campaign(routine=Routine(), shelter=shelter), 15 * HOUR)
        assert game.groups[0].shelter == shelter


def test_making_camp_keeps_a_fire_that_the_gm_lit():
    assert advance(campaign(routine=Routine("heat"), fire=3), 3 * HOUR).groups[0].fire == 3


def test_a_rest_keeps_the_camp_standing_past_dawn():
    game = rest(campaign(routine=Routine(), pace=30, top=MIDNIGHT), 12 * HOUR)
    assert advance(game, 12 * HOUR - 1).groups[0].shelter == "tent"
    assert travelled(game, 12 * HOUR) == 0
    assert advance(game, 12 * HOUR).groups[0].shelter == "open"


def test_the_camp_stands_until_whoever_is_down_can_walk():
    # Incapacitated takes 24 h ÷ a Healing Rate of 2, and the Debilitated can move.
    people = [Character("Arlen", fatigue_level="Incapacitated"), Character("Bo")]
    game = campaign("mythras", pace=24, routine=Routine(), people=people, top=MIDNIGHT)
    assert camps(advance(game, 13 * HOUR)) == [(0, "camp", "tent", 2), (12 * HOUR, "travel", "open", 0)]


def test_the_dead_keep_no_routine():
    game = advance(campaign(damage=12, pace=24, routine=Routine()), 2 * DAY)
    assert camps(game) == [(0, "halt", "open", 0)]


def test_beasts_do_not_go_on_without_their_people():
    assert travelled(campaign(people=[Character("Ann", damage=12), NAG], pace=24)) == 0
    assert travelled(campaign(people=[NAG], pace=24), HOUR) == 3


def test_the_routine_makes_camp_an_hour_after_someone_falls():
    people = [Character("Arlen"), Character("Bo", wearing=("Furs",))]
    game = advance(campaign(air=-10, pace=24, people=people, routine=Routine(caution="press on")), 7 * HOUR)
    (fell,) = minutes(game, StatusChange, fate="collapses")
    assert camps(game) == [(0, "travel", "open", 0), (fell + HOUR, "camp", "tent", 2)]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("title", TRIALS)
def test_a_sensible_party_survives_a_fortnight_and_a_foolish_one_does_not(title, rules):
    """The benchmark plays more seeds."""
    trial, most_down, dead = TRIALS[title]
    count = trial(rules, 1)
    assert count["down"] <= most_down * count["all"]
    assert count["dead"] == dead * count["all"]


def one_down(*companions):
    people = [Character("Ann", fatigue_level="Comatose"), *companions]
    return set_activity(
        campaign("mythras", people=people, pace=24, routine=Routine(shelter="open")), PARTY, "travel"
    )


THREE = [Character(name) for name in ("Bo", "Cy", "Di")]
NAG = Character("Nag", species="Horse")


@pytest.mark.parametrize(
    ("companions", "kilometres"),
    [([*THREE, NAG], 3), (THREE, 1.5), (THREE[:1], 0), ([THREE[0], Character("Rex", species="Dog")], 0)],
)
def test_the_fallen_ride_or_are_carried_or_hold_everyone_up(companions, kilometres):
    game = one_down(*companions)
    assert travelled(game, HOUR) == kilometres
    party = shown_group(game)
    assert (party.held_up_by, party.members[0].carried) == (((), True) if kilometres else (("ann",), False))


def test_one_who_rests_on_the_march_rides_and_recovers():
    people = [Character("Ann", fatigue_level="Wearied"), THREE[0], NAG]
    game = changed_characters(campaign("mythras", people=people, pace=24), ["ann"], resting=True)
    assert travelled(game, 4 * HOUR) == 12
    assert advance(game, 4 * HOUR).character("ann").fatigue_level == "Tired"


@pytest.mark.parametrize(
    ("values", "kilometres"),
    [
        ({"rules": "mythras", "fatigue_level": "Wearied"}, 20),
        ({"rules": "mythras", "fatigue_level": "Exhausted", "wind": 35}, 10),
        ({"fatigue_lost": 34}, 27),
        ({"wind": 70}, 15),
        ({"shelter": "tent"}, 0),
        # The floods come after 5 hours.
        ({"rain": 10, "effects": (Effect("Rain cloak"),)}, 30 * (5 + 3 / 2) / 8),
    ],
)
def test_what_slows_a_march(values, kilometres):
    assert travelled(campaign(pace=30, **values), 8 * HOUR) == kilometres


def test_the_slowest_member_sets_the_pace_but_not_the_dead_or_the_absent():
    people = [Character("Ann"), Character("Bo", fatigue_level="Tired"), Character("Cy", fatigue_level="Dead")]
    people.append(Character("Di", fatigue_level="Comatose", aside=True))
    assert travelled(campaign("mythras", people=people, pace=30), 8 * HOUR) == 25


def test_a_distance_is_one_advance():
    game = campaign(pace=24, routine=Routine("heat"), top=MIDNIGHT)
    outcome = run_to_end(advancing(game, AdvanceOrder(MAX_SPAN, goal=Goal(PARTY, 198))))
    # Eight days of 24 km, and two hours from 02:00.
    assert (outcome.ending, outcome.campaign.minute) == ("arrived", 8 * DAY + 4 * HOUR)


def test_a_march_that_goes_nowhere_gives_up():
    game = campaign(pace=24, shelter="haven")
    outcome = run_to_end(advancing(game, AdvanceOrder(MAX_SPAN, goal=Goal(PARTY, 200))))
    assert (outcome.ending, outcome.campaign.minute // DAY) == ("stalled", 7)
