"""What a GM reads in the middle of play: nothing covered, and nothing that misleads."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QApplication

from gm_weather.edits.route.route_edits import new_route
from gm_weather.model.character import Character
from gm_weather.model.minutes import HOUR
from gm_weather.model.route import Leg
from gm_weather.views.players.players_view import players_view
from tests.campaigns import ARLEN, PARTY, campaign, set_fatigue_points
from tests.ui.driver import click, control, fill, menu, press, roster, select, wear, words, write


def guards(count, **values):
    return campaign(people=[Character(f"Guard {n}") for n in range(count)], **values)


def with_horse():
    people = [Character("Arlen"), Character("Horse 1", species="Horse")]
    return new_route(campaign(people=people), PARTY, (Leg("Ford", 60),), "Home")


def area(widget):
    QApplication.processEvents()
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def heading(window):
    return window.roster.table.cells.rows[0].cells[0].detail


@pytest.mark.parametrize("count", [8, 9, 14])
def test_a_stop_and_a_refusal_cover_neither_the_roster_nor_the_tabs(open_window, count):
    window = open_window(guards(count, air=-5))
    click(window, "+1 day")
    fill(window, "Span", "soon", enter=True)
    strips = (window.notice.clock, window.notice.message)
    assert all(strip.isVisible() for strip in strips)
    for widget in (window.roster.table, window.roster.new_name, *window.ahead.tabs[:3], *window.clock.steps):
        assert not any(area(strip).intersects(area(widget)) for strip in strips)
    rows = window.roster.table.viewport()
    assert window.childAt(area(rows).center()) is rows
    click(window, "New character")
    click(window, "Forecast")


def test_a_route_and_a_question_fit_a_laptop_at_150_percent(open_window):
    window = open_window(new_route(guards(9, air=-25), PARTY, (Leg("The far side of the pass", 60),), "Home"))
    click(window, "+1 day")
    window.resize(910, 470)
    QApplication.processEvents()
    menu(window, "View", "Restore the Layout")
    assert (area(window).width(), area(window).height()) == (910, 470)
    assert area(window).contains(area(window.clock.players))
    card = window.advance_controller.display.card
    assert area(window.roster.new_name).bottom() < area(card).top()
    assert area(window).contains(area(card))


@pytest.mark.parametrize("rules", ["runequest", "weather-number", "mythras"])
def test_the_outlook_shows_a_party_of_eight_in_trouble_whole(open_window, qtbot, rules):
    people = [Character(f"Guard {n}", wearing=("Bronze Armour",) if n else ("Furs",)) for n in range(8)]
    window = open_window(campaign(rules, air=-25, wind=50, people=people), lines=54)
    press(window, "F8")
    table = window.ahead.outlook.table
    qtbot.waitUntil(lambda: not window.outlook_runner.busy, timeout=60_000)
    assert len(table.cells.columns) > 2
    QApplication.processEvents()
    assert len(table.cells.rows) == 8
    assert (table.verticalScrollBar().maximum(), table.horizontalScrollBar().maximum()) == (0, 0)


def test_the_timeline_follows_the_clock_once_the_roster_has(open_window, qtbot):
    window = open_window(with_horse())
    chart = window.ahead.timeline.chart
    click(window, "+1 hour")
    assert (window.clock.time.text(), chart.timeline.now) == ("09:00", 0)
    qtbot.waitUntil(lambda: chart.timeline.now == HOUR)


def test_the_forecast_follows_the_clock_on_a_route(open_window, qtbot):
    window = open_window(with_horse())
    click(window, "Forecast")
    today = window.ahead.forecast.days[0]
    assert today.day.date == "Sea 1"
    click(window, "+1 day")
    qtbot.waitUntil(lambda: today.day.date == "Sea 2")


def test_a_beast_walks_on_four_legs_and_is_not_named_twice(open_window):
    window = open_window(with_horse())
    click(window.camp, "Travel")
    assert [row.marks[0][0].icon for row in window.roster.table.cells.rows[1:]] == ["travel", "beast"]
    assert roster(window)["Horse 1"]["Character"] == "Horse 1"


@pytest.mark.parametrize(("hours", "left"), [(90, "89.8 / 90"), (0.5, "0.33 / 0.5")])
def test_wood_is_shown_to_a_tenth_until_its_last_hour(open_window, hours, left):
    window = open_window(campaign(fire=1, firewood=hours))
    click(window, "+10 min")
    assert control(window, "Firewood").text() == left


def test_a_group_that_cannot_move_is_not_said_to_travel(open_window):
    window = open_window(set_fatigue_points(with_horse(), [ARLEN], -24))
    click(window.camp, "Travel")
    assert "held up by Arlen" in heading(window)
    assert "travelling" not in heading(window)
    assert "beasts do not go on without their people" in words(window.camp)
    assert players_view(window.document.snapshot).groups[0].doing == "Unable to go on"


def test_a_drowned_fire_is_not_counted_in_the_heading(open_window):
    window = open_window(campaign(rain=20, fire=2))
    click(window, "+10 min")
    assert heading(window).endswith("halted in the open, the rain drowns the fire")


def test_healing_the_unwounded_starts_at_their_fatigue(open_window, dialogs):
    def heal_all(form):
        write(form, "all")
        press(form, "Return")

    window = open_window(set_fatigue_points(campaign(), [ARLEN], -24))
    select(window, "Arlen")
    dialogs.expect(heal_all)
    click(window, "Heal…")
    assert roster(window)["Arlen"]["Fatigue"] == "24 / 24"


def test_the_outlook_says_once_that_someone_is_down(open_window, qtbot):
    window = open_window(set_fatigue_points(campaign(), [ARLEN], -24))
    press(window, "F8")
    cells = window.ahead.outlook.table.cells
    qtbot.waitUntil(lambda: cells.rows[0].cells[1].words == "Down already", timeout=60_000)


def test_on_the_players_screen_a_rest_gives_way_to_later_news(open_window):
    window = open_window(set_fatigue_points(campaign(), [ARLEN], 0))
    click(window, "Rest 8 h")

    def told():
        return " ".join(each.text for each in players_view(window.document.snapshot).events)

    assert "got some rest" in told()
    wear(window, "Furs")
    assert "Furs" in told()
    assert "got some rest" not in told()


def test_the_stores_stay_where_they_are_through_a_day_on_the_road(open_window):
    window = open_window(with_horse())
    before = area(control(window, "Food"))
    for name in ("+4 h", "Halt", "Rest 8 h", "Camp", "+1 day", "Travel"):
        click(window, name)
        assert area(control(window, "Food")) == before, name
