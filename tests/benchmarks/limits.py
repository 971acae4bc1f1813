"""Finds the longest that each action holds the window. Run with `python -m tests.benchmarks.limits`."""

import gc
import os
import resource
import subprocess
import sys
import tempfile
from base64 import b64decode
from pathlib import Path
from time import perf_counter, thread_time

from PySide6.QtCore import QEventLoop, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gm_weather.importers.characters.export import roster_csv
from gm_weather.storage.codec import encode
from gm_weather.ui.application import application
from gm_weather.ui.main_window import MainWindow
from gm_weather.ui.task_runner import TaskRunner
from tests.benchmarks.limit_campaigns import crowded, largest, small
from tests.ui.driver import LEFT, NO_KEYS, choose, click, control, fill, picking, unmarked

CAMPAIGNS = (small, largest, crowded)
COMMANDS = ("status", "map --output OUT.png", "log --output OUT.csv", "outlook 1d --runs 20", "advance 1h")
TARGET = 0.25  # seconds
PATIENCE = 1  # seconds for which work in the background is watched after each step
# These leave the campaign, wait for the GM, or are timed with their own files.
NOT_CRAWLED = ("New…", "Open…", "Open Recent", "Open Example", "Save", "Quit", "Undo", "Redo", "Paint")


class Stopwatch:
    """Measures the processor time of the window's thread between turns of the event loop."""

    def __init__(self, window):
        self.window = window
        self.longest = 0
        self._last = thread_time()
        self._timer = QTimer(interval=0)
        self._timer.timeout.connect(self.turn)
        self._timer.start()

    def turn(self):
        now = thread_time()
        self.longest = max(self.longest, now - self._last)
        self._last = now

    def is_busy(self):
        window = self.window
        screen = window.players.screen
        widgets = [*window.findChildren(TaskRunner), window.ahead.map] if window.document.is_open else []
        return any(each.busy for each in widgets) or bool(screen and screen.map and screen.map.busy)

    def time(self, *steps, patience):
        """Take each step once the window is idle, and then cancel any dialog that is left open."""
        steps = list(steps)
        loop = QEventLoop()
        since = perf_counter() - 1
        running = []

        def take(step):
            nonlocal since
            running.append(step)
            since = perf_counter()
            self.turn()
            try:
                step()
            finally:
                since = perf_counter()
                running.pop()

        def look():
            dialog = QApplication.activeModalWidget()
            waited = perf_counter() - since
            is_working = TaskRunner.held_by or (running and not dialog)
            if is_working or waited < 0.15 or (waited < patience and self.is_busy()):
                return
            if steps or dialog:
                step = steps.pop(0) if steps else dialog.reject
                QTimer.singleShot(0, lambda: take(step))
            else:
                loop.quit()

        looking = QTimer(interval=40)
        looking.timeout.connect(look)
        looking.start()
        self.turn()
        self.longest = 0
        loop.exec()
        looking.stop()
        return self.longest


def entries(menu, path=()):
    """Gives each entry of a menu with its path. Of a list, only the last is taken."""
    for action in menu.actions():
        text = unmarked(action.text())
        if action.menu() and not path:
            yield from entries(action.menu(), (text,))
        elif text and text not in NOT_CRAWLED:
            yield " > ".join((*path, text)), menu, action


def trigger(menu, action):
    menu.aboutToShow.emit()
    if action.isEnabled() and action.isVisible():
        if inner := action.menu():
            inner.aboutToShow.emit()
            action = [each for each in inner.actions() if each.text() and not each.menu()][-1]
        action.trigger()


def dialog():
    return QApplication.activeModalWidget()


