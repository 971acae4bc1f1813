"""What the timeline draws: weather, how it feels, nights, plans and a character's losses."""

from bisect import bisect_right
from collections.abc import Hashable
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.model.base import DAY, HOUR, whole
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import Act, Dated, Loss, Recovery, Rested, Roll, SkyChange
from gm_weather.model.limits import COLDEST, HOTTEST
from gm_weather.model.rule_book import RuleBook
from gm_weather.model.weather import Weather
from gm_weather.play.history import Moment, Track, future, past
from gm_weather.play.party import Party
from gm_weather.play.person import Person
from gm_weather.play.weather import Sun
from gm_weather.reports.conditions import weather_line
from gm_weather.reports.dates import day_name, short_date, time_of
from gm_weather.reports.units import Scale, number
from gm_weather.rules.levels import DEAD, LevelCourse
from gm_weather.rules.magic import shifted_temperature
from gm_weather.rules.mythras import CHILL, WARM, Risk
from gm_weather.rules.points import PointCourse
from gm_weather.rules.protocol import Assessment
from gm_weather.rules.runequest import Degrees
from gm_weather.rules.tables import LEVELS
from gm_weather.rules.weather_number import Gap

# How far back and ahead each view reaches, and the time between its labels.
VIEWS = {
    "Day": (12 * HOUR, DAY, 6 * HOUR),
    "Week": (2 * DAY, 7 * DAY, DAY),
    "Season": (21 * DAY, 70 * DAY, 14 * DAY),
}


class Sample(NamedTuple):
    minute: int
    weather: Weather
    feels: float | None
    sudden: bool  # a change of camp or clothes, as against the weather moving on


class Limits(NamedTuple):
    low_harmful: float
    low_optimal: float
    high_optimal: float
    high_harmful: float


class Health(NamedTuple):
    minute: int
    fatigue: float  # shares of the full figure, from 0 to 1
    hit_points: float | None
    words: str


class Stretch(NamedTuple):
    start: int
    end: int
    name: str = ""


