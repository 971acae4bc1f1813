"""Lays out the window: the clock across the top, and the panels beneath it."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QStackedWidget, QWidget

from gm_weather.storage.settings import Theme, load_settings, save_settings
from gm_weather.ui import forms, theme
from gm_weather.ui.advance_controller import AdvanceController
from gm_weather.ui.commands import Commands
from gm_weather.ui.dock_area import DockArea
from gm_weather.ui.document import Document
from gm_weather.ui.files.file_controller import FileController
from gm_weather.ui.notice import Notice
from gm_weather.ui.outlook_runner import OutlookRunner
from gm_weather.ui.panels.camp_panel import CampPanel
from gm_weather.ui.panels.character_panel import CharacterPanel
from gm_weather.ui.panels.clock_bar import ClockBar
from gm_weather.ui.panels.log_panel import LogPanel
from gm_weather.ui.panels.look_ahead import ROUTE_PAGE, LookAheadTabs
from gm_weather.ui.panels.panel import Dock, PanelScrollArea, title_bar
from gm_weather.ui.panels.roster_panel import RosterPanel
from gm_weather.ui.panels.weather_panel import WeatherPanel
from gm_weather.ui.panels.welcome import Welcome
from gm_weather.ui.players.controller import PlayersController
from gm_weather.ui.widgets.controls import Label, button
from gm_weather.ui.widgets.layout import column, inset, on_base
from gm_weather.views.arrangement import Arrangement, arrangement_for, usual_rows

_LEAST_WIDTH = 780  # pixels
_LEAST_ROWS = 6  # that the roster has room for
_LEAST_LINES = 24  # of text, in the height of the window


class Workspace(QMainWindow):
    """Owns the document, controllers and panels. `MainWindow` adds the menus, so that imports go one way."""

    def __init__(self) -> None:
        super().__init__()
        self._settings = load_settings()  # as they were at start-up
        self.theme: Theme = self._settings.theme
        theme.apply_palette(self.theme)
        document = Document(self)
        commands = Commands(self, document)
        self.document = document
        self.commands = commands
        self.files = FileController(self, document)
        self.notice = Notice(document)
        self.advance_controller = AdvanceController(self, document, self.notice)
        self.outlook_runner = OutlookRunner.of(document)
        self.players = PlayersController(self, document)

        self.clock = ClockBar(commands, self.advance_controller, self.players)
        self.roster = RosterPanel(commands)
        self.weather = WeatherPanel(commands)
        self.camp = CampPanel(commands)
        self.character = CharacterPanel(commands)
        self.ahead = LookAheadTabs(document)
        self.log = LogPanel(document)
        # Built from the outside in: each change of parent costs time for every widget inside.
        self._pages = QStackedWidget()  # the welcome page, or `_play` once a campaign is open
        self.setCentralWidget(self._pages)
        self._play = QWidget()  # the clock above `area`
        self._pages.addWidget(Welcome(self.files))
        self._pages.addWidget(self._play)
        # The docks are in an inner main window, so that the clock can run across the top.
        self.area = DockArea(self._play, self._settings.layouts)
        column(self._play, self.clock, self.area, spacing=0).setStretch(1, 1)
        self.area.fill(self._middle(), self._docks(), self._heights)
        self.docks = self.area.docks
        self.setMinimumSize(_LEAST_WIDTH, _LEAST_LINES * self.fontMetrics().height())
        # What the campaign last asked for. The GM's own choice stands until that changes.
        self._suited: Arrangement | None = None
        self._rows = 0  # that the roster was last sized for
        self.notice.float_over(self.ahead.stage, self._pages, lambda: self.advance_controller.display.card)
        self.advance_controller.display.float_questions_over(self._pages, [self.ahead.stage])
        document.opened.connect(self._show_campaign)
        document.changed.connect(self._follow_campaign)
        self.ahead.map_appeared.connect(self._check_picture)
        self.ahead.turned.connect(self.area.make_room_for_table)
        self.camp.journey_asked.connect(lambda: self.arrange("journey"))
        QApplication.styleHints().colorSchemeChanged.connect(self._retheme)

    def _middle(self) -> QWidget:
        ahead = self.ahead
        key = ahead.timeline.key
        enlarge = button(
            "",
            lambda: self.area.enlarge(not self.area.is_enlarged),
            name="Whole window",
            tip="Give this the whole window, or bring the panels back (F3)",
            icon="enlarge",
        )
        enlarge.setCheckable(True)
        self.area.enlarged.connect(enlarge.setChecked)
        middle = QWidget(self.area)
        middle.setFocusProxy(ahead)
        on_base(middle)
        bar = title_bar(middle, *ahead.tabs, key, ahead.timeline.view, ahead.map_tools, enlarge, stretch=key)
        column(middle, bar, ahead, spacing=0).setStretch(1, 1)
        return middle

    def _docks(self) -> list[Dock]:
        log = self.log
        note = button("Note…", lambda: self.commands.ask(forms.add_note))
        recap = button(
            "Recap",
            self.copy_recap,
            tip="Copies the story for a chat: since you opened the campaign, or of the days selected here",
        )
        printer = button("Print…", lambda: self.commands.ask(forms.print_log))
        groups = self.weather.groups
        name = self.character.name
        weather = PanelScrollArea(self.weather, inset(self.camp), inset(self.weather.plans))
        character = PanelScrollArea(inset(self.character))
        roster = Dock(self.area, "Roster", self.roster)
        roster.show_controls(False)
        log_controls = (Label("Log", bold=True), log.who, log.kind, log.search, note, recap, printer)
        return [
            Dock(self.area, "Weather", weather, groups, stretch=groups),
            roster,
            Dock(self.area, "Character", character, name, self.character.edit, stretch=name),
            Dock(self.area, "Log", log, *log_controls, stretch=log.search),
        ]

    def _heights(self) -> tuple[int, int]:
        log_row = self.log.view.verticalHeader().defaultSectionSize()
        return self.roster.height_for(self._rows), log_row

    def copy_recap(self) -> None:
        self.players.copy_recap(self.log.view.selected_entries())

    def arrange(self, arrangement: Arrangement) -> None:
        self.camp.show_travel(arrangement == "journey")
        self.ahead.show_travel(arrangement == "journey")
        self.area.arrange(arrangement)

    def show_page(self, page: int) -> None:
        """Turn the middle to a page and give it the keyboard. The route and the map belong to a journey."""
        if page == ROUTE_PAGE:
            self.arrange("journey")
        self.ahead.turn_to(page)
        self.go_to("", self.ahead)

    def go_to(self, dock: str, widget: QWidget) -> None:
        """Bring a control into view and give it the keyboard."""
        if dock:
            self.area.show_dock(dock)
        widget.activateWindow()
        widget.setFocus(Qt.FocusReason.ShortcutFocusReason)
        if isinstance(widget, QLineEdit):
            # Qt selects it only if it did not have the focus already.
            widget.selectAll()

    def set_theme(self, name: Theme) -> None:
        self.theme = name
        save_settings(replace(load_settings(), theme=name))
        self._retheme()

    def _retheme(self) -> None:
        theme.apply_palette(self.theme)

    def _show_campaign(self) -> None:
        self._suited = None
        self._follow_campaign()
        self.area.enlarge(False)
        self._pages.setCurrentWidget(self._play)
        (self.roster.table if self.document.campaign.characters else self.roster.new_name).setFocus()

    def _follow_campaign(self) -> None:
        campaign = self.document.campaign
        self.docks["Weather"].show_controls(len(campaign.groups) > 1)
        rows = max(_LEAST_ROWS, usual_rows(campaign))
        if rows != self._rows:
            self._rows = rows
            self.area.fit()
        suited = arrangement_for(campaign)
        if suited != self._suited:
            self._suited = suited
            self.arrange(suited)

    def _check_picture(self) -> None:
        from gm_weather.ui.map.picture import picture_fault

        chart = self.document.campaign.map
        if chart and (fault := picture_fault(chart)):
            # Once the last campaign's notices have gone.
            QTimer.singleShot(0, self, lambda: self.document.refused.emit(fault))
