"""Placeholder."""

from PySide6.QtWidgets import QWidget

from gm_weather.ui.document import Document


def edit_rule_book(parent: QWidget, document: Document) -> None: ...
