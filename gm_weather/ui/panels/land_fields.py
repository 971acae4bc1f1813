from collections.abc import Mapping
from typing import Any

from gm_weather.text.phrases import sentence
from gm_weather.text.travel_words import means_words
from gm_weather.ui import route_commands
from gm_weather.ui.commands import Commands
from gm_weather.ui.widgets.combo import Combo
from gm_weather.ui.widgets.plain_text import plain_tip

_LAND_TIP = (
    "It gives their pace, water, grazing, firewood and foraging. To cross it, click Travel, "
    "or type 6 miles forest beside the clock"
)
# No row of the rule book has an empty name, so this stands for the route editor.
_EDIT_ROUTE = ""


class LandFields:
    """Holds the selected group's land and means. On a route they show the leg's, and lead to its editor."""

    def __init__(self, commands: Commands) -> None:
        self._commands = commands
        self._document = commands.document
        self.land = Combo("Land")
        self.means = Combo("Means")
        self.land.setToolTip(plain_tip(_LAND_TIP))
        self.means.setToolTip(plain_tip("How they travel"))
        self.land.chosen.connect(lambda: self._chosen(self.land))
        self.means.chosen.connect(lambda: self._chosen(self.means))

    def refresh(self) -> None:
        book = self._document.campaign.rule_book
        party = self._document.group_snapshot
        lands = {None: "No land"} | {terrain.name: sentence(terrain.name) for terrain in book.terrains}
        means = {means.name: sentence(means_words(means.name)) for means in book.means}
        self._offer(self.land, lands, party.land.terrain if party.land else None)
        self._offer(self.means, means, party.means.name if party.leg else party.group.by)

    def _offer(self, combo: Combo, options: Mapping[Any, str], value: str | None) -> None:
        if self._document.group.is_on_route:
            options = {value: options[value], _EDIT_ROUTE: "Change it in the route…"}
        combo.offer(options, value)

    def _chosen(self, combo: Combo) -> None:
        from gm_weather.edits.route import exploring

        group = self._document.group
        choice = combo.value
        if choice == _EDIT_ROUTE:
            self.refresh()
            self._commands.ask(route_commands.edit_route)
        elif group.is_on_route:
            return
        elif combo is self.land and choice != group.terrain:
            self._document.edit(self._commands.group_step("land"), exploring.choose_land, group.id, choice)
        elif combo is self.means and choice != group.by:
            self._document.edit(self._commands.group_step("means"), exploring.choose_means, group.id, choice)
