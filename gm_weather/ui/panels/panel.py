"""Holds what the panels share: drawing from the document, scrolling, and the dock."""

from PySide6.QtCore import QMargins, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from gm_weather.ui import theme
from gm_weather.ui.document import Document
from gm_weather.ui.widgets.controls import button
from gm_weather.ui.widgets.layout import MARGIN, column, on_base, row

_BAR_MARGINS = QMargins(MARGIN, 5, 4, 4)
_STRIP_MARGINS = QMargins(0, 5, 0, 0)
_AFTER_REPAINT_MS = 30


class Panel(QWidget):
    """Redraws whenever the campaign or the selection changes, unless it is out of sight."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self._stale = True
        document.changed.connect(self._campaign_changed)
        document.selected.connect(self.outdated)
        document.amended.connect(self.outdated)
        # A refused choice must not stay showing in its control.
        document.refused.connect(self.outdated)

    def refresh(self) -> None:
        raise NotImplementedError

    def _campaign_changed(self) -> None:
        self.outdated()

    def outdated(self) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._stale:
            self._stale = False
            self.refresh()


class DeferredPanel(Panel):
    """Redraws just after the roster has shown a change, since it must play the days ahead to draw them."""

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._redraw = QTimer(self)
        self._redraw.setSingleShot(True)
        self._redraw.timeout.connect(self.outdated)

    @property
    def busy(self) -> bool:
        return self._redraw.isActive()

    def _campaign_changed(self) -> None:
        if not self.isVisible():
            self.outdated()
        elif not self.busy:
            self._redraw.start(_AFTER_REPAINT_MS)


class PanelScrollArea(QScrollArea):
    def __init__(self, *items: QWidget | QLayout) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._inner = QWidget()
        self.setWidget(self._inner)
        on_base(self._inner)
        column(self._inner, *items).addStretch()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._inner.minimumSizeHint().width(), 2 * self.fontMetrics().height())


def title_bar(parent: QWidget, *controls: QWidget, stretch: QWidget | None) -> QWidget:
    """Make a bar of a panel's own controls, which saves a line on a small screen."""
    bar = QWidget(parent)
    layout = row(*controls, spacing=6)
    layout.setContentsMargins(_BAR_MARGINS)
    for control in controls:
        if isinstance(control, QPushButton):
            control.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        elif control is stretch:
            layout.setStretchFactor(control, 1)
    bar.setLayout(layout)
    on_base(bar)
    return bar


class Dock(QDockWidget):
    closed = Signal()

    def __init__(
        self, parent: QWidget, title: str, body: QWidget, *controls: QWidget, stretch: QWidget | None = None
    ) -> None:
        super().__init__(title, parent)
        self.setObjectName(title)
        close = button("×", self.close, tip="Close. The View menu brings it back", name=f"Close {title}")
        close.setFlat(True)
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        close.setFixedWidth(close.fontMetrics().height() + 4)
        self._controls = (*controls, close)
        self._bar = title_bar(self, *self._controls, stretch=stretch)
        on_base(body)
        self.setTitleBarWidget(self._bar)
        self.setWidget(body)
        self.topLevelChanged.connect(self._frame)

    @property
    def bar_height(self) -> int:
        return self._bar.sizeHint().height()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.closed.emit()

    def show_controls(self, shown: bool) -> None:
        """Show or hide the controls. Without them the title bar is a thin strip that can still be dragged."""
        for control in self._controls:
            control.setVisible(shown)
        layout = self._bar.layout()
        assert layout is not None
        layout.setContentsMargins(_BAR_MARGINS if shown else _STRIP_MARGINS)

    def _frame(self, floating: bool) -> None:
        self.setContentsMargins(*[1 if floating else 0] * 4)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.colour("quiet"))
