"""Cuts down the events of several days, to be told together."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from gm_weather.text.phrases import listed
from gm_weather.views.story.events import Event


def condensed(days: Sequence[Sequence[Event]], moved: bool) -> list[Event]:
    """Keeps the first departure, the places reached, and each other thing once."""
    events = [event for day in days for event in day]
    travel = _travel(events)
    # What happened along the way is told after the way itself, but before its end.
    ending = [travel.pop()] if travel and travel[-1].ends_stage else []
    minute = ending[0].minute if ending else events[-1].minute + 1 if events else 0
    return [*travel, *(replace(event, minute=minute) for event in _others(days, moved)), *ending]


def _travel(events: Sequence[Event]) -> list[Event]:
    travel: list[Event] = []
    passed: list[str] = []  # the places that the last arrival came by way of, and its own
    for event in events:
        role = event.role
        if role == "departure" and (not travel or event.kind == "turned"):
            travel.append(event)
            passed = []
        elif event.kind == "reached" and passed:
            travel[-1] = replace(event, kind="came by", cause=listed(passed))
            passed.append(event.name)
        elif role == "arrival":
            travel.append(event)
            passed = [event.name] if event.kind == "reached" else []
    if len(travel) > 1 and travel[0].role == "departure":
        # The arrivals say where they were going.
        travel[0] = replace(travel[0], situation=travel[0].situation._replace(toward="", terrain=""))
    return travel


def _others(days: Sequence[Sequence[Event]], moved: bool) -> list[Event]:
    others: dict[tuple[str, ...], Event] = {}  # by kind, name and cause
    happened_on: dict[tuple[str, ...], set[int]] = defaultdict(set)  # the days, likewise
    is_up: dict[str, bool] = {}  # by character, at the end
    for index, day in enumerate(days):
        for event in day:
            role = event.role
            if role in ("departure", "arrival", "going on", "weather") or (role == "stop" and not moved):
                continue
            if role == "fall" or event.kind == "rises":
                is_up |= dict.fromkeys(event.who, role != "fall")
            kind = "held up" if role == "stop" else event.kind
            # Days are counted only for the same people.
            key = (kind, event.name, event.cause, *(sorted(event.who) if role == "fall" else ()))
            happened_on[key].add(index)
            first = others.get(key) or replace(event, kind=kind, found=0, losses={})
            who = list(dict.fromkeys([*first.who, *event.who]))
            others[key] = replace(first, who=who, days=len(happened_on[key]), found=first.found + event.found)
    # A rising is told only if it is the last word.
    rising = others.pop(("rises", "", ""), None)
    risen = [who for who, stands in is_up.items() if stands]
    return [*others.values(), *([replace(rising, who=risen)] if rising and risen else [])]
