"""Moves a group from one named spot to another, each of which has its own shelter, fire and air."""

from msgspec.structs import replace

from gm_weather.edits.group_edits import is_same_spot, replace_group, with_gms_fire, with_shelter
from gm_weather.edits.order_edits import set_activity
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange, CampState
from gm_weather.model.group import Group

_STAYS_WHERE_IT_IS = ("windbreak", "tent", "indoors", "haven")


def name_spot(campaign: Campaign, who: str, name: str) -> Campaign:
    """A first name only says where they are. Another one says that they have moved."""
    group = campaign.group(who)
    there = (other for other in campaign.groups if other.id != who and is_same_spot(other.spot, name))
    if host := next(there, None):
        group = with_gms_fire(with_shelter(campaign, group, host.shelter), host.fire)
        return replace_group(campaign, replace(group, spot=name, air=host.air, lit_fire=host.lit_fire))
    change = campaign.log.last(CampChange, who, campaign.minute - 1)
    before = change.state if change else None
    if is_same_spot(group.spot, name):
        return replace_group(campaign, replace(group, spot=name))
    if known := _as_last_left(campaign, name):
        # A tent is struck when its people leave.
        shelter = group.shelter if group.where.name == "aboard" else known.shelter
        group = with_shelter(campaign, group, "open" if shelter == "tent" else shelter)
        group = with_gms_fire(replace(group, air=known.air), 0)
    elif before and before.spot and name:
        group = _leaving(group, before)
    else:
        return replace_group(campaign, replace(group, spot=name))
    moved = replace_group(campaign, replace(group, spot=name))
    is_still_camped = before and before.activity == group.activity == "camp" and not group.where.is_safe
    return set_activity(moved, who, "halt") if is_still_camped else moved


def _leaving(group: Group, before: CampState) -> Group:
    """What the GM has set in this minute is of the new spot, whichever was typed first."""
    if group.shelter == before.shelter and group.shelter in _STAYS_WHERE_IT_IS and not before.aboard:
        group = replace(group, shelter="open")
    return with_gms_fire(group, 0 if group.fire == before.fire else group.fire)


def _as_last_left(campaign: Campaign, name: str) -> CampState | None:
    """Only the last change of a minute counts, since no time was played under the others."""
    visits = []
    for group in campaign.groups:
        changes = campaign.log.between(CampChange, group.id, -1, campaign.minute - 1)
        lasting = {change.minute: change for change in changes}
        visits += [change for change in lasting.values() if is_same_spot(change.state.spot, name)]
    return max(visits, key=lambda visit: visit.minute).state if visits else None
