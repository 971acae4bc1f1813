"""Nothing made for the players shows what is under the fog, or names a secret place."""

import base64
import math
import random
import re
from contextlib import suppress

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_weather.cli.main import main
from gm_weather.drafts.map_fit import fitted_by_distance, under_same_grid
from gm_weather.edits.character_edits import set_switch
from gm_weather.edits.map import map_edits
from gm_weather.edits.map.map_routes import go_to, put_group, show_where
from gm_weather.edits.route import route_edits
from gm_weather.engine.advance import advance
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.handouts.chat import chat_text
from gm_weather.handouts.formats import log_file
from gm_weather.handouts.log_extract import LogOptions
from gm_weather.model.character import Character
from gm_weather.model.hex_grid import hexes_by_key
from gm_weather.model.map import Map, Picture, Place
from gm_weather.model.minutes import DAY
from gm_weather.model.record import Refusal
from gm_weather.model.work import run_to_end
from gm_weather.storage.codec import decode, encode
from gm_weather.ui.map.picture import image_of
from gm_weather.ui.map.players_map import map_picture
from gm_weather.views.map.map_text import known_hex_words
from gm_weather.views.map.map_view import players_map
from gm_weather.views.players.players_view import players_view
from tests.campaigns import PARTY, campaign
from tests.map_pictures import file_of, filled, two_coloured
from tests.maps import marched, on_map, pixel_of
from tests.ui.driver import click, click_entry, menu, picking, players_key, press, words
from tests.ui.mapping import click_hex, double_click_hex, drawn, point_at

LAIR = Place("Xyzzy", "2,7", secret=True, haven=True)
# From 2,2 to 2,4.
SEEN = ["2,1", "2,2", "2,3", "2,4", "2,5", "1,2", "1,3", "1,4", "1,5", "3,2", "3,3", "3,4", "3,5"]


def explored(fogged, hex_pixels=40):
    """What they have seen is grey, but for a sign in a hex that they only looked into."""
    game = on_map("2,2", places=[LAIR])
    picture = two_coloured(game.map.grid, SEEN, "#808080", fogged, hex_pixels, sign="2,5")
    game = map_edits.set_map(game, replace(game.map, picture=picture))
    return marched(go_to(game, PARTY, ["2,7"]), 24)


def screen_of(window):
    screen = window.players.screen
    screen.grab()
    while screen.map.busy:
        QTest.qWait(1)
    return screen.grab().toImage()


def pictures_for_players(game, open_window, folder):
    window = open_window(game)
    window.players.toggle()
    yield screen_of(window)
    window.players.screen.resize(400, 240)
    yield screen_of(window)
    window.players.toggle()
    menu(window, "Map", "Copy the Players' Map")
    yield QApplication.clipboard().image()
    path = folder / "game.gmweather"
    path.write_bytes(encode(game))
    assert main(["map", str(path), "--output", str(folder / "map.png")]) == 0
    yield QImage(str(folder / "map.png"))
    assert main(["log", str(path), "--output", str(folder / "log.html")]) == 0
    (data,) = re.findall(r'base64,([^"]+)', (folder / "log.html").read_text(encoding="utf-8"))
    yield QImage.fromData(base64.b64decode(data))
    assert main(["log", str(path), "--output", str(folder / "log.pdf")]) == 0
    # Qt keeps each picture of a PDF as a JPEG.
    (data,) = re.findall(rb"stream\r?\n(\xff\xd8.*?)endstream", (folder / "log.pdf").read_bytes(), re.DOTALL)
    yield QImage.fromData(data)


@pytest.mark.parametrize("hex_pixels", [9, 40, 260])
def test_no_pixel_from_under_the_fog_is_in_anything_for_the_players(open_window, tmp_path, hex_pixels):
    """Whether the picture is enlarged or shrunk, what is under the fog makes no difference to any of them."""
    assert players_map(explored("red")).sight.seen == set(SEEN)
    red, green = (
        list(pictures_for_players(explored(colour, hex_pixels), open_window, tmp_path))
        for colour in ("red", "lime")
    )
    assert [one == other for one, other in zip(red, green, strict=True)] == [True] * 6
    for image in red:
        small = image.scaled(60, 60)
        assert "#808080" in {small.pixelColor(x, y).name() for x in range(60) for y in range(60)}


