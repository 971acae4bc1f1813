"""These forms split off a group, and change its name, its routine and its rations."""

from typing import get_args

from PySide6.QtWidgets import QGridLayout, QLineEdit, QScrollArea, QWidget

from gm_weather.edits import character_edits, group_edits, membership_edits, order_edits
from gm_weather.engine.snapshot import take_snapshot
from gm_weather.model.character import PROVISIONS, Ration
from gm_weather.model.group import Routine
from gm_weather.model.rule_book import CampShelter
from gm_weather.model.scores import species_of
from gm_weather.text.numbers import number
from gm_weather.text.phrases import plural
from gm_weather.text.travel_words import FIRES
from gm_weather.text.units import units_of
from gm_weather.text.weather_words import SHELTERS
from gm_weather.ui.dialogs.form import Form, is_blank, name_in, whole_in
from gm_weather.ui.document import Document
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.controls import Label
from gm_weather.ui.widgets.plain_text import shortened
from gm_weather.views.store_text import store_words

_PURPOSES = {
    "apart": "With a camp and a share of the stores",
    "scouts": "To scout, with neither",
    "captives": "As captives, in a hidden group",
}


def split_off(parent: QWidget, document: Document) -> None:
    species = {species_of(document.campaign.rule_book, character) for character in document.characters}
    herds = [plural(kind.name) for kind in species if kind.beast and len(species) == 1]
    about = f"For {document.selection_words}, under the same sky."
    form = Form(parent, "Split Off", "Split Off", about=about)
    name = form.line("Name", membership_edits.free_group_name(document.campaign, *herds))
    purpose = form.combo("They go", _PURPOSES, "apart")
    source = document.group.id
    ids = document.selection
    form.run(
        lambda: document.apply(
            "splitting the party",
            membership_edits.split_off,
            source,
            ids,
            name_in(name),
            empty_handed=purpose.value == "scouts",
            as_captives=purpose.value == "captives",
        )
    )


def rename_group(parent: QWidget, document: Document) -> None:
    form = Form(parent, "Rename Group", "Rename")
    name = form.line("Name", document.group.name)
    form.run(
        lambda: document.apply("renaming a group", group_edits.rename_group, document.group.id, name_in(name))
    )


def edit_routine(parent: QWidget, document: Document) -> None:
    group = document.group
    distance = units_of(document.campaign).distance
    form = Form(parent, "Routine", about=f"How far and when {group.name} marches, and how it camps.")
    routine = group.routine or Routine()
    unpaced = "As their means has it" if group.route or group.terrain else "Not travelling"
    pace = form.line("Pace, in 8 hours", distance.words(group.pace) if group.pace else "", unpaced)
    travelled = form.line("Travelled so far", distance.words(group.travelled))
    shown = {pace: pace.text(), travelled: travelled.text()}
    times = {
        None: "No routine",
        "night": "By night",
        "day": "By day, to march by night",
        "heat": "Through the heat of the day",
        "night and heat": "By night and in the heat",
    }
    camp = form.combo("Camp", times, group.routine and routine.camp)
    hours = form.line("Hours of marching", routine.hours)
    shelters = {name: SHELTERS[name] for name in get_args(CampShelter)}
    shelter = form.combo("Shelter", shelters, routine.shelter)
    fire = form.combo("Fire", FIRES, routine.fire)
    cautions = {"careful": "Shelter until it is bearable", "press on": "Press on, whatever it costs"}
    caution = form.combo("In dangerous weather", cautions, routine.caution)
    restock = form.check("Restock food at each haven of the route", routine.restock)
    forage = form.check("Forage on the way, at half pace", routine.forage)

    def enable() -> None:
        for widget in (hours, shelter, fire, caution, restock, forage):
            widget.setEnabled(camp.value is not None)

    def kilometres(field: QLineEdit, present: float, most: float) -> float:
        """A field that was left alone keeps its exact value, rather than the rounded one that it shows."""
        if field.text() == shown[field]:
            return present
        return 0.0 if is_blank(field) else distance.typed(field.text(), field.accessibleName(), 0, most)

    def apply() -> None:
        typed = camp.value and Routine(
            camp=camp.value,
            shelter=shelter.value,
            fire=fire.value,
            hours=whole_in(hours, 1, 16, "h"),
            forage=forage.isChecked(),
            caution=caution.value,
            restock=restock.isChecked(),
        )
        document.apply(
            "the routine",
            order_edits.set_routine,
            group.id,
            kilometres(pace, group.pace, 1000),
            kilometres(travelled, group.travelled, 10**7),
            typed,
        )

    camp.chosen.connect(enable)
    enable()
    form.run(apply)


def share_rations(parent: QWidget, document: Document, who: str) -> None:
    party = document.snapshot.group(who)
    left = [
        f"{number(amount)} {store}"
        for store in PROVISIONS
        if (amount := getattr(party.group, store)) is not None
    ]
    about = f"{party.group.name} has {' and '.join(left)}." if left else f"{party.group.name} has plenty."
    form = Form(parent, "Rations", about=f"{about} A change applies from each one's next ration.")
    table = QWidget()
    grid = QGridLayout(table)
    grid.setContentsMargins(0, 0, 0, 0)
    servings = {"full": "Full ration", "half": "Half ration", "none": "Goes without"}
    members = [member.character for member in party.members if member.active]
    combos: dict[tuple[str, str], Combo] = {}
    for column, provision in enumerate(PROVISIONS, start=1):
        grid.addWidget(Label(provision.capitalize(), bold=True), 0, column)
        everyone = Combo(f"Everyone's {provision}", {None: "Set all to…"} | servings)
        grid.addWidget(everyone, 1, column)
        grid.setColumnMinimumWidth(column, 130)
        for line, member in enumerate(members, start=2):
            combo = Combo(f"{member.name}'s {provision}", servings, getattr(member, f"{provision}_ration"))
            grid.addWidget(combos.setdefault((member.id, provision), combo), line, column)

        def set_all(everyone: Combo = everyone, provision: str = provision) -> None:
            for member in members if everyone.value else ():
                combos[member.id, provision].offer(servings, everyone.value)

        everyone.chosen.connect(set_all)
    for line, member in enumerate(members, start=2):
        grid.addWidget(Label(shortened(member.name)), line, 0)
    scroll = QScrollArea()
    scroll.setWidgetResizable(True)
    scroll.setFrameShape(QScrollArea.Shape.NoFrame)
    scroll.setWidget(table)
    scroll.setFixedSize(table.sizeHint().width() + 24, min(340, table.sizeHint().height() + 4))
    form.body.addWidget(scroll)
    lasts = Label("", "quiet", wrap=True)
    form.body.addWidget(lasts)

    def chosen() -> dict[str, tuple[Ration, Ration]]:
        return {
            member.id: (combos[member.id, "food"].value, combos[member.id, "water"].value)
            for member in members
        }

    def show_how_long() -> None:
        campaign = character_edits.set_rations(document.campaign, chosen())
        rationed = take_snapshot(campaign).group(who)
        words = (store_words(campaign, rationed, store) for store in PROVISIONS)
        lasts.put(" ".join(f"{each.whole}." for each in words if each))

    for combo in table.findChildren(Combo):
        combo.chosen.connect(show_how_long)
    show_how_long()
    form.run(lambda: document.apply("rations", character_edits.set_rations, chosen()))
