"""Edits what a group has: its camp, its land, its stores and its effects."""

from collections.abc import Collection

from msgspec.structs import replace

from gm_weather.edits.character_edits import with_characters
from gm_weather.edits.reconcile import reconcile, with_entries
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Effect
from gm_weather.model.entries import CampChange, StoreChange
from gm_weather.model.group import Group, Routine, StoreName
from gm_weather.model.intent import Intent
from gm_weather.model.limits import StoreAmount
from gm_weather.model.names import normalize_name
from gm_weather.model.record import Refusal
from gm_weather.model.rule_book import ShelterName
from gm_weather.model.schema import from_plain
from gm_weather.model.scores import appetite
from gm_weather.model.weather import Air
from gm_weather.rulesets.controls import Control


def with_group(campaign: Campaign, changed: Group) -> Campaign:
    """Put in the changed group. Unlike `replace_group`, this does not reconcile."""
    return replace(
        campaign, groups=tuple(changed if group.id == changed.id else group for group in campaign.groups)
    )


def replace_group(campaign: Campaign, changed: Group) -> Campaign:
    return reconcile(with_group(campaign, changed))


def set_shelter(campaign: Campaign, who: str, shelter: ShelterName) -> Campaign:
    changed = replace_group(campaign, with_shelter(campaign, campaign.group(who), shelter))
    if changed.group(who).shelter != shelter and changed.group(who).where.name == "aboard":
        raise Refusal("At sea they have only the shelter that their vessel gives.")
    return changed


def with_shelter(campaign: Campaign, group: Group, shelter: ShelterName) -> Group:
    """Those who go below or come up leave their fire, and a spot that was named before this minute."""
    if (shelter == "underground") == (group.shelter == "underground"):
        return replace(group, shelter=shelter)
    change = campaign.log.last(CampChange, group.id, campaign.minute - 1)
    spot = "" if change and change.state.spot == group.spot else group.spot
    if group.shelter == "underground" and shelter != "haven":
        # The routine waits while the scene at the door is played.
        group = group.intending(Intent("halt"))
    return replace(with_gms_fire(group, 0).giving_up("leave"), shelter=shelter, spot=spot)


def set_air(campaign: Campaign, who: str, /, **values: float | None) -> Campaign:
    """Set the `temperature` or the `humidity` underground. None is the rule book's."""
    air = replace(campaign.group(who).air or Air(), **values)
    for group in _at_the_spot_of(campaign, who):
        campaign = with_group(campaign, replace(group, air=air))
    return reconcile(campaign)


def _at_the_spot_of(campaign: Campaign, who: str) -> list[Group]:
    """Gives the group, and any other that is at its spot and in the same shelter."""
    here = campaign.group(who)
    return [
        group
        for group in campaign.groups
        if group is here or (is_same_spot(group.spot, here.spot) and group.shelter == here.shelter)
    ]


def is_same_spot(spot: str, name: str) -> bool:
    return bool(name) and normalize_name(spot) == normalize_name(name)


def with_gms_fire(group: Group, intensity: int) -> Group:
    """The routine leaves it alone until they next set out."""
    return replace(group, fire=intensity, doing=group.doing and replace(group.doing, routine_fire=None))


def set_fire(campaign: Campaign, who: str, intensity: int) -> Campaign:
    for group in _at_the_spot_of(campaign, who):
        campaign = with_group(campaign, with_gms_fire(group, intensity))
    changed = reconcile(campaign)
    if intensity and not changed.group(who).fire:
        if changed.group(who).where.name == "aboard":
            raise Refusal("No fire can be lit in an open boat.")
        raise Refusal("There is no firewood left to light a fire with.")
    return changed


def set_land(campaign: Campaign, who: str, terrain: str | None, by: str | None = None) -> Campaign:
    """Set the land that a group is in, and its means if given. This does not set them moving."""
    group = campaign.group(who)
    if group.is_on_route:
        raise Refusal("On the way, the land and the means follow the route. Change them there.")
    return replace_group(campaign, replace(group, route=(), terrain=terrain, by=by or group.by))


def with_routine(group: Group, routine: Routine | None) -> Group:
    """A camp that was made with the old routine's shelter is made again with the new one's."""
    old = group.routine
    doing = group.doing
    has_other_shelter = old and routine and old.shelter != routine.shelter and group.shelter == old.shelter
    if has_other_shelter and doing and doing.where != "aboard":
        group = replace(group, shelter="open", doing=replace(doing, unpitched=doing.activity == "camp"))
    return replace(group, routine=routine)


def set_group_control(campaign: Campaign, who: str, control: Control[Group], value: object) -> Campaign:
    """A rule set's figure for the weather goes to every group under that sky."""
    owner = campaign.sky_owner(campaign.group(who))
    groups = tuple(
        control.write(group, value) if campaign.sky_owner(group) is owner else group
        for group in campaign.groups
    )
    return reconcile(replace(campaign, groups=groups))


def rename_group(campaign: Campaign, who: str, name: str) -> Campaign:
    old = campaign.group(who)
    groups = tuple(
        replace(group, sky_of=name) if group.sky_of == old.name else group for group in campaign.groups
    )
    members = [character.id for character in campaign.members(old)]
    campaign = with_characters(
        replace(campaign, groups=groups), members, lambda character: replace(character, group=name)
    )
    return replace_group(campaign, replace(campaign.group(who), name=name))


def set_store(
    campaign: Campaign, who: str, store: StoreName, amount: float | None, full: float | None = None
) -> Campaign:
    """An amount of None means plenty. Unless `full` is given, the store is full at that amount."""
    group = campaign.group(who)
    full = amount if full is None or amount is None else full
    if (store, full) == ("water", 0):
        # Empty skins can be filled again, and anyone has something that holds a day's.
        daily = sum(appetite(campaign.rule_book, member, "water") for member in campaign.members(group))
        full = group.full.water or daily
    before = getattr(group, store)
    if amount == before and full == getattr(group.full, store):
        return campaign
    lowered = tuple(name for name in group.lowered if name != store)
    if amount is not None and full is not None and amount < full:
        # A theft must not undo itself at the stream where they stand.
        lowered += (store,)
    return reconcile(
        with_store(with_group(campaign, replace(group, lowered=lowered)), who, store, amount, full)
    )


def add_effect(campaign: Campaign, ids: Collection[str], effect: Effect) -> Campaign:
    """`ids` may name both characters and groups."""
    campaign = with_characters(
        campaign, ids, lambda character: replace(character, effects=(*character.effects, effect))
    )
    for group in campaign.groups:
        if group.id in ids:
            campaign = with_group(campaign, replace(group, effects=(*group.effects, effect)))
    return reconcile(campaign)


def end_effect(campaign: Campaign, who: str, index: int) -> Campaign:
    def without(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        return effects[:index] + effects[index + 1 :]

    if any(group.id == who for group in campaign.groups):
        group = campaign.group(who)
        return replace_group(campaign, replace(group, effects=without(group.effects)))
    return reconcile(
        with_characters(
            campaign, [who], lambda character: replace(character, effects=without(character.effects))
        )
    )


def with_store(
    campaign: Campaign, who: str, store: StoreName, amount: float | None, full: float | None
) -> Campaign:
    """Set a store and log the change. The caller must reconcile the result."""
    amount, full = (from_plain(figure, StoreAmount | None, store.capitalize()) for figure in (amount, full))
    group = campaign.group(who)
    changed = replace(group, full=replace(group.full, **{store: full}), **{store: amount})
    return with_entries(with_group(campaign, changed), StoreChange(0, who, store=store, left=amount))
