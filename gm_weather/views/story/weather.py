"""Reads the sky that a group was under for the story."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gm_weather.engine.history import EntryTrack, logged_odometer
from gm_weather.model.arithmetic import round_half_away
from gm_weather.model.campaign import Campaign
from gm_weather.model.entries import CampChange, SkyChange
from gm_weather.model.group import HOLD_UPS
from gm_weather.model.minutes import HOUR
from gm_weather.model.weather import Weather
from gm_weather.text.condition_words import HURRICANE
from gm_weather.views.story.events import Event
from gm_weather.views.story.phrases import PHRASES, Weight
from gm_weather.views.story.situations import Situations
from gm_weather.weather.conditions import Condition, condition_at, day_condition
from gm_weather.weather.sky import weather_at

GALE = 46  # km/h
STORM = 91  # km/h, from which the wind names the day
_WINDS = ((HURRICANE, "hurricane"), (STORM, "violent storm"), (76, "strong gale"), (GALE, "gale"))
_MILD = 15  # °C, under which it is the cold that is a danger
_LULL = 6 * HOUR  # weather that comes back within this time had not ended
# How each kind of foul weather comes, the worst first.
FOUL: dict[Condition, tuple[str, str]] = {
    "blizzard": ("a blizzard", "came on"),
    "dust storm": ("a dust storm", "blew up"),
    "hail": ("hail", "fell"),
    "thunderstorm": ("a thunderstorm", "broke"),
    "snow": ("snow", "began to fall"),
    "sleet": ("sleet", "came on"),
    "rain": ("rain", "came on"),
    "fog": ("fog", "came down"),
}
WINDY: tuple[Condition, ...] = ("blizzard", "dust storm")


class Reading(NamedTuple):
    minute: int
    condition: Condition
    weather: Weather


class DayWeather(NamedTuple):
    condition: Condition
    wind: int  # at its strongest
    low: float
    high: float


class _Turn(NamedTuple):
    minute: int
    kind: str
    name: str
    verb: str = ""


def readings(campaign: Campaign, group: str, start: int, end: int) -> list[Reading]:
    """Gives a reading for each hour, and one wherever the GM changed the weather, but none underground."""
    skies = EntryTrack(log=campaign.log, kind=SkyChange, who=group, start=start, end=end)
    camps = EntryTrack(log=campaign.log, kind=CampChange, who=group, start=start, end=end)
    odometer = logged_odometer(campaign, group, start, end)
    hours = range(start, end, HOUR)
    until = end + 1 if end == campaign.minute else end
    changes = {change.minute for change in skies.entries if start <= change.minute < until}
    moves = {
        camp.minute for camp in camps.entries if start <= camp.minute < until and "shelter" in camp.changed
    }
    came_up = {
        minute for minute in moves if (was := camps.at(minute - 1)) and was.state.shelter == "underground"
    }
    found: list[Reading] = []
    for minute in sorted({*hours, *changes, *came_up}):
        camp = camps.at(minute)
        if (change := skies.at(minute)) and not (camp and camp.state.shelter == "underground"):
            book = campaign.rules_at(minute).rule_book
            sky = replace(change.state, odometer=odometer)
            weather = weather_at(book, sky, minute)
            if minute in hours or minute in came_up or not found or weather != found[-1].weather:
                found.append(Reading(minute, condition_at(book, sky, minute), weather))
    return found


def day_weather(day: Sequence[Reading]) -> DayWeather:
    condition = day_condition(reading.condition for reading in day)
    air = [reading.weather.temperature for reading in day]
    return DayWeather(condition, max(map(_wind, day)), min(air), max(air))


def wind_name(wind: int) -> str:
    return next(name for least, name in _WINDS if wind >= least)


def air_name(campaign: Campaign, change: CampChange) -> str:
    """Says whether it is frost, cold or heat that a group has to fear as its camp changes."""
    found = readings(campaign, change.who, change.minute, change.minute + 1)
    air = round_half_away(found[0].weather.temperature) if found else _MILD - 1
    return "frost" if air < 0 else "cold" if air < _MILD else "heat"


def _wind(reading: Reading) -> int:
    return round_half_away(reading.weather.wind)


def with_turns(
    campaign: Campaign,
    situations: Situations,
    group: str,
    day: Sequence[Reading],
    chapter: int,
    events: Sequence[Event],
) -> list[Event]:
    """Adds the turns of the weather to a group's day of events. A haven keeps them all out."""
    turns = []
    for minute, kind, name, verb in _turns(campaign, group, day):
        situation = situations.at(group, minute)
        if not situation.has_people:
            continue  # nobody is there to see it
        # One that drives them under a roof counts as met in the open.
        camps = [situation.camp, situations.at(group, minute - 1).camp]
        if all(camp.where.is_safe for camp in camps) and situation.camp.reason not in HOLD_UPS:
            continue
        is_exposed = any(camp.shelter == "open" or camp.aboard for camp in camps)
        weight = PHRASES[kind].weight if is_exposed else Weight.MINOR
        if max(map(_wind, day)) >= STORM and kind not in ("weather began", "died down"):
            weight = Weight.FALL
        plan = next((told for told in events if (told.kind, told.minute) == ("plan began", minute)), None)
        if plan and kind == "storm began":
            events = [told for told in events if told is not plan]
            name = f"{name} (“{plan.name}”)"
        turns.append(Event(kind, minute, chapter, situation, weight, name=name, cause=verb))
    # A turn comes before what it brought about.
    return sorted([*turns, *events], key=lambda told: told.minute)


