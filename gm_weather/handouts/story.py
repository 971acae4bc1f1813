"""Tells the log as a story: a passage for each day that mattered, and one for each run of quiet days."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from gm_weather.handouts.blocks import Passage
from gm_weather.handouts.log_extract import LogExtract
from gm_weather.handouts.story_days import Day, Run, in_order
from gm_weather.handouts.story_figures import figures_line
from gm_weather.handouts.story_sky import air_words, airs_below, sky_words, usual_and_worst
from gm_weather.model.entries import Arrival, Entry, RationsDrawn, StatusChange, StoreChange
from gm_weather.model.group import HOLD_UPS, Reason
from gm_weather.model.minutes import DAY
from gm_weather.model.work import Work, part_of_work
from gm_weather.rulesets.registry import all_gauges
from gm_weather.rulesets.rule_entries import RuleEntry
from gm_weather.text.dates import short_date
from gm_weather.text.phrases import count_word, joined
from gm_weather.text.reasons import REASONS
from gm_weather.text.units import units_of
from gm_weather.views.log.marches import marches
from gm_weather.views.story.events import Event
from gm_weather.views.story.names import across_lands, whereabouts
from gm_weather.views.story.phrases import Weight
from gm_weather.views.story.plot import plot, without_details
from gm_weather.views.story.reader import StoryReader
from gm_weather.views.story.runs import condensed
from gm_weather.views.story.weather import day_weather, readings, with_turns
from gm_weather.views.story.words import Sentence, sentences_for
from gm_weather.weather.conditions import Condition

_LEAST_KM = 0.1  # a shorter distance is not worth a figure
_MOST_DAYS_READ = 120  # of a longer run, the weather is that of some of its days
_LONGEST_PARAGRAPH = 6  # sentences
_SHORTEST_PARAGRAPH = 2
_MOVES = ("spot", "returned", "went below", "went down into", "came up", "landed", "embarked", "joined")
_GOALS = ("turned", "set out", "push on: push on", "push on: camp")
_LODGINGS = {"haven": "in safe lodgings", "indoors": "indoors"}


class StoryPart(NamedTuple):
    title: str  # the days, and the group if there are several
    about: str  # the weather and the distance
    icon: Condition | None
    sentences: list[Sentence]
    figures: str

    @property
    def paragraphs(self) -> list[list[Sentence]]:
        return _paragraphs(self.sentences)

    @property
    def passage(self) -> Passage:
        text = "\n\n".join(" ".join(told.text for told in sentences) for sentences in self.paragraphs)
        return Passage(self.title, self.about, text, self.icon, self.figures)


def _paragraphs(sentences: list[Sentence]) -> list[list[Sentence]]:
    """Breaks a long day where the most time passed, or else in the middle."""
    if len(sentences) <= _LONGEST_PARAGRAPH:
        return [sentences]

    def pause(at: int) -> tuple[int, int]:
        return sentences[at].event.minute - sentences[at - 1].event.minute, -abs(2 * at - len(sentences))

    at = max(range(_SHORTEST_PARAGRAPH, len(sentences) - _SHORTEST_PARAGRAPH + 1), key=pause)
    return _paragraphs(sentences[:at]) + _paragraphs(sentences[at:])


def story_parts(extract: LogExtract, *, since: int = 0, figures: bool = True) -> Work[list[StoryPart]]:
    """Tells the extract's days, leaving out what came before the minute `since`."""
    start = max(since, extract.start)
    characters = [extract.choice.who] if extract.choice.who else list(extract.characters)
    reader = StoryReader(extract.campaign, start, characters)
    for done, entry in extract.entries():
        yield 0.4 * done
        if entry is not None and entry.minute >= start and not (0 < since == entry.minute and _ends(entry)):
            reader.add(entry)
    story = _Story(extract, reader, start, figures)
    return (yield from part_of_work(story.parts(characters), 0.4, 1))


def _ends(entry: Entry) -> bool:
    """Says whether an entry belongs to the time that ended at its minute."""
    if isinstance(entry, StatusChange):
        return bool(entry.cause)
    return isinstance(entry, RuleEntry | Arrival | RationsDrawn | StoreChange)


