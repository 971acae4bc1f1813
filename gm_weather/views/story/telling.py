"""Gathers events as the log is read, so that a day tells each thing once and a repeat counts for less."""

from collections.abc import Sequence
from itertools import takewhile

from gm_weather.model.entries import Entry
from gm_weather.model.minutes import DAY
from gm_weather.views.story.events import Event, Situation
from gm_weather.views.story.phrases import DETAILS, PHRASES, REGROUPINGS, Weight
from gm_weather.views.story.situations import Situations

_LATELY = 3 * DAY


class Telling:
    """Owns the events found so far. `turn_to` says which entry they are being found in."""

    def __init__(self, situations: Situations, first_group: str) -> None:
        self.events: list[Event] = []
        self._situations = situations
        self._first_group = first_group
        self._entry = Entry(0)
        self._day = (-1, 0)  # its chapter and date
        self._first_today = 0  # the index of that day's first event
        self._last_told: dict[tuple[str, ...], int] = {}  # the minute, by subject, kind, name and cause

    def turn_to(self, entry: Entry, date: int) -> None:
        self._entry = entry
        if (entry.chapter, date) != self._day:
            self._day = entry.chapter, date
            self._first_today = len(self.events)

    @property
    def situation(self) -> Situation:
        """An entry about nobody is told with the first character's group."""
        groups = self._situations.group_of
        who = self._entry.who or next(iter(groups), "")
        return self._situations.now(groups.get(who, who) or self._first_group)

    def tell(self, kind: str, name: str = "", cause: str = "", who: Sequence[str] | None = None) -> Event:
        """Find or make the event. It befalls `who`, or else the entry's character if it has one."""
        entry = self._entry
        situation = self.situation
        if who is None:
            who = [entry.who] if entry.who in self._situations.group_of else []
        event = self._to_join(kind, name, cause, who)
        is_new = event is None
        if event is None:
            event = Event(kind, entry.minute, entry.chapter, situation, name=name, cause=cause, again=True)
            self.events.append(event)
        added = [each for each in who if each not in event.who]
        event.who += added
        for subject in added or ([situation.group] if is_new else []):
            self._weigh(event, subject)
        return event

    def _to_join(self, kind: str, name: str, cause: str, who: Sequence[str]) -> Event | None:
        """Finds the same event lately, unless joining it would put anyone's day out of order."""
        if PHRASES[kind].role == "hardship":
            alike = (told for told in self.hardships() if (told.kind, told.cause) == (kind, cause))
            return next(alike, None)
        minute = self._entry.minute
        moved_on: set[str] = set()  # those to whom something else has happened since
        for told in self.today():
            if (told.kind, told.name, told.cause) == (kind, name, cause):
                is_past = minute - told.minute > PHRASES[kind].within or moved_on.intersection(told.who)
                return None if is_past else told
            if told.weight > Weight.ROUTINE and told.kind not in DETAILS and told.role != "hardship":
                if set(who) & set(told.who):
                    return None
                moved_on.update(told.who if told.minute < minute else ())
        return None

    def hardships(self) -> list[Event]:
        """Lists today's hardships since anyone last came or went, the latest first."""
        together = takewhile(lambda told: told.kind not in REGROUPINGS, self.today())
        return [told for told in together if told.role == "hardship"]

    def _weigh(self, event: Event, subject: str) -> None:
        """An event is a repeat only if it is one for all whom it befell."""
        phrase = PHRASES[event.kind]
        key = (subject, event.kind, event.name, event.cause)
        is_repeat = key in self._last_told and event.minute - self._last_told[key] <= _LATELY
        self._last_told[key] = event.minute
        event.again = event.again and is_repeat
        event.weight = phrase.repeated if event.again and phrase.repeated is not None else phrase.weight

    def today(self, *kinds: str) -> list[Event]:
        """Lists the group's events of those kinds or roles, or else all of them, the latest first."""
        group = self.situation.group
        return [
            event
            for event in reversed(self.events[self._first_today :])
            if event.situation.group == group and (not kinds or event.kind in kinds or event.role in kinds)
        ]

    def just_now(self, *kinds: str) -> Event | None:
        return next((event for event in self.today(*kinds) if event.minute == self._entry.minute), None)

    def take_back(self, *kinds: str, who: str = "") -> None:
        """Leave out of today's story what has not lasted, for one character or for the group."""
        for event in self.today(*kinds):
            if not who or who in event.who:
                self.drop(event, who)

    def drop(self, event: Event, who: str = "") -> None:
        """Take a character out of one of today's events. It goes altogether if that leaves nobody."""
        event.who = [other for other in event.who if who not in ("", other)]
        if not event.who:
            del self.events[self.events.index(event, self._first_today)]
