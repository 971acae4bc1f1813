"""Bringing a file of an earlier format up to date, as raw JSON."""

from collections.abc import Callable
from typing import Any

from gm_weather.model.base import Refusal
from gm_weather.model.campaign import FORMAT
from gm_weather.model.schema import shown

Plain = dict[str, Any]

# Each step takes a whole file, log included, to the next format. The last one gives FORMAT.
STEPS: list[Callable[[Plain], Plain]] = []


def known_format(value: object) -> int:
    """The number that a file's “format” gives, if this release can read it."""
    number = int(value) if isinstance(value, float) and value.is_integer() else value
    if type(number) is not int or number < FORMAT - len(STEPS):
        raise Refusal(f"Format: must be {FORMAT}, not {shown(value)}.")
    if number > FORMAT:
        raise Refusal(
            f"It was written by a newer release of GM Weather, in format {shown(number)}. "
            f"This release reads up to format {FORMAT}. Update the program to open it."
        )
    return number


def migrated(plain: Plain, number: int) -> Plain:
    for step in STEPS[len(STEPS) - (FORMAT - number) :]:
        plain = step(plain)
    return {**plain, "format": FORMAT}