def actions(window, folder):
    """Gives each action's name and its steps."""
    document = window.document
    menus = {name: (menu, action) for name, menu, action in entries(window.menuBar())}

    def entry(name):
        return lambda: trigger(*menus[name])

    def button(name):
        return lambda: click(dialog() or window, name)

    def typed(name, text):
        return lambda: fill(dialog() or window, name, text)

    def chosen(name, text):
        return lambda: choose(dialog() or window, name, text)

    def file(name):
        return lambda: picking(folder / name)(dialog())

    def canvas():
        return control(window, "The map")

    def click_hex(hex_, keys=NO_KEYS):
        """Gives two steps, since the window has its turn between a press and a release."""
        return [
            lambda send=send: send(canvas(), LEFT, keys, canvas().pixel_of(hex_))
            for send in (QTest.mousePress, QTest.mouseRelease)
        ]

    def point(hex_):
        return lambda: canvas().point_at(hex_)

    def ok():
        dialog().accept()

    yield "Open", [lambda: window.files.open_path(folder / "campaign.gmweather")]
    show_map = entry("View > Route or Map")
    side = document.campaign.map.columns
    yield "The first edit", [entry("Party > Wet")]
    yield "Save", [entry("Party > Wet"), window.files.save]
    yield "Undo and redo", [entry("Clock > +1 hour"), document.undo, document.redo]
    yield "Restore", [entry("File > Restore…"), ok]
    yield "Archive", [entry("File > Archive Old Log Entries…"), ok, file("old.gmweather")]
    yield "Import a campaign", [entry("File > Import Characters…"), file("campaign.gmweather")]
    yield "Import a roster", [entry("File > Import Characters…"), file("roster.csv"), ok]
    yield "Export the roster", [entry("File > Export Roster…"), file("exported.csv")]
    yield "Print the log in full", [entry("File > Print Exposure Log…"), chosen("Detail", "In full")]
    yield "Save the log as CSV", [entry("File > Print Exposure Log…"), button("Save As…"), file("log.csv")]
    yield "Save the almanac as PDF", [entry("File > Print Almanac…"), button("Save PDF…"), file("days.pdf")]
    yield "Search the log", [typed("Search the log", "f"), typed("Search the log", "")]
    yield "Split off", [entry("Group > Split Off the Selected…"), ok, entry("Group > Rejoin")]
    for editor in ("Rules > Rule Book…", "Weather > Climates…", "Clock > Calendars…", "Group > Route…"):
        yield f"{editor} OK", [entry(editor), ok]
    yield "Point across the maze", [show_map, point((side - 1, side))]
    across = [show_map, *click_hex((side - 1, side))]
    yield "Click across the maze", across
    yield "… and play", [*across, entry("Clock > +1 hour"), document.undo]
    yield "… and paint", [*across, button("Paint"), *click_hex((3, 5)), button("Paint")]
    yield (
        "Go, and add a point",
        [show_map, *click_hex((3, 9)), *click_hex((1, 5), Qt.KeyboardModifier.ShiftModifier)],
    )
    yield (
        "Zoom out",
        [show_map, *[lambda: canvas().zoom(0.3, canvas().zoom_centre())] * 3, lambda: canvas().frame()],
    )
    paint = button("Paint")
    yield "Paint", [show_map, paint, button("19"), *click_hex((3, 5)), paint]
    yield "Fill", [show_map, paint, button("Fill"), *click_hex((2, 5)), button("1 hex"), paint]
    yield "Fill in the rest", [show_map, paint, *[button("Fill in the rest")] * 2, paint]
    fog = [button("Fog"), button("Fill"), *click_hex((3, 5)), button("1 hex"), button("Terrain")]
    yield "Fill the fog", [show_map, paint, *fog, paint]
    yield "Take a picture", [entry("Map > Picture…"), file("picture.jpg"), ok]
    yield "Refit the map", [entry("Map > Fit the Picture Again…"), typed("Each hex", "12"), ok]
    screen = entry("Players > Players' Screen")
    yield "Play on both screens", [screen, entry("Clock > +1 hour"), document.undo, screen]
    for name, (_, action) in menus.items():
        yield name, [entry(name)] * (2 if action.isCheckable() else 1)


def holds(folder, wanted):
    """Gives the longest hold of each action on the campaign in a folder. Each is undone before the next."""
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    gc.freeze()  # as the program does once it has started
    watch = Stopwatch(window)
    document = window.document
    for name, steps in actions(window, folder):
        if name == "Open" or not wanted or any(word in name for word in wanted):
            start = document.history.index
            yield name, watch.time(*steps, patience=PATIENCE)
            if name == "Open":
                (folder / "roster.csv").write_bytes(roster_csv(document.campaign, False))
                (folder / "picture.jpg").write_bytes(b64decode(document.campaign.map.picture.data) + b"\0")
            window.advance_controller.cancel()
            if window.players.is_open:
                window.players.toggle()
            if document.history.index != start:
                watch.time(lambda start=start: document.go_to_step(start), patience=0)
    document.mark_saved(None)
    window.close()


def commands(folder):
    """Gives the processor time of each command, from start to end."""
    for command in COMMANDS:
        name, *options = command.split()
        line = [sys.executable, "-m", "gm_weather", name, str(folder / "campaign.gmweather")]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        options = [option.replace("OUT", str(folder / "output")) for option in options]
        subprocess.run([*line, *options], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        yield f"`{command}`", after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(words):
    """Words pick the campaigns, or the actions that have them in their names."""
    campaigns = [make for make in CAMPAIGNS if make.__name__ in words] or CAMPAIGNS
    wanted = set(words) - {make.__name__ for make in CAMPAIGNS}
    rows = {}
    for make in campaigns:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["GM_WEATHER_HOME"] = scratch
            # Qt's file dialog remembers its folders.
            QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, scratch)
            folder = Path(scratch)
            (folder / "campaign.gmweather").write_bytes(encode(make()))
            for name, seconds in holds(folder, wanted):
                rows.setdefault(name, []).append(f"{seconds:.2f}{' (missed)' * (seconds > TARGET)}")
            for name, seconds in commands(folder) if not wanted or "commands" in wanted else ():
                rows.setdefault(name, []).append(f"{seconds:.1f}")
    print(f"| Seconds | {' | '.join(make.__name__ for make in campaigns)} |")
    print("|---" * (1 + len(campaigns)) + "|")
    for name, figures in rows.items():
        print(f"| {name} | {' | '.join(figures)} |")


if __name__ == "__main__":
    app = application()
    main(sys.argv[1:])