def test_the_gms_picture_does_show_what_is_under_the_fog(qapp, tmp_path):
    path = tmp_path / "game.gmweather"
    path.write_bytes(encode(explored("red")))
    assert main(["map", str(path), "--gm", "--output", str(tmp_path / "map.png")]) == 0
    image = QImage(str(tmp_path / "map.png"))
    assert image.pixelColor(image.rect().center()).name() == "#ff0000"


def test_the_players_screen_shows_no_way_ahead_and_no_painting_beyond_the_fog(open_window):
    window = open_window(on_map("2,2", places=[LAIR]))
    window.players.toggle()
    before = window.players.screen.map.grab().toImage()
    while window.players.screen.map.busy:
        before = window.players.screen.map.grab().toImage()
    click_hex(window, "2,7")
    click(window, "Paint")
    click_hex(window, "2,4")
    screen_of(window)
    assert window.players.screen.map.grab().toImage() == before


def test_undo_takes_back_what_their_screen_showed(open_window):
    window = open_window(go_to(on_map("2,2", forest="2,4 3,5"), PARTY, ["2,7"]))
    window.players.toggle()
    before = screen_of(window)
    press(window, "Ctrl+4")
    drawn(window)
    assert screen_of(window) != before
    press(window, "Ctrl+Z")
    assert screen_of(window) == before


def all_words(game):
    view = players_view(take_snapshot(game))
    choices = [LogOptions(detail=detail) for detail in ("story", "days", "entries")]
    files = [(choice, ".md") for choice in choices] + [(choices[0], ".csv"), (choices[0], ".txt")]
    written = (run_to_end(log_file(game, choice, kind)).decode() for choice, kind in files)
    return "\n".join([repr(view), repr(players_map(game)), chat_text(view), *written])


@pytest.mark.parametrize("target", ["2,7", "2,8"])
@pytest.mark.parametrize("renamed", [False, True])
def test_a_secret_place_is_not_named_until_they_get_there(target, renamed):
    town = Place("Saltmarket", "2,8")
    game = on_map("2,2", places=[LAIR, town], forest="2,4 1,4 3,4 1,5 3,5", group={"food": 30, "water": 30})
    game = marched(go_to(game, PARTY, [target]), 1)
    if renamed:
        game = map_edits.set_place(game, replace(LAIR, name="Plugh"))
    for km in (0, 20, 28):
        game = marched(game, km)
        told = all_words(game)
        assert not re.search("Xyzzy|Plugh|0207|(49|50) km (away|to go)", told)
        assert ("Saltmarket" in told) == (target == "2,8")
    assert ("Plugh" if renamed else "Xyzzy") in all_words(marched(game, 2))


@pytest.mark.parametrize("pictured", [False, True])
def test_a_note_a_dry_well_and_land_read_under_the_fog_are_not_for_the_players(pictured):
    well = Place("Bitter Well", "2,5", well=True, dry=True, note="Plugh")
    picture = Picture("AAAA") if pictured else None
    game = on_map("2,2", places=[well], picture=picture, settings={"read": {"9,7": "marsh", "2,6": "marsh"}})
    game = marched(go_to(game, PARTY, ["2,5"]), 21)
    told = all_words(game) + known_hex_words(players_map(game), (2, 5))
    assert "Bitter Well" in told
    assert not players_map(game).chart.places[0].dry
    assert not re.search("Plugh|marsh|dry=True|dry well", told)
    assert "Plugh" not in all_words(marched(game, 9))
    assert players_map(marched(game, 9)).chart.places[0].dry


def test_a_place_made_secret_after_they_set_out_is_named_no_more():
    game = marched(go_to(on_map("2,2", places=[replace(LAIR, secret=False)]), PARTY, ["2,7"]), 5)
    assert "Xyzzy" in all_words(game)
    assert "Xyzzy" not in all_words(map_edits.set_place(game, LAIR))


