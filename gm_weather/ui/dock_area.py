"""Arranges the docks for a journey or for a scene, and remembers the GM's own changes to each."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QByteArray, QEvent, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QResizeEvent
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QWidget

from gm_weather.ui.panels.panel import Dock
from gm_weather.views.arrangement import Arrangement

Area = Qt.DockWidgetArea
_ACROSS = Qt.Orientation.Horizontal
_DOWN = Qt.Orientation.Vertical
_RELEASE = QEvent.Type.MouseButtonRelease
_GUTTER = 4  # pixels below the clock
_GAP = 6  # pixels that Qt leaves between docks
# Widths are in letters of the window's font, and heights in its lines.
_WIDE_LETTERS = 155  # the least with a dock on each side of the middle
_TALL_LINES = 30  # the least with a dock above the middle and another below
_QUESTION_LINES = 10  # that the middle keeps, however long the roster is
_NARROW_QUESTION_LINES = 13  # where the answers take two rows
_TABLE_LINES = 15  # that a table in the middle has before the log gets more than its least
_LEAST_LOG_ROWS = 4
_SCENE_LOG_ROWS = 9  # that the log has before the timeline gets more than a question needs


class DockArea(QMainWindow):
    """Holds the map or the timeline in the middle, with the docks around it.

    The docks' sizes follow the window until the GM changes one. From then on that layout is the GM's.
    """

    enlarged = Signal(bool)  # whether the middle now has the whole window

    def __init__(self, parent: QWidget, kept: Mapping[str, bytes]) -> None:
        super().__init__(parent)
        self.setWindowFlags(Qt.WindowType.Widget)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setContentsMargins(0, _GUTTER, 0, 0)
        # The docks' least widths would keep it from getting narrow enough to rearrange them.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for corner in (Qt.Corner.TopLeftCorner, Qt.Corner.BottomLeftCorner):
            self.setCorner(corner, Area.LeftDockWidgetArea)
        for corner in (Qt.Corner.TopRightCorner, Qt.Corner.BottomRightCorner):
            self.setCorner(corner, Area.RightDockWidgetArea)
        self.docks: dict[str, Dock] = {}
        self.arrangement: Arrangement = "scene"
        self._kept = dict(kept)  # the GM's own layouts, by `_layout_name`
        self._shown = ""  # the name of the layout in use, or "" before there is one
        self._has_table = False  # in the middle, in place of the timeline
        self._is_placing = False  # while the docks are being moved by this class, and not by the GM
        self._before_enlarging: QByteArray | None = None  # None while the docks are in view

    def fill(self, middle: QWidget, docks: list[Dock], heights: Callable[[], tuple[int, int]]) -> None:
        """`heights` gives the height of the roster's body, and of one row of the log."""
        self.setCentralWidget(middle)
        self.docks = {dock.windowTitle(): dock for dock in docks}
        self._heights = heights
        for dock in docks:
            for signal in (dock.dockLocationChanged, dock.topLevelChanged, dock.closed):
                signal.connect(self._keep)

    @property
    def is_enlarged(self) -> bool:
        return self._before_enlarging is not None

    def arrange(self, arrangement: Arrangement) -> None:
        self.arrangement = arrangement
        # The first layout waits until the window has a size.
        if self._shown:
            self._follow_shape()

    def make_room_for_table(self, has_table: bool) -> None:
        if has_table != self._has_table:
            self._has_table = has_table
            self.fit()

    def kept_layouts(self) -> dict[str, bytes]:
        if self._shown not in self._kept:
            return self._kept
        state = self._before_enlarging or self.saveState()
        return self._kept | {self._shown: bytes(state.data())}

    def reset(self) -> None:
        self._kept.pop(self._shown, None)
        self._place()
        self.fit()

    def show_dock(self, name: str, shown: bool = True) -> None:
        self.enlarge(False)
        dock = self.docks[name]
        if dock.isHidden() == shown:
            dock.setVisible(shown)
            self._keep()
        dock.raise_()

    def enlarge(self, on: bool) -> None:
        """Give the middle the whole window, or give the docks back their places."""
        self._is_placing = True
        if on and self._before_enlarging is None:
            self._before_enlarging = self.saveState()
            for dock in self.docks.values():
                if dock.isAncestorOf(self.window().focusWidget()):
                    self.centralWidget().setFocus()
                dock.setVisible(dock.isVisible() and dock.isFloating())
        elif not on and self._before_enlarging is not None:
            self.restoreState(self._before_enlarging)
            self._before_enlarging = None
            self.fit()
        self._is_placing = False
        self.enlarged.emit(on)

    def fit(self) -> None:
        """Size the docks from the font, the rows and the window, unless the sizes are the GM's."""
        if not self._shown or self._shown in self._kept or self.is_enlarged:
            return
        weather, character, roster, log = self._four
        side = self._width(0.18, 32, 42)
        right = self._width(0.295, 53, 90) if self._is_roster_beside else self._width(0.205, 36, 50)
        self.resizeDocks([weather, character], [side, side if self._is_narrow else right], _ACROSS)
        roster_body, log_row = self._heights()
        height = self.height() - _GUTTER - _GAP
        roster_height = roster.bar_height + roster_body
        log_height = max(log.bar_height + _LEAST_LOG_ROWS * log_row, height // 6)
        if self._is_roster_beside:
            roster_height = min(max(roster_height, height * 2 // 5), height * 3 // 5)
            self.resizeDocks(
                [roster, character, log], [roster_height, height - roster_height, log_height], _DOWN
            )
        elif self.tabifiedDockWidgets(log):
            self.resizeDocks([roster, log], [min(roster_height + log.bar_height, height // 2)] * 2, _DOWN)
        else:
            lines = _NARROW_QUESTION_LINES if self._is_narrow else _QUESTION_LINES
            least_timeline = lines * self.fontMetrics().height() + _GAP
            roster_height = min(roster_height, height - log_height - least_timeline)
            under_roster = height - roster_height
            wanted = max(log.bar_height + _SCENE_LOG_ROWS * log_row, under_roster - height // 3)
            middle = _TABLE_LINES * self.fontMetrics().height() if self._has_table else least_timeline
            log_height = max(log_height, min(wanted, under_roster - middle))
            self.resizeDocks([roster, log], [roster_height, log_height], _DOWN)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._follow_shape()

    def event(self, event: QEvent) -> bool:
        # The only clicks that reach this widget and are taken are those on the gaps between docks.
        handled = super().event(event)
        if event.type() == _RELEASE and event.isAccepted():
            self._keep()
        return handled

    @property
    def _four(self) -> list[Dock]:
        return [self.docks[name] for name in ("Weather", "Character", "Roster", "Log")]

    @property
    def _letter(self) -> float:
        return QFontMetricsF(self.font()).horizontalAdvance("n")

    @property
    def _is_narrow(self) -> bool:
        return self.width() < _WIDE_LETTERS * self._letter

    @property
    def _is_low(self) -> bool:
        return self.height() < _TALL_LINES * self.fontMetrics().height()

    @property
    def _is_roster_beside(self) -> bool:
        return self.arrangement == "journey" and not self._is_narrow

    @property
    def _layout_name(self) -> str:
        """Gives a name such as “narrow scene”. A layout made for one shape of window would spoil another."""
        return "narrow " * self._is_narrow + "low " * self._is_low + self.arrangement

    def _width(self, share: float, least_letters: int, most_letters: int) -> int:
        letters = min(most_letters, max(least_letters, share * self.width() / self._letter))
        return round(letters * self._letter)

    def _follow_shape(self) -> None:
        if self._layout_name != self._shown:
            self._kept = self.kept_layouts()
            self._place()
        self.fit()

    def _keep(self) -> None:
        if not self._is_placing:
            self._kept.setdefault(self._shown, b"")

    def _place(self) -> None:
        self.enlarge(False)
        self._is_placing = True
        focused = self.window().focusWidget()
        weather, character, roster, log = self._four
        for dock in self._four if self._shown else ():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        self._shown = self._layout_name
        beside = self._is_roster_beside
        self.addDockWidget(Area.LeftDockWidgetArea, weather)
        self.addDockWidget(Area.RightDockWidgetArea if beside else Area.TopDockWidgetArea, roster)
        self.addDockWidget(Area.RightDockWidgetArea, character)
        self.addDockWidget(Area.BottomDockWidgetArea, log)
        for dock in self._four:
            dock.show()
        # Where room is short, docks share tabs.
        is_stack_too_tall = not beside and (self._is_low or self.arrangement == "journey")
        for first, second, share in ((weather, character, self._is_narrow), (roster, log, is_stack_too_tall)):
            if share:
                self.tabifyDockWidget(first, second)
                first.raise_()
        if self._shown in self._kept and not self.restoreState(QByteArray(self._kept[self._shown])):
            del self._kept[self._shown]
        if focused and focused.isVisible():
            focused.setFocus()
        self._is_placing = False
