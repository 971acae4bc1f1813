"""Says which of the window's two arrangements suits a campaign, and how long its roster is."""

from typing import Literal

from gm_weather.model.campaign import Campaign
from gm_weather.model.scores import species_of
from gm_weather.model.where import UNDERGROUND
from gm_weather.model.whereabouts import groups_in_sight

Arrangement = Literal["journey", "scene"]


def arrangement_for(campaign: Campaign) -> Arrangement:
    """It is a journey while the players have a map or a way to go above ground. The selection has no say."""
    travels = (
        campaign.map or group.route or group.can_travel or group.travelled
        for group in groups_in_sight(campaign) or campaign.groups
        if group.where is not UNDERGROUND
    )
    return "journey" if any(travels) else "scene"


def usual_rows(campaign: Campaign) -> int:
    """Counts the roster's rows while the beasts are well, so that trouble does not change its height."""
    rows = 0
    has_beasts = False
    for group in campaign.groups:
        are_beasts = [species_of(campaign.rule_book, member).beast for member in campaign.members(group)]
        rows += 1 + sum(not is_beast for is_beast in are_beasts) + any(are_beasts)
        has_beasts |= any(are_beasts)
    # One row is spare, for a beast that trouble brings out of its fold.
    return rows + has_beasts
