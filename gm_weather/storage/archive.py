"""Moves old log entries out to a file of their own."""

from pathlib import Path

from msgspec.structs import replace

from gm_weather.edits.campaign_edits import without_log_before
from gm_weather.model.campaign import Campaign
from gm_weather.model.limits import MAX_NAME
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work, part_of_work
from gm_weather.storage.campaign_file import CampaignFile


def archiving(campaign: Campaign, minute: int, path: Path) -> Work[Campaign]:
    """Write the entries before a minute to a file that opens as a campaign, and go on without them."""
    cut = campaign.log.index_at(minute)
    if not cut:
        raise Refusal("No log entries are that old.")
    file_name = path.name.encode(errors="replace").decode()
    trimmed = yield from part_of_work(without_log_before(campaign, minute, file_name), 0, 0.1)
    name = f"{campaign.name[: MAX_NAME - 10]} (archive)"
    old = replace(campaign, name=name, log=campaign.log.extended((), keep=cut))
    file = CampaignFile(path)
    try:
        yield from part_of_work(file.saving(old, replacing=True), 0.1, 1)
    finally:
        file.lock.release()
    return trimmed
