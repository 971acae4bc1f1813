"""Opens the rule book editor, which start-up need not import."""

from PySide6.QtWidgets import QWidget

from gm_weather.ui.document import Document


def edit_rule_book(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.editors.rule_book_editor import RuleBookEditor

    RuleBookEditor(parent, document).run()
