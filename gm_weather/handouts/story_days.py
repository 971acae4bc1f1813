"""Holds a group's days for the story, and puts those of several groups in the order of their events."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from gm_weather.model.campaign import Campaign
from gm_weather.views.log.marches import Stage, marches
from gm_weather.views.story.events import Event
from gm_weather.views.story.phrases import Weight
from gm_weather.views.story.weather import DayWeather


@dataclass
class Day:
    """Holds one group's day, or a part of it: its events and marches, and its weather once that is read."""

    index: int  # among the days played
    start: int
    end: int
    events: list[Event]
    marches: list[Stage]
    weather: DayWeather | None = None  # read only when it is needed

    def goes_on_into(self, following: "Day") -> bool:
        """A run of quiet days is all travel or all rest, and ends on the day that a stage does."""
        if any(event.marks_the_day for event in (*self.events, *following.events)):
            return False
        is_like = following.index == self.index + 1 and bool(self.marches) == bool(following.marches)
        return is_like and not any(event.ends_stage for event in self.events)


class Run(NamedTuple):
    group: str
    days: list[Day]  # that are told together


def in_order(campaign: Campaign, runs: Sequence[Run]) -> list[Run]:
    """A day is broken off where someone joins the group, if another group's doings come in between."""
    ordered: list[Run] = []
    for run in sorted((piece for whole in runs for piece in _pieces(campaign, whole)), key=_opening):
        day = run.days[0]
        if ordered and (ordered[-1].group, ordered[-1].days[0].index) == (run.group, day.index):
            earlier = ordered[-1].days[0]
            earlier.end = day.end
            earlier.events += day.events
            earlier.marches += day.marches
        else:
            ordered.append(run)
    return ordered


def _opening(run: Run) -> tuple[int, int, int]:
    day = run.days[0]
    minutes = [event.minute for event in day.events if event.weight > Weight.ROUTINE]
    minutes += [march.start for march in day.marches]
    return day.index, min(minutes, default=day.start), day.start


def _pieces(campaign: Campaign, run: Run) -> Iterator[Run]:
    day = run.days[0]
    cuts = sorted({event.minute for event in day.events if event.kind == "joined"} - {day.start})
    if not cuts:
        yield run
        return
    events = day.events
    for count, (start, end) in enumerate(pairwise([day.start, *cuts, day.end])):
        own = [event for event in events if event.minute < end or count == len(cuts)]
        events = [event for event in events if event not in own]
        stages = marches(campaign, run.group, start, end)
        if own or stages:
            yield Run(
                run.group, [replace(day, start=start, end=end, events=own, marches=stages, weather=None)]
            )
