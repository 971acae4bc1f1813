"""The rule book editor: a page for each table and each set of rulings."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from gm_weather.model.base import Refusal
from gm_weather.model.defaults import default_rule_book
from gm_weather.model.rule_book import RuleBook
from gm_weather.reports.drafts.rule_book import RuleDraft
from gm_weather.reports.drafts.rule_tables import FIRST_PAGE, PAGES, Page
from gm_weather.reports.units import listed
from gm_weather.rules import RULE_SETS
from gm_weather.ui import theme
from gm_weather.ui.document import Document
from gm_weather.ui.editors.cells import CHANGED, WRONG
from gm_weather.ui.editors.editor import Editor
from gm_weather.ui.widgets import Label, row


class RuleBookEditor(Editor):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, document, "Rule Book", "Pages")
        self._draft = RuleDraft(document.campaign)
        self._pages: dict[int, Page] = {}  # by their place in the list
        self._list_pages()
        self._page = PAGES[0]
        self._title, self._about = Label(scale=1.15, bold=True), Label("", "quiet", wrap=True)
        self._add = self.action("&Add", self._add_row, "A new row, with the figures of the selected one")
        self._remove = self.action("Re&move", self._remove_row)
        self._reset_value = self.action("Reset &Value", self._reset_slot, "Put back this cell's default")
        self._reset_row = self.action("Reset &Row", self._reset_whole_row, "Also gets a removed row back")
        reset_all = self.action("Reset &Everything", self._reset_all, "Put back the default rule book")
        take_over = self.action(
            "&Take from Campaign…", self._take_over, "Use the rule book of another campaign"
        )
        for widget in (self._title, self._about):
            self.main.addWidget(widget)
        self.main.addWidget(self.grid, 1)
        self.main.addLayout(
            row(self._add, self._remove, self._reset_value, self._reset_row, None, reset_all, take_over)
        )
        self.grid.moved.connect(self._offer)
        self.list.currentRowChanged.connect(self._turn_to)
        first = FIRST_PAGE[document.campaign.rules]
        self.list.setCurrentRow(next(place for place, page in self._pages.items() if page.key == first))

    def _list_pages(self) -> None:
        in_use = self.document.campaign.rules
        for rules in (None, *sorted(RULE_SETS, key=lambda name: name != in_use)):
            title = RULE_SETS[rules].title + ", in use" * (rules == in_use) if rules else "All rule sets"
            heading = QListWidgetItem(title, self.list)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme.font(0.9, bold=True))
            heading.setForeground(theme.colour("quiet"))
            heading.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
            heading.setSizeHint(QSize(0, self.fontMetrics().height() + 8 * bool(rules)))
            for page in PAGES:
                if page.rules == rules:
                    self._pages[self.list.count()] = page
                    self.list.addItem(page.title)

    def _turn_to(self, place: int) -> None:
        if place in self._pages:
            self.grid.commit()
            self._page = self._pages[place]
            self._title.put(self._page.title)
            self._about.put(self._page.about)
            self._show()

    def _show(self, place: int = 0, column: int | None = None) -> None:
        self.grid.show_sheet(self._draft.sheets[self._page.key], place, column)
        self.refresh()

    def refresh(self) -> None:
        for place, page in self._pages.items():
            sheet = self._draft.sheets[page.key]
            mark = WRONG if any(sheet.faults()) else CHANGED * any(each.differs for each in sheet.rows)
            self.list.item(place).setText(f"{page.title} {mark}".strip())
        faults = list(self.grid.cells.sheet.faults())
        self.grid.refresh(faults)
        if faults:
            self.say(self.grid.cells.faults.get(self.grid.slot, faults[0].why), "danger")
        else:
            self.say(
                f"Type in a cell to change it. {CHANGED} marks what differs from the default.{self._steps()}"
            )
        self._offer()

    def _steps(self) -> str:
        """Why 100 °F comes back as 100.4."""
        in_degrees = any(each.unit in ("temperature", "degrees", "change") for each in self._page.columns)
        return " The rules go in steps of 1.8 °F." * (in_degrees and self.document.campaign.units == "F")

    def _offer(self) -> None:
        current, slot = self.grid.row, self.grid.slot
        for button in (self._add, self._remove):
            button.setVisible(bool(self._page.noun))
        self._remove.setEnabled(not current.removed)
        self._reset_value.setEnabled(slot.differs or bool(slot.fault))
        wrong = any(each.fault for each in current.slots)
        self._reset_row.setEnabled(wrong or (current.differs and not current.added))

    def _add_row(self) -> None:
        added = self._draft.add(self._page, self.grid.row)
        self._show()
        self.grid.go_to(added.slots[0], typing=True)

    def _remove_row(self) -> None:
        place = self.grid.currentIndex()
        self._draft.remove(self._page, self.grid.row)
        self._show(place.row(), place.column())

    def _reset_slot(self) -> None:
        self.grid.slot.reset()
        self.grid.setFocus()
        self.refresh()

    def _reset_whole_row(self) -> None:
        self.grid.row.reset()
        self.grid.setFocus()
        self.refresh()

    def _reset_all(self) -> None:
        self._take(default_rule_book(), "This is now the default rule book.")

    def _take_over(self) -> None:
        if other := self.other_campaign():
            self._take(other.rule_book, f"This is now the rule book of “{other.name}”.")

    def _take(self, book: RuleBook, news: str) -> None:
        kept = self._draft.take(book)
        self._show()
        self.say(f"{news} Kept because in use: {listed(kept)}." if kept else news, "plain")

    def has_changes(self) -> bool:
        try:
            return self._draft.applied(self.document.campaign) is not self.document.campaign
        except Refusal:
            return True

    def go_to_fault(self) -> bool:
        for place, page in self._pages.items():
            for fault in self._draft.sheets[page.key].faults():
                self.list.setCurrentRow(place)
                self.grid.go_to(fault.slot)
                self.say(fault.why, "danger")
                return True
        return False

    def apply(self) -> None:
        self.document.apply("changing the rule book", self._draft.applied)
