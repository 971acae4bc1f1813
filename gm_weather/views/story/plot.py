"""Chooses which of a day's events are told, and in what order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gm_weather.views.story.events import Event
from gm_weather.views.story.names import Names
from gm_weather.views.story.phrases import DETAILS, PHRASES, TOLD_AFTER, Weight

_MAKES_NEEDLESS = {
    "danger: go back": "turned",
    "parted": "fallen",
    "joined": "meeting: rejoin",
}  # in the same minute
_CROWDED = 9  # events in a day, past which it loses details


def plot(names: Names, events: Sequence[Event]) -> list[Event]:
    """Leaves out what a graver event implies, and orders the rest by time, each effect after its cause."""
    told = _worst_hardships(names, [_in_context(names, event, events) for event in _unless_implied(events)])
    told.sort(key=lambda event: event.minute)

    def place(event: Event) -> tuple[int, bool]:
        index = told.index(event)
        causes = [later for later in range(index + 1, len(told)) if _leads_to(told[later], event)]
        return max(causes, default=index), bool(causes)

    return sorted(told, key=place)


def without_details(events: Sequence[Event]) -> list[Event]:
    """A crowded day loses some details."""
    details = sorted(
        (event for event in events if event.kind in DETAILS), key=lambda event: DETAILS.index(event.kind)
    )
    cut = details[: max(0, len(events) - _CROWDED)]
    return [event for event in events if event not in cut]


def _in_context(names: Names, event: Event, day: Sequence[Event]) -> Event:
    if event.role == "hardship" and event.who and event.losses:
        # It is told once it is true of all whom it names.
        return replace(event, minute=max(event.losses[who].minute for who in event.who))
    if event.kind == "parted" and event.situation.has_people and not names.people(event.who):
        return replace(event, kind="left behind", who=[], whom=event.who)
    if event.kind == "ship lost" and any(
        (told.kind, told.minute) == ("in water", event.minute) for told in day
    ):
        return replace(event, kind="wrecked")
    return event


def _leads_to(cause: Event, effect: Event) -> bool:
    """A day's want is logged as its rations are drawn, which is after it began to tell."""
    if cause.kind == "went without" and effect.role == "hardship":
        return (cause.name, effect.cause) in (("water", "thirst"), ("food", "hunger"))
    return cause.minute == effect.minute and cause.kind in TOLD_AFTER.get(effect.role or effect.kind, ())


def _unless_implied(events: Sequence[Event]) -> Iterator[Event]:
    """Takes each character out of the events that a later death or any fall of theirs makes needless."""
    falls = [event for event in events if event.role == "fall"]
    cared_for = {who for event in events for who in event.whom}  # their falls explain what others did
    cared_for.update(who for event in events if event.kind == "all fallen" for who in event.situation.down)

    def implies(fall: Event, event: Event, who: str) -> bool:
        if who not in fall.who:
            return False
        if event.role == "hardship":
            return event.kind != "harmed" or fall.cause == event.cause or fall.kind == "dies"
        if fall.kind != "dies" or event.kind == "dies" or event.minute > fall.minute:
            return False
        return event.kind == "carried" or (event.role in ("fall", "rising") and who not in cared_for)

    overtaken = {(_MAKES_NEEDLESS.get(event.kind), event.minute) for event in events}
    is_grim = bool(falls) or any(event.kind == "harmed" for event in events)
    for event in events:
        if (event.kind, event.minute) in overtaken or (event.kind == "recovered" and is_grim):
            continue
        is_slight = event.role == "hardship" and event.weight < Weight.NOTABLE
        left = [who for who in event.who if not any(implies(fall, event, who) for fall in falls)]
        if (left or not event.who) and not (is_slight and falls):
            yield replace(event, who=left)


def _worst_hardships(names: Names, events: Sequence[Event]) -> list[Event]:
    """Of the hardships from each cause only the worst is told, people's before beasts', and any wounds."""
    order = list(PHRASES)
    hardships = [event for event in events if event.role == "hardship"]
    hardships.sort(key=lambda event: (bool(names.people(event.who)), order.index(event.kind)))
    worst = {event.cause: event for event in hardships}
    told = [
        event
        for event in events
        if event.role != "hardship" or event.kind == "harmed" or event is worst[event.cause]
    ]
    # A day says only once that anyone could barely stand.
    spent = [event for event in told if event.kind == "spent"]
    return [replace(event, kind="worn") if event in spent[:-1] else event for event in told]
