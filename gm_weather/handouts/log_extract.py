"""Picks out the part of the log that a handout is about."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gm_weather.engine.history import EntryTrack, logged_odometer, past
from gm_weather.handouts.played_days import PlayedDays
from gm_weather.handouts.weather_chart import WeatherPeriod
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange, CharacterChange, Entry, GmAction, Note, SkyChange
from gm_weather.model.group import Group
from gm_weather.model.minutes import DAY, HOUR, NEVER
from gm_weather.model.names import normalize_name, suggestion
from gm_weather.model.record import Refusal
from gm_weather.model.work import Work, part_of_work
from gm_weather.text.dates import clock_time
from gm_weather.views.log.log_folding import matters
from gm_weather.views.log.log_lines import LogWording
from gm_weather.views.players.players_log import players_campaign
from gm_weather.weather.conditions import Condition, condition_at

Detail = Literal["story", "days", "entries"]


class LogOptions(NamedTuple):
    who: str = ""  # a character's id; empty for the party
    first: int = 0  # places among the days played
    last: int | None = None
    detail: Detail = "story"
    notes: bool = True
    summary: bool = True
    gm: bool = False  # the GM's copy, and otherwise the players'


def all_character_names(campaign: Campaign) -> dict[str, str]:
    """Gives names by id: first the roster, and then those who have been removed from it."""
    ids = dict.fromkeys(
        [character.id for character in campaign.characters] + campaign.log.subjects(CharacterChange)
    )
    return {who: campaign.name_of(who) for who in ids}


def typed_options(
    campaign: Campaign, character: str | None, first: str | None, last: str | None
) -> LogOptions:
    days = PlayedDays(campaign)
    return LogOptions(
        "" if character is None else _named(campaign, character),
        0 if first is None else days.find(first),
        None if last is None else days.find(last),
    )


def _named(campaign: Campaign, name: str) -> str:
    names = all_character_names(campaign)
    found = [who for who, each in names.items() if normalize_name(each) == normalize_name(name)]
    if name in names and len(found) != 1:
        return name
    if len(found) > 1:
        raise Refusal(f"Several characters are named “{name}”. Give an id: {', '.join(found)}.")
    if not found:
        raise Refusal(f"Unknown character “{name}”. {suggestion(name, names.values())}")
    return found[0]


def log_extract(campaign: Campaign, choice: LogOptions) -> Work["LogExtract"]:
    """The players' extract holds only their copy of the campaign, so no secret can be drawn from it."""
    known = campaign if choice.gm else (yield from part_of_work(players_campaign(campaign), 0, 0.9))
    yield from part_of_work(known.log.indexing(), 0.9, 1)
    if choice.who and choice.who not in all_character_names(known):
        raise Refusal(
            f"{campaign.name_of(choice.who)} is hidden from the players, and is only in the GM's copy."
        )
    return LogExtract(known, choice)


