"""Placeholder."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from gm_weather.ui.document import Document
from gm_weather.ui.filing.controller import Filing


def choose_file(parent: QWidget, document: Document) -> None: ...


def paste(parent: QWidget, document: Document) -> None: ...


def export_roster(parent: QWidget, document: Document) -> None: ...


def drop(parent: QWidget, document: Document, filing: Filing, data: QMimeData) -> None:
    """A dropped campaign file is opened with `filing.open_path`; anything else is imported."""
