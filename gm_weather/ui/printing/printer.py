"""Sending a handout to the printer that the GM picks."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QPageLayout, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QWidget

from gm_weather.model.base import Refusal
from gm_weather.reports.handouts.blocks import Handout, Work, stage
from gm_weather.ui.printing.pages import laid_out
from gm_weather.ui.printing.press import Paper, as_pdf, pressed

_LEAST_PAPER = 280  # points; about A6


def choose_printer(parent: QWidget, name: str, paper: Paper) -> QPrinter | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(name)
    printer.setPageSize(QPageSize(paper))
    dialog = QPrintDialog(printer, parent)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    dialog.deleteLater()
    return printer if accepted else None


def printing(handout: Handout, printer: QPrinter, save: Callable[[Path, bytes], None]) -> Work[None]:
    """Laid out anew for the printer's paper. Print to File goes to `save`, like any other PDF."""
    size = printer.pageLayout().fullRect(QPageLayout.Unit.Point).size()
    if min(size.width(), size.height()) < _LEAST_PAPER:
        raise Refusal("That paper is too small for a handout.")
    pages = yield from stage(laid_out(handout, size.width(), size.height()), 0, 0.4)
    ranges = printer.pageRanges()
    places = [place for place in range(len(pages.pages)) if ranges.isEmpty() or ranges.contains(place + 1)]
    if not places:
        raise Refusal(f"There is no such page: the last is {len(pages.pages)}.")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        places.reverse()
    if printer.outputFileName():
        paper = QPageSize(size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        save(Path(printer.outputFileName()), (yield from stage(as_pdf(pages, paper, places), 0.4, 1)))
        return
    printer.setFullPage(True)
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    work = pressed(pages, printer, places * copies)
    try:
        for done in work:
            yield 0.4 + 0.6 * done
    except GeneratorExit:
        # Before the painter ends, which would send the pages so far.
        printer.abort()
        raise
    finally:
        work.close()
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise Refusal("The printer reported an error.")
