"""Shows the weather over the selected group, which the GM changes in place."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QStyledItemDelegate, QWidget

from gm_weather.edits import group_edits, weather_edits
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.defaults import scenes
from gm_weather.model.names import require_named
from gm_weather.model.weather import ELEMENTS, Element
from gm_weather.model.where import UNDERGROUND
from gm_weather.text.climate_words import lands_suited
from gm_weather.text.numbers import number
from gm_weather.text.phrases import joined, sentence
from gm_weather.text.units import units_of
from gm_weather.text.weather_fields import fall_options, typed_element
from gm_weather.text.weather_words import sky_words
from gm_weather.ui import forms
from gm_weather.ui.commands import Commands
from gm_weather.ui.panels.panel import Panel
from gm_weather.ui.panels.rule_controls import RuleControls
from gm_weather.ui.panels.weather_picture import WeatherPicture
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.controls import button, caption, set_flag
from gm_weather.ui.widgets.field import Field
from gm_weather.ui.widgets.item_list import ItemList
from gm_weather.ui.widgets.layout import MARGIN, column, keep_room, row, stacked
from gm_weather.ui.widgets.plain_text import plain_tip, shortened
from gm_weather.ui.widgets.searched_combo import SearchedCombo
from gm_weather.views.group_text import plan_words
from gm_weather.views.sky.sky_picture import sky_picture, weather_headline
from gm_weather.weather import precipitation
from gm_weather.weather.precipitation import fall_index, typical_fall, what_falls

Source = tuple[str, str]


def source_options(commands: Commands) -> tuple[dict[Source, str], Source]:
    """Gives the sources that the selected group's weather could have, and the one that it has."""
    campaign = commands.document.campaign
    group = commands.document.group
    options = {("hand", ""): "Set by hand"}
    options |= {
        ("sky", other.id): f"Sky of {other.name}"
        for other in campaign.groups
        if weather_edits.can_share_sky(group, other)
    }
    options |= {("climate", climate.name): climate.title for climate in campaign.all_climates}
    options |= {("scene", scene.name): f"Scene: {scene.name}" for scene in scenes()}
    if group.sky_of:
        return options, ("sky", campaign.sky_owner(group).id)
    if group.climate:
        return options, ("climate", group.climate)
    return options, next(
        (("scene", scene.name) for scene in scenes() if scene.weather == group.weather), ("hand", "")
    )


def choose_source(commands: Commands, source: Source) -> None:
    document = commands.document
    kind, name = source
    step = commands.group_step("source")
    if kind == "sky":
        document.edit(step, weather_edits.share_sky, document.group.id, name)
    elif kind == "scene" and document.group.where is UNDERGROUND:
        air = require_named(name, scenes(), "scene").weather
        document.edit(
            step, group_edits.set_air, document.group.id, temperature=air.temperature, humidity=air.humidity
        )
    elif kind == "scene":
        from gm_weather.edits.route.exploring import set_scene

        document.edit(step, set_scene, document.group.id, require_named(name, scenes(), "scene"))
    else:
        document.edit(step, weather_edits.set_climate, document.group.id, name or None)


def source_lands(commands: Commands) -> dict[str, str]:
    """Gives the lands that each climate suits, by its title."""
    return {climate.title: lands_suited(climate) for climate in commands.document.campaign.all_climates}


class _WithLands(QStyledItemDelegate):
    """In the open list, a climate's title is followed by the lands that it suits."""

    def __init__(self, parent: QWidget, commands: Commands) -> None:
        super().__init__(parent)
        self._commands = commands

    def displayText(self, value: object, locale: object) -> str:
        return joined([str(value), source_lands(self._commands).get(str(value), "")], ": ")