class Timeline:
    def __init__(self, party: Party, person: Person | None, view: str) -> None:
        campaign = self._campaign = party.site.stage.campaign
        back, ahead, self._step = VIEWS[view]
        self.now = campaign.minute
        # A young campaign has little past, so it gives the room to the forecast.
        self.start = max(self.now - back, -back // 6)
        self.end = self.start + back + ahead
        self.scale = Scale(campaign.units)
        group, character = party.group, person.character if person else None
        self._rules, self._feels = party.site.stage.rules, dict[Hashable, float]()
        moments = [
            *past(campaign, group, character, max(0, self.start), self.now),
            *future(campaign, group, character, self.end),
        ]
        self.samples = [
            Sample(each.minute, each.weather, self._felt(each), _is_sudden(before, each))
            for before, each in pairwise([moments[0], *moments])
        ]
        self.limits = _limits(person) if person else None
        self.health = _health(campaign, person, max(0, self.start)) if person else []
        self.plans = _plans(campaign, party, self.start, self.end)
        self.nights: list[Stretch] = []
        self.ticks: list[tuple[int, str]] = []
        self._offsets: list[tuple[int, int]] = []
        ends = [chapter.minute for chapter in campaign.chapters[1:]] + [self.end]
        for index, (chapter, end) in enumerate(zip(campaign.chapters, ends, strict=True)):
            if (start := max(self.start, chapter.minute) if index else self.start) < end:
                self._mark(Sun(replace(campaign, chapters=campaign.chapters[: index + 1]), group), start, end)

    def figures(self, minute: int) -> str:
        """All that is known of one minute, for the pointer."""
        place = bisect_right(self.samples, minute, key=lambda sample: sample.minute)
        if not place:
            return ""
        sample, book = self.samples[place - 1], self._campaign.rule_book
        date = minute + next(offset for start, offset in reversed(self._offsets) if start <= minute)
        lines = [f"{short_date(self._campaign.current_calendar, date)} {time_of(date)}"]
        lines.append(weather_line(book, self.scale, sample.weather))
        if sample.weather.precipitation:
            lines[-1] += f" ({number(sample.weather.precipitation)} mm an hour)"
        if sample.feels is not None:
            lines.append(f"Feels like {self.scale.rounded(sample.feels)}")
        if minute <= self.now:
            lines += [health.words for health in self.health if health.minute <= minute][-1:]
        return "\n".join(lines + [plan.name for plan in self.plans if plan.start <= minute < plan.end])

    def _felt(self, moment: Moment) -> float | None:
        if moment.wearer is None:
            return None
        book = self._campaign.rule_book
        key = (moment.wearer, self._rules.gist(book, moment.setting))
        if key not in self._feels:
            self._feels[key] = _feels_like(book, self._rules.assess(book, moment.wearer, moment.setting))
        return self._feels[key]

    def _mark(self, sun: Sun, start: int, end: int) -> None:
        calendar = self._campaign.current_calendar
        self._offsets.append((start, sun.offset))
        for midnight in range(sun.midnight(start) - DAY, end, DAY):
            night = Stretch(
                max(start, sun.dawn_and_dusk(midnight)[1]), min(end, sun.next_dawn(midnight + DAY))
            )
            if night.start < night.end:
                self.nights.append(night)
        for minute in range(start - (start + sun.offset) % -self._step, end, self._step):
            date = minute + sun.offset
            name = day_name if self._step <= DAY else short_date
            self.ticks.append((minute, time_of(date) if date % DAY else name(calendar, date)))


def _is_sudden(before: Moment, now: Moment) -> bool:
    camp = (before.setting.shelter, before.setting.fire) != (now.setting.shelter, now.setting.fire)
    return camp or before.wearer != now.wearer or now.weather.cloud is None


def _feels_like(book: RuleBook, found: Assessment) -> float:
    if isinstance(found, Risk):
        names = [row.name for row in book.temperatures]
        return shifted_temperature(
            book, found.temperature, names.index(found.row) - names.index(found.first_row)
        )
    assert isinstance(found, Degrees | Gap)
    return found.temperature


def _limits(person: Person) -> Limits:
    book, species, found = person.stage.book, person.wearer.species, person.assessment
    if isinstance(found, Degrees):
        return Limits(
            species.low_survivable, species.low_optimal, species.high_optimal, species.high_survivable
        )
    if isinstance(found, Risk):
        rows = book.temperatures
        return Limits(rows[CHILL - 1].up_to + 0.5, rows[CHILL].up_to + 0.5, *[rows[WARM].up_to + 0.5] * 2)
    # Under weather numbers the limits come from what is worn.
    setting = person.site.setting._replace(shelter=book.shelter("open"))
    easy, safe, floor = [], [], float(COLDEST)
    for band in book.weather_numbers:
        strain = person.stage.rules.assess(
            book, person.wearer, setting._replace(weather_number=band.number)
        ).strain
        ceiling = HOTTEST if band is book.weather_numbers[-1] else band.up_to + 0.5
        easy += [floor, ceiling] * (strain.reading is None)
        safe += [floor, ceiling] * (not strain.dice)
        floor = ceiling
    return Limits(min(safe), min(easy), max(easy), max(safe))


def _plans(campaign: Campaign, party: Party, start: int, end: int) -> list[Stretch]:
    now, found = campaign.minute, []
    changes = Track(campaign.log, SkyChange, party.group.id, start, now)
    plans = {
        plan: None
        for change in changes.entries
        for plan in change.state.plans
        if plan not in party.site.sky.plans
    }
    for plan in plans:
        last = max(change.minute for change in changes.entries if plan in change.state.plans)
        found.append(Stretch(plan.start, min(now, changes.next_after(last)), plan.title))
    found += [Stretch(plan.start, plan.end or end, plan.title) for plan in party.site.sky.plans]
    clipped = (Stretch(max(start, each.start), min(end, each.end), each.name) for each in found)
    return [each for each in clipped if each.start < each.end]


def _health(campaign: Campaign, person: Person, start: int) -> list[Health]:
    """Worked backwards from now through the log, so that it always ends at the present figures."""
    course, who, log = person.course, person.character.id, campaign.log
    kinds = (Loss, Recovery, Act) if isinstance(course, PointCourse) else (Roll, Rested, Act)
    entries: list[Dated] = [
        entry for kind in kinds for entry in log.between(kind, who, start, campaign.minute)
    ]
    entries.sort(key=lambda entry: (entry.minute, isinstance(entry, Act), isinstance(entry, Loss | Roll)))
    if isinstance(course, LevelCourse):
        return _levels(entries, course.level, start)
    assert isinstance(course, PointCourse)
    fatigue, hit_points, found = course.fatigue, course.hit_points, []
    for entry in [*reversed(entries), None]:
        left = (fatigue - course.floor) / max(1, course.max_fatigue - course.floor)
        words = f"{number(fatigue)} FP, {hit_points} HP"
        found.append(
            Health(entry.minute if entry else start, left, hit_points / course.max_hit_points, words)
        )
        if isinstance(entry, Loss):
            fatigue, hit_points = fatigue + entry.fatigue_lost, hit_points + entry.hit_points_lost
        elif isinstance(entry, Recovery):
            fatigue -= entry.gained * (entry.of == "fatigue")
            hit_points -= entry.gained * (entry.of == "hit points")
        elif isinstance(entry, Act):
            fatigue -= entry.change * (entry.act == "fatigue")
            hit_points -= entry.change * (entry.act in ("healed", "harmed"))
    return found[::-1]


def _levels(entries: list[Dated], level: int, start: int) -> list[Health]:
    found = []
    for entry in [*reversed(entries), None]:
        found.append(Health(entry.minute if entry else start, 1 - level / DEAD, None, LEVELS[level]))
        if isinstance(entry, Roll | Rested):
            level = LEVELS.index(entry.level) + (-entry.failed if isinstance(entry, Roll) else 1)
        elif isinstance(entry, Act) and entry.act == "level":
            level -= entry.change
        level = max(0, min(DEAD, level))
    return found[::-1]


def temperature_ticks(scale: Scale, low: float, high: float, most: int) -> list[tuple[float, str]]:
    """Round readings between two temperatures, each with its °C."""
    first, last = scale.reading(low), scale.reading(high)
    step = next(step for step in (2, 5, 10, 20, 50, 100, 200, 500, 10**6) if (last - first) / step <= most)
    readings = range(whole(first / step + 0.49) * step, int(last) + 1, step)
    return [(scale.celsius(reading), f"{number(reading)}°") for reading in readings if reading <= last]
