"""Reads campaigns for the window, with progress shown if one is large."""

from PySide6.QtWidgets import QWidget

from gm_weather.model.campaign import Campaign
from gm_weather.model.work import Work, in_thread, part_of_work
from gm_weather.ui.waiting import wait_for


def read_to_show(parent: QWidget, reading: Work[Campaign]) -> Campaign:
    def opening() -> Work[Campaign]:
        campaign = yield from part_of_work(reading, 0, 0.8)
        yield from part_of_work(preparing(campaign), 0.8, 1)
        return campaign

    return wait_for(parent, "Opening…", opening())


def preparing(campaign: Campaign) -> Work[None]:
    """Index the log and decode the map's picture, which the panels would otherwise do in one go."""
    yield from part_of_work(campaign.log.indexing(), 0, 0.5)
    if campaign.map and (picture := campaign.map.picture):
        from gm_weather.ui.map.picture import image_of

        yield from in_thread(lambda: image_of(picture.data), 0.5)