def test_a_hidden_groups_visit_does_not_come_out_when_it_is_revealed():
    game = on_map("2,6", places=[LAIR], people=[Character("Spy", hidden=True)])
    game = put_group(marched(go_to(game, PARTY, ["2,7"]), 10), PARTY, "9,3")
    game = advance(set_switch(advance(game, 3 * DAY), ["spy"], "hidden", False), 60)
    assert "Xyzzy" not in all_words(marched(go_to(game, PARTY, ["9,6"]), 5))


def test_the_clock_stops_where_they_come_upon_a_secret_place(open_window):
    window = open_window(on_map("2,5", places=[Place("The lair", "2,6", secret=True)]))
    double_click_hex(window, "2,7")
    assert (window.document.group.travelled, "The lair" in words(window.notice)) == (10, True)
    press(window, "Ctrl+Return")
    drawn(window)
    assert window.document.group.travelled == 20


@pytest.mark.parametrize(
    "afterwards",
    [
        lambda game: map_edits.set_place(game, replace(LAIR, name="Plugh")),
        lambda game: map_edits.remove_place(game, LAIR.hex),
        lambda game: map_edits.set_place(map_edits.remove_place(game, LAIR.hex), Place("Plugh", LAIR.hex)),
        map_edits.remove_map,
    ],
)
def test_a_place_that_was_made_secret_stays_nameless_whatever_becomes_of_it(afterwards):
    game = marched(go_to(on_map("2,2", places=[replace(LAIR, secret=False)]), PARTY, ["2,7"]), 5)
    game = decode(encode(afterwards(map_edits.set_place(game, LAIR))))
    assert "Xyzzy" not in all_words(marched(game, 5))


def test_a_place_that_they_have_been_to_keeps_its_name_when_it_is_removed():
    game = marched(go_to(on_map("2,6", places=[LAIR]), PARTY, ["2,7"]), 10)
    assert "Reaches Xyzzy" in all_words(map_edits.remove_place(game, LAIR.hex))
    assert "Reaches Xyzzy" in all_words(map_edits.remove_map(game))


def test_they_are_not_bound_for_a_place_until_they_have_set_out():
    game = go_to(on_map("2,2", places=[Place("Far Keep", "9,7")]), PARTY, ["9,7"])
    assert "Far Keep" not in all_words(game)
    assert "On the way to Far Keep" in all_words(marched(game, 1))


def test_all_that_is_made_for_the_players_follows_their_frozen_screen(open_window, dialogs, tmp_path):
    window = open_window(on_map("2,6", places=[LAIR]))

    def save_as_markdown(dialog):
        dialogs.expect(picking(tmp_path / "log.md"))
        click(dialog, "Save As…")
        while dialog.isVisible():
            QTest.qWait(1)

    def made_for_them():
        menu(window, "Map", "Copy the Players' Map")
        picture = QApplication.clipboard().image()
        click(window, "Players' view")
        words_there = point_at(window, "2,7")
        click(window, "Players' view")
        (tmp_path / "log.md").unlink(missing_ok=True)
        dialogs.expect(save_as_markdown)
        press(window, "Ctrl+P")
        return picture, words_there, (tmp_path / "log.md").read_text(encoding="utf-8")

    press(window, players_key(), "Ctrl+Shift+F")
    before = made_for_them()
    double_click_hex(window, "2,7")
    press(window, "Ctrl+4", "Ctrl+4")
    assert made_for_them() == before
    press(window, "Ctrl+Shift+F")
    picture, words_there, log = made_for_them()
    assert (picture != before[0], "Xyzzy" in words_there, "Xyzzy" in log) == (True, True, True)


def test_pointing_in_the_players_view_tells_only_what_they_know(open_window):
    window = open_window(on_map("2,6", places=[LAIR, Place("Far Keep", "9,3")], sea="9,5", forest="2,7"))
    click(window, "Players' view")
    assert point_at(window, "2,7") == "Forest · only looked into · 0207. "
    assert [point_at(window, key) for key in ("9,3", "9,5")] == ["Unexplored · 0903. ", "Unexplored · 0905. "]


