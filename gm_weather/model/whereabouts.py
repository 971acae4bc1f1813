"""Works out where a group is on the map, from the hexes that its legs remember."""

from typing import NamedTuple

from gm_weather.model.campaign import Campaign
from gm_weather.model.group import Group
from gm_weather.model.leg_hexes import Spot, hexes_entered, spot_on
from gm_weather.model.map import Map, Place
from gm_weather.model.scores import species_of


class Whereabouts(NamedTuple):
    entered: list[str]  # the hex where the route began, and each one that they have entered since
    spot: Spot
    is_sure: bool = True  # otherwise they have since gone some way that the map cannot follow

    @property
    def hex(self) -> str:
        return self.entered[-1]


def whereabouts(group: Group) -> Whereabouts | None:
    """Gives None for a group that is not on the map. A typed leg moves it only on reaching a known hex."""
    progress = group.progress
    entered = []
    spot = None
    if group.hex:
        entered = [group.hex]
        spot = next((spot_on(leg, 0) for leg in group.route if leg.hexes), Spot(group.hex, group.hex))
    is_sure = not group.hex_unsure
    for index, leg in enumerate(group.route[: progress.leg + progress.entered]):
        is_finished = index < progress.leg
        if leg.hexes and entered:
            kilometres = leg.km if is_finished else progress.km
            entered += hexes_entered(leg, kilometres)
            spot = spot_on(leg, kilometres)
            is_sure = True
        elif leg.end_hex and is_finished:
            entered.append(leg.end_hex)
            spot = Spot(leg.end_hex, leg.end_hex)
            is_sure = True
        else:
            is_sure = False
    return Whereabouts(entered, spot, is_sure) if spot else None


def sure_spot(group: Group) -> Spot | None:
    """Gives None if the GM has yet to say where on the map the group is."""
    where = whereabouts(group)
    return where.spot if where and where.is_sure else None


def present_hex(group: Group) -> str | None:
    where = whereabouts(group)
    return where.hex if where else None


def spot_ahead(group: Group, kilometres: float) -> Spot | None:
    """Gives the spot that far ahead of a group, or None if that is off the map or past the route's end."""
    left = kilometres + group.progress.km
    for leg in group.route[group.progress.leg :]:
        if left <= leg.km + 1e-6:
            return spot_on(leg, min(left, leg.km)) if leg.hexes else None
        left -= leg.km
    return None


def is_watched(campaign: Campaign, group: Group) -> bool:
    """Says whether a group is one of the players'. A secret one is not, even with one of them in it.

    In a campaign with no characters, the first group is.
    """
    if not campaign.characters:
        return group.id == campaign.groups[0].id
    return not group.secret and any(not member.hidden for member in campaign.members(group))


def shown_groups(campaign: Campaign) -> list[Group]:
    """Gives the groups with a member who is not hidden. A campaign of weather alone shows its first."""
    names = {character.group for character in campaign.characters if not character.hidden}
    if names:
        return [group for group in campaign.groups if group.name in names]
    return [group for group in campaign.groups[:1] if not campaign.members(group)]


def groups_in_sight(campaign: Campaign) -> list[Group]:
    """Gives the shown groups, less any of beasts that their people have left, whom nobody is there to see."""
    book = campaign.rule_book
    shown = shown_groups(campaign)
    witnesses = {
        character.group
        for character in campaign.characters
        if not character.hidden and (character.own_dice or not species_of(book, character).beast)
    }
    return [group for group in shown if group.name in witnesses] or shown


def beasts_left(campaign: Campaign) -> set[str]:
    """Gives the ids of the players' beasts that are out of their sight."""
    unseen = {group.name for group in shown_groups(campaign)} - {
        group.name for group in groups_in_sight(campaign)
    }
    return {character.id for character in campaign.characters if character.group in unseen}


def explored_on_route(chart: Map, group: Group, where: Whereabouts) -> list[str]:
    """Gives the hexes that a group has been in, and that the map has not yet recorded."""
    first, *later = where.entered[group.progress.recorded :] or [where.hex]
    # Fitting a picture again can leave them in a hex that they had not explored the whole of.
    return later if first in chart.glimpsed else [first, *later]


def secrets_unfound(campaign: Campaign) -> list[Place]:
    """Gives the secret places whose hexes the players have not entered."""
    chart = campaign.map
    secrets = [place for place in chart.places if place.secret] if chart else []
    entered: set[str] = set()
    for group in campaign.groups if secrets else ():
        if chart and (where := whereabouts(group)) and is_watched(campaign, group):
            entered.update(explored_on_route(chart, group, where))
    return [place for place in secrets if place.hex not in entered]


def known_place_names(campaign: Campaign) -> dict[str, str]:
    """Gives what the players call each place that the map has or had, by id. A secret one is left out."""
    unfound = {place.id for place in secrets_unfound(campaign)}
    places = campaign.map.places if campaign.map else ()
    names = {**campaign.removed_places, **{place.id: place.name for place in places}}
    return {place_id: name for place_id, name in names.items() if name and place_id not in unfound}


def place_reached(group: Group) -> str:
    progress = group.progress
    return "" if progress.km else group.route[progress.leg - 1].to if progress.leg else progress.start
