"""Shows the log with its routine folded, or filtered and searched."""

from collections.abc import Sequence
from functools import partial

from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange, CharacterChange, Entry
from gm_weather.ui.document import Document
from gm_weather.ui.panels.log_view import LogView
from gm_weather.ui.panels.panel import Panel
from gm_weather.ui.task_runner import TaskRunner
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.field import Field
from gm_weather.ui.widgets.layout import column
from gm_weather.views.log.log_folding import Fold, FoldedLog
from gm_weather.views.log.log_lines import entry_kinds
from gm_weather.views.log.log_search import LogQuery, LogSearch

_FOLDED = "folded"


class LogPanel(Panel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.view = LogView(document.campaign)
        self.who = Combo("Whose entries")
        self.kind = Combo(
            "Kind of entry", {_FOLDED: "What matters", "": "All events"} | {k: k for k in entry_kinds()}
        )
        self.search = Field(document, "Search the log")
        self.search.setPlaceholderText("Search")
        self.who.setMinimumContentsLength(10)
        self.kind.setMinimumContentsLength(14)
        for control in (self.who, self.kind, self.search):
            control.setMinimumWidth(56)
        # Everyone's folds are kept while one character's are shown, since they take longest to make.
        self._search = LogSearch()
        self._folded = FoldedLog()
        self._folded_for_one = FoldedLog()
        self._finding = TaskRunner(self)
        self._indexing = TaskRunner(self, background=True)
        self._shown: tuple[Campaign, LogQuery] | None = None
        self._end: tuple[LogQuery, Entry | None] | None = None
        self._subjects: tuple[list[str], dict[str, str]] = [], {}
        for signal in (self.who.chosen, self.kind.chosen, self.search.textChanged):
            signal.connect(self._filter)
        document.opened.connect(self._clear_filters)
        self.view.edit_asked.connect(self._edit_note)
        self.view.removal_asked.connect(self._remove_note)
        column(self, self.view)

    @property
    def busy(self) -> bool:
        return self._finding.busy or self._indexing.busy

    def refresh(self) -> None:
        campaign = self.document.campaign
        present = {each.id: each.name for each in campaign.characters + campaign.groups}
        if list(present) != self._subjects[0]:
            known = campaign.log.subjects(CharacterChange) + campaign.log.subjects(CampChange)
            gone = {who: f"{campaign.name_of(who)} (removed)" for who in known if who not in present}
            self._subjects = list(present), gone
        self.who.offer(
            {"": "Everyone"} | present | self._subjects[1], self.who.value if self.who.count() else ""
        )
        self._filter()

    def _edit_note(self, index: int) -> None:
        from gm_weather.ui.dialogs.note_forms import edit_note

        if self._still_holds(index):
            edit_note(self.window(), self.document, index)

    def _remove_note(self, index: int) -> None:
        from gm_weather.ui.dialogs.note_forms import remove_note

        if self._still_holds(index):
            remove_note(self.window(), self.document, index)

    def _still_holds(self, index: int) -> bool:
        """Says whether the log still has the entry shown at `index`. A search can lag behind an edit."""
        shown = self.view.lines.rows.campaign.log
        return self.document.finish_typing() and shown.shared_with(self.document.campaign.log) > index

    def _clear_filters(self) -> None:
        self._subjects = [], {}
        self.who.setCurrentIndex(0)
        self.kind.setCurrentIndex(0)
        self.search.clear()
        self.view.opened.clear()
        self._end = None

    def _filter(self) -> None:
        campaign = self.document.shown.campaign
        query = LogQuery(
            self.who.value if self.who.count() else "", self.kind.value, self.search.text().strip()
        )
        if self._shown and self._shown[0] is campaign and self._shown[1] == query:
            return
        self._shown = (campaign, query)
        find = self._finding.start
        show = partial(self._show, campaign, query)
        if query.kind == _FOLDED and not query.text:
            if query.who and self._folded_for_one.who != query.who:
                self._folded_for_one = FoldedLog(query.who)
            find((self._folded_for_one if query.who else self._folded).folding(campaign.log), show)
        elif any(query):
            # A search looks inside the folds.
            find(
                self._search.searching(campaign, query._replace(kind="") if query.kind == _FOLDED else query),
                show,
            )
        else:
            self._finding.cancel()
            show(range(len(campaign.log)))
        self._indexing.start(self._search.indexing(campaign))

    def _show(self, campaign: Campaign, query: LogQuery, rows: Sequence[Fold | int]) -> None:
        """Show the rows and scroll to the end, unless all that changed was an older note.

        A campaign that is yet to be played opens at the top, where its notes are.
        """
        end = query, campaign.log[-1] if campaign.log else None
        moved_on = end != self._end
        is_opening = self._end is None and not campaign.minute
        self._end = end
        self.view.selectionModel().clear()
        self.view.put(campaign, rows)
        if is_opening:
            self.view.scrollToTop()
        elif moved_on:
            self.view.scrollToBottom()
