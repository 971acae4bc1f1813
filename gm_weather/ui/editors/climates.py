"""Opens the climate editor, which start-up need not import."""

from PySide6.QtWidgets import QWidget

from gm_weather.ui.document import Document


def edit_climates(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.editors.climate_editor import ClimateEditor

    ClimateEditor(parent, document).run()
