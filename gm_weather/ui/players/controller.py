from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gm_weather.engine.snapshot import Snapshot
from gm_weather.model.entries import Entry
from gm_weather.storage.settings import load_settings, save_settings
from gm_weather.ui.application import application
from gm_weather.ui.document import Document
from gm_weather.ui.task_runner import TaskRunner

if TYPE_CHECKING:
    from gm_weather.ui.players.screen import PlayersScreen

_WINDOW_SIZE = (960, 540)


class PlayersController(QObject):
    """Owns the players' screen: it opens, places and freezes it, and gives it the players' view."""

    changed = Signal()  # whether the screen is open, or frozen

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        settings = load_settings()
        self.display = settings.players_display
        self.figures = settings.players_figures
        self.screen: PlayersScreen | None = None
        # These must work after a click has made the screen the active window.
        self.shortcuts: list[QAction] = []
        self._group = ""  # the id of the group whose sky is shown
        self._filling = ""  # the key of the display that the screen fills, or filled until it was unplugged
        self._opened_at = document.campaign.minute  # where the recap begins
        self._recapping = TaskRunner(self)
        document.opened.connect(self._note_opening)
        document.changed.connect(self._refresh)
        document.amended.connect(self._refresh)
        document.selected.connect(self._refresh)
        application().screenRemoved.connect(self._unplugged)
        application().screenAdded.connect(self._plugged_in)

    @property
    def is_open(self) -> bool:
        return self.screen is not None

    @property
    def is_frozen(self) -> bool:
        return self._document.is_frozen

    @property
    def _snapshot(self) -> Snapshot:
        return self._document.players_snapshot

    def copy_as_text(self) -> None:
        """Copy what the players' screen shows, or would show if it were open."""
        from gm_weather.handouts.chat import chat_text
        from gm_weather.views.players.players_view import players_view

        QGuiApplication.clipboard().setText(chat_text(players_view(self._snapshot, figures=self.figures)))
        self._document.informed.emit("Copied what the players may see, ready to paste into a chat.")

    def copy_recap(self, chosen: Sequence[Entry]) -> None:
        """Copy the story of the chosen entries' days, or else of the time since the campaign was opened."""
        from gm_weather.handouts.recap import chosen_recap

        def copy(result: tuple[str, str]) -> None:
            text, days = result
            QGuiApplication.clipboard().setText(text)
            self._document.informed.emit(f"Copied the story of {days}, ready to paste into a chat.")

        self._recapping.start(
            chosen_recap(self._snapshot.campaign, chosen, self._opened_at, self.figures), copy
        )

    def _note_opening(self) -> None:
        self._recapping.cancel()
        self._opened_at = self._document.campaign.minute

    def other_displays(self) -> list[QScreen]:
        """Gives all displays but the GM's. The screen takes no input, so it must never cover the window."""
        return [display for display in QGuiApplication.screens() if display is not self._window.screen()]

    def toggle(self) -> None:
        if self.is_open:
            self._close()
        else:
            self._open()

    def show_on(self, display: str) -> None:
        """Open the screen so that it fills the display with this key, or in a window if there is none."""
        self.display = display
        save_settings(replace(load_settings(), players_display=display))
        self._open()

    def set_figures(self, figures: bool) -> None:
        self.figures = figures
        save_settings(replace(load_settings(), players_figures=figures))
        self._draw()

    def toggle_frozen(self) -> None:
        self._document.set_frozen(not self.is_frozen)
        self._draw()
        self._document.informed.emit(
            "The players' screen is frozen." if self.is_frozen else "The players' screen is live again."
        )
        self.changed.emit()

    def _open(self) -> None:
        from gm_weather.ui.players.screen import PlayersScreen

        # A new window each time: macOS cannot move one that is full screen.
        self._drop_screen()
        self.screen = screen = PlayersScreen()
        screen.addActions(self.shortcuts)
        screen.closed.connect(self._close)
        self._window.destroyed.connect(screen.deleteLater)
        self._draw()
        display = next((each for each in self.other_displays() if display_key(each) == self.display), None)
        self._filling = self.display if display else ""
        if display:
            # Naming the display does not move a window to it. showFullScreen() would take the keyboard.
            screen.setScreen(display)
            screen.setGeometry(display.geometry())
            screen.setWindowState(Qt.WindowState.WindowFullScreen)
            screen.setCursor(Qt.CursorShape.BlankCursor)
        else:
            screen.resize(*_WINDOW_SIZE)
        screen.show()
        self.changed.emit()

    def _close(self) -> None:
        self._drop_screen()
        self._document.set_frozen(False)
        self._filling = ""
        self.changed.emit()

    def _drop_screen(self) -> None:
        screen = self.screen
        self.screen = None
        if screen:
            screen.closed.disconnect(self._close)
            screen.close()
            screen.deleteLater()

    def _unplugged(self, display: QScreen) -> None:
        """Close the screen if its display has gone. Left open, it would move to the GM's and fill that."""
        if self.is_open and display_key(display) == self._filling:
            self._drop_screen()
            self._document.informed.emit(
                "The players' display has gone. Their screen will come back with it."
            )
            self.changed.emit()

    def _plugged_in(self, display: QScreen) -> None:
        if not self.is_open and display_key(display) == self._filling:
            self._open()

    def _refresh(self) -> None:
        if not self.is_frozen:
            self._draw()

    def _draw(self) -> None:
        if self.screen is None:
            return
        from gm_weather.model.whereabouts import groups_in_sight
        from gm_weather.views.map.map_view import players_map
        from gm_weather.views.players.players_view import players_view

        shown = [group.id for group in groups_in_sight(self._snapshot.campaign)]
        # Selecting a hidden group must not show, even as a change of scene.
        if self._document.group.id in shown and not self.is_frozen:
            self._group = self._document.group.id
        asked = None if self.is_frozen else self._document.asked
        question = asked.for_players if asked else None
        view = players_view(self._snapshot, figures=self.figures, question=question)
        group = shown.index(self._group) if self._group in shown else 0
        self.screen.put(view, group, players_map(self._snapshot.campaign))


def display_key(display: QScreen) -> str:
    """Gives a key that outlasts unplugging, unlike a place in Qt's list. Twin displays can share a name."""
    return f"{display.name()} {display.serialNumber()}".strip() or display_title(display)


def display_title(display: QScreen) -> str:
    size = display.size() * display.devicePixelRatio()
    return f"{display.name() or 'Display'} ({size.width()} × {size.height()})"
