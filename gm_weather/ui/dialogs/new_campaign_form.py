"""This form starts a campaign, blank or with parts of another."""

from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gm_weather.edits.new_campaign import CampaignSetup, living_characters, new_campaign
from gm_weather.model.calendar import Chapter
from gm_weather.model.campaign import Campaign
from gm_weather.model.names import require_named
from gm_weather.model.record import Refusal
from gm_weather.rulesets.registry import RULE_SETS
from gm_weather.storage.settings import load_settings, save_settings
from gm_weather.text.climate_words import climate_line, lands_suited
from gm_weather.text.numbers import counted
from gm_weather.ui.dialogs.campaign_forms import DISTANCES, UNITS
from gm_weather.ui.dialogs.date_fields import DateFields
from gm_weather.ui.dialogs.file_dialogs import file_to_open, read_other
from gm_weather.ui.dialogs.form import Form, name_in
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.controls import Label
from gm_weather.ui.widgets.searched_combo import SearchedCombo

_ANOTHER_FILE = "another file"  # the choice that opens a file dialog


class NewCampaignForm(Form):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "New Campaign", "Create", about="All of this can be changed later.")
        self.made: Campaign | None = None  # the result, once the form is accepted
        self._source = Campaign()  # the campaign to take from, or a blank one
        self._source_path: Path | None = None  # its file
        self._paths = [Path(name) for name in load_settings().recent]  # the files on offer to take from
        self._name = self.line("Name", Campaign().name)
        self._take = self.add("Take from", Combo("Take from", self._sources()))
        self._taken = self._add_hint(2)  # says what is taken
        self._party = self.check("Take its party too", True)
        self._rules = self.combo("Rules", {key: rule_set.title for key, rule_set in RULE_SETS.items()})
        self._climate = self.add("Climate", SearchedCombo("Climate"))
        self._lands = self._add_hint(2)  # says what lands the climate suits
        self._units = self.combo("Temperatures", UNITS)
        self._distances = self.combo("Distances", DISTANCES)
        self.next_column()
        self._calendar = self.add("Calendar", Combo("Calendar"))
        self._date = DateFields(self, self._source.current_calendar, 0)
        self._take.chosen.connect(self._take_chosen)
        self._climate.chosen.connect(self._climate_chosen)
        self._calendar.chosen.connect(self._calendar_chosen)
        self._show_source()

    def create_campaign(self) -> None:
        setup = CampaignSetup(
            name=name_in(self._name),
            rules=self._rules.value,
            calendar=self._calendar.value,
            date=self._date.date(),
            climate=self._climate.value,
            units=self._units.value,
            distances=self._distances.value,
        )
        self.made = new_campaign(setup, self._source, party=self._party.isChecked())
        save_settings(
            replace(load_settings(), rules=setup.rules, units=setup.units, distances=setup.distances)
        )

    def _add_hint(self, lines: int) -> Label:
        """Add a label of fixed size, so that the fields below it stay where they are."""
        hint = Label("", "quiet", scale=0.92, wrap=True)
        metrics = self.fontMetrics()
        hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        hint.setFixedSize(44 * metrics.averageCharWidth(), lines * metrics.height())
        self.rows.addRow("", hint)
        return hint

    def _sources(self) -> dict[Path | str | None, str]:
        files: dict[Path | str | None, str] = {path: path.stem for path in self._paths}
        return {None: "No other campaign", **files, _ANOTHER_FILE: "Another file…"}

    def _take_chosen(self) -> None:
        path = self._take.value
        if path == _ANOTHER_FILE:
            path = file_to_open(self) or self._source_path
        if path != self._source_path:
            try:
                self._source = read_other(self, path) if path else Campaign()
                self._source_path = path
            except Refusal as refusal:
                self.fault.put(str(refusal))
                self.fault.show()
            else:
                self.fault.hide()
                self._paths += [path] if path else []
                self._show_source()
        self._take.offer(self._sources(), self._source_path)

    def _show_source(self) -> None:
        source = self._source
        people = len(living_characters(self._source))
        self._taken.put(
            "Its house rules, climates and calendars are copied."
            if self._source_path
            else "Another campaign can give its party, house rules, climates and calendars."
        )
        self._party.setEnabled(people > 0)
        self._party.setText(
            f"Take its {counted(people, 'character')} too, rested" if people else "Take its party too"
        )
        self._party.setChecked(people > 0)
        usual = source if self._source_path else load_settings()
        self._rules.offer({key: rule_set.title for key, rule_set in RULE_SETS.items()}, usual.rules)
        self._units.offer(UNITS, usual.units)
        self._distances.offer(DISTANCES, usual.distances)
        climates = {None: "None: set the weather by hand"} | {
            climate.name: climate_line(climate) for climate in source.all_climates
        }
        self._climate.offer(climates, source.sky_owner(source.groups[0]).climate if source.groups else None)
        self._calendar.offer(
            {calendar.name: calendar.title for calendar in source.all_calendars}, source.calendar
        )
        self._climate_chosen()
        self._calendar_chosen()

    def _climate_chosen(self) -> None:
        name = self._climate.value
        climate = name and require_named(name, self._source.all_climates, "climate")
        self._lands.put(
            lands_suited(climate) if climate else "A climate makes the weather for you, hour by hour."
        )

    def _calendar_chosen(self) -> None:
        """Start the date where the other campaign has got to, or else as the calendar's first year opens."""
        source = self._source
        calendar = require_named(self._calendar.value, source.all_calendars, "calendar")
        continues = source.chapters and calendar.name == source.calendar
        self._date.put(calendar, source.date if continues else calendar.offset(Chapter(calendar.first_year)))


def ask_new_campaign(parent: QWidget) -> Campaign | None:
    form = NewCampaignForm(parent)
    form.run(form.create_campaign)
    return form.made
