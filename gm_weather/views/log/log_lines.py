"""Puts log entries into words, in the GM's units."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import (
    Answered,
    Arrival,
    CampaignEvent,
    CampChange,
    CharacterChange,
    Entry,
    FireWarmth,
    GearLost,
    GmAction,
    LegStart,
    Note,
    RainRoll,
    RationsDrawn,
    SkyChange,
    SkyReading,
    StatusChange,
    StoreChange,
    StoreFilled,
)
from gm_weather.rulesets.registry import RULE_SETS, all_gauges, rule_entry_types
from gm_weather.rulesets.rule_entries import RuleEntry
from gm_weather.text.cells import LogLine, Tone
from gm_weather.text.dates import short_date_and_time
from gm_weather.text.fate_words import fate_words
from gm_weather.text.numbers import counted, dice_words, number
from gm_weather.text.phrases import joined, listed, sentence
from gm_weather.text.spans import span_words
from gm_weather.text.travel_words import BELONGING_WORDS, means_words
from gm_weather.text.units import units_of
from gm_weather.text.weather_words import fall_words
from gm_weather.views.beasts import herd_title, is_numbered
from gm_weather.views.log.change_lines import ChangeWording
from gm_weather.weather.precipitation import fall_strength


def entry_kinds() -> dict[str, tuple[type[Entry], ...]]:
    """Gives the types of entry under each of the log's filters."""
    return {
        "Losses and rolls": (*(kind for kind in rule_entry_types() if not kind.is_recovery), StatusChange),
        "Recovery": tuple(kind for kind in rule_entry_types() if kind.is_recovery),
        "Collapses and deaths": (StatusChange,),
        "Weather and camp": (SkyChange, CampChange, FireWarmth, RainRoll),
        "Travel": (LegStart, Arrival, CampChange, Answered),
        "Clothing and effects": (CharacterChange,),
        "Stores": (RationsDrawn, StoreChange, StoreFilled, GearLost),
        "GM's actions": (GmAction, CampaignEvent),
        "Notes": (Note, SkyReading),
    }


