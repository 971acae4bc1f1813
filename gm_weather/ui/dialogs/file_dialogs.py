"""Asks for a file to open or to write."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from gm_weather.model.campaign import Campaign
from gm_weather.storage.campaign_file import SUFFIX, loading
from gm_weather.storage.settings import load_settings
from gm_weather.ui.dialogs.prompts import DESTROY, ask
from gm_weather.ui.waiting import wait_for

CAMPAIGNS = {SUFFIX: "Campaigns"}


def file_stem(name: str) -> str:
    """Gives the name in a form that every system allows for a file."""
    return " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", name).split())[:60].strip(". ") or "Campaign"


def folder_for(path: Path | None) -> Path:
    """Gives the first folder that opens: the file's, the last campaign's, Documents or the home folder."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    files = [path, *map(Path, load_settings().recent[:1])]
    folders = [*(file.parent for file in files if file), Path(documents)]
    usable = (folder for folder in folders if os.path.isdir(folder) and os.access(folder, os.R_OK | os.X_OK))
    return next(usable, Path.home())


def path_for(name: str) -> Path:
    return folder_for(None) / f"{file_stem(name)}{SUFFIX}"


def file_to_open(parent: QWidget) -> Path | None:
    dialog = QFileDialog(parent, "Open", str(folder_for(None)))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.setNameFilters([f"Campaigns (*{SUFFIX})", "All files (*)"])
    return _chosen(dialog)


def file_to_write(
    parent: QWidget, title: str, suggested: Path, kinds: Mapping[str, str] = CAMPAIGNS
) -> Path | None:
    """`kinds` names each suffix on offer. A new file gets the chosen one, unless it ends in one of them."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    dialog = QFileDialog(parent, title, str(folder_for(suggested)))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffixes.get(chosen, "")))
    dialog.selectFile(suggested.name)
    path = _chosen(dialog)
    if path is None or path.suffix.lower() in kinds or os.path.exists(path):
        return path
    # The dialog takes the end of “Chapter 1.5” for a suffix, and so has asked about the wrong file.
    path = path.with_name(f"{path.name}.{dialog.defaultSuffix() or next(iter(kinds))[1:]}")
    if os.path.exists(path) and not ask(
        parent, title, f"“{path.name}” already exists.", {"Replace": DESTROY}
    ):
        return None
    return path


def _chosen(dialog: QFileDialog) -> Path | None:
    chosen = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return chosen


def read_other(parent: QWidget, path: Path) -> Campaign:
    """Read a campaign that is only to be taken from."""
    return wait_for(parent, "Reading…", loading(path))
