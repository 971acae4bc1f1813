"""One dialog shows every handout, with its options beside its pages and buttons to print or save them."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QFormLayout,
    QProgressBar,
    QVBoxLayout,
    QWidget,
)

from gm_weather.handouts.blocks import Handout
from gm_weather.handouts.formats import FORMATS, LOG_ONLY, output_format, text_file
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work, part_of_work
from gm_weather.storage.atomic import write_atomically
from gm_weather.text.numbers import counted
from gm_weather.ui.dialogs.file_dialogs import file_stem, file_to_write, folder_for
from gm_weather.ui.document import Document
from gm_weather.ui.printing.preview import Preview
from gm_weather.ui.printing.render import PAPERS, as_pdf, on_paper, usual_paper
from gm_weather.ui.task_runner import TaskRunner
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.controls import Label, button
from gm_weather.ui.widgets.layout import row

_STEPS = 1000


class HandoutDialog(QDialog):
    """Owns the work in progress. It closes once printed or saved, and stays to say why if that fails."""

    def __init__(self, parent: QWidget, document: Document, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Print {name}")
        self._document = document
        self._name = name
        self._tasks = TaskRunner(self)
        self._work: Work[Any] | None = None
        self._handout: Handout | None = None  # None while the preview is behind the options
        self._next: Callable[[Handout], None] | None = None  # asked for before the pages were ready
        self._sending = False  # a file is being written
        self.is_gm_copy: Callable[[], bool] = lambda: False

        self._options = QWidget()
        self._rows = QFormLayout(self._options)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.preview = Preview()
        self._status = Label("", "quiet")
        self._fault = Label("", "danger", wrap=True)
        self._progress = QProgressBar()
        self._progress.setRange(0, _STEPS)
        self._progress.setAccessibleName("Progress")
        self._stop = button("Cancel", self._cancel)
        self._output_buttons = [
            button("Print…", lambda: self._when_laid_out(self._print)),
            button("Save PDF…", lambda: self._save(".pdf")),
            button("Save As…", lambda: self._save(*self._formats[1:]), tip="In a form that can be edited"),
        ]
        self._output_buttons[0].setDefault(True)
        self._output_buttons[0].setProperty("lead", True)
        whole = QCheckBox("Show whole pages")
        whole.toggled.connect(self.preview.show_whole_pages)

        side = QWidget()
        side.setFixedWidth(34 * self.fontMetrics().averageCharWidth() + 30)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._options)
        column.addWidget(self._fault)
        column.addStretch()
        column.addWidget(whole)
        body = QVBoxLayout(self)
        body.addLayout(row(side, self.preview, spacing=12), 1)
        close = button("Close", self.reject)
        body.addLayout(
            row(self._status, self._progress, self._stop, None, *self._output_buttons, close, spacing=6)
        )
        room = (
            parent.window().size().boundedTo(self.screen().availableSize().expandedTo(parent.window().size()))
        )
        self.resize(min(1060, room.width() - 40), min(900, room.height() - 50))

    def combo(self, label: str, options: Mapping[Any, str], value: object = None) -> Combo:
        combo = Combo(label, options, value)
        combo.chosen.connect(self._refresh)
        self._rows.addRow(label, combo)
        return combo

    def check(self, label: str, on: bool) -> QCheckBox:
        box = QCheckBox(label)
        box.setChecked(on)
        box.toggled.connect(self._refresh)
        self._rows.addRow(box)
        return box

    def run(
        self, compose: Callable[[], Work[Handout]], log_file: Callable[[str], Work[bytes]] | None = None
    ) -> None:
        """Both functions read the options as they stand. `log_file` makes the formats only the log has."""
        self._compose = compose
        self._log_file = log_file
        self._formats = tuple(extension for extension in FORMATS if log_file or extension not in LOG_ONLY)
        self._paper = self.combo("Paper", PAPERS, usual_paper())
        self._refresh()
        self.exec()
        self._halt()
        self.preview.put(None)
        self.deleteLater()

    def _refresh(self) -> None:
        self._handout = None
        self._start("Laying out…", self._previewing(), self._previewed)

    def _previewing(self) -> Work[Handout]:
        handout = yield from part_of_work(self._compose(), 0, 0.4)
        self.preview.put((yield from part_of_work(on_paper(handout, self._paper.value), 0.4, 1)))
        return handout

    def _previewed(self, handout: Handout) -> None:
        self._handout = handout
        following = self._next
        self._next = None
        self._show_state()
        if following:
            following(handout)

    def _when_laid_out(self, action: Callable[[Handout], None]) -> None:
        if self._handout is not None:
            action(self._handout)
            return
        self._next = action
        if self._tasks.busy:
            self._show_state("Laying out…")
        else:
            self._refresh()

    def _write(self, job: Callable[[Handout], Work[str]], handout: Handout) -> None:
        self._sending = True
        self._start("Writing…", job(handout), self._sent)

    def _sent(self, news: str) -> None:
        self._document.informed.emit(news)
        self.accept()

    def _start(self, doing: str, work: Work[Any], done: Callable[[Any], None]) -> None:
        def guarded() -> Work[Any]:
            try:
                return (yield from work)
            except Refusal as refusal:
                return refusal

        def finish(result: object) -> None:
            if isinstance(result, Refusal):
                self._refuse(result)
            else:
                done(result)

        self._halt()
        self._work = guarded()
        self._fault.put("")
        self._progress.setValue(0)
        self._tasks.start(self._work, finish, lambda share: self._progress.setValue(int(share * _STEPS)))
        if self._tasks.busy:
            self._show_state(doing)

    def _halt(self) -> None:
        self._tasks.cancel()
        if self._work:
            self._work.close()

    def _cancel(self) -> None:
        self._halt()
        self._next = None
        self._sending = False
        if self._handout is None:
            self.preview.put(None)
        self._show_state()
        self._status.put("Cancelled")

    def _refuse(self, refusal: Refusal) -> None:
        self._cancel()
        self._show_state()
        self._fault.put(str(refusal))

    def _show_state(self, doing: str = "") -> None:
        pages = self.preview.pages
        self._status.put(doing or (counted(len(pages.pages), "page") if pages else ""))
        self._progress.setVisible(bool(doing))
        self._stop.setVisible(bool(doing))
        for control in (self._options, *self._output_buttons):
            control.setEnabled(not (self._sending or self._next))

    def _print(self, handout: Handout) -> None:
        from gm_weather.ui.printing.printer import choose_printer, print_handout

        def save(path: Path, data: bytes) -> None:
            output_format(path, self._document.path, (".pdf",))
            write_atomically(path, data)

        try:
            if printer := choose_printer(self, self._file_name(), self._paper.value):
                self._sent(print_handout(handout, printer, save))
        except Refusal as refusal:
            self._refuse(refusal)

    def _save(self, *extensions: str) -> None:
        if (path := self._ask_for_file(extensions)) is None:
            return
        try:
            extension = output_format(path, self._document.path, self._formats)
        except Refusal as refusal:
            self._fault.put(str(refusal))
            return

        def job(handout: Handout) -> Work[str]:
            if extension == ".pdf":
                assert self.preview.pages
                work = as_pdf(self.preview.pages, QPageSize(self._paper.value))
            elif self._log_file and extension in LOG_ONLY:
                work = self._log_file(extension)
            else:
                work = text_file(handout, extension)
            data = yield from work
            yield 1
            write_atomically(path, data)
            return f"Saved {path}."

        self._when_laid_out(partial(self._write, job))

    def _file_name(self) -> str:
        """Mark the GM's copy, so that it cannot overwrite the players' or be sent to them by mistake."""
        mark = " (GM)" if self.is_gm_copy() else ""
        return f"{file_stem(self._document.campaign.name)} - {self._name}{mark}"

    def _ask_for_file(self, extensions: tuple[str, ...]) -> Path | None:
        suggested = folder_for(self._document.path) / (self._file_name() + extensions[0])
        kinds = {extension: FORMATS[extension] for extension in extensions}
        return file_to_write(self, f"Save {self._name}", suggested, kinds)
