from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_weather.edits.map.map_routes import put_group
from gm_weather.edits.membership_edits import split_off
from gm_weather.model.character import Character
from gm_weather.model.defaults import resource
from gm_weather.model.hex_grid import hex_of
from gm_weather.model.map import Land, Place
from gm_weather.model.whereabouts import present_hex
from gm_weather.storage.campaign_file import load
from gm_weather.views.map.map_view import players_map
from tests.campaigns import PARTY, campaign
from tests.map_pictures import file_of, filled
from tests.maps import on_map
from tests.ui.driver import (
    LEFT,
    NO_KEYS,
    answer,
    choose,
    click,
    click_entry,
    control,
    fill,
    menu,
    press,
    words,
    write,
)
from tests.ui.mapping import NO_BUTTON, click_hex, double_click_hex, drag, drawn, drop, mark, move, point_at

SHIFT = Qt.KeyboardModifier.ShiftModifier
TOWN = Place("Saltmarket", "2,7", haven=True)


def where(window):
    return present_hex(window.document.group)


def way(window):
    return [key for leg in window.document.group.route for key in leg.hexes[1:]]


def colour_at(window, hex_):
    canvas = drawn(window)
    return (
        canvas.grab().toImage().pixelColor(canvas.pixel_of(hex_) + QPoint(0, round(canvas.camera.scale / 3)))
    )


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_from_a_dropped_picture_to_a_played_journey_by_mouse(open_window, dialogs, tmp_path, kind):
    path = tmp_path / f"Our map.{kind}"
    path.write_bytes(file_of(filled("#c08040"), kind))
    window = open_window(campaign())

    def fit(dialog):
        mark(dialog, (100, 200), (500, 200))
        answer("OK", Distance="100 km", Each_hex="10")(dialog)

    dialogs.expect(fit)
    drop(window, path)
    assert window.document.campaign.map.picture.hex_pixels == pytest.approx(40, abs=0.2)
    assert "Show it the land" in words(window)
    click(window, "Paint")
    assert "Click the hex where Party is." in words(window)
    click_hex(window, "3,3")
    assert point_at(window, "3,6") == "Plain · 0306. 30 km, about 1½ days. Click to go."
    double_click_hex(window, "3,6")
    assert (where(window), window.document.group.travelled) == ("3,6", 30)
    assert colour_at(window, (9, 5)).red() == pytest.approx(0xC0, abs=3)


def test_from_a_picture_to_a_played_journey_by_keyboard(open_window, dialogs, tmp_path):
    path = tmp_path / "map.png"
    path.write_bytes(file_of(filled("tan")))
    window = open_window(campaign())

    def fit(dialog):
        fill(dialog, "Distance", "600", enter=True)

    dialogs.expect(fit)
    drop(window, path)
    assert window.document.campaign.map.hex_km == 10
    drawn(window)
    press(window, "F9", "Escape", "Return")
    column, row = map(int, where(window).split(","))
    press(window, "Down", "Down", "Shift+Return", "Right", "Return")
    assert way(window) == [f"{column},{row + 1}", f"{column},{row + 2}", f"{column + 1},{row + 2}"]
    press(window, "Space")
    drawn(window)
    assert where(window) == f"{column + 1},{row + 2}"


def test_on_a_blank_sheet_the_land_is_invented_as_they_go(open_window, dialogs):
    window = open_window(campaign())
    dialogs.expect(answer("OK", Columns=12, Rows=8))
    menu(window, "Map", "Blank Sheet…")
    click_hex(window, "3,3")
    click_hex(window, "3,4")
    click_entry(QApplication.activePopupWidget(), "Marsh")
    assert window.document.campaign.map.hexes == {"3,4": Land("marsh")}
    assert [(leg.km, leg.terrain) for leg in window.document.group.route] == [(10, "marsh")]


def test_a_blank_sheet_is_explored_by_keyboard_alone(open_window, dialogs):
    window = open_window(campaign())
    dialogs.expect(answer("OK", Columns=12, Rows=8))
    menu(window, "Map", "Blank Sheet…")
    drawn(window)
    press(window, "Return")
    column, row = hex_of(where(window))
    press(window, "Down", "Space", "M", "M", "Return")  # past Mountain
    drawn(window)
    south = f"{column},{row + 1}"
    assert window.document.campaign.map.hexes == {south: Land("marsh")}
    assert where(window) == south


