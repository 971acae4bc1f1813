"""The roster lists every group and character, and says who is in trouble and why."""

import sys
from collections.abc import Collection

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QTableView

from gm_weather.edits.character_edits import add_characters
from gm_weather.model.record import Refusal
from gm_weather.text.numbers import counted
from gm_weather.ui import forms, theme
from gm_weather.ui.commands import Commands
from gm_weather.ui.panels.panel import Panel
from gm_weather.ui.widgets.cell_table import CellTable
from gm_weather.ui.widgets.field import Field
from gm_weather.ui.widgets.layout import column, on_base
from gm_weather.ui.widgets.plain_text import plain_tip
from gm_weather.views.roster import roster_columns, roster_rows


class RosterTable(CellTable):
    """Characters are dragged within and between groups."""

    dropped = Signal(str, str)  # a group, and the member to go ahead of
    entered_row = Signal()
    deleted = Signal()
    fold_toggled = Signal(str)  # the row's id

    def __init__(self) -> None:
        super().__init__("Roster", roomy=True)
        self.setMinimumHeight(2 * self.cell_painter.row_height)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._pressed: QPoint | None = None
        self._held_back = False
        self._gap: int | None = None  # where a drag would drop: ahead of this row

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.rowAt(event.position().toPoint().y())
        if index < 0:
            return
        pressed = self.cells.rows[index]
        plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers() and not pressed.heading
        self._pressed = event.position().toPoint() if plain else None
        # Pressing one of several selected rows may be the start of dragging them all.
        self._held_back = plain and pressed.who in self.marked and not pressed.folded
        if plain and pressed.folded:
            # It may be marked for only one of its beasts, and the click is for them all.
            self.clearSelection()
        if not self._held_back:
            super().mousePressEvent(event)
        if plain and pressed.folded and self.columnAt(event.position().toPoint().x()) == 0:
            self.fold_toggled.emit(pressed.who)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._pressed is None or not event.buttons():
            return
        if (
            self._gap is not None
            or (point - self._pressed).manhattanLength() >= QApplication.startDragDistance()
        ):
            rows = self.cells.rows
            index = self.rowAt(max(0, point.y()))
            if index < 0:
                self._gap = len(rows)
            else:
                lower_half = point.y() > self.rowViewportPosition(index) + self.rowHeight(index) // 2
                self._gap = index + 1 if lower_half or rows[index].heading else index
                self.scrollTo(self.cells.index(min(self._gap, len(rows) - 1), 0))
                self.scrollTo(self.cells.index(max(0, index - 1), 0))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gap = self._gap
        pressed = self._pressed
        rows = self.cells.rows
        self._gap = self._pressed = None
        super().mouseReleaseEvent(event)
        if gap is not None:
            self.viewport().update()
            group = next(row.who for row in reversed(rows[:gap]) if row.heading)
            following = next((row for row in rows[gap:] if row.who not in self.marked), None)
            self.dropped.emit(group, following.ids[0] if following and following.ids else "")
        elif pressed is not None and self._held_back:
            self.selectRow(self.rowAt(pressed.y()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.rowAt(event.position().toPoint().y())
        # The first click has opened a fold already.
        if event.button() == Qt.MouseButton.LeftButton and index >= 0 and not self.cells.rows[index].folded:
            self.entered_row.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                self.entered_row.emit()
        # A Mac's delete key is Backspace.
        elif event.key() == Qt.Key.Key_Delete or (
            event.key() == Qt.Key.Key_Backspace and sys.platform == "darwin"
        ):
            self.deleted.emit()
        else:
            super().keyPressEvent(event)

    def currentChanged(self, current: QModelIndex, previous: QModelIndex) -> None:  # type: ignore[override, unused-ignore]
        super().currentChanged(current, previous)
        self._show_focus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._show_focus()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._show_focus()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap is not None:
            y = self.rowViewportPosition(self._gap - 1) + self.rowHeight(self._gap - 1)
            with QPainter(self.viewport()) as painter:
                painter.fillRect(0, y - 2, self.viewport().width(), 3, theme.colour("accent"))

    def _show_focus(self) -> None:
        self.focused_row = self.currentIndex().row() if self.hasFocus() else -1
        self.viewport().update()


class _NewName(Field):
    """This field looks like the roster's last line until it has the keyboard."""

    def draw_frame(self, painter: QPainter) -> None:
        if self.hasFocus():
            super().draw_frame(painter)


class RosterPanel(Panel):
    def __init__(self, commands: Commands) -> None:
        super().__init__(commands.document)
        on_base(self)
        self._commands = commands
        self._syncing = False  # while the table is being made to follow the document
        self._opened: set[str] = set()  # the ids of the folds that list their beasts
        self.table = RosterTable()
        self.table.fold_toggled.connect(self._toggle_fold)
        self.document.opened.connect(self._opened.clear)
        self.table.selectionModel().selectionChanged.connect(self._rows_chosen)
        self.table.dropped.connect(lambda group, before: commands.move(group, before or None))
        self.table.entered_row.connect(self._edit_current)
        self.table.deleted.connect(commands.remove)
        self.new_name = _NewName(self.document, "New character")
        self.new_name.setPlaceholderText("+ Add a character")
        self.new_name.setToolTip(
            plain_tip("Type “Arlen”, “Grukk, dark troll” or “4 horses”, and press Enter")
        )
        self.new_name.returnPressed.connect(self._add)
        layout = column(self, self.table, self.new_name, spacing=0)
        layout.setStretch(0, 1)
        layout.addStretch()

    def height_for(self, rows: int) -> int:
        """Gives the height of this many rows, with the column titles above and the new name's line below."""
        return (rows + 1) * self.table.cell_painter.row_height + self.new_name.sizeHint().height()

    def refresh(self) -> None:
        snapshot = self.document.shown
        self._syncing = True
        reset = self.table.put(roster_columns(snapshot.rules), roster_rows(snapshot, self._opened))
        marked = self._rows_showing(self.document.selection)
        if reset or self.table.marked != marked:
            self._mark(marked)
            self._select_rows()
        self._syncing = False
        self._fit_table()

    def _rows_showing(self, ids: Collection[str]) -> frozenset[str]:
        """Gives the rows to mark. A closed fold counts for any of its beasts, an open one only for all."""
        chosen = set(ids)
        return frozenset(
            row.who
            for row in self.table.cells.rows
            if (chosen.issuperset(row.ids) if row.who in self._opened else chosen.intersection(row.ids))
        )

    def _toggle_fold(self, who: str) -> None:
        self._opened ^= {who}
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_table()

    def _fit_table(self) -> None:
        """Keep the table no higher than its rows, so that the line for a new character follows the last."""
        height = (len(self.table.cells.rows) + 1) * self.table.cell_painter.row_height
        if sum(width.width for width in self.table.widths) > self.width():
            height += self.table.horizontalScrollBar().sizeHint().height()
        self.table.setMaximumHeight(height)

    def _mark(self, rows: frozenset[str]) -> None:
        self.table.marked = rows
        self.table.viewport().update()

    def _select_rows(self) -> None:
        model = self.table.cells
        chosen = QItemSelection()
        wanted = self.table.marked or {self.document.group.id}
        indexes = [index for index, row in enumerate(model.rows) if row.who in wanted]
        for index in indexes:
            chosen.select(model.index(index, 0), model.index(index, model.columnCount() - 1))
        flags = QItemSelectionModel.SelectionFlag
        self.table.selectionModel().setCurrentIndex(model.index(indexes[0], 0), flags.NoUpdate)
        self.table.selectionModel().select(chosen, flags.ClearAndSelect)
        if indexes[0] <= 1:
            self.table.scrollToTop()
        else:
            self.table.scrollTo(model.index(indexes[0], 0))

    def _rows_chosen(self) -> None:
        indexes = sorted({index.row() for index in self.table.selectionModel().selectedIndexes()})
        if self._syncing or not indexes:
            return
        campaign = self.document.campaign
        rows = [self.table.cells.rows[index] for index in indexes]
        ids = tuple(dict.fromkeys(who for row in rows for who in row.ids))
        group = None
        if not ids:
            # A group's heading stands for all of its members.
            group = rows[0].who
            ids = tuple(member.id for member in campaign.members(campaign.group(group)))
        self._mark(self._rows_showing(ids))
        self.document.select(ids, group)

    def _edit_current(self) -> None:
        row = self.table.cells.rows[self.table.currentIndex().row()]
        if row.heading:
            self._commands.ask(forms.rename_group)
        elif row.folded:
            self._toggle_fold(row.who)
        elif self.document.selection:
            self._commands.ask(forms.edit_character)

    def _add(self) -> None:
        from gm_weather.importers.characters.typed_names import typed_characters
        from gm_weather.ui.dialogs.form import name_in

        document = self.document
        if not self.new_name.text().strip():
            return
        try:
            characters = typed_characters(document.campaign, name_in(self.new_name), document.group.name)
        except Refusal as refusal:
            document.refused.emit(str(refusal))
            return
        step = (
            f"adding {characters[0].name if len(characters) == 1 else counted(len(characters), 'character')}"
        )
        if document.edit(step, add_characters, characters):
            self.new_name.clear()
            document.select([added.id for added in document.campaign.characters[-len(characters) :]])
