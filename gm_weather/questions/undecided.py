"""Takes back the camp that the routine makes as it asks a question, since the players have yet to choose."""

from msgspec.structs import replace

from gm_weather.edits.group_edits import replace_group, with_group
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange, FireWarmth
from gm_weather.model.intent import Intent


def has_just_camped(campaign: Campaign, who: str) -> bool:
    before = campaign.log.last(CampChange, who, campaign.minute - 1)
    was_travelling = before is not None and before.state.activity == "travel"
    group = campaign.group(who)
    return was_travelling and group.activity == "camp" and not group.where.is_safe


def without_logged_camp(campaign: Campaign, who: str) -> Campaign:
    """Strike this minute's camp from the log, so that the day's march is still one. It does not reconcile."""
    start = campaign.log.index_at(campaign.minute)
    latest = list(campaign.log.since(start))
    struck = [entry for entry in latest if entry.who == who and isinstance(entry, CampChange | FireWarmth)]
    covered = sum(entry.covered for entry in struck if isinstance(entry, CampChange))
    group = campaign.group(who)
    march = replace(group.march, last_camp=max(0.0, round(group.travelled - covered, 6)))
    log = campaign.log.extended((entry for entry in latest if entry not in struck), keep=start)
    return with_group(replace(campaign, log=log), replace(group, march=march))


def halted_to_choose(campaign: Campaign, who: str) -> Campaign:
    """Gives the group as it is shown meanwhile: standing on the road."""
    campaign = without_logged_camp(campaign, who)
    group = campaign.group(who).intending(Intent("halt"))
    doing = group.doing and replace(group.doing, routine_fire=None)
    return replace_group(campaign, replace(group, shelter="open", fire=0, doing=doing))