def test_the_gm_chooses_whether_castaways_know_where_they_are(open_window):
    window = open_window(on_map("2,2"))
    click_hex(window, "9,6", button=Qt.MouseButton.RightButton)
    click_entry(window.ahead.map.menu, "Put Party Here, Lost")
    assert players_map(window.document.campaign) is None
    assert "The players do not know where they are." in words(window)
    click_hex(window, "3,3", button=Qt.MouseButton.RightButton)
    click_entry(window.ahead.map.menu, "Show the Players Where They Are")
    assert players_map(window.document.campaign).sight.explored == {"9,6"}


SECRET_SPOT = (310, 190)  # on a picture of 400 by 240 pixels, whose left half alone is ever travelled


def planted_picture(colour, scale):
    """The right half is of that colour, from the first pixel that a party could not look into."""
    image = filled("#808080", round(400 * scale), round(240 * scale))
    with QPainter(image) as painter:
        painter.fillRect(QRectF(290 * scale, 0, 400 * scale, 240 * scale), QColor(colour))
    return base64.b64encode(file_of(image)).decode()


def edited_at_random(game, dice, colour):
    """One edit or march, all in the left of the picture or about the secret place in the right."""
    chart = game.map
    size = image_of(chart.picture.data).size
    scale = size[0] / 400
    keys = hexes_by_key(chart.columns, chart.rows)
    near = dice.choice([key for key in keys if pixel_of(chart, key)[0] < 130 * scale])
    secret = next((place for place in chart.places if place.name.startswith("Xyzzy")), None)
    other_scale = dice.choice([0.6, 1, 1.5])
    refitted = fitted_by_distance(
        chart, chart.picture.data, size, (0, 0), (size[0], 0), dice.choice([130, 200, 310])
    )
    lane_pixels = refitted.picture.hex_pixels * dice.choice([0.75, 0.866, 0.95])
    squeezed = replace(refitted, picture=replace(refitted.picture, lane_pixels=lane_pixels))
    copy = under_same_grid(chart, planted_picture(colour, other_scale), other_scale / scale)
    edits = [
        lambda: marched(go_to(game, PARTY, [near]), dice.uniform(1, 40)),
        lambda: marched(go_to(game, PARTY, [secret.hex]), 1) if secret else game,
        lambda: put_group(game, PARTY, near, lost=dice.random() < 0.3),
        lambda: show_where(game, PARTY),
        lambda: route_edits.turn_back(game, PARTY),
        lambda: map_edits.paint(game, [near], "terrain", dice.choice(["forest", "hills", "marsh"])),
        lambda: map_edits.set_seen(game, [near], seen=dice.random() < 0.5),
        lambda: map_edits.set_place(game, Place(f"Inn {dice.randrange(999)}", near, haven=True)),
        lambda: (
            map_edits.set_place(game, replace(secret, name=f"Xyzzy {dice.randrange(999)}"))
            if secret
            else game
        ),
        lambda: map_edits.remove_place(game, dice.choice(chart.places).hex) if chart.places else game,
        lambda: map_edits.set_map(game, squeezed, 1),
        lambda: map_edits.set_map(game, refitted, 1),
        lambda: map_edits.set_map(game, copy, other_scale / scale),
        lambda: decode(encode(game)),
    ]
    with suppress(Refusal):
        return dice.choice(edits)()
    return game


@pytest.mark.parametrize("seed", range(10))
def test_no_run_of_edits_and_refits_shows_a_planted_name_or_pixel(qapp, seed):
    def played(colour):
        dice = random.Random(seed)
        chart = fitted_by_distance(Map(), planted_picture(colour, 1), (400, 240), (0, 0), (400, 0), 200)
        keys = hexes_by_key(chart.columns, chart.rows)
        there = min(keys, key=lambda key: math.dist(pixel_of(chart, key), SECRET_SPOT))
        game = map_edits.set_map(campaign(), replace(chart, places=(Place("Xyzzy", there),)))
        game = marched(go_to(put_group(game, PARTY, "2,2"), PARTY, [there]), 1)
        game = map_edits.set_place(game, Place("Xyzzy", there, secret=True))
        for _ in range(18):
            game = edited_at_random(game, dice, colour)
            assert decode(encode(game)) == game
            view = players_map(game)
            yield run_to_end(map_picture(view)) if view else None
        assert "Xyzzy" not in all_words(game) + all_words(map_edits.remove_map(game))

    assert list(played("red")) == list(played("lime"))
