"""Odds that explain themselves, what to pack, and the choice in each example."""

import pytest
from msgspec.structs import replace

from gm_weather.edits.order_edits import ready_for
from gm_weather.edits.reconcile import reconcile
from gm_weather.edits.route.route_edits import new_route
from gm_weather.edits.rule_book_edits import set_rule_book
from gm_weather.engine.advance import advance
from gm_weather.engine.odds.outlook import Outlook
from gm_weather.engine.stops.requests import place_request
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character, Effect
from gm_weather.model.defaults import resource
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.storage.campaign_file import load
from gm_weather.views.odds.odds_text import journey_words
from tests.campaigns import PARTY, campaign

EQUINOX = {"calendar": "gregorian", "chapters": (Chapter(2001, 79, "00:00"),)}
PAIR = [Character("Ann"), Character("Bo")]
WARM_CAMP = Routine(shelter="tent", fire=12)


def on_route(*legs, **values):
    return new_route(campaign(top=EQUINOX, **values), PARTY, legs, "Home")


def route_odds(game, runs=30):
    request = place_request(game.groups[0])
    outlook = Outlook(ready_for(game, request), request.minutes, request.goal)
    run_to_end(outlook.refine(runs, packs=True))
    return outlook


def example(name, **routine):
    game = load(resource(f"examples/{name}.gmweather"))
    group = game.groups[0]
    return reconcile(replace(game, groups=(replace(group, routine=replace(group.routine, **routine)),)))


def test_what_to_pack_is_not_cut_short_by_dying_of_the_lack():
    outlook = route_odds(on_route(Leg("Far", 400, "desert"), people=PAIR, water=4), 5)
    # Twenty days at 20 km a day, for two.
    assert (outlook.journey().arrive, outlook.to_pack()["water"]) == (0, 40)
    assert outlook.odds("ann").cause.name == "thirst"
    assert "Water runs short on the way to Far, 22 Mar." in journey_words(outlook).costs


def test_what_to_pack_is_the_most_between_two_fillings():
    legs = (Leg("Well", 60, "desert", well=True), Leg("Town", 60, "desert"))
    assert 6 <= route_odds(on_route(*legs, people=PAIR, water=20)).to_pack()["water"] <= 8


def test_what_to_pack_does_not_leave_someone_overboard_for_a_month():
    crew = [Character("Ann", in_water=5), Character("Bo")]
    # A ship makes 150 km in a day and a night.
    voyage = on_route(Leg("Isle", 280, "open sea", by="ship"), people=crew, food=20)
    assert route_odds(voyage, 2).to_pack()["food"] == 4


def test_those_who_only_go_down_are_not_said_to_die_too():
    nurse = Character("Nurse", effects=(Effect("Cool"),))
    people = [Character("Grukk", species="Dark Troll"), *PAIR, nurse]
    game = on_route(
        Leg("Far", 28), people=people, air=37, routine=Routine(caution="press on", shelter="open")
    )
    (heat,) = [cost for cost in journey_words(route_odds(game)).costs if cost.startswith("Grukk: heat")]
    assert heat.endswith("); two others may go down.")


def test_wood_is_packed_for_the_hours_in_camp_where_the_land_has_none():
    # They camp from midnight to 06:00, and from 14:00 to 06:00.
    to_pack = route_odds(on_route(Leg("Town", 40, "desert"), air=10)).to_pack()
    assert to_pack["firewood"] == pytest.approx(6 + 16, abs=0.3)


@pytest.mark.parametrize("rules", ["runequest", "weather-number", "mythras"])
def test_going_without_means_nothing_while_there_is_plenty(rules):
    outlook = route_odds(on_route(Leg("Far", 200, "desert"), rules=rules, water_ration="none"))
    assert (outlook.journey().arrive_unhurt, outlook.to_pack()["water"]) == (1, 10)


def test_a_fire_whose_least_and_greatest_rolls_end_alike_needs_one_run():
    outlook = route_odds(on_route(Leg("Town", 60), air=10), 500)
    assert (outlook.runs, outlook.certain) == (1, True)
    assert journey_words(outlook).chance.text == "All arrive: 100%."


def test_a_fire_whose_rolls_matter_is_sampled():
    # At −6 °C the least fire costs 4 fatigue an hour until dawn, and the greatest nothing.
    outlook = route_odds(on_route(Leg("Town", 40), air=-6, routine=Routine(caution="press on")), 20)
    assert (outlook.runs, outlook.certain) == (20, False)


def test_playing_the_days_before_the_first_die_only_once_changes_no_figure(monkeypatch):
    game = example("pass", caution="press on")
    shortened = route_odds(game, 10)
    monkeypatch.setattr("gm_weather.engine.odds.outlook._LEAST_OPENING", 99 * DAY)
    whole = route_odds(game, 10)
    assert (shortened.journey(), shortened.odds("ysolt")) == (whole.journey(), whole.odds("ysolt"))


def test_refining_stops_when_every_figure_is_good_enough():
    outlook = Outlook(campaign(air=-16, damage=10), 120)
    run_to_end(outlook.refine(within=0.05))
    # Two in three die, and √(⅔ × ⅓ / 89) is 0.05.
    assert 75 <= outlook.runs <= 100


def test_days_in_shelter_are_told_with_their_cause():
    blizzard = Plan("Storm", start=DAY, end=3 * DAY, temperature=-16, wind=70, precipitation=1)
    words = journey_words(route_odds(on_route(Leg("Town", 90), plans=(blizzard,), routine=WARM_CAMP)))
    assert words.costs == ["Delayed 48 hours, for the blizzard."]


def test_a_party_that_can_never_go_on_is_held_up():
    frost = Plan("Frost", temperature=-16)
    game = on_route(Leg("The pass", 20, haven=True), Leg("Town", 30, plans=(frost,)), routine=WARM_CAMP)
    outlook = route_odds(game, 3)
    assert (outlook.journey().held_up, outlook.journey().arrive) == (1, 0)
    assert journey_words(outlook).costs[0].startswith("Held up near The pass: too cold for Arlen")
    assert outlook.to_pack()["food"] <= 2


def test_over_kestrel_pass_waiting_is_safe_and_late():
    game = example("pass")
    deadline = game.reminders[0].minute
    careful = route_odds(game).journey()
    assert (careful.arrive_unhurt, careful.shortages) == (1, {})
    assert careful.minutes > deadline


def test_a_storm_at_sea_makes_them_as_much_later_as_it_lasts():
    storm = Plan("Storm", start=DAY, end=DAY + 14 * HOUR, wind=70)
    game = on_route(Leg("Port", 400, "open sea", "ship"), plans=(storm,))
    assert journey_words(route_odds(game)).costs == ["Delayed 14 hours, for the storm."]


def test_the_odds_are_not_green_if_all_arrive_but_someone_goes_down():
    people = [Character("Ann"), Character("Bo", wearing=("Furs",)), Character("Nag", species="Horse")]
    game = on_route(Leg("Hut", 60), people=people, air=-8, routine=Routine(caution="press on"))
    chance = journey_words(route_odds(game)).chance
    assert (chance.tone, "Someone goes down" in chance.text) == ("warning", True)


def test_land_with_no_pace_is_impassable_and_no_storm():
    game = advance(on_route(Leg("Town", 10, "marsh")), 7 * HOUR)
    book = game.rule_book
    terrains = tuple(replace(row, pace="0") if row.name == "marsh" else row for row in book.terrains)
    assert set_rule_book(game, replace(book, terrains=terrains)).groups[0].doing.reason == "impassable"
