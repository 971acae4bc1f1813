"""Shows the progress of work that the GM has to wait for, such as opening or saving a large campaign."""

from time import perf_counter

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QWidget

from gm_weather.model.work import T, Work
from gm_weather.ui.notice import NoticeStrip
from gm_weather.ui.task_runner import TaskRunner

_QUIET_SECONDS = 0.1  # work that ends within this shows nothing
_FRAME_SECONDS = 0.05
_WIDTH = 340  # pixels


def wait_for(parent: QWidget, doing: str, work: Work[T]) -> T:
    """Run work to its end, while the window goes on painting.

    Clicks, keys and all other work wait their turn, so the campaign does not change meanwhile.
    """
    strip = None
    next_frame = perf_counter() + _QUIET_SECONDS
    TaskRunner.held_by.append(doing)
    try:
        while True:
            share = next(work)
            if perf_counter() >= next_frame:
                strip = strip or _strip_over(parent.window())
                strip.say(doing, "plain", [], share)
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
                next_frame = perf_counter() + _FRAME_SECONDS
    except StopIteration as finish:
        result: T = finish.value
        return result
    finally:
        TaskRunner.held_by.pop()
        if strip:
            strip.hide()
            strip.deleteLater()


def _strip_over(window: QWidget) -> NoticeStrip:
    """Before the window is first shown, the strip stands alone on the screen."""
    strip = NoticeStrip()
    strip.setFixedSize(min(_WIDTH, window.width()), 3 * strip.fontMetrics().height())
    strip.setAutoFillBackground(True)  # so that a frame does not draw the map beneath it again
    if window.isVisible():
        strip.setParent(window)
        strip.move(window.rect().center() - strip.rect().center())
    else:
        strip.setParent(window, Qt.WindowType.SplashScreen)
        strip.move(window.screen().geometry().center() - strip.rect().center())
    return strip
