"""The journey and the scene: what fits a laptop, what is left out, and what is remembered."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea

from gm_weather.edits.campaign_edits import set_stop
from gm_weather.edits.map.map_routes import go_to
from gm_weather.edits.membership_edits import split_off
from gm_weather.model.character import Character
from gm_weather.model.defaults import examples
from gm_weather.model.entries import Note
from gm_weather.model.minutes import HOUR
from gm_weather.model.weather import Plan
from tests.campaigns import PARTY, campaign, changed_campaign, entries
from tests.maps import on_map
from tests.ui.driver import LEFT, NO_KEYS, choose, click, control, menu, press, select
from tests.ui.mapping import drawn

RULES = ["runequest", "weather-number", "mythras"]
NAMES = ["Ysolt", "Darrec", "Old Tamsin", "Mbele", "Quackjohn", "Grukk"]
PEOPLE = [Character(name, wearing=("Warm Clothes", "Wool Cloak", "Bedroll")) for name in NAMES[:-1]]
PEOPLE.append(Character(NAMES[-1], wearing=("Bedroll",)))
BEASTS = [*(Character(f"Horse {n}", species="Horse") for n in range(6)), Character("Mule", species="Mule")]
BLIZZARD = Plan("Blizzard", start=2 * HOUR, end=30 * HOUR, temperature=-30, wind=60, precipitation=1)
TRAVEL = {"Travel", "Route…", "Routine…", "Forage…", "Route", "Map"}


def journey(rules="runequest"):
    group = {"plans": (BLIZZARD,), "food": 60, "water": 40}
    game = changed_campaign(on_map("2,1", people=[*PEOPLE, *BEASTS], group=group), rules=rules)
    return go_to(game, PARTY, ["2,8"])


def sized(window, width=1366, height=720):
    window.resize(width, height)
    QTest.qWait(10)
    assert (window.width(), window.height()) == (width, height)
    return window


def area(widget):
    QApplication.processEvents()
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def ask(window, qtbot):
    click(window, "+4 h")
    qtbot.waitUntil(lambda: not window.advance_controller.busy)
    assert window.advance_controller.display.card.isVisible()
    return window.advance_controller.display.card


def buttons(parent):
    """Where each starts. Chips, which come and go, are left out."""
    QApplication.processEvents()
    shown = [each for each in parent.findChildren(QAbstractButton) if each.isVisible()]
    return {each: area(each).topLeft() for each in shown if not each.property("removes")}


def offered(window):
    return {each.text() for each in buttons(window)}


def log_rows(window):
    return window.log.view.viewport().height() // window.log.view.verticalHeader().defaultSectionSize()


def scrolling(window):
    QTest.qWait(10)
    views = [window.roster.table, *window.findChildren(QScrollArea)]
    return [
        view
        for view in views
        if view.isVisible() and (view.verticalScrollBar().maximum() or view.horizontalScrollBar().maximum())
    ]


@pytest.mark.parametrize("rules", RULES)
def test_a_journey_fits_a_laptop_with_a_question_and_nothing_scrolls(each_font, open_window, qtbot, rules):
    window = sized(open_window(journey(rules)))
    before = area(drawn(window))
    card = ask(window, qtbot)
    chart = area(drawn(window))
    assert chart == before
    assert chart.width() >= 700 and chart.height() >= 420
    assert chart.contains(area(card))
    assert len(window.roster.table.cells.rows) >= 8
    assert log_rows(window) >= 4
    assert scrolling(window) == []


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("beasts", "rows"), [([], 9), (BEASTS, 6)])
def test_a_scene_gives_the_room_to_the_roster_and_the_log(each_font, open_window, rules, beasts, rows):
    window = sized(open_window(campaign(rules, people=[*PEOPLE, *beasts])))
    assert min(window.roster.width(), window.log.width()) >= 800
    assert window.docks["Roster"].height() + window.docks["Log"].height() > 720 // 2
    assert log_rows(window) >= rows
    assert scrolling(window) == []


def test_the_log_lends_its_room_to_the_outlook_and_has_it_back(open_window):
    window = sized(open_window(campaign(people=[*PEOPLE, *BEASTS])))
    before = area(window.log)
    click(window, "Outlook")
    assert area(window.log).height() < before.height()
    click(window, "Timeline")
    assert area(window.log) == before


@pytest.mark.parametrize("width", [800, 1366])
def test_a_question_in_a_scene_hides_neither_the_roster_nor_the_log(each_font, open_window, qtbot, width):
    window = open_window(journey())
    press(window, "F4")
    sized(window, width)
    assert area(window.ahead).contains(area(ask(window, qtbot)))


def test_a_journey_works_at_800_pixels(each_font, open_window, qtbot):
    window = sized(open_window(journey()), 800)
    assert area(drawn(window)).contains(area(ask(window, qtbot)))
    shown = [each for each in buttons(window) if not each.visibleRegion().isEmpty()]
    assert [each.text() for each in shown if not window.rect().contains(area(each))] == []
    assert window.roster.table.horizontalScrollBar().maximum() == 0


def test_a_large_screen_gives_most_to_the_map_and_more_to_the_roster_and_the_log(each_font, open_window):
    window = sized(open_window(journey()), 2560, 1400)
    chart = area(drawn(window))
    assert chart.width() * chart.height() > 2560 * 1400 * 0.4
    assert log_rows(window) >= 8
    assert all(width for width, _ in window.roster.table.widths[2:])


@pytest.mark.parametrize("example", examples(), ids=lambda example: example.name)
def test_an_example_opens_with_its_notes_in_view_and_then_follows_what_is_new(open_window, example):
    window = sized(open_window())
    click(window, example.name)
    QTest.qWait(50)
    view = window.log.view
    notes = entries(window.document.campaign, Note)
    assert view.rowAt(0) == 0
    assert notes and view.entries(range(log_rows(window)))[: len(notes)] == notes
    click(window, "In water")
    assert view.verticalScrollBar().value() == view.verticalScrollBar().maximum() > 0


def test_travel_is_one_click_away_from_a_scene(open_window):
    window = open_window(campaign())
    assert offered(window) & TRAVEL == set()
    click(window, "+ Plan a journey")
    assert offered(window) & TRAVEL == TRAVEL - {"Map"}
    press(window, "F4")
    assert offered(window) & TRAVEL == set()


@pytest.mark.parametrize("rules", RULES)
def test_magic_by_rows_is_offered_only_in_mythras(open_window, rules):
    shown = offered(open_window(campaign(rules)))
    assert ("Magic…" in shown, "Effect…" in shown) == (rules == "mythras", True)


def test_going_underground_from_the_road_is_one_step_and_makes_a_scene(open_window):
    window = open_window(set_stop(journey(), "beasts' share", False))
    assert window.document.group_snapshot.activity == "travel"
    choose(window, "Shelter", "Underground")
    click(window, "+1 hour")
    assert (window.area.arrangement, window.document.group.travelled) == ("scene", 0)
    assert offered(window) & {"Travel", "Route…", "Map"} == set()
    assert window.focusWidget() is window.camp.shelter
    choose(window, "Shelter", "Tent")
    assert control(window, "The map").isVisible()


def test_the_gms_choice_of_arrangement_outlasts_an_advance(open_window):
    window = open_window(journey())
    press(window, "F4")
    click(window, "+1 hour")
    assert window.area.arrangement == "scene"


def test_one_key_gives_the_map_the_window_and_gives_it_back(open_window):
    window = sized(open_window(journey()))
    before = area(drawn(window))
    press(window, "F3")
    assert area(drawn(window)).width() == 1366 and area(drawn(window)).height() > 520
    assert drawn(window).hasFocus()
    press(window, "F3")
    assert area(drawn(window)) == before
    click(window, "Whole window")
    press(window, "F5")
    assert window.roster.table.hasFocus() and area(drawn(window)) == before


def drag_top_of_log(window, pixels):
    gap = window.docks["Log"].geometry().topLeft() + QPoint(100, -3)
    QTest.mousePress(window.area, LEFT, NO_KEYS, gap)
    QTest.mouseMove(window.area, gap - QPoint(0, pixels))
    QTest.qWait(20)
    QTest.mouseRelease(window.area, LEFT, NO_KEYS, gap - QPoint(0, pixels))


def test_each_arrangement_keeps_the_gms_sizes_for_the_next_evening(open_window):
    window = open_window(journey())
    heights = []
    for pixels in (90, 40):
        heights.append(area(window.log).height() + pixels)
        drag_top_of_log(window, pixels)
        assert area(window.log).height() == heights[-1]
        press(window, "F4")
    press(window, "F3")
    window.close()
    window = sized(open_window(journey()), 1366, 768)
    for height in heights:
        assert area(window.log).height() == height
        press(window, "F4")
    menu(window, "View", "Restore the Layout")
    assert area(window.log).height() == heights[0] - 90


def test_no_button_moves_with_the_selection(open_window):
    window = sized(open_window(split_off(journey(), PARTY, ["grukk"], "Scouts")))
    select(window, "Grukk")
    choose(window, "Shelter", "Haven")
    before = buttons(window.area)
    for name in ("Ysolt", "▸ 6 Horses, 1 Mule", "Party", "Scouts"):
        select(window, name)
        after = buttons(window.area)
        assert [each.text() for each in before if after.get(each, before[each]) != before[each]] == [], name


def test_a_refusal_stands_above_a_question(open_window, qtbot):
    window = sized(open_window(journey()))
    card = ask(window, qtbot)
    before = area(card)
    control(window, "Span").setFocus()
    press(window, "X", "Return")
    assert area(card) == before
    assert window.notice.message.isVisible() and area(window.notice.message).bottom() < before.top()
