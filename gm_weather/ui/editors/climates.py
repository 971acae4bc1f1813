"""Placeholder."""

from PySide6.QtWidgets import QWidget

from gm_weather.ui.document import Document


def edit_climates(parent: QWidget, document: Document) -> None: ...
