"""Splits and joins groups, and moves characters between them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, count

from msgspec.structs import replace

from gm_weather.edits.character_edits import with_characters
from gm_weather.edits.group_edits import rename_group, set_shelter, with_group, with_store
from gm_weather.edits.map.map_trails import leaving_route
from gm_weather.edits.reconcile import reconcile
from gm_weather.edits.route.leg_weather import without_leg_weather
from gm_weather.edits.route.way_back import legs_travelled
from gm_weather.engine.snapshot import GroupSnapshot, take_snapshot
from gm_weather.model import scores
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.group import IN_SPLIT, STORES, FullStores, Group, StoreName
from gm_weather.model.intent import ORDERS, Intent
from gm_weather.model.leg_hexes import km_at_hex, with_hexes_between
from gm_weather.model.limits import MAX_GROUPS
from gm_weather.model.minutes import HOUR
from gm_weather.model.names import find_named
from gm_weather.model.record import Refusal
from gm_weather.model.route import SHORTEST_LEG, Progress
from gm_weather.model.rule_book import RuleBook, Species
from gm_weather.rulesets.registry import is_dead


def split_off(
    campaign: Campaign,
    source: str,
    ids: Collection[str],
    name: str,
    *,
    empty_handed: bool = False,
    as_captives: bool = False,
) -> Campaign:
    """Make a group under the same sky. Unless `empty_handed`, it has a like camp and a share of stores.

    One of captives, or of hidden characters, is secret, and lives on stores that are not the party's.
    """
    if len(campaign.groups) >= MAX_GROUPS:
        raise Refusal(f"A campaign holds {MAX_GROUPS} groups at most.")
    old = campaign.group(source)
    copied = {field: getattr(old, field) for field, kind in IN_SPLIT.items() if kind in ("copied", "carried")}
    secret = as_captives or all(campaign.character(who).hidden for who in ids)
    changes_sides = secret and not old.secret
    empty = {store: None if changes_sides or getattr(old, store) is None else 0.0 for store in STORES}
    new = Group(name, secret=secret, sky_of=old.name, **copied).giving_up("forage")
    # The stores come with the people. The fire is lit once they are there, and so is not rolled for again.
    new = replace(new, fire=0, full=FullStores(**empty), **empty)
    campaign = reconcile(replace(campaign, groups=(*campaign.groups, new)))
    who = campaign.groups[-1].id
    if empty_handed:
        name = campaign.group(who).name
        campaign = with_characters(campaign, ids, lambda character: replace(character, group=name))
        campaign = with_group(campaign, _out_of_camp(campaign.group(who)))
    else:
        campaign = _moved(campaign, ids, who)
        campaign = with_group(
            campaign, replace(campaign.group(who), fire=old.fire, lit_fire=old.lit_fire, doing=old.doing)
        )
    had_people = _has_people(campaign, [*campaign.members(old), *campaign.members(new)])
    return reconcile(_with_beasts_left(campaign, [source, who] if had_people else []))


def _out_of_camp(group: Group) -> Group:
    """Scouts take no gear, and are halted until they are told more."""
    group = replace(group, routine=group.routine and replace(group.routine, shelter="open", fire=0))
    if group.where.name != "outdoors":
        return replace(group, fire=0)
    doing = group.doing and replace(group.doing, routine_fire=None)
    return replace(group.intending(Intent("halt")), shelter="open", fire=0, spot="", doing=doing)


def free_group_name(campaign: Campaign, *wanted: str) -> str:
    """Gives the first of those names that no group has, or else a numbered one."""
    numbered = (f"Group {index}" for index in count(len(campaign.groups) + 1))
    return next(name for name in chain(wanted, numbered) if not find_named(name, campaign.groups))


def move_characters(campaign: Campaign, ids: Collection[str], to: str, before: str | None = None) -> Campaign:
    """Move them, with their share of the stores, ahead of the member `before` or else to the end."""
    sources = {campaign.group_of(character).id for character in campaign.characters if character.id in ids}
    had_people = [who for who in sources if _has_people(campaign, campaign.members(campaign.group(who)))]
    campaign = _with_beasts_left(_moved(campaign, ids, to, before), had_people)
    for who in sources - {to}:
        left = campaign.group(who)
        # An emptied group goes, unless it has weather, stores or effects of its own to keep.
        keeps = any(getattr(left, store) for store in STORES) or left.effects != campaign.group(to).effects
        if left.sky_of and not campaign.members(left) and not keeps:
            campaign = _without_group(campaign, left)
    return reconcile(campaign)


def shift_character(campaign: Campaign, who: str, places: int) -> Campaign:
    """Move them down their group's list by `places`, or up if it is negative."""
    group = campaign.group_of(campaign.character(who))
    order = [member.id for member in campaign.members(group)]
    index = max(0, order.index(who) + places)
    order.remove(who)
    return move_characters(campaign, [who], group.id, order[index] if index < len(order) else None)


