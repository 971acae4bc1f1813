"""The weather over the selected group, changed in place."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt

from gm_weather.model.base import whole
from gm_weather.model.defaults import scenes
from gm_weather.model.weather import ELEMENTS, Element
from gm_weather.play import campaign_edits, weather_edits
from gm_weather.reports import conditions
from gm_weather.reports.units import Scale, number, sentence, signed, typed_number
from gm_weather.rules import precipitation
from gm_weather.ui import theme
from gm_weather.ui.commands import Commands
from gm_weather.ui.dialogs.weather import cast_magic, fall_options, plan_weather, typed_element
from gm_weather.ui.panels.items import Items
from gm_weather.ui.panels.panel import Fields, Panel, column
from gm_weather.ui.widgets import Combo, Field, Label, button, row, set_flag, shortened

Source = tuple[str, str]


def source_options(commands: Commands) -> tuple[dict[Source, str], Source]:
    """Where the selected group's weather could come from, and where it does."""
    campaign, group = commands.document.campaign, commands.document.group
    options = {("hand", ""): "Set by hand"}
    options |= {
        ("sky", other.id): f"Sky of {other.name}"
        for other in campaign.groups
        if other.id != group.id and not other.sky_of
    }
    options |= {("climate", climate.name): climate.title for climate in campaign.all_climates}
    options |= {("scene", scene.name): f"Scene: {scene.name}" for scene in scenes()}
    if group.sky_of:
        return options, ("sky", campaign.sky_owner(group).id)
    if group.climate:
        return options, ("climate", group.climate)
    return options, next(
        (("scene", each.name) for each in scenes() if each.weather == group.weather), ("hand", "")
    )


def choose_source(commands: Commands, source: Source) -> None:
    document, (kind, name) = commands.document, source
    edit = partial(document.edit, "source", merge=("source", document.group.id))
    if kind == "sky":
        edit(weather_edits.share_sky, document.group.id, name)
    elif kind == "scene":
        edit(
            weather_edits.set_weather,
            document.group.id,
            next(each.weather for each in scenes() if each.name == name),
        )
    else:
        edit(weather_edits.set_climate, document.group.id, name or None)


