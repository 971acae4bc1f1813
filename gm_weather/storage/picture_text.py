"""Takes the map's picture out of a file's bytes, and puts it back.

It can be many times the size of all the rest. Apart, it is never parsed or counted, and damage
inside it does not keep the campaign from opening.
"""

import re
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from gm_weather.model.campaign import Campaign

_OPENING = re.compile(rb'"picture"\s*:\s*\{[^{}]{0,1000}?"data"\s*:\s*"')
_CLOSING = re.compile(rb'"\s*[,}]\s*[,"}]')


def split_picture(data: bytes) -> tuple[bytes, bytes]:
    """Gives the file with nothing between the quotation marks of the picture's data, and what stood there."""
    opening = _OPENING.search(data)
    closing = opening and _CLOSING.search(data, max(opening.end(), data.find(b'"', opening.end())))
    if not (opening and closing):
        return data, b""
    whole = memoryview(data)  # whose slices are not copies
    return b"".join([whole[: opening.end()], whole[closing.start() :]]), data[opening.end() : closing.start()]


def join_picture(rest: bytes, picture: bytes) -> bytes:
    opening = _OPENING.search(rest) if picture else None
    return b"".join([rest[: opening.end()], picture, rest[opening.end() :]]) if opening else rest


def picture_data(picture: bytes) -> str:
    """Turn what `split_picture` took out into the text that the campaign holds."""
    if b"\\" in picture:
        with suppress(msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(b'"' + picture + b'"', type=str)
    return picture.decode(errors="replace")


def with_picture_data(campaign: Campaign, data: str) -> Campaign:
    chart = campaign.map
    if not (chart and chart.picture and data):
        return campaign
    return replace(campaign, map=replace(chart, picture=replace(chart.picture, data=data)))
