"""The questions that opening and saving put to the GM."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gm_weather.files.campaign_file import SUFFIX
from gm_weather.files.settings import load_settings

Role = QMessageBox.ButtonRole
ACCEPT, DESTROY = Role.AcceptRole, Role.DestructiveRole


def ask(
    parent: QWidget, title: str, text: str, choices: Mapping[str, Role] | None = None, cancel: str = "Cancel"
) -> str:
    """The choice made, or "" for `cancel`. Enter makes the first."""
    box = QMessageBox(QMessageBox.Icon.Warning, title, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = {choice: box.addButton(choice, role) for choice, role in (choices or {}).items()}
    escape = box.addButton(cancel, Role.RejectRole)
    box.setEscapeButton(escape)
    box.setDefaultButton(next(iter(buttons.values()), escape))
    box.exec()
    box.deleteLater()
    return next((choice for choice, button in buttons.items() if button is box.clickedButton()), "")


def tell(parent: QWidget, title: str, text: str) -> None:
    ask(parent, title, text, cancel="OK")


def real_time(seconds: float) -> str:
    """In English, as the rest of the window is."""
    return QLocale.c().toString(QDateTime.fromSecsSinceEpoch(int(seconds)), "ddd d MMM yyyy, HH:mm:ss")


def file_to_open(parent: QWidget) -> Path | None:
    dialog = QFileDialog(parent, "Open", str(_usual_folder()))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def file_to_write(parent: QWidget, title: str, suggested: Path) -> Path | None:
    folder = suggested.parent if suggested.parent.is_dir() else _usual_folder()
    dialog = QFileDialog(parent, title, str(folder))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the suffix itself, so that it asks about replacing the right file.
    dialog.setDefaultSuffix(SUFFIX)
    dialog.selectFile(suggested.name)
    return _chosen(dialog)


def path_for(name: str) -> Path:
    """Where a campaign that has no file yet might go, under a name that every system allows."""
    stem = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name).split())[:60].strip(". ")
    return _usual_folder() / f"{stem or 'Campaign'}{SUFFIX}"


def _usual_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = [*(Path(each).parent for each in load_settings().recent[:1]), Path(documents)]
    return next((folder for folder in folders if folder.is_dir()), Path.home())


def _chosen(dialog: QFileDialog) -> Path | None:
    dialog.setNameFilters([f"Campaigns (*{SUFFIX})", "All files (*)"])
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen
