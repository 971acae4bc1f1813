"""Dawn and dusk."""

import math
from functools import lru_cache

from gm_weather.model.base import DAY, HOUR
from gm_weather.model.calendar import SolarYear

_TILT = math.radians(23.44)
# Even polar days get a dawn and a dusk, so that To dawn and a routine always have one to go by.
_SHORTEST = 2 * HOUR


@lru_cache(maxsize=1024)
def dawn_and_dusk(latitude: float, year: SolarYear, day: int) -> tuple[int, int]:
    """Minutes after midnight, on a day counted from the start of the calendar."""
    declination = -_TILT * math.cos(math.tau * year.phase(day))
    cosine = -math.tan(math.radians(min(latitude, 89.0))) * math.tan(declination)
    daylight = math.acos(max(-1.0, min(1.0, cosine))) / math.pi * DAY
    half = round(max(_SHORTEST, min(DAY - _SHORTEST, daylight)) / 2)
    return DAY // 2 - half, DAY // 2 + half
