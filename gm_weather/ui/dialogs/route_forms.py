"""These forms plan a leg's weather and choose foragers."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from gm_weather.edits import order_edits
from gm_weather.model.minutes import HOUR
from gm_weather.model.record import Refusal
from gm_weather.model.rule_book import Terrain
from gm_weather.model.weather import ELEMENTS, Plan
from gm_weather.text.numbers import dice_words
from gm_weather.text.spans import span_from_now, span_words
from gm_weather.ui.dialogs.form import Form, is_blank, name_in
from gm_weather.ui.dialogs.weather_forms import WeatherFields
from gm_weather.ui.document import Document
from gm_weather.ui.widgets.plain_text import shortened

_IN_A_COLUMN = 14  # foragers' tick boxes


def plan_leg_weather(
    parent: QWidget, document: Document, plan: Plan | None, take: Callable[[Plan], None]
) -> None:
    campaign = document.campaign
    shown = plan or Plan("Storm", end=6 * HOUR)
    about = "It is timed from when they set out on the leg, so it meets them whenever they come."
    form = Form(parent, "Plan Weather for a Leg", "Plan", about=about)
    name = form.line("Name", shown.title)
    after = form.line("Begins after", span_words(shown.start) if shown.start else "", "At once")
    lasts = form.line("Lasts", span_words(shown.end - shown.start) if shown.end else "", "Until called off")
    elements = WeatherFields(form, document, shown)

    def act() -> None:
        start = 0 if after.text().strip() in ("", "0") else span_from_now(campaign, after.text())
        end = None if is_blank(lasts) else start + span_from_now(campaign, lasts.text())
        made = elements.laid_on(Plan(name_in(name), "planned", start, end))
        if not any(map(made.touches, ELEMENTS)):
            raise Refusal("Choose at least one thing for it to change.")
        take(made)

    form.run(act)


def choose_foragers(parent: QWidget, document: Document) -> bool:
    """Ask who forages, and say whether they have started."""
    party = document.group_snapshot
    book = document.campaign.rule_book
    able = [
        member
        for member in party.members
        if member.active and not (member.down or member.subject.species.beast)
    ]
    if not able:
        document.refused.emit(f"Nobody in {party.group.name} is fit to forage.")
        return False
    terrains = {row.name: _yield_words(row) for row in book.terrains}
    about = f"They halt for {span_words(book.travel.foraging)}, and then each forager rolls Survival."
    if party.land:
        about += f" {terrains[party.land.terrain]}."
    if party.group.food is None:
        about += " Food is not being counted, so what they find is only logged."
    form = Form(parent, "Forage", "Forage", about=about)
    terrain = None if party.land else form.combo("Terrain", terrains)
    boxes = {}
    for index, member in enumerate(able):
        character = member.character
        if index and index % _IN_A_COLUMN == 0:
            form.next_column()
        label = f"{shortened(character.name)}, {member.survival}%"
        boxes[character.id] = form.check(label, not character.resting)

    def act() -> None:
        land = party.land.terrain if party.land else terrain.value if terrain else ""
        foragers = [who for who, box in boxes.items() if box.isChecked()]
        document.apply("setting out to forage", order_edits.start_foraging, party.group.id, land, foragers)

    return form.run(act)


def _yield_words(terrain: Terrain) -> str:
    found = (
        f"a success finds {dice_words(terrain.forage)} person-days" if terrain.forage else "nothing to find"
    )
    return f"{terrain.name.capitalize()}: {found}"
