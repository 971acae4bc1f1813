"""The GM's edits to characters. Each takes a campaign and gives the reconciled result."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Literal

from msgspec.structs import replace

from gm_weather.model.base import Refusal
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Provision, Ration
from gm_weather.model.entries import Act, Entry, Fate
from gm_weather.model.levels import LevelName
from gm_weather.model.limits import MAX_CHARACTERS, MAX_NAME
from gm_weather.play.reconcile import logged, reconcile
from gm_weather.rules import RULE_SETS, scores
from gm_weather.rules.levels import INCAPACITATED
from gm_weather.rules.tables import LEVELS

Ids = Collection[str]


def with_each(campaign: Campaign, ids: Ids, change: Callable[[Character], Character]) -> Campaign:
    """Not yet reconciled."""
    return replace(
        campaign, characters=tuple(change(each) if each.id in ids else each for each in campaign.characters)
    )


def add_characters(campaign: Campaign, characters: Iterable[Character]) -> Campaign:
    everyone = (*campaign.characters, *(replace(character, id="") for character in characters))
    if len(everyone) > MAX_CHARACTERS:
        raise Refusal(f"A campaign holds {MAX_CHARACTERS} characters at most.")
    return reconcile(replace(campaign, characters=everyone))


def duplicate_characters(campaign: Campaign, ids: Ids) -> Campaign:
    names = {character.name for character in campaign.characters}
    copies = []
    for character in campaign.characters:
        if character.id in ids:
            stem, _, last = character.name.rpartition(" ")
            stem = (stem if stem and last.isdecimal() else character.name)[: MAX_NAME - 5]
            name = next(
                name for number in range(2, 2 * MAX_CHARACTERS) if (name := f"{stem} {number}") not in names
            )
            names.add(name)
            copies.append(replace(character, name=name))
    return add_characters(campaign, copies)


def remove_characters(campaign: Campaign, ids: Ids) -> Campaign:
    leaving = [Act(0, each.id, act="leaves") for each in campaign.characters if each.id in ids]
    staying = tuple(character for character in campaign.characters if character.id not in ids)
    return reconcile(replace(logged(campaign, *leaving), characters=staying))


def change_characters(campaign: Campaign, ids: Ids, **values: Any) -> Campaign:
    def change(character: Character) -> Character:
        changed = replace(character, **values)
        return replace(changed, timers=replace(changed.timers, drying=0)) if values.get("wet") else changed

    return reconcile(with_each(campaign, ids, change))


def wear(campaign: Campaign, ids: Ids, garment: str, on: bool) -> Campaign:
    def dress(character: Character) -> Character:
        worn = (
            (*character.wearing, garment)
            if on
            else tuple(each for each in character.wearing if each != garment)
        )
        return replace(character, wearing=worn)

    return reconcile(with_each(campaign, ids, dress))


def set_rations(campaign: Campaign, rations: Mapping[str, tuple[Ration, Ration]]) -> Campaign:
    """Each character's ration of food and of water."""

    def serve(character: Character) -> Character:
        food, water = rations[character.id]
        return replace(character, food_ration=food, water_ration=water)

    return reconcile(with_each(campaign, rations, serve))


def partake(campaign: Campaign, ids: Ids, provision: Provision) -> Campaign:
    """Eat or drink: the time without is cleared, and no ration starts."""

    def clear(character: Character) -> Character:
        need = replace(getattr(character.timers, provision), without=0, since_roll=None)
        return replace(character, timers=replace(character.timers, **{provision: need}))

    living = [each.id for each in campaign.characters if each.id in ids and not scores.is_dead(each)]
    acts = [Act(0, who, act="eats" if provision == "food" else "drinks") for who in living]
    return reconcile(logged(with_each(campaign, living, clear), *acts))


def change_hit_points(campaign: Campaign, ids: Ids, points: int) -> Campaign:
    """Heal, or with a negative number harm."""

    def change(character: Character) -> Character:
        damage = max(0, min(scores.max_hit_points(character), character.damage - points))
        if damage > character.damage:
            timers = replace(character.timers, points=replace(character.timers.points, healing=0))
            return replace(character, damage=damage, timers=timers)
        level = "Fresh" if character.fatigue_level == "Dead" else character.fatigue_level
        return replace(character, damage=damage, fatigue_level=level)

    return _acted(campaign, ids, "healed" if points > 0 else "harmed", change)


def set_fatigue_points(campaign: Campaign, ids: Ids, points: int) -> Campaign:
    book = campaign.rule_book

    def change(character: Character) -> Character:
        most = scores.max_fatigue(book, character)
        return replace(
            character, fatigue_lost=most - max(scores.collapse_point(book, character), min(most, points))
        )

    return _acted(campaign, ids, "fatigue", change)


def set_fatigue_level(campaign: Campaign, ids: Ids, level: LevelName) -> Campaign:
    def change(character: Character) -> Character:
        alive = scores.max_hit_points(character) - 1
        damage = character.damage if level == "Dead" else min(character.damage, alive)
        return replace(character, fatigue_level=level, damage=damage)

    return _acted(campaign, ids, "level", change)


def _acted(
    campaign: Campaign,
    ids: Ids,
    act: Literal["healed", "harmed", "fatigue", "level"],
    change: Callable[[Character], Character],
) -> Campaign:
    book, after = campaign.rule_book, with_each(campaign, ids, change)
    entries: list[Entry] = []
    for old, new in zip(campaign.characters, after.characters, strict=True):
        if new == old:
            continue
        changes = {
            "fatigue": old.fatigue_lost - new.fatigue_lost,
            "level": LEVELS.index(new.fatigue_level) - LEVELS.index(old.fatigue_level),
        }
        entries.append(
            Act(
                0,
                new.id,
                act=act,
                change=changes.get(act, old.damage - new.damage),
                fatigue=scores.fatigue_points(book, new),
                hit_points=scores.hit_points(new),
                level=new.fatigue_level,
            )
        )
        if (fate := _fate(campaign, new)) != _fate(campaign, old):
            entries.append(Fate(0, new.id, fate=fate))
    return reconcile(logged(after, *entries))


def _fate(campaign: Campaign, character: Character) -> Literal["dies", "collapses", "incapacitated", "rises"]:
    book = campaign.rule_book
    if scores.is_dead(character):
        return "dies"
    if not RULE_SETS[campaign.rules].counts_points:
        return "incapacitated" if LEVELS.index(character.fatigue_level) >= INCAPACITATED else "rises"
    return (
        "collapses"
        if scores.fatigue_points(book, character) <= scores.collapse_point(book, character)
        else "rises"
    )
