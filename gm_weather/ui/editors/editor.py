"""Every editor has a list, a grid and a line for messages, and makes one undo step on OK."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QListWidget,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gm_weather.model.campaign import Campaign
from gm_weather.model.record import Refusal
from gm_weather.text.cells import Tone
from gm_weather.ui.dialogs.file_dialogs import file_to_open, read_other
from gm_weather.ui.document import Document
from gm_weather.ui.editors.sheet_view import SheetView
from gm_weather.ui.widgets.button import Button
from gm_weather.ui.widgets.controls import Label, button
from gm_weather.ui.widgets.layout import row
from gm_weather.ui.widgets.plain_text import key_words, shortened

_LONGEST_MESSAGE = 220  # characters


class Editor(QDialog):
    def __init__(
        self, parent: QWidget, document: Document, title: str, listing: str, grid: SheetView | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.document = document
        self.list = QListWidget()
        self.list.setAccessibleName(listing)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance("Weather number, in use") + 36)
        self.list.setSpacing(2)
        self.grid = grid or SheetView()
        self.grid.cells.edited.connect(self.refresh)
        self.message = Label(wrap=True)
        self.message.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self.side = QVBoxLayout()  # the left column, which subclasses add to
        self.main = QVBoxLayout()  # the right column, which they fill
        self.side.addWidget(self.list)
        self._warned = False  # Esc has been pressed once, and the next press discards the changes

        self._buttons = QDialogButtonBox()
        self._ok = Button("OK")
        cancel = Button("Cancel")
        for answer in (self._ok, cancel):
            answer.setMinimumWidth(max(80, answer.sizeHint().width()))
        self._buttons.addButton(self._ok, QDialogButtonBox.ButtonRole.AcceptRole)
        self._buttons.addButton(cancel, QDialogButtonBox.ButtonRole.RejectRole)
        self._buttons.accepted.connect(self.accept)
        self._buttons.rejected.connect(self.reject)
        self._ok.setToolTip(key_words("Ctrl+Enter"))
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.accept)

        columns = row(self.side, spacing=10)
        columns.addLayout(self.main, 1)
        self._body = QVBoxLayout(self)
        self._body.addLayout(columns, 1)

    def run(self) -> None:
        # Added last, so that Tab comes to OK last.
        foot = QHBoxLayout()
        foot.addWidget(self.message, 1)
        foot.addWidget(self._buttons)
        self._body.addLayout(foot)
        self._ok.setDefault(True)
        room = self.screen().availableSize() - QSize(16, 48)
        if parent := self.parentWidget():
            room = room.boundedTo(parent.window().size().expandedTo(QSize(880, 460)))
        self.resize(QSize(960, 620).boundedTo(room))
        self.list.setFocus()
        self.exec()
        self.deleteLater()

    def action(self, text: str, act: Callable[[], object], tip: str = "") -> QPushButton:
        """Make a button that first commits the cell being typed in, and shows any refusal from `act`."""

        def clicked() -> None:
            self.grid.commit()
            try:
                act()
            except Refusal as refusal:
                self.say(str(refusal), "danger")

        return button(text, clicked, tip=tip)

    def say(self, text: str, tone: Tone = "quiet") -> None:
        self._warned = False
        self.message.put(shortened(text, _LONGEST_MESSAGE), tone)

    def other_campaign(self) -> Campaign | None:
        path = file_to_open(self)
        return read_other(self, path) if path else None

    def accept(self) -> None:
        self.grid.commit()
        if self.go_to_fault():
            return
        try:
            self.apply()
        except Refusal as refusal:
            self.say(str(refusal), "danger")
        else:
            super().accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Esc also leaves a cell, so one press too many must not throw the work away.
        if event.key() == Qt.Key.Key_Escape and not self._warned and self.has_changes():
            self.say(
                f"Press Esc again to discard your changes, or {key_words('Ctrl+Enter')} to keep them.",
                "warning",
            )
            self._warned = True
        else:
            super().keyPressEvent(event)

    def refresh(self) -> None:
        raise NotImplementedError

    def has_changes(self) -> bool:
        raise NotImplementedError

    def go_to_fault(self) -> bool:
        """Show the first thing that is wrong, and say whether there was one."""
        raise NotImplementedError

    def apply(self) -> None:
        raise NotImplementedError
