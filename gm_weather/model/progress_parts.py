"""Counts progress whose speed can change, such as drying, in whole parts that add up however time is cut."""

from typing import Annotated

from msgspec import Meta

WHOLE = 10**12
Parts = Annotated[int, Meta(ge=0, le=WHOLE)]


def parts_in(minutes: int, span: int) -> int:
    """Gives the progress in so many minutes, where the whole takes `span`."""
    return minutes * -(-WHOLE // span)


def minutes_to_whole(parts: int, span: int) -> int:
    return max(1, -((parts - WHOLE) // parts_in(1, span)))
