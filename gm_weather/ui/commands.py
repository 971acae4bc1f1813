"""Holds what the GM does to the selected characters and group, from a menu or a panel alike."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Concatenate

from PySide6.QtWidgets import QWidget

from gm_weather.edits import campaign_edits, character_edits, group_edits, membership_edits, weather_edits
from gm_weather.edits.character_edits import Ids
from gm_weather.model.campaign import Campaign, Units
from gm_weather.model.character import Character, Provision, Switch
from gm_weather.model.rule_book import ShelterName
from gm_weather.model.scores import species_of
from gm_weather.rulesets.suited_clothing import suited_clothing
from gm_weather.text.dates import clock_time, short_date
from gm_weather.ui import forms
from gm_weather.ui.document import Arguments, Document, Merging
from gm_weather.ui.widgets.list_menu import ListMenu

_UNDO_STEPS_LISTED = 25

# A character's switches, by the name that Undo gives them.
SWITCHES: dict[Switch, str] = {
    "wet": "wet",
    "resting": "resting",
    "keeps_clothes_on": "keeping clothes on",
    "keeps_armour_on": "keeping armour on",
    "armour_packed": "packing armour",
    "own_dice": "own dice",
    "aside": "setting aside",
    "hidden": "hiding",
}


class Commands:
    def __init__(self, window: QWidget, document: Document) -> None:
        self.window = window
        self.document = document

    def ask(
        self,
        form: Callable[Concatenate[QWidget, Document, Arguments], object],
        /,
        *args: Arguments.args,
        **options: Arguments.kwargs,
    ) -> None:
        """Open a form, once what is being typed has been taken in."""
        if self.document.finish_typing():
            form(self.window, self.document, *args, **options)

    def is_on(self, switch: Switch) -> bool:
        chosen = self.document.characters
        return bool(chosen) and all(getattr(character, switch) for character in chosen)

    def toggle(self, switch: Switch) -> None:
        self._edit(f"{SWITCHES[switch]} for", character_edits.set_switch, switch, not self.is_on(switch))

    def is_in_water(self) -> bool:
        chosen = self.document.characters
        return bool(chosen) and all(character.in_water is not None for character in chosen)

    def toggle_in_water(self) -> None:
        if self.is_in_water():
            self._edit("leaving the water for", character_edits.set_in_water, None)
        else:
            self._edit("the water for", character_edits.put_in_water)

    def dressable(self) -> list[Character]:
        book = self.document.campaign.rule_book
        return [character for character in self.document.characters if not species_of(book, character).beast]

    def wears(self, garment: str) -> bool:
        chosen = self.dressable()
        return bool(chosen) and all(garment in character.wearing for character in chosen)

    def toggle_garment(self, garment: str) -> None:
        self.wear(garment, not self.wears(garment))

    def wear(self, garment: str, on: bool) -> None:
        document = self.document
        ids = [character.id for character in (self.dressable() if on else document.characters)]
        step = f"{garment} {'on' if on else 'off'} {document.selection_words}"
        document.edit(step, character_edits.wear, ids, garment, on)

    def eat_or_drink(self, provision: Provision) -> None:
        self._edit(f"{provision} for", character_edits.eat_or_drink, provision)

    def duplicate(self) -> None:
        before = len(self.document.campaign.characters)
        if self._edit("duplicating", character_edits.duplicate_characters):
            self.document.select(character.id for character in self.document.campaign.characters[before:])

    def remove(self) -> None:
        self._edit("removing", character_edits.remove_characters)

    def shift(self, steps: int) -> None:
        """Move the first selected character down the roster, or up if `steps` is negative."""
        who = self.document.selection[0]
        self.document.edit(
            Merging("reordering", ("order", who)), membership_edits.shift_character, who, steps
        )

    def move(self, group: str, before: str | None = None) -> None:
        self._edit("moving", membership_edits.move_characters, group, before)

    def add_effect(self) -> None:
        self.ask(
            forms.add_effect,
            self.document.selection,
            self.document.selection_words,
        )

    def end_effects(self, holders: Sequence[tuple[str, int]]) -> None:
        def without(campaign: Campaign) -> Campaign:
            for who, index in holders:
                campaign = group_edits.end_effect(campaign, who, index)
            return campaign

        self.document.edit("ending an effect", without)

    def add_group_effect(self) -> None:
        self.ask(forms.add_effect, [self.document.group.id], self.document.group.name)

    def share_rations(self) -> None:
        self.ask(forms.share_rations, self.document.group.id)

    def group_step(self, name: str) -> Merging:
        """Gives an undo step that merges with the next of its name, so that several tries undo as one."""
        return Merging(name, (name, self.document.group.id))

    def set_shelter(self, shelter: ShelterName) -> None:
        self.document.edit(
            self.group_step("shelter"), group_edits.set_shelter, self.document.group.id, shelter
        )

    def set_fire(self, intensity: int) -> None:
        self.document.edit(self.group_step("fire"), group_edits.set_fire, self.document.group.id, intensity)

    def set_units(self, units: Units) -> None:
        self.document.edit(Merging("units", "units"), campaign_edits.set_units, units)

    def roll_for_rain(self) -> None:
        self.document.edit("roll for rain", weather_edits.roll_for_rain, self.document.group.id)

    def fill_clothing(self, menu: ListMenu) -> None:
        """List the garments that the selected characters wear or are suited to, and the rest in a submenu."""
        chosen = self.dressable()
        if not chosen:
            return
        rules = self.document.snapshot.rules
        suited = [
            garment.name for garment in suited_clothing(rules, {character.species for character in chosen})
        ]
        worn = [name for character in chosen for name in character.wearing]
        leading = dict.fromkeys([*suited, *worn])
        others = [garment.name for garment in rules.book.clothing if garment.name not in leading]
        self._list_garments(leading, menu)
        if others:
            menu.end_with_list("Others", partial(self._list_garments, others))

    def _list_garments(self, names: Iterable[str], menu: ListMenu) -> None:
        for name in names:
            menu.add(name, self.toggle_garment, name, checked=self.wears(name))

    def fill_takers(self, garment: str, menu: ListMenu) -> None:
        """List everyone who could take a garment from the first selected character who wears it."""
        document = self.document
        giver = next(character.id for character in document.characters if garment in character.wearing)
        for taker in character_edits.able_to_take(document.campaign, giver, garment):
            step = f"handing {garment} to {taker.name}"
            edit = character_edits.hand_over_garment
            menu.add(f"Hand to {taker.name}", partial(document.edit, step, edit, giver, garment, taker.id))

    def fill_undo(self, menu: ListMenu) -> None:
        """List the undo steps, latest first, each with the game time that undoing it goes back to."""
        history = self.document.history
        for index in range(history.index, 0, -1)[:_UNDO_STEPS_LISTED]:
            before = history.steps[index - 1].campaign
            calendar = before.current_calendar
            when = f"{short_date(calendar, before.date)}, {clock_time(calendar, before.date)}"
            menu.add(f"Undo {history.steps[index].name}", self.document.go_to_step, index - 1, beside=when)

    def fill_groups(self, menu: ListMenu) -> None:
        for group in self.document.campaign.groups:
            menu.add(group.name, self.move, group.id)
        menu.add_separator()
        menu.add("New Group…", lambda: self.ask(forms.split_off))

    def fill_joins(self, menu: ListMenu) -> None:
        for other in self.document.campaign.groups:
            if other.id != self.document.group.id:
                menu.add(other.name, self._rejoin, other.id)

    def _rejoin(self, into: str) -> None:
        self.document.edit("rejoining", membership_edits.rejoin, self.document.group.id, into)

    def _edit(
        self,
        name: str,
        edit: Callable[Concatenate[Campaign, Ids, Arguments], Campaign],
        /,
        *args: Arguments.args,
        **values: Arguments.kwargs,
    ) -> bool:
        document = self.document
        return bool(document.selection) and document.edit(
            f"{name} {document.selection_words}",
            edit,
            document.selection,
            *args,
            **values,
        )
