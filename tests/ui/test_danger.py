"""A question about danger and its answers, staying put, and going on to camp."""

import re

import pytest
from PySide6.QtWidgets import QApplication

from gm_weather.edits.campaign_edits import set_stop
from gm_weather.edits.map.map_routes import go_to
from gm_weather.edits.membership_edits import split_off
from gm_weather.edits.route.route_edits import new_route
from gm_weather.model.character import Character
from gm_weather.model.group import Routine
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.model.route import Leg
from gm_weather.model.weather import Plan
from tests.campaigns import PARTY, campaign
from tests.maps import on_map
from tests.ui.driver import click, control, fill, log_lines, menu, pick, press, words

# Play begins at 08:00, and they walk 3.75 km an hour.
FROST = Plan("Frost", start=2 * HOUR, end=DAY - 3 * HOUR, temperature=-20)


def walkers(*legs, plans=(FROST,), shelter="haven", **values):
    routine = Routine(shelter="tent", fire=20)
    game = campaign(shelter=shelter, plans=plans, routine=routine, **values)
    return set_stop(new_route(game, PARTY, legs or (Leg("Ford", 50),), "Home"), "plan", False)


@pytest.fixture
def settled(qtbot):
    def wait(window):
        QApplication.processEvents()
        controller = window.advance_controller
        qtbot.waitUntil(lambda: not (controller.busy or controller.display.is_weighing), timeout=60_000)

    return wait


@pytest.fixture
def stopped(open_window, settled):
    def play(game):
        window = open_window(game)
        menu(window, "Clock", "To the End of the Route")
        settled(window)
        return window

    return play


def test_the_stop_says_who_and_why_and_what_each_answer_costs(stopped):
    window = stopped(walkers())
    assert window.document.campaign.minute == 2 * HOUR
    assert "They shelter from the cold. On the road Arlen would freeze." in words(
        window.advance_controller.display.card
    )
    facts = [
        control(window, name).accessibleDescription() for name in ("Wait it out", "Press on", "Back to Home")
    ]
    # From dawn they march 30 km, and the last 12.5 on the third day.
    assert re.fullmatch(r"Sea 3, 09:\d\d\. Nobody falls", facts[0])
    assert "a death" in facts[2]


def test_the_players_screen_shows_the_question_and_its_answers_without_the_odds(stopped):
    window = stopped(walkers(shelter="open"))
    window.players.toggle()
    lines = window.players.screen.accessibleDescription().splitlines()
    assert lines[-3:] == [
        "They shelter from the cold. On the road Arlen would freeze.",
        "Wait it out",
        "Press on",
    ]
    click(window, "Stay here")
    assert "Press on" not in window.players.screen.accessibleDescription()


def test_a_question_moves_nothing(open_window, settled):
    window = open_window(walkers(shelter="open"))
    before = [(dock.geometry(), window.roster.geometry()) for dock in window.docks.values()]
    click(window, "+4 h")
    settled(window)
    assert window.advance_controller.display.card.isVisible()
    assert [(dock.geometry(), window.roster.geometry()) for dock in window.docks.values()] == before


def test_another_land_is_chosen_from_a_menu(open_window, settled):
    window = open_window(go_to(on_map("2,1", plain="2,1", settings={"invented": True}), PARTY, ["2,2"]))
    click(window, "+1 hour")
    pick(window, "Another", "Marsh")
    settled(window)
    assert (window.document.campaign.minute, window.document.group.terrain) == (HOUR, "marsh")


def test_enter_waits_it_out_and_the_advance_goes_on(stopped, settled):
    window = stopped(walkers())
    press(window, "Return")
    settled(window)
    assert window.document.group.travelled == 50
    # From dawn they march 30 km, and the last 12.5 on the third day.
    assert window.document.campaign.minute // HOUR == 49
    assert window.document.undo_name == "“Wait it out”"
    press(window, "Ctrl+Z")
    assert window.document.campaign.minute == 2 * HOUR
    assert control(window, "Press on").isVisible()


def test_tab_reaches_press_on_which_takes_them_into_it(stopped, settled):
    window = stopped(walkers())
    press(window, "Tab", "Return")
    settled(window)
    assert window.document.group.travelled > 7.5
    assert control(window, "Press on regardless").isVisible()
    assert "survivable limit" not in words(window.advance_controller.display.card)


