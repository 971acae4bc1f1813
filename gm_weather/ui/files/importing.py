"""Imports from a file, the clipboard or a drop, and exports the roster."""

import os
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QLocale, QMimeData, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from gm_weather.importers.calendars.source import is_calendar
from gm_weather.importers.characters.adding import add_drafts, namesakes
from gm_weather.importers.characters.draft import ImportResult
from gm_weather.importers.characters.export import roster_csv
from gm_weather.importers.characters.labels import CHARACTERISTICS
from gm_weather.importers.characters.source import is_campaign, read_files, read_text
from gm_weather.importers.file_text import opening_of
from gm_weather.importers.map_files import picture_kind
from gm_weather.importers.routes.source import read_route, read_route_file
from gm_weather.model.record import Refusal
from gm_weather.storage.atomic import write_atomically
from gm_weather.storage.settings import load_settings, save_settings
from gm_weather.ui.dialogs.file_dialogs import file_stem, file_to_write, folder_for, read_other
from gm_weather.ui.dialogs.import_preview import ImportPreview
from gm_weather.ui.document import Document
from gm_weather.ui.files.file_controller import FileController
from gm_weather.ui.map.picture import SUFFIXES
from gm_weather.ui.widgets.drops import is_link, picture_in, source_in

_SOURCES = (
    "Characters, routes and calendars (*.csv *.tsv *.xlsx *.ods *.txt "
    "*.md *.json *.jsonl *.db *.gmweather);;All files (*)"
)


def choose_file(parent: QWidget, document: Document) -> None:
    last = load_settings().import_folder
    folder = last if os.path.isdir(last) else str(folder_for(document.path))
    names, _ = QFileDialog.getOpenFileNames(parent, "Import Characters", folder, _SOURCES)
    if names:
        save_settings(replace(load_settings(), import_folder=str(Path(names[0]).parent)))
        _take(parent, document, [Path(name) for name in names])


def paste(parent: QWidget, document: Document) -> None:
    data = QApplication.clipboard().mimeData()
    _take(parent, document, picture_in(data) or source_in(data))


def drop(parent: QWidget, document: Document, files: FileController, data: QMimeData) -> None:
    """A dropped campaign file is opened, a picture is the map, and anything else is imported."""
    source = picture_in(data) or source_in(data)

    def take() -> None:
        if isinstance(source, list) and len(source) == 1 and is_campaign(source[0]):
            files.open_path(source[0])
            return
        if not document.is_open:
            files.new()
        if document.is_open and document.finish_typing():
            _take(parent, document, source)

    # A dialog inside the drop itself would freeze the program that the drag came from.
    QTimer.singleShot(0, parent, take)


def export_roster(parent: QWidget, document: Document) -> None:
    suggested = folder_for(document.path) / f"{file_stem(document.campaign.name)} roster.csv"
    path = file_to_write(parent, "Export Roster", suggested, {".csv": "CSV"})
    if path is None:
        return
    try:
        if is_campaign(path):
            raise Refusal(f"“{path.name}” is a campaign's name. Choose another for the roster.")
        write_atomically(path, roster_csv(document.campaign, QLocale().decimalPoint() == ","))
    except Refusal as refusal:
        document.refused.emit(str(refusal))
    else:
        document.informed.emit(f"Exported the roster to “{path.name}”.")


def _take(parent: QWidget, document: Document, source: list[Path] | str | QImage) -> None:
    from gm_weather.ui.map.picture_form import take_picture

    if isinstance(source, QImage):
        take_picture(parent, document, source)
    elif isinstance(source, list) and len(source) == 1 and _is_picture(source[0]):
        take_picture(parent, document, source[0])
    elif is_link(source):
        document.refused.emit("That is only a link. Copy what it leads to, or save that and drop the file.")
    else:
        _import(parent, document, source)


def _is_picture(path: Path) -> bool:
    """A file with only a picture's suffix counts too, and is taken for a damaged picture."""
    return picture_kind(opening_of(path)) is not None or path.suffix.lower() in SUFFIXES


def _import(parent: QWidget, document: Document, source: list[Path] | str) -> None:
    if isinstance(source, list) and len(source) == 1 and is_calendar(source[0]):
        from gm_weather.ui.editors.calendar_editor import import_calendar_file

        import_calendar_file(parent, document, source[0])
        return
    book = document.campaign.rule_book
    load = partial(read_other, parent)
    try:
        found = read_text(source, book) if isinstance(source, str) else read_files(source, book, load)
    except Refusal as refusal:
        if not _opened_as_route(parent, document, source):
            cause = f"Cannot import the text. {refusal}" if isinstance(source, str) else str(refusal)
            document.refused.emit(cause)
        return
    # A table of legs may have a Name column too.
    has_scores = any(draft.given.keys() & CHARACTERISTICS for draft in found.drafts)
    if has_scores or not _opened_as_route(parent, document, source):
        _preview_characters(parent, document, found)


def _opened_as_route(parent: QWidget, document: Document, source: list[Path] | str) -> bool:
    if isinstance(source, list) and len(source) > 1:
        return False
    campaign = document.campaign
    try:
        found = (
            read_route(source, campaign) if isinstance(source, str) else read_route_file(source[0], campaign)
        )
    except Refusal:
        return False
    if found.is_certain:
        from gm_weather.ui.editors.route_editor import RouteEditor

        editor = RouteEditor(parent, document)
        editor.take_route(found)
        editor.run()
    return found.is_certain


def _preview_characters(parent: QWidget, document: Document, found: ImportResult) -> None:
    preview = ImportPreview(parent, document.campaign, found)

    def add() -> None:
        drafts = preview.chosen()
        who = drafts[0].character.name if len(drafts) == 1 else f"{len(drafts)} characters"
        before = {character.id for character in document.campaign.characters}
        update = preview.updating.isChecked()
        updated = {old.id for old in namesakes(document.campaign, drafts) if old and update}
        document.apply(f"importing {who}", add_drafts, drafts, update)
        document.select(
            character.id for character in document.campaign.characters if character.id not in before - updated
        )
        document.informed.emit(f"Imported {who}.")

    preview.run(add)
