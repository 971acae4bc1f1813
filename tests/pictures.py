"""Retakes the manual's pictures: `python -m tests.pictures`. A test plays the same evening."""

import os
import tempfile
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_weather.ui.application import application
from gm_weather.ui.main_window import MainWindow
from tests.campaigns import changed_campaign
from tests.ui.driver import answer, answering, choose, click, fill, looked_ahead, menu, press, select, wear
from tests.ui.mapping import click_hex, double_click_hex, drag, drawn, point_at

PICTURES = Path(__file__).parents[1] / "docs" / "manual" / "pictures"


def first_evening(window, expect, seed=2):
    """The steps of the manual's page, giving the name of each picture as its moment comes."""

    def create(form):
        fill(form, "Name", "The crossing")
        choose(form, "Climate", "Oceanic: Mild western coasts and valleys, with wet winters")
        click(form, "Create")

    expect(create)
    click(window, "New campaign…")
    # The one thing that a GM leaves to chance.
    window.document.load(changed_campaign(window.document.campaign, seed=seed), None)
    for name in ("Arlen", "Yanna"):
        fill(window, "New character", name, enter=True)
    select(window, "Party")
    for garment in ("Warm Clothes", "Wool Cloak", "Bedroll"):
        wear(window, garment)

    expect(answer("OK", Columns=16, Rows=7))
    menu(window, "Map", "Blank Sheet…")
    click_hex(window, "4,4")
    click(window, "Paint")
    drag(window, "7,4", "10,3")
    click(window, "Places")
    expect(answering("OK", {"Name": "Stony Ford", "A haven, with beds and stores": True}))
    click_hex(window, "12,4")
    click(window, "Paint")

    point_at(window, "12,4")
    click_hex(window, "12,4")
    point_away(window)
    yield "route"

    expect(answering("Plan", {"From": "10:00", "Temperature, °C": -20, "Wind STR": 60, "Falling": "Light"}))
    click(window, "Plan…")
    double_click_hex(window, "12,4")
    point_away(window)
    yield "stop"
    while window.document.group_snapshot.toward:
        click(window, "Wait it out")
        drawn(window)

    click(window, "Players")
    yield "players"


def point_away(window):
    """So that the map's tip hides nothing."""
    QApplication.sendEvent(drawn(window), QEvent(QEvent.Type.Leave))


def over_the_pass(window, expect):
    click(window, "Over Kestrel Pass")
    press(window, "F9")
    click(window, "To Drovers' Rest")
    drawn(window)
    click(window, "+1 day")
    drawn(window)
    select(window, "Old Tamsin")
    yield "window"


def wait_for_odds(window):
    """A long route's odds go on sharpening well after they can be read."""
    looked_ahead(window)
    deadline = monotonic() + 15
    QTest.qWait(100)
    while (
        window.outlook_runner.busy or window.advance_controller.display.is_weighing
    ) and monotonic() < deadline:
        QTest.qWait(50)


def answer_next(respond):
    QTimer.singleShot(200, lambda: respond(QApplication.activeModalWidget()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as profile:
        os.environ["GM_WEATHER_HOME"] = profile
        app = application(offscreen=True)
        for story in (first_evening, over_the_pass):
            window = MainWindow()
            window.resize(1366, 720)
            window.show()
            for name in story(window, answer_next):
                wait_for_odds(window)
                shown = window.players.screen if name == "players" else window
                shown.grab().save(str(PICTURES / f"{name}.png"))
            window.files.close()
            window.hide()
