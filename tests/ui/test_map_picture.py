import base64
import gzip
import random
import struct
import zlib

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QColorSpace, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_weather.importers.map_files import picture_kind
from gm_weather.model.map import Origin, Picture, Place
from gm_weather.storage.campaign_file import load
from gm_weather.storage.codec import encode
from gm_weather.ui.map.picture import MapImage, image_of, read_picture
from gm_weather.ui.map.picture_view import PictureView
from tests.campaigns import campaign
from tests.map_pictures import file_of, filled
from tests.maps import on_map
from tests.ui.driver import answer, click, fill, press, words
from tests.ui.mapping import double_click_hex, drop, searched
from tests.ui.test_importing import drop as drop_files
from tests.ui.test_importing import drop_data


def noisy(kind):
    pixels = random.Random(1).randbytes(200 * 200 * 4)
    return file_of(QImage(pixels, 200, 200, QImage.Format.Format_RGB32).copy(), kind)


def claiming(width, height):
    """A PNG of a few bytes, whose heading gives that size."""
    data = file_of(filled("red", 8, 8))
    heading = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + heading + struct.pack(">I", zlib.crc32(heading)) + data[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b"", "is not a picture"),
        (lambda: noisy("PNG")[:-9000], "damaged or cut short"),
        (lambda: noisy("JPEG")[:-9000], "damaged or cut short"),
        (lambda: noisy("WEBP")[:-9000], "damaged or cut short"),
        (lambda: claiming(8001, 8000), "8,001 × 8,000 pixels. A map's picture can have 64 million"),
        (lambda: claiming(500_000, 500_000), "can have 64 million"),
        (lambda: noisy("PNG").ljust(30_000_001), "30 MB at most, and this one is 30.1 MB"),
    ],
)
def test_a_bad_picture_is_refused_with_its_cause_and_changes_nothing(open_window, tmp_path, content, cause):
    game = campaign()
    window = open_window(game)
    path = tmp_path / "map.png"
    path.write_bytes(content())
    drop(window, path)
    assert cause in words(window)
    assert window.document.campaign is game


def test_a_campaign_with_a_damaged_picture_opens_says_so_and_plays(open_window, dialogs, tmp_path):
    picture = Picture(base64.b64encode(noisy("PNG")).decode()[:-5001], hex_pixels=16)
    path = tmp_path / "game.gmweather"
    path.write_bytes(encode(on_map("2,2", picture=picture, forest="2,4")))
    window = open_window()
    drop(window, path)
    assert "The map's picture cannot be shown. It is damaged" in words(window)
    double_click_hex(window, "2,3")
    press(window, "Ctrl+S")
    assert (load(path).groups[0].travelled, load(path).map.picture) == (10, picture)

    before = window.document.campaign.map
    (tmp_path / "good.png").write_bytes(noisy("PNG"))
    dialogs.expect(answer("OK"))
    drop(window, tmp_path / "good.png")
    mended = replace(picture, data=base64.b64encode(noisy("PNG")).decode())
    after = window.document.campaign.map
    assert (after.grid, after.hexes, after.picture) == (before.grid, before.hexes, mended)


@pytest.mark.parametrize(
    ("name", "kind"),
    [("map.jfif", "JPEG"), ("map.bmp", "BMP"), ("map.tif", "TIFF"), ("download", "PNG"), ("map.txt", "PNG")],
)
def test_a_picture_is_known_by_its_content(open_window, dialogs, tmp_path, name, kind):
    (tmp_path / name).write_bytes(file_of(filled("red"), kind))
    window = open_window(campaign())
    dialogs.expect(answer("OK", Distance="300"))
    drop(window, tmp_path / name)
    kept = base64.b64decode(window.document.campaign.map.picture.data)
    assert (picture_kind(kept), QImage.fromData(kept).width()) == ("JPEG" if kind == "JPEG" else "PNG", 600)


