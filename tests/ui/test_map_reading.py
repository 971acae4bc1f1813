"""A dropped picture reads itself, in the window and from the command line."""

import json
import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit

from gm_weather.cli.main import main
from gm_weather.edits.map import map_edits
from gm_weather.model.hex_grid import Grid, hex_key
from gm_weather.model.map import Origin, Place
from gm_weather.model.work import run_to_end
from gm_weather.storage.campaign_file import load
from gm_weather.storage.codec import encode
from gm_weather.ui.map.players_map import map_picture
from gm_weather.views.map.map_view import gm_map
from tests.campaigns import campaign
from tests.drawn_maps import Sheet, with_grid, with_land
from tests.map_pictures import file_of, filled
from tests.maps import on_map, pixel_of
from tests.ui.driver import answer, choose, click, control, fill, menu, press, words
from tests.ui.mapping import click_hex, double_click_hex, drag, drawn, drop, mark, point_at, searched

COAST = Sheet(Grid(14, 9), 44, squeeze=0.97)
# A bay reaches into the forest from the top.
LAND = {hex_: "sea" if 6 <= hex_[0] <= 9 and hex_[1] <= 6 else "forest" for hex_ in COAST.hexes}


@pytest.fixture
def saved(qapp, tmp_path):
    def save(image, name="map.png"):
        (tmp_path / name).write_bytes(file_of(image))
        return tmp_path / name

    return save


@pytest.fixture
def coast(saved):
    return saved(with_grid(COAST, with_land(COAST, LAND, 5)))


def share_right(chart):
    return sum(chart.terrain_at(hex_) == name for hex_, name in LAND.items()) / len(LAND)


def test_from_a_picture_to_a_journey_round_its_bay(open_window, dialogs, coast):
    window = open_window(campaign())

    def fit(form):
        mark(searched(form), COAST.pixel((3, 2), 0.2))
        fill(form, "Its number", "1713")
        mark(form, COAST.pixel((8, 8)))
        assert "14 × 9 hexes of 10 km, from 1512 to 2820." in words(form)
        click(form, "OK")

    dialogs.expect(fit)
    drop(window, coast)
    drawn(window)
    assert "Show it the land" in words(window)
    drag(window, "2,2", "2,7")
    assert (window.document.campaign.map.read, "Now choose another terrain" in words(window)) == ({}, True)
    choose(window, "Paint with", "Sea")
    drag(window, "7,1", "7,5")
    assert share_right(window.document.campaign.map) > 0.95
    press(window, "Ctrl+Z")
    assert (window.document.campaign.map.read, len(window.document.campaign.map.hexes)) == ({}, 6)
    press(window, "Ctrl+Shift+Z")
    click(window, "Paint")
    click_hex(window, "4,2")
    assert point_at(window, "11,2").startswith("Forest · 2513")
    double_click_hex(window, "11,2")
    route = window.document.group.route
    assert (route[-1].to, {leg.terrain for leg in route}) == ("hex 2513", {"forest"})
    assert window.document.group.travelled > 0


def test_filling_in_can_be_stopped_resumed_and_forgotten(open_window, dialogs, coast):
    window = open_window(campaign())
    dialogs.expect(lambda form: click(searched(form), "OK"))
    drop(window, coast)
    drawn(window)
    click(window, "Fill in the rest")
    drag(window, "2,2", "2,7")
    choose(window, "Paint with", "Sea")
    drag(window, "7,1", "7,5")
    assert not window.document.campaign.map.read
    click(window, "Fill in the rest")
    assert share_right(window.document.campaign.map) > 0.95
    menu(window, "Map", "Forget the Land That Was Read")
    assert not window.document.campaign.map.read


@pytest.mark.parametrize("clicks", [[], [(24, 21), (24, 64)]])
def test_thirty_by_twenty_hexes_are_found_with_rough_clicks_or_none(open_window, dialogs, saved, clicks):
    window = open_window(campaign())

    def fit(form):
        if clicks:
            click(searched(form), "Start Again")
            click(form, "OK")
            assert form.fault.text().startswith("Click near the centre of a hex")
            mark(form, *clicks)
        answer("OK", Each_hex="6 miles")(searched(form))

    dialogs.expect(fit)
    drop(window, saved(with_grid(Sheet(Grid(30, 20), 40))))
    chart = window.document.campaign.map
    assert (chart.columns, chart.rows, round(chart.hex_km, 2)) == (30, 20, 9.66)
    assert (chart.picture.hex_pixels, chart.picture.lane_pixels) == (pytest.approx(40, abs=0.03), None)


