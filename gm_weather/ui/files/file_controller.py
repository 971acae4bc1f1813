"""Opens, saves and closes campaigns in the window."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication, QWidget

from gm_weather.model.campaign import Campaign
from gm_weather.model.defaults import resource
from gm_weather.model.record import Refusal
from gm_weather.storage.backups import backups_of
from gm_weather.storage.campaign_file import CampaignFile, loading
from gm_weather.storage.codec import decode
from gm_weather.storage.lock import InUse
from gm_weather.storage.settings import forget_file, load_settings
from gm_weather.ui.application import AFTER_FIRST_PAINT_MS
from gm_weather.ui.dialogs.prompts import ACCEPT, DESTROY, ask, tell
from gm_weather.ui.document import Document
from gm_weather.ui.files.crash_reporter import CrashReporter
from gm_weather.ui.files.opening import read_to_show
from gm_weather.ui.files.recovery_controller import RecoveryController
from gm_weather.ui.files.save_controller import SaveController
from gm_weather.ui.task_runner import TaskRunner

_RETRY_MS = 200  # how often to look whether a dialog has closed


class FileController(QObject):
    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._saving = SaveController(window, document)
        self.recovery = RecoveryController(window, document, self._saving)
        self._given_up: Campaign | None = None  # what the GM chose not to save when logging out

    def start(self, path: Path | None) -> None:
        """Show the window, with the file from the command line if there is one, and offer back lost work.

        A file that cannot be opened raises a Refusal before anything is shown.
        """
        locked_elsewhere = None
        if path:
            file = CampaignFile(path)
            campaign = read_to_show(self._window, file.loading())
            try:
                # Locking is slow to import, so a file that nobody holds is locked once it is showing.
                if file.lock.may_be_held():
                    file.lock.acquire()
                self._saving.show(campaign, file)
            except InUse:
                locked_elsewhere = path

        def ask_about_locks_and_lost_work() -> None:
            if locked_elsewhere:
                self.open_path(locked_elsewhere)
            self.recovery.offer()

        self._window.show()
        QTimer.singleShot(0, self, ask_about_locks_and_lost_work)
        QTimer.singleShot(AFTER_FIRST_PAINT_MS, self, self._saving.take_lock)

    def catch_exceptions(self) -> None:
        sys.excepthook = CrashReporter(self._window, self._document, self.recovery).caught

    def recent(self) -> list[Path]:
        return [Path(name) for name in load_settings().recent]

    def new(self) -> None:
        from gm_weather.ui.dialogs.new_campaign_form import ask_new_campaign

        if self.may_close() and (campaign := ask_new_campaign(self._window)):
            self._saving.show(campaign, None)

    def open(self) -> None:
        from gm_weather.ui.dialogs.file_dialogs import file_to_open

        if self._document.finish_typing() and (path := file_to_open(self._window)):
            self.open_path(path)

    def open_path(self, path: Path) -> None:
        if not self.may_close():
            return
        file = self._saving.file_at(path)
        try:
            self._open(file)
        except Refusal as refusal:
            self._not_opened(file, refusal)
        finally:
            self._saving.let_go(file)

    def open_example(self, file: str) -> None:
        if self.may_close():
            self._saving.show(decode(resource(f"examples/{file}").read_bytes()), None)

    def save(self) -> bool:
        return self._saving.save()

    def save_as(self) -> bool:
        return self._saving.save_as()

    def restore(self) -> None:
        from gm_weather.ui.files import version_forms

        document = self._document
        file = self._saving.file
        if not file or not document.finish_typing():
            return
        if campaign := version_forms.choose_version(self._window, file):
            document.push("restoring a saved version", campaign)

    def archive(self) -> None:
        from gm_weather.ui.files import version_forms

        if self._document.finish_typing():
            version_forms.archive(self._window, self._document)

    def may_close(self) -> bool:
        """Says whether the open campaign can go. It and its recovery data stay until it is replaced."""
        # The system can ask in the middle of a save.
        if TaskRunner.held_by or not self._document.finish_typing():
            return False
        if not self._document.modified or self._document.campaign is self._given_up:
            return True
        text = f"Save the changes to “{self._document.campaign.name}”?"
        choice = ask(self._window, "Unsaved Work", text, {"Save": ACCEPT, "Don't Save": DESTROY})
        return self.save() if choice == "Save" else bool(choice)

    def before_logout(self, session: QSessionManager) -> None:
        self.recovery.flush()
        if not session.allowsInteraction():
            return
        if self.may_close():
            # macOS goes on to close the window, which must not ask again.
            self._given_up = self._document.campaign
        else:
            session.cancel()

    def open_when_free(self, path: Path) -> None:
        """Open a file once no dialog is showing, since the system can send one at any time."""
        if QApplication.activeModalWidget() or TaskRunner.held_by:
            QTimer.singleShot(_RETRY_MS, self, lambda: self.open_when_free(path))
        else:
            self.open_path(path)

    def close(self) -> None:
        self.recovery.close()
        self._saving.hold(None)

    def _open(self, file: CampaignFile) -> None:
        try:
            file.lock.acquire()
        except InUse as refusal:
            text = f"{refusal}\n\nIf you take it over, the other will not save over your work."
            choice = ask(self._window, "Open Elsewhere", text, {"Open a Copy": ACCEPT, "Take Over": DESTROY})
            if choice == "Open a Copy":
                self._saving.show(read_to_show(self._window, loading(file.path)), None)
            if choice != "Take Over":
                return
            file.lock.acquire(take_over=True)
        self._saving.show(read_to_show(self._window, file.loading()), file)

    def _not_opened(self, file: CampaignFile, refusal: Refusal) -> None:
        from gm_weather.ui.files import version_forms

        if not os.path.lexists(file.path):
            forget_file(file.path)
        if not backups_of(file.path):
            tell(self._window, "Not Opened", str(refusal))
            return
        text = f"{refusal}\n\nThere are saved versions of it."
        if not ask(self._window, "Not Opened", text, {"Restore…": ACCEPT}):
            return
        if campaign := version_forms.choose_version(self._window, file):
            file.digest = ""  # what is on the disk was never loaded
            self._saving.show(campaign, file, modified=True)
