"""Building a menu bar whose entries follow the document."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gm_weather.ui.commands import Commands, fills_itself

Test = Callable[[], object]


class Entry(NamedTuple):
    action: QAction
    enabled: Test
    checked: Test | None

    def refresh(self) -> None:
        self.action.setEnabled(bool(self.enabled()))
        if self.checked:
            self.action.setChecked(bool(self.checked()))


def always() -> bool:
    return True


class MenuBar(QObject):
    """An entry is enabled `when` a test holds, which by default is that a campaign is open."""

    def __init__(self, window: QMainWindow, commands: Commands) -> None:
        super().__init__(window)
        self._owner, self._document, self._commands = window, commands.document, commands
        self._entries: list[Entry] = []
        self._keyed: list[Entry] = []
        for signal in (self._document.changed, self._document.selected, self._document.filed):
            signal.connect(self._refresh_keys)

    def _menu(self, title: str) -> None:
        self._current = QMenu(title, self._owner)
        self._owner.menuBar().addMenu(self._current)
        self._current.aboutToShow.connect(self._refresh)

    def _add(
        self,
        text: str,
        act: Callable[[], object],
        keys: str = "",
        *,
        when: Test | None = None,
        on: Test | None = None,
    ) -> QAction:
        action = QAction(text, self._owner)
        action.setCheckable(on is not None)
        action.setShortcuts(QKeySequence.listFromString(keys) if keys else [])
        action.triggered.connect(lambda: act())
        self._current.addAction(action)
        self._entries.append(Entry(action, when or self._is_open, on))
        self._keyed += self._entries[-1:] * bool(keys)
        return action

    def _form(
        self,
        text: str,
        form: Callable[..., object],
        keys: str = "",
        *,
        when: Test | None = None,
        **options: Any,
    ) -> None:
        self._add(text, partial(self._commands.ask, form, **options), keys, when=when)

    def _list(self, text: str, fill: Callable[[QMenu], None], when: Test | None = None) -> None:
        menu = fills_itself(QMenu(text, self._owner), fill)
        self._entries.append(Entry(self._current.addMenu(menu), when or self._is_open, None))

    def _one_of(
        self, options: dict[Any, str], choose: Callable[[Any], object], chosen: Test, when: Test | None = None
    ) -> None:
        group = QActionGroup(self)
        for value, text in options.items():
            on = partial(lambda value: chosen() == value, value)
            group.addAction(self._add(f"&{text}", partial(choose, value), when=when, on=on))

    def _gap(self) -> None:
        self._current.addSeparator()

    def _is_open(self) -> bool:
        return self._document.is_open

    def _refresh(self) -> None:
        for entry in self._entries:
            entry.refresh()

    def _refresh_keys(self) -> None:
        """Other entries can wait until their menu opens."""
        for entry in self._keyed:
            entry.refresh()