def test_a_gif_is_a_picture(qapp, tmp_path):
    one_white_pixel = b"GIF89a\1\0\1\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
    (tmp_path / "map.gif").write_bytes(one_white_pixel)
    assert image_of(read_picture(tmp_path / "map.gif")).halved(0).pixelColor(0, 0).name() == "#ffffff"


@pytest.mark.parametrize("text", ["", "https://maps.example/realm.png"])
def test_a_picture_can_be_pasted_or_dragged_from_a_browser(open_window, dialogs, text):
    data = QMimeData()
    data.setImageData(filled("red"))
    data.setText(text)
    window = open_window(campaign())
    dialogs.expect(answer("OK", Distance="300"))
    drop_data(window, data)
    QTest.qWait(5)
    QApplication.clipboard().setImage(filled("blue"))
    dialogs.expect(answer("OK"))
    window.roster.table.setFocus()
    press(window, "Ctrl+V")
    assert image_of(window.document.campaign.map.picture.data).halved(0).pixelColor(0, 0).name() == "#0000ff"


def test_a_link_with_no_picture_says_what_to_do(open_window):
    window = open_window(campaign())
    drop_files(window, text="https://maps.example/realm.png")
    QTest.qWait(5)
    assert "That is only a link." in words(window)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "realm.txt",
            b'# The realm\n0101 grey hills\n0102 green forest "Birk"\r\n0201 water\ninclude symbols.txt\n',
        ),
        ("realm.wxx", gzip.compress("<map/>".encode("utf-16"), mtime=0)),
        ("realm.svg", b'<?xml version="1.0"?>\n<!-- drawn -->\n<svg xmlns="http://www.w3.org/2000/svg"/>'),
        ("realm.map", b"1.99.0|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2026-1-1|7\r\n"),
    ],
)
def test_a_map_makers_own_file_is_to_be_exported_first(open_window, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    window = open_window(campaign())
    drop(window, tmp_path / name)
    assert "export it as a PNG" in words(window)


def test_a_pictures_colour_profile_is_applied(qapp):
    """Half of full brightness is 188 in sRGB."""
    image = filled("#808080")
    image.setColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgbLinear))
    shown = image_of(base64.b64encode(file_of(image)).decode()).halved(0)
    assert shown.pixelColor(5, 5).red() == pytest.approx(188, abs=1)


def test_the_form_draws_every_pixel_that_a_fine_screen_has(qapp, monkeypatch):
    stripes = filled("white", 400, 200)
    for x in range(0, 400, 2):
        for y in range(200):
            stripes.setPixel(x, y, 0xFF000000)
    view = PictureView(MapImage(stripes))
    view.resize(200, 100)
    view.frame()
    monkeypatch.setattr(view, "devicePixelRatioF", lambda: 2.0)
    fine = filled("red", 400, 200)
    fine.setDevicePixelRatio(2)
    view.render(fine)
    assert {fine.pixelColor(x, 50).name() for x in range(100, 110)} == {"#000000", "#ffffff"}


def test_a_larger_copy_keeps_every_spot_and_another_shape_must_be_fitted(open_window, dialogs, tmp_path):
    small = Picture(base64.b64encode(file_of(filled("red"))).decode(), Origin(24, 21), 40)
    window = open_window(on_map("2,2", places=[Place("Ford", "5,3")], picture=small, forest="12,8"))
    (tmp_path / "large.png").write_bytes(file_of(filled("red", 1200, 800)))
    dialogs.expect(answer("OK"))
    drop(window, tmp_path / "large.png")
    chart = window.document.campaign.map
    assert (chart.picture.origin, chart.picture.hex_pixels, chart.places[0].hex) == (
        Origin(48, 42),
        80,
        "5,3",
    )

    def fit(form):
        click(searched(form), "OK")
        assert "Type the distance." in words(form)
        fill(form, "Distance", "60")
        assert "The paint of 1 hex would be lost. The players would see this picture in" in words(form)
        click(form, "Cancel")

    (tmp_path / "square.png").write_bytes(file_of(filled("red", 500, 500)))
    dialogs.expect(fit)
    drop(window, tmp_path / "square.png")
