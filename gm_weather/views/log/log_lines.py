"""Puts log entries into words, in the GM's units."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from gm_weather.engine.surroundings.environment import air_underground
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.campaign import Campaign
from gm_weather.model.character import CHARACTER_FIELDS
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
    StateChange,
    StatusChange,
    StoreChange,
    StoreFilled,
)
from gm_weather.model.names import find_named
from gm_weather.model.rule_book import EffectKind
from gm_weather.rulesets.registry import RULE_SETS, all_gauges, rule_entry_types
from gm_weather.rulesets.rule_entries import RuleEntry
from gm_weather.text.cells import LogLine, Tone
from gm_weather.text.dates import short_date_and_time
from gm_weather.text.fate_words import fate_words
from gm_weather.text.numbers import counted, dice_words, number, signed
from gm_weather.text.phrases import joined, listed, sentence
from gm_weather.text.reasons import REASONS, TOLD_REASONS
from gm_weather.text.spans import span_words
from gm_weather.text.travel_words import BELONGING_WORDS, FIRE_OUT, means_words, shelter_line
from gm_weather.text.units import units_of
from gm_weather.text.weather_words import air_line, air_words, effect_does, fall_words, weather_line
from gm_weather.views.beasts import herd_title, is_numbered
from gm_weather.views.group_text import camp_words
from gm_weather.weather.precipitation import fall_strength
from gm_weather.weather.sky import weather_at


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
            text = "Is refreshed" if act.change >= 0 else "Is tired"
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

    def _effects(self, change: StateChange, effects: tuple[EffectKind, ...]) -> list[str]:
        """Words the effects that begin or end with a change."""
        begun = [effect for effect in effects if effect.name in change.began or not change.changed]
        parts = [
            f"{effect.name} ({does})" if (does := effect_does(self._units, effect)) else effect.name
            for effect in begun
        ]
        return parts + [f"{name} ends" for name in change.ended]

    def _character_change(self, change: CharacterChange) -> LogLine:
        state = change.state
        wearing = f"wearing {listed(state.wearing) or 'ordinary clothes'}"
        switches = {name: info.words for name, info in CHARACTER_FIELDS.items() if info.words}
        if change.changed:
            words = {
                "name": f"now named {state.name}",
                "group": f"joins {self.name(state.group)}",
                "species": f"now {state.species}",
                "wearing": wearing,
                "in_water": "out of the water"
                if state.in_water is None
                else f"in water of {self._units.temperature(round_half_away(state.in_water))}",
                "suitably_dressed": _DRESSED[state.suitably_dressed],
                "tended": "bedded down" if state.tended else "no longer bedded down",
                "carried": "carried" if state.carried else "no longer carried",
                "armour_off": "armour taken off" if state.armour_off else "armour on again",
            } | {name: pair[getattr(state, name)] for name, pair in switches.items()}
            species = find_named(state.species, self._campaign.rule_book.species)
            if state.aside and species and species.beast:
                words["aside"] = "left behind"
            told = [name for name in change.changed if name != "tended" or "carried" not in change.changed]
            parts = [words[name] for name in told if name in words]
        else:
            parts = [f"joins {self.name(state.group)}: {state.species}", wearing if state.wearing else ""]
            parts += [pair[1] for name, pair in switches.items() if getattr(state, name)]
        text = joined(parts + self._effects(change, state.effects)) or "effects change"
        return LogLine("character", sentence(text), tone="quiet")

    def _camp_change(self, change: CampChange) -> LogLine:
        camp = change.state
        parts = []
        changed = set(change.changed)
        if "vessel" in changed and camp.terrain and not camp.vessel:
            parts.append(f"goes ashore ({camp.terrain})")
        if not changed or "activity" in changed:
            # Setting out is what the start of a leg says.
            parts.append(camp_words(camp, starting=bool(changed) and camp.activity != "travel"))
        elif camp.aboard and changed & {"shelter", "fire"}:
            # The rules count a cabin as a tent, which is no word for it.
            parts.append(
                FIRE_OUT[camp.fire_out] if camp.fire_out else "aboard, by a fire" if camp.fire else "aboard"
            )
        elif changed & {"shelter", "fire"}:
            parts.append(shelter_line(camp.shelter, 0 if camp.fire_out else camp.fire))
            if camp.fire_out:
                parts.append(FIRE_OUT[camp.fire_out])
            elif "fire" in changed and not camp.fire:
                parts.append("the fire is out")
        elif camp.fire_out and "fire_out" in changed:
            parts.append(FIRE_OUT[camp.fire_out])
        elif changed == {"fire_out"}:
            parts.append("the fire burns again")
        if changed & {"reason", "waiting_for"} and (camp.reason in TOLD_REASONS or not parts):
            whom = self.name(camp.waiting_for)
            why = REASONS[camp.reason].log or camp_words(camp)
            if (camp.reason, camp.activity) == ("fallen", "halt"):
                why, whom = "nobody is left standing", ""
            elif camp.reason == "in water":
                whom = ""
            parts.append(f"{why} ({whom})" if whom else why)
        if "terrain" in changed and camp.terrain and (camp.reason == "march" or not parts):
            parts.append(f"the land is {camp.terrain}")
        if "shelter" in changed and camp.shelter != "underground" and self._was_underground(change):
            parts.insert(0, "comes up")
        if camp.spot and "spot" in changed:
            parts.append(f"at {camp.spot}")
        if "air" in changed and camp.shelter == "underground":
            air = air_underground(self._campaign.rules_at(change.minute).rule_book, camp.air)
            parts.append(f"the air is {air_words(self._units, air)}, humidity {number(air.humidity)}%")
        result = self._units.distance.words(change.covered) if change.covered else ""
        if "name" in change.changed:
            parts.append(f"now named {camp.name}")
        if "secret" in change.changed:
            parts.append(f"its name is {'kept from' if camp.secret else 'shown to'} the players")
        text = ", ".join(parts + self._effects(change, camp.effects)) or camp_words(camp)
        return LogLine("camp", sentence(text), result, "quiet")

    def _was_underground(self, change: CampChange) -> bool:
        before = self._campaign.log.last(CampChange, change.who, change.minute - 1)
        return before is not None and before.state.shelter == "underground"

    def _sky_change(self, change: SkyChange) -> LogLine:
        sky = change.state
        parts = [f"{name} ends" for name in change.ended]
        parts += [
            f"{plan.title} begins" for plan in sky.plans if plan.title in change.began or not change.changed
        ]
        if sky.generator and ("generator" in change.changed or not change.changed):
            high = (
                f" at {self._units.elevation.words(sky.generator.elevation)}"
                if sky.generator.elevation
                else ""
            )
            parts.insert(0, f"{sky.generator.climate.title} climate{high}")
        if change.weather is None:
            book = self._campaign.rules_at(change.minute).rule_book
            text = weather_line(book, self._units, weather_at(book, sky, change.minute))
        else:
            falls = fall_words(change.strength, change.falling) if change.falling else ""
            text = joined([air_line(self._units, change.weather), falls])
        if sky.weather_number is not None:
            text += f", weather number {signed(sky.weather_number)}"
        return LogLine("weather", f"{', '.join(parts) or 'Weather'}: {text}", tone="quiet")


_QUESTIONS = {
    "danger": "Facing the {}",
    "push on": "Short of {}",
    "long march": "At the end of the march",
    "meeting": "Meets {}",
    "fallen beast": "Held up by {}",
    "new hex": "The next hex",
}
_DRESSED = {None: "judged by what they wear", True: "suitably dressed", False: "unsuitably dressed"}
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
    CharacterChange: LogWording._character_change,
    CampChange: LogWording._camp_change,
    SkyChange: LogWording._sky_change,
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
