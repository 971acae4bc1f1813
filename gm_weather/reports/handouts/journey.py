"""The journey in brief: who was there, the weather that they met, and what it did to each of them."""

from gm_weather.model.base import DAY
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import Character
from gm_weather.model.entries import Act, Entry, Fate, Kit, KitChange, Loss, Roll, Turn
from gm_weather.reports.dates import short_date, time_of
from gm_weather.reports.handouts.blocks import Cell, Chart, Row, Work, joined, row
from gm_weather.reports.handouts.chart import Bar, bars_of, ticks, weather_chart
from gm_weather.reports.handouts.extract import Extract
from gm_weather.reports.handouts.tally import Points, Tally, amounts, changes, level_after, points_after
from gm_weather.reports.log_lines import reading_words
from gm_weather.reports.roster import NOTHING
from gm_weather.reports.units import Scale, listed
from gm_weather.rules import RULE_SETS, scores
from gm_weather.rules.levels import DEAD, INCAPACITATED
from gm_weather.rules.tables import LEVELS

COLUMNS = ("Character", "Worst moment", "Lost", "Regained", "At the end")
_MOST_DAYS_CHARTED = 4000
_FATES = {"collapses": "Collapsed", "dies": "Dead"}


class Traveller:
    """One character's story. Their entries before and after the days tell what state they were in."""

    def __init__(self, campaign: Campaign, who: str) -> None:
        self._book = book = campaign.rule_book
        self.who, self.tally = who, Tally()
        self.now = next((each for each in campaign.characters if each.id == who), None)
        build = self.now or Character(who)  # the log keeps no characteristics
        self._full = Points(scores.max_fatigue(book, build), scores.max_hit_points(build))
        self._floor = scores.collapse_point(book, build)
        self.kit: Kit | None = None
        self.points: Points | None = None
        self.level: int | None = None
        self.fate: Fate | None = None
        self.left: Act | None = None
        self.gone = False  # before the days began
        self.worst: Entry | None = None
        self._depth = (-1.0, 0.0)

    def before(self, entry: Entry) -> None:
        self._follow(entry)
        self.gone = self.left is not None

    def during(self, entry: Entry) -> None:
        self._follow(entry)
        self.tally.add(entry)
        if min(changes(entry).values(), default=0) < 0 and (depth := self._depth_of(entry)) > self._depth:
            self.worst, self._depth = entry, depth

    def after(self, entry: Entry) -> None:
        """Where nothing earlier gave their figures, the next change tells what they had been."""
        change = changes(entry)
        if self.points is None and (points := points_after(entry)):
            self.points = Points(
                points.fatigue - change.get("FP", 0), points.hit_points - change.get("HP", 0)
            )
        if self.level is None and (level := level_after(entry)) is not None:
            self.level = max(0, min(DEAD, level + change["level"]))

    def ending(self, counts_points: bool, today: bool) -> tuple[str, str]:
        """Their figures, and what had become of them."""
        points, level, now = self.points, self.level, self.now
        if now and (today or points is None):
            points = Points(scores.fatigue_points(self._book, now), scores.hit_points(now))
        if now and (today or level is None):
            level = LEVELS.index(now.fatigue_level)
        fate = _FATES.get(self.fate.fate, "") if self.fate else ""
        if level == DEAD or (points and points.hit_points <= 0):
            return "Dead", ""
        if not counts_points:
            return LEVELS[level or 0], self.tally.points.words if self.tally.points else ""
        if now and points and (today or not self.fate):
            fate = "Collapsed" * (points.fatigue <= self._floor)
        earlier = "" if self.tally.level is None else LEVELS[self.tally.level]
        return points.words if points else "Unharmed", joined([fate, earlier])

    def _follow(self, entry: Entry) -> None:
        if isinstance(entry, KitChange):
            self.kit = entry.state
        elif isinstance(entry, Fate):
            self.fate = entry
        elif isinstance(entry, Act) and entry.act == "leaves":
            self.left = entry
        elif isinstance(entry, Act) and changes(entry):
            # These give every figure, which matters when the GM raises the dead.
            self.points, self.level = Points(entry.fatigue, entry.hit_points), LEVELS.index(entry.level)
        elif (level := level_after(entry)) is not None:
            self.level = level
        else:
            self.points = points_after(entry) or self.points

    def _depth_of(self, entry: Entry) -> tuple[float, float]:
        """How low it left them, on one scale for all the rule sets: 1 is down and 2 is dead."""
        if (points := points_after(entry)) is None:
            level = level_after(entry) or 0
            return 2.0 if level == DEAD else level / INCAPACITATED, 0.0
        spent = min(1, (self._full.fatigue - points.fatigue) / max(1, self._full.fatigue - self._floor))
        hurt = 1 - points.hit_points / self._full.hit_points
        return 2.0 if points.hit_points <= 0 else max(spent, hurt), spent + hurt