class LogWording:
    """Words the entries of one campaign, and remembers the names and dates that it has looked up."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._units = units_of(campaign)
        self._names: dict[str, str] = {}  # by id
        self._offsets: dict[int, int] = {}  # by chapter: the date less the minutes played
        self.changes = ChangeWording(campaign, self.name)

    def name(self, who: str) -> str:
        if who not in self._names:
            self._names[who] = self._campaign.name_of(who)
        return self._names[who]

    def date(self, entry: Entry) -> int:
        if entry.chapter not in self._offsets:
            self._offsets[entry.chapter] = self._campaign.date_of(entry) - entry.minute
        return entry.minute + self._offsets[entry.chapter]

    def line(self, entry: Entry) -> LogLine:
        if wording := _WORDING.get(type(entry)):
            return wording(self, entry)
        return cast(RuleEntry, entry).line(self._units)

    def _status_change(self, fate: StatusChange) -> LogLine:
        cause = {"rises": "rising", "dies": "death"}.get(fate.fate, "collapse")
        return LogLine(cause, fate_words(fate), tone="good" if fate.fate == "rises" else "danger")

    def _gm_action(self, act: GmAction) -> LogLine:
        if act.act != "changes":
            return LogLine(
                "gm", {"eats": "Eats", "drinks": "Drinks", "leaves": "Leaves the campaign"}[act.act]
            )
        if (gauge := all_gauges(self._campaign.rule_book).get(act.gauge)) is None:
            return LogLine("gm", f"The GM changes {act.gauge}")
        if not act.change:
            text = "Is unchanged"
        elif gauge.counts_wounds:
            text = "Is healed" if act.change > 0 else "Is harmed"
        else:
            text = "Is refreshed" if act.change >= 0 else "Loses strength"
        text = joined(
            [joined([text, act.reason], ": "), f"{dice_words(act.dice)}: {act.roll}" if act.dice else ""],
            ". ",
        )
        return LogLine("gm", text, gauge.change_words(act.change, act.values.get(act.gauge, 0)))

    def _rations(self, rations: RationsDrawn) -> LogLine:
        parts = [f"Draws {number(rations.drawn)} {rations.store}"] if rations.drawn else []
        if rations.half:
            parts.append(f"On half rations of {rations.store}")
        if rations.divided:
            parts.append("There is too little for all, and it is shared out")
        if rations.without:
            parts.append(f"No {rations.store} for {self._names_and_herds(rations.without)}")
        tone: Tone = "warning" if rations.without or rations.divided else "quiet"
        left = "" if rations.left is None else f"{number(rations.left)} left"
        return LogLine("rations", ". ".join(parts), left, tone)

    def _names_and_herds(self, ids: Iterable[str]) -> str:
        names = [self.name(who) for who in ids]
        for species in self._campaign.rule_book.species:
            herd = [name for name in names if is_numbered(name, species.name)]
            if len(herd) > 1:
                names = [name for name in names if not is_numbered(name, species.name)]
                names.append(herd_title([species.name] * len(herd)))
        return listed(names)

    def _store_change(self, stock: StoreChange) -> LogLine:
        if stock.burnt:
            return LogLine("stores", "The last firewood burns out", tone="warning")
        unit = "hour" if stock.store == "firewood" else "person-day"
        amount = "plenty" if stock.left is None else counted(stock.left, unit)
        return LogLine("stores", f"{stock.store.capitalize()}: {amount}", tone="quiet")

    def _store_filled(self, filled: StoreFilled) -> LogLine:
        verb = {"food": "Restocks food", "water": "Fills up with water", "firewood": "Lays in firewood"}
        text = joined([verb[filled.store], filled.at], " at ")
        result = "" if filled.left is None else f"+{number(filled.added, 1)} → {number(filled.left, 1)}"
        return LogLine("stores", text, result, "quiet")

    def _gear_lost(self, loss: GearLost) -> LogLine:
        whose = f"Taken from {self._names_and_herds(loss.by)}" if loss.by else "Lost"
        return LogLine(
            "stores", f"{whose}: {listed([BELONGING_WORDS[each] for each in loss.lost])}", tone="warning"
        )

    def _fire_warmth(self, fire: FireWarmth) -> LogLine:
        text = f"The fire warms them. {dice_words(fire.dice, fire.intensity)}: {fire.roll}"
        return LogLine("fire", text, f"fire {self._units.change(fire.warmth)}", "quiet")

    def _rain_roll(self, rain: RainRoll) -> LogLine:
        text = f"Roll for rain: {rain.roll} against {rain.chance}%"
        if not rain.falling:
            return LogLine("weather", text, "None")
        book = self._campaign.rules_at(rain.minute).rule_book
        falls = fall_words(rain.strength or fall_strength(book, rain.rate), rain.falling)
        return LogLine(
            "weather",
            f"{text}. {self._units.rain.words(rain.rate)} an hour for {span_words(rain.minutes)}",
            sentence(falls),
        )

    def _leg_start(self, leg: LegStart) -> LogLine:
        how = "on foot for want of mounts" if leg.lacks_mounts else means_words(leg.by)
        distance = self._units.distance.words
        if leg.onward:
            text = joined(["Goes on", leg.to], " towards ") + f": {leg.terrain}"
        elif not leg.to:
            text = f"Sets out: {leg.terrain}, {how}"
        elif leg.away:
            text = f"Sets out for {leg.to}, {distance(leg.away)} away, {how}"
        else:
            text = f"Sets out for {leg.to}: {distance(leg.km)} of {leg.terrain}, {how}"
        return LogLine("travel", f"{text}. {leg.climate} climate" if leg.climate else text)

    def _arrival(self, arrival: Arrival) -> LogLine:
        text = f"Reaches {arrival.at or 'the end of the way'}"
        result = "End of the route" if arrival.last else ""
        if arrival.dry:
            return LogLine("travel", f"{text}. The well is dry", result, "warning")
        return LogLine("travel", text, result, "good")

    def _answered(self, answered: Answered) -> LogLine:
        asked = _QUESTIONS.get(answered.question, "Asked").format(answered.about)
        return LogLine("travel", f"{asked}: {answered.title}")

    def _note(self, note: Note) -> LogLine:
        return LogLine("note", note.text)

    def _sky_reading(self, reading: SkyReading) -> LogLine:
        return LogLine(
            "forecast",
            f"Reads the sky: {reading.text}",
            f"Survival {reading.target}: {reading.roll}" if reading.roll else "",
        )

    def _campaign_event(self, turn: CampaignEvent) -> LogLine:
        rules = next((kind.title for name, kind in RULE_SETS.items() if name == turn.to), turn.to)
        text = {
            "date": "The date is set. No time passes for anyone",
            "rules": f"The rules are now {rules}",
            "rule book": "The rule book is changed",
            "calendar": f"The calendar is now {turn.to}",
            "archive": f"Earlier entries are archived in {turn.to}",
        }[turn.of]
        return LogLine("gm", text)


_QUESTIONS = {
    "danger": "Facing the {}",
    "push on": "Short of {}",
    "long march": "At the end of the march",
    "meeting": "Meets {}",
    "fallen beast": "Held up by {}",
    "beasts' share": "Short of {}",
    "new hex": "The next hex",
}
_WORDING: dict[type, Callable[[LogWording, Any], LogLine]] = {
    StatusChange: LogWording._status_change,
    GmAction: LogWording._gm_action,
    RationsDrawn: LogWording._rations,
    StoreChange: LogWording._store_change,
    StoreFilled: LogWording._store_filled,
    GearLost: LogWording._gear_lost,
    FireWarmth: LogWording._fire_warmth,
    RainRoll: LogWording._rain_roll,
    LegStart: LogWording._leg_start,
    Arrival: LogWording._arrival,
    Answered: LogWording._answered,
    Note: LogWording._note,
    SkyReading: LogWording._sky_reading,
    CampaignEvent: LogWording._campaign_event,
    CharacterChange: lambda wording, change: wording.changes.character(change),
    CampChange: lambda wording, change: wording.changes.camp(change),
    SkyChange: lambda wording, change: wording.changes.sky(change),
}


def entry_lines(campaign: Campaign, entries: Iterable[Entry]) -> Iterator[str]:
    wording = LogWording(campaign)
    calendar = campaign.current_calendar
    for entry in entries:
        date = wording.date(entry)
        line = wording.line(entry)
        parts = (
            short_date_and_time(calendar, date),
            wording.name(entry.who),
            line.text,
            line.result,
        )
        yield "\t".join(" ".join(part.split()) for part in parts).rstrip()
