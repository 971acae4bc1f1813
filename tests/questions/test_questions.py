"""The routine does the chores, and the players make the choices. Play begins at 08:00, at 3.75 km an hour."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from gm_weather.edits.campaign_edits import set_stop
from gm_weather.edits.character_edits import set_switch
from gm_weather.edits.group_edits import set_shelter
from gm_weather.edits.map.map_routes import go_to, put_group
from gm_weather.edits.membership_edits import split_off
from gm_weather.edits.order_edits import set_activity, set_routine
from gm_weather.edits.route.route_edits import new_route
from gm_weather.engine.advance import advance
from gm_weather.engine.odds.outlook import Outlook
from gm_weather.engine.run import Goal
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.calendar import Chapter
from gm_weather.model.character import Character, Effect, Need, Timers
from gm_weather.model.entries import Answered, CampChange, StatusChange
from gm_weather.model.group import Routine
from gm_weather.model.map import Place
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.reminder import Reminder
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from gm_weather.model.work import run_to_end
from gm_weather.questions.facts import answer_facts
from gm_weather.questions.question import Answer
from gm_weather.rulesets.mythras.entries import EnduranceRoll
from gm_weather.storage.campaign_file import load
from gm_weather.text.dates import clock_time, short_date
from gm_weather.views.log.log_lines import entry_lines
from gm_weather.views.players.players_log import players_campaign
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
    set_fatigue_points,
    shown_group,
    with_rulings,
)
from tests.maps import on_map
from tests.questions.table import Table


def now(game):
    calendar = game.current_calendar
    return f"{short_date(calendar, game.date)} {clock_time(calendar, game.date)}"


def walkers(*legs, routine=None, **values):
    return set_stop(campaign(route=legs, routine=routine or Routine(), **values), "plan", False)


def test_over_kestrel_pass_they_are_asked_six_kilometres_from_the_ship():
    table = Table(load(Path(__file__).with_name("pass-3.0.gmweather"))).advance("route")
    while table.to_question().asked.cause.name != "push on":
        table.answer()
    assert now(table.game) == "Earth 50 14:45"
    facts = table.facts()
    assert (facts["Camp"][0].startswith("Too late"), facts["Push on"][0]) == (True, "In time: today, 16:05")
    assert now(table.answer("Push on").game) == "Earth 50 16:05"


@pytest.mark.parametrize(("kilometres", "is_asked"), [(41, True), (42, False)])
def test_they_are_asked_to_push_on_if_three_more_hours_would_end_the_route(kilometres, is_asked):
    table = Table(walkers(Leg("Keep", kilometres))).advance("route")
    assert (table.asked is not None) == is_asked


def test_pushing_on_is_a_forced_march_that_meets_the_deadline():
    deadline = Reminder("The gates shut", 12 * HOUR, shared=True)
    table = Table(walkers(Leg("Keep", 37.5), top={"reminders": (deadline,)})).advance("route")
    assert table.asked.question.text == "They have marched their hours, 7.5 km short of Keep."
    facts = table.facts()
    assert facts["Push on"] == ("In time: today, 18:00", "Nobody falls")
    assert facts["Camp"][0].startswith("Too late")
    game = table.answer("Push on").game
    assert (game.minute, game.groups[0].travelled, game.character(ARLEN).fatigue_lost) == (10 * HOUR, 37.5, 4)
    assert any("Short of Keep: Push on" in line for line in entry_lines(game, entries(game, Answered)))


@pytest.mark.parametrize(("rain", "is_asked"), [(0, False), (2, True)])
def test_a_haven_on_the_way_is_worth_pushing_on_to_only_for_the_wet_or_cold(rain, is_asked):
    table = Table(walkers(Leg("Inn", 38, haven=True), Leg("Far", 100), rain=rain)).advance("10h")
    assert (table.asked is not None) == is_asked


def test_nobody_is_asked_to_push_on_to_a_secret_place():
    game = go_to(on_map(places=[Place("Barrow", "2,7", secret=True)]), PARTY, ["2,7"])
    assert Table(game).advance("route").questions_to_the_end() == []


def test_a_group_with_no_routine_is_asked_until_it_chooses_to_camp():
    table = Table(campaign(pace=30)).advance("4d")
    assert (table.game.minute, table.titles) == (8 * HOUR, ["Camp, now and from now on", "March on"])
    assert table.answer("March on").asked.cause.name == "long march"
    assert table.game.groups[0].travelled > 60
    assert table.questions_to_the_end() == ["long march"]


def chase(*, hidden):
    """The quarry is 10 km ahead, and goes at half the pace."""
    people = [Character("Ann"), Character("Bo")]
    game = split_off(on_map("2,1", people=people), PARTY, ["bo"], "Quarry")
    quarry = game.groups[1].id
    game = put_group(set_switch(game, ["bo"], "hidden", hidden), quarry, "2,2")
    game = go_to(go_to(game, PARTY, ["2,8"]), quarry, ["2,8"])
    return changed_group(game, quarry, pace=15)


def test_the_clock_stops_as_they_come_up_with_a_hidden_group_and_the_players_are_told_nothing():
    table = Table(chase(hidden=True)).advance("route")
    # On a plain they go 3 km an hour and 1.5, and so close 9 km in six hours.
    assert table.game.minute == pytest.approx(6 * HOUR, abs=1)
    assert (table.titles, table.asked.for_players) == (["Go on", "Halt", "Rejoin"], None)
    assert table.questions_to_the_end().count("meeting") == 1
    assert entries(run_to_end(players_campaign(table.game)), Answered) == []


def test_a_meeting_is_asked_once_however_the_time_is_cut():
    table = Table(chase(hidden=False))
    asked = []
    for _ in range(24):
        asked += table.advance("30m").questions_to_the_end()
    assert asked.count("meeting") == 1


@pytest.mark.parametrize(("title", "activities"), [("Halt", ["halt", "halt"]), ("Rejoin", ["travel"])])
def test_a_meeting_can_end_the_advance(title, activities):
    table = Table(chase(hidden=False)).advance("route")
    assert table.asked.for_players.text == "Party and Quarry meet."
    met = table.game.minute
    game = table.answer(title).game
    assert (game.minute, [group.activity for group in game.groups]) == (met, activities)


def test_groups_that_set_out_together_do_not_meet():
    game = split_off(
        go_to(on_map(people=[Character("Ann"), Character("Bo")]), PARTY, ["9,4"]), PARTY, ["bo"], "Rear"
    )
    assert "meeting" not in Table(game).advance("route").questions_to_the_end()


def test_without_a_map_groups_meet_at_a_place():
    game = split_off(campaign(people=[Character("Ann"), Character("Bo")]), PARTY, ["bo"], "Rear")
    game = new_route(
        new_route(game, PARTY, [Leg("Ford", 15)], "Home"), game.groups[1].id, [Leg("Ford", 7.5)], "Mill"
    )
    table = Table(game).advance("1d").to_question()
    assert (table.game.minute, table.asked.cause.name) == (4 * HOUR, "meeting")


def test_they_may_push_on_to_a_group_that_they_know_of():
    game = split_off(on_map("2,1", people=[Character("Ann"), Character("Bo")]), PARTY, ["bo"], "Scouts")
    table = Table(go_to(put_group(game, game.groups[1].id, "2,4"), PARTY, ["2,8"])).advance("route")
    assert table.asked.for_players.text == "They have marched their hours, 6 km short of Scouts."
    assert table.answer("Push on").asked.cause.name == "meeting"


def test_a_hidden_groups_arrivals_and_stores_stop_nothing():
    people = [Character("Ann"), Character("Bo", hidden=True)]
    game = split_off(campaign(people=people), PARTY, ["bo"], "Raiders")
    raiders = game.groups[1].id
    game = changed_group(new_route(game, raiders, [Leg("Ford", 5), Leg("Hill", 50)]), raiders, food=1)
    assert Table(game).advance("3d").stop is None


def test_each_hex_that_is_still_to_be_invented_is_asked_about_as_they_start_for_it():
    table = Table(go_to(on_map("2,1", plain="2,1", settings={"invented": True}), PARTY, ["2,3"])).advance(
        "route"
    )
    assert (table.game.minute, table.titles[0], table.asked.for_players) == (0, "Plain", None)
    table.answer("Forest")
    # Ten kilometres of forest, at half pace.
    assert (table.game.minute, table.asked.cause.about) == (320, "2,3")
    assert table.questions_to_the_end() == ["new hex"]
    assert [table.game.map.hexes[key].terrain for key in ("2,2", "2,3")] == ["forest", "plain"]


FROST = Plan("Frost", start=HOUR, end=2 * DAY, temperature=-10, wind=25)


def test_a_garment_is_handed_over_only_if_all_could_then_bear_the_road():
    def titles(*effects):
        people = [Character("Arlen"), Character("Bo", wearing=("Furs",), effects=effects)]
        return Table(
            walkers(Leg("Far", 100), plans=(FROST,), people=people, routine=Routine(fire=20))
        ).advance("1d")

    assert titles().titles == ["Wait it out", "Press on"]
    table = titles(Effect("Warmth"))
    assert table.titles == ["Wait it out", "Bo's Furs to Arlen", "Press on"]
    game = table.answer("Bo's Furs to Arlen").game
    assert (game.character(ARLEN).wearing, game.groups[0].travelled > 15) == (("Furs",), True)


@pytest.mark.parametrize("rules", ["runequest", "mythras"])
def test_pressing_on_stops_short_of_a_collapse_and_asks_once_more(rules):
    table = Table(walkers(Leg("Far", 100), rules=rules, con=8, plans=(FROST,), routine=Routine(fire=20)))
    table.advance("1d").to_question().answer("Press on").to_question()
    assert minutes(table.game, StatusChange) == []
    assert table.titles == ["Wait it out", "Press on regardless"]
    assert table.facts()["Press on regardless"][1].startswith("One falls")
    assert minutes(table.answer("Press on regardless").to_question().game, StatusChange) != []


def test_an_answer_that_is_neither_sooner_nor_safer_gains_nothing():
    # An hour and a half of frost, which the long day makes up for.
    frost = replace(FROST, end=HOUR + 50, temperature=-20, wind=0)
    table = Table(walkers(Leg("Far", 60), plans=(frost,), con=30, routine=Routine(fire=20))).advance("route")
    assert table.facts()["Press on"][0].startswith("Gains nothing")


def test_the_players_are_not_told_for_whom_they_wait_if_that_is_someone_hidden():
    people = [
        Character("Arlen", effects=(Effect("Warmth"),), wearing=("Furs",)),
        Character("Spy", hidden=True),
    ]
    table = Table(walkers(Leg("Far", 100), plans=(FROST,), people=people, routine=Routine(fire=20))).advance(
        "1d"
    )
    assert "Spy" in table.asked.question.text
    assert "Spy" not in str(table.asked.for_players)


@pytest.mark.parametrize("kind", ["push on", "danger"])
def test_a_question_that_is_turned_off_takes_its_first_answer(kind):
    game = walkers(Leg("Keep", 37.5), plans=(FROST,) * (kind == "danger"), routine=Routine(fire=20))
    answering = Table(game).advance("3d")
    assert kind in answering.questions_to_the_end()
    left_alone = Table(set_stop(game, kind, False)).advance("3d")
    assert kind not in left_alone.questions_to_the_end()
    assert answering.game.characters == left_alone.game.characters == advance(game, 3 * DAY).characters


@pytest.mark.parametrize("rules", ["runequest", "weather-number", "mythras"])
@pytest.mark.parametrize("seed", range(4))
def test_an_ordinary_fortnight_asks_no_more_than_twice(rules, seed):
    people = [
        Character(name, wearing=("Warm Clothes", "Bedroll"), effects=(Effect("Rain cloak"),))
        for name in "ABCD"
    ]
    legs = [Leg(f"Inn {index}", 47 + 6 * index + seed, haven=True) for index in range(6)]
    game = walkers(*legs, rules=rules, people=people, seed=seed, climate="mediterranean")
    assert len(Table(game).advance("14d").questions_to_the_end()) <= 2


def test_a_change_of_routine_applies_from_that_minute():
    game = advance(walkers(Leg("Far", 100)), 2 * HOUR + 16)
    game = set_routine(game, PARTY, 0, game.groups[0].travelled, Routine(camp="day"))
    dusk = shown_group(game).sun.next_dusk(game.minute) - game.minute
    assert [advance(game, wait).groups[0].activity for wait in (0, dusk - 1, dusk)] == [
        "camp",
        "camp",
        "travel",
    ]


def test_the_clock_stops_in_the_minute_before_a_roll_that_could_kill():
    thirst = Timers(water=Need(without=3 * DAY, set_in=True))
    table = Table(campaign("mythras", fatigue_level="Comatose", water=0, timers=thirst)).advance("1d")
    assert "Arlen could die at the next roll." in table.news
    assert minutes(advance(table.game, 1), EnduranceRoll) == [table.game.minute + 1] == [4 * HOUR]
    assert not take_snapshot(table.game).characters[0].dead


def test_a_collapse_is_announced_after_a_short_step_without_cutting_it_short():
    table = Table(campaign(air=-12, fatigue_lost=46)).advance("30m")
    assert (table.game.minute, table.stop.can_continue) == (10, True)
    assert "nobody is left standing" in table.news
    people = [Character("Arlen", fatigue_lost=46), Character("Bo")]
    table = Table(campaign(air=-12, people=people)).advance("30m")
    assert (table.game.minute, table.news) == (30, "Arlen has collapsed.")


def test_a_dry_well_and_losing_the_way_are_news():
    assert (
        "Bitter Well is dry."
        in Table(walkers(Leg("Bitter Well", 2, well=True, dry=True), Leg("Far", 9))).advance("1h").news
    )
    fog = Plan("Blizzard", temperature=-1, wind=50, precipitation=3)
    game = walkers(Leg("Far", 100, "hills"), plans=(fog,), survival=0, effects=(Effect("Warmth"),))
    assert "they have lost the way" in Table(game).advance("1d").news


def test_a_short_store_stops_nothing_when_todays_march_will_fill_it():
    legs = (Leg("Farm", 7.5, haven=True), Leg("Far", 30))
    assert "food" not in Table(walkers(*legs, food=1.5)).advance("90m").news
    assert "too little food" in Table(walkers(Leg("Far", 100), food=1.5)).advance("90m").news


def test_they_may_leave_a_fallen_beast():
    people = [Character("Arlen"), Character("Biscuit", species="Mule", siz=24)]
    table = Table(heal(walkers(Leg("Far", 100), people=people), ["biscuit"], -17)).advance("4h")
    assert table.titles == ["Wait", "Leave Biscuit"]
    party, left = table.answer("Leave Biscuit").game.groups
    assert (party.travelled, left.travelled, left.shelter) == (15, 0, "open")
    assert [each.name for each in table.game.members(left) if not each.aside] == ["Biscuit"]


def test_those_who_are_out_of_water_are_asked_whether_to_push_on_however_far_it_is():
    table = (
        Table(walkers(Leg("Oasis", 50, "desert", well=True), Leg("Far", 50), water=0))
        .advance("1d")
        .to_question()
    )
    assert (
        table.asked.question.text
        == "They have marched their hours, 30 km short of Oasis. That is more than another day's march. "
        "They have no water."
    )


@pytest.mark.parametrize("has_map", [True, False])
def test_those_who_come_up_meet_the_beasts_that_they_left(has_map):
    people = [Character("Arlen"), Character("Nag", species="Pony")]
    game = go_to(on_map(people=people), PARTY, ["9,4"]) if has_map else walkers(Leg("Far", 90), people=people)
    table = Table(set_shelter(split_off(game, PARTY, ["nag"], "Ponies"), PARTY, "underground")).advance("1d")
    assert table.stop is None
    assert table.advance("route").asked.question.text == "They are back with the pony."
    assert table.titles == ["Collect the pony", "Halt", "Leave it"]
    (group,) = table.answer().game.groups
    assert (group.name, group.travelled > 20) == ("Party", True)


def test_those_who_change_to_night_marches_have_a_whole_night_after_their_rest():
    game = advance(walkers(Leg("Far", 100)), 2 * HOUR)
    game = set_routine(game, PARTY, 0, game.groups[0].travelled, Routine(camp="day"))
    assert advance(game, DAY).groups[0].travelled == 37.5


def test_those_who_are_out_of_water_are_offered_first_to_leave_a_beast_and_again_at_worse_news():
    people = [Character("Arlen"), Character("Biscuit", species="Mule", siz=24, water_appetite=0)]
    game = walkers(Leg("Far", 100, "desert"), people=people, water=0, air=20, humidity=5)
    table = Table(heal(with_rulings(game, "runequest", coming_round=7 * DAY), ["biscuit"], -17))
    assert table.advance("3d").to_question().titles == ["Leave Biscuit", "Wait"]
    while "Arlen is parched" not in table.news:
        table.answer("Wait") if table.asked else table.advance("3d")
    assert "Leave Biscuit" in table.titles


def test_a_wait_that_a_push_would_make_up_for_is_not_called_too_late():
    # The frost costs the first day but an hour. The second ends at about 14:00, 3.75 km short.
    deadline = Reminder("The gates shut", DAY + 10 * HOUR, shared=True)
    frost = replace(FROST, end=12 * HOUR)
    game = walkers(
        Leg("Keep", 37.5), plans=(frost,), routine=Routine(fire=20), top={"reminders": (deadline,)}
    )
    assert Table(game).advance("route").facts()["Wait it out"][0].startswith("Needs a push")


def test_they_are_asked_to_push_on_when_they_would_camp_for_the_heat_of_the_day():
    table = Table(walkers(Leg("Gate", 12), routine=Routine(camp="night and heat"))).advance("route")
    assert table.asked.question.text == "They would camp now, 4.5 km short of Gate."
    assert table.answer("Push on").game.minute == 192


def test_a_careful_party_that_presses_on_to_the_end_of_its_route_makes_camp_there():
    table = Table(walkers(Leg("Cairn", 5), plans=(FROST,), fatigue_lost=20, routine=Routine(fire=20)))
    (group,) = table.advance("route").answer("Press on").game.groups
    assert (group.travelled, group.shelter, table.asked) == (5, "tent", None)


@pytest.mark.parametrize(("deadline", "is_asked"), [(13, False), (20, True), (31, True), (33, False)])
def test_they_are_asked_to_push_on_if_camping_would_miss_a_deadline_or_barely_meet_it(deadline, is_asked):
    # After today's 30 km there are six hours to go.
    ship = Reminder("The ship sails", deadline * HOUR, shared=True)
    table = Table(walkers(Leg("Port", 52.5), top={"reminders": (ship,)})).advance("9h")
    assert (table.asked is not None) == is_asked


def test_the_clock_stops_when_someone_is_worn_out():
    table = Table(campaign(air=-6)).advance("1d")
    assert (table.game.minute, "Arlen is worn out." in table.news) == (250, True)


def test_the_facts_do_not_say_that_nobody_falls_when_a_beast_would():
    # The sable loses 14 of its 48 points an hour, on a march of 8 hours.
    people = [Character("Arlen", effects=(Effect("Warmth"),)), Character("Biscuit", species="Sable")]
    game = walkers(Leg("Far", 30), people=people, air=-29, routine=Routine(caution="press on"))
    outlook = Outlook(game, DAY, Goal(PARTY, 30))
    run_to_end(outlook.refine(5))
    assert answer_facts(outlook, Answer("", "", None), None).harm.text.startswith("Only a beast falls")


def test_rain_that_fills_a_small_store_stops_nothing():
    rain = Plan(start=2 * HOUR, end=3 * HOUR, precipitation=5)
    people = [Character(name) for name in ("Ann", "Bo", "Cy")]
    table = Table(set_stop(campaign(people=people, water=1, plans=(rain,)), "plan", False))
    table.advance("1h").advance("90m")
    assert (table.stop, table.game.groups[0].water) == (None, 1)


def test_each_collapse_stops_the_clock_and_is_named():
    table = Table(campaign(air=-12, fatigue_lost=47))
    assert "has collapsed" in table.advance("2h").news
    table.game = set_fatigue_points(table.game, ["arlen"], -22)
    assert "has collapsed" in table.advance("1m").advance("2h").news


def test_no_camp_is_made_or_shown_before_they_choose_one():
    table = Table(walkers(Leg("Birk", 36))).advance("route")
    shown = players_view(table.asked.before_choosing)
    assert shown.groups[0].doing == "Halted in the open, bound for Birk"
    assert "camp" not in str([event.text for event in shown.events])
    changes = entries(table.answer("Push on").game, CampChange)
    assert [(change.state.activity, change.covered) for change in changes] == [
        ("travel", 0),
        ("travel", 0),
        ("camp", 36),
    ]


def test_waiting_out_a_danger_ends_a_push():
    heat = Plan(start=9 * HOUR, end=10 * HOUR, temperature=55)
    table = Table(walkers(Leg("Birk", 40), plans=(heat,))).advance("route").answer("Push on")
    table.answer("Wait it out")
    assert table.game.minute > DAY - 3 * HOUR


def test_the_clock_stops_when_exposure_sets_in():
    table = Table(campaign("mythras", air=-5, wearing=("Furs",))).advance("1d")
    assert (table.game.minute, table.news) == (
        12 * HOUR,
        "Stopped at 20:00. Arlen is suffering from exposure.",
    )


def test_the_first_answer_is_what_they_do_unasked():
    game = walkers(Leg("Birk", 30), air=-5, routine=Routine(fire=5, hours=12))
    table = Table(game).advance("route")
    assert "danger" in table.questions_to_the_end()
    unasked = advance(game, table.game.minute)
    assert entries(table.game, CampChange) == entries(unasked, CampChange)


def test_those_who_wait_are_asked_again_when_someone_falls():
    people = [Character("Arlen"), Character("Bo"), Character("Dobbin", species="Horse")]
    table = Table(walkers(Leg("Birk", 90), air=-25, people=people, routine=Routine(fire=20))).advance("2h")
    assert table.to_question().asked.cause.name == "danger"
    assert table.answer("Wait it out").advance("1m").asked is None
    table.game = set_fatigue_points(table.game, ["bo"], -24)
    assert table.advance("1m").asked.cause.name == "danger"


def test_the_question_of_a_danger_says_that_they_have_no_water():
    game = walkers(Leg("Birk", 90, "desert"), air=55, water=0, terrain="desert")
    assert "They have no water." in Table(game).advance("route").to_question().asked.question.text


def test_scouts_who_take_nothing_have_no_tent_or_fire_at_night():
    game = campaign(people=[Character("Arlen"), Character("Bo")], routine=Routine(), air=10)
    night = advance(split_off(game, PARTY, ["bo"], "Scout", empty_handed=True), 14 * HOUR)
    assert [(group.shelter, group.fire) for group in night.groups] == [("tent", 2), ("open", 0)]


def test_a_push_for_water_goes_on_once_the_heat_has_passed():
    heat = Plan(start=9 * HOUR, end=10 * HOUR, temperature=55)
    game = walkers(Leg("Spring", 30, "desert", well=True), plans=(heat,), water=0, terrain="desert")
    table = Table(game).advance("route").to_question().answer("Push on").to_question()
    assert table.answer("Wait it out").to_question().game.minute == 13 * HOUR


def with_a_horse(food):
    people = [Character("Arlen"), Character("Dobbin", species="Horse")]
    return walkers(Leg("Edge", 3), Leg("Oasis", 200, "desert"), people=people, food=food)


def test_they_are_asked_before_the_beasts_eat_into_a_short_store():
    table = Table(with_a_horse(food=11)).advance("route").to_question()
    assert (table.asked.cause.name, table.game.groups[0].food) == ("beasts' share", 10)
    assert table.answer("Keep it for the people").game.character("dobbin").food_ration == "none"
    assert "beasts' share" not in table.questions_to_the_end()


def test_beasts_that_went_without_are_asked_about_when_there_is_plenty():
    game = changed_characters(with_a_horse(food=99), ["dobbin"], food_ration="none")
    table = Table(game).advance("route").to_question()
    assert table.titles == ["Keep it for the people", "Share it with the beasts"]
    assert Table(with_a_horse(food=99)).advance("route").questions_to_the_end().count("beasts' share") == 0


def test_the_beasts_share_is_asked_about_as_a_ration_falls_due():
    # Tomorrow's ration for the horse is the first that would leave Arlen under seven days.
    table = Table(with_a_horse(food=15)).advance("route").to_question()
    assert (table.game.minute, table.game.groups[0].food) == (DAY + 48, 9)


@pytest.mark.parametrize(("terrain", "is_asked"), [("hills", True), ("road", False)])
def test_a_careful_party_is_asked_before_it_strikes_camp_in_a_blizzard_off_the_road(terrain, is_asked):
    blizzard = Plan("Blizzard", start=12 * HOUR, end=28 * HOUR, temperature=0, wind=50, precipitation=1)
    immune = [Character("Ann", effects=(Effect("Ward", gives=("cold immunity",)),))]
    table = Table(walkers(Leg("Keep", 200, terrain), people=immune, plans=(blizzard,))).advance("1d")
    assert (table.to_question().asked is not None) == is_asked
    if is_asked:
        assert (
            table.asked.question.for_players
            == "They shelter from the blizzard. They could lose the way in it."
        )
        assert table.titles == ["Wait it out", "Press on"]
        assert table.answer("Press on").game.groups[0].activity == "travel"


def test_those_who_reach_a_well_worn_out_rest_there():
    game = set_fatigue_points(walkers(Leg("Well", 1, well=True), Leg("Keep", 50)), [ARLEN], -11)
    assert advance(game, HOUR).groups[0].travelled == 1
    assert advance(game, 2 * DAY).groups[0].travelled > 1


def test_the_worn_out_are_not_led_from_their_fire_into_a_frost_for_want_of_food():
    game = walkers(
        Leg("Keep", 50), rules="mythras", air=-4, wearing=("Furs",), fatigue_level="Debilitated", food=0
    )
    game = advance(set_activity(game, PARTY, "camp"), 20 * HOUR)
    table = Table(changed_characters(game, [ARLEN], fatigue_level="Debilitated")).advance("4h").to_question()
    assert (table.titles[0], table.game.groups[0].travelled) == ("Wait it out", 0)


def test_the_fallen_are_not_carried_out_of_the_shade_in_the_heat_of_the_day():
    people = [Character("Arlen"), Character("Mwe", species="Agimori", strength=24)]
    game = advance(set_activity(walkers(Leg("Keep", 50), people=people, air=42), PARTY, "camp"), 4 * HOUR)
    game = changed_group(set_fatigue_points(game, [ARLEN], -24), PARTY, intents=())
    assert advance(game, HOUR).groups[0].travelled == 0


@pytest.mark.parametrize("is_dry", [True, False])
def test_beasts_wait_for_a_well_that_is_minutes_away(is_dry):
    people = [Character("Arlen"), Character("Mule", species="Mule")]
    well = Leg("Well", 1, "desert", well=not is_dry, dry=is_dry)
    table = Table(walkers(well, Leg("Keep", 200, "desert"), people=people, water=3)).advance("1h")
    group = table.to_question().game.groups[0]
    assert group.travelled >= 1
    assert group.water == (2 if is_dry else 3)


@pytest.mark.parametrize("seed", range(8))
def test_every_stop_in_a_desert_has_its_cause_and_every_question_can_be_put(seed):
    people = [
        Character("Arlen", wearing=("Cool Clothing",)),
        Character("Mwe", species="Agimori"),
        Character("Quill", species="Duck"),
        Character("Camel", species="Camel", siz=30),
        Character("Pony", species="Horse", siz=12),
    ]
    legs = (Leg("Dry", 30 + 3 * seed, "desert", dry=True), Leg("Spring", 20, "desert", well=True))
    summer = {"calendar": "gregorian", "chapters": (Chapter(2001, 190),)}
    game = walkers(*legs, people=people, seed=seed, climate="deep-desert", water=9 + seed, top=summer)
    table = Table(game).advance("route")
    while table.stop and table.stop.can_continue:
        assert table.asked or "dealt with" not in table.news
        table.answer() if table.asked else table.go_on()


def test_the_worn_out_set_out_on_a_free_mount():
    people = [Character("Arlen", fatigue_lost=44), Character("Bo"), Character("Mule", species="Mule", siz=24)]
    game = walkers(Leg("Keep", 100), people=people, activity="camp", routine=Routine(caution="press on"))
    game = advance(set_activity(game, PARTY, "travel"), HOUR)
    assert [member.carried for member in shown_group(game).members] == [True, False, False]
    assert game.groups[0].travelled == pytest.approx(3.75)


def test_nobody_shelters_from_the_heat_of_the_night():
    game = walkers(Leg("Keep", 100), air=33, fatigue_lost=24, routine=Routine(camp="day"))
    assert advance(game, 20 * HOUR).groups[0].travelled > 20


def test_hours_lost_to_the_heat_are_not_made_up_before_dusk():
    heat = Plan("Heat", end=2 * HOUR, temperature=55)
    game = walkers(Leg("Keep", 100), plans=(heat,), routine=Routine(camp="heat"))
    assert advance(game, 9 * HOUR + 30).groups[0].travelled == 0
    assert advance(game, 14 * HOUR).groups[0].travelled > 0


def test_a_question_in_a_rainy_camp_leaves_a_campaign_that_opens():
    people = [Character("Arlen"), Character("Mule", species="Mule")]
    showers = tuple(
        Plan(start=hour * HOUR, end=(hour + 1) * HOUR, precipitation=hour / 50) for hour in range(1, 60)
    )
    game = walkers(
        Leg("Keep", 400, "mountain"), people=people, plans=showers, food=15, routine=Routine(camp="day")
    )
    table = Table(game).advance("2d").to_question()
    assert table.asked.cause.name == "beasts' share"
    assert all(fall.start < fall.end for fall in table.game.groups[0].rainfall)


@pytest.mark.parametrize(("water", "kilometres"), [(1, 30), (9, 20)])
def test_those_with_no_water_march_again_by_night_once_they_have_rested(water, kilometres):
    # The day's march ends at 16:00, and eight hours' rest at midnight. Dawn is after 04:00.
    game = advance(walkers(Leg("Spring", 90, "desert"), water=water), 20 * HOUR)
    assert game.groups[0].travelled == pytest.approx(kilometres, abs=0.01)


def test_a_party_that_is_short_of_water_sits_out_the_heat_until_dusk():
    heat = Plan("Heat", start=2 * HOUR, end=DAY, temperature=44)
    game = advance(walkers(Leg("Spring", 90, "desert"), plans=(heat,), water=1.5), 8 * HOUR)
    assert advance(game, HOUR + 30).groups[0].travelled == game.groups[0].travelled


def test_a_night_march_that_ends_before_dawn_is_the_new_days():
    # They make up seven hours from dusk, and so march well past midnight.
    heat = Plan("Heat", start=HOUR, end=12 * HOUR + 30, temperature=55)
    game = advance(walkers(Leg("Keep", 200), plans=(heat,)), 22 * HOUR)
    assert advance(game, 12 * HOUR).groups[0].travelled == game.groups[0].travelled


def test_those_who_are_too_weak_to_eat_are_not_short_of_food():
    game = set_fatigue_points(walkers(Leg("Keep", 10), food=200, air=-3), [ARLEN], -24)
    game = changed_group(game, PARTY, plans=(Plan("Thaw", start=DAY, temperature=15),))
    outlook = Outlook(game, 5 * DAY, Goal(PARTY, 10))
    run_to_end(outlook.refine(3))
    assert outlook.journey().shortages == {}