class WeatherPanel(Panel):
    def __init__(self, commands: Commands) -> None:
        super().__init__(document := commands.document)
        self._commands = commands
        self.groups = Combo("Group")
        self.groups.chosen.connect(self._show_group)
        self.air, self.meaning = Label(scale=2.2, bold=True), Label("", "quiet", wrap=True)
        self.units = button(
            "", self._switch_units, name="Switch units", tip="Switch between Celsius and Fahrenheit"
        )
        self.units.setFont(theme.font(0.85))
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.source, self.falling, self.number = Combo("Source"), Combo("Falling"), Combo("Number")
        self.source.chosen.connect(lambda: choose_source(commands, self.source.value))
        self.falling.chosen.connect(self._set_falling)
        self.number.chosen.connect(
            lambda: commands.change_group("weather number", weather_number=self.number.value)
        )
        self.elements: dict[Element, Field] = {
            "temperature": Field(document, "Temperature", partial(self._set, "temperature")),
            "wind": Field(document, "Wind STR", partial(self._set, "wind")),
            "humidity": Field(document, "Humidity", partial(self._set, "humidity")),
        }
        self.elevation = Field(document, "Elevation", self._set_elevation)
        self.tolerance = Field(document, "Tolerance", self._set_tolerance)
        self._fields = fields = Fields()
        fields.add(self.source, tip="A climate makes its own weather, hour by hour")
        fields.add(self.elevation, tip="Height above the climate's usual ground, which cools it")
        for field in self.elements.values():
            fields.add(field)
        fields.add(self.falling)
        fields.add(self.number, tip="The weather number, if you would rather set it yourself")
        fields.add(
            self.tolerance, tip="Anyone no further than this outside their optimal range loses nothing"
        )
        self.plans = Items("Release", "warning")
        self.plans.ended.connect(self.release)
        actions = row(
            button("Roll for rain", commands.roll_for_rain, tip="Roll on the Mythras precipitation table"),
            button("Plan…", lambda: commands.ask(plan_weather), tip="Plan weather for a time to come"),
            button("Magic…", lambda: commands.ask(cast_magic), tip="Cast weather magic"),
            spacing=3,
        )
        column(self, row(self.air, None, self.units), self.meaning, fields, actions, self.plans, spacing=3)

    def refresh(self) -> None:
        document, campaign = self.document, self.document.campaign
        party, group, book, scale = document.party, document.group, campaign.rule_book, Scale(campaign.units)
        weather, owner = party.site.weather, campaign.sky_owner(group)
        self.groups.offer({each.id: shortened(each.name, 20) for each in campaign.groups}, group.id)
        self.air.put(conditions.air_words(scale, weather))
        self.units.setText("To Celsius" if campaign.units == "F" else "To Fahrenheit")
        # Room for its longest form, so that the fields below keep their places.
        lines = 2 if party.site.stage.rules.counts_points else 3
        self.meaning.setMinimumHeight(lines * self.meaning.fontMetrics().lineSpacing() + 2)
        self.meaning.put("\n".join(conditions.meaning(party)))
        self.source.offer(*source_options(self._commands))
        held = {element for element in ELEMENTS if self._is_held(element)}
        generated = owner.climate is not None
        texts = {
            "temperature": self.air.text()
            if "temperature" not in held
            else scale.temperature(weather.temperature),
            "wind": number(whole(weather.wind) if generated else weather.wind),
            "humidity": f"{number(whole(weather.humidity) if generated else weather.humidity)}%",
        }
        for element, field in self.elements.items():
            field.put(texts[element])
            set_flag(field, "held", element in held)
        set_flag(self.falling, "held", "precipitation" in held)
        self._offer_falls()
        self.elevation.put(f"{number(owner.elevation)} m")
        self.tolerance.put(scale.degrees(book.runequest.tolerance))
        self.number.offer(
            {None: "From the weather"} | {n: signed(n) for n in range(3, -4, -1)}, group.weather_number
        )
        self._fields.show_row(self.elevation, generated)
        self._fields.show_row(self.tolerance, campaign.rules == "runequest")
        self._fields.show_row(self.number, campaign.rules == "weather-number")
        self.plans.put([conditions.plan_words(campaign, plan) for plan in party.site.sky.plans])

    def _is_held(self, element: Element) -> bool:
        now = self.document.campaign.minute
        return any(plan.covers(now) and plan.touches(element) for plan in self.document.party.site.sky.plans)

    def _offer_falls(self) -> None:
        book, weather = self.document.campaign.rule_book, self.document.party.site.weather
        options = fall_options(
            book, precipitation.falling(book, replace(weather, precipitation=1, hail=False))
        )
        now = sentence(conditions.sky_words(book, weather)) if weather.precipitation else "Nothing"
        value = next(
            (key for key, text in options.items() if text == now), (weather.precipitation, weather.hail)
        )
        self.falling.offer(options | {value: options.get(value, now)}, value)

    def _set(self, element: Element, text: str) -> None:
        document = self.document
        value, who = typed_element(Scale(document.campaign.units), element, text), document.group.id
        document.apply(element, weather_edits.set_element, who, element, value, merge=(element, who))

    def _set_falling(self) -> None:
        who = self.document.group.id
        self.document.edit(
            "what falls",
            weather_edits.set_element,
            who,
            "precipitation",
            *self.falling.value,
            merge=("falls", who),
        )

    def _set_elevation(self, text: str) -> None:
        metres, who = typed_number(text, "Elevation", -1000, 10_000, "m"), self.document.group.id
        self.document.apply("elevation", weather_edits.set_elevation, who, metres, merge=("elevation", who))

    def _set_tolerance(self, text: str) -> None:
        degrees = Scale(self.document.campaign.units).typed_degrees(text, "Tolerance", 0, 100)
        self.document.apply("tolerance", campaign_edits.set_tolerance, degrees, merge="tolerance")

    def release(self, place: int) -> None:
        plan = self.document.party.site.sky.plans[place]
        self.document.edit(f"ending {plan.title}", weather_edits.drop_plan, self.document.group.id, plan)

    def _switch_units(self) -> None:
        self._commands.set_units("C" if self.document.campaign.units == "F" else "F")

    def _show_group(self) -> None:
        campaign = self.document.campaign
        group = campaign.group(self.groups.value)
        self.document.select([member.id for member in campaign.members(group)[:1]], group.id)
