"""Shows a question and its answers on a card that lies over the window, and so moves nothing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from gm_weather.questions.facts import AnswerFacts
from gm_weather.questions.question import Answer
from gm_weather.text.cells import SHAPES, Cell
from gm_weather.text.phrases import joined
from gm_weather.ui.notice import MOVES
from gm_weather.ui.widgets.button import Button, draw_card
from gm_weather.ui.widgets.controls import ElidedLabel, Label, button, set_flag
from gm_weather.ui.widgets.layout import MARGIN, column, row
from gm_weather.ui.widgets.list_menu import ListMenu
from gm_weather.ui.widgets.plain_text import no_mnemonic, plain_tip

_MOST_ANSWERS = 4
_LEAST_LETTERS = 22  # across an answer, below which they go in two rows
_UNKNOWN = AnswerFacts(Cell("…", tone="quiet"), Cell(""))


class _AnswerColumn(QWidget):
    """Holds an answer's button, with its facts beneath."""

    def __init__(self, parent: QWidget, clicked: Callable[[], object]) -> None:
        super().__init__(parent)
        self.button = button("", clicked)
        self.button.setAutoDefault(True)
        self.time = ElidedLabel(scale=0.92)
        self.harm = ElidedLabel(scale=0.92)
        column(self, self.button, self.time, self.harm, spacing=1)
        # Each has an equal share of the room, so that no answer moves as the facts come in.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def put(self, title: str, facts: AnswerFacts) -> None:
        self.button.setText(no_mnemonic(f"{title} ({facts.wait})" if facts.wait else title))
        self.button.setAccessibleName(title)
        self.button.setAccessibleDescription(joined([facts.time.text, facts.harm.text], ". "))
        cells = (facts.time, facts.harm)
        for label, cell in zip((self.time, self.harm), cells, strict=True):
            label.put(cell.text, cell.tone)
        self.setToolTip(plain_tip(joined([title, *(part for cell in cells for part in cell[:2])], "\n")))


class QuestionCard(QWidget):
    """It lies at the foot of the first of `anchors` that is in view."""

    def __init__(
        self,
        parent: QWidget,
        anchors: Sequence[QWidget],
        give: Callable[[Answer], None],
        dismiss: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self._anchors = anchors
        self._give = give
        self._answers: Sequence[Answer] = ()  # those with a button of their own
        self._others: Sequence[Answer] = ()  # those in the menu
        self.label = Label(bold=True, wrap=True)
        self.columns = [_AnswerColumn(self, partial(self._choose, index)) for index in range(_MOST_ANSWERS)]
        self.another = button("Another")
        self.another.setParent(self)
        self.another.setMenu(ListMenu("", self, self._list_others))
        self.dismiss = button("", dismiss)
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(MARGIN)
        self._grid.setVerticalSpacing(4)
        head = row(self.label, self.dismiss)
        head.setStretch(0, 1)
        column(self, head, self._grid, spacing=4).setContentsMargins(MARGIN + 2, 6, MARGIN + 2, 6)
        buttons: list[Button] = [*(each.button for each in self.columns), self.another, self.dismiss]
        for earlier, later in pairwise(buttons):
            QWidget.setTabOrder(earlier, later)
        for watched in (parent, *anchors):
            watched.installEventFilter(self)
        self.hide()

    def put(
        self, text: str, answers: Sequence[Answer], facts: Mapping[str, AnswerFacts], dismiss: str
    ) -> None:
        self._answers = [answer for answer in answers if not answer.in_menu]
        self._others = [answer for answer in answers if answer.in_menu]
        self.label.put(f"{SHAPES['warning']} {text}")
        self.dismiss.setText(dismiss)
        self.dismiss.setVisible(all(answer.key != "halt" for answer in answers))
        for each, answer in zip(self.columns, self._answers, strict=False):
            noted = AnswerFacts(Cell(answer.note, tone="quiet"), Cell(""))
            each.put(answer.title, noted if answer.note else facts.get(answer.key, _UNKNOWN))
        set_flag(self.columns[0].button, "lead", True)
        self._arrange()
        self.show()
        self.raise_()

    def focus_first(self) -> None:
        self.columns[0].button.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in MOVES and not self.isHidden():
            self._arrange()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_card(painter, QRectF(self.rect()), "warning")

    def _choose(self, index: int) -> None:
        self._give(self._answers[index])

    def _list_others(self, menu: ListMenu) -> None:
        for answer in self._others:
            menu.add(answer.title, self._give, answer)

    def _arrange(self) -> None:
        parent = self.parentWidget()
        assert parent is not None
        anchor = next((anchor for anchor in self._anchors if anchor.isVisible()), parent)
        width = anchor.width() - 2 * MARGIN
        shown: list[QWidget] = [
            *self.columns[: len(self._answers)],
            *([self.another] if self._others else []),
        ]
        fits = width // (_LEAST_LETTERS * self.fontMetrics().averageCharWidth())
        across = len(shown) if len(shown) <= fits else 2
        for widget in (*self.columns, self.another):
            self._grid.removeWidget(widget)
            if widget not in shown:
                widget.hide()
        for index, widget in enumerate(shown):
            self._grid.addWidget(widget, *divmod(index, across), Qt.AlignmentFlag.AlignTop)
            widget.show()
        for index in range(_MOST_ANSWERS + 1):
            self._grid.setColumnStretch(index, int(index < across))
        height = self.heightForWidth(width)
        corner = anchor.mapTo(parent, QPoint(MARGIN, anchor.height() - height - MARGIN))
        self.setGeometry(int(corner.x()), max(0, int(corner.y())), width, height)
