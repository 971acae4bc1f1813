"""A climate, in the plain terms in which the GM edits it."""

from typing import Annotated

from msgspec import Meta

from gm_weather.model.base import Record
from gm_weather.model.limits import Celsius, Name, Percent, Wind


class Season(Record, frozen=True):
    """Means over a quarter of the year, which counts as 91 days whatever the calendar."""

    low: Celsius
    high: Celsius
    humidity: Percent
    wind: Wind
    rainy_days: Annotated[float, Meta(ge=0, le=91)]


class Climate(Record, frozen=True):
    name: Name
    winter: Season
    spring: Season
    summer: Season
    autumn: Season
    latitude: Annotated[float, Meta(ge=0, le=90)] = 45.0

    @property
    def title(self) -> str:
        """Built-in climates are named for the command line, such as hot-desert."""
        return self.name.replace("-", " ").capitalize() if self.name.islower() else self.name
