"""Sending a group over the map, by real clicks."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_weather.edits.map import map_routes
from gm_weather.model.map import Land
from gm_weather.model.whereabouts import present_hex
from tests.maps import on_map
from tests.ui.driver import LEFT, NO_KEYS, click_entry
from tests.ui.mapping import click_hex, drawn, point_at

SHIFT = Qt.KeyboardModifier.ShiftModifier


def test_a_double_click_on_an_unpainted_neighbour_asks_for_the_land_and_goes(open_window):
    window = open_window(on_map("3,3", settings={"invented": True}))
    click_hex(window, "3,4")
    canvas = drawn(window)
    lands = QApplication.activePopupWidget()
    # An open menu gets the second click, wherever the pointer is.
    QTest.mouseDClick(lands, LEFT, NO_KEYS, lands.mapFromGlobal(canvas.mapToGlobal(canvas.pixel_of((3, 4)))))
    assert lands.isVisible()
    click_entry(lands, "Hills")
    drawn(window)
    assert window.document.campaign.map.hexes == {"3,4": Land("hills")}
    assert present_hex(window.document.group) == "3,4"


def test_a_nearer_point_that_is_added_later_is_visited_first(open_window):
    window = open_window(on_map("1,4"))
    click_hex(window, "11,4")
    click_hex(window, "9,2", SHIFT)
    click_hex(window, "3,2", SHIFT)
    way = [key for leg in window.document.group.route for key in leg.hexes[1:]]
    assert [key for key in way if key in ("3,2", "9,2", "11,4")] == ["3,2", "9,2", "11,4"]


def test_pointing_beyond_a_deep_river_gives_the_cause(open_window):
    window = open_window(on_map("2,4", deep_river=" ".join(f"5,{row}" for row in range(1, 9))))
    assert "The deep river cannot be crossed without a boat, or a known ford" in point_at(window, "8,4")


def test_pointing_at_a_way_with_too_many_legs_says_so(open_window, monkeypatch):
    monkeypatch.setattr(map_routes, "MAX_LEGS", 2)
    window = open_window(on_map("1,1", settings={"rows": 1}, forest="3,1"))
    assert "Click to go." in point_at(window, "3,1")
    assert "That way has 3 legs, and a route can have 2." in point_at(window, "5,1")
