"""Puts a fold of the log into words."""

from collections.abc import Iterable, Sequence
from typing import cast

from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange, CharacterChange, Entry, FireWarmth, RationsDrawn
from gm_weather.model.minutes import DAY, HOUR
from gm_weather.rulesets.foraging import ForageRoll
from gm_weather.rulesets.registry import all_gauges
from gm_weather.rulesets.rule_entries import CheckRoll, RuleEntry, RunningTotal
from gm_weather.text.cells import LogLine
from gm_weather.text.dates import clock_time
from gm_weather.text.numbers import number
from gm_weather.text.phrases import count_word, joined, listed, sentence
from gm_weather.text.spans import rough_span_words, span_words
from gm_weather.text.units import UnitSystem, units_of
from gm_weather.views.beasts import herd_title
from gm_weather.views.group_text import camp_words
from gm_weather.views.log.log_folding import Fold
from gm_weather.views.log.log_lines import LogWording
from gm_weather.views.log.tally import gains, tally_of

_MOST_NAMED = 3
_EXACT_UP_TO = 12 * HOUR


def fold_line(campaign: Campaign, wording: LogWording, fold: Fold) -> LogLine:
    entries = [campaign.log[index] for index in fold.indexes]
    if len(entries) == 1 or fold.kind == "alike":
        return wording.line(entries[0])
    match fold.kind:
        case "hardship":
            return _worst_hardship(campaign, wording, cast(list[RuleEntry], entries))
        case "rest":
            return _rest(campaign, wording, entries)
        case "forage":
            found = sum(roll.found for roll in cast(list[ForageRoll], entries))
            result = f"{number(found)} food found" if found else "Nothing found"
            return LogLine("forage", who_does_words(wording, entries, "forages", "forage"), result)
        case "rations":
            drawn = [f"{number(ration.drawn)} {ration.store}" for ration in cast(list[RationsDrawn], entries)]
            left = [number(ration.left or 0) for ration in cast(list[RationsDrawn], entries)]
            return LogLine("rations", f"Draws {listed(drawn)}", f"{listed(left)} left", "quiet")
    verbs = ("gets wet", "get wet") if fold.kind == "wet" else ("dries out", "dry out")
    return LogLine("character", who_does_words(wording, entries, *verbs), tone="quiet")


def fold_title(campaign: Campaign, wording: LogWording, fold: Fold) -> str:
    """Names whom a fold is about. A group's fold that is all about one of its members is theirs."""
    first = campaign.log[fold.indexes[0]]
    subjects = {campaign.log[index].who for index in fold.indexes}
    if len(subjects) == 1:
        return wording.name(first.who)
    if fold.kind in ("hardship", "alike") and (
        change := campaign.log.last(CharacterChange, first.who, first.minute)
    ):
        return herd_title([change.state.species] * len(subjects))
    return wording.name(fold.who)


