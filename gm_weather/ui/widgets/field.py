import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent

from gm_weather.model.record import Refusal
from gm_weather.text.numbers import MINUS, number
from gm_weather.ui.document import Document
from gm_weather.ui.widgets.controls import LineEdit

_Keys = QKeySequence.StandardKey
_EDITING_KEYS = (_Keys.SelectAll, _Keys.Copy, _Keys.Cut, _Keys.Paste)
_UNDO_KEYS = (_Keys.Undo, _Keys.Redo)


class Field(LineEdit):
    """Typed text is applied on Enter, on leaving the field, or before any other action. Esc gives it up."""

    def __init__(self, document: Document, name: str, take: Callable[[str], object] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._document = document
        self._take = take  # applies the typed text, or raises a Refusal; None if the owner reads it itself
        self._shown = ""  # the campaign's value, which comes back when typing is given up
        self._fresh_click = False  # the click in progress is the one that gave it the focus
        # A drop goes to the window, which copies. A line edit would move the text out of its source.
        self.setAcceptDrops(False)
        if take:
            self.textEdited.connect(self._started)
            self.returnPressed.connect(self._entered)

    def sizeHint(self) -> QSize:
        return QSize(6 * self.fontMetrics().averageCharWidth() + 10, super().sizeHint().height())

    def put(self, text: str) -> None:
        self._shown = text
        if self._document.typing is not self and text != self.text():
            self.setText(text)
            if not self.hasFocus():
                # If it is too long, its first digits are the ones to show.
                self.setCursorPosition(0)

    def commit(self) -> bool:
        """Apply what is being typed. Gives False if it is refused."""
        if self._document.typing is not self or self._take is None:
            return True
        self._document.typing = None
        try:
            self._take(self.text())
        except Refusal as refusal:
            self._document.typing = self
            self._document.refused.emit(str(refusal))
            return False
        self.setText(self._shown)
        return True

    def _started(self) -> None:
        if self._document.typing is not self:
            self._document.finish_typing()
            self._document.typing = self

    def _entered(self) -> None:
        self.commit()
        # Selected from the end, so that it is the start of a long text that shows.
        self.end(False)
        self.home(True)

    def _give_up(self) -> None:
        if self._document.typing is self:
            self._document.typing = None
            self.setText(self._shown)

    def event(self, event: QEvent) -> bool:
        # A line edit takes Ctrl+Z, Ctrl+E, Ctrl+K and so on for itself, but the window's shortcuts need them.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            kept = _EDITING_KEYS + _UNDO_KEYS if self._document.typing is self else _EDITING_KEYS
            letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z
            if (
                letter
                and event.modifiers() & Qt.KeyboardModifier.ControlModifier
                and not any(map(event.matches, kept))
            ):
                event.ignore()
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        figure = re.match(r"-?\d+(\.\d+)?", self.text().replace(MINUS, "-"))
        if event.key() == Qt.Key.Key_Escape and self._document.typing is self:
            self._give_up()
        elif step and figure and self._take:
            self._started()
            self.setText(f"{number(float(figure[0]) + step, 6)}{self.text()[figure.end() :]}")
            if not self.commit():
                self._give_up()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._fresh_click = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        # The first click selects the value, so that typing replaces it.
        if self._fresh_click and not self.hasSelectedText():
            self.selectAll()
        self._fresh_click = False

    def focusOutEvent(self, event: QFocusEvent) -> None:
        away = event.reason() in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
        if not away and not self.commit():
            self._give_up()
        super().focusOutEvent(event)
        if not away:
            self.setCursorPosition(0)
