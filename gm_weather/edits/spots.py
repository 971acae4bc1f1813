"""Moves a group from one named spot to another, each of which has its own shelter, fire and air."""

from msgspec.structs import replace

from gm_weather.edits.group_edits import replace_group, set_activity, with_shelter
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange, CampState
from gm_weather.model.group import Group
from gm_weather.model.names import normalize_name
from gm_weather.model.rule_book import ShelterName

_STAYS_WHERE_IT_IS = ("windbreak", "tent", "indoors")


def name_spot(campaign: Campaign, who: str, name: str) -> Campaign:
    """A first name only says where they are. Another one says that they have moved."""
    group = campaign.group(who)
    there = (other for other in campaign.groups if other.id != who and _is_same(other.spot, name))
    if host := next(there, None):
        group = _with_fire(with_shelter(campaign, group, host.shelter), host.fire)
        return replace_group(campaign, replace(group, spot=name, air=host.air, lit_fire=host.lit_fire))
    # What the GM has set in this minute is of the new spot, whichever was typed first.
    change = campaign.log.last(CampChange, who, campaign.minute - 1)
    if not (change and change.state.spot and name) or _is_same(change.state.spot, name):
        return replace_group(campaign, replace(group, spot=name))
    before = change.state
    known = _as_last_left(campaign, name)
    if group.shelter == before.shelter and not before.aboard:
        group = with_shelter(campaign, group, _shelter_found(before, known))
    air = known.air if known and group.air == before.air else group.air
    fire = 0 if group.fire == before.fire else group.fire
    moved = replace_group(campaign, _with_fire(replace(group, spot=name, air=air), fire))
    is_still_camped = before.activity == group.activity == "camp" and not group.where.is_safe
    return set_activity(moved, who, "halt") if is_still_camped else moved


def _as_last_left(campaign: Campaign, name: str) -> CampState | None:
    visits = (
        visit
        for group in campaign.groups
        for visit in campaign.log.between(CampChange, group.id, -1, campaign.minute - 1)
        if _is_same(visit.state.spot, name)
    )
    last = max(enumerate(visits), key=lambda numbered: (numbered[1].minute, numbered[0]), default=None)
    return last[1].state if last else None


def _shelter_found(before: CampState, known: CampState | None) -> ShelterName:
    if known:
        # A tent is struck when its people leave.
        return "open" if known.shelter == "tent" else known.shelter
    return "open" if before.shelter in _STAYS_WHERE_IT_IS else before.shelter


def _is_same(spot: str, name: str) -> bool:
    return bool(name) and normalize_name(spot) == normalize_name(name)


def _with_fire(group: Group, fire: int) -> Group:
    """The routine does not light again a fire that they have left."""
    return replace(group, fire=fire, doing=group.doing and replace(group.doing, routine_fire=None))