@pytest.mark.parametrize(
    ("margin", "typed", "first"), [(85, "", "0101"), (1, "0201", "0000"), (1, "2012", "1811")]
)
def test_the_numbers_are_the_books(open_window, dialogs, saved, margin, typed, first):
    sheet = Sheet(Grid(6, 4), 80, margin=margin)
    window = open_window(campaign())

    def fit(form):
        mark(searched(form), sheet.pixel((3, 2)))
        answer("OK", Its_number=typed)(form)

    dialogs.expect(fit)
    drop(window, saved(with_grid(sheet)))
    chart = window.document.campaign.map
    assert (chart.grid, chart.first_hex) == (sheet.grid, first)
    assert pixel_of(chart, "1,1") == pytest.approx(sheet.pixel((1, 1)), abs=2)


@pytest.mark.parametrize("odd_lower", [False, True])
def test_a_cropped_map_is_numbered_as_most_are_unless_the_gm_says_otherwise(
    open_window, dialogs, saved, odd_lower
):
    sheet = Sheet(Grid(12, 9, odd_shifted=odd_lower), 60)
    left, top = 163, 37 + 30 * odd_lower

    def cropped(hex_):
        x, y = sheet.pixel(hex_)
        return x - left, y - top

    def fit(form):
        mark(searched(form), cropped((6, 4)))
        fill(form, "Its number", "0604")
        if odd_lower:
            click(form, "Half the numbers are one out")
        click(form, "OK")

    window = open_window(campaign())
    dialogs.expect(fit)
    drop(window, saved(with_grid(sheet).copy(left, top, 420, 400)))
    chart = window.document.campaign.map
    for hex_, number in (((6, 4), "0604"), ((7, 4), "0704"), ((5, 6), "0506")):
        assert pixel_of(chart, hex_key(chart.numbered(number))) == pytest.approx(cropped(hex_), abs=3)


def test_a_place_on_a_badly_fitted_picture_is_in_its_printed_hex_once_fitted_well(
    open_window, dialogs, saved
):
    sheet = Sheet(Grid(30, 20), 40)
    window = open_window(campaign())
    dialogs.expect(lambda form: click(searched(form), "OK"))
    drop(window, saved(with_grid(sheet)))
    chart = window.document.campaign.map
    bad = replace(
        chart, columns=28, rows=19, picture=replace(chart.picture, origin=Origin(24, 21), hex_pixels=42.67)
    )
    there = hex_key(bad.grid.hex_at(bad.picture.point(bad.grid, (717, 581))))
    window.document.apply("a bad fit", map_edits.set_map, replace(bad, first_hex="0101"), 1)
    window.document.apply("a place", map_edits.set_place, Place("Ford", there))

    def fit(form):
        click(form, "By its printed hexes")
        click(searched(form), "OK")

    dialogs.expect(fit)
    menu(window, "Map", "Fit the Picture Again…")
    chart = window.document.campaign.map
    assert (chart.grid, chart.places[0].hex) == (sheet.grid, "21,15")


def test_ok_during_the_search_waits_for_it(open_window, dialogs, coast):
    window = open_window(campaign())

    def hurry(form):
        click(searched(form), "By its printed hexes")
        assert form.busy
        form.accept()
        searched(form)

    dialogs.expect(hurry)
    drop(window, coast)
    assert window.document.campaign.map.grid == COAST.grid


