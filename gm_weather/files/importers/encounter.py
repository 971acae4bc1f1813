"""Creatures from the Mythras Encounter Generator's JSON."""

import json

from gm_weather.files.importers.columns import label
from gm_weather.files.importers.draft import CHARACTERISTICS, Draft, Drafting, Found
from gm_weather.files.importers.values import cleaned
from gm_weather.model.base import Refusal, folded
from gm_weather.model.limits import MAX_CHARACTERS, MAX_TEXT
from gm_weather.model.rule_book import RuleBook


def read_encounter(text: str, book: RuleBook) -> Found:
    try:
        # Figures stay text, to be read and refused as a cell's are.
        plain = json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as fault:
        raise Refusal(
            f"The JSON is broken at line {fault.lineno}, column {fault.colno}: {fault.msg}."
        ) from None
    except RecursionError:
        raise Refusal("The JSON is nested too deeply to be a list of creatures.") from None
    if isinstance(plain, dict) and "format" in plain:
        raise Refusal("This is a campaign. Open it, export its roster, and import that.")
    creatures = [_keyed(each) for each in (plain if isinstance(plain, list) else [plain])]
    if not any(_keyed(creature.get("stats")) for creature in creatures):
        raise Refusal(
            "This JSON has no characteristics (“stats”), so it holds no characters. "
            "If it lists Encounter Generator templates, generate creatures from one and save those."
        )
    if len(creatures) > MAX_CHARACTERS:
        raise Refusal(f"The JSON has more than {MAX_CHARACTERS} creatures, all that a campaign holds.")
    return Found(tuple(_draft(each, f"Creature {n}", book) for n, each in enumerate(creatures, 1)))


def _draft(creature: dict[str, object], place: str, book: RuleBook) -> Draft:
    stats = _keyed(creature.get("stats"))
    if not stats:
        raise Refusal(f"{place} has no characteristics (“stats”).")
    drafting = Drafting(book, place)
    drafting.take("name", _text(creature.get("name")), f"{place}, name")
    for field in CHARACTERISTICS:
        drafting.take_characteristic(
            field, _text(stats.get(folded(label(field)))), f"{place}, {label(field)}"
        )
    drafting.take("endurance", _text(_keyed(creature.get("skills")).get("endurance")), f"{place}, Endurance")
    drafting.take_free_move(_text(_keyed(creature.get("attributes")).get("movement")))
    notes = _text(creature.get("notes"))
    if len(notes) > MAX_TEXT:
        drafting.remarks.append(f"The notes are cut to {MAX_TEXT} characters.")
    drafting.take("notes", notes[:MAX_TEXT], f"{place}, notes")
    return drafting.draft()


def _keyed(plain: object) -> dict[str, object]:
    """An object, or the generator's list of one-key objects, as one mapping."""
    parts = plain if isinstance(plain, list) else [plain]
    return {folded(key): value for part in parts if isinstance(part, dict) for key, value in part.items()}


def _text(plain: object) -> str:
    return "" if plain is None else cleaned(str(plain))