def _turns(campaign: Campaign, group: str, day: Sequence[Reading]) -> Iterator[_Turn]:
    start = day[0].minute
    before = [each for each in readings(campaign, group, max(0, start - _LULL), start) if each.minute < start]
    seen = [*before, *day]
    summary = day_weather(day)
    if summary.condition in FOUL:
        spell = [each for each in seen if each.condition == summary.condition]
        yield from _spell(seen, start, spell, *FOUL[summary.condition], blows=summary.condition in WINDY)
    if summary.wind < GALE:
        return
    gale = [each for each in seen if _wind(each) >= GALE]
    name = wind_name(summary.wind)
    peak = next(each for each in gale if wind_name(_wind(each)) == name)
    rises = (
        summary.wind >= STORM and peak.minute >= start and (peak is not gale[0] or summary.condition in WINDY)
    )
    if summary.condition not in WINDY:
        verb = "struck" if summary.wind >= STORM and not rises else "got up"
        first = wind_name(_wind(gale[0])) if rises else name
        for turn in _spell(seen, start, gale, f"a {first}", verb, blows=True):
            if not (rises and turn.kind == "blew on"):
                yield turn._replace(name=f"the {name.split()[-1]}") if turn.kind == "died down" else turn
    if rises:
        yield _Turn(peak.minute, "wind rose", f"a {name}")


def _spell(
    seen: Sequence[Reading], start: int, spell: Sequence[Reading], name: str, verb: str, *, blows: bool
) -> Iterator[_Turn]:
    """Yields the coming of a spell, and its end if it `blows`. Neither is seen from underground."""
    began = spell[0].minute
    ended = next((each.minute for each in seen if each.minute > spell[-1].minute), None)
    the_storm = f"the {name.removeprefix('a ')}"
    if began < start:
        yield from [_Turn(start, "blew on", the_storm)] if blows else []
    elif any(began - HOUR <= each.minute < began for each in seen):
        is_storm = blows or spell[0].condition in ("hail", "thunderstorm")
        yield _Turn(began, "storm began" if is_storm else "weather began", name, verb)
    elif blows:
        yield _Turn(began, "blowing", name)
    if blows and ended and ended - spell[-1].minute <= HOUR and seen[-1].minute - ended >= 2 * HOUR:
        yield _Turn(ended, "died down", the_storm)