def test_a_place_takes_a_crossing_a_dry_well_and_a_note(open_window, dialogs):
    window = open_window(on_map("2,2"))

    def name(form):
        assert not control(form, "It is dry, as they will find").isEnabled()
        choose(form, "Crossing", "A ford")
        click(form, "A well")
        click(form, "It is dry, as they will find")
        form.findChild(QPlainTextEdit).setPlainText("A toll\nof <b>2 L.")
        answer("OK", Name="Abez")(form)

    click(window, "Paint")
    click(window, "Places")
    dialogs.expect(name)
    click_hex(window, "4,3")
    click(window, "Paint")
    assert point_at(window, "4,3").startswith("Abez · dry well, ford · plain · 0403 · A toll of <b>2 L.")


def test_the_settings_number_a_blank_sheet_and_have_it_invented(open_window, dialogs):
    window = open_window(on_map("2,2"))

    def settle(form):
        answer("OK", First_hex="first")(form)
        assert "is not a hex's number" in form.fault.text()
        click(form, "The land is invented as they go")
        answer("OK", First_hex="a1")(form)

    dialogs.expect(settle)
    menu(window, "Map", "Settings…")
    assert (window.document.campaign.map.first_hex, window.document.campaign.map.invented) == ("A1", True)
    menu(window, "Map", "Lift All the Fog")
    assert len(window.document.campaign.map.seen) == 12 * 8
    menu(window, "Map", "Reset the Fog")
    assert len(window.document.campaign.map.seen) <= 1


def test_a_deep_river_is_a_wider_line_than_a_river(qapp):
    def water_pixels(name):
        game = on_map("1,1")
        chart = map_edits.painted(game.map, ["5,3", "5,4", "5,5"], "terrain", name)
        image = run_to_end(map_picture(gm_map(game, chart)))
        row = (image.pixelColor(x, round(image.height() * 0.45)) for x in range(image.width()))
        return sum(colour.blue() > colour.red() + 60 for colour in row)

    assert water_pixels("deep river") > 1.5 * water_pixels("river") > 0


def test_the_command_line_fits_a_picture_and_reads_its_land(coast, saved, tmp_path, capsys):
    path = tmp_path / "game.gmweather"
    path.write_bytes(encode(campaign()))
    assert main(["map", str(path), "--picture", str(coast), "--hex-km", "5"]) == 0
    assert "Found a printed grid: 14 × 9 hexes of 5 km" in capsys.readouterr().out
    plain = json.loads(path.read_text(encoding="utf-8"))
    assert plain["map"]["picture"]["lane_pixels"] == pytest.approx(COAST.picture.lane_pixels, abs=0.1)
    assert main(["map", str(path), "--read-land"]) == 1
    assert "two terrains" in capsys.readouterr().err

    game = map_edits.paint(load(path), ["2,2", "2,3", "2,4", "12,7"], "terrain", "forest")
    game = map_edits.set_seen(
        map_edits.paint(game, ["7,2", "7,3", "8,4"], "terrain", "sea"), ["3,3"], seen=True
    )
    path.write_bytes(encode(game))
    larger = saved(
        with_grid(COAST._replace(step=88, margin=2), with_land(COAST._replace(step=88, margin=2), LAND, 5)),
        "large.png",
    )
    assert main(["map", str(path), "--picture", str(larger), "--read-land"]) == 0
    assert "Read 119 hexes" in capsys.readouterr().out
    chart = load(path).map
    assert (share_right(chart) > 0.95, chart.seen, chart.hexes) == (True, ("3,3",), game.map.hexes)


def test_with_no_printed_grid_the_command_needs_a_distance(saved, tmp_path, capsys):
    path = tmp_path / "game.gmweather"
    path.write_bytes(encode(campaign()))
    command = ["map", str(path), "--picture", str(saved(filled("tan")))]
    assert (main(command), "--across" in capsys.readouterr().err, load(path).map) == (1, True, None)
    assert main([*command, "--across", "300km", "--hex-km", "10"]) == 0
    assert load(path).map.picture.hex_pixels == 20


def test_showing_a_map_does_not_load_numpy():
    modules = ("cli.map_command", "ui.main_window", "ui.panels.map_panel", "ui.map.picture_form")
    imports = ", ".join(f"gm_weather.{name}" for name in modules)
    subprocess.run(
        [sys.executable, "-c", f"import sys, {imports}; assert 'numpy' not in sys.modules"], check=True
    )
