"""Opens the calendar editor, which start-up need not import."""

from PySide6.QtWidgets import QWidget

from gm_weather.ui.document import Document


def edit_calendars(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.editors.calendar_editor import CalendarEditor

    CalendarEditor(parent, document).run()
