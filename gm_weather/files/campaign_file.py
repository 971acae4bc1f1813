"""A campaign's file."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gm_weather.files.atomic import cause, write_atomically
from gm_weather.model.base import Refusal
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Entry
from gm_weather.model.log import Log
from gm_weather.model.schema import from_plain, to_plain
from gm_weather.play.reconcile import reconcile


def decode(data: bytes) -> Campaign:
    try:
        plain = json.loads(data)
    except ValueError as fault:
        raise Refusal(f"It is not JSON: {fault}") from None
    entries: list[Entry] = from_plain(plain.pop("log", []), list[Entry])
    campaign: Campaign = from_plain(plain, Campaign)
    return reconcile(replace(campaign, log=Log(entries)))


def encode(campaign: Campaign) -> bytes:
    return msgspec.json.format(msgspec.json.encode({**to_plain(campaign), "log": list(campaign.log)}))


def load(path: str | Path) -> Campaign:
    try:
        return decode(Path(path).read_bytes())
    except OSError as error:
        raise Refusal(f"Cannot open “{path}”: {cause(error, 'there is no such file')}.") from None
    except Refusal as refusal:
        raise Refusal(f"Cannot open “{path}”. {refusal}") from None


class CampaignFile:
    def __init__(self, path: Path) -> None:
        self.path, self.campaign = path, load(path)

    def save(self, campaign: Campaign) -> None:
        write_atomically(self.path, encode(campaign))


@contextmanager
def editing(path: str | Path) -> Iterator[CampaignFile]:
    yield CampaignFile(Path(path))