class _Story:
    def __init__(self, extract: LogExtract, reader: StoryReader, start: int, figures: bool) -> None:
        self._extract = extract
        self._campaign = extract.campaign
        self._situations = reader.situations
        self._start = start
        self._figures = figures
        self._names = reader.names
        self._gauges = all_gauges(extract.campaign.rule_book)
        self._events: dict[str, dict[int, list[Event]]] = defaultdict(dict)  # by group and day
        for event in reader.events():
            if event.weight > Weight.ROUTINE or event.losses:
                day = extract.days.place(event.minute, event.chapter)
                self._events[event.situation.group].setdefault(day, []).append(event)

    def parts(self, characters: Sequence[str]) -> Work[list[StoryPart]]:
        spans = self._spans(characters)
        groups = list(dict.fromkeys([*spans, *self._events]))
        told: list[Run] = []
        for count, group in enumerate(groups):
            share = (count / len(groups), (count + 1) / len(groups))
            runs = yield from part_of_work(
                self._runs(group, spans.get(group, {})), share[0] / 2, share[1] / 2
            )
            told += [Run(group, run) for run in runs if self._is_worth_telling(group, run, len(runs) == 1)]
        ordered = in_order(self._campaign, told)
        parts = []
        for count, (group, run) in enumerate(ordered):
            name = self._extract.wording.name(group) if len(groups) > 1 else ""
            done = (1 + count / len(ordered)) / 2
            parts.append((yield from part_of_work(self._part(group, run, name), done, done)))
        return parts

    def _spans(self, characters: Sequence[str]) -> dict[str, dict[int, tuple[int, int]]]:
        """Gives, by group and day, the first and last minutes at which one of `characters` was in it."""
        extract = self._extract
        stays = dict.fromkeys(stay for who in characters for stay in extract.stays(who))
        if not characters:
            stays = dict.fromkeys((group.id, extract.start, extract.end) for group in self._campaign.groups)
        spans: dict[str, dict[int, tuple[int, int]]] = {}
        for group, start, end in stays:
            for index in range(extract.days.place(max(start, self._start)), extract.days.place(end) + 1):
                day = extract.days.day(index)
                first = max(start, day.start, self._start)
                last = min(end, day.end)
                if first < last:
                    known = spans.setdefault(group, {}).get(index, (first, last))
                    spans[group][index] = min(first, known[0]), max(last, known[1])
        return spans

    def _runs(self, group: str, spans: dict[int, tuple[int, int]]) -> Work[list[list[Day]]]:
        events = self._events.get(group, {})
        indexes = sorted(spans.keys() | events.keys())
        runs: list[list[Day]] = []
        for done, index in enumerate(indexes):
            start, end = spans.get(index) or (events[index][0].minute,) * 2
            day = Day(index, start, end, events.get(index, []), marches(self._campaign, group, start, end))
            # The weather is part of a day's story only if they were out in it, or something else happened.
            camps = [now.camp for now in self._situations.between(group, start, end)]
            if day.events or any(camp.shelter == "open" or camp.aboard for camp in camps):
                self._read_weather(group, day)
            if runs and runs[-1][-1].goes_on_into(day):
                runs[-1].append(day)
            else:
                runs.append([day])
            yield done / len(indexes)
        return runs

    def _read_weather(self, group: str, day: Day) -> None:
        if found := readings(self._campaign, group, day.start, day.end):
            day.weather = day_weather(found)
            chapter = self._extract.days.day(day.index).chapter
            day.events = with_turns(self._campaign, self._situations, group, found, chapter, day.events)

    def _is_worth_telling(self, group: str, run: list[Day], is_only: bool) -> bool:
        """Leaves out the few still hours at either end of the story, and days with nobody there."""
        if not self._situations.at(group, run[0].start).has_people:
            return any(day.marches or any(told.role != "weather" for told in day.events) for day in run)
        return is_only or any(day.marches or day.events for day in run) or run[-1].end - run[0].start >= DAY

    def _part(self, group: str, run: list[Day], name: str) -> Work[StoryPart]:
        skies = []
        # The sky over their beasts would tell those below what it is.
        is_seen = self._extract.choice.gm or any(
            now.has_people for now in self._situations.between(group, run[0].start, run[-1].end)
        )
        for day in run[:: len(run) // _MOST_DAYS_READ + 1] if is_seen else ():
            if day.weather:
                skies.append(day.weather)
            elif found := readings(self._campaign, group, day.start, day.end):
                skies.append(day_weather(found))
            yield 0
        units = units_of(self._campaign)
        km = sum(march.km for day in run for march in day.marches)
        about = [
            sky_words(self._campaign, skies, figures=self._figures) if skies else "",
            self._below(group, run),
            units.distance.words(km) if km >= _LEAST_KM and self._figures else "",
        ]
        days = [[event for event in day.events if event.weight > Weight.ROUTINE] for day in run]
        events = self._with_whereabouts(group, run, condensed(days, bool(km)) if len(run) > 1 else days[0])
        events = without_details(plot(self._names, events))
        every_event = [event for day in run for event in day.events]
        return StoryPart(
            title=joined([self._dates(run), name], " · "),
            about=joined(about, " · "),
            icon=usual_and_worst(skies)[0] if skies else None,
            sentences=sentences_for(self._campaign, self._names, events, timed=len(run) == 1),
            figures=figures_line(self._gauges, self._names, every_event) if self._figures else "",
        )

    def _below(self, group: str, run: list[Day]) -> str:
        """Heads days of which any part was spent underground, with the air that they met there."""
        air = airs_below(self._campaign, group, run[0].start, run[-1].end)
        if not air:
            return ""
        return joined(["Underground", air_words(self._campaign, min(air), max(air)) if self._figures else ""])

    def _dates(self, run: list[Day]) -> str:
        extract = self._extract
        calendar = self._campaign.current_calendar
        dates = [extract.days.day(day.index).date for day in (run[0], run[-1])]
        names = [short_date(calendar, date) for date in dates]
        if extract.last - extract.first >= calendar.solar_year.days:
            names = [extract.days.name(day.index) for day in (run[0], run[-1])]
        return joined([calendar.weekday(dates[0]), names[0]]) if len(run) == 1 else " to ".join(names)

    def _with_whereabouts(self, group: str, run: list[Day], events: list[Event]) -> list[Event]:
        """Adds where they went or stayed, if the events do not say."""
        chapter = self._extract.days.day(run[0].index).chapter
        starts = [march.start for day in run for march in day.marches]
        first = self._situations.at(group, run[0].start)
        if self._is_new(group, run) and (
            first.camp.spot or first.camp.shelter == "underground" or first.place
        ):
            who = self._names.people(first.company) if run[0].start else []
            events = [Event("began at", run[0].start, chapter, first, who=who), *events]
        elif not starts:
            events = [*self._stay(group, run, chapter, events), *events]
        if not starts:
            return events

        def journey(kind: str, start: int, end: int, *, with_goal: bool) -> Event:
            seen = self._situations.between(group, start, max(end, start + 1))
            terrains = list(dict.fromkeys(now.terrain for now in seen if now.terrain and not now.place))
            situation = seen[0]._replace(toward=seen[-1].toward if with_goal else "")
            return Event(kind, start, chapter, situation, name=across_lands(terrains[:3]))

        added = []
        arrivals = [told.minute for told in events if told.role == "arrival" or told.kind == "landed"]
        departures = [told.minute for told in events if told.role in ("departure", "going on")]
        if not any(minute <= starts[0] for minute in departures):
            # A goal is named where it is reached or chosen.
            is_named = arrivals or any(told.kind in _GOALS for told in events)
            kind = "travelled" if starts[0] else "started"
            opening = journey(kind, starts[0], min(arrivals, default=run[-1].end), with_goal=not is_named)
            is_midnight = starts[0] == self._extract.days.day(run[0].index).start and starts[0] > 0
            if (
                is_midnight
                and len(run) == 1
                and not first.camp.aboard
                and self._was_marching(group, starts[0])
            ):
                opening.name = joined([opening.name, "by night"], " ")
            # That they travelled at all is in the heading.
            if opening.name or opening.situation.toward or not events:
                added.append(opening)
        if arrivals and not any(minute >= arrivals[-1] for minute in departures):
            onward = journey("travelled from there", arrivals[-1], run[-1].end, with_goal=True)
            if onward.name and not self._situations.at(group, run[-1].end - 1).place:
                added += [onward] if marches(self._campaign, group, arrivals[-1], run[-1].end) else []
        elif len(run) > 1 and departures and not (arrivals or added):
            added.append(journey("travelled", departures[0], run[-1].end, with_goal=False))
            # The journey names the land.
            events = [replace(event, situation=event.situation._replace(terrain="")) for event in events]
        # The way that they go comes before what they meet on it, but after the place that they leave.
        return sorted([*events, *added], key=lambda event: (event.minute, event.kind == "slowed"))

    def _is_new(self, group: str, run: list[Day]) -> bool:
        """Says whether these are a group's first hours, and things happen in them."""
        start = run[0].start
        is_first = not start or not self._situations.at(group, start - 1).company
        return is_first and len(run) == 1 and bool(run[0].events)

    def _was_marching(self, group: str, minute: int) -> bool:
        return bool(marches(self._campaign, group, minute - 1, minute))

    def _stay(self, group: str, run: list[Day], chapter: int, events: list[Event]) -> list[Event]:
        seen = self._situations.between(group, run[0].start, run[-1].end)
        camp = seen[0].camp
        reason: Reason = next((now.camp.reason for now in seen if now.camp.reason in HOLD_UPS), "")
        is_told = any(event.role in ("stop", "arrival") or event.kind in _MOVES for event in events)
        is_named = seen[0].place or camp.spot or camp.shelter == "underground"
        if not seen[0].company or is_told or not (len(run) > 1 or reason or is_named or not events):
            return []
        where = whereabouts(seen[0])
        if not (is_named or camp.aboard):
            is_pitched = camp.activity == "camp" and not camp.unpitched
            where = _LODGINGS.get(camp.shelter) or joined(["in camp" if is_pitched else "put", where], " ")
        days = round((run[-1].end - run[0].start) / DAY)
        words = joined([where, f"for {count_word(days)} days" if days > 1 else ""], " ")
        return [
            Event("stayed", run[0].start, chapter, seen[0], name=joined([words, REASONS[reason].staying]))
        ]
