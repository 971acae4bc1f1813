"""The prompt for the players' own Endurance rolls in one minute."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialogButtonBox, QGridLayout, QLineEdit, QScrollArea, QWidget

from gm_weather.model.base import Refusal
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Danger, Roll
from gm_weather.play.advance import rolls_due
from gm_weather.reports.dates import time_of
from gm_weather.reports.log_lines import Narrator
from gm_weather.reports.units import typed_whole
from gm_weather.rules.dice import Answer, Answers
from gm_weather.ui.dialogs.form import Form
from gm_weather.ui.widgets import Label, shortened

Key = tuple[str, int, Danger]


def _answer(text: str, name: str) -> Answer:
    typed = text.strip().lower()
    if typed in ("r", "w"):
        return "program" if typed == "r" else "waived"
    if not typed:
        raise Refusal(f"{name} is missing. Type it, or R to have it rolled, or W to waive it.")
    return 100 if typed == "00" else typed_whole(typed, name, 1, 100)


class _Line:
    def __init__(self, grid: QGridLayout, place: int, name: str, roll: Roll) -> None:
        danger = "half rations" if roll.half_rations else roll.danger
        self.needs, self.edit, self.result = Label(), QLineEdit(), Label(bold=True)
        self.edit.setAccessibleName(f"{name}'s {danger} roll")
        self.edit.setFixedWidth(60)
        for column, widget in enumerate(
            (Label(shortened(name), bold=True), Label(danger), self.needs, self.edit)
        ):
            grid.addWidget(widget, place, column)
        grid.addWidget(self.result, place, 4)


class RollPrompt(Form):
    """Targets follow the results typed so far, because each keystroke replays the minute."""

    def __init__(self, parent: QWidget, campaign: Campaign, typed: dict[Key, str]) -> None:
        """`typed` keeps what has been entered, should the GM leave the prompt and come back."""
        about = "Type each player's 1D100 and press Enter. R has it rolled for them, and W waives it."
        super().__init__(parent, f"Endurance Rolls at {time_of(campaign.date + 1)}", "Continue", about=about)
        self._campaign, self._narrator = campaign, Narrator(campaign)
        self._typed, self.keep_asking = typed, True
        table = QWidget()
        grid = QGridLayout(table)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(12)
        grid.setColumnMinimumWidth(2, self.fontMetrics().horizontalAdvance("needs 100 (Formidable)"))
        grid.setColumnMinimumWidth(
            4, self.fontMetrics().horizontalAdvance("100: Fails → Semi-Conscious") + 24
        )
        self._lines: dict[Key, _Line] = {}
        for place, roll in enumerate(roll for roll in rolls_due(campaign, {}) if roll.by != "no dice"):
            line = _Line(grid, place, campaign.name_of(roll.who), roll)
            line.edit.setText(typed.get((roll.who, roll.minute, roll.danger), ""))
            line.edit.textEdited.connect(self._follow)
            self._lines[roll.who, roll.minute, roll.danger] = line
        scroll = QScrollArea()
        scroll.setWidgetResizable(True)
        scroll.setFrameShape(QScrollArea.Shape.NoFrame)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidget(table)
        self.body.addWidget(scroll)
        self.cancel.setText("Stop the Clock")
        for text, asking in (("&Roll the Rest", True), ("Stop &Asking", False)):
            extra = self.buttons.addButton(text, QDialogButtonBox.ButtonRole.ActionRole)
            extra.setAutoDefault(False)
            extra.clicked.connect(lambda _=False, asking=asking: self._roll_the_rest(asking))
        extra.setToolTip("The program rolls for everyone for the rest of this span")
        self._follow()
        scroll.setFixedSize(table.sizeHint().width() + 24, min(340, table.sizeHint().height() + 4))
        next(iter(self._lines.values())).edit.setFocus()

    def ask(self) -> Answers | None:
        answers: dict[Key, Answer] = {}

        def read() -> None:
            for key, line in self._lines.items():
                edit = line.edit
                answers[key] = _answer(edit.text(), edit.accessibleName()) if edit.isEnabled() else "program"

        return answers if self.run(read) else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        empty = [line.edit for line in self._lines.values() if line.edit.isEnabled() and not line.edit.text()]
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and empty and not empty[0].hasFocus():
            empty[0].setFocus()
        else:
            super().keyPressEvent(event)

    def _roll_the_rest(self, keep_asking: bool) -> None:
        for line in self._lines.values():
            line.edit.setText(line.edit.text() or "R")
        self.keep_asking = keep_asking
        self._follow()
        self.accept()

    def _follow(self) -> None:
        answers: dict[Key, Answer] = {}
        for key, line in self._lines.items():
            self._typed[key] = line.edit.text()
            try:
                answers[key] = _answer(line.edit.text(), "")
            except Refusal:
                continue
        rolls = {(roll.who, roll.minute, roll.danger): roll for roll in rolls_due(self._campaign, answers)}
        for key, line in self._lines.items():
            roll = rolls.get(key)
            line.edit.setEnabled(roll is not None and roll.by != "no dice")
            if roll is None or roll.by == "no dice":
                line.needs.put("no roll")
            else:
                line.needs.put(f"needs {roll.target}{'' if roll.grade == 'Standard' else f' ({roll.grade})'}")
            told = self._narrator.line(roll) if roll and (key in answers or roll.by == "no dice") else None
            rolled = f"{roll.roll}: " if roll and roll.by == "program" else ""
            line.result.put(
                rolled + told.result if told else "", "danger" if roll and roll.failed else "good"
            )
