"""Shows the manual, read from the program's own copy, and the About box."""

import re
from collections.abc import Iterator
from importlib.resources import files

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QTextBlock, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QTextBrowser, QVBoxLayout, QWidget

from gm_weather import VERSION
from gm_weather.ui import theme
from gm_weather.ui.widgets.layout import row

PAGES = {
    "first-evening.md": "A first evening",
    "scene.md": "A scene by hand",
    "table.md": "At the table",
    "routes.md": "Routes",
    "map.md": "The map",
    "rules.md": "The rules",
    "rule-sets.md": "The three rule sets",
    "weather.md": "Weather",
    "climates.md": "Climates",
    "calendars.md": "Calendars",
    "house-rules.md": "House rules",
    "import.md": "Importing characters",
    "players.md": "For the players",
    "handouts.md": "Handouts",
    "files.md": "Files, recovery and limits",
    "keyboard.md": "Keyboard shortcuts",
    "credits.md": "Credits",
}


def anchor_of(heading: str) -> str:
    """Gives a heading's anchor as GitHub makes it, so that one link serves there and here."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


class ManualPage(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Page")
        self.setOpenLinks(False)
        self.document().setDocumentMargin(14)

    def turn_to(self, name: str, preface: str = "") -> None:
        self.setMarkdown(preface + files("gm_weather.manual").joinpath(name).read_text(encoding="utf-8"))
        # Markdown has no style sheet, and Qt's own tables and paragraphs are cramped.
        for frame in self.document().rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                look = frame.format()
                look.setCellPadding(4)
                look.setBorderCollapse(True)
                look.setBorderBrush(theme.colour("line"))
                frame.setFormat(look)
        for heading in self._headings():
            style = heading.blockFormat()
            style.setTopMargin(14)
            style.setBottomMargin(6)
            QTextCursor(heading).setBlockFormat(style)
        # Restyling a long page while Qt is still laying it out leaves some paragraphs with no height.
        self.document().markContentsDirty(0, self.document().characterCount())

    def scroll_to(self, anchor: str) -> None:
        """Scroll to a heading, found by its text because Qt's Markdown gives headings no anchors."""
        layout = self.document().documentLayout()
        for heading in self._headings():
            if anchor_of(heading.text()) == anchor:
                # Asking for the size lays out the whole page, without which the scroll bar is too short.
                layout.documentSize()
                self.verticalScrollBar().setValue(round(layout.blockBoundingRect(heading).top()))
                return

    def _headings(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                yield block
            block = block.next()

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        picture = files("gm_weather.manual").joinpath(QUrl(name).path())
        if kind != QTextDocument.ResourceType.ImageResource.value or not picture.is_file():
            return None
        image = QImage.fromData(picture.read_bytes())
        ratio = self.devicePixelRatio()
        width = min(image.width(), self.viewport().width() - 50)
        image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image


class Manual(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("GM Weather Manual")
        self.page = ManualPage()
        self.contents = QListWidget()
        self.contents.setAccessibleName("Contents")
        self.contents.addItems(list(PAGES.values()))
        self.contents.setSpacing(2)
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 28)
        self.contents.currentRowChanged.connect(lambda index: self.page.turn_to(list(PAGES)[index]))
        self.page.anchorClicked.connect(self._follow)
        self.setLayout(row(self.contents, self.page))
        self.resize(min(1000, parent.width()), min(680, parent.height()))

    def _follow(self, link: QUrl) -> None:
        if not link.isRelative():
            QDesktopServices.openUrl(link)
            return
        if link.path():
            self.contents.setCurrentRow(list(PAGES).index(link.path()))
        self.page.scroll_to(link.fragment())


def show_manual(window: QWidget, page: str) -> None:
    """Open the manual without blocking the window, so that the GM can follow along."""
    manual = window.findChild(Manual)
    if not isinstance(manual, Manual):
        manual = Manual(window)
    manual.show()
    manual.raise_()
    manual.contents.setCurrentRow(list(PAGES).index(page))


def show_about(window: QWidget) -> None:
    about = QDialog(window)
    page = ManualPage()
    about.setWindowTitle("About GM Weather")
    page.turn_to(
        "credits.md", f"# GM Weather {VERSION}\n\nWeather and survival for a RuneQuest or Mythras party.\n\n#"
    )
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(about.reject)
    layout = QVBoxLayout(about)
    layout.addWidget(page)
    layout.addWidget(buttons)
    about.resize(620, min(520, window.height()))
    about.exec()
    about.deleteLater()
