"""Sums up the journey: who was there, the weather that they met, and what it did to each of them."""

from collections.abc import Iterator

from gm_weather.handouts.blocks import Chart, Paragraph, TableCell, TableRow, table_row
from gm_weather.handouts.character_summary import CharacterSummary
from gm_weather.handouts.day_line import Stays, above_ground
from gm_weather.handouts.log_extract import LogExtract
from gm_weather.handouts.story_sky import air_words, airs_below
from gm_weather.handouts.weather_chart import ChartBar, bars_of, tick_label, ticks, weather_chart
from gm_weather.model.entries import (
    CampaignEvent,
    Entry,
    GmAction,
)
from gm_weather.model.work import Work
from gm_weather.rulesets.registry import RULE_SETS, all_gauges, rules_for, rules_of
from gm_weather.rulesets.rule_entries import RuleEntry, RunningTotal
from gm_weather.text.cells import NOTHING
from gm_weather.text.dates import clock_time, short_date_and_time
from gm_weather.text.phrases import joined, listed
from gm_weather.text.units import units_of
from gm_weather.views.beasts import herd_title
from gm_weather.views.log.tally import amounts, related_values, values_words

SUMMARY_COLUMNS = ("Character", "Worst moment", "Lost", "Regained", "At the end")
_MOST_DAYS_CHARTED = 4000


