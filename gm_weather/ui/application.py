"""Makes Qt's application object, with a display or without one, and the program's icon."""

import builtins
import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QLibraryInfo, QtMsgType, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent, QIcon, QPixmap
from PySide6.QtWidgets import QApplication

from gm_weather import VERSION
from gm_weather.model.defaults import resource
from gm_weather.ui.system_libraries import why_no_window

# What the first paint does not need is built after this delay, long before anyone can react.
AFTER_FIRST_PAINT_MS = 60

# PySide reads the source of every module that is imported after it.
# That is for `from __feature__ import`, which is not used here.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


class Application(QApplication):
    file_sent = Signal(Path)  # by a double click on macOS

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_sent.emit(Path(event.file()))
            return True
        return super().event(event)


def _exit_if_qt_cannot_start(kind: QtMsgType, context: object, text: str) -> None:
    """Exit with a short reason, in place of Qt's page of advice and its abort."""
    if kind == QtMsgType.QtFatalMsg:
        plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
        print(f"gm-weather: {why_no_window(plugins)}", file=sys.stderr, flush=True)
        os._exit(1)


def has_display() -> bool:
    wanted = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, wanted))


def application(*, offscreen: bool = False) -> Application:
    app = QApplication.instance()
    if not isinstance(app, Application):
        # Windows and macOS need no display for this, and their offscreen platform lacks their fonts.
        headless = offscreen and sys.platform not in ("win32", "darwin")
        handler = qInstallMessageHandler(_exit_if_qt_cannot_start if sys.platform == "linux" else None)
        # Not by setStyle, for which PySide would build the many enums of QStyle.
        app = Application(
            ["gm-weather", "-style", "Fusion", *(["-platform", "offscreen"] if headless else [])]
        )
        qInstallMessageHandler(handler if callable(handler) else None)
    # Play makes many small records and few cycles. At the usual 700, collecting took a twelfth of its time.
    gc.set_threshold(20_000)
    app.setApplicationName("GM Weather")
    app.setApplicationVersion(VERSION)
    app.setDesktopFileName("gm-weather")
    return app


def app_icon() -> QIcon:
    picture = QPixmap()
    picture.loadFromData(resource("icons/gm-weather.png").read_bytes())
    return QIcon(picture)