def join_groups(campaign: Campaign, who: str, into: str) -> Campaign:
    """Everyone and everything in one group goes into another, whose camp and sky it takes.

    A store that only one of them counted stays counted: a count is the GM's doing, and plenty is a default.
    """
    leaving = campaign.group(who)
    for store in STORES:
        amount = getattr(leaving, store)
        there = getattr(campaign.group(into), store)
        if amount is not None and (amount or there is None or getattr(leaving.full, store)):
            campaign = _with_more(campaign, into, store, amount, getattr(leaving.full, store))
    host = campaign.group(into)
    members = [member.id for member in campaign.members(leaving)]
    # Its effects stay on those who were under them.
    carried = tuple(effect for effect in leaving.effects if not find_named(effect.name, host.effects))
    campaign = with_characters(
        campaign,
        members,
        lambda character: replace(character, group=host.name, effects=character.effects + carried),
    )
    return reconcile(_without_group(campaign, leaving))


def rejoin(campaign: Campaign, who: str, into: str) -> Campaign:
    """One group goes to another. They keep the older name, unless the players do not know it."""
    name = campaign.group(who).name
    both = [group for group in campaign.groups if group.id in (who, into)]
    keeps_name = min(both, key=lambda group: group.secret).id == who
    joined = join_groups(campaign, who, into)
    return rename_group(joined, into, name) if keeps_name else joined


def _shown_people(campaign: Campaign, who: str) -> int:
    members = campaign.members(campaign.group(who))
    return sum(not member.hidden and _has_people(campaign, [member]) for member in members)


def join_as_offered(campaign: Campaign, one: str, other: str) -> Campaign:
    """The group with more of the players' people keeps its name and its route. In a tie, the older does.

    Those who come upon people in a camp stop there. If only one group is underground, they meet above.
    """
    both = [group for group in campaign.groups if group.id in (one, other)]
    kept = max(both, key=lambda group: _shown_people(campaign, group.id))
    gone = next(group for group in both if group is not kept)
    if kept.shelter == "underground" != gone.shelter:
        campaign = set_shelter(campaign, kept.id, "open")
    elif gone.activity != "travel" and _shown_people(campaign, gone.id) and _is_on_the_road(kept, gone):
        campaign = with_group(campaign, _in_camp_of(kept, gone))
    return join_groups(campaign, gone.id, kept.id)


def _is_on_the_road(group: Group, host: Group) -> bool:
    is_on_land = "aboard" not in (group.where.name, host.where.name) and host.shelter != "underground"
    return is_on_land and (group.activity == "travel" or (group.shelter, group.spot) == ("open", ""))


def _in_camp_of(group: Group, host: Group) -> Group:
    stopped = group.intending(Intent("camp" if host.activity == "camp" else "halt"))
    return replace(
        stopped,
        activity=host.activity,
        doing=host.doing,
        shelter=host.shelter,
        fire=host.fire,
        lit_fire=host.lit_fire,
        spot=host.spot,
    )


def _has_people(campaign: Campaign, characters: Iterable[Character]) -> bool:
    book = campaign.rule_book
    return any(not scores.species_of(book, character).beast for character in _present(book, characters))


def _present(book: RuleBook, characters: Iterable[Character]) -> list[Character]:
    return [character for character in characters if not (character.aside or is_dead(book, character))]


def _with_beasts_left(campaign: Campaign, groups: Iterable[str]) -> Campaign:
    """Beasts whose people have gone stay where they are, and the people take the tent and the fire."""
    for who in groups:
        members = campaign.members(campaign.group(who))
        if members and not _has_people(campaign, members):
            campaign = leaving_route(campaign, who)
            group = without_leg_weather(campaign.group(who)).giving_up("explore", *ORDERS)
            group = replace(_stopped_short(group), pace=0.0)
            if (doing := group.doing) and doing.where == "outdoors":
                is_gear = group.routine is not None and group.shelter == group.routine.shelter
                doing = replace(doing, routine_fire=None, unpitched=doing.activity == "camp")
                group = replace(group, shelter="open" if is_gear else group.shelter, fire=0, doing=doing)
            campaign = with_group(campaign, group)
    return campaign


