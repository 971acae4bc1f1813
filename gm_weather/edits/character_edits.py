"""Adds, changes and removes characters."""

from collections.abc import Callable, Collection, Iterable, Mapping

from msgspec.structs import replace

from gm_weather.edits.reconcile import reconcile, with_entries
from gm_weather.engine.surroundings.environment import air_underground
from gm_weather.engine.surroundings.wetness import usual_water
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character, Provision, Ration, Switch
from gm_weather.model.entries import GmAction
from gm_weather.model.limits import MAX_CHARACTERS, MAX_NAME
from gm_weather.model.record import Refusal
from gm_weather.model.scores import species_of
from gm_weather.rulesets.registry import is_dead
from gm_weather.weather.sky import sky_of

Ids = Collection[str]


def with_characters(campaign: Campaign, ids: Ids, change: Callable[[Character], Character]) -> Campaign:
    """Change the characters with these ids. The caller must reconcile the result."""
    return replace(
        campaign,
        characters=tuple(
            change(character) if character.id in ids else character for character in campaign.characters
        ),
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
    leaving = [
        GmAction(0, character.id, act="leaves") for character in campaign.characters if character.id in ids
    ]
    staying = tuple(character for character in campaign.characters if character.id not in ids)
    return reconcile(replace(with_entries(campaign, *leaving), characters=staying))


def replace_character(campaign: Campaign, edited: Character) -> Campaign:
    return reconcile(with_characters(campaign, [edited.id], lambda _: edited))


def set_switch(campaign: Campaign, ids: Ids, switch: Switch, on: bool) -> Campaign:
    def change(character: Character) -> Character:
        if switch == "wet" and is_dead(campaign.rule_book, character):
            return character
        if switch == "wet":
            character = replace(character, timers=replace(character.timers, dried=0))
        return replace(character, **{switch: on})

    return reconcile(with_characters(campaign, ids, change))


def set_in_water(campaign: Campaign, ids: Ids, water: float | None) -> Campaign:
    """Put them in water of that temperature, or take them out if it is None."""
    return reconcile(with_characters(campaign, ids, lambda character: replace(character, in_water=water)))


def put_in_water(campaign: Campaign, ids: Ids) -> Campaign:
    """The water is as cold as for any of their group who are in it, or else as the season has it."""

    def immerse(character: Character) -> Character:
        if character.in_water is not None:
            return character
        group = campaign.group_of(character)
        usual: float = usual_water(campaign.rule_book, sky_of(campaign, group), campaign.minute)
        if group.shelter == "underground":
            usual = max(0.0, air_underground(campaign.rule_book, group.air).temperature)
        known = (other.in_water for other in campaign.members(group) if other.in_water is not None)
        return replace(character, in_water=next(known, usual))

    return reconcile(with_characters(campaign, ids, immerse))


def wear(campaign: Campaign, ids: Ids, garment: str, on: bool) -> Campaign:
    return reconcile(with_garment(campaign, ids, garment, on))


def with_garment(campaign: Campaign, ids: Ids, garment: str, on: bool) -> Campaign:
    """The caller must reconcile the result."""

    def dress(character: Character) -> Character:
        worn = (
            (*character.wearing, garment)
            if on
            else tuple(each for each in character.wearing if each != garment)
        )
        return replace(character, wearing=worn)

    return with_characters(campaign, ids, dress)


def able_to_take(campaign: Campaign, giver: str, garment: str) -> list[Character]:
    book = campaign.rule_book
    group = campaign.character(giver).group
    return [
        character
        for character in campaign.characters
        if character.group == group
        and garment not in character.wearing
        and not (is_dead(book, character) or species_of(book, character).beast)
    ]


def hand_over_garment(campaign: Campaign, giver: str, garment: str, taker: str) -> Campaign:
    if garment not in campaign.character(giver).wearing:
        raise Refusal(f"{campaign.name_of(giver)} has no {garment}.")
    if garment in campaign.character(taker).wearing:
        raise Refusal(f"{campaign.name_of(taker)} already has {garment}.")
    return wear(wear(campaign, [giver], garment, False), [taker], garment, True)


def set_rations(campaign: Campaign, rations: Mapping[str, tuple[Ration, Ration]]) -> Campaign:
    """`rations` gives the ration of food and then of water, by the character's id."""

    def serve(character: Character) -> Character:
        food, water = rations[character.id]
        return replace(character, food_ration=food, water_ration=water)

    return reconcile(with_characters(campaign, rations, serve))


def eat_or_drink(campaign: Campaign, ids: Ids, provision: Provision) -> Campaign:
    """Clear the time that they have gone without. No ration starts."""

    def clear(character: Character) -> Character:
        need = replace(
            getattr(character.timers, provision), without=0, empty=0, on_half=0, set_in=False, towards=0
        )
        return replace(character, timers=replace(character.timers, **{provision: need}))

    living = [
        each.id for each in campaign.characters if each.id in ids and not is_dead(campaign.rule_book, each)
    ]
    acts = [GmAction(0, who, act="eats" if provision == "food" else "drinks") for who in living]
    return reconcile(with_entries(with_characters(campaign, living, clear), *acts))
