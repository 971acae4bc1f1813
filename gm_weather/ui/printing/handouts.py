"""Placeholder."""

from PySide6.QtWidgets import QWidget

from gm_weather.ui.document import Document


def print_log(parent: QWidget, document: Document) -> None: ...


def print_almanac(parent: QWidget, document: Document) -> None: ...


def print_screen(parent: QWidget, document: Document) -> None: ...


def copy_as_text(parent: QWidget, document: Document) -> None: ...
