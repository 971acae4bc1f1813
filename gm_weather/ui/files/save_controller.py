"""Holds the open campaign's file, and asks what to do when it cannot simply be saved."""

import os
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gm_weather.model.campaign import Campaign
from gm_weather.model.record import Refusal
from gm_weather.storage.atomic import write_atomically
from gm_weather.storage.backups import move_backups
from gm_weather.storage.campaign_file import CampaignFile, ChangedOnDisk, GoneFromDisk, free_name, loading
from gm_weather.storage.codec import encoding
from gm_weather.storage.folders import is_same_file
from gm_weather.storage.lock import InUse
from gm_weather.storage.settings import load_settings, remember_file
from gm_weather.ui.dialogs.prompts import ACCEPT, DESTROY, ask
from gm_weather.ui.document import Document
from gm_weather.ui.files.opening import read_to_show
from gm_weather.ui.waiting import wait_for


def _is_damaged(window: QWidget, file: CampaignFile) -> bool:
    """Says whether the campaign was restored because this file would not open, and it still does not."""
    if file.digest:
        return False
    try:
        wait_for(window, "Reading…", loading(file.path))
    except Refusal:
        return True
    return False


class SaveController(QObject):
    """Owns the open campaign's file and its lock."""

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self.file: CampaignFile | None = None  # None for a campaign that has no file yet
        document.opened.connect(self._follow)

    def file_at(self, path: Path) -> CampaignFile:
        """Reuse the open file if it is at this path, so that the window does not meet its own lock."""
        return self.file if self.file and is_same_file(self.file.path, path) else CampaignFile(path)

    def hold(self, file: CampaignFile | None) -> None:
        """Make this the open campaign's file, and unlock the one before."""
        before = self.file
        self.file = file
        self.let_go(before)
        if file and load_settings().recent[:1] != (str(file.path),):
            remember_file(file.path)

    def take_lock(self) -> None:
        """Lock the open file. If another window was quicker, the GM is told now, and is asked when saving."""
        try:
            if self.file:
                self.file.lock.acquire()
        except InUse as refusal:
            self._document.refused.emit(str(refusal))

    def let_go(self, file: CampaignFile | None) -> None:
        """Unlock a file, unless it is the open campaign's."""
        if file and file is not self.file:
            file.lock.release()

    def show(self, campaign: Campaign, file: CampaignFile | None, *, modified: bool = False) -> None:
        self.hold(file)
        self._document.load(campaign, file.path if file else None, modified=modified)

    def save(self) -> bool:
        """Gives False if the work is still unsaved."""
        if not self._document.finish_typing():
            return False
        return self._save_to(self.file) if self.file else self.save_as()

    def save_as(self) -> bool:
        from gm_weather.ui.dialogs.file_dialogs import file_to_write, path_for

        document = self._document
        if not document.finish_typing():
            return False
        path = file_to_write(self._window, "Save As", document.path or path_for(document.campaign.name))
        if path is None:
            return False
        return self._save_under(path)

    def _save_under(self, path: Path) -> bool:
        """Save to a path that the GM has just chosen, and so has already been asked about replacing."""
        file = self.file_at(path)
        try:
            return self._save_to(file, replacing=file is not self.file or not os.path.exists(path))
        finally:
            self.let_go(file)

    def _follow(self) -> None:
        """Give up the file when the document opens a campaign from anywhere else."""
        if self.file and self.file.path != self._document.path:
            self.hold(None)

    def _save_to(self, file: CampaignFile, *, replacing: bool = False) -> bool:
        try:
            try:
                self._write(file, replacing=replacing)
            except InUse as refusal:
                return self._in_use(file, refusal)
            except ChangedOnDisk:
                is_damaged = _is_damaged(self._window, file)
                return self._replace_damaged(file) if is_damaged else self._changed_on_disk(file)
            except GoneFromDisk as refusal:
                return self._gone_from_disk(file, refusal)
        except Refusal as refusal:
            text = f"{refusal}\n\nYour work is still in the window, and can be saved somewhere else."
            return bool(ask(self._window, "Not Saved", text, {"Save As…": ACCEPT})) and self.save_as()
        return True

    def _write(self, file: CampaignFile, *, replacing: bool) -> None:
        wait_for(self._window, "Saving…", file.saving(self._document.campaign, replacing=replacing))
        self.hold(file)
        self._document.mark_saved(file.path, file.campaign)
        if file.backup_fault:
            self._document.refused.emit(file.backup_fault)

    def _in_use(self, file: CampaignFile, refusal: InUse) -> bool:
        text = f"{refusal}\n\nSave your work under another name, or take this file over."
        choice = ask(self._window, "Open Elsewhere", text, {"Save As…": ACCEPT, "Take Over": DESTROY})
        if choice == "Take Over":
            file.lock.acquire(take_over=True)
            return self._save_to(file, replacing=file is not self.file)
        return bool(choice) and self.save_as()

    def _gone_from_disk(self, file: CampaignFile, refusal: GoneFromDisk) -> bool:
        text = str(refusal)
        paths = {"Use the Old Name": file.path}
        if renamed := file.renamed_to():
            text += f"\n\nIt seems to be “{renamed.name}” now."
            paths = {"Use the New Name": renamed, **paths}
        choice = ask(self._window, "File Not Found", text, dict.fromkeys(["Save As…", *paths], ACCEPT))
        if renamed and choice == "Use the New Name":
            move_backups(file.path, renamed)
        return self._save_under(paths[choice]) if choice in paths else bool(choice) and self.save_as()

    def _replace_damaged(self, file: CampaignFile) -> bool:
        kept = file.copy_aside("damaged")
        self._write(file, replacing=True)
        self._document.informed.emit(f"Saved. The file that would not open is kept as “{kept.name}”.")
        return True

    def _changed_on_disk(self, file: CampaignFile) -> bool:
        theirs = free_name(file.path, "from disk")
        mine = free_name(file.path, "from window")
        text = (
            f"“{file.path.name}” has been changed outside this window. Which version do you want?"
            f"\n\nThe other is kept beside it, as “{theirs.name}” or “{mine.name}”."
        )
        choice = ask(
            self._window, "Changed on Disk", text, {"This Window's": ACCEPT, "The One on Disk": ACCEPT}
        )
        if choice == "This Window's":
            kept = file.copy_aside("from disk")
            self._write(file, replacing=True)
        elif choice:
            data = wait_for(self._window, "Saving…", encoding(self._document.campaign))
            write_atomically(kept := free_name(file.path, "from window"), data)
            self.show(read_to_show(self._window, file.loading()), file)
        else:
            return False
        self._document.informed.emit(f"The other version is kept as “{kept.name}”.")
        return True