class LogExtract:
    def __init__(self, campaign: Campaign, choice: LogOptions) -> None:
        self.campaign = campaign
        self.choice = choice
        self.wording = LogWording(campaign)
        self.days = PlayedDays(campaign)
        # The players' copy ends sooner than the GM's while their screen is frozen.
        latest = len(self.days) - 1
        self.first = min(choice.first, latest)
        self.last = latest if choice.last is None else min(choice.last, latest)
        if self.first > self.last:
            raise Refusal(
                f"The first day ({self.days.name(self.first)}) was played after "
                f"the last ({self.days.name(self.last)})."
            )
        self.start = self.days.day(self.first).start
        self.end = self.days.day(self.last).end
        self.places = self.days.entries(self.first, self.last)
        self.reaches_now = self.last == len(self.days) - 1
        self.characters = all_character_names(campaign)
        self._present = {character.id for character in campaign.characters}
        self._changes: dict[str, tuple[EntryTrack[CharacterChange], int]] = {}

    def time(self, entry: Entry) -> str:
        return clock_time(self.campaign.current_calendar, self.wording.date(entry))

    def matters(self, entry: Entry) -> bool:
        """Putting the fire out for the heat of the day, and lighting it again, is part of the daily round."""
        if isinstance(entry, CampChange) and entry.changed == ("fire",) and entry.state.resting:
            rulings = self.campaign.rules_at(entry.minute).rule_book.travel
            if self.wording.date(entry) % DAY in (rulings.heat_from * HOUR, rulings.heat_until * HOUR):
                return bool(entry.began or entry.ended)
        return matters(entry)

    def group_at(self, who: str, minute: int) -> str:
        """Gives a character's group as a minute ends, or "" if they were not in the campaign."""
        changes, left = self._changes_of(who)
        change = changes.at(minute)
        return change.state.group if change and minute <= left else ""

    def stays(self, who: str) -> Iterator[tuple[str, int, int]]:
        """Yields each group that a character was in during these days, with its start and end minutes."""
        changes, left = self._changes_of(who)
        moves = [
            change for change in changes.entries if "group" in change.changed or change is changes.entries[0]
        ]
        for change, end in zip(moves, [*(move.minute for move in moves[1:]), left], strict=False):
            if max(change.minute, self.start) < min(end, self.end):
                yield change.state.group, max(change.minute, self.start), min(end, self.end)

    def weather(self, group: str, start: int, end: int) -> list[WeatherPeriod]:
        moments = list(past(self.campaign, Group(group, id=group), None, start, end))
        ends = [*(moment.minute for moment in moments[1:]), end]
        return [
            WeatherPeriod(moment.minute, until, moment.weather)
            for moment, until in zip(moments, ends, strict=False)
        ]

    def conditions(self, group: str, start: int, end: int) -> Iterator[Condition]:
        """Yields the condition of each hour."""
        skies = EntryTrack(log=self.campaign.log, kind=SkyChange, who=group, start=start, end=end)
        odometer = logged_odometer(self.campaign, group, start, end)
        for minute in range(start, end, HOUR):
            if sky := skies.at(minute):
                book = self.campaign.rules_at(minute).rule_book
                yield condition_at(book, replace(sky.state, odometer=odometer), minute)

    def entries(self, *, restate: bool = False) -> Iterator[tuple[float, Entry | None]]:
        """Yields the chosen entries, each after the share that is done. A None only reports progress.

        `restate` repeats the weather and the camp where the extract takes up a group in mid-course.
        """
        who = self.choice.who
        count = len(self.places)
        if restate and self.first:
            day = self.days.day(self.first)
            shown = [who] if who else self.characters
            for group in dict.fromkeys(self.group_at(each, day.start) for each in shown):
                yield from ((0.0, each) for each in self._restated(group, day.start, day.chapter))
        for index, entry in enumerate(islice(self.campaign.log.since(self.places.start), count)):
            if not self._wants(entry):
                if not index % 100:
                    yield index / count, None
                continue
            yield index / count, entry
            joins = isinstance(entry, CharacterChange) and ("group" in entry.changed or not entry.changed)
            if restate and who and joins:
                entries = self._restated(self.group_at(who, entry.minute), entry.minute, entry.chapter)
                yield from ((index / count, each) for each in entries)

    def _wants(self, entry: Entry) -> bool:
        who = self.choice.who
        if isinstance(entry, Note) and not self.choice.notes:
            return False
        if not who or entry.who == who:
            return True
        group = self.group_at(who, entry.minute)
        return bool(group) and entry.who in ("", group, self.group_at(who, entry.minute - 1))

    def _restated(self, group: str, minute: int, chapter: int) -> Iterator[Entry]:
        log = self.campaign.log
        sky = log.last(SkyChange, group, minute)
        camp = log.last(CampChange, group, minute)
        if sky and sky.minute < minute:
            yield replace(
                sky, minute=minute, chapter=chapter, changed=("source",), began=(), ended=(), weather=None
            )
        if camp and camp.minute < minute:
            yield CampChange(minute, group, chapter, state=camp.state)

    def _changes_of(self, who: str) -> tuple[EntryTrack[CharacterChange], int]:
        if who not in self._changes:
            log = self.campaign.log
            leaving = None if who in self._present else log.last(GmAction, who)
            changes = EntryTrack(log=log, kind=CharacterChange, who=who, start=self.start - 1, end=self.end)
            self._changes[who] = changes, leaving.minute if leaving and leaving.act == "leaves" else NEVER
        return self._changes[who]
