"""Shows the log as rows that open. Only those in view are ever worded."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, cast

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHeaderView,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Entry, Note
from gm_weather.model.work import Work
from gm_weather.text.phrases import joined
from gm_weather.ui import theme
from gm_weather.ui.waiting import wait_for
from gm_weather.ui.widgets.cell_painter import CellPainter
from gm_weather.ui.widgets.cell_table import DISPLAY, TIP, Index
from gm_weather.ui.widgets.layout import MARGIN, own_viewport
from gm_weather.ui.widgets.plain_text import plain_tip
from gm_weather.views.log.log_folding import Fold
from gm_weather.views.log.log_lines import entry_lines
from gm_weather.views.log.log_rows import LogRows

_ROOT = QModelIndex()
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2)
_REMOVE_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_LONGEST_NAME = 20
_ARROW = 14  # pixels for a fold's arrow, and the indent of an open fold's entries


class LogModel(QAbstractListModel):
    def __init__(self, parent: QTableView, campaign: Campaign) -> None:
        super().__init__(parent)
        self.rows = LogRows(campaign, ())

    def put(self, rows: LogRows) -> None:
        had = len(self.rows)
        has = len(rows)
        if has > had:
            self.beginInsertRows(_ROOT, had, has - 1)
        elif has < had:
            self.beginRemoveRows(_ROOT, has, had - 1)
        self.rows = rows
        if has > had:
            self.endInsertRows()
        elif has < had:
            self.endRemoveRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TIP):
            return None
        row = self.rows.row(index.row())
        if role == DISPLAY:
            parts = (row.when, row.who, row.line.text, row.line.result)
            return "\t".join(" ".join(part.split()) for part in parts).rstrip()
        return plain_tip(joined([row.when_in_full, row.who, row.line.text, row.line.result], "\n"))


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: LogModel) -> None:
        super().__init__(view)
        self._view = view
        self._model = model
        self.cell_painter = CellPainter()
        width = self.cell_painter.plain.width
        self._whens = {False: width("Sacred 14 00:00–00:00 "), True: width("Sacred 14 00:00 am–00:00 pm ")}
        self._who = 0

    def fit_names(self, names: Iterable[str]) -> None:
        self._who = max(self.cell_painter.strong.width(name[:_LONGEST_NAME]) for name in names) + 2

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect = option.rect  # type: ignore[attr-defined, unused-ignore]
        if rect.y() < 0:
            return  # half a line under the title bar is only clutter
        plain = self.cell_painter.plain
        strong = self.cell_painter.strong
        row = self._model.rows.row(index.row())
        line = row.line
        when = self._whens[self._model.rows.campaign.current_calendar.twelve_hour]
        if self._view.selectionModel().isSelected(index):
            painter.fillRect(rect, theme.colour("selected"))
        x = MARGIN
        top = rect.y() + 2
        right = rect.width() - MARGIN
        plain.write(painter, x, top, when, row.when, "quiet")
        x += when + 4
        # A note about nobody has the name's room too.
        if row.who or row.inner or row.is_open is not None:
            (plain if row.inner else strong).write(painter, x, top, self._who, row.who, "plain")
            x += self._who + 8
            if row.is_open is not None:
                _draw_arrow(painter, x + 4, rect.center().y() + 1, row.is_open)
            x += 2 * _ARROW if row.inner else _ARROW
        if line.result:
            room = min(plain.width(line.result) + 2, (right - x) * 2 // 3)
            plain.write(painter, right - room, top, room, line.result, line.tone)
            right -= room + MARGIN
        face = strong if line.tone == "danger" else plain
        face.write(painter, x, top, right - x, " ".join(line.text[:300].split()), line.tone)


def _draw_arrow(painter: QPainter, x: int, y: int, down: bool) -> None:
    corners = ((-4, -2), (4, -2), (0, 3)) if down else ((-2, -4), (-2, 4), (3, 0))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.colour("quiet"))
    painter.drawPolygon([QPointF(x + across, y + below) for across, below in corners])


class LogView(QTableView):
    edit_asked = Signal(int)  # with a note's index in the log
    removal_asked = Signal(int)

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        own_viewport(self)
        self.setAccessibleName("Log")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.lines = LogModel(self, campaign)
        delegate = self._delegate = _LineDelegate(self, self.lines)
        self.setModel(self.lines)
        self.setItemDelegate(delegate)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerItem)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        rows = self.verticalHeader()
        rows.hide()
        rows.setMinimumSectionSize(1)
        rows.setDefaultSectionSize(delegate.cell_painter.plain.height + 4)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.opened: set[int] = set()  # folds, by the log index of their first entry
        self._source: Sequence[Fold | int] = ()
        self._pressed = -1

    def put(self, campaign: Campaign, source: Sequence[Fold | int]) -> None:
        self._source = source
        self._delegate.fit_names(["Somebody", *(each.name for each in campaign.characters + campaign.groups)])
        self.lines.put(LogRows(campaign, source, self.opened))
        self.viewport().update()

    def entries(self, rows: Iterable[int]) -> list[Entry]:
        """Gives the entries of these rows, folded or not, in the log's order."""
        shown = self.lines.rows
        indexes = {index for row in rows for index in shown.log_indexes(row)}
        return [shown.campaign.log[index] for index in sorted(indexes)]

    def selected_entries(self) -> list[Entry]:
        parts = self.selectionModel().selection().toList()
        return self.entries(chain(*(range(part.top(), part.bottom() + 1) for part in parts)))

    def copy(self) -> int:
        """Copy the selected entries, or all that are shown if none is, and give their number."""
        return wait_for(self, "Copying…", self._copying())

    def _copying(self) -> Work[int]:
        entries = self.selected_entries() or self.entries(range(len(self.lines.rows)))
        lines: list[str] = []
        for line in entry_lines(self.lines.rows.campaign, entries):
            yield len(lines) / len(entries)
            lines.append(line)
        QApplication.clipboard().setText("\n".join(lines))
        return len(entries)

    def _toggle(self, row: int, to: bool | None = None) -> None:
        """Open or close a row, if it is a fold."""
        rows = self.lines.rows
        if row < 0 or (is_open := rows.row(row).is_open) in (None, to):
            return
        indexes = rows.log_indexes(row)
        self.opened ^= {indexes[0]}
        self.put(rows.campaign, self._source)
        if not is_open:
            self.scrollTo(self.lines.index(row + len(indexes)))
        self.scrollTo(self.lines.index(row))

    def _note_at(self, row: int) -> int | None:
        """Gives the row's index in the log if it is a note, or else None."""
        if row < 0:
            return None
        index = self.lines.rows.log_indexes(row)[0]
        return index if isinstance(self.lines.rows.campaign.log[index], Note) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._pressed = self.rowAt(event.position().toPoint().y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        row = self._pressed
        self._pressed = -1
        if row == self.rowAt(event.position().toPoint().y()):
            self._toggle(row)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Edit the current row's note. The first click may have scrolled another row under the pointer."""
        if (index := self._note_at(self.currentIndex().row())) is not None:
            self.edit_asked.emit(index)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (index := self._note_at(self.currentIndex().row())) is not None:
            menu.addAction("&Edit Note…", lambda: self.edit_asked.emit(index))
            menu.addAction("&Remove Note", lambda: self.removal_asked.emit(index))
        menu.addAction("&Copy", self.copy)
        menu.popup(event.globalPos())

    def event(self, event: QEvent) -> bool:
        # Here these keys are the log's: Delete must never remove the selected character instead.
        overrides = event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent)
        if overrides and cast(QKeyEvent, event).key() in _ENTER_KEYS + _REMOVE_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentIndex().row()
        key = event.key()
        note = self._note_at(row)
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        elif note is not None and key in _ENTER_KEYS:
            self.edit_asked.emit(note)
        elif note is not None and key in _REMOVE_KEYS:
            self.removal_asked.emit(note)
        elif key in _ENTER_KEYS:
            self._toggle(row)
        elif key in (Qt.Key.Key_Right, Qt.Key.Key_Left):
            self._toggle(row, key == Qt.Key.Key_Right)
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Do nothing. Qt's own search would word every entry in turn, and the search field is quicker."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self.verticalScrollBar().value() == self.verticalScrollBar().maximum()
        at_opening = not (self.verticalScrollBar().value() or self.lines.rows.campaign.minute)
        super().resizeEvent(event)
        if at_end and not at_opening:
            self.scrollToBottom()
