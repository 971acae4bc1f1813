"""A character as a source gives it, with all that the GM should be told about the reading."""

import re
from typing import Any

from msgspec import inspect

from gm_weather.files.importers import values
from gm_weather.files.importers.columns import label
from gm_weather.files.importers.effect_cells import read_effects
from gm_weather.files.importers.values import Unreadable
from gm_weather.model.base import Record, Refusal, find, folded, whole
from gm_weather.model.character import Character
from gm_weather.model.limits import MAX_NAME, MAX_TEXT
from gm_weather.model.rule_book import RuleBook
from gm_weather.rules import scores

CHARACTERISTICS = ("strength", "con", "siz")


class Draft(Record, frozen=True):
    """Its species and clothing may yet be unknown to the campaign."""

    character: Character
    place: str
    remarks: tuple[str, ...] = ()


class Found(Record, frozen=True):
    drafts: tuple[Draft, ...]
    remarks: tuple[str, ...] = ()


def _kinds() -> dict[str, inspect.Type]:
    """Each field's type and bounds, from the model, so that the two cannot disagree."""
    struct = inspect.type_info(Character)
    assert isinstance(struct, inspect.StructType)
    return {
        field.name: field.type.types[0] if isinstance(field.type, inspect.UnionType) else field.type
        for field in struct.fields
    }


_KINDS = _kinds()


class Drafting:
    """Collects one character's values from text, whatever kind of source they come from."""

    def __init__(self, book: RuleBook, place: str) -> None:
        self.book = book
        self.place = place
        self.values: dict[str, Any] = {}
        self.remarks: list[str] = []

    def take(self, field: str, text: str, place: str) -> None:
        if not text or (field not in ("name", "group", "notes") and values.is_blank(text)):
            return
        try:
            if len(text) > MAX_TEXT:
                raise Unreadable(f"is longer than {MAX_TEXT} characters")
            self.values[field] = self._read(field, text)
        except Unreadable as fault:
            ending = "" if str(fault).endswith("?") else "."
            raise Refusal(f"{place}: “{values.shortened(text)}” {fault}{ending}") from None

    def take_characteristic(self, field: str, text: str, place: str) -> None:
        """A creature's listing has 0 for what the creature lacks."""
        if text != "0":
            self.take(field, text, place)

    def take_free_move(self, text: str) -> None:
        """A creature's movement is free text, and words there are no reason to turn the creature away."""
        try:
            self.take("move", text, self.place)
        except Refusal:
            self.remarks.append(f"Move “{values.shortened(text)}” is no distance, and is left out.")

    def draft(self) -> Draft:
        given, remarks = dict(self.values), list(self.remarks)
        if "name" not in given:
            given["name"] = "Unnamed"
            remarks.append("No name was found.")
        if "species" not in given and (kin := find(re.sub(r" \d+$", "", given["name"]), self.book.species)):
            given["species"] = kin.name
            remarks.append(f"Species {kin.name}, from the name.")
        if self.book.soaked.name in given.get("wearing", ()):
            given["wearing"] = tuple(name for name in given["wearing"] if name != self.book.soaked.name)
            given["wet"] = True
            remarks.append(f"Wet, from “{self.book.soaked.name}”.")
        character = Character(**given)
        usual = {field: getattr(character, field) for field in ("species", *CHARACTERISTICS)}
        usual["endurance"] = f"{scores.endurance(character)} (CON × 2)"
        if defaults := [f"{label(field)} {value}" for field, value in usual.items() if field not in given]:
            remarks.insert(0, f"By default: {', '.join(defaults)}.")
        return Draft(character, self.place, tuple(remarks))

    def _read(self, field: str, text: str) -> object:
        kind = _KINDS[field]
        if field == "notes":
            return text
        if field == "effects":
            return read_effects(text, self.book)
        if field == "wearing":
            names = values.listed(text, (each.name for each in (*self.book.clothing, self.book.soaked)))
            assert isinstance(kind, inspect.VarTupleType) and kind.max_length
            if len(names) > kind.max_length:
                raise Unreadable(f"lists more than {kind.max_length} garments")
            return tuple(map(_name, names))
        if isinstance(kind, inspect.IntType | inspect.FloatType):
            return self._figure(field, text, kind)
        if isinstance(kind, inspect.BoolType):
            return values.tick(text)
        if isinstance(kind, inspect.LiteralType):
            choices = {folded(str(choice)): str(choice) for choice in kind.values}
            if folded(text) not in choices:
                raise Unreadable(f"is not one of {', '.join(choices.values())}")
            return choices[folded(text)]
        known = find(text, self.book.species) if field == "species" else None
        return known.name if known else _name(text)

    def _figure(self, field: str, text: str, kind: inspect.IntType | inspect.FloatType) -> float:
        is_whole = isinstance(kind, inspect.IntType)
        if "%" in text and field != "endurance":
            raise Unreadable("is a percentage, where a plain number belongs")
        figure, plain = values.metres(text) if field == "move" else (values.number(text, is_whole), True)
        assert kind.ge is not None and kind.le is not None
        if not kind.ge <= figure <= kind.le:
            raise Unreadable(f"is not between {kind.ge} and {kind.le}")
        if not is_whole:
            return figure
        if not figure.is_integer() and field not in ("move", "enc"):
            raise Unreadable("is not a whole number")
        if not (plain and figure.is_integer()):
            unit = " m" if field == "move" else ""
            self.remarks.append(f"{label(field)} {whole(figure)}{unit}, from “{values.shortened(text)}”.")
        return whole(figure)


def _name(text: str) -> str:
    if len(text) > MAX_NAME:
        raise Unreadable(f"is longer than {MAX_NAME} characters")
    return re.sub(r"\s", " ", text).strip()