def test_after_a_typed_distance_the_gm_is_asked_where_they_are(open_window):
    window = open_window(on_map("2,4"))
    press(window, "Ctrl+T", "Ctrl+A")
    write(window, "2 km forest")
    press(window, "Return")
    drawn(window)
    assert "Click the map to say where they are." in words(window.notice)
    assert "Where is Party now?" in point_at(window, "3,4")
    click_hex(window, "3,4")
    assert (where(window), window.document.group.route) == ("3,4", ())
    click_hex(window, "3,6")
    assert way(window) == ["3,5", "3,6"]


def test_a_place_that_they_have_found_is_no_longer_called_secret(open_window):
    window = open_window(on_map("2,4", places=[Place("The barrow", "2,5", secret=True)]))
    assert "secret" in point_at(window, "2,5")
    double_click_hex(window, "2,5")
    assert where(window) == "2,5"
    assert "secret" not in point_at(window, "2,5")


def test_the_hint_beneath_the_map_keeps_clear_of_the_edge(open_window):
    window = open_window(on_map())
    drawn(window)
    image = window.ahead.map.footer.grab().toImage()
    assert len({image.pixel(x, y) for x in range(6) for y in range(image.height())}) == 1


def test_a_click_makes_the_route_with_its_camps_and_shift_bends_it(open_window):
    window = open_window(on_map("2,1", places=[TOWN]))
    assert window.ahead.tabs[3].text() == "Map"
    click_hex(window, "2,7")
    assert (len(way(window)), window.document.campaign.minute) == (6, 0)
    while not drawn(window).overlay.camps:
        QTest.qWait(5)
    # 24 km a day, from hex 2,1, which stands half a hex down.
    assert [round(camp.point[1], 1) for camp in drawn(window).overlay.camps[:2]] == [2.9, 5.3]
    click_hex(window, "5,4", SHIFT)
    assert ("5,4" in way(window), way(window)[-1]) == (True, "2,7")
    press(window, "Ctrl+Z")
    assert len(way(window)) == 6


def test_an_island_is_refused_in_the_window(open_window):
    window = open_window(on_map(sea="6,3 6,5 5,4 5,5 7,4 7,5"))
    assert "sea cannot be crossed" in point_at(window, "6,4")
    click_hex(window, "6,4")
    assert "There is no way to hex 0604" in words(window)
    assert not window.document.group.route


def test_the_profile_is_offered_only_where_the_height_varies(open_window):
    window = open_window(on_map("2,2", hills="4,2"))
    click_hex(window, "2,6")
    assert not window.ahead.map.profile.isVisible()
    click_hex(window, "4,2")
    click(window, "Profile")
    assert [place.elevation for place in control(window, "Route chart").profile.places] == [0, 0, 400]
    press(window, "Ctrl+Z")
    assert control(window, "The map")


def test_the_clocks_field_takes_a_place_on_the_map(open_window):
    window = open_window(on_map("2,4", places=[TOWN]))
    press(window, "Ctrl+T")
    write(window, "saltmarket")
    press(window, "Return")
    click(window, "Push on")
    drawn(window)
    assert where(window) == "2,7"


def test_a_click_on_another_group_goes_to_them_and_offers_to_rejoin(open_window):
    game = split_off(on_map("2,2", people=[Character("Arlen"), Character("Bree")]), PARTY, ["bree"], "Scouts")
    window = open_window(put_group(game, "group scouts", "2,4"))
    # 20 km of plain, at 3 km an hour.
    assert point_at(window, "2,4").endswith("Scouts: 7 hours' march away. Click to go to Scouts.")
    double_click_hex(window, "2,4")
    click(window, "Go on")
    click(window, "Rejoin Scouts")
    assert (len(window.document.campaign.groups), where(window)) == (1, "2,4")