def _stopped_short(group: Group) -> Group:
    """Gives a group with no way ahead. Between two hexes, it keeps the part of the step that it has come."""
    behind = legs_travelled(group)[-1:] if group.is_on_route and group.progress.km else []
    if not (behind and behind[0].ends_short):
        return replace(group, route=(), progress=Progress())
    (leg,) = behind
    start = max(0.0, km_at_hex(leg, len(leg.hexes) - 2))
    step = with_hexes_between(leg, start, leg.km)
    step = replace(step, km=max(SHORTEST_LEG, round(leg.km - start, 6)), waypoint=True, elevation=None)
    return replace(group, route=(step,), progress=Progress(leg=1, elevation=group.elevation))


def _moved(campaign: Campaign, ids: Collection[str], to: str, before: str | None = None) -> Campaign:
    for source in campaign.groups:
        members = campaign.members(source)
        leaving = tuple(member for member in members if member.id in ids)
        # A captive brings nothing from one side to the other.
        if leaving and source.id != to and source.secret == campaign.group(to).secret:
            campaign = _with_stores_shared(campaign, source, to, members, leaving)
    name = campaign.group(to).name
    moving = [replace(character, group=name) for character in campaign.characters if character.id in ids]
    others = [character for character in campaign.characters if character.id not in ids]
    place = next((index for index, character in enumerate(others) if character.id == before), len(others))
    return replace(campaign, characters=(*others[:place], *moving, *others[place:]))


def _with_stores_shared(
    campaign: Campaign, source: Group, to: str, members: tuple[Character, ...], leaving: tuple[Character, ...]
) -> Campaign:
    """Stores divide by appetite. Nothing is carried into a group that does not count it."""

    book = campaign.rule_book
    staying = [member for member in members if member not in leaving]
    already_there = campaign.members(campaign.group(to))

    def share_of(part: Sequence[Character], company: Sequence[Character], store: StoreName) -> float:
        """Beasts with no people count only for a store that they would draw on where they are."""
        present = _present(book, part)
        if not _has_people(campaign, [*part, *company]):
            party = take_snapshot(campaign).group(source.id)
            present = [beast for beast in present if _draws_on(party, scores.species_of(book, beast), store)]
        if store == "firewood":
            return len(present)
        return sum(scores.appetite(book, character, store) for character in present)

    for store in STORES:
        here = getattr(source, store)
        there = getattr(campaign.group(to), store)
        if here is None or there is None:
            continue
        going = share_of(leaving, already_there, store)
        part = going / (going + share_of(staying, (), store) or 1) if staying else 1.0
        grain = HOUR if store == "firewood" else 100
        taken, room = (
            whole if part == 1 else min(whole, round(whole * part * grain) / grain)
            for whole in (here, getattr(source.full, store))
        )
        if taken or room:
            campaign = _with_more(campaign, source.id, store, -taken, -room)
            campaign = _with_more(campaign, to, store, taken, room)
    return campaign


def _draws_on(party: GroupSnapshot, beast: Species, store: StoreName) -> bool:
    if store == "firewood" or store in party.where.gives:
        return False
    return not (party.supplies.water if store == "water" else party.supplies.grazing and beast.grazes)


def _with_more(campaign: Campaign, who: str, store: StoreName, amount: float, room: float) -> Campaign:
    group = campaign.group(who)
    left = round((getattr(group, store) or 0) + amount, 6)
    return with_store(campaign, who, store, left, round((getattr(group.full, store) or 0) + room, 6))


def _without_group(campaign: Campaign, gone: Group) -> Campaign:
    """Remove a group. The first group that shared its sky inherits that sky."""
    campaign = leaving_route(campaign, gone.id)
    groups = []
    heir = None
    for group in campaign.groups:
        if group.sky_of == gone.name:
            groups.append(replace(group, sky_of=heir) if heir else with_copy_of_sky(group, gone))
            heir = heir or group.name
        elif group.id != gone.id:
            groups.append(group)
    return replace(campaign, groups=tuple(groups))


def under_sky_of(group: Group, owner: Group) -> Group:
    return replace(with_copy_of_sky(group, Group(group.name)), sky_of=owner.name)


def with_copy_of_sky(group: Group, owner: Group) -> Group:
    return replace(
        group,
        sky_of=None,
        weather=owner.weather,
        climate=owner.climate,
        plans=owner.plans,
    )
