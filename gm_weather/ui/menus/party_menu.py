from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from gm_weather.engine.stops.pending_rolls import has_luck_points
from gm_weather.model.character import Switch
from gm_weather.rulesets.registry import rules_of
from gm_weather.ui.dialogs import character_forms, gauge_forms, roll_forms
from gm_weather.ui.document import Document
from gm_weather.ui.menus.menu_bar import MenuBar
from gm_weather.ui.workspace import Workspace


def add_party_menu(bar: MenuBar, window: Workspace) -> QMenu:
    commands = window.commands
    document = window.document
    someone = bar.has_selection

    def add_form(text: str, form: Callable[[QWidget, Document], object], keys: str = "") -> QAction:
        return bar.add(text, partial(commands.ask, form), keys, when=someone)

    def wears_something() -> bool:
        return any(character.wearing for character in document.characters)

    def switch(text: str, name: Switch, keys: str = "") -> None:
        bar.add(text, partial(commands.toggle, name), keys, when=someone, on=partial(commands.is_on, name))

    bar.start_menu("&Party")
    bar.add("&Add Character", lambda: window.go_to("Roster", window.roster.new_name), "Ctrl+Shift+N")
    bar.add_form("&Edit Character…", character_forms.edit_character, "Ctrl+E", when=someone)
    bar.add("&Duplicate", commands.duplicate, "Ctrl+D", when=someone)
    bar.add("Remo&ve", commands.remove, when=someone)
    bar.add("Move &Up", partial(commands.shift, -1), "Ctrl+Shift+Up", when=someone)
    bar.add("Move Dow&n", partial(commands.shift, 1), "Ctrl+Shift+Down", when=someone)
    bar.add_list("Move to &Group", commands.fill_groups, someone)
    bar.add_separator()
    bar.add_list("&Clothing", commands.fill_clothing, commands.dressable)
    bar.add_list("Hand Over", partial(character_forms.fill_hand_overs, window, document), wears_something)
    add_form("Hand Over a Garment…", character_forms.hand_over_garment, "Ctrl+Shift+G")
    switch("&Wet", "wet", "Ctrl+Shift+W")
    bar.add("In Water", commands.toggle_in_water, when=someone, on=commands.is_in_water)
    switch("&Resting", "resting", "Ctrl+Shift+R")
    switch("&Keep All Clothes On", "keeps_clothes_on")
    switch("Keep Ar&mour On", "keeps_armour_on")
    switch("Pack Armour Until Camp", "armour_packed")
    switch("Rolls &Own Dice", "own_dice")
    switch("&Set Aside", "aside")
    switch("Hidden from the &Players", "hidden")
    bar.add_separator()
    bar.add("Ea&t", partial(commands.eat_or_drink, "food"), when=someone)
    bar.add("Drink", partial(commands.eat_or_drink, "water"), when=someone)
    bar.add_separator()
    add_form("T&ire…", gauge_forms.tire, "Ctrl+Shift+T")
    harm = add_form("&Harm…", gauge_forms.harm, "Ctrl+Shift+H")
    add_form("Hea&l…", gauge_forms.heal, "Ctrl+Shift+L")
    add_form("Set &Fatigue…", gauge_forms.set_fatigue)
    roll = add_form("Call for a Roll…", roll_forms.call_for_roll, "Ctrl+Shift+E")
    luck = bar.add(
        "Spend a Luck Point…",
        window.advance_controller.spend_luck,
        "Ctrl+Shift+K",
        when=lambda: document.last_rolls,
    )
    document.amended.connect(bar.refresh_keys)
    bar.add("Add Effect…", commands.add_effect, when=someone)

    def follow_rules() -> None:
        rules = rules_of(document.campaign)
        harm.setVisible(rules.wounds is not None)
        roll.setVisible(bool(rules.check_name))
        luck.setVisible(has_luck_points(document.campaign))

    follow_rules()
    document.changed.connect(follow_rules)
    return bar.current
