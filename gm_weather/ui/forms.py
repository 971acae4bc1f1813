"""Opens forms and editors for the panels and menus. Each is imported when it is first asked for."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from gm_weather.ui.document import Document
from gm_weather.ui.files.file_controller import FileController


def edit_rule_book(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.editors.rule_book_editor import RuleBookEditor

    RuleBookEditor(parent, document).run()


def edit_climates(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.editors.climate_editor import ClimateEditor

    ClimateEditor(parent, document).run()


def edit_calendars(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.editors.calendar_editor import CalendarEditor

    CalendarEditor(parent, document).run()


def import_file(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.files import importing

    importing.choose_file(parent, document)


def import_pasted(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.files import importing

    importing.paste(parent, document)


def import_dropped(parent: QWidget, document: Document, files: FileController, data: QMimeData) -> None:
    from gm_weather.ui.files import importing

    importing.drop(parent, document, files, data)


def export_roster(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.files import importing

    importing.export_roster(parent, document)


def print_log(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.printing import print_commands

    print_commands.print_log(parent, document)


def show_manual(window: QWidget, page: str = "first-evening.md") -> None:
    from gm_weather.ui import manual

    manual.show_manual(window, page)


def show_about(window: QWidget) -> None:
    from gm_weather.ui import manual

    manual.show_about(window)


def add_effect(parent: QWidget, document: Document, ids: Sequence[str], target: str) -> None:
    from gm_weather.ui.dialogs import character_forms

    character_forms.add_effect(parent, document, ids, target)


def edit_character(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import character_forms

    character_forms.edit_character(parent, document)


def hand_over_garment(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import character_forms

    character_forms.hand_over_garment(parent, document)


def harm(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import gauge_forms

    gauge_forms.harm(parent, document)


def tire(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import gauge_forms

    gauge_forms.tire(parent, document)


def heal(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import gauge_forms

    gauge_forms.heal(parent, document)


def set_fatigue(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import gauge_forms

    gauge_forms.set_fatigue(parent, document)


def share_rations(parent: QWidget, document: Document, group: str) -> None:
    from gm_weather.ui.dialogs import group_forms

    group_forms.share_rations(parent, document, group)


def split_off(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import group_forms

    group_forms.split_off(parent, document)


def edit_routine(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import group_forms

    group_forms.edit_routine(parent, document)


def rename_group(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import group_forms

    group_forms.rename_group(parent, document)


def add_note(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import note_forms

    note_forms.add_note(parent, document)


def edit_reminders(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import reminder_forms

    reminder_forms.edit_reminders(parent, document)


def call_for_roll(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import roll_forms

    roll_forms.call_for_roll(parent, document)


def plan_weather(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import weather_forms

    weather_forms.plan_weather(parent, document)


def cast_magic(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import weather_forms

    weather_forms.cast_magic(parent, document)


def print_almanac(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.printing import print_commands

    print_commands.print_almanac(parent, document)


def print_screen(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.printing import print_commands

    print_commands.print_screen(parent, document)


def choose_map_picture(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.map import picture_form

    picture_form.choose_picture(parent, document)


def fit_map_picture(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.map import picture_form

    picture_form.fit_again(parent, document)


def edit_map(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.map import map_forms

    map_forms.edit_map(parent, document)


def copy_players_map(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.map import players_map

    players_map.copy_players_map(parent, document)


def lose_gear(parent: QWidget, document: Document) -> None:
    from gm_weather.ui.dialogs import gear_form

    gear_form.lose_gear(parent, document)
