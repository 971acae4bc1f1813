"""A campaign as plain JSON data and back, with faults put into words."""

from typing import Any, TypeVar

import msgspec

from gm_weather.model.base import Refusal
from gm_weather.model.campaign import Campaign

T = TypeVar("T")


def to_plain(campaign: Campaign) -> dict[str, Any]:
    """All but the log, which is large and is written entry by entry."""
    plain: dict[str, Any] = msgspec.to_builtins(campaign, enc_hook=lambda log: None)
    del plain["log"]
    return plain


def from_plain(plain: object, kind: type[T] | Any, place: str = "") -> T:
    """Check plain data against a type. `place` names it in a refusal."""
    try:
        return msgspec.convert(plain, kind)
    except msgspec.ValidationError as fault:
        raise Refusal(f"{place} {fault}".strip()) from None
