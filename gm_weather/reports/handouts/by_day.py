"""The log by the day: a column for each character, and under each day what else is worth telling."""

from collections.abc import Sequence

from gm_weather.model.entries import (
    Act,
    CampChange,
    Entry,
    Fate,
    KitChange,
    Note,
    RainRoll,
    Rations,
    SkyChange,
    Stock,
    Turn,
)
from gm_weather.reports.dates import time_of
from gm_weather.reports.handouts.blocks import Cell, Row, Table, Work, band, joined, remark, row
from gm_weather.reports.handouts.chart import weather_words
from gm_weather.reports.handouts.days import day_title
from gm_weather.reports.handouts.extract import Extract
from gm_weather.reports.handouts.journey import Journey
from gm_weather.reports.handouts.tally import Measure, Tally
from gm_weather.reports.roster import NOTHING
from gm_weather.reports.units import MINUS, Scale, listed, number
from gm_weather.rules.tables import LEVELS

KEY = (
    "Under each name: what was lost and regained that day, and where it left them. "
    "Days on which nothing was logged are left out."
)
_ABREAST = 8
_MEASURES: tuple[Measure, ...] = ("FP", "HP")


def day_tables(extract: Extract, journey: Journey) -> Work[list[Table]]:
    """A large party takes several tables."""
    ids = [each.who for each in journey.travellers]
    sheets = [ids[start : start + _ABREAST] for start in range(0, len(ids), _ABREAST)] or [[]]
    rows: list[list[Row]] = [[] for _ in sheets]
    stays = journey.stays()
    day: _Day | None = None
    for done, entry in extract.entries():
        yield done
        if entry is None:
            continue
        place = extract.days.place(entry.minute, entry.chapter)
        if day is None or place != day.place:
            if day:
                day.write(sheets, rows)
            day = _Day(extract, place, stays)
        day.add(entry)
    if day:
        day.write(sheets, rows)
    return [
        Table(tuple(map(extract.narrator.name, sheet)) or ("Day",), each, even=True)
        for sheet, each in zip(sheets, rows, strict=True)
        if each
    ]


def _worth_telling(entry: Entry) -> bool:
    """Not the daily round of camps, fires, rations, wettings and dryings."""
    match entry:
        case KitChange():
            joins_late = not entry.changed and entry.minute > 0
            return joins_late or bool(set(entry.changed) - {"wet", "resting"})
        case CampChange():
            return bool(entry.changed) and "camped" not in entry.changed
        case SkyChange():
            return bool(entry.began or entry.ended)
        case Rations():
            return bool(entry.without)
        case RainRoll():
            return bool(entry.falling)
    return isinstance(entry, Fate | Act | Stock | Turn)


class _Day:
    def __init__(self, extract: Extract, place: int, stays: dict[str, list[tuple[str, int, int]]]) -> None:
        self.place, self._extract, self._stays = place, extract, stays
        self._tallies: dict[str, Tally] = {}
        self._events: dict[tuple[str, str], list[str]] = {}  # who, by time and words
        self._notes: list[Note] = []

    def add(self, entry: Entry) -> None:
        narrator = self._extract.narrator
        if entry.who not in self._tallies:
            self._tallies[entry.who] = Tally()
        self._tallies[entry.who].add(entry)
        if isinstance(entry, Note):
            self._notes.append(entry)
        elif _worth_telling(entry):
            line = narrator.line(entry)
            words = line.text.removesuffix(".") + (f" ({line.result})" if line.result else "")
            self._events.setdefault((time_of(narrator.date(entry)), words), []).append(entry.who)

    def write(self, sheets: Sequence[Sequence[str]], tables: Sequence[list[Row]]) -> None:
        extract, narrator = self._extract, self._extract.narrator
        date = day_title(extract.campaign.current_calendar, extract.days.day(self.place).date)
        heading = band(date, self._weather())
        for sheet, rows in zip(sheets, tables, strict=True):
            others = extract.characters.keys() - set(sheet)
            rows.append(heading)
            cells = [_cell(self._tallies.get(who)) for who in sheet]
            if any(cell.text != NOTHING for cell in cells):
                rows.append(row(*cells))
            if events := self._events_without(others):
                rows.append(remark(events))
            for note in self._notes:
                if note.who not in others:
                    about = f" on {narrator.name(note.who)}" if note.who else ""
                    rows.append(remark(f"{time_of(narrator.date(note))} Note{about}: {note.text}"))

    def _events_without(self, others: set[str]) -> str:
        """What befell the same people is told under their names once."""
        told: dict[tuple[str, ...], list[str]] = {}
        for (time, words), ids in self._events.items():
            if here := tuple(who for who in dict.fromkeys(ids) if who not in others):
                told.setdefault(here, []).append(f"{time} {words}")
        name = self._extract.narrator.name
        return " ".join(
            f"{joined([listed([name(who) for who in ids]), '; '.join(events)], ': ')}."
            for ids, events in told.items()
        )

    def _weather(self) -> str:
        extract, campaign = self._extract, self._extract.campaign
        day, skies = extract.days.day(self.place), dict[str, list[str]]()
        for who, stretches in self._stays.items():
            spells = [
                spell
                for group, start, end in stretches
                if start < day.end and day.start < end
                for spell in extract.weather(group, max(start, day.start), min(end, day.end))
            ]
            if words := weather_words(campaign.rule_book, Scale(campaign.units), spells):
                skies.setdefault(words, []).append(extract.narrator.name(who))
        if len(skies) == 1:
            return next(iter(skies))
        return "; ".join(f"{listed(names)}: {words}" for words, names in skies.items())


def _cell(tally: Tally | None) -> Cell:
    if tally is None or (tally.points is None and tally.level is None):
        return Cell(NOTHING)
    lines = []
    if tally.points is not None:
        for measure, left in zip(_MEASURES, tally.points, strict=True):
            lost, regained = tally.lost[measure], tally.regained[measure]
            if change := joined([f"{MINUS}{lost}" * bool(lost), f"+{regained}" * bool(regained)], " "):
                lines.append(f"{change} {measure} →\xa0{number(left)}")
    if tally.level is not None:
        lines.append(LEVELS[tally.level])
    rolls = f"fails {tally.failed} of {tally.rolls}" * bool(tally.rolls)
    regains = f"regains {tally.regained['level']}" * bool(tally.regained["level"])
    return Cell("\n".join(lines) or NOTHING, joined([rolls, regains], "\n"))
