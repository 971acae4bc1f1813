"""Moves a group from one named spot to another, each of which has its own shelter, fire and air."""

from msgspec.structs import replace

from gm_weather.edits.group_edits import replace_group, set_activity
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange
from gm_weather.model.group import Group
from gm_weather.model.names import normalize_name

_STAYS_WHERE_IT_IS = ("windbreak", "tent", "indoors")


def name_spot(campaign: Campaign, who: str, name: str) -> Campaign:
    """A first name only says where they are. Another one says that they have moved."""
    group = replace(campaign.group(who), spot=name)
    there = (other for other in campaign.groups if other.id != who and _is_same(other.spot, name))
    if host := next(there, None):
        return replace_group(
            campaign, _with_fire(replace(group, shelter=host.shelter, air=host.air), host.fire)
        )
    # What the GM has set in this minute is of the new spot, whichever was typed first.
    change = campaign.log.last(CampChange, who, campaign.minute - 1)
    if not (change and change.state.spot and name) or _is_same(change.state.spot, name):
        return replace_group(campaign, group)
    before = change.state
    if group.shelter == before.shelter and group.shelter in _STAYS_WHERE_IT_IS and not before.aboard:
        group = replace(group, shelter="open")
    if group.air == before.air:
        visits = campaign.log.between(CampChange, who, -1, campaign.minute - 1)
        group = replace(
            group,
            air=next(
                (visit.state.air for visit in reversed(visits) if _is_same(visit.state.spot, name)), group.air
            ),
        )
    moved = replace_group(campaign, _with_fire(group, 0 if group.fire == before.fire else group.fire))
    is_still_camped = before.activity == group.activity == "camp" and not group.where.is_safe
    return set_activity(moved, who, "halt") if is_still_camped else moved


def _is_same(spot: str, name: str) -> bool:
    return bool(name) and normalize_name(spot) == normalize_name(name)


def _with_fire(group: Group, fire: int) -> Group:
    """The routine does not light again a fire that they have left."""
    return replace(group, fire=fire, doing=group.doing and replace(group.doing, routine_fire=None))
