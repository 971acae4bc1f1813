"""Opening, saving and closing campaigns in the window."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gm_weather.files.campaign_file import decode, load
from gm_weather.model.defaults import resource
from gm_weather.ui.dialogs.campaign import ask_new_campaign
from gm_weather.ui.document import Document


class Filing(QObject):
    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document

    def start(self, path: Path | None) -> None:
        """Show the window, with the file from the command line if there is one, and offer back lost work.

        A file that cannot be opened raises a Refusal before anything is shown.
        """
        if path:
            self._document.load(load(path), path)
        self._window.show()

    def catch_exceptions(self) -> None: ...

    def recent(self) -> list[Path]:
        return []

    def new(self) -> None:
        if campaign := ask_new_campaign(self._window):
            self._document.load(campaign, None)

    def open(self) -> None: ...

    def open_path(self, path: Path) -> None: ...

    def open_example(self, file: str) -> None:
        self._document.load(decode(resource(f"examples/{file}").read_bytes()), None)

    def save(self) -> bool:
        return False

    def save_as(self) -> bool:
        return False

    def restore(self) -> None: ...

    def archive(self) -> None: ...

    def may_close(self) -> bool:
        return True

    def close(self) -> None:
        """The window is closing for good."""
