"""Keeps the journal in step with the document, and offers back the work that a crash left in one."""

from contextlib import suppress

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gm_weather.model.record import Refusal
from gm_weather.storage.journal import AbandonedJournal, Journal, UnsavedWork, abandoned_journals
from gm_weather.storage.lock import InUse
from gm_weather.text.dates import clock_time, long_date
from gm_weather.ui.dialogs.prompts import ACCEPT, DESTROY, ask, real_time
from gm_weather.ui.document import Document
from gm_weather.ui.files.opening import preparing
from gm_weather.ui.files.save_controller import SaveController
from gm_weather.ui.waiting import wait_for

_TITLE = "Recover Unsaved Work"


class RecoveryController(QObject):
    _failed = Signal(str)  # from the journal's thread

    def __init__(self, window: QWidget, document: Document, saving: SaveController) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._saving = saving
        self._journal: Journal | None = None  # made when there is first something unsaved
        self._closed = False  # the window has closed, so nothing more is recorded
        self._failed.connect(self._warn)
        document.changed.connect(self._record)
        document.filed.connect(self._record)

    def flush(self) -> bool:
        """Write the journal, and say whether all unsaved work is now on the disk."""
        self._record()
        return self._journal is None or self._journal.flush()

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._journal = None
        self._closed = True

    def offer(self) -> None:
        """Offer back lost work. A window can recover one campaign, and the rest wait for the next start."""
        for found in abandoned_journals():
            if self._closed or self._document.modified or self._offer(found):
                return

    def _offer(self, found: AbandonedJournal) -> bool:
        """Offer one journal, and say whether the GM recovered it."""
        stopped = f"GM Weather stopped with unsaved work from {real_time(found.written)}."
        try:
            work = wait_for(self._window, "Reading unsaved work…", found.reading())
        except Refusal as refusal:
            text = f"{stopped} It cannot be recovered. {refusal}"
            if ask(self._window, _TITLE, text, {"Keep": ACCEPT, "Discard": DESTROY}) == "Discard":
                found.discard()
            return False
        campaign = work.campaign
        text = (
            f"{stopped}\n\n{campaign.name}\n"
            f"{long_date(campaign.current_calendar, campaign.date)}, "
            f"{clock_time(campaign.current_calendar, campaign.date)}\n"
            f"{work.path or 'Never saved'}"
        )
        if work.lost:
            text += f"\n\nPart of the recovery data is damaged. {work.lost}"
        choice = ask(self._window, _TITLE, text, {"Recover": ACCEPT, "Discard": DESTROY}, "Not Now")
        if choice == "Recover":
            self._recover(work)
        # The old journal goes only when the new one holds the work.
        if choice == "Discard":
            found.discard()
        elif choice and self.flush():
            if work.lost:
                self._document.refused.emit(
                    f"{work.lost} The damaged data is kept as “{found.keep_aside()}”."
                )
            else:
                found.discard()
        return choice == "Recover"

    def _recover(self, work: UnsavedWork) -> None:
        wait_for(self._window, "Opening…", preparing(work.campaign))
        file = self._saving.file_at(work.path) if work.path else None
        if file:
            file.digest = work.digest  # so that a change since the crash is noticed
            with suppress(InUse):  # saving will ask
                file.lock.acquire()
        self._saving.show(work.campaign, file, modified=True)

    def _record(self) -> None:
        document = self._document
        file = self._saving.file
        if document.modified and not self._closed:
            self._journal = self._journal or Journal(self._failed.emit)
            self._journal.record(UnsavedWork(document.campaign, document.path, file.digest if file else ""))
        elif self._journal:
            self._journal.record(None)

    def _warn(self, cause: str) -> None:
        self._document.refused.emit(f"Recovery data cannot be kept, so save often. {cause}")
