"""Forms about characters: their sheet, their wounds and fatigue, and effects."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from gm_weather.model.base import Refusal
from gm_weather.model.character import Effect
from gm_weather.model.limits import MAX_CHARACTERISTIC
from gm_weather.model.rule_book import EffectKind
from gm_weather.play import character_edits, group_edits
from gm_weather.play.spans import parse_span
from gm_weather.reports.conditions import GIFTS
from gm_weather.reports.units import Scale, number
from gm_weather.rules import RULE_SETS, scores
from gm_weather.rules.tables import LEVELS
from gm_weather.ui.dialogs.form import Form, is_blank, name_in, number_in, whole_in
from gm_weather.ui.document import Document


def whom(document: Document) -> str:
    chosen = document.characters
    return chosen[0].name if len(chosen) == 1 else f"{len(chosen)} characters"


def edit_character(parent: QWidget, document: Document) -> None:
    character, book = document.campaign.character(document.selection[0]), document.campaign.rule_book
    form = Form(
        parent, "Edit Character", about="An empty field follows from the characteristics or the species."
    )
    name = form.line("Name", character.name)
    species = form.combo("Species", {row.name: row.name for row in book.species}, character.species)
    characteristics = {
        "strength": form.line("STR", character.strength),
        "con": form.line("CON", character.con),
        "siz": form.line("SIZ", character.siz),
    }
    enc = form.line("ENC", character.enc)
    endurance = form.line("Endurance", character.endurance, "CON × 2")
    own_dice = form.check("The player rolls their own Endurance", character.own_dice)
    form.next_column()
    move = form.line("Move, metres", character.move, "As the species")
    maxima = {
        "max_fatigue": form.line("Full fatigue points", character.max_fatigue, "STR + CON − ENC"),
        "max_hit_points": form.line("Full hit points", character.max_hit_points, "(CON + SIZ) / 2"),
    }
    appetites = {
        "food_appetite": form.line("Appetite for food", character.food_appetite, "As the species"),
        "water_appetite": form.line("Appetite for water", character.water_appetite, "As the species"),
    }
    thirst = form.line("Thirst onset ×", character.thirst_onset, "As the species")
    dressed = form.combo(
        "Suitably dressed", {None: "By what they wear", True: "Yes", False: "No"}, character.suitably_dressed
    )
    notes = form.add("Notes", QPlainTextEdit(character.notes))
    notes.setTabChangesFocus(True)
    notes.setFixedSize(dressed.minimumWidth() + 40, 3 * notes.fontMetrics().height() + 10)

    def optional(edit: QLineEdit, least: int, most: int, unit: str = "") -> int | None:
        return None if is_blank(edit) else whole_in(edit, least, most, unit)

    def act() -> None:
        document.apply(
            f"editing {character.name}",
            character_edits.change_characters,
            [character.id],
            name=name_in(name),
            species=species.value,
            **{key: whole_in(edit, 1, MAX_CHARACTERISTIC) for key, edit in characteristics.items()},
            enc=whole_in(enc, 0, MAX_CHARACTERISTIC),
            endurance=optional(endurance, 0, MAX_CHARACTERISTIC, "%"),
            move=optional(move, 0, MAX_CHARACTERISTIC, "m"),
            **{key: optional(edit, 1, 9999) for key, edit in maxima.items()},
            **{key: None if is_blank(edit) else number_in(edit, 0, 100) for key, edit in appetites.items()},
            thirst_onset=None if is_blank(thirst) else number_in(thirst, 0.1, 100),
            suitably_dressed=dressed.value,
            own_dice=own_dice.isChecked(),
            notes=notes.toPlainText(),
        )

    form.run(act)


def change_hit_points(parent: QWidget, document: Document, *, heal: bool) -> None:
    verb = "Heal" if heal else "Harm"
    form = Form(parent, verb, verb, about=whom(document))
    points = form.line("Hit points", 1)
    form.run(
        lambda: document.apply(
            f"{verb.lower()}ing {whom(document)}",
            character_edits.change_hit_points,
            document.selection,
            whole_in(points, 1, 9999) * (1 if heal else -1),
        )
    )


def set_fatigue(parent: QWidget, document: Document) -> None:
    campaign, chosen, name = document.campaign, document.characters, f"fatigue of {whom(document)}"
    form = Form(parent, "Set Fatigue", "Set", about=whom(document))
    if not RULE_SETS[campaign.rules].counts_points:
        level = form.combo("Fatigue level", {each: each for each in LEVELS}, chosen[0].fatigue_level)
        form.run(
            lambda: document.apply(name, character_edits.set_fatigue_level, document.selection, level.value)
        )
        return
    book = campaign.rule_book
    least = min(scores.collapse_point(book, each) for each in chosen)
    most = max(scores.max_fatigue(book, each) for each in chosen)
    points = form.line("Fatigue points", scores.fatigue_points(book, chosen[0]))
    form.run(
        lambda: document.apply(
            name, character_edits.set_fatigue_points, document.selection, whole_in(points, least, most)
        )
    )


def add_effect(parent: QWidget, document: Document, ids: Sequence[str], target: str) -> None:
    scale, kinds = Scale(document.campaign.units), document.campaign.rule_book.effects
    form = Form(parent, "Add Effect", "Add", about=f"On {target}.")
    own = EffectKind("")
    kind = form.combo("Effect", {each: each.name for each in kinds} | {own: "Another…"})
    name = form.line("Name")
    degrees = form.line(f"Warms by, {scale.symbol}", "", "Negative cools")
    lasts = form.line("Lasts", "", "Permanent, or such as 15m")
    gifts = {gift: form.check(words.capitalize()) for gift, words in GIFTS.items()}

    def fill() -> None:
        name.setText(kind.value.name)
        degrees.setText(number(scale.difference(kind.value.degrees)) if kind.value.degrees else "")
        for gift, box in gifts.items():
            box.setChecked(gift in kind.value.gives)

    def act() -> None:
        change = 0 if is_blank(degrees) else scale.typed_degrees(degrees.text(), "Warms by")
        gives = tuple(gift for gift, box in gifts.items() if box.isChecked())
        if not (change or gives):
            raise Refusal("Give it some degrees, or tick what it does.")
        # What is left as the rule book has it goes on following the rule book.
        usual = kind.value.name == name_in(name)
        effect = Effect(
            name_in(name),
            None if usual and change == kind.value.degrees else change,
            None if usual and set(gives) == set(kind.value.gives) else gives,
            None if is_blank(lasts) else parse_span(lasts.text()),
        )
        document.apply(f"{effect.name} on {target}", group_edits.add_effect, ids, effect)

    kind.chosen.connect(fill)
    fill()
    form.run(act)