class WeatherPanel(Panel):
    def __init__(self, commands: Commands) -> None:
        super().__init__(document := commands.document)
        self._commands = commands
        self.groups = Combo("Group")
        self.groups.chosen.connect(self._show_group)
        self.picture = WeatherPicture()
        self.source = SearchedCombo("Sky", lambda title: source_lands(commands).get(title, ""))
        self.falling = Combo("Falling")
        self.source.chosen.connect(lambda: choose_source(commands, self.source.value))
        self.falling.chosen.connect(self._set_falling)
        self.elements: dict[Element, Field] = {
            "temperature": Field(document, "Temperature", partial(self._set, "temperature")),
            "wind": Field(document, "Wind STR", partial(self._set, "wind")),
            "humidity": Field(document, "Humidity", partial(self._set, "humidity")),
        }
        self.elevation = Field(document, "Elevation", self._set_elevation)
        self.source.setItemDelegate(_WithLands(self, commands))
        tips: dict[QWidget, str] = {
            self.source: "A climate makes its own weather, hour by hour",
            self.elevation: "Elevation: height above the climate's usual ground, which cools it",
            self.elements["temperature"]: "Temperature. Typed over a climate, it holds until you release it",
            self.elements["wind"]: "Wind, which chills anyone without shelter. In km/h it is the wind's STR",
            self.elements["humidity"]: "Humidity, which is the chance of rain when you roll for it",
            self.falling: "Rain soaks anyone without a roof, and snow lies and slows them",
        }
        for widget, tip in tips.items():
            widget.setToolTip(plain_tip(tip))
        rule_rows = QFormLayout()
        rule_rows.setSpacing(4)
        self._rule_controls = RuleControls(commands, rule_rows)
        # The workspace puts this at the foot of the dock, where no button moves as plans begin and end.
        self.plans = ItemList("Release", "warning")
        self.plans.ended.connect(self.release)
        self._roll_for_rain = button(
            "Roll",
            commands.roll_for_rain,
            name="Roll for rain",
            tip="Roll for rain. The humidity is the chance, and decides how hard it falls",
        )
        self._magic = button("Magic…", lambda: commands.ask(forms.cast_magic), tip="Cast weather magic")
        actions = row(
            button(
                "Plan…",
                lambda: commands.ask(forms.plan_weather),
                tip="Plan weather for a time to come",
            ),
            self._magic,
            button(
                "Effect…",
                commands.add_group_effect,
                name="Add an effect to the group",
                tip="A spell or anything else that warms, cools or shields the whole group",
            ),
        )
        self._falls = stacked(self._line("Falls", {self.falling: 1, self._roll_for_rain: 0}))
        keep_room(self._falls)
        fields = QWidget()
        column(
            fields,
            self._line("Sky", {self.source: 2, self.elevation: 1}),
            self._line("Air", dict(zip(self.elements.values(), (8, 8, 5), strict=True))),
            self._falls,
            rule_rows,
            actions,
            margin=MARGIN,
        )
        column(self, self.picture, fields, spacing=7)

    def _line(self, title: str, stretches: dict[QWidget, int]) -> QHBoxLayout:
        line = row(caption(title))
        for widget, stretch in stretches.items():
            line.addWidget(widget, stretch)
        return line

    def refresh(self) -> None:
        document = self.document
        campaign = self.document.campaign
        party = document.group_snapshot
        group = document.group
        units = units_of(campaign)
        weather = party.weather
        owner = campaign.sky_owner(group)
        self.groups.offer({other.id: shortened(other.name, 20) for other in campaign.groups}, group.id)
        headline = weather_headline(document.snapshot, party)
        self.picture.put(sky_picture(campaign.rule_book, party, campaign.minute), headline)
        self.source.offer(*source_options(self._commands))
        held = {element for element in ELEMENTS if self._is_held(element)}
        generated = owner.climate is not None
        texts = {
            "temperature": headline.air,
            "wind": units.wind.words(weather.wind, 0 if generated or units.in_miles else 2),
            "humidity": f"{number(round_half_away(weather.humidity) if generated else weather.humidity)}%",
        }
        is_below = party.where is UNDERGROUND
        if is_below:
            texts |= {"wind": "Still", "humidity": f"{party.environment.humidity}%"}
            held -= set(self.elements)
        self.elements["wind"].setEnabled(not is_below)
        self._falls.setEnabled(not is_below)
        for element, field in self.elements.items():
            field.put(texts[element])
            set_flag(field, "held", element in held)
        set_flag(self.falling, "held", "precipitation" in held)
        self._offer_falls()
        self._falls.setVisible(any(other.where is not UNDERGROUND for other in campaign.groups))
        self.elevation.put(units.elevation.words(group.elevation))
        self.elevation.setEnabled(not (group.route and group.can_travel and party.land))
        self.elevation.setVisible(generated)
        self._roll_for_rain.setVisible(not generated)
        self._magic.setVisible(document.snapshot.rules.has_weather_rows)
        self._rule_controls.refresh()
        self.plans.put([plan_words(campaign, plan) for plan in party.sky.plans])

    def _is_held(self, element: Element) -> bool:
        now = self.document.campaign.minute
        return any(
            plan.covers(now) and plan.touches(element) for plan in self.document.group_snapshot.sky.plans
        )

    def _offer_falls(self) -> None:
        book = self.document.campaign.rule_book
        weather = self.document.group_snapshot.weather
        options = fall_options(
            book, precipitation.what_falls(book, replace(weather, precipitation=1, hail=False))
        )
        row = book.humidities[fall_index(book, weather.precipitation)]
        hail = what_falls(book, weather) == "hail"
        value = (typical_fall(row) if weather.precipitation else 0.0, hail)
        options.setdefault(value, sentence(sky_words(book, weather)))
        is_below = self.document.group.where is UNDERGROUND
        self.falling.offer(options, (0.0, False) if is_below else value)

    def _set(self, element: Element, text: str) -> None:
        document = self.document
        units = units_of(document.campaign)
        step = self._commands.group_step(element)
        who = document.group.id
        if document.group.where is UNDERGROUND:
            value = typed_element(units, element, text) if text.strip() else None
            document.apply(step, group_edits.set_air, who, **{element: value})
        else:
            document.apply(step, weather_edits.set_element, who, element, typed_element(units, element, text))

    def _set_falling(self) -> None:
        step = self._commands.group_step("what falls")
        rate, hail = self.falling.value
        self.document.edit(
            step, weather_edits.set_element, self.document.group.id, "precipitation", rate, hail
        )

    def _set_elevation(self, text: str) -> None:
        metres = units_of(self.document.campaign).elevation.typed(text, "Elevation", -1000, 10_000)
        who = self.document.group.id
        self.document.apply(self._commands.group_step("elevation"), weather_edits.set_elevation, who, metres)

    def release(self, index: int) -> None:
        plan = self.document.group_snapshot.sky.plans[index]
        self.document.edit(f"ending {plan.title}", weather_edits.drop_plan, self.document.group.id, plan)

    def _show_group(self) -> None:
        campaign = self.document.campaign
        group = campaign.group(self.groups.value)
        self.document.select([member.id for member in campaign.members(group)[:1]], group.id)