def fold_times(campaign: Campaign, first: Entry, last: Entry) -> str:
    calendar = campaign.current_calendar
    if first.minute == last.minute:
        return clock_time(calendar, campaign.date_of(first))
    # A loss is logged at the end of the time that it stands for.
    start = campaign.date_of(first) - (first.span if isinstance(first, RunningTotal) else 0)
    start = max(start, campaign.date_of(first) // DAY * DAY)
    return f"{clock_time(calendar, start)}–{clock_time(calendar, campaign.date_of(last))}"


def who_does_words(wording: LogWording, entries: Iterable[Entry], one: str, several: str) -> str:
    """Gives words such as “Arlen and Snik recover”, or “Five recover”."""
    names = [wording.name(who) for who in dict.fromkeys(entry.who for entry in entries)]
    who = listed(names) if len(names) <= _MOST_NAMED else sentence(count_word(len(names)))
    return f"{who} {one if len(names) == 1 else several}"


def hardship_name(units: UnitSystem, entry: RuleEntry) -> str:
    cause = entry.line(units).cause
    return entry.reason(units) if isinstance(entry, CheckRoll) or cause == "water" else cause


def worst_reason(units: UnitSystem, losses: Sequence[RuleEntry]) -> str:
    """Words the worst temperature behind one cause's losses. Dice make the greatest loss a poor guide."""
    if "feels_like" not in losses[0].figures(units):
        return ""
    sign = -1 if hardship_name(units, losses[0]) == "cold" else 1

    def severity(entry: RuleEntry) -> tuple[float, int]:
        return sign * entry.figures(units)["feels_like"], -sum(entry.changes().values())

    return max(losses, key=severity).reason(units)


def _worst_hardship(campaign: Campaign, wording: LogWording, entries: Sequence[RuleEntry]) -> LogLine:
    """Words the losses of whoever is left weakest, since the entries may be a whole herd's."""
    by_character: dict[str, list[RuleEntry]] = {}
    for entry in entries:
        by_character.setdefault(entry.who, []).append(entry)
    wounds = [key for key, gauge in all_gauges(campaign.rule_book).items() if gauge.counts_wounds]

    def strength(losses: list[RuleEntry]) -> tuple[int, int]:
        values = losses[-1].values()
        return sum(values.get(key, 0) for key in wounds), sum(values.values())

    worst = min(by_character.values(), key=strength)
    # One die must not pass for a whole herd's.
    is_one_line = len(worst) == 1 and not isinstance(worst[0], CheckRoll)
    line = wording.line(worst[0]) if is_one_line else _hardship(campaign, worst)
    results = {tally_of(campaign, losses).change_words for losses in by_character.values()}
    return line._replace(result=f"Worst: {line.result}") if len(results) > 1 else line


def _hardship(campaign: Campaign, entries: Sequence[RuleEntry]) -> LogLine:
    units = units_of(campaign)
    tally = tally_of(campaign, entries)
    names = list(dict.fromkeys(hardship_name(units, entry) for entry in entries))
    text = listed(names)
    if tally.rolls:
        text += f": {tally.roll_words}"
    elif len(names) == 1 and not isinstance(entries[0], CheckRoll):
        minutes = _minutes_suffered(entries)
        cause = text.removeprefix("the ")
        if any(isinstance(entry, RunningTotal) and entry.so_far for entry in entries):
            text = f"{span_words(minutes)} of {cause} so far"
        elif minutes:
            is_exact = minutes < 2 * HOUR or (minutes % HOUR and minutes < _EXACT_UP_TO)
            text = f"{(span_words if is_exact else rough_span_words)(minutes)} of {cause}"
        if worst := worst_reason(units, entries):
            text += f". At worst {worst}"
    return LogLine(
        entries[0].line(units).cause,
        sentence(text),
        tally.change_words,
        "warning" if tally.failed else "plain",
    )


def _minutes_suffered(entries: Sequence[RuleEntry]) -> int:
    """Each entry stands for the time before it, the first too."""
    between = entries[-1].minute - entries[0].minute
    if spans := [entry.span for entry in entries if isinstance(entry, RunningTotal) and entry.span]:
        return sum(spans)
    return between * len(entries) // (len(entries) - 1)


def _rest(campaign: Campaign, wording: LogWording, entries: Sequence[Entry]) -> LogLine:
    camps = [entry for entry in entries if isinstance(entry, CampChange)]
    recoveries = [entry for entry in entries if isinstance(entry, RuleEntry)]
    tally = tally_of(campaign, recoveries)
    parts = []
    if camp := next((change for change in camps if change.state.resting), None):
        covered = f"{units_of(campaign).distance.words(camp.covered)}, then " if camp.covered else ""
        parts.append(sentence(covered + camp_words(camp.state)))
    elif camps:
        parts.append("Breaks camp" if camps[-1].state.activity == "travel" else "The rest ends")
    elif any(isinstance(entry, FireWarmth) for entry in entries):
        parts.append("By the fire")
    alone = len({entry.who for entry in recoveries}) == 1
    if len(recoveries) == len(entries) and alone:
        parts.append("Rests and recovers")
    elif gainers := [entry for entry in recoveries if any(entry.changes().values())]:
        parts.append(who_does_words(wording, gainers, "recovers", "recover"))
    result = tally.change_words if alone else gains(all_gauges(campaign.rule_book), tally.regained)
    return LogLine("rest", joined(parts, ". "), result, "plain" if recoveries else "quiet")