def test_each_stroke_is_one_undo_and_skips_no_hex(open_window):
    window = open_window(on_map())
    before = colour_at(window, (6, 4))
    click(window, "Paint")
    choose(window, "Paint with", "Sea")
    drag(window, "6,1", "6,8")
    assert window.document.campaign.map.hexes == {f"6,{row}": Land("sea") for row in range(1, 9)}
    assert colour_at(window, (6, 4)).blue() > colour_at(window, (6, 4)).red()
    click(window, "Fill")
    choose(window, "Paint with", "Desert")
    click_hex(window, "9,3")
    assert len(window.document.campaign.map.hexes) == 7 * 8
    click(window, "Climate")
    click(window, "7")
    choose(window, "Paint with", "Tundra")
    click_hex(window, "3,4")
    assert sum(land.climate == "tundra" for land in window.document.campaign.map.hexes.values()) == 7
    drawn(window).setFocus()
    press(window, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Escape")
    assert (window.document.campaign.map.hexes, colour_at(window, (6, 4))) == ({}, before)


def test_the_keyboard_paints_and_names_places(open_window, dialogs):
    window = open_window(on_map("2,2"))
    press(window, "Ctrl+Shift+B", "Right", "Shift+Down", "Shift+Down")
    assert set(window.document.campaign.map.hexes) <= {"3,2", "3,3", "3,4"}
    press(window, "Escape")
    assert set(window.document.campaign.map.hexes) == {"3,2", "3,3", "3,4"}
    menu(window, "Map", "At This Hex…")
    dialogs.expect(answer("OK", Name="The <b>lair</b>", A_well=True))
    click_entry(QApplication.activePopupWidget(), "Name a Place Here…")
    assert window.document.campaign.map.places == (
        Place("The <b>lair</b>", "3,4", well=True, id="place the <b>lair</b>"),
    )


def test_over_a_picture_paint_shows_only_while_painting(open_window, dialogs, tmp_path):
    path = tmp_path / "map.png"
    path.write_bytes(file_of(filled("#c08040")))
    window = open_window(on_map(sea="6,4"))
    dialogs.expect(answer("OK", Distance=120))
    drop(window, path)
    assert colour_at(window, (6, 4)) == QColor("#c08040")
    click(window, "Paint")
    assert colour_at(window, (6, 4)).blue() > 0xA0


def test_the_fog_brush_and_the_players_view(open_window):
    window = open_window(on_map("2,2", forest="9,5"))
    forest = colour_at(window, (9, 5))
    click(window, "Players' view")
    assert colour_at(window, (9, 5)).lightness() < 70
    click(window, "Paint")
    click(window, "Fog")
    click_hex(window, "9,5")
    assert colour_at(window, (9, 5)) == forest
    choose(window, "Paint with", "Hide")
    click_hex(window, "9,5")
    assert colour_at(window, (9, 5)).lightness() < 70


def test_undo_after_a_days_march_leaves_the_players_map_as_it_was(open_window):
    window = open_window(on_map("2,1", places=[Place("The lair", "2,2", secret=True), TOWN]))

    def copied():
        menu(window, "Map", "Copy the Players' Map")
        return QApplication.clipboard().image()

    click_hex(window, "2,7")
    before = (players_map(window.document.campaign), copied())
    press(window, "Ctrl+4")
    drawn(window)
    assert players_map(window.document.campaign).chart.places[0].name == "The lair"
    assert copied() != before[1]
    press(window, "Ctrl+Z")
    assert (players_map(window.document.campaign), copied()) == before


def test_panning_and_zooming_leave_the_same_picture_as_drawing_it_afresh(open_window):
    window = open_window(load(resource("examples/hexcrawl.gmweather")))
    canvas = drawn(window)
    at = canvas.pixel_of((8, 4))
    for _ in range(2):
        wheel = QWheelEvent(
            QPointF(at),
            QPointF(at),
            QPoint(),
            QPoint(0, 120),
            NO_BUTTON,
            NO_KEYS,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(canvas, wheel)
    assert (canvas.pixel_of((8, 4)) - at).manhattanLength() <= 2
    QTest.mousePress(drawn(window), LEFT, NO_KEYS, at)
    for step in range(1, 6):
        move(drawn(window), at + QPoint(37, 11) * step, LEFT)
    QTest.mouseRelease(canvas, LEFT, NO_KEYS, at + QPoint(185, 55))
    assert not window.document.group.route
    canvas.setFocus()
    press(window, "Escape")
    canvas.point_at(None)
    panned = drawn(window).grab().toImage()
    for _ in range(2):
        click(window, "Players' view")
        drawn(window)
    assert canvas.grab().toImage() == panned


@pytest.mark.parametrize("example", ["pass", "hexcrawl"])
def test_an_examples_map_has_room_and_every_name_is_clear_of_the_others(open_window, example):
    window = open_window(load(resource(f"examples/{example}.gmweather")), lines=54)
    while example == "pass" and not drawn(window).overlay.camps:
        QTest.qWait(10)
    canvas = drawn(window)
    table = window.roster.table
    assert (canvas.height() > 230, table.verticalScrollBar().maximum()) == (True, 0)
    places = window.document.campaign.map.places
    in_view = [place.name for place in places if canvas.rect().contains(canvas.pixel_of(hex_of(place.hex)))]
    assert len(in_view) > 4
    assert sorted(canvas.overlay.labels) == sorted(in_view)
    assert not any(one.intersects(other) for one, other in combinations(canvas.overlay.labels.values(), 2))


def test_removing_the_map_brings_back_the_route_tab(open_window):
    window = open_window(on_map())
    menu(window, "Map", "Remove the Map")
    press(window, "F9")
    assert window.ahead.tabs[3].text() == "Route"
    assert control(window, "Plan a Route…")
