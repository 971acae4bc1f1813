"""Starting Qt, with a window or without one."""

import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import QBuffer, QTimer, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from gm_weather import VERSION
from gm_weather.files.atomic import write_atomically
from gm_weather.files.campaign_file import load
from gm_weather.model.base import Refusal

_OUTLOOK_WAIT_MS = 1500


def _has_display() -> bool:
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, wanted))


def application(*, offscreen: bool = False) -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        # Windows and macOS need no display for this, and their offscreen platform lacks their fonts.
        headless = offscreen and sys.platform not in ("win32", "darwin")
        app = QApplication(["gm-weather", *["-platform", "offscreen"] * headless])
    app.setApplicationName("GM Weather")
    app.setApplicationVersion(VERSION)
    app.setDesktopFileName("gm-weather")
    app.setStyle("Fusion")
    return app


def run_window(path: Path | None, *, from_desktop: bool) -> int:
    """A file that will not open is refused to the caller, unless there is no terminal to read that in."""
    gc.disable()
    from gm_weather.ui.main_window import MainWindow

    if not _has_display():
        raise Refusal(
            "There is no display to open the window on. See gm-weather --help for what works without."
        )
    app = application()
    window = MainWindow()
    window.filing.catch_exceptions()
    try:
        window.filing.start(path)
    except Refusal:
        if not (path and from_desktop):
            raise
        window.filing.start(None)
        window.filing.open_path(path)
    # What start-up makes lives to the end, so no collection need ever look at it.
    gc.freeze()
    gc.enable()
    return app.exec()


def take_screenshot(path: Path | None, output: Path) -> None:
    """Only looks: it takes no lock, offers no recovery and remembers nothing."""
    from gm_weather.ui.main_window import MainWindow

    campaign = load(path) if path else None
    app = application(offscreen=not _has_display())
    window = MainWindow()
    if app.platformName() == "offscreen":
        # That platform remarks on each feature that it lacks.
        qInstallMessageHandler(lambda *_: None)
        window.resize(1366, 768)
    if campaign:
        window.document.load(campaign, path)
    window.show()
    # The outlook's first figures belong in the picture.
    window.augur.refined.connect(lambda: app.exit())
    QTimer.singleShot(_OUTLOOK_WAIT_MS if campaign and campaign.characters else 0, app.exit)
    app.exec()
    picture = QBuffer()
    window.grab().save(picture, "PNG")
    window.hide()
    write_atomically(output, bytes(picture.data().data()))