def test_going_back_ends_in_the_haven_with_the_route_still_ahead(stopped, settled):
    window = stopped(
        walkers(plans=(Plan("Frost", start=2 * HOUR, end=DAY, temperature=-16),), con=30, siz=30)
    )
    click(window, "Back to Home")
    settled(window)
    group = window.document.group
    assert (group.shelter, group.travelled, group.route[-1].to) == ("haven", 15, "Ford")
    assert group.can_travel


def test_with_no_haven_behind_there_are_two_answers(stopped):
    window = stopped(walkers(shelter="open"))
    shown = [
        each.button.accessibleName()
        for each in window.advance_controller.display.card.columns
        if each.isVisible()
    ]
    assert shown == ["Wait it out", "Press on"]


def test_a_short_step_asks_too_and_only_once(open_window, settled):
    window = open_window(walkers(shelter="open"))
    for _ in range(2):
        click(window, "+1 hour")
    click(window, "Wait it out")
    click(window, "+1 hour")
    assert window.document.campaign.minute == 3 * HOUR
    assert window.document.stop is None


def test_two_groups_in_danger_answer_in_turn(open_window, settled):
    game = walkers(shelter="open", people=[Character("Ann"), Character("Bo")])
    game = split_off(game, PARTY, ["bo"], "Scouts")
    window = open_window(new_route(game, game.groups[1].id, (Leg("Hill", 50),)))
    click(window, "+4 h")
    click(window, "Wait it out")
    assert window.document.campaign.minute == 2 * HOUR
    assert "Scouts: they shelter" in words(window.advance_controller.display.card)
    click(window, "Press on")
    settled(window)
    assert [group.travelled > 7.5 for group in window.document.campaign.groups] == [False, True]


def test_stay_here_halts_them(open_window):
    window = open_window(walkers(Leg("Ford", 7.5), Leg("Hill", 40), plans=(), shelter="open"))
    click(window, "+4 h")
    click(window, "Stay here")
    click(window, "+1 hour")
    assert (window.document.group.activity, window.document.group.travelled) == ("halt", 7.5)


@pytest.mark.parametrize("span", ["route", "40 km"])
def test_the_offer_to_continue_goes_with_the_route(open_window, settled, span):
    game = set_stop(walkers(plans=(Plan("Mist", start=HOUR, humidity=99),), pace=20), "plan", True)
    window = open_window(game)
    fill(window, "Span", span, enter=True)
    settled(window)
    assert window.advance_controller.can_continue
    menu(window, "Group", "Clear Route")
    assert not window.advance_controller.can_continue
    assert window.notice.clock.isHidden()


def test_to_camp_sets_out_and_ends_with_the_days_march(open_window, settled):
    window = open_window(walkers(plans=()))
    click(window, "To camp")
    settled(window)
    assert window.document.campaign.minute == 8 * HOUR
    assert "Party made camp, 20 km short of Ford." in words(window.notice)
    press(window, "Ctrl+9")
    settled(window)
    assert window.document.group.travelled == 50


def test_to_camp_is_refused_in_a_haven_with_nowhere_to_go(open_window):
    window = open_window(campaign(shelter="haven", routine=Routine()))
    click(window, "To camp")
    assert window.document.campaign.minute == 0
    assert "Party is in a haven, with nowhere to go." in words(window.notice)


def test_the_clock_stops_on_making_camp_only_if_asked(open_window, settled, stopped):
    assert stopped(walkers(plans=())).document.group.travelled == 50
    window = stopped(set_stop(walkers(plans=()), "camp", True))
    assert "Stopped at 16:00. Party made camp, 20 km short of Ford." in words(window.notice)


def test_the_window_shows_no_camp_until_they_have_chosen_one(stopped):
    window = stopped(walkers(Leg("Ford", 36), plans=()))
    assert not any("camp" in line for line in log_lines(window))
    assert control(window, "Halt").isChecked()
    click(window, "Stay here")
    assert control(window, "Camp").isChecked()
    assert any("camp" in line for line in log_lines(window))


def test_the_answer_to_wait_says_for_how_long(stopped):
    frost = Plan("Frost", start=2 * HOUR, end=5 * HOUR, temperature=-20)
    assert control(stopped(walkers(plans=(frost,))), "Wait it out").text() == "Wait it out (3 hours)"
