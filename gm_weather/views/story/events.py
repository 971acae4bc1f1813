"""Holds what the story has to tell, as facts."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from gm_weather.model.entries import CampState
from gm_weather.views.story.phrases import PHRASES, Role, Weight


class Situation(NamedTuple):
    group: str
    camp: CampState
    latitude: float
    company: tuple[str, ...] = ()  # the living
    down: frozenset[str] = frozenset()  # those of them who have fallen
    all_are_down: bool = False  # of the people among them
    has_people: bool = True  # and not only beasts or the dead; a campaign of weather alone counts as having
    place: str = ""  # the named place at which they stand
    toward: str = ""  # the named place for which they are making
    terrain: str = ""
    by: str = ""


@dataclass
class Loss:
    """Adds up what one character lost. Its mappings are by the gauge's key."""

    amounts: Counter[str] = field(default_factory=Counter)
    lowest: dict[str, int] = field(default_factory=dict)
    minute: int = 0  # at which it became as bad as it is told
    since: int = 0  # the minute from which the entry that made it so was added up

    def add(self, key: str, amount: int, value: int) -> None:
        self.amounts[key] += amount
        self.lowest[key] = min(value, self.lowest.get(key, value))


@dataclass(eq=False)
class Event:
    kind: str  # a key of `phrases.PHRASES`
    minute: int
    chapter: int
    situation: Situation
    weight: Weight = Weight.MINOR
    who: list[str] = field(default_factory=list)  # the characters whom it befell; none if it is the group's
    whom: list[str] = field(default_factory=list)  # those to whom, or for whom, it was done
    name: str = ""  # of the place, the weather or the thing, as it reads in a sentence
    cause: str = ""  # likewise
    again: bool = False  # it had happened lately
    days: int = 1  # on which it happened, where days are told together
    ends_stage: bool = False  # it is an arrival at a haven, or at the end of the route
    losses: dict[str, Loss] = field(default_factory=dict)  # by character
    found: float = 0.0  # person-days of food

    @property
    def role(self) -> Role:
        return PHRASES[self.kind].role

    @property
    def marks_the_day(self) -> bool:
        return self.weight >= Weight.NOTABLE and self.weight != Weight.ARRIVAL