class JourneySummary:
    """Owns a summary of each traveller. It is empty until `read` has run."""

    def __init__(self, extract: LogExtract) -> None:
        self._extract = extract
        self._campaign = extract.campaign
        self._units = units_of(self._campaign)
        self.travellers: list[CharacterSummary] = []
        self.rules = ""  # the title of each rule set that was in force
        self._last_rules = rules_of(self._campaign)

    def read(self) -> Work[None]:
        extract = self._extract
        campaign = self._campaign
        places = self._extract.places
        ids = [extract.choice.who] if extract.choice.who else extract.characters
        travellers = {who: CharacterSummary(campaign, who) for who in ids}
        turns: list[tuple[int, str]] = []
        opening: str = campaign.rules_at(extract.end if extract.reaches_now else extract.end - 1).rules
        for index, entry in enumerate(campaign.log):
            if not index % 100:
                yield index / len(campaign.log)
            if isinstance(entry, CampaignEvent) and entry.of == "rules":
                opening = opening if turns else entry.was
                turns.append((index, entry.to))
            if (each := travellers.get(entry.who)) is not None:
                add = each.before if index < places.start else each.during if index in places else each.after
                add(entry)
        self.travellers = [
            traveller for traveller in travellers.values() if traveller.state and not traveller.gone
        ]
        earlier = [opening] + [to for at, to in turns if at < places.start]
        names = earlier[-1:] + [to for at, to in turns if at in places]
        self.rules = listed([RULE_SETS[name].title for name in dict.fromkeys(names) if name in RULE_SETS])
        if names[-1] in RULE_SETS:
            self._last_rules = rules_for(names[-1], campaign.rule_book)

    def rows(self) -> list[TableRow]:
        """The beasts that stayed on their feet share the row of the one that fared worst."""
        folded = self.sound_beasts()
        rows = [self._row(traveller) for traveller in self.travellers if traveller not in folded]
        if folded:
            worst = max(folded, key=lambda beast: beast.tally.lost.total())
            title = herd_title(beast.state.species for beast in folded if beast.state)
            name = TableCell(title, "the worst of them" if worst.tally.lost else "", strong=True)
            cells = self._row(worst).cells[1:]
            if not worst.tally.lost:
                cells = (*cells[:-1], TableCell("Unharmed", strong=True))
            rows.append(table_row(name, *cells))
        return rows

    def sound_beasts(self) -> list[CharacterSummary]:
        """Gives the beasts that never fell or left and bear no wound, but only if there are several."""
        beasts = {species.name for species in self._campaign.rule_book.species if species.beast}
        wounded = {character.id for character in self._campaign.characters if character.damage}
        found = [
            traveller
            for traveller in self.travellers
            if traveller.state and traveller.state.species in beasts
            if not (traveller.fate or traveller.left or traveller.who in wounded)
        ]
        return found if len(found) > 1 else []

    def stays(self) -> dict[str, list[tuple[str, int, int]]]:
        """Says whose weather is shown, and in which groups: the chosen character's, or each group's."""
        extract = self._extract
        if who := extract.choice.who:
            return {who: list(extract.stays(who))}
        found: dict[str, list[tuple[str, int, int]]] = {}
        # The sky over their beasts would tell those below what it is.
        beasts = {species.name for species in self._campaign.rule_book.species if species.beast}
        people = [each for each in self.travellers if each.state and each.state.species not in beasts]
        for traveller in self.travellers if extract.choice.gm else people or self.travellers:
            for group, start, end in extract.stays(traveller.who):
                _, earliest, latest = found.get(group, [(group, start, end)])[0]
                found[group] = [(group, min(start, earliest), max(end, latest))]
        return found or {
            group.id: [(group.id, extract.start, extract.end)] for group in self._campaign.groups
        }

    def charts(self) -> Work[list[Chart | Paragraph]]:
        """Charts the weather. Groups under one sky share a chart."""
        extract = self._extract
        days = self._extract.days
        stays = self.stays()
        # Centuries are charted from some of their days.
        places = range(
            extract.first, extract.last + 1, (extract.last - extract.first) // _MOST_DAYS_CHARTED + 1
        )
        skies: dict[tuple[ChartBar, ...], list[str]] = {}
        for done, (who, stretches) in enumerate(stays.items()):
            bars: list[ChartBar] = []
            for count, index in enumerate(places):
                day = days.day(index)
                for group, start, end in stretches:
                    if start < day.end and day.start < end:
                        for part in above_ground(extract, group, max(start, day.start), min(end, day.end)):
                            bars += bars_of(extract.weather(*part), extract.end - extract.start)
                yield (done + count / len(places)) / len(stays)
            if bars:
                skies.setdefault(tuple(bars), []).append(extract.wording.name(who))
        span = (extract.start, extract.end)
        labels = self._labels()
        some = ", on the days charted" if places.step > 1 else ""
        charts = [
            weather_chart(self._units, listed(names) + some, each, span, labels)
            for each, names in skies.items()
        ]
        return [*charts, *self._underground(stays)]

    def _underground(self, stays: Stays) -> Iterator[Paragraph]:
        for who, stretches in stays.items():
            if airs := [air for stretch in stretches for air in airs_below(self._campaign, *stretch)]:
                words = air_words(self._campaign, min(airs), max(airs))
                yield Paragraph(f"{self._extract.wording.name(who)}, underground: {words}")

    def _labels(self) -> list[tuple[int, str]]:
        extract = self._extract
        calendar = self._campaign.current_calendar
        offsets = [calendar.offset(chapter) for chapter in self._campaign.chapters]
        minutes = ticks(extract.start, extract.end, offsets[extract.days.day(extract.first).chapter])
        labels = []
        for minute in minutes:
            date = minute + offsets[extract.days.day(min(extract.last, extract.days.place(minute))).chapter]
            labels.append((minute, tick_label(calendar, date, minutes.step)))
        return labels

    def _when(self, entry: Entry) -> str:
        """A total has all its minutes, since its worst reading need not be its last."""
        calendar = self._campaign.current_calendar
        end = self._extract.wording.date(entry)
        if isinstance(entry, RunningTotal) and entry.span:
            return f"{short_date_and_time(calendar, end - entry.span)}–{clock_time(calendar, end)}"
        return short_date_and_time(calendar, end)

    def _row(self, each: CharacterSummary) -> TableRow:
        tally = each.tally
        worst = TableCell(NOTHING)
        gauges = all_gauges(self._campaign.rule_book)
        if (entry := each.worst) is not None:
            why = entry.reason(self._units) if isinstance(entry, RuleEntry) else _gms_reason(entry)
            worst = TableCell(
                values_words(gauges, related_values(self._campaign, entry)), joined([self._when(entry), why])
            )
        death = (
            joined([self._when(each.fate), each.fate.cause]) if each.fate and each.fate.fate == "dies" else ""
        )
        state, fate = each.ending(self._last_rules, self._extract.reaches_now) or ("Dead", death)
        taken, given = (
            f"{words} by the GM" if self._extract.choice.gm and (words := amounts(gauges, counts)) else ""
            for counts in (tally.taken, tally.given)
        )
        return table_row(
            TableCell(self._extract.wording.name(each.who), strong=True),
            worst,
            TableCell(amounts(gauges, tally.lost) or NOTHING, joined([tally.roll_words, taken])),
            TableCell(amounts(gauges, tally.regained) or NOTHING, given),
            TableCell(
                state, joined([fate, f"left {self._when(each.left)}" if each.left else ""]), strong=True
            ),
        )


def _gms_reason(entry: Entry) -> str:
    return entry.reason if isinstance(entry, GmAction) else ""