class Journey:
    def __init__(self, extract: Extract) -> None:
        self._extract, self._campaign = extract, extract.campaign
        self._scale = Scale(self._campaign.units)
        self.travellers: list[Traveller] = []
        self.rules = ""  # the title of each rule set that was in force
        self._counts_points = True

    def read(self) -> Work[None]:
        extract, campaign, places = self._extract, self._campaign, self._extract.places
        ids = [extract.choice.who] if extract.choice.who else extract.characters
        travellers = {who: Traveller(campaign, who) for who in ids}
        turns: list[tuple[int, str]] = []
        opening: str = campaign.rules
        for place, entry in enumerate(campaign.log):
            if not place % 100:
                yield place / len(campaign.log)
            if isinstance(entry, Turn) and entry.of == "rules":
                opening = opening if turns else entry.was
                turns.append((place, entry.to))
            if (each := travellers.get(entry.who)) is not None:
                hear = each.before if place < places.start else each.during if place in places else each.after
                hear(entry)
        self.travellers = [each for each in travellers.values() if each.kit and not each.gone]
        earlier = [opening] + [to for at, to in turns if at < places.start]
        names = earlier[-1:] + [to for at, to in turns if at in places]
        known = {str(name): rules for name, rules in RULE_SETS.items()}
        self.rules = listed([known[name].title for name in dict.fromkeys(names) if name in known])
        self._counts_points = names[-1] not in known or known[names[-1]].counts_points

    def rows(self) -> list[Row]:
        return [self._row(each) for each in self.travellers]

    def stays(self) -> dict[str, list[tuple[str, int, int]]]:
        """Whose weather is shown, and where it is to be had: one character's, or else each group's."""
        extract = self._extract
        if who := extract.choice.who:
            return {who: list(extract.stays(who))}
        found: dict[str, list[tuple[str, int, int]]] = {}
        for each in self.travellers:
            for group, start, end in extract.stays(each.who):
                _, earliest, latest = found.get(group, [(group, start, end)])[0]
                found[group] = [(group, min(start, earliest), max(end, latest))]
        return found or {
            group.id: [(group.id, extract.start, extract.end)] for group in self._campaign.groups
        }

    def charts(self) -> Work[list[Chart]]:
        """Groups under one sky share a chart."""
        extract, days, stays = self._extract, self._extract.days, self.stays()
        # Centuries are charted from some of their days.
        places = range(
            extract.first, extract.last + 1, (extract.last - extract.first) // _MOST_DAYS_CHARTED + 1
        )
        skies: dict[tuple[Bar, ...], list[str]] = {}
        for done, (who, stretches) in enumerate(stays.items()):
            bars: list[Bar] = []
            for count, place in enumerate(places):
                day = days.day(place)
                for group, start, end in stretches:
                    if start < day.end and day.start < end:
                        spells = extract.weather(group, max(start, day.start), min(end, day.end))
                        bars += bars_of(spells, extract.end - extract.start)
                yield (done + count / len(places)) / len(stays)
            if bars:
                skies.setdefault(tuple(bars), []).append(extract.narrator.name(who))
        span, labels = (extract.start, extract.end), self._labels()
        some = ", on the days charted" * (places.step > 1)
        return [
            weather_chart(self._scale, listed(names) + some, each, span, labels)
            for each, names in skies.items()
        ]

    def _labels(self) -> list[tuple[int, str]]:
        extract, calendar = self._extract, self._campaign.current_calendar
        offsets = [calendar.offset(chapter) for chapter in self._campaign.chapters]
        minutes = ticks(extract.start, extract.end, offsets[extract.days.day(extract.first).chapter])
        labels = []
        for minute in minutes:
            date = minute + offsets[extract.days.day(min(extract.last, extract.days.place(minute))).chapter]
            dated = minutes.step >= DAY or not date % DAY
            labels.append((minute, short_date(calendar, date)[:16] if dated else time_of(date)))
        return labels

    def _when(self, entry: Entry) -> str:
        date = self._extract.narrator.date(entry)
        return f"{short_date(self._campaign.current_calendar, date)} {time_of(date)}"

    def _row(self, each: Traveller) -> Row:
        tally, worst = each.tally, Cell(NOTHING)
        if (entry := each.worst) is not None:
            why = "the GM's doing"
            if isinstance(entry, Loss):
                why = reading_words(self._scale, entry.reading)
            elif isinstance(entry, Roll):
                why = "half rations" if entry.half_rations else entry.danger
            points = points_after(entry)
            worst = Cell(
                points.words if points else LEVELS[level_after(entry) or 0], f"{self._when(entry)}, {why}"
            )
        state, fate = each.ending(self._counts_points, self._extract.reaches_now)
        if state == "Dead" and each.fate and each.fate.fate == "dies":
            fate = joined([self._when(each.fate), each.fate.cause])
        taken, given = (
            f"{words} by the GM" * bool(words) for words in map(amounts, (tally.taken, tally.given))
        )
        return row(
            Cell(self._extract.narrator.name(each.who), strong=True),
            worst,
            Cell(amounts(tally.lost) or NOTHING, joined([tally.roll_words, taken])),
            Cell(amounts(tally.regained) or NOTHING, given),
            Cell(state, joined([fate, f"left {self._when(each.left)}" if each.left else ""]), strong=True),
        )
