"""Takes gear, stores, clothing and beasts from a group, and gives gear back."""

from collections.abc import Collection
from itertools import takewhile
from typing import Literal

from msgspec.structs import replace

from gm_weather.edits.character_edits import with_characters
from gm_weather.edits.group_edits import replace_group, with_group, with_routine, with_store
from gm_weather.edits.reconcile import reconcile, with_entries
from gm_weather.engine.march.travel import Travel
from gm_weather.model import scores
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import PROVISIONS, Character, Effect
from gm_weather.model.entries import BELONGINGS, Belonging, GearLost, StoreFilled
from gm_weather.model.group import STORES, Group, Routine, StoreName
from gm_weather.model.names import find_named, require_named
from gm_weather.model.record import Refusal
from gm_weather.model.route import resolved_legs
from gm_weather.model.rule_book import RAGS, RuleBook
from gm_weather.model.where import HAVEN

Gear = Literal["shelter", "fire"]
GEAR: tuple[Gear, ...] = ("shelter", "fire")


def has_gear(routine: Routine, gear: Gear) -> bool:
    return routine.shelter != "open" if gear == "shelter" else routine.fire > 0


def set_gear(campaign: Campaign, who: str, gear: Gear, has: bool) -> Campaign:
    """What is given back is a tent, or the means to make a camp fire."""
    if not has:
        return lose_gear(campaign, who, [gear])
    group = campaign.group(who)
    usual = getattr(Routine(), gear)
    return replace_group(
        campaign,
        with_routine(group, replace(group.routine or Routine(shelter="open", fire=0), **{gear: usual})),
    )


def lose_gear(
    campaign: Campaign,
    who: str,
    lost: Collection[Belonging],
    ids: Collection[str] = (),
    *,
    in_rags: bool = False,
) -> Campaign:
    """With `ids`, only those members lose their things and their share of the stores."""
    if not (lost or in_rags):
        raise Refusal("Choose what they lose.")
    book = campaign.rule_book
    members = [member for member in campaign.members(campaign.group(who)) if not member.aside]
    losers = [member for member in members if member.id in ids] if ids else members
    is_everyone = len(losers) == len(members)
    lost = {*lost, "clothing", "bedding"} if in_rags else lost
    lost = set(lost) - _lacking(campaign, campaign.group(who), losers)
    entry = GearLost(
        0,
        who,
        lost=tuple(belonging for belonging in BELONGINGS if belonging in lost),
        by=() if is_everyone else tuple(member.id for member in losers),
    )
    campaign = with_entries(campaign, entry) if lost else campaign
    if "ship" in lost:
        campaign = with_group(campaign, _in_a_boat(book, campaign.group(who)))
    campaign = with_group(campaign, _without_gear(campaign.group(who), lost))
    for store in STORES:
        if store in lost:
            campaign = _without_store(campaign, who, store, members, losers)
    return reconcile(
        with_characters(
            campaign,
            [member.id for member in losers],
            lambda character: _stripped(book, character, lost, in_rags=in_rags),
        )
    )


def can_restock(group: Group) -> bool:
    return group.where is HAVEN and group.food is not None and group.food < (group.full.food or 0)


def restock_food(campaign: Campaign, who: str) -> Campaign:
    group = campaign.group(who)
    full = group.full.food or 0.0
    filled = StoreFilled(0, who, store="food", added=round(full - (group.food or 0), 6), left=full)
    return replace_group(with_entries(campaign, filled), replace(group, food=full))


def _lacking(campaign: Campaign, group: Group, losers: list[Character]) -> set[Belonging]:
    """Gives what they cannot lose, because they have none."""
    book = campaign.rule_book
    worn = {_kind_of(book, name) for loser in losers for name in loser.wearing}
    has: dict[Belonging, bool] = {
        "armour": "armour" in worn,
        "bedding": "bedding" in worn,
        "beasts": any(scores.species_of(book, loser).beast for loser in losers),
        "ship": Travel(book, group, campaign.minute).means.is_ship,
    }
    return {belonging for belonging, is_had in has.items() if not is_had}


def _in_a_boat(book: RuleBook, group: Group) -> Group:
    """The rest of this voyage is by the first vessel in the rule book that is no ship."""
    boat = next((means.name for means in book.means if means.afloat and not means.is_ship), None)
    if boat is None:
        raise Refusal("The rule book has no boat for them to take to.")
    ships = {means.name for means in book.means if means.is_ship}
    first = group.progress.leg
    voyage = list(takewhile(lambda leg: leg.by in ships, resolved_legs(group.route, group.progress)[first:]))
    end = first + len(voyage)
    legs = (replace(leg, by=boat) for leg in group.route[first:end])
    return replace(group, by=boat, route=(*group.route[:first], *legs, *group.route[end:]))


def _without_gear(group: Group, lost: Collection[Belonging]) -> Group:
    """A group with no routine is given one, so that no later route brings a tent from nowhere."""
    if "shelter" in lost:
        group = with_routine(group, replace(group.routine or Routine(), shelter="open"))
        is_pitched = group.shelter == "tent" and group.where.name == "outdoors"
        group = replace(group, shelter="open") if is_pitched else group
    if "fire" in lost:
        group = with_routine(group, replace(group.routine or Routine(), fire=0))
        group = replace(group, fire=0)
    return group


def _without_store(
    campaign: Campaign, who: str, store: StoreName, members: list[Character], losers: list[Character]
) -> Campaign:
    """A store's sacks and casks go with it, so that it then holds only a day's for the people."""
    group = campaign.group(who)
    book = campaign.rule_book
    appetites = {
        member.id: 1.0 if store == "firewood" else scores.appetite(book, member, store) for member in members
    }
    amount = getattr(group, store)
    full = getattr(group.full, store)
    if len(losers) == len(members):
        people = [member for member in members if not scores.species_of(book, member).beast]
        left = 0.0
        full = 0.0 if store == "firewood" else sum(appetites[person.id] for person in people)
    elif amount is not None:
        share = sum(appetites[member.id] for member in losers) / (sum(appetites.values()) or 1)
        left = round(amount * (1 - share), 2)
    else:
        return campaign
    lowered = (*(name for name in group.lowered if name != store), store)
    return with_store(with_group(campaign, replace(group, lowered=lowered)), who, store, left, full)


def _stripped(
    book: RuleBook, character: Character, lost: Collection[Belonging], *, in_rags: bool
) -> Character:
    for provision in PROVISIONS:
        if provision in lost:
            need = replace(getattr(character.timers, provision), part=0)
            character = replace(character, timers=replace(character.timers, **{provision: need}))
    if scores.species_of(book, character).beast:
        return replace(character, aside="beasts" in lost)
    kept = (name for name in character.wearing if _kind_of(book, name) not in lost)
    effects = character.effects
    if "clothing" in lost:
        effects = tuple(effect for effect in effects if not _is_rain_cloak(book, effect))
    if in_rags and not find_named(RAGS, effects):
        effects = (*effects, Effect(RAGS))
    return replace(character, wearing=tuple(kept), effects=effects)


def _kind_of(book: RuleBook, name: str) -> Belonging:
    garment = require_named(name, book.clothing, "garment")
    return "armour" if garment.armour else "bedding" if garment.only_resting else "clothing"


def _is_rain_cloak(book: RuleBook, effect: Effect) -> bool:
    """What keeps the rain off for good, and does nothing else, is a garment."""
    resolved = scores.resolve_effect(book, effect)
    return effect.minutes is None and not resolved.degrees and resolved.gives == ("keeps rain off",)
