"""Moves old log entries out to a file of their own."""

from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from gm_weather.edits.campaign_edits import without_log_before
from gm_weather.model.campaign import Campaign
from gm_weather.model.limits import MAX_NAME
from gm_weather.model.log import Log
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work
from gm_weather.storage.campaign_file import CampaignFile


def archiving(campaign: Campaign, minute: int, path: Path) -> Work[Campaign]:
    """Write the entries before a minute to a file that opens as a campaign, and go on without them."""
    cut = campaign.log.index_at(minute)
    if not cut:
        raise Refusal("No log entries are that old.")
    yield 0
    trimmed = without_log_before(campaign, minute, path.name.encode(errors="replace").decode())
    yield 0
    name = f"{campaign.name[: MAX_NAME - 10]} (archive)"
    file = CampaignFile(path)
    try:
        yield from file.saving(
            replace(campaign, name=name, log=Log(islice(campaign.log, cut))), replacing=True
        )
    finally:
        file.lock.release()
    return trimmed
